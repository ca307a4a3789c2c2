#include "normalise/steps.h"

#include <stdlib.h>

#include "names/name.h"

/* In a diff, changes this close in two files of one name are taken for a move of the file. */
enum { MOVED_WITHIN_PERCENT = 10 };

typedef struct {
    bool is_diff;
    /* Callgrind gives a symbol the file of its first instruction. Cachegrind and the text reports
     * have a symbol for each file that was inlined into a function. */
    bool files_define;
    Table moved_files; /* In a diff: from and to. */
} NamesakeJudge;

/* Whether a file is compiled by itself. Code in the others is inlined all over a program. */
static bool is_unit(const char *file)
{
    static const char *const inlined[] = {".rs", ".h",   ".hh",  ".hpp", ".hxx", ".h++",
                                          ".H",  ".tcc", ".inc", ".inl", ".ipp", ".def"};
    const char *extension = file + name_record(file)->length;
    while (extension > file && *extension != '.' && *extension != '/')
        extension--;
    if (*extension != '.')
        return false;
    for (size_t i = 0; i < LENGTH_OF(inlined); i++)
        if (extension[1] == inlined[i][1] && string_equal(extension, inlined[i]))
            return false;
    return true;
}

static int place_order(const char *a, const char *b)
{
    return a == b ? 0 : !a || !b ? ORDER(a != NULL, b != NULL) : strcmp(a, b);
}

static int telling_order(const void *left, const void *right)
{
    const NamedSymbol *a = *(NamedSymbol *const *)left;
    const NamedSymbol *b = *(NamedSymbol *const *)right;
    int order = place_order(a->telling_object, b->telling_object);
    order = order ? order : place_order(a->telling_file, b->telling_file);
    return order ? order : ORDER(a->side, b->side);
}

static void sort_by_telling(SymbolSpan span)
{
    qsort(span.items, span.count, sizeof *span.items, telling_order);
}

static bool one_side_has_two(SymbolSpan span, bool of_objects)
{
    const char *seen[SIDES] = {NULL, NULL};
    for (size_t i = 0; i < span.count; i++) {
        const NamedSymbol *symbol = span.items[i];
        const char *place = of_objects ? symbol->object : symbol->telling_file;
        if (!place || !symbol->first_row)
            continue;
        if (seen[symbol->side] && seen[symbol->side] != place)
            return true;
        seen[symbol->side] = place;
    }
    return false;
}

static void tell_by_units(SymbolSpan span)
{
    for (size_t i = 0; i < span.count; i++)
        span.items[i]->telling_file = is_unit(span.items[i]->file) ? span.items[i]->file : NULL;
}

static void tell_by_no_file(SymbolSpan span)
{
    bool is_sorted = true;
    for (size_t i = 0; i < span.count; i++) {
        span.items[i]->telling_file = NULL;
        is_sorted &= !i || span.items[i - 1]->side <= span.items[i]->side;
    }
    if (!is_sorted)
        sort_by_telling(span);
}

static int spelling_order(const void *left, const void *right)
{
    const NamedSymbol *a = *(NamedSymbol *const *)left;
    const NamedSymbol *b = *(NamedSymbol *const *)right;
    return place_order(a->spelling->plain, b->spelling->plain);
}

static void tell_by_any_file(SymbolSpan span)
{
    for (size_t i = 0; i < span.count; i++)
        span.items[i]->telling_file =
            string_equal(span.items[i]->file, UNKNOWN_FILE) ? NULL : span.items[i]->file;
}

/* A clone such as `f.part.0` may begin in code that was inlined from a header, so a header alone
 * tells nothing. But one spelling that begins in two files is two functions. */
static void tell_by_definitions(SymbolSpan span)
{
    qsort(span.items, span.count, sizeof *span.items, spelling_order);
    for (SymbolSpan alike = {span.items, 0}; alike.items < span.items + span.count;
         alike.items += alike.count) {
        for (alike.count = 1;
             alike.items + alike.count < span.items + span.count &&
             alike.items[alike.count]->spelling->plain == alike.items[0]->spelling->plain;)
            alike.count++;
        tell_by_any_file(alike);
        if (!one_side_has_two(alike, false))
            tell_by_units(alike);
    }
}

/* The files in which a name fell and rose the most; NULL where it did not. */
typedef struct {
    const char *files[2];
    int64_t changes[2];
    size_t changed_files;
} LargestChanges;

