#include "authoring/learn.h"

#include <stdlib.h>

#include "authoring/rule_text.h"
#include "base/folder.h"
#include "discover/folders.h"
#include "names/name.h"
#include "normalise/normalise.h"
#include "run/load.h"

/* A few runs seldom show the whole range: the difference of two further runs exceeds the spread of
 * six about one time in seven, and three times it almost never. */
enum { MARGIN = 3, LIKE_WITHIN = 5 };

typedef struct {
    int64_t least, most;
} Range;

typedef struct {
    const char *name;
    const char *file; /* These two only where the name alone is ambiguous. */
    const char *object;
    size_t runs;
    Range cost, calls;
} Variation;

typedef struct {
    Scope *scope;
    const char *scenario; /* NULL if it has no name. */
    Strings commands;
    const char *event;
    size_t runs;
    bool is_cut;
    bool lacks_graph;
    Range total;
    Table functions;
} Series;

typedef VEC(Strings) Runs;

typedef struct {
    Scope *scope;
    Table scenarios; /* Of Runs. */
} Catalogue;

static void range_add(Range *range, size_t earlier, int64_t value)
{
    *range = earlier ? (Range){count_min(range->least, value), count_max(range->most, value)}
                     : (Range){value, value};
}

static int64_t range_spread(Range range)
{
    return count_add_capped(range.most, -range.least);
}

static void add_function(Series *series, const Build *build, size_t index)
{
    const Function *function = &build->functions.items[index];
    bool has_namesake = (index && function[-1].name == function->name) ||
                        (index + 1 < build->functions.count && function[1].name == function->name);
    const char *file = has_namesake ? function->file : "";
    const char *object = function->object && (has_namesake || strstr(function->object, ".so"))
                             ? function->object
                             : "";
    const uint64_t key[] = {hash_string(function->name), hash_string(file), hash_string(object)};
    Slot *slot = table_put(&series->functions, key, sizeof key);
    if (!slot->value) {
        Variation *first = slot->value = NEW(series->scope, Variation, 1);
        *first = (Variation){string_copy(series->scope, function->name),
                             string_copy(series->scope, file),
                             .object = string_copy(series->scope, object)};
    }
    Variation *variation = slot->value;
    range_add(&variation->cost, variation->runs, function->cost);
    range_add(&variation->calls, variation->runs++, function->calls);
}

static void add_run(Series *series, const Settings *settings, const Strings *paths)
{
    Scope *scratch = scope_child(series->scope);
    const Profile *profile = load_run(scratch, paths, series->event);
    series->event = string_copy(series->scope, profile_asked(profile)->event);
    Setting setting = {{&series->scenario, series->scenario != NULL, 1}, .event = series->event};
    Rules rewrites = ruleset_rewrites(scratch, settings->rules, &setting);
    const Build *build = normalise_run(scratch, profile, &rewrites);
    for (size_t i = 0; i < build->functions.count; i++)
        add_function(series, build, i);
    if (build->command && *build->command)
        strings_add_once(series->scope, &series->commands, build->command);
    series->is_cut |= build->is_cut;
    series->lacks_graph |= !build->has_graph;
    range_add(&series->total, series->runs++, build->total.value);
    scope_free(scratch);
}

