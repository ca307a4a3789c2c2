/* Writes a thresholds file from a history: for each scenario and event, a fence around the noise
 * that is left in its judged changes. docs/history.md gives the method. */
#include <stdlib.h>

#include "base/unicode.h"
#include "gate/thresholds.h"
#include "history/store.h"

/* A share of the base total is in billionths, as in a Limit. rustc-perf and rustls-bench-app both
 * fence at three interquartile ranges and fall back on 0.2%, and the latter asks for ten runs. */
enum {
    WHOLE = 1000000000,
    RANGES_TO_FENCE = 3,
    LEAST_CHANGES = 9,
    DEFAULT_SHARE = WHOLE / 500,
    LEAST_SHARE = WHOLE / 10000, /* What reports call negligible. */
    THREE_DIGITS = 1000,
};

/* What tells noise from real changes. docs/history.md gives the reasons. */
enum { RARER_DIRECTION = 6, SHORTEST_SPAN = 3, LONGEST_SPAN = 12, SPAN_PERCENT = 150 };

typedef VEC(int64_t) PastAmounts;

/* What one track says of how its scenario varies. */
typedef struct {
    const char *scenario;
    const char *event;
    VEC(const Point *) changes;
    bool lacks_totals;
    bool is_series; /* Each change starts where the one before ended. */
} PastChanges;

typedef VEC(PastChanges) PastScenarios;

static PastChanges changes_of(Scope *scope, const History *history, const Track *track)
{
    PastChanges past = {track->scenario, track->event, .is_series = history->needs.is_series};
    for (size_t i = 0; i < track->points.count; i++) {
        const Point *point = &track->points.items[i];
        /* A run that crashed says nothing of how the scenario varies. */
        if (point->status != STATUS_COMPARED || point->is_doubtful)
            continue;
        past.lacks_totals |= !point->base_total.value;
        VEC_PUSH(scope, past.changes, point);
    }
    return past;
}

