#include "read/annotate/listing.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "read/annotate/cells.h"

Listing listing_new(Scope *scope, Source *source, const char *event)
{
    Listing listing = {builder_new(scope, source, NULL), event, .groups = {.smallest = INT64_MAX},
                       .last_size = INT64_MAX};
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
    Scope *scratch = listing->builder.source->scope;
    Profile *profile = listing->builder.profile;
    /* A command's arguments may be in any encoding. */
    if (!unicode_is_valid(scratch, value, strlen(value)))
        value = unicode_printable(scratch, value);
    const char *pid = strstr(value, " (PID ");
    profile->command = intern(listing, value, pid ? (size_t)(pid - value) : strlen(value));
    profile->pid = pid ? strtoll(pid + strlen(" (PID "), NULL, 10) : 0;
    if (profile->kind == PROFILE_UNSTATED)
        profile->kind = PROFILE_RUN;
}

bool header_shows_diff(const char *line)
{
    if (!value_after(line, "Invocation:"))
        return value_after(line, "Files compared:") != NULL;
    /* cg_annotate takes any start of an option's name for the option. */
    for (const char *at = line; (at = strstr(at, " --d")); at++)
        if (strncmp(at + 1, "--diff", strcspn(at + 1, " ")) == 0)
            return true;
    return false;
}

void listing_read_header(Listing *listing, const char *line)
{
    Profile *profile = listing->builder.profile;
    const char *value;
    if ((value = value_after(line, "Profile data file"))) {
        listing->is_by_callgrind = true;
        if ((value = strstr(value, "(creator: "))) {
            value += strlen("(creator: ");
            profile->creator = intern(listing, value, strcspn(value, ")"));
        }
    } else if (header_shows_diff(line)) {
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
    }
    listing->has_header = true;
}

void listing_set_columns(Listing *listing, char *names)
{
    /* From 3.21 on, underscores pad each name to its column's width. */
    for (size_t i = strlen(names); i-- > 0;)
        if (names[i] == '_' && (!names[i + 1] || char_is_blank(names[i + 1])))
            names[i] = ' ';
    if (!*string_trim(names))
        return;
    listing->events = builder_events(&listing->builder, names);
    listing->formula = (Formula){0};
    listing->lacks_columns = false;
}

/* Dots above the table stand for lines of its header. */
static void forget_dots(Listing *listing)
{
    listing->has_dots = listing->follows_dots = false;
    listing->left_out_size = 0;
}

void listing_read_heading(Listing *listing, char *line)
{
    listing->groups.by = string_ends(line, ":file") ? GROUPED_BY_FUNCTION : GROUPED_NOT;
    line[strlen(line) - strlen("file:function")] = '\0';
    listing_set_columns(listing, line);
    listing->has_heading = true;
    forget_dots(listing);
}

void listing_begin_pytorch(Listing *listing)
{
    listing_read_heading(listing, (char[]){"Ir file:function"});
    listing->is_by_pytorch = true;
}

static void assume_column(Listing *listing, size_t cells)
{
    Builder *builder = &listing->builder;
    const char *wanted = listing->wanted_event;
    if (cells > 1)
        source_fail(builder->source,
                    "the row has %zu numbers, and no heading says which events they are; "
                    "include the table's heading",
                    cells);
    listing->events = builder_events(builder, wanted && formula_is_name(wanted) ? wanted : "Ir");
    listing->lacks_columns = true;
}

/* Returns false unless the row has one cell for each column. */
static bool read_cost(Listing *listing, const RowText *row, int64_t *cost)
{
    Builder *builder = &listing->builder;
    if (!listing->events.count)
        assume_column(listing, row->cell_count);
    if (row->cell_count != listing->events.count)
        return false;
    if (listing->formula.columns != listing->events.count)
        listing->formula = builder_choose_formula(builder, &listing->events,
                                                  listing->wanted_event ? listing->wanted_event
                                                                        : builder->profile->event);
    int64_t counts[LIMIT_EVENTS];
    const char *at = row->cells;
    for (size_t i = 0; i < row->cell_count; i++) {
        Cell cell;
        at = cell_read(at, &cell);
        if (cell.overflows)
            builder_overflow(builder);
        counts[i] = cell.value;
    }
    *cost = builder_weigh(builder, &listing->formula, counts);
    return true;
}

void listing_read_total(Listing *listing, const char *line)
{
    RowText row = row_parse(line);
    int64_t total = 0;
    if (!read_cost(listing, &row, &total) || !string_starts(row.name, "PROGRAM TOTALS"))
        source_fail(listing->builder.source,
                    "cannot read the total '%.80s': it needs %zu whole number%s, with commas or "
                    "nothing between thousands",
                    line, listing->events.count, PLURAL(listing->events.count));
    listing->builder.profile->total = count_known(total);
    forget_dots(listing);
}

bool listing_read_sum(Listing *listing, const char *line)
{
    Profile *profile = listing->builder.profile;
    RowText row = row_parse(value_after(line, "Total:"));
    int64_t total = 0;
    if (!row.cell_count || *row.name || !read_cost(listing, &row, &total))
        return false;
    /* A test runner's "Total: 12" would make nearly all of the rows' cost seem cancelled. */
    if (!listing->is_by_pytorch && total != profile->gains - profile->losses)
        return false;
    profile->total = count_known(total);
    return true;
}

