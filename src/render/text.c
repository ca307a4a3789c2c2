/* The report of one comparison, for a terminal. */
#include "base/unicode.h"
#include "names/name.h"
#include "render/terminal.h"
#include "report/headlines.h"
#include "report/renames.h"

enum { SLOWER_SHOWN = 5, OTHERS_SHOWN = 3, TITLE_COLUMNS = 56 };

typedef struct {
    Pen *pen;
    Scope *scope;
    const Result *result;
    size_t amount_end; /* The column at which amounts end. */
    bool shows_all;
} Page;

#define say(page, ink, ...) pen_say((page)->pen, (page)->amount_end + 2, ink, __VA_ARGS__)

static void line_begin(const Page *page, const char *heading, Ink ink, const char *amount)
{
    if (*heading)
        pen_end_line(page->pen);
    pen_write(page->pen, INK_BOLD, heading);
    pen_write_right(page->pen, ink, amount, page->amount_end);
    pen_tab(page->pen, page->amount_end + 2, 2);
}

static void note_line(const Page *page, const char *note)
{
    if (*note)
        pen_say(page->pen, page->amount_end + 4, INK_DIM, "%s", note);
}

/* A title and, where there is room, a dim remark in a column of its own. */
static void line_finish(const Page *page, const char *title, const char *remark)
{
    size_t column = page->pen->column + TITLE_COLUMNS;
    size_t width = page->pen->style->width;
    size_t needed = unicode_width(remark);
    pen_write(page->pen, INK_PLAIN, title);
    if (*remark && pen_has_room(page->pen, needed + 2)) {
        pen_tab(page->pen, width && column + needed > width ? width - needed : column, 2);
        pen_write(page->pen, INK_DIM, remark);
    }
    pen_end_line(page->pen);
}

/* Folding one line would take a line. */
static size_t shown_of(const Page *page, size_t count, size_t most)
{
    return !page->shows_all && count > most + 1 ? most : count;
}

static void write_verdict(const Page *page)
{
    const Result *result = page->result;
    const Totals *totals = &result->totals;
    int64_t judged = result_judged(result);
    Text text = {.scope = page->scope};
    if (judged)
        text_addf(&text, "%s by %s %s", judged > 0 ? "SLOWER" : "FASTER", COUNT(count_abs(judged)),
                  event_unit(result));
    else
        text_add(&text, totals->slower ? "NO NET CHANGE" : "NO REAL CHANGE");
    if (judged && result->base_total.value)
        text_addf(&text, ", %s", PERCENT(judged, result->base_total.value));
    if (totals->unlisted)
        text_addf(&text, " (real %s, unlisted %s)", SIGNED(totals->real), SIGNED(totals->unlisted));
    bool is_report = string_ends(result->inputs.items[0].format, "annotate");
    text_addf(&text, ". The %s %s.", is_report ? "report says" : "raw change is",
              SIGNED(totals->delta));
    pen_wrap(page->pen, judged ? ink_of_change(judged) : INK_BOLD, text.data);
    if (result->gate.is_on && !result_failed_gate(result))
        pen_wrap(page->pen, INK_GREEN, "Gate passed.");
}

static void write_remarks(const Page *page, const char *heading, Ink ink, const Strings *remarks)
{
    for (size_t i = 0; i < remarks->count; i++) {
        if (!i) {
            pen_end_line(page->pen);
            pen_write(page->pen, ink, heading);
        }
        pen_say(page->pen, strlen(heading) + 2, INK_PLAIN, "%s", remarks->items[i]);
    }
}

static void write_rows(const Page *page, const Entry *entry)
{
    note_line(page, entry->reason);
    for (size_t i = 0; entry->rows.count > 1 && i < entry->rows.count; i++) {
        const EntryRow *row = &entry->rows.items[i];
        if (row->delta)
            note_line(page, string_format(page->scope, "%s  %s:%s", SIGNED(row->delta), row->file,
                                          row->function));
    }
}

static void write_findings(const Page *page, const char *heading, int direction, size_t most)
{
    Headlines findings = findings_of(page->scope, page->result, direction, !page->shows_all);
    size_t shown = shown_of(page, findings.count, most);
    size_t functions[2] = {0, 0};
    int64_t folded = 0;
    for (size_t i = 0; i < findings.count; i++) {
        functions[i >= shown] += findings.items[i].functions;
        folded += i >= shown ? findings.items[i].amount : 0;
    }
    if (!findings.count)
        return;
    line_begin(page, heading, ink_of_change(direction),
               SIGNED(direction > 0 ? page->result->totals.slower : page->result->totals.faster));
    say(page, INK_PLAIN, "%s function%s", COUNT(functions[0] + functions[1]),
        PLURAL(functions[0] + functions[1]));
    for (size_t i = 0; i < shown; i++) {
        const Headline *finding = &findings.items[i];
        line_begin(page, "", ink_of_change(direction), SIGNED(finding->amount));
        line_finish(page, page->shows_all ? finding->name : finding->title,
                    page->shows_all ? finding->own->file : finding->root);
        if (page->shows_all)
            write_rows(page, finding->own);
        else
            note_line(page, finding->note);
    }
    if (shown < findings.count) {
        line_begin(page, "", INK_PLAIN, SIGNED(folded));
        say(page, INK_DIM, "%s more, none above %s", COUNT(functions[1]),
            COUNT(count_abs(findings.items[shown].amount)));
    }
}

