#include "read/listing.h"

#include <stdlib.h>

#include "read/cells.h"

Listing listing_new(Scope *scope, Source *source, const char *event)
{
    Listing listing = {builder_new(scope, source), event, .smallest = INT64_MAX};
    listing.builder.profile->kind = PROFILE_UNSTATED;
    return listing;
}

static const char *intern(Listing *listing, const char *text, size_t length)
{
    return builder_intern(&listing->builder, text, length)->value;
}

static const char *value_after(const char *line, const char *label)
{
    return string_starts(line, label) ? line + strlen(label) + strspn(line + strlen(label), " \t")
                                      : NULL;
}

static void read_command(Listing *listing, const char *value)
{
    const char *pid = strstr(value, " (PID ");
    Profile *profile = listing->builder.profile;
    profile->command = intern(listing, value, pid ? (size_t)(pid - value) : strlen(value));
    profile->pid = pid ? strtoll(pid + strlen(" (PID "), NULL, 10) : 0;
    if (profile->kind == PROFILE_UNSTATED)
        profile->kind = PROFILE_RUN;
}

bool listing_read_header(Listing *listing, const char *line)
{
    Profile *profile = listing->builder.profile;
    const char *value;
    if ((value = value_after(line, "Profile data file"))) {
        listing->is_by_callgrind = true;
        if ((value = strstr(value, "(creator: "))) {
            value += strlen("(creator: ");
            profile->creator = intern(listing, value, strcspn(value, ")"));
        }
    } else if (value_after(line, "Files compared:") ||
               (value_after(line, "Invocation:") && strstr(line, " --diff"))) {
        profile->kind = PROFILE_DIFF;
    } else if ((value = value_after(line, "Command:")) ||
               (value = value_after(line, "Command 1:")) ||
               (value = value_after(line, "Profiled target:"))) {
        read_command(listing, value);
    } else if ((value = value_after(line, "Events shown:"))) {
        listing->events = builder_events(&listing->builder, value);
    } else if ((value = value_after(line, "Event sort order:"))) {
        listing->sort_event = intern(listing, value, strcspn(value, " \t"));
    } else if ((value = value_after(line, "Thresholds:"))) {
        listing->threshold = strtod(value, NULL);
    } else if (!value_after(line, "Events recorded:")) {
        return false;
    }
    listing->has_header = true;
    return true;
}

void listing_set_columns(Listing *listing, char *names)
{
    /* From 3.21 on, underscores pad each name to its column's width. */
    for (size_t i = strlen(names); i-- > 0;)
        if (names[i] == '_' && (!names[i + 1] || char_is_blank(names[i + 1])))
            names[i] = ' ';
    if (*string_trim(names))
        listing->events = builder_events(&listing->builder, names);
}

static const char *cells_skip(const char *line, size_t *count)
{
    Cell cell;
    *count = 0;
    for (const char *next; (next = cell_read(line, &cell)); line = next)
        ++*count;
    return line;
}

/* Reads the row's cells, keeps the chosen one, and returns what follows; NULL if they are too few.
 */
static const char *read_cells(Listing *listing, const char *line, int64_t *cost)
{
    Builder *builder = &listing->builder;
    if (!listing->events.count) {
        size_t count;
        cells_skip(line, &count);
        if (count > 1)
            source_fail(builder->source,
                        "the row has %zu numbers, and no heading says which events they are; "
                        "include the table's heading",
                        count);
        listing->events =
            builder_events(builder, listing->wanted_event ? listing->wanted_event : "Ir");
    }
    if (!listing->row_lines)
        listing->column = builder_choose_event(builder, &listing->events, listing->wanted_event);
    for (size_t i = 0; line && i < listing->events.count; i++) {
        Cell cell;
        line = cell_read(line, &cell);
        if (cell.overflows)
            builder_overflow(builder);
        *cost = i == listing->column ? cell.value : *cost;
    }
    return line;
}

void listing_read_total(Listing *listing, const char *line)
{
    int64_t total = 0;
    const char *rest = read_cells(listing, line, &total);
    if (!rest || !string_starts(rest, "PROGRAM TOTALS"))
        source_fail(listing->builder.source,
                    "cannot read the total '%.80s': it needs %zu whole number%s, with commas or "
                    "nothing between thousands",
                    line, listing->events.count, PLURAL(listing->events.count));
    listing->builder.profile->total = count_known(total);
}

static const char *mark_skip(const char *text, const char *marks)
{
    return *text && strchr(marks, *text) && char_is_blank(text[1])
               ? text + 1 + strspn(text + 1, " \t")
               : text;
}

bool line_is_row(const char *line)
{
    size_t count;
    const char *name = mark_skip(cells_skip(mark_skip(line, "<"), &count), "*<>");
    return count && name[strcspn(name, ": \t")] == ':';
}

/* callgrind_annotate ends a row with " [object]"; a Rust name may end with " [u8]". */
static const char *take_object(Listing *listing, char *name)
{
    char *open = string_ends(name, "]") ? strrchr(name, '[') : NULL;
    if (!open || open == name || open[-1] != ' ' ||
        !(open[1] == '/' || string_starts(open + 1, "./") || string_starts(open + 1, "../") ||
          string_starts(open + 1, "???")))
        return NULL;
    const char *object = intern(listing, open + 1, strlen(open) - 2);
    open[-1] = '\0';
    return object;
}

