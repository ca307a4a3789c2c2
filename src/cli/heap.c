/* Tunes glibc's heap to avoid page faults, which cost more than parsing does. */
#include "cli/commands.h"

#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef M_TOP_PAD
enum { HEAP_FIRST_BYTES = 512 << 20, HEAP_STEP_BYTES = 32 << 20, HUGE_PAGE_BYTES = 2 << 20 };

/* Only the heap's first step can be marked for huge pages, so it is large. What is never touched
 * takes no memory, but it would count against a limit on addresses. */
static int first_step(void)
{
    struct rlimit addresses;
    bool is_free = getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur == RLIM_INFINITY;
    return is_free ? HEAP_FIRST_BYTES : HEAP_STEP_BYTES;
}

void heap_prepare(void)
{
    mallopt(M_TOP_PAD, first_step());
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE_BYTES);
    mallopt(M_TRIM_THRESHOLD, first_step() + HEAP_STEP_BYTES);
    char *start = sbrk(0);
    void *volatile first = malloc(1);
    free(first);
    mallopt(M_TOP_PAD, HEAP_STEP_BYTES);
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
#else
/* Other C libraries have no such settings. */
void heap_prepare(void)
{
}

void heap_share(void)
{
}
#endif
