#include "read/annotate/listing.h"

#include <stdlib.h>

#include "base/limits.h"

Listing listing_new(Scope *scope, Source *source, const char *events)
{
    Listing listing = {.builder = builder_new(scope, source, events)};
    listing.builder.profile->kind = PROFILE_UNSTATED;
    listing.group_rest = NEW(source->scope, int64_t, listing.builder.most_events);
    listing.bounds = NEW(source->scope, EventBounds, listing.builder.most_events);
    for (size_t i = 0; i < listing.builder.most_events; i++)
        listing.bounds[i] = (EventBounds){.smallest = INT64_MAX, .last_size = INT64_MAX};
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
    Profile *profile = listing->builder.profile;
    value = builder_any_text(&listing->builder, value);
    const char *pid = strstr(value, " (PID ");
    profile->command = intern(listing, value, pid ? (size_t)(pid - value) : strlen(value));
    profile->pid = pid ? strtoll(pid + strlen(" (PID "), NULL, 10) : 0;
    if (profile->kind == PROFILE_UNSTATED)
        profile->kind = PROFILE_RUN;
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
        builder_set_columns(&listing->builder, value);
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
    builder_set_columns(&listing->builder, names);
    listing->lacks_columns = false;
}

/* Dots above the table stand for lines of its header. */
static void forget_dots(Listing *listing)
{
    listing->has_dots = listing->follows_dots = false;
    for (size_t i = 0; i < listing->builder.most_events; i++)
        listing->bounds[i].left_out = 0;
}

void listing_read_heading(Listing *listing, HeadingKind kind, char *line)
{
    char pytorch_column[] = "Ir";
    line[strlen(line) - strlen("file:function")] = '\0';
    listing_set_columns(listing, kind == HEADING_PYTORCH ? pytorch_column : line);
    listing->is_by_pytorch |= kind == HEADING_PYTORCH;
    listing->grouped_by = kind == HEADING_BY_FUNCTION ? GROUPED_BY_FUNCTION : GROUPED_NOT;
    listing->has_heading = true;
    forget_dots(listing);
}

/* A column with no name is taken to be the event that is asked for, or else Ir. */
static void assume_column(Listing *listing, size_t cells)
{
    Builder *builder = &listing->builder;
    if (cells > 1)
        source_fail(builder->source,
                    "the row has %zu numbers, and no heading says which events they are; "
                    "include the table's heading",
                    cells);
    Strings asked = formula_split(builder->source->scope, builder->asked ? builder->asked : "");
    for (size_t i = 0; i < asked.count; i++) {
        asked.items[i] = formula_is_name(asked.items[i]) ? asked.items[i] : PAIRING_EVENT;
        if (!string_equal(asked.items[i], asked.items[0]))
            scope_fail_at(
                builder->source->scope, builder->source->path, 0,
                "the table has one column and no heading, so it cannot give several events");
    }
    builder_set_columns(builder, *VEC_AT(asked, 0));
    listing->lacks_columns = true;
}

/* The row's cost in each event; NULL unless it has one cell for each column. */
static const int64_t *read_costs(Listing *listing, const RowText *row, const int64_t *counts)
{
    Builder *builder = &listing->builder;
    if (!builder->names.columns.count)
        assume_column(listing, row->cell_count);
    if (row->cell_count != builder->names.columns.count)
        return NULL;
    builder_choose_events(builder);
    if (row->overflows)
        builder_overflow(builder);
    return builder_weigh(builder, counts);
}

static void set_total(Listing *listing, const int64_t *totals)
{
    for (size_t i = 0; i < listing->builder.events.count; i++)
        listing->bounds[i].total = totals[i];
    listing->has_total = true;
}

void listing_read_total(Listing *listing, const char *line)
{
    int64_t counts[LIMIT_EVENTS];
    RowText row = row_parse(line, counts);
    const int64_t *totals = read_costs(listing, &row, counts);
    size_t columns = listing->builder.names.columns.count;
    if (!totals || !string_starts(row.name, "PROGRAM TOTALS"))
        source_fail(listing->builder.source,
                    "cannot read the total '%.80s': it needs %zu whole number%s, with commas or "
                    "nothing between thousands",
                    line, columns, PLURAL(columns));
    set_total(listing, totals);
    forget_dots(listing);
}

