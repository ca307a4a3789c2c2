#include "rules/positions.h"

#include "base/count.h"
#include "base/sort.h"

void positions_file(Table *table, uint64_t key, size_t position)
{
    Slot *slot = table_put(table, &key, sizeof key);
    if (!slot->value)
        slot->value = NEW(table->scope, RulePositions, 1);
    VEC_PUSH(table->scope, *(RulePositions *)slot->value, position);
}

RulePositions positions_under(const Table *table, uint64_t key)
{
    const Slot *slot = table_get(table, &key, sizeof key);
    return slot ? *(const RulePositions *)slot->value : (RulePositions){0};
}

void positions_append(Scope *scope, RulePositions *list, RulePositions more)
{
    for (size_t i = 0; i < more.count; i++)
        VEC_PUSH(scope, *list, more.items[i]);
}

static int position_order(const void *left, const void *right)
{
    return ORDER(*(const size_t *)left, *(const size_t *)right);
}

void positions_sort(RulePositions *list)
{
    VEC_SORT_MERGE(*list, position_order, NULL);
}
