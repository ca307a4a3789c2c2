#include "read/annotate/lines.h"

/* No terminal is narrower, and a paste may lose this much from the ends of a full line. */
enum { NARROWEST_TERMINAL = 40, WIDTH_SLACK = 4 };

static bool is_fence(const char *line)
{
    return string_starts(line, "```") || string_starts(line, "~~~") || string_starts(line, "=====");
}

/* A terminal that wraps a rule leaves a short one. */
static bool is_rule(const char *line)
{
    return line_is_rule(line) || (*line == '-' && !line[strspn(line, "-")]);
}

static bool is_total(const char *line, const RowText *row)
{
    if (row->cell_count && string_starts(row->name, "PROGRAM TOTALS"))
        return true;
    /* One whose number cannot be read is still the total, and will be refused. */
    return char_is_digit(line[strspn(line, "+-")]) && string_ends(line, "PROGRAM TOTALS") &&
           !strpbrk(line, "\"'/#");
}

static HeadingKind heading_of(const char *line)
{
    HeadingKind kind = string_ends(line, "file:function")   ? HEADING_BY_FILE
                       : string_ends(line, "function:file") ? HEADING_BY_FUNCTION
                                                            : HEADING_NONE;
    /* Only the names of events come before those words. */
    if (kind != HEADING_NONE && !char_is_digit(*line) &&
        strcspn(line, ":,.`\"") >= strlen(line) - strlen("file:function"))
        return kind;
    return strstr(line, "FunctionCounts object at 0x") ? HEADING_PYTORCH : HEADING_NONE;
}

static bool opens_appendix(const char *line)
{
    static const char *const titles[] = {"-- Function:file", "-- Annotat", "-- Auto-annotated",
                                         "-- User-annotated", "The following files"};
    for (size_t i = 0; (*line == '-' || *line == 'T') && i < LENGTH_OF(titles); i++)
        if (string_starts(line, titles[i]))
            return true;
    return false;
}

/* "...", "[...]", "... 40 more rows", "<snip>" and the like. */
static bool is_dots(const char *line)
{
    line += strspn(line, "[(<#/ ");
    return string_starts(line, "...") || string_starts(line, ". . .") ||
           string_starts(line, "\xe2\x80\xa6") || string_starts(line, "\xe2\x8b\xae") ||
           (string_starts(line, "snip") && !char_is_identifier(line[strlen("snip")]));
}

static bool follows_row(const LineScanner *scanner)
{
    return scanner->previous == LINE_ROW || scanner->previous == LINE_ROW_REST;
}

static bool is_row(const LineScanner *scanner)
{
    const TableSoFar *table = &scanner->table;
    const RowText *row = &scanner->row;
    bool is_inside =
        table->place == IN_ROWS && (!table->has_rows || scanner->previous != LINE_BLANK);
    if (table->heading == HEADING_BY_FILE && table->has_rows && !table->has_bare_names &&
        !strpbrk(row->name, ":/"))
        return false;
    switch (scanner->shape) {
    case SHAPE_ROW:
        /* Under a table that is aligned, "2 tests::failed" is from a log. */
        return row->is_aligned || !table->is_aligned ||
               (is_inside && row_colon_after_file(row->name));
    case SHAPE_ALIGNED_WORD:
        return table->place == IN_ROWS ? is_inside || table->has_bare_names
                                       : row->cell_count == 1 || table->has_total;
    case SHAPE_ALIGNED_WORDS:
        return is_inside || (table->place == BEFORE_ROWS && table->has_total);
    case SHAPE_WORD:
        /* Markdown, once rendered, leaves one space of each run. */
        return is_inside && table->has_bare_names && !table->is_aligned;
    default:
        return false;
    }
}

/* Whether a short line makes sense by itself, which the end of a name does not. Once a table is
 * known to be wrapped, a capital or a full stop is not enough to show that. */
static bool stands_alone(const char *line, const TableSoFar *table)
{
    bool is_capitalised =
        char_is_upper(*line) && !line[1 + strspn(line + 1, "abcdefghijklmnopqrstuvwxyz")];
    if (!table->has_wrapped &&
        (is_capitalised || strchr(".!?", line[strlen(line) - 1]) || string_starts(line, "</")))
        return true;
    return !table->open_brackets && !strstr(line, "::") && !strpbrk(line, "<[") &&
           row_name_is_prose(line);
}

