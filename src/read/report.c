#include "read/report.h"

#include "read/listing.h"
#include "read/paste.h"

typedef enum {
    BEFORE_ROWS,
    IN_ROWS,
    AFTER_ROWS,  /* In text around the report, where another table would be a surprise. */
    IN_APPENDIX, /* In a second summary or annotated source, which look like rows. */
} Place;

typedef struct {
    Scope *scope;
    Source *source;
    const char *event;
    Paste paste;
    Profile *sides[SIDES];
    Side side; /* SIDES unless a line has named one. */

    Listing listing;
    Place place;
    Text previous; /* The last line with words, which may name the columns. */
    size_t stray;  /* The number of a line among the rows that was no row. */
    Text stray_text;
    bool follows_blank;
    bool saw_raw;
} Report;

static bool listing_has_begun(const Report *report)
{
    return report->place != BEFORE_ROWS || report->listing.builder.profile->total.known ||
           report->listing.has_header;
}

static void side_begin(Report *report, Side side)
{
    if (report->side != SIDES)
        report->sides[report->side] = listing_finish(&report->listing, report->paste.was_flattened);
    else if (report->place != BEFORE_ROWS)
        source_fail(
            report->source,
            "a table with no 'Base output:' line comes before this one; put that line back");
    if (report->sides[side])
        source_fail(report->source, "a second report begins here; give one comparison at a time");
    report->side = side;
    report->listing = listing_new(report->scope, report->source, report->event);
    report->place = BEFORE_ROWS;
    report->stray = 0;
}

static bool is_total(const char *line)
{
    return (*line == '-' || *line == '.' || *line == '+' || char_is_digit(*line)) &&
           (string_ends(line, "PROGRAM TOTALS") ||
            string_ends(line, "PROGRAM TOTALS (calculated)"));
}

static bool is_heading(const char *line)
{
    return string_ends(line, "file:function") && !line_is_row(line);
}

/* With no header to go by, a line of a log such as "3 warnings: unused" must not start a table. */
static bool is_bare_row(const char *line)
{
    const char *colon = strchr(line, ':');
    return colon && !char_is_blank(colon[1]) &&
           !(char_is_digit(colon[-1]) && char_is_digit(colon[1]));
}

static bool opens_like_row(const char *line)
{
    line += strspn(line, "<+- ");
    return char_is_digit(*line);
}

static _Noreturn void fail_row(const Report *report, size_t number, const char *line)
{
    scope_fail_at(report->source->scope, report->source->path, number,
                  "cannot read '%.80s' as a row: one has whole numbers, with commas or nothing "
                  "between thousands, then file:function, on one line",
                  line);
}

static void read_row(Report *report, char *line)
{
    Listing *listing = &report->listing;
    /* Words after the table are fine; words inside it may be the rest of a wrapped name. */
    bool is_prose = !opens_like_row(line)
                        ? *line != '.'
                        : report->follows_blank && listing->row_lines && !strchr(line, ':');
    const char *percent = strstr(line, "%) ");
    bool holds_row = percent && strchr(percent, ':');
    if (is_prose && holds_row)
        fail_row(report, report->source->line, line);
    if (is_prose || (report->stray && !line_is_row(line))) {
        if (!report->stray && strchr(line, ':') && !report->follows_blank &&
            !string_starts(line, "##"))
            builder_warn(&listing->builder,
                         string_format(report->scope,
                                       "line %zu is not a row, and ends the table: %.60s",
                                       report->source->line, line));
        if (!report->stray) {
            report->stray = report->source->line;
            text_clear(&report->stray_text);
            text_add(&report->stray_text, line);
        }
    } else if (report->stray) {
        fail_row(report, report->stray, text_string(&report->stray_text));
    } else if (!listing_read_row(listing, line)) {
        fail_row(report, report->source->line, line);
    }
}

