/* What the passes note about the chosen functions, for `rules explain`. A NULL explanation notes
 * nothing. */
#ifndef SYMSIFT_MODEL_EXPLANATION_H
#define SYMSIFT_MODEL_EXPLANATION_H

#include "base/table.h"
#include "model/move.h"

typedef struct {
    const char *name;
    const char *other;
    const char *stage;
    const char *outcome;
    const char *evidence;
} ExplanationCandidate;

typedef struct {
    const char *name;
    const Citation *rule;
    const char *kind;
    const char *outcome;
    const char *evidence;
    const char *limit;
} ExplanationRule;

typedef struct Explanation {
    Scope *scope; /* Outlives the comparison's work. */
    const char *query;
    /* Calls explanation_follow() for each function that the query names. */
    void (*choose)(struct Explanation *explanation, const Builds *builds);
    VEC(const Function *) functions;
    VEC(ExplanationCandidate) candidates;
    VEC(ExplanationRule) rules;
    VEC(MoveTrial) moves; /* report/ words them as candidates. */

    Table followed;         /* By the function's address. */
    Table candidate_places; /* By the addresses of the two names: the index, from 1. */
} Explanation;

/* Chooses the functions, once they are known. */
void explanation_begin(Explanation *explanation, const Builds *builds);
void explanation_follow(Explanation *explanation, const Function *function);
bool explanation_follows(const Explanation *explanation, const Function *function);
/* A later note on the same two functions replaces the earlier. */
void explanation_add_candidate(Explanation *explanation, ExplanationCandidate candidate);
void explanation_add_rule(Explanation *explanation, ExplanationRule rule);

#endif
