#include "record/benchmark.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/table.h"
#include "discover/runs.h"
#include "read/manifest.h"
#include "record/ending.h"
#include "record/heap.h"
#include "record/listing.h"
#include "record/native.h"
#include "record/process.h"

enum { LONGEST_SEGMENT = 200 }; /* A file's name may have 255 bytes. */

/* A benchmark while it is split. */
typedef struct {
    Scope *scope;
    const Benchmark *benchmark;
    Recording *recording;
    const Harness *harness; /* NULL for functions. */
    const char *program;    /* As the user gave it. */
    RecordSuite suite;
} Splitting;

/* A mark that ends a line is in a harness's description, such as this very program holds. */
static bool holds_mark(const char *bytes, size_t size, const char *mark)
{
    const char *end = bytes + size;
    for (const char *at = bytes; (at = memmem(at, (size_t)(end - at), mark, strlen(mark)));)
        if ((at += strlen(mark)) < end && *at != '\n')
            return true;
    return false;
}

static const Harness *recognise(Scope *scope, const char *program)
{
    Harnesses all = harnesses_builtin(scope);
    const char *path = program_find(scope, program);
    int file = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return NULL;
    size_t size = (size_t)lseek(file, 0, SEEK_END);
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED)
        return NULL;
    const Harness *found = NULL;
    /* A script may only mention a harness. */
    for (size_t i = 0; *bytes == '\177' && i < all.count; i++)
        for (size_t j = 0; !found && j < all.items[i].marks.count; j++)
            if (holds_mark(bytes, size, all.items[i].marks.items[j]))
                found = &all.items[i];
    munmap(bytes, size);
    return found;
}

static void add_segment(Text *folder, const char *segment, size_t length)
{
    size_t start = folder->length;
    /* These would be hidden, lead out of the suite, or be taken for a recording's own files. */
    bool is_reserved =
        *segment == '.' || string_starts(segment, MANIFEST_NAME) ||
        (string_starts(segment, RECORDED_PREFIX) &&
         (memmem(segment, length, RECORDED_INFIX, strlen(RECORDED_INFIX)) ||
          memmem(segment, length, RECORDED_HEAP_INFIX, strlen(RECORDED_HEAP_INFIX))));
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)segment[i];
        if (folder->length - start >= LONGEST_SEGMENT && (byte & 0xc0) != 0x80) {
            text_addf(folder, "~%08x", (unsigned)hash_bytes(segment, length));
            return;
        }
        text_addf(folder, byte < ' ' || (is_reserved && !i) ? "%%%02X" : "%c", byte);
    }
    text_add(folder, length ? "" : "%");
}

/* The name itself, but for what a path cannot hold. */
static const char *folder_of(Scope *scope, const char *name)
{
    Text folder = {.scope = scope};
    for (const char *at = name;; at++) {
        size_t length = strcspn(at, "/");
        add_segment(&folder, at, length);
        if (!*(at += length))
            return folder.data;
        text_add(&folder, "/");
    }
}

static bool glob_matches(const char *glob, const char *name)
{
    return string_equal(glob, name) || fnmatch(glob, name, 0) == 0;
}

static bool is_picked(const Strings *filters, const char *name)
{
    bool is_chosen = false;
    bool has_choices = false;
    for (size_t i = 0; i < filters->count; i++) {
        const char *glob = filters->items[i];
        if (*glob == '!' && glob_matches(glob + 1, name))
            return false;
        has_choices |= *glob != '!';
        is_chosen |= *glob != '!' && glob_matches(glob, name);
    }
    return is_chosen || !has_choices;
}

static const char *fill_in(Scope *scope, const Harness *harness, const char *word, const char *name)
{
    const char *slot = strstr(word, HARNESS_NAME_SLOT);
    if (!slot)
        return word;
    Text text = {.scope = scope};
    text_add_bytes(&text, word, (size_t)(slot - word));
    for (const char *at = name; *at; at++)
        text_addf(&text, "%s%c", strchr(harness->escaped, *at) ? "\\" : "", *at);
    text_add(&text, slot + strlen(HARNESS_NAME_SLOT));
    return text.data;
}

static Strings strings_copy(Scope *scope, const Strings *strings)
{
    Strings copy = {0};
    for (size_t i = 0; i < strings->count; i++)
        VEC_PUSH(scope, copy, strings->items[i]);
    return copy;
}

