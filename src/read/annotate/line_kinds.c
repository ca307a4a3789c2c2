#include "read/annotate/line_kinds.h"

/* No terminal is narrower, and a paste may lose this much from the ends of a full line. */
enum { NARROWEST_TERMINAL = 40, WIDTH_SLACK = 4 };

Outline outline_new(Source *source)
{
    return (Outline){{.source = source}, .kind = LINE_BLANK, .suspect = {.scope = source->scope}};
}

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

/* Only the names of events come before these words. */
static bool is_heading(const char *line, const char *ending)
{
    if (!string_ends(line, ending) || char_is_digit(*line))
        return false;
    const char *end = line + strlen(line) - strlen(ending);
    return line + strcspn(line, ":,.`\"") >= end;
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

static bool follows_row(const Outline *outline)
{
    return outline->previous == LINE_ROW || outline->previous == LINE_ROW_REST;
}

static bool is_row(const Outline *outline)
{
    const TableSoFar *table = &outline->table;
    const RowText *row = &outline->row;
    bool is_inside =
        table->place == IN_ROWS && (!table->has_rows || outline->previous != LINE_BLANK);
    if (table->has_file_heading && table->has_rows && !table->has_bare_names &&
        !strpbrk(row->name, ":/"))
        return false;
    switch (row->likeness) {
    case LIKE_ROW:
        /* Under a table that is set out, "2 tests::failed" is from a log. */
        return row->is_set_out || !table->was_set_out ||
               (is_inside && row_colon_after_file(row->name));
    case LIKE_SET_OUT_WORD:
        return table->place == IN_ROWS ? is_inside || table->has_bare_names
                                       : row->cell_count == 1 || table->has_total;
    case LIKE_SET_OUT_WORDS:
        return is_inside || (table->place == BEFORE_ROWS && table->has_total);
    case LIKE_WORD:
        /* Markdown, once rendered, leaves one space of each run. */
        return is_inside && table->has_bare_names && !table->was_set_out;
    default:
        return false;
    }
}

/* Such as "Thanks", "Done." and "</details>", which may follow a table's last row. */
static bool is_remark(const char *line)
{
    bool is_one_word =
        char_is_upper(*line) && !line[1 + strspn(line + 1, "abcdefghijklmnopqrstuvwxyz")];
    return is_one_word || strchr(".!?", line[strlen(line) - 1]) || string_starts(line, "</");
}

/* A terminal fills a line before it wraps it, so the row's line is as wide as any. */
static bool is_rest_of_row(const Outline *outline)
{
    const TableSoFar *table = &outline->table;
    const char *line = outline->text;
    if (!follows_row(outline) || table->last_width < NARROWEST_TERMINAL ||
        (is_dots(line) && !table->open_brackets) || row_is_buried(line))
        return false;
    if (row_open_brackets(line, table->open_brackets) < table->open_brackets)
        return true;
    if (table->last_width + WIDTH_SLACK < table->widest ||
        outline->paste.width > table->last_width + WIDTH_SLACK || line_is_header(line) ||
        string_starts(line, "Total:") || string_starts(line, "##"))
        return false;
    if (outline->paste.width + WIDTH_SLACK >= table->last_width)
        return true;
    return (table->has_wrapped || !is_remark(line)) &&
           (table->open_brackets || strstr(line, "::") || strpbrk(line, "<[") ||
            !row_name_is_prose(line));
}

static void begin_another(Outline *outline)
{
    outline->begins_another = true;
    outline->table = (TableSoFar){0};
    outline->has_side[BASE] = outline->has_side[CANDIDATE] = false;
}

static LineKind take_side(Outline *outline, Side side)
{
    if (outline->has_side[side] ||
        (side == BASE && !outline->has_side[CANDIDATE] && outline->table.place != BEFORE_ROWS))
        begin_another(outline);
    outline->table = (TableSoFar){0};
    outline->has_side[side] = true;
    return LINE_SIDE;
}

static LineKind take_heading(Outline *outline, LineKind kind, bool is_by_function)
{
    TableSoFar *table = &outline->table;
    if (is_by_function && table->place == IN_APPENDIX)
        return LINE_OTHER;
    if (is_by_function && table->has_rows && !table->is_by_function &&
        (table->place == IN_ROWS || outline->follows_rule)) {
        table->place = IN_APPENDIX;
        return LINE_OTHER;
    }
    if (table->has_rows || (table->place != BEFORE_ROWS && !is_by_function))
        begin_another(outline);
    table->place = IN_ROWS;
    table->is_by_function = is_by_function;
    table->has_file_heading = kind == LINE_HEADING && !is_by_function;
    return kind;
}

static void note_width(Outline *outline, const char *name, size_t open_before)
{
    TableSoFar *table = &outline->table;
    table->last_width = outline->paste.width;
    table->widest = table->last_width > table->widest ? table->last_width : table->widest;
    table->open_brackets = row_open_brackets(name, open_before);
}

static LineKind take_row(Outline *outline)
{
    TableSoFar *table = &outline->table;
    RowText *row = &outline->row;
    outline->has_lost_row = outline->follows_suspect;
    if (table->place == AFTER_ROWS && !outline->has_lost_row)
        begin_another(outline);
    if (!row->group_mark && outline->paste.quotes > outline->outer_quotes)
        row->group_mark = '>';
    table->place = IN_ROWS;
    table->has_rows = true;
    table->has_bare_names =
        table->has_bare_names || !row_colon_after_file(row->name) || string_ends(row->name, ":");
    table->was_set_out = row->is_set_out;
    note_width(outline, row->name, 0);
    return LINE_ROW;
}

static void suspect(Outline *outline)
{
    text_clear(&outline->suspect);
    text_add_bytes(&outline->suspect, outline->text, strnlen(outline->text, 80));
    outline->suspect_line = outline->paste.source->line;
}

/* A line with words that is no part of a table ends the one that it follows. */
static LineKind take_words(Outline *outline, bool *is_suspect)
{
    const char *line = outline->text;
    const RowText *row = &outline->row;
    TableSoFar *table = &outline->table;
    bool was_in_rows = table->place == IN_ROWS;
    bool is_buried = row->likeness != LIKE_ROW && row_is_buried(line);
    bool resembles_row = is_buried || row->is_set_out || row->likeness == LIKE_ROW;
    /* If a row comes next, this line is in the middle of a table, unless it is a caption. */
    bool touches_rows = was_in_rows && outline->previous != LINE_BLANK && !string_ends(line, ":");
    *is_suspect = resembles_row || touches_rows || (!was_in_rows && row->likeness == LIKE_WORD);
    if (*is_suspect)
        suspect(outline);
    outline->has_lost_row = was_in_rows && is_buried;
    table->place = was_in_rows ? AFTER_ROWS : table->place;
    bool has_part_of_row = char_is_digit(line[strspn(line, "<+- ")]) || strchr(line, ':');
    return resembles_row || (touches_rows && has_part_of_row && !string_starts(line, "##"))
               ? LINE_DOUBTFUL
               : LINE_OTHER;
}

static LineKind take_in_table(Outline *outline, bool *is_suspect)
{
    const char *line = outline->text;
    TableSoFar *table = &outline->table;
    if (is_row(outline))
        return take_row(outline);
    if (is_rest_of_row(outline)) {
        /* A line that is one short of full has lost the space at its end. */
        outline->follows_space = outline->follows_space_at_end || outline->paste.has_space_before ||
                                 (table->has_wrapped && table->last_width + 1 == table->widest);
        table->has_wrapped = true;
        note_width(outline, line, table->open_brackets);
        return LINE_ROW_REST;
    }
    if (table->place != AFTER_ROWS && is_dots(line) && !row_is_buried(line))
        return LINE_DOTS;
    if (table->place == IN_ROWS && !table->has_total && string_starts(line, "Total:")) {
        table->place = AFTER_ROWS;
        return LINE_SUM;
    }
    if (table->place == BEFORE_ROWS && line_is_header(line))
        return LINE_HEADER;
    return take_words(outline, is_suspect);
}

static LineKind take(Outline *outline, bool *is_suspect)
{
    const char *line = outline->text;
    TableSoFar *table = &outline->table;
    if (string_equal(line, "Base output:") || string_equal(line, "Candidate output:"))
        return take_side(outline, *line == 'B' ? BASE : CANDIDATE);
    if (is_fence(line) || is_rule(line)) {
        /* A rule also underlines the heading. */
        if (is_fence(line) ? table->place != BEFORE_ROWS
                           : table->place == IN_ROWS && table->has_rows)
            table->place = AFTER_ROWS;
        return LINE_OTHER;
    }
    outline->row = row_parse(line);
    if (is_total(line, &outline->row)) {
        if (table->has_total || table->place != BEFORE_ROWS)
            begin_another(outline);
        table->has_total = true;
        return LINE_TOTAL;
    }
    if (!outline->row.cell_count) {
        if (is_heading(line, "file:function") || is_heading(line, "function:file"))
            return take_heading(outline, LINE_HEADING, string_ends(line, ":file"));
        if (strstr(line, "FunctionCounts object at 0x"))
            return take_heading(outline, LINE_PYTORCH, false);
        if (opens_appendix(line)) {
            if (table->has_rows || (table->place != BEFORE_ROWS && line[3] != 'F'))
                table->place = IN_APPENDIX;
            return LINE_OTHER;
        }
    }
    return table->place == IN_APPENDIX ? LINE_OTHER : take_in_table(outline, is_suspect);
}

/* Another report takes all that follows the last row. After an appendix, it starts with its header,
 * or else with the names of its columns, which are the last words before its total. */
static void move_boundary(Outline *outline, Excerpt before)
{
    Source *source = outline->paste.source;
    Excerpt after = {.start = source_offset(source), .line = source->line + 1};
    if (outline->begins_another)
        return;
    if (outline->kind > LINE_HEADER) {
        outline->boundary = after;
        outline->is_boundary_fixed = false;
    } else if (outline->table.place == IN_APPENDIX && !outline->is_boundary_fixed &&
               !outline->follows_rule) {
        outline->boundary = outline->row.cell_count ? after : before;
        outline->is_boundary_fixed = line_is_header(outline->text);
    }
}

bool outline_next(Outline *outline)
{
    Source *source = outline->paste.source;
    Excerpt before = {.start = source_offset(source), .line = source->line + 1};
    if (outline->begins_another)
        outline->boundary = before;
    outline->previous = outline->kind;
    outline->follows_space_at_end = outline->paste.has_space_after;
    outline->begins_another = outline->has_lost_row = false;
    if (!(outline->text = paste_line(&outline->paste)))
        return false;
    if (outline->paste.from_bracket && follows_row(outline) && outline->table.open_brackets &&
        !row_parse(outline->text).likeness) {
        outline->paste.width += (size_t)(outline->text - outline->paste.from_bracket);
        outline->text = outline->paste.from_bracket;
    }
    bool is_suspect = false;
    outline->kind = *outline->text ? take(outline, &is_suspect) : LINE_BLANK;
    /* A suspect line may itself be wrapped, or be one of several. */
    outline->follows_suspect =
        is_suspect ||
        (outline->follows_suspect && outline->kind == LINE_OTHER && !is_fence(outline->text) &&
         !is_rule(outline->text) && !string_ends(outline->text, ":"));
    if (outline->kind != LINE_ROW && outline->kind != LINE_ROW_REST && outline->kind != LINE_DOTS)
        outline->outer_quotes = outline->paste.quotes;
    if (outline->kind == LINE_BLANK)
        return true;
    outline->follows_rule = is_rule(outline->text);
    move_boundary(outline, before);
    return true;
}
