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

/* The renames, and each one's entries, are in the order of the cost that changed its name. */
Renamings renamings_of(Scope *scope, const Result *result);
/* The same, without unnamed functions at new addresses if their cost is negligible. */
Renamings renames_worth_showing(Scope *scope, const Result *result);
/* A rename's title, without its middle if a template's arguments make it long. */
const char *rename_title(Scope *scope, const char *title);
/* "parse 7,001, emit 90 and 3 more", or "" if the title names its only function. */
const char *rename_members(Scope *scope, const Renaming *renaming, size_t most);
/* The cost that only changed its name, without any that moved in or out as well. */
int64_t entry_renamed_cost(const Entry *entry);

/* The entries that work moved into or out of, by how much. */
Entries movers_of(Scope *scope, const Result *result);

#endif
