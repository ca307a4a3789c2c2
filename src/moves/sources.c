/* Code keeps its source lines wherever it is put. So a function that ran on one side only is shared
 * out among the survivors that run its lines on the other, in proportion to their cost there. */
#include "moves/sources.h"

#include <stdlib.h>

#include "base/table.h"
#include "graph/flow.h"
#include "model/lines.h"

enum { SMALLEST_FOUND = 100 }; /* Less is found by chance. */

/* A line's cost in a function that ran on one side only. */
typedef struct {
    uint32_t group;
    int64_t cost;
    /* Another function runs it too, such as an instance of the same template, or one that has
     * inlined the same helper. Such a line tells neither apart. */
    bool is_shared;
} LineOwner;

/* How many lines of a file the survivors run on both sides, and how many on one. */
typedef struct {
    size_t kept, shifted;
} FileLines;

/* The cost of a giver's lines that a home has on the other side. */
typedef struct {
    uint32_t giver, home;
    int64_t found;
} Sighting;

typedef VEC(Sighting) Sightings;

typedef struct {
    const char *file;
    uint32_t line;
    int64_t change;
    bool ran[SIDES];
} SourceChange;

typedef VEC(SourceChange) SourceChanges;

typedef struct {
    MoveBooks *books;
    Table files;       /* The FileLines of those that have an owned line, by address. */
    Table owners;      /* By file and line. */
    int64_t *own_cost; /* By group: on the lines that it owns. */
    Sightings sightings;
} SourceSearch;

static Side lone_side(const MoveBooks *books, uint32_t group)
{
    return books->holdings[group].largest[BASE] ? BASE : CANDIDATE;
}

static void add_owner(SourceSearch *search, uint32_t group, const FunctionRow *row)
{
    Scope *scope = search->books->scope;
    LineCosts lines = lines_of(scope, row);
    if (lines.count < 2) /* Some writers put all cost on one line. */
        return;
    table_put(&search->files, &row->file, sizeof row->file)->value = NEW(scope, FileLines, 1);
    for (size_t i = 0; i < lines.count; i++) {
        uint64_t key = source_line_key(row->file, lines.items[i].line);
        Slot *slot = table_put(&search->owners, &key, sizeof key);
        if (!slot->value) {
            slot->value = NEW(scope, LineOwner, 1);
            *(LineOwner *)slot->value = (LineOwner){.group = group};
        }
        LineOwner *owner = slot->value;
        owner->cost = count_add_capped(owner->cost, lines.items[i].cost);
        owner->is_shared |= owner->group != group;
        search->own_cost[group] = count_add_capped(search->own_cost[group], lines.items[i].cost);
    }
}

/* Only a function's own file tells it apart: all of them run the lines of common headers. */
static void add_owners(SourceSearch *search, uint32_t group)
{
    const Function *function = holding_member(&search->books->holdings[group], BASE);
    for (size_t i = 0; function->cost > 0 && i < function->row_count; i++)
        if (function->rows[i].file == function->file)
            add_owner(search, group, &function->rows[i]);
}

static int source_order(const void *left, const void *right)
{
    const SourceChange *a = left;
    const SourceChange *b = right;
    return a->file != b->file ? strcmp(a->file, b->file) : ORDER(a->line, b->line);
}

/* By file and line, each once. */
static SourceChanges changes_of(Scope *scope, const SourceSearch *search, const Group *group)
{
    SourceChanges changes = {0};
    for (size_t i = 0; i < group->member_count; i++) {
        const Function *member = group->members[i];
        for (const FunctionRow *row = member->rows; row < member->rows + member->row_count; row++) {
            bool is_owned = table_get(&search->files, &row->file, sizeof row->file);
            LineCosts lines = is_owned ? lines_of(scope, row) : (LineCosts){0};
            for (size_t j = 0; j < lines.count; j++)
                VEC_PUSH(scope, changes,
                         (SourceChange){row->file,
                                        lines.items[j].line,
                                        side_signed(member->side, lines.items[j].cost),
                                        {member->side == BASE, member->side == CANDIDATE}});
        }
    }
    VEC_SORT(changes, source_order);
    size_t kept = 0;
    for (size_t i = 0; i < changes.count; i++) {
        SourceChange *last = kept ? &changes.items[kept - 1] : NULL;
        if (!last || source_order(last, &changes.items[i])) {
            changes.items[kept++] = changes.items[i];
            continue;
        }
        last->change = count_add_capped(last->change, changes.items[i].change);
        for (Side side = BASE; side < SIDES; side++)
            last->ran[side] |= changes.items[i].ran[side];
    }
    changes.count = kept;
    return changes;
}

static int sighting_order(const void *left, const void *right)
{
    const Sighting *a = left;
    const Sighting *b = right;
    return a->giver != b->giver ? ORDER(a->giver, b->giver) : ORDER(a->home, b->home);
}

static LineOwner *owner_of(const SourceSearch *search, const SourceChange *line)
{
    uint64_t key = source_line_key(line->file, line->line);
    const Slot *slot = table_get(&search->owners, &key, sizeof key);
    return slot ? slot->value : NULL;
}

