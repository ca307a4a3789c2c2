#include "discover/dumps.h"

#include <stdlib.h>

#include "base/folder.h"
#include "base/table.h"
#include "base/unicode.h"
#include "discover/files.h"

#define LAST_TRIGGER "Program termination"

typedef struct {
    Scope *scope;
    Dumps found;
    Dump shared; /* What the next part has from the file's header. */
    bool is_in_header;
    bool has_more;
} DumpScan;

/* What follows the key, if the line starts with that. */
static char *value_of(char *line, const char *key)
{
    return *line == *key && string_starts(line, key) ? string_trim(line + strlen(key)) : NULL;
}

static void read_trigger(Scope *scope, Dump *dump, char *trigger)
{
    dump->is_automatic =
        !string_starts(trigger, "Client Request") && !string_equal(trigger, LAST_TRIGGER);
    const char *name = value_of(trigger, "Client Request:");
    /* CodSpeed's libraries state their version by naming a part that is no benchmark. */
    if (name && *name && !string_starts(name, "Metadata:"))
        dump->name = unicode_is_valid(scope, name, strlen(name)) ? string_copy(scope, name)
                                                                 : unicode_printable(scope, name);
}

static void read_part_line(DumpScan *scan, char *line, Excerpt place)
{
    Dump *dump = VEC_AT(scan->found, scan->found.count - 1);
    dump->body.end = place.end;
    char *value;
    if ((value = value_of(line, "totals:"))) {
        dump->is_idle = !strpbrk(value, "123456789");
    } else if ((value = value_of(line, "desc: Trigger:"))) {
        read_trigger(scan->scope, dump, value);
    } else if ((value = value_of(line, "desc: Spawned pid:"))) {
        VEC_PUSH(scan->scope, dump->children, strtoll(value, NULL, 10));
    } else if (value_of(line, "desc:") && strstr(line, " cache:")) {
        Excerpt *caches = &scan->shared.caches;
        *caches =
            caches->end == place.start ? (Excerpt){caches->start, place.end, caches->line} : place;
    } else if (*line) {
        dump->is_idle = false;
    }
}

static void read_line(DumpScan *scan, char *line, Excerpt place)
{
    Dump *shared = &scan->shared;
    const char *value;
    if ((value = value_of(line, "part:"))) {
        shared->number = strtoll(value, NULL, 10);
        shared->body = place;
        VEC_PUSH(scan->scope, scan->found, *shared);
        scan->is_in_header = false;
        return;
    }
    /* Files may have been joined, as by cat. */
    if (!scan->is_in_header &&
        (value_of(line, "# callgrind format") || value_of(line, "version:"))) {
        *shared = (Dump){shared->path, .header = place};
        scan->is_in_header = true;
    }
    if (!scan->is_in_header) {
        read_part_line(scan, line, place);
        return;
    }
    shared->header.end = place.end;
    if ((value = value_of(line, "pid:")))
        shared->pid = strtoll(value, NULL, 10);
    else if ((value = value_of(line, "cmd:")))
        shared->command = hash_string(value);
}

static void scan_file(Scope *scope, void *context)
{
    DumpScan *scan = context;
    Source *source = source_open(scope, scan->shared.path);
    source->checks_what_it_uses = true;
    int64_t start = 0;
    for (char *line; (line = source_line(source)); start = source_offset(source))
        read_line(scan, line, (Excerpt){start, source_offset(source), source->line});
    /* The reader must see a header that no part follows, to say that the file is cut short. */
    if (scan->is_in_header && scan->found.count) {
        Dump *last = VEC_AT(scan->found, scan->found.count - 1);
        last->body.end = start;
        last->is_idle = false;
    }
}

static void scan_start(Scope *scope, void *context)
{
    DumpScan *scan = context;
    Source *source = source_open(scope, scan->shared.path);
    source->checks_what_it_uses = source->may_need_only_start = true;
    for (char *line; (line = source_line(source)) && !value_of(line, "events:");) {
        const char *trigger = value_of(line, "desc: Trigger:");
        const char *number = value_of(line, "part:");
        scan->has_more |= (trigger && !string_equal(trigger, LAST_TRIGGER)) ||
                          (number && strtoll(number, NULL, 10) > 1);
        /* A text report opens with a rule, and need not be read to its end. */
        if (trigger || *line == '-')
            return;
    }
}

bool dumps_precede_end(Scope *scope, const char *path)
{
    DumpScan scan = {scope, .shared.path = path};
    if (path_is_file(path))
        file_attempt(scope, scan_start, &scan);
    return scan.has_more;
}

void dumps_find(Scope *scope, const char *path, Dumps *dumps)
{
    DumpScan scan = {scope, .shared = {path, .header.line = 1}, .is_in_header = true};
    if (file_refusal(scope, path) || !file_attempt(scope, scan_file, &scan) || !scan.found.count) {
        VEC_PUSH(scope, *dumps, (Dump){.path = path});
        return;
    }
    for (size_t i = 0; i < scan.found.count; i++)
        VEC_PUSH(scope, *dumps, scan.found.items[i]);
}

static void add_excerpt(Scope *scope, Excerpts *excerpts, Excerpt excerpt)
{
    Excerpt *last = excerpts->count ? VEC_AT(*excerpts, excerpts->count - 1) : NULL;
    if (last && last->end == excerpt.start)
        last->end = excerpt.end;
    else if (excerpt.end)
        VEC_PUSH(scope, *excerpts, excerpt);
}

/* Callgrind gives every name anew each time that it writes, so a part needs no earlier one. */
const char *dumps_path(Scope *scope, const Dump *const *dumps, size_t count)
{
    Excerpts excerpts = {0};
    for (size_t i = 0; i < count && dumps[i]->body.end; i++) {
        if (!i || dumps[i]->header.start != dumps[i - 1]->header.start) {
            add_excerpt(scope, &excerpts, dumps[i]->header);
            add_excerpt(scope, &excerpts, dumps[i]->caches);
        }
        add_excerpt(scope, &excerpts, dumps[i]->body);
    }
    return source_excerpt_path(scope, dumps[0]->path, excerpts.items, excerpts.count);
}
