#include "render/html/details.h"

#include "render/html/text.h"

void html_add_fact(Text *out, const char *term, const char *value, bool is_name)
{
    if (!value || !*value)
        return;
    text_addf(out, "<dt>%s</dt><dd>", term);
    if (is_name)
        html_add_name(out, value);
    else
        html_add_text(out, value);
    text_add(out, "</dd>");
}
