#include "read/annotate/listing.h"

/* callgrind_annotate ends a row with " [object]"; a Rust name may end with " [u8]". */
static const char *find_object(const char *name)
{
    const char *open = string_ends(name, "]") ? strrchr(name, '[') : NULL;
    return open && open > name && open[-1] == ' ' &&
                   (open[1] == '/' || string_starts(open + 1, "./") ||
                    string_starts(open + 1, "../") || string_starts(open + 1, UNKNOWN_FILE))
               ? open + 1
               : NULL;
}

/* The file may be NULL. */
static void add_row(Listing *listing, const char *file, const char *name, const int64_t *costs)
{
    Builder *builder = &listing->builder;
    const char *object = find_object(name);
    size_t length = object ? (size_t)(object - name) - strlen(" [") : strlen(name);
    object = object ? builder_intern(builder, object, strlen(object) - 1)->value : NULL;
    file = builder_string(builder, file ? file : UNKNOWN_FILE);
    listing->has_objects |= object != NULL;
    listing->has_shortened_names |= strstr(name, " ... ") != NULL;
    /* No demangled name starts like this. */
    builder->profile->is_damaged |= string_starts(name, "::") || string_starts(name, " as ");
    uint32_t symbol = builder_symbol(builder, builder_intern(builder, name, length), file, object);
    builder_add_costs(builder, builder_add_row(builder, symbol, file), costs);
}

/* A function's first row has its whole cost, even if the rows for some of its files were cut off.
 */
void groups_close(Listing *listing)
{
    bool has_rest = false;
    for (size_t i = 0; i < listing->builder.events.count; i++)
        has_rest |= listing->group_rest[i] != 0;
    if (listing->grouped_by == GROUPED_BY_FUNCTION && listing->group && has_rest)
        add_row(listing, NULL, listing->group, listing->group_rest);
    listing->group = NULL;
}

/* For a row that the table is sorted by, unlike the files under a function. */
static void note_size(Listing *listing)
{
    for (size_t i = 0; i < listing->builder.events.count; i++)
        listing->bounds[i].smallest =
            count_min(listing->bounds[i].smallest, count_abs(listing->builder.costs[i]));
}

/* For a table without its heading. A '>' may be Markdown's quoting, so the name decides. */
static GroupedBy guess_grouping(const RowText *row)
{
    if (row->group_mark == '<')
        return GROUPED_BY_FILE;
    if (!row->group_mark && !row->has_running_share)
        return GROUPED_NOT;
    const char *first = row_colon_after_file(row->name);
    const char *last = row_colon_before_file(row->name);
    int file_first = first ? row_file_likeness(row->name, (size_t)(first - row->name)) : 0;
    int file_last = last ? row_file_likeness(last + 1, strlen(last + 1)) : 0;
    if (file_first && file_first == file_last && !row->has_running_share)
        return GROUPED_UNKNOWN;
    if (last && file_last >= file_first)
        return GROUPED_BY_FUNCTION;
    return row->has_running_share ? GROUPED_BY_FILE : GROUPED_NOT;
}

static bool add_by_function(Listing *listing, char *name)
{
    Builder *builder = &listing->builder;
    char *colon = (char *)row_colon_before_file(name);
    bool is_drive = colon == name + 1 && colon[1] && strchr("\\/", colon[1]);
    if (listing->group && (!colon || is_drive)) {
        for (size_t i = 0; i < builder->events.count; i++)
            if (!count_add(&listing->group_rest[i], -builder->costs[i]))
                builder_overflow(builder);
        add_row(listing, name, listing->group, builder->costs);
        return true;
    }
    if (!colon && row_file_likeness(name, strlen(name)))
        return false;
    groups_close(listing);
    note_size(listing);
    if (colon)
        *colon = '\0';
    if (colon && !colon[1]) {
        listing->group = builder_string(builder, name);
        memcpy(listing->group_rest, builder->costs, builder->events.count * sizeof *builder->costs);
    } else {
        add_row(listing, colon ? colon + 1 : NULL, name, builder->costs);
    }
    return true;
}

static bool add_by_file(Listing *listing, const RowText *row, char *name)
{
    Builder *builder = &listing->builder;
    bool is_grouped = listing->grouped_by == GROUPED_BY_FILE;
    bool is_first = row->group_mark == '<' || (row->has_running_share && !row->group_mark);
    if (is_grouped && !is_first) {
        if (!listing->group || row->has_running_share)
            return false;
        add_row(listing, listing->group, name, builder->costs);
    } else if (is_grouped && string_ends(name, ":")) {
        listing->group = builder_intern(builder, name, strlen(name) - 1)->value;
        return true;
    } else {
        char *colon = (char *)row_colon_after_file(name);
        if (colon)
            *colon = '\0';
        listing->group = NULL;
        add_row(listing, colon ? name : NULL, colon ? colon + 1 : name, builder->costs);
    }
    note_size(listing);
    return true;
}

bool groups_add(Listing *listing, const RowText *row)
{
    if (listing->grouped_by == GROUPED_UNKNOWN)
        listing->grouped_by = guess_grouping(row);
    else if (listing->grouped_by == GROUPED_NOT &&
             (row->group_mark == '<' || row->has_running_share))
        listing->grouped_by = GROUPED_BY_FILE;
    if (listing->grouped_by == GROUPED_BY_FUNCTION)
        return row->group_mark != '<' && add_by_function(listing, (char *)row->name);
    return add_by_file(listing, row, (char *)row->name);
}
