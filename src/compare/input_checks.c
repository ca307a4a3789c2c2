#include "compare/input_checks.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/source.h"
#include "base/table.h"
#include "gate/suspects.h"
#include "normalise/normalise.h"
#include "read/manifest.h"

typedef struct {
    uint64_t device, inode;
    uint64_t excerpts; /* A hash; 0 for the whole file. */
} FileIdentity;

/* Only a regular file gives the same bytes twice. */
static bool identify(Scope *scope, const char *path, FileIdentity *identity)
{
    struct stat status;
    if (stat(source_file(scope, path), &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *identity = (FileIdentity){status.st_dev, status.st_ino,
                               source_is_excerpt(path) ? hash_string(strrchr(path, '#')) : 0};
    return true;
}

/* Notes the file, and returns the path by which it was noted before, if it was. */
static const char *note_file(Table *seen, const char *path)
{
    FileIdentity identity;
    if (!identify(seen->scope, path, &identity))
        return NULL;
    Slot *slot = table_put(seen, &identity, sizeof identity);
    const char *earlier = slot->value;
    slot->value = (void *)path;
    return earlier;
}

void inputs_refuse_repeats(Scope *scope, const Strings *paths)
{
    Table seen = {.scope = scope_child(scope)};
    for (size_t i = 0; i < paths->count; i++) {
        const char *earlier = note_file(&seen, paths->items[i]);
        if (earlier)
            scope_fail_at(scope, paths->items[i], 0,
                          "the file is given twice for one run%s%s, which would double its costs",
                          string_equal(earlier, paths->items[i]) ? "" : ", also as ",
                          string_equal(earlier, paths->items[i]) ? "" : earlier);
    }
    scope_free(seen.scope);
}

static const char *first_repeat(Table *seen, const Strings *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (note_file(seen, paths->items[i]))
            return paths->items[i];
    return NULL;
}

static void doubt_repeats(Scope *scope, const Request *request, Result *result)
{
    Table seen = {.scope = scope_child(scope)};
    const char *path = first_repeat(&seen, &request->sides[BASE]);
    path = path ? path : first_repeat(&seen, &request->sides[CANDIDATE]);
    if (path)
        suspects_doubt(scope, result,
                       string_format(seen.scope,
                                     "%s: the same file is given as the base and as the candidate",
                                     path));
    path = NULL;
    for (Side side = BASE; side < SIDES; side++)
        for (size_t i = 0; !path && i < request->runs[side].count; i++)
            path = first_repeat(&seen, &request->runs[side].items[i]);
    if (path)
        suspects_doubt(
            scope, result,
            string_format(seen.scope, "%s: the same file is given as more than one run", path));
    scope_free(seen.scope);
}

/* Sorted, and without their folders. */
static Strings run_commands(Scope *scope, const Profile *profile)
{
    Strings commands = {0};
    for (size_t i = 0; i < profile->runs.count; i++)
        if (profile->runs.items[i].command)
            VEC_PUSH(scope, commands,
                     command_without_folders(scope, profile->runs.items[i].command));
    VEC_SORT(commands, string_order);
    return commands;
}

/* Runs of several commands, as with a seed for each, still compare if both sides ran the same. */
static void check_commands(Scope *scope, ProfilePair profiles, Result *result)
{
    Scope *scratch = scope_child(scope);
    const Strings commands[SIDES] = {run_commands(scratch, profiles.sides[BASE]),
                                     run_commands(scratch, profiles.sides[CANDIDATE])};
    bool are_alike = string_equal(strings_join(scratch, &commands[BASE], "\n"),
                                  strings_join(scratch, &commands[CANDIDATE], "\n"));
    for (Side side = BASE; side < SIDES; side++) {
        const Strings *all = &commands[side];
        if (!all->count || string_equal(all->items[0], all->items[all->count - 1]))
            continue;
        const char *message =
            string_format(scope, "the %s's runs are of different commands: '%.80s' and '%.80s'",
                          side_word(side), all->items[0], all->items[all->count - 1]);
        VEC_PUSH(scope, result->warnings, message);
        if (!are_alike)
            suspects_doubt(scope, result, message);
    }
    scope_free(scratch);
}

/* A report has the total of the profile that it was made from. */
static bool count_alike(const Profile *base, const Profile *candidate)
{
    return string_starts(base->format, "callgrind") ==
           string_starts(candidate->format, "callgrind");
}

static void check_tools(Scope *scope, const Profile *base, const Profile *candidate, Result *result)
{
    if (!string_equal(base->format, candidate->format)) {
        const char *message =
            string_format(scope,
                          "the base is from %s and the candidate from %s; different tools "
                          "count, name and cut off rows differently",
                          base->format, candidate->format);
        VEC_PUSH(scope, result->warnings, message);
        if (!count_alike(base, candidate))
            suspects_doubt(scope, result, message);
    } else if (base->creator && candidate->creator &&
               !string_equal(base->creator, candidate->creator)) {
        suspects_doubt(
            scope, result,
            string_format(scope,
                          "the base is from %s and the candidate from %s; different versions "
                          "of Valgrind count differently",
                          base->creator, candidate->creator));
    }
}

static bool may_count_misses(const char *event)
{
    static const char *const others[] = {PAIRING_EVENT, "Dr", "Dw", "Bc", "Bcm", "Bi", "Bim", "Ge"};
    for (size_t i = 0; i < LENGTH_OF(others); i++)
        if (string_equal(event, others[i]))
            return false;
    return true;
}

static void doubt_caches(Scope *scope, const Profile *base, const Profile *candidate,
                         Result *result)
{
    if (may_count_misses(result->event) && base->caches && candidate->caches &&
        !string_equal(base->caches, candidate->caches))
        suspects_doubt(
            scope, result,
            string_format(
                scope,
                "the sides simulated different caches, which changes their misses; "
                "give both the same --I1, --D1 and --LL: the base has %s, and the candidate %s",
                base->caches, candidate->caches));
}

/* A child that Valgrind skipped or that was killed leaves no profile, and its work is in no sum. */
static void doubt_children(Scope *scope, ProfilePair profiles, Result *result)
{
    size_t lost[SIDES];
    for (Side side = BASE; side < SIDES; side++) {
        const Profile *profile = profiles.sides[side];
        lost[side] = profile->files.count ? profile->lost_children : profile->children.count;
    }
    if (lost[BASE] != lost[CANDIDATE])
        suspects_doubt(scope, result,
                       string_format(scope,
                                     "of the processes that were started, %s in the base and %s in "
                                     "the candidate left no profile, so their work is not counted",
                                     COUNT(lost[BASE]), COUNT(lost[CANDIDATE])));
}

const char *inputs_check_finished(Scope *scope, ProfilePair profiles)
{
    const char *base = profiles.sides[BASE] ? profiles.sides[BASE]->unfinished : NULL;
    const char *candidate = profiles.sides[CANDIDATE]->unfinished;
    if (!base != !candidate)
        scope_fail(scope, "%s", base ? base : candidate);
    return string_copy(scope, candidate);
}

void inputs_warn(Scope *keep, const Request *request, ProfilePair profiles, Result *result)
{
    const Profile *base = profiles.sides[BASE];
    const Profile *candidate = profiles.sides[CANDIDATE];
    if (base)
        suspects_warn(keep, result, &base->warnings, &base->doubts);
    suspects_warn(keep, result, &candidate->warnings, &candidate->doubts);
    if (base) {
        check_commands(keep, profiles, result);
        doubt_children(keep, profiles, result);
        check_tools(keep, base, candidate, result);
        doubt_caches(keep, base, candidate, result);
    }
    doubt_repeats(keep, request, result);
    const char *doubt = manifests_doubt(keep, request);
    if (doubt)
        suspects_doubt(keep, result, doubt);
    if (manifests_have_same_binaries(keep, request))
        VEC_PUSH(keep, result->warnings,
                 "both sides ran the very same binaries; if you meant two builds, check that each "
                 "command finds its own");
}

enum {
    LEAST_FACTOR_PERCENT = 5, /* A smaller common change is too easily chance. */
    SAME_FACTOR_PERCENT = 10, /* Of the change: allocators and tables scale only roughly. */
    LEAST_SHARE_PERCENT = 75, /* The rest is start-up and set-up, which C++ has much of. */
    LEAST_FUNCTIONS = 3,
};

static bool ran_on_both(const Identities *pair)
{
    return pair->of[BASE] && pair->of[CANDIDATE] && pair->of[BASE]->cost > 0 &&
           pair->of[CANDIDATE]->cost > 0;
}

static bool grew_by(int64_t smaller, int64_t larger, double growth)
{
    return smaller > 0 && fabs((double)(larger - smaller) / (double)smaller - growth) <=
                              growth * SAME_FACTOR_PERCENT / 100;
}

const char *inputs_iterations_warning(Scope *scope, const Builds *builds)
{
    int64_t total =
        count_max(builds->sides[BASE].total.value, builds->sides[CANDIDATE].total.value);
    if (builds->is_diff || count_abs(builds->delta) <
                               count_scale(total, LEAST_FACTOR_PERCENT, 100 + LEAST_FACTOR_PERCENT))
        return NULL;
    Side larger = builds->delta > 0 ? CANDIDATE : BASE;
    Side smaller = side_other(larger);
    int64_t most = 0;
    double growth = 0;
    for (Identities pair = {.builds = builds}; identities_next(&pair);) {
        int64_t change = ran_on_both(&pair) ? pair.of[larger]->cost - pair.of[smaller]->cost : 0;
        if (change > most) {
            most = change;
            growth = (double)change / (double)pair.of[smaller]->cost;
        }
    }
    int64_t scaled = 0;
    size_t functions = 0;
    for (Identities pair = {.builds = builds}; most && identities_next(&pair);) {
        if (!ran_on_both(&pair) || !grew_by(pair.of[smaller]->cost, pair.of[larger]->cost, growth))
            continue;
        scaled += pair.of[larger]->cost;
        functions +=
            !builds->has_graph || grew_by(pair.of[smaller]->calls, pair.of[larger]->calls, growth);
    }
    if (functions < LEAST_FUNCTIONS || scaled < count_scale(total, LEAST_SHARE_PERCENT, 100))
        return NULL;
    return string_format(scope,
                         "functions that hold %d%% of the %s's cost each cost about %.3g times as "
                         "much there; the sides may have "
                         "run different numbers of iterations, or on inputs of different sizes",
                         (int)count_scale(scaled, 100, total), side_word(larger), 1 + growth);
}

void inputs_settle_base_total(Scope *keep, const Builds *builds, MaybeCount given, Result *result)
{
    MaybeCount stated = result->totals.side[BASE];
    result->base_total = stated.known ? stated : given;
    if (stated.known && given.known && given.value != stated.value)
        VEC_PUSH(keep, result->warnings,
                 string_format(keep,
                               "the base total of %s that was given (--base-total) is not used: "
                               "the base's own is %s",
                               COUNT(given.value), COUNT(stated.value)));
    if (builds->is_diff && given.known && (!given.value || given.value == -builds->delta)) {
        const char *message = given.value ? "by the base total, the candidate counted nothing"
                                          : "the base counted nothing";
        VEC_PUSH(keep, result->suspicions, message);
        VEC_PUSH(keep, result->warnings, message);
    }
}
