#include "authoring/suggest.h"

#include <stdlib.h>

#include "authoring/rule_text.h"
#include "names/name.h"
#include "names/words.h"
#include "pair/pair.h"
#include "report/link_words.h"

/* Each pair is stated in the most general way that is seen to work. */
typedef enum { BY_PARTS, BY_WHOLE_NAMES, BY_GROUP, WAYS } Way;

typedef struct {
    const Comparison *comparison;
    const Group *group;
    Rename whole;
    Renames parts;
    Way way;
} Pair;

typedef VEC(Pair) Pairs;

/* The member of a side whose cost fell, or rose, across a link of two. */
static const Function *moving_member(const Group *group, Side side)
{
    const Function *best = NULL;
    for (size_t i = 0; i < group->member_count; i++) {
        const Function *member = group->members[i];
        bool is_outweighed = false;
        for (size_t j = 0; group->member_count > 2 && j < group->member_count; j++)
            is_outweighed |= group->members[j]->identity == member->identity &&
                             group->members[j]->cost > member->cost;
        if (member->side == side && !is_outweighed && best)
            return NULL;
        best = member->side == side && !is_outweighed ? member : best;
    }
    return best;
}

static void add_pairs(Scope *scope, Pairs *pairs, const Comparison *comparison)
{
    for (size_t i = 0; i < comparison->pairing->groups.count; i++) {
        const Group *group = &comparison->pairing->groups.items[i];
        if (!group->link || group->link->match < MATCH_STRUCTURE ||
            group->link->match == MATCH_INLINING)
            continue;
        const Function *base = moving_member(group, BASE);
        const Function *candidate = moving_member(group, CANDIDATE);
        Pair pair = {comparison, group, .way = BY_GROUP};
        if (base && candidate && base->key != candidate->key &&
            rule_text_is_plain(scope, base->key) && rule_text_is_plain(scope, candidate->key)) {
            pair.whole = (Rename){base->key, candidate->key};
            pair.parts = words_replaced(scope, base->key, candidate->key);
            pair.way = BY_PARTS;
        }
        VEC_PUSH(scope, *pairs, pair);
    }
}

/* Parts pay if other pairs share them, or if one part says what was renamed: a type, say. */
static void choose_ways(Scope *scope, Pairs *pairs)
{
    Table uses = {.scope = scope};
    for (size_t i = 0; i < pairs->count; i++)
        for (size_t j = 0; j < pairs->items[i].parts.count; j++)
            rename_put(&uses, pairs->items[i].parts.items[j])->number++;
    for (size_t i = 0; i < pairs->count; i++) {
        Pair *pair = &pairs->items[i];
        size_t own = 0;
        bool is_sound = pair->parts.count > 0;
        for (size_t j = 0; j < pair->parts.count; j++) {
            Rename part = pair->parts.items[j];
            bool is_own = rename_put(&uses, part)->number == 1;
            own += is_own;
            is_sound &= rule_text_is_plain(scope, part.from) &&
                        rule_text_is_plain(scope, part.to) &&
                        !(is_own && strstr(name_parse(scope, pair->whole.from)->leaf, part.from));
        }
        if (pair->way == BY_PARTS && (own > 1 || !is_sound))
            pair->way = BY_WHOLE_NAMES;
    }
}

static void state_pair(Scope *scope, Suggestions *suggestions, Table *known, const Pair *pair)
{
    Strings functions = {0};
    for (size_t i = 0; pair->way == BY_GROUP && i < pair->group->member_count; i++)
        strings_add_once(scope, &functions, pair->group->members[i]->name);
    size_t count = pair->way == BY_PARTS ? pair->parts.count : 1;
    for (size_t i = 0; i < count; i++) {
        Rename rename = pair->way == BY_PARTS ? pair->parts.items[i]
                        : pair->way == BY_GROUP
                            ? (Rename){strings_join(scope, &functions, "\n"), ""}
                            : pair->whole;
        Slot *slot = rename_put(known, rename);
        if (!slot->number) {
            const char *words = name_short(
                scope, pair->way == BY_GROUP ? pair->group->members[0]->name : rename.to);
            const char *name =
                rule_text_name(scope, pair->way == BY_GROUP ? "group" : "to", words,
                               string_format(scope, "%s\n%s", rename.from, rename.to));
            VEC_PUSH(
                scope, suggestions->rules,
                (Suggestion){name, rename, functions, .evidence = link_reason(scope, pair->group)});
            slot->number = suggestions->rules.count;
        }
        Suggestion *rule = VEC_AT(suggestions->rules, slot->number - 1);
        rule->pairs++;
        bool is_shorter =
            pair->way == BY_PARTS &&
            (!rule->example.from || strlen(pair->whole.from) < strlen(rule->example.from));
        if (is_shorter && count == 1 && !strstr(pair->whole.from, " => "))
            rule->example = pair->whole;
    }
}

