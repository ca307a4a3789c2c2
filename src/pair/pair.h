/* Links the functions of two builds. pair.c explains how. */
#ifndef SYMSIFT_PAIR_PAIR_H
#define SYMSIFT_PAIR_PAIR_H

#include "model/explanation.h"
#include "model/link.h"
#include "rules/ruleset.h"

typedef struct {
    bool infers;               /* False for names and rules alone. */
    const Renames *precedents; /* Renames that other scenarios were sure of; may be NULL. */
    Explanation *explanation;
} PairOptions;

Pairing *pair_builds(Scope *scope, const Builds *builds, const ActiveRules *rules,
                     PairOptions options);
/* After the functions took the costs of another event: adds up each group, and makes the graph,
 * again. */
void pairing_measure(Scope *scope, Pairing *pairing);

#endif
