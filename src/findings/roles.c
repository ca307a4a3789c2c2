#include "findings/roles.h"

#include "graph/graph.h"
#include "names/name.h"

/* A stub runs a jump or two for each call, and a few more when it first binds its symbol. */
enum { STUB_COST_PER_CALL = 3, STUB_BINDING_COST = 8 };

/* Whether every rule must say the same of both. */
static bool are_named_alike(const Function *a, const Function *b)
{
    bool alike = a->name == b->name && a->file == b->file && a->object == b->object &&
                 a->row_count == b->row_count;
    for (size_t i = 0; alike && i < a->row_count; i++)
        alike = a->rows[i].spelled == b->rows[i].spelled;
    return alike;
}

void roles_mark_libraries(Scope *scope, const Builds *builds, const Pairing *pairing,
                          const ActiveRules *rules, const bool *is_asked, Role *roles)
{
    Functions functions = {0};
    for (size_t i = 0; i < pairing->groups.count; i++) {
        const Group *group = &pairing->groups.items[i];
        for (size_t j = 0; is_asked[i] && j < group->member_count; j++)
            if (!j || !are_named_alike(group->members[0], group->members[j]))
                VEC_PUSH(scope, functions, group->members[j]);
    }
    Finder *finder = finder_new(scope, rules->set, functions);
    for (size_t i = 0; i < rules->of[RULE_LIBRARY].count; i++) {
        const Rule *rule = rules->of[RULE_LIBRARY].items[i];
        Hits members = finder_select(finder, rule);
        Hits shims = finder_find(finder, &rule->shims);
        for (size_t j = 0; j < members.count; j++) {
            Role *role = &roles[pairing_group_of(pairing, builds, members.items[j].function)];
            role->kind = ROLE_LIBRARY;
            role->library = rule;
            role->state = rule->state ? rule->state : role->state;
        }
        for (size_t j = 0; j < shims.count; j++) {
            Role *role = &roles[pairing_group_of(pairing, builds, shims.items[j].function)];
            role->kind = ROLE_LIBRARY;
            role->state = rule->state ? rule->state : role->state;
        }
    }
}

/* Matching every name would take as long as all the rest of a large comparison. */
static void mark_changed_libraries(const Ledger *ledger, Role *roles)
{
    const Graph *graph = ledger->pairing->graph;
    Scope *scratch = scope_child(ledger->scope);
    bool *is_asked = NEW(scratch, bool, graph->group_count);
    for (size_t i = 0; i < graph->group_count; i++)
        is_asked[i] = account_real(&ledger->accounts[i]) != 0;
    for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
        if (arc_is_changed(arc))
            is_asked[arc->caller] = is_asked[arc->callee] = true;
    roles_mark_libraries(scratch, ledger->builds, ledger->pairing, ledger->rules, is_asked, roles);
    scope_free(scratch);
}

static void mark_stub(const Ledger *ledger, Role *roles, uint32_t group)
{
    const Account *account = &ledger->accounts[group];
    Arcs callees = graph_callees(ledger->pairing->graph, group);
    /* The second callee is the dynamic loader, when it binds lazily. */
    if (!callees.count || callees.count > 2 || !name_is_address(account->group->members[0]->name))
        return;
    for (Side side = BASE; side < SIDES; side++)
        if ((account->group->cost[side] - STUB_BINDING_COST) / STUB_COST_PER_CALL >
            account->group->calls[side])
            return;
    const Arc *first = callees.items[0];
    const Arc *last = callees.items[callees.count - 1];
    bool is_last_busier = count_max(last->count[BASE], last->count[CANDIDATE]) >
                          count_max(first->count[BASE], first->count[CANDIDATE]);
    roles[group].kind = ROLE_STUB;
    roles[group].target = is_last_busier ? last->callee : first->callee;
}

/* What is known of a group while the moved ones are marked. */
typedef struct {
    int64_t library_change; /* In the cost of its calls to libraries. */
    int64_t offset;         /* How far that went the other way where its work moved to. */
    int64_t largest_move;
} MoverTally;

static void tally_move(const Ledger *ledger, uint32_t home, const Move *move, Role *roles,
                       MoverTally *tallies)
{
    const Account *mover = ledger_account(ledger, move->function);
    if (group_survives(mover->group))
        return;
    uint32_t group = account_index(ledger, mover);
    MoverTally *tally = &tallies[group];
    tally->offset = count_add_capped(
        tally->offset,
        count_max(0, -side_signed(move->function->side, tallies[home].library_change)));
    if (move->amount > tally->largest_move) {
        tally->largest_move = move->amount;
        roles[group].home = home;
    }
}

/* A helper often stops being inlined because it grew. If it grew by library calls that its callers
 * did not make before, the edit is in it, and it answers for those. */
static bool has_work_of_its_own(const Account *account, const MoverTally *tally)
{
    int64_t unmatched = count_abs(tally->library_change) - tally->offset;
    return unmatched > tally->offset &&
           unmatched > count_max(account->group->cost[BASE], account->group->cost[CANDIDATE]);
}

static void mark_moved(const Ledger *ledger, Role *roles)
{
    const Graph *graph = ledger->pairing->graph;
    Scope *scratch = scope_child(ledger->scope);
    MoverTally *tallies = NEW(scratch, MoverTally, graph->group_count);
    for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++) {
        int64_t *change = &tallies[arc->caller].library_change;
        if (roles[roles[arc->callee].target].kind == ROLE_LIBRARY)
            *change = count_add_capped(*change, arc_change(arc));
    }
    for (size_t i = 0; i < ledger->active.count; i++) {
        const Account *home = ledger->active.items[i];
        for (size_t j = 0; j < home->group->moves.count; j++)
            tally_move(ledger, account_index(ledger, home), &home->group->moves.items[j], roles,
                       tallies);
    }
    for (size_t i = 0; i < graph->group_count; i++) {
        const Account *account = &ledger->accounts[i];
        if (tallies[i].largest_move && !account_delta(account) &&
            (roles[i].kind == ROLE_LIBRARY ||
             (roles[i].kind == ROLE_OWN && !has_work_of_its_own(account, &tallies[i]))))
            roles[i].kind = ROLE_MOVED;
    }
    scope_free(scratch);
}

Role *roles_of(const Ledger *ledger)
{
    size_t count = ledger->pairing->groups.count;
    Role *roles = NEW(ledger->scope, Role, count);
    for (uint32_t group = 0; group < count; group++)
        roles[group].target = roles[group].home = group;
    if (!ledger->builds->has_graph)
        return roles;
    mark_changed_libraries(ledger, roles);
    for (uint32_t group = 0; group < count; group++)
        mark_stub(ledger, roles, group);
    mark_moved(ledger, roles);
    return roles;
}
