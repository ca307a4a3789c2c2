/* rules check */
#include "authoring/examples.h"
#include "cli/commands.h"
#include "render/json.h"
#include "rules/lint.h"

typedef struct {
    Scope *scope;
    const Examiner *examiner;
    Problems errors, failures, warnings;
    size_t rules, examples;
    const Rule *rule; /* The example that is being run. */
    const RuleLine *example;
} Check;

static void run_example(Scope *scratch, void *context)
{
    Check *check = context;
    const char *why = example_run(scratch, check->examiner, check->rule, check->example);
    if (why)
        VEC_PUSH(check->scope, check->failures,
                 (Problem){check->rule->citation.file, check->example->line,
                           string_format(check->scope, "an example of '%s' fails: %s",
                                         check->rule->citation.name, why)});
}

static void check_rule(Check *check, const Rule *rule)
{
    for (size_t list = 0; list < LISTS_IN_RULE; list++) {
        const Patterns *patterns = rule_patterns(rule, list);
        for (size_t i = 0; i < patterns->count; i++) {
            const char *problem = pattern_problem(check->scope, &patterns->items[i]);
            if (problem)
                VEC_PUSH(check->scope, check->errors,
                         (Problem){rule->citation.file, patterns->items[i].line, problem});
        }
    }
    check->rules++;
    check->rule = rule;
    for (size_t i = 0; rule->is_in_force && i < rule->examples.count; i++) {
        Scope *scratch = scope_child(check->scope);
        check->example = &rule->examples.items[i];
        check->examples++;
        if (!scope_try(scratch, run_example, check))
            VEC_PUSH(check->scope, check->errors,
                     (Problem){NULL, 0, string_copy(check->scope, scope_error(scratch))});
        scope_free(scratch);
    }
}

static void json_add_problems(Text *out, const char *key, const Problems *problems)
{
    json_open(out, key, '[');
    for (size_t i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        json_open(out, NULL, '{');
        json_add_text(out, "file", problem->file);
        json_add_count(out, "line", (MaybeCount){(int64_t)problem->line, problem->line > 0});
        json_add_text(out, "message", problem->message);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void write_json(Text *out, const Check *check, const char *digest)
{
    json_begin_document(out, digest);
    json_add_integer(out, "rules", (int64_t)check->rules);
    json_add_integer(out, "examples", (int64_t)check->examples);
    json_add_problems(out, "errors", &check->errors);
    json_add_problems(out, "failures", &check->failures);
    json_add_problems(out, "warnings", &check->warnings);
    json_end_document(out);
}

static void tell(Scope *scope, const Problems *problems, const char *kind)
{
    for (size_t i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        const char *line = problem->line ? string_format(scope, ":%zu", problem->line) : "";
        diagnose(scope, "%s%s%s%s%s", problem->file ? problem->file : "", line,
                 problem->file ? ": " : "", kind, problem->message);
    }
}

void command_check(Session *session)
{
    const RuleSet *set = session->settings.rules;
    size_t first = session->options.operands.count || session->options.rule_paths.count
                       ? session->builtin_rules
                       : 0;
    Check check = {session->scope, .examiner = examiner_new(session->scope, set)};
    for (size_t i = 0; i < set->problems.count; i++)
        VEC_PUSH(check.scope, check.errors, set->problems.items[i]);
    for (size_t i = first; i < set->loaded.count; i++)
        check_rule(&check, set->loaded.items[i]);
    check.warnings = rules_lint(check.scope, set, first);
    session_raise(session, check.errors.count     ? EXIT_TROUBLE
                           : check.failures.count ? EXIT_GATE_FAILED
                                                  : EXIT_DONE);

    tell(check.scope, &check.errors, "");
    if (session->options.format->is_json) {
        write_json(&session->out, &check, set->digest);
        return;
    }
    tell(check.scope, &check.failures, "");
    tell(check.scope, &check.warnings, "warning: ");
    if (!check.errors.count)
        text_addf(&session->out, "%s rule%s, %s example%s: %s failed, %s warning%s.\n",
                  COUNT(check.rules), PLURAL(check.rules), COUNT(check.examples),
                  PLURAL(check.examples), COUNT(check.failures.count), COUNT(check.warnings.count),
                  PLURAL(check.warnings.count));
}
