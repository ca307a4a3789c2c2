/* The streaming reader for the files of callgrind, cachegrind, cg_diff and their imitators. A file
 * has header lines (`key: value`), records that say where costs belong (`key=value`), and cost
 * lines. This header is private to the folder. */
#ifndef SYMSIFT_READ_CALLGRIND_CALLGRIND_H
#define SYMSIFT_READ_CALLGRIND_CALLGRIND_H

#include "read/builder.h"

#define ALWAYS_INLINE inline __attribute__((always_inline))

/* cost_line.c: the syntax of a cost line, which has positions and then counts. */

typedef struct {
    size_t count;
    size_t address; /* These two are counted from 1; 0 if there is none. */
    size_t line;
} PositionColumns;

/* 0 where it is not known. */
typedef struct {
    uint32_t address; /* Its low bits. */
    uint32_t line;
} Position;

/* Reads any cost line, or fails. A relative position is added to the one given, and missing counts
 * are 0. Returns the end of the line. */
const char *cost_line_read(const Builder *builder, const PositionColumns *columns, const char *line,
                           Position *position, int64_t *counts, bool *has_counts);
/* Reads a decimal or hex count, or "." for 0. Returns its end, or NULL if it is none of those. */
const char *cost_line_count(const Builder *builder, const char *at, int64_t *count);
/* The line that a call leads to, from the positions after its count; 0 if they do not say. */
uint32_t cost_line_target(const PositionColumns *columns, const char *at, uint32_t current_line);

static inline bool starts_cost_line(char c)
{
    static const bool starts[256] = {['*'] = 1, ['+'] = 1, ['-'] = 1, ['0'] = 1, 1, 1, 1,
                                     1,         1,         1,         1,         1, 1};
    return starts[(unsigned char)c];
}

/* 10 or more if it is no digit. */
static inline uint64_t decimal_digit(char c)
{
    return (uint64_t)(unsigned char)c - '0';
}

static inline int hex_digit(char c)
{
    return char_is_digit(c)                     ? c - '0'
           : (c | 32) >= 'a' && (c | 32) <= 'f' ? (c | 32) - 'a' + 10
                                                : -1;
}

/* Reads the rest of a decimal or hex number, given its value so far. Returns its end. */
static ALWAYS_INLINE const char *position_digits(const char *at, uint32_t *number)
{
    for (uint64_t digit; (digit = decimal_digit(*at)) < 10; at++)
        *number = *number * 10 + (uint32_t)digit;
    if (*at == 'x')
        while (hex_digit(*++at) >= 0)
            *number = *number * 16 + (uint32_t)hex_digit(*at);
    return at;
}

/* Reads "12", "0x1f", "+3", "-3" or "*", and returns its end. */
static ALWAYS_INLINE const char *position_read(const char *at, uint32_t *position)
{
    char first = *at++;
    if (first >= '0') {
        *position = (uint32_t)decimal_digit(first);
        return position_digits(at, position);
    }
    if (first == '*')
        return at;
    uint32_t step = 0;
    at = position_digits(at, &step);
    *position += first == '+' ? step : -step;
    return at;
}

/* header.c: the header lines, and the checks that they allow at the end of a file. */

typedef struct {
    PositionColumns positions;
    bool by_callgrind;
    bool has_version;
    bool counts_allocations; /* They were asked for, and the last column was added for them. */
    bool in_command;         /* Cachegrind's `cmd:` line may still be going on. */
    bool lacks_summary;      /* Xdebug's current request has had none. */
    bool has_ended;          /* A part was written because the program ended. */
    bool lacks_call_counts;
    bool has_totals;
    bool is_closed;      /* Nothing has followed the last `totals:` or `summary:`... */
    size_t closing_line; /* ...which is on this line. */
    int64_t totals;
    int64_t summary;
    int64_t blocks; /* In the time ranges of all parts. */
} RawHeader;

void raw_header_line(RawHeader *header, Builder *builder, char *line);
/* Refuses a profile that was cut short, and completes any other. */
Profiles raw_header_finish(RawHeader *header, Builder *builder, const RuleSet *rules);
bool raw_header_recognises(const Source *source);
Sniff raw_header_sniff(Source *source);

