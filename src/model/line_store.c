#include "model/line_store.h"

#include <stdlib.h>
#include <string.h>

static uint64_t varint_unpack(const char **at)
{
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        unsigned char byte = (unsigned char)*(*at)++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

static LineCost line_unpack(const char **at, uint32_t previous)
{
    uint64_t line = varint_unpack(at);
    uint64_t form = line & ((1 << LINE_FORM_BITS) - 1);
    uint32_t size = (uint32_t)(line >> LINE_FORM_BITS);
    uint64_t cost = varint_unpack(at);
    return (LineCost){form == LINE_ITSELF  ? size
                      : form == LINE_AFTER ? previous + size
                                           : previous - size,
                      cost & 1 ? -(int64_t)(cost >> 1) : (int64_t)(cost >> 1)};
}

static int line_order(const void *left, const void *right)
{
    return ORDER(((const LineCost *)left)->line, ((const LineCost *)right)->line);
}

LineCosts lines_unpack(Scope *scope, PackedLines packed)
{
    LineCosts lines = {0};
    bool is_sorted = true;
    for (uint32_t previous = 0; packed && *packed;) {
        LineCost line = line_unpack(&packed, previous);
        VEC_PUSH(scope, lines, line);
        is_sorted &= line.line >= previous;
        previous = line.line;
    }
    if (!is_sorted)
        VEC_SORT(lines, line_order);
    size_t kept = 0;
    for (size_t i = 0; i < lines.count;) {
        LineCost sum = {lines.items[i].line, 0};
        for (; i < lines.count && lines.items[i].line == sum.line; i++)
            sum.cost += lines.items[i].cost;
        if (sum.cost)
            lines.items[kept++] = sum;
    }
    lines.count = kept;
    return lines;
}

void line_store_begin(Scope *scope, LineStore *store, size_t owner)
{
    while (store->last_stretches.count <= owner)
        VEC_PUSH(scope, store->last_stretches, 0);
    size_t *last = &store->last_stretches.items[owner];
    VEC_PUSH(scope, store->stretches, (Stretch){store->bytes.count, *last});
    *last = store->stretches.count;
}

void line_store_reserve(Scope *scope, LineStore *store, size_t more_bytes)
{
    size_t needed = store->bytes.count + more_bytes;
    if (needed > store->bytes.capacity)
        store->bytes.items =
            scope_grow(scope, store->bytes.items, &store->bytes.capacity, needed, 1);
}

void line_store_add(Scope *scope, LineStore *store, const LineStore *other, const uint32_t *owners)
{
    line_store_reserve(scope, store, other->bytes.count);
    for (size_t i = 0; i < other->last_stretches.count; i++) {
        if (!other->last_stretches.items[i])
            continue;
        line_store_begin(scope, store, owners[i]);
        const char *end = line_store_copy(other, i, store->bytes.items + store->bytes.count);
        store->bytes.count = (size_t)(end - store->bytes.items);
    }
}

char *line_store_copy(const LineStore *store, size_t owner, char *to)
{
    const Stretch *stretches = store->stretches.items;
    size_t number = owner < store->last_stretches.count ? store->last_stretches.items[owner] : 0;
    for (; number; number = stretches[number - 1].previous) {
        size_t start = stretches[number - 1].start;
        size_t end = number < store->stretches.count ? stretches[number].start : store->bytes.count;
        to = mempcpy(to, store->bytes.items + start, end - start);
    }
    return to;
}
