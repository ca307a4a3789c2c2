/* Finds the word that a typo was meant to be. */
#ifndef SYMSIFT_BASE_SPELLING_H
#define SYMSIFT_BASE_SPELLING_H

#include <stddef.h>

/* Start one as `Nearest nearest = {.typed = word}`, and offer it every valid word. */
typedef struct {
    const char *typed;
    const char *best;
    size_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *word);

#endif