/* ids.c: name compression, in which `(12) name` defines an id and `(12)` uses it. */

/* One of a profile's three tables of names. */
typedef struct {
    Builder *builder;
    VEC(Slot *) dense; /* Valgrind counts up from 1. */
    Table sparse;
    bool has_warned;
} Ids;

/* The interned name that the rest of a line, such as that after `fn=`, stands for. Moves to the end
 * of the line. Some producers never name an id: yappi names only the functions that it kept. With
 * `may_be_unnamed`, that name is "???", with a warning. It is for every id but that of the function
 * whose cost follows. */
Slot *ids_resolve(Ids *ids, const char **at, bool may_be_unnamed);

/* collector.c: puts each cost and call where the records before it say that it belongs. */

/* Packs the current row's costs by line, or by address. */
typedef struct {
    Scope *scope;
    LineStore *store;
    char *end;         /* Of the bytes written, ahead of the store's count. */
    const char *limit; /* While the end is before this, the row's next line can simply be added. */
    uint32_t row;
    uint32_t previous; /* The line last packed; 0 if the row has no stretch open. */
    LineCost pending;
} LineWriter;

/* Opens a stretch if need be, and makes room for a line. */
void line_writer_prepare(LineWriter *writer);

/* Packs a line at once. */
static ALWAYS_INLINE void line_writer_put(LineWriter *writer, LineCost line)
{
    if (!line.line || !line.cost)
        return;
    if ((uintptr_t)writer->end >= (uintptr_t)writer->limit)
        line_writer_prepare(writer);
    writer->end = line_pack(writer->end, line, writer->previous);
    writer->previous = line.line;
}

/* Holds a line back until one comes that differs from it. */
static ALWAYS_INLINE void line_writer_add(LineWriter *writer, uint32_t line, int64_t cost)
{
    if (line == writer->pending.line) {
        writer->pending.cost += cost;
        return;
    }
    line_writer_put(writer, writer->pending);
    writer->pending.line = line;
    writer->pending.cost = cost;
}

/* A function as the records name it. */
typedef struct {
    Slot *name;
    const char *file;
    const char *object;
    uint32_t line;
} RawFunction;

#define NO_INDEX UINT32_MAX

/* Start one with NO_INDEX as its symbol and row. */
typedef struct {
    Builder builder;
    bool keeps_addresses;
    LineWriter *lines, *addresses; /* By event. */

    /* Where the next cost belongs. The indexes are found when a cost needs them, so whoever changes
     * the function or the file sets them to NO_INDEX. */
    RawFunction function;
    const char *file;
    uint32_t symbol;
    uint32_t row;
    Position position;  /* What a relative one is counted from. */
    RawFunction callee; /* Of the next call. */

    VEC(uint32_t) first_rows; /* By symbol. */
    Table other_rows;
} Collector;

/* Once the events are chosen, and before any cost. */
void collector_begin(Collector *collector);
void collector_find_row(Collector *collector);
/* These two take a cost for each event. */
void collector_add_costs(Collector *collector, Position position, const int64_t *costs);
void collector_add_call(Collector *collector, int64_t count, Position site, const int64_t *costs);
void collector_finish(Collector *collector);

/* fast_path.c: the cost lines, jumps and calls that Valgrind writes, which are nine lines in ten.
 * It takes only lines with single spaces and small decimal counts. Any other is left to the general
 * reader, which also gives every error. */

typedef struct {
    size_t columns; /* 0 if there is no fast path, as when a formula or several events are read. */
    size_t column;
    bool has_address;
    bool keeps_address;
    bool by_callgrind;
} FastLayout;

/* It holds until the next header line. */
FastLayout fast_layout(const RawHeader *header, const Collector *collector);
/* Each returns the first line that it has not taken. A NUL must follow the last line. */
const char *fast_read_costs(Collector *collector, const FastLayout *layout, const char *line);
const char *fast_read_call(Collector *collector, const FastLayout *layout, const char *line);

#endif
