/* The verdict on one comparison. A result owns all that it points to, except citations, so the
 * profiles can be freed while it lives. */
#ifndef SYMSIFT_MODEL_ENTRY_H
#define SYMSIFT_MODEL_ENTRY_H

#include "model/link.h"

/* The version of the JSON form of a result. */
#define RESULT_SCHEMA 1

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

typedef struct {
    const char *path;
    const char *format;
    MaybeCount total;
    int64_t listed;
} InputSummary;

typedef struct {
    MaybeCount side[SIDES];
    int64_t delta, real, noise, unlisted, slower, faster, renamed;
} Totals;

typedef struct {
    bool is_on;
    Limit above; /* The limit that the judged cost was held to, if any. */
    Strings reasons;
} Gate;

typedef enum { STATUS_COMPARED, STATUS_NEW, STATUS_MISSING, STATUS_ERROR } Status;

typedef struct {
    const char *id; /* NULL outside a suite or a batch. */
    Status status;
    const char *error;
    const char *meta; /* JSON to echo, or NULL. */
    const char *rules_digest;
    const char *event;
    VEC(InputSummary) inputs;
    Totals totals;
    MaybeCount base_total; /* What percentages are of. */
    VEC(Entry) entries;
    Strings warnings;
    Strings suspicions; /* The warnings that also fail a gate. */
    Gate gate;
} Result;

typedef VEC(const Result *) Results;

/* What a gate judges: everything that is not explained. */
int64_t result_judged(const Result *result);
bool result_failed_gate(const Result *result);
/* The warnings that are not also reasons why the gate failed. */
Strings result_other_warnings(Scope *scope, const Result *result);
/* "slower", "faster" or "unchanged" for this judged cost. */
const char *verdict_word(int64_t judged);
const char *label_word(Label label);
/* NULL for MATCH_NONE. */
const char *match_word(Match match);
const char *status_word(Status status);
/* The excuse of the largest amount, or NULL. */
const Excuse *entry_main_excuse(const Entry *entry);

#endif
