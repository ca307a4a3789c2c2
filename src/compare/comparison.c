#include "compare/comparison.h"

#include "compare/input_checks.h"
#include "gate/collection.h"
#include "gate/suspects.h"
#include "moves/moves.h"
#include "noise/noise.h"
#include "normalise/normalise.h"
#include "pair/pair.h"

/* What one comparison needs while it runs. */
typedef struct {
    Scope *work;
    Scope *keep;
    Comparison *comparison;
    Strings scenarios;
    EventBuilds events;
    size_t event;
    Builds *builds;
    Pairing *pairing;
    Sources *sources; /* NULL unless lines are wanted. */
} Sifting;

static Result *results_new(Scope *keep, const Settings *settings, const Request *request,
                           Status status, size_t events)
{
    Result *results = NEW(keep, Result, events);
    for (size_t i = 0; i < events; i++)
        results[i] = (Result){string_copy(keep, request->id),
                              status,
                              .meta = string_copy(keep, request->meta),
                              .rules_digest = settings->rules->digest,
                              .base_id = string_copy(keep, request->base_id),
                              .later_events = events - 1 - i};
    return results;
}

static void add_inputs(Scope *keep, Result *result, const Profile *profile)
{
    const ProfileFile only = {profile->path, profile->format, profile->total, profile->listed};
    const ProfileFile *files = profile->files.count ? profile->files.items : &only;
    for (size_t i = 0; i < profile->files.count + (files == &only); i++)
        VEC_PUSH(keep, result->inputs,
                 (InputSummary){string_copy(keep, files[i].path), files[i].format, files[i].total,
                                files[i].listed});
}

/* Opens a result for each event that was asked for, with what only the profiles know. */
static void open_results(const Sifting *sifting, ProfilePair profiles)
{
    Comparison *comparison = sifting->comparison;
    const Profile *base = profiles.sides[BASE] ? profile_asked(profiles.sides[BASE]) : NULL;
    const Profile *candidate = profile_asked(profiles.sides[CANDIDATE]);
    const char *unfinished = inputs_check_finished(sifting->keep, profiles);
    /* An explanation is of one event. */
    size_t events = comparison->explanation ? 1 : candidate->event_count;
    comparison->result = results_new(sifting->keep, comparison->settings, comparison->request,
                                     STATUS_COMPARED, events);
    FOR_EACH_EVENT (result, comparison->result) {
        result->event = string_copy(sifting->keep, candidate->event);
        inputs_warn(sifting->keep, comparison->request, (ProfilePair){{base, candidate}}, result);
        if (unfinished) {
            VEC_PUSH(sifting->keep, result->warnings, unfinished);
            VEC_PUSH(sifting->keep, result->suspicions, unfinished);
        }
        if (base) {
            add_inputs(sifting->keep, result, base);
            result->runs.count[BASE] = base->runs.count;
            base++;
        }
        add_inputs(sifting->keep, result, candidate);
        result->runs.count[CANDIDATE] = candidate->runs.count;
        candidate++;
    }
}

/* Returns whether the builds' costs are of an event that was read only to pair by. */
static bool read_builds(Sifting *sifting)
{
    Comparison *comparison = sifting->comparison;
    const Settings *settings = comparison->settings;
    Scope *scratch = scope_child(sifting->work);
    ProfilePair profiles = load_request(scratch, comparison->request, settings_reading(settings),
                                        comparison->loaded, comparison->reads_in_parallel);
    open_results(sifting, profiles);
    RuleContext rule_context = {sifting->scenarios, .event = comparison->result->event};
    Rules rewrites = ruleset_rewrites(sifting->work, settings->rules, &rule_context);
    bool only_pairs = profiles.sides[CANDIDATE]->only_pairs;
    bool has_lines = details_need_lines(&settings->details);
    sifting->events = normalise(sifting->work, profiles.sides[BASE], profiles.sides[CANDIDATE],
                                (NormaliseOptions){rewrites, comparison->names, has_lines,
                                                   comparison->reads_in_parallel, scratch});
    comparison->builds = sifting->builds = sifting->events.items;
    return only_pairs;
}

static void activate_rules(const Sifting *sifting, const char *event)
{
    RuleContext rule_context = {sifting->scenarios, .event = event};
    for (Side side = BASE; side < SIDES; side++)
        if (sifting->builds->sides[side].command)
            VEC_PUSH(sifting->work, rule_context.commands, sifting->builds->sides[side].command);
    sifting->comparison->rules =
        ruleset_activate(sifting->work, sifting->comparison->settings->rules, &rule_context);
}

static PairOptions pair_options(const Comparison *comparison)
{
    return (PairOptions){comparison->settings->infers, comparison->precedents,
                         comparison->explanation};
}

