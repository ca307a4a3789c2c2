/* The library that `symsift record` preloads into the programs that it runs. It gives run N of
 * every recording the same heap and the same random bytes.
 *
 * It is linked with no C library, and uses only what glibc and musl both have, so one build loads
 * into the programs of either. Each function in replaced.ld still calls the real one, whose cost
 * thus stays in the profile. The rule `record-preload` excuses what is added here, so keep that
 * work in these files: a call into the C library would be charged to the program. */
#ifndef SYMSIFT_PRELOAD_H
#define SYMSIFT_PRELOAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

/* Every function that a profile can show must be named symsift_..., so the others are inlined. */
#define HELPER static inline __attribute__((always_inline))

/* Has Valgrind call a function outside the program, where nothing is counted, so that long work
 * does not swell the total that a limit is a percentage of. The function takes Valgrind's number
 * for the thread first, returns 1, and may use neither the C library nor thread-local storage. */
#if __has_include(<valgrind/valgrind.h>)
#include <valgrind/valgrind.h>
#define UNCOUNTED(function, a, b, c)                                                               \
    (void)(VALGRIND_NON_SIMD_CALL3(function, a, b, c) || function(0, a, b, c))
#else
#define UNCOUNTED(function, a, b, c) (void)function(0, a, b, c)
#endif

/* The functions that ours stand in front of. */
typedef enum {
    REAL_FILENO,
    REAL_FOPEN,
    REAL_FOPEN64,
    REAL_GETENTROPY,
    REAL_GETENV,
    REAL_GETRANDOM,
    REAL_POSIX_SPAWN,
    REAL_POSIX_SPAWNP,
    REAL_PTHREAD_CREATE,
    REAL_READ,
    REAL_SYSCALL,
    REAL_COUNT
} RealFunction;

void *symsift_real(RealFunction which);
#define REAL(which, like) ((__typeof__(&(like)))symsift_real(which))

/* A system call of our own. It leaves errno alone, and is negative on failure. */
long symsift_kernel(long number, long a, long b, long c, long d, long e);

/* The value of a variable, or NULL. */
char *symsift_setting(const char *name);
size_t symsift_number(const char *name);

/* Whether the run is seeded. If not, the program keeps the system's random bytes. */
bool symsift_is_seeded(void);
void symsift_follow_forks(void);
/* Overwrites random bytes with the next of the calling thread's stream. */
void symsift_overwrite(void *bytes, size_t size);

#endif