/* A line goes on with the row above it if it closes that row's bracket. Or else, since a terminal
 * fills a line before it wraps it, that row's line must be as wide as any, and this one no wider.
 */
static bool is_rest_of_row(const LineScanner *scanner)
{
    const TableSoFar *table = &scanner->table;
    const char *line = scanner->text;
    size_t width = scanner->paste.width;
    if (!follows_row(scanner) || table->last_width < NARROWEST_TERMINAL ||
        (is_dots(line) && !table->open_brackets) || line_contains_row(line))
        return false;
    if (row_open_brackets(line, table->open_brackets) < table->open_brackets)
        return true;
    if (table->last_width + WIDTH_SLACK < table->widest ||
        width > table->last_width + WIDTH_SLACK || line_is_header(line) ||
        string_starts(line, "Total:") || string_starts(line, "##"))
        return false;
    return width + WIDTH_SLACK >= table->last_width || !stands_alone(line, table);
}

static void begin_another(LineScanner *scanner)
{
    scanner->begins_another = true;
    scanner->table = (TableSoFar){0};
    scanner->has_side[BASE] = scanner->has_side[CANDIDATE] = false;
}

static LineKind take_side(LineScanner *scanner, Side side)
{
    if (scanner->has_side[side] ||
        (side == BASE && !scanner->has_side[CANDIDATE] && scanner->table.place != BEFORE_ROWS))
        begin_another(scanner);
    scanner->table = (TableSoFar){0};
    scanner->has_side[side] = true;
    return LINE_SIDE;
}

/* From 3.21 on, a table by function follows the one by file, and repeats its costs. */
static LineKind take_heading(LineScanner *scanner, HeadingKind heading)
{
    TableSoFar *table = &scanner->table;
    bool is_by_function = heading == HEADING_BY_FUNCTION;
    bool follows_first = table->has_rows && table->heading != HEADING_BY_FUNCTION &&
                         (table->place == IN_ROWS || scanner->follows_rule);
    if (is_by_function && (table->place == IN_APPENDIX || follows_first)) {
        table->place = IN_APPENDIX;
        return LINE_OTHER;
    }
    if (table->has_rows || (table->place != BEFORE_ROWS && !is_by_function))
        begin_another(scanner);
    table->place = IN_ROWS;
    table->heading = heading;
    return LINE_HEADING;
}

static void note_width(LineScanner *scanner, const char *name, size_t open_before)
{
    TableSoFar *table = &scanner->table;
    table->last_width = scanner->paste.width;
    table->widest = table->last_width > table->widest ? table->last_width : table->widest;
    table->open_brackets = row_open_brackets(name, open_before);
}

static LineKind take_row(LineScanner *scanner)
{
    TableSoFar *table = &scanner->table;
    RowText *row = &scanner->row;
    scanner->shows_lost_row = scanner->follows_stray;
    if (table->place == AFTER_ROWS && !scanner->shows_lost_row)
        begin_another(scanner);
    if (!row->group_mark && scanner->paste.quotes > scanner->outer_quotes)
        row->group_mark = '>';
    table->place = IN_ROWS;
    table->has_rows = true;
    table->has_bare_names =
        table->has_bare_names || !row_colon_after_file(row->name) || string_ends(row->name, ":");
    table->is_aligned = row->is_aligned;
    note_width(scanner, row->name, 0);
    return LINE_ROW;
}

/* A line with words that is no part of a table ends the one that it follows. */
static LineKind take_words(LineScanner *scanner)
{
    const char *line = scanner->text;
    const RowText *row = &scanner->row;
    TableSoFar *table = &scanner->table;
    bool was_in_rows = table->place == IN_ROWS;
    bool contains_row = scanner->shape != SHAPE_ROW && line_contains_row(line);
    bool resembles_row = contains_row || row->is_aligned || scanner->shape == SHAPE_ROW;
    /* If a row comes next, this line is in the middle of a table, unless it is a caption. */
    bool touches_rows = was_in_rows && scanner->previous != LINE_BLANK && !string_ends(line, ":");
    scanner->is_stray =
        resembles_row || touches_rows || (!was_in_rows && scanner->shape == SHAPE_WORD);
    scanner->shows_lost_row = was_in_rows && contains_row;
    table->place = was_in_rows ? AFTER_ROWS : table->place;
    bool has_part_of_row = char_is_digit(line[strspn(line, "<+- ")]) || strchr(line, ':');
    return resembles_row || (touches_rows && has_part_of_row && !string_starts(line, "##"))
               ? LINE_DOUBTFUL
               : LINE_OTHER;
}

