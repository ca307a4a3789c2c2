/* A document as GitHub-flavoured Markdown, in which text from an input is inert. */
#include "base/unicode.h"
#include "render/html/markup.h"
#include "render/writers.h"

enum { NAME_COLUMNS = 110, PROSE_COLUMNS = 300 };

/* A code span, in which nothing is markup, a mention or a link. */
static const char *code_span(Scope *scope, const char *text, size_t most_columns, bool is_in_table)
{
    text = unicode_fit(scope, unicode_printable(scope, text), most_columns);
    Text span = {.scope = scope};
    size_t longest = 0;
    size_t run = 0;
    /* Accents take no columns, so the bytes need a bound of their own. */
    for (const char *at = text; *at && (span.length < 4 * most_columns || (*at & 0xc0) == 0x80);
         at++) {
        run = *at == '`' ? run + 1 : 0;
        longest = run > longest ? run : longest;
        if (is_in_table && (*at == '|' || (*at == '\\' && at[1] == '|')))
            text_add(&span, *at == '|' ? "\\|" : "\\x5c");
        else
            text_add_bytes(&span, at, 1);
    }
    if (!span.length)
        return "";
    Text fence = {.scope = scope};
    text_add_repeated(&fence, '`', longest + 1);
    const char *pad = longest ? " " : "";
    return string_format(scope, "%s%s%s%s%s", fence.data, pad, span.data, pad, fence.data);
}

/* GitHub makes links of commit hashes, of GH-1 and of owner/name#1, and pictures of :words:. A
 * line that starts with "+", "-" or "1)" alone is a list. */
static bool is_plain(const char *word, bool is_first)
{
    size_t hex_run = 0;
    bool has_letter = false;
    for (const char *at = word; *at; at++) {
        hex_run = strchr("0123456789abcdefABCDEF", *at) ? hex_run + 1 : 0;
        bool is_letter = char_is_lower(*at) || char_is_upper(*at) || char_is_digit(*at);
        bool is_safe_mark =
            strchr(",;'/(%+", *at) || (*at == ')' && !is_first) ||
            (*at == '-' && (at == word || at[-1] == '(' || !char_is_digit(at[1]))) ||
            (*at == '.' && at > word && char_is_digit(at[-1]) && char_is_digit(at[1]));
        if (hex_run >= 7 || !(is_letter || is_safe_mark))
            return false;
        has_letter |= is_letter;
    }
    return has_letter;
}

/* Spaces between angle brackets are part of a name. */
static size_t word_length(const char *text)
{
    size_t length = 0;
    for (size_t depth = 0; text[length] && (depth || text[length] != ' '); length++)
        depth += text[length] == '<' ? 1 : text[length] == '>' && depth ? (size_t)-1 : 0;
    return length;
}

/* A sentence that may hold names: plain words and numbers as they are, and the rest as code. */
const char *inert_prose(Scope *scope, const char *text, size_t most_columns, bool is_in_table)
{
    text = unicode_fit(scope, unicode_printable(scope, text), most_columns);
    Text out = {.scope = scope};
    while (*(text += strspn(text, " ")) && out.length < 8 * most_columns) {
        size_t length = word_length(text);
        bool is_first = !out.length;
        bool ends_clause = length > 1 && (strchr(",;:", text[length - 1]) ||
                                          (text[length - 1] == '.' && !is_first));
        const char *word = string_slice(scope, text, length - ends_clause);
        text_separate(&out, " ");
        text_add(&out, string_equal(word, "->") ? "&rarr;"
                       : is_plain(word, is_first)
                           ? word
                           : code_span(scope, word, most_columns, is_in_table));
        text_add_bytes(&out, text + length - ends_clause, ends_clause);
        text += length;
    }
    return text_string(&out);
}

