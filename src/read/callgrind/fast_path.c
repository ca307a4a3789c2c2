#include "read/callgrind/callgrind.h"

/* The functions here take the layout by value, so that the compiler makes a loop for each of the
 * common ones, with no tests for it inside. */

enum { SAFE_DIGITS = 18 }; /* Any number so long fits in 64 bits. */

FastLayout fast_layout(const RawHeader *header, const Collector *collector)
{
    const Builder *builder = &collector->builder;
    const PositionColumns *positions = &header->positions;
    bool has_address = positions->count == 2 && positions->address == 1;
    if (builder->events.count != 1 || !builder->formulas[0].only_column ||
        positions->line != 1 + (size_t)has_address || positions->count != positions->line)
        return (FastLayout){0};
    return (FastLayout){builder->names.columns.count, builder->formulas[0].only_column - 1,
                        has_address, has_address && collector->keeps_addresses,
                        header->by_callgrind};
}

static ALWAYS_INLINE const char *skip_address(const char *at)
{
    static const bool is_digit[256] = {['0'] = 1, 1,         1, 1, 1, 1, 1, 1,        1,
                                       1,         ['a'] = 1, 1, 1, 1, 1, 1, ['x'] = 1};
    while (is_digit[(unsigned char)*++at])
        ;
    return at;
}

/* These return the end of what they read, or NULL if the line is not for the fast path. */
static ALWAYS_INLINE const char *scan_position(const char *at, FastLayout layout,
                                               Position *position)
{
    if (layout.has_address) {
        if (!starts_cost_line(*at))
            return NULL;
        at = layout.keeps_address ? position_read(at, &position->address) : skip_address(at);
        if (*at++ != ' ')
            return NULL;
        /* Code without debug information is all on line 0. */
        if (memcmp(at, "0 ", 2) == 0) {
            position->line = 0;
            return at + 2;
        }
    }
    /* Cachegrind's lines are all plain numbers. */
    if (!layout.by_callgrind && char_is_digit(*at)) {
        uint32_t line = (uint32_t)decimal_digit(*at);
        for (uint64_t digit; (digit = decimal_digit(*++at)) < 10;)
            line = line * 10 + (uint32_t)digit;
        position->line = line;
    } else if (starts_cost_line(*at)) {
        at = position_read(at, &position->line);
    } else {
        return NULL;
    }
    return *at == ' ' ? at + 1 : NULL;
}

static ALWAYS_INLINE const char *scan_count(const char *at, int64_t *count)
{
    const char *digits = at;
    uint64_t value = decimal_digit(*at++);
    if (value >= 10)
        return NULL;
    if (*at != '\n') {
        for (uint64_t digit; (digit = decimal_digit(*at)) < 10; at++)
            value = value * 10 + digit;
        if (at - digits > SAFE_DIGITS)
            return NULL;
    }
    *count = (int64_t)(value & INT64_MAX); /* The compiler then knows its sign. */
    return at;
}

