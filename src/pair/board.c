#include "pair/board.h"

#include "model/entry.h"

bool board_shows_absence(const Board *board, const Node *node)
{
    /* A row near the cut-off may have slipped just under it. */
    const Build *other = &board->builds->sides[side_other(node_side(node))];
    return !board->builds->is_diff && node_is_single(node) &&
           (!other->is_cut || node->size / 2 > other->cut_off);
}

const Parsed *board_parse(const Board *board, Node *node)
{
    if (!node->parsed) {
        Parsed *parsed = NEW(board->scope, Parsed, 1);
        parsed->parts = name_parse(board->scope, node->function->key);
        parsed->leaf_words = words_of(board->scope, parsed->parts->leaf);
        parsed->all_words = words_of(board->scope, node->function->key);
        node->parsed = parsed;
    }
    return node->parsed;
}

Extras *board_extras(const Board *board, Node *node)
{
    if (!node->extras)
        node->extras = NEW(board->scope, Extras, 1);
    return node->extras;
}

bool board_sweep(Board *board)
{
    size_t kept = 0;
    bool has[SIDES] = {false, false};
    for (size_t i = 0; i < board->pool.count; i++) {
        Node *node = board->pool.items[i];
        if (!node->is_linked) {
            board->pool.items[kept++] = node;
            has[node_side(node)] = true;
        }
    }
    board->pool.count = kept;
    return has[BASE] && has[CANDIDATE];
}

void board_link(Board *board, Node *leader, Node *node, const Link *link)
{
    if (!leader->is_linked)
        VEC_PUSH(board->scope, board->linked, leader);
    leader->is_linked = node->is_linked = true;
    leader->link = link;
    board->sure_renames +=
        (link->is_sure || link->match == MATCH_VOTES) && !name_is_address(node->function->key);
    leader->rank = node->rank < leader->rank ? node->rank : leader->rank;
    node->leader = leader;
    node->next = leader->next;
    leader->next = node;
    board_tell(board, leader, node, link->match, "won", link->reason);
}

Link *link_new(const Board *board, Match match, const char *reason)
{
    Link *link = NEW(board->scope, Link, 1);
    *link = (Link){.match = match, reason};
    return link;
}

static bool is_followed(const Board *board, const Node *node)
{
    return explanation_follows(board->options.explanation, node->of[BASE]) ||
           explanation_follows(board->options.explanation, node->of[CANDIDATE]);
}

bool board_is_watching(const Board *board, const Node *a, const Node *b)
{
    return board->options.explanation && (is_followed(board, a) || is_followed(board, b));
}

void board_tell(const Board *board, const Node *a, const Node *b, Match stage, const char *outcome,
                const char *evidence)
{
    if (!board_is_watching(board, a, b))
        return;
    if (!is_followed(board, a) ||
        (is_followed(board, b) && node_side(b) == BASE && node_side(a) != BASE)) {
        const Node *followed = b;
        b = a;
        a = followed;
    }
    explanation_add_candidate(board->options.explanation,
                              (ExplanationCandidate){a->function->name, b->function->name,
                                                     match_word(stage), outcome, evidence});
}

Node *board_node_of(const Board *board, const Function *function)
{
    return board->node_of[function->side][function_index(board->builds, function)];
}

Finder *board_finder(const Board *board)
{
    return finder_of_builds(board->scope, board->rules->set, board->builds);
}
