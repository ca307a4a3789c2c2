/* What debug information shows of a function: its lines and files, and its place in its file. */
#include <stdlib.h>

#include "base/sort.h"
#include "model/lines.h"
#include "pair/score/signature.h"

/* One bit of a word each. The costliest lines are the least likely to agree by chance. */
enum { COMPARED_LINES = 64 };

static bool is_known(const char *file)
{
    return !string_equal(file, UNKNOWN_FILE);
}

static int line_order(const void *left, const void *right)
{
    return ORDER(((const LineCost *)left)->line, ((const LineCost *)right)->line);
}

static void add_cost(void *into, const void *line)
{
    LineCost *sum = into;
    sum->cost = count_add_capped(sum->cost, ((const LineCost *)line)->cost);
}

/* Appends the lines in one file, rising. Clones of a function have a row each. */
static void add_lines(Scope *scratch, const Function *function, size_t row, LineCosts *all)
{
    size_t first = all->count;
    size_t end = row;
    for (; end < function->row_count && function->rows[end].file == function->rows[row].file;
         end++) {
        LineCosts lines = lines_of(scratch, &function->rows[end]);
        for (size_t i = 0; i < lines.count; i++)
            VEC_PUSH(scratch, *all, lines.items[i]);
    }
    if (end > row + 1 && all->count > first)
        all->count = first + sort_and_merge(all->items + first, all->count - first,
                                            sizeof(LineCost), line_order, add_cost);
}

static void add_lines_of_files(Scope *scratch, const Function *function, bool own, LineCosts *all)
{
    for (size_t i = 0; i < function->row_count; i++) {
        const char *file = function->rows[i].file;
        if ((!i || file != function->rows[i - 1].file) && (file == function->file) == own &&
            is_known(file))
            add_lines(scratch, function, i, all);
    }
}

/* The line that a function starts at, or 0 if that is unknown. */
static uint32_t function_start(Scope *scope, const Function *function)
{
    if (function->line)
        return function->line;
    Scope *scratch = scope_child(scope);
    LineCosts lines = {0};
    add_lines_of_files(scratch, function, true, &lines);
    uint32_t start = lines.count ? lines.items[0].line : 0;
    scope_free(scratch);
    return start;
}

