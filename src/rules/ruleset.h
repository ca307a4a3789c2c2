/* Rules in layers: the built-ins, then each file in order. Once sealed, a set never changes, and
 * any number of threads may use it. Its scope owns every rule. */
#ifndef SYMSIFT_RULES_RULESET_H
#define SYMSIFT_RULES_RULESET_H

#include "base/source.h"
#include "base/table.h"
#include "rules/rule.h"

typedef struct {
    Scope *scope;
    VEC(Rule *) loaded; /* Replaced and disabled ones too. */
    Rules in_force;
    Problems problems;
    Table by_name;
    Table literals; /* Numbers every literal that names a function, from 1. */
    const struct ContextIndex *contexts;
    const char *digest;
} RuleSet;

RuleSet *ruleset_new(Scope *scope);
/* These note what is wrong in `problems`, and go on. */
void ruleset_add_builtins(RuleSet *set);
void ruleset_add_path(RuleSet *set, const char *file_or_folder);
void ruleset_add_text(RuleSet *set, const char *label, const char *text);
/* Turns off each rule with this name or alias. Fails if there is none. */
void ruleset_disable(RuleSet *set, const char *name);
/* Fails with the first problem, if there is one. */
void ruleset_require_sound(const RuleSet *set);
void ruleset_seal(RuleSet *set);
/* The step of sealing that prepares for ruleset_activate(). */
void ruleset_index(RuleSet *set);

/* What a rule's `scenario`, `event` and `command` lines are matched with. */
typedef struct {
    Strings scenarios;
    const char *event;
    Strings commands;
} RuleContext;

/* The rules that apply to one comparison, in order. Extensions act through the rules that they
 * extend, and are not here. */
typedef struct {
    const RuleSet *set;
    Rules of[RULE_KINDS];
} ActiveRules;

ActiveRules ruleset_activate(Scope *scope, const RuleSet *set, const RuleContext *context);
/* The rewrites alone, which are needed before the commands are known. */
Rules ruleset_rewrites(Scope *scope, const RuleSet *set, const RuleContext *context);

#endif
