#include <stdlib.h>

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
    const LineCost *a = left;
    const LineCost *b = right;
    return a->line != b->line ? ORDER(a->line, b->line) : ORDER(a->cost, b->cost);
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
    if (end == row + 1 || all->count == first)
        return;
    qsort(all->items + first, all->count - first, sizeof(LineCost), line_order);
    size_t kept = first + 1;
    for (size_t i = kept; i < all->count; i++) {
        if (all->items[i].line == all->items[kept - 1].line)
            all->items[kept - 1].cost =
                count_add_capped(all->items[kept - 1].cost, all->items[i].cost);
        else
            all->items[kept++] = all->items[i];
    }
    all->count = kept;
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

uint32_t function_start(Scope *scope, const Function *function)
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
static void keep_costliest(Scope *scope, Scope *scratch, const LineCosts *all, BodyPortrait *body)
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

static void gather_lines(Scope *scope, const Function *function, BodyPortrait *body)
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

static void gather_files(Scope *scope, const Function *function, BodyPortrait *body)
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

void portrait_body(Scope *scope, const Node *node, BodyPortrait *body)
{
    *body = (BodyPortrait){0};
    /* Of a function that both builds have, only the change is compared. */
    if (!node_is_single(node))
        return;
    gather_files(scope, node->function, body);
    if (body->file_count || is_known(node->function->file))
        gather_lines(scope, node->function, body);
}
