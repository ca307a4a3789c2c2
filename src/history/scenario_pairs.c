/* The distance between two profiles is the share of their cost that differs, function by function:
 * 0 for equal ones, and 1 for those with nothing in common. A missing and a new scenario are paired
 * if they are near, and every other scenario on the opposite side of each is much further off. */
#include <math.h>
#include <stdlib.h>

#include "base/sort.h"
#include "base/table.h"
#include "compare/load.h"
#include "history/batch.h"
#include "normalise/normalise.h"

/* A benchmark that is renamed and gets 20% slower is at 0.09. */
#define NEAR 0.1
#define RIVAL_TIMES_FURTHER 4
#define SAME_COST_PERCENT 2

typedef struct {
    uint64_t key;
    int64_t cost;
} KeyedCost;

/* One side of one scenario. */
typedef struct {
    size_t request;
    bool is_lone;
    VEC(KeyedCost) costs; /* By key. */
    double total;
} Silhouette;

typedef VEC(Silhouette) Silhouettes;

typedef struct {
    Scope *scope;
    const Settings *settings;
    const Request *request;
    Side side;
    Silhouette *silhouette;
} SilhouetteReading;

static int key_order(const void *left, const void *right)
{
    return ORDER(((const KeyedCost *)left)->key, ((const KeyedCost *)right)->key);
}

static void cost_add(void *sum, const void *item)
{
    KeyedCost *cost = sum;
    cost->cost = count_add_capped(cost->cost, ((const KeyedCost *)item)->cost);
}

static void read_silhouette(Scope *scratch, void *context)
{
    const SilhouetteReading *reading = context;
    /* In the default event, which says most about what ran. */
    const Profile *profile = load_side(scratch, reading->request, reading->side, (ReadOptions){0});
    RuleContext rule_context = {request_scenarios(scratch, reading->request),
                                .event = profile->event};
    Rules rewrites = ruleset_rewrites(scratch, reading->settings->rules, &rule_context);
    const Build *build = normalise_run(scratch, profile, &rewrites);
    Silhouette *silhouette = reading->silhouette;
    for (size_t i = 0; i < build->functions.count; i++)
        VEC_PUSH(reading->scope, silhouette->costs,
                 (KeyedCost){hash_string(build->functions.items[i].key),
                             count_abs(build->functions.items[i].cost)});
    VEC_SORT_MERGE(silhouette->costs, key_order, cost_add);
}

static bool is_only_on(const Request *request, Side side)
{
    return !request->error && load_has_side(request, side) &&
           !load_has_side(request, side_other(side));
}

/* A profile that cannot be read is left out here, and gets its error when it is compared. */
static Silhouettes read_side(Scope *scope, const Settings *settings, const Requests *suite,
                             Side side)
{
    Silhouettes all = {0};
    for (size_t i = 0; i < suite->count; i++) {
        const Request *request = &suite->items[i];
        if (request->error || !load_has_side(request, side))
            continue;
        Silhouette silhouette = {i, .is_lone = is_only_on(request, side)};
        Scope *scratch = scope_child(scope);
        if (scope_try(scratch, read_silhouette,
                      &(SilhouetteReading){scope, settings, request, side, &silhouette}))
            VEC_PUSH(scope, all, silhouette);
        else if (scope_ran_out(scratch))
            scope_need(scope, NULL);
        scope_free(scratch);
    }
    return all;
}

static KeyedCost *cost_in(const Silhouette *silhouette, const KeyedCost *wanted)
{
    return bsearch(wanted, silhouette->costs.items, silhouette->costs.count, sizeof *wanted,
                   key_order);
}

static bool costs_the_same_in_all(const Silhouettes sides[SIDES], const KeyedCost *wanted)
{
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < sides[side].count; i++) {
            const KeyedCost *found = cost_in(&sides[side].items[i], wanted);
            if (!found || !count_within(found->cost, wanted->cost, SAME_COST_PERCENT))
                return false;
        }
    }
    return true;
}

/* Work that every scenario does alike, such as starting up, would make any two short ones near. It
 * takes a third profile to tell such work from what a pair has in common. */
