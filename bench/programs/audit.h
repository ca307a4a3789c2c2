/* The steady work that the argument of each C program asks for. */
#include <stdlib.h>

__attribute__((noinline)) static void audit(long turns)
{
    static volatile long sink;
    for (long i = 0; i < turns; i++)
        sink += i;
}
