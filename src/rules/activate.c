/* Which rules apply to a comparison. A learned file holds rules for thousands of scenarios, so they
 * are indexed by scenario and command. */
#include <fnmatch.h>

#include "rules/positions.h"
#include "rules/ruleset.h"

typedef struct ContextIndex {
    Table by_name;        /* Rules that name their scenarios, or else their commands, in full. */
    RulePositions others; /* These must be tested for every comparison. */
} ContextIndex;

/* The only text that the glob matches, or NULL if it has a wildcard. */
static const char *glob_text(Scope *scope, const char *glob)
{
    if (!strpbrk(glob, "*?[\\"))
        return glob;
    Text text = {.scope = scope};
    for (const char *at = glob; *at; at++) {
        if (strchr("*?[", *at))
            return NULL;
        at += *at == '\\' && at[1];
        text_add_bytes(&text, at, 1);
    }
    return text.data;
}

static bool file_by_names(Table *table, const Strings *globs, size_t position)
{
    for (size_t i = 0; i < globs->count; i++) {
        const char *text = glob_text(table->scope, globs->items[i]);
        if (!text)
            return false;
        positions_file(table, hash_string(text), position);
    }
    return globs->count > 0;
}

void ruleset_index(RuleSet *set)
{
    Scope *scope = set->scope;
    const Rules *in_force = &set->in_force;
    ContextIndex *index = NEW(scope, ContextIndex, 1);
    index->by_name.scope = scope;
    for (size_t i = 0; i < in_force->count; i++) {
        const Rule *rule = in_force->items[i];
        if (!rule->extends && !file_by_names(&index->by_name, &rule->scenarios, i) &&
            !file_by_names(&index->by_name, &rule->commands, i))
            VEC_PUSH(scope, index->others, i);
    }
    set->contexts = index;
}

static bool any_glob_matches(const Strings *globs, const Strings *names)
{
    for (size_t i = 0; i < globs->count; i++)
        for (size_t j = 0; j < names->count; j++)
            if (fnmatch(globs->items[i], names->items[j], 0) == 0)
                return true;
    return !globs->count;
}

static bool rule_applies(const Rule *rule, const RuleContext *context)
{
    return any_glob_matches(&rule->scenarios, &context->scenarios) &&
           any_glob_matches(&rule->commands, &context->commands) &&
           (!rule->events.count || strings_have(&rule->events, context->event));
}

static void add_named(Scope *scope, const ContextIndex *index, const Strings *names,
                      RulePositions *found)
{
    for (size_t i = 0; i < names->count; i++)
        positions_append(scope, found,
                         positions_under(&index->by_name, hash_string(names->items[i])));
}

ActiveRules ruleset_activate(Scope *scope, const RuleSet *set, const RuleContext *context)
{
    RulePositions found = {0};
    add_named(scope, set->contexts, &context->scenarios, &found);
    add_named(scope, set->contexts, &context->commands, &found);
    if (found.count) {
        positions_append(scope, &found, set->contexts->others);
        positions_sort(&found);
    } else {
        found = set->contexts->others;
    }
    ActiveRules active = {.set = set};
    for (size_t i = 0; i < found.count; i++) {
        const Rule *rule = set->in_force.items[found.items[i]];
        if (rule_applies(rule, context))
            VEC_PUSH(scope, active.of[rule->kind], rule);
    }
    return active;
}

Rules ruleset_rewrites(Scope *scope, const RuleSet *set, const RuleContext *context)
{
    return ruleset_activate(scope, set, context).of[RULE_REWRITE];
}
