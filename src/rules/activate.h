/* Which rules apply to a comparison. A learned file holds rules for thousands of scenarios, so they
 * are indexed by scenario and command. ruleset.h declares the look-ups. */
#ifndef SYMSIFT_RULES_ACTIVATE_H
#define SYMSIFT_RULES_ACTIVATE_H

#include "rules/rule.h"

typedef struct PlaceIndex PlaceIndex;

const PlaceIndex *places_index(Scope *scope, const Rules *in_force);

#endif
