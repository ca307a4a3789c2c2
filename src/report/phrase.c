#include "report/phrase.h"

#include <stdarg.h>

#include "base/count.h"

static void add_span(Scope *scope, Phrase *phrase, SpanKind kind, const char *text, size_t length)
{
    if (length)
        VEC_PUSH(scope, *phrase, (Span){kind, string_slice(scope, text, length)});
}

void phrase_add_list(Scope *scope, Phrase *phrase, const char *format, va_list arguments)
{
    for (const char *at; (at = strchr(format, '%'));) {
        assert(at[1] == 's');
        bool is_marked = at > format && (at[-1] == '`' || at[-1] == '*') && at[2] == at[-1];
        SpanKind kind = !is_marked ? SPAN_PROSE : at[2] == '`' ? SPAN_NAME : SPAN_STRONG;
        const char *text = va_arg(arguments, const char *);
        add_span(scope, phrase, SPAN_WORDING, format, (size_t)(at - format) - is_marked);
        add_span(scope, phrase, kind, text, strlen(text));
        format = at + strlen("%s") + is_marked;
    }
    add_span(scope, phrase, SPAN_WORDING, format, strlen(format));
}

Phrase phrase_of(Scope *scope, const char *format, ...)
{
    Phrase phrase = {0};
    va_list arguments;
    va_start(arguments, format);
    phrase_add_list(scope, &phrase, format, arguments);
    va_end(arguments);
    return phrase;
}

void phrase_add(Scope *scope, Phrase *phrase, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    phrase_add_list(scope, phrase, format, arguments);
    va_end(arguments);
}

void phrase_separate(Scope *scope, Phrase *phrase, const char *separator)
{
    if (phrase->count)
        add_span(scope, phrase, SPAN_WORDING, separator, strlen(separator));
}

const char *phrase_text(Scope *scope, Phrase phrase)
{
    if (phrase.count == 1)
        return phrase.items[0].text;
    Text text = {.scope = scope};
    for (size_t i = 0; i < phrase.count; i++)
        text_add(&text, phrase.items[i].text);
    return text_string(&text);
}

const char *count_words(Scope *scope, size_t count, const char *noun)
{
    return string_format(scope, "%s %s%s", COUNT(count), noun, PLURAL(count));
}
