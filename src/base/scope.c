#include "base/scope.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sanitizer and allocation-failure builds set this to 0, so that each object is its own block. */
#ifndef SCOPE_CHUNK_BYTES
#define SCOPE_CHUNK_BYTES 32768
#endif

enum { ALIGNMENT = 8, ERROR_BYTES = 2048, FIRST_CHUNK_BYTES = SCOPE_CHUNK_BYTES / 4 };

typedef struct HeapBlock {
    struct HeapBlock *previous;
    struct HeapBlock *next;
} HeapBlock;

typedef struct Deferred {
    struct Deferred *next;
    void (*release)(void *);
    void *resource;
} Deferred;

struct Scope {
    HeapBlock blocks; /* The head of a ring. */
    char *spare;
    size_t spare_bytes;
    Deferred *deferred;
    Scope *parent, *first_child, *previous, *next;
    bool ran_out;
    char error[ERROR_BYTES];
    _Alignas(ALIGNMENT) char first_chunk[]; /* Most scopes are scratch, and need no more. */
};

Scope *scope_new(void)
{
    Scope *scope = malloc(sizeof *scope + FIRST_CHUNK_BYTES);
    if (scope) {
        memset(scope, 0, offsetof(Scope, error) + 1);
        scope->blocks = (HeapBlock){&scope->blocks, &scope->blocks};
        scope->spare = scope->first_chunk;
        scope->spare_bytes = FIRST_CHUNK_BYTES;
    }
    return scope;
}

Scope *scope_child(Scope *parent)
{
    Scope *child = scope_need(parent, scope_new());
    child->parent = parent;
    child->next = parent->first_child;
    if (child->next)
        child->next->previous = child;
    parent->first_child = child;
    return child;
}

void scope_free(Scope *scope)
{
    /* Resources go first: one may be a thread that still works in a child. */
    for (Deferred *item = scope->deferred, *next; item; item = next) {
        next = item->next;
        item->release(item->resource);
        free(item);
    }
    for (Scope *child = scope->first_child, *next; child; child = next) {
        next = child->next;
        scope_free(child);
    }
    for (HeapBlock *block = scope->blocks.next, *next; block != &scope->blocks; block = next) {
        next = block->next;
        free(block);
    }
    if (scope->next)
        scope->next->previous = scope->previous;
    if (scope->previous)
        scope->previous->next = scope->next;
    else if (scope->parent)
        scope->parent->first_child = scope->next;
    free(scope);
}

/* A scope_try() that has not returned. */
typedef struct Catcher {
    struct Catcher *outer;
    Scope *scope;
    jmp_buf place;
} Catcher;

/* The chain is the thread's and not the scope's, so that a failure which passes over an inner
 * scope_try() leaves nothing behind, and none can jump to another thread's stack. */
static _Thread_local Catcher *innermost;

bool scope_try(Scope *scope, void (*work)(Scope *, void *), void *context)
{
    Catcher catcher = {.outer = innermost, scope};
    innermost = &catcher;
    if (setjmp(catcher.place)) {
        innermost = catcher.outer;
        return false;
    }
    work(scope, context);
    innermost = catcher.outer;
    return true;
}

const char *scope_error(const Scope *scope)
{
    return scope->error;
}

bool scope_ran_out(const Scope *scope)
{
    return scope->ran_out;
}

static bool scope_is_within(const Scope *scope, const Scope *ancestor)
{
    while (scope && scope != ancestor)
        scope = scope->parent;
    return scope != NULL;
}

static _Noreturn void scope_unwind(const Scope *scope, const char *message, bool ran_out)
{
    Catcher *catcher = innermost;
    assert(catcher);
    while (catcher->outer && !scope_is_within(scope, catcher->scope))
        catcher = catcher->outer;
    snprintf(catcher->scope->error, ERROR_BYTES, "%s", message);
    catcher->scope->ran_out = ran_out;
    longjmp(catcher->place, 1);
}

void scope_fail(Scope *scope, const char *format, ...)
{
    char message[ERROR_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    scope_unwind(scope, message, false);
}

void scope_fail_at(Scope *scope, const char *path, size_t line, const char *format, ...)
{
    char message[ERROR_BYTES];
    size_t used = (size_t)(line ? snprintf(message, sizeof message, "%.1024s:%zu: ", path, line)
                                : snprintf(message, sizeof message, "%.1024s: ", path));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);
    scope_unwind(scope, message, false);
}

void *scope_need(Scope *scope, void *allocated)
{
    if (!allocated)
        scope_unwind(scope, OUT_OF_MEMORY, true);
    return allocated;
}

void scope_defer(Scope *scope, void (*release)(void *), void *resource)
{
    Deferred *item = malloc(sizeof *item);
    if (!item)
        release(resource);
    scope_need(scope, item);
    *item = (Deferred){scope->deferred, release, resource};
    scope->deferred = item;
}

static size_t bytes_for(Scope *scope, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2)
        scope_need(scope, NULL);
    return bytes;
}

static bool needs_own_block(size_t bytes)
{
    return bytes + 1 > SCOPE_CHUNK_BYTES / 4;
}

static __attribute__((noinline)) void *block_new(Scope *scope, size_t bytes)
{
    HeapBlock *block = scope_need(scope, malloc(sizeof *block + bytes));
    *block = (HeapBlock){&scope->blocks, scope->blocks.next};
    block->previous->next = block->next->previous = block;
    return block + 1;
}

static inline void *bytes_take(Scope *scope, size_t bytes)
{
    if (needs_own_block(bytes))
        return block_new(scope, bytes);
    bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (bytes > scope->spare_bytes) {
        scope->spare = block_new(scope, SCOPE_CHUNK_BYTES);
        scope->spare_bytes = SCOPE_CHUNK_BYTES;
    }
    scope->spare += bytes;
    scope->spare_bytes -= bytes;
    return scope->spare - bytes;
}

void *scope_alloc(Scope *scope, size_t count, size_t size)
{
    size_t bytes = bytes_for(scope, count, size);
    return memset(bytes_take(scope, bytes), 0, bytes);
}

void *scope_reserve(Scope *scope, size_t count, size_t size)
{
    return bytes_take(scope, bytes_for(scope, count, size));
}

void *scope_grow(Scope *scope, void *items, size_t *capacity, size_t needed, size_t size)
{
    size_t held = *capacity * size;
    size_t grown = needed > *capacity * 2 ? needed : *capacity * 2;
    size_t bytes = bytes_for(scope, grown, size);
    void *moved;
    if (items && needs_own_block(held)) {
        HeapBlock *block =
            scope_need(scope, realloc((HeapBlock *)items - 1, sizeof *block + bytes));
        block->previous->next = block->next->previous = block;
        moved = block + 1;
    } else {
        moved = bytes_take(scope, bytes);
        if (items)
            memcpy(moved, items, held);
    }
    *capacity = grown;
    return moved;
}
