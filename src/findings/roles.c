#include "findings/roles.h"

#include "graph/graph.h"
#include "names/name.h"

/* A stub runs a jump or two for each call, and a few more when it first binds its symbol. */
enum { STUB_COST_PER_CALL = 3, STUB_BINDING_COST = 8 };

static Role *role_of(const Ledger *ledger, Role *roles, const Function *function)
{
    return &roles[pairing_group_of(ledger->pairing, ledger->builds, function)];
}

/* Whether every rule must say the same of both. */
static bool are_named_alike(const Function *a, const Function *b)
{
    bool alike = a->name == b->name && a->file == b->file && a->object == b->object &&
                 a->row_count == b->row_count;
    for (size_t i = 0; alike && i < a->row_count; i++)
        alike = a->rows[i].spelled == b->rows[i].spelled;
    return alike;
}

void roles_mark_libraries(const Ledger *ledger, const bool *is_asked, Role *roles)
{
    Scope *scratch = scope_child(ledger->scope);
    Functions functions = {0};
    for (size_t i = 0; i < ledger->pairing->groups.count; i++) {
        const Group *group = ledger->accounts[i].group;
        for (size_t j = 0; is_asked[i] && j < group->member_count; j++)
            if (!j || !are_named_alike(group->members[0], group->members[j]))
                VEC_PUSH(scratch, functions, group->members[j]);
    }
    Finder *finder = finder_new(scratch, ledger->rules->set, functions);
    const Rules *rules = &ledger->rules->of[RULE_LIBRARY];
    for (size_t i = 0; i < rules->count; i++) {
        Hits members = finder_select(finder, rules->items[i]);
        Hits shims = finder_find(finder, &rules->items[i]->shims);
        for (size_t j = 0; j < members.count; j++) {
            Role *role = role_of(ledger, roles, members.items[j].function);
            role->kind = ROLE_LIBRARY;
            role->library = rules->items[i];
        }
        for (size_t j = 0; j < shims.count; j++)
            role_of(ledger, roles, shims.items[j].function)->kind = ROLE_LIBRARY;
    }
    scope_free(scratch);
}

/* Matching every name would take as long as all the rest of a large comparison. */
static void mark_changed_libraries(const Ledger *ledger, Role *roles)
{
    const Graph *graph = ledger->pairing->graph;
    Scope *scratch = scope_child(ledger->scope);
    bool *is_asked = NEW(scratch, bool, graph->group_count);
    for (size_t i = 0; i < graph->group_count; i++)
        is_asked[i] = account_open(&ledger->accounts[i]) != 0;
    for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
        if (arc_is_changed(arc))
            is_asked[arc->caller] = is_asked[arc->callee] = true;
    roles_mark_libraries(ledger, is_asked, roles);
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
        if ((account->cost[side] - STUB_BINDING_COST) / STUB_COST_PER_CALL > account->calls[side])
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
    int64_t offset;         /* How far that of its homes went the other way. */
    int64_t largest_share;
} MoverTally;

static void tally_share(const Ledger *ledger, uint32_t home, const Move *share, Role *roles,
                        MoverTally *tallies)
{
    const Account *mover = ledger_account(ledger, share->function);
    if (mover->ran[BASE] && mover->ran[CANDIDATE])
        return;
    uint32_t group = account_index(ledger, mover);
    MoverTally *tally = &tallies[group];
    tally->offset = count_add_capped(
        tally->offset,
        count_max(0, -side_signed(share->function->side, tallies[home].library_change)));
    if (share->amount > tally->largest_share) {
        tally->largest_share = share->amount;
        roles[group].home = home;
    }
}

/* A helper often stops being inlined because it grew. If it grew by library calls that its callers
 * did not make before, the edit is in it, and it answers for those. */
static bool has_work_of_its_own(const Account *account, const MoverTally *tally)
{
    int64_t unmatched = count_abs(tally->library_change) - tally->offset;
    return unmatched > tally->offset &&
           unmatched > count_max(account->cost[BASE], account->cost[CANDIDATE]);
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
    for (size_t i = 0; i < ledger->drafted.count; i++) {
        const Account *home = ledger->drafted.items[i];
        for (size_t j = 0; j < home->group->shares.count; j++)
            tally_share(ledger, account_index(ledger, home), &home->group->shares.items[j], roles,
                        tallies);
    }
    for (size_t i = 0; i < graph->group_count; i++) {
        const Account *account = &ledger->accounts[i];
        if (tallies[i].largest_share && !account_delta(account) &&
            (roles[i].kind == ROLE_LIBRARY ||
             (roles[i].kind == ROLE_OWN && !has_work_of_its_own(account, &tallies[i]))))
            roles[i].kind = ROLE_MOVED;
    }
    scope_free(scratch);
}

const Role *roles_of(Ledger *ledger)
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
