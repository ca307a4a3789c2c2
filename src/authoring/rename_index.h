/* Picks, from thousands of `rename` rules, the few that bear on a few names. */
#ifndef SYMSIFT_AUTHORING_RENAME_INDEX_H
#define SYMSIFT_AUTHORING_RENAME_INDEX_H

#include "model/function.h"
#include "rules/rule.h"

typedef struct RenameIndex RenameIndex;

const RenameIndex *rename_index_new(Scope *scope, Rules renames);
/* In their order, the rules whose `from` or `to` occurs in a name of the builds, or in such a rule.
 */
Rules rename_index_find(Scope *scope, const RenameIndex *index, const Builds *builds);

#endif
