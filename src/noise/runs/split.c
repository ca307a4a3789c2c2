#include <math.h>

#include "noise/runs/measured.h"

/* With fewer, one call is over 1% of the cost, and an added one may be nothing like the others. */
enum { LEAST_CALLS = 100 };
enum { LEAST_RUNS = 3 };

static bool function_varied(const Builds *builds, const Function *function)
{
    for (size_t run = 1; run < builds->sides[function->side].run_count; run++)
        if (function->samples[run].cost != function->samples[0].cost)
            return true;
    return false;
}

bool group_varied(const Builds *builds, const Group *group)
{
    bool varied = false;
    for (size_t i = 0; i < group->member_count; i++)
        varied |= function_varied(builds, group->members[i]);
    for (size_t i = 0; i < group->moves.count; i++)
        varied |= function_varied(builds, group->moves.items[i].function);
    return varied;
}

static void add_costs(RunCosts *sum, const Function *function, double part)
{
    for (size_t run = 0; run < sum->count[function->side]; run++)
        sum->costs[function->side][run] += part * (double)function->samples[run].cost;
}

static double part_in(const Move *move)
{
    return move->function->cost ? (double)move->amount / (double)move->function->cost : 0;
}

/* Moved work takes the same part of its function's cost in every run. */
void group_add_costs(RunCosts *sum, const Group *group, double sign)
{
    for (size_t i = 0; i < group->member_count; i++) {
        double kept = 1;
        for (size_t j = 0; j < group->given.count; j++)
            if (group->given.items[j].function == group->members[i])
                kept -= part_in(&group->given.items[j]);
        add_costs(sum, group->members[i], sign * kept);
    }
    for (size_t i = 0; i < group->moves.count; i++)
        add_costs(sum, group->moves.items[i].function, sign * part_in(&group->moves.items[i]));
}

static RunCosts calls_of(Scope *scope, const Group *group, const size_t runs[SIDES])
{
    RunCosts calls = run_costs_new(scope, runs);
    for (size_t i = 0; i < group->member_count; i++) {
        const Function *member = group->members[i];
        for (size_t run = 0; run < runs[member->side]; run++)
            calls.costs[member->side][run] += (double)member->samples[run].calls;
    }
    return calls;
}

static void take_steady_places(Scope *scope, const Builds *builds, const Group *group,
                               RunSplit *split)
{
    double cost[SIDES];
    steady_places_cost(scope, builds, group, cost);
    for (Side side = BASE; side < SIDES; side++)
        for (size_t run = 0; run < split->varied.count[side]; run++)
            split->varied.costs[side][run] -= cost[side];
    split->steady = cost[CANDIDATE] - cost[BASE];
    if (split->steady != 0)
        split->how = "in code whose cost held steady from run to run";
}

/* A cost is calls times cost per call. If one factor is steady on each side and differs between
 * them, both sides are scaled to its middle value, and the change that this removes is real. */
static bool take_steady_factor(const RunCosts *factor, RunSplit *split)
{
    if (!ranges_are_steady(run_costs_range(factor, BASE), run_costs_range(factor, CANDIDATE)))
        return false;
    double value[SIDES] = {run_costs_mean(factor, BASE), run_costs_mean(factor, CANDIDATE)};
    if (value[BASE] == value[CANDIDATE] || value[BASE] <= 0 || value[CANDIDATE] <= 0)
        return false;
    double before = run_costs_shift(&split->varied);
    for (Side side = BASE; side < SIDES; side++)
        for (size_t run = 0; run < split->varied.count[side]; run++)
            split->varied.costs[side][run] *= (value[BASE] + value[CANDIDATE]) / 2 / value[side];
    split->steady += before - run_costs_shift(&split->varied);
    return true;
}

static void take_steady_calls(Scope *scope, const Group *group, RunSplit *split)
{
    const size_t *runs = split->varied.count;
    RunCosts calls = calls_of(scope, group, runs);
    RunCosts per_call = run_costs_new(scope, runs);
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t run = 0; run < runs[side]; run++) {
            if (runs[side] < LEAST_RUNS || calls.costs[side][run] < LEAST_CALLS)
                return;
            per_call.costs[side][run] = split->varied.costs[side][run] / calls.costs[side][run];
        }
    }
    if (take_steady_factor(&calls, split))
        split->how = "from its number of calls, which held steady from run to run";
    else if (take_steady_factor(&per_call, split))
        split->how = "from its cost per call, which held steady from run to run";
}

RunSplit group_split(Scope *scope, const Builds *builds, const Group *group)
{
    size_t runs[SIDES] = {builds->sides[BASE].run_count, builds->sides[CANDIDATE].run_count};
    RunSplit split = {.varied = run_costs_new(scope, runs)};
    group_add_costs(&split.varied, group, 1);
    for (Side side = BASE; side < SIDES; side++) {
        CostRange range = run_costs_range(&split.varied, side);
        split.range = fmax(split.range, range.most - range.least);
    }
    /* Nothing says which places or calls belong to the part of a function that moved. */
    if (group->moves.count || group->given.count)
        return split;
    take_steady_places(scope, builds, group, &split);
    take_steady_calls(scope, group, &split);
    return split;
}
