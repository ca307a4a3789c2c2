#include "read/callgrind/callgrind.h"

static _Noreturn void fail_cost_line(const Builder *builder, const char *line, const char *cause)
{
    int length = (int)strcspn(line, "\r\n");
    source_fail(builder->source, "cannot read the cost line '%.*s': %s", length < 80 ? length : 80,
                line, cause);
}

static bool ends_field(char c)
{
    return c == '\n' || char_is_blank(c);
}

static const char *skip_blanks(const char *at)
{
    while (char_is_blank(*at))
        at++;
    return at;
}

const char *cost_line_count(const Builder *builder, const char *at, int64_t *count)
{
    at = skip_blanks(at);
    bool is_negative = *at == '-';
    const char *digits = at += is_negative;
    int64_t value = 0;
    while (char_is_digit(*at))
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, *at++ - '0', &value))
            builder_overflow(builder);
    if (*at == 'x' && at == digits + 1 && !value) {
        for (digits = ++at; hex_digit(*at) >= 0; at++)
            if (__builtin_mul_overflow(value, 16, &value) || !count_add(&value, hex_digit(*at)))
                builder_overflow(builder);
    } else if (*at == '.' && at == digits) {
        at++;
    }
    *count = is_negative ? -value : value;
    return at > digits && ends_field(*at) ? at : NULL;
}

const char *cost_line_read(const Builder *builder, const PositionColumns *columns, const char *line,
                           Position *position, int64_t *counts, bool *has_counts)
{
    const char *at = line;
    for (size_t i = 1; i <= columns->count; i++) {
        uint32_t unused = 0;
        if (starts_cost_line(*at))
            at = position_read(at, i == columns->line      ? &position->line
                                   : i == columns->address ? &position->address
                                                           : &unused);
        if (!ends_field(*at))
            fail_cost_line(builder, line, "a position is not a number");
        at = skip_blanks(at);
    }
    *has_counts = *at != '\n';
    size_t column = 0;
    for (; *at != '\n'; at = skip_blanks(at)) {
        if (column == builder->names.columns.count)
            fail_cost_line(builder, line, "it has more counts than there are events");
        if (!(at = cost_line_count(builder, at, &counts[column++])))
            fail_cost_line(builder, line, "a count is not a whole number");
    }
    while (column < builder->names.columns.count)
        counts[column++] = 0;
    return at;
}

uint32_t cost_line_target(const PositionColumns *columns, const char *at, uint32_t current_line)
{
    uint32_t line = 0;
    for (size_t i = 0; i < columns->line; i++) {
        if (!starts_cost_line(*(at = skip_blanks(at))))
            return 0;
        line = current_line;
        at = position_read(at, &line);
    }
    return line;
}
