#include "read/callgrind/header.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/unicode.h"

RawHeader raw_header_new(const char *wanted_events)
{
    return (RawHeader){wanted_events, .columns = {.positions = 1, .line_column = 1}};
}

/* A command's arguments may be in any encoding. */
static const char *keep_text(Builder *builder, const char *text)
{
    Scope *scratch = builder->source->scope;
    if (!unicode_is_valid(scratch, text, strlen(text)))
        text = unicode_printable(scratch, text);
    return builder_intern(builder, text, strlen(text))->value;
}

static bool is_by_cachegrind(const RawHeader *header, const Profile *profile)
{
    return profile->command && !profile->creator && !header->has_version;
}

static void choose_names(RawHeader *header, Builder *builder)
{
    const Strings *columns = &header->names.columns;
    const char *wanted = header->wanted_events;
    bool has_pairing_event = strings_have(columns, PAIRING_EVENT);
    Strings asked = {0};
    if (wanted && !strings_have(columns, wanted))
        asked = formula_split(builder->scope, wanted);
    else
        VEC_PUSH(builder->scope, asked,
                 wanted              ? wanted
                 : has_pairing_event ? PAIRING_EVENT
                                     : columns->items[0]);
    builder->profile->only_pairs =
        has_pairing_event && !string_equal(asked.items[0], PAIRING_EVENT);
    if (builder->profile->only_pairs)
        VEC_PUSH(builder->scope, header->chosen, PAIRING_EVENT);
    for (size_t i = 0; i < asked.count; i++)
        VEC_PUSH(builder->scope, header->chosen, asked.items[i]);
    header->formulas = NEW(builder->source->scope, Formula, header->chosen.count);
}

void raw_header_choose_events(RawHeader *header, Builder *builder)
{
    if (header->are_current)
        return;
    if (!header->columns.events)
        source_fail(builder->source, "no 'events:' line comes before this cost");
    if (!header->chosen.count)
        choose_names(header, builder);
    for (size_t i = 0; i < header->chosen.count; i++) {
        const char *problem = formula_parse(builder->scope, header->chosen.items[i], &header->names,
                                            &header->formulas[i]);
        if (problem)
            scope_fail_at(builder->source->scope, builder->source->path, header->events_line, "%s",
                          problem);
    }
    header->are_current = true;
}

static void read_events(RawHeader *header, Builder *builder, const char *value)
{
    Strings *columns = &header->names.columns;
    Strings events = builder_events(builder, value);
    if (!events.count)
        source_fail(builder->source, "the list of events is empty");
    header->are_current &=
        events.count == columns->count &&
        memcmp(events.items, columns->items, events.count * sizeof *events.items) == 0;
    *columns = events;
    header->columns.events = events.count;
    header->events_line = builder->source->line;
}

/* "event: NAME = sum : long name", in which the sum and the long name are optional. */
static void read_definition(RawHeader *header, Builder *builder, char *value)
{
    Strings *definitions = &header->names.definitions;
    value[strcspn(value, ":")] = '\0';
    if (!strchr(value, '=') || strings_have(definitions, string_trim(value)))
        return;
    if (definitions->count >= LIMIT_EVENTS)
        source_fail(builder->source, "the input passes the limit of %s events",
                    COUNT(LIMIT_EVENTS));
    VEC_PUSH(builder->source->scope, *definitions, keep_text(builder, value));
    header->are_current = false;
}

static void read_positions(CostColumns *columns, Builder *builder, const char *value)
{
    *columns = (CostColumns){.events = columns->events};
    for (const char *at = value; *at; at += strspn(at, " \t")) {
        columns->positions++;
        if (string_starts(at, "line"))
            columns->line_column = columns->positions;
        else if (string_starts(at, "instr"))
            columns->address_column = columns->positions;
        at += strcspn(at, " \t");
    }
    if (columns->positions < 1 || columns->positions > 3)
        source_fail(builder->source, "'positions:' must name one to three columns");
}

static void read_pid(Builder *builder, const char *value)
{
    int64_t pid = strtoll(value, NULL, 10);
    if (builder->profile->pid && pid != builder->profile->pid)
        builder_doubt(builder, MIXED_PIDS_WARNING);
    builder->profile->pid = pid;
}

/* Xdebug writes a function's record when it returns, so a killed run lacks just the largest. */
static void check_request_ended(const RawHeader *header, Builder *builder)
{
    if (header->lacks_summary && !builder->profile->unfinished)
        builder->profile->unfinished =
            string_format(builder->scope,
                          "%s:%zu: the profile is cut short: Xdebug gives each request a "
                          "'summary:' line; check that the script finished",
                          builder->source->path, builder->source->line);
}

static void read_creator(RawHeader *header, Builder *builder, const char *value)
{
    check_request_ended(header, builder);
    builder->profile->creator = keep_text(builder, value);
    header->by_callgrind = string_starts(value, "callgrind-");
    header->lacks_summary = string_starts(value, "xdebug");
}

/* Callgrind's summary may differ from the sum of the costs. Its totals, and cachegrind's summary,
 * may not. */
