/* Lists of rules, as their positions in a set, filed under keys. */
#ifndef SYMSIFT_RULES_POSITIONS_H
#define SYMSIFT_RULES_POSITIONS_H

#include "base/table.h"

typedef VEC(size_t) RulePositions;

/* Keys are hashes, so whoever finds a rule must still test it. */
void positions_file(Table *table, uint64_t key, size_t position);
RulePositions positions_under(const Table *table, uint64_t key);
void positions_append(Scope *scope, RulePositions *list, RulePositions more);
/* Sorts the list, and drops repeats. */
void positions_sort(RulePositions *list);

#endif
