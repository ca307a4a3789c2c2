#include "report/report.h"

#include "report/entries.h"
#include "report/findings.h"
#include "report/frames.h"

void report_fill(Scope *keep, Ledger *ledger, const Details *details, Result *result)
{
    const Carry *carry = carry_up(ledger);
    Blame *blame = blame_new(ledger->scope, carry);
    const Entry **entries = entries_publish(keep, carry, blame, result);
    result->findings = findings_make(keep, carry, blame, entries, details);
    if (details->has_stacks)
        result->frames = frames_make(keep, carry);
}
