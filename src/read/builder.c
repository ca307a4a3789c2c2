#include "read/builder.h"

#include "base/limits.h"
#include "base/unicode.h"

Builder builder_new(Scope *scope, Source *source, const char *asked)
{
    Scope *scratch = source->scope;
    /* One more than were asked for leaves room for the event that pairs. */
    size_t most = asked ? formula_split(scratch, asked).count + 1 : 1;
    Profile *profile = NEW(scope, Profile, most);
    profile->path = string_copy(scope, source->path);
    return (Builder){scope,
                     source,
                     profile,
                     most,
                     asked,
                     .formulas = NEW(scratch, Formula, most),
                     .costs = NEW(scratch, int64_t, most),
                     .strings = {.scope = scratch},
                     .symbols = {.scope = scratch}};
}

static inline void check_limit(const Builder *builder, size_t count, int64_t limit,
                               const char *what)
{
    if (count > (size_t)limit)
        source_fail(builder->source, "the input passes the limit of %s %s", COUNT(limit), what);
}

void builder_overflow(const Builder *builder)
{
    source_fail(builder->source, "a count or a sum is too large: it overflows 64 bits");
}

void builder_set_columns(Builder *builder, const char *list)
{
    Strings columns = {0};
    for (size_t length; list += strspn(list, " \t"), (length = strcspn(list, " \t"));
         list += length) {
        check_limit(builder, columns.count + 1, LIMIT_EVENTS, "events");
        VEC_PUSH(builder->scope, columns, builder_intern(builder, list, length)->value);
    }
    const Strings *before = &builder->names.columns;
    builder->are_current &=
        columns.count && columns.count == before->count &&
        memcmp(columns.items, before->items, columns.count * sizeof *columns.items) == 0;
    builder->names.columns = columns;
    builder->columns_line = builder->source->line;
    if (!builder->profile->events.count)
        builder->profile->events = columns;
}

static void name_events(Builder *builder)
{
    Scope *scratch = builder->source->scope;
    const Strings *columns = &builder->names.columns;
    bool has_pairing_event = strings_have(columns, PAIRING_EVENT);
    const char *list = builder->asked      ? builder->asked
                       : has_pairing_event ? PAIRING_EVENT
                                           : *VEC_AT(*columns, 0);
    /* A column's name may hold a comma. */
    Strings asked =
        strings_have(columns, list) ? (Strings){&list, 1, 1} : formula_split(scratch, list);
    builder->profile->only_pairs =
        has_pairing_event && !string_equal(asked.items[0], PAIRING_EVENT);
    if (builder->profile->only_pairs)
        VEC_PUSH(scratch, builder->events, PAIRING_EVENT);
    for (size_t i = 0; i < asked.count; i++)
        VEC_PUSH(scratch, builder->events, asked.items[i]);
}

void builder_choose_events(Builder *builder)
{
    if (builder->are_current)
        return;
    if (!builder->events.count)
        name_events(builder);
    for (size_t i = 0; i < builder->events.count; i++) {
        Formula *formula = &builder->formulas[i];
        const char *problem =
            formula_parse(builder->scope, builder->events.items[i], &builder->names, formula);
        if (problem)
            scope_fail_at(builder->source->scope, builder->source->path, builder->columns_line,
                          "%s", problem);
        /* Results and thresholds know an event by its name alone. */
        for (size_t j = builder->profile->only_pairs; j < i; j++)
            if (string_equal(builder->formulas[j].name, formula->name))
                scope_fail(builder->scope, "the event '%.80s' is asked for twice", formula->name);
    }
    builder->are_current = true;
}

const int64_t *builder_weigh(Builder *builder, const int64_t *counts)
{
    for (size_t i = 0; i < builder->events.count; i++) {
        const Formula *formula = &builder->formulas[i];
        if (formula->only_column)
            builder->costs[i] = counts[formula->only_column - 1];
        else if (!formula_weigh(formula, counts, &builder->costs[i]))
            builder_overflow(builder);
    }
    return builder->costs;
}

Slot *builder_intern(Builder *builder, const char *text, size_t length)
{
    check_limit(builder, length, LIMIT_NAME_BYTES, "bytes for the length of a name");
    Slot *slot = table_put(&builder->strings, text, length);
    if (!slot->value) {
        if (!unicode_is_ascii(text, length))
            source_check_text(builder->source, text, length);
        builder->string_bytes += length + sizeof *slot;
        check_limit(builder, builder->string_bytes, LIMIT_ALL_NAMES_BYTES, "bytes for all names");
        slot->value = string_slice(builder->scope, text, length);
    }
    return slot;
}

const char *builder_string(Builder *builder, const char *text)
{
    return builder_intern(builder, text, strlen(text))->value;
}

const char *builder_any_text(Builder *builder, const char *text)
{
    Scope *scratch = builder->source->scope;
    bool is_valid = unicode_is_valid(scratch, text, strlen(text));
    return builder_string(builder, is_valid ? text : unicode_printable(scratch, text));
}

