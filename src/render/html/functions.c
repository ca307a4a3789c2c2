#include "render/html/functions.h"

#include "findings/titles.h"
#include "render/html/details.h"
#include "render/html/table.h"
#include "report/verdict.h"

/* Either may be NULL: a library's function has no finding, and a caller whose own cost stayed the
 * same has no entry. */
typedef struct {
    const Entry *entry;
    const Finding *finding;
} ChangedFunction;

typedef VEC(ChangedFunction) ChangedFunctions;

static ChangedFunctions rows_of(Scope *scope, const Result *result)
{
    ChangedFunctions rows = {0};
    for (size_t i = 0; i < result->entries.count; i++)
        VEC_PUSH(scope, rows, (ChangedFunction){&result->entries.items[i], NULL});
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        if (finding->entry)
            VEC_AT(rows, (size_t)(finding->entry - result->entries.items))->finding = finding;
        else
            VEC_PUSH(scope, rows, (ChangedFunction){NULL, finding});
    }
    return rows;
}

static Title title_of_row(ChangedFunction row)
{
    return row.entry ? (Title){row.entry->name, row.entry->key, row.entry->file, NULL}
                     : (Title){row.finding->name, row.finding->key, row.finding->file, NULL};
}

static const char *label_of(const Entry *entry)
{
    return entry->label == LABEL_RENAMED && entry->match == MATCH_INLINING
               ? "moved"
               : label_word(entry->label);
}

static void add_row(DataGrid *grid, const Result *result, ChangedFunction row, const Title *title)
{
    Scope *scratch = scope_child(grid->out->scope);
    const Entry *entry = row.entry ? row.entry : &(Entry){.label = LABEL_REAL};
    const char *base_name = row.finding ? row.finding->base_name : entry->base_name;
    int64_t with_calls = row.finding ? row.finding->real : 0;
    Text details = {.scope = scratch};
    if (row.finding)
        html_add_finding_details(&details, row.finding);
    else
        html_add_entry_details(&details, entry);
    const GridCell cells[] = {{.text = title->text},
                              {.text = label_of(entry)},
                              grid_count(with_calls, row.finding != NULL),
                              grid_count(entry->real, true),
                              grid_count(entry->noise, true),
                              grid_count(entry->delta, true)};
    grid_add(grid, &(GridRow){cells, .details = details.data,
                              .words = string_format(scratch, "%s %s %s", title->name,
                                                     base_name ? base_name : "", title->file),
                              .matters = !amount_is_negligible(result, entry->real) ||
                                         !amount_is_negligible(result, with_calls)});
    scope_free(scratch);
}

static bool has_library_calls(const Result *result)
{
    for (size_t i = 0; i < result->findings.count; i++)
        if (result->findings.items[i].through.count)
            return true;
    return false;
}

void html_add_functions(Text *out, const Result *result)
{
    ChangedFunctions rows = rows_of(out->scope, result);
    if (!rows.count)
        return;
    Title *titles = NEW(out->scope, Title, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        titles[i] = title_of_row(rows.items[i]);
    titles_choose(out->scope, titles, rows.count);

    bool has_calls = has_library_calls(result);
    const GridColumn columns[] = {{"Function", GRID_NAME},
                                  {"Label", GRID_WORDS},
                                  {has_calls ? "With libraries" : NULL, GRID_CHANGE},
                                  {"Real", GRID_CHANGE},
                                  {"Noise", GRID_COUNT},
                                  {"Raw", GRID_COUNT}};
    DataGrid grid = {"functions", columns, LENGTH_OF(columns), .sorted_by = has_calls ? 2 : 3};
    text_add(out, "<h2>All functions</h2>\n");
    grid_begin(&grid, out);
    for (size_t i = 0; i < rows.count; i++)
        add_row(&grid, result, rows.items[i], &titles[i]);
    grid_end(&grid);
}
