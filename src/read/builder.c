#include "read/builder.h"

#include "base/limits.h"

Builder builder_new(Scope *scope, Source *source, const char *events)
{
    /* One more than were asked for leaves room for the event that pairs. */
    Profile *profile =
        NEW(scope, Profile, events ? formula_split(source->scope, events).count + 1 : 1);
    profile->event_count = 1;
    profile->path = string_copy(scope, source->path);
    return (Builder){scope, source, profile, {.scope = source->scope}, {.scope = source->scope}, 0};
}

static void check_limit(const Builder *builder, size_t count, int64_t limit, const char *what)
{
    if (count > (size_t)limit)
        source_fail(builder->source, "the input passes the limit of %s %s", COUNT(limit), what);
}

Slot *builder_intern(Builder *builder, const char *text, size_t length)
{
    check_limit(builder, length, LIMIT_NAME_BYTES, "bytes for the length of a name");
    Slot *slot = table_put(&builder->strings, text, length);
    if (!slot->value) {
        source_check_text(builder->source, text, length);
        builder->string_bytes += length + sizeof *slot;
        check_limit(builder, builder->string_bytes, LIMIT_ALL_NAMES_BYTES, "bytes for all names");
        slot->value = string_slice(builder->scope, text, length);
    }
    return slot;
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

size_t builder_add_row(Builder *builder, uint32_t symbol, const char *file)
{
    Profile *profile = builder->profile;
    check_limit(builder, profile->rows.count + 1, LIMIT_ROWS, "rows");
    VEC_PUSH(builder->scope, profile->rows, (Row){file, .symbol = symbol});
    return profile->rows.count - 1;
}

void builder_overflow(const Builder *builder)
{
    source_fail(builder->source, "a count or a sum is too large: it overflows 64 bits");
}

Strings builder_events(Builder *builder, const char *list)
{
    Strings events = {0};
    for (size_t length; list += strspn(list, " \t"), (length = strcspn(list, " \t"));
         list += length) {
        check_limit(builder, events.count + 1, LIMIT_EVENTS, "events");
        VEC_PUSH(builder->scope, events, builder_intern(builder, list, length)->value);
    }
    if (!builder->profile->events.count)
        builder->profile->events = events;
    return events;
}

Formula builder_choose_formula(Builder *builder, const Strings *events, const char *wanted)
{
    if (!events->count)
        source_fail(builder->source, "the list of events is empty");
    if (!wanted)
        wanted = strings_have(events, PAIRING_EVENT) ? PAIRING_EVENT : events->items[0];
    Formula formula;
    const char *problem =
        formula_parse(builder->scope, wanted, &(EventNames){.columns = *events}, &formula);
    if (problem)
        source_fail(builder->source, "%s", problem);
    builder->profile->event = formula.name;
    return formula;
}

static void note(Builder *builder, Strings *notes, const char *message)
{
    strings_add_once(builder->scope, notes,
                     string_format(builder->scope, "%s: %s", builder->profile->path, message));
}

void builder_warn(Builder *builder, const char *message)
{
    note(builder, &builder->profile->warnings, message);
}

void builder_doubt(Builder *builder, const char *message)
{
    builder_warn(builder, message);
    note(builder, &builder->profile->doubts, message);
}
