/* The profile's source files: which are the program's, where they are in a checkout, their text,
 * and what a patch did to them. */
#ifndef SYMSIFT_FINDINGS_LINES_FILES_H
#define SYMSIFT_FINDINGS_LINES_FILES_H

#include "findings/roles.h"
#include "model/request.h"
#include "read/patch.h"

/* What is known of the source, besides what the profiles say. Any part may be NULL. */
typedef struct {
    const char *folder; /* The candidate's checkout. */
    const Patch *patch;
    bool trusts_patch;    /* A file of it that does not fit is then left out, and is no error. */
    const RunPaths *runs; /* Of each side, beside which their inlined frames may be. */
} SourceInputs;

typedef struct Sources Sources;

/* All that is known of the files comes from the costs that the builds hold now, and stays when they
 * take those of another event. */
Sources *sources_new(Scope *scope, const Builds *builds, const Pairing *pairing,
                     const ActiveRules *rules, SourceInputs inputs);

/* True if a `header` line of a rule names the file, or if only libraries' functions ran in it. */
bool source_is_library(const Sources *files, const char *file);
/* The path of a profile's file from the top of the checkout, or NULL if it is not there. */
const char *sources_path(Sources *files, const char *file);
/* Whether the patch or the checkout shows that a line is only punctuation, such as a brace. */
bool sources_is_brace(Sources *files, const char *file, Side side, int64_t line);
/* Turns the line's file into that path, says whether it is the program's and, with a checkout or a
 * patch, sets its text or else a remark that says why it has none. `keep` owns those two. */
void sources_describe(Scope *keep, Sources *files, const char *base_file, ChangedLine *line);
/* Why there can be no lines of the program's, or no text for any of them; else NULL. */
const char *sources_warning(const Sources *files);

/* frames.c: where in the source a function's cost is. */

typedef struct {
    const char *file;
    uint32_t line;
    const char *function; /* As the binary spells it; NULL without frames. */
} SourcePlace;

#define NO_CALLEE UINT32_MAX

/* Some of a line's own cost, or of its calls to one function. */
typedef struct {
    SourcePlace place;
    uint32_t callee; /* An index into the same side's functions, or NO_CALLEE. */
    int64_t calls;
    int64_t cost;
} PlacedCost;

typedef VEC(PlacedCost) PlacedCosts;

/* Adds all of a function's that have a line. With inlined frames, that is the innermost of the
 * program's own. A line may come several times. */
void sources_place(Scope *scope, Sources *files, const Function *function, PlacedCosts *costs);
/* The normalised name of a place's function. NULL stays NULL. */
const char *sources_function_key(Scope *scope, const Sources *files, const char *function);

/* patched.c: finds the patch's files among the profiles', and checks that it fits them. */

/* What the patch says of a line. Without one, it is all zero. */
typedef struct {
    const char *twin_file;     /* On the other side, if it is known where each line went. */
    int64_t twin;              /* Its number there, if it did not change. */
    const PatchChange *change; /* If it did. */
    const char *text;
} LineFate;

LineFate sources_fate(const Sources *files, const char *file, Side side, int64_t line);

/* edits.c: which functions the patch changed. */

typedef struct {
    SourcePlace place;
    Side side;
} EditedLine;

typedef struct {
    bool is_known; /* There is a patch, and the group has lines of the program's. */
    bool is_edited;
    /* Changed lines that have no instructions: among its own, or of a macro that it uses. */
    VEC(EditedLine) quiet;
} GroupEdits;

GroupEdits sources_edits(const Sources *files, uint32_t group);
/* Gives ROLE_UNTOUCHED to the functions that only do what an edited caller now asks of them. */
void roles_mark_untouched(const Ledger *ledger, Sources *files, Role *roles);

#endif
