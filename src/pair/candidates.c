#include "pair/candidates.h"

/* Under one key, the base's items sort first. */
enum { CANDIDATE_BIT = 1U << 30 };

/* A key's class says how many candidates it gives a node: 1, 2, up to 4, up to 8, and so on. */
enum { CLASSES = 8 };

typedef struct {
    uint8_t offered[CLASSES]; /* How many candidates its keys of each class give, capped. */
    uint8_t taken;            /* The classes below this fit its budget. */
} Intake;

void keys_begin(Keys *keys, const Pool *pool, const Node *node)
{
    keys->item = pool_number(pool, node) + (node_side(node) == BASE ? 0 : CANDIDATE_BIT);
}

void keys_add(Keys *keys, uint64_t key)
{
    VEC_PUSH(keys->scope, keys->index, (Keyed){hash_mix(key, 0), keys->item, 0});
}

static size_t class_of(size_t candidates)
{
    size_t class = 0;
    while (class + 1 < CLASSES && ((size_t)1 << class) < candidates)
        class ++;
    return class;
}

/* The nodes under one key. */
typedef struct {
    const Keyed *items[SIDES];
    size_t count[SIDES];
} Bucket;

typedef VEC(Bucket) Buckets;

static uint32_t bucket_node(const Bucket *bucket, Side side, size_t i)
{
    return bucket->items[side][i].item % CANDIDATE_BIT;
}

static Buckets buckets_of(Keys *keys)
{
    index_sort(keys->scope, &keys->index);
    Buckets buckets = {0};
    for (size_t start = 0, end; start < keys->index.count; start = end) {
        end = index_run_end(&keys->index, start);
        const Keyed *run = keys->index.items + start;
        size_t bases = 0;
        while (bases < end - start && run[bases].item < CANDIDATE_BIT)
            bases++;
        if (bases && bases < end - start)
            VEC_PUSH(keys->scope, buckets,
                     (Bucket){{run, run + bases}, {bases, end - start - bases}});
    }
    return buckets;
}

static void bucket_offer(const Bucket *bucket, Intake *intakes)
{
    for (Side side = BASE; side < SIDES; side++) {
        size_t others = bucket->count[side_other(side)];
        size_t class = class_of(others);
        for (size_t i = 0; i < bucket->count[side]; i++) {
            uint8_t *offered = &intakes[bucket_node(bucket, side, i)].offered[class];
            *offered = (uint8_t)count_min(UINT8_MAX, (int64_t)(*offered + others));
        }
    }
}

/* Returns whether the node was offered candidates, and can take none. */
static bool intake_choose(Intake *intake, size_t budget)
{
    /* A key with one candidate is always taken: a node has few keys. */
    size_t sum = 0;
    for (intake->taken = 1; intake->taken < CLASSES; intake->taken++) {
        if (sum + intake->offered[intake->taken] > budget)
            return !sum && !intake->offered[0];
        sum += intake->offered[intake->taken];
    }
    return false;
}

static void bucket_propose(Scope *scope, const Bucket *bucket, const Intake *intakes, Index *pairs)
{
    for (Side side = BASE; side < SIDES; side++) {
        Side other = side_other(side);
        size_t class = class_of(bucket->count[other]);
        size_t others_class = class_of(bucket->count[side]);
        for (size_t i = 0; i < bucket->count[side]; i++) {
            uint32_t of[SIDES];
            of[side] = bucket_node(bucket, side, i);
            for (size_t j = 0; class < intakes[of[side]].taken && j < bucket->count[other]; j++) {
                of[other] = bucket_node(bucket, other, j);
                if (side == BASE || others_class >= intakes[of[BASE]].taken)
                    VEC_PUSH(scope, *pairs,
                             (Keyed){hash_mix(of[BASE], of[CANDIDATE]), of[BASE], of[CANDIDATE]});
            }
        }
    }
}

static void drop_repeats(Index *pairs)
{
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++)
        if (!kept || memcmp(&pairs->items[i], &pairs->items[kept - 1], sizeof(Keyed)) != 0)
            pairs->items[kept++] = pairs->items[i];
    pairs->count = kept;
}

Index candidates_find(Pool *pool, Keys *keys, size_t budget)
{
    Index pairs = {0};
    Buckets buckets = buckets_of(keys);
    if (!buckets.count)
        return pairs;
    Intake *intakes = NEW(keys->scope, Intake, pool->node_count);
    for (size_t i = 0; i < buckets.count; i++)
        bucket_offer(&buckets.items[i], intakes);
    for (size_t i = 0; i < pool->open.count; i++) {
        Node *node = pool->open.items[i];
        node->was_crowded |= intake_choose(&intakes[pool_number(pool, node)], budget);
    }
    for (size_t i = 0; i < buckets.count; i++)
        bucket_propose(keys->scope, &buckets.items[i], intakes, &pairs);
    index_sort(keys->scope, &pairs);
    drop_repeats(&pairs);
    return pairs;
}

Ranking *rankings_new(Scope *scope, const Pool *pool)
{
    Ranking *rankings = RESERVE(scope, Ranking, pool->node_count);
    for (size_t i = 0; i < pool->open.count; i++)
        rankings[pool_number(pool, pool->open.items[i])] = (Ranking){NO_SCORE, NO_SCORE};
    return rankings;
}

void ranking_add(Ranking *ranking, int score)
{
    if (score > ranking->best)
        *ranking = (Ranking){score, ranking->best};
    else if (score > ranking->second)
        ranking->second = score;
}

static int best_other(const Ranking *ranking, int score)
{
    return score == ranking->best ? ranking->second : ranking->best;
}

int ranking_margin(const Ranking *base, const Ranking *candidate, int score)
{
    return score - (int)count_max(best_other(base, score), best_other(candidate, score));
}
