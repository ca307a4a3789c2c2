#include "render/html/causes.h"

#include <stdlib.h>

#include "findings/titles.h"
#include "render/html/details.h"
#include "render/html/list.h"
#include "report/causes.h"
#include "report/headlines.h"
#include "report/netted.h"
#include "report/verdict.h"

enum { SLOWER_SHOWN = 8, FASTER_SHOWN = 5, ITEMS_SHOWN = 5, MEMBERS_NAMED = 3, MEMBERS_SHOWN = 20 };

static void add_more(Text *out, size_t count, const char *noun)
{
    if (count)
        list_add_item(
            out, &(ListItem){.note = string_format(out->scope, "%s more %s%s, under All functions",
                                                   COUNT(count), noun, PLURAL(count))});
}

static bool matters(const Result *result, int64_t amount)
{
    return !amount_is_negligible(result, amount) || result_failed_gate(result);
}

/* A closed finding still says why, which is in its largest part if it has parts. */
static const char *note_of(Scope *scope, const Headline *headline)
{
    Text note = {.scope = scope};
    if (*headline->change)
        text_addf(&note, "%s%s%s", headline->change, *headline->before ? " " : "",
                  headline->before);
    const HeadlinePart *part = headline->parts.count ? &headline->parts.items[0] : NULL;
    if (*headline->why) {
        text_separate(&note, "; ");
        text_add(&note, headline->why);
    } else if (part && !part->is_line) {
        text_separate(&note, "; ");
        text_addf(&note, "%s %s%s%s%s%s", SIGNED(part->amount.value), part->lead,
                  *part->subject ? " " : "", part->subject, *part->why ? ": " : "", part->why);
    }
    return text_string(&note);
}

static void add_findings(Text *out, const Result *result, const char *heading,
                         const HeadlineList *list)
{
    Scope *scope = out->scope;
    if (!list->count)
        return;
    const char *remark =
        string_format(scope, "%s function%s", COUNT(list->count), PLURAL(list->count));
    if (!list->shown.count)
        remark = string_format(scope, "%s, none above %s", remark, COUNT(list->rest.largest));
    list_begin_section(out, heading, count_known(list->amount), matters(result, list->amount),
                       remark);
    for (size_t i = 0; i < list->shown.count; i++) {
        const Headline *headline = &list->shown.items[i];
        const Finding *finding = headline->finding;
        ListItem item = {count_known(finding->real), matters(result, finding->real),
                         .name = headline->title,    .note = note_of(scope, headline),
                         .place = headline->place,   .largest = result->findings.items[0].real};
        list_begin_item(out, &item, item.matters && finding == result_cause(result));
        html_add_finding_details(out, finding);
        list_end_item(out);
    }
    if (list->rest.count && list->shown.count)
        list_add_item(out, &(ListItem){count_known(list->rest.amount),
                                       .note = string_format(scope, "%s, under All functions",
                                                             fold_words(scope, list->rest))});
    list_end_section(out);
}

/* Each opens to its evidence. Their amounts are the cost that moved, which is no change. */
static void add_movers(Text *out, const Entries *entries, size_t most)
{
    size_t shown = entries->count < most ? entries->count : most;
    Title *titles = NEW(out->scope, Title, shown + 1);
    for (size_t i = 0; i < shown; i++)
        titles[i] =
            (Title){entries->items[i]->name, entries->items[i]->key, entries->items[i]->file, NULL};
    titles_choose(out->scope, titles, shown);
    for (size_t i = 0; i < shown; i++) {
        const Entry *entry = entries->items[i];
        ListItem item = {count_known(entry->renamed), .is_unsigned = true, .name = titles[i].text,
                         .note = entry->note};
        list_begin_item(out, &item, false);
        html_add_entry_details(out, entry);
        list_end_item(out);
    }
    add_more(out, entries->count - shown, "function");
}

