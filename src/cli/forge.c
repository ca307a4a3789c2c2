#include "cli/forge.h"

#include <limits.h>
#include <stdlib.h>

#include "base/text.h"

/* The variables of one CI system. */
typedef struct {
    const char *server, *repository; /* The repository may be NULL: the server then has it. */
    const char *blob;                /* Not a variable: what comes before a commit. */
    const char *commit, *checkout;
} Forge;

static const Forge forges[] = {
    {"GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "blob", "GITHUB_SHA", "GITHUB_WORKSPACE"},
    {"CI_PROJECT_URL", NULL, "-/blob", "CI_COMMIT_SHA", "CI_PROJECT_DIR"},
};

static const char *variable(const char *name)
{
    const char *value = name ? getenv(name) : NULL;
    return value && *value ? value : NULL;
}

static bool is_web_address(const char *text)
{
    return string_starts(text, "https://") || string_starts(text, "http://");
}

/* Any other folder may hold another commit, or another repository. */
static bool is_same_folder(const char *a, const char *b)
{
    char first[PATH_MAX];
    char second[PATH_MAX];
    return a && b && realpath(a, first) && realpath(b, second) && string_equal(first, second);
}

static const char *address_in(Scope *scope, const Forge *forge, const char *source)
{
    const char *server = variable(forge->server);
    const char *repository = variable(forge->repository);
    const char *commit = variable(forge->commit);
    if (!server || !is_web_address(server) || (forge->repository && !repository) || !commit ||
        !is_same_folder(source, variable(forge->checkout)))
        return NULL;
    return string_format(scope, "%s/%s%s%s/%s", server, repository ? repository : "",
                         repository ? "/" : "", forge->blob, commit);
}

const char *forge_address(Scope *scope, const char *given, const char *source)
{
    if (given && !is_web_address(given))
        scope_fail(scope, "--source-url takes an address that starts with https://, not '%s'",
                   given);
    if (given)
        return string_slice(scope, given, strlen(given) - string_ends(given, "/"));
    const char *address = NULL;
    for (size_t i = 0; !address && i < LENGTH_OF(forges); i++)
        address = address_in(scope, &forges[i], source);
    return address;
}
