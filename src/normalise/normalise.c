#include "normalise/normalise.h"

#include <stdlib.h>

#include "base/index.h"
#include "normalise/edges.h"
#include "normalise/sums.h"

typedef struct {
    const Profile *profile;
    const Row *row;
    uint32_t next; /* Counted from 1. */
} ChainedRow;

typedef struct {
    Scope *scope;
    Scope *scratch;
    const Reading *reading;
    Builds *builds;
    Rewriter *rewriter;
    Item *items;
    size_t item_count;
    size_t first_item[SIDES];
    ChainedRow *rows;
    size_t row_count;
    FunctionRow *spare_rows;
    size_t identities;
    Text lines;
} Gatherer;

static void add_profile(Gatherer *gatherer, const Profile *profile, Side side)
{
    Item *items = gatherer->items + gatherer->item_count;
    for (size_t i = 0; i < profile->symbols.count; i++) {
        const Symbol *symbol = &profile->symbols.items[i];
        items[i] = (Item){symbol,
                          rewriter_function(gatherer->rewriter, symbol->name, profile->path),
                          rewriter_file(gatherer->rewriter, symbol->file),
                          rewriter_object(gatherer->rewriter, symbol->object),
                          .side = side,
                          .file_is_home = profile->calls.count > 0};
    }
    gatherer->item_count += profile->symbols.count;
    for (size_t i = 0; i < profile->rows.count; i++) {
        const Row *row = &profile->rows.items[i];
        Item *item = &items[row->symbol];
        gatherer->rows[gatherer->row_count++] = (ChainedRow){profile, row, item->first_row};
        item->first_row = (uint32_t)gatherer->row_count;
        item->cost += row->cost;
    }
    for (size_t i = 0; i < profile->calls.count; i++)
        items[profile->calls.items[i].callee].calls += profile->calls.items[i].count;
}

static void add_profiles(Gatherer *gatherer)
{
    size_t symbols[SIDES] = {0, 0};
    size_t rows = 0;
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < gatherer->reading->sides[side].count; i++) {
            symbols[side] += gatherer->reading->sides[side].items[i]->symbols.count;
            rows += gatherer->reading->sides[side].items[i]->rows.count;
        }
    }
    gatherer->items = NEW(gatherer->scratch, Item, symbols[BASE] + symbols[CANDIDATE]);
    gatherer->rows = NEW(gatherer->scratch, ChainedRow, rows);
    gatherer->spare_rows = NEW(gatherer->scope, FunctionRow, rows);
    for (Side side = BASE; side < SIDES; side++) {
        Build *build = &gatherer->builds->sides[side];
        build->functions.items = scope_grow(gatherer->scope, NULL, &build->functions.capacity,
                                            symbols[side], sizeof(Function));
        gatherer->first_item[side] = gatherer->item_count;
        for (size_t i = 0; i < gatherer->reading->sides[side].count; i++)
            add_profile(gatherer, gatherer->reading->sides[side].items[i], side);
    }
}

static int row_order(const void *left, const void *right)
{
    const FunctionRow *a = left;
    const FunctionRow *b = right;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    return a->spelled != b->spelled ? strcmp(a->spelled, b->spelled) : ORDER(b->cost, a->cost);
}

/* The cut-off bounds each row of a table, so rows there stay apart even when they look alike. */
static void merge_rows(const Gatherer *gatherer, Function *function)
{
    const Builds *builds = gatherer->builds;
    if (function->row_count > 1)
        qsort(function->rows, function->row_count, sizeof *function->rows, row_order);
    if (!builds->is_diff && builds->sides[function->side].is_cut &&
        gatherer->reading->sides[function->side].count == 1)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < function->row_count; i++) {
        FunctionRow *last = kept ? &function->rows[kept - 1] : NULL;
        if (last && last->file == function->rows[i].file &&
            last->spelled == function->rows[i].spelled) {
            last->cost += function->rows[i].cost;
            last->calls += function->rows[i].calls;
            if (function->rows[i].lines)
                last->lines = string_format(gatherer->scope, "%s%s", last->lines ? last->lines : "",
                                            function->rows[i].lines);
        } else {
            function->rows[kept++] = function->rows[i];
        }
    }
    function->row_count = kept;
}

/* Whether an item speaks for its function before another: the larger does. */
static bool item_leads(const Item *a, const Item *b)
{
    if (count_abs(a->cost) != count_abs(b->cost))
        return count_abs(a->cost) > count_abs(b->cost);
    if (a->file != b->file)
        return strcmp(a->file, b->file) < 0;
    return strcmp(a->spelling->spelled, b->spelling->spelled) < 0;
}

static PackedLines lines_join(Gatherer *gatherer, const Profile *profile, const Row *row)
{
    if (!row->last_stretch || gatherer->builds->is_diff)
        return NULL;
    text_clear(&gatherer->lines);
    for (uint32_t at = row->last_stretch; at; at = profile->stretches.items[at - 1].previous)
        text_add(&gatherer->lines,
                 profile->line_bytes.items + profile->stretches.items[at - 1].start);
    return string_copy(gatherer->scope, text_string(&gatherer->lines));
}

