#include "history/timeline.h"

#include "findings/titles.h"
#include "report/causes.h"
#include "report/events.h"
#include "report/renames.h"

/* A scenario's lines, in the order of its events. */
typedef VEC(TimelineLine *) EventLines;

static Strings copy_all(Scope *scope, Strings strings)
{
    Strings copy = {0};
    for (size_t i = 0; i < strings.count; i++)
        VEC_PUSH(scope, copy, string_copy(scope, strings.items[i]));
    return copy;
}

static TimelineItem item_of(Scope *scope, const char *title, int64_t amount)
{
    return (TimelineItem){string_copy(scope, title), amount};
}

static void add_causes(Scope *scope, Scope *scratch, TimelinePoint *point, const Result *result)
{
    const Finding *cause = result_cause(result);
    if (cause)
        point->main_cause = item_of(scope, title_of(scratch, cause->key), cause->real);
    Causes noise = causes_of(scratch, result);
    if (noise.count)
        point->main_noise = item_of(scope, noise.items[0].title, noise.items[0].amount);
    point->finding_count = result->findings.count;
    for (size_t i = 0; i < result->findings.count && i < TIMELINE_FINDINGS_KEPT; i++) {
        const Finding *finding = &result->findings.items[i];
        VEC_PUSH(scope, point->findings,
                 item_of(scope, title_of(scratch, finding->key), finding->real));
    }
    Renamings renamings = renames_worth_showing(scratch, result);
    point->rename_count = renamings.count;
    for (size_t i = 0; i < renamings.count && i < TIMELINE_RENAMES_KEPT; i++)
        VEC_PUSH(scope, point->renames,
                 item_of(scope, rename_title(scratch, renamings.items[i].title),
                         renamings.items[i].amount));
}

static void add_point(Timeline *timeline, TimelineLine *line, const HistoryPlace *place,
                      const Result *result)
{
    Scope *scope = timeline->by_track.scope;
    Scope *scratch = scope_child(scope);
    TimelinePoint point = {timeline->steps,
                           place->index,
                           string_copy(scope, result->id),
                           string_copy(scope, result->base_id),
                           place->commit,
                           place->base_commit,
                           place->skips_commits,
                           result->status,
                           verdict_in_event(result),
                           string_copy(scope, result->error),
                           result->totals.delta,
                           result_judged(result),
                           result->totals.noise,
                           result->base_total,
                           result->drift,
                           .warnings = copy_all(scope, result_other_warnings(scratch, result)),
                           .gate_reasons = copy_all(scope, result->gate.reasons)};
    if (point.verdict == VERDICT_UNDECIDED)
        point.gate_doubts = copy_all(scope, result->gate.doubts);
    add_causes(scope, scratch, &point, result);
    VEC_PUSH(scope, line->points, point);
    if (!line->scenario || !string_equal(line->scenario, place->scenario))
        line->scenario = string_copy(scope, place->scenario);
    if (!line->event && result->event) {
        line->event = string_copy(scope, result->event);
        line->unit = string_copy(scope, event_unit(result));
    }
    scope_free(scratch);
}

static TimelineLine *line_of(Timeline *timeline, EventLines *lines, size_t event)
{
    Scope *scope = timeline->by_track.scope;
    if (event == lines->count) {
        TimelineLine *line = NEW(scope, TimelineLine, 1);
        VEC_PUSH(scope, *lines, line);
        VEC_PUSH(scope, timeline->lines, line);
    }
    return *VEC_AT(*lines, event);
}

void timeline_add(Timeline *timeline, const HistoryPlace *place, const Result *result)
{
    Slot *slot = table_put_string(&timeline->by_track, place->track);
    if (!slot->value)
        slot->value = NEW(timeline->by_track.scope, EventLines, 1);
    EventLines *lines = slot->value;
    /* What was not compared has no event, and is marked on each of the scenario's lines. */
    for (size_t event = 0; result; event++) {
        TimelineLine *line = line_of(timeline, lines, event);
        line->track = slot->key;
        add_point(timeline, line, place, result);
        if (result->status == STATUS_COMPARED || event + 1 == lines->count)
            result = result->next_event;
    }
    timeline->steps++;
    timeline->indexes = place->index < timeline->indexes ? timeline->indexes : place->index + 1;
    timeline->is_series = place->commit != NULL;
}

void timeline_finish(Timeline *timeline)
{
    if (timeline->is_series || timeline->steps < 2 ||
        table_count(&timeline->by_track) < timeline->steps)
        return;
    Scope *scope = timeline->by_track.scope;
    EventLines joined = {0};
    timeline->lines.count = 0;
    for (const Slot *slot = table_first(&timeline->by_track); slot; slot = table_next(slot)) {
        const EventLines *lines = slot->value;
        for (size_t event = 0; event < lines->count; event++) {
            const TimelineLine *alone = lines->items[event];
            TimelineLine *line = line_of(timeline, &joined, event);
            if (!line->event)
                *line = (TimelineLine){"", alone->event, alone->unit, line->points, NULL};
            VEC_PUSH(scope, line->points, alone->points.items[0]);
        }
    }
}
