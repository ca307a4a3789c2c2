/* Hash tables from bytes to a slot, and the hashes behind them. The only user of uthash. */
#ifndef SYMSIFT_BASE_TABLE_H
#define SYMSIFT_BASE_TABLE_H

#include <stdint.h>

#include "base/scope.h"

/* A slot never moves. Its key is a terminated copy, so a table also interns strings.
 * The value and the number start as zero and are the caller's. */
typedef struct {
    const char *key;
    void *value;
    size_t number;
} Slot;

/* Start one as `Table table = {.scope = scope}`; it is freed with the scope. */
typedef struct {
    Scope *scope;
    struct TableItem *head;
    size_t room; /* Zeroed room in front of each key, for the caller. A multiple of 8. */
} Table;

/* Finds the key's slot, or adds it. */
Slot *table_put(Table *table, const void *key, size_t length);
/* The same, for a caller that has the key's hash_bytes(). */
Slot *table_put_hashed(Table *table, const void *key, size_t length, uint64_t hash);
Slot *table_put_string(Table *table, const char *key);
/* Finds the key's slot, or returns NULL. Threads may share a table that no longer changes. */
Slot *table_get(const Table *table, const void *key, size_t length);
Slot *table_get_hashed(const Table *table, const void *key, size_t length, uint64_t hash);
Slot *table_get_string(const Table *table, const char *key);
size_t table_count(const Table *table);
/* The slots in the order that they were added. */
Slot *table_first(const Table *table);
Slot *table_next(const Slot *slot);

uint64_t hash_bytes(const void *bytes, size_t length);
uint64_t hash_string(const char *string);

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash * 0x9e3779b97f4a7c15U + value + 1) * 0xd6e8feb86659fd93U;
    return hash ^ (hash >> 32);
}

#endif