static int suggestion_order(const void *left, const void *right)
{
    const Suggestion *a = left;
    const Suggestion *b = right;
    return a->pairs != b->pairs ? ORDER(b->pairs, a->pairs) : strcmp(a->name, b->name);
}

static Suggestions state_pairs(Scope *scope, const Pairs *pairs)
{
    Suggestions suggestions = {.pairs = pairs->count};
    Table known = {.scope = scope};
    for (size_t i = 0; i < pairs->count; i++)
        state_pair(scope, &suggestions, &known, &pairs->items[i]);
    VEC_SORT(suggestions.rules, suggestion_order);
    Text text = {.scope = scope};
    text_addf(&text, "# Suggested by symsift for %s inferred pair%s.\nformat %d\n",
              COUNT(pairs->count), PLURAL(pairs->count), RULES_FORMAT);
    for (size_t i = 0; i < suggestions.rules.count; i++) {
        const Suggestion *rule = &suggestions.rules.items[i];
        text_addf(&text, "\n%s %s\n", rule->functions.count ? "group" : "rename", rule->name);
        for (size_t j = 0; j < rule->functions.count; j++)
            rule_text_pattern(&text, "function", rule->functions.items[j]);
        if (!rule->functions.count) {
            rule_text_line(&text, "from", rule->rename.from);
            rule_text_line(&text, "to", rule->rename.to);
        }
        rule_text_line(&text, "why",
                       string_format(scope, "Inferred for %s pair%s: %s.", COUNT(rule->pairs),
                                     PLURAL(rule->pairs), rule->evidence));
        if (rule->example.from)
            rule_text_line(&text, "example",
                           string_format(scope, "%s => %s", rule->example.from, rule->example.to));
    }
    suggestions.text = text.data;
    return suggestions;
}

static bool is_joined(const Pair *pair, const Pairing *pairing)
{
    const Builds *builds = pair->comparison->builds;
    uint32_t first = 0;
    for (size_t i = 0; i < pair->group->member_count; i++) {
        uint32_t group = pairing_group_of(pairing, builds, pair->group->members[i]);
        first = i ? first : group;
        if (group != first)
            return false;
    }
    return true;
}

/* Pairs with the rule file alone, and moves each pair that it misses on to the next way. */
static size_t try_rules(Scope *outer, Pairs *pairs, const char *text)
{
    Scope *scope = scope_child(outer);
    RuleSet *set = ruleset_new(scope);
    ruleset_add_text(set, "the suggested rules", text);
    ruleset_require_sound(set);
    ruleset_seal(set);
    ActiveRules rules = ruleset_activate(scope, set, &(Setting){0});
    const Pairing *pairing = NULL;
    size_t missed = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        Pair *pair = &pairs->items[i];
        if (!i || pair->comparison != pair[-1].comparison)
            pairing = pair_builds(scope, pair->comparison->builds, &rules, (PairOptions){0});
        if (!is_joined(pair, pairing)) {
            missed++;
            pair->way += pair->way < BY_GROUP;
        }
    }
    scope_free(scope);
    return missed;
}

Suggestions suggest_rules(Scope *scope, const Comparisons *comparisons)
{
    Pairs pairs = {0};
    for (size_t i = 0; i < comparisons->count; i++)
        add_pairs(scope, &pairs, comparisons->items[i]);
    choose_ways(scope, &pairs);
    for (size_t attempt = 0;; attempt++) {
        Suggestions suggestions = state_pairs(scope, &pairs);
        suggestions.unreproduced = try_rules(scope, &pairs, suggestions.text);
        if (!suggestions.unreproduced || attempt == WAYS)
            return suggestions;
    }
}
