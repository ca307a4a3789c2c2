/* Parts of the JSON result that other commands print too. */
#ifndef SYMSIFT_RENDER_JSON_H
#define SYMSIFT_RENDER_JSON_H

#include "base/json.h"
#include "model/result.h"

/* Opens an object, with the schema, the version and the digest of the rules. */
void json_begin_document(Text *out, const char *rules_digest);
/* Opens an object with the rule's name, file and line, for the caller to add to and close. */
void json_open_citation(Text *out, const char *key, const Citation *citation);
void json_add_citations(Text *out, const char *key, const Citations *citations);
/* An item of an array. */
void json_add_entry(Text *out, const Entry *entry);

#endif
