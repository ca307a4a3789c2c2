/* Legacy Rust, v0 and C++ names, through libiberty, with a bound on the output. */
#ifndef SYMSIFT_NAMES_DEMANGLE_H
#define SYMSIFT_NAMES_DEMANGLE_H

#include "base/text.h"

typedef enum { DEMANGLE_PLAIN, DEMANGLE_DONE, DEMANGLE_TOO_LARGE } Demangled;

/* Replaces `out` with the readable name, if the name is mangled. A suffix such as `.cold` or
 * `@VERSION` is kept. */
Demangled demangle(const char *name, Text *out);

#endif
