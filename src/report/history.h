/* The document of a batch or a series: a summary, each scenario's course, and followed functions.
 */
#ifndef SYMSIFT_REPORT_HISTORY_H
#define SYMSIFT_REPORT_HISTORY_H

#include "history/store.h"
#include "report/causes.h"
#include "report/document.h"
#include "report/verdict.h"

typedef struct {
    const History *history;
    size_t verdicts[VERDICTS]; /* By the worst among a comparison's events. */
    size_t false_alarms;       /* The raw change was a rise, and the judged one was not. */
    size_t masked;             /* The other way round. */
    const Followed *followed;  /* NULL without --follow. */
} HistoryReport;

void history_report_count(HistoryReport *report, const Result *result);
/* A page needs the history's points, each with the summary that step_summarise() gives. */
void history_document(Document *document, const HistoryReport *report);
/* Why --follow shows nothing; or NULL. */
const char *followed_note(Scope *scope, const HistoryReport *report);
/* The line that a terminal shows meanwhile. */
const char *history_progress_words(Scope *scope, size_t done, const HistoryPlace *latest);

/* ---- history_steps.c ---- */

/* A finding, a cause of noise or a rename, in a few words. */
typedef struct {
    const char *title; /* NULL if there is none. */
    int64_t amount;
} StepItem;

typedef struct {
    VEC(StepItem) largest;
    size_t count; /* Of all. */
} StepItems;

/* What a page says of one comparison in one event, once its result is gone. */
typedef struct StepSummary {
    const char *id;
    const char *base_id;     /* NULL unless the scenario was renamed here. */
    const char *base_commit; /* NULL outside a series. */
    const char *error;
    Verdict verdict;
    GateVerdict gate;
    Grade main_grade; /* Of its main noise. */
    const char *cause_key;
    StepItem main_cause, main_noise;
    StepItems findings, renames;
    Strings warnings, gate_reasons;
    Strings gate_doubts; /* Only if the gate is undecided. */
} StepSummary;

const StepSummary *step_summarise(Scope *keep, const HistoryPlace *place, const Result *result);

/* The rest is for the files of this document. */

/* One scenario in one event, as it is shown. */
typedef struct {
    const History *history;
    const Track *track;
    bool is_mixed; /* It joins unrelated comparisons, whose sum means nothing. */
    Phrase title;
    const char *address;
} Course;

typedef VEC(LargeStep) StepList;

const char *track_unit(const Track *track);
/* The track's largest steps and, if it kept its points, all the others that have a change. */
StepList steps_by_size(Scope *scope, const Track *track);
void add_large_step(Block *section, const Course *course, const LargeStep *step);
/* A view that leads back to the overview, and is filled when a writer comes to it. */
void add_history_view(Block *top, Phrase title, const char *address, BlockFiller fill,
                      const void *subject);
/* "v3", "v1..v3" if the change may be that of a commit between, or the comparison's id. */
const char *label_words(Scope *scope, StepLabel label);
/* Whether a step is large enough to be coloured. */
bool point_matters(const Point *point);
/* A chart with no points yet. All have one axis, so that they line up. */
Chart *add_history_chart(Block *view, const History *history, const char *address);
/* `level_title` names the line, and is NULL for none. */
void add_steps_chart(Block *view, const History *history, const Track *track, const char *address,
                     const char *level_title);
void add_steps_table(Block *view, const History *history, const Track *track);
/* Errors, gates' reasons and warnings: each once for a track, with the first step that has it. */
void add_steps_remarks(Block *view, Tracks tracks);
/* "1 unreadable, 2 with warnings", or "". */
const char *steps_marks_words(Scope *scope, const Track *track);
/* Its latest step has no run, or one that cannot be read, so its figures are not current. */
bool track_has_ended(const Track *track);
/* "missing since v4; was load", or "": what became of the scenario. */
const char *track_fate_words(Scope *scope, const Track *track);
/* "3 renames, such as a::{old => new} in v3", which is the latest; or "". */
const char *track_rename_words(Scope *scope, const Track *track);
/* What a search finds the scenario by: its steps' renames, and whether a gate failed. */
const char *track_keywords(Scope *scope, const Track *track);

/* ---- history_drift.c ---- */

/* "The drift gate failed for 1 of 2 scenarios"; NULL if it held none back. */
const char *drift_gate_words(Scope *scope, const History *history);
/* Why it did not pass, and the commits that are to blame. Nothing if it did. */
void add_drift_gate(Block *view, const Course *course);
/* Each step of a series by its own gates. A result at the last commit also bears the drift's. */
void count_step_verdicts(Scope *scope, const History *history, size_t counts[VERDICTS]);

/* ---- history_followed.c ---- */

void add_followed_list(Block *top, const HistoryReport *report);
/* On a page: charts in the overview, and a view of each function. */
void add_followed_charts(Block *top, const HistoryReport *report);

#endif
