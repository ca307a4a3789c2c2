/* Checks on the paths of a command line, before anything is read or written. */
#include "cli/commands.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"

/* An empty file has nothing to lose. */
static bool would_replace(const Options *options, struct stat *output)
{
    return options->output && stat(options->output, output) == 0 && S_ISREG(output->st_mode) &&
           output->st_size > 0;
}

static bool is_output(const char *path, const struct stat *output)
{
    struct stat input;
    return (string_equal(path, "-") ? fstat(STDIN_FILENO, &input) : stat(path, &input)) == 0 &&
           input.st_dev == output->st_dev && input.st_ino == output->st_ino;
}

void paths_check_input(Scope *scope, const Options *options, const char *input)
{
    struct stat output;
    if (would_replace(options, &output) && is_output(input, &output))
        scope_fail_at(scope, options->output, 0,
                      "this is an input too; give --output another file");
}

/* By the files themselves and not by their names, so that links are followed as readers do. */
static bool folder_holds(Scope *scope, const char *path, const FolderTrail *outer,
                         const struct stat *output)
{
    Scope *scratch = scope_child(scope);
    const OpenFolder *folder = folder_open(scratch, path, outer);
    bool holds = false;
    for (size_t i = 0; !holds && i < folder->names.count; i++) {
        const char *child = path_join(scratch, path, folder->names.items[i]);
        holds = path_is_folder(child) ? folder_holds(scratch, child, &folder->trail, output)
                                      : is_output(child, output);
    }
    scope_free(scratch);
    return holds;
}

static bool is_earlier_report(const char *path)
{
    char start[64] = "";
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool was_read = descriptor >= 0 && read(descriptor, start, sizeof start - 1) > 0;
    if (descriptor >= 0)
        close(descriptor);
    return was_read && render_is_report(start);
}

static void check_folder(Scope *scope, const Options *options, const char *folder)
{
    struct stat output;
    if (would_replace(options, &output) && path_is_folder(folder) &&
        !is_earlier_report(options->output) && folder_holds(scope, folder, NULL, &output))
        scope_fail_at(scope, options->output, 0,
                      "this is an input too, as part of %s; give --output another file", folder);
}

void paths_check(Scope *scope, const Options *options)
{
    const char *singles[] = {options->records, options->against, options->order, options->patch};
    const Strings lists[] = {options->operands,         options->sides[BASE],
                             options->sides[CANDIDATE], options->rule_paths,
                             options->thresholds,       {singles, LENGTH_OF(singles), 0}};
    /* What follows the folder of a recording is another program's command line. */
    if (options->command == COMMAND_RECORD)
        return;
    size_t from_stdin = 0;
    for (size_t list = 0; list < LENGTH_OF(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            const char *path = lists[list].items[i];
            if (!path)
                continue;
            from_stdin += string_equal(path, "-");
            paths_check_input(scope, options, path);
            check_folder(scope, options, path);
        }
    }
    if (from_stdin > 1)
        scope_fail(scope, "standard input (-) can be given only once");
    if (options->operands.count <= (options->command == COMMAND_EXPLAIN))
        paths_check_input(scope, options, "-");
}
