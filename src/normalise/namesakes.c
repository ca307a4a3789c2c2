#include "normalise/namesakes.h"

#include <stdlib.h>

#include "names/name.h"

/* Whether a file is compiled by itself. Code in the others is inlined all over a program. */
static bool is_unit(const char *file)
{
    static const char *const inlined[] = {".h",   ".hh",  ".hpp", ".hxx", ".h++", ".H",
                                          ".tcc", ".inc", ".inl", ".ipp", ".def", ".rs"};
    const char *extension = strrchr(path_base(file), '.');
    for (size_t i = 0; extension && i < LENGTH_OF(inlined); i++)
        if (string_equal(extension, inlined[i]))
            return false;
    return extension != NULL;
}

static int place_order(const char *a, const char *b)
{
    return a == b ? 0 : !a || !b ? ORDER(a != NULL, b != NULL) : strcmp(a, b);
}

static int item_order(const void *left, const void *right)
{
    const Item *a = *(Item *const *)left;
    const Item *b = *(Item *const *)right;
    int order = place_order(a->home_object, b->home_object);
    order = order ? order : place_order(a->home_file, b->home_file);
    return order ? order : ORDER(a->side, b->side);
}

static void sort_by_home(Namesakes namesakes)
{
    qsort(namesakes.items, namesakes.count, sizeof *namesakes.items, item_order);
}

static bool one_side_has_two(Namesakes namesakes, bool of_objects)
{
    const char *seen[SIDES] = {NULL, NULL};
    for (size_t i = 0; i < namesakes.count; i++) {
        const Item *item = namesakes.items[i];
        const char *place = of_objects ? item->object : is_unit(item->file) ? item->file : NULL;
        if (!place || !item->first_row)
            continue;
        if (seen[item->side] && seen[item->side] != place)
            return true;
        seen[item->side] = place;
    }
    return false;
}

/* The units in which the name fell and rose the most, if there are both. Needs homes by file. */
typedef struct {
    const char *files[2];
    int64_t changes[2];
    size_t changed;
} Movement;

static Movement movement_of(Namesakes namesakes)
{
    Movement movement = {0};
    int64_t change = 0;
    for (size_t i = 0; i < namesakes.count; i++) {
        const Item *item = namesakes.items[i];
        change += side_signed(item->side, item->cost);
        if (i + 1 < namesakes.count && namesakes.items[i + 1]->home_file == item->home_file)
            continue;
        if (item->home_file && count_abs(change) > movement.changes[change > 0]) {
            movement.files[change > 0] = item->home_file;
            movement.changes[change > 0] = count_abs(change);
        }
        movement.changed += item->home_file && change;
        change = 0;
    }
    return movement;
}

static void split_by_file(Namesakes namesakes, bool splits)
{
    for (size_t i = 0; i < namesakes.count; i++)
        namesakes.items[i]->home_file =
            splits && is_unit(namesakes.items[i]->file) ? namesakes.items[i]->file : NULL;
    sort_by_home(namesakes);
}

void homes_note_moves(Homes *homes, Namesakes namesakes)
{
    if (!homes->is_diff || namesakes.count < 2)
        return;
    split_by_file(namesakes, true);
    Movement movement = movement_of(namesakes);
    if (movement.changed == 2 && movement.changes[0] == movement.changes[1])
        table_put(&homes->moved_files, movement.files, sizeof movement.files);
    split_by_file(namesakes, false);
}

/* Without callgrind's word for it, a name in two units may be two statics, or one function with
 * the other unit inlined. Summing them can hide something only if they move in opposite directions.
 */
static bool files_tell_apart(const Homes *homes, Namesakes namesakes)
{
    bool files_are_homes = true;
    for (size_t i = 0; i < namesakes.count; i++)
        files_are_homes &= namesakes.items[i]->file_is_home;
    if (files_are_homes)
        return true;
    Movement movement = movement_of(namesakes);
    if (!movement.files[0] || !movement.files[1])
        return false;
    if (!homes->is_diff)
        return true;
    bool is_same_base = string_equal(path_base(movement.files[0]), path_base(movement.files[1]));
    return !(is_same_base && movement.changed == 2 &&
             count_within(movement.changes[0], movement.changes[1], 10)) &&
           !table_get(&homes->moved_files, movement.files, sizeof movement.files);
}

static void assign_files(const Homes *homes, Namesakes namesakes)
{
    if (!one_side_has_two(namesakes, false) ||
        !name_may_be_local(namesakes.items[0]->spelling->name))
        return;
    split_by_file(namesakes, true);
    if (!files_tell_apart(homes, namesakes))
        split_by_file(namesakes, false);
}

void homes_assign(const Homes *homes, Namesakes namesakes)
{
    Item **items = namesakes.items;
    if (namesakes.count == 1 ||
        (namesakes.count == 2 && items[0]->side == BASE && items[1]->side == CANDIDATE))
        return;
    if (one_side_has_two(namesakes, true))
        for (size_t i = 0; i < namesakes.count; i++)
            items[i]->home_object = items[i]->object;
    sort_by_home(namesakes);
    for (size_t start = 0, end = 1; start < namesakes.count; start = end++) {
        while (end < namesakes.count && items[end]->home_object == items[start]->home_object)
            end++;
        assign_files(homes, (Namesakes){items + start, end - start});
    }
}
