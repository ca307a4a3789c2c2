/* The one matcher that every stage runs, each with its own keys and its own judge.
 *
 * Nodes of opposite sides that share a key are judged. Two are linked only if each is the other's
 * one best candidate, so ties stay unpaired and the order of the rows cannot matter. */
#ifndef SYMSIFT_PAIR_MATCHER_H
#define SYMSIFT_PAIR_MATCHER_H

#include "base/index.h"
#include "pair/board.h"

typedef struct {
    Scope *scope;
    Index index;
    uint32_t item;
} Keys;

void keys_add(Keys *keys, uint64_t key);

/* The item of an index for a place in the pool. Under one key, the base's items sort first. */
uint32_t pool_item(const Board *board, uint32_t place);
uint32_t pool_place(uint32_t item);
/* How many of a run's items are the base's. */
size_t run_bases(const Keyed *run, size_t count);

typedef struct {
    Match stage;
    void *context;
    void (*give_keys)(Board *board, void *context, Node *node, Keys *keys);
    /* A score above 0 accepts the pair. Given a link, the judge also explains itself there. */
    int (*judge)(Board *board, void *context, Node *base, Node *candidate, Link *link);
} Pass;

/* Runs one round, and returns the number of links made. */
size_t match_once(Board *board, const Pass *pass);
/* Runs rounds until one makes no link. */
size_t match_all(Board *board, const Pass *pass);

#endif
