/* JSON is read by Jansson, and written straight into a text: in a batch, building Jansson's values
 * would cost more than comparing does. */
#ifndef SYMSIFT_BASE_JSON_H
#define SYMSIFT_BASE_JSON_H

#include <jansson.h>

#include "base/count.h"
#include "base/text.h"

/* A value that lives as long as the scope, or NULL with the error filled in. The scope owns all
 * of it: read it, but do not change or release it. */
json_t *json_parse(Scope *scope, const char *text, size_t flags, json_error_t *error);

/* Each of these adds an object's member or, if the key is NULL, an array's item or a document,
 * with a comma where one is due. Keys are written as they are. The output is ASCII, and holds
 * nothing that a terminal or a CI log acts on. */

/* Begins an object with '{', or an array with '['. */
void json_open(Text *out, const char *key, char bracket);
void json_close(Text *out, char bracket);
/* Closes a document's object, and ends its line. */
void json_end_document(Text *out);

/* null for NULL. Bytes that are not UTF-8, as in a file's name, are written as \xNN. */
void json_add_text(Text *out, const char *key, const char *text);
void json_add_texts(Text *out, const char *key, const Strings *texts);
void json_add_integer(Text *out, const char *key, int64_t value);
/* null if it is not known. */
void json_add_count(Text *out, const char *key, MaybeCount count);
void json_add_bool(Text *out, const char *key, bool value);
void json_add_null(Text *out, const char *key);
void json_add_value(Text *out, const char *key, const json_t *value);
/* A value that these functions wrote before. */
void json_add_written(Text *out, const char *key, const char *json);

#endif
