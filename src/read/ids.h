/* Name compression in raw profiles: `(12) name` defines an id, and `(12)` uses it. */
#ifndef SYMSIFT_READ_IDS_H
#define SYMSIFT_READ_IDS_H

#include "read/builder.h"

/* One of a profile's three tables of names. Start one as all zeros. */
typedef struct {
    VEC(Slot *) dense; /* Valgrind counts up from 1. */
    Table sparse;
} Ids;

/* The interned name that the text after `fn=`, `fl=` or `ob=` stands for. */
Slot *ids_resolve(Ids *ids, Builder *builder, const char *text, size_t length);

#endif
