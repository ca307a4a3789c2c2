#include "render/html/table.h"

#include "base/json.h"

static const char *const kind_classes[] = {"name", "words", "order", "verdict", "count", "change"};

GridCell grid_count(int64_t value, bool is_known)
{
    return (GridCell){NULL, {value, is_known}};
}

GridCell grid_percent(Scope *scope, int64_t part, int64_t whole)
{
    if (!whole)
        return (GridCell){0};
    return (GridCell){part ? string_copy(scope, PERCENT(part, whole)) : "0%",
                      count_known(count_scale(part, INT64_C(1000000000000), whole))};
}

void grid_begin(DataGrid *grid, Text *out)
{
    grid->out = out;
    grid->json = (Text){.scope = scope_child(out->scope)};
    text_addf(out, "<div class=\"grid%s\" data-noun=\"%s\"><table><thead><tr>",
              grid->plain_rows ? "" : " scripted", grid->noun);
    for (size_t i = 0; i < grid->column_count; i++) {
        const GridColumn *column = &grid->columns[i];
        if (column->title)
            text_addf(out, "<th scope=\"col\" class=\"%s\"%s>%s</th>", kind_classes[column->kind],
                      i == grid->sorted_by ? " data-sorted" : "", column->title);
    }
    text_add(out, "</tr></thead><tbody>\n");
    json_open(&grid->json, NULL, '[');
}

static void add_plain_cell(Text *out, const GridColumn *column, const GridRow *row, size_t place)
{
    const GridCell *cell = &row->cells[place];
    const char *tone =
        column->kind == GRID_VERDICT
            ? html_tone(1, row->is_alarming)
            : html_tone(cell->value.value, column->kind == GRID_CHANGE && row->matters);
    text_addf(out, "<td class=\"%s %s\" data-title=\"%s\">", kind_classes[column->kind], tone,
              column->title);
    if (!cell->text)
        text_add(out, cell->value.known ? SIGNED(cell->value.value) : "");
    else if (!place && row->address)
        html_add_link(out, row->address, cell->text);
    else if (!place)
        html_add_name(out, cell->text);
    else
        html_add_text(out, cell->text);
    text_add(out, "</td>");
}

/* A string, a number, null, or [text, number to sort by]. */
static void add_cell_data(Text *json, GridCell cell)
{
    if (!cell.text && cell.value.known && count_abs(cell.value.value) > HTML_LARGEST_EXACT)
        cell.text = string_copy(json->scope, SIGNED(cell.value.value));
    if (!cell.text) {
        json_add_count(json, NULL, cell.value);
    } else if (!cell.value.known) {
        html_data_text(json, NULL, cell.text);
    } else {
        json_open(json, NULL, '[');
        html_data_text(json, NULL, cell.text);
        json_add_integer(json, NULL, cell.value.value);
        json_close(json, ']');
    }
}

static void add_row_data(DataGrid *grid, const GridRow *row)
{
    Text *json = &grid->json;
    json_open(json, NULL, '{');
    json_open(json, "cells", '[');
    for (size_t i = 0; i < grid->column_count; i++)
        if (grid->columns[i].title)
            add_cell_data(json, row->cells[i]);
    json_close(json, ']');
    if (row->address)
        json_add_text(json, "address", row->address);
    if (row->details)
        json_add_text(json, "details", row->details);
    if (row->words)
        html_data_text(json, "words", row->words);
    json_close(json, '}');
}

void grid_add(DataGrid *grid, const GridRow *row)
{
    add_row_data(grid, row);
    if (grid->rows++ >= grid->plain_rows)
        return;
    text_add(grid->out, "<tr>");
    for (size_t i = 0; i < grid->column_count; i++)
        if (grid->columns[i].title)
            add_plain_cell(grid->out, &grid->columns[i], row, i);
    text_add(grid->out, "</tr>\n");
}

void grid_end(DataGrid *grid)
{
    text_add(grid->out, "</tbody></table>");
    json_close(&grid->json, ']');
    html_add_data(grid->out, &grid->json);
    text_add(grid->out, "</div>\n");
    if (grid->rows > grid->plain_rows)
        text_addf(grid->out, "<p class=\"unscripted\">Allow scripts to list all the %s (%s).</p>\n",
                  grid->noun, COUNT(grid->rows));
    scope_free(grid->json.scope);
}
