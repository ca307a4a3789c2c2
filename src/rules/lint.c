#include "rules/lint.h"

#include "rules/lint_unreachable.h"
#include "rules/lint_values.h"

typedef struct {
    Scope *scope;
    Matcher *matcher;
    Shadows *shadows;
    Problems doubts;
} Linter;

#define doubt(linter, rule, at, ...)                                                               \
    VEC_PUSH((linter)->scope, (linter)->doubts,                                                    \
             (Problem){(rule)->citation.file, at, string_format((linter)->scope, __VA_ARGS__)})

static void lint_width(Linter *linter, const Rule *rule)
{
    const Patterns *lists[] = {&rule->functions, &rule->files, &rule->objects, &rule->noise.under,
                               &rule->noise.witnesses};
    for (size_t list = 0; list < LENGTH_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            if (pattern_matches_everything(linter->matcher, &lists[list]->items[i]))
                doubt(linter, rule, lists[list]->items[i].line,
                      "this regex of '%s' matches everything; make it narrower",
                      rule->citation.name);
}

static void lint_noise(Linter *linter, const Rule *rule)
{
    const Conditions *noise = &rule->noise;
    if (!noise->under.count && !conditions_have_witness(noise) && !noise->calls_limit.is_set &&
        !noise->runs.is_set)
        doubt(linter, rule, rule->citation.line,
              "'%s' excuses cost with no evidence but a name; add 'under', 'witness', 'steady' or "
              "'calls-limit'",
              rule->citation.name);
    if (!noise->limits.count && noise->grade != GRADE_PRESUMED)
        doubt(linter, rule, rule->citation.line,
              "'%s' excuses cost with no limit; add a 'limit' line", rule->citation.name);
}

static void lint_values(Linter *linter, const Rule *rule)
{
    for (size_t i = 0; i < rule->lines.count; i++) {
        const RuleLine *line = &rule->lines.items[i];
        const char *slip = slip_in(linter->scope, rule, line);
        if (slip)
            doubt(linter, rule, line->line, "this value is unlikely ever to match: %s", slip);
    }
}

static void lint_shadow(Linter *linter, const Rule *rule, size_t position)
{
    const Rule *other = shadows_find(linter->shadows, position);
    if (other)
        doubt(linter, rule, rule->citation.line,
              "'%s' is shadowed by '%s' (%s:%zu), which matches all that it does and wins",
              rule->citation.name, other->citation.name, other->citation.file,
              other->citation.line);
}

Problems rules_lint(Scope *scope, const RuleSet *set, size_t first)
{
    Linter linter = {scope, matcher_new(scope), .shadows = shadows_new(scope, set)};
    for (size_t i = first; i < set->loaded.count; i++) {
        const Rule *rule = set->loaded.items[i];
        const Rule *latest = table_get_string(&set->by_name, rule->citation.name)->value;
        if (latest != rule)
            doubt(&linter, rule, rule->citation.line,
                  "'%s' is shadowed by the rule of that name at %s:%zu", rule->citation.name,
                  latest->citation.file, latest->citation.line);
        if (!rule->is_in_force)
            continue;
        lint_values(&linter, rule);
        if (rule->kind != RULE_REWRITE)
            lint_width(&linter, rule);
        if (rule->kind == RULE_NOISE && !rule->extends)
            lint_noise(&linter, rule);
        lint_shadow(&linter, rule, i);
    }
    return linter.doubts;
}
