/* A stream of bytes for each thread of each process.
 *
 * No two may draw the same bytes, or their temporary files and their keys would collide. Nor may a
 * stream depend on a process's number or on who ran first. So each has an identity that comes from
 * its place in the family: the second thread of the first child of run 3. */
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "preload.h"
#include "record/table.h"

typedef struct {
    uint64_t identity; /* 0 until it has one. */
    uint64_t drawn;
    uint64_t children; /* Threads and forks. */
} Stream;

/* The other models of thread-local storage call the loader. */
static _Thread_local Stream stream __attribute__((tls_model("initial-exec")));

static struct {
    bool has_started;
    uint64_t seed; /* 0 if the run is not seeded. */
    ProcessSlot *table;
    long pid;
    uint64_t identity;
    uint64_t strays; /* Threads that pthread_create() did not start. */
} process;

/* What is derived from one identity for different purposes must differ. */
typedef enum { FOR_BYTES, FOR_CHILD, FOR_SPAWN, FOR_PROGRAM, FOR_STRAY, PURPOSES } Purpose;

/* The mixing function of SplitMix64. */
HELPER uint64_t mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

HELPER uint64_t derive(uint64_t identity, Purpose purpose, uint64_t count)
{
    return mix(identity + (count * PURPOSES + purpose + 1) * 0x9E3779B97F4A7C15U);
}

HELPER long own_pid(void)
{
    return symsift_kernel(SYS_getpid, 0, 0, 0, 0, 0);
}

/* Slot 0 stands for every parent that has none of its own, such as `record`. */
HELPER ProcessSlot *slot_of(long pid)
{
    return &process.table[1 + pid % (PROCESS_SLOTS - 1)];
}

/* Gives a process its identity, unless it has one. The child and its parent may both try. */
HELPER ProcessSlot *adopt(long pid, long parent_pid)
{
    ProcessSlot *slot = slot_of(pid);
    if (__atomic_exchange_n(&slot->pid, (uint32_t)pid, __ATOMIC_SEQ_CST) == pid)
        return slot;
    ProcessSlot *parent = slot_of(parent_pid);
    if (parent->pid != parent_pid)
        parent = process.table;
    uint64_t elders = __atomic_fetch_add(&parent->spawned, 1, __ATOMIC_SEQ_CST);
    slot->identity = derive(parent->identity + process.seed, FOR_SPAWN, elders);
    return slot;
}

HELPER void become(long pid, uint64_t identity)
{
    process.pid = pid;
    process.identity = identity;
    process.strays = 0;
    stream = (Stream){.identity = identity};
}

HELPER void identify_process(long pid)
{
    if (!process.table) { /* The bytes will not repeat, which is better than a collision. */
        become(pid, derive(process.seed, FOR_PROGRAM, (uint64_t)pid));
        return;
    }
    ProcessSlot *slot = adopt(pid, symsift_kernel(SYS_getppid, 0, 0, 0, 0, 0));
    become(pid, derive(slot->identity, FOR_PROGRAM, slot->programs++));
}

HELPER ProcessSlot *table_map(const char *path)
{
    long file = symsift_kernel(SYS_openat, AT_FDCWD, (long)path, O_RDWR | O_CLOEXEC, 0, 0);
    if (file < 0)
        return NULL;
    void *table = mmap(NULL, PROCESS_TABLE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, (int)file, 0);
    symsift_kernel(SYS_close, file, 0, 0, 0, 0);
    return table == MAP_FAILED ? NULL : table;
}

bool symsift_is_seeded(void)
{
    if (!process.has_started && symsift_setting("SYMSIFT_SEED")) {
        process.has_started = true;
        process.seed = symsift_number("SYMSIFT_SEED");
        if (process.seed) {
            process.table = table_map(symsift_setting("SYMSIFT_TABLE"));
            identify_process(own_pid());
        }
    }
    return process.seed != 0;
}

HELPER Stream *own_stream(void)
{
    long pid = own_pid();
    if (pid != process.pid) /* A child of clone() or _Fork(), which run no handlers. */
        identify_process(pid);
    if (!stream.identity)
        stream.identity = derive(process.identity, FOR_STRAY,
                                 __atomic_fetch_add(&process.strays, 1, __ATOMIC_SEQ_CST));
    return &stream;
}

