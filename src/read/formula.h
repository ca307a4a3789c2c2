/* What --event asks for: events that an input records, and sums of multiples of them.
 *
 *     list    = event {"," event}
 *     event   = [NAME "="] sum
 *     sum     = ["-"] product {("+" | "-") product}
 *     product = {NUMBER ["*"]} (NAME | "(" sum ")") {"*" NUMBER}
 *
 * Only such sums add up over lines and functions as counts do. A rate does not. */
#ifndef SYMSIFT_READ_FORMULA_H
#define SYMSIFT_READ_FORMULA_H

#include "base/count.h"
#include "base/text.h"

/* The names that a formula may use. */
typedef struct {
    Strings columns;
    Strings definitions; /* From a profile's `event:` lines, each as "NAME = sum". */
} EventNames;

typedef struct {
    const char *name; /* As results show it. */
    const int64_t *weights;
    size_t columns;
    size_t only_column; /* Counted from 1; 0 unless the formula is one column as it stands. */
    uint64_t digest;    /* The same for equal sums, in any order of columns. */
} Formula;

/* The events of a list, without the spaces around them. */
Strings formula_split(Scope *scope, const char *list);
/* Whether the text can only be one event's name. */
bool formula_is_name(const char *text);
/* Returns what is wrong with the text, or NULL. */
const char *formula_parse(Scope *scope, const char *text, const EventNames *names,
                          Formula *formula);
/* Returns false on overflow. */
bool formula_weigh(const Formula *formula, const int64_t *counts, int64_t *value);

#endif
