#include "rules/activate.h"

#include <fnmatch.h>

#include "rules/positions.h"
#include "rules/ruleset.h"

struct PlaceIndex {
    Table by_name;        /* Rules that name their scenarios, or else their commands, in full. */
    RulePositions others; /* These must be tested for every comparison. */
};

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

const PlaceIndex *places_index(Scope *scope, const Rules *in_force)
{
    PlaceIndex *index = NEW(scope, PlaceIndex, 1);
    index->by_name.scope = scope;
    for (size_t i = 0; i < in_force->count; i++) {
        const Rule *rule = in_force->items[i];
        if (!rule->extends && !file_by_names(&index->by_name, &rule->scenarios, i) &&
            !file_by_names(&index->by_name, &rule->commands, i))
            VEC_PUSH(scope, index->others, i);
    }
    return index;
}

static bool any_glob_matches(const Strings *globs, const Strings *names)
{
    for (size_t i = 0; i < globs->count; i++)
        for (size_t j = 0; j < names->count; j++)
            if (fnmatch(globs->items[i], names->items[j], 0) == 0)
                return true;
    return !globs->count;
}

static bool rule_applies(const Rule *rule, const Setting *setting)
{
    return any_glob_matches(&rule->scenarios, &setting->scenarios) &&
           any_glob_matches(&rule->commands, &setting->commands) &&
           (!rule->events.count || strings_have(&rule->events, setting->event));
}

static void add_named(Scope *scope, const PlaceIndex *index, const Strings *names,
                      RulePositions *found)
{
    for (size_t i = 0; i < names->count; i++)
        positions_append(scope, found,
                         positions_under(&index->by_name, hash_string(names->items[i])));
}

ActiveRules ruleset_activate(Scope *scope, const RuleSet *set, const Setting *setting)
{
    RulePositions found = {0};
    add_named(scope, set->places, &setting->scenarios, &found);
    add_named(scope, set->places, &setting->commands, &found);
    if (found.count) {
        positions_append(scope, &found, set->places->others);
        positions_sort(&found);
    } else {
        found = set->places->others;
    }
    ActiveRules active = {.set = set};
    for (size_t i = 0; i < found.count; i++) {
        const Rule *rule = set->in_force.items[found.items[i]];
        if (rule_applies(rule, setting))
            VEC_PUSH(scope, active.of[rule->kind], rule);
    }
    return active;
}

Rules ruleset_rewrites(Scope *scope, const RuleSet *set, const Setting *setting)
{
    return ruleset_activate(scope, set, setting).of[RULE_REWRITE];
}
