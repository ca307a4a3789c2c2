/* The keywords of a stanza: which kinds of rule take each, and the field that it fills. */
#ifndef SYMSIFT_RULES_KEYWORDS_H
#define SYMSIFT_RULES_KEYWORDS_H

#include "rules/rule.h"

typedef enum {
    VALUE_TEXT, /* These may be given once... */
    VALUE_FLAG,
    VALUE_GRADE,
    VALUE_COUNT,
    VALUE_PERCENT,
    VALUE_LIMITS, /* ...and these any number of times. */
    VALUE_STRINGS,
    VALUE_LITERAL,
    VALUE_REGEX,
    VALUE_RATIO_LITERAL,
    VALUE_RATIO_REGEX,
    VALUE_EXAMPLE,
} ValueType;

typedef struct {
    const char *word;
    ValueType type;
    unsigned kinds; /* A bit for each RuleKind. */
    size_t offset;  /* In a Rule. */
} Keyword;

/* Ends with a NULL word. */
extern const Keyword rule_keywords[];

/* NULL if the word is no keyword. */
const Keyword *keyword_find(const char *word);

static inline bool keyword_takes_pattern(const Keyword *keyword)
{
    return keyword->type >= VALUE_LITERAL && keyword->type <= VALUE_RATIO_REGEX;
}

#endif
