#include "findings/frames.h"

#include "findings/entries.h"
#include "findings/stack_costs.h"
#include "graph/flow.h"

enum {
    /* A path has a frame if it holds this fraction of the steady cost, or of all the change. That
     * is about half a pixel, and it bounds the number of frames at each depth. */
    NARROWEST_PART = 2000,
    /* Folded stacks repeat each caller, so their size grows with the square of the depth. */
    DEEPEST_PATH = 250,
};

#define ROOT_NAME "all"
#define REST_NAME "(other calls)"

typedef struct {
    int64_t of[STRANDS];
} Amounts;

/* What one path brings to a function, still to be dealt out to its callees. */
typedef struct {
    uint32_t group;
    uint32_t parent; /* A frame. */
    size_t depth;
    Amounts amounts;
} Visit;

typedef struct {
    const char *name; /* NULL until it is first visited. */
    VEC(const Arc *) wide_arcs;
} Drawn;

typedef struct {
    Scope *keep;
    Scope *scratch;
    const Carry *carry;
    Strand strands[STRANDS];
    Drawn *drawn; /* By group. */
    Table names;
    Table places; /* By parent and name: the frame's index. */
    VEC(Visit) visits;
    Frames frames;
} Painter;

static bool is_wide(const Painter *painter, Amounts amounts)
{
    const Strand *strands = painter->strands;
    int64_t change = count_max(strands[STRAND_RISE].total, strands[STRAND_FALL].total);
    return amounts.of[STRAND_STEADY] > strands[STRAND_STEADY].total / NARROWEST_PART ||
           count_max(amounts.of[STRAND_RISE], amounts.of[STRAND_FALL]) > change / NARROWEST_PART;
}

static Amounts arc_amounts(const Painter *painter, const Arc *arc)
{
    Amounts amounts;
    for (StrandKind kind = STRAND_STEADY; kind < STRANDS; kind++)
        amounts.of[kind] = painter->strands[kind].by_arc[arc_index(painter->carry->graph, arc)];
    return amounts;
}

static const char *name_kept(Painter *painter, const char *name)
{
    Slot *slot = table_put_string(&painter->names, name);
    if (!slot->value)
        slot->value = (void *)string_copy(painter->keep, name);
    return slot->value;
}

static const Drawn *drawn_of(Painter *painter, uint32_t group)
{
    Drawn *drawn = &painter->drawn[group];
    if (drawn->name)
        return drawn;
    const Carry *carry = painter->carry;
    Entry names = {0};
    entry_name(&carry->ledger->accounts[carry->roles[group].target], &names);
    drawn->name = name_kept(painter, names.name);
    Arcs callees = graph_callees(carry->graph, group);
    for (size_t i = 0; i < callees.count; i++)
        if (is_wide(painter, arc_amounts(painter, callees.items[i])))
            VEC_PUSH(painter->scratch, drawn->wide_arcs, callees.items[i]);
    return drawn;
}

static uint32_t frame_under(Painter *painter, uint32_t parent, const char *name)
{
    const uintptr_t key[] = {parent, (uintptr_t)name};
    Slot *slot = table_put(&painter->places, key, sizeof key);
    if (!slot->number) {
        slot->number = painter->frames.count;
        VEC_PUSH(painter->keep, painter->frames, (Frame){name, .parent = parent});
    }
    return (uint32_t)slot->number;
}

static void paint(Painter *painter, uint32_t parent, const char *name, Amounts amounts)
{
    if (!amounts.of[STRAND_STEADY] && !amounts.of[STRAND_RISE] && !amounts.of[STRAND_FALL])
        return;
    uint32_t index = frame_under(painter, parent, name);
    Frame *frame = &painter->frames.items[index];
    frame->cost[BASE] += amounts.of[STRAND_STEADY] + amounts.of[STRAND_FALL];
    frame->cost[CANDIDATE] += amounts.of[STRAND_STEADY] + amounts.of[STRAND_RISE];
}

static Amounts deal(Dealer dealers[STRANDS], Amounts weights)
{
    for (StrandKind kind = STRAND_STEADY; kind < STRANDS; kind++)
        weights.of[kind] = dealer_next(&dealers[kind], weights.of[kind]);
    return weights;
}

/* Plans the visit, or else adds its amounts to the rest. */
static void offer(Painter *painter, Visit visit, Amounts *rest)
{
    if (visit.depth < DEEPEST_PATH && is_wide(painter, visit.amounts)) {
        VEC_PUSH(painter->scratch, painter->visits, visit);
        return;
    }
    for (StrandKind kind = STRAND_STEADY; kind < STRANDS; kind++)
        rest->of[kind] += visit.amounts.of[kind];
}

/* A linker's stub, and a function whose work all moved into its caller, add no level. */
static bool is_transparent(const Carry *carry, uint32_t group)
{
    RoleKind kind = carry->roles[group].kind;
    return kind == ROLE_STUB ||
           (kind == ROLE_MOVED && !carry->ledger->accounts[group].ran[CANDIDATE]);
}

static void pay_visit(Painter *painter, Visit visit)
{
    const Drawn *drawn = drawn_of(painter, visit.group);
    Dealer dealers[STRANDS];
    Amounts own;
    for (StrandKind kind = STRAND_STEADY; kind < STRANDS; kind++) {
        const Strand *strand = &painter->strands[kind];
        dealers[kind] = (Dealer){visit.amounts.of[kind], .total = strand->inclusive[visit.group]};
        own.of[kind] = strand->own[visit.group];
    }
    paint(painter, visit.parent, drawn->name, deal(dealers, own));
    uint32_t frame = is_transparent(painter->carry, visit.group)
                         ? visit.parent
                         : frame_under(painter, visit.parent, drawn->name);
    Amounts rest = {0};
    for (size_t i = 0; i < drawn->wide_arcs.count; i++) {
        const Arc *arc = drawn->wide_arcs.items[i];
        Amounts amounts = deal(dealers, arc_amounts(painter, arc));
        offer(painter, (Visit){arc->callee, frame, visit.depth + 1, amounts}, &rest);
    }
    for (StrandKind kind = STRAND_STEADY; kind < STRANDS; kind++)
        rest.of[kind] += dealers[kind].amount - dealers[kind].dealt;
    paint(painter, frame, REST_NAME, rest);
}

Frames frames_make(Scope *keep, const Carry *carry)
{
    Scope *scratch = scope_child(carry->ledger->scope);
    Painter painter = {keep,
                       scratch,
                       carry,
                       .drawn = NEW(scratch, Drawn, carry->graph->group_count),
                       .names.scope = scratch,
                       .places.scope = scratch};
    strands_make(scratch, carry, painter.strands);
    VEC_PUSH(keep, painter.frames, (Frame){.name = ROOT_NAME});
    Amounts rest = {0};
    for (uint32_t group = 0; group < carry->graph->group_count; group++) {
        Visit visit = {.group = group};
        for (StrandKind kind = STRAND_STEADY; kind < STRANDS; kind++)
            visit.amounts.of[kind] = painter.strands[kind].at_root[group];
        offer(&painter, visit, &rest);
    }
    paint(&painter, 0, REST_NAME, rest);
    for (size_t i = 0; i < painter.visits.count; i++)
        pay_visit(&painter, painter.visits.items[i]);
    scope_free(scratch);
    return painter.frames;
}
