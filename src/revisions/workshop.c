#include "revisions/workshop.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/count.h"
#include "base/folder.h"
#include "record/ending.h"
#include "record/process.h"
#include "revisions/checkout.h"

enum { SHOWN_BUILD_LINES = 25 };

#define SAY(workshop, ...)                                                                         \
    (workshop)->host.say((workshop)->scope, string_format((workshop)->scope, __VA_ARGS__))

static void put_away(void *resource)
{
    Workshop *workshop = resource;
    if (workshop->in_use)
        rename(workshop->tree, workshop->in_use->home);
    workshop->in_use = NULL;
}

static BuildCache *await_cache(Workshop *workshop)
{
    for (bool is_first = true;; is_first = false) {
        Scope *attempt = scope_child(workshop->scope);
        BuildCache *cache = cache_try_open(attempt, workshop->repository.root);
        if (cache)
            return cache;
        scope_free(attempt);
        if (is_first)
            SAY(workshop, "waiting for another symsift, which is using this repository's builds");
        interrupts_wait(workshop->scope);
    }
}

Workshop *workshop_open(Scope *scope, Repository repository, WorkshopHost host)
{
    Workshop *workshop = NEW(scope, Workshop, 1);
    *workshop = (Workshop){scope, host, repository, .cache = NULL};
    workshop->cache = await_cache(workshop);
    const char *folder = workshop->cache->path;
    workshop->tree = path_join(scope, folder, "tree");
    workshop->runs = path_join(scope, folder, "runs");
    /* A CI may keep its caches inside the working tree. */
    file_write(scope, path_join(scope, folder, ".gitignore"), "*\n");
    /* A call that was killed leaves these. */
    tree_remove(scope, workshop->tree);
    tree_remove(scope, workshop->runs);
    for (Side side = BASE; side < SIDES; side++) {
        BuildSlot *slot = &workshop->slots[side];
        slot->home = path_join(scope, folder, side_word(side));
        slot->state_path = string_format(scope, "%s.recipe", slot->home);
        slot->recipe = file_read(scope, slot->state_path);
    }
    scope_defer(scope, put_away, workshop);
    /* Or each side's build would replace the other's. */
    unsetenv("CARGO_TARGET_DIR");
    unsetenv("CARGO_BUILD_TARGET_DIR");
    return workshop;
}

void workshop_close(Workshop *workshop, int64_t megabytes)
{
    put_away(workshop);
    tree_remove(workshop->scope, workshop->runs);
    cache_trim(workshop->scope, workshop->cache, megabytes);
}

static void slot_use(Workshop *workshop, BuildSlot *slot)
{
    if (workshop->in_use == slot)
        return;
    put_away(workshop);
    folder_make(workshop->scope, slot->home);
    if (rename(slot->home, workshop->tree) != 0)
        scope_fail_at(workshop->scope, slot->home, 0, "cannot rename: %s", strerror(errno));
    workshop->in_use = slot;
}

/* A slot has no recipe while it changes, so one that was left half done is never trusted. */
static void slot_set_recipe(Scope *scope, BuildSlot *slot, const char *recipe)
{
    slot->recipe = recipe;
    if (recipe)
        file_write(scope, slot->state_path, recipe);
    else
        unlink(slot->state_path);
}

static void note_absent(const Workshop *workshop, const Revision *revision, const Strings *paths,
                        const char *command)
{
    if (paths->count)
        SAY(workshop, "note: %s is built without what this clone lacks: %.500s; '%s' gets it",
            revision->commit.label, strings_join(workshop->scope, paths, ", "), command);
}

/* A build is kept only where that cannot leave a stale object in it. */
static void slot_fill(Workshop *workshop, Revision *revision, bool starts_afresh)
{
    BuildSlot *slot = workshop->in_use;
    Scope *scope = scope_child(workshop->scope);
    const char *recipe = slot->recipe && !starts_afresh ? slot->recipe : "";
    slot_set_recipe(scope, slot, NULL);
    slot->holder = NULL;
    slot->is_built = false;
    if (!*recipe)
        tree_remove(scope, workshop->tree);
    FilledFolder checkout =
        checkout_make(scope, &workshop->repository, revision->commit.hash, workshop->tree);
    if (*recipe && checkout.staleness == STALE_ALL) {
        scope_free(scope);
        slot_fill(workshop, revision, true);
        return;
    }
    for (size_t i = 0; *recipe && checkout.staleness == STALE_OTHERS && i < checkout.files.count;
         i++)
        utimensat(AT_FDCWD, checkout.files.items[i], NULL, AT_SYMLINK_NOFOLLOW);
    if (!revision->hash) {
        note_absent(workshop, revision, &checkout.absent_submodules,
                    "git submodule update --init --recursive");
        note_absent(workshop, revision, &checkout.absent_large_files,
                    string_format(scope, "git lfs fetch origin %s", checkout.hash));
    }
    revision->hash = string_copy(workshop->scope, checkout.hash);
    slot->holder = revision;
    slot_set_recipe(scope, slot, recipe);
    scope_free(scope);
}

