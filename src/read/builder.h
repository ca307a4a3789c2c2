/* Fills one side's profiles, for any format. It chooses the events, interns names, keeps to the
 * limits and checks sums. A reader calls, in this order:
 *
 *     builder_new(), builder_set_columns() and builder_choose_events();
 *     for each row, builder_symbol(), builder_add_row() and builder_add_costs();
 *     builder_finish(), once it has set the `format` and `kind` of the first profile. */
#ifndef SYMSIFT_READ_BUILDER_H
#define SYMSIFT_READ_BUILDER_H

#include "base/table.h"
#include "read/format.h"
#include "read/formula.h"

typedef struct {
    Scope *scope; /* The profiles'. What only reading needs is in the source's. */
    Source *source;
    Profile *profile; /* One for each event. Until the end, only the first has what they share. */
    size_t most_events;

    const char *asked; /* As --event has it, or NULL. */
    EventNames names;
    size_t columns_line;
    Strings events;    /* Those to read. The first choice holds, even if the columns change. */
    Formula *formulas; /* One for each of those... */
    bool are_current;  /* ...which whoever changes `names` marks as stale. */
    int64_t *costs;    /* By event: what builder_weigh() last found. */

    Table strings;
    Table symbols;
    size_t string_bytes;
    int64_t all_calls;
} Builder;

Builder builder_new(Scope *scope, Source *source, const char *asked);

/* Names the input's columns of counts, from a list with blanks between the names. */
void builder_set_columns(Builder *builder, const char *list);
/* Brings the formulas up to date with the columns, of which there must be some. */
void builder_choose_events(Builder *builder);
/* Given a count for each column, finds the cost in each event. */
const int64_t *builder_weigh(Builder *builder, const int64_t *counts);

/* The slot's value is the profile's copy of the string. */
Slot *builder_intern(Builder *builder, const char *text, size_t length);
/* The same copy, for a file or an object. */
const char *builder_string(Builder *builder, const char *text);
/* The same for text that need not be UTF-8, such as a command. Other bytes become \xNN. */
const char *builder_any_text(Builder *builder, const char *text);

/* The index of the symbol with this name, file and object, which is added if it is new. */
uint32_t builder_symbol(Builder *builder, Slot *name, const char *file, const char *object);
/* The index of a new row with no cost. */
uint32_t builder_add_row(Builder *builder, uint32_t symbol, const char *file);
/* These three take a cost for each event. The second is for one line, which may be 0. */
void builder_add_costs(Builder *builder, uint32_t row, const int64_t *costs);
void builder_add_line(Builder *builder, uint32_t row, uint32_t line, const int64_t *costs);
void builder_add_call(Builder *builder, Call call, const int64_t *costs);

_Noreturn void builder_overflow(const Builder *builder);
void builder_warn(Builder *builder, const char *message);
/* For one event, after builder_finish(). */
void builder_warn_event(Builder *builder, Profile *profile, const char *message);
/* Warns, and keeps a gate from passing. */
void builder_doubt(Builder *builder, const char *message);

/* Completes the profile of each event, with the sum of its rows as its total. Returns one side. */
Profiles builder_finish(Builder *builder);

#endif
