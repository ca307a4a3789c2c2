/* What a change of rules does to a history, as `batch --against` shows it. */
#ifndef SYMSIFT_REPORT_REVIEW_H
#define SYMSIFT_REPORT_REVIEW_H

#include "report/document.h"

/* A verdict, a function or a rule, with its cost. */
typedef struct {
    const char *name; /* NULL if there is none. */
    int64_t amount;
} NamedAmount;

/* What one comparison said then, and says now. */
typedef struct {
    const char *id;
    const char *event; /* NULL unless there are several. */
    NamedAmount before, after;
} Flip;

typedef VEC(Flip) Flips;

/* Cost that changed sides because of one rule. */
typedef struct {
    const char *rule;
    int64_t amount; /* The sum of sizes, so that a gain and a loss do not cancel. */
    size_t entries;
    Strings ids;
} RuleShift;

typedef VEC(RuleShift) RuleShifts;

typedef enum {
    SHIFT_EXCUSED, /* From real to noise. */
    SHIFT_NETTED,  /* A rise and a fall that now cancel, in one entry. */
    SHIFT_MADE_REAL,
    SHIFT_KINDS,
} ShiftKind;

typedef struct {
    size_t compared;                /* Comparisons that were judged both then and now. */
    Flips flips;                    /* Of verdicts. */
    Flips causes;                   /* Of the functions that real cost is charged to. */
    RuleShifts shifts[SHIFT_KINDS]; /* Largest first. */
    Strings added;                  /* Judged now, and not in the stored results. */
    Strings lost;                   /* The other way round. */
} Review;

#define SHIFT_BY_INFERENCE "(pairing, with no rule)"

/* Whether cost that was real no longer is. */
bool review_drops_cost(const Review *review);
/* Why a review that lost results does not pass. */
const char *review_lost_words(Scope *scope, const Review *review);
void review_document(Document *document, const Review *review);

#endif