void workshop_check_out(Workshop *workshop, Revision *revision, Side side, const Revision *partner)
{
    BuildSlot *own = &workshop->slots[side];
    BuildSlot *other = &workshop->slots[side_other(side)];
    bool takes_other = other->holder == revision || (partner && own->holder == partner);
    slot_use(workshop, takes_other ? other : own);
    if (workshop->in_use->holder == revision)
        return;
    slot_fill(workshop, revision, workshop->host.rebuilds);
    const char *hash = revision->commit.hash;
    revision->saved =
        saved_read(workshop->scope, workshop->tree,
                   hash ? string_slice(workshop->scope, hash, SHORT_HASH_DIGITS) : NULL);
}

/* What makes an object differ though no file of the repository does, and which make overlooks. */
static const char *recipe_of(Scope *scope, const BuildPlan *plan)
{
    static const char *const variables[] = {"CC",       "CXX",     "CFLAGS", "CXXFLAGS",
                                            "CPPFLAGS", "LDFLAGS", "LDLIBS"};
    static const char *const compilers[] = {"cc", "c++", "gcc", "g++", "clang", "rustc"};
    Text recipe = {.scope = scope};
    text_addf(&recipe, "in %s\n", plan->build_folder);
    for (size_t i = 0; i < plan->builds.count; i++)
        text_addf(&recipe, "%s\n", strings_join(scope, &plan->builds.items[i], "\t"));
    for (size_t i = 0; i < LENGTH_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value)
            text_addf(&recipe, "%s=%s\n", variables[i], value);
    }
    for (size_t i = 0; i < LENGTH_OF(compilers); i++) {
        const char *path = program_find(scope, compilers[i]);
        struct stat status;
        if (path && stat(path, &status) == 0)
            text_addf(&recipe, "%s %lld\n", path, (long long)status.st_mtime);
    }
    return recipe.data;
}

static const char *folder_in_tree(const Workshop *workshop, const char *folder)
{
    const char *path = path_join(workshop->scope, workshop->tree, folder);
    if (!path_is_folder(path))
        scope_fail(workshop->scope, "%s has no folder '%s'; name another with --directory",
                   workshop->in_use->holder->commit.label, folder);
    return path;
}

static void show_log_end(const Workshop *workshop, const Text *log)
{
    Strings lines = text_pieces(log, '\n');
    for (size_t i = lines.count > SHOWN_BUILD_LINES ? lines.count - SHOWN_BUILD_LINES : 0;
         i < lines.count; i++)
        SAY(workshop, "output: %s", lines.items[i]);
}

static void build(Workshop *workshop)
{
    Scope *scope = workshop->scope;
    BuildSlot *slot = workshop->in_use;
    Revision *revision = slot->holder;
    const BuildPlan *plan = &revision->plan;
    const char *recipe = recipe_of(scope, plan);
    if (*slot->recipe && !string_equal(slot->recipe, recipe))
        slot_fill(workshop, revision, true);
    const char *folder = folder_in_tree(workshop, plan->build_folder);
    if (plan->builds.count)
        SAY(workshop, "building %s", revision->commit.label);
    workshop->builds++;
    for (size_t i = 0; i < plan->builds.count; i++) {
        Strings words = WORDS(scope, string_format(scope, "PWD=%s", folder));
        words_append(scope, &words, plan->builds.items[i]);
        slot_set_recipe(scope, slot, NULL);
        ProgramOutcome outcome = program_run(scope, folder, &words, true);
        slot_set_recipe(scope, slot, recipe);
        if (!outcome.status)
            continue;
        show_log_end(workshop, &outcome.output);
        scope_fail(scope, "cannot build %s: '%s' %s", revision->commit.label,
                   strings_join(scope, &plan->builds.items[i], " "),
                   ending_text(scope, outcome.status));
    }
    slot_set_recipe(scope, slot, recipe);
    slot->is_built = true;
}

static void return_to_folder(void *resource)
{
    int folder = *(const int *)resource;
    if (fchdir(folder) != 0)
        abort(); /* A report would otherwise be written somewhere else. */
    close(folder);
}

