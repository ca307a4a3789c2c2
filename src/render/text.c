/* A document for a terminal or a log: made printable, fitted to the width, and coloured. */
#include "base/unicode.h"
#include "render/writers.h"

enum {
    LOG_COLUMNS = 120,     /* Notes wrap here where there is no terminal, but not with --all. */
    NARROW_COLUMNS = 100,  /* Below this, a table loses its spare columns. */
    TITLE_COLUMNS = 56,    /* From a row's title to its place. */
    ONE_LINE_COLUMNS = 54, /* A title and a note that fit in this share a line. */
    HEAD_COLUMNS = 24,     /* The most for the title of a column. */
    LABEL_COLUMNS = 8,     /* The least before the amounts of a section. */
    FACT_START = 14,
    GAP = 2,
};

typedef struct {
    Text *out;
    Scope *scope;
    Style style;
    size_t column;
} Terminal;

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t room_left(const Terminal *terminal)
{
    size_t width = terminal->style.width;
    return !width ? SIZE_MAX / 2 : width > terminal->column ? width - terminal->column : 0;
}

/* Any text, which may come from an input. What does not fit the line loses its middle. */
static void put(Terminal *terminal, Tone tone, const char *text)
{
    static const char *const codes[] = {
        [TONE_PLAIN] = "",       [TONE_STRONG] = "\x1b[1m", [TONE_QUIET] = "\x1b[2m",
        [TONE_BAD] = "\x1b[31m", [TONE_GOOD] = "\x1b[32m",  [TONE_CAUTION] = "\x1b[33m"};
    size_t room = room_left(terminal);
    text = unicode_printable(terminal->scope, text);
    text = room > 3 || unicode_width(text) <= room ? unicode_fit(terminal->scope, text, room) : "";
    bool is_coloured = terminal->style.has_colour && tone != TONE_PLAIN && *text;
    text_add(terminal->out, is_coloured ? codes[tone] : "");
    text_add(terminal->out, text);
    text_add(terminal->out, is_coloured ? "\x1b[0m" : "");
    terminal->column += unicode_width(text);
}

/* Moves to a column, or by `least` spaces if it is already past. */
static void tab(Terminal *terminal, size_t column, size_t least)
{
    size_t spaces = column > terminal->column + least ? column - terminal->column : least;
    spaces = spaces < room_left(terminal) ? spaces : room_left(terminal);
    text_add_repeated(terminal->out, ' ', spaces);
    terminal->column += spaces;
}

/* A short text, so that it ends at a column. */
static void put_right(Terminal *terminal, Tone tone, const char *text, size_t end)
{
    size_t width = unicode_width(text);
    tab(terminal, end > width ? end - width : 0, terminal->column > 0);
    put(terminal, tone, text);
}

/* Done on the whole line, since wrapping can put any word first. */
static void defuse_line(Text *out)
{
    const char *before = out->length ? memrchr(out->data, '\n', out->length) : NULL;
    const char *command = unicode_find_line_command(before ? before + 1 : text_string(out));
    if (!command)
        return;
    const char *rest = string_copy(out->scope, command + 1);
    out->length = (size_t)(command - out->data);
    text_addf(out, "\\x3a%s", rest);
}

static void end_line(Terminal *terminal)
{
    Text *out = terminal->out;
    defuse_line(out);
    while (terminal->column && out->length && out->data[out->length - 1] == ' ')
        out->length--;
    text_add(out, "\n");
    terminal->column = 0;
}

/* Words that go on to further lines from the current column. Ends the line. */
static void wrap(Terminal *terminal, Tone tone, const char *text)
{
    size_t margin = terminal->column;
    size_t room = room_left(terminal);
    text = unicode_printable(terminal->scope, text);
    while (terminal->style.width && room && strnlen(text, room + 1) > room) {
        const char *space = memrchr(text, ' ', room + 1);
        space = space && space != text ? space : strchr(text + 1, ' ');
        if (!space)
            break;
        put(terminal, tone, string_slice(terminal->scope, text, (size_t)(space - text)));
        end_line(terminal);
        tab(terminal, margin, 0);
        text = space + 1;
    }
    put(terminal, tone, text);
    end_line(terminal);
}

