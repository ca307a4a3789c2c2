#include "run/load.h"

#include <pthread.h>
#include <sys/stat.h>

#include "base/folder.h"
#include "read/events.h"
#include "read/sum.h"
#include "run/input_checks.h"

/* Below this size, starting a thread takes longer than it saves. */
enum { THREAD_FROM_BYTES = 131072 };

static Profiles read_input(Scope *scope, const char *path, const char *text, const char *events,
                           bool keeps_addresses)
{
    Scope *scratch = scope_child(scope);
    Source *source =
        text ? source_from_memory(scratch, path, text, strlen(text)) : source_open(scratch, path);
    Profiles profiles = events_read(scope, source, events, keeps_addresses);
    scope_free(scratch);
    return profiles;
}

static Profile *read_part(Scope *scope, const char *path, const char *events, bool keeps_addresses)
{
    Profiles read = read_input(scope, path, NULL, events, keeps_addresses);
    if (read.count > 1 || read.items[0]->kind == PROFILE_DIFF)
        scope_fail_at(scope, read.items[0]->path, 0,
                      "this already compares two runs, so it cannot be one of them; give it alone");
    return read.items[0];
}

/* With --separate-threads, callgrind leaves an empty OUT beside OUT-01 or OUT.1-01. An empty OUT
 * beside only OUT.1 is a run that was killed after its first dump. */
static bool is_empty_thread_prefix(const Strings *paths, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size)
        return false;
    for (size_t i = 0; i < paths->count; i++) {
        const char *rest =
            string_starts(paths->items[i], path) ? paths->items[i] + strlen(path) : "";
        if (rest[0] == '-' && char_is_digit(rest[1]))
            return true;
    }
    return false;
}

static void add_run(ProfileSum *sum, const Strings *paths, const char *events)
{
    inputs_refuse_repeats(sum->scope, paths);
    for (size_t i = 0; i < paths->count; i++) {
        if (is_empty_thread_prefix(paths, paths->items[i]))
            continue;
        Scope *scratch = scope_child(sum->scope);
        const Profile *before = sum->profile;
        const Profile *part = read_part(scratch, paths->items[i],
                                        before && !events ? profile_asked(before)->event : events,
                                        sum->run_count > 0);
        /* Cachegrind states no pid, but writes one file for each process. */
        bool is_other_process =
            before && (part->pid != before->pid || string_equal(part->format, "cachegrind"));
        sum_add(sum, part);
        if (is_other_process && !sum->run_count)
            for (Profile *event = sum->profile; event; event = event->next_event)
                strings_add_once(sum->scope, &event->warnings, MIXED_PIDS_WARNING);
        scope_free(scratch);
    }
}

const Profile *load_side(Scope *scope, const Request *request, Side side, const char *events)
{
    const Strings *paths = &request->sides[side];
    if (paths->count == 1)
        return read_part(scope, paths->items[0], events, false);
    Scope *scratch = scope_child(scope);
    ProfileSum sum = sum_new(scope, scratch);
    add_run(&sum, paths, events);
    for (size_t i = 0; i < request->runs[side].count; i++) {
        sum_begin_run(&sum);
        add_run(&sum, &request->runs[side].items[i], events);
    }
    scope_free(scratch);
    assert(sum.profile);
    return sum.profile;
}

const Profile *load_run(Scope *scope, const Strings *paths, const char *events)
{
    return load_side(scope, &(Request){.sides = {*paths}}, BASE, events);
}

bool load_has_side(const Request *request, Side side)
{
    return request->sides[side].count || request->runs[side].count;
}

typedef struct {
    Scope *scope;
    const Request *request;
    Side side;
    const char *events;
    const Profile *profile; /* NULL until it is read. */
} SideJob;

static void side_read(Scope *scope, void *context)
{
    SideJob *job = context;
    job->profile = load_side(scope, job->request, job->side, job->events);
}

static void *side_thread(void *context)
{
    SideJob *job = context;
    if (!job->profile)
        scope_try(job->scope, side_read, job);
    return NULL;
}

static bool is_worth_a_thread(const Request *request)
{
    struct stat status;
    return request->sides[CANDIDATE].count != 1 ||
           (stat(request->sides[CANDIDATE].items[0], &status) == 0 &&
            status.st_size >= THREAD_FROM_BYTES);
}

static ProfilePair read_sides(Scope *scope, const Request *request, const char *events,
                              ProfilePair loaded, bool in_parallel)
{
    SideJob jobs[SIDES];
    for (Side side = BASE; side < SIDES; side++)
        jobs[side] = (SideJob){scope_child(scope), request, side, events, loaded.sides[side]};
    pthread_t thread;
    bool has_thread = in_parallel && is_worth_a_thread(request) &&
                      pthread_create(&thread, NULL, side_thread, &jobs[CANDIDATE]) == 0;
    side_thread(&jobs[BASE]);
    if (has_thread)
        pthread_join(thread, NULL);
    else if (jobs[BASE].profile)
        side_thread(&jobs[CANDIDATE]);
    for (Side side = BASE; side < SIDES; side++)
        if (!jobs[side].profile)
            scope_fail(scope, "%s", scope_error(jobs[side].scope));
    return (ProfilePair){{jobs[BASE].profile, jobs[CANDIDATE].profile}};
}

static ProfilePair read_comparison(Scope *scope, const Request *request, const char *events)
{
    Profiles read = read_input(scope, request->report ? request->id : request->path,
                               request->report, events, false);
    if (read.count == 1 && read.items[0]->kind == PROFILE_RUN)
        scope_fail_at(
            scope, read.items[0]->path, 0,
            "this is one run's profile, not a diff; give two, as in 'symsift BASE CANDIDATE'");
    return (ProfilePair){
        {read.count == SIDES ? read.items[BASE] : NULL, read.items[read.count - 1]}};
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

ProfilePair load_request(Scope *scope, const Request *request, const char *events,
                         ProfilePair loaded, bool in_parallel)
{
    ProfilePair pair = request->report || request->path
                           ? read_comparison(scope, request, events)
                           : read_sides(scope, request, events, loaded, in_parallel);
    const Profile *base = pair.sides[BASE];
    const Profile *candidate = pair.sides[CANDIDATE];
    if (base && base->only_pairs != candidate->only_pairs)
        pair = (ProfilePair){{base = profile_asked(base), candidate = profile_asked(candidate)}};
    if (!base || events || string_equal(base->event, candidate->event))
        return pair;
    return load_request(scope, request, common_event(scope, request, base, candidate),
                        (ProfilePair){0}, in_parallel);
}