void workshop_within(Workshop *workshop, const char *folder, void (*work)(Scope *, void *),
                     void *context)
{
    Scope *scope = workshop->scope;
    const char *path = folder_in_tree(workshop, folder);
    Scope *visit = scope_child(scope);
    int *before = NEW(visit, int, 1);
    if ((*before = open(".", O_PATH | O_CLOEXEC)) < 0)
        scope_fail(scope, "cannot find the current folder: %s", strerror(errno));
    scope_defer(visit, return_to_folder, before);
    if (chdir(path) != 0 || setenv("PWD", path, 1) != 0)
        scope_fail_at(scope, path, 0, "cannot enter: %s", strerror(errno));
    bool is_done = scope_try(scope, work, context);
    scope_free(visit);
    if (!is_done)
        scope_fail(scope, "%s", string_copy(scope, scope_error(scope)));
}

/* One call of the recorder, for some new benchmarks or for more runs of known scenarios. */
typedef struct {
    Workshop *workshop;
    Recording recording;
    const Benchmark *benchmarks;
    size_t count;
} RecordingJob;

static void job_record(Scope *scope, void *context)
{
    RecordingJob *job = context;
    for (size_t i = 0; i < job->count; i++)
        benchmark_expand(scope, &job->benchmarks[i], &job->recording);
    record_runs(scope, &job->recording);
}

static void job_attempt(Scope *scope, void *context)
{
    (void)scope;
    RecordingJob *job = context;
    const Revision *revision = job->workshop->in_use->holder;
    workshop_within(job->workshop, revision->plan.run_folder, job_record, job);
}

/* Returns NULL, or why it failed. */
static const char *job_run(RecordingJob *job)
{
    Workshop *workshop = job->workshop;
    Scope *scope = workshop->scope;
    const char *error =
        scope_try(scope, job_attempt, job) ? NULL : string_copy(scope, scope_error(scope));
    workshop->host.tell(scope, &job->recording);
    interrupts_check(scope);
    return error ? string_format(scope, "in %s, %s", workshop->in_use->holder->commit.label, error)
                 : NULL;
}

void workshop_record(Workshop *workshop, size_t runs, bool allows_failures)
{
    Scope *scope = workshop->scope;
    Revision *revision = workshop->in_use->holder;
    BuildPlan *plan = &revision->plan;
    *plan = workshop->host.plan(workshop->host.context, saved_says_how_to_run(revision->saved)
                                                            ? revision->saved
                                                            : workshop->fallback);
    build(workshop);
    revision->runs = path_join(scope, workshop->runs, revision->name);
    for (size_t i = 0; i < plan->benchmarks.count; i++) {
        RecordScenario *whole = &plan->benchmarks.items[i].whole;
        whole->folder = path_join(scope, revision->runs, whole->folder);
        whole->runs = runs;
    }
    SAY(workshop, "recording %s", revision->commit.label);
    /* They share the jobs, unless each must be able to fail alone. */
    size_t at_once = allows_failures ? 1 : plan->benchmarks.count;
    for (size_t first = 0; first < plan->benchmarks.count; first += at_once) {
        RecordingJob job = {workshop, plan->recording, &plan->benchmarks.items[first], at_once};
        const char *error = job_run(&job);
        if (error && !allows_failures)
            scope_fail(scope, "%s", error);
        if (error)
            SAY(workshop, "warning: a benchmark is taken to be new, and is not judged: %s", error);
        for (size_t i = 0; !error && i < job.recording.scenarios.count; i++) {
            job.recording.scenarios.items[i].first_run = runs;
            VEC_PUSH(scope, revision->scenarios, job.recording.scenarios.items[i]);
        }
        /* A harness may have found that its benchmarks must run alone. */
        plan->recording.jobs = job.recording.jobs;
    }
    folder_make(scope, revision->runs);
    revision->is_recorded = true;
}

void workshop_add_runs(Workshop *workshop, const size_t *wanted)
{
    Revision *revision = workshop->in_use->holder;
    RecordingJob job = {workshop, .recording = revision->plan.recording};
    job.recording.warms_up &= !workshop->in_use->is_built;
    if (!workshop->in_use->is_built)
        build(workshop);
    size_t runs = 0;
    for (size_t i = 0; i < revision->scenarios.count; i++) {
        RecordScenario *scenario = &revision->scenarios.items[i];
        if (wanted[i] <= scenario->first_run)
            continue;
        runs += scenario->runs = wanted[i] - scenario->first_run;
        VEC_PUSH(workshop->scope, job.recording.scenarios, *scenario);
        scenario->first_run = wanted[i];
    }
    SAY(workshop, "cannot tell yet: recording %zu more run%s of %s", runs, PLURAL(runs),
        revision->commit.label);
    const char *error = job_run(&job);
    if (error)
        scope_fail(workshop->scope, "%s", error);
}
