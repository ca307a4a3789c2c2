#include "record/layout.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/table.h"
#include "record/table.h"

enum {
    PATH_BYTES = 256,     /* Paths are padded to a multiple of this... */
    STRING_BYTES = 65536, /* ...all words and variables together to a multiple of this... */
    VARIABLES = 256,      /* ...and the number of variables to a multiple of this. */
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
/* getenv() compares first letters before whole names, and few programs ask for these. */
#define FILLER "_SYMSIFT_%03zu="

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

/* Debian's `valgrind` is a shell script, which adds variables, drops some and reorders the rest. */
const char *layout_valgrind(Scope *scope, const char *path)
{
    char resolved[PATH_MAX];
    const char *wrapped =
        string_format(scope, "%s.bin", realpath(path, resolved) ? resolved : path);
    return access(wrapped, X_OK) == 0 ? wrapped : path;
}

static size_t stack_bytes(const Strings *strings)
{
    size_t bytes = 0;
    for (size_t i = 0; i < strings->count; i++)
        bytes += strlen(strings->items[i]) + 1 + sizeof(char *);
    return bytes;
}

/* Of two with one name, the first stays. */
static void add_once(Scope *scope, Strings *variables, const char *variable)
{
    size_t name = strcspn(variable, "=") + 1;
    for (size_t i = 0; i < variables->count; i++)
        if (strncmp(variables->items[i], variable, name) == 0)
            return;
    VEC_PUSH(scope, *variables, variable);
}

static void add_variable(Scope *scope, Strings *variables, const char *name, const char *value)
{
    if (value)
        add_once(scope, variables, string_format(scope, "%s=%s", name, value));
}

/* The user's libraries come first, so that they replace what they would have without ours. */
static const char *preloads(Scope *scope, const RunLayout *layout)
{
    bool is_passed = !layout->kept->count || strings_have(layout->kept, "LD_PRELOAD");
    const char *own = is_passed ? getenv("LD_PRELOAD") : NULL;
    return string_format(scope, "%s%s%s", own ? own : "", own ? ":" : "",
                         layout_even_path(scope, layout->preload));
}

static const char *make_process_table(Scope *scope, const RunLayout *layout, size_t run)
{
    const char *path = string_format(scope, "%s.%zu.%s", layout->preload, run + 1,
                                     layout->is_for_heap ? "heaps" : "table");
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int error = file < 0 || ftruncate(file, PROCESS_TABLE_BYTES) != 0 ? errno : 0;
    if (file >= 0)
        close(file);
    if (error)
        scope_fail(scope, "cannot write a scratch file for run %zu: %s", run + 1, strerror(error));
    return layout_even_path(scope, path);
}

/* The padding, still empty, and what the preloaded library reads. Each value has a fixed length. */
static Strings own_variables(Scope *scope, const RunLayout *layout, size_t run)
{
    size_t heap = run * HEAP_STEP % PLACES * ALIGNMENT + (1 + run % HEAP_PAGES) * PAGE_BYTES;
    Strings variables = {0};
    VEC_PUSH(scope, variables, PADDING);
    add_variable(scope, &variables, "SYMSIFT_HEAP", string_format(scope, "%06zu", heap));
    add_variable(scope, &variables, "SYMSIFT_SEED",
                 string_format(scope, "%04zu", layout->is_seeded ? run + 1 : 0));
    add_variable(scope, &variables, "SYMSIFT_TABLE", make_process_table(scope, layout, run));
    add_variable(scope, &variables, "LD_PRELOAD", preloads(scope, layout));
    return variables;
}

static void add_kept(Scope *scope, Strings *variables, const Strings *kept)
{
    for (size_t i = 0; i < kept->count; i++)
        add_variable(scope, variables, kept->items[i], getenv(kept->items[i]));
    add_variable(scope, variables, "PATH", STANDARD_PATH);
    add_variable(scope, variables, "VALGRIND_LIB", getenv("VALGRIND_LIB"));
}

/* The loader and the C library walk the variables, which costs the same only if there are as many,
 * and the one that they want is in the same place. So each gets the place that its name hashes to,
 * or the next free one, and fillers take the rest. */
static Strings spread_out(Scope *scope, Strings variables, size_t count)
{
    Strings places = {NEW(scope, const char *, count), count, count};
    for (size_t i = 0; i < variables.count; i++) {
        const char *variable = variables.items[i];
        size_t place = hash_bytes(variable, strcspn(variable, "=")) % count;
        while (places.items[place])
            place = (place + 1) % count;
        places.items[place] = variable;
    }
    for (size_t place = 0; place < count; place++)
        if (!places.items[place])
            places.items[place] = string_format(scope, FILLER, place);
    return places;
}

/* The variables of ours that the run gets, other than those that it has already. */
static Strings passed_on(Scope *scope, const RunLayout *layout, const Strings *own)
{
    const Strings *kept = layout->kept;
    char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        scope_fail(scope, "cannot find the current folder: %s", strerror(errno));
    Strings all = {0};
    for (size_t i = 0; i < own->count; i++)
        VEC_PUSH(scope, all, own->items[i]);
    for (size_t i = layout->variables.count; i-- > 0;)
        add_once(scope, &all, layout->variables.items[i]);
    if (kept->count)
        add_kept(scope, &all, kept);
    for (char **variable = environ; !kept->count && *variable; variable++)
        add_once(scope, &all, *variable);
    /* Where `valgrind` is a shell script, the shell would add this one, uncounted. */
    add_variable(scope, &all, "PWD", folder);
    Strings passed = {all.items + own->count, all.count - own->count, all.count - own->count};
    VEC_SORT(passed, string_order);
    if (kept->count)
        return passed;
    return spread_out(scope, passed, passed.count + shortfall(all.count, VARIABLES));
}

/* The stack is filled from the top, so the last variables lie at the same addresses every time. */
Strings layout_environment(Scope *scope, const RunLayout *layout, size_t run)
{
    Strings own = own_variables(scope, layout, run);
    Strings passed = passed_on(scope, layout, &own);
    size_t stack = run * STACK_STEP % PLACES * ALIGNMENT + run / PLACES * PAGE_BYTES;
    size_t used = stack_bytes(layout->command) + stack_bytes(&own) + stack_bytes(&passed);
    Text padding = {.scope = scope};
    text_add(&padding, PADDING);
    text_add_repeated(&padding, 'x', shortfall(used, STRING_BYTES) + stack);
    own.items[0] = padding.data;

    Strings variables = {0};
    for (size_t i = 0; i < passed.count + own.count; i++)
        VEC_PUSH(scope, variables,
                 i < passed.count ? passed.items[i] : own.items[i - passed.count]);
    return variables;
}
