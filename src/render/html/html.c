/* A document as one page that holds all it needs. Scripts show one of its views at a time. */
#include "base/embedded.h"
#include "render/html/markup.h"
#include "render/writers.h"

/* Later views stand in <noscript>, which a browser that runs scripts reads as plain text, many
 * times faster than as elements. page_views.js builds one when it is opened. */
enum { VIEWS_BUILT_AT_ONCE = 20 };

extern const EmbeddedFile page_files[];

/* What a block stands in, which decides how large it is drawn. */
typedef enum { IN_VIEW, IN_HEADER, IN_DETAILS } Surround;

static void add_blocks(Text *out, const Block *parent, Surround surround);

static void add_note(Text *out, const Block *block)
{
    html_wrap_phrase(out, " <span class=\"note\">", block->note, "</span>");
}

static const char *box_class(Tone tone)
{
    return tone == TONE_BAD ? "remarks alarm" : tone == TONE_CAUTION ? "remarks caution" : "";
}

static void add_amount(Text *out, const Block *row)
{
    int64_t amount = row->amount.value;
    const char *tone = html_tone(row->tone);
    text_addf(out, "<span class=\"amount%s%s\">", *tone ? " " : "", tone);
    if (row->amount.known)
        text_add(out, row->is_unsigned ? COUNT(amount) : SIGNED(amount));
    if (row->bar_whole)
        text_addf(out, "<i style=\"width:%d%%\"></i>",
                  (int)count_min(count_abs(count_scale(amount, 100, row->bar_whole)), 100));
    text_add(out, "</span> ");
}

static void add_row(Text *out, const Block *row)
{
    bool opens = row->first || row->fill;
    if (opens)
        text_addf(out, "<details%s><summary class=\"item\">", row->is_open ? " open" : "");
    else
        text_add(out, "<div class=\"item\">");
    add_amount(out, row);
    text_addf(out, "<span class=\"what%s\">", row->kind == BLOCK_FOLD ? " note" : "");
    html_add_link(out, row->address, row->title);
    add_note(out, row);
    html_add_between(out, " <samp>", row->source, "</samp>");
    text_add(out, "</span>");
    html_add_between(out, " <span class=\"place\">", row->place, "</span>");
    if (opens) {
        text_add(out, "</summary><div class=\"details\">");
        html_add_details(out, row);
    }
    text_add(out, opens ? "</div></details>\n" : "</div>");
}

void html_add_details(Text *out, const Block *row)
{
    add_blocks(out, block_filled(out->scope, row), IN_DETAILS);
}

static void add_section(Text *out, const Block *section, Surround surround)
{
    bool is_main = surround == IN_VIEW;
    text_add(out, is_main ? "<section class=\"list\"><h2>" : "<h3>");
    html_add_link(out, section->address, section->title);
    if (section->amount.known)
        text_addf(out, " <span class=\"sum %s\">%s</span>", html_tone(section->tone),
                  SIGNED(section->amount.value));
    add_note(out, section);
    text_add(out, is_main ? "</h2>\n" : "</h3>");
    add_blocks(out, section, surround);
    text_add(out, is_main ? "</section>\n" : "");
}

static void add_fold(Text *out, const Block *fold, Surround surround)
{
    if (!fold->first) {
        add_row(out, fold);
        return;
    }
    if (fold->amount.known) {
        text_add(out, "<details class=\"rest\"><summary class=\"item\">");
        add_amount(out, fold);
    } else {
        text_add(out, "<details class=\"rest\"><summary>");
    }
    html_wrap_phrase(out, "<span class=\"what\">", fold->title, "</span></summary>");
    add_blocks(out, fold, surround);
    text_add(out, "</details>");
}

static void add_paragraph(Text *out, const Block *paragraph, Surround surround)
{
    const char *box = box_class(paragraph->tone);
    box = paragraph->tone == TONE_QUIET && surround == IN_VIEW ? "note" : box;
    const char *start = *box ? string_format(out->scope, "<p class=\"%s\">", box) : "<p>";
    html_wrap_phrase(out, start, paragraph->title, "</p>\n");
    add_blocks(out, paragraph, surround);
}

static void add_facts(Text *out, const Block *facts, Surround surround)
{
    bool is_strip = surround == IN_HEADER;
    text_add(out, is_strip ? "<dl class=\"facts\">" : "<dl>");
    for (const Block *fact = facts->first; fact; fact = fact->next) {
        const char *tone = html_tone(fact->tone);
        html_wrap_phrase(out, is_strip ? "<div><dt>" : "<dt>", fact->title, "</dt>");
        text_add(out, *tone ? string_format(out->scope, "<dd class=\"%s\">", tone) : "<dd>");
        html_add_phrase(out, fact->note);
        html_add_between(out, " <span class=\"note\">", fact->place, "</span>");
        add_blocks(out, fact, IN_DETAILS);
        text_add(out, is_strip ? "</dd></div>" : "</dd>");
    }
    text_add(out, "</dl>");
}

