/* Groups the notes for `rules explain` by function name, in linear time. */
#ifndef SYMSIFT_REPORT_EXPLAIN_BY_NAME_H
#define SYMSIFT_REPORT_EXPLAIN_BY_NAME_H

#include "model/explanation.h"
#include "model/result.h"

typedef struct {
    const char *name;
    int64_t real;                                 /* The sizes of its real changes, added up. */
    VEC(const Function *) functions;              /* Costliest first. */
    VEC(const ExplanationCandidate *) candidates; /* Latest first. */
    VEC(const ExplanationRule *) rules;
    VEC(const Entry *) entries;
    VEC(const Finding *) findings;
} Dossier;

typedef struct {
    VEC(Dossier *) names;       /* The most changed first, then the costliest. */
    VEC(const Entry *) entries; /* Those of all the names, each once. */
} Dossiers;

Dossiers dossiers_of(Scope *scope, const Explanation *explanation, const Result *result);

/* The ways in which the input spells a function, each once. */
Strings function_spellings(Scope *scope, const Function *function);

#endif
