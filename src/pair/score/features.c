#include "pair/score/bits.h"
#include "pair/score/score.h"

/* Names. */

typedef struct {
    int shared[PARTS]; /* For each part, the rarity of the words that both names have in it. */
    /* Of each name: the rarest word in its arguments that the other lacks. A word that many
     * unpaired names gained or lost is one change to them all, while a rare one tells two instances
     * apart. */
    int rarest_missing[2];
} WordOverlap;

static void note_missing(int *rarest, const NameWord *word)
{
    if (word->parts & 1U << PART_ARGUMENTS && word->rarity > *rarest)
        *rarest = word->rarity;
}

static WordOverlap word_overlap(const NameSignature *a, const NameSignature *b)
{
    WordOverlap overlap = {0};
    const NameWord *first = a->words;
    const NameWord *second = b->words;
    const NameWord *first_end = first + a->word_count;
    const NameWord *second_end = second + b->word_count;
    while (first < first_end && second < second_end) {
        if (first->hash < second->hash) {
            note_missing(&overlap.rarest_missing[0], first++);
        } else if (first->hash > second->hash) {
            note_missing(&overlap.rarest_missing[1], second++);
        } else {
            for (unsigned parts = first->parts & second->parts; parts; parts &= parts - 1)
                overlap.shared[__builtin_ctz(parts)] += first->rarity;
            first++;
            second++;
        }
    }
    while (first < first_end)
        note_missing(&overlap.rarest_missing[0], first++);
    while (second < second_end)
        note_missing(&overlap.rarest_missing[1], second++);
    return overlap;
}

static int share_of_letter_pairs(const uint64_t a[2], const uint64_t b[2])
{
    int shared = __builtin_popcountll(a[0] & b[0]) + __builtin_popcountll(a[1] & b[1]);
    int either = __builtin_popcountll(a[0] | b[0]) + __builtin_popcountll(a[1] | b[1]);
    return share_of(shared, either);
}

static bool are_alone_with(const Signature *a, const Signature *b, NameSpan span)
{
    return a->name->hashes[span] == b->name->hashes[span] && !a->is_shared[span] &&
           !b->is_shared[span];
}

static void compare_leaves(const Signature *base, const Signature *candidate, int shared,
                           Evidence *evidence)
{
    const NameSignature *a = base->name;
    const NameSignature *b = candidate->name;
    bool is_same = a->hashes[NAME_LEAF] == b->hashes[NAME_LEAF];
    evidence_flag(evidence, FEATURE_SAME_LEAF, is_same);
    evidence_flag(evidence, FEATURE_SAME_PATH, a->hashes[NAME_PATH] == b->hashes[NAME_PATH]);
    evidence_flag(evidence, FEATURE_ONLY_LEAF, are_alone_with(base, candidate, NAME_LEAF));
    evidence_flag(evidence, FEATURE_ONLY_METHOD,
                  are_alone_with(base, candidate, NAME_METHOD) &&
                      !evidence->values[FEATURE_SAME_PATH]);
    evidence_flag(evidence, FEATURE_ONLY_PATH, are_alone_with(base, candidate, NAME_PATH));
    evidence_set(evidence, FEATURE_LEAF_RARITY, bits_damped(shared));
    if (is_same)
        return;
    evidence_set(evidence, FEATURE_LEAF_LETTERS,
                 share_of_letter_pairs(a->letter_pairs, b->letter_pairs));
    evidence_flag(evidence, FEATURE_LEAF_KEPT,
                  shared && shared == count_min(a->rarities[PART_LEAF], b->rarities[PART_LEAF]));
}