static void add_phrase(Text *out, Phrase phrase, bool is_in_table)
{
    for (size_t i = 0; i < phrase.count; i++) {
        const Span *span = &phrase.items[i];
        const char *stress = span->kind == SPAN_STRONG ? "**" : "";
        text_addf(out, "%s%s%s", stress,
                  span->kind == SPAN_WORDING ? span->text
                  : span->kind == SPAN_NAME
                      ? code_span(out->scope, span->text, NAME_COLUMNS, is_in_table)
                      : inert_prose(out->scope, span->text, PROSE_COLUMNS, is_in_table),
                  stress);
    }
}

static void add_line(Text *out, const char *start, Phrase phrase)
{
    text_add(out, start);
    add_phrase(out, phrase, false);
    text_add(out, "\n");
}

static void add_amount(Text *out, const Block *block)
{
    int64_t amount = block->amount.value;
    text_add(out, !block->amount.known ? "" : block->is_unsigned ? COUNT(amount) : SIGNED(amount));
}

static void add_head(Text *out, const Block *table)
{
    text_add(out, "\n|");
    for (size_t i = 0; i < table->columns.count; i++) {
        text_add(out, " ");
        add_phrase(out, table->columns.items[i].title, true);
        text_add(out, " |");
    }
    text_add(out, "\n|");
    for (size_t i = 0; i < table->columns.count; i++) {
        ColumnKind kind = table->columns.items[i].kind;
        text_add(out, kind == COLUMN_COUNT || kind == COLUMN_CHANGE ? "--:|" : "---|");
    }
    text_add(out, "\n");
}

static void add_cells(Text *out, const Block *row)
{
    for (size_t i = 0; i < row->cells.count; i++) {
        const TableCell *cell = &row->cells.items[i];
        text_add(out, "| ");
        add_phrase(out, cell->text, true);
        text_add(out, !cell->text.count && cell->value.known ? SIGNED(cell->value.value) : "");
        text_add(out, " ");
    }
    text_add(out, "|\n");
}

/* Nothing that is left of it can end a link or a cell. */
static void add_to_address(Text *out, const char *text, const char *kept_marks)
{
    for (const char *at = text; *at; at++)
        if (char_is_lower(*at) || char_is_upper(*at) || char_is_digit(*at) ||
            strchr(kept_marks, *at))
            text_add_bytes(out, at, 1);
        else
            text_addf(out, "%%%02X", (unsigned)(unsigned char)*at);
}

static void add_linked_title(Text *out, const Block *part)
{
    const char *source_url = part->document->room.source_url;
    bool is_linked = source_url && part->line && part->place;
    text_add(out, is_linked ? "[" : "");
    add_phrase(out, part->title, true);
    if (!is_linked)
        return;
    text_add(out, "](");
    add_to_address(out, source_url, "-._~/:%");
    text_add(out, "/");
    add_to_address(out, part->place, "-._~/");
    text_addf(out, "#L%lld)", (long long)part->line);
}

static void add_part(Text *out, const Block *part)
{
    add_amount(out, part);
    text_add(out, part->amount.known ? " " : "");
    add_linked_title(out, part);
    text_add(out, part->note.count ? ": " : "");
    add_phrase(out, part->note, true);
    if (part->source && *part->source)
        text_addf(out, " %s", code_span(out->scope, part->source, NAME_COLUMNS, true));
    for (const Block *inner = part->first; inner; inner = inner->next) {
        text_add(out, "<br>&emsp;");
        add_part(out, inner);
    }
}

/* What the row holds goes in the note's cell, a line each. */
static void add_section_row(Text *out, const Block *row, bool has_place)
{
    text_add(out, "| ");
    add_phrase(out, row->title, true);
    text_add(out, " | ");
    add_amount(out, row);
    text_add(out, " | ");
    add_phrase(out, row->note, true);
    for (const Block *part = row->first; part; part = part->next) {
        text_add(out, part != row->first || row->note.count ? "<br>" : "");
        add_part(out, part);
    }
    if (has_place)
        text_addf(out, " | %s",
                  inert_prose(out->scope, row->place ? row->place : "", NAME_COLUMNS, true));
    text_add(out, " |\n");
}

