#include "rules/lint.h"

typedef struct {
    Scope *scope;
    Matcher *matcher;
    Problems doubts;
} Linter;

#define doubt(linter, rule, at, ...)                                                               \
    VEC_PUSH((linter)->scope, (linter)->doubts,                                                    \
             (Problem){(rule)->citation.file, at, string_format((linter)->scope, __VA_ARGS__)})

static bool matches_everything(Matcher *matcher, const Pattern *pattern)
{
    static const char *const probes[] = {"main", "Q", "<a::B as c::D>::e", "void f<int>(char*)",
                                         "_x9"};
    bool matches = pattern->regex != NULL;
    for (size_t i = 0; matches && i < LENGTH_OF(probes); i++)
        matches = pattern_matches(matcher, pattern, probes[i]);
    return matches;
}

static void lint_width(Linter *linter, const Rule *rule)
{
    const Patterns *lists[] = {&rule->functions, &rule->files, &rule->objects, &rule->noise.under,
                               &rule->noise.witnesses};
    for (size_t list = 0; list < LENGTH_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            if (matches_everything(linter->matcher, &lists[list]->items[i]))
                doubt(linter, rule, lists[list]->items[i].line,
                      "this regex of '%s' matches everything; make it narrower",
                      rule->citation.name);
}

static void lint_noise(Linter *linter, const Rule *rule)
{
    const Conditions *noise = &rule->noise;
    if (!noise->under.count && !noise->witnesses.count && !noise->steady.count &&
        !noise->steady_calls.count && !noise->causes.count && !noise->unchanged.count &&
        noise->grade != GRADE_PRESUMED && !noise->calls_limit.is_set && !noise->runs.is_set)
        doubt(linter, rule, rule->citation.line,
              "'%s' excuses cost with no evidence but a name; add 'under', 'witness', 'steady' or "
              "'calls-limit'",
              rule->citation.name);
    if (!noise->limits.count && noise->grade != GRADE_PRESUMED)
        doubt(linter, rule, rule->citation.line,
              "'%s' excuses cost with no limit; add a 'limit' line", rule->citation.name);
}

/* Whether the rule asks for nothing, in scope or evidence, that the other does not ask for too. */
static bool asks_no_more(const Rule *rule, const Rule *other)
{
    static const char *const neutral[] = {
        "function", "function-regex",  "why",     "summary", "kind", "limit",
        "example",  "counter-example", "excuses", "keeps"};
    for (size_t i = 0; i < rule->lines.count; i++) {
        const RuleLine *line = &rule->lines.items[i];
        bool is_met = false;
        for (size_t j = 0; j < LENGTH_OF(neutral); j++)
            is_met |= string_equal(line->keyword, neutral[j]);
        for (size_t j = 0; !is_met && j < other->lines.count; j++)
            is_met = line->keyword == other->lines.items[j].keyword &&
                     string_equal(line->value, other->lines.items[j].value);
        if (!is_met)
            return false;
    }
    return true;
}

static bool covers(Matcher *matcher, const Rule *wide, const Rule *rule)
{
    for (size_t i = 0; i < rule->functions.count; i++) {
        const Pattern *pattern = &rule->functions.items[i];
        bool is_covered = false;
        for (size_t j = 0; !is_covered && j < wide->functions.count; j++) {
            const Pattern *other = &wide->functions.items[j];
            is_covered = pattern->regex
                             ? other->regex && (string_equal(other->text, pattern->text) ||
                                                matches_everything(matcher, other))
                         : other->regex ? pattern_matches(matcher, other, pattern->text)
                                        : other->literal_id == pattern->literal_id;
        }
        if (!is_covered)
            return false;
    }
    return rule->functions.count ? true
                                 : rule->from && wide->from && string_equal(rule->from, wide->from);
}

static void lint_shadow(Linter *linter, const RuleSet *set, const Rule *rule)
{
    bool is_later = false;
    for (size_t i = 0; rule->kind != RULE_REWRITE && i < set->in_force.count; i++) {
        const Rule *other = set->in_force.items[i];
        bool wins = (is_later && other->kind == rule->kind) ||
                    (other->kind == RULE_REAL && rule->kind == RULE_NOISE) ||
                    (other->kind == RULE_DISTINCT && rule->kind == RULE_RENAME);
        is_later |= other == rule;
        if (wins && covers(linter->matcher, other, rule) && asks_no_more(other, rule)) {
            doubt(linter, rule, rule->citation.line,
                  "'%s' is shadowed by '%s' (%s:%zu), which matches all that it does and wins",
                  rule->citation.name, other->citation.name, other->citation.file,
                  other->citation.line);
            return;
        }
    }
}

Problems rules_lint(Scope *scope, const RuleSet *set, size_t first)
{
    Linter linter = {scope, .matcher = matcher_new(scope)};
    for (size_t i = first; i < set->loaded.count; i++) {
        const Rule *rule = set->loaded.items[i];
        const Rule *latest = table_get_string(&set->by_name, rule->citation.name)->value;
        if (latest != rule)
            doubt(&linter, rule, rule->citation.line,
                  "'%s' is shadowed by the rule of that name at %s:%zu", rule->citation.name,
                  latest->citation.file, latest->citation.line);
        if (!rule->is_in_force)
            continue;
        if (rule->kind != RULE_REWRITE)
            lint_width(&linter, rule);
        if (rule->kind == RULE_NOISE && !rule->extends)
            lint_noise(&linter, rule);
        if (!rule->extends && rule->kind != RULE_LIBRARY)
            lint_shadow(&linter, set, rule);
    }
    return linter.doubts;
}
