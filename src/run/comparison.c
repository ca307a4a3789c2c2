#include "run/comparison.h"

#include "classify/classify.h"
#include "normalise/normalise.h"
#include "pair/pair.h"
#include "run/load.h"

static Result *result_new(Scope *keep, const Settings *settings, const Request *request,
                          Status status)
{
    Result *result = NEW(keep, Result, 1);
    *result =
        (Result){string_copy(keep, request->id), status, .meta = string_copy(keep, request->meta),
                 .rules_digest = settings->rules->digest};
    return result;
}

static void note_inputs(Scope *keep, const Reading *reading, Result *result)
{
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < reading->sides[side].count; i++) {
            const Profile *profile = reading->sides[side].items[i];
            VEC_PUSH(keep, result->inputs,
                     (InputSummary){string_copy(keep, profile->path), profile->format,
                                    profile->total, profile->listed});
        }
    }
    result->event = string_copy(keep, reading->sides[CANDIDATE].items[0]->event);
    result->warnings = load_warnings(keep, reading);
}

static void sift(Scope *work, Scope *keep, Comparison *comparison, const Strings *scenarios)
{
    const Settings *settings = comparison->settings;
    Result *result = comparison->result;
    Scope *profiles = scope_child(work);
    Reading reading =
        load_request(profiles, comparison->request, settings->event, comparison->reads_in_parallel);
    note_inputs(keep, &reading, result);

    Setting setting = {*scenarios, .event = result->event};
    Rules rewrites = ruleset_rewrites(work, settings->rules, &setting);
    const Builds *builds = comparison->builds = normalise(work, &reading, &rewrites);
    scope_free(profiles);
    explanation_begin(comparison->explanation, builds);

    for (Side side = BASE; side < SIDES; side++)
        if (builds->sides[side].command)
            VEC_PUSH(work, setting.commands, builds->sides[side].command);
    comparison->rules = ruleset_activate(work, settings->rules, &setting);
    comparison->pairing =
        pair_builds(work, builds, &comparison->rules,
                    (PairOptions){settings->infers, comparison->hints, comparison->explanation});
    for (size_t i = 0; i < comparison->pairing->warnings.count; i++)
        strings_add_once(keep, &result->warnings, comparison->pairing->warnings.items[i]);
    MaybeCount given = comparison->request->base_total.known ? comparison->request->base_total
                                                             : settings->base_total;
    Ledger ledger = {work,
                     builds,
                     comparison->pairing,
                     &comparison->rules,
                     comparison->explanation,
                     .presume = settings->presume,
                     .base_total = given};
    classify(&ledger, keep, result);
    report_fill(keep, &ledger, &settings->details, result);

    result->base_total = result->totals.side[BASE].known ? result->totals.side[BASE] : given;
    if (builds->is_diff && given.known && (!given.value || given.value == -builds->delta)) {
        const char *message = given.value ? "by the base total, the candidate counted nothing"
                                          : "the base counted nothing";
        VEC_PUSH(keep, result->suspicions, message);
        VEC_PUSH(keep, result->warnings, message);
    }
}

void comparison_run(Scope *work, Scope *keep, Comparison *comparison)
{
    const Request *request = comparison->request;
    if (request->error)
        scope_fail(work, "%s", request->error);
    bool has_both = request->report || request->path ||
                    (request->sides[BASE].count && request->sides[CANDIDATE].count);
    Status status = has_both                     ? STATUS_COMPARED
                    : request->sides[BASE].count ? STATUS_MISSING
                                                 : STATUS_NEW;
    comparison->result = result_new(keep, comparison->settings, request, status);
    Strings scenarios = request_scenarios(work, request);
    if (has_both)
        sift(work, keep, comparison, &scenarios);
    else /* Its one side is read all the same, so that a broken new scenario does not pass. */
        load_run(work, &request->sides[status == STATUS_NEW ? CANDIDATE : BASE],
                 comparison->settings->event);
    gates_judge(keep, &comparison->settings->gates, &scenarios, comparison->result);
}

typedef struct {
    Comparison comparison;
    Scope *work;
} Attempt;

static void attempt_run(Scope *keep, void *context)
{
    Attempt *attempt = context;
    comparison_run(attempt->work, keep, &attempt->comparison);
}

Result *comparison_try(Scope *keep, const Settings *settings, const Request *request,
                       const Renames *hints)
{
    Attempt attempt = {{settings, request, .hints = hints}, scope_child(keep)};
    bool is_done = scope_try(keep, attempt_run, &attempt);
    scope_free(attempt.work);
    if (is_done)
        return attempt.comparison.result;
    Result *result = result_new(keep, settings, request, STATUS_ERROR);
    result->error = string_copy(keep, scope_error(keep));
    if ((result->gate.is_on = gates_are_on(&settings->gates)))
        VEC_PUSH(keep, result->gate.reasons, "it could not be compared");
    return result;
}
