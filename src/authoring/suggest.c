#include "authoring/suggest.h"

#include <stdlib.h>

#include "authoring/rule_text.h"
#include "base/table.h"
#include "compare/comparison.h"
#include "findings/link_words.h"
#include "model/link.h"
#include "names/name.h"
#include "names/words.h"
#include "pair/pair.h"

/* The pairs that inference made or nearly made, each once however many scenarios have it. */

/* How a rule states a pair, from the most general way to the least. */
typedef enum { BY_PARTS, BY_WHOLE_NAMES, BY_GROUP, WAYS } Way;

typedef struct {
    Strings names; /* Of all its functions. */
    Rename whole;  /* Its `from` is NULL if only a group can state the pair. */
    Renames parts;
    const char *evidence;
    size_t uses;
    Way way;
    bool is_missed; /* By the rules that were last tried. */
} InferredPair;

typedef VEC(InferredPair *) InferredList;

/* Start one as `InferredPairs pairs = {.by_names.scope = scope}`. It points into no comparison. */
typedef struct {
    Table by_names;
    InferredList made;
    InferredList near_misses;
} InferredPairs;

static bool is_inferred(const Group *group)
{
    return group->link && group->link->match >= MATCH_STRUCTURE &&
           group->link->match != MATCH_INLINING;
}

static uint64_t hash_of(const Function *const *members, size_t count, bool is_near_miss)
{
    uint64_t hash = is_near_miss;
    for (size_t i = 0; i < count; i++)
        hash = hash_mix(hash_mix(hash, members[i]->side), hash_string(members[i]->name));
    return hash;
}

/* The pair that was added for a group like this one, or NULL. */
static InferredPair *inferred_find(const InferredPairs *pairs, const Group *group)
{
    uint64_t hash = hash_of(group->members, is_inferred(group) ? group->member_count : 0, false);
    const Slot *slot = table_get(&pairs->by_names, &hash, sizeof hash);
    return slot ? slot->value : NULL;
}

/* The one function of each side that lost or gained the cost, or NULL where there are several. Of
 * one that is in the group on both sides, only the dearer side counts. */
static void find_ends(Scope *scratch, const Function *const *members, size_t count,
                      const Function *ends[SIDES])
{
    Table dearest = {.scope = scratch};
    for (size_t i = 0; count > 2 && i < count; i++) {
        Slot *slot = table_put(&dearest, &members[i]->identity, sizeof members[i]->identity);
        if (!slot->value || members[i]->cost > ((const Function *)slot->value)->cost)
            slot->value = (void *)members[i];
    }
    size_t found[SIDES] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const Slot *slot = table_get(&dearest, &members[i]->identity, sizeof members[i]->identity);
        if (!slot || ((const Function *)slot->value)->cost == members[i]->cost)
            ends[members[i]->side] = found[members[i]->side]++ ? NULL : members[i];
    }
}

static InferredPair *pair_new(Scope *scope, const Function *const *members, size_t count)
{
    Scope *scratch = scope_child(scope);
    InferredPair *pair = NEW(scope, InferredPair, 1);
    Table seen = {.scope = scratch};
    for (size_t i = 0; i < count; i++)
        if (!table_put_string(&seen, members[i]->name)->number++)
            VEC_PUSH(scope, pair->names, string_copy(scope, members[i]->name));
    const Function *ends[SIDES] = {NULL, NULL};
    find_ends(scratch, members, count, ends);
    pair->way = BY_GROUP;
    if (ends[BASE] && ends[CANDIDATE] && ends[BASE]->key != ends[CANDIDATE]->key &&
        rule_text_is_plain(scratch, ends[BASE]->key) &&
        rule_text_is_plain(scratch, ends[CANDIDATE]->key)) {
        pair->whole =
            (Rename){string_copy(scope, ends[BASE]->key), string_copy(scope, ends[CANDIDATE]->key)};
        Renames parts = words_replaced(scratch, pair->whole.from, pair->whole.to);
        for (size_t i = 0; i < parts.count; i++)
            VEC_PUSH(scope, pair->parts,
                     (Rename){string_copy(scope, parts.items[i].from),
                              string_copy(scope, parts.items[i].to)});
        pair->way = BY_PARTS;
    }
    scope_free(scratch);
    return pair;
}

static InferredPair *add_use(InferredPairs *pairs, InferredList *list,
                             const Function *const *members, size_t count)
{
    uint64_t hash = hash_of(members, count, list == &pairs->near_misses);
    Slot *slot = table_put(&pairs->by_names, &hash, sizeof hash);
    if (!slot->value) {
        slot->value = pair_new(pairs->by_names.scope, members, count);
        VEC_PUSH(pairs->by_names.scope, *list, slot->value);
    }
    InferredPair *pair = slot->value;
    pair->uses++;
    return pair;
}

/* Nothing checks a guess, so its rule names these two functions and no others. */
static void add_near_miss(Scope *scratch, InferredPairs *pairs, const Link *hint)
{
    InferredPair *pair = add_use(pairs, &pairs->near_misses, hint->of, SIDES);
    pair->way = pair->whole.from ? BY_WHOLE_NAMES : BY_GROUP;
    if (!pair->evidence)
        pair->evidence = string_copy(pairs->by_names.scope, hint_evidence(scratch, hint));
}

