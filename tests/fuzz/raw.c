#include "harness.h"

void fuzz_one(Scope *scope, char *bytes, size_t size)
{
    (void)size;
    fuzz_compare_halves(scope, bytes, "# callgrind format\n");
}