static void survey_survivor(SourceSearch *search, uint32_t group)
{
    Scope *scratch = scope_child(search->books->scope);
    SourceChanges changes =
        changes_of(scratch, search, &search->books->pairing->groups.items[group]);
    for (size_t i = 0; i < changes.count; i++) {
        const SourceChange *line = &changes.items[i];
        LineOwner *owner = owner_of(search, line);
        FileLines *file = table_get(&search->files, &line->file, sizeof line->file)->value;
        bool is_kept = line->ran[BASE] && line->ran[CANDIDATE];
        file->kept += is_kept;
        file->shifted += !is_kept && !owner;
        if (owner)
            owner->is_shared |= line->ran[lone_side(search->books, owner->group)];
    }
    scope_free(scratch);
}

static void sight_line(Scope *scope, const SourceSearch *search, uint32_t home,
                       const SourceChange *line, Sightings *seen)
{
    const LineOwner *owner = owner_of(search, line);
    if (!owner || owner->is_shared)
        return;
    Side side = lone_side(search->books, owner->group);
    int64_t found = count_min(owner->cost, -side_signed(side, line->change));
    if (found > 0)
        VEC_PUSH(scope, *seen, (Sighting){owner->group, home, found});
}

/* When a function is deleted, its neighbours slide onto its lines. But their cost in the whole file
 * does not change by that. */
static void sight_file(Scope *scope, SourceSearch *search, uint32_t home, const SourceChange *lines,
                       size_t count)
{
    Sightings seen = {0};
    int64_t in_file = 0;
    for (size_t i = 0; i < count; i++) {
        in_file = count_add_capped(in_file, lines[i].change);
        sight_line(scope, search, home, &lines[i], &seen);
    }
    VEC_SORT(seen, sighting_order);
    for (size_t i = 0; i < seen.count;) {
        Sighting sum = {seen.items[i].giver, home, 0};
        for (; i < seen.count && seen.items[i].giver == sum.giver; i++)
            sum.found = count_add_capped(sum.found, seen.items[i].found);
        if (sum.found >= SMALLEST_FOUND &&
            -side_signed(lone_side(search->books, sum.giver), in_file) > sum.found / 2)
            VEC_PUSH(search->books->scope, search->sightings, sum);
    }
}

static void sight_home(SourceSearch *search, uint32_t home)
{
    Scope *scratch = scope_child(search->books->scope);
    SourceChanges changes =
        changes_of(scratch, search, &search->books->pairing->groups.items[home]);
    for (size_t start = 0, end = 0; start < changes.count; start = end) {
        while (end < changes.count && changes.items[end].file == changes.items[start].file)
            end++;
        sight_file(scratch, search, home, changes.items + start, end - start);
    }
    scope_free(scratch);
}

/* In a file that was edited, one line number is two different lines. */
static bool has_shifted(const SourceSearch *search, uint32_t giver)
{
    const char *name = holding_member(&search->books->holdings[giver], BASE)->file;
    const FileLines *file = table_get(&search->files, &name, sizeof name)->value;
    return file->shifted > file->kept;
}

/* The lines that set up a frame vanish, and the rest compile to other code: half of them will do.
 */
static void share_out(const SourceSearch *search, const Sighting *sightings, size_t count)
{
    MoveBooks *books = search->books;
    uint32_t giver = sightings->giver;
    Side side = lone_side(books, giver);
    Dealer dealer = {.amount = count_max(0, holding_spare(&books->holdings[giver], side))};
    for (size_t i = 0; i < count; i++)
        dealer.total = count_add_capped(dealer.total, sightings[i].found);
    for (size_t i = 0; dealer.total > search->own_cost[giver] / 2 && i < count; i++) {
        int64_t part = dealer_next(&dealer, sightings[i].found);
        const Holding *home = &books->holdings[sightings[i].home];
        if (!part || -side_signed(side, home->cost[CANDIDATE] - home->cost[BASE]) < part / 3)
            continue;
        Portion portion = {PORTION_LONE, giver, side,
                           .amount = holding_spare(&books->holdings[giver], side)};
        books_record_one(books, sightings[i].home, portion, part, MOVED_LINES);
    }
}

void moves_find_by_sources(MoveBooks *books)
{
    uint32_t groups = (uint32_t)books->pairing->groups.count;
    SourceSearch search = {books,
                           {.scope = books->scope},
                           {.scope = books->scope},
                           .own_cost = NEW(books->scope, int64_t, groups)};
    for (uint32_t group = 0; !books->builds->is_diff && group < groups; group++)
        if (!holding_survives(&books->holdings[group]))
            add_owners(&search, group);
    for (uint32_t group = 0; table_count(&search.files) && group < groups; group++)
        if (holding_survives(&books->holdings[group]))
            survey_survivor(&search, group);
    for (uint32_t group = 0; table_count(&search.files) && group < groups; group++)
        if (holding_survives(&books->holdings[group]) && books->holdings[group].change)
            sight_home(&search, group);
    Sightings all = search.sightings;
    VEC_SORT(all, sighting_order);
    for (size_t start = 0, end = 0; start < all.count; start = end) {
        while (end < all.count && all.items[end].giver == all.items[start].giver)
            end++;
        if (!has_shifted(&search, all.items[start].giver))
            share_out(&search, all.items + start, end - start);
    }
}
