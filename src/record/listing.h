/* Reads the list of benchmarks that a harness prints. */
#ifndef SYMSIFT_RECORD_LISTING_H
#define SYMSIFT_RECORD_LISTING_H

#include "rules/harness.h"

typedef struct {
    const char *name;
    bool is_disabled;
    /* The rest is for a benchmark that is a program of its own. */
    Strings command;
    const char *directory;
    Strings variables;
    bool may_fail;   /* Its harness does not judge it by an exit status of 0. */
    bool runs_alone; /* It shares something, and so cannot run beside another. */
} Listed;

typedef VEC(Listed) BenchmarkList;

/* `program` names the one that printed it, for messages. */
BenchmarkList listing_read(Scope *scope, const Harness *harness, const char *program,
                           const char *printed);

#endif
