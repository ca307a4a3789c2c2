#include "compare/load.h"

#include <sys/stat.h>

#include "base/folder.h"
#include "base/halves.h"
#include "compare/input_checks.h"
#include "read/sum.h"

/* Below this size, starting a thread takes longer than it saves. */
enum { THREAD_FROM_BYTES = 131072 };

static Profiles read_input(Scope *scope, const char *path, const char *text, ReadOptions options)
{
    Scope *scratch = scope_child(scope);
    Source *source =
        text ? source_from_memory(scratch, path, text, strlen(text)) : source_open(scratch, path);
    Profiles profiles = read_profiles(scope, source, options);
    scope_free(scratch);
    return profiles;
}

static Profile *read_part(Scope *scope, const char *path, ReadOptions options)
{
    Profiles read = read_input(scope, path, NULL, options);
    if (read.count > 1 || read.items[0]->kind == PROFILE_DIFF)
        scope_fail_at(scope, read.items[0]->path, 0,
                      "this already compares two runs, so it cannot be one of them; give it alone");
    return read.items[0];
}

/* Whether what follows a profile's name is "-THREAD" or ".PART-THREAD". */
static bool is_thread_suffix(const char *suffix)
{
    static const char digits[] = "0123456789";
    if (suffix[0] == '.' && char_is_digit(suffix[1]))
        suffix += 1 + strspn(suffix + 1, digits);
    return suffix[0] == '-' && char_is_digit(suffix[1]) && !suffix[1 + strspn(suffix + 1, digits)];
}

/* With --separate-threads, callgrind leaves OUT empty and writes OUT-01, OUT-02 and so on. Without
 * OUT-01, an empty OUT is a run that was killed, whatever dumps it left. */
static Strings thread_files(Scope *scope, const char *path)
{
    Strings threads = {0};
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size ||
        !path_is_file(string_format(scope, "%s-01", path)))
        return threads;
    const char *name = path_base(path);
    const char *folder = string_slice(scope, path, (size_t)(name - path));
    Strings names = folder_list(scope, *folder ? folder : ".");
    for (size_t i = 0; i < names.count; i++)
        if (string_starts(names.items[i], name) && is_thread_suffix(names.items[i] + strlen(name)))
            VEC_PUSH(scope, threads, string_format(scope, "%s%s", folder, names.items[i]));
    return threads;
}

Strings load_files_of_run(Scope *scope, const Strings *paths)
{
    Strings files = {0};
    for (size_t i = 0; i < paths->count; i++) {
        Strings threads = thread_files(scope, paths->items[i]);
        for (size_t j = 0; j < threads.count; j++)
            if (!strings_have(paths, threads.items[j]))
                VEC_PUSH(scope, files, threads.items[j]);
        if (!threads.count)
            VEC_PUSH(scope, files, paths->items[i]);
    }
    return files;
}

/* A process with the command of an earlier one is a fork, or was left by an earlier run. Either
 * way some work is in the sum twice. `commands` has the pid that was last seen with each. */
static void note_process(ProfileSum *sum, Table *commands, const Profile *part, bool is_first)
{
    Slot *slot = table_put_string(commands, part->command ? part->command : "");
    bool is_whole = part->is_whole_process;
    bool repeats = slot->number && (is_whole || slot->number != (size_t)part->pid + 1);
    slot->number = (size_t)part->pid + 1;
    if (is_first || !(is_whole || part->pid != sum->profile->pid))
        return;
    for (size_t event = 0; event < sum->profile->event_count; event++) {
        strings_add_once(sum->scope, &sum->profile[event].warnings, MIXED_PIDS_WARNING);
        if (repeats)
            strings_add_once(sum->scope, &sum->profile[event].doubts, MIXED_PIDS_WARNING);
    }
}

/* Says whether an earlier profile of the run started this process, which then repeats nothing. A
 * slot's number is 1 while its child has not been seen. */
static bool note_children(Table *children, const Profile *part)
{
    for (size_t i = 0; i < part->children.count; i++) {
        Slot *slot = table_put(children, &part->children.items[i], sizeof part->pid);
        slot->number += !slot->number;
    }
    Slot *own = table_get(children, &part->pid, sizeof part->pid);
    if (own)
        own->number = 2;
    return own != NULL;
}

