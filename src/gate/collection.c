/* Callgrind states how many basic blocks ran, collected or not. Calls that are no longer made take
 * their blocks with them. If the calls are gone and the blocks are not, the calls were still made.
 * A function that only got cheaper proves nothing, since its blocks may have become shorter. */
#include "gate/collection.h"

enum {
    LONGEST_BLOCK = 60, /* Valgrind ends a block after this many instructions. */
    LEAST_BLOCKS = 100, /* Fewer may be made up for by chance, as by a longer environment. */
    LEAST_LOST_PERCENT = 1,
    NEARLY_ALL_PERCENT = 90,
};

typedef struct {
    int64_t lost;   /* The cost of the calls that one side lacks. */
    int64_t gained; /* What rose there instead, and so may be that work, renamed or inlined. */
} Loss;

static int64_t cost_of_lost_calls(const Function *full, const Function *lacking)
{
    if (!lacking || !lacking->cost)
        return full->cost;
    if (lacking->calls >= full->calls)
        return 0;
    return count_min(full->cost - lacking->cost,
                     count_scale(full->cost, full->calls - lacking->calls, full->calls));
}

static Loss loss_between(const Build *full, const Build *lacking)
{
    Loss loss = {.gained = lacking->total.value};
    size_t at = 0;
    for (size_t i = 0; i < full->functions.count; i++) {
        const Function *function = &full->functions.items[i];
        const Function *others = lacking->functions.items;
        while (at < lacking->functions.count && others[at].identity < function->identity)
            at++;
        bool is_common = at < lacking->functions.count && others[at].identity == function->identity;
        loss.lost += count_max(0, cost_of_lost_calls(function, is_common ? &others[at] : NULL));
        loss.gained -= is_common ? count_min(function->cost, others[at].cost) : 0;
    }
    return loss;
}

static bool ran_uncounted(const Build *full, const Build *lacking, Loss loss)
{
    /* The fewest blocks that must have gone, were each lost one long and each gained one short. */
    int64_t expected = count_add_capped(loss.lost / LONGEST_BLOCK, -count_max(0, loss.gained));
    int64_t gone = full->blocks - lacking->blocks;
    if (expected < LEAST_BLOCKS || gone >= expected / 2 ||
        loss.lost < count_scale(full->total.value, LEAST_LOST_PERCENT, 100))
        return false;
    /* Many more blocks show that the uncounted set-up changed too, which may hide a true fall. */
    return -gone < expected / 2 ||
           loss.lost >= count_scale(full->total.value, NEARLY_ALL_PERCENT, 100);
}

const char *collection_doubt(Scope *scope, const Builds *builds)
{
    for (Side side = BASE; side < SIDES; side++) {
        const Build *lacking = &builds->sides[side];
        const Build *full = &builds->sides[side_other(side)];
        if (!full->blocks || !lacking->blocks)
            return NULL;
        Loss loss = loss_between(full, lacking);
        if (ran_uncounted(full, lacking, loss))
            return string_format(scope,
                                 "the %s lacks calls that cost the %s %s instructions, yet ran %s "
                                 "basic blocks against %s; its collection may have been off while "
                                 "that work ran",
                                 side_word(side), side_word(side_other(side)), COUNT(loss.lost),
                                 COUNT(lacking->blocks), COUNT(full->blocks));
    }
    return NULL;
}
