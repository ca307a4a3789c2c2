/* The frames of a differential flame graph, with renames joined and noise taken out.
 *
 * A profile has a cost for each arc and none for a path. So each function's cost is first carried
 * up to the roots, and then shared out again from the top, down every path that is wide enough to
 * see. A caller's narrower paths make one frame together, so nothing is lost.
 *
 * Each cost is in three parts: what both sides have, a rise and a fall. Each part is carried by
 * itself, so a rise is drawn under the callers that rose, and not under those that cost most. */
#include <stdlib.h>

#include "findings/steps.h"

enum {
    /* A path has a frame if it holds this fraction of the steady cost, or of all the change. That
     * is about half a pixel, and it bounds the number of frames at each depth. */
    NARROWEST_PART = 2000,
    /* Folded stacks repeat each caller, so their size grows with the square of the depth. */
    DEEPEST_PATH = 250,
};

#define ROOT_NAME "all"
#define REST_NAME "(other calls)"

/* The base's cost is steady + fall, and the candidate's is steady + rise. */
typedef enum { PART_STEADY, PART_RISE, PART_FALL, COST_PARTS } CostPart;

/* No amount is negative, and none goes along an arc that closes a cycle. */
typedef struct {
    int64_t *own;       /* By group. */
    int64_t *inclusive; /* By group: its own amount, and what came up from its callees. */
    int64_t *at_root;   /* By group: the part of that which went to no caller. */
    int64_t *by_arc;
    int64_t total;
} StackCosts;

/* What a function's callers are weighed by: the first of these that gives one of them a weight. */
typedef enum { WEIGH_CHANGE, WEIGH_COST, WEIGH_ALIKE, WEIGHINGS } Weighing;

typedef struct {
    const Attribution *attribution;
    CallOrder order;
    CostPart part;
    Weighing *weighings; /* By group; WEIGHINGS for a root. */
} Weigher;

static int64_t widest_cost(const Arc *arc)
{
    return count_max(arc->cost[BASE], arc->cost[CANDIDATE]);
}

static int costliest_arc_order(const void *left, const void *right)
{
    const Arc *a = *(const Arc *const *)left;
    const Arc *b = *(const Arc *const *)right;
    if (a->caller != b->caller)
        return ORDER(a->caller, b->caller);
    int order = ORDER(widest_cost(b), widest_cost(a));
    return order ? order : ORDER(a->callee, b->callee);
}

/* The search takes the costliest calls first, so it enters each cycle where most of the cost does.
 */
static CallOrder order_by_cost(Scope *scope, const Graph *graph)
{
    Graph sorted = *graph;
    sorted.by_caller = NEW(scope, const Arc *, graph->arc_count);
    for (size_t i = 0; i < graph->arc_count; i++)
        sorted.by_caller[i] = &graph->arcs[i];
    qsort((void *)sorted.by_caller, graph->arc_count, sizeof(const Arc *), costliest_arc_order);
    return graph_order(scope, &sorted, (Subgraph){0});
}

static int64_t weigh(const Weigher *weigher, const Arc *arc, Weighing weighing)
{
    const Attribution *attribution = weigher->attribution;
    if (arc_closes_cycle(&weigher->order, arc))
        return 0;
    if (weighing == WEIGH_COST)
        return arc->cost[weigher->part == PART_FALL ? BASE : CANDIDATE];
    if (weighing != WEIGH_CHANGE)
        return 1;
    int64_t change = attribution_passes(attribution, arc->callee)
                         ? attributed_real(attribution, arc)
                         : arc_change(arc);
    return weigher->part == PART_RISE ? change : weigher->part == PART_FALL ? -change : 0;
}

static int64_t caller_weight(const void *context, const Arc *arc)
{
    const Weigher *weigher = context;
    return weigh(weigher, arc, weigher->weighings[arc->callee]);
}

static Weighing weighing_of(const Weigher *weigher, uint32_t group)
{
    Arcs callers = graph_callers(weigher->attribution->graph, group);
    for (Weighing weighing = WEIGH_CHANGE; weighing < WEIGHINGS; weighing++)
        for (size_t i = 0; i < callers.count; i++)
            if (weigh(weigher, callers.items[i], weighing) > 0)
                return weighing;
    return WEIGHINGS;
}