static void add_function(Gatherer *gatherer, Item **items, size_t count)
{
    Function function = {
        .identity = gatherer->identities, .side = items[0]->side, .rows = gatherer->spare_rows};
    const Item *leader = items[0];
    for (size_t i = 0; i < count; i++) {
        function.cost += items[i]->cost;
        function.shape += items[i]->symbol->shape;
        function.lines += items[i]->symbol->lines;
        leader = i && item_leads(items[i], leader) ? items[i] : leader;
        if (items[i]->object && (!function.object || strcmp(items[i]->object, function.object) < 0))
            function.object = items[i]->object;
    }
    bool fell = gatherer->builds->is_diff && function.cost < 0;
    if (fell) {
        function.side = BASE;
        function.cost = -function.cost;
    }
    if (gatherer->builds->is_diff)
        function.lines = 0; /* The lines of a diff are sums. */
    Build *build = &gatherer->builds->sides[function.side];
    for (size_t i = 0; i < count; i++) {
        items[i]->function = (uint32_t)build->functions.count;
        for (uint32_t at = items[i]->first_row; at; at = gatherer->rows[at - 1].next) {
            const Row *row = gatherer->rows[at - 1].row;
            const char *file = row->file == items[i]->symbol->file
                                   ? items[i]->file
                                   : rewriter_file(gatherer->rewriter, row->file);
            function.rows[function.row_count++] = (FunctionRow){
                items[i]->spelling->spelled, file, fell ? -row->cost : row->cost, items[i]->calls,
                lines_join(gatherer, gatherer->rows[at - 1].profile, row)};
        }
    }
    function.name = leader->spelling->name;
    function.key = leader->spelling->key;
    function.rewrites = leader->spelling->rewrites;
    function.file = leader->file;
    merge_rows(gatherer, &function);
    gatherer->spare_rows += function.row_count;
    VEC_PUSH(gatherer->scope, build->functions, function);
}

static void add_functions(Gatherer *gatherer, Namesakes namesakes)
{
    Item **items = namesakes.items;
    for (size_t start = 0, end = 1; start < namesakes.count; end++) {
        bool same_home = end < namesakes.count &&
                         items[end]->home_file == items[start]->home_file &&
                         items[end]->home_object == items[start]->home_object;
        if (same_home && items[end]->side == items[start]->side)
            continue;
        add_function(gatherer, items + start, end - start);
        gatherer->identities += !same_home;
        start = end;
    }
}

static int name_order(const void *left, const void *right)
{
    const Item *a = *(Item *const *)left;
    const Item *b = *(Item *const *)right;
    int order = strcmp(a->spelling->name, b->spelling->name);
    return order ? order : ORDER(a->side, b->side);
}

/* The items in the order of their names' hashes, which is quicker to reach than that of the names.
 */
static Item **sort_by_name(const Gatherer *gatherer)
{
    Index index = {NEW(gatherer->scratch, Keyed, gatherer->item_count), gatherer->item_count,
                   gatherer->item_count};
    for (size_t i = 0; i < index.count; i++)
        index.items[i] = (Keyed){gatherer->items[i].spelling->hash, (uint32_t)i,
                                 (uint32_t)(uintptr_t)gatherer->items[i].spelling->name};
    index_sort(gatherer->scratch, &index);
    Item **sorted = NEW(gatherer->scratch, Item *, index.count);
    for (size_t start = 0, end; start < index.count; start = end) {
        end = index_run_end(&index, start);
        bool collides = false;
        for (size_t i = start; i < end; i++) {
            sorted[i] = &gatherer->items[index.items[i].item];
            collides |= index.items[i].detail != index.items[start].detail;
        }
        if (collides)
            qsort(sorted + start, end - start, sizeof *sorted, name_order);
    }
    return sorted;
}

static Namesakes namesakes_at(const Gatherer *gatherer, Item **sorted, size_t start)
{
    size_t end = start + 1;
    while (end < gatherer->item_count &&
           sorted[end]->spelling->name == sorted[start]->spelling->name)
        end++;
    return (Namesakes){sorted + start, end - start};
}

/* The order of hashes is random in memory, so what the next items point to is fetched ahead. */
static void fetch_ahead(const Gatherer *gatherer, Item *const *sorted, size_t at)
{
    enum { STEP = 8, TWO_STEPS = 16, THREE_STEPS = 24 };
    for (size_t i = at; i < at + SIDES && i + THREE_STEPS < gatherer->item_count; i++) {
        __builtin_prefetch(sorted[i + THREE_STEPS]);
        __builtin_prefetch(&sorted[i + THREE_STEPS]->side);
        const Item *far = sorted[i + TWO_STEPS];
        __builtin_prefetch(far->symbol);
        __builtin_prefetch(far->spelling);
        __builtin_prefetch(&gatherer->rows[far->first_row - (far->first_row > 0)]);
        if (sorted[i + STEP]->first_row)
            __builtin_prefetch(gatherer->rows[sorted[i + STEP]->first_row - 1].row);
    }
}

Builds *normalise(Scope *scope, const Reading *reading, const Rules *rewrites)
{
    Builds *builds = NEW(scope, Builds, 1);
    sums_settle(scope, builds, reading);
    Gatherer gatherer = {scope, scope_child(scope), reading, builds,
                         .rewriter = rewriter_new(scope, rewrites)};
    gatherer.lines.scope = gatherer.scratch;
    add_profiles(&gatherer);

    Item **sorted = sort_by_name(&gatherer);
    Homes homes = {builds->is_diff, {.scope = gatherer.scratch}};
    Namesakes namesakes;
    for (size_t i = 0; builds->is_diff && i < gatherer.item_count; i += namesakes.count) {
        namesakes = namesakes_at(&gatherer, sorted, i);
        homes_note_moves(&homes, namesakes);
    }
    for (size_t i = 0; i < gatherer.item_count; i += namesakes.count) {
        fetch_ahead(&gatherer, sorted, i);
        namesakes = namesakes_at(&gatherer, sorted, i);
        homes_assign(&homes, namesakes);
        add_functions(&gatherer, namesakes);
    }
    for (Side side = BASE; builds->has_graph && side < SIDES; side++)
        edges_build(scope, &builds->sides[side], &reading->sides[side],
                    gatherer.items + gatherer.first_item[side], gatherer.rewriter);
    scope_free(gatherer.scratch);
    return builds;
}
