/* `distinct` rules, which can veto any link or move. */
#ifndef SYMSIFT_PAIR_VETOES_H
#define SYMSIFT_PAIR_VETOES_H

#include "model/function.h"
#include "rules/ruleset.h"

typedef struct Vetoes Vetoes;

Vetoes *vetoes_new(Scope *scope, const Builds *builds, const ActiveRules *rules);
/* The rule that keeps two functions apart, or NULL. They may be on either side. */
const Rule *vetoes_find(const Vetoes *vetoes, const Function *a, const Function *b);

#endif