/* Some harnesses refuse an option twice, so one that the user gave is not added. */
static Strings command_with(const Splitting *splitting, const Strings *added, const char *name)
{
    const Strings *given = &splitting->benchmark->whole.command;
    Strings words = strings_copy(splitting->scope, given);
    for (size_t i = 0; i < added->count; i++)
        if (!string_starts(added->items[i], "--") || !strings_have(given, added->items[i]))
            VEC_PUSH(splitting->scope, words,
                     fill_in(splitting->scope, splitting->harness, added->items[i], name));
    return words;
}

static void run_natively(const Splitting *splitting, Scope *scope, NativeRun *run)
{
    *VEC_AT(run->words, 0) = program_need(splitting->scope, splitting->program);
    run->timeout = splitting->recording->timeout;
    native_run(scope, run);
}

static _Noreturn void fail_after(const Splitting *splitting, const NativeRun *run, const char *what)
{
    splitting->recording->last_output = run_output_last_lines(splitting->scope, run->output);
    scope_fail(splitting->scope, "%s %s; no runs were kept", run->label, what);
}

static BenchmarkList list_benchmarks(const Splitting *splitting)
{
    Scope *scope = splitting->scope;
    const Harness *harness = splitting->harness;
    NativeRun run = {
        string_format(scope, "%s: listing its benchmarks as %s", splitting->program, harness->name),
        command_with(splitting, &harness->list, ""), .keeps_stdout = true};
    run_natively(splitting, scope, &run);
    if (run.status && !(harness->listing == LISTING_LINES_ANY_STATUS && WIFEXITED(run.status)))
        fail_after(splitting, &run, ending_text(scope, run.status));
    BenchmarkList listing = listing_read(scope, harness, splitting->program, run.printed);
    if (!listing.count)
        fail_after(splitting, &run, "gave none");
    return listing;
}

/* Runs a benchmark once as its harness would, and says whether that skipped it. This is its
 * warm-up too: starting Valgrind for that would cost as much as a run of a small one. */
static bool trial_skips(const Splitting *splitting, const char *name)
{
    const Harness *harness = splitting->harness;
    Scope *scope = scope_child(splitting->scope);
    NativeRun run = {string_format(scope, "%s: the benchmark '%s'", splitting->program, name),
                     .words = command_with(splitting, &harness->run, name)};
    run_natively(splitting, scope, &run);
    if (run.status)
        fail_after(splitting, &run, ending_text(scope, run.status));
    bool skips = false;
    for (size_t i = 0; i < harness->skipped.count; i++)
        skips |= memmem(run.output->tail, run.output->length, harness->skipped.items[i],
                        strlen(harness->skipped.items[i])) != NULL;
    scope_free(scope);
    return skips;
}

static void add_toggle(Scope *scope, RecordScenario *part, const char *function, const char *ending)
{
    VEC_PUSH(scope, part->valgrind_options,
             string_format(scope, "--callgrind:toggle-collect=%s%s", function, ending));
}

static void count_under(Scope *scope, RecordScenario *part, const char *function)
{
    /* C++ has the parameters in a name, and a compiler may call a copy of the function instead. */
    static const char *const endings[] = {"", "(*", ".constprop.*", ".isra.*"};
    for (size_t i = 0; i < (string_ends(function, "*") ? 1 : LENGTH_OF(endings)); i++)
        add_toggle(scope, part, function, endings[i]);
    part->function = function;
}

static RecordScenario part_of(const Splitting *splitting, const Listed *listed, const char *folder)
{
    Scope *scope = splitting->scope;
    RecordScenario part = splitting->benchmark->whole;
    part.folder = path_join(scope, part.folder, folder);
    part.valgrind_options = strings_copy(scope, &part.valgrind_options);
    part.variables = listed->variables;
    part.directory = listed->directory;
    if (part.directory)
        VEC_PUSH(scope, part.variables, string_format(scope, "PWD=%s", part.directory));
    part.may_fail = listed->may_fail;
    if (splitting->harness) {
        part.benchmark = listed->name;
        part.markers = splitting->harness->markers;
        part.command = listed->command.count
                           ? listed->command
                           : command_with(splitting, &splitting->harness->run, listed->name);
    } else {
        count_under(scope, &part, listed->name);
    }
    if (splitting->harness && splitting->harness->without) {
        add_toggle(scope, &part, splitting->harness->without, "");
        VEC_PUSH(scope, part.valgrind_options, "--callgrind:collect-atstart=yes");
    }
    /* Or the first call of each library function would pay for looking it up. */
    if (part.function || part.markers.count)
        VEC_PUSH(scope, part.variables, "LD_BIND_NOW=1");
    return part;
}

