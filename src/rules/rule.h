/* One stanza of a rule file. symsift-rules(5) gives the meaning of each field. */
#ifndef SYMSIFT_RULES_RULE_H
#define SYMSIFT_RULES_RULE_H

#include "base/count.h"
#include "model/citation.h"
#include "rules/pattern.h"

/* The highest `format` that this release reads. */
#define RULES_FORMAT 1

typedef enum {
    RULE_REWRITE,
    RULE_RENAME,
    RULE_GROUP,
    RULE_DISTINCT,
    RULE_NOISE,
    RULE_REAL,
    RULE_SUSPECT,
    RULE_LIBRARY,
    RULE_KINDS,
} RuleKind;

typedef struct {
    const char *keyword;
    const char *value;
    size_t line;
} RuleLine;

typedef VEC(RuleLine) RuleLines;

/* What a noise rule asks for before it excuses anything, and how much it may excuse. */
typedef struct {
    const char *kind;
    Patterns under;
    Patterns witnesses;
    Patterns steady;
    Patterns steady_calls;
    Patterns needs;
    bool takes_callees;
    bool needs_graph;
    VEC(Limit) limits;
    Limit diff_limit;
    Limit each_limit;
    Limit calls_limit;
    Limit tolerance;
    Limit cut_off;
    Limit runs;
    Limit spread;
} Conditions;

typedef struct Rule {
    Citation citation;
    RuleKind kind;
    RuleLines lines; /* All of its keywords, in order. */
    Patterns functions;
    Patterns files;
    Patterns objects;
    Patterns shims;
    Patterns headers;
    const char *from;
    const char *to;
    const char *warning;
    const char *extends; /* The name of the rule that this one adds its patterns to. */
    bool merges;
    bool is_expected;
    Conditions noise;
    Strings scenarios;
    Strings events;
    Strings commands;
    RuleLines examples;

    const struct Rule *replaced; /* The earlier rule of this name. */
    bool is_in_force;
    VEC(const struct Rule *) extensions; /* Once sealed: those in force that extend it. */
} Rule;

typedef VEC(const Rule *) Rules;

/* Something wrong or doubtful in a rule file. */
typedef struct {
    const char *file;
    size_t line;
    const char *message;
} Problem;

typedef VEC(Problem) Problems;

#endif
