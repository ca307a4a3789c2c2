/* What the pairing stages share: a node for each function, or for one and its namesake on the other
 * side, and the links made so far. A node leaves the pool when it is linked. */
#ifndef SYMSIFT_PAIR_BOARD_H
#define SYMSIFT_PAIR_BOARD_H

#include "names/name.h"
#include "names/words.h"
#include "pair/pair.h"
#include "pair/vetoes.h"
#include "rules/finder.h"

typedef struct {
    const Name *parts;
    Words leaf_words;
    Words all_words;
} Parsed;

typedef struct Node {
    const Function *of[SIDES]; /* One may be NULL. */
    const Function *function;  /* The one on the side where it costs more. */
    int64_t size;              /* The size of its change. */
    struct Node *leader;       /* Of its group; itself until it is linked. */
    struct Node *next;         /* In its group. */
    const Link *link;          /* In a leader. */
    const Parsed *parsed;
    struct Extras *extras;
    uint32_t rank; /* In a leader: the lowest number in its group, whichever side leads. */
    bool is_linked;
    bool was_crowded;
} Node;

/* What few nodes have. */
typedef struct Extras {
    Shares shares;
    const Citation *veto;
    const char *share_evidence;
    int64_t shared_out;
} Extras;

typedef VEC(Node *) Nodes;

typedef struct {
    Scope *scope;
    const Builds *builds;
    const ActiveRules *rules;
    PairOptions options;
    const Vetoes *vetoes;
    Node *nodes;
    size_t node_count;
    Node **node_of[SIDES]; /* By function index. */
    Nodes pool;            /* The nodes whose cost changed. Linked ones stay until board_sweep(). */
    Nodes linked;          /* The leader of each link, in the order that they were made. */
    size_t sure_renames;
    Table siblings; /* Pairs of functions that only look like a rename. */
    Strings warnings;
} Board;

static inline Side node_side(const Node *node)
{
    return node->function->side;
}

/* Whether the function is on one side only. */
static inline bool node_is_single(const Node *node)
{
    return !node->of[BASE] || !node->of[CANDIDATE];
}

static inline uint32_t board_number(const Board *board, const Node *node)
{
    return (uint32_t)(node - board->nodes);
}

/* A finder over every function on the board. */
Finder *board_finder(const Board *board);
Node *board_node_of(const Board *board, const Function *function);

/* Whether the input shows that the function did not run at all on the other side. */
bool board_shows_absence(const Board *board, const Node *node);
const Parsed *board_parse(const Board *board, Node *node);
Extras *board_extras(const Board *board, Node *node);
/* Drops linked nodes from the pool, and says whether it still has some on each side. */
bool board_sweep(Board *board);
/* Brings a node into the group of a leader, whose link this becomes. */
void board_link(Board *board, Node *leader, Node *node, const Link *link);
Link *link_new(const Board *board, Match match, const char *reason);

bool board_is_watching(const Board *board, const Node *a, const Node *b);
/* Tells the explanation, if it follows either node, what became of their candidacy. */
void board_tell(const Board *board, const Node *a, const Node *b, Match stage, const char *outcome,
                const char *evidence);

#endif
