/* The syntax of a raw profile's cost lines: positions, then counts. */
#ifndef SYMSIFT_READ_CALLGRIND_COST_LINE_H
#define SYMSIFT_READ_CALLGRIND_COST_LINE_H

#include "read/builder.h"

typedef struct {
    size_t positions;      /* Columns in front of the counts. */
    size_t address_column; /* These two are among those, counted from 1; 0 if there is none. */
    size_t line_column;
    size_t events; /* 0 until the `events:` line. */
} CostColumns;

/* 0 where it is not known. */
typedef struct {
    uint32_t address; /* Its low bits. */
    uint32_t line;
} Position;

/* Reads any cost line, or fails. The position is counted on from the one given, and missing counts
 * are 0. Returns the end of the line. */
const char *cost_line_read(const Builder *builder, const CostColumns *columns, const char *line,
                           Position *position, int64_t *counts, bool *has_counts);
/* Reads a decimal or hex count, or "." for 0. Returns its end, or NULL if it is none of those. */
const char *cost_line_count(const Builder *builder, const char *at, int64_t *count);
/* The line that a call leads to, from the positions after its count; 0 if they do not say. */
uint32_t cost_line_target(const CostColumns *columns, const char *at, uint32_t current_line);

static inline bool starts_cost_line(char c)
{
    static const bool starts[256] = {['*'] = 1, ['+'] = 1, ['-'] = 1, ['0'] = 1, 1, 1, 1,
                                     1,         1,         1,         1,         1, 1};
    return starts[(unsigned char)c];
}

static inline int hex_digit(char c)
{
    return char_is_digit(c)                     ? c - '0'
           : (c | 32) >= 'a' && (c | 32) <= 'f' ? (c | 32) - 'a' + 10
                                                : -1;
}

/* Reads "12", "0x1f", "+3", "-3" or "*", and returns its end. */
static inline __attribute__((always_inline)) const char *position_read(const char *at,
                                                                       uint32_t *position)
{
    char first = *at++;
    if (first == '*')
        return at;
    bool is_relative = first == '+' || first == '-';
    uint32_t number = is_relative ? 0 : (uint32_t)(first - '0');
    for (unsigned digit; (digit = (unsigned char)*at - '0') < 10; at++)
        number = number * 10 + digit;
    if (*at == 'x')
        while (hex_digit(*++at) >= 0)
            number = number * 16 + (uint32_t)hex_digit(*at);
    *position = !is_relative ? number : first == '+' ? *position + number : *position - number;
    return at;
}

#endif