static void carry_part(Scope *scope, Weigher *weigher, StackCosts *costs)
{
    const Graph *graph = weigher->attribution->graph;
    Scope *scratch = scope_child(scope);
    bool *is_called = NEW(scratch, bool, graph->group_count);
    weigher->weighings = NEW(scratch, Weighing, graph->group_count);
    for (uint32_t group = 0; group < graph->group_count; group++) {
        weigher->weighings[group] = weighing_of(weigher, group);
        is_called[group] = weigher->weighings[group] != WEIGHINGS;
        costs->at_root[group] = costs->inclusive[group] = costs->own[group];
    }
    const Flow *flow = flow_new(scratch, graph, is_called, caller_weight, weigher);
    costs->by_arc = flow_carry(scope, flow, costs->at_root, NULL, NULL);
    for (size_t i = 0; i < graph->arc_count; i++)
        costs->inclusive[graph->arcs[i].caller] += costs->by_arc[i];
    scope_free(scratch);
}

static void set_own(StackCosts *costs, size_t group, int64_t amount)
{
    costs->own[group] = count_max(0, amount);
    costs->total += costs->own[group];
}

static void carry_all(Scope *scope, const Attribution *attribution, StackCosts parts[COST_PARTS])
{
    size_t count = attribution->graph->group_count;
    const Account *accounts = attribution->ledger->accounts;
    for (CostPart part = PART_STEADY; part < COST_PARTS; part++)
        parts[part] = (StackCosts){NEW(scope, int64_t, count), NEW(scope, int64_t, count),
                                   .at_root = NEW(scope, int64_t, count)};
    for (size_t i = 0; i < count; i++) {
        set_own(&parts[PART_RISE], i, account_real(&accounts[i]));
        set_own(&parts[PART_FALL], i, -account_real(&accounts[i]));
    }
    /* Each side's sum must fit in 64 bits. If it would not, the steady cost is cut short. */
    int64_t room = INT64_MAX - count_max(parts[PART_RISE].total, parts[PART_FALL].total);
    for (size_t i = 0; i < count; i++)
        set_own(&parts[PART_STEADY], i,
                count_min(count_max(0, cost_before(accounts[i].group)) - parts[PART_FALL].own[i],
                          room - parts[PART_STEADY].total));
    Weigher weigher = {attribution, .order = order_by_cost(scope, attribution->graph)};
    for (weigher.part = PART_STEADY; weigher.part < COST_PARTS; weigher.part++)
        carry_part(scope, &weigher, &parts[weigher.part]);
}

typedef struct {
    int64_t of[COST_PARTS];
} Amounts;

/* What one path brings to a function, still to be shared out to its callees. */
typedef struct {
    uint32_t group;
    uint32_t parent; /* A frame. */
    size_t depth;
    Amounts amounts;
} Visit;

typedef struct {
    const FrameFunction *function; /* NULL until it is first visited. */
    VEC(const Arc *) wide_arcs;
} Drawn;

typedef struct {
    Publisher *publisher;
    Scope *scratch;
    const Attribution *attribution;
    StackCosts parts[COST_PARTS];
    Drawn *drawn; /* By group. */
    Table places; /* By parent and name: the frame's index. */
    VEC(Visit) visits;
    Frames frames;
} Painter;

static bool is_wide(const Painter *painter, Amounts amounts)
{
    const StackCosts *parts = painter->parts;
    int64_t change = count_max(parts[PART_RISE].total, parts[PART_FALL].total);
    return amounts.of[PART_STEADY] > parts[PART_STEADY].total / NARROWEST_PART ||
           count_max(amounts.of[PART_RISE], amounts.of[PART_FALL]) > change / NARROWEST_PART;
}

static Amounts arc_amounts(const Painter *painter, const Arc *arc)
{
    Amounts amounts;
    for (CostPart part = PART_STEADY; part < COST_PARTS; part++)
        amounts.of[part] = painter->parts[part].by_arc[arc_index(painter->attribution->graph, arc)];
    return amounts;
}

static const FrameFunction *function_of(Publisher *publisher, uint32_t index)
{
    const Group *group = publisher->ledger->accounts[index].group;
    const Function *latest = group_latest(group);
    const Function *former = group_former(group);
    FrameFunction *function = NEW(publisher->keep, FrameFunction, 1);
    *function = (FrameFunction){publisher_keep(publisher, latest->name),
                                publisher_keep(publisher, former ? former->name : NULL),
                                publisher_keep(publisher, latest->file),
                                latest->side == CANDIDATE ? latest->line : 0,
                                index,
                                attribution_passes(publisher->attribution, index)};
    return function;
}

static const Drawn *drawn_of(Painter *painter, uint32_t group)
{
    Drawn *drawn = &painter->drawn[group];
    if (drawn->function)
        return drawn;
    const Attribution *attribution = painter->attribution;
    drawn->function = function_of(painter->publisher, attribution->roles[group].target);
    Arcs callees = graph_callees(attribution->graph, group);
    for (size_t i = 0; i < callees.count; i++)
        if (is_wide(painter, arc_amounts(painter, callees.items[i])))
            VEC_PUSH(painter->scratch, drawn->wide_arcs, callees.items[i]);
    return drawn;
}

