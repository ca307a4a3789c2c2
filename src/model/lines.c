#include "model/lines.h"

#include <stdlib.h>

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

static int line_order(const void *left, const void *right)
{
    return ORDER(((const LineCost *)left)->line, ((const LineCost *)right)->line);
}

LineCosts lines_unpack(Scope *scope, PackedLines packed)
{
    LineCosts lines = {0};
    while (packed && *packed) {
        uint32_t line = (uint32_t)varint_unpack(&packed);
        uint64_t cost = varint_unpack(&packed);
        int64_t size = (int64_t)(cost >> 1);
        VEC_PUSH(scope, lines, (LineCost){line, cost & 1 ? -size : size});
    }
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

LineCosts lines_of(Scope *scope, const FunctionRow *row)
{
    return lines_unpack(scope, row->lines);
}

/* How many of the sites call a function with a lower index. */
static size_t sites_before(CallSites sites, size_t callee)
{
    size_t low = 0;
    for (size_t high = sites.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sites.items[middle].callee < callee)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

CallSites call_sites_of(const Function *caller, uint32_t callee)
{
    size_t start = sites_before(caller->sites, callee);
    size_t end = sites_before(caller->sites, (size_t)callee + 1);
    return (CallSites){start < end ? caller->sites.items + start : NULL, end - start};
}
