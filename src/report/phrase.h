/* Words for people, in pieces that tell our own wording from what an input supplied. A writer can
 * then show names as code, and keep all input from acting as markup. */
#ifndef SYMSIFT_REPORT_PHRASE_H
#define SYMSIFT_REPORT_PHRASE_H

#include <stdarg.h>

#include "base/text.h"

typedef enum {
    SPAN_WORDING, /* Ours, with nothing from an input. */
    SPAN_PROSE,   /* A figure or a sentence, which may hold names. */
    SPAN_NAME,    /* A symbol, a path or a line of code. */
    SPAN_STRONG,  /* Prose that stands out. */
} SpanKind;

typedef struct {
    SpanKind kind;
    const char *text; /* Never empty. */
} Span;

typedef VEC(Span) Phrase;

/* The format is our wording, and takes only %s: bare for prose, `%s` for a name, and *%s* for
 * strong prose. The arguments are copied. */
Phrase phrase_of(Scope *scope, const char *format, ...) PRINTF_LIKE(2, 3);
void phrase_add(Scope *scope, Phrase *phrase, const char *format, ...) PRINTF_LIKE(3, 4);
void phrase_add_list(Scope *scope, Phrase *phrase, const char *format, va_list arguments);
/* Adds the separator unless the phrase is empty. */
void phrase_separate(Scope *scope, Phrase *phrase, const char *separator);
/* The pieces joined. */
const char *phrase_text(Scope *scope, Phrase phrase);

/* "1 function" or "2 functions". */
const char *count_words(Scope *scope, size_t count, const char *noun);

#endif
