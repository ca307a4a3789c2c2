/* A scope owns memory and open resources, and is the one way to report an error.
 *
 * Everything allocated from a scope lives until the scope is freed. scope_fail() records a
 * message and returns to the innermost scope_try() on that scope or an ancestor, so no caller
 * checks for a failed allocation and no error path has anything to release.
 * A failure on an outer scope is not an inner scope_try()'s to catch, and passes over it.
 * One thread uses a scope at a time; a thread calls scope_try() on a scope of its own. */
#ifndef SYMSIFT_BASE_SCOPE_H
#define SYMSIFT_BASE_SCOPE_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at, arguments_at)                                                       \
    __attribute__((format(printf, format_at, arguments_at)))
#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

#define OUT_OF_MEMORY "out of memory"

typedef struct Scope Scope;

/* A scope with no parent, or NULL when memory has run out. */
Scope *scope_new(void);
/* A scope that is freed with its parent at the latest. */
Scope *scope_child(Scope *parent);
void scope_free(Scope *scope);

/* Runs the work, and says whether it ended without a failure. */
bool scope_try(Scope *scope, void (*work)(Scope *, void *), void *context);
/* The message of the failure that scope_try() last caught. It may hold any bytes of an input. */
const char *scope_error(const Scope *scope);
/* Whether that failure was a lack of memory, which is no fault of an input. */
bool scope_ran_out(const Scope *scope);

_Noreturn void scope_fail(Scope *scope, const char *format, ...) PRINTF_LIKE(2, 3);
/* Fails with "PATH:LINE: message", or "PATH: message" when the line is 0. */
_Noreturn void scope_fail_at(Scope *scope, const char *path, size_t line, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Returns what a library allocated, or fails if that is NULL. */
void *scope_need(Scope *scope, void *allocated);

/* Calls release(resource) when the scope is freed, latest first; or now, if that cannot be noted.
 */
void scope_defer(Scope *scope, void (*release)(void *), void *resource);

/* Zeroed memory; never NULL. */
void *scope_alloc(Scope *scope, size_t count, size_t size) __attribute__((returns_nonnull));
#define NEW(scope, type, count) ((type *)scope_alloc(scope, count, sizeof(type)))

/* Memory that is not zeroed, for an array that the caller fills. */
void *scope_reserve(Scope *scope, size_t count, size_t size) __attribute__((returns_nonnull));
#define RESERVE(scope, type, count) ((type *)scope_reserve(scope, count, sizeof(type)))

/* Grows an array to hold at least `needed` items, of which the new ones are not zeroed. */
void *scope_grow(Scope *scope, void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* A growing array. A push may move the items. */
#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }
#define VEC_PUSH(scope, vec, ...)                                                                  \
    ((vec).items = (vec).count < (vec).capacity                                                    \
                       ? (vec).items                                                               \
                       : scope_grow(scope, (vec).items, &(vec).capacity, (vec).count + 1,          \
                                    sizeof *(vec).items),                                          \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)
/* An item by an index that was stored elsewhere. */
#define VEC_AT(vec, index) (assert((vec).items && (index) < (vec).count), &(vec).items[index])
#define VEC_SORT(vec, compare)                                                                     \
    ((vec).count > 1 ? qsort((vec).items, (vec).count, sizeof *(vec).items, compare) : (void)0)

#endif
