/* Workflow commands, which GitHub Actions shows as annotations on a pull request's lines. */
#include <inttypes.h>

#include "base/unicode.h"
#include "render/writers.h"

/* GitHub's runner cuts a message at 4,096 UTF-16 units, and its API takes titles of 255 characters.
 * No text has more of either than bytes. */
enum { MESSAGE_BYTES = 4096, TITLE_BYTES = 255, MESSAGE_LINE_BYTES = 1000 };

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

static const char *message_of(Scope *scope, const Block *annotation)
{
    Text message = {.scope = scope};
    size_t left = annotation->count;
    for (const Block *block = annotation->first; block; block = block->next, left--) {
        const char *line = fit(scope, phrase_text(scope, block->title), MESSAGE_LINE_BYTES);
        text_separate(&message, "\n");
        if (message.length + strlen(line) + sizeof "\nand 1,000,000,000 more" > MESSAGE_BYTES) {
            text_addf(&message, "and %s more", COUNT(left));
            break;
        }
        text_add(&message, line);
    }
    return text_string(&message);
}

static void add_annotation(Scope *scope, Text *out, const Block *annotation)
{
    Tone tone = annotation->tone;
    text_addf(out, "::%s ",
              tone == TONE_BAD       ? "error"
              : tone == TONE_CAUTION ? "warning"
                                     : "notice");
    if (annotation->place) {
        text_add(out, "file=");
        add_escaped(out, unicode_printable(scope, annotation->place), PROPERTY_SPECIALS);
        text_addf(out, ",line=%" PRId64 ",", annotation->line);
    }
    text_add(out, "title=");
    add_escaped(out, fit(scope, phrase_text(scope, annotation->title), TITLE_BYTES),
                PROPERTY_SPECIALS);
    text_add(out, "::");
    add_escaped(out, message_of(scope, annotation), MESSAGE_SPECIALS);
    text_add(out, "\n");
}

void github_write(Text *out, const Document *document, const Style *style)
{
    (void)style;
    Scope *scratch = scope_child(out->scope);
    for (const Block *block = document->top->first; block; block = block->next) {
        if (block->kind == BLOCK_ANNOTATION)
            add_annotation(scratch, out, block);
        else
            text_addf(out, "%s\n", unicode_printable(scratch, phrase_text(scratch, block->title)));
    }
    scope_free(scratch);
}
