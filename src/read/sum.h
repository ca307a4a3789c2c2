/* Adds up profiles one at a time, so that each can be freed before the next is read. */
#ifndef SYMSIFT_READ_SUM_H
#define SYMSIFT_READ_SUM_H

#include "base/table.h"
#include "model/profile.h"

typedef struct {
    Scope *scope;
    Profile *profile; /* NULL until something is added. */
    size_t run_count;
    int64_t all_calls;
    Table strings, symbols, rows, calls, call_files;
} ProfileSum;

/* The sum's profile is in `scope`, and needs nothing of `scratch`. */
ProfileSum sum_new(Scope *scope, Scope *scratch);
/* What is added from now on is another run, whose own costs are kept beside the sum. */
void sum_begin_run(ProfileSum *sum);
/* Fails if the part has other events than those before it, or if a sum overflows. */
void sum_add(ProfileSum *sum, const Profile *part);

/* Fails unless the two have the same events, with the same meanings. */
void profiles_check_events(Scope *scope, const Profile *first, const Profile *second);

#endif
