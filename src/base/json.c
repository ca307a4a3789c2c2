#include "base/json.h"

#include <pthread.h>

#include "base/unicode.h"

static _Thread_local Scope *current;

static void *allocate(size_t size)
{
    return scope_grow(current, NULL, &(size_t){0}, size, 1);
}

static void leave(void *memory)
{
    (void)memory;
}

static void hook(void)
{
    json_set_alloc_funcs(allocate, leave);
    json_object_seed(0);
}

Scope *json_use(Scope *scope)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, hook);
    Scope *before = current;
    current = scope;
    return before;
}

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    size_t length = strlen(text);
    json_t *value = unicode_is_ascii(text, length) ? json_stringn_nocheck(text, length)
                                                   : json_stringn(text, length);
    return value ? value : json_string(unicode_printable(current, text));
}

json_t *json_texts(const Strings *texts)
{
    json_t *array = json_array();
    for (size_t i = 0; i < texts->count; i++)
        json_array_append_new(array, json_text(texts->items[i]));
    return array;
}

json_t *json_count(MaybeCount count)
{
    return count.known ? json_integer(count.value) : json_null();
}

static int collect(const char *bytes, size_t length, void *out)
{
    text_add_bytes(out, bytes, length);
    return 0;
}

static void dump(Text *out, const json_t *value, size_t flags)
{
    if (json_dump_callback(value, collect, out,
                           flags | JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY) != 0)
        scope_fail(out->scope, "cannot write JSON");
}

void json_write(Text *out, const json_t *value)
{
    dump(out, value, 0);
}

void json_write_members(Text *out, const json_t *object)
{
    dump(out, object, JSON_EMBED);
}

void json_write_line(Text *out, const json_t *value)
{
    json_write(out, value);
    text_add(out, "\n");
}