/* Returns whether the pairing has any inferred pair. */
static bool inferred_add(InferredPairs *pairs, const Pairing *pairing)
{
    Scope *scope = pairs->by_names.scope;
    Scope *scratch = scope_child(scope);
    bool has_any = false;
    for (size_t i = 0; i < pairing->groups.count; i++) {
        const Group *group = &pairing->groups.items[i];
        /* The groups of both functions have the hint. */
        if (group->hint && hint_partner(group)->side == CANDIDATE)
            add_near_miss(scratch, pairs, group->hint);
        if (!is_inferred(group))
            continue;
        InferredPair *pair = add_use(pairs, &pairs->made, group->members, group->member_count);
        if (!pair->evidence)
            pair->evidence = string_copy(scope, link_reason(scratch, group));
        has_any = true;
    }
    scope_free(scratch);
    return has_any;
}

/* Parts pay if other pairs share them, or if one part says what was renamed: a type, say. */
static bool parts_pay(Scope *scope, Table *uses, const InferredPair *pair)
{
    size_t own = 0;
    for (size_t i = 0; i < pair->parts.count; i++) {
        Rename part = pair->parts.items[i];
        bool is_own = rename_put(uses, part)->number == 1;
        own += is_own;
        if (!rule_text_is_plain(scope, part.from) || !rule_text_is_plain(scope, part.to) ||
            (is_own && strstr(name_parse(scope, pair->whole.from)->leaf, part.from)))
            return false;
    }
    return pair->parts.count && own <= 1;
}

static void choose_ways(Scope *outer, const InferredList *pairs)
{
    Scope *scope = scope_child(outer);
    Table uses = {.scope = scope};
    for (size_t i = 0; i < pairs->count; i++)
        for (size_t j = 0; j < pairs->items[i]->parts.count; j++)
            rename_put(&uses, pairs->items[i]->parts.items[j])->number++;
    for (size_t i = 0; i < pairs->count; i++)
        if (pairs->items[i]->way == BY_PARTS && !parts_pay(scope, &uses, pairs->items[i]))
            pairs->items[i]->way = BY_WHOLE_NAMES;
    scope_free(scope);
}

static Suggestion suggestion_new(Scope *scope, const InferredPair *pair, Rename rename)
{
    bool is_group = pair->way == BY_GROUP;
    const char *words = name_short(scope, is_group ? *VEC_AT(pair->names, 0) : rename.to);
    const char *name = rule_text_name(scope, is_group ? "group" : "to", words,
                                      string_format(scope, "%s\n%s", rename.from, rename.to));
    return (Suggestion){name, rename, is_group ? pair->names : (Strings){0},
                        .evidence = pair->evidence};
}

