#include "history/batch.h"

#include "discover/history.h"
#include "discover/records.h"
#include "history/scenario_pairs.h"
#include "history/series.h"

typedef struct {
    const BatchInputs *inputs;
    Visitor next;
    BatchOutcome *outcome;
} BatchSearch;

bool batch_is_gated(const BatchInputs *inputs)
{
    return gates_are_on(&inputs->settings->gates) || inputs->drift_above.is_set;
}

static void pass_on(void *context, const Request *request)
{
    const BatchSearch *search = context;
    search->outcome->found++;
    if (!search->inputs->stops || !*search->inputs->stops)
        search->next.visit(search->next.context, request);
}

static Requests join_renamed(Scope *scope, void *context, const Requests *suite)
{
    return scenario_pairs_join(scope, ((const BatchSearch *)context)->inputs->settings, suite);
}

static void find_requests(Scope *scope, const BatchInputs *inputs, Visitor visitor,
                          BatchOutcome *outcome)
{
    BatchSearch search = {inputs, visitor, outcome};
    History history = {{pass_on, &search},
                       .baseline = inputs->baseline,
                       .has_runs = inputs->has_runs,
                       .revise_suite = inputs->pairs_scenarios ? join_renamed : NULL};
    if (inputs->records)
        records_walk(source_open(scope_child(scope), inputs->records), history.visitor);
    for (size_t i = 0; i < inputs->paths.count; i++)
        history_walk(scope, &history, inputs->paths.items[i]);
    if (history.lone_profiles)
        VEC_PUSH(scope, outcome->notes,
                 string_format(scope,
                               "%s profile%s had no partner; for one run of each commit, give "
                               "--series, or else pair them with --records",
                               COUNT(history.lone_profiles), PLURAL(history.lone_profiles)));
    /* A job whose candidate was never written looks like this. */
    if (history.lone_profiles && batch_is_gated(inputs) && !inputs->settings->gates.allows_missing)
        VEC_PUSH(
            scope, outcome->unjudged,
            "a profile with no partner was not judged; if that is meant, give --allow-missing");
}

static BatchOutcome outcome_new(Scope *scope, const BatchInputs *inputs)
{
    if (inputs->is_series && !inputs->paths.count)
        scope_fail(scope, "--series needs a folder that has one run for each commit");
    if (!inputs->paths.count == !inputs->records)
        scope_fail(scope, "give either the paths of a history, or --records FILE");
    if (inputs->order && string_equal(inputs->order, "-") && inputs->paths.count > 1)
        scope_fail(scope, "standard input can order only one series; put the order in a file");
    return (BatchOutcome){.drifts.by_track.scope = scope};
}

static void require_some(Scope *scope, const BatchInputs *inputs, const BatchOutcome *outcome)
{
    if (!outcome->found)
        scope_fail_at(scope, inputs->records ? inputs->records : inputs->paths.items[0], 0,
                      "nothing to compare%s%s", outcome->notes.count ? ": " : " was found",
                      strings_join(scope, &outcome->notes, "; "));
}

BatchOutcome batch_list(Scope *scope, const BatchInputs *inputs, Visitor visitor)
{
    BatchOutcome outcome = outcome_new(scope, inputs);
    for (size_t i = 0; inputs->is_series && i < inputs->paths.count; i++)
        series_requests(scope, inputs, inputs->paths.items[i], visitor, &outcome);
    if (!inputs->is_series)
        find_requests(scope, inputs, visitor, &outcome);
    require_some(scope, inputs, &outcome);
    return outcome;
}

/* Where none is stated, a file's name is the scenario, as for thresholds. The two files of a pair
 * must agree on it, or else they are named for their sides or their commits. */
static const char *scenario_of(const Request *request)
{
    if (request->scenario || request->path)
        return request->scenario ? request->scenario : path_base(request->path);
    const Strings *sides = request->sides;
    if (!sides[BASE].count || !sides[CANDIDATE].count)
        return "";
    const char *name = path_base(sides[CANDIDATE].items[0]);
    const char *base = path_base(sides[BASE].items[0]);
    const char *rest = string_starts(base, name) ? base + strlen(name) : NULL;
    return rest && (!*rest || string_equal(rest, ".old") || string_starts(rest, ".base@")) ? name
                                                                                           : "";
}

typedef struct {
    BatchReader reader;
    size_t finished;
    bool has_judged;
} BatchRelay;

static void prepare(void *context, Task *task)
{
    const BatchRelay *relay = context;
    if (relay->reader.prepare)
        relay->reader.prepare(relay->reader.context, task);
}

static bool finish(void *context, Task *task)
{
    BatchRelay *relay = context;
    const char *scenario = scenario_of(&task->request);
    task->place = (HistoryPlace){relay->finished++, scenario, .track = scenario};
    relay->has_judged |= task->result->status == STATUS_COMPARED || task->result->error;
    relay->reader.finish(relay->reader.context, task);
    return false;
}

static void run_requests(Scope *scope, const BatchInputs *inputs, BatchReader reader,
                         BatchOutcome *outcome)
{
    /* After a failure, the threads go on until their scope is freed, so this is not on the stack.
     */
    BatchRelay *relay = NEW(scope, BatchRelay, 1);
    relay->reader = reader;
    Scope *threads = scope_child(scope);
    Workers *workers = workers_start(
        threads, (Plan){inputs->settings, .context = relay, .prepare = prepare, .finish = finish});
    find_requests(scope, inputs, workers_visitor(workers), outcome);
    workers_drain(workers);
    scope_free(threads);
    /* Records may be any piece of a history. */
    if (!relay->has_judged && !inputs->records && batch_is_gated(inputs))
        VEC_PUSH(scope, outcome->unjudged, "no scenario is on both sides");
}

BatchOutcome batch_run(Scope *scope, const BatchInputs *inputs, BatchReader reader)
{
    BatchOutcome outcome = outcome_new(scope, inputs);
    for (size_t i = 0; inputs->is_series && i < inputs->paths.count; i++)
        series_run(scope, inputs, inputs->paths.items[i], reader, &outcome);
    if (!inputs->is_series)
        run_requests(scope, inputs, reader, &outcome);
    require_some(scope, inputs, &outcome);
    drifts_rank(&outcome.drifts);
    return outcome;
}
