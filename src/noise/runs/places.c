/* A place that can vary may hold still on one side by luck. Counted as steady there and not on the
 * other side, it would read as a steady change of its whole cost. So places are matched between the
 * sides: by position if the code is the same, and otherwise by cost. */
#include <stdlib.h>

#include "noise/runs/measured.h"

enum {
    LEAST_RUNS = 5,         /* In fewer, a place that can vary too often holds still. */
    SAME_CODE_PERCENT = 90, /* The rest are paths that only one side took. */
};

typedef struct {
    int64_t at;     /* An address or a line. */
    int64_t *costs; /* In each run, sorted. */
    CostRange range;
    double mean;
} RunPlace;

typedef struct {
    VEC(RunPlace) all; /* By function, then position. */
    size_t runs;
    size_t functions;
} RunPlaces;

typedef VEC(int64_t) PlaceCosts;

static int cost_order(const void *left, const void *right)
{
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

static RunPlace place_new(int64_t at, int64_t *costs, size_t runs)
{
    qsort(costs, runs, sizeof *costs, cost_order);
    double above = 0;
    for (size_t run = 0; run < runs; run++)
        above += (double)costs[run] - (double)costs[0];
    return (RunPlace){at,
                      costs,
                      {(double)costs[0], (double)costs[runs - 1]},
                      (double)costs[0] + above / (double)runs};
}

/* Walks the runs' sorted places together. A place that a run lacks cost nothing in it. */
static void add_function(Scope *scope, RunPlaces *places, const Function *function)
{
    size_t runs = places->runs;
    LineCosts *lists = NEW(scope, LineCosts, runs);
    size_t *done = NEW(scope, size_t, runs);
    for (size_t run = 0; run < runs; run++)
        lists[run] = lines_unpack(scope, function->samples[run].places);
    places->functions++;
    for (;;) {
        int64_t next = INT64_MAX;
        for (size_t run = 0; run < runs; run++)
            if (done[run] < lists[run].count)
                next = count_min(next, lists[run].items[done[run]].line);
        if (next == INT64_MAX)
            return;
        int64_t *costs = NEW(scope, int64_t, runs);
        for (size_t run = 0; run < runs; run++)
            if (done[run] < lists[run].count && lists[run].items[done[run]].line == next)
                costs[run] = lists[run].items[done[run]++].cost;
        VEC_PUSH(scope, places->all, place_new(next, costs, runs));
    }
}

/* The first and last of the places that ran in every run, and how many those are. */
typedef struct {
    int64_t first, last;
    size_t count;
} PlaceSpan;

static PlaceSpan span_of(const RunPlaces *places)
{
    PlaceSpan span = {0};
    for (size_t i = 0; i < places->all.count; i++) {
        if (places->all.items[i].costs[0] <= 0)
            continue;
        span.last = places->all.items[i].at;
        span.first = span.count++ ? span.first : span.last;
    }
    return span;
}

/* The twin is NULL if the place never ran on the other side. */
static bool is_steady_with(const RunPlace *place, const RunPlace *twin)
{
    return ranges_are_steady(place->range, twin ? twin->range : (CostRange){0, 0});
}

/* Sets the cost of the places that are steady together with their twins, `offset` further on in the
 * other side. Returns how many of those that always ran have a twin. */
static size_t match_by_position(const RunPlaces *own, const RunPlaces *other, int64_t offset,
                                double *cost)
{
    size_t shared = 0;
    size_t next = 0;
    *cost = 0;
    for (size_t i = 0; i < own->all.count; i++) {
        const RunPlace *place = &own->all.items[i];
        while (next < other->all.count && other->all.items[next].at < place->at + offset)
            next++;
        bool has_twin = next < other->all.count && other->all.items[next].at == place->at + offset;
        shared += has_twin && place->costs[0] > 0;
        if (is_steady_with(place, has_twin ? &other->all.items[next] : NULL))
            *cost += place->mean;
    }
    return shared;
}

/* The code is taken to be the same if it is equally long, and nearly all of its places line up. */
static bool steady_by_position(const RunPlaces places[SIDES], double cost[SIDES])
{
    PlaceSpan spans[SIDES] = {span_of(&places[BASE]), span_of(&places[CANDIDATE])};
    bool is_same =
        spans[BASE].last - spans[BASE].first == spans[CANDIDATE].last - spans[CANDIDATE].first;
    for (Side side = BASE; side < SIDES; side++) {
        Side other = side_other(side);
        size_t shared = match_by_position(&places[side], &places[other],
                                          spans[other].first - spans[side].first, &cost[side]);
        is_same &= places[side].functions == 1 && shared &&
                   100 * shared >= SAME_CODE_PERCENT * spans[side].count;
    }
    return is_same;
}

/* Each cost that each steady place had, or each varied place, sorted. */
static PlaceCosts costs_of(Scope *scope, const RunPlaces *places, bool of_steady)
{
    PlaceCosts costs = {0};
    for (size_t i = 0; i < places->all.count; i++) {
        const RunPlace *place = &places->all.items[i];
        bool is_steady = place->range.least == place->range.most;
        for (size_t run = 0; is_steady == of_steady && run < places->runs; run++)
            if (!run || place->costs[run] != place->costs[run - 1])
                VEC_PUSH(scope, costs, place->costs[run]);
    }
    VEC_SORT(costs, cost_order);
    return costs;
}

/* Moves `at` past the costs up to this one, and says how many were equal to it. */
static int64_t count_equal(const PlaceCosts *sorted, size_t *at, int64_t cost)
{
    int64_t count = 0;
    for (; *at < sorted->count && sorted->items[*at] <= cost; ++*at)
        count += sorted->items[*at] == cost;
    return count;
}

/* A place held still by luck if no steady place of the other side has its cost, and a varied one
 * had that cost in some run. */
static double steady_by_cost(Scope *scope, const RunPlaces *own, const RunPlaces *other)
{
    PlaceCosts steady = costs_of(scope, own, true);
    PlaceCosts other_steady = costs_of(scope, other, true);
    PlaceCosts other_varied = costs_of(scope, other, false);
    double sum = 0;
    size_t steady_at = 0;
    size_t varied_at = 0;
    for (size_t at = 0; at < steady.count;) {
        int64_t cost = steady.items[at];
        int64_t count = count_equal(&steady, &at, cost);
        int64_t unmatched = count_max(0, count - count_equal(&other_steady, &steady_at, cost));
        int64_t lucky = count_min(unmatched, count_equal(&other_varied, &varied_at, cost));
        sum += (double)cost * (double)(count - lucky);
    }
    return sum;
}

void steady_places_cost(Scope *scope, const Builds *builds, const Group *group, double cost[SIDES])
{
    cost[BASE] = cost[CANDIDATE] = 0;
    RunPlaces places[SIDES] = {{.runs = builds->sides[BASE].run_count},
                               {.runs = builds->sides[CANDIDATE].run_count}};
    if (places[BASE].runs < LEAST_RUNS || places[CANDIDATE].runs < LEAST_RUNS)
        return;
    Scope *scratch = scope_child(scope);
    for (size_t i = 0; i < group->member_count; i++)
        add_function(scratch, &places[group->members[i]->side], group->members[i]);
    bool are_named = true;
    for (Side side = BASE; side < SIDES; side++)
        are_named &= !places[side].functions || places[side].all.count;
    if (are_named && !steady_by_position(places, cost))
        for (Side side = BASE; side < SIDES; side++)
            cost[side] = steady_by_cost(scratch, &places[side], &places[side_other(side)]);
    scope_free(scratch);
}
