#include "read/events.h"

#include "read/callgrind/raw.h"
#include "read/formula.h"
#include "read/read.h"

/* A text report is small, and what it leaves out depends on the column, so its text is kept and
 * read once for each event. Its rows are the same each time. */
typedef struct {
    Scope *scope;
    const Source *source;
    size_t first_line;
    Text text;
} KeptReport;

static KeptReport report_keep(Scope *scope, Source *source)
{
    KeptReport report = {scope, source, source->line, {.scope = source->scope}};
    while (source_fill(source)) {
        text_add_bytes(&report.text, source->next, (size_t)(source->end - source->next));
        for (; source->next < source->end; source->line++)
            source->next = (char *)rawmemchr(source->next, '\n') + 1;
    }
    return report;
}

static Profiles report_read_event(const KeptReport *report, const char *event)
{
    Scope *scratch = scope_child(report->source->scope);
    Source *source = source_from_memory(scratch, report->source->path, text_string(&report->text),
                                        report->text.length);
    source->line = report->first_line;
    Profiles profiles = read_profiles(report->scope, source, event);
    scope_free(scratch);
    return profiles;
}

/* A table with no heading is taken to hold whichever event is asked for, so it can hold only one.
 */
static void check_columns(Scope *scope, const Profile *first, const Profile *next)
{
    if (!string_equal(strings_join(scope, &first->events, " "),
                      strings_join(scope, &next->events, " ")))
        scope_fail_at(scope, first->path, 0,
                      "the table has one column and no heading, so it cannot give several events");
}

static Profiles report_read_events(Scope *scope, Source *source, const char *list)
{
    KeptReport report = report_keep(scope, source);
    Strings events = formula_split(source->scope, list);
    Profiles sides = report_read_event(&report, events.items[0]);
    bool only_pairs = !string_equal(events.items[0], PAIRING_EVENT);
    for (size_t side = 0; side < sides.count; side++)
        only_pairs &= strings_have(&sides.items[side]->events, PAIRING_EVENT);
    size_t count = events.count + only_pairs;
    for (size_t side = 0; side < sides.count; side++)
        sides.items[side] = NEW(scope, Profile, count);
    for (size_t i = 0; i < count; i++) {
        Profiles read = report_read_event(&report, i < only_pairs ? PAIRING_EVENT
                                                                  : events.items[i - only_pairs]);
        for (size_t side = 0; side < sides.count; side++) {
            Profile *profile = &sides.items[side][i];
            *profile = *read.items[side];
            profile->event_count = count - i;
            profile->only_pairs = i < only_pairs;
            if (i > only_pairs)
                check_columns(source->scope, profile - 1, profile);
        }
    }
    return sides;
}

/* Results and thresholds know an event by its name alone. */
static void refuse_repeats(Scope *scope, const Profile *profile)
{
    const Profile *end = profile + profile->event_count;
    for (const Profile *a = profile_asked(profile); a < end; a++)
        for (const Profile *b = a + 1; b < end; b++)
            if (string_equal(a->event, b->event))
                scope_fail(scope, "the event '%.80s' is asked for twice", a->event);
}

Profiles events_read(Scope *scope, Source *source, const char *events, bool keeps_addresses)
{
    source->checks_what_it_uses = true;
    Profiles profiles = {0};
    if (!read_is_raw(source))
        profiles =
            events ? report_read_events(scope, source, events) : read_profiles(scope, source, NULL);
    else
        VEC_PUSH(scope, profiles,
                 (keeps_addresses ? raw_read_with_addresses : raw_read)(scope, source, events));
    refuse_repeats(scope, *VEC_AT(profiles, 0));
    return profiles;
}

void events_check_alike(Scope *scope, const Profile *first, const Profile *second)
{
    /* A comma can be part of a recorded event's name. */
    if (first && first->event_count != second->event_count)
        scope_fail_at(scope, second->path, 0, "this and %s record different events", first->path);
    for (size_t left = first ? first->event_count : 0; left; left--, first++, second++)
        if (first->event_digest && second->event_digest &&
            first->event_digest != second->event_digest)
            scope_fail_at(
                scope, second->path, 0,
                "this and %s define the event '%.80s' differently; give its formula with --event",
                first->path, second->event);
}
