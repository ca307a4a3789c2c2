/* Folded stacks with two counts, which flamegraph.pl and inferno draw as a differential graph. */
#include <inttypes.h>

#include "base/unicode.h"
#include "render/writers.h"

/* The format has no escape for the ';' of a Rust array type. */
static const char *frame_text(Scope *scope, const char *name)
{
    const char *printable = unicode_printable(scope, name);
    char *text = string_slice(scope, printable, strlen(printable));
    for (char *at = text; (at = strchr(at, ';'));)
        *at = ',';
    return text;
}

/* At the start of a line, a CI runner obeys "::", and the drawing tools skip a comment. */
static const char *first_frame_text(Scope *scope, const char *text)
{
    return unicode_find_line_command(text) || *text == '#' ? string_format(scope, "'%s'", text)
                                                           : text;
}

/* A scenario's id is the first frame of its stacks. A graph has one unit, so only the first event
 * is written. */
void folded_write(Text *out, const Result *result, Drain drain)
{
    (void)drain;
    Scope *scratch = scope_child(out->scope);
    const Frames *frames = &result->frames;
    const char **stacks = NEW(scratch, const char *, frames->count + 1);
    stacks[0] = result->id ? first_frame_text(scratch, frame_text(scratch, result->id)) : NULL;
    for (size_t i = 1; i < frames->count; i++) {
        const Frame *frame = &frames->items[i];
        const char *above = stacks[frame->parent];
        const char *text = frame_text(scratch, frame->name);
        stacks[i] =
            above ? string_format(scratch, "%s;%s", above, text) : first_frame_text(scratch, text);
        if (frame->cost[BASE] || frame->cost[CANDIDATE])
            text_addf(out, "%s %" PRId64 " %" PRId64 "\n", stacks[i], frame->cost[BASE],
                      frame->cost[CANDIDATE]);
    }
    scope_free(scratch);
}