bool listing_read_sum(Listing *listing, const char *line)
{
    int64_t counts[LIMIT_EVENTS];
    RowText row = row_parse(value_after(line, "Total:"), counts);
    const int64_t *totals = row.cell_count && !*row.name ? read_costs(listing, &row, counts) : NULL;
    if (!totals)
        return false;
    /* A test runner's "Total: 12" would make nearly all of the rows' cost seem cancelled. */
    const Profile *profile = listing->builder.profile;
    for (size_t i = 0; i < listing->builder.events.count; i++)
        if (!listing->is_by_pytorch && totals[i] != profile[i].gains - profile[i].losses)
            return false;
    set_total(listing, totals);
    return true;
}

bool listing_read_row(Listing *listing, char *line, char group_mark)
{
    int64_t counts[LIMIT_EVENTS];
    RowText row = row_parse(line, counts);
    row.group_mark = group_mark;
    const int64_t *costs = read_costs(listing, &row, counts);
    if (!costs)
        return false;
    listing->has_rows = true;
    /* Under --tree, callers and callees carry inclusive costs. */
    if (row.tree_mark && row.tree_mark != '*')
        return true;
    for (size_t i = 0; i < listing->builder.events.count; i++) {
        EventBounds *bounds = &listing->bounds[i];
        if (listing->follows_dots)
            bounds->left_out = count_max(bounds->left_out, count_abs(costs[i]));
        if (!listing->group || row.has_running_share)
            bounds->last_size = count_abs(costs[i]);
    }
    listing->follows_dots = false;
    return groups_add(listing, &row);
}

/* Rows are sorted, by size or by signed cost, so those left out lie between their neighbours. */
void listing_read_dots(Listing *listing)
{
    listing->has_dots = listing->follows_dots = true;
    for (size_t i = 0; i < listing->builder.most_events; i++)
        listing->bounds[i].left_out =
            count_max(listing->bounds[i].left_out, listing->bounds[i].last_size);
}

static void settle_cut_off(Listing *listing, Profile *profile, const EventBounds *bounds)
{
    int64_t unlisted = profile->total.value;
    if (!count_add(&unlisted, -profile->listed))
        builder_overflow(&listing->builder);
    bool may_cancel = profile->kind != PROFILE_RUN || profile->losses;
    profile->is_cut = !profile->total.known || unlisted || may_cancel;
    /* The smallest row bounds the others only in the column that the rows are sorted by. */
    bool is_sorted = string_equal(listing->sort_event ? listing->sort_event
                                                      : *VEC_AT(listing->builder.names.columns, 0),
                                  profile->event);
    if (is_sorted && profile->rows.count)
        profile->cut_off = bounds->smallest;
    else
        profile->cut_off = profile->total.known && !may_cancel ? unlisted : INT64_MAX;
    /* cg_annotate lists every row of a diff that reaches its threshold, a percentage of the net. */
    if (profile->kind == PROFILE_DIFF && is_sorted && !listing->is_by_callgrind &&
        profile->total.value && listing->threshold > 0 && listing->threshold < 1)
        profile->cut_off = count_min(
            profile->cut_off,
            count_max(count_abs(unlisted), (int64_t)((double)count_abs(profile->total.value) *
                                                     listing->threshold / 100)));
    profile->cut_off = profile->is_cut ? count_max(profile->cut_off, bounds->left_out) : 0;
}

