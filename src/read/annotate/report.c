#include "read/annotate/report.h"

#include "base/unicode.h"
#include "read/annotate/line_kinds.h"
#include "read/annotate/listing.h"

/* A line that is kept past the reading of the next. */
typedef struct {
    size_t number; /* 0 if there is none. */
    Text text;
} KeptLine;

typedef struct {
    Scope *scope;
    Source *source;
    const char *event;
    Outline outline;
    Profile *sides[SIDES];
    Side side; /* SIDES unless a line has named one. */

    Listing listing;
    KeptLine row;   /* The next line may hold the rest of it. */
    RowText parsed; /* Its pointers are stale; these two stand for them. */
    size_t cells_at, name_at;
    KeptLine words; /* The last that were no part of a report; they may name the columns. */
    bool are_words_underlined;
    KeptLine doubt; /* The first line that was not taken for a row, and might be one. */
    size_t doubts;
    bool saw_raw;
} Report;

static void keep(const Report *report, KeptLine *kept)
{
    kept->number = report->source->line;
    kept->text.scope = report->source->scope;
    text_clear(&kept->text);
    text_add(&kept->text, report->outline.text);
}

static _Noreturn void fail_row(const Report *report, size_t number, const char *line)
{
    scope_fail_at(report->source->scope, report->source->path, number,
                  "cannot read '%.80s' as a row: one has a whole number for each column, with "
                  "commas or nothing between thousands, and then a name",
                  line);
}

static void row_begin(Report *report)
{
    const Outline *outline = &report->outline;
    keep(report, &report->row);
    report->parsed = outline->row;
    report->cells_at = (size_t)(outline->row.cells - outline->text);
    report->name_at = (size_t)(outline->row.name - outline->text);
}

static void row_finish(Report *report)
{
    if (!report->row.number)
        return;
    RowText row = report->parsed;
    row.cells = report->row.text.data + report->cells_at;
    row.name = report->row.text.data + report->name_at;
    /* Any message is about the row's line. */
    size_t line = report->source->line;
    report->source->line = report->row.number;
    if (!listing_read_row(&report->listing, &row))
        fail_row(report, report->row.number, report->row.text.data);
    report->source->line = line;
    report->row.number = 0;
}

static void row_continue(Report *report)
{
    text_add(&report->row.text, report->outline.follows_space ? " " : "");
    text_add(&report->row.text, report->outline.text);
    builder_warn(&report->listing.builder,
                 "a terminal seems to have wrapped long rows; each line that could be the rest of "
                 "a name was joined to its row");
}

static void note_doubt(Report *report)
{
    if (!report->doubts++)
        keep(report, &report->doubt);
}

static Profile *table_finish(Report *report)
{
    if (report->doubts)
        builder_warn(&report->listing.builder,
                     string_format(
                         report->scope, "line %zu is not a row, and was passed over%s: %s",
                         report->doubt.number, report->doubts > 1 ? ", as were others like it" : "",
                         unicode_printable(report->scope, string_format(report->scope, "%.60s",
                                                                        report->doubt.text.data))));
    report->doubts = 0;
    return listing_finish(&report->listing, report->outline.paste.was_flattened);
}

static void side_begin(Report *report, Side side)
{
    if (report->side != SIDES)
        report->sides[report->side] = table_finish(report);
    else if (report->listing.has_heading || report->listing.row_lines)
        source_fail(
            report->source,
            "a table with no 'Base output:' line comes before this one; put that line back");
    report->side = side;
    report->listing = listing_new(report->scope, report->source, report->event);
    report->doubts = 0;
}

static size_t word_count(const char *text)
{
    size_t count = 0;
    for (; *text; text += strspn(text, " \t"), count++)
        text += strcspn(text, " \t");
    return count;
}

/* The names of the columns stand above the total, unless the paste has a remark there instead. */
static void read_total(Report *report)
{
    char *words = report->words.number ? report->words.text.data : NULL;
    if (!report->listing.events.count && words && !strpbrk(words, ":,.`") &&
        word_count(words) == report->outline.row.cell_count &&
        (report->are_words_underlined || strstr(words, PAIRING_EVENT)))
        listing_set_columns(&report->listing, words);
    listing_read_total(&report->listing, report->outline.text);
}

