/* The pairs that inference made or nearly made, each once however many scenarios have it. */
#ifndef SYMSIFT_AUTHORING_SUGGEST_PAIRS_H
#define SYMSIFT_AUTHORING_SUGGEST_PAIRS_H

#include "base/table.h"
#include "model/link.h"

/* How a rule states a pair, from the most general way to the least. */
typedef enum { BY_PARTS, BY_WHOLE_NAMES, BY_GROUP, WAYS } Way;

typedef struct {
    Strings names; /* Of all its functions. */
    Rename whole;  /* Its `from` is NULL if only a group can state the pair. */
    Renames parts;
    const char *evidence;
    size_t uses;
    Way way;
    bool is_missed; /* By the rules that were last tried. */
} InferredPair;

typedef VEC(InferredPair *) InferredList;

/* Start one as `InferredPairs pairs = {.by_names.scope = scope}`. It points into no comparison. */
typedef struct {
    Table by_names;
    InferredList made;
    InferredList near_misses;
} InferredPairs;

/* Returns whether the pairing has any inferred pair. */
bool inferred_add(InferredPairs *pairs, const Pairing *pairing);
/* The pair that was added for a group like this one, or NULL. */
InferredPair *inferred_find(const InferredPairs *pairs, const Group *group);

#endif
