#include "discover/history.h"
#include "discover/records.h"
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
    HistoryWalk walk = {{pass_on, &search, read_wants_heap(scope, inputs->settings->event)},
                        .baseline = inputs->baseline,
                        .has_runs = inputs->has_runs,
                        .revise_suite = inputs->pairs_scenarios ? join_renamed : NULL};
    if (inputs->records)
        records_walk(source_open(scope_child(scope), inputs->records), walk.visitor);
    for (size_t i = 0; i < inputs->paths.count; i++)
        history_walk(scope, &walk, inputs->paths.items[i]);
    if (walk.lone_profiles)
        VEC_PUSH(scope, outcome->notes,
                 string_format(scope,
                               "%s profile%s had no partner; for one run of each commit, give "
                               "--series, or else pair them with --records",
                               COUNT(walk.lone_profiles), PLURAL(walk.lone_profiles)));
    /* A job whose candidate was never written looks like this. */
    if (walk.lone_profiles && batch_is_gated(inputs) && !inputs->settings->gates.allows_missing)
        VEC_PUSH(
            scope, outcome->unjudged,
            "a profile with no partner was not judged; if that is meant, give --allow-missing");
}

static void check_inputs(Scope *scope, const BatchInputs *inputs)
{
    if (inputs->is_series && !inputs->paths.count)
        scope_fail(scope, "--series needs a folder that has one run for each commit");
    if (!inputs->paths.count == !inputs->records)
        scope_fail(scope, "give either the paths of a history, or --records FILE");
    if (inputs->order && string_equal(inputs->order, "-") && inputs->paths.count > 1)
        scope_fail(scope, "standard input can order only one series; put the order in a file");
}

static void require_some(Scope *scope, const BatchInputs *inputs, const BatchOutcome *outcome)
{
    if (!outcome->found)
        scope_fail_at(scope, inputs->records ? inputs->records : inputs->paths.items[0], 0,
                      "nothing to compare%s%s", outcome->notes.count ? ": " : " was found",
                      strings_join(scope, &outcome->notes, "; "));
}

static Series series_at(Scope *scope, const BatchInputs *inputs, size_t place,
                        BatchOutcome *outcome)
{
    const char *path = inputs->paths.items[place];
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return (Series){scope, *inputs, string_slice(scope, path, length), outcome};
}

BatchOutcome batch_list(Scope *scope, const BatchInputs *inputs, Visitor visitor)
{
    BatchOutcome outcome = {0};
    check_inputs(scope, inputs);
    for (size_t i = 0; inputs->is_series && i < inputs->paths.count; i++)
        series_requests(series_at(scope, inputs, i, &outcome), visitor);
    if (!inputs->is_series)
        find_requests(scope, inputs, visitor, &outcome);
    require_some(scope, inputs, &outcome);
    return outcome;
}

static void add_to_driver(void *driver, const Request *request)
{
    driver_add(driver, request);
}

static void run_requests(Scope *scope, const BatchInputs *inputs, History *history,
                         TaskReader reader, BatchOutcome *outcome)
{
    Scope *threads = scope_child(scope);
    Driver *driver =
        driver_start(threads, (DriverPlan){inputs->settings, reader, .history = history});
    find_requests(scope, inputs, (Visitor){add_to_driver, .context = driver}, outcome);
    driver_drain(driver);
    scope_free(threads);
    /* Records may be any piece of a history. */
    if (!history->judged_count && !inputs->records && batch_is_gated(inputs))
        VEC_PUSH(scope, outcome->unjudged, "no scenario is on both sides");
}

BatchOutcome batch_run(Scope *scope, const BatchInputs *inputs, History *history, TaskReader reader)
{
    BatchOutcome outcome = {0};
    check_inputs(scope, inputs);
    for (size_t i = 0; inputs->is_series && i < inputs->paths.count; i++)
        series_run(series_at(scope, inputs, i, &outcome), history, reader);
    if (!inputs->is_series)
        run_requests(scope, inputs, history, reader, &outcome);
    require_some(scope, inputs, &outcome);
    return outcome;
}
