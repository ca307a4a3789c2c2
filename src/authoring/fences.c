#include "authoring/fences.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "classify/thresholds.h"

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

typedef struct {
    int64_t judged, raw;
    int64_t base_total; /* 0 if it is not known. */
} PastChange;

typedef struct {
    const char *scenario;
    const char *event;
    VEC(PastChange) changes;
    bool lacks_totals;
} PastChanges;

struct Fences {
    Scope *scope;
    Table by_track;
    VEC(PastChanges *) scenarios;
    bool names_events;
};

Fences *fences_new(Scope *scope)
{
    Fences *fences = NEW(scope, Fences, 1);
    *fences = (Fences){scope, .by_track.scope = scope};
    return fences;
}

void fences_add(Fences *fences, const HistoryPlace *place, const Result *result)
{
    Scope *scope = fences->scope;
    for (; result && result->status == STATUS_COMPARED; result = result->next_event) {
        Slot *slot = history_slot(&fences->by_track, place, result->event);
        if (!slot->value) {
            slot->value = NEW(scope, PastChanges, 1);
            *(PastChanges *)slot->value =
                (PastChanges){"", .event = string_copy(scope, result->event)};
            VEC_PUSH(scope, fences->scenarios, slot->value);
        }
        PastChanges *past = slot->value;
        if (!string_equal(past->scenario, place->scenario))
            past->scenario = string_copy(scope, place->scenario);
        fences->names_events |= !string_equal(result->event, PAIRING_EVENT);
        /* A run that crashed says nothing of how the scenario varies. */
        if (result->suspicions.count)
            continue;
        past->lacks_totals |= !result->base_total.value;
        VEC_PUSH(
            scope, past->changes,
            (PastChange){result_judged(result), result->totals.delta, result->base_total.value});
    }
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
static int64_t in_units(const PastChanges *past, const PastChange *change, int64_t amount)
{
    return past->lacks_totals ? amount : count_scale(amount, WHOLE, count_abs(change->base_total));
}

static Limit limit_in_units(const PastChanges *past, int64_t amount)
{
    return (Limit){amount, .is_percent = !past->lacks_totals, .is_set = true};
}

static Limit fence_of(Scope *scope, const PastChanges *past, bool is_raw)
{
    size_t count = past->changes.count;
    int64_t *sizes = NEW(scope, int64_t, count);
    for (size_t i = 0; i < count; i++) {
        const PastChange *change = &past->changes.items[i];
        sizes[i] = count_abs(in_units(past, change, is_raw ? change->raw : change->judged));
    }
    qsort(sizes, count, sizeof *sizes, size_order);
    int64_t lower = sizes[count / 4];
    int64_t upper = sizes[count * 3 / 4];
    return limit_in_units(
        past, rounded_up(count_add_capped(upper, count_scale(upper - lower, RANGES_TO_FENCE, 1))));
}

/* A scenario that never changed would otherwise fail on one instruction. */
static Limit at_least_negligible(Limit fence)
{
    fence.amount = count_max(fence.amount, fence.is_percent ? LEAST_SHARE : 0);
    return fence;
}

static void write_fence(Text *out, const PastChanges *past, const char *event)
{
    Limit fence = fence_of(out->scope, past, false);
    Limit limit = at_least_negligible(fence);
    size_t above = 0;
    for (size_t i = 0; i < past->changes.count; i++) {
        const PastChange *change = &past->changes.items[i];
        above += in_units(past, change, change->judged) > limit.amount;
    }
    text_addf(out,
              "\n# From %s changes, of which %s rose by more. Their fence is %s; that of the raw "
              "changes is %s.\n",
              COUNT(past->changes.count), above ? COUNT(above) : "none", LIMIT_TEXT(fence),
              LIMIT_TEXT(fence_of(out->scope, past, true)));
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
    const PastChanges *a = *(PastChanges *const *)left;
    const PastChanges *b = *(PastChanges *const *)right;
    int order = strcmp(a->scenario, b->scenario);
    order = order ? order : strcmp(a->event, b->event);
    return order ? order : ORDER(a->changes.count, b->changes.count);
}

static void write_head(Text *out, const Fences *fences)
{
    text_add(out,
             "# Written by 'symsift thresholds'. A fence is the upper quartile of the sizes of a\n"
             "# scenario's judged changes, plus three times their interquartile range. No limit\n"
             "# is under 0.01%.\n");
    bool has_totals = true;
    for (size_t i = 0; i < fences->scenarios.count; i++)
        has_totals &= !fences->scenarios.items[i]->lacks_totals;
    bool has_own_default = fences->scenarios.count == 1 && !*fences->scenarios.items[0]->scenario &&
                           fences->scenarios.items[0]->changes.count >= LEAST_CHANGES;
    if (has_own_default)
        return;
    text_addf(
        out,
        "\n# A default for the other scenarios, which does not come from this history.\n%s* %s\n",
        has_totals ? "" : "# It needs base totals, which some of these inputs lack.\n",
        LIMIT_TEXT(((Limit){DEFAULT_SHARE, true, true})));
}

const char *fences_write(Fences *fences, Text *out)
{
    Scope *scope = fences->scope;
    const char *first_shortage = NULL;
    size_t shortages = 0;
    VEC_SORT(fences->scenarios, scenario_order);
    write_head(out, fences);
    for (size_t i = 0; i < fences->scenarios.count; i++) {
        const PastChanges *past = fences->scenarios.items[i];
        const char *event = fences->names_events ? past->event : NULL;
        if (past->changes.count >= LEAST_CHANGES) {
            write_fence(out, past, event);
            continue;
        }
        const char *words = shortage_words(scope, past, event);
        text_addf(out, "\n# There is %s.\n", unicode_printable(scope, words));
        first_shortage = shortages++ ? first_shortage : words;
    }
    if (!fences->scenarios.count)
        scope_fail(scope, "too little history: no scenario could be compared");
    if (shortages < 2)
        return first_shortage;
    return string_format(scope, "%s; so it is for %s more", first_shortage, COUNT(shortages - 1));
}
