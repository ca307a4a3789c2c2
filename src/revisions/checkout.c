#include "revisions/checkout.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"
#include "revisions/cache.h"

#define SUBMODULE_MODE "160000 "
#define LFS_POINTER_START "version https://git-lfs.github.com/spec/"

enum { LFS_POINTER_MOST_BYTES = 1024 };

static Repository repository_at(Scope *scope, const char *folder)
{
    /* We write HEAD and the tags as plain files. */
    return (Repository){folder, path_join(scope, folder, ".git"),
                        WORDS(scope, "GIT_DEFAULT_REF_FORMAT=files")};
}

static const char *git_path(Scope *scope, const Repository *repository, const char *name)
{
    const char *path = git_line(scope, repository, WORDS(scope, "rev-parse", "--git-path", name));
    return *path == '/' ? path : path_join(scope, repository->root, path);
}

/* The copy gets the source's tags too, since many builds ask `git describe` for a version. */
static void borrow_objects(Scope *scope, const Repository *source, const char *objects,
                           const Repository *copy)
{
    const char *own = copy->git_folder;
    if (!path_is_folder(own)) {
        const char *format =
            git_line(scope, source, WORDS(scope, "rev-parse", "--show-object-format"));
        folder_make(scope, copy->root);
        git_run(scope, copy, WORDS(scope, "init", "-q", "--template=", "--object-format", format));
        /* The folder is renamed while it is in use. */
        git_try(scope, copy, WORDS(scope, "config", "--unset", "core.worktree"));
    }
    file_write(scope, path_join(scope, own, "objects/info/alternates"),
               string_format(scope, "%s\n", objects));
    Text tags =
        git_run(scope, source,
                WORDS(scope, "for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"));
    file_write(scope, path_join(scope, own, "packed-refs"), text_string(&tags));
    const char *shallow = file_read(scope, path_join(scope, objects, "../shallow"));
    if (shallow)
        file_write(scope, path_join(scope, own, "shallow"), shallow);
    else
        unlink(path_join(scope, own, "shallow"));
}

/* Commits the working tree with a copy of the index, and with all that is new kept in the copy. */
static const char *commit_working_tree(Scope *scope, const Repository *source,
                                       const Repository *copy)
{
    const char *index = path_join(scope, copy->git_folder, "working-index");
    unlink(index);
    /* Git goes by the index's time to know which files to look at again. */
    Strings words = WORDS(scope, "cp", "-p", "--", git_path(scope, source, "index"), index);
    program_run(scope, "/", &words, false);
    Repository aside = *source;
    aside.variables =
        WORDS(scope, string_format(scope, "GIT_INDEX_FILE=%s", index),
              string_format(scope, "GIT_OBJECT_DIRECTORY=%s/objects", copy->git_folder),
              "GIT_AUTHOR_NAME=symsift", "GIT_AUTHOR_EMAIL=", "GIT_AUTHOR_DATE=@0 +0000",
              "GIT_COMMITTER_NAME=symsift", "GIT_COMMITTER_EMAIL=", "GIT_COMMITTER_DATE=@0 +0000");
    git_run(scope, &aside,
            WORDS(scope, "-c", string_format(scope, "lfs.storage=%s/lfs", copy->git_folder), "-c",
                  "core.safecrlf=false", "add", "--all"));
    const char *tree = git_line(scope, &aside, WORDS(scope, "write-tree"));
    const char *head = git_line(scope, source, WORDS(scope, "rev-parse", "HEAD"));
    if (string_equal(tree, git_line(scope, source, WORDS(scope, "rev-parse", "HEAD^{tree}"))))
        return head;
    return git_line(
        scope, &aside,
        WORDS(scope, "commit-tree", "--no-gpg-sign", "-p", head, "-m", "The working tree", tree));
}

static bool is_compiled_alone(const char *path)
{
    static const char *const endings[] = {".c", ".cc", ".cpp", ".cxx", ".rs", ".go"};
    for (size_t i = 0; i < LENGTH_OF(endings); i++)
        if (string_ends(path, endings[i]))
            return true;
    return false;
}

static Staleness staleness_for(Scope *scope, const Repository *copy, const char *hash)
{
    Text list = git_run(scope, copy,
                        WORDS(scope, "diff-index", "--cached", "-R", "--no-renames",
                              "--name-status", "--ignore-submodules=none", "-z", hash, "--"));
    Strings pieces = text_pieces(&list, '\0');
    Staleness staleness = STALE_SOURCES;
    for (size_t i = 0; i + 1 < pieces.count; i += 2) {
        if (strchr("DT", *pieces.items[i]))
            return STALE_ALL;
        if (!is_compiled_alone(pieces.items[i + 1]))
            staleness = STALE_OTHERS;
    }
    return staleness;
}

/* A submodule's clone is in the working tree or, if it is not checked out now, under its name. */
static bool submodule_find(Scope *scope, const Repository *source, const Repository *copy,
                           const char *path, Repository *found)
{
    *found = repository_at(scope, path_join(scope, source->root, path));
    if (access(found->git_folder, F_OK) == 0)
        return true;
    Text list = git_try(scope, copy,
                        WORDS(scope, "config", "--file", ".gitmodules", "-z", "--get-regexp",
                              "^submodule\\..*\\.path$"))
                    .output;
    Strings entries = text_pieces(&list, '\0');
    const char *ending = string_format(scope, ".path\n%s", path);
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i] + strlen("submodule.");
        if (!string_ends(name, ending) || strstr(name, ".."))
            continue;
        const char *folder = git_path(
            scope, source,
            string_format(scope, "modules/%.*s", (int)(strlen(name) - strlen(ending)), name));
        *found = (Repository){.root = folder, .git_folder = folder};
        return path_is_folder(folder);
    }
    return false;
}

