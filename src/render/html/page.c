#include "render/html/page.h"

#include "base/embedded.h"

/* Later views stand in <noscript>, which a browser that runs scripts reads as plain text, many
 * times faster than as elements. page_views.js builds one when it is opened. */
enum { VIEWS_BUILT_AT_ONCE = 20, REMARKS_SHOWN = 5 };

extern const EmbeddedFile page_files[];

static void add_files(Text *out, const char *ending)
{
    for (const EmbeddedFile *file = page_files; file->path; file++)
        if (string_ends(file->path, ending))
            text_add(out, file->text);
}

Page page_begin(Text *out, const char *title)
{
    text_add(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                  "base-uri 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    html_add_between(out, "<title>symsift: ", title, "</title>\n");
    text_add(out, "<style>\n");
    add_files(out, ".css");
    text_add(out, "</style>\n<script>\n");
    add_files(out, ".js");
    text_add(out, "</script>\n</head>\n<body>\n<main>\n");
    return (Page){out, .addresses.scope = out->scope};
}

void page_end(Page *page)
{
    text_addf(page->out, "</main>\n<footer>symsift %s</footer>\n</body>\n</html>\n",
              PACKAGE_VERSION);
}

static void add_segment(Text *address, const char *name)
{
    text_add(address, "/");
    for (; *name; name++) {
        if ((unsigned char)*name < 0x80 && (char_is_alnum(*name) || strchr("-._", *name)))
            text_add_bytes(address, name, 1);
        else
            text_addf(address, "%%%02X", (unsigned char)*name);
    }
}

const char *page_address(Page *page, const char *kind, const char *name, const char *event)
{
    Text address = {.scope = page->addresses.scope};
    text_add(&address, kind);
    add_segment(&address, name);
    if (event)
        add_segment(&address, event);
    size_t uses = ++table_put_string(&page->addresses, address.data)->number;
    if (uses > 1)
        text_addf(&address, "~%zu", uses);
    return address.data;
}

void page_view_begin(Page *page, const char *address, const char *back)
{
    if (page->views >= VIEWS_BUILT_AT_ONCE)
        text_addf(page->out, "<noscript data-view=\"%s\">", address);
    text_addf(page->out, "<section class=\"view\" id=\"%s\">\n", address);
    html_add_between(page->out, "<nav><a class=\"back\" href=\"#" PAGE_HOME "\">", back,
                     "</a></nav>\n");
}

void page_view_end(Page *page)
{
    text_add(page->out,
             page->views++ >= VIEWS_BUILT_AT_ONCE ? "</section></noscript>\n" : "</section>\n");
}

static void add_items(Text *out, const Strings *items, size_t start, size_t end)
{
    text_add(out, "<ul>");
    for (size_t i = start; i < end; i++)
        html_add_between(out, "<li>", items->items[i], "</li>");
    text_add(out, "</ul>");
}

void page_add_remarks(Text *out, const char *tone, const char *heading, const Strings *remarks)
{
    if (!remarks->count)
        return;
    size_t shown = remarks->count > REMARKS_SHOWN + 1 ? REMARKS_SHOWN : remarks->count;
    text_addf(out, "<div class=\"remarks %s\"><strong>%s</strong>", tone, heading);
    add_items(out, remarks, 0, shown);
    if (shown < remarks->count) {
        text_addf(out, "<details class=\"rest\"><summary>%s more</summary>",
                  COUNT(remarks->count - shown));
        add_items(out, remarks, shown, remarks->count);
        text_add(out, "</details>");
    }
    text_add(out, "</div>\n");
}
