/* Rust's legacy mangling gives all instances of a generic function one name, and
 * v0 gives each its own, so one function on one side is several on the other. */
#include "base/index.h"
#include "pair/steps.h"

enum {
    FAMILIES_TO_BELIEVE = 3, /* After this many, the mangling has plainly changed. */
    COSTS_WITHIN = 90,       /* Until then, a family's cost may change by this percentage. */
};

typedef struct {
    Node *legacy;
    Nodes instances;
} Family;

typedef VEC(Family) Families;

typedef struct {
    Pool *pool;
    Scope *scope;
    const Name **names; /* By node number; NULL for a name that is not Rust's. */
    size_t linked;
} FamilySearch;

static const Name *name_of(const FamilySearch *search, const Node *node)
{
    return search->names[pool_number(search->pool, node)];
}

static bool is_plain_word(const char *text, size_t length)
{
    return length == strcspn(text, ":<>(),") && char_is_upper(*text);
}

/* Whether the arguments are none, or hold a parameter such as T or Data where v0 has a whole path.
 */
static bool is_generic(const Name *name)
{
    const char *generics = name->generics;
    for (const char *at = generics; (at = strpbrk(at, "<,&[")); at++) {
        size_t length = 0;
        while (char_is_identifier(at[1 + length]))
            length++;
        if (length && at[1 + length] != ':' &&
            (is_plain_word(at + 1, length) || at[1 + length] == ']'))
            return true;
    }
    return !*generics;
}

static bool stands_for(const Name *legacy, const Name *instance)
{
    if (legacy->is_v0 || *legacy->signature)
        return false;
    return is_generic(legacy)
               ? instance->is_v0 || (!is_generic(instance) && *legacy->generics)
               : instance->is_v0 && string_starts(instance->generics, legacy->generics);
}

/* Legacy names a trait's provided method, and a blanket impl's, without the type. */
static uint64_t key_without_type(Scope *scope, const Name *name)
{
    const char *trait =
        *name->trait ? name->trait : string_format(scope, "%s::%s", name->module, name->type);
    return hash_mix(hash_string(trait), hash_string(name->leaf));
}

static bool lacks_type(const Name *name)
{
    return !*name->trait || !*name->module;
}

typedef enum { BY_ARGUMENTS, BY_PATH, BY_TRAIT, KINSHIPS } Kinship;

static uint64_t key_of(Scope *scope, const Name *name, Kinship way)
{
    if (way == BY_TRAIT)
        return key_without_type(scope, name);
    return hash_mix(hash_string(name->skeleton),
                    way == BY_ARGUMENTS ? hash_string(name->generics) : 0);
}

static bool is_family(const FamilySearch *search, const Family *family, Kinship way)
{
    const Name *legacy = name_of(search, family->legacy);
    if (way == BY_TRAIT && !lacks_type(legacy))
        return false;
    int64_t cost = 0;
    bool fits = true;
    for (size_t i = 0; i < family->instances.count; i++) {
        const Node *instance = family->instances.items[i];
        fits &= stands_for(legacy, name_of(search, instance));
        cost += instance->size;
    }
    bool is_believed = search->linked >= FAMILIES_TO_BELIEVE;
    /* Nothing in <&str as Trait>::f shows its mangling, so there the costs must be equal. */
    if (way == BY_TRAIT && is_believed && *legacy->trait && cost == family->legacy->size)
        return true;
    return fits && (is_believed || count_within(cost, family->legacy->size, COSTS_WITHIN));
}

static bool is_refused(const Pool *pool, const Family *family)
{
    for (size_t i = 0; i < family->instances.count; i++)
        if (pool_refuses(pool, family->legacy, family->instances.items[i]))
            return true;
    return false;
}

static void find_family(const FamilySearch *search, const Keyed *run, size_t count, Kinship way,
                        Families *families)
{
    Nodes of[SIDES] = {{0}, {0}};
    for (size_t i = 0; i < count; i++) {
        Node *node = search->pool->open.items[run[i].item];
        VEC_PUSH(search->scope, of[node_side(node)], node);
    }
    for (Side side = BASE; side < SIDES; side++) {
        if (of[side].count != 1 || !of[side_other(side)].count)
            continue;
        Family family = {of[side].items[0], of[side_other(side)]};
        if (is_family(search, &family, way) && !is_refused(search->pool, &family)) {
            VEC_PUSH(search->scope, *families, family);
            return;
        }
    }
}

static void link_families(FamilySearch *search, Kinship way, const Link *link)
{
    Pool *pool = search->pool;
    Index index = {0};
    for (uint32_t i = 0; i < pool->open.count; i++) {
        const Name *name = name_of(search, pool->open.items[i]);
        if (name)
            VEC_PUSH(search->scope, index, (Keyed){key_of(search->scope, name, way), i, 0});
    }
    index_sort(search->scope, &index);
    Families families = {0};
    for (size_t start = 0, end; start < index.count; start = end) {
        end = index_run_end(&index, start);
        if (end - start > 1)
            find_family(search, index.items + start, end - start, way, &families);
    }
    for (size_t i = 0; i < families.count; i++)
        for (size_t j = 0; j < families.items[i].instances.count; j++)
            pool_link(pool, families.items[i].legacy, families.items[i].instances.items[j], link);
    search->linked += families.count;
}

static bool has_v0_name(const Pool *pool)
{
    for (size_t i = 0; i < pool->open.count; i++)
        if (node_is_single(pool->open.items[i]) &&
            name_may_be_v0(pool->open.items[i]->function->key))
            return true;
    return false;
}

void link_instances(Pool *pool)
{
    if (!pool_sweep(pool) || !has_v0_name(pool))
        return;
    Scope *scope = scope_child(pool->scope);
    FamilySearch search = {pool, scope, .names = NEW(scope, const Name *, pool->node_count)};
    for (size_t i = 0; i < pool->open.count; i++) {
        const Node *node = pool->open.items[i];
        const char *key = node->function->key;
        const Name *name = (node_is_single(node) || name_may_be_v0(key)) && strstr(key, "::")
                               ? name_parts(key)
                               : NULL;
        if (name && !name->is_malformed && (node_is_single(node) || name->is_v0))
            search.names[pool_number(pool, node)] = name;
    }
    const Link *link = pool_keep(pool, (Link){MATCH_STRUCTURE, .ground = GROUND_INSTANCES});
    for (Kinship way = 0; way < KINSHIPS && pool_sweep(pool); way++)
        link_families(&search, way, link);
    scope_free(scope);
}
