#include "render/page.h"

#include <inttypes.h>

#include "base/embedded.h"
#include "base/unicode.h"

/* page.css, then page.js. */
extern const EmbeddedFile page_files[];

const char *html_escape(Scope *scope, const char *text)
{
    static const char specials[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    text = unicode_printable(scope, text);
    Text out = {.scope = scope};
    for (const char *special; (special = strpbrk(text, specials)); text = special + 1) {
        text_add_bytes(&out, text, (size_t)(special - text));
        text_add(&out, entities[strchr(specials, *special) - specials]);
    }
    if (!out.data)
        return text;
    text_add(&out, text);
    return out.data;
}

void page_begin(Text *out, const char *title)
{
    title = html_escape(out->scope, title);
    text_addf(out,
              "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
              "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
              "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<title>symsift: %s</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>%s</h1>\n",
              title, page_files[0].text, title);
}

void page_end(Text *out)
{
    text_addf(out, "<footer>symsift %s</footer>\n<script>\n%s</script>\n</body>\n</html>\n",
              PACKAGE_VERSION, page_files[1].text);
}

void page_table_begin(Text *out, const char *const *columns, size_t count)
{
    text_add(out, "<div class=\"table\">\n<input type=\"search\" placeholder=\"Search\" "
                  "aria-label=\"Search the table\"> <output></output>\n<table>\n<thead><tr>");
    for (size_t i = 0; i < count; i++) {
        bool is_number = *columns[i] == '#';
        text_addf(out, "<th%s><button>%s</button></th>", is_number ? " class=\"number\"" : "",
                  columns[i] + is_number);
    }
    text_add(out, "</tr></thead>\n<tbody>\n");
}

void page_table_end(Text *out)
{
    text_add(out, "</tbody>\n</table>\n</div>\n");
}

void page_text_cell(Text *out, const char *class_name, const char *text)
{
    text_addf(out, "<td class=\"%s\">%s</td>", class_name, html_escape(out->scope, text));
}

void page_count_cell(Text *out, MaybeCount count, bool is_coloured)
{
    const char *colour = !is_coloured || !count.value ? ""
                         : count.value > 0            ? " slower"
                                                      : " faster";
    text_addf(out, "<td class=\"number%s\" data-value=\"%" PRId64 "\">%s</td>", colour, count.value,
              count.known ? SIGNED(count.value) : "");
}
