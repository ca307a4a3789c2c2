#include "read/annotate/cells.h"

#include "base/count.h"
#include "base/text.h"

/* Cells are short, and there a plain loop is several times as fast as strspn(). */
static const char *blanks_skip(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

/* Such as "(12.5%)", "(12.5%, 80.1%)" or "(n/a)". Returns what follows, or NULL. */
static const char *percent_read(const char *at, Cell *cell)
{
    if (*at++ != '(')
        return NULL;
    bool has_comma = false;
    for (; char_is_digit(*at) || *at == '.' || *at == '%' || *at == ' ' ||
           (*at && *at != ')' && strchr(",+-\tn/aifNIe", *at));
         at++)
        has_comma |= *at == ',' && !char_is_digit(at[-1]);
    if (*at != ')' || (at[-1] != '%' && at[-1] != 'a'))
        return NULL;
    cell->has_percent = true;
    cell->has_running_share = has_comma;
    return at + 1;
}

const char *cell_read(const char *at, Cell *cell)
{
    *cell = (Cell){0};
    bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    size_t length = 0;
    for (; char_is_digit(at[length]) || at[length] == ','; length++)
        cell->has_commas |= at[length] == ',';
    if (!length && *at == '.')
        length = 1;
    else if (!length ||
             (!count_parse(at, length, &cell->value) && !(cell->overflows = length > 18)))
        return NULL;
    cell->value = cell->overflows ? 0 : is_negative ? -cell->value : cell->value;
    at += length;
    const char *after = percent_read(blanks_skip(at), cell);
    at = after ? after : at;
    return !*at || char_is_blank(*at) ? blanks_skip(at) : NULL;
}
