/* Tables, charts and flame graphs, as data that the scripts draw; and the waterfall. */
#include "base/json.h"
#include "render/html/markup.h"

static const char *const column_classes[] = {
    [COLUMN_NAME] = "name",       [COLUMN_WORDS] = "words", [COLUMN_ORDER] = "order",
    [COLUMN_VERDICT] = "verdict", [COLUMN_COUNT] = "count", [COLUMN_CHANGE] = "change",
    [COLUMN_SIZED] = "sized"};

static void add_plain_row(Text *out, const Block *table, const Block *row)
{
    text_add(out, "<tr>");
    for (size_t i = 0; i < row->cells.count; i++) {
        const TableCell *cell = &row->cells.items[i];
        const TableColumn *column = VEC_AT(table->columns, i);
        text_addf(out, "<td class=\"%s %s\" data-title=\"", column_classes[column->kind],
                  html_tone(cell->tone));
        html_add_text(out, phrase_text(out->scope, column->title));
        text_add(out, "\">");
        if (cell->text.count)
            html_add_link(out, i ? NULL : row->address, cell->text);
        else if (cell->value.known)
            text_add(out, SIGNED(cell->value.value));
        text_add(out, "</td>");
    }
    text_add(out, "</tr>\n");
}

static void add_plain_table(Text *out, const Block *table, size_t most)
{
    text_add(out, "<table><thead><tr>");
    for (size_t i = 0; i < table->columns.count; i++) {
        const TableColumn *column = &table->columns.items[i];
        text_addf(out, "<th scope=\"col\" class=\"%s\"%s>", column_classes[column->kind],
                  table->noun && i == table->sorted_by ? " data-sorted" : "");
        html_add_text(out, phrase_text(out->scope, column->title));
        text_add(out, "</th>");
    }
    text_add(out, "</tr></thead><tbody>\n");
    for (const Block *row = table->first; row && most; row = row->next, most--)
        add_plain_row(out, table, row);
    text_add(out, "</tbody></table>");
}

/* A string, a number, null, or [text, number to sort by]. */
static void add_cell_data(Text *json, const TableCell *cell)
{
    const char *text = cell->text.count ? phrase_text(json->scope, cell->text) : NULL;
    if (!text && cell->value.known && count_abs(cell->value.value) > PAGE_LARGEST_EXACT)
        text = string_copy(json->scope, SIGNED(cell->value.value));
    if (!text) {
        json_add_count(json, NULL, cell->value);
    } else if (!cell->value.known) {
        html_data_text(json, NULL, text);
    } else {
        json_open(json, NULL, '[');
        html_data_text(json, NULL, text);
        json_add_integer(json, NULL, cell->value.value);
        json_close(json, ']');
    }
}

/* The places of the cells that have a colour, under the name of its class. */
static void add_toned_cells(Text *json, const Block *row, Tone tone)
{
    bool is_open = false;
    for (size_t i = 0; i < row->cells.count; i++) {
        if (row->cells.items[i].tone != tone)
            continue;
        if (!is_open)
            json_open(json, html_tone(tone), '[');
        is_open = true;
        json_add_integer(json, NULL, (int64_t)i);
    }
    if (is_open)
        json_close(json, ']');
}

static void add_row_data(Text *json, const Block *row)
{
    json_open(json, NULL, '{');
    json_open(json, "cells", '[');
    for (size_t i = 0; i < row->cells.count; i++)
        add_cell_data(json, &row->cells.items[i]);
    json_close(json, ']');
    if (row->address)
        json_add_text(json, "address", row->address);
    if (row->first || row->fill) {
        Text details = {.scope = scope_child(json->scope)};
        html_add_details(&details, row);
        json_add_text(json, "details", text_string(&details));
        scope_free(details.scope);
    }
    if (row->keywords)
        html_data_text(json, "words", row->keywords);
    add_toned_cells(json, row, TONE_BAD);
    add_toned_cells(json, row, TONE_GOOD);
    add_toned_cells(json, row, TONE_CAUTION);
    json_close(json, '}');
}

