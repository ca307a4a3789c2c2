/* A rule can shadow another only if that one repeats its `scenario`, `command` and `file` lines,
 * and if it matches that one's first name. So each rule is filed under one such line, joined with
 * each name that it holds, and a rule is tested only against those filed under its own. */
#include "rules/lint_unreachable.h"

#include "rules/positions.h"

/* These stand in a key for a rule with no such line, and for a regex, which may match any name. */
enum { ANYWHERE = 0, ANY_NAME = 0 };

struct Shadows {
    Scope *scope;
    const RuleSet *set;
    Matcher *matcher;
    Table rivals;
};

static bool takes_part(const Rule *rule)
{
    return rule->is_in_force && !rule->extends && rule->kind != RULE_REWRITE &&
           rule->kind != RULE_LIBRARY;
}

static uint64_t place_of(const RuleLine *line)
{
    bool is_place = string_equal(line->keyword, "scenario") ||
                    string_equal(line->keyword, "command") || string_equal(line->keyword, "file");
    return is_place ? hash_string(line->value) : ANYWHERE;
}

static void file_rival(Shadows *shadows, const Rule *rule, size_t position)
{
    uint64_t place = ANYWHERE;
    for (size_t i = 0; place == ANYWHERE && i < rule->lines.count; i++)
        place = place_of(&rule->lines.items[i]);
    if (rule->from)
        positions_file(&shadows->rivals, hash_mix(place, hash_string(rule->from)), position);
    for (size_t i = 0; i < rule->functions.count; i++) {
        const Pattern *pattern = &rule->functions.items[i];
        positions_file(&shadows->rivals,
                       hash_mix(place, pattern->regex ? ANY_NAME : hash_string(pattern->text)),
                       position);
    }
}

Shadows *shadows_new(Scope *scope, const RuleSet *set)
{
    Shadows *shadows = NEW(scope, Shadows, 1);
    *shadows = (Shadows){scope, set, matcher_new(scope), {.scope = scope}};
    for (size_t i = 0; i < set->loaded.count; i++)
        if (takes_part(set->loaded.items[i]))
            file_rival(shadows, set->loaded.items[i], i);
    return shadows;
}

/* Whether the rule asks for nothing, in scope or evidence, that the other does not ask for too. */
static bool asks_no_more(const Rule *rule, const Rule *other)
{
    static const char *const neutral[] = {
        "function", "function-regex",  "why",     "summary", "kind", "limit",
        "example",  "counter-example", "excuses", "keeps",   "alias"};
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

static bool pattern_covers(Matcher *matcher, const Pattern *wide, const Pattern *pattern)
{
    if (!pattern->regex)
        return pattern_matches(matcher, wide, pattern->text);
    return wide->regex &&
           (string_equal(wide->text, pattern->text) || pattern_matches_everything(matcher, wide));
}

static bool covers(Matcher *matcher, const Rule *wide, const Rule *rule)
{
    for (size_t i = 0; i < rule->functions.count; i++) {
        bool is_covered = false;
        for (size_t j = 0; !is_covered && j < wide->functions.count; j++)
            is_covered =
                pattern_covers(matcher, &wide->functions.items[j], &rule->functions.items[i]);
        if (!is_covered)
            return false;
    }
    return rule->functions.count || (wide->from && string_equal(rule->from, wide->from));
}

static bool wins(const Rule *other, bool is_later, const Rule *rule)
{
    if (other->kind != rule->kind)
        return (other->kind == RULE_REAL && rule->kind == RULE_NOISE) ||
               (other->kind == RULE_DISTINCT && rule->kind == RULE_RENAME);
    /* A rule with no grade is tried before any that has one, wherever it stands. */
    return other->noise.grade == rule->noise.grade ? is_later : other->noise.grade == GRADE_STATED;
}

const Rule *shadows_find(const Shadows *shadows, size_t position)
{
    const Rule *rule = shadows->set->loaded.items[position];
    const char *name = rule->functions.count ? rule->functions.items[0].text : rule->from;
    if (!name || !takes_part(rule))
        return NULL;
    Scope *scope = scope_child(shadows->scope);
    RulePositions rivals = {0};
    for (size_t i = 0; i <= rule->lines.count; i++) {
        uint64_t place = i ? place_of(&rule->lines.items[i - 1]) : ANYWHERE;
        if (i && place == ANYWHERE)
            continue;
        positions_append(scope, &rivals,
                         positions_under(&shadows->rivals, hash_mix(place, hash_string(name))));
        positions_append(scope, &rivals,
                         positions_under(&shadows->rivals, hash_mix(place, ANY_NAME)));
    }
    positions_sort(&rivals);
    const Rule *found = NULL;
    for (size_t i = 0; !found && i < rivals.count; i++) {
        const Rule *other = shadows->set->loaded.items[rivals.items[i]];
        if (wins(other, rivals.items[i] > position, rule) &&
            covers(shadows->matcher, other, rule) && asks_no_more(other, rule))
            found = other;
    }
    scope_free(scope);
    return found;
}
