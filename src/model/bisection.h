/* What a search through a range of commits found. */
#ifndef SYMSIFT_MODEL_BISECTION_H
#define SYMSIFT_MODEL_BISECTION_H

#include "model/result.h"

typedef enum {
    RISE_COMMIT, /* One commit did not pass the gate. */
    RISE_HIDDEN, /* Some did not between them, and all but the last cannot be built or run. */
    RISE_SPREAD, /* Several did not between them, though each did alone. */
} RiseKind;

typedef struct {
    RiseKind kind;
    const char *before, *after; /* The labels of the commits that were compared. */
    size_t commits;
    const char *scenario;  /* That came out worst; NULL if it has no name. */
    Strings others;        /* The other scenarios that did not pass. */
    Result *result;        /* Its id is the commit's hash, or "BEFORE..AFTER" for several. */
    const char *last_name; /* Of its cause at the end of the search, if that is another; or NULL. */
} Rise;

typedef struct {
    const char *good, *bad;
    size_t commits, recorded, skipped;
    VEC(Rise) rises; /* Oldest first. */
} Bisection;

#endif
