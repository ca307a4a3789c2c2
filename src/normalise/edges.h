/* Turns a side's call records into each function's calls, callers, callees and call sites. */
#ifndef SYMSIFT_NORMALISE_EDGES_H
#define SYMSIFT_NORMALISE_EDGES_H

#include "normalise/symbols.h"

/* Edges come out in the order of the functions at their other end. */
void edges_build(Scope *scope, Build *build, const SideSymbols *side, Rewriter *rewriter,
                 bool has_sites);
/* Mirrors the callees. It needs no profile, so it can have the memory of one that was freed. */
void edges_add_callers(Scope *scope, Build *build);

/* A jump into one of a function's own clones is no call of it. Recursion is. */
static inline bool edge_is_call(const NamedSymbol *caller, const NamedSymbol *callee)
{
    return caller->function != callee->function ||
           caller->spelling->plain == callee->spelling->plain;
}

#endif
