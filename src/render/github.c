#include "render/github.h"

#include <inttypes.h>

#include "base/unicode.h"
#include "report/annotations.h"

/* GitHub drops a step's annotations of one kind after the tenth. Its runner cuts a message at 4,096
 * UTF-16 units, and its API takes titles of 255 characters. No text has more of either than bytes.
 */
enum { MOST_ANNOTATIONS = 10, MESSAGE_BYTES = 4096, TITLE_BYTES = 255, MESSAGE_LINE_BYTES = 1000 };

#define MESSAGE_SPECIALS "%\n"
#define PROPERTY_SPECIALS "%:,"

static void add_escaped(Text *out, const char *text, const char *specials)
{
    for (; *text; text++) {
        if (strchr(specials, *text))
            text_addf(out, "%%%02X", (unsigned)*text);
        else
            text_add_bytes(out, text, 1);
    }
}

/* Printable, so with no line ending, and cut between two characters. */
static const char *fit(Scope *scope, const char *text, size_t bytes)
{
    text = unicode_printable(scope, text);
    if (strlen(text) <= bytes)
        return text;
    size_t length = bytes - strlen("...");
    while ((text[length] & 0xc0) == 0x80)
        length--;
    return string_format(scope, "%.*s...", (int)length, text);
}

static const char *message_of(Scope *scope, const Strings *lines)
{
    Text message = {.scope = scope};
    for (size_t i = 0; i < lines->count; i++) {
        const char *line = fit(scope, lines->items[i], MESSAGE_LINE_BYTES);
        text_separate(&message, "\n");
        if (message.length + strlen(line) + sizeof "\nand 1,000,000,000 more" > MESSAGE_BYTES) {
            text_addf(&message, "and %s more", COUNT(lines->count - i));
            break;
        }
        text_add(&message, line);
    }
    return text_string(&message);
}

static void add_annotation(Scope *scope, Text *out, const Annotation *annotation)
{
    static const char *const commands[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTICE] = "notice"};
    text_addf(out, "::%s ", commands[annotation->severity]);
    if (annotation->place) {
        text_add(out, "file=");
        add_escaped(out, unicode_printable(scope, annotation->place->file), PROPERTY_SPECIALS);
        text_addf(out, ",line=%" PRId64 ",", annotation->place->line);
    }
    text_add(out, "title=");
    add_escaped(out, fit(scope, annotation->title, TITLE_BYTES), PROPERTY_SPECIALS);
    text_add(out, "::");
    add_escaped(out, message_of(scope, &annotation->message), MESSAGE_SPECIALS);
    text_add(out, "\n");
}

void render_github(Text *out, const Results *results)
{
    Scope *scratch = scope_child(out->scope);
    Annotations annotations = annotations_of(scratch, results, MOST_ANNOTATIONS);
    for (size_t i = 0; i < annotations.shown.count; i++)
        add_annotation(scratch, out, &annotations.shown.items[i]);
    if (annotations.left_out)
        text_addf(out, "%s\n", annotations.left_out);
    scope_free(scratch);
}
