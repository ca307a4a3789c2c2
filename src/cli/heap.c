#include "cli/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HEAP_STEP_BYTES = 32 << 20, HUGE_PAGE_BYTES = 2 << 20 };

void heap_prepare(void)
{
    mallopt(M_TOP_PAD, HEAP_STEP_BYTES);
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE_BYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP_STEP_BYTES);
    char *start = sbrk(0);
    void *volatile first = malloc(1);
    free(first);
    char *end = sbrk(0);
    size_t lead = -(uintptr_t)start % HUGE_PAGE_BYTES;
    if (end <= start + lead ||
        madvise(start + lead, (size_t)(end - start) - lead, MADV_HUGEPAGE) != 0)
        return;
    /* What lies before the first huge page is set aside, and never touched. */
    static void *volatile set_aside;
    set_aside = malloc(lead);
    (void)set_aside;
}

void heap_share(void)
{
    mallopt(M_ARENA_MAX, 1);
}