void features_of_names(const Signature *base, const Signature *candidate, Evidence *evidence)
{
    const NameSignature *a = base->name;
    const NameSignature *b = candidate->name;
    evidence_flag(evidence, FEATURE_ADDRESSES, a->is_address && b->is_address);
    evidence_flag(evidence, FEATURE_ONE_ADDRESS, a->is_address != b->is_address);
    if (a->is_address || b->is_address)
        return;
    WordOverlap words = word_overlap(a, b);
    int same[PARTS];
    int other[PARTS];
    for (NamePart part = 0; part < PARTS; part++) {
        int all = a->rarities[part] + b->rarities[part];
        same[part] = share_of(2L * words.shared[part], all);
        other[part] = all ? FEATURE_ONE - same[part] : 0;
    }
    compare_leaves(base, candidate, words.shared[PART_LEAF], evidence);
    evidence_set(evidence, FEATURE_LEAF_WORDS, same[PART_LEAF]);
    evidence_flag(evidence, FEATURE_OTHER_DIGITS,
                  a->path_without_digits == b->path_without_digits &&
                      !evidence->values[FEATURE_SAME_PATH]);

    bool has_one_type = a->has_type != b->has_type;
    evidence_flag(evidence, FEATURE_SAME_OWNER, a->owner && a->owner == b->owner);
    evidence_flag(evidence, FEATURE_ONE_TYPE, has_one_type);
    evidence_set(evidence, FEATURE_SAME_TYPE, same[PART_TYPE]);
    evidence_set(evidence, FEATURE_OTHER_TYPE, has_one_type ? 0 : other[PART_TYPE]);
    evidence_set(evidence, FEATURE_OTHER_MODULE, other[PART_MODULE]);
    evidence_set(evidence, FEATURE_OTHER_TRAIT, other[PART_TRAIT]);
    Feature arguments = evidence->values[FEATURE_ONLY_PATH]   ? FEATURE_NEW_ARGUMENTS
                        : evidence->values[FEATURE_SAME_LEAF] ? FEATURE_OTHER_ARGUMENTS
                                                              : FEATURE_OTHER_SIGNATURE;
    evidence_set(evidence, arguments, other[PART_ARGUMENTS]);
    /* Only what each lacks of the other tells them apart: one may just have gained an argument. */
    if (arguments == FEATURE_OTHER_ARGUMENTS)
        evidence_set(evidence, FEATURE_RARE_ARGUMENT,
                     (int)count_min(words.rarest_missing[0], words.rarest_missing[1]));
}

/* Costs and calls. */

/* Beyond this, the chance of a coincidence is smaller than that of a function that was copied. */
enum { MOST_RARITY = 16 * FEATURE_ONE };

static int rarity_capped(int rarity)
{
    return (int)count_min(rarity, MOST_RARITY);
}

/* A cost of 5,000 may be 1,000 calls of five instructions. If the calls are equal too, only the
 * five is a further coincidence, and many functions would match it. */
static int rarity_of_equal_cost(const Rarities *rarities, int64_t cost, int64_t calls)
{
    int64_t each = calls > 0 && cost % calls == 0 ? cost / calls : cost;
    int rarity = rarity_of_nearness(rarities, each, each);
    int unique = rarity_among(rarities, 1);
    int sharers = unique - rarity_of(rarities, TRAIT_COST, (uint64_t)cost);
    return rarity_capped(sharers ? (int)count_min(rarity, unique - sharers) : rarity);
}

static void compare_calls(const Rarities *rarities, const Signature *a, const Signature *b,
                          Evidence *evidence)
{
    const Function *first = a->node->function;
    const Function *second = b->node->function;
    bool is_same = first->calls == second->calls;
    if (is_same && first->calls)
        evidence_set(evidence, FEATURE_CALLS_RARITY,
                     rarity_of(rarities, TRAIT_CALLS, (uint64_t)first->calls));
    else if (first->calls > 0 && second->calls > 0)
        evidence_set(evidence, FEATURE_SAME_EACH,
                     rarity_capped(rarity_of_nearness(rarities, first->cost / first->calls,
                                                      second->cost / second->calls)));
}

void features_of_costs(const Rarities *rarities, const Signature *a, const Signature *b,
                       Evidence *evidence)
{
    int64_t first = a->node->size;
    int64_t second = b->node->size;
    int64_t calls = a->node->function->calls;
    evidence->costs[BASE] = first;
    evidence->costs[CANDIDATE] = second;
    evidence->calls[BASE] = calls;
    evidence->calls[CANDIDATE] = b->node->function->calls;
    bool has_calls = evidence->shows & SHOWS_CALLS;
    evidence_flag(evidence, FEATURE_SAME_COST, first == second);
    evidence_set(evidence, FEATURE_OTHER_COST, bits_apart(first, second));
    if (first == second)
        evidence_set(
            evidence, FEATURE_COST_RARITY,
            rarity_of_equal_cost(rarities, first,
                                 has_calls && calls == b->node->function->calls ? calls : 0));
    else
        evidence_set(evidence, FEATURE_NEAR_COST,
                     rarity_capped(rarity_of_nearness(rarities, first, second)));
    if (has_calls)
        compare_calls(rarities, a, b, evidence);
}

