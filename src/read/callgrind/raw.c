#include "read/callgrind/raw.h"

#include "base/limits.h"
#include "read/callgrind/fast_path.h"
#include "read/callgrind/ids.h"

typedef struct {
    Builder builder;
    RawHeader header;
    Collector collector;
    Ids files, functions, objects;
    const char *unknown_file;
    Position position; /* What a relative one is counted from. */
    int64_t *costs;    /* Of the current line, by chosen event. */
    bool is_in_costs;  /* A cost line has followed the last line of the header. */
    PlainLayout plain; /* For as long as that is so. */

    /* The call that is being described. */
    Definition callee;
    int64_t call_count;
    bool awaits_call_cost;
} RawReader;

static void begin_costs(RawReader *reader)
{
    raw_header_choose_events(&reader->header, &reader->builder);
    if (!reader->costs) {
        reader->costs = NEW(reader->builder.source->scope, int64_t, reader->header.chosen.count);
        collector_begin(&reader->collector, reader->header.chosen.count);
    }
    reader->plain = plain_layout(&reader->header, &reader->collector);
    reader->is_in_costs = true;
}

static void end_call(RawReader *reader)
{
    reader->awaits_call_cost = false;
    reader->callee.file = reader->callee.object = NULL;
}

/* Returns the end of the line. */
static char *read_cost_line(RawReader *reader, const char *line)
{
    if (!reader->is_in_costs)
        begin_costs(reader);
    int64_t counts[LIMIT_EVENTS];
    bool has_counts;
    Position position = reader->position;
    const char *end = cost_line_read(&reader->builder, &reader->header.columns, line, &position,
                                     counts, &has_counts);
    for (size_t i = 0; i < reader->header.chosen.count; i++)
        reader->costs[i] = builder_weigh(&reader->builder, &reader->header.formulas[i], counts);
    /* The specification counts on from every cost line. Callgrind does not from that of a call, or
     * from that of a jump, which has no counts. */
    if (!reader->header.by_callgrind || (has_counts && !reader->awaits_call_cost))
        reader->position = position;
    if (reader->awaits_call_cost) {
        collector_add_call(&reader->collector, reader->callee, reader->call_count, position.line,
                           reader->costs);
        end_call(reader);
    } else {
        collector_add_costs(&reader->collector, position, reader->costs);
    }
    return (char *)end;
}

static const char *file_of(const RawReader *reader, const Slot *name)
{
    return name && *name->key ? name->value : reader->unknown_file;
}

static void read_calls(RawReader *reader, const char *text)
{
    if (!reader->callee.name)
        source_fail(reader->builder.source, "'calls=' comes before any 'cfn=' line");
    text = cost_line_count(&reader->builder, text, &reader->call_count);
    if (!text || reader->call_count < 0)
        source_fail(reader->builder.source, "the number of calls is not a whole number");
    reader->callee.line = cost_line_target(&reader->header.columns, text, reader->position.line);
    reader->awaits_call_cost = true;
}

#define KEY(a, b, c, d, e)                                                                         \
    ((uint64_t)(a) | (uint64_t)(b) << 8 | (uint64_t)(c) << 16 | (uint64_t)(d) << 24 |              \
     (uint64_t)(e) << 32)

/* Reads a `key=value` line, and says whether the key is one that is known. */
static bool read_record(RawReader *reader, uint64_t key, const char *text, const char *end)
{
    Collector *collector = &reader->collector;
    switch (key) {
    case KEY('f', 'l', 0, 0, 0):
        collector->file = collector->function.file =
            file_of(reader, ids_resolve(&reader->files, text, end));
        collector->symbol = collector->row = NO_INDEX;
        return true;
    case KEY('f', 'i', 0, 0, 0):
    case KEY('f', 'e', 0, 0, 0):
        collector->file = file_of(reader, ids_resolve(&reader->files, text, end));
        collector->row = NO_INDEX;
        return true;
    case KEY('f', 'n', 0, 0, 0):
        collector->function.name = ids_resolve(&reader->functions, text, end);
        collector->symbol = collector->row = NO_INDEX;
        return true;
    case KEY('o', 'b', 0, 0, 0):
        collector->function.object = ids_resolve(&reader->objects, text, end)->value;
        collector->symbol = collector->row = NO_INDEX;
        return true;
    case KEY('c', 'f', 'i', 0, 0):
    case KEY('c', 'f', 'l', 0, 0):
        reader->callee.file = file_of(reader, ids_resolve_callee(&reader->files, text, end));
        return true;
    case KEY('c', 'f', 'n', 0, 0):
        reader->callee.name = ids_resolve_callee(&reader->functions, text, end);
        return true;
    case KEY('c', 'o', 'b', 0, 0):
        reader->callee.object = ids_resolve_callee(&reader->objects, text, end)->value;
        return true;
    case KEY('c', 'a', 'l', 'l', 's'):
        read_calls(reader, text);
        return true;
    /* These carry no cost, but may define an id. */
    case KEY('j', 'f', 'i', 0, 0):
        ids_resolve(&reader->files, text, end);
        return true;
    case KEY('j', 'f', 'n', 0, 0):
    case KEY('f', 'r', 'f', 'n', 0):
        ids_resolve(&reader->functions, text, end);
        return true;
    default:
        return key == KEY('j', 'c', 'n', 'd', 0) || key == KEY('j', 'u', 'm', 'p', 0) ||
               key == KEY('r', 'e', 'c', 0, 0) || key == KEY('l', 'n', 0, 0, 0) ||
               key == KEY('b', 'b', 0, 0, 0) || key == KEY('m', 'p', 0, 0, 0) ||
               key == KEY('c', 'f', 'n', 'i', 0);
    }
}

