#include "history/store.h"

History *history_new(Scope *scope, HistoryNeeds needs)
{
    History *history = NEW(scope, History, 1);
    needs.keeps_functions |= needs.is_series;
    *history = (History){scope, needs, .scenarios.scope = scope,
                         .tracker = {{.scope = scope}, .tracks_entries = needs.follow != NULL},
                         .follower = needs.follow ? follower_new(scope, needs.follow) : NULL};
    return history;
}

/* Returns where the step was kept, or NULL if it is not among the largest. */
static LargeStep *steps_add(LargeSteps *steps, StepLabel label, int64_t amount)
{
    if (!amount)
        return NULL;
    steps->count++;
    size_t at = steps->kept;
    while (at && count_abs(steps->items[at - 1].amount) < count_abs(amount))
        at--;
    if (at == LARGE_STEPS_KEPT)
        return NULL;
    steps->kept += steps->kept < LARGE_STEPS_KEPT;
    memmove(&steps->items[at + 1], &steps->items[at], (steps->kept - 1 - at) * sizeof(LargeStep));
    steps->items[at] = (LargeStep){label, amount, NULL, NO_POINT};
    return &steps->items[at];
}

/* The first event to be compared takes over a track that has none yet. */
static Track *track_of(History *history, const HistoryPlace *place, const char *event)
{
    Scope *scope = history->scope;
    Slot *slot = table_put_string(&history->scenarios, place->track);
    Track *first = slot->value;
    Track **link = &first;
    while (*link && event && (*link)->event && !string_equal((*link)->event, event))
        link = &(*link)->next;
    if (!*link) {
        *link = NEW(scope, Track, 1);
        **link = (Track){"", .functions.scope = scope,
                         .tracker = {{.scope = scope}, true, history->tracker.tracks_entries, 0}};
        VEC_PUSH(scope, history->tracks, *link);
        slot->value = first;
    }
    if (!string_equal((*link)->scenario, place->scenario))
        (*link)->scenario = string_copy(scope, place->scenario);
    return *link;
}

static void begin_track(History *history, Track *track, const HistoryPlace *place,
                        const Result *result)
{
    track->event = string_copy(history->scope, result->event);
    track->first_commit = place->base_commit;
    track->first_total = result->base_total;
    history->first_event = history->first_event ? history->first_event : track->event;
    history->has_several_events |= !string_equal(history->first_event, track->event);
}

static void add_sums(const History *history, Track *track, const Result *result)
{
    int64_t *const sums[] = {&track->stepwise, &track->raw, &track->unlisted};
    const int64_t terms[] = {result_judged(result), result->totals.delta, result->totals.unlisted};
    for (size_t i = 0; i < LENGTH_OF(sums); i++) {
        if (history->needs.is_series && !count_add(&(int64_t){*sums[i]}, terms[i]))
            scope_fail_at(history->scope, result->id, 0,
                          "the counts are too large: the drift overflows 64 bits");
        *sums[i] = count_add_capped(*sums[i], terms[i]);
    }
    track->judged = track->stepwise;
    track->step_count++;
}

static FunctionTotal *total_of(Track *track, const TrackedFunction *function)
{
    Slot *slot = table_put(&track->functions, (const void *)&function, sizeof(TrackedFunction *));
    if (!slot->value) {
        slot->value = NEW(track->functions.scope, FunctionTotal, 1);
        ((FunctionTotal *)slot->value)->function = function;
    }
    return slot->value;
}

static void swings_add(Swings *swings, const Point *point, int64_t amount)
{
    swings->rises += !point->is_doubtful && amount > 0;
    swings->falls += !point->is_doubtful && amount < 0;
}

/* Several findings, such as the instances of a generic, may be one step of one function. */
static void add_findings(Track *track, Point *point, const Result *result,
                         TrackedFunction *const *functions)
{
    for (size_t i = 0; i < result->findings.count; i++) {
        FunctionTotal *total = total_of(track, functions[i]);
        total->in_step = count_add_capped(total->in_step, result->findings.items[i].real);
    }
    int64_t largest = 0;
    for (size_t i = 0; i < result->findings.count; i++) {
        FunctionTotal *total = total_of(track, functions[i]);
        total->real = count_add_capped(total->real, total->in_step);
        steps_add(&total->steps, point->label, total->in_step);
        swings_add(&total->swings, point, total->in_step);
        point->leader = count_abs(total->in_step) > largest ? &total->swings : point->leader;
        largest = count_max(largest, count_abs(total->in_step));
        total->in_step = 0;
    }
    swings_add(&track->unlisted_swings, point, result->totals.unlisted);
    if (count_abs(result->totals.unlisted) > largest)
        point->leader = &track->unlisted_swings;
}

static void add_functions(History *history, Track *track, Point *point, const Result *result)
{
    Scope *scratch = scope_child(history->scope);
    Tracker *tracker = history->needs.is_series ? &track->tracker : &history->tracker;
    TrackedResult tracked = tracker_add(scratch, tracker, result);
    if (history->needs.keeps_functions)
        add_findings(track, point, result, tracked.of_findings);
    if (history->follower)
        follower_add(history->follower, track, point->label, result, tracked.of_entries);
    scope_free(scratch);
}

static void add_step(History *history, Track *track, Point *point, const Result *result)
{
    add_sums(history, track, result);
    LargeStep *step = steps_add(&track->steps, point->label, point->judged);
    const Finding *cause = step ? result_cause(result) : NULL;
    if (cause)
        step->cause = string_copy(history->scope, cause->key);
    if (step && history->needs.keeps_points)
        step->point = track->points.count;
    if (history->needs.keeps_functions || history->follower)
        add_functions(history, track, point, result);
}

