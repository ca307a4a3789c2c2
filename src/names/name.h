/* A Rust, C++, C, Go or Swift function's name as parts. Rust's two manglings give the same
 * skeleton. */
#ifndef SYMSIFT_NAMES_NAME_H
#define SYMSIFT_NAMES_NAME_H

#include <stdint.h>

#include "base/text.h"

/* Parts that a name lacks are "". */
typedef struct {
    const char *module;    /* a::b */
    const char *type;      /* Type */
    const char *trait;     /* c::Trait */
    const char *leaf;      /* method, or method::{closure} */
    const char *generics;  /* Every argument list, without spaces. */
    const char *signature; /* Every parameter list, and the numbers of closures. */
    const char *skeleton;  /* module::type::leaf, and the trait. */
    bool is_v0;            /* Spelled in a way that only Rust's v0 mangling gives. */
    bool is_malformed;     /* Its brackets do not match, or its path has a hole. */
} Name;

const Name *name_parse(Scope *scope, const char *text);

/* A quick test that is true of all but the rarest names that have `is_v0`. */
bool name_may_be_v0(const char *text);

/* What follows the last "::" of a plain path. */
const char *name_last_part(const char *path);
/* The least that a reader needs: Type::method, or module::function. */
const char *name_short(Scope *scope, const char *text);
/* The whole name, without the modules in front of each of its parts. */
const char *name_without_modules(Scope *scope, const char *text);
/* Its crate or outermost namespace, or "". */
const char *name_root(Scope *scope, const char *text);

/* Valgrind names a function without a symbol by its address. */
bool name_is_address(const char *text);
/* Whether it holds a source line, or a number that a lambda or closure got by its position. */
bool name_is_numbered(const char *text);
bool name_has_line(const char *text);
uint64_t name_hash_without_lines(const char *text);
/* A hash that is the same whatever those numbers, or that address. */
uint64_t name_hash_unnumbered(const char *text);

/* Where a name such as {closure:app.php:3-9} or func_11a0 says that its function stands. */
typedef struct {
    uint64_t stem; /* A hash of the rest; 0 if the name has no line or address, or nothing else. */
    uint64_t number;
} NamePosition;

NamePosition name_position(const char *text);
/* Whether another source file could define another function of this name. */
bool name_may_be_local(const char *text);

#endif
