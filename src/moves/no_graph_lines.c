/* Moves without a call graph, by source lines. Code keeps its lines wherever it is put. So a
 * one-sided function is shared out among the survivors that run its lines on the other side, in
 * proportion to their cost there. Those are taken to be its callers. */
#include "base/sort.h"
#include "graph/flow.h"
#include "model/lines.h"
#include "moves/search.h"

/* A line of a one-sided function. */
typedef struct {
    uint32_t callee;
    int64_t cost;
    /* Another function of that side runs it too, such as an instance of the same template, or one
     * that has inlined the same helper. Such a line tells neither apart. */
    bool is_shared;
} LineOwner;

/* The file of a one-sided function. */
typedef struct {
    const char *name;
    size_t kept, shifted; /* How many of its lines the survivors run on both sides, and on one. */
    int64_t change;       /* On all its lines, in the survivor that is being looked at. */
} OwnedFile;

/* A line of such a file, in one survivor. */
typedef struct {
    OwnedFile *file;
    uint32_t line;
    int64_t change;
    bool ran[SIDES];
} SurvivorLine;

typedef VEC(SurvivorLine) SurvivorLines;

/* The cost of a callee's lines that a caller has on the other side. */
typedef struct {
    uint32_t callee, caller;
    int64_t found;
} Sighting;

typedef VEC(Sighting) Sightings;

typedef struct {
    const MoveSearch *moves;
    Table files;       /* By interned name. */
    Table owners;      /* By file and line. */
    int64_t *own_cost; /* By group: on the lines that it owns. */
    Sightings sightings;
} LineSearch;

static const Function *callee_of(const LineSearch *search, uint32_t group)
{
    return group_largest(&search->moves->groups[group], BASE);
}

static OwnedFile *file_named(const LineSearch *search, const char *name)
{
    const Slot *slot = table_get(&search->files, &name, sizeof name);
    return slot ? slot->value : NULL;
}

static LineOwner *owner_of(const LineSearch *search, const SurvivorLine *line)
{
    uint64_t key = source_line_key(line->file->name, line->line);
    const Slot *slot = table_get(&search->owners, &key, sizeof key);
    return slot ? slot->value : NULL;
}

static void own_row(LineSearch *search, uint32_t callee, const FunctionRow *row)
{
    Scope *scope = search->moves->scope;
    LineCosts lines = lines_of(scope, row);
    if (lines.count < FEWEST_LINES)
        return;
    OwnedFile *file = NEW(scope, OwnedFile, 1);
    file->name = row->file;
    table_put(&search->files, &row->file, sizeof row->file)->value = file;
    for (size_t i = 0; i < lines.count; i++) {
        uint64_t key = source_line_key(row->file, lines.items[i].line);
        Slot *slot = table_put(&search->owners, &key, sizeof key);
        if (!slot->value) {
            slot->value = NEW(scope, LineOwner, 1);
            *(LineOwner *)slot->value = (LineOwner){.callee = callee};
        }
        LineOwner *owner = slot->value;
        owner->cost = count_add_capped(owner->cost, lines.items[i].cost);
        owner->is_shared |= owner->callee != callee;
        search->own_cost[callee] = count_add_capped(search->own_cost[callee], lines.items[i].cost);
    }
}

/* Only a function's own file tells it apart: all of them run the lines of common headers. */
static void own_lines(LineSearch *search, uint32_t callee)
{
    const Function *function = callee_of(search, callee);
    for (size_t i = 0; function->cost > 0 && i < function->row_count; i++)
        if (function->rows[i].file == function->file)
            own_row(search, callee, &function->rows[i]);
}

static int line_order(const void *left, const void *right)
{
    const SurvivorLine *a = left;
    const SurvivorLine *b = right;
    return a->file != b->file ? strcmp(a->file->name, b->file->name) : ORDER(a->line, b->line);
}

static void add_line(void *into, const void *from)
{
    SurvivorLine *sum = into;
    const SurvivorLine *line = from;
    sum->change = count_add_capped(sum->change, line->change);
    for (Side side = BASE; side < SIDES; side++)
        sum->ran[side] |= line->ran[side];
}

/* Its lines in owned files, each once. */
static SurvivorLines lines_of_survivor(Scope *scope, const LineSearch *search, uint32_t survivor)
{
    const Group *group = &search->moves->groups[survivor];
    SurvivorLines all = {0};
    for (size_t i = 0; i < group->member_count; i++) {
        const Function *member = group->members[i];
        for (size_t j = 0; j < member->row_count; j++) {
            OwnedFile *file = file_named(search, member->rows[j].file);
            LineCosts lines = file ? lines_of(scope, &member->rows[j]) : (LineCosts){0};
            for (size_t k = 0; k < lines.count; k++)
                VEC_PUSH(scope, all,
                         (SurvivorLine){file,
                                        lines.items[k].line,
                                        side_signed(member->side, lines.items[k].cost),
                                        {member->side == BASE, member->side == CANDIDATE}});
        }
    }
    VEC_SORT_MERGE(all, line_order, add_line);
    return all;
}

