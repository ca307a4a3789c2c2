#include "pair/score/features.h"

/* For each part, the rarity of the words that both names have in it. */
static void sum_shared_words(const NamePortrait *a, const NamePortrait *b, int shared[PARTS])
{
    for (size_t i = 0, j = 0; i < a->word_count && j < b->word_count;) {
        int order = ORDER(a->words[i].hash, b->words[j].hash);
        unsigned parts = order ? 0 : a->words[i].parts & b->words[j].parts;
        for (; parts; parts &= parts - 1)
            shared[__builtin_ctz(parts)] += a->words[i].rarity;
        i += order <= 0;
        j += order >= 0;
    }
}

/* A word that many unpaired names gained or lost is one change to them all. A rare one tells two
 * instances apart. */
static int rarest_argument_missing(const NamePortrait *from, const NamePortrait *in)
{
    int64_t rarest = 0;
    for (size_t i = 0, j = 0; i < from->word_count; i++) {
        const NameWord *word = &from->words[i];
        while (j < in->word_count && in->words[j].hash < word->hash)
            j++;
        if (word->parts & 1U << PART_ARGUMENTS &&
            (j == in->word_count || in->words[j].hash != word->hash))
            rarest = count_max(rarest, word->rarity);
    }
    return (int)rarest;
}

static int share_of_letter_pairs(const uint64_t a[2], const uint64_t b[2])
{
    int shared = __builtin_popcountll(a[0] & b[0]) + __builtin_popcountll(a[1] & b[1]);
    int either = __builtin_popcountll(a[0] | b[0]) + __builtin_popcountll(a[1] | b[1]);
    return share_of(shared, either);
}

static bool are_alone_with(const NamePortrait *a, const NamePortrait *b, NameSpan span)
{
    return a->hashes[span] == b->hashes[span] && !a->is_shared[span] && !b->is_shared[span];
}

static void compare_leaves(const NamePortrait *a, const NamePortrait *b, int shared,
                           Evidence *evidence)
{
    bool is_same = a->hashes[NAME_LEAF] == b->hashes[NAME_LEAF];
    evidence_flag(evidence, FEATURE_SAME_LEAF, is_same);
    evidence_flag(evidence, FEATURE_SAME_PATH, a->hashes[NAME_PATH] == b->hashes[NAME_PATH]);
    evidence_flag(evidence, FEATURE_ONLY_LEAF, are_alone_with(a, b, NAME_LEAF));
    evidence_flag(evidence, FEATURE_ONLY_METHOD,
                  are_alone_with(a, b, NAME_METHOD) && !evidence->values[FEATURE_SAME_PATH]);
    evidence_flag(evidence, FEATURE_ONLY_PATH, are_alone_with(a, b, NAME_PATH));
    evidence_set(evidence, FEATURE_LEAF_RARITY, bits_damped(shared));
    if (is_same)
        return;
    evidence_set(evidence, FEATURE_LEAF_LETTERS,
                 share_of_letter_pairs(a->letter_pairs, b->letter_pairs));
    evidence_flag(evidence, FEATURE_LEAF_KEPT,
                  shared && shared == count_min(a->rarities[PART_LEAF], b->rarities[PART_LEAF]));
}

void features_of_names(const NamePortrait *a, const NamePortrait *b, Evidence *evidence)
{
    evidence_flag(evidence, FEATURE_ADDRESSES, a->is_address && b->is_address);
    evidence_flag(evidence, FEATURE_ONE_ADDRESS, a->is_address != b->is_address);
    if (a->is_address || b->is_address)
        return;
    int shared[PARTS] = {0};
    sum_shared_words(a, b, shared);
    int same[PARTS];
    int other[PARTS];
    for (NamePart part = 0; part < PARTS; part++) {
        int all = a->rarities[part] + b->rarities[part];
        same[part] = share_of(2L * shared[part], all);
        other[part] = all ? FEATURE_ONE - same[part] : 0;
    }
    compare_leaves(a, b, shared[PART_LEAF], evidence);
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
                     (int)count_min(rarest_argument_missing(a, b), rarest_argument_missing(b, a)));
}
