/* Shortening a VEC in place: by a condition, by merging equal items, or to a length. */
#ifndef SYMSIFT_BASE_SORT_H
#define SYMSIFT_BASE_SORT_H

#include <stdlib.h>

#include "base/scope.h"

/* Keeps, in their order, the items that meet the condition, in which `item` points to each. */
#define VEC_KEEP_IF(vec, item, ...)                                                                \
    do {                                                                                           \
        size_t kept_ = 0;                                                                          \
        for (size_t at_ = 0; at_ < (vec).count; at_++) {                                           \
            __typeof__((vec).items)(item) = &(vec).items[at_];                                     \
            if (__VA_ARGS__)                                                                       \
                (vec).items[kept_++] = *(item);                                                    \
        }                                                                                          \
        (vec).count = kept_;                                                                       \
    } while (0)

/* Sorts the items, and turns each run of equal ones into one, by add(&first, &other) for each of
 * the others. `add` is NULL to drop them. Equal items come in any order, so it must not matter. */
#define VEC_SORT_MERGE(vec, order, add)                                                            \
    ((vec).count = (vec).count > 1                                                                 \
                       ? sort_and_merge((vec).items, (vec).count, sizeof *(vec).items, order, add) \
                       : (vec).count)

#define VEC_CUT(vec, most)                                                                         \
    ((vec).count = (vec).count < (size_t)(most) ? (vec).count : (size_t)(most))

/* The same for any array. Returns how many items are left. */
size_t sort_and_merge(void *items, size_t count, size_t size,
                      int (*order)(const void *, const void *),
                      void (*add)(void *sum, const void *item));

#endif
