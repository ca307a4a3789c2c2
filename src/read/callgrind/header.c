#include "read/callgrind/callgrind.h"

#include <stdlib.h>
#include <strings.h>

#include "base/limits.h"
#include "read/heap.h"

static bool is_by_cachegrind(const RawHeader *header, const Profile *profile)
{
    return profile->command && !profile->creator && !header->has_version;
}

static void read_events(RawHeader *header, Builder *builder, const char *value)
{
    builder_set_columns(builder, value);
    if (!builder->names.columns.count)
        source_fail(builder->source, "the list of events is empty");
    header->counts_allocations = builder->asked && strstr(builder->asked, ALLOCATIONS_EVENT) &&
                                 strings_have(&builder->names.columns, PAIRING_EVENT) &&
                                 !strings_have(&builder->names.columns, ALLOCATIONS_EVENT);
    if (header->counts_allocations)
        builder_set_columns(builder,
                            string_format(builder->source->scope, "%s " ALLOCATIONS_EVENT, value));
}

/* "event: NAME = sum : long name", in which the sum and the long name are optional. */
static void read_definition(Builder *builder, char *value)
{
    Strings *definitions = &builder->names.definitions;
    value[strcspn(value, ":")] = '\0';
    if (!strchr(value, '=') || strings_have(definitions, string_trim(value)))
        return;
    if (definitions->count >= LIMIT_EVENTS)
        source_fail(builder->source, "the input passes the limit of %s events",
                    COUNT(LIMIT_EVENTS));
    VEC_PUSH(builder->source->scope, *definitions, builder_any_text(builder, value));
    builder->are_current = false;
}

static void read_positions(PositionColumns *columns, Builder *builder, const char *value)
{
    *columns = (PositionColumns){0};
    for (const char *at = value; *at; at += strspn(at, " \t")) {
        columns->count++;
        if (string_starts(at, "line"))
            columns->line = columns->count;
        else if (string_starts(at, "instr"))
            columns->address = columns->count;
        at += strcspn(at, " \t");
    }
    if (columns->count < 1 || columns->count > 3)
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
    builder->profile->creator = builder_any_text(builder, value);
    header->by_callgrind = string_starts(value, "callgrind-");
    builder->profile->is_of_stacks = string_starts(value, "xtree-");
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
    if (!is_exact || !builder->names.columns.count)
        return;
    builder_choose_events(builder);
    int64_t counts[LIMIT_EVENTS];
    for (size_t i = 0; i < builder->names.columns.count; i++)
        counts[i] = strtoll(value, &value, 10);
    int64_t *sum = is_summary ? &header->summary : &header->totals;
    *sum = count_add_capped(*sum, builder_weigh(builder, counts)[0]);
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
    if (string_starts(value, "Spawned pid:"))
        VEC_PUSH(builder->scope, profile->children, strtoll(strchr(value, ':') + 1, NULL, 10));
    if (string_starts(value, "Trigger:")) {
        header->has_ended |= string_ends(value, "Program termination");
        profile->is_dump = !header->has_ended;
    }
    const char *label = strsep(&value, ":");
    if (!value || !string_ends(label, " cache") || !*(value = string_trim(value)) ||
        profile->symbols.count)
        return;
    const char *before = profile->caches ? profile->caches : "";
    profile->caches =
        builder_any_text(builder, string_format(builder->source->scope, "%.200s%s%.2s %.60s",
                                                before, *before ? "; " : "", label, value));
}

