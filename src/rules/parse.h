/* The syntax of rule files. */
#ifndef SYMSIFT_RULES_PARSE_H
#define SYMSIFT_RULES_PARSE_H

#include "base/source.h"
#include "rules/rule.h"

typedef VEC(Rule *) ParsedRules;

/* Returns the file's sound rules, in `scope`, and adds to `problems` all that is wrong with the
 * rest. A trusted file's regexes are not compiled to check them. */
ParsedRules rules_parse(Scope *scope, Source *source, bool is_trusted, Problems *problems);

const char *rule_kind_word(RuleKind kind);

/* The keywords of a stanza: which kinds of rule take each, and the field that it fills. */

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
