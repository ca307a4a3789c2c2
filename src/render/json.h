/* Parts of the JSON result that other commands print too. Call json_use() first. */
#ifndef SYMSIFT_RENDER_JSON_H
#define SYMSIFT_RENDER_JSON_H

#include "base/json.h"
#include "model/result.h"

/* An object with the schema, the version and the digest of the rules. */
json_t *json_document(const char *rules_digest);
json_t *json_citation(const Citation *citation);
json_t *json_entry(const Entry *entry);

#endif
