/* Jansson, allocating from a scope: values need no reference counting and no checks for NULL. */
#ifndef SYMSIFT_BASE_JSON_H
#define SYMSIFT_BASE_JSON_H

#include <jansson.h>

#include "base/count.h"
#include "base/text.h"

/* Names the scope for this thread's next values, and returns the one before. Call it before making
 * any: jansson's allocator takes no context, so the scope has to be thread-local. */
Scope *json_use(Scope *scope);

/* null for NULL. Bytes that are not UTF-8, as in a file's name, are written as \xNN. */
json_t *json_text(const char *text);
json_t *json_texts(const Strings *texts);
json_t *json_count(MaybeCount count);

static inline void json_put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new_nocheck(object, key, value);
}

/* Writes a value in ASCII alone, so that no terminal acts on it. */
void json_write(Text *out, const json_t *value);
/* Writes an object's members without its braces. */
void json_write_members(Text *out, const json_t *object);
void json_write_line(Text *out, const json_t *value);

#endif
