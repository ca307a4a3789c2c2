/* Name compression in raw profiles: `(12) name` defines an id, and `(12)` uses it. */
#ifndef SYMSIFT_READ_CALLGRIND_IDS_H
#define SYMSIFT_READ_CALLGRIND_IDS_H

#include "read/builder.h"

/* One of a profile's three tables of names. */
typedef struct {
    Builder *builder;
    VEC(Slot *) dense; /* Valgrind counts up from 1. */
    Table sparse;
    bool has_warned;
} Ids;

Ids ids_new(Builder *builder);
/* The interned name that the text after `fn=`, `fl=` or `ob=` stands for. */
Slot *ids_resolve(Ids *ids, const char *text, const char *end);
/* The same for the target of a call, whose id may never be defined: yappi names only the functions
 * that it kept. Such a name is "???", with a warning. No self cost depends on it. */
Slot *ids_resolve_callee(Ids *ids, const char *text, const char *end);

#endif
