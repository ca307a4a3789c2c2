#include "base/folder.h"
#include "discover/scenarios.h"
#include "discover/series.h"
#include "history/series.h"

typedef struct {
    Scope *scope;
    const Series *series;
    /* By their latest names. A slot's number is that of the last commit with the scenario. */
    Table scenarios;
    VEC(Slot *) present;
    size_t scenario_count;
    HistoryPlace place;
    size_t position;
    bool is_last_commit;
    const char *unrun;
    void (*take)(void *context, const SeriesStep *step);
    void *context;
} Stepper;

static const char *name_of(const Request *request)
{
    return request->scenario ? request->scenario : "";
}

static void add_base(Request *request, const SharedRun *base)
{
    request->sides[BASE] = base->request.sides[CANDIDATE];
    request->runs[BASE] = base->request.runs[CANDIDATE];
}

Request series_request(Scope *scope, const Series *series, const SeriesStep *step,
                       const SharedRun *base)
{
    Request request = {0};
    if (step->runs[CANDIDATE]) {
        request = step->runs[CANDIDATE]->request;
    } else {
        request.scenario = step->runs[BASE]->request.scenario;
        request.id = path_join(scope, path_join(scope, series->folder, step->place.commit),
                               name_of(&request));
    }
    if (base && !request.error)
        add_base(&request, base);
    if (base && !string_equal(name_of(&base->request), name_of(&request)))
        request.base_id = base->request.id;
    return request;
}

static void take_step(const Stepper *stepper, SeriesScenario *scenario, SharedRun *run)
{
    SeriesStep step = {
        scenario, {scenario->latest, run}, stepper->place, stepper->is_last_commit, stepper->unrun};
    step.place.scenario = scenario->name;
    step.place.track = scenario->key;
    SharedRun *held = NULL;
    run_hold(&held, run);
    stepper->take(stepper->context, &step);
    run_hold(&scenario->latest, run);
    run_hold(&held, NULL);
}

static void step_to(Stepper *stepper, Slot *slot, const Request *request)
{
    Scope *scope = stepper->scope;
    if (!slot->value) {
        slot->value = NEW(scope, SeriesScenario, 1);
        *(SeriesScenario *)slot->value = (SeriesScenario){
            string_format(scope, "%zu %s", stepper->scenario_count++, stepper->series->folder),
            .is_original = !stepper->place.index};
    }
    SeriesScenario *scenario = slot->value;
    /* Of several series of single profiles, each is the scenario that its folder names. */
    scenario->name = *slot->key || stepper->series->inputs.paths.count == 1
                         ? slot->key
                         : path_base(stepper->series->folder);
    Scope *own = scope_child(scope);
    SharedRun *run = NEW(own, SharedRun, 1);
    *run = (SharedRun){own, request_copy(own, request), .commit = stepper->place.commit,
                       .position = stepper->position};
    take_step(stepper, scenario, run);
}

static bool is_in_this_commit(const Stepper *stepper, const Slot *slot)
{
    return slot->number == stepper->place.index + 1;
}

/* Moves a scenario that went missing to the new name that has its profile. */
static void follow_renames(Scope *scratch, Stepper *stepper, const Requests *requests, Slot **slots)
{
    Requests suite = {0};
    VEC(Slot *) owners = {0};
    for (size_t i = 0; i < requests->count + stepper->present.count; i++) {
        bool is_candidate = i < requests->count;
        Slot *slot = is_candidate ? slots[i] : stepper->present.items[i - requests->count];
        if (!is_candidate && is_in_this_commit(stepper, slot))
            continue;
        const SeriesScenario *scenario = slot->value;
        Request request = is_candidate ? requests->items[i] : (Request){.scenario = slot->key};
        if (scenario && scenario->latest)
            add_base(&request, scenario->latest);
        VEC_PUSH(scratch, suite, request);
        VEC_PUSH(scratch, owners, slot);
    }
    ScenarioPairs pairs = scenario_pairs_find(scratch, stepper->series->inputs.settings, &suite);
    for (size_t i = 0; i < pairs.count; i++) {
        Slot *from = *VEC_AT(owners, pairs.items[i].requests[BASE]);
        (*VEC_AT(owners, pairs.items[i].requests[CANDIDATE]))->value = from->value;
        from->value = NULL;
    }
}

/* A stray file, or a folder that cannot be read, does not show that any scenario is gone. */
static bool shows_what_is_missing(Scope *scratch, const Commit *commit, const Requests *requests,
                                  bool follows_suite)
{
    for (size_t i = 0; i < requests->count; i++)
        if (requests->items[i].error)
            return false;
    return !commit->files.count || !follows_suite ||
           file_is_run(scratch, commit->files.items[0], true);
}