static void add_row(Listing *listing, const char *file, char *name, int64_t cost)
{
    Builder *builder = &listing->builder;
    const char *object = take_object(listing, name);
    listing->is_by_callgrind |= object != NULL;
    /* A demangler never starts a name so. */
    builder->profile->is_damaged |= string_starts(name, "::") || string_starts(name, " as ");
    uint32_t symbol =
        builder_symbol(builder, builder_intern(builder, name, strlen(name)), file, object);
    size_t row = builder_add_row(builder, symbol, file);
    builder_count(builder, cost);
    builder->profile->rows.items[row].cost = cost;
    listing->smallest = count_min(listing->smallest, count_abs(cost));
}

bool listing_read_row(Listing *listing, char *line)
{
    const char *cells = mark_skip(line, "<");
    bool opens_group = cells != line;
    int64_t cost = 0;
    char *name = (char *)read_cells(listing, cells, &cost);
    Cell surplus;
    if (!name || !*name || cell_read(name, &surplus))
        return false;
    listing->row_lines++;
    listing->is_grouped |= opens_group;
    if (listing->is_grouped && !opens_group) {
        if (listing->group_file)
            add_row(listing, listing->group_file, name, cost);
        return listing->group_file != NULL;
    }
    /* Under --tree, callers and callees carry inclusive costs. */
    if (mark_skip(name, "<>") != name)
        return true;
    name = (char *)mark_skip(name, "*");
    bool has_drive =
        char_is_alnum(name[0]) && name[1] == ':' && (name[2] == '\\' || name[2] == '/');
    char *colon = strchr(name + (has_drive ? 2 : 0), ':');
    if (!colon)
        return false;
    listing->group_file = NULL;
    if (opens_group && string_ends(name, ":"))
        listing->group_file = intern(listing, name, strlen(name) - 1);
    else
        add_row(listing, intern(listing, name, (size_t)(colon - name)), colon + 1, cost);
    return true;
}

static void settle_cut_off(Listing *listing)
{
    Profile *profile = listing->builder.profile;
    int64_t left_out = profile->total.value;
    if (!count_add(&left_out, -profile->listed))
        builder_overflow(&listing->builder);
    bool may_cancel = profile->kind != PROFILE_RUN || profile->losses;
    profile->is_cut = !profile->total.known || left_out || may_cancel;
    /* The smallest row bounds the others only in the column that the rows are sorted by. */
    bool is_sorted = string_equal(
        listing->sort_event ? listing->sort_event : listing->events.items[0], profile->event);
    if (is_sorted && profile->rows.count)
        profile->cut_off = listing->smallest;
    else
        profile->cut_off = profile->total.known && !may_cancel ? left_out : INT64_MAX;
    /* cg_annotate lists every row of a diff that reaches its threshold, a percentage of the net. */
    if (profile->kind == PROFILE_DIFF && is_sorted && !listing->is_by_callgrind &&
        profile->total.value && listing->threshold > 0 && listing->threshold < 1)
        profile->cut_off = count_min(
            profile->cut_off,
            count_max(count_abs(left_out), (int64_t)((double)count_abs(profile->total.value) *
                                                     listing->threshold / 100)));
    if (!profile->is_cut)
        profile->cut_off = 0;
}

static void warn_of_gaps(Listing *listing)
{
    Builder *builder = &listing->builder;
    const Profile *profile = builder->profile;
    if (!listing->has_heading || !listing->has_header)
        builder_warn(builder,
                     string_format(builder->scope,
                                   "the table lacks its header; its counts are taken to be %s",
                                   profile->event));
    if (!profile->total.known)
        builder_warn(
            builder,
            "the table has no PROGRAM TOTALS line, so the cost that it cut off is unknown");
    if (profile->is_damaged)
        builder_warn(builder, "the text seems to come from a web page, which drops everything in "
                              "angle brackets; names so damaged are not paired");
    if (!profile->rows.count && profile->kind == PROFILE_DIFF && !profile->total.value)
        builder_warn(builder, "the diff's net is 0, for which cg_annotate prints no rows at all, "
                              "even if some cancel; compare the raw profiles");
    else if (!profile->rows.count && profile->total.value)
        builder_warn(builder, "the table has no rows, so all of its total is unlisted");
    else if (listing->is_by_callgrind && profile->kind == PROFILE_RUN &&
             listing->events.count == 1 &&
             (double)profile->listed * 100 <
                 (listing->threshold - 1) * (double)profile->total.value)
        builder_warn(
            builder,
            "the rows cover less of the total than the threshold says; the table may be cut short");
}

Profile *listing_finish(Listing *listing, bool was_flattened)
{
    Builder *builder = &listing->builder;
    Profile *profile = builder->profile;
    if (!listing->has_heading && !profile->rows.count)
        source_fail(builder->source, "the report is cut short: it has no 'file:function' table");
    if (!profile->rows.count && !profile->total.known)
        source_fail(builder->source, "the report is cut short: its table has no rows and no total");
    if (listing->is_by_callgrind && profile->kind == PROFILE_UNSTATED)
        profile->kind = PROFILE_RUN;
    profile->format = listing->is_by_callgrind ? "callgrind_annotate" : "cg_annotate";
    profile->is_damaged |= was_flattened;
    profile->listed = profile->gains - profile->losses;
    if (profile->kind == PROFILE_RUN && profile->total.known && !profile->losses &&
        profile->listed > profile->total.value)
        scope_fail_at(builder->source->scope, profile->path, 0,
                      "the rows add up to %s, more than the total of %s, so these are inclusive "
                      "costs; make the report with --inclusive=no",
                      COUNT(profile->listed), COUNT(profile->total.value));
    settle_cut_off(listing);
    warn_of_gaps(listing);
    return profile;
}
