#include "authoring/reruns.h"

#include <stdlib.h>

#include "compare/load.h"
#include "normalise/normalise.h"

/* Runs of one build agree within this percentage, in which functions ran and in what they cost. */
enum { LIKE_WITHIN = 5 };

/* One function in the runs that have it. */
typedef struct {
    Variation variation;
    VEC(int64_t) costs;
} RerunCosts;

typedef struct {
    Scope *keep;
    Scope *scope;
    const RuleSet *rules;
    const char *asked; /* The event as --event gave it. */
    Reruns *reruns;
    Table functions;
    bool is_cut;
    int64_t largest_total;
} RerunReader;

static void range_add(CountRange *range, size_t earlier, int64_t value)
{
    *range = earlier ? (CountRange){count_min(range->least, value), count_max(range->most, value)}
                     : (CountRange){value, value};
}

static void add_function(RerunReader *reader, const Build *build, size_t index)
{
    Scope *scope = reader->scope;
    const Function *function = &build->functions.items[index];
    bool has_namesake = (index && function[-1].name == function->name) ||
                        (index + 1 < build->functions.count && function[1].name == function->name);
    const char *file = has_namesake ? function->file : "";
    const char *object = function->object && (has_namesake || strstr(function->object, ".so"))
                             ? function->object
                             : "";
    const uint64_t key[] = {hash_string(function->name), hash_string(file), hash_string(object)};
    Slot *slot = table_put(&reader->functions, key, sizeof key);
    if (!slot->value) {
        RerunCosts *first = slot->value = NEW(scope, RerunCosts, 1);
        first->variation = (Variation){string_copy(scope, function->name), string_copy(scope, file),
                                       .object = string_copy(scope, object)};
    }
    RerunCosts *seen = slot->value;
    range_add(&seen->variation.cost, seen->costs.count, function->cost);
    range_add(&seen->variation.calls, seen->costs.count, function->calls);
    VEC_PUSH(scope, seen->costs, function->cost);
}

static void add_run(RerunReader *reader, const Strings *paths)
{
    Reruns *reruns = reader->reruns;
    Scope *scratch = scope_child(reader->scope);
    const Profile *profile =
        load_run(scratch, paths, reader->asked ? reader->asked : reruns->event);
    reruns->event = string_copy(reader->keep, profile_asked(profile)->event);
    RuleContext rule_context = {{&reruns->scenario, reruns->scenario != NULL, 1},
                                .event = reruns->event};
    Rules rewrites = ruleset_rewrites(scratch, reader->rules, &rule_context);
    const Build *build = normalise_run(scratch, profile, &rewrites);
    for (size_t i = 0; i < build->functions.count; i++)
        add_function(reader, build, i);
    if (build->command && *build->command)
        strings_add_once(reader->keep, &reruns->commands, build->command);
    reruns->has_graph &= build->has_graph;
    reader->is_cut |= build->is_cut;
    reader->largest_total = count_max(reader->largest_total, build->total.value);
    scope_free(scratch);
}

static int variation_order(const void *left, const void *right)
{
    const Variation *a = left;
    const Variation *b = right;
    int order = ORDER(range_spread(b->cost), range_spread(a->cost));
    order = order ? order : strcmp(a->name, b->name);
    order = order ? order : strcmp(a->file, b->file);
    return order ? order : strcmp(a->object, b->object);
}

/* A function that some runs lack is left out: a table may have cut it off, or the build changed. */
static void find_varying(const RerunReader *reader)
{
    Scope *keep = reader->keep;
    Reruns *reruns = reader->reruns;
    int64_t *sums = NEW(reader->scope, int64_t, reruns->runs);
    for (const Slot *slot = table_first(&reader->functions); slot; slot = table_next(slot)) {
        const RerunCosts *seen = slot->value;
        Variation variation = seen->variation;
        if (seen->costs.count != reruns->runs || !range_spread(variation.cost))
            continue;
        for (size_t i = 0; i < reruns->runs; i++)
            sums[i] = count_add_capped(sums[i], seen->costs.items[i]);
        variation.name = string_copy(keep, variation.name);
        variation.file = string_copy(keep, variation.file);
        variation.object = string_copy(keep, variation.object);
        VEC_PUSH(keep, reruns->varying, variation);
    }
    VEC_SORT(reruns->varying, variation_order);
    CountRange total = {0};
    for (size_t i = 0; i < reruns->runs; i++)
        range_add(&total, i, sums[i]);
    reruns->total_spread = range_spread(total);
}

static const char *find_doubt(const RerunReader *reader)
{
    int64_t unstable = 0;
    int64_t spreads = 0;
    size_t strangers = 0;
    for (const Slot *slot = table_first(&reader->functions); slot; slot = table_next(slot)) {
        const RerunCosts *seen = slot->value;
        bool is_stranger = seen->costs.count < reader->reruns->runs && !reader->is_cut;
        strangers += is_stranger;
        unstable = count_add_capped(unstable, is_stranger ? seen->variation.cost.most : 0);
        spreads = count_add_capped(spreads, range_spread(seen->variation.cost));
    }
    if (strangers * 100 > table_count(&reader->functions) * LIKE_WITHIN ||
        unstable > reader->largest_total / 1000)
        return string_format(reader->keep, "only some of them ran %s function%s", COUNT(strangers),
                             PLURAL(strangers));
    if (spreads > count_scale(reader->largest_total, LIKE_WITHIN, 100))
        return string_format(reader->keep, "their functions differ by %s in all, of %s",
                             COUNT(spreads), COUNT(reader->largest_total));
    return reader->reruns->commands.count > 1 ? "their commands differ" : NULL;
}

const Reruns *reruns_read(Scope *scope, const RuleSet *rules, const RunPaths *runs,
                          const char *scenario, const char *event)
{
    Reruns *reruns = NEW(scope, Reruns, 1);
    *reruns = (Reruns){scenario, .runs = runs->count, .has_graph = true};
    Scope *scratch = scope_child(scope);
    RerunReader reader = {scope, scratch, rules, event, reruns, .functions = {.scope = scratch}};
    for (size_t i = 0; i < runs->count; i++)
        add_run(&reader, &runs->items[i]);
    find_varying(&reader);
    reruns->doubt = find_doubt(&reader);
    scope_free(scratch);
    return reruns;
}
