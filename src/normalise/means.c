#include "normalise/steps.h"

/* To the nearest whole number, and halves up, also below 0: adding a multiple of the number of runs
 * to a sum must add exactly that much to its mean. */
static int64_t mean_of(int64_t sum, int64_t runs)
{
    int64_t rest = sum % runs;
    return sum / runs + (2 * rest >= runs) - (2 * rest < -runs);
}

/* Rounds the running sum and not each term, so that the rounded terms add up. */
typedef struct {
    int64_t runs;
    int64_t sum;
} RunningMean;

static int64_t mean_of_next(RunningMean *running, int64_t term)
{
    int64_t before = mean_of(running->sum, running->runs);
    running->sum += term;
    return mean_of(running->sum, running->runs) - before;
}

static PackedLines lines_mean(Scope *scope, PackedLines packed, RunningMean running)
{
    Scope *scratch = scope_child(scope);
    LineCosts lines = lines_unpack(scratch, packed);
    char *start = NEW(scratch, char, lines.count *PACKED_LINE_BYTES + 1);
    char *end = start;
    uint32_t previous = 0;
    for (size_t i = 0; i < lines.count; i++) {
        LineCost line = {lines.items[i].line, mean_of_next(&running, lines.items[i].cost)};
        if (line.cost) {
            end = line_pack(end, line, previous);
            previous = line.line;
        }
    }
    packed = end > start ? string_copy(scope, start) : NULL;
    scope_free(scratch);
    return packed;
}

/* The edges and sites are the normaliser's own until it returns, so it may write to them. */
static void calls_mean(Function *function, int64_t runs)
{
    function->calls = mean_of(function->calls, runs);
    Edge *edges = (Edge *)function->callees.items;
    for (size_t i = 0; i < function->callees.count; i++) {
        edges[i].count = mean_of(edges[i].count, runs);
        edges[i].cost = mean_of(edges[i].cost, runs);
    }
    CallSite *sites = (CallSite *)function->sites.items;
    for (size_t i = 0; i < function->sites.count; i++) {
        sites[i].count = mean_of(sites[i].count, runs);
        sites[i].cost = mean_of(sites[i].cost, runs);
    }
}

static void function_mean(Scope *scope, Function *function, RunningMean *running)
{
    function->cost = 0;
    function->lines = (uint32_t)((function->lines + running->runs - 1) / running->runs);
    for (size_t i = 0; i < function->row_count; i++) {
        FunctionRow *row = &function->rows[i];
        if (row->lines)
            row->lines = lines_mean(scope, row->lines, *running);
        row->cost = mean_of_next(running, row->cost);
        row->calls = mean_of(row->calls, running->runs);
        function->cost += row->cost;
    }
    calls_mean(function, running->runs);
}

typedef struct {
    Scope *scope;
    const NamedSymbols *symbols;
    char *places; /* Room for those of any one run. */
} Sampler;

/* Returns their cost in the run, and leaves their places in the sampler. */
static int64_t sample_symbols(const Sampler *sampler, SymbolSpan span, const Run *run)
{
    int64_t cost = 0;
    char *end = sampler->places;
    for (size_t i = 0; i < span.count; i++) {
        size_t index = symbol_index(sampler->symbols, span.items[i]);
        cost += index < run->symbol_costs.count ? run->symbol_costs.items[index] : 0;
        end = line_store_copy(&run->places, index, end);
    }
    *end = '\0';
    return cost;
}

/* Most functions cost the same at every place in every run, and then keep one copy. */
static PackedLines keep_places(const Sampler *sampler, PackedLines before)
{
    if (before && string_equal(before, sampler->places))
        return before;
    return *sampler->places ? string_copy(sampler->scope, sampler->places) : NULL;
}

static void sample_function(const Sampler *sampler, Function *function, Sample *samples,
                            SymbolSpan span)
{
    const Profile *profile = sampler->symbols->sides[function->side].profile;
    for (size_t run = 0; run < profile->runs.count; run++) {
        samples[run].cost = sample_symbols(sampler, span, &profile->runs.items[run]);
        samples[run].places = keep_places(sampler, run ? samples[run - 1].places : NULL);
    }
    function->samples = samples;
}

static void sample_calls(Sample *samples, const SideSymbols *side)
{
    size_t runs = side->profile->runs.count;
    for (size_t i = 0; i < side->profile->calls.count; i++) {
        const Call *call = &side->profile->calls.items[i];
        const NamedSymbol *callee = &side->symbols[call->callee];
        if (!edge_is_call(&side->symbols[call->caller], callee))
            continue;
        for (size_t run = 0; run < runs; run++)
            if (i < side->profile->runs.items[run].call_counts.count)
                samples[callee->function * runs + run].calls +=
                    side->profile->runs.items[run].call_counts.items[i];
    }
}

static void samples_fill(Scope *scope, Builds *builds, const NamedSymbols *symbols, Side side)
{
    Build *build = &builds->sides[side];
    const Run *runs = symbols->sides[side].profile->runs.items;
    int64_t *totals = NEW(scope, int64_t, build->run_count);
    size_t bytes = 0;
    for (size_t run = 0; run < build->run_count; run++) {
        totals[run] = runs[run].total;
        bytes = runs[run].places.bytes.count > bytes ? runs[run].places.bytes.count : bytes;
    }
    build->run_totals = totals;
    build->has_addresses = runs->has_addresses;
    Scope *scratch = scope_child(scope);
    Sampler sampler = {scope, symbols, NEW(scratch, char, bytes + 1)};
    Sample *samples = NEW(scope, Sample, build->functions.count * build->run_count);
    for (size_t i = 0; i < build->functions.count; i++)
        sample_function(&sampler, &build->functions.items[i], samples + i * build->run_count,
                        symbols->sides[side].functions.items[i]);
    scope_free(scratch);
    if (build->has_graph)
        sample_calls(samples, &symbols->sides[side]);
}

void means_take(Scope *scope, Builds *builds, const NamedSymbols *symbols, Side side)
{
    Build *build = &builds->sides[side];
    build->run_count = symbols->sides[side].profile->runs.count;
    samples_fill(scope, builds, symbols, side);
    RunningMean running = {(int64_t)build->run_count, 0};
    assert(running.runs > 0);
    for (size_t i = 0; i < build->functions.count; i++)
        function_mean(scope, &build->functions.items[i], &running);
    build->total.value = mean_of(build->total.value, running.runs);
    if (build->cut_off < INT64_MAX)
        build->cut_off = mean_of(build->cut_off, running.runs);
}
