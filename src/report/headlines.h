/* What people are shown of a result's findings: the large ones with their parts, and a count of the
 * rest. Every format for people takes its words from here. */
#ifndef SYMSIFT_REPORT_HEADLINES_H
#define SYMSIFT_REPORT_HEADLINES_H

#include "model/result.h"

/* A line under a finding: a library that it called, its own code, or a source line. Strings that do
 * not apply are "". It reads "AMOUNT LEAD SUBJECT: WHY  SOURCE". */
typedef struct {
    MaybeCount amount;
    const char *lead;    /* Our words: "in", "in its own code", "at line 18". */
    const char *subject; /* From the input: a library's function, or FILE:LINE. */
    const char *why;
    const char *source; /* The text of the line. */
    bool is_line;       /* It shows the cost by place, where the others show it by callee. */
} HeadlinePart;

typedef struct {
    const Finding *finding;
    const char *title;
    const char *place;  /* Its file or, failing that, its crate or library; or "". */
    const char *change; /* "was", "moved from" or "new signature" for a rename; else "". */
    const char *before; /* That name or module, or "". */
    const char *why;    /* "" if a part says it. */
    /* Libraries and its own code, then source lines, which show the same cost again by place. */
    VEC(HeadlinePart) parts;
} Headline;

/* What was left out of a list. */
typedef struct {
    size_t count;
    int64_t amount;
    int64_t largest; /* Without its sign. */
} Fold;

/* The findings of one direction, largest first. */
typedef struct {
    int64_t amount;
    size_t count;
    VEC(Headline) shown;
    Fold rest;
} HeadlineList;

typedef struct {
    HeadlineList slower, faster;
} Headlines;

#define HEADLINES_ALL SIZE_MAX

/* At most so many of each direction, and none for which amount_is_crumb() holds. With
 * HEADLINES_ALL, nothing is folded, and names are in full. */
Headlines headlines_of(Scope *scope, const Result *result, size_t most_slower, size_t most_faster);
/* One finding under a title of the caller's choice. */
Headline headline_of(Scope *scope, const Finding *finding, const char *title, bool is_whole);

/* Whether it is under 1% of the largest of its kind, and so too small for a line of its own. */
bool amount_is_crumb(int64_t amount, int64_t largest);
/* Whether a finding is worth a line of its own. The result's cause always is. */
bool finding_is_notable(const Result *result, const Finding *cause, const Finding *finding);
void fold_add(Fold *fold, int64_t amount);
/* "1 more", or "3 more, none above 120". */
const char *fold_words(Scope *scope, Fold fold);

#endif
