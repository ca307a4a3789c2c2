/* The verdict on one function, or on a few that were paired. */
#ifndef SYMSIFT_MODEL_ENTRY_H
#define SYMSIFT_MODEL_ENTRY_H

#include "model/link.h"

typedef enum { LABEL_REAL, LABEL_RENAMED, LABEL_NOISE } Label;

typedef struct {
    const char *function;
    const char *file;
    MaybeCount cost[SIDES];
    MaybeCount calls[SIDES];
    int64_t delta;
} EntryRow;

/* The cost that one rule excused in one entry. */
typedef struct {
    const Citation *rule;
    const char *kind;
    const char *evidence;
    int64_t amount;
    Grade grade;
} Excuse;

/* The program's function behind a change in a library's cost. */
typedef struct {
    const char *function; /* NULL if there is none. */
    const char *library;
    int64_t calls; /* The change in its calls to the library. */
} Culprit;

typedef struct {
    Label label;
    const char *name;
    const char *base_name; /* NULL unless the function had another name in the base. */
    const char *key;       /* The same two, normalised. */
    const char *base_key;
    const char *file;
    int64_t delta, real, noise;
    int64_t renamed;
    int64_t moved; /* Work that moved between it and its callers or callees. */
    Match match;
    bool is_sure; /* Its rename can vouch for the same in another scenario. */
    const char *reason;
    const char *note; /* The reason in a few words, or "". */
    Citations rules;
    Citations near_misses;
    Citations shaped_by; /* Rules that touched it without deciding: rewrites and libraries. */
    VEC(Excuse) excuses;
    VEC(EntryRow) rows;
    Culprit culprit;
} Entry;

const char *label_word(Label label);
const char *grade_word(Grade grade);
/* NULL for MATCH_NONE. */
const char *match_word(Match match);
/* The excuse of the largest amount, or NULL. */
const Excuse *entry_main_excuse(const Entry *entry);

#endif
