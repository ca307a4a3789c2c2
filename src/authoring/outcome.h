/* As much of a result as a review of rules needs, from a stored JSON line or from a new result. */
#ifndef SYMSIFT_AUTHORING_OUTCOME_H
#define SYMSIFT_AUTHORING_OUTCOME_H

#include "base/source.h"
#include "base/table.h"
#include "model/result.h"
#include "report/review.h"
#include "rules/ruleset.h"

typedef VEC(NamedAmount) NamedAmounts;

typedef struct {
    uint64_t key; /* A hash of its entry's name and delta. */
    int64_t real, noise;
    NamedAmounts excuses;    /* By rule. */
    const char *joiner;      /* The rule that paired its functions; may be NULL. */
    const char *keeper;      /* Of a new result: a `real` or `distinct` rule that acted on it. */
    VEC(uint64_t) functions; /* Hashes of the names in its rows. */
} EntryOutcome;

typedef VEC(EntryOutcome) EntryOutcomes;

/* Of one event. */
typedef struct Outcome {
    const char *id;
    const char *event; /* NULL unless it was compared. */
    const char *word;
    int64_t judged;
    EntryOutcomes entries; /* By key. */
    NamedAmounts findings; /* Largest first. */
    bool has_findings;     /* An early release stored none. */
    bool is_taken;         /* A new result has been compared with it. */
    struct Outcome *next;  /* The next stored under the same key. */
} Outcome;

typedef struct {
    const char *folder;  /* The working directory. */
    VEC(Outcome *) list; /* In the file's order. */
    Table by_key;
} StoredOutcomes;

/* A hash of an entry or a finding, by which it is known in another result. */
uint64_t outcome_key(const char *name, int64_t amount);
/* Reads the lines of an earlier batch. */
StoredOutcomes *outcomes_read(Scope *scope, Source *stored);
/* The first that is not yet taken, or NULL. A NULL event stands for "was not compared". Ids that
 * are paths to the same place are equal. */
Outcome *outcomes_take(Scope *scratch, StoredOutcomes *stored, const char *id, const char *event);
/* Its `word` (the verdict) and the names of its rules outlive both the scope and the result. */
Outcome outcome_of(Scope *scope, const RuleSet *rules, const Result *result);

#endif
