#include "rules/finder.h"

struct Finder {
    Scope *scope;
    Matcher *matcher;
    Functions functions;
    Functions *by_literal;
};

/* Steps through a function's names, with few repeats. Start `at` at 0. */
static const char *name_next(const Function *function, size_t *at)
{
    for (const char *name; *at < function->row_count + 2;) {
        size_t i = (*at)++;
        name = i == 0 ? function->key : i == 1 ? function->name : function->rows[i - 2].spelled;
        bool is_repeat = (i > 0 && name == function->key) || (i > 1 && name == function->name) ||
                         (i > 2 && name == function->rows[i - 3].spelled);
        if (!is_repeat)
            return name;
    }
    return NULL;
}

Finder *finder_new(Scope *scope, const RuleSet *set, Functions functions)
{
    Finder *finder = NEW(scope, Finder, 1);
    *finder = (Finder){scope, matcher_new(scope), functions,
                       NEW(scope, Functions, table_count(&set->literals) + 1)};
    for (size_t i = 0; i < functions.count; i++) {
        size_t at = 0;
        for (const char *name; (name = name_next(functions.items[i], &at));) {
            const Slot *literal = table_get_string(&set->literals, name);
            if (literal)
                VEC_PUSH(scope, finder->by_literal[literal->number], functions.items[i]);
        }
    }
    return finder;
}

Finder *finder_of_builds(Scope *scope, const RuleSet *set, const Builds *builds)
{
    Functions all = {0};
    for (Side side = BASE; side < SIDES; side++)
        for (size_t i = 0; i < builds->sides[side].functions.count; i++)
            VEC_PUSH(scope, all, &builds->sides[side].functions.items[i]);
    return finder_new(scope, set, all);
}

static bool regex_names(Finder *finder, const Pattern *pattern, const Function *function)
{
    size_t at = 0;
    for (const char *name; (name = name_next(function, &at));)
        if (pattern_matches(finder->matcher, pattern, name))
            return true;
    return false;
}

Hits finder_find(Finder *finder, const Patterns *patterns)
{
    Hits hits = {0};
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        const Functions *among =
            pattern->regex ? &finder->functions : &finder->by_literal[pattern->literal_id];
        for (size_t j = 0; j < among->count; j++)
            if (!pattern->regex || regex_names(finder, pattern, among->items[j]))
                VEC_PUSH(finder->scope, hits, (Hit){among->items[j], pattern});
    }
    return hits;
}

/* A literal may be the whole path, or its last parts. */
static bool place_matches(Finder *finder, const Patterns *patterns, const char *path)
{
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        if (pattern_matches(finder->matcher, pattern, path) ||
            (!pattern->regex && string_ends(path, pattern->text) &&
             path[strlen(path) - strlen(pattern->text) - 1] == '/'))
            return true;
    }
    return !patterns->count;
}

bool finder_is_placed(Finder *finder, const Rule *rule, const Function *function)
{
    return place_matches(finder, &rule->files, function->file) &&
           place_matches(finder, &rule->objects,
                         function->object ? function->object : UNKNOWN_FILE);
}

Hits finder_select(Finder *finder, const Rule *rule)
{
    Hits hits = finder_find(finder, &rule->functions);
    if (!rule->functions.count && (rule->files.count || rule->objects.count))
        for (size_t i = 0; i < finder->functions.count; i++)
            VEC_PUSH(finder->scope, hits, (Hit){finder->functions.items[i], NULL});
    size_t kept = 0;
    for (size_t i = 0; i < hits.count; i++)
        if (finder_is_placed(finder, rule, hits.items[i].function))
            hits.items[kept++] = hits.items[i];
    hits.count = kept;
    return hits;
}