static void wrap_note(Terminal *terminal, const char *text)
{
    Terminal narrowed = *terminal;
    if (!narrowed.style.width && !narrowed.style.shows_all)
        narrowed.style.width = LOG_COLUMNS;
    wrap(&narrowed, TONE_QUIET, text);
    terminal->column = 0;
}

static const char *title_of(const Terminal *terminal, const Block *block)
{
    return phrase_text(terminal->scope, block->title);
}

static const char *note_of(const Terminal *terminal, const Block *block)
{
    return phrase_text(terminal->scope, block->note);
}

static const char *title_and_note(const Terminal *terminal, const Block *block)
{
    return string_format(terminal->scope, "%s%s%s", title_of(terminal, block),
                         block->note.count ? ": " : "", note_of(terminal, block));
}

/* The column of amounts holds changes, so a size does not stand there. */
static const char *change_of(const Terminal *terminal, const Block *block)
{
    bool is_change = block->amount.known && !block->is_unsigned;
    return is_change ? string_copy(terminal->scope, SIGNED(block->amount.value)) : "";
}

/* The blocks that one holds, as paragraphs from a margin. */
static void write_paragraphs(Terminal *terminal, const Block *parent, size_t margin)
{
    for (const Block *block = parent->first; block; block = block->next) {
        tab(terminal, margin, terminal->column > 0);
        wrap(terminal, block->tone, title_of(terminal, block));
        write_paragraphs(terminal, block, margin + GAP);
    }
}

static void write_part(Terminal *terminal, const Block *part, size_t amount_end)
{
    put_right(terminal, part->tone, change_of(terminal, part), amount_end);
    tab(terminal, 0, 1);
    if (!part->source || !*part->source) {
        wrap_note(terminal, title_and_note(terminal, part));
        return;
    }
    put(terminal, TONE_QUIET, title_and_note(terminal, part));
    tab(terminal, 0, GAP);
    put(terminal, TONE_PLAIN, part->source);
    end_line(terminal);
}

static void write_under_row(Terminal *terminal, const Block *row, size_t margin)
{
    size_t widest = 0;
    for (const Block *part = row->first; part; part = part->next)
        widest = larger(widest, strlen(change_of(terminal, part)));
    for (const Block *part = row->first; part; part = part->next) {
        if (part->kind == BLOCK_ROW) {
            write_part(terminal, part, margin + widest);
            write_under_row(terminal, part, margin + widest + 1 + GAP);
        } else {
            tab(terminal, margin, 0);
            wrap_note(terminal, title_of(terminal, part));
        }
    }
}

/* The place has a column of its own, and is left out where there is no room for it. */
static void write_title_and_place(Terminal *terminal, Tone tone, const char *title,
                                  const char *place)
{
    size_t column = terminal->column + TITLE_COLUMNS;
    size_t width = terminal->style.width;
    size_t needed = unicode_width(place);
    put(terminal, tone, title);
    if (*place && room_left(terminal) >= needed + GAP) {
        tab(terminal, width && column + needed > width ? width - needed : column, GAP);
        put(terminal, TONE_QUIET, place);
    }
    end_line(terminal);
}

static void write_row(Terminal *terminal, const Block *row, size_t amount_end)
{
    bool is_row = row->kind == BLOCK_ROW;
    const char *joined = title_and_note(terminal, row);
    bool is_one_line =
        !terminal->style.shows_all && !row->is_unsigned && strlen(joined) <= ONE_LINE_COLUMNS;
    const char *place = row->place ? row->place : "";
    if (row->is_unsigned && row->amount.value)
        place = string_copy(terminal->scope, COUNT(row->amount.value));
    put_right(terminal, is_row ? row->tone : TONE_PLAIN, change_of(terminal, row), amount_end);
    tab(terminal, amount_end + GAP, GAP);
    if (row->kind == BLOCK_PARAGRAPH)
        wrap(terminal, row->tone, joined);
    else
        write_title_and_place(terminal, is_row ? TONE_PLAIN : row->tone,
                              is_one_line ? joined : title_of(terminal, row), place);
    if (row->note.count && !is_one_line) {
        tab(terminal, amount_end + GAP + GAP, 0);
        wrap_note(terminal, note_of(terminal, row));
    }
    write_under_row(terminal, block_filled(terminal->scope, row), amount_end + GAP + GAP);
}

