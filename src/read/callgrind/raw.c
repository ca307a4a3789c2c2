/* Goes through a raw profile's lines, and reads its records. */
#include "read/callgrind/callgrind.h"

#include "base/limits.h"

typedef struct {
    Collector collector;
    RawHeader header;
    Ids files, functions, objects;
    const char *unknown_file;
    bool is_in_costs; /* A cost line has followed the last header line. */
    FastLayout fast;  /* None unless that is so. */
    int64_t call_count;
    bool awaits_call_cost;
} RawReader;

/* The events are chosen only now, because an `event:` line may follow `events:`. */
static void begin_costs(RawReader *reader)
{
    Builder *builder = &reader->collector.builder;
    if (!builder->names.columns.count)
        source_fail(builder->source, "no 'events:' line comes before this cost");
    builder_choose_events(builder);
    if (!reader->collector.lines)
        collector_begin(&reader->collector);
    reader->fast = fast_layout(&reader->header, &reader->collector);
    reader->is_in_costs = true;
}

/* Each function that reads a line returns its end. */
static const char *read_cost_line(RawReader *reader, const char *line)
{
    if (!reader->is_in_costs)
        begin_costs(reader);
    Collector *collector = &reader->collector;
    int64_t counts[LIMIT_EVENTS];
    bool has_counts;
    Position position = collector->position;
    const char *end = cost_line_read(&collector->builder, &reader->header.positions, line,
                                     &position, counts, &has_counts);
    const int64_t *costs = builder_weigh(&collector->builder, counts);
    /* By the specification, a relative position follows from the cost line before. Callgrind leaves
     * out those of calls, and those of jumps, which have no counts. */
    if (!reader->header.by_callgrind || (has_counts && !reader->awaits_call_cost))
        collector->position = position;
    if (reader->awaits_call_cost)
        collector_add_call(collector, reader->call_count, position, costs);
    else
        collector_add_costs(collector, position, costs);
    reader->awaits_call_cost = false;
    return end;
}

static const char *read_calls(RawReader *reader, const char *text)
{
    Collector *collector = &reader->collector;
    if (!collector->callee.name)
        source_fail(collector->builder.source, "'calls=' comes before any 'cfn=' line");
    text = cost_line_count(&collector->builder, text, &reader->call_count);
    /* A sampler may write -1, for a number that it does not know. */
    bool is_unknown = reader->call_count == -1 && !reader->header.by_callgrind;
    reader->header.lacks_call_counts |= is_unknown;
    reader->call_count += is_unknown;
    if (!text || reader->call_count < 0)
        source_fail(collector->builder.source, "the number of calls is not a whole number");
    collector->callee.line =
        cost_line_target(&reader->header.positions, text, collector->position.line);
    reader->awaits_call_cost = true;
    return strchr(text, '\n');
}

static const char *read_file(RawReader *reader, const char **at)
{
    const Slot *name = ids_resolve(&reader->files, at, true);
    return *name->key ? name->value : reader->unknown_file;
}

/* A record's key of up to five letters, as one number. */
#define KEY(...) KEY_OF(__VA_ARGS__, 0, 0, 0, 0)
#define KEY_OF(a, b, c, d, e, ...)                                                                 \
    ((uint64_t)(a) | (uint64_t)(b) << 8 | (uint64_t)(c) << 16 | (uint64_t)(d) << 24 |              \
     (uint64_t)(e) << 32)

