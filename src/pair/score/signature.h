/* All that is compared of one unpaired function, prepared once so that a comparison is quick. */
#ifndef SYMSIFT_PAIR_SCORE_SIGNATURE_H
#define SYMSIFT_PAIR_SCORE_SIGNATURE_H

#include "pair/score/rarity.h"

/* The name: portrait_name.c */

typedef enum { PART_LEAF, PART_TYPE, PART_MODULE, PART_TRAIT, PART_ARGUMENTS, PARTS } NamePart;

/* Its last part; that with its type; and all but its generics and parameters. */
typedef enum { NAME_LEAF, NAME_METHOD, NAME_PATH, NAME_SPANS } NameSpan;

typedef struct {
    uint32_t hash;
    uint16_t rarity;
    uint16_t parts; /* A bit for each NamePart that holds it. */
} NameWord;

typedef struct {
    const NameWord *words; /* By hash. */
    uint32_t word_count;
    int rarities[PARTS];      /* Of all the words in each part. */
    uint64_t letter_pairs[2]; /* Those of its last part, as a set of hashes. */
    uint64_t hashes[NAME_SPANS];
    uint64_t path_without_digits;
    uint64_t owner;             /* A hash of its module and type, or 0 if it has neither. */
    bool is_shared[NAME_SPANS]; /* With another unpaired function of its side. */
    bool is_address, is_malformed, has_type;
} NamePortrait;

void portrait_name(Scope *scope, const Chance *chance, const char *key, NamePortrait *name);

/* The costs of its lines and files: portrait_body.c */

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
} BodyPortrait;

void portrait_body(Scope *scope, const Node *node, BodyPortrait *body);
/* The line that a function starts at, or 0 if that is unknown. */
uint32_t function_start(Scope *scope, const Function *function);

/* Its place in its file, among the functions there that both builds have: portrait_place.c */

typedef struct {
    uint32_t start;
    const Node *around[2]; /* The one before it, and the one after; either may be NULL. */
    uint32_t distances[2]; /* From their starts. With none before it, from the top of the file. */
} PlacePortrait;

/* Its callers and callees, through the links made so far: portrait_calls.c */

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
    NamePortrait name;
    BodyPortrait body;
    PlacePortrait place;
    Neighbours callers, callees;
    uint64_t file; /* A hash, or 0 if it is unknown. */
} Portrait;

typedef VEC(Portrait *) Portraits;

/* Of the open nodes that have a name or an address to go by, whole but for their neighbours. */
Portraits portraits_draw(Scope *scope, const Pool *pool, const Chance *chance);
void portraits_find_namesakes(Scope *scope, const Portraits *portraits);
void portraits_place(Scope *scope, const Pool *pool, const Portraits *portraits);
/* The neighbours last as long as the scope, and hold until the next link is made. */
void portraits_calls(Scope *scope, const Pool *pool, const Portraits *portraits);

#endif
