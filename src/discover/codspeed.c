#include "discover/codspeed.h"

#include <stdlib.h>

#include "base/table.h"

#define BENCHMARK_TRIGGER "desc: Trigger: Client Request: "
#define OTHER_PROCESSES "other-processes"

typedef struct {
    Scope *scope;
    const char *path;
    Members benchmarks;
    bool has_cost;
    bool is_whole; /* Its last part, that of the program's end, was written out. */
} Dump;

bool codspeed_names_file(const char *name)
{
    const char *ending = name + strspn(name, "0123456789");
    return ending > name && (string_equal(ending, ".out") || string_equal(ending, ".out.gz"));
}

/* Each benchmark is read as the file's header followed by its own part. Callgrind gives every name
 * anew in each part. */
static void dump_scan(Scope *scope, void *context)
{
    Dump *dump = context;
    Source *source = source_open(scope, dump->path);
    source->checks_what_it_uses = true;
    Excerpt pieces[] = {{.line = 1}, {0}};
    const char *name = NULL;
    bool is_last_part = false;
    for (int64_t start = 0;; start = source_offset(source)) {
        const char *line = source_line(source);
        if (!line || string_starts(line, "part:")) {
            pieces[1].end = start;
            if (name && pieces[0].end)
                VEC_PUSH(dump->scope, dump->benchmarks,
                         (Member){name, source_excerpt_path(dump->scope, dump->path, pieces, 2)});
            if (!line)
                return;
            pieces[0].end = pieces[1].line ? pieces[0].end : start;
            pieces[1] = (Excerpt){.start = start, .line = source->line};
            name = NULL;
            is_last_part = dump->is_whole = false;
        } else if (string_starts(line, BENCHMARK_TRIGGER)) {
            const char *rest = line + strlen(BENCHMARK_TRIGGER);
            source_check_text(source, rest, strlen(rest));
            name = string_starts(rest, "Metadata:") ? NULL : string_copy(dump->scope, rest);
        } else if (string_starts(line, "totals:")) {
            dump->has_cost |= strpbrk(line, "123456789") != NULL;
            dump->is_whole = is_last_part;
        } else {
            is_last_part |= string_starts(line, "desc: Trigger: Program termination");
        }
    }
}

static Dump dump_read(Scope *scope, const char *path)
{
    Dump dump = {.scope = scope, path};
    if (file_refusal(scope, path) || !file_attempt(scope, dump_scan, &dump))
        dump = (Dump){.scope = scope, path};
    return dump;
}

static Scenario *scenario_named(Table *numbers, Scenarios *scenarios, const char *name)
{
    Slot *slot = table_put_string(numbers, name);
    if (!slot->number) {
        VEC_PUSH(numbers->scope, *scenarios, (Scenario){.name = name});
        slot->number = scenarios->count;
    }
    return VEC_AT(*scenarios, slot->number - 1);
}

Scenarios codspeed_scenarios(Scope *scope, const Strings *paths)
{
    Scenarios scenarios = {0};
    bool is_by_codspeed = false;
    for (size_t i = 0; !is_by_codspeed && i < paths->count; i++)
        is_by_codspeed = file_sniff(scope, paths->items[i]).is_by_codspeed;
    Table numbers = {.scope = scope};
    bool has_benchmarks = false;
    for (size_t i = 0; is_by_codspeed && i < paths->count; i++) {
        Dump dump = dump_read(scope, paths->items[i]);
        for (size_t j = 0; j < dump.benchmarks.count; j++) {
            const Member *benchmark = &dump.benchmarks.items[j];
            Scenario *scenario = scenario_named(&numbers, &scenarios, benchmark->name);
            VEC_PUSH(scope, scenario->paths, benchmark->path);
            has_benchmarks = true;
        }
        if (dump.benchmarks.count || (dump.is_whole && !dump.has_cost))
            continue;
        Scenario *others = scenario_named(&numbers, &scenarios, OTHER_PROCESSES);
        VEC_PUSH(scope, others->paths, dump.path);
        others->error = others->error ? others->error : file_refusal(scope, dump.path);
    }
    scenarios_sort(&scenarios);
    return has_benchmarks ? scenarios : (Scenarios){0};
}
