/* What a function opens to: its library calls, source lines, names and evidence. */
#ifndef SYMSIFT_RENDER_HTML_DETAILS_H
#define SYMSIFT_RENDER_HTML_DETAILS_H

#include "base/text.h"
#include "model/finding.h"

void html_add_finding_details(Text *out, const Finding *finding);
void html_add_entry_details(Text *out, const Entry *entry);
/* "NAME (FILE:LINE)" */
const char *html_rule_words(Scope *scope, const Citation *rule);
/* A term and its value in a <dl>, unless the value is NULL or empty. */
void html_add_fact(Text *out, const char *term, const char *value, bool is_name);

#endif
