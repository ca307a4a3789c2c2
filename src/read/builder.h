/* What both readers do to fill a profile: interning, limits, checked sums, choosing the event. */
#ifndef SYMSIFT_READ_BUILDER_H
#define SYMSIFT_READ_BUILDER_H

#include "base/source.h"
#include "base/table.h"
#include "model/profile.h"
#include "read/formula.h"

typedef struct {
    Scope *scope; /* The profile's. Tables that only reading needs are in the source's. */
    Source *source;
    Profile *profile;
    Table strings;
    Table symbols;
    size_t string_bytes;
} Builder;

Builder builder_new(Scope *scope, Source *source, const char *events);
/* The slot's value is the profile's copy of the string. */
Slot *builder_intern(Builder *builder, const char *text, size_t length);
/* The index of the symbol with this name, file and object, which is added if it is new. */
uint32_t builder_symbol(Builder *builder, Slot *name, const char *file, const char *object);
size_t builder_add_row(Builder *builder, uint32_t symbol, const char *file);
_Noreturn void builder_overflow(const Builder *builder);

/* Counts a cost toward the profile's sums, after which no sum of its costs can overflow. */
static inline void builder_count(Builder *builder, int64_t cost)
{
    if (!count_add(cost < 0 ? &builder->profile->losses : &builder->profile->gains,
                   count_abs(cost)))
        builder_overflow(builder);
}

/* Splits a list of event names, and notes them in the profile if they are its first. */
Strings builder_events(Builder *builder, const char *list);
/* One event or formula over these columns, which it makes the profile's. NULL is Ir, or else the
 * first. */
Formula builder_choose_formula(Builder *builder, const Strings *events, const char *wanted);

/* The formula's value, given a count for each column. */
static inline int64_t builder_weigh(const Builder *builder, const Formula *formula,
                                    const int64_t *counts)
{
    if (formula->only_column)
        return counts[formula->only_column - 1];
    int64_t value;
    if (!formula_weigh(formula, counts, &value))
        builder_overflow(builder);
    return value;
}

void builder_warn(Builder *builder, const char *message);
/* Warns, and keeps a gate from passing. */
void builder_doubt(Builder *builder, const char *message);

#endif
