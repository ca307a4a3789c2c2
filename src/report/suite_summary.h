/* A suite's findings, renames and causes of noise, each once however many scenarios show it. */
#ifndef SYMSIFT_REPORT_SUITE_SUMMARY_H
#define SYMSIFT_REPORT_SUITE_SUMMARY_H

#include "report/causes.h"
#include "report/headlines.h"
#include "report/netted.h"

/* A finding, rename or cause of noise, taken from the scenario where it is largest. */
typedef struct {
    const char *key;
    int64_t amount;
    size_t scenarios;
    const Result *result;   /* That scenario's result for the event. */
    const Finding *finding; /* One of these three is set. */
    const Renaming *renaming;
    const Cause *cause;
    bool is_notable;   /* In some scenario it is worth a line. */
    bool is_blamed;    /* It is the cause of a scenario that is slower or failed. */
    const char *title; /* For a finding that is shown. */
} Topic;

/* Largest first. */
typedef struct {
    VEC(Topic) shown;
    Fold rest;
} Topics;

typedef struct {
    const char *event; /* NULL if nothing was compared. */
    Topics slower, faster, renamings, causes;
    Strings main_causes; /* By result: the title of its leading cause, or "". */
} Digest;

/* For the event at this place in each result's list, with at most so many of each kind of topic. */
Digest digest_of(Scope *scope, const Results *results, size_t event, size_t most);
/* Each warning once. */
Strings digest_warnings(Scope *scope, const Results *results);

#endif
