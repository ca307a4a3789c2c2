#include <sched.h>
#include <stdio.h>

#include "base/limits.h"
#include "cli/commands.h"
#include "cli/forge.h"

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

static void load_thresholds(Session *session)
{
    const Strings *paths = &session->options.thresholds;
    Gates *gates = &session->settings.gates;
    gates->thresholds = paths->count ? thresholds_new(session->scope) : NULL;
    for (size_t i = 0; i < paths->count; i++) {
        Scope *scratch = scope_child(session->scope);
        thresholds_read(gates->thresholds, source_open(scratch, paths->items[i]));
        scope_free(scratch);
    }
}

static const Patch *load_patch(const Session *session)
{
    if (!session->options.patch)
        return NULL;
    Scope *scratch = scope_child(session->scope);
    const Patch *patch = patch_read(session->scope, source_open(scratch, session->options.patch));
    scope_free(scratch);
    return patch;
}

/* One comparison of files is expected to use one line only. */
static void warn_of_thresholds(const Session *session)
{
    const Thresholds *thresholds = session->settings.gates.thresholds;
    if (!thresholds || !session->has_scenarios)
        return;
    Strings warnings = thresholds_unused(session->scope, thresholds);
    for (size_t i = 0; i < warnings.count; i++)
        diagnose(session->scope, "warning: %s", warnings.items[i]);
}

Document *session_document(Session *session)
{
    if (!session->document)
        session->document =
            format_new_document(session->scope, session->options.format, &session->style);
    return session->document;
}

void session_load(Session *session)
{
    const Options *options = &session->options;
    const Format *format = options->format;
    bool compares = options->command == COMMAND_COMPARE;
    session->settings =
        (Settings){NULL,
                   options->event,
                   !options->lacks_inference,
                   options->jobs.is_set ? (size_t)options->jobs.amount : core_count(),
                   {options->base_total.amount, options->base_total.is_set},
                   options->gates,
                   options->presume,
                   {options->has_lines || options->source || options->patch || format->needs_lines,
                    options->source, compares && format->needs_stacks,
                    compares && format->takes_lines, .patch = load_patch(session)}};
    load_rules(session);
    load_thresholds(session);
}

Style session_style(const Session *session, const Output *output)
{
    const Options *options = &session->options;
    Style style = output_style(output, options->shows_all);
    style.source_url = forge_address(session->scope, options->source_url, options->source);
    return style;
}

void session_open_output(Session *session)
{
    session->output = output_open(scope_child(session->scope), session->options.output);
    session->style = session_style(session, session->output);
}

static void run_command(Session *session)
{
    const Options *options = &session->options;
    if (!options_are_of_revisions(options)) {
        paths_check(session->scope, options);
        session_load(session);
        session_open_output(session);
    }
    options->run(session);
    if (session->document)
        options->format->write_document(&session->out, session->document, &session->style);
    warn_of_thresholds(session);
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
    output_reserve_standard();
    Scope *scope = scope_new();
    if (!scope ||
        (!scope_try(scope, invoke, &invocation) && !scope_try(scope, report_failure, NULL)))
        fputs("symsift: " OUT_OF_MEMORY "\n", stderr);
    if (scope)
        scope_free(scope);
    return invocation.exit;
}
