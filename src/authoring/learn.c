#include "authoring/learn.h"

#include "authoring/learned.h"
#include "base/folder.h"
#include "base/limits.h"
#include "discover/folders.h"
#include "discover/runs.h"
#include "read/formula.h"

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
static void catalogue_fill(Catalogue *catalogue, const Strings *operands)
{
    Scope *scope = catalogue->scenarios.scope;
    Visitor visitor = {catalogue_visit, catalogue};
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
    catalogue_fill(&catalogue, runs);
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
