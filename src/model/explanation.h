/* What the passes note about one function, for `rules explain`. A NULL explanation notes nothing.
 */
#ifndef SYMSIFT_MODEL_EXPLANATION_H
#define SYMSIFT_MODEL_EXPLANATION_H

#include "model/function.h"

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

typedef struct {
    Scope *scope; /* Outlives the comparison's work. */
    const char *query;
    VEC(const Function *) functions;
    VEC(ExplanationCandidate) candidates;
    VEC(ExplanationRule) rules;
} Explanation;

/* Picks the functions that the query names exactly or, failing that, those that contain it. */
void explanation_begin(Explanation *explanation, const Builds *builds);
bool explanation_follows(const Explanation *explanation, const Function *function);
/* A later note on the same two functions replaces the earlier. */
void explanation_add_candidate(Explanation *explanation, ExplanationCandidate candidate);
void explanation_add_rule(Explanation *explanation, ExplanationRule rule);

#endif