/* The rows of a table that sorts are data, so that thousands of them cost a browser little. */
void html_add_table(Text *out, const Block *table)
{
    if (!table->noun) {
        add_plain_table(out, table, SIZE_MAX);
        return;
    }
    text_addf(out, "<div class=\"grid%s\" data-noun=\"%s\">", table->plain_rows ? "" : " scripted",
              table->noun);
    add_plain_table(out, table, table->plain_rows);
    Text json = {.scope = scope_child(out->scope)};
    json_open(&json, NULL, '[');
    for (const Block *row = table->first; row; row = row->next)
        add_row_data(&json, row);
    json_close(&json, ']');
    html_add_data(out, &json);
    scope_free(json.scope);
    text_add(out, "</div>\n");
    if (table->count > table->plain_rows)
        text_addf(out, "<p class=\"unscripted\">Allow scripts to list all the %s (%s).</p>\n",
                  table->noun, COUNT(table->count));
}

static int64_t bar_end(const Block *step)
{
    return count_add_capped(step->bar_start, step->amount.value);
}

void html_add_waterfall(Text *out, const Block *waterfall)
{
    int64_t low = 0;
    int64_t high = 0;
    for (const Block *step = waterfall->first; step; step = step->next) {
        low = count_min(low, count_min(step->bar_start, bar_end(step)));
        high = count_max(high, count_max(step->bar_start, bar_end(step)));
    }
    double scale = high > low ? 100 / ((double)high - (double)low) : 0;
    text_addf(out, "<div class=\"waterfall\" style=\"--zero:%.1f%%\">\n", (double)-low * scale);
    for (const Block *step = waterfall->first; step; step = step->next) {
        const char *tone = html_tone(step->tone);
        text_addf(out, "<div><span class=\"amount %s\">%s</span> ", tone,
                  SIGNED(step->amount.value));
        html_wrap_phrase(out, "<span class=\"what\">", step->title, "</span>");
        text_addf(
            out,
            "<span class=\"track %s\"><i style=\"left:%.1f%%;width:%.1f%%\"></i></span></div>\n",
            tone, ((double)count_min(step->bar_start, bar_end(step)) - (double)low) * scale,
            (double)count_abs(step->amount.value) * scale);
    }
    text_add(out, "</div>\n");
}

static void add_flame_source(Text *json, const FlameSource *source)
{
    Text markup = {.scope = json->scope};
    html_wrap_phrase(&markup, "", source->words, " ");
    html_add_link(&markup, source->address, source->link);
    json_add_text(json, NULL, text_string(&markup));
}

void html_add_flame(Text *out, const Block *block)
{
    const Flame *flame = block->flame;
    Text json = {.scope = scope_child(out->scope)};
    json_open(&json, NULL, '{');
    json_open(&json, "frames", '[');
    for (size_t i = 0; i < flame->frames.count; i++) {
        const FlameFrame *frame = &flame->frames.items[i];
        const int64_t numbers[] = {frame->name, frame->source, frame->parent, frame->base,
                                   frame->candidate};
        for (size_t j = 0; j < LENGTH_OF(numbers); j++)
            json_add_integer(&json, NULL, numbers[j]);
    }
    json_close(&json, ']');
    json_open(&json, "names", '[');
    for (size_t i = 0; i < flame->names.count; i++) {
        json_open(&json, NULL, '[');
        const FlameName *name = &flame->names.items[i];
        html_data_text(&json, NULL, name->title);
        html_data_text(&json, NULL, name->name);
        if (name->old_name)
            html_data_text(&json, NULL, name->old_name);
        json_close(&json, ']');
    }
    json_close(&json, ']');
    json_open(&json, "sources", '[');
    for (size_t i = 0; i < flame->sources.count; i++)
        add_flame_source(&json, &flame->sources.items[i]);
    json_close(&json, ']');
    json_add_bool(&json, "hasCosts", flame->has_costs);
    json_close(&json, '}');
    html_wrap_phrase(out, "<section class=\"flame scripted\"><h2>", block->title, "");
    html_wrap_phrase(out, " <span class=\"note\">", block->note, "</span>");
    text_add(out, "</h2>");
    html_add_data(out, &json);
    text_add(out, "</section>\n");
    scope_free(json.scope);
}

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
