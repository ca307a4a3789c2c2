/* Writes lines of a rule file from names that came from an input. */
#ifndef SYMSIFT_AUTHORING_RULE_TEXT_H
#define SYMSIFT_AUTHORING_RULE_TEXT_H

#include "base/text.h"

/* Whether the text is printable, and would be read back as it is written. */
bool rule_text_is_plain(Scope *scope, const char *text);
void rule_text_line(Text *out, const char *keyword, const char *value);
/* A literal pattern or, for a name that is not plain, a regex that matches only it. */
void rule_text_pattern(Text *out, const char *keyword, const char *name);
/* A glob that matches this text. */
void rule_text_glob(Text *out, const char *keyword, const char *text);
/* A rule's name: some of the words, and a hash of all of them and the salt. */
const char *rule_text_name(Scope *scope, const char *prefix, const char *words, const char *salt);

#endif
