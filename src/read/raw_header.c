#include "read/raw_header.h"

#include <stdlib.h>

static const char *intern(Builder *builder, const char *text)
{
    return builder_intern(builder, text, strlen(text))->value;
}

static int64_t stated_count(const RawHeader *header, const char *value)
{
    char *at = (char *)value;
    int64_t count = 0;
    for (size_t i = 0; i <= header->column; i++)
        count = strtoll(at, &at, 10);
    return count;
}

static void read_positions(RawHeader *header, Builder *builder, const char *value)
{
    header->positions = header->line_column = 0;
    for (const char *at = value; *at; at += strspn(at, " \t")) {
        header->positions++;
        if (string_starts(at, "line"))
            header->line_column = header->positions;
        at += strcspn(at, " \t");
    }
    if (header->positions < 1 || header->positions > 3)
        source_fail(builder->source, "'positions:' must name one to three columns");
}

static void read_pid(Builder *builder, const char *value)
{
    int64_t pid = strtoll(value, NULL, 10);
    if (builder->profile->pid && pid != builder->profile->pid)
        builder_warn(builder, MIXED_PIDS_WARNING);
    builder->profile->pid = pid;
}

static void read_key(RawHeader *header, Builder *builder, const char *key, const char *value)
{
    Profile *profile = builder->profile;
    if (string_equal(key, "events")) {
        Strings events = builder_events(builder, value);
        header->column = builder_choose_event(builder, &events, header->wanted_event);
        header->events = events.count;
    } else if (string_equal(key, "positions")) {
        read_positions(header, builder, value);
    } else if (string_equal(key, "version")) {
        header->has_version = true;
        if (strtoll(value, NULL, 10) > 1)
            source_fail(builder->source,
                        "format version %.40s is newer than version 1, which symsift reads", value);
    } else if (string_equal(key, "creator")) {
        profile->creator = intern(builder, value);
        header->by_callgrind = string_starts(value, "callgrind-");
    } else if (string_equal(key, "cmd")) {
        profile->command = intern(builder, value);
        header->in_command = !header->events && !profile->creator && !header->has_version;
    } else if (string_equal(key, "pid")) {
        read_pid(builder, value);
    } else if (string_equal(key, "desc") && string_starts(value, "Files compared:")) {
        profile->kind = PROFILE_DIFF;
    } else if (string_equal(key, "totals") || string_equal(key, "summary")) {
        int64_t *sum = *key == 't' ? &header->totals : &header->summary;
        *sum = count_add_capped(*sum, stated_count(header, value));
        header->has_totals |= *key == 't';
        header->closing_line = builder->source->line;
        header->is_closed = true;
    }
}

void raw_header_line(RawHeader *header, Builder *builder, char *line)
{
    /* Cachegrind writes a newline in an argument as it is. */
    if (header->in_command && !string_starts(line, "events:") &&
        !string_starts(line, "positions:") && !string_starts(line, "creator:") &&
        !string_starts(line, "version:"))
        return;
    header->in_command = false;
    header->is_closed = false;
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

void raw_header_finish(const RawHeader *header, Builder *builder)
{
    Profile *profile = builder->profile;
    bool by_callgrind = header->by_callgrind;
    bool by_cachegrind = profile->command && !profile->creator && !header->has_version;
    if ((by_callgrind || by_cachegrind) && !header->is_closed)
        source_fail(builder->source, "the profile is cut short: Valgrind ends one with a 'totals:' "
                                     "or 'summary:' line; check that the run finished");
    if (!header->events)
        source_fail(builder->source, "the profile has no 'events:' line; it may be cut short");

    profile->format = profile->kind == PROFILE_DIFF            ? "cg_diff"
                      : by_cachegrind && !profile->calls.count ? "cachegrind"
                                                               : "callgrind";
    profile->listed = profile->gains - profile->losses;
    profile->total = count_known(profile->listed);
    /* Callgrind's summary may differ from the sum, but its totals, and cachegrind's summary, may
     * not. */
    int64_t stated = header->has_totals ? header->totals : header->summary;
    if ((by_cachegrind || (by_callgrind && header->has_totals)) && stated &&
        stated != profile->listed)
        builder_warn(
            builder,
            string_format(builder->scope,
                          "the costs add up to %s but line %zu says %s; lines may be missing",
                          COUNT(profile->listed), header->closing_line, COUNT(stated)));
}
