/* How likely two functions of this profile are to agree by chance. A rare word, a large cost or a
 * file with few functions says much; `new`, a cost of 5 or a header says little. Answers are in
 * bits, in units of FEATURE_ONE. */
#ifndef SYMSIFT_PAIR_SCORE_RARITY_H
#define SYMSIFT_PAIR_SCORE_RARITY_H

#include "pair/pool.h"

typedef enum { TRAIT_WORD, TRAIT_FILE, TRAIT_COST, TRAIT_CALLS } Trait;

typedef struct Chance Chance;

Chance *chance_new(Scope *scope, const Pool *pool);

/* For a word's or a file's hash, or a number, that both functions have. */
int chance_rarity(const Chance *chance, Trait trait, uint64_t value);
/* For something that this many functions have, such as one caller. */
int chance_rarity_among(const Chance *chance, size_t functions);
/* For two costs being as near as these are. */
int chance_nearness(const Chance *chance, int64_t a, int64_t b);

#endif
