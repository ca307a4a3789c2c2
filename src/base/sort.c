#include "base/sort.h"

#include <string.h>

size_t sort_and_merge(void *items, size_t count, size_t size,
                      int (*order)(const void *, const void *),
                      void (*add)(void *sum, const void *item))
{
    if (count < 2)
        return count;
    qsort(items, count, size, order);
    char *first = items;
    char *last = first;
    for (const char *item = first + size; item < first + count * size; item += size) {
        if (order(last, item) != 0)
            memmove(last += size, item, size);
        else if (add)
            add(last, item);
    }
    return (size_t)(last - first) / size + 1;
}