static const char *check_out(Scope *scope, const Repository *source, const char *hash,
                             const char *folder, FilledFolder *checkout);

/* `entry` is "MODE HASH STAGE\tPATH". */
static void check_out_submodule(Scope *scope, const Repository *source, const Repository *copy,
                                const char *entry, bool is_working, FilledFolder *checkout)
{
    const char *path = strchr(entry, '\t') + 1;
    const char *hash = entry + strlen(SUBMODULE_MODE);
    hash = string_slice(scope, hash, strcspn(hash, " "));
    Repository inner;
    if (!submodule_find(scope, source, copy, path, &inner)) {
        VEC_PUSH(scope, checkout->absent_submodules, path);
        return;
    }
    if (!git_commit_named(scope, &inner, hash))
        scope_fail(scope,
                   "the submodule '%s' lacks the commit %s; run 'git fetch' in it, with "
                   "--unshallow if it is shallow",
                   path, hash);
    bool has_files = !string_equal(inner.root, inner.git_folder);
    check_out(scope, &inner, is_working && has_files ? NULL : hash,
              path_join(scope, copy->root, path), checkout);
}

/* Git LFS looks for a file beside the objects that we borrow, and this command fetches none.
 * Returns whether the source has any such files. */
static bool fill_large_files(Scope *scope, const char *objects, const Repository *copy)
{
    if (!path_is_folder(path_join(scope, objects, "../lfs/objects")))
        return false;
    git_try(scope, copy, WORDS(scope, "lfs", "install", "--local", "--skip-smudge", "--skip-repo"));
    git_try(scope, copy, WORDS(scope, "lfs", "checkout"));
    return true;
}

static bool is_lfs_pointer(Scope *scope, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > LFS_POINTER_MOST_BYTES)
        return false;
    const char *text = file_read(scope, path);
    return text && string_starts(text, LFS_POINTER_START);
}

/* A benchmark would read the pointer on one side and the real file on the other, and not notice. */
static void drop_lone_pointer(Scope *scope, const Repository *source, const Repository *copy,
                              const char *name, FilledFolder *checkout)
{
    const char *path = path_join(scope, copy->root, name);
    if (is_lfs_pointer(scope, path) &&
        !is_lfs_pointer(scope, path_join(scope, source->root, name))) {
        unlink(path);
        VEC_PUSH(scope, checkout->absent_large_files, name);
    }
}

static void write_files(Scope *scope, const Repository *source, const Repository *copy,
                        const char *hash)
{
    /* Or a file that was only touched would be written again, and so built again. */
    git_try(scope, copy, WORDS(scope, "update-index", "-q", "--refresh"));
    ProgramOutcome outcome = git_try(scope, copy, WORDS(scope, "read-tree", "--reset", "-u", hash));
    if (!outcome.status)
        return;
    if (!git_try(scope, source, WORDS(scope, "config", "--get-regexp", "^remote\\..*\\.promisor$"))
             .status)
        scope_fail_at(
            scope, source->root, 0,
            "this partial clone lacks files of %s; 'git diff --shortstat %s' fetches them", hash,
            hash);
    scope_fail(scope, "cannot check out %s: %s", hash, outcome.errors);
}

static const char *check_out(Scope *scope, const Repository *source, const char *hash,
                             const char *folder, FilledFolder *checkout)
{
    Repository copy = repository_at(scope, folder);
    const char *objects = git_path(scope, source, "objects");
    borrow_objects(scope, source, objects, &copy);
    bool is_working = !hash;
    hash = is_working ? commit_working_tree(scope, source, &copy) : hash;
    file_write(scope, path_join(scope, copy.git_folder, "HEAD"),
               string_format(scope, "%s\n", hash));
    Staleness staleness = staleness_for(scope, &copy, hash);
    checkout->staleness = staleness > checkout->staleness ? staleness : checkout->staleness;
    write_files(scope, source, &copy, hash);
    bool has_large_files = fill_large_files(scope, objects, &copy);

    Text list = git_run(scope, &copy, WORDS(scope, "ls-files", "--stage", "-z"));
    Strings entries = text_pieces(&list, '\0');
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        const char *name = strchr(entry, '\t') + 1;
        if (string_starts(entry, SUBMODULE_MODE))
            check_out_submodule(scope, source, &copy, entry, is_working, checkout);
        else if (has_large_files)
            drop_lone_pointer(scope, source, &copy, name, checkout);
        VEC_PUSH(scope, checkout->files, path_join(scope, folder, name));
    }
    return hash;
}

FilledFolder checkout_make(Scope *scope, const Repository *source, const char *hash,
                           const char *folder)
{
    FilledFolder checkout = {0};
    checkout.hash = check_out(scope, source, hash, folder, &checkout);
    return checkout;
}

Text checkout_diff(Scope *scope, const char *folder, const char *base)
{
    Repository copy = repository_at(scope, folder);
    /* Unlike `git diff`, this takes no notice of the user's settings. */
    return git_run(scope, &copy, WORDS(scope, "diff-tree", "-r", "-p", "-M", base, "HEAD", "--"));
}
