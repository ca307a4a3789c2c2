/* What speaks for and against two functions being one. docs/pairing.md explains the method. */
#ifndef SYMSIFT_MODEL_EVIDENCE_H
#define SYMSIFT_MODEL_EVIDENCE_H

#include <stdint.h>

#include "base/scope.h"

/* Each feature, and the sign that scripts/fit may give its weight: 1, -1, or 0 for either.
 * "Rarity" is in bits: 10 for what one function in 1,024 of this profile has. A "share" runs from
 * 0 to 1. Swapping the two functions changes no feature. */
#define FEATURE_LIST(X)                                                                            \
    X(START, 0)             /* Always 1: the odds before any evidence. */                          \
    X(NEAR_CUT, -1)         /* One may only have slipped under a table's cut-off. */               \
    X(IN_DIFF, -1)          /* A diff does not show that either one vanished. */                   \
    X(RUNS_ON, -1)          /* One of them runs in both builds, so only its change is compared. */ \
    X(ADDRESSES, 0)         /* Neither has a name. */                                              \
    X(ONE_ADDRESS, 0)       /* Only one has. */                                                    \
    X(SAME_PATH, 1)         /* The names differ only in generics or parameters. */                 \
    X(ONLY_PATH, 1)         /* And no other unpaired function has that path. */                    \
    X(ONLY_METHOD, 1)       /* Other paths, alone with one type and last part. */                  \
    X(SAME_LEAF, 1)         /* The same last part. */                                              \
    X(ONLY_LEAF, 1)         /* And no other unpaired function has it. */                           \
    X(LEAF_RARITY, 1)       /* Of the words that both last parts have. */                          \
    X(LEAF_WORDS, 1)        /* Their share. */                                                     \
    X(LEAF_LETTERS, 1)      /* The share of pairs of letters, where the last parts differ. */      \
    X(LEAF_KEPT, 1)         /* One last part has all the words of the other. */                    \
    X(SAME_OWNER, 1)        /* The same module and type. */                                        \
    X(SAME_TYPE, 1)         /* The share of the words of the types. */                             \
    X(OTHER_TYPE, -1)       /* The rest of that share. */                                          \
    X(ONE_TYPE, 0)          /* One is a method, and the other is not. */                           \
    X(OTHER_MODULE, -1)     /* The share of words that the modules do not have in common. */       \
    X(OTHER_TRAIT, -1)      /* As OTHER_MODULE, for traits. */                                     \
    X(OTHER_ARGUMENTS, -1)  /* As OTHER_MODULE, for generics and parameters: among instances... */ \
    X(NEW_ARGUMENTS, -1)    /* ...where ONLY_PATH holds... */                                      \
    X(OTHER_SIGNATURE, -1)  /* ...and where the last parts differ. */                              \
    X(RARE_ARGUMENT, -1)    /* Among instances: the rarest word that only one has. */              \
    X(OTHER_DIGITS, -1)     /* The paths differ only in digits, as crc32 and crc64 do. */          \
    X(SAME_COST, 1)         /* Exactly. */                                                         \
    X(COST_RARITY, 1)       /* Of that equal cost. */                                              \
    X(NEAR_COST, 1)         /* The rarity of a cost as near as this, where they differ. */         \
    X(OTHER_COST, -1)       /* The logarithm of their ratio. */                                    \
    X(SAME_FILE, 1)         /* The rarity of the source file of both. */                           \
    X(OTHER_FILE, -1)       /* Both source files are known, and differ. */                         \
    X(OTHER_OBJECT, -1)     /* Both binaries are known, and differ. */                             \
    X(FILE_COSTS, 1)        /* In how many inlined files their costs are equal. */                 \
    X(SAME_FILES, 1)        /* The share of inlined files that both have. */                       \
    X(OTHER_FILES, -1)      /* The rest of that share. */                                          \
    X(LINE_RARITY, 1)       /* Of the longest common subsequence of their lines' costs. */         \
    X(LINE_COSTS, 1)        /* Its share. */                                                       \
    X(OTHER_LINE_COSTS, -1) /* The rest of that share. */                                          \
    X(SAME_LAYOUT, 1)       /* The share of lines that run in both, once the starts are level. */  \
    X(OTHER_LAYOUT, -1)     /* The rest of that share. */                                          \
    X(SAME_START, 1)        /* They start as far from a function that both builds have. */         \
    X(SAME_GAP, 1)          /* They stand between the same two such functions. */                  \
    X(OTHER_GAP, -1)        /* They are in one file, and do not. */                                \
    X(CALLS_RARITY, 1)      /* Of their number of calls, if that is equal. */                      \
    X(SAME_EACH, 1)         /* Other numbers of calls: the rarity of so near a cost per call. */   \
    X(OTHER_CALLERS, -1)    /* The share of callers that only one has. */                          \
    X(CALLEES, 1)           /* How many functions both call equally often. */                      \
    X(OTHER_CALLEES, -1)    /* The share of callees that only one has. */                          \
    X(SAME_SLOT, 1)         /* A caller calls both between the same two other callees. */          \
    X(ONLY_SLOT, 1)         /* And calls no other unpaired function there. */                      \
    X(SLOT_CALLS, 1)        /* And calls both equally often, though other callers do not. */       \
    X(VOTES, 1)             /* How many other pairs made every replacement that this one does. */  \
    X(SOME_VOTES, 1)        /* The share of its replacements that other pairs made. */             \
    X(OWNER_VOTES, 1)       /* How many went between the same two modules or types. */             \
    X(FILE_VOTES, 1)        /* How many went between the same two files. */

#define FEATURE_CONSTANT(name, sign) FEATURE_##name,
typedef enum { FEATURE_LIST(FEATURE_CONSTANT) FEATURES } Feature;

/* A multiple of 8, so that the compiler sums the points with vector instructions. */
enum { FEATURE_ROOM = (FEATURES + 7) / 8 * 8 };

/* The features from this one on depend on the links made so far. */
#define FIRST_CHANGING_FEATURE FEATURE_OTHER_CALLERS

/* Values and scores are integers, so that no verdict depends on how a machine rounds. */
enum { FEATURE_ONE = 64, SCORE_BIT = 100 * FEATURE_ONE };

/* What the input shows of two functions beyond names, files and costs: a set of these. Each set has
 * weights of its own, since the less an input shows, the more rests on each thing that it does. */
enum { SHOWS_LINES = 1, SHOWS_CALLS = 2, SHOWS_SETS = 4 };

/* Two spellings of one thing. */
typedef struct {
    const char *from;
    const char *to;
} Rename;

typedef VEC(Rename) Renames;

/* What keeps two functions apart, whatever their score. */
typedef enum {
    OBJECTION_NONE,
    OBJECTION_ONLY_COST, /* Too little agrees beside their costs: see pair/score/score.c. */
    OBJECTION_SIBLINGS,  /* Most pairs that make the same replacement differ in cost. */
} Objection;

typedef struct {
    int16_t values[FEATURE_ROOM];
    unsigned shows;
    Objection objection;
    int score; /* The logarithm of the odds that they are one function, against no partner. */

    /* The counts behind some of the features, for a reader to check. */
    int64_t costs[2], calls[2]; /* By side, in the event that was paired on. */
    uint32_t equal_lines, compared_lines, equal_files, callers, callees, votes;
    Rename
        voted; /* The replacement that has those votes; NULLs for a distance between addresses. */
} Evidence;

#endif