static void read_key(RawHeader *header, Builder *builder, const char *key, char *value)
{
    Profile *profile = builder->profile;
    if (string_equal(key, "events")) {
        read_events(header, builder, value);
    } else if (string_equal(key, "event")) {
        read_definition(builder, value);
    } else if (string_equal(key, "positions")) {
        read_positions(&header->positions, builder, value);
    } else if (string_equal(key, "version")) {
        header->has_version = true;
        if (strtoll(value, NULL, 10) > 1)
            source_fail(builder->source,
                        "format version %.40s is newer than version 1, which symsift reads", value);
    } else if (string_equal(key, "creator")) {
        read_creator(header, builder, value);
    } else if (string_equal(key, "cmd")) {
        profile->command = builder_any_text(builder, value);
        header->in_command = !builder->names.columns.count && is_by_cachegrind(header, profile);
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

static void count_allocations(const RawHeader *header, Builder *builder, const RuleSet *rules)
{
    if (!header->by_callgrind && !builder->profile->calls.count)
        scope_fail_at(builder->source->scope, builder->source->path, 0,
                      "this profile has no calls to count " ALLOCATIONS_EVENT
                      " from; give one of Callgrind's or DHAT's");
    allocations_count(builder, rules);
}

/* A sampler cannot count calls, and writes the number of samples that were taken under each. Its
 * event says so, or else each call costs just its count, times the sampler's period. */
static bool calls_are_samples(const Builder *builder)
{
    enum { CALLS_TO_SHOW_A_PERIOD = 8 };
    const Strings *columns = &builder->names.columns;
    if (strings_have(columns, PAIRING_EVENT))
        return false;
    for (size_t i = 0; i < columns->count; i++)
        if (!strcasecmp(columns->items[i], "samples") || !strcasecmp(columns->items[i], "hits"))
            return true;
    const Call *calls = builder->profile->calls.items;
    size_t count = builder->profile->calls.count;
    int64_t period = count && calls->count ? calls->cost / calls->count : 0;
    bool counts_differ = false;
    for (size_t i = 0; period && i < count; i++) {
        if (calls[i].cost % period || calls[i].cost / period != calls[i].count)
            return false;
        counts_differ |= calls[i].count != calls->count;
    }
    return period == 1 || (counts_differ && count >= CALLS_TO_SHOW_A_PERIOD);
}

/* Rules and moves reason from how often a call was made, and would take the samples for that. */
static void forget_calls(const Builder *builder)
{
    builder->profile->is_of_stacks = true;
    for (size_t event = 0; event < builder->events.count; event++)
        builder->profile[event].calls.count = 0;
}

Profiles raw_header_finish(RawHeader *header, Builder *builder, const RuleSet *rules)
{
    Profile *profile = builder->profile;
    bool by_cachegrind = is_by_cachegrind(header, profile);
    if ((header->by_callgrind || by_cachegrind) && !header->is_closed)
        source_fail(builder->source, "the profile is cut short: Valgrind ends one with a 'totals:' "
                                     "or 'summary:' line; check that the run finished");
    check_request_ended(header, builder);
    if (!builder->names.columns.count)
        source_fail(builder->source, "the profile has no 'events:' line; it may be cut short");
    builder_choose_events(builder);

    profile->is_whole_process = by_cachegrind && !profile->calls.count;
    profile->format = profile->kind == PROFILE_DIFF ? "cg_diff"
                      : profile->is_whole_process   ? "cachegrind"
                                                    : "callgrind";
    int64_t listed = profile->gains - profile->losses;
    int64_t stated = header->has_totals ? header->totals : header->summary;
    if (stated && stated != listed)
        builder_doubt(
            builder,
            string_format(builder->scope,
                          "the costs add up to %s but line %zu says %s; lines may be missing",
                          COUNT(listed), header->closing_line, COUNT(stated)));
    if (header->lacks_call_counts || (!header->by_callgrind && calls_are_samples(builder)))
        forget_calls(builder);
    if (header->counts_allocations)
        count_allocations(header, builder, rules);
    Profiles sides = builder_finish(builder);
    profile->blocks = string_equal(builder->events.items[0], PAIRING_EVENT) ? header->blocks : 0;
    for (size_t i = 0; i < builder->events.count; i++)
        profile[i].event_digest = builder->formulas[i].digest;
    return sides;
}

bool raw_header_recognises(const Source *source)
{
    static const char *const openings[] = {
        "version:",   "creator:", "pid:",    "cmd:", "part:", "thread:", "desc:",
        "positions:", "event:",   "events:", "fl=",  "fn=",   "ob=",     "==== NEW PROFILING FILE"};
    const char *at = source->next;
    while ((at += strspn(at, " \t\r\n")) < source->end && *at == '#')
        at += strcspn(at, "\n");
    for (size_t i = 0; at < source->end && i < LENGTH_OF(openings); i++)
        if (string_starts(at, openings[i]))
            return true;
    return string_starts(source->next, "# callgrind format");
}

Sniff raw_header_sniff(Source *source)
{
    Sniff sniff = {.content = CONTENT_FRAGMENT};
    bool is_diff = false;
    for (const char *line; (line = source_line(source));) {
        int64_t *number = string_starts(line, "pid:")      ? &sniff.pid
                          : string_starts(line, "thread:") ? &sniff.thread
                          : string_starts(line, "part:")   ? &sniff.part
                                                           : NULL;
        if (number)
            *number = strtoll(strchr(line, ':') + 1, NULL, 10);
        is_diff |= string_starts(line, "desc:") && strstr(line, "Files compared:");
        if (string_starts(line, "time_unit:")) /* Massif's header starts as cachegrind's does. */
            return (Sniff){.content = CONTENT_OTHER_TOOL};
        if (string_starts(line + strspn(line, " \t"), "events:") || string_starts(line, "fn=")) {
            sniff.content = is_diff ? CONTENT_COMPARISON : CONTENT_RUN;
            break;
        }
    }
    return sniff;
}
