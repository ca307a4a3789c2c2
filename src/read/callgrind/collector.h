/* Puts the costs and calls of a raw profile where they belong, in one profile for each event. */
#ifndef SYMSIFT_READ_CALLGRIND_COLLECTOR_H
#define SYMSIFT_READ_CALLGRIND_COLLECTOR_H

#include "read/callgrind/cost_line.h"

#define NO_INDEX UINT32_MAX

/* The part of a writer that changes with each line. */
typedef struct {
    char *end;         /* Of the bytes written. */
    const char *limit; /* Another line fits while the end is before this. */
    uint32_t previous; /* The line last packed; 0 if the row has no stretch open. */
    LineCost pending;
} LineCursor;

/* Adds the current row's lines to a store. Neighbours with one line become one. */
typedef struct {
    Scope *scope;
    LineStore *store;
    uint32_t row;
    LineCursor cursor;
} LineWriter;

/* Opens a stretch if need be, makes room for a line, and returns where that now goes. */
char *line_writer_prepare(const LineWriter *writer, const char *end, bool opens_stretch);

/* The cursor is the writer's, or a copy that is put back afterwards. */
static inline __attribute__((always_inline)) void line_writer_flush(const LineWriter *writer,
                                                                    LineCursor *cursor)
{
    if (cursor->pending.line && cursor->pending.cost) {
        if (!cursor->previous || cursor->end >= cursor->limit) {
            cursor->end = line_writer_prepare(writer, cursor->end, !cursor->previous);
            cursor->limit =
                writer->store->bytes.items + writer->store->bytes.capacity - PACKED_LINE_BYTES;
        }
        cursor->end = line_pack(cursor->end, cursor->pending, cursor->previous);
        cursor->previous = cursor->pending.line;
    }
    cursor->pending.cost = 0;
}

static inline __attribute__((always_inline)) void
line_writer_add(const LineWriter *writer, LineCursor *cursor, uint32_t line, int64_t cost)
{
    if (line != cursor->pending.line) {
        line_writer_flush(writer, cursor);
        cursor->pending.line = line;
    }
    cursor->pending.cost += cost;
}

typedef struct {
    Profile *profile;
    LineWriter lines;
    LineWriter addresses;
} EventWriter;

typedef struct {
    Slot *name;
    const char *file;
    const char *object;
    uint32_t line;
} Definition;

/* Start one with its builder, and with NO_INDEX as its symbol and row. */
typedef struct {
    Builder *builder;
    bool keeps_addresses;
    VEC(EventWriter) events;

    /* Where the next cost belongs. The indexes are found when a cost needs them, so whoever changes
     * the function or the file sets them to NO_INDEX. */
    Definition function;
    const char *file;
    uint32_t symbol;
    uint32_t row;

    VEC(uint32_t) first_rows; /* By symbol. */
    Table other_rows;
    int64_t all_calls;
} Collector;

/* What the lines of one event have added to the current row. */
typedef struct {
    int64_t cost;
    uint32_t lines;
} RowSum;

static inline void row_sum_add(RowSum *sum, int64_t cost)
{
    sum->cost += cost;
    sum->lines++;
}

/* Once, before any cost. */
void collector_begin(Collector *collector, size_t event_count);
void collector_find_row(Collector *collector);
/* For a caller that has the row and writes the lines itself. */
void collector_add_sum(Collector *collector, size_t event, RowSum sum);
/* These two take a cost for each event. */
void collector_add_costs(Collector *collector, Position position, const int64_t *costs);
void collector_add_call(Collector *collector, Definition callee, int64_t count, uint32_t line,
                        const int64_t *costs);
/* Gives every event's profile the header of the builder's, and its own name and total. */
void collector_finish(Collector *collector, const Formula *formulas);

#endif
