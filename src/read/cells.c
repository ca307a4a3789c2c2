#include "read/cells.h"

#include "base/count.h"
#include "base/text.h"

static const char *percent_skip(const char *at)
{
    if (*at != '(')
        return NULL;
    const char *end = at + 1 + strspn(at + 1, "0123456789.,%+- \tn/aifNIe");
    return *end == ')' && (end[-1] == '%' || end[-1] == 'a') ? end + 1 : NULL;
}

const char *cell_read(const char *at, Cell *cell)
{
    *cell = (Cell){0};
    bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    size_t length = strspn(at, "0123456789,");
    if (!length && *at == '.')
        length = 1;
    else if (!count_parse(at, length, &cell->value) && !(cell->overflows = length > 18))
        return NULL;
    cell->value = cell->overflows ? 0 : is_negative ? -cell->value : cell->value;
    cell->has_commas = memchr(at, ',', length) != NULL;
    at += length;
    const char *next = at + strspn(at, " \t");
    const char *after = percent_skip(next);
    cell->has_percent = after != NULL;
    cell->has_running_share = after && memchr(next, ',', (size_t)(after - next));
    at = after ? after : at;
    return !*at || char_is_blank(*at) ? at + strspn(at, " \t") : NULL;
}
