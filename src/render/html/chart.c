#include "render/html/chart.h"

#include "base/json.h"

static void add_point(Text *json, const ChartPoint *point)
{
    json_open(json, NULL, '{');
    json_add_integer(json, "index", (int64_t)point->index);
    html_data_text(json, "label", point->label);
    if (point->is_compared) {
        json_add_integer(json, "raw", point->raw);
        json_add_integer(json, "real", point->real);
        json_add_integer(json, "level", point->level);
    }
    if (point->has_rename)
        json_add_bool(json, "rename", true);
    if (point->has_warning)
        json_add_bool(json, "warning", true);
    if (point->has_error)
        json_add_bool(json, "error", true);
    json_close(json, '}');
}

void html_add_chart(Text *out, const Chart *chart)
{
    Text json = {.scope = scope_child(out->scope)};
    json_open(&json, NULL, '{');
    json_add_text(&json, "address", chart->address);
    json_add_integer(&json, "indexes", (int64_t)chart->indexes);
    html_data_text(&json, "first", chart->first);
    html_data_text(&json, "last", chart->last);
    json_add_text(&json, "levelTitle", chart->level_title);
    json_add_bool(&json, "isFlatBetween", chart->is_flat_between);
    json_open(&json, "points", '[');
    for (size_t i = 0; i < chart->points.count; i++)
        add_point(&json, &chart->points.items[i]);
    json_close(&json, ']');
    json_close(&json, '}');
    text_add(out, "<figure class=\"chart scripted\">");
    html_add_data(out, &json);
    text_add(out, "</figure>\n");
    scope_free(json.scope);
}
