#include "model/request.h"

#include "base/folder.h"

static Strings paths_copy(Scope *scope, const Strings *paths)
{
    Strings copy = {0};
    for (size_t i = 0; i < paths->count; i++)
        VEC_PUSH(scope, copy, string_copy(scope, paths->items[i]));
    return copy;
}

Request request_copy(Scope *scope, const Request *request)
{
    Request copy = {string_copy(scope, request->id),          string_copy(scope, request->scenario),
                    string_copy(scope, request->error),       string_copy(scope, request->report),
                    string_copy(scope, request->path),        .base_total = request->base_total,
                    .meta = string_copy(scope, request->meta)};
    for (Side side = BASE; side < SIDES; side++) {
        copy.sides[side] = paths_copy(scope, &request->sides[side]);
        for (size_t i = 0; i < request->runs[side].count; i++)
            VEC_PUSH(scope, copy.runs[side], paths_copy(scope, &request->runs[side].items[i]));
    }
    copy.base_id = string_copy(scope, request->base_id);
    return copy;
}

static void add_file_name(Scope *scope, Strings *names, const char *path)
{
    const char *name = path_base(path);
    strings_add_once(scope, names, name);
    strings_add_once(scope, names, path_without_gz(scope, name));
}

Strings request_scenarios(Scope *scope, const Request *request)
{
    Strings names = {0};
    if (request->scenario) {
        VEC_PUSH(scope, names, request->scenario);
        return names;
    }
    if (request->id) {
        VEC_PUSH(scope, names, request->id);
        add_file_name(scope, &names, request->id);
    }
    if (request->path)
        add_file_name(scope, &names, request->path);
    for (Side side = BASE; side < SIDES; side++)
        if (request->sides[side].count)
            add_file_name(scope, &names, request->sides[side].items[0]);
    return names;
}