/* Notes which lines are shared, and which files have shifted. */
static void survey(const LineSearch *search, uint32_t survivor)
{
    Scope *scratch = scope_child(search->moves->scope);
    SurvivorLines lines = lines_of_survivor(scratch, search, survivor);
    for (size_t i = 0; i < lines.count; i++) {
        const SurvivorLine *line = &lines.items[i];
        LineOwner *owner = owner_of(search, line);
        bool is_kept = line->ran[BASE] && line->ran[CANDIDATE];
        line->file->kept += is_kept;
        line->file->shifted += !is_kept && !owner;
        if (owner)
            owner->is_shared |= line->ran[callee_of(search, owner->callee)->side];
    }
    scope_free(scratch);
}

static int sighting_order(const void *left, const void *right)
{
    const Sighting *a = left;
    const Sighting *b = right;
    return a->callee != b->callee ? ORDER(a->callee, b->callee) : ORDER(a->caller, b->caller);
}

static void add_sighting(void *into, const void *from)
{
    Sighting *sum = into;
    sum->found = count_add_capped(sum->found, ((const Sighting *)from)->found);
}

/* In a file that was edited, one line number is two different lines. And when a function is
 * deleted, its neighbours slide onto its lines, though their cost in the whole file stays. */
static bool is_credible(const LineSearch *search, const Sighting *sighting)
{
    const Function *callee = callee_of(search, sighting->callee);
    const OwnedFile *file = file_named(search, callee->file);
    return sighting->found >= SMALLEST_COST && file->shifted <= file->kept &&
           more_on_other_side(callee->side, file->change) > sighting->found / MAIN_PART;
}

static void sight_callees(LineSearch *search, uint32_t caller)
{
    Scope *scratch = scope_child(search->moves->scope);
    SurvivorLines lines = lines_of_survivor(scratch, search, caller);
    Sightings seen = {0};
    for (size_t i = 0; i < lines.count; i++)
        lines.items[i].file->change = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const SurvivorLine *line = &lines.items[i];
        line->file->change = count_add_capped(line->file->change, line->change);
        const LineOwner *owner = owner_of(search, line);
        if (!owner || owner->is_shared)
            continue;
        Side side = callee_of(search, owner->callee)->side;
        int64_t found = count_min(owner->cost, more_on_other_side(side, line->change));
        if (found > 0)
            VEC_PUSH(scratch, seen, (Sighting){owner->callee, caller, found});
    }
    VEC_SORT_MERGE(seen, sighting_order, add_sighting);
    for (size_t i = 0; i < seen.count; i++)
        if (is_credible(search, &seen.items[i]))
            VEC_PUSH(search->moves->scope, search->sightings, seen.items[i]);
    scope_free(scratch);
}

/* Shares out one callee, if most of its lines were seen, among the callers whose cost shows it. */
static void share_out(const LineSearch *search, const Sighting *sightings, size_t count)
{
    const MoveSearch *moves = search->moves;
    uint32_t callee = sightings->callee;
    Side side = callee_of(search, callee)->side;
    Apportioner apportioner = {.amount = count_max(0, books_spare(moves, callee, side))};
    for (size_t i = 0; i < count; i++)
        apportioner.total = count_add_capped(apportioner.total, sightings[i].found);
    for (size_t i = 0; apportioner.total > search->own_cost[callee] / MAIN_PART && i < count; i++) {
        int64_t part = apportion(&apportioner, sightings[i].found);
        const int64_t *cost = moves->groups[sightings[i].caller].cost;
        if (more_on_other_side(side, cost[CANDIDATE] - cost[BASE]) >= part / SHOWN_PART)
            books_record_one(moves, sightings[i].caller,
                             (MoveCandidate){MOVE_ONE_SIDED, callee, side,
                                             .amount = books_spare(moves, callee, side),
                                             .evidence = MOVED_LINES, .netted = part});
    }
}

void no_graph_find_by_lines(const MoveSearch *search)
{
    uint32_t groups = (uint32_t)search->pairing->groups.count;
    LineSearch lines = {search,
                        {.scope = search->scope},
                        {.scope = search->scope},
                        .own_cost = NEW(search->scope, int64_t, groups)};
    for (uint32_t group = 0; !search->builds->is_diff && group < groups; group++)
        if (!group_survives(&search->groups[group]))
            own_lines(&lines, group);
    if (!table_count(&lines.files))
        return;
    for (uint32_t group = 0; group < groups; group++)
        if (group_survives(&search->groups[group]))
            survey(&lines, group);
    for (uint32_t group = 0; group < groups; group++)
        if (group_survives(&search->groups[group]) && search->books[group].change)
            sight_callees(&lines, group);

    Sightings all = lines.sightings;
    VEC_SORT(all, sighting_order);
    for (size_t start = 0, end = 0; start < all.count; start = end) {
        while (end < all.count && all.items[end].callee == all.items[start].callee)
            end++;
        share_out(&lines, all.items + start, end - start);
    }
}