/* Returns the end of the line. */
static char *read_any_line(RawReader *reader, char *line)
{
    char *end = rawmemchr(line, '\n');
    while (char_is_blank(*line))
        line++;
    if (line == end || *line == '#') {
        *end = '\0';
        if (line != end)
            source_check_endings(reader->builder.source, string_trim(line));
        return end;
    }
    if (!reader->header.in_command) {
        reader->header.is_closed = false;
        if (starts_cost_line(*line))
            return read_cost_line(reader, line);
        uint64_t key = 0;
        size_t length = 0;
        for (; length < 5 && char_is_lower(line[length]); length++)
            key |= (uint64_t)line[length] << (8 * length);
        if (reader->awaits_call_cost && key != KEY('c', 'f', 'n', 'i', 0))
            source_fail(
                reader->builder.source,
                "a cost line must follow 'calls='; the profile may be damaged or cut short");
        if (line[length] == '=' &&
            read_record(reader, key, line + length + 1, end[-1] == '\r' ? end - 1 : end))
            return end;
    }
    *end = '\0';
    reader->is_in_costs = false;
    raw_header_line(&reader->header, &reader->builder, string_trim(line));
    return end;
}

/* Returns the first line that it has left. */
static char *read_plain_lines(RawReader *reader, char *line, const char *end)
{
    if (!reader->is_in_costs || !reader->plain.events || reader->awaits_call_cost)
        return line;
    if (starts_cost_line(*line) || *line == 'j')
        return plain_lines_read(&reader->collector, &reader->plain, &reader->position, line, end);
    if (line[0] != 'c' || line[1] != 'a')
        return line;
    char *next = plain_call_read(&reader->collector, &reader->plain, reader->position,
                                 reader->callee, line, end);
    if (next != line)
        end_call(reader);
    return next;
}

static void read_buffer(RawReader *reader, Source *source)
{
    for (char *line = source->next, *next; line < source->end; line = next) {
        if ((next = read_plain_lines(reader, line, source->end)) == line) {
            source->line++;
            next = read_any_line(reader, line) + 1;
        }
    }
    source->next = source->end;
}

static Profile *read_profile(Scope *scope, Source *source, const char *events, bool keeps_addresses)
{
    source->checks_what_it_uses = true;
    RawReader reader = {builder_new(scope, source, events), .header = raw_header_new(events)};
    reader.files = reader.functions = reader.objects = ids_new(&reader.builder);
    reader.unknown_file =
        builder_intern(&reader.builder, UNKNOWN_FILE, strlen(UNKNOWN_FILE))->value;
    reader.collector = (Collector){&reader.builder, keeps_addresses, .file = reader.unknown_file,
                                   .symbol = NO_INDEX, .row = NO_INDEX};
    while (source_fill(source))
        read_buffer(&reader, source);
    if (reader.awaits_call_cost)
        source_fail(source, "the profile is cut short: no cost line follows 'calls='");
    raw_header_finish(&reader.header, &reader.builder);
    begin_costs(&reader);
    collector_finish(&reader.collector, reader.header.formulas);
    return reader.builder.profile;
}

Profile *raw_read(Scope *scope, Source *source, const char *events)
{
    return read_profile(scope, source, events, false);
}

Profile *raw_read_with_addresses(Scope *scope, Source *source, const char *events)
{
    return read_profile(scope, source, events, true);
}
