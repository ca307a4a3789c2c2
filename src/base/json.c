#include "base/json.h"

#include <stdlib.h>

#include "base/unicode.h"

static void value_release(void *value)
{
    json_decref(value);
}

/* Jansson's parser overruns a buffer if an allocation returns NULL. So while it runs, and only
 * then, it takes from a scope, which fails by not returning. */
static _Thread_local Scope *parse_scope;

static void *jansson_take(size_t bytes)
{
    Scope *scope = parse_scope;
    if (!scope)
        return malloc(bytes);
    /* Unset meanwhile, so that a failure does not leave it pointing at a freed scope. */
    parse_scope = NULL;
    void *memory = scope_alloc(scope, bytes, 1);
    parse_scope = scope;
    return memory;
}

static void jansson_give_back(void *memory)
{
    if (!parse_scope)
        free(memory);
}

__attribute__((constructor)) static void jansson_set_up(void)
{
    json_set_alloc_funcs(jansson_take, jansson_give_back);
}

json_t *json_parse(Scope *scope, const char *text, size_t flags, json_error_t *error)
{
    parse_scope = scope;
    json_t *value = json_loads(text, flags, error);
    parse_scope = NULL;
    return value;
}

/* Adds the comma and the key, and returns where a value of at most `length` bytes may go. */
static char *member_begin(Text *out, const char *key, size_t length)
{
    size_t key_length = key ? strlen(key) : 0;
    size_t needed = out->length + sizeof ",\"\":" + key_length + length;
    if (needed > out->capacity)
        out->data = scope_grow(out->scope, out->data, &out->capacity, needed, 1);
    char *at = out->data + out->length;
    if (out->length && at[-1] != '{' && at[-1] != '[' && at[-1] != '\n')
        *at++ = ',';
    if (key) {
        *at++ = '"';
        at = mempcpy(at, key, key_length);
        at = mempcpy(at, "\":", 2);
    }
    return at;
}

static void member_end(Text *out, char *end)
{
    *end = '\0';
    out->length = (size_t)(end - out->data);
}

static void add_bytes(Text *out, const char *key, const char *bytes, size_t length)
{
    member_end(out, mempcpy(member_begin(out, key, length), bytes, length));
}

void json_add_written(Text *out, const char *key, const char *json)
{
    add_bytes(out, key, json, strlen(json));
}

void json_open(Text *out, const char *key, char bracket)
{
    add_bytes(out, key, &bracket, 1);
}

void json_close(Text *out, char bracket)
{
    text_add_bytes(out, &bracket, 1);
}

void json_end_document(Text *out)
{
    text_add(out, "}\n");
}

void json_add_value(Text *out, const char *key, const json_t *value)
{
    size_t flags = JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY;
    size_t length = json_dumpb(value, NULL, 0, flags);
    Scope *scratch = scope_child(out->scope);
    char *json = NEW(scratch, char, length + 1);
    if (!length || json_dumpb(value, json, length, flags) != length)
        scope_need(out->scope, NULL);
    add_bytes(out, key, "", 0);
    for (const char *mark; (mark = unicode_find_log_command(json)); json += mark - json + 1)
        text_addf(out, "%.*s\\u0023", (int)(mark - json), json);
    text_add(out, json);
    scope_free(scratch);
}

static bool needs_escape(char byte)
{
    return ((signed char)byte < ' ') | (byte == '"') | (byte == '\\');
}

/* Whether the text can go between quotes as it is. A block has no early exit, so that the compiler
 * checks all of its bytes at once. */
static bool is_plain(const char *text, size_t length)
{
    enum { BLOCK = 16 };
    unsigned char escapes = 0;
    for (size_t at = 0; length >= BLOCK && at < length; at += BLOCK) {
        const char *block = text + (at + BLOCK <= length ? at : length - BLOCK);
        for (size_t i = 0; i < BLOCK; i++)
            escapes |= needs_escape(block[i]);
    }
    for (size_t i = 0; length < BLOCK && i < length; i++)
        escapes |= needs_escape(text[i]);
    return !escapes && !unicode_find_log_command(text);
}

void json_add_text(Text *out, const char *key, const char *text)
{
    size_t length = text ? strlen(text) : 0;
    if (!text) {
        json_add_null(out, key);
    } else if (is_plain(text, length)) {
        char *at = member_begin(out, key, length + 2);
        *at++ = '"';
        at = mempcpy(at, text, length);
        *at++ = '"';
        member_end(out, at);
    } else {
        Scope *scratch = scope_child(out->scope);
        bool is_valid = unicode_is_valid(scratch, text, length);
        json_t *value = json_string_nocheck(is_valid ? text : unicode_printable(scratch, text));
        scope_defer(scratch, value_release, scope_need(scratch, value));
        json_add_value(out, key, value);
        scope_free(scratch);
    }
}

void json_add_texts(Text *out, const char *key, const Strings *texts)
{
    json_open(out, key, '[');
    for (size_t i = 0; i < texts->count; i++)
        json_add_text(out, NULL, texts->items[i]);
    json_close(out, ']');
}

void json_add_integer(Text *out, const char *key, int64_t value)
{
    char digits[sizeof "-9223372036854775808"];
    char *first = digits + sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    add_bytes(out, key, first, (size_t)(digits + sizeof digits - first));
}

void json_add_count(Text *out, const char *key, MaybeCount count)
{
    if (count.known)
        json_add_integer(out, key, count.value);
    else
        json_add_null(out, key);
}

void json_add_bool(Text *out, const char *key, bool value)
{
    json_add_written(out, key, value ? "true" : "false");
}

void json_add_null(Text *out, const char *key)
{
    json_add_written(out, key, "null");
}
