/* The parts that the documents of results are built from. Private to this folder. Where a function
 * takes `first`, that is the result of a comparison's first event. */
#ifndef SYMSIFT_REPORT_PARTS_H
#define SYMSIFT_REPORT_PARTS_H

#include "report/results.h"
#include "report/topics.h"
#include "report/verdict.h"

/* comparison.c */

/* Fills a view with the report of one comparison. A page gets further views for other events. */
void comparison_add(Block *view, const Result *first);
/* "Instruction counts: OUTCOME". The event is NULL if there are several. */
void comment_add_header(Block *view, const char *event, const char *outcome);
void gate_add_remarks(Block *view, Strings reasons, Strings doubts, Strings warnings);

/* suite.c */

void suite_add(Block *view, const Results *results);
/* "9 scenarios: 2 slower, 7 within limits" */
const char *suite_title(Scope *scope, const size_t counts[VERDICTS]);

/* sections.c */

typedef struct {
    const Result *result;         /* The one that all topics are of; NULL for a suite. */
    const char *const *addresses; /* Of a suite's scenarios, if they have views. */
    bool names_event;             /* The sections of several events stand together... */
    bool omits_netted;            /* ...of which only the first lists renames and moves. */
    bool is_faster;               /* What got faster is the news. */
} SectionOptions;

/* What got slower and faster, and what was not judged. */
void sections_add(Block *view, const Topics *topics, const SectionOptions *options);

/* clusters.c */

Block *cluster_add_row(Block *section, const Topic *topic, const SectionOptions *options);

/* functions.c */

/* Whether a change is worth a colour. */
bool amount_matters(const Result *result, int64_t amount);
/* A finding with its reason and, as far as there is room, its library calls and lines. */
Block *finding_add_row(Block *section, const Topic *topic, bool matters);
/* The same with only its reason, in a few words. */
Block *finding_add_short_row(Block *section, const Topic *topic, bool matters);
/* Fillers for a row, with all that is known of a Finding or an Entry. */
void finding_add_details(Block *row, const void *subject);
void entry_add_details(Block *row, const void *subject);
/* "NAME (FILE:LINE)" */
const char *rule_words(Scope *scope, const Citation *rule);

/* figures.c. Each adds nothing if it has nothing to show. */

void figures_add_events(Block *view, const Result *first);
void figures_add_waterfall(Block *view, const Result *result);
void figures_add_flame_graph(Block *view, const Result *result);
void figures_add_functions(Block *view, const Result *result);

/* annotations.c */

void annotations_add(Block *view, const Results *results);

#endif