static int listed_order(const void *left, const void *right)
{
    return strcmp(((const Listed *)left)->name, ((const Listed *)right)->name);
}

/* In order of name, so that a benchmark's folder comes before those inside it. */
static void add_parts(Splitting *splitting, BenchmarkList listing)
{
    Scope *scope = splitting->scope;
    Recording *recording = splitting->recording;
    Table folders = {.scope = scope};
    time_t start = time(NULL);
    VEC_SORT(listing, listed_order);
    for (size_t i = 0; i < listing.count; i++) {
        const Listed *listed = &listing.items[i];
        const char *folder = folder_of(scope, listed->name);
        VEC_PUSH(scope, splitting->suite.listed, folder);
        if (!is_picked(&splitting->benchmark->filters, listed->name))
            continue;
        if (table_put_string(&folders, folder)->number++)
            scope_fail_at(scope, splitting->program, 0,
                          "two benchmarks are named '%s'; rename one, or give --filter '!%s'",
                          listed->name, listed->name);
        recording->show(recording->context,
                        (RecordProgress){.trying = listed->name, .seconds = time(NULL) - start});
        if (listed->is_disabled || (splitting->harness && trial_skips(splitting, listed->name)))
            VEC_PUSH(scope, splitting->suite.skipped, folder);
        else
            VEC_PUSH(scope, recording->scenarios, part_of(splitting, listed, folder));
        if (listed->runs_alone)
            recording->jobs = 1;
    }
}

static void split(Splitting *splitting, BenchmarkList listing)
{
    Scope *scope = splitting->scope;
    Recording *recording = splitting->recording;
    const Strings *skipped = &splitting->suite.skipped;
    size_t earlier = recording->scenarios.count;
    add_parts(splitting, listing);
    if (recording->scenarios.count == earlier && skipped->count)
        scope_fail_at(scope, splitting->program, 0, "every benchmark was skipped");
    if (recording->scenarios.count == earlier)
        scope_fail_at(scope, splitting->program, 0,
                      "--filter picks none of its benchmarks, which have names such as '%s'",
                      VEC_AT(splitting->suite.listed, 0)[0]);
    if (skipped->count)
        VEC_PUSH(scope, recording->warnings,
                 string_format(scope, "%s skipped %zu benchmark%s: %.300s", splitting->program,
                               skipped->count, PLURAL(skipped->count),
                               strings_join(scope, skipped, ", ")));
    VEC_PUSH(scope, recording->suites, splitting->suite);
}

void benchmark_expand(Scope *scope, const Benchmark *benchmark, Recording *recording)
{
    const char *program = benchmark->whole.command.items[0];
    const char *name = benchmark->harness;
    const Harness *harness = !name                        ? recognise(scope, program)
                             : string_equal(name, "none") ? NULL
                                                          : harness_find(scope, name);
    if (harness && benchmark->only.count)
        scope_fail_at(scope, program, 0,
                      "--only does not go with the harness %s; pick its benchmarks with --filter, "
                      "or give --harness none",
                      harness->name);
    if (benchmark->whole.has_heap && (benchmark->only.count || (harness && harness->markers.count)))
        scope_fail_at(scope, program, 0,
                      "--heap does not go with %s, since DHAT cannot count only part of a "
                      "process; " HEAP_ADVICE,
                      harness ? string_format(scope, "the harness %s", harness->name) : "--only");
    BenchmarkList listing = {0};
    for (size_t i = 0; i < benchmark->only.count; i++)
        VEC_PUSH(scope, listing, (Listed){.name = benchmark->only.items[i]});
    Splitting splitting = {scope,   benchmark, recording,
                           harness, program,   {.folder = benchmark->whole.folder}};
    if (harness || listing.count)
        split(&splitting, harness ? list_benchmarks(&splitting) : listing);
    else if (benchmark->filters.count)
        scope_fail_at(scope, program_need(scope, program), 0,
                      "--filter picks among benchmarks, so it needs --harness or --only");
    else
        VEC_PUSH(scope, recording->scenarios, benchmark->whole);
}
