/* Decides whether a result may be merged. Only what is explained is excused. */
#ifndef SYMSIFT_CLASSIFY_GATE_H
#define SYMSIFT_CLASSIFY_GATE_H

#include "model/result.h"

typedef struct {
    const char *glob;
    Limit limit;
} Threshold;

typedef struct {
    Limit above;
    Limit entry_above;
    Limit below;
    VEC(Threshold) thresholds;
    bool has_thresholds;
    bool allows_missing;
} Gates;

bool gates_are_on(const Gates *gates);
void gates_read_thresholds(Scope *scope, Gates *gates, const char *path);
/* Fills in the result's gate. Fails if a percentage has no base total to be of. */
void gates_judge(Scope *scope, const Gates *gates, const Strings *scenarios, Result *result);

#endif