/* The span is sorted by its telling files. */
static LargestChanges largest_changes(SymbolSpan span)
{
    LargestChanges largest = {0};
    int64_t change = 0;
    for (size_t i = 0; i < span.count; i++) {
        const NamedSymbol *symbol = span.items[i];
        change += side_signed(symbol->side, symbol->cost);
        if (i + 1 < span.count && span.items[i + 1]->telling_file == symbol->telling_file)
            continue;
        if (symbol->telling_file && count_abs(change) > largest.changes[change > 0]) {
            largest.files[change > 0] = symbol->telling_file;
            largest.changes[change > 0] = count_abs(change);
        }
        largest.changed_files += symbol->telling_file && change;
        change = 0;
    }
    return largest;
}

/* A name whose whole cost left one file of a diff and reached another shows that the file moved. */
static void note_moved_file(NamesakeJudge *judge, SymbolSpan span)
{
    tell_by_units(span);
    sort_by_telling(span);
    LargestChanges largest = largest_changes(span);
    if (largest.changed_files == 2 && largest.changes[0] == largest.changes[1])
        table_put(&judge->moved_files, largest.files, sizeof largest.files);
    tell_by_no_file(span);
}

/* Where files do not define, a name in two units may be two statics, or one function with the other
 * unit inlined. Summing them can hide something only if they change in opposite directions. */
static bool could_hide_a_change(const NamesakeJudge *judge, SymbolSpan span)
{
    LargestChanges largest = largest_changes(span);
    if (!largest.files[0] || !largest.files[1])
        return false;
    if (!judge->is_diff)
        return true;
    bool seems_moved = string_equal(path_base(largest.files[0]), path_base(largest.files[1])) &&
                       largest.changed_files == 2 &&
                       count_within(largest.changes[0], largest.changes[1], MOVED_WITHIN_PERCENT);
    return !seems_moved && !table_get(&judge->moved_files, largest.files, sizeof largest.files);
}

static void tell_by_file(const NamesakeJudge *judge, SymbolSpan span)
{
    if (judge->files_define)
        tell_by_definitions(span);
    else
        tell_by_units(span);
    if (!one_side_has_two(span, false)) {
        tell_by_no_file(span);
        return;
    }
    sort_by_telling(span);
    if (!judge->files_define && !could_hide_a_change(judge, span))
        tell_by_no_file(span);
}

/* Most names are in one object and at most one unit, and their symbols are already in order. */
static bool may_have_namesakes(const NamesakeJudge *judge, SymbolSpan span)
{
    if (span.count == 1 || (span.count == 2 && span.items[0]->side != span.items[1]->side))
        return false;
    size_t units = 0;
    for (size_t i = 0; !judge->files_define && i < span.count && units < 2; i++)
        units += is_unit(span.items[i]->file);
    return (judge->files_define || units == 2) && name_may_be_local(span.items[0]->name);
}

static void tell_name(const NamesakeJudge *judge, SymbolSpan span)
{
    if (one_side_has_two(span, true)) {
        for (size_t i = 0; i < span.count; i++)
            span.items[i]->telling_object = span.items[i]->object;
        sort_by_telling(span);
    }
    for (size_t start = 0, end = 1; start < span.count; start = end++) {
        while (end < span.count &&
               span.items[end]->telling_object == span.items[start]->telling_object)
            end++;
        SymbolSpan in_object = {span.items + start, end - start};
        if (may_have_namesakes(judge, in_object))
            tell_by_file(judge, in_object);
    }
}

void namesakes_tell_apart(Scope *scratch, const NamedSymbols *symbols)
{
    NamesakeJudge judge = {!symbols->sides[BASE].profile, true, {.scope = scratch}};
    for (Side side = BASE; side < SIDES; side++)
        if (symbols->sides[side].profile)
            judge.files_define &= symbols->sides[side].profile->calls.count > 0;
    SymbolSpan span;
    for (size_t i = 0; judge.is_diff && i < symbols->count; i += span.count)
        if ((span = symbols_of_name(symbols, i)).count > 1)
            note_moved_file(&judge, span);
    for (size_t i = 0; i < symbols->count; i += span.count)
        tell_name(&judge, span = symbols_of_name(symbols, i));
}
