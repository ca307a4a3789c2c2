#include <sched.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "cli/commands.h"

typedef struct {
    int count;
    char **words;
    Exit exit;
} Invocation;

static size_t core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0
               ? (size_t)count_min(CPU_COUNT(&cores), LIMIT_JOBS)
               : 1;
}

static void load_rules(Session *session)
{
    const Options *options = &session->options;
    /* A scope of their own, made first, is freed after any threads that still use them. */
    RuleSet *rules = ruleset_new(scope_child(session->scope));
    if (!options->lacks_builtins)
        ruleset_add_builtins(rules);
    session->builtin_rules = rules->loaded.count;
    for (size_t i = 0; i < options->rule_paths.count; i++)
        ruleset_add_path(rules, options->rule_paths.items[i]);
    for (size_t i = 0; options->command == COMMAND_CHECK && i < options->operands.count; i++)
        ruleset_add_path(rules, options->operands.items[i]);
    if (options->command != COMMAND_CHECK)
        ruleset_require_sound(rules);
    for (size_t i = 0; i < options->disabled.count; i++)
        ruleset_disable(rules, options->disabled.items[i]);
    ruleset_seal(rules);
    session->settings.rules = rules;
}

/* Standard input can be read once, and no input is ever overwritten. */
static void check_paths(const Session *session)
{
    const Options *options = &session->options;
    const char *singles[] = {options->records ? options->records : "",
                             options->against ? options->against : ""};
    const Strings lists[] = {options->operands,         options->sides[BASE],
                             options->sides[CANDIDATE], options->rule_paths,
                             options->thresholds,       {singles, LENGTH_OF(singles), 0}};
    struct stat output;
    bool output_exists =
        options->output && stat(options->output, &output) == 0 && S_ISREG(output.st_mode);
    size_t from_stdin = 0;
    for (size_t list = 0; list < LENGTH_OF(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            struct stat input;
            from_stdin += string_equal(lists[list].items[i], "-");
            if (output_exists && stat(lists[list].items[i], &input) == 0 &&
                input.st_dev == output.st_dev && input.st_ino == output.st_ino)
                scope_fail_at(session->scope, options->output, 0,
                              "this is an input too; give --output another file");
        }
    }
    if (from_stdin > 1)
        scope_fail(session->scope, "standard input (-) can be given only once");
}

static void run_command(Session *session)
{
    static void (*const commands[])(Session *) = {
        command_compare, command_batch,   command_learn, command_check,  command_list,
        command_explain, command_suggest, command_stats, command_record, command_thresholds};
    const Options *options = &session->options;
    check_paths(session);
    session->settings = (Settings){
        NULL,
        options->event,
        !options->lacks_inference,
        options->jobs.is_set ? (size_t)options->jobs.amount : core_count(),
        {options->base_total.amount, options->base_total.is_set},
        options->gates,
        options->presume,
        {options->has_lines || options->source || options->format == FORMAT_GITHUB, options->source,
         options->format == FORMAT_FOLDED ||
             (options->format == FORMAT_HTML && options->command == COMMAND_COMPARE)}};
    load_rules(session);
    for (size_t i = 0; i < options->thresholds.count; i++)
        gates_read_thresholds(session->scope, &session->settings.gates,
                              options->thresholds.items[i]);
    session->output = output_open(scope_child(session->scope), options->output);
    session->style = output_style(session->output, options->shows_all);
    commands[options->command](session);
}

static void invoke(Scope *scope, void *context)
{
    Invocation *invocation = context;
    Session *session = NEW(scope, Session, 1);
    *session = (Session){scope, options_parse(scope, invocation->count, invocation->words),
                         .out = {.scope = scope}};
    if (session->options.wants_help)
        options_help(&session->out);
    else if (session->options.wants_version)
        text_addf(&session->out, "symsift %s\n", PACKAGE_VERSION);
    else
        run_command(session);
    if (!session->output)
        session->output = output_open(scope, NULL);
    output_write(session->output, &session->out);
    output_commit(session->output);
    invocation->exit = session->exit;
}

static void report_failure(Scope *scope, void *context)
{
    (void)context;
    diagnose(scope, "%s", scope_error(scope));
}

Exit cli_run(int count, char **words)
{
    Invocation invocation = {count, words, EXIT_TROUBLE};
    Scope *scope = scope_new();
    if (!scope ||
        (!scope_try(scope, invoke, &invocation) && !scope_try(scope, report_failure, NULL)))
        fputs("symsift: " OUT_OF_MEMORY "\n", stderr);
    if (scope)
        scope_free(scope);
    return invocation.exit;
}
