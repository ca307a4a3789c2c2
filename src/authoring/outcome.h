/* As much of a result as a review of rules needs, from a stored JSON line or from a new result. */
#ifndef SYMSIFT_AUTHORING_OUTCOME_H
#define SYMSIFT_AUTHORING_OUTCOME_H

#include "base/source.h"
#include "base/table.h"
#include "model/result.h"

typedef struct {
    uint64_t key; /* Of its entry's name and delta. */
    int64_t real;
    const char *rule; /* The one that excused most of it or, failing that, paired it. */
    bool is_joined;
    VEC(uint64_t) functions; /* Hashes of the names in its rows. */
} EntryOutcome;

typedef VEC(EntryOutcome) EntryOutcomes;

typedef struct Outcome {
    const char *word;
    int64_t judged;
    EntryOutcomes verdicts; /* By key. */
    struct Outcome *next;   /* With the same id. */
} Outcome;

/* Reads the lines of an earlier batch into a table of Outcomes by id. */
Table outcomes_read(Scope *scope, Source *stored);
/* Its words outlive the scope and the result. */
Outcome outcome_of(Scope *scope, const Result *result);

#endif
