/* Checks revisions out, builds them and records their runs.
 *
 * Paths end up in a program and in its symbols' hashes, so every revision is built and run at one
 * path. Two folders take turns there, by being renamed. Each keeps its build from call to call. */
#ifndef SYMSIFT_REVISIONS_WORKSHOP_H
#define SYMSIFT_REVISIONS_WORKSHOP_H

#include "record/benchmark.h"
#include "revisions/cache.h"
#include "revisions/git.h"
#include "revisions/saved.h"

/* How one revision is built and run. Folders are relative to the repository's root. */
typedef struct {
    VEC(Strings) builds;
    const char *build_folder, *run_folder;
    VEC(Benchmark) benchmarks; /* Each has its name, or "", as its folder. */
    Recording recording;       /* With no scenarios. */
} BuildPlan;

typedef struct {
    GitCommit commit;
    const char *name; /* Of its folder of runs. */
    /* The rest is the workshop's to set. */
    const char *hash; /* The working tree has one too, once it is checked out. */
    const SavedOptions *saved;
    const char *runs;
    BuildPlan plan;
    bool is_recorded;
    /* In each, `first_run` counts the runs that are made. */
    VEC(RecordScenario) scenarios;
} Revision;

typedef struct {
    void *context;
    /* The plan for these saved options, which may be NULL, and the command line. */
    BuildPlan (*plan)(void *context, const SavedOptions *saved);
    void (*say)(Scope *scope, const char *message);
    /* Takes what a recording leaves to be said, whether or not it failed. */
    void (*tell)(Scope *scope, const Recording *recording);
    bool rebuilds;
} WorkshopHost;

typedef struct {
    const char *home; /* Where it lies while it is not in use. */
    const char *state_path;
    const char *recipe; /* Of what was last built here; "" for nothing. */
    Revision *holder;
    bool is_built;
} BuildSlot;

typedef struct {
    Scope *scope;
    WorkshopHost host;
    Repository repository;
    BuildCache *cache;
    const char *tree; /* The one path. */
    const char *runs; /* It holds each revision's folder of runs. */
    BuildSlot slots[SIDES];
    BuildSlot *in_use;
    const SavedOptions *fallback; /* For a revision that saves no way to build and run it. */
    size_t builds;
} Workshop;

/* Waits for any other call that is using the repository's builds. Interrupts must be held
 * until the scope is freed. Each function below fails if one comes. */
Workshop *workshop_open(Scope *scope, Repository repository, WorkshopHost host);
/* Removes the runs, and cuts the cache down to so many megabytes. */
void workshop_close(Workshop *workshop, int64_t megabytes);

/* Puts the revision's files at the one path. If it is in neither folder, it takes that of `side`,
 * unless `partner` is there. */
void workshop_check_out(Workshop *workshop, Revision *revision, Side side, const Revision *partner);
/* Builds the revision that is checked out, and makes its first runs. A benchmark that fails is
 * left out with a warning if that is allowed, and is otherwise an error. */
void workshop_record(Workshop *workshop, size_t runs, bool allows_failures);
/* Brings each of that revision's scenarios up to the runs that `wanted` has in the same place. */
void workshop_add_runs(Workshop *workshop, const size_t *wanted);
/* Calls the work with this folder of the checkout as the current one. */
void workshop_within(Workshop *workshop, const char *folder, void (*work)(Scope *, void *),
                     void *context);

#endif