static uint32_t frame_under(Painter *painter, uint32_t parent, const FrameFunction *function)
{
    const char *name = function ? function->name : REST_NAME;
    const uintptr_t key[] = {parent, (uintptr_t)name};
    Slot *slot = table_put(&painter->places, key, sizeof key);
    if (!slot->number) {
        slot->number = painter->frames.count;
        VEC_PUSH(painter->publisher->keep, painter->frames,
                 (Frame){name, parent, .function = function});
    }
    return (uint32_t)slot->number;
}

/* With no function, they go to the frame for the parent's narrow calls. */
static void paint(Painter *painter, uint32_t parent, const FrameFunction *function, Amounts amounts)
{
    if (!amounts.of[PART_STEADY] && !amounts.of[PART_RISE] && !amounts.of[PART_FALL])
        return;
    uint32_t index = frame_under(painter, parent, function);
    Frame *frame = &painter->frames.items[index];
    frame->cost[BASE] += amounts.of[PART_STEADY] + amounts.of[PART_FALL];
    frame->cost[CANDIDATE] += amounts.of[PART_STEADY] + amounts.of[PART_RISE];
}

static Amounts apportion_each(Apportioner apportioners[COST_PARTS], Amounts weights)
{
    for (CostPart part = PART_STEADY; part < COST_PARTS; part++)
        weights.of[part] = apportion(&apportioners[part], weights.of[part]);
    return weights;
}

/* Plans the visit, or else adds its amounts to the rest. */
static void offer(Painter *painter, Visit visit, Amounts *rest)
{
    if (visit.depth < DEEPEST_PATH && is_wide(painter, visit.amounts)) {
        VEC_PUSH(painter->scratch, painter->visits, visit);
        return;
    }
    for (CostPart part = PART_STEADY; part < COST_PARTS; part++)
        rest->of[part] += visit.amounts.of[part];
}

/* A linker's stub, and a function whose work all moved into its caller, add no level. */
static bool is_transparent(const Attribution *attribution, uint32_t group)
{
    RoleKind kind = attribution->roles[group].kind;
    return kind == ROLE_STUB ||
           (kind == ROLE_MOVED && !attribution->ledger->accounts[group].group->largest[CANDIDATE]);
}

static void paint_visit(Painter *painter, Visit visit)
{
    const Drawn *drawn = drawn_of(painter, visit.group);
    Apportioner apportioners[COST_PARTS];
    Amounts own;
    for (CostPart part = PART_STEADY; part < COST_PARTS; part++) {
        const StackCosts *costs = &painter->parts[part];
        apportioners[part] =
            (Apportioner){visit.amounts.of[part], .total = costs->inclusive[visit.group]};
        own.of[part] = costs->own[visit.group];
    }
    paint(painter, visit.parent, drawn->function, apportion_each(apportioners, own));
    uint32_t frame = is_transparent(painter->attribution, visit.group)
                         ? visit.parent
                         : frame_under(painter, visit.parent, drawn->function);
    Amounts rest = {0};
    for (size_t i = 0; i < drawn->wide_arcs.count; i++) {
        const Arc *arc = drawn->wide_arcs.items[i];
        Amounts amounts = apportion_each(apportioners, arc_amounts(painter, arc));
        offer(painter, (Visit){arc->callee, frame, visit.depth + 1, amounts}, &rest);
    }
    for (CostPart part = PART_STEADY; part < COST_PARTS; part++)
        rest.of[part] += apportioners[part].amount - apportioners[part].given;
    paint(painter, frame, NULL, rest);
}

Frames frames_make(Publisher *publisher)
{
    const Attribution *attribution = publisher->attribution;
    Scope *scratch = scope_child(attribution->ledger->scope);
    Painter painter = {publisher, scratch, attribution,
                       .drawn = NEW(scratch, Drawn, attribution->graph->group_count),
                       .places.scope = scratch};
    carry_all(scratch, attribution, painter.parts);
    VEC_PUSH(publisher->keep, painter.frames, (Frame){.name = ROOT_NAME});
    Amounts rest = {0};
    for (uint32_t group = 0; group < attribution->graph->group_count; group++) {
        Visit visit = {.group = group};
        for (CostPart part = PART_STEADY; part < COST_PARTS; part++)
            visit.amounts.of[part] = painter.parts[part].at_root[group];
        offer(&painter, visit, &rest);
    }
    paint(&painter, 0, NULL, rest);
    for (size_t i = 0; i < painter.visits.count; i++)
        paint_visit(&painter, painter.visits.items[i]);
    scope_free(scratch);
    return painter.frames;
}
