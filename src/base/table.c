#include "base/table.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* uthash allocates from the table's scope, which deals with failure and frees everything. */
#define uthash_malloc(size) scope_alloc(table->scope, 1, size)
#define uthash_free(pointer, size) ((void)(pointer))
#define HASH_FUNCTION(key, length, hash) ((hash) = (unsigned)hash_bytes(key, length))
#include <uthash.h>

/* Each step along a chain is a cache miss, so grow sooner than at ten. */
#undef HASH_BKT_CAPACITY_THRESH
#define HASH_BKT_CAPACITY_THRESH 6U

typedef struct TableItem {
    Slot slot;
    UT_hash_handle hh;
    char key[];
} TableItem;

uint64_t hash_bytes(const void *bytes, size_t length)
{
    return XXH3_64bits(bytes, length);
}

uint64_t hash_string(const char *string)
{
    return hash_bytes(string, strlen(string));
}

/* NOLINTBEGIN: the findings here are in uthash's macros. */
Slot *table_get_hashed(const Table *table, const void *key, size_t length, uint64_t hash)
{
    TableItem *item;
    HASH_FIND_BYHASHVALUE(hh, table->head, key, length, (unsigned)hash, item);
    return (Slot *)item;
}

Slot *table_put_hashed(Table *table, const void *key, size_t length, uint64_t hash)
{
    Slot *found = table_get_hashed(table, key, length, hash);
    if (found)
        return found;
    TableItem *item = scope_alloc(table->scope, 1, sizeof *item + table->room + length + 1);
    char *copy = item->key + table->room;
    item->slot.key = memcpy(copy, key, length);
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, table->head, copy, length, (unsigned)hash, item);
    return &item->slot;
}
/* NOLINTEND */

Slot *table_put(Table *table, const void *key, size_t length)
{
    return table_put_hashed(table, key, length, hash_bytes(key, length));
}

Slot *table_put_string(Table *table, const char *key)
{
    return table_put(table, key, strlen(key));
}

Slot *table_get(const Table *table, const void *key, size_t length)
{
    return table->head ? table_get_hashed(table, key, length, hash_bytes(key, length)) : NULL;
}

Slot *table_get_string(const Table *table, const char *key)
{
    return table_get(table, key, strlen(key));
}

size_t table_count(const Table *table)
{
    return HASH_COUNT(table->head);
}

Slot *table_first(const Table *table)
{
    return (Slot *)table->head;
}

Slot *table_next(const Slot *slot)
{
    return ((const TableItem *)slot)->hh.next;
}
