#include "run/record_layout.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    PATH_BYTES = 256,    /* Paths are padded to a multiple of this... */
    STRING_BYTES = 8192, /* ...and all words and variables together to a multiple of this. */
    PAGE_BYTES = 4096,
    ALIGNMENT = 16,
    PLACES = PAGE_BYTES / ALIGNMENT,
    /* Steps among a page's places. Each is odd, so that four runs meet every alignment up to 64
     * bytes, and near an irrational share of the page, so that any few runs are spread over it. */
    STACK_STEP = 159,
    HEAP_STEP = 107,
    HEAP_PAGES = 16, /* A much larger block would be mapped apart, and move nothing. */
};

#define STANDARD_PATH "/usr/local/bin:/usr/bin:/bin"
#define PADDING "SYMSIFT_STACK="

static size_t shortfall(size_t size, size_t unit)
{
    return (unit - size % unit) % unit;
}

const char *layout_even_path(Scope *scope, const char *path)
{
    Text text = {.scope = scope};
    text_add(&text, *path == '/' ? "" : "./");
    text_add_repeated(&text, '/', shortfall(text.length + strlen(path), PATH_BYTES));
    text_add(&text, path);
    return text.data;
}

static size_t stack_bytes(const Strings *strings)
{
    size_t bytes = 0;
    for (size_t i = 0; i < strings->count; i++)
        bytes += strlen(strings->items[i]) + 1 + sizeof(char *);
    return bytes;
}

static void add_variable(Scope *scope, Strings *variables, const char *name, const char *value)
{
    const char *start = string_format(scope, "%s=", name);
    for (size_t i = 0; i < variables->count; i++)
        if (string_starts(variables->items[i], start))
            return;
    if (value)
        VEC_PUSH(scope, *variables, string_format(scope, "%s%s", start, value));
}

static const char *preloads(Scope *scope, const Strings *kept, const char *preload)
{
    const char *own = strings_have(kept, "LD_PRELOAD") ? getenv("LD_PRELOAD") : NULL;
    return string_format(scope, "%s%s%s", own ? own : "", own ? ":" : "",
                         layout_even_path(scope, preload));
}

/* Debian's `valgrind` is a shell script, which adds variables, drops some and reorders the rest. */
const char *layout_valgrind(Scope *scope, const char *path)
{
    const char *wrapped = string_format(scope, "%s.bin", path);
    return access(wrapped, X_OK) == 0 ? wrapped : path;
}

Strings layout_environment(Scope *scope, const RunLayout *layout, size_t run)
{
    const Strings *kept = layout->kept;
    char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        scope_fail(scope, "cannot find the current folder: %s", strerror(errno));
    size_t heap = run * HEAP_STEP % PLACES * ALIGNMENT + (1 + run % HEAP_PAGES) * PAGE_BYTES;
    size_t stack = run * STACK_STEP % PLACES * ALIGNMENT + run / PLACES * PAGE_BYTES;

    Strings variables = {0};
    VEC_PUSH(scope, variables, PADDING);
    add_variable(scope, &variables, "SYMSIFT_HEAP", string_format(scope, "%06zu", heap));
    add_variable(scope, &variables, "LD_PRELOAD", preloads(scope, kept, layout->preload));
    /* Where `valgrind` is a shell script, the shell would add this one, uncounted. */
    add_variable(scope, &variables, "PWD", folder);
    for (size_t i = 0; i < kept->count; i++)
        add_variable(scope, &variables, kept->items[i], getenv(kept->items[i]));
    add_variable(scope, &variables, "PATH", STANDARD_PATH);
    add_variable(scope, &variables, "VALGRIND_LIB", getenv("VALGRIND_LIB"));

    Text padding = {.scope = scope};
    text_add(&padding, PADDING);
    size_t used = stack_bytes(layout->command) + stack_bytes(&variables);
    text_add_repeated(&padding, 'x', shortfall(used, STRING_BYTES) + stack);
    variables.items[0] = padding.data;
    return variables;
}
