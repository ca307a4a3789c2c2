#include "revisions/judge.h"

#include "base/folder.h"
#include "discover/runs.h"
#include "history/batch.h"
#include "record/process.h"
#include "report/events.h"
#include "revisions/checkout.h"

#define STATED_ERROR_RATE 0.001
/* Runs agree closely if their differences vary by no more than this share of the total. */
#define CLOSE_SHARE 1e-5

enum {
    MOST_LOOKS = 4,
    TRUSTED_RUNS = 8, /* With fewer, the interval relies too much on noise being normal. */
    MOST_GROWTH = 4,  /* From one look to the next, since the runs wanted are a rough guess. */
    HOPELESS_TIMES = 10,
};

void judge_record(const RevisionJudge *judge, Revision *revision, Side side,
                  const Revision *partner)
{
    if (revision->is_recorded)
        return;
    workshop_check_out(judge->workshop, revision, side, partner);
    workshop_record(judge->workshop, judge->first_runs, side == BASE && judge->allows_new);
}

size_t judge_looks(const RevisionJudge *judge)
{
    size_t looks = 1;
    for (size_t runs = judge->first_runs; runs < judge->most_runs && looks < MOST_LOOKS; runs *= 2)
        looks++;
    return looks;
}

size_t judge_runs_wanted(const RevisionJudge *judge, const Result *result, size_t made, size_t look)
{
    if (result->status != STATUS_COMPARED || look + 1 >= judge_looks(judge))
        return made;
    bool varies = false;
    bool is_unclear = false;
    size_t guess = 0;
    FOR_EACH_EVENT (event, result) {
        varies |= event->runs.change.deviation > (double)event->base_total.value * CLOSE_SHARE;
        is_unclear |= result_needs_runs(event) && (event->gate.is_on || !result_direction(event));
        guess = event->runs.wanted > guess ? event->runs.wanted : guess;
    }
    int64_t runs = (int64_t)made;
    int64_t most = (int64_t)judge->most_runs;
    if (made < TRUSTED_RUNS && (varies || is_unclear))
        runs = look + 2 == judge_looks(judge) ? most : TRUSTED_RUNS;
    else if (!is_unclear || events_gate_verdict(result) == GATE_FAILED)
        return made;
    else if (look + 2 == judge_looks(judge))
        runs = guess > judge->most_runs * HOPELESS_TIMES ? runs : most;
    else
        runs = count_min(count_max((int64_t)(guess + guess / 4), 2 * runs), MOST_GROWTH * runs);
    return (size_t)count_max((int64_t)made, count_min(runs, most));
}

typedef struct {
    Scope *scope;
    Requests requests;
} RequestList;

/* A revision may have more runs, made for another comparison. Only pairs share their luck. */
static void take_request(void *context, const Request *found)
{
    RequestList *list = context;
    Request request = request_copy(list->scope, found);
    RunPaths *runs = request.runs;
    if (runs[BASE].count && runs[CANDIDATE].count)
        runs[BASE].count = runs[CANDIDATE].count =
            (size_t)count_min((int64_t)runs[BASE].count, (int64_t)runs[CANDIDATE].count);
    VEC_PUSH(list->scope, list->requests, request);
}

static Requests requests_of(Scope *scope, const RevisionJudge *judge, Revision *const sides[SIDES])
{
    RequestList list = {.scope = scope};
    runs_walk(scope, sides[BASE]->runs, sides[CANDIDATE]->runs, "",
              (Visitor){take_request, &list, read_wants_heap(scope, judge->settings.event)});
    if (!list.requests.count)
        scope_fail(scope, "nothing to compare: no benchmark ran");
    return judge->pairs_scenarios ? scenario_pairs_join(scope, &judge->settings, &list.requests)
                                  : list.requests;
}

/* Notes the runs for the scenario that these are of. Returns whether it has fewer. */
static bool want_runs(const Revision *revision, const RunPaths *made, size_t runs, size_t *wanted)
{
    const char *path = made->items[0].items[0];
    size_t length = (size_t)(path_base(path) - path) - 1;
    for (size_t i = 0; i < revision->scenarios.count; i++) {
        const RecordScenario *scenario = &revision->scenarios.items[i];
        if (strlen(scenario->folder) == length && string_starts(path, scenario->folder)) {
            wanted[i] = runs > wanted[i] ? runs : wanted[i];
            return runs > scenario->first_run;
        }
    }
    return false;
}

/* Returns whether any were added. */
static bool add_runs(Scope *scope, const RevisionJudge *judge, Revision *const sides[SIDES],
                     const Requests *requests, const Results *results, size_t look)
{
    bool has_added = false;
    for (Side side = BASE; side < SIDES; side++) {
        size_t *wanted = NEW(scope, size_t, sides[side]->scenarios.count);
        bool lacks_runs = false;
        for (size_t i = 0; i < results->count; i++) {
            const RunPaths *made = &requests->items[i].runs[side];
            size_t runs = judge_runs_wanted(judge, results->items[i], made->count, look);
            if (runs > made->count)
                lacks_runs |= want_runs(sides[side], made, runs, wanted);
        }
        if (lacks_runs) {
            workshop_check_out(judge->workshop, sides[side], side, sides[side_other(side)]);
            workshop_add_runs(judge->workshop, wanted);
        }
        has_added |= lacks_runs;
    }
    return has_added;
}

static const Settings *settings_for(Scope *scope, const RevisionJudge *judge,
                                    Revision *const sides[SIDES], bool has_source)
{
    Settings *settings = NEW(scope, Settings, 1);
    *settings = judge->settings;
    settings->gates.error_rate = STATED_ERROR_RATE / (double)judge_looks(judge);
    if (!has_source)
        return settings;
    workshop_check_out(judge->workshop, sides[CANDIDATE], CANDIDATE, sides[BASE]);
    settings->details.source = judge->workshop->tree;
    settings->details.has_lines_if_any = true;
    Text diff = checkout_diff(scope, judge->workshop->tree, sides[BASE]->hash);
    settings->details.patch =
        patch_read(scope, source_from_memory(scope, "git diff", text_string(&diff), diff.length));
    settings->details.trusts_patch = true;
    return settings;
}

Results judge_revisions(Scope *scope, const RevisionJudge *judge, Revision *const sides[SIDES],
                        bool has_source)
{
    for (Side side = BASE; side < SIDES; side++)
        judge_record(judge, sides[side], side, sides[side_other(side)]);
    for (size_t look = 0;; look++) {
        Scope *looking = scope_child(scope);
        Requests requests = requests_of(looking, judge, sides);
        Results results =
            suite_run(looking, settings_for(looking, judge, sides, has_source), &requests);
        interrupts_check(scope);
        if (!add_runs(looking, judge, sides, &requests, &results, look))
            return results;
        scope_free(looking);
    }
}