/* Reads the value of a `key=value` line. Returns NULL if the key is not known. */
static const char *read_record(RawReader *reader, uint64_t key, const char *at)
{
    Collector *collector = &reader->collector;
    switch (key) {
    case KEY('f', 'l'):
        collector->file = collector->function.file = read_file(reader, &at);
        collector->symbol = collector->row = NO_INDEX;
        return at;
    case KEY('f', 'i'):
    case KEY('f', 'e'):
        collector->file = read_file(reader, &at);
        collector->row = NO_INDEX;
        return at;
    case KEY('f', 'n'):
        collector->function.name = ids_resolve(&reader->functions, &at, false);
        collector->symbol = collector->row = NO_INDEX;
        return at;
    case KEY('o', 'b'):
        collector->function.object = ids_resolve(&reader->objects, &at, true)->value;
        collector->symbol = collector->row = NO_INDEX;
        return at;
    case KEY('c', 'f', 'i'):
    case KEY('c', 'f', 'l'):
        collector->callee.file = read_file(reader, &at);
        return at;
    case KEY('c', 'f', 'n'):
        collector->callee.name = ids_resolve(&reader->functions, &at, true);
        return at;
    case KEY('c', 'o', 'b'):
        collector->callee.object = ids_resolve(&reader->objects, &at, true)->value;
        return at;
    case KEY('c', 'a', 'l', 'l', 's'):
        return read_calls(reader, at);
    /* The rest carry no cost, but the first three may define an id. */
    case KEY('j', 'f', 'i'):
        ids_resolve(&reader->files, &at, true);
        return at;
    case KEY('j', 'f', 'n'):
    case KEY('f', 'r', 'f', 'n'):
        ids_resolve(&reader->functions, &at, false);
        return at;
    case KEY('j', 'c', 'n', 'd'):
    case KEY('j', 'u', 'm', 'p'):
    case KEY('r', 'e', 'c'):
    case KEY('l', 'n'):
    case KEY('b', 'b'):
    case KEY('m', 'p'):
    case KEY('c', 'f', 'n', 'i'):
        return strchr(at, '\n');
    default:
        return NULL;
    }
}

/* Reads a cost line or a record. Returns NULL if the line is neither. */
static const char *read_body_line(RawReader *reader, const char *line)
{
    reader->header.is_closed = false;
    if (starts_cost_line(*line))
        return read_cost_line(reader, line);
    uint64_t key = 0;
    size_t length = 0;
    for (; length < 5 && char_is_lower(line[length]); length++)
        key |= (uint64_t)line[length] << (8 * length);
    if (reader->awaits_call_cost && key != KEY('c', 'f', 'n', 'i'))
        source_fail(reader->collector.builder.source,
                    "a cost line must follow 'calls='; the profile may be damaged or cut short");
    return line[length] == '=' ? read_record(reader, key, line + length + 1) : NULL;
}

static const char *read_any_line(RawReader *reader, char *line)
{
    while (*line <= ' ' && char_is_blank(*line))
        line++;
    if (*line == '\n')
        return line;
    bool is_comment = *line == '#';
    const char *read =
        is_comment || reader->header.in_command ? NULL : read_body_line(reader, line);
    if (read)
        return read;
    char *end = strchr(line, '\n');
    *end = '\0';
    if (is_comment) {
        source_check_endings(reader->collector.builder.source, string_trim(line));
        return end;
    }
    reader->is_in_costs = false;
    reader->fast = (FastLayout){0};
    raw_header_line(&reader->header, &reader->collector.builder, string_trim(line));
    return end;
}

/* Returns the first line that it has not taken. */
static const char *read_fast(RawReader *reader, const char *line)
{
    if (!reader->fast.columns || reader->awaits_call_cost)
        return line;
    if (*line == 'c' && line[1] == 'a')
        line = fast_read_call(&reader->collector, &reader->fast, line);
    return starts_cost_line(*line) || *line == 'j'
               ? fast_read_costs(&reader->collector, &reader->fast, line)
               : line;
}

/* A NUL after the whole lines stops each loop, which then need not test for the end. */
static void read_buffer(RawReader *reader, Source *source)
{
    char *end = source->end;
    char hidden = *end;
    *end = '\0';
    for (const char *line = source->next; *(line = read_fast(reader, line));) {
        source->line++;
        line = read_any_line(reader, (char *)line) + 1;
    }
    *end = hidden;
    source->next = end;
}

static Profiles raw_read(Scope *scope, Source *source, ReadOptions options)
{
    RawReader reader = {{builder_new(scope, source, options.events), options.keeps_addresses,
                         .symbol = NO_INDEX, .row = NO_INDEX},
                        .header.positions = {.count = 1, .line = 1}};
    Builder *builder = &reader.collector.builder;
    reader.files = reader.functions = reader.objects =
        (Ids){builder, .sparse = {.scope = source->scope}};
    reader.collector.file = reader.unknown_file = builder_string(builder, UNKNOWN_FILE);
    while (source_fill(source))
        read_buffer(&reader, source);
    if (reader.awaits_call_cost)
        source_fail(source, "the profile is cut short: no cost line follows 'calls='");
    collector_finish(&reader.collector);
    return raw_header_finish(&reader.header, builder, options.rules);
}

const InputFormat callgrind_format = {raw_header_recognises, raw_header_sniff, .read = raw_read};
