/* The names of functions, files and objects that one worker has met, each with what the passes have
 * worked out about it. A history repeats the same names thousands of times, and so that work is
 * done once. Nothing here depends on a profile, so a result is the same with a fresh table or a
 * used one.
 *
 * A table serves one rule set, and one comparison at a time. */
#ifndef SYMSIFT_NAMES_TABLE_H
#define SYMSIFT_NAMES_TABLE_H

#include "model/citation.h"
#include "names/name.h"

typedef struct NameTable NameTable;

/* The rules rewrite each kind in their own way, so one text may have a record of each. */
typedef enum { NAME_OF_FUNCTION, NAME_OF_FILE, NAME_OF_OBJECT, NAME_KINDS } NameKind;

/* Each group of fields is 0 until the file named above it first needs it. */
typedef struct {
    Scope *scope;  /* The table's, for whatever is added to the record. */
    uint64_t hash; /* hash_string() of the text. */
    uint32_t length;
    uint32_t number;     /* From 0, among the records of its kind. */
    uint32_t comparison; /* The latest one whose input has this text. */

    /* normalise/rewriter.c. All three texts are in the table. */
    const char *plain; /* Without callgrind's recursion depth or call chain. */
    const char *name;  /* Demangled, after the rewrites that merge. */
    const char *key;   /* After the other rewrites. */
    const Citations *rewrites;
    uint32_t demangled_length;

    /* rules/finder.c */
    uint32_t literal;    /* 1 more than the `id` of the literal patterns that are this text. */
    uint64_t characters; /* As in a Sketch. */
    uint8_t *matches; /* Two bits for each regex: whether it was tried, and whether it matched. */

    const Name *parts;

    /* pair/score/ */
    const uint32_t *words;
    struct NameSignature *signature;

    char text[];
} NameRecord;

NameTable *name_table_new(Scope *scope);
/* Starts a comparison, which ends the life of all that the table gave to the one before. The table
 * is emptied if it holds much more than that one used, or if `rewrites`, a hash of the rewrite
 * rules that apply, is not the same as it was. */
void name_table_begin(NameTable *table, uint64_t rewrites);
/* Finds the text's record, or adds it. */
NameRecord *name_table_put(NameTable *table, NameKind kind, const char *text, size_t length);
size_t name_table_count(const NameTable *table, NameKind kind);
/* Notes that the comparison's input has this text, and says whether that is news. */
bool name_table_use(NameTable *table, NameRecord *record);

/* The record of a text that is in a table, as all those of a Function and its rows are. */
static inline NameRecord *name_record(const char *interned)
{
    return (NameRecord *)(interned - offsetof(NameRecord, text));
}

/* name_parse() of a text that is in a table. */
const Name *name_parts(const char *interned);

#endif
