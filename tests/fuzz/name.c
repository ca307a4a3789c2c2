/* Each line is a name. They go to the two sides in turn, at a few costs, so that they are paired.
 */
#include "harness.h"

void fuzz_one(Scope *scope, char *bytes, size_t size)
{
    (void)size;
    Text sides[SIDES] = {{.scope = scope}, {.scope = scope}};
    for (Side side = BASE; side < SIDES; side++)
        text_add(&sides[side], "events: Ir\n");
    size_t count = 0;
    for (const char *name; (name = strsep(&bytes, "\n")); count++)
        text_addf(&sides[count % SIDES], "fn=%s\n1 %zu\n", name,
                  5001 + count / 2 + (count > 6 ? count : 0));
    fuzz_compare(scope, fuzz_settings(), sides[BASE].data, sides[CANDIDATE].data);
}
