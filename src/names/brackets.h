/* Nesting in a name, where `->` and `operator<` open and close nothing. */
#ifndef SYMSIFT_NAMES_BRACKETS_H
#define SYMSIFT_NAMES_BRACKETS_H

#include <stddef.h>

/* 1 if the character at `at` opens a group, -1 if it closes one, else 0. */
int brackets_step(const char *name, const char *at);
/* Just past the group that opens at `at`, or `end` if it never closes. */
const char *brackets_skip(const char *name, const char *at, const char *end);
/* The first `needle` outside all groups, or NULL. */
const char *brackets_find(const char *start, const char *end, const char *needle);
size_t brackets_depth(const char *name);

/* The length of a name without callgrind's recursion depth (f'2) or call chain (f'caller). */
size_t name_length_without_context(const char *name);

#endif
