/* On a page: a drift's own gate, which judges a whole series and none of its steps. */
#include "report/history.h"

static bool is_held(const Track *track)
{
    return track->verdict == GATE_FAILED || track->verdict == GATE_UNDECIDED;
}

void add_drift_gate(Block *view, const Course *course)
{
    Scope *scope = view->scope;
    const Track *track = course->track;
    if (!is_held(track))
        return;
    bool has_failed = track->verdict == GATE_FAILED;
    Block *box = block_say(view, BLOCK_REMARKS, has_failed ? TONE_BAD : TONE_CAUTION,
                           "Drift gate %s", gate_verdict_word(track->verdict));
    if (*track->scenario)
        phrase_add(scope, &box->title, " for `%s`", track->scenario);
    phrase_add(scope, &box->title, ", in %s", track_unit(track));
    for (size_t i = 0; i < track->drift_remarks.count; i++)
        block_say(box, BLOCK_PARAGRAPH, TONE_PLAIN, "From %s to %s: %s", track->first_commit,
                  track->last_commit, track->drift_remarks.items[i]);
    if (!has_failed)
        return;
    Block *rises = block_say(box, BLOCK_SECTION, TONE_PLAIN, "Commits that raised it");
    StepList steps = steps_by_size(scope, track);
    for (size_t i = 0; i < steps.count; i++)
        if (steps.items[i].amount > 0)
            add_large_step(rises, course, &steps.items[i]);
    block_fold_rest(rises, LARGE_STEPS_KEPT);
}

const char *drift_gate_words(Scope *scope, const History *history)
{
    size_t counts[GATE_FAILED + 1] = {0};
    for (const Slot *slot = table_first(&history->scenarios); slot; slot = table_next(slot)) {
        GateVerdict worst = GATE_OFF;
        for (const Track *track = slot->value; track; track = track->next)
            worst = track->verdict > worst ? track->verdict : worst;
        counts[worst]++;
    }
    GateVerdict worst = counts[GATE_FAILED] ? GATE_FAILED : GATE_UNDECIDED;
    if (!counts[worst])
        return NULL;
    return string_format(scope, "The drift gate %s for %s of %s",
                         worst == GATE_FAILED ? "failed" : "is undecided", COUNT(counts[worst]),
                         count_words(scope, table_count(&history->scenarios), "scenario"));
}

void count_step_verdicts(Scope *scope, const History *history, size_t counts[VERDICTS])
{
    memset(counts, 0, VERDICTS * sizeof *counts);
    for (const Slot *slot = table_first(&history->scenarios); slot; slot = table_next(slot)) {
        Table steps = {.scope = scope_child(scope)}; /* By commit: how bad its worst event is. */
        for (const Track *track = slot->value; track; track = track->next) {
            for (size_t i = 0; i < track->points.count; i++) {
                const Point *point = &track->points.items[i];
                Slot *step = table_put(&steps, &point->label.index, sizeof(size_t));
                size_t badness = VERDICTS - point->summary->verdict;
                step->number = badness > step->number ? badness : step->number;
            }
        }
        for (const Slot *step = table_first(&steps); step; step = table_next(step))
            counts[VERDICTS - step->number]++;
        scope_free(steps.scope);
    }
}
