#include "read/sum.h"

/* Where the symbols, rows and calls of a part are in the sum. It holds for all events. */
typedef struct {
    uint32_t *symbols, *rows, *calls, *call_files;
    uint32_t *row_symbols;
} SumIndexes;

ProfileSum sum_new(Scope *scope, Scope *scratch)
{
    Table empty = {.scope = scratch};
    return (ProfileSum){scope, .strings = empty, empty, empty, empty, empty};
}

void sum_begin_run(ProfileSum *sum)
{
    sum->run_count++;
}

static const char *intern(ProfileSum *sum, const char *text)
{
    if (!text)
        return NULL;
    Slot *slot = table_put_string(&sum->strings, text);
    if (!slot->value)
        slot->value = (void *)string_copy(sum->scope, text);
    return slot->value;
}

/* The index for a key of three words. A new key gets the next one. */
static uint32_t index_of(Table *table, uint64_t a, uint64_t b, uint64_t c)
{
    const uint64_t key[] = {a, b, c};
    Slot *slot = table_put(table, key, sizeof key);
    if (!slot->number)
        slot->number = table_count(table);
    return (uint32_t)(slot->number - 1);
}

static void index_symbols(ProfileSum *sum, const Profile *part, SumIndexes *indexes)
{
    for (size_t i = 0; i < part->symbols.count; i++) {
        const Symbol *given = &part->symbols.items[i];
        Symbol symbol = {intern(sum, given->name), intern(sum, given->file),
                         .object = intern(sum, given->object)};
        indexes->symbols[i] = index_of(&sum->symbols, (uintptr_t)symbol.name,
                                       (uintptr_t)symbol.file, (uintptr_t)symbol.object);
        if (indexes->symbols[i] == sum->profile->symbols.count)
            VEC_PUSH(sum->scope, sum->profile->symbols, symbol);
        Symbol *summed = VEC_AT(sum->profile->symbols, indexes->symbols[i]);
        summed->lines += given->lines;
        summed->line = line_lower(summed->line, given->line);
    }
}

static void index_rows(ProfileSum *sum, const Profile *part, SumIndexes *indexes)
{
    for (size_t i = 0; i < part->rows.count; i++) {
        Row row = {intern(sum, part->rows.items[i].file),
                   .symbol = indexes->symbols[part->rows.items[i].symbol]};
        indexes->row_symbols[i] = row.symbol;
        indexes->rows[i] = index_of(&sum->rows, row.symbol, (uintptr_t)row.file, 0);
        if (indexes->rows[i] == sum->profile->rows.count)
            for (size_t event = 0; event < part->event_count; event++)
                VEC_PUSH(sum->scope, sum->profile[event].rows, row);
    }
}

static uint32_t index_call_file(ProfileSum *sum, const char *given)
{
    const char *file = intern(sum, given);
    uint32_t index = index_of(&sum->call_files, (uintptr_t)file, 0, 0);
    if (index == sum->profile->call_files.count)
        VEC_PUSH(sum->scope, sum->profile->call_files, file);
    return index;
}

static void index_calls(ProfileSum *sum, const Profile *part, SumIndexes *indexes)
{
    for (size_t i = 0; i < part->call_files.count; i++)
        indexes->call_files[i] = index_call_file(sum, part->call_files.items[i]);
    for (size_t i = 0; i < part->calls.count; i++) {
        const Call *given = &part->calls.items[i];
        Call call = {indexes->symbols[given->caller], indexes->symbols[given->callee], given->line,
                     .file = given->line ? indexes->call_files[given->file] : 0,
                     .address = given->address};
        indexes->calls[i] = index_of(&sum->calls, (uint64_t)call.caller << 32 | call.callee,
                                     call.file, (uint64_t)call.address << 32 | call.line);
        if (indexes->calls[i] == sum->profile->calls.count)
            for (size_t event = 0; event < part->event_count; event++)
                VEC_PUSH(sum->scope, sum->profile[event].calls, call);
    }
}

static void add_or_fail(Scope *scope, const Profile *part, int64_t *sum, int64_t term)
{
    if (!count_add(sum, term))
        scope_fail_at(scope, part->path, 0, SUM_OVERFLOW_ERROR);
}

static void add_header(Scope *scope, Profile *to, const Profile *part)
{
    add_or_fail(scope, part, &to->gains, part->gains);
    add_or_fail(scope, part, &to->losses, part->losses);
    add_or_fail(scope, part, &to->total.value, profile_total(part));
    to->listed = to->gains - to->losses;
    to->total.known &= part->total.known;
    to->is_cut |= part->is_cut;
    to->cut_off = count_add_capped(to->cut_off, part->cut_off);
    to->is_damaged |= part->is_damaged;
    to->unfinished = to->unfinished ? to->unfinished : string_copy(scope, part->unfinished);
    to->is_dump &= part->is_dump;
    to->is_of_stacks |= part->is_of_stacks;
    to->may_be_zero |= part->may_be_zero;
    to->blocks = count_add_capped(to->blocks, part->blocks);
    to->command = part->command ? string_copy(scope, part->command) : to->command;
    VEC_PUSH(
        scope, to->files,
        (ProfileFile){string_copy(scope, part->path), part->format, part->total, part->listed});
    for (size_t i = 0; i < part->warnings.count; i++)
        strings_add_once(scope, &to->warnings, part->warnings.items[i]);
    for (size_t i = 0; i < part->doubts.count; i++)
        strings_add_once(scope, &to->doubts, part->doubts.items[i]);
}

