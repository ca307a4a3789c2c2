/* The commands on rules: check, list, explain and suggest; and learn. */
#include "authoring/examples.h"
#include "authoring/learn.h"
#include "authoring/suggest.h"
#include "cli/commands.h"
#include "compare/comparison.h"
#include "render/json.h"
#include "render/rules_json.h"
#include "report/explain.h"
#include "report/query.h"
#include "report/rule_reports.h"
#include "rules/lint.h"
#include "rules/parse.h"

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

static void write_check_json(Text *out, const Check *check, const char *digest)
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
    bool has_own = session->options.operands.count || session->options.rule_paths.count;
    size_t first = 0;
    while (has_own && first < set->loaded.count && set->loaded.items[first]->is_builtin)
        first++;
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
        write_check_json(&session->out, &check, set->digest);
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

static void json_add_rule(Text *out, const Rule *rule)
{
    json_open_citation(out, NULL, &rule->citation);
    json_add_text(out, "kind", rule_kind_word(rule->kind));
    json_add_bool(out, "builtin", rule->is_builtin);
    json_add_text(out, "why", rule->citation.why);
    if (rule->replaced) {
        json_open_citation(out, "replaces", &rule->replaced->citation);
        json_close(out, '}');
    } else {
        json_add_null(out, "replaces");
    }
    json_close(out, '}');
}

void command_list(Session *session)
{
    const RuleSet *set = session->settings.rules;
    if (session->options.operands.count)
        scope_fail(session->scope, "'rules list' takes no operands; add rule files with --rules");
    bool is_json = session->options.format->is_json;
    if (is_json) {
        json_begin_document(&session->out, set->digest);
        json_open(&session->out, "rules", '[');
    }
    for (size_t i = 0; i < set->loaded.count; i++) {
        const Rule *rule = set->loaded.items[i];
        if (rule->is_in_force && is_json)
            json_add_rule(&session->out, rule);
        else if (rule->is_in_force)
            report_listed_rule(session_document(session), rule);
    }
    if (is_json) {
        json_close(&session->out, ']');
        json_end_document(&session->out);
    }
}

static void write_explanation(Session *session, Scope *scope, const Comparison *comparison)
{
    const Format *format = session->options.format;
    if (format->is_json) {
        render_explanation_json(&session->out, comparison->explanation, comparison->builds,
                                comparison->result);
        return;
    }
    Document *document = format_new_document(scope, format, &session->style);
    report_explanation(document, comparison->explanation, comparison->builds, comparison->result);
    format->write_document(&session->out, document, &session->style);
}

void command_explain(Session *session)
{
    Strings *operands = &session->options.operands;
    if (!operands->count || !*operands->items[0])
        scope_fail(session->scope,
                   "give a function's name, or part of it: symsift rules explain NAME INPUT...");
    const char *query = operands->items[0];
    *operands = (Strings){operands->items + 1, operands->count - 1, operands->count - 1};
    Requests requests = inputs_requests(session);
    for (size_t i = 0; i < requests.count; i++) {
        Scope *work = scope_child(session->scope);
        Explanation explanation = {work, .query = query, .choose = query_choose};
        Comparison comparison = {&session->settings, &requests.items[i],
                                 .explanation = &explanation};
        comparison_run(work, work, &comparison);
        if (explanation.functions.count)
            write_explanation(session, work, &comparison);
        scope_free(work);
    }
    if (!session->out.length)
        scope_fail(session->scope,
                   "no function's name in the input has '%s' in it; --all lists those that changed",
                   query);
}

void command_suggest(Session *session)
{
    Requests requests = inputs_requests(session);
    Suggestions suggestions = suggest_rules(session->scope, &session->settings, &requests);
    const char *warning = suggestions_warning(session->scope, &suggestions);
    if (warning)
        diagnose(session->scope, "warning: %s", warning);
    if (session->options.format->is_json)
        render_suggestions_json(&session->out, &suggestions, session->settings.rules->digest);
    else
        text_add(&session->out, suggestions.text);
}

void command_learn(Session *session)
{
    Strings warnings = learn_rules(&session->out, &session->settings, &session->options.operands,
                                   session->options.scenario);
    for (size_t i = 0; i < warnings.count; i++)
        diagnose(session->scope, "warning: %s", warnings.items[i]);
}
