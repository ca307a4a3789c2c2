#include "authoring/learn.h"

#include <stdlib.h>

#include "authoring/rule_text.h"
#include "base/folder.h"
#include "base/limits.h"
#include "compare/load.h"
#include "discover/folders.h"
#include "discover/runs.h"
#include "model/request.h"
#include "names/name.h"
#include "normalise/normalise.h"
#include "read/formula.h"
#include "rules/ruleset.h"

/* How much each function varies over several runs of one build, for one scenario and event. */

typedef struct {
    int64_t least, most;
} CountRange;

static inline int64_t range_spread(CountRange range)
{
    return count_add_capped(range.most, -range.least);
}

typedef struct {
    const char *name;
    const char *file; /* These two are "" unless the name alone is ambiguous. */
    const char *object;
    CountRange cost, calls;
} Variation;

typedef struct {
    const char *scenario; /* NULL if it has no name. */
    const char *event;
    size_t runs;
    Strings commands;
    bool has_graph;
    VEC(Variation) varying; /* Of functions that every run has; the widest first. */
    int64_t total_spread;   /* Of their sum. */
    const char *doubt;      /* Why the runs do not look like one build, or NULL. */
} Reruns;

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
    const Profile *profile = load_run(
        scratch, paths,
        (ReadOptions){reader->asked ? reader->asked : reruns->event, .rules = reader->rules});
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

