#include "pair/score/score.h"

#include <stdlib.h>

#include "names/words.h"
#include "pair/score/bits.h"

enum {
    AGREES_WITHIN = 3, /* Percent. Between these two, a pair abstains. */
    DIFFERS_BEYOND = 10,
    ENOUGH_VOTES = 15,
    SIBLINGS_COST_TIMES = 4, /* Among siblings, those that differ cost this many times the rest. */
};

typedef enum { OF_NAME, OF_DISTANCE, OF_OWNER, OF_FILE } ReplacementKind;

static Replacement *replacement_of(Table *table, ReplacementKind kind, uint64_t from, uint64_t to)
{
    const uint64_t key[] = {kind, from, to};
    Slot *slot = table_put(table, key, sizeof key);
    return slot->value = slot->value ? slot->value : NEW(table->scope, Replacement, 1);
}

static Replacement *replacement_of_words(Table *table, Rename rename)
{
    Replacement *replacement =
        replacement_of(table, OF_NAME, hash_string(rename.from), hash_string(rename.to));
    if (!replacement->rename.from)
        replacement->rename =
            (Rename){string_copy(table->scope, rename.from), string_copy(table->scope, rename.to)};
    return replacement;
}

static Ballot *ballot_with_room(Scope *scope, size_t count)
{
    Ballot *ballot = scope_alloc(scope, 1, sizeof(Ballot) + count * sizeof(Replacement *));
    ballot->count = (uint32_t)count;
    return ballot;
}

static Ballot *ballot_of_addresses(Table *table, const char *from, const char *to)
{
    Ballot *ballot = ballot_with_room(table->scope, 1);
    ballot->in_name[0] =
        replacement_of(table, OF_DISTANCE, strtoull(to, NULL, 16) - strtoull(from, NULL, 16), 0);
    return ballot;
}

static Ballot *ballot_of_names(Table *table, const char *from, const char *to)
{
    Scope *scratch = scope_child(table->scope);
    Renames renames = words_replaced(scratch, from, to);
    Ballot *ballot = ballot_with_room(table->scope, renames.count);
    for (size_t i = 0; i < renames.count; i++)
        ballot->in_name[i] = replacement_of_words(table, renames.items[i]);
    scope_free(scratch);
    return ballot;
}

Ballot *ballot_new(Table *replacements, const Signature *base, const Signature *candidate,
                   bool share_a_word)
{
    const char *from = base->node->function->key;
    const char *to = candidate->node->function->key;
    bool has_owners = base->name->owner != candidate->name->owner;
    bool has_files = base->file && candidate->file && base->file != candidate->file;
    /* Names with no word of their last parts in common make a replacement that no others make. */
    Ballot *ballot = base->name->is_address && candidate->name->is_address
                         ? ballot_of_addresses(replacements, from, to)
                     : share_a_word            ? ballot_of_names(replacements, from, to)
                     : has_owners || has_files ? ballot_with_room(replacements->scope, 0)
                                               : NULL;
    if (!ballot)
        return NULL;
    ballot->cost = (uint64_t)count_min(base->node->size, candidate->node->size);
    if (has_owners)
        ballot->owner =
            replacement_of(replacements, OF_OWNER, base->name->owner, candidate->name->owner);
    if (has_files)
        ballot->file = replacement_of(replacements, OF_FILE, base->file, candidate->file);
    return ballot;
}

Vote vote_by_cost(const Signature *base, const Signature *candidate)
{
    /* Two instances of one generic function always vote for, whatever they cost. */
    if (base->name->hashes[NAME_PATH] == candidate->name->hashes[NAME_PATH])
        return VOTE_FOR;
    int64_t a = base->node->size;
    int64_t b = candidate->node->size;
    return count_within(a, b, AGREES_WITHIN)    ? VOTE_FOR
           : count_within(a, b, DIFFERS_BEYOND) ? VOTE_NONE
                                                : VOTE_AGAINST;
}

static void replacement_recast(Replacement *replacement, const Ballot *ballot, Vote vote)
{
    if (replacement && ballot->vote != VOTE_NONE) {
        replacement->votes[ballot->vote]--;
        replacement->costs[ballot->vote] -= ballot->cost;
    }
    if (replacement && vote != VOTE_NONE) {
        replacement->votes[vote]++;
        replacement->costs[vote] += ballot->cost;
    }
}

void ballot_cast(Ballot *ballot, Vote vote)
{
    if (!ballot)
        return;
    for (size_t i = 0; i < ballot->count; i++)
        replacement_recast(ballot->in_name[i], ballot, vote);
    replacement_recast(ballot->owner, ballot, vote);
    replacement_recast(ballot->file, ballot, vote);
    ballot->vote = vote;
}

static uint32_t others_votes(const Ballot *ballot, const Replacement *replacement, Vote vote)
{
    return replacement ? replacement->votes[vote] - (ballot->vote == vote) : 0;
}

static int bits_of_votes(uint32_t votes)
{
    return bits_of(1 + count_min(votes, ENOUGH_VOTES));
}

/* Votes count for less the more there are the other way. */
static int64_t bits_of_majority(uint32_t votes, uint32_t others)
{
    return count_scale(bits_of_votes(votes), votes, (int64_t)votes + others);
}

void features_of_votes(const Ballot *ballot, Evidence *evidence)
{
    if (!ballot)
        return;
    int64_t weakest = ballot->count ? INT64_MAX : 0;
    int64_t backed = 0;
    for (size_t i = 0; i < ballot->count; i++) {
        uint32_t votes = others_votes(ballot, ballot->in_name[i], VOTE_FOR);
        uint32_t against = others_votes(ballot, ballot->in_name[i], VOTE_AGAINST);
        weakest = count_min(weakest, bits_of_majority(votes, against));
        backed += votes > against;
        if (votes > against && votes > evidence->votes) {
            evidence->votes = votes;
            evidence->voted = ballot->in_name[i]->rename;
        }
    }
    evidence_set(evidence, FEATURE_VOTES, (int)weakest);
    evidence_set(evidence, FEATURE_SOME_VOTES, share_of(backed, ballot->count));
    evidence_set(evidence, FEATURE_OWNER_VOTES,
                 bits_of_votes(others_votes(ballot, ballot->owner, VOTE_FOR)));
    evidence_set(evidence, FEATURE_FILE_VOTES,
                 bits_of_votes(others_votes(ballot, ballot->file, VOTE_FOR)));
}

bool ballot_shows_siblings(const Ballot *ballot, bool differ_in_digits)
{
    for (size_t i = 0; ballot && i < ballot->count; i++) {
        const uint32_t *votes = ballot->in_name[i]->votes;
        const uint64_t *costs = ballot->in_name[i]->costs;
        /* Families that differ in a number are common, and have many trivial members. */
        bool is_outvoted = differ_in_digits ? 2 * votes[VOTE_AGAINST] >= votes[VOTE_FOR]
                                            : votes[VOTE_AGAINST] > count_max(votes[VOTE_FOR], 1);
        if (is_outvoted && costs[VOTE_FOR] < costs[VOTE_AGAINST] / SIBLINGS_COST_TIMES)
            return true;
    }
    return false;
}