/* The sections of a view share one column of amounts. */
static size_t amount_end_of(const Terminal *terminal, const Block *view)
{
    size_t end = 0;
    for (const Block *section = view->first; section; section = section->next) {
        if (section->kind != BLOCK_SECTION)
            continue;
        size_t label = larger(strlen(title_of(terminal, section)) + GAP, LABEL_COLUMNS);
        if (section->amount.known)
            end = larger(end, label + strlen(change_of(terminal, section)));
        for (const Block *row = section->first; row; row = row->next)
            end = larger(end, LABEL_COLUMNS + strlen(change_of(terminal, row)));
    }
    return end;
}

static void write_section(Terminal *terminal, const Block *section, size_t amount_end)
{
    put(terminal, TONE_STRONG, title_of(terminal, section));
    if (section->amount.known)
        put_right(terminal, section->tone, change_of(terminal, section), amount_end);
    tab(terminal, amount_end + GAP, GAP);
    wrap(terminal, TONE_PLAIN, note_of(terminal, section));
    for (const Block *row = section->first; row; row = row->next)
        write_row(terminal, row, amount_end);
}

static const char *cell_text(const Terminal *terminal, const TableCell *cell)
{
    if (cell->text.count || !cell->value.known)
        return unicode_printable(terminal->scope, phrase_text(terminal->scope, cell->text));
    return string_copy(terminal->scope, SIGNED(cell->value.value));
}

/* The titles of the columns, as a row with no cells if none has a title. */
static Block head_of(const Terminal *terminal, const Block *table)
{
    Scope *scope = terminal->scope;
    Block head = {BLOCK_ROW, .scope = scope};
    bool has_title = false;
    for (size_t i = 0; i < table->columns.count; i++) {
        const char *title =
            unicode_printable(scope, phrase_text(scope, table->columns.items[i].title));
        row_add_text(&head, phrase_of(scope, "%s", unicode_fit(scope, title, HEAD_COLUMNS)))->tone =
            TONE_STRONG;
        has_title |= *title != '\0';
    }
    head.cells.count = has_title ? head.cells.count : 0;
    return head;
}

/* The name comes last, since it may be of any length. A width of 0 leaves a column out. */
static void write_cells(Terminal *terminal, const Block *table, const Block *row,
                        const size_t *widths)
{
    size_t end = 0;
    for (size_t i = 1; i < row->cells.count; i++) {
        const TableCell *cell = &row->cells.items[i];
        ColumnKind kind = table->columns.items[i].kind;
        if (!widths[i])
            continue;
        if (kind == COLUMN_COUNT || kind == COLUMN_CHANGE) {
            end += GAP + widths[i];
            put_right(terminal, cell->tone, cell_text(terminal, cell), end);
        } else {
            end += end ? GAP : 0;
            tab(terminal, end, 0);
            put(terminal, cell->tone, cell_text(terminal, cell));
            end += widths[i];
        }
    }
    tab(terminal, end ? end + GAP : 0, 0);
    put(terminal, VEC_AT(row->cells, 0)->tone, cell_text(terminal, VEC_AT(row->cells, 0)));
    /* The note wraps, so that a narrow terminal loses none of it. */
    const char *note = note_of(terminal, row);
    if (*note && room_left(terminal) < strlen(note) + GAP)
        end_line(terminal);
    tab(terminal, GAP + GAP, GAP);
    wrap(terminal, row->tone == TONE_PLAIN ? TONE_QUIET : row->tone, note);
    write_paragraphs(terminal, block_filled(terminal->scope, row), GAP + GAP);
}

