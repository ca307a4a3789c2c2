#include "noise/classify.h"

#include "gate/suspects.h"
#include "noise/noise.h"

void classify(Ledger *ledger, Scope *keep, Result *result)
{
    noise_excuse(ledger, keep, result);
    suspects_find(ledger, keep, result);
}
