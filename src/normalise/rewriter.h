/* Demangles names and applies the `rewrite` rules, once for each distinct string. */
#ifndef SYMSIFT_NORMALISE_REWRITER_H
#define SYMSIFT_NORMALISE_REWRITER_H

#include "rules/ruleset.h"

/* Every string that a rewriter returns is interned. */
typedef struct {
    const char *spelled;
    const char *plain; /* Without callgrind's recursion depth or call chain. */
    const char *name;  /* Demangled, after the rules that merge. */
    const char *key;   /* After the rest. */
    uint64_t hash;     /* Of the name. */
    const Citations *rewrites;
} Spelling;

typedef struct Rewriter Rewriter;

/* The strings and citations that it returns are in `keep`, and all else is in `scope`. */
Rewriter *rewriter_new(Scope *scope, Scope *keep, const Rules *rewrites);
/* The path is the input's, for a message about a name past a limit. */
const Spelling *rewriter_function(Rewriter *rewriter, const char *spelled, const char *path);
const char *rewriter_file(Rewriter *rewriter, const char *file);
/* Replaces each path that rewriter_file() has returned so far, for when it is asked again. */
void rewriter_map_files(Rewriter *rewriter, const char *(*map)(void *context, const char *path),
                        void *context);
/* NULL gives NULL. */
const char *rewriter_object(Rewriter *rewriter, const char *object);
/* The rules that have changed anything so far. */
Citations rewriter_used(const Rewriter *rewriter);

#endif
