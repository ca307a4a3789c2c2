/* The user's repository, which is only ever read, and the commits that revisions name in it. */
#ifndef SYMSIFT_REVISIONS_GIT_H
#define SYMSIFT_REVISIONS_GIT_H

#include "model/profile.h"
#include "revisions/program.h"

enum { SHORT_HASH_DIGITS = 12 };

typedef struct {
    const char *root; /* Of the working tree. Both are absolute. */
    const char *git_folder;
    Strings variables; /* NAME=VALUE, for git. */
} Repository;

typedef struct {
    const char *hash;  /* NULL for the working tree. */
    const char *label; /* For people. */
} GitCommit;

typedef VEC(GitCommit) GitCommits;

ProgramOutcome git_try(Scope *scope, const Repository *repository, Strings words);
/* The output. If git fails, so does this, with git's message. */
Text git_run(Scope *scope, const Repository *repository, Strings words);
/* The same, without the last newline. */
const char *git_line(Scope *scope, const Repository *repository, Strings words);
/* The full hash, or NULL if the repository has no such commit. */
const char *git_commit_named(Scope *scope, const Repository *repository, const char *name);

/* The repository around the current folder, whose path in it becomes `prefix`. The variables that
 * would point git or a build at it are taken out of our environment. */
Repository repository_find(Scope *scope, const char **prefix);
/* The two sides that these operands mean to `git diff`. */
void repository_sides(Scope *scope, const Repository *repository, const Strings *operands,
                      GitCommit sides[SIDES]);
/* The first commit, and then the first parents that lead from it to the last. */
GitCommits repository_range(Scope *scope, const Repository *repository, const char *first,
                            const char *last);

#endif
