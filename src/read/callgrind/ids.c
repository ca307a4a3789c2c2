#include "read/callgrind/callgrind.h"

#include <inttypes.h>

#include "base/limits.h"

enum { DENSE_IDS = 1 << 20, ID_DIGITS = 18 };

/* Reads "(12)", and returns what follows; NULL if the text is a name such as "(below main)". */
static ALWAYS_INLINE const char *id_parse(const char *text, uint64_t *id)
{
    if (*text != '(')
        return NULL;
    const char *at = text + 1;
    uint64_t number = 0;
    for (uint64_t digit; (digit = decimal_digit(*at)) < 10; at++)
        number = number * 10 + digit;
    *id = number;
    return *at == ')' && at > text + 1 && at - text <= ID_DIGITS + 1 ? at + 1 : NULL;
}

static void id_define(Ids *ids, uint64_t id, Slot *name)
{
    const Source *source = ids->builder->source;
    if (id >= DENSE_IDS) {
        if (table_count(&ids->sparse) >= LIMIT_FUNCTIONS)
            source_fail(source, "the input passes the limit of %s functions or files",
                        COUNT(LIMIT_FUNCTIONS));
        table_put(&ids->sparse, &id, sizeof id)->value = name;
        return;
    }
    while (ids->dense.count <= id)
        VEC_PUSH(source->scope, ids->dense, NULL);
    ids->dense.items[id] = name;
}

static Slot *id_find(const Ids *ids, uint64_t id)
{
    if (id < DENSE_IDS)
        return id < ids->dense.count ? ids->dense.items[id] : NULL;
    const Slot *sparse = table_get(&ids->sparse, &id, sizeof id);
    return sparse ? sparse->value : NULL;
}

static Slot *id_look_up(const Ids *ids, uint64_t id)
{
    Slot *name = id_find(ids, id);
    if (!name)
        source_fail(ids->builder->source,
                    "the id (%" PRIu64
                    ") is used before it is defined; the start of the profile may be missing",
                    id);
    return name;
}

/* --compress-mangled writes a call chain as (12)'(34), and a recursion depth as (12)'2. */
static Slot *chain_expand(const Ids *ids, const char *text, const char *end)
{
    Scope *scratch = scope_child(ids->builder->source->scope);
    Text name = {.scope = scratch};
    while (text < end && name.length <= LIMIT_NAME_BYTES) {
        uint64_t id = 0;
        const char *after = id_parse(text, &id);
        if (after)
            text_add(&name, id_look_up(ids, id)->key);
        else
            text_add_bytes(&name, text, 1);
        text = after ? after : text + 1;
    }
    Slot *slot = builder_intern(ids->builder, text_string(&name), name.length);
    scope_free(scratch);
    return slot;
}

static ALWAYS_INLINE Slot *name_intern(const Ids *ids, const char *text, const char *end)
{
    while (end > text && char_is_blank(end[-1]))
        end--;
    uint64_t id = 0;
    const char *after = id_parse(text, &id);
    if (after && (after == end || *after == '\''))
        return chain_expand(ids, text, end);
    return builder_intern(ids->builder, text, (size_t)(end - text));
}

static Slot *unnamed(Ids *ids)
{
    if (!ids->has_warned)
        builder_warn(ids->builder, "a file, an object or a call's target has an id that is not "
                                   "defined, and is shown as " UNKNOWN_FILE);
    ids->has_warned = true;
    return builder_intern(ids->builder, UNKNOWN_FILE, strlen(UNKNOWN_FILE));
}

static __attribute__((noinline)) Slot *resolve_any(Ids *ids, const char **at, bool may_be_unnamed)
{
    const char *text = *at;
    const char *end = *at = strchr(text, '\n');
    end -= end[-1] == '\r';
    while (text < end && char_is_blank(*text))
        text++;
    uint64_t id = 0;
    const char *name = id_parse(text, &id);
    if (name == end)
        return may_be_unnamed && !id_find(ids, id) ? unnamed(ids) : id_look_up(ids, id);
    if (!name || *name == '\'')
        return name_intern(ids, text, end);
    while (name < end && char_is_blank(*name))
        name++;
    /* "(12) " defines an empty name, unless it only uses the id and has a stray space. */
    if (name == end && id_find(ids, id))
        return id_find(ids, id);
    Slot *slot = name_intern(ids, name, end);
    id_define(ids, id, slot);
    return slot;
}

Slot *ids_resolve(Ids *ids, const char **at, bool may_be_unnamed)
{
    /* Most lines have only an id that is known. */
    uint64_t id = 0;
    const char *after = id_parse(*at, &id);
    if (!after || *after != '\n' || id >= ids->dense.count || !ids->dense.items[id])
        return resolve_any(ids, at, may_be_unnamed);
    *at = after;
    return ids->dense.items[id];
}
