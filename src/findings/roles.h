/* Tells the program's own functions from those whose cost is decided by their callers. */
#ifndef SYMSIFT_FINDINGS_ROLES_H
#define SYMSIFT_FINDINGS_ROLES_H

#include "noise/ledger.h"

typedef enum {
    ROLE_OWN,     /* The program's own. */
    ROLE_LIBRARY, /* A `library` rule names it. */
    ROLE_STUB,    /* It has no name, and only jumps to another function, as a linker's stubs do. */
    ROLE_MOVED,   /* It ran on one side only, and all its cost is netted in its callers. */
    ROLE_UNTOUCHED, /* A patch left it alone, and changed the calls to it. */
} RoleKind;

typedef struct {
    RoleKind kind;
    uint32_t target;     /* Where a stub leads; for any other, its own group. */
    uint32_t home;       /* The group that most of its work moved into, or else its own. */
    const Rule *library; /* The last rule that names it as a `function`, or NULL. */
    const char *state;   /* The `state` of the last rule that names it and has one, or NULL. */
} Role;

/* By group. Libraries are looked for only with a call graph, and only where something changed. */
Role *roles_of(const Ledger *ledger);
/* Only the step that applies the `library` rules, to the groups that are asked about. */
void roles_mark_libraries(Scope *scope, const Builds *builds, const Pairing *pairing,
                          const ActiveRules *rules, const bool *is_asked, Role *roles);

#endif
