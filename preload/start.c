/* What happens before main(), and the ways to the C library, the kernel and the environment. */
#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "preload.h"

enum {
    AT_RANDOM_BYTES = 16,
    UNIT = 16,        /* Of the heap's alignment. */
    SMALL_PLACES = 4, /* Any four runs in a row differ in their heap's units, modulo this. */
};

static bool has_started;

/* Another library's constructor may run before ours, so each is also found on demand. */
void *symsift_real(RealFunction which)
{
    static const char *const names[REAL_COUNT] = {
        [REAL_FILENO] = "fileno",
        [REAL_FOPEN] = "fopen",
        [REAL_FOPEN64] = "fopen64",
        [REAL_GETENTROPY] = "getentropy",
        [REAL_GETENV] = "getenv",
        [REAL_GETRANDOM] = "getrandom",
        [REAL_POSIX_SPAWN] = "posix_spawn",
        [REAL_POSIX_SPAWNP] = "posix_spawnp",
        [REAL_PTHREAD_CREATE] = "pthread_create",
        [REAL_READ] = "read",
        [REAL_SYSCALL] = "syscall",
    };
    static void *found[REAL_COUNT];
    if (!found[which])
        found[which] = dlsym(RTLD_NEXT, names[which]);
    return found[which];
}

long symsift_kernel(long number, long a, long b, long c, long d, long e)
{
#ifdef __x86_64__
    register long r10 __asm__("r10") = d;
    register long r8 __asm__("r8") = e;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8)
                     : "rcx", "r11", "memory");
    return number;
#else
    int error = errno;
    long result = REAL(REAL_SYSCALL, syscall)(number, a, b, c, d, e);
    errno = error;
    return result;
#endif
}

static long symsift_search(long thread, char **variables, const char *name, char **value)
{
    (void)thread;
    for (; variables && *variables && !*value; variables++) {
        size_t same = 0;
        while (name[same] && (*variables)[same] == name[same])
            same++;
        if (same && !name[same] && (*variables)[same] == '=')
            *value = *variables + same + 1;
    }
    return 1;
}

char *symsift_setting(const char *name)
{
    char *value = NULL;
    UNCOUNTED(symsift_search, environ, name, &value);
    return value;
}

/* What a search costs depends on where the name stands, and on those that begin like it. So each
 * is charged as one for a name like no other, which depends only on the number of variables. An
 * allocator asks while it starts, before us, and dlsym() might then call it again. */
char *symsift_getenv(const char *name)
{
    if (has_started)
        REAL(REAL_GETENV, getenv)("??");
    return symsift_setting(name);
}

size_t symsift_number(const char *name)
{
    size_t number = 0;
    for (const char *digit = symsift_setting(name); digit && *digit; digit++)
        number = number * 10 + (size_t)(*digit - '0');
    return number;
}

/* NULL under any other C library. */
const char *gnu_get_libc_version(void) __attribute__((weak));

/* musl keeps small blocks in groups of one size, which a large block leaves where they are. So some
 * of each size are taken. Its sizes are at least a unit apart, and about an eighth. */
HELPER void move_small_blocks(size_t count)
{
    enum { SMALLEST = 8, LARGEST = 1024 };
    static void *volatile block;
    for (size_t size = SMALLEST; size<LARGEST; size += size / 8> UNIT ? size / 8 : UNIT)
        for (size_t i = 0; i < count; i++)
            block = malloc(size);
    (void)block;
}

/* A block that is taken first moves every later one. Nothing in the environment can do that. */
HELPER void move_heap(void)
{
    static void *volatile block;
    size_t size = symsift_number("SYMSIFT_HEAP");
    if (!size || block)
        return;
    block = malloc(size);
    if (!gnu_get_libc_version)
        move_small_blocks(size / UNIT % SMALL_PLACES);
}

/* A thread that wakes another is often thrown off its processor for it, at a point that luck
 * picks. Under this policy it runs on. It gets the same share of the machine, on every processor.
 */
HELPER void steady_threads(void)
{
    int priority = 0;
    if (symsift_kernel(SYS_sched_getscheduler, 0, 0, 0, 0, 0) == SCHED_OTHER)
        symsift_kernel(SYS_sched_setscheduler, 0, SCHED_BATCH, (long)&priority, 0, 0);
}

__attribute__((constructor)) static void symsift_start(void)
{
    /* Done now, the loader's search costs every program the same, whichever it goes on to call. */
    for (RealFunction which = 0; which < REAL_COUNT; which++)
        if (!symsift_real(which))
            dlerror(); /* Or the program would find our error. */
    has_started = true;
    move_heap();
    steady_threads();
    if (!symsift_is_seeded())
        return;
    symsift_follow_forks();
    void *at_random = (void *)getauxval(AT_RANDOM); // NOLINT(performance-no-int-to-ptr)
    if (at_random)
        symsift_overwrite(at_random, AT_RANDOM_BYTES);
}