bool listing_read_row(Listing *listing, const RowText *row)
{
    int64_t cost = 0;
    if (!read_cost(listing, row, &cost))
        return false;
    listing->row_lines++;
    listing->groups.has_several_events = listing->events.count > 1;
    /* Under --tree, callers and callees carry inclusive costs. */
    if (row->tree_mark && row->tree_mark != '*')
        return true;
    if (listing->follows_dots)
        listing->left_out_size = count_max(listing->left_out_size, count_abs(cost));
    listing->follows_dots = false;
    if (!listing->groups.head || row->has_running_share)
        listing->last_size = count_abs(cost);
    return groups_add(&listing->groups, &listing->builder,
                      (WholeRow){cost, (char *)row->name, row->group_mark, row->has_running_share});
}

/* Rows are sorted, by size or by signed cost, so those left out lie between their neighbours. */
void listing_read_dots(Listing *listing)
{
    listing->has_dots = listing->follows_dots = true;
    listing->left_out_size = count_max(listing->left_out_size, listing->last_size);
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
        profile->cut_off = listing->groups.smallest;
    else
        profile->cut_off = profile->total.known && !may_cancel ? left_out : INT64_MAX;
    /* cg_annotate lists every row of a diff that reaches its threshold, a percentage of the net. */
    if (profile->kind == PROFILE_DIFF && is_sorted && !listing->is_by_callgrind &&
        profile->total.value && listing->threshold > 0 && listing->threshold < 1)
        profile->cut_off = count_min(
            profile->cut_off,
            count_max(count_abs(left_out), (int64_t)((double)count_abs(profile->total.value) *
                                                     listing->threshold / 100)));
    profile->cut_off = profile->is_cut ? count_max(profile->cut_off, listing->left_out_size) : 0;
}

static void warn_of_lost_parts(Listing *listing, bool was_flattened)
{
    Builder *builder = &listing->builder;
    const Profile *profile = builder->profile;
    if (listing->lacks_columns)
        builder_warn(builder,
                     string_format(builder->scope,
                                   "the table lacks its header; its counts are taken to be %s",
                                   profile->event));
    if (!profile->total.known)
        builder_doubt(
            builder,
            listing->is_by_pytorch
                ? "the table has no 'Total:' line, so the cost that it cut off is unknown; if its "
                  "counts are inclusive, they overlap, and their sum means nothing"
                : "the table has no PROGRAM TOTALS line, so the cost that it cut off is unknown");
    if (listing->has_dots)
        builder_warn(builder, profile->total.known
                                  ? "rows were left out, as dots show; their cost is unlisted"
                                  : "rows were left out, as dots show; their cost is not counted");
    if (profile->is_damaged || was_flattened)
        builder_warn(builder, "the text seems to come from a web page, which drops everything in "
                              "angle brackets; names so damaged are not paired");
    if (listing->groups.has_shortened_names)
        builder_warn(builder, "long names were shortened with ' ... ', so different functions may "
                              "share a name; print them with a larger line width");
}

static void warn_of_few_rows(Listing *listing)
{
    Builder *builder = &listing->builder;
    const Profile *profile = builder->profile;
    if (!profile->rows.count && profile->kind == PROFILE_DIFF && !profile->total.value)
        builder_warn(builder, "the diff's net is 0, for which cg_annotate prints no rows at all, "
                              "even if some cancel; compare the raw profiles");
    else if (!profile->rows.count && profile->total.value)
        builder_warn(builder, "the table has no rows, so all of its total is unlisted");
    else if (listing->is_by_callgrind && profile->kind == PROFILE_RUN && !listing->has_dots &&
             listing->events.count == 1 &&
             (double)profile->listed * 100 <
                 (listing->threshold - 1) * (double)profile->total.value)
        builder_warn(
            builder,
            "the rows cover less of the total than the threshold says; the table may be cut short");
}

static void settle_kind(Listing *listing)
{
    Profile *profile = listing->builder.profile;
    /* PyTorch's rows end in objects too, and may be of a run or of a diff. */
    listing->is_by_callgrind |=
        listing->groups.has_objects && !listing->is_by_pytorch && !profile->losses;
    if (listing->is_by_callgrind && profile->kind == PROFILE_UNSTATED)
        profile->kind = PROFILE_RUN;
    /* A diff whose "Files compared:" line was cropped off still has a command. */
    if (!listing->is_by_callgrind && profile->kind == PROFILE_RUN && profile->losses &&
        listing->formula.only_column)
        profile->kind = PROFILE_UNSTATED;
    profile->format =
        listing->is_by_callgrind || listing->is_by_pytorch ? "callgrind_annotate" : "cg_annotate";
}

Profile *listing_finish(Listing *listing, bool was_flattened)
{
    Builder *builder = &listing->builder;
    Profile *profile = builder->profile;
    groups_close(&listing->groups, builder);
    if (!listing->has_heading && !profile->rows.count)
        source_fail(builder->source, "the report is cut short: it has no 'file:function' table");
    if (!profile->rows.count && !profile->total.known)
        source_fail(builder->source, "the report is cut short: its table has no rows and no total");
    settle_kind(listing);
    profile->listed = profile->gains - profile->losses;
    if (profile->kind == PROFILE_RUN && profile->total.known && !profile->losses &&
        listing->formula.only_column && profile->listed > profile->total.value)
        scope_fail_at(builder->source->scope, profile->path, 0,
                      "the rows add up to %s, more than the total of %s, so these are inclusive "
                      "costs; make the report with --inclusive=no",
                      COUNT(profile->listed), COUNT(profile->total.value));
    settle_cut_off(listing);
    warn_of_lost_parts(listing, was_flattened);
    warn_of_few_rows(listing);
    profile->is_damaged |= was_flattened || listing->groups.has_shortened_names;
    return profile;
}