static void count_lost_children(const Table *children, Profile *profile)
{
    for (const Slot *slot = table_first(children); slot; slot = table_next(slot))
        for (size_t event = 0; event < profile->event_count; event++)
            profile[event].lost_children += slot->number == 1;
}

static void add_run(ProfileSum *sum, const Strings *paths, ReadOptions options)
{
    Table commands = {.scope = scope_child(sum->scope)};
    Table children = commands;
    inputs_refuse_repeats(sum->scope, paths);
    options.keeps_addresses = sum->run_count > 0;
    for (size_t i = 0; i < paths->count; i++) {
        Scope *scratch = scope_child(sum->scope);
        const Profile *before = sum->profile;
        if (before && !options.events)
            options.events = profile_asked(before)->event;
        const Profile *part = read_part(scratch, paths->items[i], options);
        sum_add(sum, part);
        if (!sum->run_count && !note_children(&children, part))
            note_process(sum, &commands, part, !before);
        scope_free(scratch);
    }
    count_lost_children(&children, sum->profile);
    scope_free(commands.scope);
}

const Profile *load_side(Scope *scope, const Request *request, Side side, ReadOptions options)
{
    Scope *scratch = scope_child(scope);
    Strings files = load_files_of_run(scratch, &request->sides[side]);
    ProfileSum sum = sum_new(scope, scratch);
    if (files.count == 1)
        sum.profile = read_part(scope, files.items[0], options);
    else
        add_run(&sum, &files, options);
    for (size_t i = 0; i < request->runs[side].count; i++) {
        files = load_files_of_run(scratch, &request->runs[side].items[i]);
        sum_begin_run(&sum);
        add_run(&sum, &files, options);
    }
    scope_free(scratch);
    assert(sum.profile);
    return sum.profile;
}

const Profile *load_run(Scope *scope, const Strings *paths, ReadOptions options)
{
    return load_side(scope, &(Request){.sides = {*paths}}, BASE, options);
}

bool load_has_side(const Request *request, Side side)
{
    return request->sides[side].count || request->runs[side].count;
}

typedef struct {
    const Request *request;
    ReadOptions options;
    ProfilePair pair; /* A side is NULL until it is read. */
} SideReading;

static void read_side(Scope *scope, void *context, size_t side)
{
    SideReading *reading = context;
    if (!reading->pair.sides[side])
        reading->pair.sides[side] =
            load_side(scope, reading->request, (Side)side, reading->options);
}

static bool is_worth_a_thread(const Request *request)
{
    struct stat status;
    return request->sides[CANDIDATE].count != 1 ||
           (stat(request->sides[CANDIDATE].items[0], &status) == 0 &&
            status.st_size >= THREAD_FROM_BYTES);
}

static ProfilePair read_sides(Scope *scope, const Request *request, ReadOptions options,
                              ProfilePair loaded, bool in_parallel)
{
    SideReading reading = {request, options, loaded};
    halves_run(scope, in_parallel && is_worth_a_thread(request), read_side, &reading);
    return reading.pair;
}

static ProfilePair read_comparison(Scope *scope, const Request *request, ReadOptions options)
{
    Profiles read =
        read_input(scope, request->report ? request->id : request->path, request->report, options);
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

ProfilePair load_request(Scope *scope, const Request *request, ReadOptions options,
                         ProfilePair loaded, bool in_parallel)
{
    ProfilePair pair = request->report || request->path
                           ? read_comparison(scope, request, options)
                           : read_sides(scope, request, options, loaded, in_parallel);
    const Profile *base = pair.sides[BASE];
    const Profile *candidate = pair.sides[CANDIDATE];
    if (base && base->only_pairs != candidate->only_pairs)
        pair = (ProfilePair){{base = profile_asked(base), candidate = profile_asked(candidate)}};
    if (base && !options.events && !string_equal(base->event, candidate->event)) {
        options.events = common_event(scope, request, base, candidate);
        return load_request(scope, request, options, (ProfilePair){0}, in_parallel);
    }
    if (base)
        profiles_check_events(scope, base, candidate);
    return pair;
}
