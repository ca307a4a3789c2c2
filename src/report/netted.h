/* What people are shown of cost that only changed its name or its place, and so adds up to 0. */
#ifndef SYMSIFT_REPORT_NETTED_H
#define SYMSIFT_REPORT_NETTED_H

#include "report/renames.h"

/* The renames, without unnamed functions at new addresses if their cost is negligible. */
Renamings renames_worth_showing(Scope *scope, const Result *result);
/* "4,030 changed name only". The amount may be 0, since a diff does not show what a function costs.
 */
const char *renames_remark(Scope *scope, int64_t amount);
/* A rename's title, without its middle if a template's arguments make it long. */
const char *rename_title(Scope *scope, const char *title);
/* "parse 7,001, emit 90 and 3 more", or "" if the title names its only function. */
const char *rename_members(Scope *scope, const Renaming *renaming, size_t most);

typedef struct {
    int64_t amount;  /* All that moved between callers and callees. */
    Entries entries; /* Those with no real change, which no finding shows. */
} MovedWork;

MovedWork moved_work_of(Scope *scope, const Result *result, bool keeps_crumbs);

/* The real entries that no finding shows as its own: library functions, whose cost is shown under
 * their callers. */
Entries entries_under_findings(Scope *scope, const Result *result);

#endif