static void add_costs(Scope *scope, Profile *to, const Profile *part, const SumIndexes *indexes)
{
    for (size_t i = 0; i < part->rows.count; i++)
        VEC_AT(to->rows, indexes->rows[i])->cost += part->rows.items[i].cost;
    line_store_add(scope, &to->lines, &part->lines, indexes->rows);
    for (size_t i = 0; i < part->calls.count; i++) {
        const Call *given = &part->calls.items[i];
        Call *call = VEC_AT(to->calls, indexes->calls[i]);
        call->count += given->count;
        call->cost = count_add_capped(call->cost, given->cost);
    }
}

/* Adds zeros up to this count, in one step, so that no run's arrays have room to spare. */
#define VEC_PAD(scope, vec, wanted)                                                                \
    ((vec).items =                                                                                 \
         pad(scope, (vec).items, &(vec).count, &(vec).capacity, wanted, sizeof *(vec).items))

static void *pad(Scope *scope, void *items, size_t *count, size_t *capacity, size_t wanted,
                 size_t size)
{
    if (wanted == *count)
        return items;
    if (wanted > *capacity)
        items = scope_grow(scope, items, capacity, wanted, size);
    memset((char *)items + *count * size, 0, (wanted - *count) * size);
    *count = wanted;
    return items;
}

static void add_to_run(ProfileSum *sum, Profile *to, const Profile *part, const SumIndexes *indexes)
{
    Scope *scope = sum->scope;
    while (to->runs.count < sum->run_count)
        VEC_PUSH(scope, to->runs, (Run){.command = string_copy(scope, part->command)});
    Run *run = VEC_AT(to->runs, sum->run_count - 1);
    add_or_fail(scope, part, &run->total, profile_total(part));
    VEC_PAD(scope, run->symbol_costs, to->symbols.count);
    VEC_PAD(scope, run->call_counts, to->calls.count);
    for (size_t i = 0; i < part->rows.count; i++)
        *VEC_AT(run->symbol_costs, indexes->row_symbols[i]) += part->rows.items[i].cost;
    for (size_t i = 0; i < part->calls.count; i++)
        *VEC_AT(run->call_counts, indexes->calls[i]) += part->calls.items[i].count;
    run->has_addresses |= part->addresses.bytes.count > 0;
    line_store_add(scope, &run->places,
                   part->addresses.bytes.count ? &part->addresses : &part->lines,
                   indexes->row_symbols);
}

static void begin_like(Scope *scope, Profile *profile, const Profile *part)
{
    *profile = (Profile){string_copy(scope, part->path),
                         part->format,
                         part->kind,
                         string_copy(scope, part->creator),
                         .caches = string_copy(scope, part->caches),
                         .pid = part->pid,
                         .event = string_copy(scope, part->event),
                         .event_digest = part->event_digest,
                         .event_count = part->event_count,
                         .only_pairs = part->only_pairs,
                         .is_dump = part->is_dump,
                         .total = count_known(0)};
    for (size_t i = 0; i < part->events.count; i++)
        VEC_PUSH(scope, profile->events, string_copy(scope, part->events.items[i]));
}

void profiles_check_events(Scope *scope, const Profile *first, const Profile *second)
{
    /* A list is one event where a column has that very name, commas and all. */
    if (first->event_count != second->event_count)
        scope_fail_at(scope, second->path, 0, "this and %s record different events", first->path);
    for (size_t i = 0; i < first->event_count; i++)
        if (first[i].event_digest && second[i].event_digest &&
            first[i].event_digest != second[i].event_digest)
            scope_fail_at(
                scope, second->path, 0,
                "this and %s define the event '%.80s' differently; give its formula with --event",
                first->path, second[i].event);
}

void sum_add(ProfileSum *sum, const Profile *part)
{
    assert(part);
    if (!sum->profile) {
        sum->profile = NEW(sum->scope, Profile, part->event_count);
        for (size_t event = 0; event < part->event_count; event++)
            begin_like(sum->scope, &sum->profile[event], &part[event]);
    }
    if (part->only_pairs != sum->profile->only_pairs)
        scope_fail_at(sum->scope, part->path, 0,
                      "only one of this and %s records " PAIRING_EVENT
                      "; profile all parts and runs alike",
                      sum->profile->path);
    profiles_check_events(sum->scope, sum->profile, part);
    for (size_t i = 0; i < part->calls.count; i++)
        add_or_fail(sum->scope, part, &sum->all_calls, part->calls.items[i].count);

    Scope *scratch = scope_child(sum->scope);
    SumIndexes indexes = {
        NEW(scratch, uint32_t, part->symbols.count), NEW(scratch, uint32_t, part->rows.count),
        NEW(scratch, uint32_t, part->calls.count), NEW(scratch, uint32_t, part->call_files.count),
        NEW(scratch, uint32_t, part->rows.count)};
    index_symbols(sum, part, &indexes);
    index_rows(sum, part, &indexes);
    index_calls(sum, part, &indexes);
    for (size_t event = 0; event < part->event_count; event++) {
        Profile *to = &sum->profile[event];
        to->symbols = sum->profile->symbols;
        to->call_files = sum->profile->call_files;
        add_header(sum->scope, to, &part[event]);
        add_costs(sum->scope, to, &part[event], &indexes);
        if (sum->run_count)
            add_to_run(sum, to, &part[event], &indexes);
    }
    scope_free(scratch);
}
