/* Finds the profile's source files in a checkout, which may be at another path than the build was.
 * Nothing outside the checkout is opened, wherever a profile or a symbolic link points. */
#ifndef SYMSIFT_FINDINGS_LINES_SOURCE_ROOT_H
#define SYMSIFT_FINDINGS_LINES_SOURCE_ROOT_H

#include "base/text.h"

typedef struct {
    const char *folder;     /* The checkout's real path, ending in a slash. */
    const char *build_root; /* What stood for it in the profile's paths; NULL if that is unknown. */
    bool is_ambiguous;      /* Several roots fit equally well. */
} Checkout;

/* Many projects have a src/lib.rs, so no file is looked for alone: all of the program's `files`
 * vote for one build root. Fails if the folder is not there. */
Checkout checkout_find(Scope *scope, const char *folder, const Strings *files);

/* The path, from the top of the checkout, of the regular file that the profile means; or NULL. */
const char *checkout_locate(Scope *scope, const Checkout *checkout, const char *file);

#endif
