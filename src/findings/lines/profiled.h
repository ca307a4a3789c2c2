/* What the files behind files.h share. */
#ifndef SYMSIFT_FINDINGS_LINES_PROFILED_H
#define SYMSIFT_FINDINGS_LINES_PROFILED_H

#include "findings/lines/files.h"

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

/* Without "./", and with each "folder/../" taken out: a build folder may since have gone. */
const char *path_tidy(Scope *scope, const char *path);

/* files.c */

typedef struct ProfiledFile {
    const char *name;
    bool is_header;         /* A rule says that it is a library's, or it is not known. */
    bool is_own;            /* Otherwise: one of the program's functions has lines in it. */
    VEC(PackedLines) costs; /* Of the candidate's rows, if there is a checkout. */
    bool is_located, is_read;
    const char *path;
    const char *remark; /* NULL if its lines can be quoted. */
    Strings lines;      /* Trimmed. */

    bool is_misfit; /* A patch that is trusted changes it, but does not fit it. */
    /* With a patch, for each side: */
    bool has_run[SIDES];
    const PatchFile *patched[SIDES];
    struct ProfiledFile *twin[SIDES]; /* On the other side, if it is known where each line went. */
} ProfiledFile;

struct Sources {
    Scope *scope;
    const Builds *builds;
    const Pairing *pairing;
    ActiveRules rules;
    Table files; /* Those that have lines, by the address of the profile's name. */
    bool has_own_lines;
    Checkout checkout;         /* Its folder is NULL without --source. */
    struct SideFrames *frames; /* By side; NULL unless both have them. */
    Table ran;                 /* With a patch: the program's lines that ran. */
    GroupEdits *edits;         /* With a patch: by group. */
};

/* NULL unless the file is the program's. */
ProfiledFile *own_file(const Sources *files, const char *name);
/* Adds the file if it is new. */
ProfiledFile *file_named(Sources *files, Finder *finder, const char *name);
/* Reads a file of the checkout, once. False if it is not there, or cannot be read. */
bool file_load(Sources *files, ProfiledFile *file);
/* A trimmed line, from the patch or else the checkout. NULL if neither has it. */
const char *sources_text(Sources *files, const char *name, Side side, int64_t line);
/* Whether no instruction can have come from a trimmed line: it is blank, or only a comment. */
bool text_is_inert(const char *text);
/* Whether it is that, or only punctuation. */
bool text_is_brace(const char *text);

/* frames.c */

void frames_load(Sources *files, const RunPaths runs[SIDES]);
/* The cost of each line of the program's in a group's functions on one side, by file and line. */
PlacedCosts group_own_lines(Scope *scope, Sources *files, const Group *group, Side side);
/* Orders two PlacedCost by file and line. */
int placed_order(const void *left, const void *right);

/* patched.c */

void patch_apply(Sources *files, const Patch *patch, bool is_trusted);
bool line_has_run(const Sources *files, const char *file, Side side, int64_t line);

/* definitions.c */

/* By name. A slot's value is the file of a changed line, and its number the line. */
Table definitions_changed(Scope *scope, Sources *files);
/* The first of those that a line of the candidate names, or NULL. */
const Slot *definition_used(Sources *files, const Table *definitions, SourcePlace place);

/* edits.c */

void edits_find(Sources *files);

#endif