/* The links stay as they are. What moved between the functions is counted again. */
static void turn_to_next_event(Sifting *sifting)
{
    builds_take_event(sifting->events, ++sifting->event);
    pairing_measure(sifting->work, sifting->pairing);
    moves_recount(sifting->work, sifting->builds, sifting->pairing);
}

static void judge_event(const Sifting *sifting, Result *result, MaybeCount base_total)
{
    Comparison *comparison = sifting->comparison;
    const Settings *settings = comparison->settings;
    suspects_warn(sifting->keep, result, &sifting->pairing->warnings, &sifting->pairing->doubts);
    MaybeCount stated = sifting->builds->sides[BASE].total;
    GateLimits limits = gates_limits(&settings->gates, &sifting->scenarios, result->event,
                                     stated.known ? stated.value : base_total.value);
    citations_add_all(sifting->keep, &result->fired, &sifting->builds->rewrites);
    Ledger ledger = {sifting->work,
                     sifting->builds,
                     sifting->pairing,
                     &comparison->rules,
                     comparison->explanation,
                     .presume = settings->presume,
                     .base_total = base_total,
                     .error_rate = settings->gates.error_rate,
                     .limits = gates_are_on(&settings->gates) ? &limits : NULL};
    noise_excuse(&ledger, sifting->keep, result);
    suspects_find(&ledger, sifting->keep, result);
    findings_fill(sifting->keep, &ledger, &settings->details, sifting->sources, result);
    inputs_settle_base_total(sifting->keep, sifting->builds, base_total, result);
    suspects_doubt_pass(&ledger, sifting->keep, result);
    gates_judge(sifting->keep, &settings->gates, &sifting->scenarios, result);
}

static void sift(Sifting *sifting)
{
    Comparison *comparison = sifting->comparison;
    bool only_pairs = read_builds(sifting);
    explanation_begin(comparison->explanation, sifting->builds);
    activate_rules(sifting, comparison->result->event);
    comparison->pairing = sifting->pairing =
        pair_builds(sifting->work, sifting->builds, &comparison->rules, pair_options(comparison));
    if (comparison->settings->infers)
        moves_find(sifting->work, sifting->builds, sifting->pairing, comparison->explanation);
    /* This too is of the event that pairs. A rare event leaves most lines without a cost. */
    const Details *details = &comparison->settings->details;
    if (details_need_lines(details))
        sifting->sources =
            sources_new(sifting->work, sifting->builds, sifting->pairing, &comparison->rules,
                        (SourceInputs){details->source, details->patch, details->trusts_patch,
                                       comparison->request->runs});
    const char *iterations = inputs_iterations_warning(sifting->keep, sifting->builds);
    const char *uncounted = collection_doubt(sifting->work, sifting->builds);
    MaybeCount base_total = comparison->request->base_total.known
                                ? comparison->request->base_total
                                : comparison->settings->base_total;
    FOR_EACH_EVENT (result, comparison->result) {
        if (result != comparison->result)
            activate_rules(sifting, result->event);
        if (result != comparison->result || only_pairs)
            turn_to_next_event(sifting);
        if (iterations)
            VEC_PUSH(sifting->keep, result->warnings, iterations);
        if (uncounted)
            suspects_doubt(sifting->keep, result, uncounted);
        /* One number cannot be the total of two events. */
        judge_event(sifting, result, result == comparison->result ? base_total : (MaybeCount){0});
    }
}

void comparison_run(Scope *work, Scope *keep, Comparison *comparison)
{
    const Settings *settings = comparison->settings;
    const Request *request = comparison->request;
    if (request->error)
        scope_fail(work, "%s", request->error);
    Sifting sifting = {work, keep, comparison, .scenarios = request_scenarios(work, request)};
    bool has_base = load_has_side(request, BASE);
    if (request->report || request->path || (has_base && load_has_side(request, CANDIDATE))) {
        sift(&sifting);
        return;
    }
    /* Its one side is read all the same, so that a broken new scenario does not pass. */
    Side side = has_base ? BASE : CANDIDATE;
    if (!comparison->loaded.sides[side])
        load_side(work, request, side, settings_reading(settings));
    comparison->result =
        results_new(keep, settings, request, has_base ? STATUS_MISSING : STATUS_NEW, 1);
    gates_judge(keep, &settings->gates, &sifting.scenarios, comparison->result);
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

Result *comparison_try(Scope *keep, Comparison comparison)
{
    const Settings *settings = comparison.settings;
    Attempt attempt = {comparison, scope_child(keep)};
    bool is_done = scope_try(keep, attempt_run, &attempt);
    scope_free(attempt.work);
    if (is_done)
        return attempt.comparison.result;
    Result *result = results_new(keep, settings, comparison.request, STATUS_ERROR, 1);
    result->error = string_copy(keep, scope_error(keep));
    if ((result->gate.is_on = gates_are_on(&settings->gates)))
        VEC_PUSH(keep, result->gate.reasons, "it could not be compared");
    return result;
}
