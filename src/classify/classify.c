#include "classify/classify.h"

#include "classify/noise.h"
#include "classify/suspects.h"

void classify(Ledger *ledger, Scope *keep, Result *result)
{
    ledger_open(ledger);
    noise_apply(ledger);
    suspects_find(ledger, keep, result);
}
