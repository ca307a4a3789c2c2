/* Turns a ledger into a result's entries, and gathers their real changes under the program's own
 * functions. */
#ifndef SYMSIFT_FINDINGS_FINDINGS_H
#define SYMSIFT_FINDINGS_FINDINGS_H

#include "findings/lines/files.h"

/* The parts of a result that are made only on request. */
typedef struct {
    bool has_lines;
    const char *source; /* The candidate's checkout, or NULL. */
    bool has_stacks;
    bool has_lines_if_any; /* Unasked for, so profiles without lines are worth no warning. */
    const Patch *patch;    /* From the base's source to the candidate's, or NULL. */
    bool trusts_patch;     /* As in SourceInputs. */
} Details;

static inline bool details_need_lines(const Details *details)
{
    return details->has_lines || details->has_lines_if_any;
}

/* Fills in the result's entries, totals and findings, from `keep`. `sources` is NULL unless the
 * details need lines. */
void findings_fill(Scope *keep, const Ledger *ledger, const Details *details, Sources *sources,
                   Result *result);

#endif
