#include "discover/gungraun.h"

#include "base/folder.h"
#include "discover/scenarios.h"

static const char *find_ending(const char *name)
{
    if (!string_starts(name, "callgrind.") && !string_starts(name, "cachegrind."))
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

void gungraun_visit(Scope *scope, const char *folder, const Strings *names, const char *place,
                    const char *baseline, Visitor visitor)
{
    Members files[SIDES] = {{0}, {0}};
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        const char *of = gungraun_baseline_of(name);
        if (!of || (*of && !string_equal(of, baseline)))
            continue;
        const char *start = string_starts(name, "callgrind.") ? strchr(name, '.') + 1 : name;
        VEC_PUSH(scope, files[*of ? BASE : CANDIDATE],
                 (Member){string_slice(scope, start, (size_t)(find_ending(name) - start)),
                          path_join(scope, folder, name)});
    }
    Scenarios sides[SIDES];
    bool is_named_by_folder = true;
    for (Side side = BASE; side < SIDES; side++) {
        sides[side] = scenarios_group(scope, &files[side], true);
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
    walk(scope, folder, NULL, "", baseline, visitor);
}
