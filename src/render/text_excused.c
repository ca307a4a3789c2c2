/* The sections of a text report that are not judged: renames, moved work and noise. */
#include "findings/titles.h"
#include "render/text_sheet.h"
#include "report/causes.h"
#include "report/headlines.h"
#include "report/netted.h"

enum { ITEMS_SHOWN = 3 };

static bool is_shown(const Sheet *sheet, size_t place, int64_t amount, int64_t largest)
{
    return sheet->shows_all || !place || (place < ITEMS_SHOWN && !amount_is_crumb(amount, largest));
}

static void write_rename(const Sheet *sheet, const Renaming *renaming)
{
    Scope *scope = sheet->scope;
    sheet_begin_line(sheet, "", INK_PLAIN, "0");
    if (!sheet->shows_all) {
        const char *members = rename_members(scope, renaming, ITEMS_SHOWN);
        sheet_end_line(sheet, rename_title(scope, renaming->title),
                       *members ? "" : COUNT(renaming->amount));
        sheet_note(sheet, members);
        return;
    }
    sheet_end_line(sheet, renaming->title, "");
    for (size_t i = 0; i < renaming->entries.count; i++) {
        const Entry *entry = renaming->entries.items[i];
        sheet_note(sheet, entry->name);
        if (!entry->real)
            sheet_entry(sheet, entry);
    }
}

static void write_renames(const Sheet *sheet)
{
    Renamings renamings = sheet->shows_all ? renamings_of(sheet->scope, sheet->result)
                                           : renames_worth_showing(sheet->scope, sheet->result);
    int64_t amount = 0;
    for (size_t i = 0; i < renamings.count; i++)
        amount += renamings.items[i].amount;
    if (!renamings.count)
        return;
    sheet_begin_line(sheet, "Renamed", INK_PLAIN, "0");
    sheet_say(sheet, INK_PLAIN, "%s", renames_remark(sheet->scope, amount));
    size_t shown = 0;
    while (shown < renamings.count &&
           is_shown(sheet, shown, renamings.items[shown].amount, renamings.items[0].amount))
        write_rename(sheet, &renamings.items[shown++]);
    if (shown < renamings.count)
        sheet_say(sheet, INK_DIM, "%s more rename%s", COUNT(renamings.count - shown),
                  PLURAL(renamings.count - shown));
}

static void write_movers(const Sheet *sheet, const Entries *entries)
{
    VEC(Title) titles = {0};
    while (titles.count < entries->count &&
           is_shown(sheet, titles.count, entries->items[titles.count]->renamed,
                    entries->items[0]->renamed)) {
        const Entry *entry = entries->items[titles.count];
        VEC_PUSH(sheet->scope, titles, (Title){entry->name, entry->key, entry->file, entry->name});
    }
    if (!sheet->shows_all)
        titles_choose(sheet->scope, titles.items, titles.count);
    for (size_t i = 0; i < titles.count; i++) {
        sheet_begin_line(sheet, "", INK_PLAIN, "0");
        sheet_end_line(sheet, titles.items[i].text, "");
        if (sheet->shows_all)
            sheet_entry(sheet, entries->items[i]);
        else
            sheet_note(sheet, entries->items[i]->note);
    }
    if (titles.count < entries->count)
        sheet_say(sheet, INK_DIM, "%s more function%s", COUNT(entries->count - titles.count),
                  PLURAL(entries->count - titles.count));
}

static void write_moved_work(const Sheet *sheet)
{
    MovedWork work = moved_work_of(sheet->scope, sheet->result, sheet->shows_all);
    if (!work.amount && !work.entries.count)
        return;
    sheet_begin_line(sheet, "Moved", INK_PLAIN, "0");
    sheet_say(sheet, INK_PLAIN, "%s moved between callers and callees", COUNT(work.amount));
    write_movers(sheet, &work.entries);
}

static void write_excuses(const Sheet *sheet, const Cause *cause)
{
    for (size_t i = 0; i < sheet->result->entries.count; i++) {
        const Entry *entry = &sheet->result->entries.items[i];
        for (size_t j = 0; j < entry->excuses.count; j++) {
            const Excuse *excuse = &entry->excuses.items[j];
            if (cause_holds(cause, excuse))
                sheet_note(sheet, string_format(sheet->scope, "%s  %s%s%s", SIGNED(excuse->amount),
                                                entry->name, cause->has_more_rules ? ": " : "",
                                                cause->has_more_rules ? excuse->evidence : ""));
        }
    }
    /* Measured noise cites an option, which has no line. */
    const Citation *rule = cause->rule;
    const char *line = rule->line ? string_format(sheet->scope, ":%zu", rule->line) : "";
    if (!cause->has_more_rules)
        sheet_note(sheet, string_format(sheet->scope, "because %s; %s%s", cause->evidence,
                                        rule->file, line));
}

static void write_noise(const Sheet *sheet)
{
    Scope *scope = sheet->scope;
    Causes causes = causes_of(scope, sheet->result);
    if (!causes.count)
        return;
    sheet_begin_line(sheet, "Noise", INK_PLAIN, SIGNED(sheet->result->totals.noise));
    sheet_say(sheet, INK_PLAIN, "%s", presumed_words(scope, &sheet->result->totals));
    for (size_t i = 0; i < causes.count; i++) {
        const Cause *cause = &causes.items[i];
        sheet_begin_line(sheet, "", INK_PLAIN, SIGNED(cause->amount));
        sheet_end_line(sheet,
                       string_format(scope, "%s, %s function%s", cause->title,
                                     COUNT(cause->functions), PLURAL(cause->functions)),
                       string_format(scope, "[%s%s]", cause->rule->name,
                                     cause->has_more_rules ? ", ..." : ""));
        if (sheet->shows_all)
            write_excuses(sheet, cause);
    }
}

void sheet_excused(const Sheet *sheet)
{
    write_renames(sheet);
    write_moved_work(sheet);
    write_noise(sheet);
}
