/* A limit, and the count that it comes to in one result. */
#ifndef SYMSIFT_GATE_ALLOWANCE_H
#define SYMSIFT_GATE_ALLOWANCE_H

#include "model/result.h"

typedef struct {
    Limit limit;
    int64_t count; /* INT64_MAX if the limit is not set. */
} Allowance;

/* Fails if a percentage has no base total to be of. */
Allowance allowance_of(Scope *scope, Limit limit, const Result *result);
/* "0.2% (12,000)" */
const char *allowance_words(Scope *scope, Allowance allowance);

#endif