static ALWAYS_INLINE const char *scan_cost_line(const char *at, FastLayout layout,
                                                Position *position, int64_t *cost)
{
    if (!(at = scan_position(at, layout, position)))
        return NULL;
    *cost = 0;
    for (size_t column = 0; column < layout.columns; column++) {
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

/* Whether the line opens with the key, without reading past the line's end. */
static ALWAYS_INLINE bool has_key(const char *line, const char *key)
{
    return line[0] == key[0] && line[1] == key[1] && line[2] == key[2] && line[3] == key[3] &&
           line[4] == key[4];
}

/* A jump's two lines have no cost, and callgrind counts no position from them. */
static ALWAYS_INLINE const char *skip_jump(const char *at, FastLayout layout)
{
    if (!has_key(at, "jcnd=") && !has_key(at, "jump="))
        return NULL;
    at = scan_position(strchr(at, '\n') + 1, layout, &(Position){0});
    return at && *at == '\n' ? at + 1 : NULL;
}

/* A function gets a row with its first cost. */
static void open_row(Collector *collector)
{
    Source *source = collector->builder.source;
    source->line++; /* An error is this line's. */
    collector_find_row(collector);
    source->line--;
}

static ALWAYS_INLINE void add_line(Collector *collector, LineWriter *by_line, FastLayout layout,
                                   Position position, int64_t cost)
{
    /* Only callgrind gives a line in several pieces, which are worth joining. */
    if (layout.by_callgrind)
        line_writer_add(by_line, position.line, cost);
    else
        line_writer_put(by_line, (LineCost){position.line, cost});
    if (layout.keeps_address)
        line_writer_add(collector->addresses, position.address, cost);
}

static ALWAYS_INLINE const char *read_costs(Collector *collector, const char *line,
                                            FastLayout layout)
{
    Position reached = collector->position;
    int64_t cost = 0;
    const char *next = scan_cost_line(line, layout, &reached, &cost);
    if (collector->row == NO_INDEX) {
        if (!next || !cost)
            return line;
        open_row(collector);
    }
    Profile *profile = collector->builder.profile;
    LineWriter *by_line = collector->lines;
    int64_t gains = profile->gains;
    uint32_t with_cost = 0;
    for (;; line = next, next = scan_cost_line(line, layout, &reached, &cost)) {
        int64_t sum;
        if (!next) {
            if (*line != 'j' || !layout.by_callgrind || !(next = skip_jump(line, layout)))
                break;
            collector->builder.source->line += 2;
            reached = collector->position;
        } else if (cost && !__builtin_add_overflow(gains, cost, &sum)) {
            gains = sum;
            with_cost++;
            collector->position.line = reached.line;
            if (layout.keeps_address)
                collector->position.address = reached.address;
            add_line(collector, by_line, layout, reached, cost);
        } else if (!cost) {
            collector->builder.source->line++;
            collector->position = reached;
        } else {
            break;
        }
    }
    collector->builder.source->line += with_cost;
    profile->symbols.items[collector->symbol].lines += with_cost;
    profile->rows.items[collector->row].cost += gains - profile->gains;
    profile->gains = gains;
    return line;
}

/* Each loop is a function of its own, so that it has the registers to itself. */
#define COST_LOOP(name, ...)                                                                       \
    static __attribute__((noinline)) const char *name(Collector *collector, const char *line)      \
    {                                                                                              \
        return read_costs(collector, line, (FastLayout){.columns = 1, __VA_ARGS__});               \
    }

COST_LOOP(read_cachegrind_costs, .by_callgrind = false)
COST_LOOP(read_costs_by_line, .by_callgrind = true)
COST_LOOP(read_costs_past_addresses, .has_address = true, .by_callgrind = true)
COST_LOOP(read_costs_by_address, .has_address = true, .keeps_address = true, .by_callgrind = true)

static __attribute__((noinline)) const char *read_any_costs(Collector *collector, const char *line,
                                                            const FastLayout *layout)
{
    return read_costs(collector, line, *layout);
}

const char *fast_read_costs(Collector *collector, const FastLayout *layout, const char *line)
{
    if (layout->columns > 1 || (layout->has_address && !layout->by_callgrind))
        return read_any_costs(collector, line, layout);
    if (layout->has_address)
        return layout->keeps_address ? read_costs_by_address(collector, line)
                                     : read_costs_past_addresses(collector, line);
    return layout->by_callgrind ? read_costs_by_line(collector, line)
                                : read_cachegrind_costs(collector, line);
}

/* Takes a `calls=` line together with the cost line that follows it. */
const char *fast_read_call(Collector *collector, const FastLayout *layout, const char *line)
{
    if (!layout->by_callgrind || !collector->callee.name || !has_key(line, "calls") ||
        line[strlen("calls")] != '=')
        return line;
    FastLayout lines_only = *layout;
    lines_only.keeps_address = false;
    Position target = collector->position;
    Position site = collector->position;
    int64_t count, cost;
    const char *at = scan_count(line + strlen("calls="), &count);
    if (!at || *at != ' ' || !(at = scan_position(at + 1, lines_only, &target)) || *at != '\n' ||
        !(at = scan_cost_line(at + 1, *layout, &site, &cost)))
        return line;
    collector->callee.line = target.line;
    collector->builder.source->line += 2;
    collector_add_call(collector, count, site, &cost);
    return at;
}
