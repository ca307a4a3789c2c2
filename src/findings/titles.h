/* Short names for people: no more of a function's name than tells it from the others shown. */
#ifndef SYMSIFT_FINDINGS_TITLES_H
#define SYMSIFT_FINDINGS_TITLES_H

#include "model/cluster.h"

/* For one function alone, from its name or its key: Type::method. */
const char *title_of(Scope *scope, const char *name);

typedef struct {
    const char *name; /* In full. */
    const char *key;  /* Normalised. */
    const char *file;
    const char *text; /* What titles_choose() fills in. */
} Title;

/* Gives functions that are shown together different titles. A title is the name with pieces left
 * out, and "..." in place of some; namesakes end in " (FILE)". */
void titles_choose(Scope *scope, Title *titles, size_t count);
/* The same for findings, among which a function may come more than once. */
const char **titles_of_findings(Scope *scope, const Finding *const *findings, size_t count);
/* The same for clusters: "parse", or "the rework under compress". */
const char **titles_of_clusters(Scope *scope, const Cluster *const *clusters, size_t count);
/* A title for a function that is named beside another, such as its caller. */
const char *title_beside(Scope *scope, const Function *function, const Function *other);
/* What a finding's function is known by in other scenarios and events. */
const char *finding_identity(Scope *scope, const Finding *finding);

#endif
