/* Noise as people are shown it: one cause for each kind of excuse, with its grade. */
#ifndef SYMSIFT_REPORT_CAUSES_H
#define SYMSIFT_REPORT_CAUSES_H

#include "model/result.h"
#include "report/document.h"

typedef struct {
    const char *title;    /* The rule's summary, and the grade. */
    const Citation *rule; /* This and the evidence are those of its largest part. */
    const char *evidence;
    Grade grade;
    int64_t amount;
    int64_t largest;
    size_t functions;
    bool has_more_rules; /* Rules with one summary, such as learned ones, are one cause. */
} Cause;

typedef VEC(Cause) Causes;

/* Largest first. */
Causes causes_of(Scope *scope, const Result *result);
bool cause_holds(const Cause *cause, const Excuse *excuse);
/* "of which -26 is presumed", "all of it presumed", or "". */
const char *presumed_words(Scope *scope, const Totals *totals);

typedef struct {
    bool has[GRADE_STATED + 1];
} GradeSet;

/* For a page: what each of those grades means. */
void grades_explain(Block *parent, GradeSet grades);

#endif
