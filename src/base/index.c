#include "base/index.h"

#include <stdlib.h>
#include <string.h>

#include "base/count.h"

static inline int keyed_order(const void *left, const void *right)
{
    const Keyed *a = left;
    const Keyed *b = right;
    if (a->key != b->key)
        return ORDER(a->key, b->key);
    return a->item != b->item ? ORDER(a->item, b->item) : ORDER(a->detail, b->detail);
}

static inline void bucket_sort(Keyed *items, size_t count)
{
    size_t sorted = 1;
    while (sorted < count && keyed_order(&items[sorted - 1], &items[sorted]) <= 0)
        sorted++;
    if (count > sorted + 32) {
        qsort(items, count, sizeof *items, keyed_order);
        return;
    }
    for (size_t i = sorted; i < count; i++) {
        Keyed moving = items[i];
        size_t at = i;
        for (; at && keyed_order(&items[at - 1], &moving) > 0; at--)
            items[at] = items[at - 1];
        items[at] = moving;
    }
}

void index_sort(Scope *scope, Index *index)
{
    if (index->count <= 16) {
        bucket_sort(index->items, index->count);
        return;
    }
    /* Hashes are spread evenly, so their top bits deal them into buckets of about two. */
    unsigned bits = 1;
    while (((size_t)2 << bits) < index->count)
        bits++;
    size_t buckets = (size_t)1 << bits;
    Scope *scratch = scope_child(scope);
    uint32_t *ends = NEW(scratch, uint32_t, buckets + 1);
    Keyed *copy =
        memcpy(RESERVE(scratch, Keyed, index->count), index->items, index->count * sizeof *copy);
    for (size_t i = 0; i < index->count; i++)
        ends[(copy[i].key >> (64 - bits)) + 1]++;
    for (size_t i = 0; i < buckets; i++)
        ends[i + 1] += ends[i];
    for (size_t i = 0; i < index->count; i++)
        index->items[ends[copy[i].key >> (64 - bits)]++] = copy[i];
    for (size_t i = 0, start = 0; i < buckets; start = ends[i++])
        bucket_sort(index->items + start, ends[i] - start);
    scope_free(scratch);
}

size_t index_run_end(const Index *index, size_t start)
{
    size_t end = start + 1;
    while (end < index->count && index->items[end].key == index->items[start].key)
        end++;
    return end;
}
