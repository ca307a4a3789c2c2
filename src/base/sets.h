/* Disjoint sets (union-find). Embed a Set, all zeros, as the first member of each item. */
#ifndef SYMSIFT_BASE_SETS_H
#define SYMSIFT_BASE_SETS_H

#include <stddef.h>

typedef struct Set {
    struct Set *parent; /* NULL in the item that stands for its set. */
    size_t others;      /* In that item: how many more the set holds. */
} Set;

/* The item that stands for this one's set. Joining by size keeps paths short without compressing
 * them, so this writes nothing, and threads may call it once all joins are done. */
static inline void *set_root(const Set *item)
{
    while (item->parent)
        item = item->parent;
    return (void *)item;
}

/* Makes one set of two, and returns its root. */
static inline void *set_join(Set *a, Set *b)
{
    a = set_root(a);
    b = set_root(b);
    Set *larger = a->others > b->others ? a : b;
    Set *smaller = larger == a ? b : a;
    if (a != b) {
        smaller->parent = larger;
        larger->others += smaller->others + 1;
    }
    return larger;
}

#endif
