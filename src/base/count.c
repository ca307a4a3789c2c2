#include "base/count.h"

#include <stdio.h>
#include <string.h>

enum { PER_PERCENT = 10000000 };

int64_t count_scale(int64_t value, int64_t numerator, int64_t denominator)
{
    if (!denominator)
        return 0;
    __extension__ __int128 scaled = (__int128)value * numerator / denominator;
    return scaled > INT64_MAX ? INT64_MAX : scaled < -INT64_MAX ? -INT64_MAX : (int64_t)scaled;
}

bool count_within(int64_t a, int64_t b, int percent)
{
    return count_abs(count_add_capped(a, -b)) <= count_scale(count_max(a, b), percent, 100);
}

bool count_parse(const char *text, size_t length, int64_t *value)
{
    bool grouped = memchr(text, ',', length);
    *value = 0;
    for (size_t i = 0; i < length; i++) {
        if (grouped && (length - i) % 4 == 0) {
            if (!i || text[i] != ',')
                return false;
        } else if (text[i] < '0' || text[i] > '9' || __builtin_mul_overflow(*value, 10, value) ||
                   !count_add(value, text[i] - '0')) {
            return false;
        }
    }
    return length > 0;
}

bool limit_parse(const char *text, Limit *limit)
{
    size_t length = strlen(text);
    *limit = (Limit){.is_set = true, .is_percent = length && text[length - 1] == '%'};
    if (!limit->is_percent)
        return count_parse(text, length, &limit->amount);

    size_t whole = strspn(text, "0123456789");
    size_t decimals = text[whole] == '.' ? strspn(text + whole + 1, "0123456789") : 0;
    if (whole + (decimals ? decimals + 1 : 0) != length - 1 || whole + decimals == 0 || whole > 9 ||
        decimals > 7)
        return false;
    int64_t fraction = 0;
    count_parse(text, whole, &limit->amount);
    count_parse(text + whole + 1, decimals, &fraction);
    for (; decimals < 7; decimals++)
        fraction *= 10;
    limit->amount = limit->amount * PER_PERCENT + fraction;
    return true;
}

int64_t limit_of(Limit limit, int64_t whole)
{
    return limit.is_percent ? count_scale(count_abs(whole), limit.amount, 100LL * PER_PERCENT)
                            : limit.amount;
}

CountText count_text(int64_t value, bool with_plus)
{
    char reversed[sizeof(CountText)];
    size_t length = 0;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        if (length % 4 == 3)
            reversed[length++] = ',';
        reversed[length++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0 || (value > 0 && with_plus))
        reversed[length++] = value < 0 ? '-' : '+';
    CountText out = {{0}};
    for (size_t i = 0; i < length; i++)
        out.text[i] = reversed[length - 1 - i];
    return out;
}

CountText limit_text(Limit limit)
{
    if (!limit.is_percent)
        return count_text(limit.amount, false);
    CountText out;
    snprintf(out.text, sizeof out.text, "%.10g%%", (double)limit.amount / PER_PERCENT);
    return out;
}

CountText percent_text(int64_t part, int64_t whole)
{
    CountText out;
    double percent = whole ? 100.0 * (double)part / (double)count_abs(whole) : 0;
    bool tiny = part && percent < 0.005 && percent > -0.005;
    snprintf(out.text, sizeof out.text, tiny ? "%+.4f%%" : "%+.2f%%", percent);
    return out;
}
