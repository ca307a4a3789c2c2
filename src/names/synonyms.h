/* Phrases that mean the same, from `rename` rules or from votes.
 *
 * Both sides' names are respelled with one phrase verdict for all its synonyms, and then compared.
 * So a rename matches in both directions, in any mix with others, and changes no name that is
 * shown. A phrase matches whole identifiers, except that one ending in '_' matches the start of
 * one. */
#ifndef SYMSIFT_NAMES_SYNONYMS_H
#define SYMSIFT_NAMES_SYNONYMS_H

#include "model/link.h"

typedef struct Synonyms Synonyms;
typedef VEC(const void *) Origins;

Synonyms *synonyms_new(Scope *scope);
void synonyms_add(Synonyms *synonyms, Rename rename, const void *origin);

/* Adds the respelled name to `out`, and says whether any phrase was in it. */
bool synonyms_respell(const Synonyms *synonyms, const char *name, Text *out);
/* For two names that respell alike: the origins of the renames that they differ by. */
Origins synonyms_origins(const Synonyms *synonyms, Scope *scope, const char *a, const char *b);

bool phrase_occurs(const char *phrase, const char *name);

#endif
