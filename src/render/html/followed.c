#include "render/html/followed.h"

#include "render/html/details.h"
#include "render/html/table.h"

enum { PLAIN_CHANGES = 100 };

void html_add_followed_chart(Text *out, const FollowedFunction *function,
                             const TimelinePoint *const *steps, Chart axis)
{
    axis.level_title = "Sum of real";
    axis.is_flat_between = true;
    int64_t sum = 0;
    for (size_t i = 0; i < function->changes.count; i++) {
        const FollowedChange *change = function->changes.items[i];
        const TimelinePoint *point = steps[change->step];
        sum = count_add_capped(sum, change->real);
        VEC_PUSH(out->scope, axis.points,
                 (ChartPoint){point->index, point_label(out->scope, point), true, change->delta,
                              change->real, sum, .has_rename = change->base_name != NULL});
    }
    html_add_chart(out, &axis);
}

static void add_change(DataGrid *grid, const FollowedChange *change, const TimelinePoint *point)
{
    Scope *scratch = scope_child(grid->out->scope);
    Text details = {.scope = scratch};
    text_add(&details, "<dl>");
    html_add_fact(&details, "Name", change->name, true);
    html_add_fact(&details, "Old name", change->base_name, true);
    html_add_fact(&details, "Comparison", change->id, true);
    text_add(&details, "</dl>");
    const GridCell cells[] = {
        {point_label(scratch, point), count_known((int64_t)change->step)},
        grid_count(change->real, true),
        grid_count(change->noise, true),
        grid_count(change->delta, true),
        {.text = change->base_name ? string_format(scratch, "renamed to %s", change->name) : ""}};
    grid_add(grid,
             &(GridRow){cells, .details = details.data, .words = change->name, .matters = true});
    scope_free(scratch);
}

void html_add_followed_changes(Text *out, const FollowedFunction *function,
                               const TimelinePoint *const *steps)
{
    static const GridColumn columns[] = {{"Step", GRID_ORDER},
                                         {"Real", GRID_CHANGE},
                                         {"Noise", GRID_COUNT},
                                         {"Raw", GRID_COUNT},
                                         {"Name", GRID_WORDS}};
    DataGrid grid = {"changes", columns, LENGTH_OF(columns), .plain_rows = PLAIN_CHANGES};
    text_add(out, "<h2>Every change</h2>\n");
    grid_begin(&grid, out);
    for (size_t i = 0; i < function->changes.count; i++)
        add_change(&grid, function->changes.items[i], steps[function->changes.items[i]->step]);
    grid_end(&grid);
}
