/* Reads the text that cg_annotate and callgrind_annotate print: one table, or those of two runs. */
#include "base/unicode.h"
#include "names/words.h"
#include "read/annotate/listing.h"

/* A line that is kept past the reading of the next. */
typedef struct {
    size_t number; /* 0 if there is none. */
    Text text;
} KeptLine;

typedef struct {
    Scope *scope;
    Source *source;
    const char *events;
    LineScanner scanner;
    Profile *sides[SIDES];
    Side side; /* SIDES unless a line has named one. */

    Listing listing;
    KeptLine row;   /* The next line may hold the rest of it. */
    KeptLine stray; /* The last that the scanner called so. */
    KeptLine words; /* The last that were no part of a report; they may name the columns. */
    KeptLine doubt; /* The first line that was not taken for a row, and might be one. */
    size_t doubts;
    char group_mark; /* Of the row. */
    bool are_words_underlined;
    bool saw_raw, saw_log;
    size_t second_run;   /* Its line, if it follows the first with no "Candidate output:". */
    int captions[SIDES]; /* Of those two: -1 for a word such as "before", and 1 for "after". */
} ReportReader;

static void keep(const ReportReader *report, KeptLine *kept)
{
    kept->number = report->source->line;
    kept->text.scope = report->source->scope;
    text_clear(&kept->text);
    text_add(&kept->text, report->scanner.text);
}

static _Noreturn void fail_row(const ReportReader *report, const KeptLine *line)
{
    scope_fail_at(report->source->scope, report->source->path, line->number,
                  "cannot read '%.80s' as a row: one has a whole number for each column, with "
                  "commas or nothing between thousands, and then a name",
                  line->text.data);
}

static void row_finish(ReportReader *report)
{
    if (!report->row.number)
        return;
    /* Any message is about the row's line. */
    size_t line = report->source->line;
    report->source->line = report->row.number;
    if (!listing_read_row(&report->listing, report->row.text.data, report->group_mark))
        fail_row(report, &report->row);
    report->source->line = line;
    report->row.number = 0;
}

static void row_continue(ReportReader *report)
{
    text_add(&report->row.text, report->scanner.follows_space ? " " : "");
    text_add(&report->row.text, report->scanner.text);
    builder_warn(&report->listing.builder,
                 "a terminal seems to have wrapped long rows; each line that could be the rest of "
                 "a name was joined to its row");
}

static void note_doubt(ReportReader *report)
{
    if (!report->doubts++)
        keep(report, &report->doubt);
}

static Profile *table_finish(ReportReader *report)
{
    if (report->doubts)
        builder_warn(&report->listing.builder,
                     string_format(
                         report->scope, "line %zu is not a row, and was passed over%s: %s",
                         report->doubt.number, report->doubts > 1 ? ", as were others like it" : "",
                         unicode_printable(report->scope, string_format(report->scope, "%.60s",
                                                                        report->doubt.text.data))));
    report->doubts = 0;
    return listing_finish(&report->listing, report->scanner.paste.was_flattened);
}

