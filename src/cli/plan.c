/* How a revision is built and run: what the command line says, and for the rest what it saves. */
#include "base/folder.h"
#include "cli/commands.h"

#define NAME_START "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

/* The name becomes a folder's. */
static void check_name(Scope *scope, const BuildPlan *plan, const char *name)
{
    if (!strspn(name, NAME_START) || name[strspn(name, NAME_START ".-")])
        scope_fail(scope, "a benchmark's name has only letters, digits and _.-, unlike '%s'", name);
    for (size_t i = 0; i < plan->benchmarks.count; i++)
        if (string_equal(plan->benchmarks.items[i].whole.folder, name))
            scope_fail(scope, "two benchmarks are named '%s'", name);
}

static void add_benchmark(const Planner *planner, BuildPlan *plan, const Options *options,
                          const char *name, Strings command)
{
    Scope *scope = planner->session->scope;
    const char *program = command.items[0];
    if (string_starts(program, string_format(scope, "%s/", planner->root)))
        scope_fail_at(scope, program, 0,
                      "both sides would run this same file; give its path in the checkout, as "
                      "in ./%s",
                      path_base(program));
    VEC_PUSH(scope, plan->benchmarks, record_benchmark_of(scope, options, name, command));
}

static void add_typed_benchmarks(const Planner *planner, BuildPlan *plan, const Options *options)
{
    Scope *scope = planner->session->scope;
    if (planner->command.count && options->benchmarks.count)
        scope_fail(scope, "give either --bench, or a command after --");
    if (planner->command.count)
        add_benchmark(planner, plan, options, "", planner->command);
    for (size_t i = 0; i < options->benchmarks.count; i++) {
        const char *line = options->benchmarks.items[i];
        const char *colon = strchr(line, ':');
        if (!colon)
            scope_fail(scope, "--bench takes 'NAME: COMMAND', not '%s'", line);
        const char *name = string_slice(scope, line, (size_t)(colon - line));
        check_name(scope, plan, name);
        add_benchmark(planner, plan, options, name, command_split(scope, colon + 1));
    }
}

static void add_saved_benchmark(const Planner *planner, BuildPlan *plan, const SavedOptions *saved,
                                const SavedOption *first)
{
    Scope *scope = planner->session->scope;
    const char *name = first->benchmark;
    const char *command = NULL;
    for (size_t i = 0; i < saved->options.count; i++) {
        const SavedOption *option = &saved->options.items[i];
        if (!option->benchmark || !string_equal(option->benchmark, name) ||
            !string_equal(option->key, "command"))
            continue;
        if (command)
            scope_fail_at(scope, saved->label, option->line, "two benchmarks are named '%s'", name);
        command = option->value;
    }
    if (!command)
        scope_fail_at(scope, saved->label, first->line, "the benchmark '%s' has no command", name);
    Options options = planner->typed;
    options_take_saved(scope, &options, saved, SAVED_BENCHMARK, name);
    options_take_saved(scope, &options, saved, SAVED_RUNNING, NULL);
    check_name(scope, plan, name);
    add_benchmark(planner, plan, &options, name, command_split(scope, command));
}

static void add_saved_benchmarks(const Planner *planner, BuildPlan *plan, const SavedOptions *saved)
{
    Strings names = {0};
    for (size_t i = 0; saved && i < saved->options.count; i++) {
        const SavedOption *option = &saved->options.items[i];
        if (option->benchmark && !strings_have(&names, option->benchmark)) {
            VEC_PUSH(planner->session->scope, names, option->benchmark);
            add_saved_benchmark(planner, plan, saved, option);
        }
    }
}

bool path_leaves_repository(const char *path)
{
    int depth = 0;
    for (const char *at = path; *at && depth >= 0; at += strspn(at, "/")) {
        size_t length = strcspn(at, "/");
        size_t dots = strspn(at, ".");
        depth += length == dots && dots <= 2 ? 1 - (int)dots : 1;
        at += length;
    }
    return *path == '/' || depth < 0;
}

/* A command that is typed runs where it is typed, and one that is saved where its file says. */
static const char *folder_for(const Planner *planner, const Options *options, bool is_typed)
{
    const char *folder = options->directory ? options->directory : "";
    if (path_leaves_repository(folder))
        scope_fail(planner->session->scope,
                   "the directory is a folder of the repository, named from its root, unlike '%s'",
                   folder);
    return is_typed && !planner->typed.directory ? planner->prefix : folder;
}

BuildPlan plan_make(void *context, const SavedOptions *saved)
{
    const Planner *planner = context;
    Scope *scope = planner->session->scope;
    Options options = planner->typed;
    options_take_saved(scope, &options, saved, SAVED_RUNNING, NULL);
    BuildPlan plan = {.recording =
                          record_recording_of(scope, &options, planner->session->settings.jobs)};
    for (size_t i = 0; i < options.builds.count; i++)
        VEC_PUSH(scope, plan.builds, command_split(scope, options.builds.items[i]));
    add_typed_benchmarks(planner, &plan, &options);
    plan.build_folder = folder_for(planner, &options, planner->typed.builds.count > 0);
    plan.run_folder = folder_for(planner, &options, plan.benchmarks.count > 0);
    if (!plan.benchmarks.count)
        add_saved_benchmarks(planner, &plan, saved);
    if (!plan.benchmarks.count)
        scope_fail(scope, "give a benchmark, as in \"symsift compare --build 'make bench' -- "
                          "./bench\", or save one in " SAVED_NAME);
    return plan;
}
