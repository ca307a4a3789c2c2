#include "revisions/git.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"
#include "record/process.h"

#define SHALLOW_ADVICE                                                                             \
    "; this clone is shallow, so fetch more of it, as with 'git fetch --unshallow'"

ProgramOutcome git_try(Scope *scope, const Repository *repository, Strings words)
{
    Strings all = {0};
    words_append(scope, &all, repository->variables);
    /* With its folder named, git does not ask who owns it. */
    words_append(scope, &all,
                 WORDS(scope, "GIT_OPTIONAL_LOCKS=0", "GIT_LFS_SKIP_SMUDGE=1", "git", "--git-dir",
                       repository->git_folder, "--work-tree", repository->root, "-c",
                       "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c",
                       "core.splitIndex=false", "-c", "submodule.recurse=false", "-c",
                       "protocol.allow=never"));
    words_append(scope, &all, words);
    return program_run(scope, repository->root, &all, false);
}

Text git_run(Scope *scope, const Repository *repository, Strings words)
{
    ProgramOutcome outcome = git_try(scope, repository, words);
    if (outcome.status)
        scope_fail_at(scope, repository->root, 0, "'git %s' failed: %s",
                      strings_join(scope, &words, " "), outcome.errors);
    return outcome.output;
}

static const char *without_newline(Text text)
{
    return string_slice(text.scope, text_string(&text), text.length ? text.length - 1 : 0);
}

const char *git_line(Scope *scope, const Repository *repository, Strings words)
{
    return without_newline(git_run(scope, repository, words));
}

static const char *object_named(Scope *scope, const Repository *repository, const char *name)
{
    ProgramOutcome outcome = git_try(
        scope, repository, WORDS(scope, "rev-parse", "--verify", "-q", "--end-of-options", name));
    return outcome.status || *name == '^' ? NULL : without_newline(outcome.output);
}

const char *git_commit_named(Scope *scope, const Repository *repository, const char *name)
{
    /* In two steps, since a name such as ":/text" would take the suffix for more text. */
    const char *object = object_named(scope, repository, name);
    return object ? object_named(scope, repository, string_format(scope, "%s^{commit}", object))
                  : NULL;
}

/* Git refuses another user's checkout, as a container's root finds it. Whoever asks to build the
 * folder that they are in trusts its owner, but not one who put a .git somewhere above it. */
static const char *trusted_root(Scope *scope)
{
    char folder[PATH_MAX];
    struct stat here;
    struct stat found;
    if (!getcwd(folder, sizeof folder) || stat(folder, &here) != 0)
        scope_fail(scope, "cannot find the current folder: %s", strerror(errno));
    for (char *end = folder + strlen(folder); end; end = strrchr(folder, '/')) {
        *end = '\0';
        if (lstat(string_format(scope, "%s/.git", folder), &found) == 0)
            return found.st_uid == here.st_uid ? string_copy(scope, folder) : NULL;
    }
    return NULL;
}

Repository repository_find(Scope *scope, const char **prefix)
{
    if (!program_find(scope, "git"))
        scope_fail(scope, "revisions need git, which is not on PATH; install it");
    const char *trusted = trusted_root(scope);
    Strings words = WORDS(scope, "git");
    if (trusted)
        words_append(scope, &words,
                     WORDS(scope, "-c", string_format(scope, "safe.directory=%s", trusted)));
    words_append(scope, &words,
                 WORDS(scope, "rev-parse", "--show-toplevel", "--absolute-git-dir",
                       "--local-env-vars", "--show-prefix"));
    ProgramOutcome outcome = program_run(scope, ".", &words, false);
    Strings lines = text_pieces(&outcome.output, '\n');
    if (outcome.status || lines.count < 2)
        scope_fail(scope,
                   "run this in the working tree of a git repository, or give 'symsift BASE "
                   "CANDIDATE' two profiles; git says: %.*s",
                   (int)strcspn(outcome.errors, "\n"), outcome.errors);
    *prefix = "";
    for (size_t i = 2; i < lines.count; i++) {
        if (string_ends(lines.items[i], "/"))
            *prefix = lines.items[i];
        else if (!string_starts(lines.items[i], "GIT_CONFIG_"))
            unsetenv(lines.items[i]);
    }
    return (Repository){.root = lines.items[0], .git_folder = lines.items[1]};
}

