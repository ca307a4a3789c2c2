#include "pair/pair.h"

#include "base/limits.h"
#include "graph/graph.h"
#include "pair/moves.h"
#include "pair/stages.h"

/* Sure evidence goes first, because each link takes two candidates away from the looser stages and
 * gives them a known neighbour or a vote. */
static void infer(Board *board)
{
    stage_find_siblings(board);
    stage_mangling(board);
    stage_structure(board, true);
    stage_votes(board);
    stage_renumbered(board);
    for (size_t round = 0, links = 1; links && round < LIMIT_ROUNDS; round++) {
        links =
            stage_structure(board, false) + stage_address_shifts(board) + stage_fingerprints(board);
        if (links)
            links = stage_votes(board);
    }
    if (!board->builds->has_graph)
        stage_shared_files(board);
}

static Group group_of_leader(const Node *leader, const Function ***spare)
{
    Group group = {*spare, .link = leader->link,
                   .was_crowded =
                       leader->was_crowded && !leader->is_linked && node_is_single(leader)};
    for (Side side = BASE; side < SIDES; side++)
        for (const Node *member = leader; member; member = member->next)
            if (member->of[side])
                group.members[group.member_count++] = member->of[side];
    *spare += group.member_count;
    if (leader->extras) {
        group.shares = leader->extras->shares;
        group.share_evidence = leader->extras->share_evidence;
        group.veto = leader->extras->veto;
        group.shared_out = leader->extras->shared_out;
    }
    return group;
}

static Pairing *pairing_of_board(const Board *board)
{
    const Build *sides = board->builds->sides;
    Pairing *pairing = NEW(board->scope, Pairing, 1);
    const Function **spare = NEW(board->scope, const Function *,
                                 sides[BASE].functions.count + sides[CANDIDATE].functions.count);

    for (Side side = BASE; side < SIDES; side++)
        pairing->group_of[side] = NEW(board->scope, uint32_t, sides[side].functions.count);

    for (size_t i = 0; i < board->node_count; i++) {
        const Node *leader = board->nodes[i].leader;
        if (leader->rank != i)
            continue;
        Group group = group_of_leader(leader, &spare);
        for (size_t j = 0; j < group.member_count; j++) {
            const Function *member = group.members[j];
            pairing->group_of[member->side][function_index(board->builds, member)] =
                (uint32_t)pairing->groups.count;
        }
        VEC_PUSH(board->scope, pairing->groups, group);
    }
    pairing->warnings = board->warnings;
    pairing->graph = graph_new(board->scope, pairing);
    return pairing;
}

Pairing *pair_builds(Scope *scope, const Builds *builds, const ActiveRules *rules,
                     PairOptions options)
{
    Board board = {scope,
                   builds,
                   rules,
                   options,
                   vetoes_new(scope, builds, rules),
                   .siblings = {.scope = scope}};
    stage_same_identity(&board);
    stage_group_rules(&board);
    stage_same_name(&board);
    stage_rename_rules(&board);
    if (options.infers)
        infer(&board);
    Pairing *pairing = pairing_of_board(&board);
    if (options.infers)
        moves_find(scope, builds, pairing, board.vetoes, options.explanation);
    return pairing;
}