static void add_renames(Text *out, const Result *result)
{
    Scope *scope = out->scope;
    Renamings renamings = renames_worth_showing(scope, result);
    if (!renamings.count)
        return;
    int64_t amount = 0;
    for (size_t i = 0; i < renamings.count; i++)
        amount = count_add_capped(amount, renamings.items[i].amount);
    list_begin_section(out, "Renamed", count_known(0), false, renames_remark(scope, amount));
    size_t shown = renamings.count < ITEMS_SHOWN ? renamings.count : ITEMS_SHOWN;
    for (size_t i = 0; i < shown; i++) {
        const Renaming *renaming = &renamings.items[i];
        ListItem item = {count_known(renaming->amount), .is_unsigned = true,
                         .name = rename_title(scope, renaming->title),
                         .note = rename_members(scope, renaming, MEMBERS_NAMED)};
        list_begin_item(out, &item, false);
        if (renaming->entries.count == 1)
            html_add_entry_details(out, renaming->entries.items[0]);
        else
            add_movers(out, &renaming->entries, MEMBERS_SHOWN);
        list_end_item(out);
    }
    add_more(out, renamings.count - shown, "rename");
    list_end_section(out);
}

static void add_moved_work(Text *out, const Result *result)
{
    MovedWork work = moved_work_of(out->scope, result, false);
    if (!work.amount && !work.entries.count)
        return;
    list_begin_section(
        out, "Moved", count_known(0), false,
        string_format(out->scope, "%s moved between callers and callees", COUNT(work.amount)));
    Entries entries = inlinings_of(out->scope, result);
    add_movers(out, &entries, ITEMS_SHOWN);
    list_end_section(out);
}

static int excused_order(const void *left, const void *right)
{
    const ListItem *a = left;
    const ListItem *b = right;
    int order = ORDER(count_abs(b->amount.value), count_abs(a->amount.value));
    return order ? order : strcmp(a->name, b->name);
}

static void add_excused(Text *out, const Result *result, const Cause *cause)
{
    ListItems items = {0};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        for (size_t j = 0; j < entry->excuses.count; j++) {
            const Excuse *excuse = &entry->excuses.items[j];
            if (cause_holds(cause, excuse))
                VEC_PUSH(out->scope, items,
                         (ListItem){count_known(excuse->amount), .name = entry->name,
                                    .note = cause->has_more_rules ? excuse->evidence : NULL});
        }
    }
    VEC_SORT(items, excused_order);
    size_t count = items.count;
    items.count = count < MEMBERS_SHOWN ? count : MEMBERS_SHOWN;
    list_add_short(out, "Functions", &items);
    add_more(out, count - items.count, "function");
}

static void add_noise(Text *out, const Result *result)
{
    Scope *scope = out->scope;
    Causes causes = causes_of(scope, result);
    if (!causes.count)
        return;
    list_begin_section(out, "Noise", count_known(result->totals.noise), false,
                       presumed_words(scope, &result->totals));
    for (size_t i = 0; i < causes.count; i++) {
        const Cause *cause = &causes.items[i];
        ListItem item = {count_known(cause->amount), .lead = cause->title,
                         .place = string_format(scope, "%s function%s", COUNT(cause->functions),
                                                PLURAL(cause->functions))};
        list_begin_item(out, &item, false);
        text_add(out, "<dl>");
        html_add_fact(out, "Grade", grade_word(cause->grade), false);
        html_add_fact(out, "Evidence", cause->has_more_rules ? NULL : cause->evidence, false);
        html_add_fact(out, cause->has_more_rules ? "Main rule" : "Rule",
                      html_rule_words(scope, cause->rule), false);
        text_add(out, "</dl>");
        add_excused(out, result, cause);
        list_end_item(out);
    }
    list_end_section(out);
}

void html_add_causes(Text *out, const Result *result)
{
    Headlines headlines = headlines_of(out->scope, result, SLOWER_SHOWN, FASTER_SHOWN);
    add_findings(out, result, "Slower", &headlines.slower);
    add_findings(out, result, "Faster", &headlines.faster);
    add_renames(out, result);
    add_moved_work(out, result);
    add_noise(out, result);
    int64_t unlisted = result->totals.unlisted;
    if (unlisted) {
        list_begin_section(out, "Unlisted", count_known(unlisted), matters(result, unlisted),
                           "rows that the report cut off; not excused");
        list_end_section(out);
    }
}
