#include "classify/thresholds.h"

#include <fnmatch.h>
#include <stdatomic.h>

#include "base/table.h"
#include "classify/threshold_line.h"

#define WILDCARDS "*?[\\"

typedef struct {
    const char *path;
    size_t number;
    const char *text;
    atomic_bool has_matched;
    atomic_bool has_decided;
} ThresholdOrigin;

/* One way to read a line. */
typedef struct ThresholdChoice {
    Threshold threshold;
    ThresholdOrigin *origin;
    size_t rank; /* The highest that matches wins. */
    const struct ThresholdChoice *earlier;
} ThresholdChoice;

struct Thresholds {
    Scope *scope;
    VEC(ThresholdOrigin *) origins;
    size_t choice_count;
    /* A file may have a line for each of thousands of scenarios, so plain names are looked up. */
    Table by_name;
    const ThresholdChoice *last_glob;
};

Thresholds *thresholds_new(Scope *scope)
{
    Thresholds *thresholds = NEW(scope, Thresholds, 1);
    *thresholds = (Thresholds){scope, .by_name = {.scope = scope}};
    return thresholds;
}

static void add_choice(Thresholds *thresholds, ThresholdOrigin *origin, Threshold threshold)
{
    ThresholdChoice *choice = NEW(thresholds->scope, ThresholdChoice, 1);
    *choice = (ThresholdChoice){threshold, origin, ++thresholds->choice_count, NULL};
    if (strpbrk(threshold.glob, WILDCARDS)) {
        choice->earlier = thresholds->last_glob;
        thresholds->last_glob = choice;
    } else {
        Slot *slot = table_put_string(&thresholds->by_name, threshold.glob);
        choice->earlier = slot->value;
        slot->value = choice;
    }
}

/* A scenario's name may hold quotes, "#" or "=" too, so a line is read both ways. */
static void add_line(Thresholds *thresholds, const Source *source, const char *line)
{
    Scope *scope = thresholds->scope;
    Threshold typed = threshold_parse_typed(scope, line);
    Threshold plain = threshold_parse_plain(scope, line);
    if (!typed.glob && !plain.glob)
        source_fail(source,
                    "cannot read '%.80s': write a glob and a limit, as in 'handshake_* 0.2%%' or "
                    "'handshake_* 5000 event=D1mr'",
                    line);
    ThresholdOrigin *origin = NEW(scope, ThresholdOrigin, 1);
    origin->path = string_copy(scope, source->path);
    origin->number = source->line;
    origin->text = string_copy(scope, line);
    VEC_PUSH(scope, thresholds->origins, origin);
    if (typed.glob)
        add_choice(thresholds, origin, typed);
    if (plain.glob && !(typed.glob && string_equal(typed.glob, plain.glob)))
        add_choice(thresholds, origin, plain);
}

void thresholds_read(Thresholds *thresholds, Source *source)
{
    size_t before = thresholds->origins.count;
    for (char *line; (line = source_line(source));) {
        line = string_trim(line);
        source_check_endings(source, line);
        if (*line && *line != '#')
            add_line(thresholds, source, line);
    }
    if (thresholds->origins.count == before)
        source_fail(source, "the file has no thresholds; write lines such as '* 0.2%%'");
}

/* A formula may be spaced in any way. */
static bool events_equal(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static void consider(const ThresholdChoice *choice, const char *event, const ThresholdChoice **best)
{
    if (event && choice->threshold.event && !events_equal(event, choice->threshold.event))
        return;
    choice->origin->has_matched = true;
    if (!*best || choice->rank > (*best)->rank)
        *best = choice;
}

Limit thresholds_limit(Thresholds *thresholds, const Strings *names, const char *event)
{
    const ThresholdChoice *best = NULL;
    for (size_t i = 0; i < names->count; i++) {
        const Slot *slot = table_get_string(&thresholds->by_name, names->items[i]);
        for (const ThresholdChoice *at = slot ? slot->value : NULL; at; at = at->earlier)
            consider(at, event, &best);
        for (const ThresholdChoice *at = thresholds->last_glob; at; at = at->earlier)
            if (fnmatch(at->threshold.glob, names->items[i], 0) == 0)
                consider(at, event, &best);
    }
    if (!best)
        return (Limit){0};
    best->origin->has_decided = true;
    return best->threshold.limit;
}

Strings thresholds_unused(Scope *scope, const Thresholds *thresholds)
{
    Strings warnings = {0};
    for (size_t i = 0; i < thresholds->origins.count; i++) {
        const ThresholdOrigin *origin = thresholds->origins.items[i];
        /* A "*" that every scenario overrides is the default for scenarios to come. */
        if (origin->has_decided || (origin->has_matched && string_starts(origin->text, "* ")))
            continue;
        VEC_PUSH(scope, warnings,
                 string_format(scope, "%s:%zu: '%.80s' %s", origin->path, origin->number,
                               origin->text,
                               origin->has_matched
                                   ? "sets no limit, since a later line matches the same scenarios"
                                   : "matches nothing that was compared"));
    }
    return warnings;
}

void threshold_write(Text *out, const char *scenario, Limit limit, const char *event)
{
    bool needs_quotes = strpbrk(scenario, " #=:,'\xa0") || !scenario[strspn(scenario, "<>-|")];
    text_add(out, needs_quotes ? "\"" : "");
    for (const char *at = scenario; *at; at++) {
        /* What a line cannot hold, or a CI log would obey, is matched by "?". */
        if (*at == '"' || (unsigned char)*at < ' ' || string_starts(at, "##"))
            text_add(out, "?");
        else
            text_addf(out, "%s%c", strchr(WILDCARDS, *at) ? "\\" : "", *at);
    }
    text_addf(out, "%s %s%s%s\n", needs_quotes ? "\"" : "", LIMIT_TEXT(limit),
              event ? " event=" : "", event ? event : "");
}