static void write_table(Terminal *terminal, const Block *table)
{
    Block head = head_of(terminal, table);
    head.next = table->first;
    const Block *first = head.cells.count ? &head : table->first;
    bool is_narrow = terminal->style.width && terminal->style.width < NARROW_COLUMNS;
    size_t *widths = NEW(terminal->scope, size_t, table->columns.count);
    for (size_t i = 1; i < table->columns.count; i++) {
        if (is_narrow && table->columns.items[i].is_spare)
            continue;
        widths[i] = table->columns.items[i].width;
        for (const Block *row = first; row; row = row->next)
            if (row->cells.count)
                widths[i] =
                    larger(widths[i], unicode_width(cell_text(terminal, VEC_AT(row->cells, i))));
    }
    for (const Block *row = first; row; row = row->next) {
        if (row->cells.count)
            write_cells(terminal, table, row, widths);
        else
            wrap(terminal, row->tone, title_of(terminal, row));
    }
}

static void write_facts(Terminal *terminal, const Block *facts)
{
    for (const Block *fact = facts->first; fact; fact = fact->next) {
        tab(terminal, GAP, 0);
        put(terminal, TONE_STRONG, title_of(terminal, fact));
        tab(terminal, FACT_START, 1);
        if (fact->note.count || !fact->first)
            wrap(terminal, fact->tone, note_of(terminal, fact));
        for (const Block *block = fact->first; block; block = block->next) {
            tab(terminal, FACT_START, 0);
            wrap(terminal, block->tone, title_of(terminal, block));
            write_paragraphs(terminal, block, FACT_START + GAP);
        }
    }
}

static void write_heading(Terminal *terminal, const Block *heading)
{
    wrap(terminal, TONE_STRONG, title_of(terminal, heading));
    if (heading->note.count)
        wrap(terminal, TONE_PLAIN, note_of(terminal, heading));
}

static bool follows_blank_line(const Terminal *terminal, const Block *block)
{
    switch (block->kind) {
    case BLOCK_VIEW:
    case BLOCK_HEADER:
    case BLOCK_HEADING:
    case BLOCK_REMARKS:
    case BLOCK_SECTION:
    case BLOCK_TABLE:
    case BLOCK_FOLD:
        return block->is_apart || terminal->out->length;
    default:
        return block->is_apart;
    }
}

static void write_blocks(Terminal *terminal, const Block *parent);

static void write_view(const Terminal *terminal, const Block *view)
{
    Terminal inner = {terminal->out, scope_child(terminal->scope), terminal->style, 0};
    wrap(&inner, TONE_STRONG, string_format(inner.scope, "== %s", title_of(&inner, view)));
    write_blocks(&inner, block_filled(inner.scope, view));
    scope_free(inner.scope);
}

static void write_blocks(Terminal *terminal, const Block *parent)
{
    size_t amount_end = amount_end_of(terminal, parent);
    for (const Block *block = parent->first; block; block = block->next) {
        if (follows_blank_line(terminal, block))
            end_line(terminal);
        switch (block->kind) {
        case BLOCK_VIEW:
            write_view(terminal, block);
            break;
        case BLOCK_HEADER:
        case BLOCK_HEADING:
            write_heading(terminal, block);
            write_blocks(terminal, block);
            break;
        case BLOCK_PARAGRAPH:
        case BLOCK_FOLD:
            wrap(terminal, block->tone, title_of(terminal, block));
            write_paragraphs(terminal, block, GAP);
            break;
        case BLOCK_REMARKS:
            put(terminal, block->tone, title_of(terminal, block));
            write_paragraphs(terminal, block, terminal->column + GAP);
            break;
        case BLOCK_SECTION:
            write_section(terminal, block, amount_end);
            break;
        case BLOCK_TABLE:
            write_table(terminal, block);
            break;
        case BLOCK_FACTS:
            write_facts(terminal, block);
            break;
        default:
            break;
        }
    }
}

void text_write(Text *out, const Document *document, const Style *style)
{
    Terminal terminal = {out, scope_child(out->scope), *style, 0};
    write_blocks(&terminal, block_filled(terminal.scope, document->top));
    scope_free(terminal.scope);
}
