#include "rules/finder.h"

/* A table of names keeps the answers of this many regexes, which is twice the built-in ones. */
enum { KEPT_REGEXES = 256, TRIED = 1, MATCHED = 2 };

/* A name, and the neighbouring functions that go by it. */
typedef struct {
    NameRecord *record;
    uint32_t first, end;
} Alias;

struct Finder {
    Scope *scope;
    Matcher *matcher;
    Functions functions;
    VEC(Alias) aliases;
    Sketch *sketches; /* Of the aliases, made when a regex first needs them. */
    Table by_literal; /* Of Functions, by the literal's id. */
};

static void file_under(Finder *finder, size_t literal, const Function *function)
{
    Slot *slot = table_put(&finder->by_literal, &literal, sizeof literal);
    if (!slot->value)
        slot->value = NEW(finder->scope, Functions, 1);
    VEC_PUSH(finder->scope, *(Functions *)slot->value, function);
}

static inline void add_alias(Finder *finder, const RuleSet *set, const char *name,
                             uint32_t function)
{
    NameRecord *record = name_record(name);
    if (!record->literal) {
        const Slot *slot = table_get_hashed(&set->literals, name, record->length, record->hash);
        record->literal = 1 + (slot ? (uint32_t)slot->number : 0);
    }
    if (record->literal > 1)
        file_under(finder, record->literal - 1, finder->functions.items[function]);
    size_t count = finder->aliases.count;
    if (count && finder->aliases.items[count - 1].record == record)
        finder->aliases.items[count - 1].end = function + 1;
    else
        VEC_PUSH(finder->scope, finder->aliases, (Alias){record, function, function + 1});
}

Finder *finder_new(Scope *scope, const RuleSet *set, Functions functions)
{
    Finder *finder = NEW(scope, Finder, 1);
    *finder = (Finder){scope,
                       matcher_new(scope),
                       functions,
                       {RESERVE(scope, Alias, functions.count), 0, functions.count},
                       .by_literal = {.scope = scope}};
    for (uint32_t i = 0; i < functions.count; i++) {
        const Function *function = functions.items[i];
        add_alias(finder, set, function->key, i);
        if (function->name != function->key)
            add_alias(finder, set, function->name, i);
        for (size_t j = 0; j < function->row_count; j++) {
            const char *spelled = function->rows[j].spelled;
            if (spelled != function->key && spelled != function->name &&
                (!j || spelled != function->rows[j - 1].spelled))
                add_alias(finder, set, spelled, i);
        }
    }
    return finder;
}

/* In the order of identities, so that a function's two sides are neighbours and share the work. */
Finder *finder_of_builds(Scope *scope, const RuleSet *set, const Builds *builds)
{
    size_t count = builds->sides[BASE].functions.count + builds->sides[CANDIDATE].functions.count;
    Functions all = {RESERVE(scope, const Function *, count), 0, count};
    for (Identities pair = {.builds = builds}; identities_next(&pair);)
        for (Side side = BASE; side < SIDES; side++)
            if (pair.of[side])
                all.items[all.count++] = pair.of[side];
    return finder_new(scope, set, all);
}

/* Runs the regex, unless the table has its answer. */
static bool regex_matches_record(const Finder *finder, const Pattern *pattern, NameRecord *record)
{
    if (!pattern->id || pattern->id >= KEPT_REGEXES)
        return pattern_matches(finder->matcher, pattern, record->text);
    if (!record->matches)
        record->matches = NEW(record->scope, uint8_t, KEPT_REGEXES / 4);
    uint8_t *answers = &record->matches[pattern->id / 4];
    unsigned shift = pattern->id % 4 * 2;
    if (!(*answers >> shift & TRIED))
        *answers |=
            (TRIED | (pattern_matches(finder->matcher, pattern, record->text) ? MATCHED : 0))
            << shift;
    return *answers >> shift & MATCHED;
}

static void find_regex(Finder *finder, const Pattern *pattern, Hits *hits)
{
    size_t count = finder->aliases.count;
    if (!count)
        return;
    if (!finder->sketches) {
        finder->sketches = RESERVE(finder->scope, Sketch, count);
        for (size_t i = 0; i < count; i++)
            finder->sketches[i] = sketch_of_record(finder->aliases.items[i].record);
    }
    const Sketch required = pattern_sketch(pattern);
    const Sketch *sketches = finder->sketches;
    uint32_t next = 0; /* The functions before this one have their hit, if any. */
    for (const Sketch *sketch = sketches; sketch < sketches + count; sketch++) {
        if (!sketch_allows(&required, sketch))
            continue;
        const Alias *alias = &finder->aliases.items[sketch - sketches];
        if (alias->end <= next || !regex_matches_record(finder, pattern, alias->record))
            continue;
        for (next = next > alias->first ? next : alias->first; next < alias->end; next++)
            VEC_PUSH(finder->scope, *hits, (Hit){finder->functions.items[next], pattern});
    }
}

Hits finder_find(Finder *finder, const Patterns *patterns)
{
    Hits hits = {0};
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        if (pattern->regex) {
            find_regex(finder, pattern, &hits);
            continue;
        }
        const Slot *slot = table_get(&finder->by_literal, &pattern->id, sizeof pattern->id);
        const Functions *named = slot ? slot->value : NULL;
        for (size_t j = 0; named && j < named->count; j++)
            VEC_PUSH(finder->scope, hits, (Hit){named->items[j], pattern});
    }
    return hits;
}

/* The record is the path's, or NULL. */
static bool names_path(const Finder *finder, const Patterns *patterns, const char *path,
                       NameRecord *record)
{
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        if (pattern->regex && record ? regex_matches_record(finder, pattern, record)
                                     : pattern_matches(finder->matcher, pattern, path))
            return true;
        if (!pattern->regex && string_ends(path, pattern->text) &&
            path[strlen(path) - strlen(pattern->text) - 1] == '/')
            return true;
    }
    return false;
}

bool finder_is_path(Finder *finder, const Patterns *patterns, const char *path)
{
    return names_path(finder, patterns, path, NULL);
}

/* Paths are interned and neighbours often share one, so the last answer is kept. */
typedef struct {
    const Patterns *patterns;
    bool has_answer;
    const char *path; /* NULL for an unknown object. */
    bool matches;
} PlaceTest;

static inline bool place_passes(Finder *finder, PlaceTest *test, const char *path)
{
    if (!test->patterns->count)
        return true;
    if (!test->has_answer || path != test->path)
        *test = (PlaceTest){test->patterns, true, path,
                            names_path(finder, test->patterns, path ? path : UNKNOWN_FILE,
                                       path ? name_record(path) : NULL)};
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
        if (place_passes(finder, &object, function->object) &&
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
