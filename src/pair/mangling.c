/* Part of stage 3. Rust's legacy mangling gives all instances of a generic function one name, and
 * v0 gives each its own, so one function on one side is several on the other. */
#include "base/index.h"
#include "pair/distinct.h"
#include "pair/stages.h"

/* After this many, the change of mangling is plain, and costs need not be near. */
enum { FAMILIES_TO_BELIEVE = 3 };

typedef struct {
    Node *legacy;
    Nodes instances;
} Family;

typedef VEC(Family) Families;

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

typedef enum { BY_ARGUMENTS, BY_PATH, BY_TRAIT, WAYS } Way;

static uint64_t key_of(Scope *scope, const Name *name, Way way)
{
    if (way == BY_TRAIT)
        return key_without_type(scope, name);
    return hash_mix(hash_string(name->skeleton),
                    way == BY_ARGUMENTS ? hash_string(name->generics) : 0);
}

static void find_family(Board *board, const Keyed *run, size_t count, Way way, bool is_believed,
                        Families *families)
{
    Nodes of[SIDES] = {{0}, {0}};
    for (size_t i = 0; i < count; i++) {
        Node *node = board->pool.items[run[i].item];
        VEC_PUSH(board->scope, of[node_side(node)], node);
    }
    for (Side side = BASE; side < SIDES; side++) {
        const Nodes *instances = &of[side_other(side)];
        if (of[side].count != 1 || !instances->count ||
            (way == BY_TRAIT && !lacks_type(of[side].items[0]->parsed->parts)))
            continue;
        Node *legacy = of[side].items[0];
        int64_t cost = 0;
        bool fits = true;
        bool is_vetoed = false;
        for (size_t i = 0; i < instances->count; i++) {
            fits &= stands_for(legacy->parsed->parts, instances->items[i]->parsed->parts);
            is_vetoed |= distinct_veto(board, legacy, instances->items[i]) != NULL;
            cost += instances->items[i]->size;
        }
        /* Nothing in <&str as Trait>::f shows its mangling, so there the costs must speak. */
        bool is_blanket =
            way == BY_TRAIT && is_believed && *legacy->parsed->parts->trait && cost == legacy->size;
        if (!is_vetoed &&
            (is_blanket || (fits && (is_believed || count_within(cost, legacy->size, 90))))) {
            VEC_PUSH(board->scope, *families, (Family){legacy, *instances});
            return;
        }
    }
}

static void link_family(Board *board, const Family *family)
{
    size_t count = family->instances.count;
    const Link *link = link_new(
        board, MATCH_STRUCTURE,
        string_format(board->scope,
                      "one path in Rust's legacy and v0 manglings, with %zu instance%s in v0",
                      count, PLURAL(count)));
    for (size_t i = 0; i < count; i++)
        board_link(board, family->legacy, family->instances.items[i], link);
}

void stage_mangling(Board *board)
{
    size_t linked = 0;
    for (Way way = 0; way < WAYS && board_sweep(board); way++) {
        Index index = {0};
        for (uint32_t i = 0; i < board->pool.count; i++) {
            Node *node = board->pool.items[i];
            const Name *name =
                strstr(node->function->key, "::") ? board_parse(board, node)->parts : NULL;
            if (name && !name->is_malformed && (node_is_single(node) || name->is_v0))
                VEC_PUSH(board->scope, index, (Keyed){key_of(board->scope, name, way), i, 0});
        }
        index_sort(board->scope, &index);
        Families families = {0};
        for (size_t start = 0, end; start < index.count; start = end) {
            end = index_run_end(&index, start);
            if (end - start > 1)
                find_family(board, index.items + start, end - start, way,
                            linked >= FAMILIES_TO_BELIEVE, &families);
        }
        for (size_t i = 0; i < families.count; i++)
            link_family(board, &families.items[i]);
        linked += families.count;
    }
}
