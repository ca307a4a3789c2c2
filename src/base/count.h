/* Counts of events: exact 64-bit arithmetic, limits such as "2%", and digits for people. */
#ifndef SYMSIFT_BASE_COUNT_H
#define SYMSIFT_BASE_COUNT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A count that an input may not state. */
typedef struct {
    int64_t value;
    bool known;
} MaybeCount;

static inline MaybeCount count_known(int64_t value)
{
    return (MaybeCount){value, true};
}

/* Adds to a sum, and returns false on overflow. INT64_MIN counts as that: it has no negation. */
static inline bool count_add(int64_t *sum, int64_t term)
{
    return !__builtin_add_overflow(*sum, term, sum) && *sum != INT64_MIN;
}

/* A sum for weights and estimates, which stops at the largest count. Never for the books. */
static inline int64_t count_add_capped(int64_t a, int64_t b)
{
    return count_add(&a, b) ? a : b > 0 ? INT64_MAX : -INT64_MAX;
}

static inline int64_t count_abs(int64_t value)
{
    return value < 0 ? -value : value;
}

static inline int64_t count_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t count_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int count_sign(int64_t value)
{
    return (value > 0) - (value < 0);
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* value * numerator / denominator, rounded toward zero and capped; 0 if the denominator is. */
int64_t count_scale(int64_t value, int64_t numerator, int64_t denominator);
/* Whether two non-negative counts differ by at most this percentage of the larger. */
bool count_within(int64_t a, int64_t b, int percent);
/* Reads a whole string of digits, with or without commas between thousands. */
bool count_parse(const char *text, size_t length, int64_t *value);

/* "N" or "P%". */
typedef struct {
    int64_t amount; /* For a percentage, in billionths of the whole. */
    bool is_percent;
    bool is_set;
} Limit;

bool limit_parse(const char *text, Limit *limit);
int64_t limit_of(Limit limit, int64_t whole);

/* Each macro gives a string that lasts to the end of the statement. */
typedef struct {
    char text[40];
} CountText;

CountText count_text(int64_t value, bool with_plus);
CountText limit_text(Limit limit);
CountText percent_text(int64_t part, int64_t whole);
#define COUNT(value) (count_text((int64_t)(value), false).text)
#define SIGNED(value) (count_text(value, true).text)
#define LIMIT_TEXT(limit) (limit_text(limit).text)
#define PERCENT(part, whole) (percent_text(part, whole).text)
#define PLURAL(value) ((value) == 1 ? "" : "s")

#endif
