#include "noise/classify.h"

#include "gate/suspects.h"
#include "noise/noise.h"
#include "noise/runs/measured.h"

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
