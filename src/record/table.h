/* The file that the processes of one run share, so that each keeps its identity across exec().
 * `record` makes it, full of zeros, and preload/streams.c uses it. */
#ifndef SYMSIFT_RECORD_TABLE_H
#define SYMSIFT_RECORD_TABLE_H

#include <stdint.h>

typedef struct {
    uint32_t pid;
    uint32_t programs; /* How many it has run. */
    uint64_t spawned;  /* How many children it has had, other than by fork(). */
    uint64_t identity;
} ProcessSlot;

enum { PROCESS_SLOTS = 16384, PROCESS_TABLE_BYTES = PROCESS_SLOTS * sizeof(ProcessSlot) };

#endif
