/* A suite's findings, moves and causes, each once however many scenarios show it. */
#ifndef SYMSIFT_REPORT_DIGEST_H
#define SYMSIFT_REPORT_DIGEST_H

#include "report/headlines.h"
#include "report/renames.h"

/* One thing, as it is in the scenario where it is largest. */
typedef struct {
    const char *key;
    int64_t amount;
    size_t scenarios;
    const Headline *finding; /* One of these three is set. */
    const Move *move;
    const Cause *cause;
} Topic;

typedef VEC(Topic) Topics;

/* Each list is largest first. */
typedef struct {
    Topics slower, faster, moves, causes;
    Strings main_causes; /* By result: the title of its largest finding, or "". */
    Strings warnings;
} Digest;

Digest digest_of(Scope *scope, const Results *results);

#endif