static void read_before_rows(Report *report, char *line)
{
    Listing *listing = &report->listing;
    if (is_total(line)) {
        if (listing->builder.profile->total.known)
            source_fail(report->source, "a second total; give one report at a time");
        if (!listing->events.count && report->previous.length &&
            !strpbrk(report->previous.data, ":,.`"))
            listing_set_columns(listing, report->previous.data);
        listing_read_total(listing, line);
    } else if (is_heading(line)) {
        line[strlen(line) - strlen("file:function")] = '\0';
        listing_set_columns(listing, line);
        listing->has_heading = true;
        report->place = IN_ROWS;
    } else if (line_is_row(line) && (listing->builder.profile->total.known || is_bare_row(line))) {
        report->place = IN_ROWS;
        read_row(report, line);
    } else if (!listing_read_header(listing, line)) {
        report->saw_raw |= string_starts(line, "events:");
        text_clear(&report->previous);
        text_add(&report->previous, line);
    }
}

static void read_line(Report *report, char *line)
{
    bool is_fence =
        string_starts(line, "```") || string_starts(line, "~~~") || string_starts(line, "=====");
    if (string_equal(line, "Base output:") || string_equal(line, "Candidate output:")) {
        side_begin(report, *line == 'B' ? BASE : CANDIDATE);
    } else if (is_fence || line_is_rule(line)) {
        /* A rule also underlines the heading. */
        if (report->place == IN_ROWS && (is_fence || report->listing.row_lines))
            report->place = AFTER_ROWS;
    } else if (report->place == BEFORE_ROWS) {
        read_before_rows(report, line);
    } else if (is_total(line) || is_heading(line)) {
        source_fail(report->source, "a second report begins here; give each in a file of its own, "
                                    "or head them 'Base output:' and 'Candidate output:'");
    } else if (string_starts(line, "-- ") || string_ends(line, "function:file") ||
               string_starts(line, "The following files")) {
        report->place = IN_APPENDIX;
    } else if (report->place == IN_ROWS) {
        read_row(report, line);
    } else if (report->place == AFTER_ROWS && line_is_row(line) && strstr(line, "%)")) {
        source_fail(report->source,
                    "a row stands outside the table: '%.80s'; join the table up, or remove the row",
                    line);
    }
}

static Profiles pair_finish(Report *report)
{
    report->sides[report->side] = listing_finish(&report->listing, report->paste.was_flattened);
    Profiles profiles = {0};
    for (Side side = BASE; side < SIDES; side++) {
        if (!report->sides[side])
            source_fail(report->source, "the report is cut short: it has no '%s output:' table",
                        side == BASE ? "Base" : "Candidate");
        VEC_PUSH(report->scope, profiles, report->sides[side]);
    }
    return profiles;
}

Profiles report_read(Scope *scope, Source *source, const char *event)
{
    Report report = {scope,
                     source,
                     event,
                     {.source = source},
                     .side = SIDES,
                     listing_new(scope, source, event),
                     .previous = {.scope = source->scope},
                     .stray_text = {.scope = source->scope}};
    bool has_words = false;
    for (char *line; (line = paste_line(&report.paste));) {
        bool is_blank = !*line;
        if (is_blank)
            report.listing.group_file = NULL;
        else
            read_line(&report, line);
        report.follows_blank = is_blank;
        has_words |= !is_blank;
    }
    if (report.side != SIDES)
        return pair_finish(&report);
    if (!listing_has_begun(&report))
        scope_fail_at(source->scope, source->path, 1, "%s",
                      !has_words       ? "the input is empty but for blank lines"
                      : report.saw_raw ? "format not recognised: this seems to be a raw profile "
                                         "with other text in front of it; remove that text"
                                       : "format not recognised: this is neither a callgrind or "
                                         "cachegrind profile nor a report of one");
    Profiles profiles = {0};
    VEC_PUSH(scope, profiles, listing_finish(&report.listing, report.paste.was_flattened));
    return profiles;
}
