/* Removes from names what a rebuild changes, and gathers the profiles' symbols into functions.
 * What it returns lives in `scope` and in the table of names, and points into no profile. */
#ifndef SYMSIFT_NORMALISE_NORMALISE_H
#define SYMSIFT_NORMALISE_NORMALISE_H

#include "model/function.h"
#include "names/table.h"
#include "rules/ruleset.h"

typedef struct {
    Rules rewrites;
    NameTable *names; /* NULL for a fresh one. */
    bool has_sites;   /* Only a report of lines needs them. */
    bool may_use_threads;
    Scope *profiles; /* To be freed as soon as the profiles have been used; may be NULL. */
} NormaliseOptions;

/* For each of the profiles' events: the same functions, rows and edges, in the same order. */
typedef struct {
    Builds *items;
    size_t count;
} EventBuilds;

/* The profiles have the same events. With no base, the candidate is a ready-made diff. */
EventBuilds normalise(Scope *scope, const Profile *base, const Profile *candidate,
                      NormaliseOptions options);
/* One build by itself, for the first event that was asked for. */
const Build *normalise_run(Scope *scope, const Profile *profile, const Rules *rewrites);
/* What the rules make of one name of a function, a file or an object. `path` is where it stands. */
const char *normalise_name(Scope *scope, const Rules *rewrites, NameKind kind, const char *name,
                           const char *path);

/* Gives the first event's builds the costs of another. The functions stay where they are, so a
 * pairing of them still holds. */
void builds_take_event(EventBuilds events, size_t event);

/* Each word cut to its last path part, so that a command is the same from any folder. */
const char *command_without_folders(Scope *scope, const char *command);

#endif
