#include "report/limits.h"

#define ALL SIZE_MAX

/* clang-format off */
static const size_t limits[SHOWN_KINDS][MEDIA] = {
    /*                      terminal  comment  page  margin */
    [SHOWN_SLOWER]    = {0,     5,      15,      8,     9}, /* GitHub shows 10, with the verdict. */
    [SHOWN_FASTER]    = {0,     3,      15,      5,     0},
    [SHOWN_NETTED]    = {0,     3,      15,      5,     0},
    [SHOWN_NOISE]     = {0,   ALL,      15,    ALL,     0},
    [SHOWN_PARTS]     = {0,     3,       3,      3,     3},
    [SHOWN_MEMBERS]   = {0,     0,       0,     20,     0},
    [SHOWN_BY_EVENT]  = {0,     5,       5,      5,     0},
    [SHOWN_REASONS]   = {0,     5,      15,      5,   ALL},
    [SHOWN_WARNINGS]  = {0,   ALL,      15,      5,     0},
    [SHOWN_VIEWS]     = {0,     5,       0,    ALL,     0},
    [SHOWN_SCENARIOS] = {0,   ALL,     ALL,    200,     0}, /* Scripts show a page's others. */
    [SHOWN_ITEMS]     = {0,     8,       8,      6,     0},
};
/* clang-format on */

enum { CRUMB_SHARE = 100 };

Room room_new(Medium medium, bool shows_all)
{
    return (Room){medium, shows_all && medium == MEDIUM_TERMINAL, ALL, ALL, NULL};
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t room_for(const Room *room, Shown what)
{
    return room->shows_all ? ALL : smaller(limits[what][room->medium], room->most_rows);
}

bool room_shrink(Room *room, size_t scenarios)
{
    if (!room->most_rows)
        return false;
    size_t longest = scenarios + limits[SHOWN_SLOWER][room->medium];
    if (room->most_passing)
        room->most_passing = smaller(room->most_passing, scenarios) * 7 / 8;
    else
        room->most_rows = smaller(room->most_rows, longest) * 7 / 8;
    return true;
}

bool amount_is_crumb(int64_t amount, int64_t largest)
{
    return count_abs(amount) <= (count_abs(largest) - 1) / CRUMB_SHARE;
}

void fold_add(Fold *fold, int64_t amount)
{
    fold->count++;
    fold->amount = count_add_capped(fold->amount, amount);
    fold->largest = count_max(fold->largest, count_abs(amount));
}
