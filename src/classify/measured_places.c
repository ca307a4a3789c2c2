#include "classify/measured_places.h"

#include <stdlib.h>

#include "model/lines.h"

/* In fewer runs, a place that can vary too often holds still by chance. */
enum { LEAST_RUNS = 5 };

typedef VEC(int64_t) PlaceCosts;

typedef struct {
    PlaceCosts steady; /* One for each steady place. */
    PlaceCosts varied; /* For each other place, each cost that it had, once. */
} SidePlaces;

static int cost_order(const void *left, const void *right)
{
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

static void add_place(Scope *scope, SidePlaces *places, int64_t *costs, size_t runs)
{
    size_t alike = 1;
    while (alike < runs && costs[alike] == costs[0])
        alike++;
    if (alike == runs) {
        VEC_PUSH(scope, places->steady, costs[0]);
        return;
    }
    qsort(costs, runs, sizeof *costs, cost_order);
    for (size_t run = 0; run < runs; run++)
        if (!run || costs[run] != costs[run - 1])
            VEC_PUSH(scope, places->varied, costs[run]);
}

/* Walks the runs' sorted places together. A place that a run lacks cost nothing in it. */
static void add_function(Scope *scope, SidePlaces *places, const Function *function, size_t runs)
{
    LineCosts *lists = NEW(scope, LineCosts, runs);
    size_t *done = NEW(scope, size_t, runs);
    int64_t *costs = NEW(scope, int64_t, runs);
    for (size_t run = 0; run < runs; run++)
        lists[run] = lines_unpack(scope, function->samples[run].places);
    for (;;) {
        int64_t next = INT64_MAX;
        for (size_t run = 0; run < runs; run++)
            if (done[run] < lists[run].count)
                next = count_min(next, lists[run].items[done[run]].line);
        if (next == INT64_MAX)
            return;
        for (size_t run = 0; run < runs; run++) {
            bool is_there =
                done[run] < lists[run].count && lists[run].items[done[run]].line == next;
            costs[run] = is_there ? lists[run].items[done[run]++].cost : 0;
        }
        add_place(scope, places, costs, runs);
    }
}

/* Moves `at` past the costs up to this one, and says how many were equal to it. */
static int64_t count_equal(const PlaceCosts *sorted, size_t *at, int64_t cost)
{
    int64_t count = 0;
    for (; *at < sorted->count && sorted->items[*at] <= cost; ++*at)
        count += sorted->items[*at] == cost;
    return count;
}

/* A place that held still on one side by luck, and varied on the other, would read as a steady
 * change of its whole cost. Addresses and lines differ between builds, so it is known by its cost:
 * no steady place of the other side has that cost, and a varied one had it in some run. */
static double steady_cost(const SidePlaces *own, const SidePlaces *other)
{
    double sum = 0;
    size_t other_steady = 0;
    size_t other_varied = 0;
    for (size_t at = 0; at < own->steady.count;) {
        int64_t cost = own->steady.items[at];
        int64_t count = count_equal(&own->steady, &at, cost);
        int64_t unmatched = count_max(0, count - count_equal(&other->steady, &other_steady, cost));
        int64_t lucky = count_min(unmatched, count_equal(&other->varied, &other_varied, cost));
        sum += (double)cost * (double)(count - lucky);
    }
    return sum;
}

void steady_places_cost(Scope *scope, const Builds *builds, const Group *group, double cost[SIDES])
{
    cost[BASE] = cost[CANDIDATE] = 0;
    if (builds->sides[BASE].run_count < LEAST_RUNS ||
        builds->sides[CANDIDATE].run_count < LEAST_RUNS)
        return;
    Scope *scratch = scope_child(scope);
    SidePlaces places[SIDES] = {0};
    bool ran[SIDES] = {false, false};
    for (size_t i = 0; i < group->member_count; i++) {
        const Function *member = group->members[i];
        add_function(scratch, &places[member->side], member, builds->sides[member->side].run_count);
        ran[member->side] = true;
    }
    bool are_named = true;
    for (Side side = BASE; side < SIDES; side++) {
        VEC_SORT(places[side].steady, cost_order);
        VEC_SORT(places[side].varied, cost_order);
        are_named &= !ran[side] || places[side].steady.count || places[side].varied.count;
    }
    for (Side side = BASE; are_named && side < SIDES; side++)
        cost[side] = steady_cost(&places[side], &places[side_other(side)]);
    scope_free(scratch);
}
