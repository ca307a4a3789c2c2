#include "classify/classify.h"

#include "classify/measured.h"
#include "classify/noise.h"
#include "classify/suspects.h"

void classify(Ledger *ledger, Scope *keep, Result *result)
{
    ledger_open(ledger);
    noise_keep_real(ledger);
    noise_apply(ledger, GRADE_STATED);
    noise_apply(ledger, GRADE_TRACED);
    if (!measured_apply(ledger, keep, result))
        noise_presume(ledger);
    suspects_find(ledger, keep, result);
}
