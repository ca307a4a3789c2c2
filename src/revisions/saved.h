/* The options that a repository saves in .symsift. Users store this file, so a key may be added to
 * it, but none may change its meaning. docs/revisions.md lists them. */
#ifndef SYMSIFT_REVISIONS_SAVED_H
#define SYMSIFT_REVISIONS_SAVED_H

#include "base/text.h"

#define SAVED_NAME ".symsift"

typedef enum {
    SAVED_RUNNING = 1,   /* How a side is built and run, which is for each side to say. */
    SAVED_JUDGING = 2,   /* What passes, which is for the base alone. */
    SAVED_BENCHMARK = 4, /* A key of a [bench] section. */
} SavedKind;

typedef struct {
    SavedKind kind;
    const char *benchmark; /* The section's name, or NULL. */
    const char *key;       /* An option's name, or "command". */
    const char *value;     /* NULL for a key that stands alone. */
    size_t line;
} SavedOption;

typedef struct {
    const char *label; /* For messages. */
    VEC(SavedOption) options;
} SavedOptions;

/* NULL if the checkout has no such file. An unknown key is an error. */
const SavedOptions *saved_read(Scope *scope, const char *checkout, const char *revision);
/* Whether it has more than limits and rules. It may be NULL. */
bool saved_says_how_to_run(const SavedOptions *saved);

#endif
