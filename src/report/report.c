#include "report/report.h"

#include "report/entries.h"
#include "report/findings.h"

void report_fill(Scope *keep, Ledger *ledger, const Details *details, Result *result)
{
    (void)details;
    entries_publish(keep, ledger, result);
    findings_publish(keep, ledger, result);
}