uint32_t builder_symbol(Builder *builder, Slot *name, const char *file, const char *object)
{
    /* Most names have one symbol, which the name's own slot remembers. */
    Profile *profile = builder->profile;
    Slot *slot = name;
    const Symbol *first = name->number ? &profile->symbols.items[name->number - 1] : NULL;
    if (first && (first->file != file || first->object != object)) {
        const void *key[] = {name, file, object};
        slot = table_put(&builder->symbols, key, sizeof key);
    }
    if (!slot->number) {
        check_limit(builder, profile->symbols.count + 1, LIMIT_FUNCTIONS, "functions");
        VEC_PUSH(builder->scope, profile->symbols, (Symbol){.name = name->value, file, object});
        slot->number = profile->symbols.count;
    }
    return (uint32_t)(slot->number - 1);
}

uint32_t builder_add_row(Builder *builder, uint32_t symbol, const char *file)
{
    size_t row = builder->profile->rows.count;
    check_limit(builder, row + 1, LIMIT_ROWS, "rows");
    for (size_t i = 0; i < builder->events.count; i++)
        VEC_PUSH(builder->scope, builder->profile[i].rows, (Row){file, .symbol = symbol});
    return (uint32_t)row;
}

/* While the gains and the losses fit in 64 bits, so does any sum of a profile's costs. */
void builder_add_costs(Builder *builder, uint32_t row, const int64_t *costs)
{
    for (size_t i = 0; i < builder->events.count; i++) {
        Profile *profile = &builder->profile[i];
        if (!count_add(costs[i] < 0 ? &profile->losses : &profile->gains, count_abs(costs[i])))
            builder_overflow(builder);
        profile->rows.items[row].cost += costs[i];
    }
}

void builder_add_line(Builder *builder, uint32_t row, uint32_t line, const int64_t *costs)
{
    builder_add_costs(builder, row, costs);
    for (size_t i = 0; line && i < builder->events.count; i++) {
        if (!costs[i])
            continue;
        LineStore *store = &builder->profile[i].lines;
        line_store_begin(builder->scope, store, row);
        line_store_reserve(builder->scope, store, PACKED_LINE_BYTES);
        char *start = store->bytes.items + store->bytes.count;
        store->bytes.count += (size_t)(line_pack(start, (LineCost){line, costs[i]}, 0) - start);
    }
}

/* A call like the one before it is added to that. */
void builder_add_call(Builder *builder, Call call, const int64_t *costs)
{
    if (!count_add(&builder->all_calls, call.count))
        builder_overflow(builder);
    size_t count = builder->profile->calls.count;
    check_limit(builder, count + 1, LIMIT_CALLS, "call records");
    const Call *last = count ? &builder->profile->calls.items[count - 1] : NULL;
    bool is_new = !count || last->callee != call.callee || last->caller != call.caller ||
                  last->line != call.line || last->file != call.file ||
                  last->address != call.address;
    for (size_t i = 0; i < builder->events.count; i++) {
        Profile *profile = &builder->profile[i];
        call.cost = count_max(costs[i], 0);
        if (is_new) {
            VEC_PUSH(builder->scope, profile->calls, call);
            continue;
        }
        Call *same = &profile->calls.items[count - 1];
        same->count += call.count;
        same->cost = count_add_capped(same->cost, call.cost);
    }
}

static void note(Builder *builder, Strings *notes, const char *message)
{
    strings_add_once(builder->scope, notes,
                     string_format(builder->scope, "%s: %s", builder->profile->path, message));
}

void builder_warn_event(Builder *builder, Profile *profile, const char *message)
{
    note(builder, &profile->warnings, message);
}

void builder_warn(Builder *builder, const char *message)
{
    builder_warn_event(builder, builder->profile, message);
}

void builder_doubt(Builder *builder, const char *message)
{
    builder_warn(builder, message);
    note(builder, &builder->profile->doubts, message);
}

/* Gives a later event's profile all of the first one's but its costs. */
static void share_header(Scope *scope, Profile *profile, const Profile *first)
{
    Profile own = *profile;
    *profile = *first;
    profile->only_pairs = false;
    profile->rows = own.rows;
    profile->calls = own.calls;
    profile->lines = own.lines;
    profile->addresses = own.addresses;
    profile->gains = own.gains;
    profile->losses = own.losses;
    profile->warnings = (Strings){0};
    for (size_t i = 0; i < first->warnings.count; i++)
        VEC_PUSH(scope, profile->warnings, first->warnings.items[i]);
}

Profiles builder_finish(Builder *builder)
{
    for (size_t i = 0; i < builder->events.count; i++) {
        Profile *profile = &builder->profile[i];
        if (i)
            share_header(builder->scope, profile, builder->profile);
        profile->event = builder->formulas[i].name;
        profile->event_count = builder->events.count - i;
        profile->listed = profile->gains - profile->losses;
        profile->total = count_known(profile->listed);
    }
    Profiles sides = {0};
    VEC_PUSH(builder->scope, sides, builder->profile);
    return sides;
}
