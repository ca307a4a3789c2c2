/* Costs by source line or by address, packed to two or three bytes each, since a profile can hold
 * millions and few are ever looked at. */
#ifndef SYMSIFT_MODEL_LINE_STORE_H
#define SYMSIFT_MODEL_LINE_STORE_H

#include "base/count.h"
#include "base/scope.h"

typedef struct {
    uint32_t line;
    int64_t cost;
} LineCost;

typedef VEC(LineCost) LineCosts;

/* Lines and their costs, in any order, as a string. Two such strings joined are their sum, and NULL
 * is none. */
typedef const char *PackedLines;

/* In rising order, each line once, and none without cost. */
LineCosts lines_unpack(Scope *scope, PackedLines packed);

enum { PACKED_LINE_BYTES = 15 }; /* The most that line_pack() writes. */

/* Seven bits a byte, lowest first. A number other than 0 has no zero byte. */
static inline char *varint_pack(char *at, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *at++ = (char)(number | 0x80);
    *at++ = (char)number;
    return at;
}

/* The low two bits of a packed line say how to read the rest. */
enum { LINE_ITSELF, LINE_AFTER, LINE_BEFORE, LINE_FORM_BITS = 2 };

/* Writes a line and its cost, of which neither may be 0, and returns the end. `previous` is the
 * line written just before, or 0 at the start of a string. */
static inline __attribute__((always_inline)) char *line_pack(char *at, LineCost line,
                                                             uint32_t previous)
{
    if (line.line < previous)
        at = varint_pack(at, (uint64_t)(previous - line.line) << LINE_FORM_BITS | LINE_BEFORE);
    else
        at = varint_pack(at, (uint64_t)(line.line - previous) << LINE_FORM_BITS |
                                 (previous ? LINE_AFTER : LINE_ITSELF));
    return varint_pack(at, (uint64_t)count_abs(line.cost) << 1 | (line.cost < 0));
}

/* A piece of one owner's lines. It ends where the next stretch starts. */
typedef struct {
    size_t start;
    size_t previous; /* The same owner's stretch before it, counted from 1. */
} Stretch;

/* The lines of many owners, such as rows, which arrive interleaved. Start one as all zeros. */
typedef struct {
    VEC(char) bytes;
    VEC(Stretch) stretches;
    VEC(size_t) last_stretches; /* By owner, counted from 1. */
} LineStore;

/* The bytes that are added from now on are this owner's. They begin a string. */
void line_store_begin(Scope *scope, LineStore *store, size_t owner);
void line_store_reserve(Scope *scope, LineStore *store, size_t more_bytes);
/* Adds all the lines of another store. `owners` gives the new owner for each of its own. */
void line_store_add(Scope *scope, LineStore *store, const LineStore *other, const uint32_t *owners);
/* Writes the owner's lines, with no terminator, and returns the end. */
char *line_store_copy(const LineStore *store, size_t owner, char *to);

#endif
