/* Decides whether a result may be merged. Only what is explained is excused. */
#ifndef SYMSIFT_GATE_GATE_H
#define SYMSIFT_GATE_GATE_H

#include "gate/thresholds.h"
#include "model/result.h"
#include "noise/ledger.h"

typedef struct {
    Limit above;
    Limit entry_above;
    Limit below;
    Thresholds *thresholds; /* NULL if there are none. */
    bool allows_missing;
    bool allows_undecided;
    /* The chance that each end of an interval is wrong; 0 for 1 in 1,000. A caller that looks at
     * the runs several times, adding more in between, divides that among its looks. */
    double error_rate;
} Gates;

bool gates_are_on(const Gates *gates);
/* For the passes that come before the gate. */
GateLimits gates_limits(const Gates *gates, const Strings *scenarios, const char *event,
                        int64_t base_total);
/* Fills in the gate of one event's result, once it has its findings. Fails if a percentage has no
 * base total to be of. */
void gates_judge(Scope *scope, const Gates *gates, const Strings *scenarios, Result *result);

#endif
