/* What debug information shows: files, places in them, and the cost of each line. */
#include "pair/score/features.h"

/* A disagreement counts in full over this many lines or files, and over fewer in proportion. */
enum { ENOUGH_TO_DIFFER = 6 };

static int tempered(int share, size_t among)
{
    return share * (int)count_min((int64_t)among, ENOUGH_TO_DIFFER) / ENOUGH_TO_DIFFER;
}

static uint64_t places_of(const BodyPortrait *body, int64_t cost)
{
    size_t low = 0;
    for (size_t high = body->place_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (body->places[middle].cost < cost)
            low = middle + 1;
        else
            high = middle;
    }
    return low < body->place_count && body->places[low].cost == cost ? body->places[low].places : 0;
}

/* The length of the longest common subsequence, with a bit for each line of the first. */
static size_t common_length(const BodyPortrait *a, const BodyPortrait *b)
{
    uint64_t unmatched = UINT64_MAX;
    for (size_t i = 0; i < b->cost_count; i++) {
        uint64_t matches = unmatched & places_of(a, b->costs[i]);
        unmatched = (unmatched + matches) | (unmatched - matches);
    }
    return (size_t)__builtin_popcountll(~unmatched);
}

/* Each distinct cost that both have is one coincidence, and a large one is less likely. */
static int64_t rarity_of_shared_costs(const BodyPortrait *a, const BodyPortrait *b)
{
    int64_t rarity = 0;
    for (size_t i = 0, j = 0; i < a->place_count && j < b->place_count;) {
        int order = ORDER(a->places[i].cost, b->places[j].cost);
        rarity += order ? 0 : bits_of(a->places[i].cost);
        i += order <= 0;
        j += order >= 0;
    }
    return rarity;
}

static void compare_line_costs(const BodyPortrait *a, const BodyPortrait *b, Evidence *evidence)
{
    int64_t rarity = rarity_of_shared_costs(a, b);
    size_t common = common_length(a, b);
    size_t all = a->cost_count + b->cost_count;
    int share = share_of(2 * (int64_t)common, (int64_t)all);
    evidence->equal_lines = (uint32_t)common;
    evidence->compared_lines = (uint32_t)count_max((int64_t)a->cost_count, (int64_t)b->cost_count);
    evidence_set(evidence, FEATURE_LINE_RARITY,
                 common > 1 ? bits_damped(rarity * share / FEATURE_ONE) : 0);
    evidence_set(evidence, FEATURE_LINE_COSTS, tempered(share, common ? common - 1 : 0));
    evidence_set(evidence, FEATURE_OTHER_LINE_COSTS, tempered(FEATURE_ONE - share, all / 2));
}

/* How many lines ran in both, if lines were added at one place in the second: its numbers are
 * higher by `before` up to there, and by `after` from there on. */
static int64_t lines_around_an_edit(const BodyPortrait *a, const BodyPortrait *b, int64_t before,
                                    int64_t after)
{
    const int64_t shifts[] = {before, after};
    size_t at[] = {0, 0};
    int64_t found[] = {0, 0};
    for (size_t i = 0; i < a->line_count; i++) {
        for (size_t part = 2; part-- > 0;) {
            int64_t line = a->lines[i] + shifts[part];
            while (at[part] < b->line_count && b->lines[at[part]] < line)
                at[part]++;
            found[part] += at[part] < b->line_count && b->lines[at[part]] == line;
        }
        found[1] = count_max(found[0], found[1]);
    }
    return found[1];
}

/* Another compiler or input changes what each line costs, and leaves which lines run. */
static void compare_layouts(const Portrait *a, const Portrait *b, Evidence *evidence)
{
    const BodyPortrait *first = &a->body;
    const BodyPortrait *second = &b->body;
    int64_t by_start = (int64_t)b->place.start - a->place.start;
    int64_t by_end =
        (int64_t)second->lines[second->line_count - 1] - first->lines[first->line_count - 1];
    int64_t found = by_end >= by_start ? lines_around_an_edit(first, second, by_start, by_end)
                                       : lines_around_an_edit(second, first, -by_start, -by_end);
    size_t all = first->line_count + second->line_count;
    int share = share_of(2 * found, (int64_t)all);
    evidence_set(evidence, FEATURE_SAME_LAYOUT,
                 share * share / FEATURE_ONE * bits_of(found) / FEATURE_ONE);
    evidence_set(evidence, FEATURE_OTHER_LAYOUT, tempered(FEATURE_ONE - share, all / 2));
}

static void compare_places(const Portrait *a, const Portrait *b, Evidence *evidence)
{
    bool is_same_start = a->place.start == b->place.start;
    int landmarks = 0;
    for (size_t i = 0; i < 2; i++) {
        bool is_shared = a->place.around[i] == b->place.around[i];
        landmarks += is_shared;
        is_same_start |= is_shared && (!i || a->place.around[i]) &&
                         a->place.distances[i] == b->place.distances[i];
    }
    bool has_landmark = a->place.around[0] || a->place.around[1];
    evidence_flag(evidence, FEATURE_SAME_START, is_same_start);
    evidence_flag(evidence, FEATURE_SAME_GAP, landmarks == 2 && has_landmark);
    evidence_flag(evidence, FEATURE_OTHER_GAP, !landmarks && !is_same_start);
}

static void compare_inlined_files(const BodyPortrait *a, const BodyPortrait *b, Evidence *evidence)
{
    int64_t shared = 0;
    int64_t rarity = 0;
    for (size_t i = 0, j = 0; i < a->file_count && j < b->file_count;) {
        const FileCost *first = &a->files[i];
        const FileCost *second = &b->files[j];
        int order = first->file == second->file ? 0 : strcmp(first->file, second->file);
        shared += order == 0;
        if (!order && first->cost == second->cost) {
            evidence->equal_files++;
            rarity += bits_of(first->cost);
        }
        i += order <= 0;
        j += order >= 0;
    }
    size_t all = a->file_count + b->file_count;
    int share = share_of(2 * shared, (int64_t)all);
    evidence_set(evidence, FEATURE_FILE_COSTS, bits_damped(rarity) * share / FEATURE_ONE);
    evidence_set(evidence, FEATURE_SAME_FILES, tempered(share, (size_t)shared));
    evidence_set(evidence, FEATURE_OTHER_FILES, tempered(FEATURE_ONE - share, all));
}

void features_of_source(const Chance *chance, const Portrait *a, const Portrait *b,
                        Evidence *evidence)
{
    const Function *first = a->node->function;
    const Function *second = b->node->function;
    evidence_flag(evidence, FEATURE_OTHER_OBJECT,
                  first->object && second->object && first->object != second->object);
    if (!a->file || !b->file)
        return;
    compare_inlined_files(&a->body, &b->body, evidence);
    if (evidence->shows & SHOWS_LINES)
        compare_line_costs(&a->body, &b->body, evidence);
    bool has_places = a->place.start && b->place.start;
    if (has_places)
        compare_layouts(a, b, evidence);
    if (a->file == b->file) {
        evidence_set(evidence, FEATURE_SAME_FILE, chance_rarity(chance, TRAIT_FILE, a->file));
        if (has_places)
            compare_places(a, b, evidence);
        return;
    }
    evidence_flag(evidence, FEATURE_OTHER_FILE, true);
}
