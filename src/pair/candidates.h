/* Finds the pairs that are worth comparing, without trying all against all, and ranks them. */
#ifndef SYMSIFT_PAIR_CANDIDATES_H
#define SYMSIFT_PAIR_CANDIDATES_H

#include <limits.h>

#include "base/index.h"
#include "pair/pool.h"

/* Nodes of opposite sides that share a key are candidates. */
typedef struct {
    Scope *scope;
    Index index;
    uint32_t item;
} Keys;

/* The keys that are added from now on are this node's. */
void keys_begin(Keys *keys, const Pool *pool, const Node *node);
void keys_add(Keys *keys, uint64_t key);

/* Each pair once, sorted, with the base node's number as the item and the candidate's as the
 * detail. A node takes its rarest keys first, each whole, up to `budget` candidates. One whose
 * every key was too common is marked as crowded. */
Index candidates_find(Pool *pool, Keys *keys, size_t budget);

/* The two best scores among a node's candidates. */
typedef struct {
    int best, second;
} Ranking;

enum { NO_SCORE = INT_MIN / 4 };

/* By node number. */
Ranking *rankings_new(Scope *scope, const Pool *pool);
void ranking_add(Ranking *ranking, int score);
/* How far a pair's score is ahead of every other candidate of both its nodes: 0 for a tie. */
int ranking_margin(const Ranking *base, const Ranking *candidate, int score);

#endif