static void state_pair(Scope *scope, SuggestionList *rules, Table *known, const InferredPair *pair)
{
    size_t count = pair->way == BY_PARTS ? pair->parts.count : 1;
    for (size_t i = 0; i < count; i++) {
        Rename rename = pair->way == BY_PARTS ? pair->parts.items[i]
                        : pair->way == BY_GROUP
                            ? (Rename){strings_join(scope, &pair->names, "\n"), ""}
                            : pair->whole;
        Slot *slot = rename_put(known, rename);
        if (!slot->number) {
            VEC_PUSH(scope, *rules, suggestion_new(scope, pair, rename));
            slot->number = rules->count;
        }
        Suggestion *rule = VEC_AT(*rules, slot->number - 1);
        rule->pairs += pair->uses;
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

static SuggestionList state_pairs(Scope *scope, const InferredList *pairs)
{
    SuggestionList rules = {0};
    Table known = {.scope = scope};
    for (size_t i = 0; i < pairs->count; i++)
        state_pair(scope, &rules, &known, pairs->items[i]);
    VEC_SORT(rules, suggestion_order);
    return rules;
}

static void write_rule(Text *out, const Suggestion *rule, const char *why)
{
    text_addf(out, "%s %s\n", rule->functions.count ? "group" : "rename", rule->name);
    for (size_t i = 0; i < rule->functions.count; i++)
        rule_text_pattern(out, "function", rule->functions.items[i]);
    if (!rule->functions.count) {
        rule_text_line(out, "from", rule->rename.from);
        rule_text_line(out, "to", rule->rename.to);
    }
    rule_text_line(out, "why", why);
    if (rule->example.from)
        rule_text_line(out, "example",
                       string_format(out->scope, "%s => %s", rule->example.from, rule->example.to));
}

static void write_hints(Text *out, const SuggestionList *hints)
{
    if (hints->count)
        text_add(
            out,
            "\n# Near misses, which were not paired. If you know one to be a rename, take the\n"
            "# '# ' off its lines.\n");
    for (size_t i = 0; i < hints->count; i++) {
        Text rule = {.scope = out->scope};
        write_rule(&rule, &hints->items[i],
                   string_format(out->scope, "A near miss: %s.", hints->items[i].evidence));
        text_add(out, "\n");
        for (const char *line = rule.data; *line; line += strcspn(line, "\n") + 1)
            text_addf(out, "# %.*s\n", (int)strcspn(line, "\n"), line);
    }
}

static Suggestions suggestions_of(Scope *scope, const InferredPairs *pairs)
{
    Suggestions suggestions = {state_pairs(scope, &pairs->made),
                               .hints = state_pairs(scope, &pairs->near_misses)};
    for (size_t i = 0; i < pairs->made.count; i++)
        suggestions.pairs += pairs->made.items[i]->uses;
    Text text = {.scope = scope};
    text_addf(&text, "# Suggested by symsift for %s inferred pair%s.\nformat %d\n",
              COUNT(suggestions.pairs), PLURAL(suggestions.pairs), RULES_FORMAT);
    for (size_t i = 0; i < suggestions.rules.count; i++) {
        const Suggestion *rule = &suggestions.rules.items[i];
        text_add(&text, "\n");
        write_rule(&text, rule,
                   string_format(scope, "Inferred for %s pair%s: %s.", COUNT(rule->pairs),
                                 PLURAL(rule->pairs), rule->evidence));
    }
    write_hints(&text, &suggestions.hints);
    suggestions.text = text.data;
    return suggestions;
}

typedef struct {
    const Settings *settings;
    InferredPairs pairs;
    VEC(const Request *) with_pairs;
    const Comparison *only; /* Kept, since it may have come from a pipe. NULL for a suite. */
} Suggester;

static const Comparison *compare(Scope *scope, const Settings *settings, const Request *request)
{
    Comparison *comparison = NEW(scope, Comparison, 1);
    *comparison = (Comparison){settings, .request = request};
    comparison_run(scope, scope, comparison);
    return comparison;
}

static bool is_joined(const Builds *builds, const Group *group, const Pairing *pairing)
{
    uint32_t first = pairing_group_of(pairing, builds, group->members[0]);
    for (size_t i = 1; i < group->member_count; i++)
        if (pairing_group_of(pairing, builds, group->members[i]) != first)
            return false;
    return true;
}

/* Pairs with the rules alone, and marks and counts the inferred pairs that they miss. */
static size_t count_missed(Scope *scope, const InferredPairs *pairs, const Comparison *comparison,
                           const ActiveRules *rules)
{
    const Pairing *by_rules = pair_builds(scope, comparison->builds, rules, (PairOptions){0});
    size_t missed = 0;
    for (size_t i = 0; i < comparison->pairing->groups.count; i++) {
        const Group *group = &comparison->pairing->groups.items[i];
        InferredPair *pair = inferred_find(pairs, group);
        if (pair && !is_joined(comparison->builds, group, by_rules)) {
            pair->is_missed = true;
            missed++;
        }
    }
    return missed;
}

static size_t try_rules(Scope *outer, const Suggester *suggester, const char *text)
{
    Scope *scope = scope_child(outer);
    RuleSet *set = ruleset_new(scope);
    ruleset_add_text(set, "the suggested rules", text);
    ruleset_require_sound(set);
    ruleset_seal(set);
    ActiveRules rules = ruleset_activate(scope, set, &(RuleContext){0});
    size_t missed = 0;
    for (size_t i = 0; i < suggester->with_pairs.count; i++) {
        Scope *work = scope_child(scope);
        const Comparison *comparison =
            suggester->only ? suggester->only
                            : compare(work, suggester->settings, suggester->with_pairs.items[i]);
        missed += count_missed(work, &suggester->pairs, comparison, &rules);
        scope_free(work);
    }
    scope_free(scope);
    return missed;
}

/* Moves each missed pair on to its next way, and says whether any had one. */
static bool narrow_missed(const InferredList *pairs)
{
    bool has_changed = false;
    for (size_t i = 0; i < pairs->count; i++) {
        InferredPair *pair = pairs->items[i];
        bool narrows = pair->is_missed && pair->way < BY_GROUP;
        pair->way += narrows;
        pair->is_missed = false;
        has_changed |= narrows;
    }
    return has_changed;
}

Suggestions suggest_rules(Scope *scope, const Settings *settings, const Requests *requests)
{
    Suggester suggester = {settings, .pairs.by_names.scope = scope};
    for (size_t i = 0; i < requests->count; i++) {
        Scope *work = scope_child(scope);
        const Comparison *comparison = compare(work, settings, &requests->items[i]);
        if (comparison->pairing && inferred_add(&suggester.pairs, comparison->pairing))
            VEC_PUSH(scope, suggester.with_pairs, &requests->items[i]);
        if (requests->count == 1)
            suggester.only = comparison;
        else
            scope_free(work);
    }
    choose_ways(scope, &suggester.pairs.made);
    for (size_t attempt = 0;; attempt++) {
        Scope *draft = scope_child(scope);
        Suggestions suggestions = suggestions_of(draft, &suggester.pairs);
        suggestions.unreproduced = try_rules(scope, &suggester, suggestions.text);
        if (attempt == WAYS || !narrow_missed(&suggester.pairs.made))
            return suggestions;
        scope_free(draft);
    }
}
