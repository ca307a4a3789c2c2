/* Turns a classified ledger into what people and programs read. */
#ifndef SYMSIFT_FINDINGS_FILL_H
#define SYMSIFT_FINDINGS_FILL_H

#include "noise/ledger.h"

/* The parts of a result that are made only on request. */
typedef struct {
    bool has_lines;
    const char *source; /* The candidate's checkout, or NULL. */
    bool has_stacks;
    bool has_lines_if_any; /* Unasked for, so profiles without lines are worth no warning. */
} Details;

/* Fills in the result's entries, totals and findings, from `keep`. */
void report_fill(Scope *keep, Ledger *ledger, const Details *details, Result *result);

#endif