static void side_begin(ReportReader *report, Side side)
{
    if (report->side != SIDES)
        report->sides[report->side] = table_finish(report);
    else if (report->listing.has_heading || report->listing.has_rows)
        source_fail(
            report->source,
            "a table with no 'Base output:' line comes before this one; put that line back");
    report->side = side;
    report->listing = listing_new(report->scope, report->source, report->events);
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
static void read_total(ReportReader *report)
{
    char *words = report->words.number ? report->words.text.data : NULL;
    if ((!report->listing.builder.names.columns.count || report->second_run) && words &&
        !strpbrk(words, ":,.`") && word_count(words) == report->scanner.row.cell_count &&
        (report->are_words_underlined || strstr(words, PAIRING_EVENT)))
        listing_set_columns(&report->listing, words);
    listing_read_total(&report->listing, report->scanner.text);
}

static int caption_of(const char *line)
{
    enum { LONGEST_CAPTION = 40 };
    static const char *const words[] = {"before base baseline old main master without",
                                        "after candidate new pr patch patched with"};
    bool names[SIDES] = {false, false};
    for (uint32_t word; strlen(line) < LONGEST_CAPTION && (word = word_next(&line));)
        for (Side side = BASE; side < SIDES; side++)
            for (const char *known = words[side]; *known;)
                names[side] |= word_next(&known) == word;
    return names[CANDIDATE] - names[BASE];
}

static void read_other(ReportReader *report)
{
    const char *line = report->scanner.text;
    TablePlace place = report->scanner.table.place;
    report->saw_raw |= string_starts(line, "events:");
    report->are_words_underlined = line_is_rule(line);
    if (!report->are_words_underlined)
        keep(report, &report->words);
    if (place != IN_APPENDIX && !report->second_run && caption_of(line))
        report->captions[place != BEFORE_ROWS] = caption_of(line);
}

static _Noreturn void fail_another(const ReportReader *report, size_t line)
{
    scope_fail_at(report->source->scope, report->source->path, line,
                  "a second report begins here, or a row stands outside the table, and these are "
                  "not two runs; join the table up, or for several diffs keep each one's "
                  "'Files compared:' line and use 'symsift batch FILE'");
}

/* The scanner knows only at its total or rows, so the second takes the first one's header. */
static void second_run_begin(ReportReader *report)
{
    if (report->side != SIDES || report->scanner.shows_changes || !report->listing.has_rows)
        fail_another(report, report->second_run ? report->second_run : report->source->line);
    const Listing first = report->listing;
    report->side = BASE;
    side_begin(report, CANDIDATE);
    report->second_run = report->source->line;
    report->listing.builder.profile->kind = first.builder.profile->kind;
    report->listing.is_by_callgrind = first.is_by_callgrind;
    report->listing.sort_event = first.sort_event;
    if (!first.lacks_columns)
        builder_set_columns(&report->listing.builder,
                            strings_join(report->scope, &first.builder.names.columns, " "));
}

/* Two pieces of one table have no function in common. */
static void second_run_finish(ReportReader *report)
{
    const Profile *first = report->sides[BASE];
    bool shares = false;
    for (size_t i = 0; i < first->symbols.count; i++)
        shares |= table_get_string(&report->listing.builder.strings,
                                   first->symbols.items[i].name) != NULL;
    if (!shares || report->scanner.shows_changes)
        fail_another(report, report->second_run);
    if (report->captions[0] * report->captions[1] >= 0)
        builder_doubt(&report->listing.builder,
                      "which table is the base's was guessed; head them 'Before' and 'After'");
}

static void read_line(ReportReader *report)
{
    LineScanner *scanner = &report->scanner;
    Listing *listing = &report->listing;
    report->saw_log |= string_starts(scanner->text, "==") && char_is_digit(scanner->text[2]);
    switch (scanner->kind) {
    case LINE_BLANK:
        break;
    case LINE_OTHER:
    case LINE_RULE:
    case LINE_FENCE:
        read_other(report);
        break;
    case LINE_SIDE:
        side_begin(report, *scanner->text == 'B' ? BASE : CANDIDATE);
        break;
    case LINE_HEADER:
        listing_read_header(listing, scanner->text);
        break;
    /* What stands above a total or a heading is a log or prose, however like a row. */
    case LINE_TOTAL:
        report->doubts = 0;
        read_total(report);
        break;
    case LINE_HEADING:
        report->doubts = 0;
        listing_read_heading(listing, scanner->table.heading, scanner->text);
        break;
    case LINE_ROW:
        keep(report, &report->row);
        report->group_mark = scanner->row.group_mark;
        break;
    case LINE_ROW_REST:
        row_continue(report);
        break;
    case LINE_DOTS:
        listing_read_dots(listing);
        break;
    case LINE_SUM:
        if (!listing_read_sum(listing, scanner->text))
            note_doubt(report);
        break;
    case LINE_DOUBTFUL:
        note_doubt(report);
        break;
    }
}

static Profiles pair_finish(ReportReader *report)
{
    if (report->second_run)
        second_run_finish(report);
    report->sides[report->side] = table_finish(report);
    bool is_reversed = report->second_run && report->captions[0] > report->captions[1];
    Profiles profiles = {0};
    for (Side side = BASE; side < SIDES; side++) {
        if (!report->sides[side])
            source_fail(report->source, "the report is cut short: it has no '%s output:' table",
                        side == BASE ? "Base" : "Candidate");
        VEC_PUSH(report->scope, profiles, report->sides[is_reversed ? side_other(side) : side]);
    }
    return profiles;
}

static void check_has_table(const ReportReader *report)
{
    const Listing *listing = &report->listing;
    if (listing->has_heading || listing->has_rows || listing->has_total)
        return;
    if (report->saw_log && !report->saw_raw)
        scope_fail_at(report->source->scope, report->source->path, 0,
                      "this is Valgrind's log; give the profile that it wrote, which is "
                      "callgrind.out.PID, cachegrind.out.PID or what --TOOL-out-file named");
    if (report->doubts && !report->saw_raw)
        fail_row(report, &report->doubt);
    if (report->saw_raw || !listing->has_header)
        scope_fail_at(report->source->scope, report->source->path, 1, "%s",
                      !report->words.number ? "the input is empty but for blank lines"
                      : report->saw_raw ? "format not recognised: this seems to be a raw profile "
                                          "with other text in front of it; remove that text"
                                        : "format not recognised: this is neither a callgrind or "
                                          "cachegrind profile nor a report of one");
}

static Profiles report_read(Scope *scope, Source *source, ReadOptions options)
{
    ReportReader report = {scope,          source,
                           options.events, .scanner.paste.source = source,
                           .side = SIDES,  listing_new(scope, source, options.events)};
    const LineScanner *scanner = &report.scanner;
    while (scanner_next(&report.scanner)) {
        if (scanner->kind != LINE_ROW_REST)
            row_finish(&report);
        if (scanner->is_stray)
            keep(&report, &report.stray);
        if (scanner->shows_lost_row)
            fail_row(&report, &report.stray);
        if (scanner->begins_another)
            second_run_begin(&report);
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

/* A report may stand anywhere in a text, so only reading it can show that there is none. */
static bool may_hold_report(const Source *source)
{
    (void)source;
    return true;
}

const InputFormat annotate_format = {may_hold_report, text_sniff, report_read, text_find_reports};