/* What debug information shows: files, places in them, and the cost of each line. */

/* A disagreement counts in full over this many lines or files, and over fewer in proportion. */
enum { ENOUGH_TO_DIFFER = 6 };

static int tempered(int share, size_t among)
{
    return share * (int)count_min((int64_t)among, ENOUGH_TO_DIFFER) / ENOUGH_TO_DIFFER;
}

static uint64_t places_of(const BodySignature *body, int64_t cost)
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
static size_t common_length(const BodySignature *a, const BodySignature *b)
{
    uint64_t unmatched = UINT64_MAX;
    for (size_t i = 0; i < b->cost_count; i++) {
        uint64_t matches = unmatched & places_of(a, b->costs[i]);
        unmatched = (unmatched + matches) | (unmatched - matches);
    }
    return (size_t)__builtin_popcountll(~unmatched);
}

/* Each distinct cost that both have is one coincidence, and a large one is less likely. */
static int64_t rarity_of_shared_costs(const BodySignature *a, const BodySignature *b)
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

static void compare_line_costs(const BodySignature *a, const BodySignature *b, Evidence *evidence)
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
static int64_t lines_around_an_edit(const BodySignature *a, const BodySignature *b, int64_t before,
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
static void compare_layouts(const Signature *a, const Signature *b, Evidence *evidence)
{
    const BodySignature *first = &a->body;
    const BodySignature *second = &b->body;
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

static void compare_places(const Signature *a, const Signature *b, Evidence *evidence)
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

static void compare_inlined_files(const BodySignature *a, const BodySignature *b,
                                  Evidence *evidence)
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

void features_of_source(const Rarities *rarities, const Signature *a, const Signature *b,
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
        evidence_set(evidence, FEATURE_SAME_FILE, rarity_of(rarities, TRAIT_FILE, a->file));
        if (has_places)
            compare_places(a, b, evidence);
        return;
    }
    evidence_flag(evidence, FEATURE_OTHER_FILE, true);
}

/* Callers and callees. */

typedef struct {
    uint32_t shared, equal_calls;
    int other_share;
    /* Of shared callers alone. */
    int same_slots; /* Two for each whose calls before and after both agree. */
    bool is_only_slot;
    bool has_slot_calls; /* That caller also calls both equally often. */
} NeighbourOverlap;

static void add_shared(NeighbourOverlap *overlap, const Neighbour *a, const Neighbour *b)
{
    overlap->shared++;
    overlap->equal_calls += a->calls == b->calls;
    overlap->same_slots += (a->before == b->before) + (a->after == b->after);
    if (a->before != b->before || a->after != b->after || a->crowd != 1 || b->crowd != 1)
        return;
    overlap->is_only_slot = true;
    overlap->has_slot_calls |= a->calls == b->calls;
}

static NeighbourOverlap overlap_of(const Neighbours *a, const Neighbours *b)
{
    NeighbourOverlap overlap = {0};
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        int order = ORDER(a->items[i].group, b->items[j].group);
        if (!order)
            add_shared(&overlap, &a->items[i], &b->items[j]);
        i += order <= 0;
        j += order >= 0;
    }
    int64_t all = (int64_t)(a->count + b->count);
    overlap.other_share = share_of(all - 2L * overlap.shared, all);
    return overlap;
}

void features_of_neighbours(const Signature *base, const Signature *candidate, Evidence *evidence)
{
    NeighbourOverlap callers = overlap_of(&base->callers, &candidate->callers);
    evidence->callers = callers.shared;
    evidence_set(evidence, FEATURE_OTHER_CALLERS, callers.other_share);
    evidence_set(evidence, FEATURE_SAME_SLOT, share_of(callers.same_slots, 2L * callers.shared));
    evidence_flag(evidence, FEATURE_ONLY_SLOT, callers.is_only_slot);
    /* Where all callers agree, the equal number of calls is evidence already. */
    evidence_flag(evidence, FEATURE_SLOT_CALLS,
                  callers.has_slot_calls &&
                      (callers.other_share ||
                       base->node->function->calls != candidate->node->function->calls));

    NeighbourOverlap callees = overlap_of(&base->callees, &candidate->callees);
    evidence->callees = callees.shared;
    evidence_set(evidence, FEATURE_CALLEES, bits_of(1 + (int64_t)callees.equal_calls));
    evidence_set(evidence, FEATURE_OTHER_CALLEES, callees.other_share);
}