static const char *shallow_advice(Scope *scope, const Repository *repository, const char *otherwise)
{
    const char *answer =
        git_line(scope, repository, WORDS(scope, "rev-parse", "--is-shallow-repository"));
    return string_equal(answer, "true") ? SHALLOW_ADVICE : otherwise;
}

static GitCommit commit_of(Scope *scope, const Repository *repository, const char *name)
{
    name = *name ? name : "HEAD";
    const char *hash = git_commit_named(scope, repository, name);
    if (!hash && string_equal(name, "HEAD"))
        scope_fail(scope, "this branch has no commit yet, so there is nothing to compare with");
    if (!hash)
        scope_fail(scope, "'%s' is no commit of this repository%s", name,
                   shallow_advice(scope, repository,
                                  "; check its spelling or fetch it, and put a command after --"));
    return (GitCommit){hash, name};
}

static GitCommit merge_base(Scope *scope, const Repository *repository, GitCommit a, GitCommit b)
{
    ProgramOutcome outcome = git_try(scope, repository, WORDS(scope, "merge-base", a.hash, b.hash));
    if (outcome.status)
        scope_fail(scope, "'%s' and '%s' have no commit in common%s", a.label, b.label,
                   shallow_advice(scope, repository, "; name the two sides apart"));
    return (GitCommit){without_newline(outcome.output),
                       string_format(scope, "the merge base with %s", a.label)};
}

void repository_sides(Scope *scope, const Repository *repository, const Strings *operands,
                      GitCommit sides[SIDES])
{
    if (operands->count > SIDES)
        scope_fail(scope, "give at most two revisions, and put the command after --");
    const char *first = operands->count ? operands->items[0] : "";
    const char *dots = operands->count == 1 ? strstr(first, "..") : NULL;
    if (!dots) {
        sides[BASE] = commit_of(scope, repository, first);
        sides[CANDIDATE] = operands->count == SIDES
                               ? commit_of(scope, repository, operands->items[CANDIDATE])
                               : (GitCommit){NULL, "the working tree"};
        return;
    }
    bool has_three = dots[2] == '.';
    sides[BASE] = commit_of(scope, repository, string_slice(scope, first, (size_t)(dots - first)));
    sides[CANDIDATE] = commit_of(scope, repository, dots + 2 + has_three);
    if (has_three)
        sides[BASE] = merge_base(scope, repository, sides[BASE], sides[CANDIDATE]);
}

GitCommits repository_range(Scope *scope, const Repository *repository, const char *first,
                            const char *last)
{
    GitCommit good = commit_of(scope, repository, first);
    GitCommit bad = commit_of(scope, repository, last);
    if (string_equal(good.hash, bad.hash))
        scope_fail(scope, "'%s' and '%s' are the same commit", first, last);
    if (git_try(scope, repository, WORDS(scope, "merge-base", "--is-ancestor", good.hash, bad.hash))
            .status)
        scope_fail(scope, "'%s' is no ancestor of '%s'%s", first, last,
                   shallow_advice(scope, repository,
                                  "; give the older first or, if they are on two branches, start "
                                  "from their 'git merge-base'"));
    GitCommits commits = {0};
    VEC_PUSH(scope, commits, good);
    Text list = git_run(scope, repository,
                        WORDS(scope, "rev-list", "--first-parent", "--reverse", "--format=%h %s",
                              string_format(scope, "%s..%s", good.hash, bad.hash), "--"));
    /* Each has a line "commit HASH", and then one in our format. */
    Strings lines = text_pieces(&list, '\n');
    for (size_t i = 0; i + 1 < lines.count; i += 2) {
        const char *hash = lines.items[i] + strlen("commit ");
        /* If the good commit was merged in, those before the merge do not descend from it. */
        if (commits.count > 1 ||
            !git_try(scope, repository,
                     WORDS(scope, "merge-base", "--is-ancestor", good.hash, hash))
                 .status)
            VEC_PUSH(scope, commits, (GitCommit){hash, lines.items[i + 1]});
    }
    return commits;
}
