/* Costs and calls by source line. A profile without debug information has neither. */
#ifndef SYMSIFT_MODEL_LINES_H
#define SYMSIFT_MODEL_LINES_H

#include "model/function.h"

typedef struct {
    uint32_t line;
    int64_t cost;
} LineCost;

typedef VEC(LineCost) LineCosts;

/* The row's lines in rising order, each once, and none with line 0 or no cost. What they leave of
 * the row's cost is on no known line. */
LineCosts lines_of(Scope *scope, const FunctionRow *row);
LineCosts lines_unpack(Scope *scope, PackedLines packed);

/* The known lines from which the caller calls the function with this index, by file and line. */
CallSites call_sites_of(const Function *caller, uint32_t callee);

enum { PACKED_LINE_BYTES = 15 }; /* The most that line_pack() writes. */

/* Seven bits a byte, lowest first. A number other than 0 has no zero byte. */
static inline char *varint_pack(char *at, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *at++ = (char)(number | 0x80);
    *at++ = (char)number;
    return at;
}

/* Writes a line and its cost, of which neither may be 0, and returns the end. */
static inline char *line_pack(char *at, LineCost line)
{
    return varint_pack(varint_pack(at, line.line),
                       (uint64_t)count_abs(line.cost) << 1 | (line.cost < 0));
}

#endif