static void step_commit(Scope *scratch, Stepper *stepper, const Commit *commit,
                        const Requests *requests)
{
    stepper->place.commit = commit->name;
    stepper->position = commit->position;
    Slot **slots = NEW(scratch, Slot *, requests->count);
    for (size_t i = 0; i < requests->count; i++) {
        slots[i] = table_put_string(&stepper->scenarios, name_of(&requests->items[i]));
        slots[i]->number = stepper->place.index + 1;
    }
    if (stepper->series->inputs.pairs_scenarios)
        follow_renames(scratch, stepper, requests, slots);
    for (size_t i = 0; i < requests->count; i++)
        step_to(stepper, slots[i], &requests->items[i]);

    bool follows_suite = stepper->present.count && *stepper->present.items[0]->key;
    bool shows_missing = shows_what_is_missing(scratch, commit, requests, follows_suite);
    size_t kept = 0;
    for (size_t i = 0; i < stepper->present.count; i++) {
        Slot *slot = stepper->present.items[i];
        if (!slot->value || is_in_this_commit(stepper, slot))
            continue;
        if (shows_missing)
            take_step(stepper, slot->value, NULL);
        else
            stepper->present.items[kept++] = slot;
    }
    stepper->present.count = kept;
    for (size_t i = 0; i < requests->count; i++)
        VEC_PUSH(stepper->scope, stepper->present, slots[i]);
    stepper->place.index++;
}

static void note_names(Scope *scope, Strings *notes, const Strings *names, const char *what)
{
    if (names->count == 1)
        VEC_PUSH(scope, *notes,
                 string_format(scope, "'%s' was left out, %s", names->items[0], what));
    if (names->count > 1)
        VEC_PUSH(scope, *notes,
                 string_format(scope, "'%s' and %s more were left out, %s", names->items[0],
                               COUNT(names->count - 1), what));
}

static Commits ordered_commits(const Series *series, const char **unrun)
{
    Scope *keep = series->keep;
    Commits commits = series_list(keep, series->folder, series->inputs.order,
                                  read_wants_heap(keep, series->inputs.settings->event));
    if (!series->inputs.order) {
        commits_sort(keep, series->folder, &commits);
        return commits;
    }
    Scope *scratch = scope_child(keep);
    Source *order = source_open(scratch, series->inputs.order);
    Strings unlisted = commits_arrange(keep, order, &commits, unrun);
    note_names(keep, &series->outcome->notes, &unlisted,
               string_format(scratch, "not being in %s", order->path));
    scope_free(scratch);
    return commits;
}

/* How many commits there are, up to the last that has a run. */
static size_t count_to_last_run(const Stepper *stepper, const Commits *commits)
{
    size_t end = commits->count;
    for (; end; end--) {
        Scope *scratch = scope_child(stepper->scope);
        size_t found =
            series_scenarios(scratch, stepper->series->folder, &commits->items[end - 1],
                             stepper->series->inputs.has_runs,
                             read_wants_heap(scratch, stepper->series->inputs.settings->event))
                .count;
        scope_free(scratch);
        if (found)
            break;
    }
    return end;
}

void series_steps(Scope *scope, const Series *series,
                  void (*take)(void *context, const SeriesStep *step), void *context)
{
    const BatchInputs *inputs = &series->inputs;
    const char *folder = series->folder;
    Scope *keep = series->keep;
    Strings *notes = &series->outcome->notes;
    Stepper stepper = {scope, series, {.scope = scope}, .take = take, .context = context};
    Commits commits = ordered_commits(series, &stepper.unrun);
    size_t end = count_to_last_run(&stepper, &commits);
    if (!stepper.unrun && end < commits.count)
        stepper.unrun = commits.items[commits.count - 1].name;
    stepper.place.commit_count = end;
    Strings empty = {0};
    for (size_t i = 0; i < commits.count && !(inputs->stops && *inputs->stops); i++) {
        Scope *scratch = scope_child(scope);
        Requests requests = series_scenarios(scratch, folder, &commits.items[i], inputs->has_runs,
                                             read_wants_heap(scope, inputs->settings->event));
        stepper.is_last_commit = i + 1 == end;
        if (requests.count)
            step_commit(scratch, &stepper, &commits.items[i], &requests);
        else
            VEC_PUSH(scope, empty, commits.items[i].name);
        scope_free(scratch);
    }
    note_names(keep, notes, &empty, "having no run");
    if (stepper.place.index < 2)
        VEC_PUSH(keep, *notes,
                 string_format(keep, "a series takes two commits with runs, and %s has %zu", folder,
                               stepper.place.index));
}
