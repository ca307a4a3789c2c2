#include "gate/clock.h"

#include <fnmatch.h>

#include "rules/harness.h"

static bool has_function(const Build *build, const char *glob)
{
    /* This is asked of every comparison, and fnmatch() is slow to say no. */
    size_t plain = strcspn(glob, "*?[");
    for (size_t i = 0; i < build->functions.count; i++) {
        const char *name = build->functions.items[i].name;
        if ((!plain || (*name == *glob && strncmp(name, glob, plain) == 0)) &&
            fnmatch(glob, name, FNM_NOESCAPE) == 0)
            return true;
    }
    return false;
}

static bool has_all(const Build *build, const Strings *globs)
{
    for (size_t i = 0; i < globs->count; i++)
        if (!has_function(build, globs->items[i]))
            return false;
    return true;
}

static bool followed_clock(const Builds *builds, const Harness *harness)
{
    for (size_t i = 0; i < harness->clocks.count; i++)
        if (has_all(&builds->sides[BASE], &harness->clocks.items[i]) ||
            has_all(&builds->sides[CANDIDATE], &harness->clocks.items[i]))
            return true;
    return false;
}

const char *clock_doubt(Scope *scope, const Builds *builds)
{
    Harnesses all = harnesses_builtin(scope);
    for (size_t i = 0; i < all.count; i++)
        if (followed_clock(builds, &all.items[i]))
            return string_format(
                scope,
                "the iterations differ from run to run, since the harness chose them by the clock, "
                "so these counts cannot be compared; use symsift record --harness %s",
                all.items[i].name);
    return NULL;
}