static LineKind take_in_table(LineScanner *scanner)
{
    const char *line = scanner->text;
    TableSoFar *table = &scanner->table;
    scanner->shape = row_shape(&scanner->row);
    if (is_row(scanner))
        return take_row(scanner);
    if (is_rest_of_row(scanner)) {
        /* A line that is one short of full has lost the space at its end. */
        scanner->follows_space = scanner->follows_space || scanner->paste.has_space_before ||
                                 (table->has_wrapped && table->last_width + 1 == table->widest);
        table->has_wrapped = true;
        note_width(scanner, line, table->open_brackets);
        return LINE_ROW_REST;
    }
    if (table->place != AFTER_ROWS && is_dots(line) && !line_contains_row(line))
        return LINE_DOTS;
    if (table->place == IN_ROWS && !table->has_total && string_starts(line, "Total:")) {
        table->place = AFTER_ROWS;
        return LINE_SUM;
    }
    if (table->place == BEFORE_ROWS && line_is_header(line))
        return LINE_HEADER;
    return take_words(scanner);
}

static LineKind take(LineScanner *scanner)
{
    const char *line = scanner->text;
    TableSoFar *table = &scanner->table;
    if (string_equal(line, "Base output:") || string_equal(line, "Candidate output:"))
        return take_side(scanner, *line == 'B' ? BASE : CANDIDATE);
    if (is_fence(line)) {
        table->place = table->place == BEFORE_ROWS ? BEFORE_ROWS : AFTER_ROWS;
        return LINE_FENCE;
    }
    if (is_rule(line)) {
        /* A rule also underlines the heading. */
        table->place = table->place == IN_ROWS && table->has_rows ? AFTER_ROWS : table->place;
        return LINE_RULE;
    }
    scanner->row = row_parse(line, NULL);
    if (is_total(line, &scanner->row)) {
        if (table->has_total || table->place != BEFORE_ROWS)
            begin_another(scanner);
        table->has_total = true;
        return LINE_TOTAL;
    }
    HeadingKind heading = scanner->row.cell_count ? HEADING_NONE : heading_of(line);
    if (heading != HEADING_NONE)
        return take_heading(scanner, heading);
    if (opens_appendix(line)) {
        if (table->has_rows || (table->place != BEFORE_ROWS && !string_starts(line, "-- Function")))
            table->place = IN_APPENDIX;
        return LINE_OTHER;
    }
    return table->place == IN_APPENDIX ? LINE_OTHER : take_in_table(scanner);
}

bool scanner_next(LineScanner *scanner)
{
    Paste *paste = &scanner->paste;
    scanner->previous = scanner->kind;
    scanner->follows_space = paste->has_space_after;
    scanner->begins_another = scanner->is_stray = scanner->shows_lost_row = false;
    if (!(scanner->text = paste_line(paste)))
        return false;
    /* A terminal can break a name just before a '>', which then looks like quoting. */
    if (paste->from_bracket && follows_row(scanner) && scanner->table.open_brackets &&
        line_shape(scanner->text) == SHAPE_NONE) {
        paste->width += (size_t)(scanner->text - paste->from_bracket);
        scanner->text = paste->from_bracket;
    }
    LineKind kind = scanner->kind = *scanner->text ? take(scanner) : LINE_BLANK;
    scanner->shows_changes |=
        kind == LINE_SIDE || header_shows_diff(scanner->text) ||
        ((kind == LINE_ROW || kind == LINE_TOTAL) &&
         strcspn(scanner->text, "+-") < (size_t)(scanner->row.cells_end - scanner->text));
    /* A stray line may itself be wrapped, or be one of several. */
    scanner->follows_stray = scanner->is_stray || (scanner->follows_stray && kind == LINE_OTHER &&
                                                   !string_ends(scanner->text, ":"));
    if (kind != LINE_ROW && kind != LINE_ROW_REST && kind != LINE_DOTS)
        scanner->outer_quotes = paste->quotes;
    if (kind != LINE_BLANK)
        scanner->follows_rule = kind == LINE_RULE;
    return true;
}
