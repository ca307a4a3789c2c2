/* Moves without a call graph, by source files. With debug information, a function has a row for
 * each file that its code came from, even in a report or a diff. If much the same cost left one
 * function and reached another in several files, that work moved. */
#include "base/index.h"
#include "base/sort.h"
#include "moves/search.h"

typedef struct {
    const char *file;
    int64_t size;
} FileChange;

typedef VEC(FileChange) FileChanges;

/* A group that changed in several files, and the best partner that it has met. */
typedef struct ChangedGroup {
    uint32_t group;
    Side side;           /* Where it costs more. */
    int64_t size;        /* Of its change. */
    FileChanges changes; /* In the direction of its whole change, by file. */
    bool survives;
    bool is_shown_absent; /* From the other side. */
    const struct ChangedGroup *partner;
    int64_t in_common;
    bool is_tied;
} ChangedGroup;

typedef VEC(ChangedGroup) ChangedGroups;

static int file_order(const void *left, const void *right)
{
    return strcmp(((const FileChange *)left)->file, ((const FileChange *)right)->file);
}

static void add_change(void *into, const void *from)
{
    ((FileChange *)into)->size += ((const FileChange *)from)->size;
}

static FileChanges changes_of(Scope *scope, const Group *group, Side side)
{
    FileChanges changes = {0};
    for (size_t i = 0; i < group->member_count; i++) {
        const Function *member = group->members[i];
        int64_t sign = member->side == side ? 1 : -1;
        for (size_t j = 0; j < member->row_count; j++)
            VEC_PUSH(scope, changes,
                     (FileChange){member->rows[j].file, sign * member->rows[j].cost});
    }
    VEC_SORT_MERGE(changes, file_order, add_change);
    VEC_KEEP_IF(changes, it, it->size >= SMALLEST_IN_FILE && !string_equal(it->file, UNKNOWN_FILE));
    return changes;
}

static ChangedGroups changed_groups(const MoveSearch *search)
{
    ChangedGroups all = {0};
    for (uint32_t index = 0; index < search->pairing->groups.count; index++) {
        const Group *group = &search->groups[index];
        int64_t change = search->books[index].change;
        if (!change || group->moves.count || group->given.count)
            continue;
        Side side = change < 0 ? BASE : CANDIDATE;
        ChangedGroup changed = {index, side, count_abs(change),
                                changes_of(search->scope, group, side),
                                .survives = group_survives(group)};
        /* A diff cannot show that a function is absent, and a report only if it is large. */
        const Build *other = &search->builds->sides[side_other(side)];
        changed.is_shown_absent =
            !changed.survives && !search->builds->is_diff &&
            (!other->is_cut || changed.size / CUT_OFF_FACTOR > other->cut_off);
        if (changed.changes.count >= FEWEST_FILES)
            VEC_PUSH(search->scope, all, changed);
    }
    return all;
}

/* By file and power of two. A size near the next power has both keys, so that equal ones meet. */
static void add_keys(Scope *scope, Index *index, uint32_t item, const FileChanges *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        int64_t size = changes->items[i].size;
        int64_t largest_same = count_scale(size, 100, 100 - SAME_WITHIN);
        uint64_t file = hash_string(changes->items[i].file);
        for (int scale = __builtin_clzll((uint64_t)largest_same);
             scale <= __builtin_clzll((uint64_t)size); scale++)
            VEC_PUSH(scope, *index, (Keyed){hash_mix(file, (uint64_t)scale), .item = item});
    }
}

/* The cost in the files where both changed alike, or 0 if those are too few. */
static int64_t cost_in_common(const FileChanges *a, const FileChanges *b)
{
    size_t files = 0;
    int64_t cost = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        int order = file_order(&a->items[i], &b->items[j]);
        if (!order && count_within(a->items[i].size, b->items[j].size, SAME_WITHIN)) {
            files++;
            cost += count_min(a->items[i].size, b->items[j].size);
        }
        i += order <= 0;
        j += order >= 0;
    }
    return files >= FEWEST_FILES ? cost : 0;
}

static void offer(ChangedGroup *to, const ChangedGroup *partner, int64_t in_common)
{
    if (in_common > to->in_common) {
        to->partner = partner;
        to->in_common = in_common;
        to->is_tied = false;
    } else if (in_common == to->in_common && partner != to->partner) {
        to->is_tied = true;
    }
}

/* One of the two must have gone or come. If both did, that is for pairing to call a rename. */
static void compare(ChangedGroup *a, ChangedGroup *b)
{
    if (a->side == b->side || (a->survives && b->survives) ||
        (a->is_shown_absent && b->is_shown_absent))
        return;
    int64_t in_common = cost_in_common(&a->changes, &b->changes);
    int64_t smaller = count_min(a->size, b->size);
    if (in_common < smaller - smaller / LEFT_OVER_PART)
        return;
    offer(a, b, in_common);
    offer(b, a, in_common);
}

/* The caller is the one that is likelier to have run on both sides, or else that changed more. */
static bool is_caller(const ChangedGroup *a, const ChangedGroup *b)
{
    if (a->survives != b->survives)
        return a->survives;
    if (a->is_shown_absent != b->is_shown_absent)
        return b->is_shown_absent;
    return a->size != b->size ? a->size > b->size : a->group < b->group;
}

/* If the caller shows less than half of the callee, that may be a helper that both have inlined. */
static void record(const MoveSearch *search, const ChangedGroup *caller, const ChangedGroup *callee)
{
    int64_t amount = books_spare(search, callee->group, callee->side);
    if (caller->size >= amount / MAIN_PART)
        books_record_one(search, caller->group,
                         (MoveCandidate){MOVE_CHANGE, callee->group, callee->side, .amount = amount,
                                         .evidence = MOVED_FILES, .netted = amount});
}

void no_graph_find_by_files(const MoveSearch *search)
{
    ChangedGroups all = changed_groups(search);
    Index index = {0};
    for (uint32_t i = 0; i < all.count; i++)
        add_keys(search->scope, &index, i, &all.items[i].changes);
    index_sort(search->scope, &index);
    for (size_t start = 0, end = 0; start < index.count; start = end) {
        end = index_run_end(&index, start);
        for (size_t i = start; end - start <= MOST_ALIKE && i < end; i++)
            for (size_t j = start; j < i; j++)
                compare(VEC_AT(all, index.items[i].item), VEC_AT(all, index.items[j].item));
    }
    for (size_t i = 0; i < all.count; i++) {
        const ChangedGroup *a = &all.items[i];
        const ChangedGroup *b = a->partner;
        if (!b || b < a || b->partner != a || a->is_tied || b->is_tied)
            continue;
        if (is_caller(a, b))
            record(search, a, b);
        else
            record(search, b, a);
    }
}
