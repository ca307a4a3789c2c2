/* Stage 6 without a call graph. With debug information, a function has a row for each source file
 * that was inlined into it. If much the same cost left one function and reached another in several
 * files, code moved between the two. */
#include "pair/matcher.h"
#include "pair/stages.h"

enum { FILES_TO_BELIEVE = 2, ALIKE_WITHIN = 10, SMALLEST_CHANGE = 20 };

typedef struct {
    const Node *node;
    size_t at[SIDES];
    const char *file;
    int64_t change; /* In the direction of the node's own change. */
} FileWalk;

/* Steps to the node's next file. The rows of both sides are in the order of their files. */
static bool file_next(FileWalk *walk)
{
    walk->file = NULL;
    walk->change = 0;
    for (Side side = BASE; side < SIDES; side++) {
        const Function *function = walk->node->of[side];
        if (function && walk->at[side] < function->row_count &&
            (!walk->file || strcmp(function->rows[walk->at[side]].file, walk->file) < 0))
            walk->file = function->rows[walk->at[side]].file;
    }
    for (Side side = BASE; side < SIDES; side++) {
        const Function *function = walk->node->of[side];
        for (; function && walk->at[side] < function->row_count &&
               function->rows[walk->at[side]].file == walk->file;
             walk->at[side]++)
            walk->change += side == node_side(walk->node) ? function->rows[walk->at[side]].cost
                                                          : -function->rows[walk->at[side]].cost;
    }
    return walk->file != NULL;
}

static bool is_evidence(const FileWalk *walk)
{
    return walk->change >= SMALLEST_CHANGE && !string_equal(walk->file, UNKNOWN_FILE);
}

/* By file and rough size. Two keys, so that sizes on either side of a power of two still meet. */
static void give_keys(Board *board, void *context, Node *node, Keys *keys)
{
    (void)board, (void)context;
    if (node->function->row_count < FILES_TO_BELIEVE)
        return;
    for (FileWalk walk = {.node = node}; file_next(&walk);) {
        if (!is_evidence(&walk))
            continue;
        int low = __builtin_clzll((uint64_t)walk.change);
        int high = __builtin_clzll((uint64_t)walk.change + (uint64_t)walk.change / 8);
        keys_add(keys, hash_mix(hash_string(walk.file), (uint64_t)low));
        if (high != low)
            keys_add(keys, hash_mix(hash_string(walk.file), (uint64_t)high));
    }
}

static int judge(Board *board, void *context, Node *base, Node *candidate, Link *link)
{
    (void)context;
    FileWalk a = {.node = base};
    FileWalk b = {.node = candidate};
    int files = 0;
    int identical = 0;
    int64_t moved = 0;
    for (bool more = file_next(&a) && file_next(&b); more;) {
        int order = a.file == b.file ? 0 : strcmp(a.file, b.file);
        if (!order && is_evidence(&a) && is_evidence(&b) &&
            count_within(a.change, b.change, ALIKE_WITHIN)) {
            files++;
            identical += a.change == b.change;
            moved += count_min(a.change, b.change);
        }
        more = (order > 0 || file_next(&a)) && (order < 0 || file_next(&b));
    }
    /* Where the input shows which functions vanished or appeared, one of the two must have. */
    bool is_rename = board_shows_absence(board, base) && board_shows_absence(board, candidate);
    bool is_possible = node_is_single(base) || node_is_single(candidate);
    if (link && files) {
        link->match = is_rename ? MATCH_FINGERPRINT : MATCH_INLINING;
        link->reason = string_format(board->scope, "%s moved between them, in %d source file%s",
                                     COUNT(moved), files, PLURAL(files));
    }
    int64_t whole =
        is_rename ? count_max(base->size, candidate->size) : count_min(base->size, candidate->size);
    if (!is_possible || !is_rename || files < FILES_TO_BELIEVE + is_rename ||
        moved < whole - whole / 4 || (is_rename && identical < FILES_TO_BELIEVE))
        return 0;
    return files * 128 +
           (int)count_min(count_scale(100, moved, count_max(base->size, candidate->size)), 100);
}

void stage_shared_files(Board *board)
{
    match_once(board, &(Pass){MATCH_INLINING, NULL, give_keys, judge});
}
