#include <errno.h>
#include <stdlib.h>

#include "base/folder.h"
#include "findings/lines/profiled.h"

/* Folders of a path that are tried as the top of the checkout, from the innermost. */
enum { DEEPEST_SOURCE = 32 };

typedef struct {
    const char *root;
    size_t found, missing; /* Of the files under it. */
} RootVotes;

static const char *real_path(Scope *scope, const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        scope_defer(scope, free, real);
    else if (errno == ENOMEM)
        scope_need(scope, NULL);
    return real;
}

/* Hidden files are no source, and .git/config may hold a token. */
static const char *file_within(Scope *scope, const char *folder, const char *relative)
{
    const char *real = real_path(scope, string_format(scope, "%s%s", folder, relative));
    if (!real || !string_starts(real, folder) || strstr(real + strlen(folder) - 1, "/.") ||
        !path_is_file(real))
        return NULL;
    return real + strlen(folder);
}

const char *path_tidy(Scope *scope, const char *path)
{
    Strings parts = {0};
    char *rest = string_slice(scope, path, strlen(path));
    for (const char *part; (part = strsep(&rest, "/"));) {
        if (string_equal(part, "..") && parts.count &&
            !string_equal(parts.items[parts.count - 1], ".."))
            parts.count--;
        else if (*part && !string_equal(part, "."))
            VEC_PUSH(scope, parts, part);
    }
    return string_format(scope, "%s%s", *path == '/' ? "/" : "", strings_join(scope, &parts, "/"));
}

static void vote(Table *roots, const char *folder, const char *file)
{
    Scope *scratch = scope_child(roots->scope);
    const char *path = path_tidy(scratch, file);
    size_t depth = 0;
    for (size_t start = strlen(path); start-- > 0 && depth < DEEPEST_SOURCE;) {
        if (start ? path[start - 1] != '/' : *path == '/')
            continue;
        depth++;
        Slot *slot = table_put(roots, path, start);
        if (!slot->value)
            slot->value = NEW(roots->scope, RootVotes, 1);
        RootVotes *votes = slot->value;
        votes->root = slot->key;
        if (file_within(scratch, folder, path + start))
            votes->found++;
        else
            votes->missing++;
    }
    scope_free(scratch);
}

/* Above 0 if the first root fits better. Of two nested roots the outer does, since more of each
 * file's path then agrees with the checkout. */
static int fit_order(const RootVotes *a, const RootVotes *b)
{
    if (a->found != b->found)
        return ORDER(a->found, b->found);
    if (string_starts(a->root, b->root) || string_starts(b->root, a->root))
        return ORDER(strlen(b->root), strlen(a->root));
    return ORDER(b->missing, a->missing);
}

static void elect(Scope *scope, const Table *roots, Checkout *checkout)
{
    const Slot *in_place = table_get_string(roots, checkout->folder);
    if (in_place && ((const RootVotes *)in_place->value)->found) {
        checkout->build_root = checkout->folder;
        return;
    }
    const RootVotes *best = NULL;
    for (const Slot *slot = table_first(roots); slot; slot = table_next(slot)) {
        const RootVotes *votes = slot->value;
        /* Some of a build's files are generated, but most are checked out. */
        if (votes->found < votes->missing)
            continue;
        int order = best ? fit_order(votes, best) : 1;
        checkout->is_ambiguous = order < 0 ? checkout->is_ambiguous : order == 0;
        best = order > 0 ? votes : best;
    }
    if (best && !checkout->is_ambiguous)
        checkout->build_root = string_copy(scope, best->root);
}

Checkout checkout_find(Scope *scope, const char *folder, const Strings *files)
{
    const char *real = real_path(scope, folder);
    if (!real || !path_is_folder(real))
        scope_fail_at(scope, folder, 0, "--source needs a folder: %s",
                      strerror(real ? ENOTDIR : errno));
    Checkout checkout = {.folder =
                             string_ends(real, "/") ? real : string_format(scope, "%s/", real)};
    Scope *scratch = scope_child(scope);
    Table roots = {.scope = scratch};
    for (size_t i = 0; i < files->count; i++)
        vote(&roots, checkout.folder, files->items[i]);
    elect(scope, &roots, &checkout);
    scope_free(scratch);
    return checkout;
}

const char *checkout_locate(Scope *scope, const Checkout *checkout, const char *file)
{
    const char *path = path_tidy(scope, file);
    const char *root = checkout->build_root;
    if (root && string_starts(path, root) && (*root || *path != '/'))
        return file_within(scope, checkout->folder, path + strlen(root));
    /* A compiler that was told to drop the build's folder leaves paths from the top. */
    return *path == '/' ? NULL : file_within(scope, checkout->folder, path);
}
