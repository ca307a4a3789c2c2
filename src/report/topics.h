/* Chooses what the sections of a report list: findings, renames, moved work and causes of noise.
 * In a suite each comes once, however many scenarios show it. */
#ifndef SYMSIFT_REPORT_TOPICS_H
#define SYMSIFT_REPORT_TOPICS_H

#include "report/causes.h"
#include "report/limits.h"
#include "report/renames.h"

typedef enum {
    TOPIC_SLOWER,
    TOPIC_FASTER,
    TOPIC_RENAMED,
    TOPIC_MOVED,
    TOPIC_NOISE,
    TOPIC_KINDS,
} TopicKind;

/* It is taken from the scenario where it is largest. */
typedef struct Topic {
    int64_t amount;
    const Cluster *cluster;
    const Finding *finding; /* The cluster's lead, or a member. One of these four is set. */
    const Renaming *renaming;
    const Entry *mover;
    const Cause *cause;
    bool is_notable;      /* In some scenario it is worth a line. */
    bool is_blamed;       /* It is the cause of a scenario that is slower or failed. */
    const Result *result; /* That scenario's result for the event... */
    size_t scenario;      /* ...and its place among the results. */
    size_t scenarios;
    size_t number;             /* In the order in which they were met. */
    const char *title;         /* For a function that is shown, or the head of a rework. */
    VEC(struct Topic) members; /* Of a cluster that is shown as a rework: its lead comes first. */
} Topic;

typedef struct {
    VEC(Topic) shown; /* Largest first. On a page, those that the rest opens to follow... */
    size_t in_sight;  /* ...so many. */
    Fold rest;        /* All that are not in sight... */
    Fold beyond;      /* ...and those of them that are not shown even then. */
    Fold all;
    size_t reworks; /* Among all. */
} TopicList;

typedef struct {
    const char *event; /* NULL if nothing was compared. */
    TopicList lists[TOPIC_KINDS];
    Strings main_causes; /* By result: the title of its leading cause, or "". */
} Topics;

/* For the event at this place in each result's list. */
Topics topics_of(Scope *scope, const Results *results, size_t event, const Room *room);

/* Whether a finding is worth a line of its own. The result's cause always is. */
bool finding_is_notable(const Result *result, const Finding *cause, const Finding *finding);

#endif
