/* Preloaded into the programs that `symsift record` runs. It takes a block from the heap before
 * main() does, which moves every later block. Nothing in the environment can do that. */
#include <stdlib.h>

static void *volatile block;

__attribute__((constructor)) static void symsift_move_heap(void)
{
    /* The number has a fixed width and is read here, so that every run costs the same. */
    const char *digit = getenv("SYMSIFT_HEAP");
    size_t size = 0;
    for (; digit && *digit; digit++)
        size = size * 10 + (size_t)(*digit - '0');
    if (size)
        block = malloc(size);
}