static void add_remarks(Scope *scope, const Track *track, const Strings *from, Strings *to)
{
    for (size_t i = 0; i < from->count; i++)
        VEC_PUSH(
            scope, *to,
            string_format(scope, "the drift since %s: %s", track->first_commit, from->items[i]));
}

/* Noise is bounded for each comparison, so the steps may have excused piece by piece what is far
 * too much for noise. The drift is therefore that of `ends`, and the rest is one more step. */
static void close_drift(Scope *scope, Track *track, const Result *ends)
{
    track->judged = result_judged(ends);
    track->unlisted = ends->totals.unlisted;
    int64_t rest = count_add_capped(track->judged, -track->stepwise);
    LargeStep *step =
        steps_add(&track->steps, (StepLabel){0, track->last_commit, track->first_commit}, rest);
    const Finding *cause = result_cause(ends);
    /* The cause of the whole is that of the rest only if the rest is most of it. */
    if (step && cause && count_abs(rest) > count_abs(track->stepwise) && track->judged)
        step->cause = string_copy(scope, cause->key);
    track->verdict = result_gate_verdict(ends);
    Strings remarks = result_gate_remarks(ends);
    for (size_t i = 0; i < remarks.count; i++)
        VEC_PUSH(scope, track->drift_remarks, string_copy(scope, remarks.items[i]));
}

static void add_drift_gate(Scope *scope, const Track *track, const Result *ends, Result *last)
{
    if (!ends->gate.is_on)
        return;
    gate_turn_on(&last->gate);
    add_remarks(scope, track, &ends->gate.reasons, &last->gate.reasons);
    add_remarks(scope, track, &ends->gate.doubts, &last->gate.doubts);
}

static void keep_point(History *history, Track *track, const HistoryPlace *place, Point point,
                       const Result *result)
{
    track->has_failed_step |= result->gate.reasons.count > 0;
    if (!history->needs.keeps_points)
        return;
    point.drift = result->drift;
    if (history->needs.summarise)
        point.summary = history->needs.summarise(history->scope, place, result);
    VEC_PUSH(history->scope, track->points, point);
}

static Point point_of(StepLabel label, const Result *result)
{
    Interval interval = result_interval(result);
    return (Point){label,
                   STATUS_COMPARED,
                   result->suspicions.count > 0,
                   result->totals.delta,
                   result_judged(result),
                   interval.high / 2 - interval.low / 2,
                   .base_total = result->base_total};
}

static StepLabel take_label(History *history, const HistoryPlace *place, const Result *result)
{
    StepLabel label = {place->index, place->commit,
                       place->skips_commits ? place->base_commit : NULL};
    if (!label.name && history->needs.keeps_points)
        label.name = string_copy(history->scope, result->id);
    StepLabel base = {.name = place->base_commit};
    if (!history->index_count)
        history->first = base.name ? base : label;
    history->last = label;
    history->index_count =
        place->index < history->index_count ? history->index_count : place->index + 1;
    return label;
}

void history_add(Scope *scope, History *history, const HistoryPlace *place, Result *result,
                 const Result *ends)
{
    history->step_count++;
    history->judged_count += result->status == STATUS_COMPARED || result->error;
    if (!history->needs.keeps_points && !history->needs.keeps_functions && !history->follower)
        return;
    StepLabel label = take_label(history, place, result);
    if (result->status != STATUS_COMPARED) {
        /* It has no event, and so is marked on each of the scenario's tracks. */
        for (Track *track = track_of(history, place, NULL); track; track = track->next)
            keep_point(history, track, place, (Point){label, .status = result->status}, result);
        return;
    }
    FOR_EACH_EVENT (event, result) {
        Track *track = track_of(history, place, event->event);
        if (!track->event)
            begin_track(history, track, place, event);
        track->last_commit = place->commit;
        Point point = point_of(label, event);
        add_step(history, track, &point, event);
        if (ends)
            close_drift(history->scope, track, ends);
        if (history->needs.is_series)
            event->drift = count_known(track->judged);
        keep_point(history, track, place, point, event);
        /* Only now, so that the point does not take the blame for the whole series. */
        if (ends) {
            add_drift_gate(scope, track, ends, event);
            ends = ends->later_events ? ends + 1 : NULL;
        }
    }
}

static void mix_in(Scope *scope, Track *mixed, const Track *alone)
{
    const Point *point = VEC_AT(alone->points, 0);
    LargeStep *step = steps_add(&mixed->steps, point->label, point->judged);
    if (step)
        *step = (LargeStep){step->label, step->amount, alone->steps.items[0].cause,
                            mixed->points.count};
    mixed->event = mixed->event ? mixed->event : alone->event;
    mixed->judged = mixed->stepwise = count_add_capped(mixed->judged, point->judged);
    mixed->raw = count_add_capped(mixed->raw, point->raw);
    VEC_PUSH(scope, mixed->points, *point);
}

Tracks history_mixed_tracks(Scope *scope, const History *history)
{
    Tracks mixed = {0};
    if (history->needs.is_series || history->step_count < 2 ||
        table_count(&history->scenarios) < history->step_count)
        return mixed;
    for (const Slot *slot = table_first(&history->scenarios); slot; slot = table_next(slot)) {
        size_t event = 0;
        for (const Track *alone = slot->value; alone; alone = alone->next, event++) {
            if (event == mixed.count) {
                VEC_PUSH(scope, mixed, NEW(scope, Track, 1));
                mixed.items[event]->scenario = "";
            }
            mix_in(scope, *VEC_AT(mixed, event), alone);
        }
    }
    return mixed;
}
