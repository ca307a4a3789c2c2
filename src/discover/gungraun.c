#include "discover/gungraun.h"

#include "base/folder.h"
#include "discover/scenarios.h"

static const char *find_ending(const char *name)
{
    if (!string_starts(name, "callgrind.") && !string_starts(name, "cachegrind.") &&
        !string_starts(name, "dhat."))
        return NULL;
    for (const char *at = strchr(name, '.') + 1; (at = strstr(at, ".out")); at++)
        if (string_equal(at, ".out") || string_equal(at, ".out.old") ||
            string_starts(at, ".out.base@"))
            return at;
    return NULL;
}

const char *gungraun_baseline_of(const char *name)
{
    const char *ending = find_ending(name);
    return !ending                            ? NULL
           : string_equal(ending, ".out")     ? ""
           : string_equal(ending, ".out.old") ? "old"
                                              : strchr(ending, '@') + 1;
}

bool gungraun_owns(Scope *scope, const char *path)
{
    const char *name = path_base(path);
    const char *baseline = gungraun_baseline_of(name);
    if (!baseline || *baseline || name == path)
        return baseline && *baseline;
    const char *folder = path_base(string_slice(scope, path, (size_t)(name - path) - 1));
    return string_starts(strchr(name, '.'), string_format(scope, ".%s.", folder));
}

bool gungraun_names_other_output(const char *name)
{
    static const char *const tools[] = {"dhat.",     "massif.", "memcheck.",
                                        "helgrind.", "drd.",    "exp-bbv."};
    static const char *const kinds[] = {".out", ".log", ".xtree", ".xleak"};
    bool is_of_other_tool = false;
    for (size_t i = 0; i < LENGTH_OF(tools); i++)
        is_of_other_tool |= string_starts(name, tools[i]);
    for (size_t i = 0; is_of_other_tool && i < LENGTH_OF(kinds); i++)
        if (strstr(name, kinds[i]))
            return true;
    return false;
}

/* With child processes, a name is TOOL.BENCHMARK.PID.out. Cachegrind's header states no pid, but
 * the folder has the benchmark's name, which shows whether a last number is part of that. */
static const char *scenario_name(Scope *scope, const char *folder, const char *name)
{
    const char *benchmark = strchr(name, '.') + 1;
    const char *end = find_ending(name);
    if (!string_starts(name, "cachegrind."))
        return string_slice(scope, benchmark, (size_t)(end - benchmark));
    const char *own = path_base(folder);
    const char *pid = string_starts(benchmark, own) ? benchmark + strlen(own) : end;
    bool has_pid = pid < end && *pid == '.' && pid + 1 + strspn(pid + 1, "0123456789") == end;
    return string_slice(scope, name, (size_t)((has_pid ? pid : end) - name));
}

void gungraun_visit(Scope *scope, const char *folder, const Strings *names, const char *place,
                    const char *baseline, Visitor visitor)
{
    Members files[SIDES] = {{0}, {0}};
    bool takes_heap = false;
    for (size_t i = 0; visitor.wants_heap && i < names->count; i++)
        takes_heap |= string_starts(names->items[i], "dhat.") && find_ending(names->items[i]);
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        const char *of = gungraun_baseline_of(name);
        if (!of || (*of && !string_equal(of, baseline)) ||
            string_starts(name, "dhat.") != takes_heap)
            continue;
        VEC_PUSH(scope, files[*of ? BASE : CANDIDATE],
                 (Member){scenario_name(scope, folder, name), path_join(scope, folder, name)});
    }
    Scenarios sides[SIDES];
    bool is_named_by_folder = true;
    for (Side side = BASE; side < SIDES; side++) {
        sides[side] = scenarios_group(scope, &files[side], true, takes_heap);
        for (size_t i = 0; i < sides[side].count; i++)
            is_named_by_folder &= string_equal(sides[side].items[i].name, path_base(place));
    }
    /* A benchmark usually has a folder of its own name, which its id need not repeat. */
    scenarios_visit(
        scope, sides, "",
        is_named_by_folder ? string_slice(scope, place, (size_t)(path_base(place) - place)) : place,
        visitor);
}

static void walk(Scope *outer, const char *folder, const FolderTrail *above, const char *place,
                 const char *baseline, Visitor visitor)
{
    Scope *scope = scope_child(outer);
    const OpenFolder *opened = folder_open(scope, folder, above);
    if (opened->error)
        visitor.visit(visitor.context, &(Request){.id = folder, .error = opened->error});
    Strings names = opened->names;
    gungraun_visit(scope, folder, &names, place, baseline, visitor);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(scope, folder, names.items[i]);
        if (path_is_folder(path))
            walk(scope, path, &opened->trail, path_join(scope, place, names.items[i]), baseline,
                 visitor);
    }
    scope_free(scope);
}

void gungraun_walk(Scope *scope, const char *folder, const char *baseline, Visitor visitor)
{
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/')
        length--;
    walk(scope, string_slice(scope, folder, length), NULL, "", baseline, visitor);
}