static void add_rows(Text *out, const Block *table)
{
    enum { COLUMNS_BEFORE_PLACE = 3 };
    if (table->first && table->first->kind == BLOCK_ROW)
        add_head(out, table);
    for (const Block *row = table->first; row; row = row->next) {
        if (row->kind != BLOCK_ROW)
            add_line(out, "\n", row->title);
        else if (table->kind == BLOCK_TABLE)
            add_cells(out, row);
        else
            add_section_row(out, block_filled(out->scope, row),
                            table->columns.count > COLUMNS_BEFORE_PLACE);
    }
}

/* "TITLE: AMOUNT; NOTE" */
static Phrase summary_of(Scope *scope, const Block *block, bool has_title)
{
    Phrase summary = {0};
    for (size_t i = 0; has_title && i < block->title.count; i++)
        VEC_PUSH(scope, summary, block->title.items[i]);
    bool has_amount = block->amount.known && block->amount.value;
    if (has_amount) {
        phrase_separate(scope, &summary, ": ");
        phrase_add(scope, &summary, "%s", SIGNED(block->amount.value));
    }
    if (block->note.count)
        phrase_separate(scope, &summary, has_amount ? "; " : ": ");
    for (size_t i = 0; i < block->note.count; i++)
        VEC_PUSH(scope, summary, block->note.items[i]);
    return summary;
}

/* A summary is HTML and not Markdown. One with nothing to open is only a line. */
static void add_closed(Text *out, const Block *block, void (*add_inside)(Text *, const Block *))
{
    Phrase summary = summary_of(out->scope, block, true);
    if (!block->first) {
        add_line(out, "\n", summary);
        return;
    }
    text_add(out, "\n<details><summary>");
    html_add_phrase(out, summary);
    text_add(out, "</summary>\n");
    add_inside(out, block);
    text_add(out, "\n</details>\n");
}

static void add_section(Text *out, const Block *section)
{
    if (section->is_closed || !section->first) {
        add_closed(out, section, add_rows);
        return;
    }
    add_line(out, "\n### ", section->title);
    add_line(out, "\n", summary_of(out->scope, section, false));
    add_rows(out, section);
}

static void add_list(Text *out, const Block *list)
{
    text_add(out, "\n");
    for (const Block *item = list->first; item; item = item->next)
        add_line(out, item->kind == BLOCK_FOLD ? "\n" : "- ", summary_of(out->scope, item, true));
}

static void add_blocks(Text *out, const Block *parent)
{
    for (const Block *block = parent->first; block; block = block->next) {
        switch (block->kind) {
        case BLOCK_VIEW:
        case BLOCK_HEADER:
            add_line(out, block == parent->first ? "## " : "\n## ", block->title);
            add_blocks(out, block_filled(out->scope, block));
            break;
        case BLOCK_HEADING:
            add_line(out, "\n### ", block->title);
            break;
        case BLOCK_PARAGRAPH:
            add_line(out, "\n", block->title);
            add_blocks(out, block);
            break;
        case BLOCK_REMARKS:
            add_line(out, "\n### ", block->title);
            add_list(out, block);
            break;
        case BLOCK_FACTS:
            add_list(out, block);
            break;
        case BLOCK_SECTION:
            add_section(out, block);
            break;
        case BLOCK_TABLE:
            add_rows(out, block);
            break;
        case BLOCK_FOLD:
            add_closed(out, block, add_blocks);
            break;
        default:
            break;
        }
    }
}

void markdown_write(Text *out, const Document *document, const Style *style)
{
    (void)style;
    Text comment = {.scope = scope_child(out->scope)};
    text_add(&comment, MARKDOWN_MARKER "\n");
    add_blocks(&comment, block_filled(comment.scope, document->top));
    text_add(out, text_string(&comment));
    scope_free(comment.scope);
}