static int cost_order(const void *left, const void *right)
{
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

/* Those that tie with the cheapest are taken in order, while there is room. */
static void keep_costliest(Scope *scope, Scope *scratch, const LineCosts *all, BodySignature *body)
{
    size_t count = all->count < COMPARED_LINES ? all->count : COMPARED_LINES;
    int64_t *sorted = NEW(scratch, int64_t, all->count);
    for (size_t i = 0; i < all->count; i++)
        sorted[i] = all->items[i].cost;
    qsort(sorted, all->count, sizeof *sorted, cost_order);
    sorted += all->count - count;
    size_t cheapest = 0;
    while (cheapest < count && sorted[cheapest] == sorted[0])
        cheapest++;

    CostPlaces *places = NEW(scope, CostPlaces, count);
    for (size_t i = 0; i < count; i++)
        if (!i || sorted[i] != sorted[i - 1])
            places[body->place_count++].cost = sorted[i];
    int64_t *costs = NEW(scope, int64_t, count);
    for (size_t i = 0; i < all->count; i++) {
        int64_t cost = all->items[i].cost;
        body->all_costs = hash_mix(body->all_costs, (uint64_t)cost);
        CostPlaces *place = bsearch(&cost, places, body->place_count, sizeof *places, cost_order);
        if (!place || (place == places && !cheapest))
            continue;
        cheapest -= place == places;
        place->places |= (uint64_t)1 << body->cost_count;
        costs[body->cost_count++] = cost;
    }
    body->costs = costs;
    body->places = places;
}

static void gather_lines(Scope *scope, const Function *function, BodySignature *body)
{
    Scope *scratch = scope_child(scope);
    LineCosts all = {0};
    add_lines_of_files(scratch, function, true, &all);
    uint32_t *lines = NEW(scope, uint32_t, all.count);
    for (size_t i = 0; i < all.count; i++)
        lines[i] = all.items[i].line;
    body->lines = lines;
    body->line_count = (uint32_t)all.count;
    add_lines_of_files(scratch, function, false, &all);
    if (all.count)
        keep_costliest(scope, scratch, &all, body);
    scope_free(scratch);
}

static void gather_files(Scope *scope, const Function *function, BodySignature *body)
{
    FileCost *files = NEW(scope, FileCost, function->row_count);
    for (size_t i = 0; i < function->row_count; i++) {
        const FunctionRow *row = &function->rows[i];
        if (row->file == function->file || !is_known(row->file))
            continue;
        if (!body->file_count || files[body->file_count - 1].file != row->file)
            files[body->file_count++].file = row->file;
        files[body->file_count - 1].cost += row->cost;
    }
    body->files = files;
}

void signature_body(Scope *scope, const Node *node, BodySignature *body)
{
    *body = (BodySignature){0};
    /* Of a function that both builds have, only the change is compared. */
    if (!node_is_single(node))
        return;
    gather_files(scope, node->function, body);
    if (body->file_count || is_known(node->function->file))
        gather_lines(scope, node->function, body);
}

/* Line numbers shift between builds, so a place in a file is given by the functions around it. */

/* A function that both builds have in one file. */
typedef struct {
    uint32_t start;
    const Node *node;
} Landmark;

typedef VEC(Landmark) Landmarks;

typedef struct {
    Landmarks of[SIDES];
} FileLandmarks;

static int landmark_order(const void *left, const void *right)
{
    const Landmark *a = left;
    const Landmark *b = right;
    return a->start != b->start ? ORDER(a->start, b->start) : ORDER(a->node, b->node);
}

static Slot *file_slot(Table *files, const Function *function)
{
    return table_put(files, &function->file, sizeof function->file);
}

static void add_landmark(Scope *scope, Table *files, const Node *node)
{
    const Function *base = node->of[BASE];
    const Function *candidate = node->of[CANDIDATE];
    const Slot *slot =
        base->file == candidate->file ? table_get(files, &base->file, sizeof base->file) : NULL;
    if (!slot)
        return;
    uint32_t starts[SIDES] = {function_start(scope, base), function_start(scope, candidate)};
    FileLandmarks *landmarks = slot->value;
    for (Side side = BASE; side < SIDES && starts[BASE] && starts[CANDIDATE]; side++)
        VEC_PUSH(scope, landmarks->of[side], (Landmark){starts[side], node});
}

static void place_among(const Landmarks *landmarks, PlaceSignature *place)
{
    size_t before = 0;
    for (size_t end = landmarks->count; before < end;) {
        size_t middle = before + (end - before) / 2;
        if (landmarks->items[middle].start <= place->start)
            before = middle + 1;
        else
            end = middle;
    }
    place->distances[0] = place->start;
    if (before) {
        place->around[0] = landmarks->items[before - 1].node;
        place->distances[0] -= landmarks->items[before - 1].start;
    }
    if (before < landmarks->count) {
        place->around[1] = landmarks->items[before].node;
        place->distances[1] = landmarks->items[before].start - place->start;
    }
}

void signatures_find_places(Scope *scope, const Pool *pool, const Signatures *signatures)
{
    Scope *scratch = scope_child(scope);
    Table files = {.scope = scratch};
    for (size_t i = 0; i < signatures->count; i++) {
        Signature *signature = signatures->items[i];
        const Function *function = signature->node->function;
        if (!signature->body.line_count)
            continue;
        signature->place.start = function->line ? function->line : signature->body.lines[0];
        Slot *slot = file_slot(&files, function);
        slot->value = slot->value ? slot->value : NEW(scratch, FileLandmarks, 1);
    }
    for (size_t i = 0; table_count(&files) && i < pool->node_count; i++)
        if (!node_is_single(&pool->nodes[i]))
            add_landmark(scratch, &files, &pool->nodes[i]);
    for (Slot *slot = table_first(&files); slot; slot = table_next(slot))
        for (Side side = BASE; side < SIDES; side++)
            VEC_SORT(((FileLandmarks *)slot->value)->of[side], landmark_order);
    for (size_t i = 0; i < signatures->count; i++) {
        Signature *signature = signatures->items[i];
        const Function *function = signature->node->function;
        if (signature->place.start)
            place_among(&((FileLandmarks *)file_slot(&files, function)->value)->of[function->side],
                        &signature->place);
    }
    scope_free(scratch);
}