/* Reads one run at a time. `event` is NULL for the default. */
static const Reruns *reruns_read(Scope *scope, const RuleSet *rules, const RunPaths *runs,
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

typedef VEC(const Reruns *) AllReruns;

/* A few runs seldom show the whole range: the difference of two further runs exceeds the spread of
 * six about one time in seven, and three times it almost never. */
enum { MARGIN = 3 };

typedef struct {
    const Reruns *reruns;
    const Variation *variation;
    size_t position; /* In the file. */
} Lesson;

typedef VEC(Lesson) Lessons;

/* A name ends in a short hash, and among many thousands some will be equal. */
static const char *unique_name(Scope *scope, Table *names, const Lesson *lesson)
{
    const Reruns *reruns = lesson->reruns;
    const Variation *variation = lesson->variation;
    const char *place =
        reruns->scenario ? reruns->scenario : strings_join(scope, &reruns->commands, "\n");
    const char *salt = string_format(scope, "%s\n%s\n%s\n%s\n%s", place, reruns->event,
                                     variation->name, variation->file, variation->object);
    const char *name = rule_text_name(scope, "learned", name_short(scope, variation->name), salt);
    size_t uses = ++table_put_string(names, name)->number;
    return uses > 1 ? string_format(scope, "%s-%zu", name, uses) : name;
}

static void write_choice(Text *out, const Reruns *reruns, const Variation *variation)
{
    if (reruns->scenario)
        rule_text_glob(out, "scenario", reruns->scenario);
    for (size_t i = 0; !reruns->scenario && i < reruns->commands.count; i++)
        rule_text_glob(out, "command", reruns->commands.items[i]);
    rule_text_line(out, "event", reruns->event);
    rule_text_pattern(out, "function", variation->name);
    if (*variation->file)
        rule_text_pattern(out, "file", variation->file);
    if (*variation->object) {
        rule_text_pattern(out, "object", variation->object);
        rule_text_line(out, "object", UNKNOWN_FILE);
    }
}

static void write_rule(Text *out, Table *names, const Lesson *lesson)
{
    const Reruns *reruns = lesson->reruns;
    const Variation *variation = lesson->variation;
    int64_t spread = range_spread(variation->cost);
    text_addf(out, "\nnoise %s\n", unique_name(out->scope, names, lesson));
    rule_text_line(out, "kind", "learned");
    rule_text_line(out, "summary", "varies between runs of one build");
    write_choice(out, reruns, variation);
    rule_text_line(out, "runs", COUNT(reruns->runs));
    rule_text_line(out, "spread", COUNT(spread));
    rule_text_line(out, "limit", COUNT(count_scale(spread, MARGIN, 1)));
    rule_text_line(out, "total-limit", COUNT(count_scale(reruns->total_spread, MARGIN, 1)));
    if (reruns->has_graph)
        rule_text_line(out, "calls-limit",
                       COUNT(count_scale(range_spread(variation->calls), MARGIN, 1)));
    rule_text_line(out, "why",
                   string_format(out->scope, "It cost from %s to %s in %s runs of one build.",
                                 COUNT(variation->cost.least), COUNT(variation->cost.most),
                                 COUNT(reruns->runs)));
}

static int by_position(const void *left, const void *right)
{
    return ORDER(((const Lesson *)left)->position, ((const Lesson *)right)->position);
}

static int by_spread(const void *left, const void *right)
{
    int order = ORDER(range_spread(((const Lesson *)right)->variation->cost),
                      range_spread(((const Lesson *)left)->variation->cost));
    return order ? order : by_position(left, right);
}

static void require_readable(Scope *scope, const char *text)
{
    RuleSet *set = ruleset_new(scope);
    ruleset_add_text(set, "the learned rules", text);
    ruleset_require_sound(set);
}

/* Adds a file of at most `room` rules, for the functions that varied most. Returns how many that
 * left out. Fails, and adds nothing, if symsift could not read the file. */
static size_t learned_write(Text *out, const AllReruns *all, size_t room)
{
    Scope *scope = scope_child(out->scope);
    Lessons lessons = {0};
    for (size_t i = 0; i < all->count; i++) {
        for (size_t j = 0; j < all->items[i]->varying.count; j++) {
            Lesson lesson = {all->items[i], &all->items[i]->varying.items[j], lessons.count};
            VEC_PUSH(scope, lessons, lesson);
        }
    }
    size_t left_out = lessons.count > room ? lessons.count - room : 0;
    if (left_out) {
        VEC_SORT(lessons, by_spread);
        lessons.count = room;
        VEC_SORT(lessons, by_position);
    }
    Text text = {.scope = scope};
    Table names = {.scope = scope};
    text_addf(&text,
              "# Learned by symsift from runs of one build. Each limit is %d times the spread that "
              "was seen:\n# `limit` of the function, and `total-limit` of the sum of all that "
              "varied.\nformat %d\n",
              MARGIN, RULES_FORMAT);
    for (size_t i = 0; i < lessons.count; i++)
        write_rule(&text, &names, &lessons.items[i]);
    require_readable(scope, text.data);
    text_add(out, text.data);
    scope_free(scope);
    return left_out;
}

/* The runs of each scenario. */
typedef struct {
    Table scenarios;     /* Of RunPaths. */
    const char *unnamed; /* The scenario of runs that are in no suite; may be "". */
} Catalogue;

static void catalogue_add(Catalogue *catalogue, const char *scenario, Strings paths)
{
    Scope *scope = catalogue->scenarios.scope;
    Slot *slot = table_put_string(&catalogue->scenarios, scenario ? scenario : catalogue->unnamed);
    if (!slot->value)
        slot->value = NEW(scope, RunPaths, 1);
    VEC_PUSH(scope, *(RunPaths *)slot->value, paths);
}

static void catalogue_visit(void *context, const Request *request)
{
    Catalogue *catalogue = context;
    Scope *scope = catalogue->scenarios.scope;
    if (request->error)
        scope_fail(scope, "%s", request->error);
    Request copy = request_copy(scope, request);
    if (copy.sides[BASE].count)
        catalogue_add(catalogue, copy.id, copy.sides[BASE]);
    for (size_t i = 0; i < copy.runs[BASE].count; i++)
        catalogue_add(catalogue, copy.id, copy.runs[BASE].items[i]);
}

/* A folder is one run of a suite, unless it is the only operand or `record` wrote it. */
static void catalogue_fill(Catalogue *catalogue, const Strings *operands, bool wants_heap)
{
    Scope *scope = catalogue->scenarios.scope;
    Visitor visitor = {catalogue_visit, catalogue, wants_heap};
    for (size_t i = 0; i < operands->count; i++) {
        const char *path = operands->items[i];
        if (path_is_folder(path) != path_is_folder(operands->items[0]))
            scope_fail_at(scope, path, 0, "the runs must be all files or all folders");
        if (!path_is_folder(path))
            catalogue_add(catalogue, NULL, (Strings){&operands->items[i], 1, 1});
        else if (operands->count == 1 || runs_were_recorded(scope, path))
            runs_walk(scope, path, NULL, "", visitor);
        else
            folders_walk(scope, path, NULL, "", visitor);
    }
}

static void learn_scenario(Scope *scope, const Settings *settings, const Slot *scenario,
                           AllReruns *all, Strings *warnings)
{
    const char *name = *scenario->key ? scenario->key : NULL;
    Strings events = settings->event ? formula_split(scope, settings->event)
                                     : (Strings){(const char *[]){NULL}, 1, 1};
    for (size_t i = 0; i < events.count; i++) {
        const Reruns *reruns =
            reruns_read(scope, settings->rules, scenario->value, name, events.items[i]);
        VEC_PUSH(scope, *all, reruns);
        if (reruns->doubt && !i)
            VEC_PUSH(scope, *warnings,
                     string_format(scope,
                                   "the runs%s%s do not look like one build: %s; rules learned "
                                   "from them could hide real changes",
                                   name ? " of " : "", scenario->key, reruns->doubt));
    }
}

Strings learn_rules(Text *out, const Settings *settings, const Strings *runs, const char *scenario)
{
    Scope *scope = out->scope;
    if (!runs->count || (runs->count == 1 && !path_is_folder(runs->items[0])))
        scope_fail(scope, "learn needs at least two runs of one build, as in 'symsift learn RUN1 "
                          "RUN2 RUN3', or a folder that 'symsift record' wrote");
    Catalogue catalogue = {{.scope = scope}, scenario ? scenario : ""};
    catalogue_fill(&catalogue, runs, read_wants_heap(scope, settings->event));
    Strings warnings = {0};
    AllReruns all = {0};
    for (const Slot *slot = table_first(&catalogue.scenarios); slot; slot = table_next(slot)) {
        if (((const RunPaths *)slot->value)->count > 1)
            learn_scenario(scope, settings, slot, &all, &warnings);
        else
            VEC_PUSH(scope, warnings,
                     string_format(scope, "%s is in only one run, so nothing is learned of it",
                                   slot->key));
    }
    if (!all.count)
        scope_fail_at(scope, runs->items[0], 0, "no scenario is in at least two of the runs");
    size_t left_out = learned_write(out, &all, LIMIT_RULES - settings->rules->loaded.count);
    if (left_out)
        VEC_PUSH(scope, warnings,
                 string_format(scope,
                               "symsift loads at most %s rules, so the %s function%s that varied "
                               "least got none",
                               COUNT(LIMIT_RULES), COUNT(left_out), PLURAL(left_out)));
    return warnings;
}
