#include "names/table.h"

#include "base/table.h"

enum {
    /* A name with its record, its parts and its words takes about this much, and this many times
     * its length. */
    BYTES_EACH = 400,
    BYTES_PER_CHARACTER = 3,
    /* Room for the names of some ten small programs, which a suite may take in turn. */
    SPARE_BYTES = 4 << 20,
};

struct NameTable {
    Scope *owner;
    Scope *scope; /* Of the records; NULL until the first comparison. */
    Table records[NAME_KINDS];
    uint64_t rewrites;
    uint32_t comparison;
    size_t held_bytes;
    size_t used_bytes; /* By the latest comparison. */
};

NameTable *name_table_new(Scope *scope)
{
    NameTable *table = NEW(scope, NameTable, 1);
    table->owner = scope;
    return table;
}

static void name_table_empty(NameTable *table)
{
    if (table->scope)
        scope_free(table->scope);
    *table = (NameTable){.owner = table->owner};
    table->scope = scope_child(table->owner);
    for (NameKind kind = 0; kind < NAME_KINDS; kind++)
        table->records[kind] = (Table){table->scope, .room = sizeof(NameRecord)};
}

void name_table_begin(NameTable *table, uint64_t rewrites)
{
    /* A name that is used may bring two that are not counted: its demangled form, and its key. */
    if (!table->scope || table->rewrites != rewrites || table->comparison == UINT32_MAX ||
        table->held_bytes > 3 * table->used_bytes + SPARE_BYTES)
        name_table_empty(table);
    table->rewrites = rewrites;
    table->comparison++;
    table->used_bytes = 0;
}

static size_t record_bytes(const NameRecord *record)
{
    return BYTES_EACH + BYTES_PER_CHARACTER * (size_t)record->length;
}

NameRecord *name_table_put(NameTable *table, NameKind kind, const char *text, size_t length)
{
    uint64_t hash = hash_bytes(text, length);
    NameRecord *record =
        name_record(table_put_hashed(&table->records[kind], text, length, hash)->key);
    if (!record->scope) {
        record->scope = table->scope;
        record->hash = hash;
        record->length = (uint32_t)length;
        record->number = (uint32_t)name_table_count(table, kind) - 1;
        table->held_bytes += record_bytes(record);
    }
    return record;
}

size_t name_table_count(const NameTable *table, NameKind kind)
{
    return table_count(&table->records[kind]);
}

bool name_table_use(NameTable *table, NameRecord *record)
{
    if (record->comparison == table->comparison)
        return false;
    record->comparison = table->comparison;
    table->used_bytes += record_bytes(record);
    return true;
}

const Name *name_parts(const char *interned)
{
    NameRecord *record = name_record(interned);
    if (!record->parts)
        record->parts = name_parse(record->scope, interned);
    return record->parts;
}
