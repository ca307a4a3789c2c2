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
    Grade grade;
    Patterns under;
    Patterns inlined;
    Patterns causes;
    Patterns unchanged;
    Patterns witnesses;
    Patterns steady;
    Patterns steady_calls;
    Patterns needs;
    bool takes_callees;
    bool needs_graph;
    bool roots_vary;
    VEC(Limit) limits;
    Limit diff_limit;
    Limit total_limit;
    Limit each_limit;
    Limit calls_limit;
    Limit per_call_limit;
    Limit tolerance;
    Limit cut_off;
    Limit runs;
    Limit spread;
} Conditions;

/* Whether the rule looks at other functions than those that it would excuse, `under` aside. */
static inline bool conditions_have_witness(const Conditions *noise)
{
    return noise->witnesses.count || noise->causes.count || noise->unchanged.count ||
           noise->steady.count || noise->steady_calls.count;
}

typedef struct Rule {
    Citation citation;
    RuleKind kind;
    RuleLines lines; /* All of its keywords, in order. */
    Patterns functions;
    Patterns files;
    Patterns objects;
    Patterns shims;
    Patterns headers;
    Patterns allocators;
    const char *from;
    const char *to;
    const char *warning;
    const char *extends; /* The name of the rule that this one adds its patterns to. */
    const char *state;   /* What to say when a library's calls change only in cost. */
    bool is_undecided;   /* Its warning keeps a gate from passing. */
    bool merges;
    bool is_expected;
    bool on_any_side;
    bool is_transparent; /* A charge names what its functions call, and not them. */
    Conditions noise;
    Strings aliases; /* Other names by which --disable turns it off. */
    Strings scenarios;
    Strings events;
    Strings commands;
    RuleLines examples;

    const struct Rule *replaced; /* The earlier rule of this name. */
    bool is_in_force;
    bool is_builtin;
    VEC(const struct Rule *) extensions; /* Once sealed: those in force that extend it. */
} Rule;

typedef VEC(const Rule *) Rules;

/* A rule's lists of patterns by number. Those below LISTS_OF_NAMES name functions; the rest, paths.
 */
enum { LISTS_OF_NAMES = 10, LISTS_IN_RULE = 14 };
Patterns *rule_patterns(const Rule *rule, size_t list);

/* Something wrong or doubtful in a rule file. */
typedef struct {
    const char *file;
    size_t line;
    const char *message;
} Problem;

typedef VEC(Problem) Problems;

#endif
