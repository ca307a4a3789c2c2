#include "model/lines.h"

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
