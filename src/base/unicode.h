/* UTF-8: whether bytes are text, how wide it is, and how to show it without obeying it. */
#ifndef SYMSIFT_BASE_UNICODE_H
#define SYMSIFT_BASE_UNICODE_H

#include "base/text.h"

bool unicode_is_ascii(const char *bytes, size_t length);
bool unicode_is_valid(Scope *scope, const char *bytes, size_t length);

/* Where the first "##[" or "##word[" starts, which a CI runner takes for a command; or NULL. */
const char *unicode_find_log_command(const char *string);

/* Where such a command starts in a line that begins with "::", after any spaces; or NULL. */
const char *unicode_find_line_command(const char *line);

/* The string with each control character, invisible formatting character, invalid byte and start
 * of a "##[" written as \xNN. Every name from an input goes through this on its way to a
 * person. */
const char *unicode_printable(Scope *scope, const char *string);

/* Columns on a terminal, for a printable string. */
size_t unicode_width(const char *string);
/* A printable string cut to at most `width` columns, with "..." in place of its middle. */
const char *unicode_fit(Scope *scope, const char *string, size_t width);

#endif
