/* Line numbers shift between builds, so a place in a file is given by the functions around it. */
#include <stdlib.h>

#include "pair/score/signature.h"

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

static void place_among(const Landmarks *landmarks, PlacePortrait *place)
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

void portraits_place(Scope *scope, const Pool *pool, const Portraits *portraits)
{
    Scope *scratch = scope_child(scope);
    Table files = {.scope = scratch};
    for (size_t i = 0; i < portraits->count; i++) {
        Portrait *portrait = portraits->items[i];
        const Function *function = portrait->node->function;
        if (!portrait->body.line_count)
            continue;
        portrait->place.start = function->line ? function->line : portrait->body.lines[0];
        Slot *slot = file_slot(&files, function);
        slot->value = slot->value ? slot->value : NEW(scratch, FileLandmarks, 1);
    }
    for (size_t i = 0; table_count(&files) && i < pool->node_count; i++)
        if (!node_is_single(&pool->nodes[i]))
            add_landmark(scratch, &files, &pool->nodes[i]);
    for (Slot *slot = table_first(&files); slot; slot = table_next(slot))
        for (Side side = BASE; side < SIDES; side++)
            VEC_SORT(((FileLandmarks *)slot->value)->of[side], landmark_order);
    for (size_t i = 0; i < portraits->count; i++) {
        Portrait *portrait = portraits->items[i];
        const Function *function = portrait->node->function;
        if (portrait->place.start)
            place_among(&((FileLandmarks *)file_slot(&files, function)->value)->of[function->side],
                        &portrait->place);
    }
    scope_free(scratch);
}
