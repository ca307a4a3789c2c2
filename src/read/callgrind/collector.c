#include "read/callgrind/collector.h"

#include "base/limits.h"

static void store_count_to(LineStore *store, const char *end)
{
    store->bytes.count = end ? (size_t)(end - store->bytes.items) : 0;
}

char *line_writer_prepare(const LineWriter *writer, const char *end, bool opens_stretch)
{
    LineStore *store = writer->store;
    store_count_to(store, end);
    if (opens_stretch)
        line_store_begin(writer->scope, store, writer->row);
    line_store_reserve(writer->scope, store, PACKED_LINE_BYTES + 1);
    return store->bytes.items + store->bytes.count;
}

static void line_writer_turn_to(LineWriter *writer, uint32_t row)
{
    line_writer_flush(writer, &writer->cursor);
    writer->row = row;
    writer->cursor.previous = 0;
}

static void line_writer_finish(LineWriter *writer)
{
    line_writer_turn_to(writer, NO_INDEX);
    store_count_to(writer->store, writer->cursor.end);
}

void collector_begin(Collector *collector, size_t event_count)
{
    Scope *scope = collector->builder->scope;
    collector->other_rows.scope = collector->builder->source->scope;
    for (size_t i = 0; i < event_count; i++) {
        Profile *profile = &collector->builder->profile[i];
        VEC_PUSH(collector->builder->source->scope, collector->events,
                 (EventWriter){profile,
                               {scope, .store = &profile->lines},
                               {scope, .store = &profile->addresses}});
    }
}

static uint32_t find_symbol(Collector *collector)
{
    if (collector->symbol != NO_INDEX)
        return collector->symbol;
    Definition function = collector->function;
    if (!function.name)
        source_fail(collector->builder->source,
                    "a cost comes before any 'fn=' line; the start of the profile may be missing");
    /* Some producers write fi= and never fl=. */
    return collector->symbol =
               builder_symbol(collector->builder, function.name,
                              function.file ? function.file : collector->file, function.object);
}

static uint32_t add_row(Collector *collector)
{
    Builder *builder = collector->builder;
    size_t row = builder_add_row(builder, collector->symbol, collector->file);
    for (size_t i = 1; i < collector->events.count; i++)
        VEC_PUSH(builder->scope, collector->events.items[i].profile->rows,
                 (Row){collector->file, .symbol = collector->symbol});
    return (uint32_t)row;
}

static uint32_t find_row(Collector *collector)
{
    uint32_t symbol = find_symbol(collector);
    while (collector->first_rows.count <= symbol)
        VEC_PUSH(collector->builder->source->scope, collector->first_rows, NO_INDEX);
    uint32_t *first = &collector->first_rows.items[symbol];
    if (*first == NO_INDEX)
        *first = add_row(collector);
    if (collector->builder->profile->rows.items[*first].file == collector->file)
        return *first;
    const uintptr_t key[] = {symbol, (uintptr_t)collector->file};
    Slot *slot = table_put(&collector->other_rows, key, sizeof key);
    if (!slot->number)
        slot->number = (size_t)add_row(collector) + 1;
    return (uint32_t)(slot->number - 1);
}

void collector_find_row(Collector *collector)
{
    collector->row = find_row(collector);
    for (size_t i = 0; i < collector->events.count; i++) {
        line_writer_turn_to(&collector->events.items[i].lines, collector->row);
        line_writer_turn_to(&collector->events.items[i].addresses, collector->row);
    }
}

void collector_add_sum(Collector *collector, size_t event, RowSum sum)
{
    Profile *profile = collector->events.items[event].profile;
    if (!count_add(sum.cost < 0 ? &profile->losses : &profile->gains, count_abs(sum.cost)))
        builder_overflow(collector->builder);
    profile->rows.items[collector->row].cost += sum.cost;
    if (!event) /* The events share their symbols. */
        profile->symbols.items[collector->symbol].lines += sum.lines;
}

void collector_add_costs(Collector *collector, Position position, const int64_t *costs)
{
    for (size_t i = 0; i < collector->events.count; i++) {
        if (!costs[i])
            continue;
        if (collector->row == NO_INDEX)
            collector_find_row(collector);
        RowSum sum = {0};
        row_sum_add(&sum, costs[i]);
        collector_add_sum(collector, i, sum);
        EventWriter *writer = &collector->events.items[i];
        line_writer_add(&writer->lines, &writer->lines.cursor, position.line, costs[i]);
        if (collector->keeps_addresses)
            line_writer_add(&writer->addresses, &writer->addresses.cursor, position.address,
                            costs[i]);
    }
}

static uint32_t call_file(const Collector *collector)
{
    Strings *files = &collector->builder->profile->call_files;
    if (!files->count || *VEC_AT(*files, files->count - 1) != collector->file)
        VEC_PUSH(collector->builder->scope, *files, collector->file);
    return (uint32_t)files->count - 1;
}

void collector_add_call(Collector *collector, Definition callee, int64_t count, uint32_t line,
                        const int64_t *costs)
{
    Builder *builder = collector->builder;
    Profile *first = builder->profile;
    Call call = {
        .caller = find_symbol(collector), .line = line, .file = line ? call_file(collector) : 0};
    call.callee = builder_symbol(builder, callee.name, callee.file ? callee.file : collector->file,
                                 callee.object ? callee.object : collector->function.object);
    Symbol *called = &first->symbols.items[call.callee];
    called->line = line_lower(called->line, callee.line);
    if (!count_add(&collector->all_calls, count))
        builder_overflow(builder);
    if (first->calls.count >= LIMIT_CALLS)
        source_fail(builder->source, "the input passes the limit of %s call records",
                    COUNT(LIMIT_CALLS));
    const Call *last = first->calls.count ? VEC_AT(first->calls, first->calls.count - 1) : NULL;
    bool is_new = !last || last->caller != call.caller || last->callee != call.callee ||
                  last->line != line || last->file != call.file;
    for (size_t i = 0; i < collector->events.count; i++) {
        Profile *profile = collector->events.items[i].profile;
        if (is_new)
            VEC_PUSH(builder->scope, profile->calls, call);
        Call *record = VEC_AT(profile->calls, profile->calls.count - 1);
        record->count += count;
        record->cost = count_add_capped(record->cost, count_max(costs[i], 0));
    }
}

void collector_finish(Collector *collector, const Formula *formulas)
{
    const Profile *first = collector->builder->profile;
    for (size_t i = 0; i < collector->events.count; i++) {
        EventWriter *writer = &collector->events.items[i];
        line_writer_finish(&writer->lines);
        line_writer_finish(&writer->addresses);
        Profile *profile = writer->profile;
        profile->path = first->path;
        profile->format = first->format;
        profile->kind = first->kind;
        profile->creator = first->creator;
        profile->command = first->command;
        profile->caches = first->caches;
        profile->pid = first->pid;
        profile->events = first->events;
        profile->warnings = first->warnings;
        profile->doubts = first->doubts;
        profile->is_dump = first->is_dump;
        profile->unfinished = first->unfinished;
        profile->symbols = first->symbols;
        profile->call_files = first->call_files;
        profile->event = formulas[i].name;
        profile->event_digest = formulas[i].digest;
        profile->listed = profile->gains - profile->losses;
        profile->total = count_known(profile->listed);
        profile->event_count = collector->events.count - i;
    }
}
