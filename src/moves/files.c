/* With debug information, a function has a row for each source file that its code came from. If
 * much the same cost left one function and reached another in several files, that work moved. */
#include "moves/files.h"

#include <stdlib.h>

#include "base/index.h"

enum {
    FILES_TO_BELIEVE = 2, /* In one file, this is only an equal cost. */
    ALIKE_WITHIN = 10, /* Percent. The same source costs a little more or less in another place. */
    SMALLEST_CHANGE = 20, /* Smaller changes are alike by chance. */
    MOST_ALIKE = 64,      /* A file and size that more functions share tells none of them apart. */
};

typedef struct {
    const char *file;
    int64_t size;
} FileChange;

/* The files in which a group changed in the direction of its whole change, in their order. */
typedef VEC(FileChange) FileChanges;

/* The best partner that a group has met. */
typedef struct {
    uint32_t group;
    int64_t moved;
    bool is_tied;
} FilePartner;

typedef struct {
    MoveBooks *books;
    FileChanges *changes; /* These two by group. */
    FilePartner *partners;
} FileSearch;

static Side larger_side(const Holding *holding)
{
    return holding->change < 0 ? BASE : CANDIDATE;
}

static int file_order(const void *left, const void *right)
{
    return strcmp(((const FileChange *)left)->file, ((const FileChange *)right)->file);
}

static FileChanges changes_of(const MoveBooks *books, uint32_t index)
{
    const Group *group = &books->pairing->groups.items[index];
    Side side = larger_side(&books->holdings[index]);
    FileChanges changes = {0};
    for (size_t i = 0; i < group->member_count; i++) {
        const Function *member = group->members[i];
        for (size_t j = 0; j < member->row_count; j++)
            VEC_PUSH(books->scope, changes,
                     (FileChange){member->rows[j].file, member->side == side
                                                            ? member->rows[j].cost
                                                            : -member->rows[j].cost});
    }
    VEC_SORT(changes, file_order);
    size_t kept = 0;
    for (size_t i = 0; i < changes.count;) {
        FileChange sum = {changes.items[i].file, 0};
        for (; i < changes.count && changes.items[i].file == sum.file; i++)
            sum.size += changes.items[i].size;
        if (sum.size >= SMALLEST_CHANGE && !string_equal(sum.file, UNKNOWN_FILE))
            changes.items[kept++] = sum;
    }
    changes.count = kept;
    return changes;
}

/* By file and rough size. Two keys, so that sizes on either side of a power of two still meet. */
static void add_keys(Scope *scope, Index *index, uint32_t group, const FileChanges *changes)
{
    for (size_t i = 0; changes->count >= FILES_TO_BELIEVE && i < changes->count; i++) {
        uint64_t size = (uint64_t)changes->items[i].size;
        for (int scale = __builtin_clzll(size + size / 8); scale <= __builtin_clzll(size); scale++)
            VEC_PUSH(scope, *index,
                     (Keyed){hash_mix(hash_string(changes->items[i].file), (uint64_t)scale),
                             .item = group});
    }
}

/* The cost in the files where both changed alike, or 0 if those are too few. */
static int64_t cost_in_common(const FileChanges *a, const FileChanges *b)
{
    size_t files = 0;
    int64_t cost = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        int order = file_order(&a->items[i], &b->items[j]);
        if (!order && count_within(a->items[i].size, b->items[j].size, ALIKE_WITHIN)) {
            files++;
            cost += count_min(a->items[i].size, b->items[j].size);
        }
        i += order <= 0;
        j += order >= 0;
    }
    return files >= FILES_TO_BELIEVE ? cost : 0;
}

/* A diff cannot show it, and a row near a cut-off may have slipped just under it. */
static bool is_shown_absent(const MoveBooks *books, const Holding *holding)
{
    const Build *other = &books->builds->sides[side_other(larger_side(holding))];
    return !books->builds->is_diff && !holding_survives(holding) &&
           (!other->is_cut || count_abs(holding->change) / 2 > other->cut_off);
}

static void offer(FilePartner *partner, uint32_t group, int64_t moved)
{
    if (moved > partner->moved)
        *partner = (FilePartner){group, moved, false};
    else if (moved == partner->moved && group != partner->group)
        partner->is_tied = true;
}

/* One of the two must have vanished or appeared. If both did, that is for pairing to call a rename.
 */
static void compare(const FileSearch *search, uint32_t a, uint32_t b)
{
    const Holding *of_a = &search->books->holdings[a];
    const Holding *of_b = &search->books->holdings[b];
    if (larger_side(of_a) == larger_side(of_b) ||
        (holding_survives(of_a) && holding_survives(of_b)) ||
        (is_shown_absent(search->books, of_a) && is_shown_absent(search->books, of_b)))
        return;
    int64_t moved = cost_in_common(&search->changes[a], &search->changes[b]);
    int64_t smaller = count_min(count_abs(of_a->change), count_abs(of_b->change));
    if (moved < smaller - smaller / 4)
        return;
    offer(&search->partners[a], b, moved);
    offer(&search->partners[b], a, moved);
}

/* The work's home is the one that ran on both sides or, failing that, the one that changed more. */
static bool is_home(const MoveBooks *books, uint32_t group, uint32_t other)
{
    const Holding *a = &books->holdings[group];
    const Holding *b = &books->holdings[other];
    if (holding_survives(a) != holding_survives(b))
        return holding_survives(a);
    if (is_shown_absent(books, a) != is_shown_absent(books, b))
        return is_shown_absent(books, b);
    if (count_abs(a->change) != count_abs(b->change))
        return count_abs(a->change) > count_abs(b->change);
    return group < other;
}

/* Less than half of a function may be a helper that both of them have inlined. */
static void settle(MoveBooks *books, uint32_t home, uint32_t giver)
{
    const Holding *holding = &books->holdings[giver];
    Side side = larger_side(holding);
    Portion portion = {PORTION_CHANGE, giver, side, .amount = holding_spare(holding, side)};
    int64_t shown = count_abs(books->holdings[home].change);
    if (shown >= portion.amount / 2)
        books_record_one(books, home, portion, portion.amount, MOVED_FILES);
}

void moves_find_by_files(MoveBooks *books)
{
    size_t groups = books->pairing->groups.count;
    FileSearch search = {books, NEW(books->scope, FileChanges, groups),
                         NEW(books->scope, FilePartner, groups)};
    Index index = {0};
    for (uint32_t group = 0; group < groups; group++) {
        const Group *before = &books->pairing->groups.items[group];
        if (books->holdings[group].change && !before->shares.count && !before->given.count)
            search.changes[group] = changes_of(books, group);
        add_keys(books->scope, &index, group, &search.changes[group]);
    }
    index_sort(books->scope, &index);
    for (size_t start = 0, end = 0; start < index.count; start = end) {
        end = index_run_end(&index, start);
        for (size_t i = start; end - start <= MOST_ALIKE && i < end; i++)
            for (size_t j = start; j < i; j++)
                compare(&search, index.items[i].item, index.items[j].item);
    }
    for (uint32_t group = 0; group < groups; group++) {
        const FilePartner *mine = &search.partners[group];
        const FilePartner *theirs = &search.partners[mine->group];
        if (!mine->moved || mine->is_tied || theirs->is_tied || theirs->group != group ||
            mine->group < group)
            continue;
        bool is_mine = is_home(books, group, mine->group);
        settle(books, is_mine ? group : mine->group, is_mine ? mine->group : group);
    }
}