static int size_order(const void *left, const void *right)
{
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

static int64_t rounded_up(int64_t value)
{
    int64_t unit = 1;
    while (value / unit >= THREE_DIGITS)
        unit *= 10;
    return value % unit ? count_add_capped(value - value % unit, unit) : value;
}

/* As a share of the base total, if every change has one. */
static int64_t in_units(const PastChanges *past, const Point *change, int64_t amount)
{
    return past->lacks_totals ? amount
                              : count_scale(amount, WHOLE, count_abs(change->base_total.value));
}

static Limit limit_in_units(const PastChanges *past, int64_t amount)
{
    return (Limit){amount, .is_percent = !past->lacks_totals, .is_set = true};
}

static int64_t fence_of(Scope *scope, const PastAmounts *amounts)
{
    size_t count = amounts->count;
    if (!count)
        return 0;
    int64_t *sizes = NEW(scope, int64_t, count);
    for (size_t i = 0; i < count; i++)
        sizes[i] = count_abs(amounts->items[i]);
    qsort(sizes, count, sizeof *sizes, size_order);
    int64_t lower = sizes[count / 4];
    int64_t upper = sizes[count * 3 / 4];
    return rounded_up(count_add_capped(upper, count_scale(upper - lower, RANGES_TO_FENCE, 1)));
}

/* Noise shows in most comparisons, and goes both ways. An edit shows in one. */
static bool may_be_noise(const PastChanges *past, const Point *change)
{
    const Swings *swings = change->leader;
    if (!swings)
        return true;
    size_t changes = swings->rises + swings->falls;
    size_t rarer = swings->rises < swings->falls ? swings->rises : swings->falls;
    return changes * 2 >= past->changes.count && rarer * RARER_DIRECTION >= changes;
}

/* The mean size of the change over `shortest` to `longest` steps in a row, each of which may be
 * noise and is at most `most`. -1 if there is no such stretch. */
static double mean_size(const PastChanges *past, int64_t most, size_t shortest, size_t longest)
{
    double sizes = 0;
    size_t count = 0;
    for (size_t start = 0; start < past->changes.count; start++) {
        int64_t sum = 0;
        for (size_t span = 1; span <= longest && start + span <= past->changes.count; span++) {
            const Point *change = past->changes.items[start + span - 1];
            int64_t step = in_units(past, change, change->judged);
            if (!may_be_noise(past, change) || count_abs(step) > most)
                break;
            sum = count_add_capped(sum, step);
            sizes += span >= shortest ? (double)count_abs(sum) : 0;
            count += span >= shortest;
        }
    }
    return count ? sizes / (double)count : -1;
}

/* Noise is no larger over several commits than over one, and real changes add up. */
static bool comes_back(const PastChanges *past, int64_t most)
{
    double far = mean_size(past, most, SHORTEST_SPAN, LONGEST_SPAN);
    return far >= 0 && far * 100 <= mean_size(past, most, 1, 1) * SPAN_PERCENT;
}

static int64_t noise_fence(Scope *scope, const PastChanges *past)
{
    PastAmounts noise = {0};
    PastAmounts margins = {0};
    for (size_t i = 0; i < past->changes.count; i++) {
        const Point *change = past->changes.items[i];
        VEC_PUSH(scope, margins, in_units(past, change, change->margin));
        if (may_be_noise(past, change))
            VEC_PUSH(scope, noise, in_units(past, change, change->judged));
    }
    int64_t fence = noise.count * 2 > LEAST_CHANGES ? fence_of(scope, &noise) : 0;
    /* A step above the fence is a real change in a noisy function, or else the noise's way back. */
    if (past->is_series && !comes_back(past, fence) && !comes_back(past, INT64_MAX))
        fence = 0;
    /* Measured noise is not in the judged changes, but a limit within it is never decided. */
    return count_max(fence, fence_of(scope, &margins));
}

/* A scenario that never changed would otherwise fail on one instruction. */
static Limit at_least_negligible(Limit fence)
{
    fence.amount = count_max(fence.amount, fence.is_percent ? LEAST_SHARE : 0);
    return fence;
}

static void write_fence(Text *out, const PastChanges *past, const char *event)
{
    Scope *scratch = scope_child(out->scope);
    Limit fence = limit_in_units(past, noise_fence(scratch, past));
    Limit limit = at_least_negligible(fence);
    PastAmounts raw = {0};
    size_t above = 0;
    for (size_t i = 0; i < past->changes.count; i++) {
        const Point *change = past->changes.items[i];
        above += in_units(past, change, change->judged) > limit.amount;
        VEC_PUSH(scratch, raw, in_units(past, change, change->raw));
    }
    text_addf(out,
              "\n# From %s changes, of which %s rose by more. The fence of their noise is %s; that "
              "of the raw changes is %s.\n",
              COUNT(past->changes.count), above ? COUNT(above) : "none", LIMIT_TEXT(fence),
              LIMIT_TEXT(limit_in_units(past, fence_of(scratch, &raw))));
    scope_free(scratch);
    if (*past->scenario)
        threshold_write(out, past->scenario, limit, event);
    else
        text_addf(out, "* %s%s%s\n", LIMIT_TEXT(limit), event ? " event=" : "", event ? event : "");
}

static const char *shortage_words(Scope *scope, const PastChanges *past, const char *event)
{
    return string_format(scope, "too little history%s%s%s%s: %s change%s, and a fence takes %d",
                         *past->scenario ? " for " : "", past->scenario, event ? " in " : "",
                         event ? event : "", COUNT(past->changes.count),
                         PLURAL(past->changes.count), LEAST_CHANGES);
}

/* The last line that matches wins, so the one for a scenario with no name goes first. */
static int scenario_order(const void *left, const void *right)
{
    const PastChanges *a = left;
    const PastChanges *b = right;
    int order = strcmp(a->scenario, b->scenario);
    order = order ? order : strcmp(a->event, b->event);
    return order ? order : ORDER(a->changes.count, b->changes.count);
}

static void write_head(Text *out, const PastScenarios *all)
{
    text_add(out,
             "# Written by 'symsift thresholds'. A fence is the upper quartile of the sizes of a\n"
             "# scenario's changes, plus three times their interquartile range. Only changes that\n"
             "# come back count, as noise does. No limit is under 0.01%.\n");
    bool has_totals = true;
    for (size_t i = 0; i < all->count; i++)
        has_totals &= !all->items[i].lacks_totals;
    bool has_own_default =
        all->count == 1 && !*all->items[0].scenario && all->items[0].changes.count >= LEAST_CHANGES;
    if (has_own_default)
        return;
    text_addf(
        out,
        "\n# A default for the other scenarios, which does not come from this history.\n%s* %s\n",
        has_totals ? "" : "# It needs base totals, which some of these inputs lack.\n",
        LIMIT_TEXT(((Limit){DEFAULT_SHARE, true, true})));
}

const char *thresholds_derive(Text *out, const History *history)
{
    Scope *scope = out->scope;
    PastScenarios all = {0};
    for (size_t i = 0; i < history->tracks.count; i++)
        if (history->tracks.items[i]->event)
            VEC_PUSH(scope, all, changes_of(scope, history, history->tracks.items[i]));
    if (!all.count)
        scope_fail(scope, "too little history: no scenario could be compared");
    VEC_SORT(all, scenario_order);
    write_head(out, &all);
    bool names_events =
        history->has_several_events || !string_equal(history->first_event, PAIRING_EVENT);
    const char *first_shortage = NULL;
    size_t shortages = 0;
    for (size_t i = 0; i < all.count; i++) {
        const PastChanges *past = &all.items[i];
        const char *event = names_events ? past->event : NULL;
        if (past->changes.count >= LEAST_CHANGES) {
            write_fence(out, past, event);
            continue;
        }
        const char *words = shortage_words(scope, past, event);
        text_addf(out, "\n# There is %s.\n", unicode_printable(scope, words));
        first_shortage = shortages++ ? first_shortage : words;
    }
    if (shortages < 2)
        return first_shortage;
    return string_format(scope, "%s; so it is for %s more", first_shortage, COUNT(shortages - 1));
}
