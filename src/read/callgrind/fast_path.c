#include "read/callgrind/fast_path.h"

/* The functions here take the layout by value, so that the compiler makes a loop for each of the
 * common ones, with no tests for it inside. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

enum { SAFE_DIGITS = 12 };
static const int64_t UNSAFE_COUNT = 1000000000000;

PlainLayout plain_layout(const RawHeader *header, const Collector *collector)
{
    const CostColumns *columns = &header->columns;
    bool has_address = columns->positions == 2 && columns->address_column == 1;
    if (collector->events.count != 1 || !header->formulas[0].only_column ||
        columns->line_column != 1 + (size_t)has_address ||
        columns->positions != columns->line_column)
        return (PlainLayout){0};
    return (PlainLayout){columns->events, header->formulas[0].only_column - 1, has_address,
                         has_address && collector->keeps_addresses, header->by_callgrind};
}

static ALWAYS_INLINE const char *skip_address(const char *at)
{
    static const bool is_digit[256] = {['0'] = 1, 1,         1, 1, 1, 1, 1, 1,        1,
                                       1,         ['a'] = 1, 1, 1, 1, 1, 1, ['x'] = 1};
    while (is_digit[(unsigned char)*++at])
        ;
    return at;
}

/* These return the end of what they read, or NULL if the line is not plain. */
static ALWAYS_INLINE const char *scan_position(const char *at, PlainLayout layout,
                                               Position *position)
{
    if (!starts_cost_line(*at))
        return NULL;
    if (layout.has_address) {
        at = layout.keeps_address ? position_read(at, &position->address) : skip_address(at);
        /* Code without debug information is all on line 0. */
        if (at[0] == ' ' && at[1] == '0' && at[2] == ' ') {
            position->line = 0;
            return at + 3;
        }
        if (*at++ != ' ' || !starts_cost_line(*at))
            return NULL;
    }
    at = position_read(at, &position->line);
    return *at == ' ' ? at + 1 : NULL;
}

static ALWAYS_INLINE const char *scan_count(const char *at, int64_t *count)
{
    const char *digits = at;
    uint64_t value = (uint64_t)(unsigned char)*at - '0';
    if (value >= 10)
        return NULL;
    for (uint64_t digit; (digit = (uint64_t)(unsigned char)*++at - '0') < 10;)
        value = value * 10 + digit;
    *count = (int64_t)value;
    return at - digits <= SAFE_DIGITS ? at : NULL;
}

static ALWAYS_INLINE const char *scan_cost_line(const char *at, PlainLayout layout,
                                                Position *position, int64_t *cost)
{
    if (!(at = scan_position(at, layout, position)))
        return NULL;
    *cost = 0;
    for (size_t column = 0; column < layout.events; column++) {
        int64_t count;
        if (!(at = scan_count(at, &count)))
            return NULL;
        *cost = column == layout.column ? count : *cost;
        if (*at == '\n')
            return at + 1;
        if (*at++ != ' ')
            return NULL;
        if (*at == '\n')
            return at + 1;
    }
    return NULL;
}

/* A jump's two lines have no cost, and callgrind counts no position from them. */
static ALWAYS_INLINE const char *skip_jump(const char *at, const char *end, PlainLayout layout)
{
    if (end - at < 6 || (memcmp(at, "jcnd=", 5) != 0 && memcmp(at, "jump=", 5) != 0))
        return NULL;
    at = (const char *)rawmemchr(at, '\n') + 1;
    at = at < end ? scan_position(at, layout, &(Position){0}) : NULL;
    return at && *at == '\n' ? at + 1 : NULL;
}

static ALWAYS_INLINE char *read_lines(Collector *collector, Position *current, const char *line,
                                      const char *end, bool skips_jumps, PlainLayout layout)
{
    EventWriter *writer = collector->events.items;
    /* Up to here, no sum of the profile's costs can overflow. */
    const int64_t room = INT64_MAX - UNSAFE_COUNT - writer->profile->gains;
    /* Copies can stay in registers while bytes are written. */
    LineCursor by_line = writer->lines.cursor;
    LineCursor by_address = writer->addresses.cursor;
    Position position = *current;
    RowSum sum = {0};
    size_t lines = 0;
    for (const char *next; line < end && sum.cost < room; line = next, lines++) {
        Position reached = position;
        int64_t cost;
        if (!(next = scan_cost_line(line, layout, &reached, &cost))) {
            if (*line != 'j' || !skips_jumps || !(next = skip_jump(line, end, layout)))
                break;
            lines++;
            continue;
        }
        position = reached;
        if (!cost)
            continue;
        row_sum_add(&sum, cost);
        line_writer_add(&writer->lines, &by_line, position.line, cost);
        if (layout.keeps_address)
            line_writer_add(&writer->addresses, &by_address, position.address, cost);
    }
    writer->lines.cursor = by_line;
    if (layout.keeps_address)
        writer->addresses.cursor = by_address;
    *current = position;
    collector->builder->source->line += lines;
    collector_add_sum(collector, 0, sum);
    return (char *)line;
}

/* A function gets a row with its first cost. */
static bool open_row(Collector *collector, PlainLayout layout, const char *line)
{
    int64_t cost;
    if (!scan_cost_line(line, layout, &(Position){0}, &cost) || !cost)
        return false;
    Source *source = collector->builder->source;
    source->line++; /* An error is this line's. */
    collector_find_row(collector);
    source->line--;
    return true;
}

char *plain_lines_read(Collector *collector, const PlainLayout *layout, Position *position,
                       char *line, const char *end)
{
    if (collector->row == NO_INDEX && !open_row(collector, *layout, line))
        return line;
    bool skips_jumps = layout->by_callgrind;
    if (layout->events > 1)
        return read_lines(collector, position, line, end, skips_jumps, *layout);
    if (!layout->has_address)
        return read_lines(collector, position, line, end, skips_jumps, (PlainLayout){.events = 1});
    if (!layout->keeps_address)
        return read_lines(collector, position, line, end, skips_jumps,
                          (PlainLayout){.events = 1, .has_address = true});
    return read_lines(collector, position, line, end, skips_jumps,
                      (PlainLayout){.events = 1, .has_address = true, .keeps_address = true});
}

char *plain_call_read(Collector *collector, const PlainLayout *layout, Position position,
                      Definition callee, char *line, const char *end)
{
    static const char key[] = "calls=";
    if (!layout->by_callgrind || !callee.name || end - line < (ptrdiff_t)sizeof key ||
        memcmp(line, key, sizeof key - 1) != 0)
        return line;
    PlainLayout lines_only = *layout;
    lines_only.keeps_address = false;
    Position target = position;
    int64_t count, cost;
    const char *at = scan_count(line + sizeof key - 1, &count);
    if (!at || *at != ' ' || !(at = scan_position(at + 1, lines_only, &target)) || *at != '\n' ||
        ++at == end || !(at = scan_cost_line(at, lines_only, &position, &cost)))
        return line;
    callee.line = target.line;
    collector->builder->source->line += 2;
    collector_add_call(collector, callee, count, position.line, &cost);
    return (char *)at;
}