static void read_total(RawHeader *header, Builder *builder, bool is_summary, char *value)
{
    header->closing_line = builder->source->line;
    header->is_closed = true;
    header->lacks_summary &= !is_summary;
    bool is_exact = header->by_callgrind ? !is_summary : is_by_cachegrind(header, builder->profile);
    if (!is_exact || !header->columns.events)
        return;
    raw_header_choose_events(header, builder);
    int64_t counts[LIMIT_EVENTS];
    for (size_t i = 0; i < header->columns.events; i++)
        counts[i] = strtoll(value, &value, 10);
    int64_t *sum = is_summary ? &header->summary : &header->totals;
    *sum = count_add_capped(*sum, builder_weigh(builder, &header->formulas[0], counts));
    header->has_totals |= !is_summary;
}

/* "Basic block 0 - 222576". Callgrind counts these whether or not it collects their cost. */
static void read_time_range(RawHeader *header, const char *range)
{
    char *end;
    int64_t first = strtoll(range + strcspn(range, "0123456789"), &end, 10);
    int64_t last = strtoll(end + strcspn(end, "0123456789"), NULL, 10);
    header->blocks = count_add_capped(header->blocks, count_max(0, last - first));
}

/* "D1 cache: 32768 B, 64 B, 8-way associative". Each part of a profile repeats its caches. */
static void read_description(RawHeader *header, Builder *builder, char *value)
{
    Profile *profile = builder->profile;
    if (string_starts(value, "Files compared:"))
        profile->kind = PROFILE_DIFF;
    if (string_starts(value, "Timerange: Basic block"))
        read_time_range(header, value);
    if (string_starts(value, "Trigger:")) {
        header->has_ended |= string_ends(value, "Program termination");
        profile->is_dump = !header->has_ended;
    }
    const char *label = strsep(&value, ":");
    if (!value || !string_ends(label, " cache") || !*(value = string_trim(value)) ||
        profile->symbols.count)
        return;
    const char *before = profile->caches ? profile->caches : "";
    profile->caches = keep_text(builder, string_format(builder->source->scope, "%.200s%s%.2s %.60s",
                                                       before, *before ? "; " : "", label, value));
}

static void read_key(RawHeader *header, Builder *builder, const char *key, char *value)
{
    Profile *profile = builder->profile;
    if (string_equal(key, "events")) {
        read_events(header, builder, value);
    } else if (string_equal(key, "event")) {
        read_definition(header, builder, value);
    } else if (string_equal(key, "positions")) {
        read_positions(&header->columns, builder, value);
    } else if (string_equal(key, "version")) {
        header->has_version = true;
        if (strtoll(value, NULL, 10) > 1)
            source_fail(builder->source,
                        "format version %.40s is newer than version 1, which symsift reads", value);
    } else if (string_equal(key, "creator")) {
        read_creator(header, builder, value);
    } else if (string_equal(key, "cmd")) {
        profile->command = keep_text(builder, value);
        header->in_command = !header->columns.events && is_by_cachegrind(header, profile);
    } else if (string_equal(key, "pid")) {
        read_pid(builder, value);
    } else if (string_equal(key, "desc")) {
        read_description(header, builder, value);
    } else if (string_equal(key, "totals") || string_equal(key, "summary")) {
        read_total(header, builder, *key == 's', value);
    }
}

void raw_header_line(RawHeader *header, Builder *builder, char *line)
{
    /* Cachegrind writes a newline in an argument as it is. */
    if (header->in_command && !string_starts(line, "events:") && !string_starts(line, "event:") &&
        !string_starts(line, "positions:") && !string_starts(line, "creator:") &&
        !string_starts(line, "version:"))
        return;
    header->in_command = false;
    header->is_closed = false;
    if (string_starts(line, "==== NEW PROFILING FILE")) {
        check_request_ended(header, builder);
        return;
    }
    char *colon = line;
    while (char_is_identifier(*colon))
        colon++;
    if (colon == line || *colon != ':')
        source_fail(builder->source,
                    "cannot read '%.80s' as a line of a profile; it may be damaged or cut short",
                    line);
    source_check_endings(builder->source, colon);
    *colon = '\0';
    read_key(header, builder, line, string_trim(colon + 1));
}

void raw_header_finish(RawHeader *header, Builder *builder)
{
    Profile *profile = builder->profile;
    bool by_cachegrind = is_by_cachegrind(header, profile);
    if ((header->by_callgrind || by_cachegrind) && !header->is_closed)
        source_fail(builder->source, "the profile is cut short: Valgrind ends one with a 'totals:' "
                                     "or 'summary:' line; check that the run finished");
    check_request_ended(header, builder);
    if (!header->columns.events)
        source_fail(builder->source, "the profile has no 'events:' line; it may be cut short");
    raw_header_choose_events(header, builder);

    profile->format = profile->kind == PROFILE_DIFF            ? "cg_diff"
                      : by_cachegrind && !profile->calls.count ? "cachegrind"
                                                               : "callgrind";
    profile->blocks = string_equal(header->chosen.items[0], PAIRING_EVENT) ? header->blocks : 0;
    int64_t listed = profile->gains - profile->losses;
    int64_t stated = header->has_totals ? header->totals : header->summary;
    if (stated && stated != listed)
        builder_doubt(
            builder,
            string_format(builder->scope,
                          "the costs add up to %s but line %zu says %s; lines may be missing",
                          COUNT(listed), header->closing_line, COUNT(stated)));
}
