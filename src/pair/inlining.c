/* Stage 6 with a call graph. A function that ran on one side only is shared out among the surviving
 * callers that reached it, and each share is netted there if the caller shows that it took the work
 * over: it now makes the callee's calls, or its own cost moved the other way. */
#include "pair/ancestry.h"
#include "pair/distinct.h"
#include "pair/neighbours.h"
#include "pair/stages.h"

/* A call of a function this cheap is mostly the overhead that inlining removes. */
enum { TRIVIAL_COST_PER_CALL = 40 };
/* Parts are rounded down, which must not cost a whole call or instruction. */
enum { ROUNDING = 1024 };

typedef enum { CALLS_SILENT, CALLS_MOVED, CALLS_STOPPED } CallEvidence;

typedef struct {
    Node *callee;
    int64_t part;
    int64_t amount;
    CallEvidence calls;
} Claim;

typedef VEC(Claim) Claims;

typedef struct {
    Board *board;
    Scope *scope;
    int64_t *calls[SIDES]; /* The current survivor's calls, by the callee's group. */
} Inliner;

static void count_calls(const Inliner *inliner, const Node *survivor, int sign)
{
    for (const Node *member = survivor; member; member = member->next) {
        for (Side side = BASE; side < SIDES; side++) {
            const Function *function = member->of[side];
            for (size_t i = 0; function && i < function->callees.count; i++) {
                const Edge *edge = &function->callees.items[i];
                inliner->calls[side][board_number(inliner->board,
                                                  neighbour_of(inliner->board, function, edge))] +=
                    sign * edge->count;
            }
        }
    }
}

/* Whether the calls that the callee made to surviving functions are the survivor's on the other
 * side. */
static CallEvidence follow_calls(const Inliner *inliner, const Node *survivor, const Claim *claim)
{
    const Function *function = claim->callee->function;
    int64_t expected = 0;
    int64_t found = 0;
    size_t targets = 0;
    size_t targets_moved = 0;
    for (size_t i = 0; i < function->callees.count; i++) {
        const Node *target = neighbour_of(inliner->board, function, &function->callees.items[i]);
        int64_t calls =
            count_scale(function->callees.items[i].count, claim->part + ROUNDING, ANCESTRY_WHOLE);
        /* What ran in another object cannot have been inlined, so there the work stopped. */
        bool is_foreign = target->function->object != function->object;
        if ((!group_survives(target) && !is_foreign) || target == survivor || !calls)
            continue;
        uint32_t number = board_number(inliner->board, target);
        int64_t moved =
            count_min(calls, count_max(0, inliner->calls[side_other(function->side)][number] -
                                              inliner->calls[function->side][number]));
        expected = count_add_capped(expected, calls);
        found = count_add_capped(found, moved);
        targets++;
        targets_moved += moved > calls / 2;
    }
    if (!targets)
        return CALLS_SILENT;
    return found > expected / 4 || (targets_moved > 1 && 2 * targets_moved >= targets)
               ? CALLS_MOVED
               : CALLS_STOPPED;
}

static int64_t group_delta(const Node *leader)
{
    int64_t delta = 0;
    for (const Node *member = leader; member; member = member->next)
        delta += side_signed(node_side(member), member->size);
    return delta;
}

static bool is_trivial(const Function *function)
{
    return function->calls && function->cost / function->calls <= TRIVIAL_COST_PER_CALL;
}

typedef struct {
    int64_t delta;          /* The survivor's own. */
    int64_t claimed[SIDES]; /* All that may have moved into it, and out of it. */
    int64_t proven[SIDES];  /* The part of that whose calls moved too. */
} Account;

/* What the survivor took over from this side's callees, given what is proven to have left it. */
static int64_t absorbed(const Account *account, Side side)
{
    return count_add_capped(-side_signed(side, account->delta), account->proven[side_other(side)]);
}

static const char *claim_evidence(const Account *account, const Claim *claim)
{
    Side side = node_side(claim->callee);
    if (claim->calls == CALLS_MOVED)
        return "their calls moved with them";
    int64_t taken = absorbed(account, side);
    if (claim->calls == CALLS_STOPPED)
        return taken >= account->claimed[side] / 4 && taken > 0 ? "its own cost moved the other way"
                                                                : NULL;
    if (taken >= claim->amount / 4 && taken > 0)
        return "its own cost moved the other way";
    /* Without that, one function swapped for another would cancel. */
    bool has_rival = account->claimed[side_other(side)] > account->proven[side_other(side)];
    if (is_trivial(claim->callee->function) && (!has_rival || account->proven[side] > 0))
        return "they are so small that the calls were most of their cost";
    return NULL;
}

