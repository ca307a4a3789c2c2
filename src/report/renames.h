/* Renames as people are shown them: one renaming for all the functions that changed in the same
 * way. */
#ifndef SYMSIFT_REPORT_RENAMES_H
#define SYMSIFT_REPORT_RENAMES_H

#include "model/result.h"

typedef VEC(const Entry *) Entries;

typedef struct {
    const char *title; /* Marks only the part that changed: a::{b => c}::Type. */
    const char *key;   /* The same for the same renaming in another result. */
    int64_t amount;
    Entries entries;
} Renaming;

typedef VEC(Renaming) Renamings;

/* Both lists, and a renaming's entries, are in the order of the cost that moved. */
Renamings renamings_of(Scope *scope, const Result *result);
Entries inlinings_of(Scope *scope, const Result *result);

#endif
