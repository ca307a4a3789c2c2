#include "rules/lint.h"

#include "rules/parse.h"
#include "rules/positions.h"

/* Values are taken as they stand, to the end of the line. So the habits of other formats, such as
 * quotes and trailing comments, make a value that no profile holds. */

static bool has_comment(const char *value)
{
    for (const char *at = value; *at; at++)
        if (char_is_blank(*at) && (at[1] == '#' || string_starts(at + 1, "// ")))
            return true;
    return false;
}

static bool is_quoted(const char *value)
{
    static const char *const quotes[][2] = {
        {"\"", "\""}, {"'", "'"}, {"`", "`"}, {"\u201c", "\u201d"}, {"\u2018", "\u2019"}};
    for (size_t i = 0; i < LENGTH_OF(quotes); i++)
        if (string_starts(value, quotes[i][0]) && strstr(value + 1, quotes[i][1]))
            return true;
    return false;
}

/* In a real name, a star is an operator's, or stands in brackets as part of a type. */
static bool has_wildcard(const char *value)
{
    if (strstr(value, "operator") || string_starts(value, "*const ") ||
        string_starts(value, "*mut "))
        return false;
    return *value == '^' || *value == '*' || string_ends(value, "*") || strstr(value, "::*::") ||
           (strchr(value, '*') && !strpbrk(value, "(<"));
}

static const char *mistake_in_any(const char *value)
{
    if (has_comment(value))
        return "a comment needs a line of its own";
    if (is_quoted(value))
        return "the quotes count as part of it; remove them";
    if (*value == '=' || string_starts(value, ": "))
        return "only blank space goes between a keyword and its value";
    return NULL;
}

static const char *mistake_in_literal(Scope *scope, const Rule *rule, const char *keyword,
                                      const char *value)
{
    const char *twin = string_format(scope, "%s-regex", keyword);
    if (has_wildcard(value))
        return keyword_find(twin)
                   ? string_format(scope, "'%s' takes no wildcards; use '%s'", keyword, twin)
                   : string_format(scope, "'%s' takes no wildcards", keyword);
    if (keyword_find(twin) && strstr(value, ", ") && !strpbrk(value, "(<[{"))
        return string_format(scope, "each name needs a '%s' line of its own", keyword);
    if (string_equal(keyword, "object") && rule->kind != RULE_REWRITE && strchr(value, '/'))
        return "an object is named without its folder";
    return NULL;
}

/* What the line's author probably meant, and how to write it; or NULL. */
static const char *value_mistake(Scope *scope, const Rule *rule, const RuleLine *line)
{
    const Keyword *keyword = keyword_find(line->keyword);
    const char *value = line->value;
    assert(value);
    if (keyword->type == VALUE_RATIO_LITERAL || keyword->type == VALUE_RATIO_REGEX) {
        value += strcspn(value, " \t");
        value += strspn(value, " \t");
    }
    bool is_literal = keyword->type == VALUE_LITERAL || keyword->type == VALUE_RATIO_LITERAL ||
                      value == rule->from || (value == rule->to && rule->from);
    if (!is_literal && keyword->type != VALUE_REGEX && keyword->type != VALUE_RATIO_REGEX &&
        keyword->type != VALUE_STRINGS)
        return NULL;
    const char *mistake = mistake_in_any(value);
    return mistake || !is_literal ? mistake : mistake_in_literal(scope, rule, line->keyword, value);
}

/* A rule is unreachable if another shadows it: matches all that it does, and wins.
 *
 * A rule can shadow another only if that one repeats its `scenario`, `command` and `file` lines,
 * and if it matches that one's first name. So each rule is filed under one such line, joined with
 * each name that it holds, and a rule is tested only against those filed under its own. */

/* These stand in a key for a rule with no such line, and for a regex, which may match any name. */
enum { ANYWHERE = 0, ANY_NAME = 0 };

typedef struct {
    Scope *scope;
    const RuleSet *set;
    Matcher *matcher;
    Table rivals;
} RivalIndex;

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

static void file_rival(RivalIndex *index, const Rule *rule, size_t position)
{
    uint64_t place = ANYWHERE;
    for (size_t i = 0; place == ANYWHERE && i < rule->lines.count; i++)
        place = place_of(&rule->lines.items[i]);
    if (rule->from)
        positions_file(&index->rivals, hash_mix(place, hash_string(rule->from)), position);
    for (size_t i = 0; i < rule->functions.count; i++) {
        const Pattern *pattern = &rule->functions.items[i];
        positions_file(&index->rivals,
                       hash_mix(place, pattern->regex ? ANY_NAME : hash_string(pattern->text)),
                       position);
    }
}

static RivalIndex *rival_index_new(Scope *scope, const RuleSet *set)
{
    RivalIndex *index = NEW(scope, RivalIndex, 1);
    *index = (RivalIndex){scope, set, matcher_new(scope), {.scope = scope}};
    for (size_t i = 0; i < set->loaded.count; i++)
        if (takes_part(set->loaded.items[i]))
            file_rival(index, set->loaded.items[i], i);
    return index;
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

/* The first rule that shadows the one at this position among those loaded, or NULL. */
static const Rule *shadowing_rule(const RivalIndex *index, size_t position)
{
    const Rule *rule = index->set->loaded.items[position];
    const char *name = rule->functions.count ? rule->functions.items[0].text : rule->from;
    if (!name || !takes_part(rule))
        return NULL;
    Scope *scope = scope_child(index->scope);
    RulePositions rivals = {0};
    for (size_t i = 0; i <= rule->lines.count; i++) {
        uint64_t place = i ? place_of(&rule->lines.items[i - 1]) : ANYWHERE;
        if (i && place == ANYWHERE)
            continue;
        positions_append(scope, &rivals,
                         positions_under(&index->rivals, hash_mix(place, hash_string(name))));
        positions_append(scope, &rivals,
                         positions_under(&index->rivals, hash_mix(place, ANY_NAME)));
    }
    positions_sort(&rivals);
    const Rule *found = NULL;
    for (size_t i = 0; !found && i < rivals.count; i++) {
        const Rule *other = index->set->loaded.items[rivals.items[i]];
        if (wins(other, rivals.items[i] > position, rule) && covers(index->matcher, other, rule) &&
            asks_no_more(other, rule))
            found = other;
    }
    scope_free(scope);
    return found;
}

typedef struct {
    Scope *scope;
    Matcher *matcher;
    RivalIndex *index;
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
        const char *mistake = value_mistake(linter->scope, rule, line);
        if (mistake)
            doubt(linter, rule, line->line, "this value is unlikely ever to match: %s", mistake);
    }
}

static void lint_unreachable(Linter *linter, const Rule *rule, size_t position)
{
    const Rule *other = shadowing_rule(linter->index, position);
    if (other)
        doubt(linter, rule, rule->citation.line,
              "'%s' is shadowed by '%s' (%s:%zu), which matches all that it does and wins",
              rule->citation.name, other->citation.name, other->citation.file,
              other->citation.line);
}

Problems rules_lint(Scope *scope, const RuleSet *set, size_t first)
{
    Linter linter = {scope, matcher_new(scope), .index = rival_index_new(scope, set)};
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
        lint_unreachable(&linter, rule, i);
    }
    return linter.doubts;
}
