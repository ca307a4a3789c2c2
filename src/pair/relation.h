/* How two names are related, from their parts alone. */
#ifndef SYMSIFT_PAIR_RELATION_H
#define SYMSIFT_PAIR_RELATION_H

#include "pair/board.h"

typedef enum {
    RELATION_NONE,
    RELATION_ADDRESSES,    /* Neither has a name. */
    RELATION_RENUMBERED,   /* The same but for the numbers of lambdas. */
    RELATION_ARGUMENTS,    /* The same path, with other generics or parameters. */
    RELATION_MODULE,       /* The same type and function, in another module. */
    RELATION_METHOD,       /* A function became a method, or the reverse. */
    RELATION_SIMILAR_TYPE, /* The same method, of a type or trait with a word in common. */
    RELATION_TYPE,         /* The same method, of another type or trait. */
    RELATION_LEAF,         /* The same last part, and several others differ. */
    RELATION_PREFIX,       /* C names that are the same after their prefixes. */
    RELATION_LAST_WORD,    /* The same, with only one word left to be alike. */
    RELATION_EXTENDED,     /* The same place, and one name has all the words of the other. */
    RELATION_SIMILAR,      /* The same place, and half of the words in common. */
    RELATION_PLACE,        /* The same place, and another name. */
} Relation;

Relation relation_of(const Parsed *a, const Parsed *b, const char *a_text, const char *b_text);

const char *relation_text(Relation relation);

#endif
