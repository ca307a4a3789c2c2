/* /dev/random and /dev/urandom. They are known by their device numbers as they are read, so it does
 * not matter how, under what name or by which process one was opened. */
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "preload.h"

/* The kernel's struct statx, which is the same on every machine, and which musl long lacked. */
typedef struct {
    uint32_t before_mode[7];
    uint16_t mode;
    uint64_t before_device[12];
    uint32_t major;
    uint32_t minor;
    uint64_t rest[15];
} FileStatus;

enum { WANT_TYPE = 1, MEMORY_MAJOR = 1, RANDOM_MINOR = 8, URANDOM_MINOR = 9 };

HELPER bool is_seeded_device(int folder, const char *path)
{
    FileStatus status;
    status.mode = status.major = status.minor = 0;
    return symsift_is_seeded() &&
           symsift_kernel(SYS_statx, folder, (long)path, AT_EMPTY_PATH, WANT_TYPE, (long)&status) ==
               0 &&
           S_ISCHR(status.mode) && status.major == MEMORY_MAJOR &&
           (status.minor == RANDOM_MINOR || status.minor == URANDOM_MINOR);
}

HELPER ssize_t seeded_read(int file, void *bytes, size_t size)
{
    ssize_t length = REAL(REAL_READ, read)(file, bytes, size);
    if (length > 0 && is_seeded_device(file, ""))
        symsift_overwrite(bytes, (size_t)length);
    return length;
}

ssize_t symsift_read(int file, void *bytes, size_t size)
{
    return seeded_read(file, bytes, size);
}

/* What _FORTIFY_SOURCE turns read() into. */
ssize_t symsift_checked_read(int file, void *bytes, size_t size, size_t room)
{
    if (size > room)
        __builtin_trap();
    return seeded_read(file, bytes, size);
}

/* The C library's streams do not go through our read(), so the program gets a stream that does. */
typedef struct {
    FILE *outer; /* The program's. */
    FILE *inner; /* Open on the device. */
    int descriptor;
    bool is_taken;
} Device;

enum { MOST_DEVICES = 512 }; /* That are open at one time. */

static Device devices[MOST_DEVICES];

static ssize_t symsift_device_read(void *device, char *bytes, size_t size)
{
    return seeded_read(((Device *)device)->descriptor, bytes, size);
}

static int symsift_device_seek(void *device, int64_t *position, int whence)
{
    (void)device, (void)whence;
    *position = 0;
    return 0;
}

static int symsift_device_close(void *cookie)
{
    Device *device = cookie;
    int result = fclose(device->inner);
    device->outer = NULL;
    __atomic_clear(&device->is_taken, __ATOMIC_RELEASE);
    return result;
}

HELPER FILE *device_wrap(FILE *inner)
{
    cookie_io_functions_t functions = {symsift_device_read, NULL, symsift_device_seek,
                                       symsift_device_close};
    for (Device *device = devices; device < devices + MOST_DEVICES; device++) {
        if (__atomic_test_and_set(&device->is_taken, __ATOMIC_ACQUIRE))
            continue;
        device->inner = inner;
        device->descriptor = REAL(REAL_FILENO, fileno)(inner);
        device->outer = fopencookie(device, "r", functions);
        return device->outer ? device->outer : inner;
    }
    return inner;
}

HELPER FILE *seeded_fopen(RealFunction which, const char *path, const char *mode)
{
    FILE *file = REAL(which, fopen)(path, mode);
    bool only_reads = *mode == 'r';
    for (const char *letter = mode; *letter; letter++)
        only_reads = only_reads && *letter != '+';
    return file && only_reads && is_seeded_device(AT_FDCWD, path) ? device_wrap(file) : file;
}

FILE *symsift_fopen(const char *path, const char *mode)
{
    return seeded_fopen(REAL_FOPEN, path, mode);
}

FILE *symsift_fopen64(const char *path, const char *mode)
{
    /* musl's fopen() takes large files, and is its only one. */
    return seeded_fopen(symsift_real(REAL_FOPEN64) ? REAL_FOPEN64 : REAL_FOPEN, path, mode);
}

/* std::ifstream, for one, opens a stream only to read from its descriptor. */
int symsift_fileno(FILE *file)
{
    int descriptor = REAL(REAL_FILENO, fileno)(file);
    for (size_t i = 0; descriptor < 0 && i < MOST_DEVICES; i++)
        if (devices[i].outer == file)
            return devices[i].descriptor;
    return descriptor;
}
