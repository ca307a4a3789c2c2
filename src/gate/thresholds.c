#include "gate/thresholds.h"

#include <fnmatch.h>
#include <stdatomic.h>

#include "base/table.h"
#include "gate/threshold_line.h"

#define WILDCARDS "*?[\\"

typedef struct ThresholdLine {
    Threshold threshold;
    const char *path;
    size_t number;
    const char *text;
    size_t rank; /* The highest that matches wins. */
    struct ThresholdLine *earlier;
    atomic_bool has_matched;
    atomic_bool has_decided;
} ThresholdLine;

struct Thresholds {
    Scope *scope;
    VEC(ThresholdLine *) lines;
    /* A file may have a line for each of thousands of scenarios, so plain names are looked up. */
    Table by_name;
    ThresholdLine *last_glob;
};

Thresholds *thresholds_new(Scope *scope)
{
    Thresholds *thresholds = NEW(scope, Thresholds, 1);
    *thresholds = (Thresholds){scope, .by_name = {.scope = scope}};
    return thresholds;
}

static void add_line(Thresholds *thresholds, const Source *source, const char *text)
{
    Scope *scope = thresholds->scope;
    Threshold threshold = threshold_parse(scope, text);
    if (!threshold.glob)
        source_fail(source,
                    "cannot read '%.80s': write a glob and a limit, as in 'handshake_* 0.2%%', "
                    "'handshake_* 5000 event=D1mr' or 'handshake_* none'",
                    text);
    ThresholdLine *line = NEW(scope, ThresholdLine, 1);
    *line = (ThresholdLine){threshold, string_copy(scope, source->path), source->line,
                            string_copy(scope, text), .rank = thresholds->lines.count};
    VEC_PUSH(scope, thresholds->lines, line);
    if (strpbrk(threshold.glob, WILDCARDS)) {
        line->earlier = thresholds->last_glob;
        thresholds->last_glob = line;
    } else {
        Slot *slot = table_put_string(&thresholds->by_name, threshold.glob);
        line->earlier = slot->value;
        slot->value = line;
    }
}

void thresholds_read(Thresholds *thresholds, Source *source)
{
    size_t before = thresholds->lines.count;
    for (char *line; (line = source_line(source));) {
        line = string_trim(line);
        source_check_endings(source, line);
        if (*line && *line != '#')
            add_line(thresholds, source, line);
    }
    if (thresholds->lines.count == before)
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

static void consider(ThresholdLine *line, const char *event, ThresholdLine **best)
{
    const char *only = line->threshold.event;
    if (event && only && !events_equal(event, only))
        return;
    line->has_matched = true;
    /* To waive one event of a scenario is not to let all of it go missing. */
    if (!event && only && !line->threshold.limit.is_set)
        return;
    if (!*best || line->rank > (*best)->rank)
        *best = line;
}

const Limit *thresholds_find(Thresholds *thresholds, const Strings *names, const char *event)
{
    ThresholdLine *best = NULL;
    for (size_t i = 0; thresholds && (i < names->count || !i); i++) {
        const char *name = names->count ? names->items[i] : "";
        const Slot *slot = table_get_string(&thresholds->by_name, name);
        for (ThresholdLine *at = slot ? slot->value : NULL; at; at = at->earlier)
            consider(at, event, &best);
        for (ThresholdLine *at = thresholds->last_glob; at; at = at->earlier)
            if (fnmatch(at->threshold.glob, name, 0) == 0)
                consider(at, event, &best);
    }
    if (!best)
        return NULL;
    best->has_decided = true;
    return &best->threshold.limit;
}

Strings thresholds_unused(Scope *scope, const Thresholds *thresholds)
{
    Strings warnings = {0};
    for (size_t i = 0; i < thresholds->lines.count; i++) {
        const ThresholdLine *line = thresholds->lines.items[i];
        /* A "*" that every scenario overrides is the default for scenarios to come. */
        if (line->has_decided || (line->has_matched && string_starts(line->text, "* ")))
            continue;
        VEC_PUSH(scope, warnings,
                 string_format(scope, "%s:%zu: '%.80s' %s", line->path, line->number, line->text,
                               line->has_matched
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
