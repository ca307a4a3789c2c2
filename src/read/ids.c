#include "read/ids.h"

#include <inttypes.h>

#include "base/limits.h"

enum { DENSE_IDS = 1 << 20, ID_DIGITS = 18 };

/* Reads "(12)", and returns what follows; NULL if the text is a name such as "(below main)". */
static const char *id_parse(const char *text, const char *end, uint64_t *id)
{
    if (end - text < 3 || *text != '(')
        return NULL;
    const char *at = text + 1;
    for (*id = 0; at < end && char_is_digit(*at) && at - text <= ID_DIGITS; at++)
        *id = *id * 10 + (uint64_t)(*at - '0');
    return at > text + 1 && at < end && *at == ')' ? at + 1 : NULL;
}

static void id_define(Ids *ids, Builder *builder, uint64_t id, Slot *name)
{
    Scope *scope = builder->source->scope;
    if (id >= DENSE_IDS) {
        ids->sparse.scope = scope;
        if (table_count(&ids->sparse) >= LIMIT_FUNCTIONS)
            source_fail(builder->source, "the input passes the limit of %s functions or files",
                        COUNT(LIMIT_FUNCTIONS));
        table_put(&ids->sparse, &id, sizeof id)->value = name;
        return;
    }
    while (ids->dense.count <= id)
        VEC_PUSH(scope, ids->dense, NULL);
    ids->dense.items[id] = name;
}

static Slot *id_look_up(const Ids *ids, const Builder *builder, uint64_t id)
{
    const Slot *sparse = id >= DENSE_IDS ? table_get(&ids->sparse, &id, sizeof id) : NULL;
    Slot *name = sparse ? sparse->value : id < ids->dense.count ? ids->dense.items[id] : NULL;
    if (!name)
        source_fail(builder->source,
                    "the id (%" PRIu64
                    ") is used before it is defined; the start of the profile may be missing",
                    id);
    return name;
}

/* --compress-mangled writes a call chain as (12)'(34), and a recursion depth as (12)'2. */
static Slot *chain_expand(const Ids *ids, Builder *builder, const char *text, const char *end)
{
    Scope *scratch = scope_child(builder->source->scope);
    Text name = {.scope = scratch};
    while (text < end && name.length <= LIMIT_NAME_BYTES) {
        uint64_t id;
        const char *after = id_parse(text, end, &id);
        if (after)
            text_add(&name, id_look_up(ids, builder, id)->key);
        else
            text_add_bytes(&name, text, 1);
        text = after ? after : text + 1;
    }
    Slot *slot = builder_intern(builder, text_string(&name), name.length);
    scope_free(scratch);
    return slot;
}

static Slot *name_intern(const Ids *ids, Builder *builder, const char *text, const char *end)
{
    while (end > text && char_is_blank(end[-1]))
        end--;
    uint64_t id;
    const char *after = id_parse(text, end, &id);
    if (after && (after == end || *after == '\''))
        return chain_expand(ids, builder, text, end);
    return builder_intern(builder, text, (size_t)(end - text));
}

Slot *ids_resolve(Ids *ids, Builder *builder, const char *text, size_t length)
{
    const char *end = text + length;
    while (text < end && char_is_blank(*text))
        text++;
    uint64_t id;
    const char *name = id_parse(text, end, &id);
    if (!name || (name < end && *name == '\''))
        return name_intern(ids, builder, text, end);
    bool had_blank = name < end;
    while (name < end && char_is_blank(*name))
        name++;
    /* "(12) " defines an empty name, unless it only uses the id and has a stray space. */
    if (name == end && (!had_blank || (id < ids->dense.count && ids->dense.items[id])))
        return id_look_up(ids, builder, id);
    Slot *slot = name_intern(ids, builder, name, end);
    id_define(ids, builder, id, slot);
    return slot;
}
