/* What the steps of pairing share: the functions that still lack a partner, and the links so far.
 */
#ifndef SYMSIFT_PAIR_POOL_H
#define SYMSIFT_PAIR_POOL_H

#include "names/table.h"
#include "pair/pair.h"
#include "pair/vetoes.h"

/* A function, with its namesake on the other side if it has one. */
typedef struct Node {
    const Function *of[SIDES]; /* One may be NULL. */
    const Function *function;  /* The one on the side where it costs more. */
    int64_t size;              /* The size of its change. */
    struct Node *leader;       /* Of its group; itself until it is linked. */
    struct Node *next;         /* In its group. */
    const Link *link;          /* In a leader; before it is linked, its hint. */
    const Citation *veto;
    uint32_t rank; /* In a leader: the lowest number in its group, whichever side leads. */
    bool is_linked;
    bool was_crowded;
} Node;

typedef VEC(Node *) Nodes;

typedef struct {
    Scope *scope;
    const Builds *builds;
    const ActiveRules *rules;
    PairOptions options;
    const Vetoes *vetoes;
    Node *nodes; /* In an order that is the same if the sides are swapped. */
    size_t node_count;
    Node **node_of[SIDES]; /* By function index. */
    Nodes open;            /* The nodes whose cost changed. Linked ones stay until pool_sweep(). */
    Strings warnings, doubts;
    Candidacies candidacies;
} Pool;

static inline Side node_side(const Node *node)
{
    return node->function->side;
}

/* Whether the function is on one side only. */
static inline bool node_is_single(const Node *node)
{
    return !node->of[BASE] || !node->of[CANDIDATE];
}

/* Whether the node's group has members in both builds. */
static inline bool node_survives(const Node *node)
{
    return !node_is_single(node) || node->is_linked;
}

static inline uint32_t pool_number(const Pool *pool, const Node *node)
{
    return (uint32_t)(node - pool->nodes);
}

static inline Node *pool_node_of(const Pool *pool, const Function *function)
{
    return pool->node_of[function->side][function_index(pool->builds, function)];
}

/* Drops linked nodes from `open`, and says whether it still has some on each side. */
bool pool_sweep(Pool *pool);
/* A lasting copy of a link. */
Link *pool_keep(const Pool *pool, Link link);
/* Brings a node into the group of a leader, whose link this becomes. */
void pool_link(Pool *pool, Node *leader, Node *node, const Link *link);
/* The `distinct` rule that keeps two nodes apart, or NULL. */
const Citation *pool_veto(const Pool *pool, const Node *a, const Node *b);
/* The same for a link that would else be made. Both nodes remember the rule, for their reasons. */
const Citation *pool_refuses(const Pool *pool, Node *a, Node *b);

/* Whether an explanation follows either node, and so wants their candidacy noted. */
bool pool_is_watching(const Pool *pool, const Node *a, const Node *b);
void pool_note(Pool *pool, Candidacy candidacy);

/* The groups, once all steps are done. */
Pairing *pool_pairing(const Pool *pool);

#endif
