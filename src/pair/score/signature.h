/* A signature is all that is compared of one unpaired function, prepared once so that a comparison
 * is quick. */
#ifndef SYMSIFT_PAIR_SCORE_SIGNATURE_H
#define SYMSIFT_PAIR_SCORE_SIGNATURE_H

#include "pair/candidates.h"

/* rarity.c: how likely two functions of this profile are to agree by chance. A rare word, a large
 * cost or a file with few functions says much; `new`, a cost of 5 or a header says little. Answers
 * are in bits, in units of FEATURE_ONE. */

typedef enum { TRAIT_WORD, TRAIT_FILE, TRAIT_COST, TRAIT_CALLS } Trait;

typedef struct Rarities Rarities;

Rarities *rarities_new(Scope *scope, const Pool *pool);

/* For a word's or a file's hash, or a number, that both functions have. */
int rarity_of(const Rarities *rarities, Trait trait, uint64_t value);
/* For something that this many functions have, such as one caller. */
int rarity_among(const Rarities *rarities, size_t functions);
/* For two costs being as near as these are. */
int rarity_of_nearness(const Rarities *rarities, int64_t a, int64_t b);

/* The name: signature_name.c */

typedef enum { PART_LEAF, PART_TYPE, PART_MODULE, PART_TRAIT, PART_ARGUMENTS, PARTS } NamePart;

/* Its last part; that with its type; and all but its generics and parameters. */
typedef enum { NAME_LEAF, NAME_METHOD, NAME_PATH, NAME_SPANS } NameSpan;

typedef struct {
    uint32_t hash;
    uint16_t rarity;
    uint16_t parts; /* A bit for each NamePart that holds it. */
} NameWord;

/* The table of names keeps this. Only the rarities depend on the comparison, which sets them anew.
 */
typedef struct NameSignature {
    NameWord *words; /* By hash. */
    uint32_t word_count;
    int rarities[PARTS];      /* Of all the words in each part. */
    uint64_t letter_pairs[2]; /* Those of its last part, as a set of hashes. */
    uint64_t hashes[NAME_SPANS];
    uint64_t path_without_digits;
    uint64_t owner; /* A hash of its module and type, or 0 if it has neither. */
    bool is_address, is_malformed, has_type;
} NameSignature;

/* A new one goes into the table of names if `keeps`, and else into the scope. */
const NameSignature *signature_name(Scope *scope, const Rarities *rarities, const char *key,
                                    bool keeps);

/* The costs of its lines and files: signature_source.c */

/* Where a cost stands in the sequence of the costliest lines: a bit for each place. */
typedef struct {
    int64_t cost;
    uint64_t places;
} CostPlaces;

typedef struct {
    const char *file;
    int64_t cost;
} FileCost;

typedef struct {
    const int64_t *costs;     /* Of its 64 costliest lines at most, in order, its own file first. */
    const CostPlaces *places; /* By cost. */
    const uint32_t *lines;    /* Those that ran in its own file, rising. */
    const FileCost *files;    /* The others, by name. */
    uint32_t cost_count, place_count, line_count, file_count;
    uint64_t all_costs; /* A hash of the costs of all its lines, in order. */
} BodySignature;

void signature_body(Scope *scope, const Node *node, BodySignature *body);

/* Its place in its file, among the functions there that both builds have: signature_source.c */

typedef struct {
    uint32_t start;
    const Node *around[2]; /* The one before it, and the one after; either may be NULL. */
    uint32_t distances[2]; /* From their starts. With none before it, from the top of the file. */
} PlaceSignature;

/* Its callers and callees, through the links made so far: signature_calls.c */

typedef struct {
    uint32_t group; /* The rank of its leader. */
    int64_t calls;
    /* In a caller: the callees that it has in both builds just before and just after this one, by
     * their groups from 1, and how many unpaired ones it calls between those. */
    uint32_t before, after, crowd;
} Neighbour;

/* Those that both builds have, by group. */
typedef struct {
    const Neighbour *items;
    size_t count;
} Neighbours;

typedef struct {
    Node *node;
    const NameSignature *name;
    bool is_shared[NAME_SPANS]; /* With another unpaired function of its side. */
    BodySignature body;
    PlaceSignature place;
    Neighbours callers, callees;
    uint64_t file; /* A hash, or 0 if it is unknown. */
} Signature;

typedef VEC(Signature *) Signatures;

/* Of the open nodes that have a name or an address to go by, whole but for their neighbours. */
Signatures signatures_new(Scope *scope, const Pool *pool, const Rarities *rarities);
void signatures_find_namesakes(Scope *scope, const Signatures *signatures);
void signatures_find_places(Scope *scope, const Pool *pool, const Signatures *signatures);
/* The neighbours last as long as the scope, and hold until the next link is made. */
void signatures_find_neighbours(Scope *scope, const Pool *pool, const Signatures *signatures);

/* The keys under which a function meets its possible partners. They go from narrow to wide, so that
 * a crowd under one does not hide a match under another. */
void signature_give_keys(const Signature *signature, bool only_narrow, Keys *keys);

#endif