static long symsift_draw(long thread, Stream *from, unsigned char *at, size_t size)
{
    (void)thread;
    for (; size >= sizeof(uint64_t); at += sizeof(uint64_t), size -= sizeof(uint64_t)) {
        uint64_t word = derive(from->identity, FOR_BYTES, from->drawn++);
        __builtin_memcpy(at, &word, sizeof word);
    }
    for (size_t i = 0; i < size; i++)
        at[i] = (unsigned char)derive(from->identity, FOR_BYTES, from->drawn++);
    return 1;
}

void symsift_overwrite(void *bytes, size_t size)
{
    if (!symsift_is_seeded())
        return;
    Stream *own = own_stream();
    UNCOUNTED(symsift_draw, own, bytes, size);
}

static void symsift_count_child(void)
{
    own_stream()->children++;
}

HELPER uint64_t newest_child(void)
{
    return derive(stream.identity, FOR_CHILD, stream.children);
}

static void symsift_forked(void)
{
    become(own_pid(), newest_child());
    if (process.table)
        *slot_of(process.pid) = (ProcessSlot){(uint32_t)process.pid, .identity = process.identity};
}

/* glibc keeps pthread_atfork() in a static library, as a call of the first of these. */
typedef void Handler(void);
int glibc_atfork(Handler *before, Handler *in_parent, Handler *in_child,
                 void *object) __asm__("__register_atfork") __attribute__((weak));
int posix_atfork(Handler *before, Handler *in_parent, Handler *in_child) __asm__("pthread_atfork")
    __attribute__((weak));

void symsift_follow_forks(void)
{
    if (glibc_atfork)
        glibc_atfork(symsift_count_child, NULL, symsift_forked, NULL);
    else if (posix_atfork)
        posix_atfork(symsift_count_child, NULL, symsift_forked);
}

/* Left to themselves, children that are spawned in a row would be numbered as they get to run. */
HELPER int spawn(RealFunction which, pid_t *pid, const char *path, const void *actions,
                 const void *attributes, char *const *words, char *const *variables)
{
    pid_t child = 0;
    pid = pid ? pid : &child;
    int error = REAL(which, posix_spawn)(pid, path, actions, attributes, words, variables);
    if (!error && process.table)
        adopt(*pid, own_pid());
    return error;
}

int symsift_posix_spawn(pid_t *pid, const char *path, const void *actions, const void *attributes,
                        char *const *words, char *const *variables)
{
    return spawn(REAL_POSIX_SPAWN, pid, path, actions, attributes, words, variables);
}

int symsift_posix_spawnp(pid_t *pid, const char *path, const void *actions, const void *attributes,
                         char *const *words, char *const *variables)
{
    return spawn(REAL_POSIX_SPAWNP, pid, path, actions, attributes, words, variables);
}

/* What a new thread is handed. malloc() would give it an arena that it might never have needed. */
typedef struct {
    bool is_taken;
    uint64_t identity;
    void *(*routine)(void *);
    void *argument;
} Birth;

enum { MOST_BIRTHS = 512 }; /* At one time. Valgrind allows 500 threads by default. */

HELPER Birth *birth_take(void)
{
    static Birth births[MOST_BIRTHS];
    for (size_t i = 0; i < MOST_BIRTHS; i++)
        if (!__atomic_test_and_set(&births[i].is_taken, __ATOMIC_ACQUIRE))
            return &births[i];
    return NULL;
}

static void *symsift_thread(void *argument)
{
    Birth *handed = argument;
    Birth birth = *handed;
    __atomic_clear(&handed->is_taken, __ATOMIC_RELEASE);
    stream.identity = birth.identity;
    return birth.routine(birth.argument);
}

int symsift_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                           void *(*routine)(void *), void *argument)
{
    Birth *birth = symsift_is_seeded() ? birth_take() : NULL;
    if (!birth)
        return REAL(REAL_PTHREAD_CREATE, pthread_create)(thread, attributes, routine, argument);
    symsift_count_child();
    *birth = (Birth){true, newest_child(), routine, argument};
    int error =
        REAL(REAL_PTHREAD_CREATE, pthread_create)(thread, attributes, symsift_thread, birth);
    if (error)
        __atomic_clear(&birth->is_taken, __ATOMIC_RELEASE);
    return error;
}
