/* The profile's source files: which are the program's, where they are in a checkout, and their
 * text.
 */
#ifndef SYMSIFT_FINDINGS_LINES_FILES_H
#define SYMSIFT_FINDINGS_LINES_FILES_H

#include "findings/roles.h"

typedef struct Sources Sources;

/* `folder` is the candidate's checkout, or NULL. All that is known of the files comes from the
 * costs that the builds hold now, and stays when they take those of another event. */
Sources *sources_new(Scope *scope, const Builds *builds, const Pairing *pairing,
                     const ActiveRules *rules, const char *folder);

/* True if a `header` line of a rule names the file, or if only libraries' functions ran in it. */
bool source_is_library(const Sources *files, const char *file);
/* The path of a profile's file from the top of the checkout, or NULL if it is not there. */
const char *sources_path(Sources *files, const char *file);
/* Turns the line's file into that path, says whether it is the program's and, with a checkout, sets
 * its text or else a remark that says why it has none. `keep` owns those two. */
void sources_describe(Scope *keep, Sources *files, ChangedLine *line);
/* Why there can be no lines of the program's, or no text for any of them; else NULL. */
const char *sources_warning(const Sources *files);

/* checkout.c: finds the files in a checkout, which may be at another path than the build was.
 * Nothing outside the checkout is opened, wherever a profile or a symbolic link points. */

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