static void write_move(const Page *page, const Move *move)
{
    line_begin(page, "", INK_PLAIN, "0");
    line_finish(page, move->title, "");
    size_t shown = shown_of(page, move->entries.count, OTHERS_SHOWN);
    Text members = {.scope = page->scope};
    for (size_t i = 0; i < shown; i++) {
        const Entry *entry = move->entries.items[i];
        if (page->shows_all && !entry->real) {
            note_line(page, entry->name);
            write_rows(page, entry);
            continue;
        }
        const Name *name = name_parse(page->scope, entry->key);
        bool shows_owner = name->is_malformed || (*name->type && !strstr(move->title, name->type));
        text_separate(&members, ", ");
        text_add(&members, shows_owner ? name_short(page->scope, entry->key) : name->leaf);
        if (entry->renamed)
            text_addf(&members, " %s", COUNT(entry->renamed));
    }
    if (shown < move->entries.count)
        text_addf(&members, " and %s more", COUNT(move->entries.count - shown));
    note_line(page, text_string(&members));
}

static void write_renames(const Page *page)
{
    Moves moves = moves_of(page->scope, page->result);
    int64_t amount = 0;
    for (size_t i = 0; i < moves.count; i++)
        amount += moves.items[i].amount;
    if (!moves.count)
        return;
    line_begin(page, "Renamed", INK_PLAIN, "0");
    say(page, INK_PLAIN, "%s changed name only", COUNT(amount));
    size_t shown = shown_of(page, moves.count, OTHERS_SHOWN);
    for (size_t i = 0; i < shown; i++)
        write_move(page, &moves.items[i]);
    if (shown < moves.count)
        say(page, INK_DIM, "%s more renames", COUNT(moves.count - shown));
}

static void write_inlining(const Page *page)
{
    Entries entries = inlinings_of(page->scope, page->result);
    int64_t amount = 0;
    for (size_t i = 0; i < entries.count; i++)
        amount += entries.items[i]->renamed;
    if (!entries.count)
        return;
    line_begin(page, "Inlined", INK_PLAIN, "0");
    say(page, INK_PLAIN, "%s moved between callers and callees", COUNT(amount));
    size_t shown = shown_of(page, entries.count, OTHERS_SHOWN);
    for (size_t i = 0; i < shown; i++) {
        const Entry *entry = entries.items[i];
        line_begin(page, "", INK_PLAIN, "0");
        line_finish(page, page->shows_all ? entry->name : name_short(page->scope, entry->key),
                    COUNT(entry->renamed));
        if (page->shows_all && !entry->real)
            write_rows(page, entry);
        else
            note_line(page, entry->note);
    }
    if (shown < entries.count)
        say(page, INK_DIM, "%s more callers", COUNT(entries.count - shown));
}

static void write_excused(const Page *page, const Cause *cause)
{
    for (size_t i = 0; i < page->result->entries.count; i++) {
        const Entry *entry = &page->result->entries.items[i];
        for (size_t j = 0; j < entry->excuses.count; j++) {
            const Excuse *excuse = &entry->excuses.items[j];
            if (string_equal(excuse->rule->summary, cause->rule->summary))
                note_line(page, string_format(page->scope, "%s  %s%s%s", SIGNED(excuse->amount),
                                              entry->name, cause->has_more_rules ? ": " : "",
                                              cause->has_more_rules ? excuse->evidence : ""));
        }
    }
    if (!cause->has_more_rules)
        note_line(page, string_format(page->scope, "because %s; %s:%zu", cause->evidence,
                                      cause->rule->file, cause->rule->line));
}

static void write_noise(const Page *page)
{
    Causes causes = causes_of(page->scope, page->result);
    if (!causes.count)
        return;
    line_begin(page, "Noise", INK_PLAIN, SIGNED(page->result->totals.noise));
    pen_end_line(page->pen);
    for (size_t i = 0; i < causes.count; i++) {
        const Cause *cause = &causes.items[i];
        line_begin(page, "", INK_PLAIN, SIGNED(cause->amount));
        const char *title = string_format(page->scope, "%s, %s function%s", cause->rule->summary,
                                          COUNT(cause->functions), PLURAL(cause->functions));
        line_finish(page, title,
                    string_format(page->scope, "[%s%s]", cause->rule->name,
                                  cause->has_more_rules ? ", ..." : ""));
        if (page->shows_all)
            write_excused(page, cause);
    }
}

void render_text(Text *out, const Result *result, const Style *style)
{
    const Totals *totals = &result->totals;
    int64_t widest = count_max(count_max(totals->slower, -totals->faster),
                               count_max(count_abs(totals->noise), count_abs(totals->unlisted)));
    size_t amount_end = strlen("Renamed ") + strlen(SIGNED(widest));
    if (totals->unlisted)
        amount_end = (size_t)count_max(
            (int64_t)amount_end, (int64_t)(strlen("Unlisted ") + strlen(SIGNED(totals->unlisted))));
    Page page = {&(Pen){out, style, 0}, out->scope, result, amount_end, style->shows_all};
    write_verdict(&page);
    write_remarks(&page, "Gate failed", INK_RED, &result->gate.reasons);
    Strings warnings = result_other_warnings(out->scope, result);
    write_remarks(&page, "Warning", INK_YELLOW, &warnings);
    write_findings(&page, "Slower", 1, SLOWER_SHOWN);
    write_findings(&page, "Faster", -1, OTHERS_SHOWN);
    write_renames(&page);
    write_inlining(&page);
    write_noise(&page);
    if (totals->unlisted) {
        line_begin(&page, "Unlisted", INK_PLAIN, SIGNED(totals->unlisted));
        say(&page, INK_PLAIN, "rows that the report cut off; not excused");
    }
    if (result->entries.count && !style->shows_all && !result->id) {
        pen_end_line(page.pen);
        pen_wrap(page.pen, INK_DIM, "Every row: --all.   Why: symsift rules explain NAME FILE");
    }
}