static void write_rule(Text *out, const Series *series, const Variation *variation)
{
    Scope *scope = series->scope;
    int64_t spread = range_spread(variation->cost);
    const char *place =
        series->scenario ? series->scenario : strings_join(scope, &series->commands, "\n");
    const char *salt = string_format(scope, "%s\n%s\n%s\n%s\n%s", place, series->event,
                                     variation->name, variation->file, variation->object);
    text_addf(out, "\nnoise %s\n",
              rule_text_name(scope, "learned", name_short(scope, variation->name), salt));
    rule_text_line(out, "kind", "learned");
    rule_text_line(out, "summary", "varies between runs of one build");
    if (series->scenario)
        rule_text_glob(out, "scenario", series->scenario);
    for (size_t i = 0; !series->scenario && i < series->commands.count; i++)
        rule_text_glob(out, "command", series->commands.items[i]);
    rule_text_line(out, "event", series->event);
    rule_text_pattern(out, "function", variation->name);
    if (*variation->file)
        rule_text_pattern(out, "file", variation->file);
    if (*variation->object) {
        rule_text_pattern(out, "object", variation->object);
        rule_text_line(out, "object", UNKNOWN_FILE);
    }
    rule_text_line(out, "runs", COUNT(series->runs));
    rule_text_line(out, "spread", COUNT(spread));
    rule_text_line(out, "limit", COUNT(count_scale(spread, MARGIN, 1)));
    if (!series->lacks_graph)
        rule_text_line(out, "calls-limit",
                       COUNT(count_scale(range_spread(variation->calls), MARGIN, 1)));
    rule_text_line(out, "why",
                   string_format(scope, "It cost from %s to %s in %s runs of one build.",
                                 COUNT(variation->cost.least), COUNT(variation->cost.most),
                                 COUNT(series->runs)));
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

/* A function that some runs lack gets no rule: a table may have cut it off, or the build changed.
 */
static void write_series(Text *out, const Series *series, Strings *warnings)
{
    VEC(Variation) varying = {0};
    int64_t unstable = 0;
    int64_t spreads = 0;
    size_t strangers = 0;
    for (const Slot *slot = table_first(&series->functions); slot; slot = table_next(slot)) {
        const Variation *variation = slot->value;
        bool is_stranger = variation->runs < series->runs && !series->is_cut;
        strangers += is_stranger;
        unstable = count_add_capped(unstable, is_stranger ? variation->cost.most : 0);
        spreads = count_add_capped(spreads, range_spread(variation->cost));
        if (variation->runs == series->runs && range_spread(variation->cost))
            VEC_PUSH(series->scope, varying, *variation);
    }
    VEC_SORT(varying, variation_order);
    for (size_t i = 0; i < varying.count; i++)
        write_rule(out, series, &varying.items[i]);

    const char *doubt = NULL;
    if (strangers * 100 > table_count(&series->functions) * LIKE_WITHIN ||
        unstable > series->total.most / 1000)
        doubt = string_format(series->scope, "only some of them ran %s function%s",
                              COUNT(strangers), PLURAL(strangers));
    else if (spreads > count_scale(series->total.most, LIKE_WITHIN, 100))
        doubt = string_format(series->scope, "their functions differ by %s in all, of %s",
                              COUNT(spreads), COUNT(series->total.most));
    else if (series->commands.count > 1)
        doubt = "their commands differ";
    if (doubt)
        VEC_PUSH(out->scope, *warnings,
                 string_format(out->scope,
                               "the runs%s%s do not look like one build: %s; rules learned from "
                               "them could hide real changes",
                               series->scenario ? " of " : "",
                               series->scenario ? series->scenario : "", doubt));
}

static void catalogue_add(Catalogue *catalogue, const char *scenario, Strings paths)
{
    Slot *slot = table_put_string(&catalogue->scenarios, scenario);
    if (!slot->value)
        slot->value = NEW(catalogue->scope, Runs, 1);
    VEC_PUSH(catalogue->scope, *(Runs *)slot->value, paths);
}

static void catalogue_visit(void *context, const Request *request)
{
    Catalogue *catalogue = context;
    if (request->error)
        scope_fail(catalogue->scope, "%s", request->error);
    catalogue_add(catalogue, request->id, request_copy(catalogue->scope, request).sides[BASE]);
}

Strings learn_rules(Text *out, const Settings *settings, const Strings *runs, const char *scenario)
{
    Scope *scope = out->scope;
    if (runs->count < 2)
        scope_fail(
            scope,
            "learn needs at least two runs of one build, as in 'symsift learn RUN1 RUN2 RUN3'");
    Catalogue catalogue = {scope, {.scope = scope}};
    for (size_t i = 0; i < runs->count; i++) {
        if (path_is_folder(runs->items[i]) != path_is_folder(runs->items[0]))
            scope_fail_at(scope, runs->items[i], 0, "the runs must be all files or all folders");
        if (path_is_folder(runs->items[i]))
            folders_walk(scope, runs->items[i], NULL, "", (Visitor){catalogue_visit, &catalogue});
        else
            catalogue_add(&catalogue, scenario ? scenario : "", (Strings){&runs->items[i], 1, 1});
    }
    Strings warnings = {0};
    size_t learned = 0;
    text_addf(out,
              "# Learned by symsift from %zu runs of one build. Each limit is %d times the spread "
              "that was seen.\nformat %d\n",
              runs->count, MARGIN, RULES_FORMAT);
    for (const Slot *slot = table_first(&catalogue.scenarios); slot; slot = table_next(slot)) {
        const Runs *of_scenario = slot->value;
        if (of_scenario->count < 2) {
            VEC_PUSH(scope, warnings,
                     string_format(scope, "%s is in only one run, so nothing is learned of it",
                                   slot->key));
            continue;
        }
        Scope *scratch = scope_child(scope);
        Series series = {scratch, *slot->key ? slot->key : NULL, .event = settings->event,
                         .functions = {.scope = scratch}};
        for (size_t i = 0; i < of_scenario->count; i++)
            add_run(&series, settings, &of_scenario->items[i]);
        write_series(out, &series, &warnings);
        scope_free(scratch);
        learned++;
    }
    if (!learned)
        scope_fail_at(scope, runs->items[0], 0, "no scenario is in at least two of the runs");
    return warnings;
}
