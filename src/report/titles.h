/* Short names for people: no more of a function's name than tells it from the others shown. */
#ifndef SYMSIFT_REPORT_TITLES_H
#define SYMSIFT_REPORT_TITLES_H

#include "base/text.h"

/* For one function alone, from its name or its key: Type::method. */
const char *title_of(Scope *scope, const char *name);

typedef struct {
    const char *name; /* In full. */
    const char *key;  /* Normalised. */
    const char *file;
    const char *text; /* What titles_choose() fills in. */
} Title;

/* Gives functions that are shown together different titles. A title is the name with pieces left
 * out, and "..." in place of some; namesakes end in " (FILE)". */
void titles_choose(Scope *scope, Title *titles, size_t count);

#endif
