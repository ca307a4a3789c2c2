#include "read/plain_lines.h"

#define ALWAYS_INLINE inline __attribute__((always_inline))

enum { SAFE_DIGITS = 12 };
static const int64_t UNSAFE_COUNT = 1000000000000;

/* The functions here take the layout by value, so that the compiler makes a loop for each of the
 * common ones, with no tests for it inside. */
typedef struct {
    bool has_address;
    bool keeps_address;
    size_t events;
    size_t column;
} LineLayout;

static ALWAYS_INLINE const char *skip_address(const char *at)
{
    static const bool is_digit[256] = {['0'] = 1, 1,         1, 1, 1, 1, 1, 1,        1,
                                       1,         ['a'] = 1, 1, 1, 1, 1, 1, ['x'] = 1};
    while (is_digit[(unsigned char)*++at])
        ;
    return at;
}

/* These return where the next field or the line's end is, or NULL if the line is not plain. */
static ALWAYS_INLINE const char *scan_position(const char *at, LineLayout layout,
                                               Position *position)
{
    if (layout.has_address) {
        at = layout.keeps_address ? position_read(at, &position->address) : skip_address(at);
        if (*at++ != ' ')
            return NULL;
        /* Code without debug information is all on line 0. */
        if (at[0] == '0' && at[1] == ' ') {
            position->line = 0;
            return at + 2;
        }
        if (!starts_cost_line(*at))
            return NULL;
    }
    at = position_read(at, &position->line);
    return *at == ' ' ? at + 1 : NULL;
}

static ALWAYS_INLINE const char *scan_count(const char *at, int64_t *count)
{
    const char *digits = at;
    uint64_t value = (unsigned char)*at - (unsigned)'0';
    if (value >= 10)
        return NULL;
    for (unsigned digit; (digit = (unsigned char)*++at - '0') < 10;)
        value = value * 10 + digit;
    *count = (int64_t)value;
    return at - digits <= SAFE_DIGITS ? at : NULL;
}

static ALWAYS_INLINE const char *scan_counts(const char *at, LineLayout layout, int64_t *cost)
{
    for (size_t column = 0; column < layout.events; column++) {
        int64_t count;
        if (!(at = scan_count(at, &count)))
            return NULL;
        *cost = column == layout.column ? count : *cost;
        if (*at == '\n' || (*at++ == ' ' && *at == '\n'))
            return at;
        if (at[-1] != ' ')
            return NULL;
    }
    return NULL;
}

/* A jump's two lines have no cost, and callgrind counts no position from them. Returns the end of
 * the second. */
static ALWAYS_INLINE const char *skip_jump(const char *at, const char *end, LineLayout layout)
{
    if (strncmp(at, "jcnd=", 5) != 0 && strncmp(at, "jump=", 5) != 0)
        return NULL;
    at = (const char *)rawmemchr(at, '\n') + 1;
    at = at < end && starts_cost_line(*at) ? scan_position(at, layout, &(Position){0}) : NULL;
    return at && *at == '\n' ? at : NULL;
}

static ALWAYS_INLINE char *read_lines(Collector *collector, bool skips_jumps, Position *current,
                                      char *line, const char *end, LineLayout layout)
{
    EventWriter *writer = collector->events.items;
    /* Up to here, no sum of the profile's costs can overflow. */
    const int64_t room = INT64_MAX - UNSAFE_COUNT - writer->profile->gains;
    Position position = *current;
    RowSum sum = {0};
    size_t lines = 0;
    for (const char *at; line < end && sum.cost < room; line = (char *)at + 1, lines++) {
        if (!starts_cost_line(*line)) {
            if (*line != 'j' || !skips_jumps || !(at = skip_jump(line, end, layout)))
                break;
            lines++;
            continue;
        }
        Position next = position;
        int64_t cost = 0;
        if (!(at = scan_position(line, layout, &next)) || !(at = scan_counts(at, layout, &cost)))
            break;
        position = next;
        if (!cost)
            continue;
        row_sum_add(&sum, cost);
        line_writer_add(&writer->lines, position.line, cost);
        if (layout.keeps_address)
            line_writer_add(&writer->addresses, position.address, cost);
    }
    *current = position;
    collector->builder->source->line += lines;
    collector_add_sum(collector, 0, sum);
    return line;
}

char *plain_lines_read(Collector *collector, const RawHeader *header, Position *position,
                       char *line, const char *end)
{
    const CostColumns *columns = &header->columns;
    bool has_address = columns->positions == 2 && columns->address_column == 1;
    if (collector->row == NO_INDEX || collector->events.count != 1 ||
        !header->formulas[0].only_column || columns->line_column != 1 + (size_t)has_address ||
        columns->positions != columns->line_column)
        return line;
    bool skips_jumps = header->by_callgrind;
    LineLayout layout = {has_address, has_address && collector->keeps_addresses, columns->events,
                         header->formulas[0].only_column - 1};
    if (layout.events > 1)
        return read_lines(collector, skips_jumps, position, line, end, layout);
    if (!has_address)
        return read_lines(collector, skips_jumps, position, line, end, (LineLayout){.events = 1});
    if (!layout.keeps_address)
        return read_lines(collector, skips_jumps, position, line, end,
                          (LineLayout){true, .events = 1});
    return read_lines(collector, skips_jumps, position, line, end,
                      (LineLayout){true, true, .events = 1});
}
