/* Some profilers name a function by its lines or its address, as in {closure:app.php:3-9} and
 * func_11a0. An edit above it changes the name, and may give the old one to another function. But
 * its neighbours move just as far. So each two such functions vote for the distance between them,
 * and two are one if theirs has more votes than any other that either could have moved. */
#include "base/sort.h"
#include "pair/steps.h"

enum {
    LEAST_VOTES = 2,
    NEIGHBOURS = 32, /* So many may have come or gone in front of a function. */
};

typedef struct {
    NamePosition position;
    const Function *function;
    size_t best, best_count; /* The most votes of any partner, and how many have that. */
} Placed;

typedef VEC(Placed) PlacedList;

static int placed_order(const void *left, const void *right)
{
    const NamePosition *a = &((const Placed *)left)->position;
    const NamePosition *b = &((const Placed *)right)->position;
    return a->stem != b->stem ? ORDER(a->stem, b->stem) : ORDER(a->number, b->number);
}

static NamePosition position_of(const Function *function)
{
    NamePosition position = function->cost ? name_position(function->key) : (NamePosition){0};
    if (position.stem)
        position.stem = hash_mix(position.stem,
                                 hash_string(function->object ? path_base(function->object) : ""));
    return position;
}

static void note_votes(Placed *placed, size_t votes)
{
    placed->best_count = votes > placed->best ? 1 : placed->best_count + (votes == placed->best);
    placed->best = votes > placed->best ? votes : placed->best;
}

static bool is_best(const Placed *placed, size_t votes)
{
    return votes >= LEAST_VOTES && votes == placed->best && placed->best_count == 1;
}

/* The functions of one stem on each side, by their numbers. */
static void match_family(Scope *scope, const PlacedList sides[SIDES], Shifts *shifts)
{
    enum { VOTE, RANK, CHOOSE, PASSES };
    Table distances = {.scope = scope_child(scope)};
    for (int pass = VOTE; pass < PASSES; pass++) {
        for (size_t i = 0; i < sides[BASE].count; i++) {
            for (size_t j = i > NEIGHBOURS ? i - NEIGHBOURS : 0;
                 j < sides[CANDIDATE].count && j <= i + NEIGHBOURS; j++) {
                Placed *base = &sides[BASE].items[i];
                Placed *candidate = &sides[CANDIDATE].items[j];
                uint64_t distance = candidate->position.number - base->position.number;
                size_t *votes = &table_put(&distances, &distance, sizeof distance)->number;
                if (pass == VOTE) {
                    ++*votes;
                } else if (pass == RANK) {
                    note_votes(base, *votes);
                    note_votes(candidate, *votes);
                } else if (distance && is_best(base, *votes) && is_best(candidate, *votes)) {
                    VEC_PUSH(scope, *shifts, (Shift){{base->function, candidate->function}});
                }
            }
        }
    }
    scope_free(distances.scope);
}

/* The stems of which each side has a name that the other lacks; their slots' numbers are 3. */
static bool find_unsettled(Table *stems, const Builds *builds)
{
    bool has_any = false;
    for (Identities pair = {.builds = builds}; identities_next(&pair);) {
        if (pair.of[BASE] && pair.of[CANDIDATE])
            continue;
        Side side = pair.of[BASE] ? BASE : CANDIDATE;
        uint64_t stem = position_of(pair.of[side]).stem;
        if (stem)
            has_any |= (table_put(stems, &stem, sizeof stem)->number |= 1U << side) == 3;
    }
    return has_any;
}

static void gather_families(Table *stems, const Build *build, Side side)
{
    for (size_t i = 0; i < build->functions.count; i++) {
        Placed placed = {position_of(&build->functions.items[i]), &build->functions.items[i], 0, 0};
        Slot *slot = table_get(stems, &placed.position.stem, sizeof placed.position.stem);
        if (!slot || slot->number != 3)
            continue;
        if (!slot->value)
            slot->value = NEW(stems->scope, PlacedList, SIDES);
        PlacedList *family = (PlacedList *)slot->value + side;
        VEC_PUSH(stems->scope, *family, placed);
    }
}

Shifts shifts_find(const Pool *pool)
{
    Shifts shifts = {0};
    Table stems = {.scope = scope_child(pool->scope)};
    if (!pool->builds->is_diff && find_unsettled(&stems, pool->builds))
        for (Side side = BASE; side < SIDES; side++)
            gather_families(&stems, &pool->builds->sides[side], side);
    for (const Slot *slot = table_first(&stems); slot; slot = table_next(slot)) {
        PlacedList *sides = slot->value;
        if (!sides)
            continue;
        VEC_SORT(sides[BASE], placed_order);
        VEC_SORT(sides[CANDIDATE], placed_order);
        match_family(pool->scope, sides, &shifts);
    }
    scope_free(stems.scope);
    return shifts;
}

void link_shifted(Pool *pool, const Shifts *shifts)
{
    for (size_t i = 0; i < shifts->count; i++) {
        const Function *const *of = shifts->items[i].of;
        Node *base = pool_node_of(pool, of[BASE]);
        Node *candidate = pool_node_of(pool, of[CANDIDATE]);
        if (!base->is_linked && !candidate->is_linked && !pool_refuses(pool, base, candidate))
            pool_link(pool, base, candidate,
                      pool_keep(pool, (Link){MATCH_STRUCTURE, GROUND_SHIFTED,
                                             .of = {of[BASE], of[CANDIDATE]}}));
    }
}
