#include "harness.h"

void fuzz_one(Scope *scope, char *bytes, size_t size)
{
    Settings settings = *fuzz_settings();
    settings.event = size % 2 ? "PeakBytes,Allocations,AllocatedBytes - PeakBytes" : NULL;
    const char *base = strsep(&bytes, "\f");
    fuzz_compare(scope, &settings, base, bytes ? bytes : base);
}
