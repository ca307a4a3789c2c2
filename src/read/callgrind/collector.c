#include "read/callgrind/callgrind.h"

static void update_count(const LineWriter *writer)
{
    if (writer->end)
        writer->store->bytes.count = (size_t)(writer->end - writer->store->bytes.items);
}

void line_writer_prepare(LineWriter *writer)
{
    LineStore *store = writer->store;
    update_count(writer);
    if (!writer->previous)
        line_store_begin(writer->scope, store, writer->row);
    line_store_reserve(writer->scope, store, PACKED_LINE_BYTES + 1);
    writer->end = store->bytes.items + store->bytes.count;
    writer->limit = store->bytes.items + store->bytes.capacity - PACKED_LINE_BYTES;
}

static inline void line_writer_turn_to(LineWriter *writer, uint32_t row)
{
    line_writer_put(writer, writer->pending);
    writer->row = row;
    writer->pending.cost = 0;
    writer->previous = 0;
    writer->limit = NULL;
}

#define VEC_RESERVE(scope, vec, room)                                                              \
    ((vec).items = scope_grow(scope, (vec).items, &(vec).capacity, room, sizeof *(vec).items))

/* Arrays that grow side by side are copied each time that they double. Starting them at the size
 * of a small profile saves most of that, and room that is never written takes no memory. */
static void reserve_room(Builder *builder)
{
    enum { SMALL_PROFILE_BYTES = 8192, ROWS = 1024, BYTES_OF_LINES = 32768 };
    Profile *profile = builder->profile;
    if (builder->source->unpacked < SMALL_PROFILE_BYTES)
        return;
    VEC_RESERVE(builder->scope, profile->symbols, ROWS);
    VEC_RESERVE(builder->scope, profile->rows, ROWS);
    VEC_RESERVE(builder->scope, profile->lines.stretches, ROWS);
    VEC_RESERVE(builder->scope, profile->lines.last_stretches, ROWS);
    VEC_RESERVE(builder->scope, profile->lines.bytes, BYTES_OF_LINES);
}

void collector_begin(Collector *collector)
{
    Builder *builder = &collector->builder;
    reserve_room(builder);
    Scope *scratch = collector->other_rows.scope = builder->source->scope;
    collector->lines = NEW(scratch, LineWriter, builder->events.count);
    collector->addresses = NEW(scratch, LineWriter, builder->events.count);
    for (size_t i = 0; i < builder->events.count; i++) {
        collector->lines[i] = (LineWriter){builder->scope, .store = &builder->profile[i].lines};
        collector->addresses[i] =
            (LineWriter){builder->scope, .store = &builder->profile[i].addresses};
    }
}

static inline uint32_t find_symbol(Collector *collector)
{
    if (collector->symbol != NO_INDEX)
        return collector->symbol;
    const RawFunction *function = &collector->function;
    if (!function->name)
        source_fail(collector->builder.source,
                    "a cost comes before any 'fn=' line; the start of the profile may be missing");
    /* Some producers write fi= and never fl=. */
    return collector->symbol =
               builder_symbol(&collector->builder, function->name,
                              function->file ? function->file : collector->file, function->object);
}

/* Most symbols have one row, which is found without a table. */
static uint32_t find_row(Collector *collector)
{
    Builder *builder = &collector->builder;
    uint32_t symbol = find_symbol(collector);
    while (collector->first_rows.count <= symbol)
        VEC_PUSH(builder->source->scope, collector->first_rows, NO_INDEX);
    uint32_t *first = &collector->first_rows.items[symbol];
    if (*first == NO_INDEX)
        return *first = builder_add_row(builder, symbol, collector->file);
    if (builder->profile->rows.items[*first].file == collector->file)
        return *first;
    const uintptr_t key[] = {symbol, (uintptr_t)collector->file};
    Slot *slot = table_put(&collector->other_rows, key, sizeof key);
    if (!slot->number)
        slot->number = (size_t)builder_add_row(builder, symbol, collector->file) + 1;
    return (uint32_t)(slot->number - 1);
}

void collector_find_row(Collector *collector)
{
    collector->row = find_row(collector);
    for (size_t i = 0; i < collector->builder.events.count; i++) {
        line_writer_turn_to(&collector->lines[i], collector->row);
        if (collector->keeps_addresses)
            line_writer_turn_to(&collector->addresses[i], collector->row);
    }
}

void collector_add_costs(Collector *collector, Position position, const int64_t *costs)
{
    Builder *builder = &collector->builder;
    bool has_cost = false;
    for (size_t i = 0; i < builder->events.count; i++)
        has_cost |= costs[i] != 0;
    if (!has_cost)
        return;
    if (collector->row == NO_INDEX)
        collector_find_row(collector);
    builder_add_costs(builder, collector->row, costs);
    builder->profile->symbols.items[collector->symbol].lines += costs[0] != 0;
    for (size_t i = 0; i < builder->events.count; i++) {
        if (costs[i])
            line_writer_add(&collector->lines[i], position.line, costs[i]);
        if (costs[i] && collector->keeps_addresses)
            line_writer_add(&collector->addresses[i], position.address, costs[i]);
    }
}

static uint32_t call_file(const Collector *collector)
{
    Strings *files = &collector->builder.profile->call_files;
    if (!files->count || *VEC_AT(*files, files->count - 1) != collector->file)
        VEC_PUSH(collector->builder.scope, *files, collector->file);
    return (uint32_t)files->count - 1;
}

void collector_add_call(Collector *collector, int64_t count, Position site, const int64_t *costs)
{
    Builder *builder = &collector->builder;
    RawFunction *callee = &collector->callee;
    Call call = {.caller = find_symbol(collector), .line = site.line, .count = count};
    call.address = collector->keeps_addresses ? site.address : 0;
    call.file = site.line ? call_file(collector) : 0;
    call.callee =
        builder_symbol(builder, callee->name, callee->file ? callee->file : collector->file,
                       callee->object ? callee->object : collector->function.object);
    Symbol *called = &builder->profile->symbols.items[call.callee];
    called->line = line_lower(called->line, callee->line);
    /* The name holds for later calls, but `cfi=` and `cob=` only for this one. */
    callee->file = callee->object = NULL;
    builder_add_call(builder, call, costs);
}

void collector_finish(Collector *collector)
{
    for (size_t i = 0; collector->lines && i < collector->builder.events.count; i++) {
        line_writer_turn_to(&collector->lines[i], NO_INDEX);
        update_count(&collector->lines[i]);
        line_writer_turn_to(&collector->addresses[i], NO_INDEX);
        update_count(&collector->addresses[i]);
    }
}
