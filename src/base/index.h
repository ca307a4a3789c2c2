/* Brings together items with equal hashed keys, in linear time and in an order that depends only
 * on the keys and the items. This is how candidates are found without trying all against all. */
#ifndef SYMSIFT_BASE_INDEX_H
#define SYMSIFT_BASE_INDEX_H

#include <stdint.h>

#include "base/scope.h"

typedef struct {
    uint64_t key;
    uint32_t item;
    uint32_t detail; /* The caller's. */
} Keyed;

typedef VEC(Keyed) Index;

/* Sorts by key, then item. The keys must be hashes. */
void index_sort(Scope *scope, Index *index);
/* In a sorted index, the end of the run of equal keys that begins at `start`. */
size_t index_run_end(const Index *index, size_t start);

#endif
