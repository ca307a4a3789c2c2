#include "findings/lines/profiled.h"
#include "findings/steps.h"

enum {
    /* Lines between two that ran in a function are taken to be in it, if they are no more. */
    WIDEST_GAP = 12,
    /* Of the change in the calls to a function: how much edits must account for. */
    DRIVEN_PERCENT = 75,
};

static bool is_edit(LineFate fate)
{
    return fate.change && !text_is_brace(fate.text);
}

static void add_quiet(Sources *files, SourcePlace after, uint32_t end, Side side, GroupEdits *edits)
{
    SourcePlace place = after;
    while (end - after.line <= WIDEST_GAP && ++place.line < end) {
        if (is_edit(sources_fate(files, place.file, side, place.line)) &&
            !line_has_run(files, place.file, side, place.line)) {
            VEC_PUSH(files->scope, edits->quiet, (EditedLine){place, side});
            edits->is_edited = true;
        }
    }
}

static void add_definition(Sources *files, const Slot *definition, GroupEdits *edits)
{
    if (!definition)
        return;
    SourcePlace place = {definition->value, .line = (uint32_t)definition->number};
    for (size_t i = 0; i < edits->quiet.count; i++)
        if (edits->quiet.items[i].place.file == place.file &&
            edits->quiet.items[i].place.line == place.line)
            return;
    VEC_PUSH(files->scope, edits->quiet, (EditedLine){place, CANDIDATE});
    edits->is_edited = true;
}

static GroupEdits edits_of(Sources *files, const Table *definitions, const Group *group)
{
    Scope *scratch = scope_child(files->scope);
    GroupEdits edits = {0};
    bool has_misfit = false;
    for (Side side = BASE; side < SIDES; side++) {
        PlacedCosts lines = group_own_lines(scratch, files, group, side);
        edits.is_known |= lines.count > 0;
        for (size_t i = 0; i < lines.count; i++) {
            SourcePlace place = lines.items[i].place;
            has_misfit |= own_file(files, place.file)->is_misfit;
            edits.is_edited |= is_edit(sources_fate(files, place.file, side, place.line));
            if (i && lines.items[i - 1].place.file == place.file)
                add_quiet(files, lines.items[i - 1].place, place.line, side, &edits);
            if (side == CANDIDATE)
                add_definition(files, definition_used(files, definitions, place), &edits);
        }
    }
    scope_free(scratch);
    edits.is_known &= edits.is_edited || !has_misfit;
    return edits;
}

void edits_find(Sources *files)
{
    Table definitions = definitions_changed(files->scope, files);
    files->edits = NEW(files->scope, GroupEdits, files->pairing->groups.count);
    for (size_t i = 0; i < files->pairing->groups.count; i++)
        files->edits[i] = edits_of(files, &definitions, &files->pairing->groups.items[i]);
}

GroupEdits sources_edits(const Sources *files, uint32_t group)
{
    return files->edits ? files->edits[group] : (GroupEdits){0};
}

/* How much of the change in a function's inclusive cost comes of edits above it. */
typedef struct {
    int64_t all, driven;
    bool has_edited_call; /* An edited line calls it, perhaps with other arguments. */
    bool is_reached;      /* It is edited, or edits account for it. */
} Drive;

typedef struct {
    Scope *scope;
    const Ledger *ledger;
    Sources *files;
    Role *roles;
    Drive *drives;         /* By group. */
    VEC(uint32_t) reached; /* In the order that they were. */
} DriveSearch;

/* The arcs of a group whose calls are on edited lines, by the index of each. */
static Table edited_calls(const DriveSearch *search, uint32_t caller)
{
    const Pairing *pairing = search->ledger->pairing;
    const Group *group = &pairing->groups.items[caller];
    Table callees = {.scope = search->scope};
    for (size_t i = 0; search->files->edits[caller].is_edited && i < group->member_count; i++) {
        Side side = group->members[i]->side;
        PlacedCosts costs = {0};
        sources_place(search->scope, search->files, group->members[i], &costs);
        for (size_t j = 0; j < costs.count; j++) {
            const PlacedCost *call = &costs.items[j];
            if (call->callee != NO_CALLEE &&
                is_edit(sources_fate(search->files, call->place.file, side, call->place.line)))
                table_put(&callees, &pairing->group_of[side][call->callee], sizeof(uint32_t));
        }
    }
    return callees;
}

static void reach(DriveSearch *search, uint32_t group)
{
    search->drives[group].is_reached = true;
    VEC_PUSH(search->scope, search->reached, group);
}

/* One that became slower by itself keeps its change, however often it is called. */
static bool gives_way(const DriveSearch *search, uint32_t group)
{
    const Drive *drive = &search->drives[group];
    const Account *account = &search->ledger->accounts[group];
    if (!drive->driven || drive->driven < count_scale(drive->all, DRIVEN_PERCENT, 100))
        return false;
    return search->roles[group].kind != ROLE_OWN ||
           (search->files->edits[group].is_known &&
            (drive->has_edited_call || !account_real(account) || change_is_by_calls(account)));
}

static void follow_calls(DriveSearch *search, uint32_t caller)
{
    Table edited = edited_calls(search, caller);
    Arcs arcs = graph_callees(search->ledger->pairing->graph, caller);
    for (size_t i = 0; i < arcs.count; i++) {
        const Arc *arc = arcs.items[i];
        Drive *drive = &search->drives[arc->callee];
        bool is_edited = table_get(&edited, &arc->callee, sizeof arc->callee);
        if (drive->is_reached || (!is_edited && arc->count[BASE] == arc->count[CANDIDATE]))
            continue;
        drive->has_edited_call |= is_edited;
        drive->driven = count_add_capped(drive->driven, count_abs(arc_change(arc)));
        if (!gives_way(search, arc->callee))
            continue;
        reach(search, arc->callee);
        if (search->roles[arc->callee].kind == ROLE_OWN)
            search->roles[arc->callee].kind = ROLE_UNTOUCHED;
    }
}

void roles_mark_untouched(const Ledger *ledger, Sources *files, Role *roles)
{
    const Graph *graph = ledger->pairing->graph;
    if (!files || !files->edits || !graph->arc_count)
        return;
    Scope *scratch = scope_child(ledger->scope);
    DriveSearch search = {scratch, ledger, files, roles,
                          .drives = NEW(scratch, Drive, graph->group_count)};
    for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++) {
        Drive *drive = &search.drives[arc->callee];
        drive->all = count_add_capped(drive->all, count_abs(arc_change(arc)));
    }
    for (uint32_t group = 0; group < graph->group_count; group++)
        if (files->edits[group].is_edited)
            reach(&search, group);
    for (size_t next = 0; next < search.reached.count; next++)
        follow_calls(&search, search.reached.items[next]);
    scope_free(scratch);
}
