#include "render/html/list.h"

enum { SHORT_LIST = 6 };

static void add_amount(Text *out, const ListItem *item)
{
    int64_t amount = item->amount.value;
    const char *tone = html_tone(amount, item->matters);
    text_addf(out, "<span class=\"amount%s%s\">", *tone ? " " : "", tone);
    if (item->amount.known)
        text_add(out, item->is_unsigned ? COUNT(amount) : SIGNED(amount));
    if (item->largest)
        text_addf(out, "<i style=\"width:%d%%\"></i>",
                  (int)count_min(count_abs(count_scale(amount, 100, item->largest)), 100));
    text_add(out, "</span> ");
}

static void add_line(Text *out, const ListItem *item)
{
    add_amount(out, item);
    text_add(out, "<span class=\"what\">");
    html_add_between(out, "", item->lead, " ");
    if (item->address)
        html_add_link(out, item->address, item->name);
    else if (item->name && *item->name)
        html_add_name(out, item->name);
    html_add_between(out, " <span class=\"note\">", item->note, "</span>");
    html_add_between(out, " <samp>", item->source, "</samp>");
    text_add(out, "</span>");
    html_add_between(out, " <span class=\"place\">", item->place, "</span>");
}

void list_add_item(Text *out, const ListItem *item)
{
    text_add(out, "<div class=\"item\">");
    add_line(out, item);
    text_add(out, "</div>");
}

void list_begin_item(Text *out, const ListItem *item, bool is_open)
{
    text_addf(out, "<details%s><summary class=\"item\">", is_open ? " open" : "");
    add_line(out, item);
    text_add(out, "</summary><div class=\"details\">");
}

void list_end_item(Text *out)
{
    text_add(out, "</div></details>\n");
}

void list_add_short(Text *out, const char *heading, const ListItems *items)
{
    if (!items->count)
        return;
    size_t shown = items->count > SHORT_LIST + 1 ? SHORT_LIST : items->count;
    html_add_between(out, "<h3>", heading, "</h3>");
    for (size_t i = 0; i < items->count; i++) {
        if (i == shown)
            text_addf(out, "<details class=\"rest\"><summary>%s more</summary>",
                      COUNT(items->count - shown));
        list_add_item(out, &items->items[i]);
    }
    text_add(out, shown < items->count ? "</details>" : "");
}

void list_begin_section(Text *out, const char *heading, MaybeCount amount, bool matters,
                        const char *remark)
{
    text_addf(out, "<section class=\"list\"><h2>%s", heading);
    if (amount.known)
        text_addf(out, " <span class=\"sum %s\">%s</span>", html_tone(amount.value, matters),
                  SIGNED(amount.value));
    html_add_between(out, " <span class=\"note\">", remark, "</span>");
    text_add(out, "</h2>\n");
}

void list_end_section(Text *out)
{
    text_add(out, "</section>\n");
}
