#include "rules/finder.h"

typedef struct {
    const char *name;
    const Function *function;
    Sketch sketch;
} Alias;

struct Finder {
    VEC(Alias) aliases; /* Made when a regex first needs them. */
    Scope *scope;
    Matcher *matcher;
    Functions functions;
    Table by_literal; /* Of Functions, by the literal's number. */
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

static void file_under(Finder *finder, size_t literal, const Function *function)
{
    Slot *slot = table_put(&finder->by_literal, &literal, sizeof literal);
    if (!slot->value)
        slot->value = NEW(finder->scope, Functions, 1);
    VEC_PUSH(finder->scope, *(Functions *)slot->value, function);
}

Finder *finder_new(Scope *scope, const RuleSet *set, Functions functions)
{
    Finder *finder = NEW(scope, Finder, 1);
    *finder = (Finder){{0}, scope, matcher_new(scope), functions, {.scope = scope}};
    const char *last = NULL;
    const Slot *literal = NULL;
    for (size_t i = 0; i < functions.count; i++) {
        size_t at = 0;
        for (const char *name; (name = name_next(functions.items[i], &at)); last = name) {
            literal = name == last ? literal : table_get_string(&set->literals, name);
            if (literal)
                file_under(finder, literal->number, functions.items[i]);
        }
    }
    return finder;
}

/* In the order of identities, so that a function's two sides are neighbours and share the work. */
Finder *finder_of_builds(Scope *scope, const RuleSet *set, const Builds *builds)
{
    const Build *base = &builds->sides[BASE];
    const Build *candidate = &builds->sides[CANDIDATE];
    size_t count = base->functions.count + candidate->functions.count;
    Functions all = {NEW(scope, const Function *, count), count, count};
    for (size_t i = 0, j = 0; i + j < count;) {
        bool takes_base = j == candidate->functions.count ||
                          (i < base->functions.count && base->functions.items[i].identity <=
                                                            candidate->functions.items[j].identity);
        all.items[i + j] = takes_base ? &base->functions.items[i] : &candidate->functions.items[j];
        i += takes_base;
        j += !takes_base;
    }
    return finder_new(scope, set, all);
}

static void aliases_make(Finder *finder)
{
    for (size_t i = 0; i < finder->functions.count; i++) {
        size_t at = 0;
        for (const char *name; (name = name_next(finder->functions.items[i], &at));) {
            const Alias *last =
                finder->aliases.count ? &finder->aliases.items[finder->aliases.count - 1] : NULL;
            Sketch sketch = last && last->name == name ? last->sketch : sketch_of(name);
            VEC_PUSH(finder->scope, finder->aliases,
                     (Alias){name, finder->functions.items[i], sketch});
        }
    }
}

/* A function's two sides are neighbours, and each has a name and perhaps a key. So the answers for
 * the last two names save half of the matching. */
typedef struct {
    const char *names[2];
    bool matches[2];
    size_t oldest;
} RecentMatches;

static bool matches_name(Finder *finder, const Pattern *pattern, RecentMatches *recent,
                         const char *name)
{
    if (recent->names[0] != name && recent->names[1] != name) {
        recent->names[recent->oldest] = name;
        recent->matches[recent->oldest] = pattern_matches(finder->matcher, pattern, name);
        recent->oldest = !recent->oldest;
    }
    return recent->matches[recent->names[1] == name];
}

static void find_regex(Finder *finder, const Pattern *pattern, Hits *hits)
{
    if (!finder->aliases.count)
        aliases_make(finder);
    const Function *found = NULL;
    RecentMatches recent = {0};
    for (size_t i = 0; i < finder->aliases.count; i++) {
        const Alias *alias = &finder->aliases.items[i];
        if (pattern_may_match(pattern, &alias->sketch) && alias->function != found &&
            matches_name(finder, pattern, &recent, alias->name))
            VEC_PUSH(finder->scope, *hits, (Hit){found = alias->function, pattern});
    }
}

Hits finder_find(Finder *finder, const Patterns *patterns)
{
    Hits hits = {0};
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        const Slot *slot =
            table_get(&finder->by_literal, &pattern->literal_id, sizeof pattern->literal_id);
        const Functions *named = slot ? slot->value : NULL;
        if (pattern->regex)
            find_regex(finder, pattern, &hits);
        for (size_t j = 0; named && j < named->count; j++)
            VEC_PUSH(finder->scope, hits, (Hit){named->items[j], pattern});
    }
    return hits;
}

bool finder_is_path(Finder *finder, const Patterns *patterns, const char *path)
{
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        if (pattern_matches(finder->matcher, pattern, path) ||
            (!pattern->regex && string_ends(path, pattern->text) &&
             path[strlen(path) - strlen(pattern->text) - 1] == '/'))
            return true;
    }
    return false;
}

/* Paths are interned and neighbours often share one, so the last answer is kept. */
typedef struct {
    const Patterns *patterns;
    const char *path;
    bool matches;
} PlaceTest;

static bool place_passes(Finder *finder, PlaceTest *test, const char *path)
{
    if (path != test->path)
        test->matches = !test->patterns->count || finder_is_path(finder, test->patterns, path);
    test->path = path;
    return test->matches;
}

static void select_into(Finder *finder, const Rule *rule, Hits *hits)
{
    Hits named = finder_find(finder, &rule->functions);
    bool by_place = !rule->functions.count && (rule->files.count || rule->objects.count);
    PlaceTest file = {.patterns = &rule->files};
    PlaceTest object = {.patterns = &rule->objects};
    for (size_t i = 0; i < (by_place ? finder->functions.count : named.count); i++) {
        Hit hit = by_place ? (Hit){finder->functions.items[i], NULL} : named.items[i];
        const Function *function = hit.function;
        if (place_passes(finder, &object, function->object ? function->object : UNKNOWN_FILE) &&
            place_passes(finder, &file, function->file))
            VEC_PUSH(finder->scope, *hits, hit);
    }
}

Hits finder_select(Finder *finder, const Rule *rule)
{
    Hits hits = {0};
    select_into(finder, rule, &hits);
    for (size_t i = 0; i < rule->extensions.count; i++)
        select_into(finder, rule->extensions.items[i], &hits);
    return hits;
}

bool finder_is_header(Finder *finder, const Rules *libraries, const char *file)
{
    for (size_t i = 0; i < libraries->count; i++)
        if (finder_is_path(finder, &libraries->items[i]->headers, file))
            return true;
    return false;
}