static void add_links(Text *out, const Block *links)
{
    text_add(out, "<nav class=\"events\" aria-label=\"");
    html_add_text(out, phrase_text(out->scope, links->title));
    text_add(out, "\">");
    for (const Block *link = links->first; link; link = link->next) {
        text_addf(out, "<a href=\"#%s\"%s>", link->address,
                  link->is_open ? " aria-current=\"page\"" : "");
        html_add_phrase(out, link->title);
        text_addf(out, " <span class=\"%s\">", html_tone(link->tone));
        html_add_phrase(out, link->note);
        text_add(out, "</span></a>");
    }
    text_add(out, "</nav>\n");
}

static void add_header(Text *out, const Block *header)
{
    text_addf(out, "<header class=\"%s\">", html_tone(header->tone));
    html_wrap_phrase(out, "<p class=\"subject\">", header->note, "</p>");
    html_wrap_phrase(out, "<h1>", header->title, "</h1>\n");
    add_blocks(out, header, IN_HEADER);
    text_add(out, "</header>\n");
}

static void add_block(Text *out, const Block *block, Surround surround)
{
    switch (block->kind) {
    case BLOCK_HEADER:
        add_header(out, block);
        break;
    case BLOCK_HEADING:
        text_add(out, "<h2>");
        html_add_link(out, block->address, block->title);
        add_note(out, block);
        text_add(out, "</h2>\n");
        break;
    case BLOCK_PARAGRAPH:
        add_paragraph(out, block, surround);
        break;
    case BLOCK_REMARKS:
        text_addf(out, "<div class=\"%s\">", box_class(block->tone));
        html_wrap_phrase(out, "<strong>", block->title, "</strong>");
        add_blocks(out, block, IN_DETAILS);
        text_add(out, "</div>\n");
        break;
    case BLOCK_SECTION:
        add_section(out, block, surround);
        break;
    case BLOCK_ROW:
        add_row(out, block);
        break;
    case BLOCK_FOLD:
        add_fold(out, block, surround);
        break;
    case BLOCK_TABLE:
        html_add_table(out, block);
        break;
    case BLOCK_FACTS:
        add_facts(out, block, surround);
        break;
    case BLOCK_LINKS:
        add_links(out, block);
        break;
    case BLOCK_WATERFALL:
        html_add_waterfall(out, block);
        break;
    case BLOCK_FLAME:
        html_add_flame(out, block);
        break;
    case BLOCK_CHART:
        html_add_chart(out, block->chart);
        break;
    case BLOCK_VIEW: /* It follows the view that holds it. */
    case BLOCK_ANNOTATION:
        break;
    }
}

static void add_blocks(Text *out, const Block *parent, Surround surround)
{
    for (const Block *block = parent->first; block; block = block->next)
        add_block(out, block, surround);
}

static void add_views(Text *out, const Block *view, size_t *written)
{
    Text markup = {.scope = scope_child(out->scope)};
    const Block *filled = block_filled(markup.scope, view);
    bool is_built_later = (*written)++ >= VIEWS_BUILT_AT_ONCE;
    if (is_built_later)
        text_addf(&markup, "<noscript data-view=\"%s\">", view->address);
    text_addf(&markup, "<section class=\"view\" id=\"%s\">\n", view->address);
    html_wrap_phrase(&markup, "<nav><a class=\"back\" href=\"#" DOCUMENT_TOP "\">", view->note,
                     "</a></nav>\n");
    add_blocks(&markup, filled, IN_VIEW);
    text_add(&markup, is_built_later ? "</section></noscript>\n" : "</section>\n");
    text_add_bytes(out, markup.data, markup.length);
    for (const Block *block = filled->first; block; block = block->next)
        if (block->kind == BLOCK_VIEW)
            add_views(out, block, written);
    scope_free(markup.scope);
}

static void add_files(Text *out, const char *ending)
{
    for (const EmbeddedFile *file = page_files; file->path; file++)
        if (string_ends(file->path, ending))
            text_add(out, file->text);
}

void html_write(Text *out, const Document *document, const Style *style)
{
    (void)style;
    text_add(out, HTML_DOCTYPE
             "\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "base-uri 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    html_add_between(out, "<title>symsift: ", document->title, "</title>\n");
    text_add(out, "<style>\n");
    add_files(out, ".css");
    text_add(out, "</style>\n<script>\n");
    add_files(out, ".js");
    text_add(out, "</script>\n</head>\n<body>\n<main>\n");
    size_t written = 0;
    add_views(out, document->top, &written);
    text_addf(out, "</main>\n<footer>symsift %s</footer>\n</body>\n</html>\n", PACKAGE_VERSION);
}
