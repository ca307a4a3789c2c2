/* The functions that hand out random bytes. Each asks the system as usual, so that it fails, blocks
 * and costs as it would have, and then overwrites the answer. */
#include <errno.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "preload.h"

ssize_t symsift_getrandom(void *bytes, size_t size, unsigned flags)
{
    ssize_t length = REAL(REAL_GETRANDOM, getrandom)(bytes, size, flags);
    if (length > 0)
        symsift_overwrite(bytes, (size_t)length);
    return length;
}

int symsift_getentropy(void *bytes, size_t size)
{
    int result = REAL(REAL_GETENTROPY, getentropy)(bytes, size);
    if (result == 0)
        symsift_overwrite(bytes, size);
    return result;
}

long symsift_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    if (number != SYS_getrandom)
        return REAL(REAL_SYSCALL, syscall)(number, a, b, c, d, e, f);
    long length = REAL(REAL_SYSCALL, syscall)(number, a, b, c);
    if (length > 0)
        symsift_overwrite((void *)a, (size_t)length); // NOLINT(performance-no-int-to-ptr)
    return length;
}

/* The real ones of the rest may be missing, or retry by chance, so getrandom() stands in. */
HELPER void fill(void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t length = REAL(REAL_GETRANDOM, getrandom)((char *)bytes + done, size - done, 0);
        if (length < 0 && errno != EINTR)
            __builtin_trap(); /* They have no way to fail. */
        done += length > 0 ? (size_t)length : 0;
    }
    symsift_overwrite(bytes, size);
}

HELPER uint32_t random_word(void)
{
    uint32_t word = 0;
    fill(&word, sizeof word);
    return word;
}

void symsift_arc4random_buf(void *bytes, size_t size)
{
    fill(bytes, size);
}

uint32_t symsift_arc4random(void)
{
    return random_word();
}

uint32_t symsift_arc4random_uniform(uint32_t bound)
{
    if (bound < 2)
        return 0;
    /* The words below this would make the small results likelier than the large. */
    uint32_t uneven = -bound % bound;
    uint32_t word = random_word();
    while (word < uneven)
        word = random_word();
    return word % bound;
}

/* libstdc++'s std::random_device::_M_getval(), which would ask the processor. */
uint32_t symsift_random_device(void)
{
    return random_word();
}
