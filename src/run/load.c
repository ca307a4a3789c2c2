#include "run/load.h"

#include <pthread.h>
#include <sys/stat.h>

#include "base/folder.h"
#include "read/read.h"

/* Below this size, starting a thread takes longer than it saves. */
enum { THREAD_FROM_BYTES = 131072 };

static Profiles read_input(Scope *scope, const char *path, const char *text, const char *event)
{
    Scope *scratch = scope_child(scope);
    Source *source =
        text ? source_from_memory(scratch, path, text, strlen(text)) : source_open(scratch, path);
    Profiles profiles = read_profiles(scope, source, event);
    scope_free(scratch);
    return profiles;
}

/* With --separate-threads, callgrind leaves an empty file beside those of the threads. */
static bool is_empty_stem(const Strings *paths, const char *path)
{
    struct stat status;
    for (size_t i = 0; i < paths->count; i++)
        if (string_starts(paths->items[i], path) && paths->items[i][strlen(path)] &&
            strchr("-.", paths->items[i][strlen(path)]))
            return stat(path, &status) == 0 && S_ISREG(status.st_mode) && !status.st_size;
    return false;
}

Profiles load_run(Scope *scope, const Strings *paths, const char *event)
{
    Profiles run = {0};
    for (size_t i = 0; i < paths->count; i++) {
        if (is_empty_stem(paths, paths->items[i]))
            continue;
        Profiles read = read_input(scope, paths->items[i], NULL, event);
        Profile *profile = read.items[0];
        if (read.count > 1 || profile->kind == PROFILE_DIFF)
            scope_fail_at(
                scope, profile->path, 0,
                "this already compares two runs, so it cannot be one of them; give it alone");
        event = profile->event;
        VEC_PUSH(scope, run, profile);
    }
    return run;
}

typedef struct {
    Scope *scope;
    const Strings *paths;
    const char *event;
    Profiles profiles;
    bool is_read;
} SideJob;

static void side_read(Scope *scope, void *context)
{
    SideJob *job = context;
    job->profiles = load_run(scope, job->paths, job->event);
}

static void *side_thread(void *context)
{
    SideJob *job = context;
    job->is_read = scope_try(job->scope, side_read, job);
    return NULL;
}

static Reading read_sides(Scope *scope, const Request *request, const char *event, bool in_parallel)
{
    SideJob jobs[SIDES];
    for (Side side = BASE; side < SIDES; side++)
        jobs[side] = (SideJob){scope_child(scope), &request->sides[side], .event = event};
    struct stat status;
    pthread_t thread;
    bool has_thread = in_parallel && stat(request->sides[CANDIDATE].items[0], &status) == 0 &&
                      status.st_size >= THREAD_FROM_BYTES &&
                      pthread_create(&thread, NULL, side_thread, &jobs[CANDIDATE]) == 0;
    side_thread(&jobs[BASE]);
    if (has_thread)
        pthread_join(thread, NULL);
    else if (jobs[BASE].is_read)
        side_thread(&jobs[CANDIDATE]);
    for (Side side = BASE; side < SIDES; side++)
        if (!jobs[side].is_read)
            scope_fail(scope, "%s", scope_error(jobs[side].scope));
    return (Reading){{jobs[BASE].profiles, jobs[CANDIDATE].profiles}};
}

static Reading read_comparison(Scope *scope, const Request *request, const char *event)
{
    Profiles read =
        read_input(scope, request->report ? request->id : request->path, request->report, event);
    Reading reading = {0};
    if (read.count == 1 && read.items[0]->kind == PROFILE_RUN)
        scope_fail_at(
            scope, read.items[0]->path, 0,
            "this is one run's profile, not a diff; give two, as in 'symsift BASE CANDIDATE'");
    if (read.count == SIDES)
        VEC_PUSH(scope, reading.sides[BASE], read.items[BASE]);
    VEC_PUSH(scope, reading.sides[CANDIDATE], read.items[read.count - 1]);
    return reading;
}

static bool can_read_again(const Request *request)
{
    bool can = !request->path || path_is_file(request->path);
    for (Side side = BASE; side < SIDES; side++)
        for (size_t i = 0; i < request->sides[side].count; i++)
            can &= path_is_file(request->sides[side].items[i]);
    return can;
}

static const char *common_event(Scope *scope, const Request *request, const Profile *base,
                                const Profile *candidate)
{
    for (size_t i = 0; i < base->events.count; i++) {
        if (!strings_have(&candidate->events, base->events.items[i]))
            continue;
        if (!can_read_again(request))
            scope_fail_at(scope, candidate->path, 0,
                          "the sides' default events differ; choose one, as in --event %s",
                          base->events.items[i]);
        return base->events.items[i];
    }
    scope_fail_at(scope, candidate->path, 0,
                  "no event in common: this has %s, and the base has %s; profile both sides alike",
                  strings_join(scope, &candidate->events, " "),
                  strings_join(scope, &base->events, " "));
}

Reading load_request(Scope *scope, const Request *request, const char *event, bool in_parallel)
{
    Reading reading = request->report || request->path
                          ? read_comparison(scope, request, event)
                          : read_sides(scope, request, event, in_parallel);
    const Profile *base = reading.sides[BASE].count ? reading.sides[BASE].items[0] : NULL;
    const Profile *candidate = reading.sides[CANDIDATE].items[0];
    if (!base || string_equal(base->event, candidate->event))
        return reading;
    return load_request(scope, request, common_event(scope, request, base, candidate), in_parallel);
}

Strings load_warnings(Scope *scope, const Reading *reading)
{
    Strings warnings = {0};
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < reading->sides[side].count; i++) {
            const Profile *profile = reading->sides[side].items[i];
            for (size_t j = 0; j < profile->warnings.count; j++)
                strings_add_once(scope, &warnings, profile->warnings.items[j]);
            if (profile->pid != reading->sides[side].items[0]->pid)
                strings_add_once(scope, &warnings, MIXED_PIDS_WARNING);
        }
    }
    if (!reading->sides[BASE].count)
        return warnings;
    const Profile *base = reading->sides[BASE].items[0];
    const Profile *candidate = reading->sides[CANDIDATE].items[0];
    if (!string_equal(base->format, candidate->format))
        VEC_PUSH(scope, warnings,
                 string_format(scope,
                               "the base is from %s and the candidate from %s; different tools "
                               "count, name and cut off rows differently",
                               base->format, candidate->format));
    else if (base->creator && candidate->creator &&
             !string_equal(base->creator, candidate->creator))
        VEC_PUSH(scope, warnings,
                 string_format(scope,
                               "the base is from %s and the candidate from %s; different versions "
                               "of Valgrind count differently",
                               base->creator, candidate->creator));
    return warnings;
}