static void grant(const Inliner *inliner, Node *survivor, const Claim *claim, const char *evidence)
{
    Board *board = inliner->board;
    Extras *callee = board_extras(board, claim->callee);
    Extras *caller = board_extras(board, survivor);
    VEC_PUSH(board->scope, caller->shares,
             (Share){claim->callee->function, callee->shared_out, claim->amount,
                     .moved = claim->amount});
    callee->shared_out += claim->amount;
    if (!caller->share_evidence || claim->calls == CALLS_MOVED)
        caller->share_evidence = evidence;
}

static void settle_claims(const Inliner *inliner, Node *survivor, const Claims *claims)
{
    Board *board = inliner->board;
    Account account = {.delta = group_delta(survivor)};
    count_calls(inliner, survivor, 1);
    for (size_t i = 0; i < claims->count; i++) {
        Claim *claim = &claims->items[i];
        claim->calls = follow_calls(inliner, survivor, claim);
        account.claimed[node_side(claim->callee)] += claim->amount;
        account.proven[node_side(claim->callee)] += claim->calls == CALLS_MOVED ? claim->amount : 0;
    }
    count_calls(inliner, survivor, -1);
    for (size_t i = 0; i < claims->count; i++) {
        const Claim *claim = &claims->items[i];
        const char *evidence =
            distinct_veto(board, survivor, claim->callee) ? NULL : claim_evidence(&account, claim);
        if (evidence)
            grant(inliner, survivor, claim, evidence);
        if (board_is_watching(board, claim->callee, survivor))
            board_tell(board, claim->callee, survivor, MATCH_INLINING,
                       evidence ? "won" : "lost: too little evidence",
                       string_format(board->scope,
                                     "%s of the callee's cost arose under the caller, whose own "
                                     "cost changed by %s%s%s",
                                     COUNT(claim->amount), SIGNED(account.delta),
                                     evidence ? "; " : "", evidence ? evidence : ""));
    }
}

/* Deals a callee's cost out by parts. Rounding goes to the last, when the parts make up the whole.
 */
static void add_claims(const Inliner *inliner, Claims *claims, Node *callee,
                       const Ancestors *ancestors)
{
    int64_t parts = 0;
    int64_t dealt = 0;
    for (size_t i = 0; i < ancestors->count; i++) {
        const Ancestor *ancestor = &ancestors->items[i];
        parts = count_min(parts + ancestor->part, ANCESTRY_WHOLE);
        bool is_whole =
            parts > ANCESTRY_WHOLE - ANCESTRY_WHOLE / 100000 && i + 1 == ancestors->count;
        int64_t amount =
            (is_whole ? callee->size
                      : count_scale(callee->size, count_min(parts + ROUNDING, ANCESTRY_WHOLE),
                                    ANCESTRY_WHOLE)) -
            dealt;
        if (amount <= 0 || amount > callee->size - dealt)
            continue;
        VEC_PUSH(inliner->scope, claims[ancestor->survivor->rank],
                 (Claim){callee, ancestor->part, amount, CALLS_SILENT});
        dealt += amount;
    }
}

void stage_inlining(Board *board)
{
    board_sweep(board);
    Scope *scope = scope_child(board->scope);
    Inliner inliner = {
        board,
        scope,
        {NEW(scope, int64_t, board->node_count), NEW(scope, int64_t, board->node_count)}};
    const Ancestors *ancestry = ancestry_trace(scope, board);
    Claims *claims = NEW(scope, Claims, board->node_count);
    for (size_t i = 0; i < board->pool.count; i++) {
        Node *node = board->pool.items[i];
        if (node->function->cost > 0 && !name_is_address(node->function->key))
            add_claims(&inliner, claims, node, &ancestry[board_number(board, node)]);
    }
    for (size_t i = 0; i < board->node_count; i++)
        if (claims[i].count)
            settle_claims(&inliner, board->nodes[i].leader, &claims[i]);
    scope_free(scope);
}