static void drop_common_work(const Silhouettes sides[SIDES])
{
    const Silhouette *first = &sides[BASE].items[0];
    for (size_t i = 0; sides[BASE].count + sides[CANDIDATE].count > 2 && i < first->costs.count;
         i++) {
        KeyedCost wanted = first->costs.items[i];
        if (!costs_the_same_in_all(sides, &wanted))
            continue;
        for (Side side = BASE; side < SIDES; side++)
            for (size_t j = 0; j < sides[side].count; j++)
                cost_in(&sides[side].items[j], &wanted)->cost = 0;
    }
}

static void add_totals(const Silhouettes *all)
{
    for (size_t i = 0; i < all->count; i++)
        for (size_t j = 0; j < all->items[i].costs.count; j++)
            all->items[i].total += (double)all->items[i].costs.items[j].cost;
}

static double distance(const Silhouette *a, const Silhouette *b)
{
    double whole = a->total + b->total;
    /* If the totals alone put it too far off to be a rival, the exact figure does not matter. */
    if (whole == 0 || fabs(a->total - b->total) > whole * NEAR * RIVAL_TIMES_FURTHER)
        return 1;
    double shared = 0;
    for (size_t i = 0, j = 0; i < a->costs.count && j < b->costs.count;) {
        int order = key_order(&a->costs.items[i], &b->costs.items[j]);
        if (!order)
            shared += (double)count_min(a->costs.items[i].cost, b->costs.items[j].cost);
        i += order <= 0;
        j += order >= 0;
    }
    return 1 - 2 * shared / whole;
}

/* The one that is clearly nearest, or NULL. */
static const Silhouette *clear_match(const Silhouette *silhouette, const Silhouettes *others)
{
    const Silhouette *nearest = NULL;
    double least = 1;
    double second = 1;
    for (size_t i = 0; i < others->count; i++) {
        double apart = distance(silhouette, &others->items[i]);
        second = fmin(second, fmax(apart, least));
        nearest = apart < least ? &others->items[i] : nearest;
        least = fmin(least, apart);
    }
    return least <= NEAR && second > least * RIVAL_TIMES_FURTHER ? nearest : NULL;
}

ScenarioPairs scenario_pairs_find(Scope *scope, const Settings *settings, const Requests *suite)
{
    ScenarioPairs pairs = {0};
    bool has_lone[SIDES] = {false, false};
    for (size_t i = 0; i < suite->count; i++)
        for (Side side = BASE; side < SIDES; side++)
            has_lone[side] |= is_only_on(&suite->items[i], side);
    if (!has_lone[BASE] || !has_lone[CANDIDATE])
        return pairs;

    Scope *scratch = scope_child(scope);
    Silhouettes sides[SIDES];
    for (Side side = BASE; side < SIDES; side++)
        sides[side] = read_side(scratch, settings, suite, side);
    if (sides[BASE].count)
        drop_common_work(sides);
    for (Side side = BASE; side < SIDES; side++)
        add_totals(&sides[side]);
    for (size_t i = 0; i < sides[BASE].count; i++) {
        const Silhouette *missing = &sides[BASE].items[i];
        const Silhouette *match = missing->is_lone ? clear_match(missing, &sides[CANDIDATE]) : NULL;
        if (match && match->is_lone && clear_match(match, &sides[BASE]) == missing)
            VEC_PUSH(scope, pairs, (ScenarioPair){{missing->request, match->request}});
    }
    scope_free(scratch);
    return pairs;
}

Requests scenario_pairs_join(Scope *scope, const Settings *settings, const Requests *suite)
{
    ScenarioPairs pairs = scenario_pairs_find(scope, settings, suite);
    const Request **bases = NEW(scope, const Request *, suite->count);
    bool *is_taken = NEW(scope, bool, suite->count);
    for (size_t i = 0; i < pairs.count; i++) {
        bases[pairs.items[i].requests[CANDIDATE]] = &suite->items[pairs.items[i].requests[BASE]];
        is_taken[pairs.items[i].requests[BASE]] = true;
    }
    Requests joined = {0};
    for (size_t i = 0; i < suite->count; i++) {
        Request request = suite->items[i];
        if (bases[i]) {
            request.sides[BASE] = bases[i]->sides[BASE];
            request.runs[BASE] = bases[i]->runs[BASE];
            request.base_id = bases[i]->id;
        }
        if (!is_taken[i])
            VEC_PUSH(scope, joined, request);
    }
    return joined;
}
