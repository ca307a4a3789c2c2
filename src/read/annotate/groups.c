#include "read/annotate/groups.h"

#include "read/annotate/row.h"

static const char *intern(Builder *builder, const char *text, size_t length)
{
    return builder_intern(builder, text, length)->value;
}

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

static void add_row(Groups *groups, Builder *builder, const char *file, const char *name,
                    int64_t cost)
{
    const char *object = find_object(name);
    size_t length = object ? (size_t)(object - name) - strlen(" [") : strlen(name);
    object = object ? intern(builder, object, strlen(object) - 1) : NULL;
    file = file ? file : intern(builder, UNKNOWN_FILE, strlen(UNKNOWN_FILE));
    groups->has_objects |= object != NULL;
    groups->has_shortened_names |= strstr(name, " ... ") != NULL;
    /* A demangler never starts a name so. */
    builder->profile->is_damaged |= string_starts(name, "::") || string_starts(name, " as ");
    uint32_t symbol = builder_symbol(builder, builder_intern(builder, name, length), file, object);
    size_t row = builder_add_row(builder, symbol, file);
    builder_count(builder, cost);
    builder->profile->rows.items[row].cost = cost;
}

/* A function's first row has its whole cost, even if the rows for some of its files were cut off.
 * A table must give the same rows for each of its events, so there a rest of 0 is a row too. */
void groups_close(Groups *groups, Builder *builder)
{
    if (groups->by == GROUPED_BY_FUNCTION && groups->head &&
        (groups->rest || groups->has_several_events))
        add_row(groups, builder, NULL, groups->head, groups->rest);
    groups->head = NULL;
}

/* With no heading to say. Markdown quotes with '>' too, so the name itself has the last word. */
static GroupedBy guess_grouping(const WholeRow *row)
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

static bool add_by_function(Groups *groups, Builder *builder, const WholeRow *row)
{
    char *colon = (char *)row_colon_before_file(row->name);
    bool is_drive = colon == row->name + 1 && colon[1] && strchr("\\/", colon[1]);
    if (groups->head && (!colon || is_drive)) {
        if (!count_add(&groups->rest, -row->cost))
            builder_overflow(builder);
        add_row(groups, builder, intern(builder, row->name, strlen(row->name)), groups->head,
                row->cost);
        return true;
    }
    if (!colon && row_file_likeness(row->name, strlen(row->name)))
        return false;
    groups_close(groups, builder);
    groups->smallest = count_min(groups->smallest, count_abs(row->cost));
    if (colon)
        *colon = '\0';
    if (colon && !colon[1]) {
        groups->head = intern(builder, row->name, strlen(row->name));
        groups->rest = row->cost;
    } else {
        add_row(groups, builder, colon ? intern(builder, colon + 1, strlen(colon + 1)) : NULL,
                row->name, row->cost);
    }
    return true;
}

static bool add_by_file(Groups *groups, Builder *builder, const WholeRow *row)
{
    bool is_first = row->group_mark == '<' || (row->has_running_share && !row->group_mark);
    if (groups->by == GROUPED_BY_FILE && !is_first) {
        if (!groups->head || row->has_running_share)
            return false;
        add_row(groups, builder, groups->head, row->name, row->cost);
    } else if (groups->by == GROUPED_BY_FILE && string_ends(row->name, ":")) {
        groups->head = intern(builder, row->name, strlen(row->name) - 1);
        return true;
    } else {
        const char *colon = row_colon_after_file(row->name);
        groups->head = NULL;
        add_row(groups, builder,
                colon ? intern(builder, row->name, (size_t)(colon - row->name)) : NULL,
                colon ? colon + 1 : row->name, row->cost);
    }
    groups->smallest = count_min(groups->smallest, count_abs(row->cost));
    return true;
}

bool groups_add(Groups *groups, Builder *builder, WholeRow row)
{
    if (groups->by == GROUPED_UNKNOWN)
        groups->by = guess_grouping(&row);
    else if (groups->by == GROUPED_NOT && (row.group_mark == '<' || row.has_running_share))
        groups->by = GROUPED_BY_FILE;
    if (groups->by == GROUPED_BY_FUNCTION)
        return row.group_mark != '<' && add_by_function(groups, builder, &row);
    return add_by_file(groups, builder, &row);
}
