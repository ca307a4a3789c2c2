/* Index keys under which two names meet if they are the same but for known synonyms. */
#ifndef SYMSIFT_PAIR_RESPELLING_H
#define SYMSIFT_PAIR_RESPELLING_H

#include "names/synonyms.h"
#include "pair/matcher.h"

typedef struct {
    Synonyms *synonyms;
    Text spellings[SIDES];
} Respelling;

Respelling respelling_new(Scope *scope);
/* Adds a key only if the name holds one of the phrases. */
void respelling_give_key(Respelling *respelling, const char *name, Keys *keys);
/* Whether two different names respell alike. */
bool respelling_joins(Respelling *respelling, const char *base, const char *candidate);

#endif