static void read_other(Report *report)
{
    const char *line = report->outline.text;
    report->saw_raw |= string_starts(line, "events:");
    report->are_words_underlined = line_is_rule(line);
    if (!report->are_words_underlined && report->outline.table.place == BEFORE_ROWS)
        keep(report, &report->words);
}

static _Noreturn void fail_another(const Report *report)
{
    const Outline *outline = &report->outline;
    const char *advice = "for several diffs in a file, use 'symsift batch FILE'; head two runs "
                         "'Base output:' and 'Candidate output:'";
    if (outline->kind == LINE_ROW)
        source_fail(report->source,
                    "a row stands outside the table: '%.80s'; join the table up; %s", outline->text,
                    advice);
    source_fail(report->source, "a second report begins here; %s", advice);
}

static void read_line(Report *report)
{
    Outline *outline = &report->outline;
    Listing *listing = &report->listing;
    /* What stands above a table's total or heading is a log or prose, however like a row. */
    if (outline->kind == LINE_TOTAL || outline->kind == LINE_HEADING ||
        outline->kind == LINE_PYTORCH)
        report->doubts = 0;
    switch (outline->kind) {
    case LINE_OTHER:
        read_other(report);
        break;
    case LINE_BLANK:
        break;
    case LINE_SIDE:
        side_begin(report, *outline->text == 'B' ? BASE : CANDIDATE);
        break;
    case LINE_HEADER:
        listing_read_header(listing, outline->text);
        break;
    case LINE_TOTAL:
        read_total(report);
        break;
    case LINE_HEADING:
        listing_read_heading(listing, outline->text);
        break;
    case LINE_PYTORCH:
        listing_begin_pytorch(listing);
        break;
    case LINE_ROW:
        row_begin(report);
        break;
    case LINE_ROW_REST:
        row_continue(report);
        break;
    case LINE_DOTS:
        listing_read_dots(listing);
        break;
    case LINE_SUM:
        if (!listing_read_sum(listing, outline->text))
            note_doubt(report);
        break;
    case LINE_DOUBTFUL:
        note_doubt(report);
        break;
    }
}

static Profiles pair_finish(Report *report)
{
    report->sides[report->side] = table_finish(report);
    Profiles profiles = {0};
    for (Side side = BASE; side < SIDES; side++) {
        if (!report->sides[side])
            source_fail(report->source, "the report is cut short: it has no '%s output:' table",
                        side == BASE ? "Base" : "Candidate");
        VEC_PUSH(report->scope, profiles, report->sides[side]);
    }
    return profiles;
}

static void check_has_table(const Report *report)
{
    const Listing *listing = &report->listing;
    if (listing->has_heading || listing->row_lines || listing->builder.profile->total.known)
        return;
    if (report->doubts && !report->saw_raw)
        fail_row(report, report->doubt.number, report->doubt.text.data);
    if (report->saw_raw || !listing->has_header)
        scope_fail_at(report->source->scope, report->source->path, 1, "%s",
                      !report->words.number ? "the input is empty but for blank lines"
                      : report->saw_raw ? "format not recognised: this seems to be a raw profile "
                                          "with other text in front of it; remove that text"
                                        : "format not recognised: this is neither a callgrind or "
                                          "cachegrind profile nor a report of one");
}

Profiles report_read(Scope *scope, Source *source, const char *event)
{
    Report report = {scope,         source,
                     event,         outline_new(source),
                     .side = SIDES, listing_new(scope, source, event)};
    const Outline *outline = &report.outline;
    while (outline_next(&report.outline)) {
        if (outline->kind != LINE_ROW_REST)
            row_finish(&report);
        if (outline->has_lost_row)
            fail_row(&report, outline->suspect_line, outline->suspect.data);
        if (outline->begins_another)
            fail_another(&report);
        read_line(&report);
    }
    row_finish(&report);
    if (report.side != SIDES)
        return pair_finish(&report);
    check_has_table(&report);
    Profiles profiles = {0};
    VEC_PUSH(scope, profiles, table_finish(&report));
    return profiles;
}
