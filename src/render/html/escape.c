#include "render/html/markup.h"

#include "base/json.h"
#include "base/unicode.h"

/* An underscore is a joint only this far from the last one, so that short words stay whole. */
enum { LONGEST_UNBROKEN = 16 };

static void add_escaped(Text *out, const char *text, size_t length)
{
    static const char specials[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    size_t start = 0;
    for (size_t i = 0; i < length; i++) {
        const char *special = text[i] <= '>' ? strchr(specials, text[i]) : NULL;
        if (special) {
            text_add_bytes(out, text + start, i - start);
            text_add(out, entities[special - specials]);
            start = i + 1;
        }
    }
    text_add_bytes(out, text + start, length - start);
}

void html_add_text(Text *out, const char *text)
{
    text = unicode_printable(out->scope, text);
    add_escaped(out, text, strlen(text));
}

void html_add_between(Text *out, const char *before, const char *text, const char *after)
{
    if (!text || !*text)
        return;
    text_add(out, before);
    html_add_text(out, text);
    text_add(out, after);
}

/* Whether a line may break before this byte. page_dom.js has the same joints. */
static bool is_joint(const char *piece, const char *at)
{
    return (at[-1] == ':' && *at != ':') || at[-1] == '/' || *at == '<' || *at == '(' ||
           (at[-1] == '_' && at - piece > LONGEST_UNBROKEN);
}

static void add_name(Text *out, const char *name)
{
    const char *piece = unicode_printable(out->scope, name);
    text_add(out, "<code>");
    for (const char *at = piece; *at; at++) {
        if (at > piece && is_joint(piece, at)) {
            add_escaped(out, piece, (size_t)(at - piece));
            text_add(out, "<wbr>");
            piece = at;
        }
    }
    add_escaped(out, piece, strlen(piece));
    text_add(out, "</code>");
}

void html_add_phrase(Text *out, Phrase phrase)
{
    for (size_t i = 0; i < phrase.count; i++) {
        const Span *span = &phrase.items[i];
        if (span->kind == SPAN_NAME)
            add_name(out, span->text);
        else if (span->kind == SPAN_STRONG)
            html_add_between(out, "<b>", span->text, "</b>");
        else
            html_add_text(out, span->text);
    }
}

void html_wrap_phrase(Text *out, const char *before, Phrase phrase, const char *after)
{
    if (!phrase.count)
        return;
    text_add(out, before);
    html_add_phrase(out, phrase);
    text_add(out, after);
}

void html_add_link(Text *out, const char *address, Phrase phrase)
{
    html_add_between(out, "<a href=\"#", address, "\">");
    html_add_phrase(out, phrase);
    text_add(out, address ? "</a>" : "");
}

const char *html_tone(Tone tone)
{
    return tone == TONE_BAD       ? "slower"
           : tone == TONE_GOOD    ? "faster"
           : tone == TONE_CAUTION ? "doubtful"
                                  : "";
}

void html_data_text(Text *json, const char *key, const char *text)
{
    json_add_text(json, key, text ? unicode_printable(json->scope, text) : NULL);
}

void html_add_data(Text *out, const Text *json)
{
    text_add(out, "<script type=\"application/json\">");
    const char *rest = text_string(json);
    /* Only "</" and "<!" can end the element, or change how its end is found. */
    for (const char *at = rest; (at = strchr(at, '<')); at++) {
        if (at[1] == '/' || at[1] == '!') {
            text_add_bytes(out, rest, (size_t)(at + 1 - rest));
            text_add(out, at[1] == '/' ? "\\/" : "\\u0021");
            rest = at + 2;
        }
    }
    text_add(out, rest);
    text_add(out, "</script>\n");
}