static void warn_of_lost_parts(Listing *listing, bool was_flattened)
{
    Builder *builder = &listing->builder;
    if (listing->lacks_columns)
        builder_warn(builder,
                     string_format(builder->scope,
                                   "the table lacks its header; its counts are taken to be %s",
                                   *VEC_AT(builder->names.columns, 0)));
    if (!listing->has_total)
        builder_doubt(
            builder,
            listing->is_by_pytorch
                ? "the table has no 'Total:' line, so the cost that it cut off is unknown; if its "
                  "counts are inclusive, they overlap, and their sum means nothing"
                : "the table has no PROGRAM TOTALS line, so the cost that it cut off is unknown");
    if (listing->has_dots)
        builder_warn(builder, listing->has_total
                                  ? "rows were left out, as dots show; their cost is unlisted"
                                  : "rows were left out, as dots show; their cost is not counted");
    if (builder->profile->is_damaged || was_flattened)
        builder_warn(builder, "the text seems to come from a web page, which drops everything in "
                              "angle brackets; names so damaged are not paired");
    if (listing->has_shortened_names)
        builder_warn(builder, "long names were shortened with ' ... ', so different functions may "
                              "share a name; print them with a larger line width");
}

static void warn_of_few_rows(Listing *listing, Profile *profile)
{
    Builder *builder = &listing->builder;
    if (!profile->rows.count && profile->kind == PROFILE_DIFF && !profile->total.value)
        builder_warn_event(builder, profile,
                           "the diff's net is 0, for which cg_annotate prints no rows at all, "
                           "even if some cancel; compare the raw profiles");
    else if (!profile->rows.count && profile->total.value)
        builder_warn_event(builder, profile,
                           "the table has no rows, so all of its total is unlisted");
    else if (listing->is_by_callgrind && profile->kind == PROFILE_RUN && !listing->has_dots &&
             builder->names.columns.count == 1 &&
             (double)profile->listed * 100 <
                 (listing->threshold - 1) * (double)profile->total.value)
        builder_warn_event(
            builder, profile,
            "the rows cover less of the total than the threshold says; the table may be cut short");
}

static void settle_event(Listing *listing, size_t event)
{
    Builder *builder = &listing->builder;
    Profile *profile = &builder->profile[event];
    profile->total = (MaybeCount){listing->bounds[event].total, listing->has_total};
    /* A recorded event's costs in one run are never negative. A formula's may be. */
    bool is_run_of_counts = profile->kind == PROFILE_RUN && builder->formulas[event].only_column;
    /* A diff whose "Files compared:" line was cropped off still has a command. */
    if (is_run_of_counts && profile->losses && !listing->is_by_callgrind)
        profile->kind = PROFILE_UNSTATED;
    if (is_run_of_counts && !profile->losses && profile->total.known &&
        profile->listed > profile->total.value)
        scope_fail_at(builder->source->scope, profile->path, 0,
                      "the rows add up to %s, more than the total of %s, so these are inclusive "
                      "costs; make the report with --inclusive=no",
                      COUNT(profile->listed), COUNT(profile->total.value));
    settle_cut_off(listing, profile, &listing->bounds[event]);
    warn_of_few_rows(listing, profile);
}

Profile *listing_finish(Listing *listing, bool was_flattened)
{
    Builder *builder = &listing->builder;
    Profile *profile = builder->profile;
    groups_close(listing);
    if (!listing->has_heading && !profile->rows.count)
        source_fail(builder->source, "the report is cut short: it has no 'file:function' table");
    if (!profile->rows.count && !listing->has_total)
        source_fail(builder->source, "the report is cut short: its table has no rows and no total");
    /* PyTorch's rows end in objects too, and may be of a run or of a diff. */
    listing->is_by_callgrind |= listing->has_objects && !listing->is_by_pytorch && !profile->losses;
    if (listing->is_by_callgrind && profile->kind == PROFILE_UNSTATED)
        profile->kind = PROFILE_RUN;
    profile->format =
        listing->is_by_callgrind || listing->is_by_pytorch ? "callgrind_annotate" : "cg_annotate";
    warn_of_lost_parts(listing, was_flattened);
    profile->is_damaged |= was_flattened || listing->has_shortened_names;
    builder_finish(builder);
    for (size_t event = 0; event < builder->events.count; event++)
        settle_event(listing, event);
    return profile;
}
