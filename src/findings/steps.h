/* The steps by which findings.c fills in a result. */
#ifndef SYMSIFT_FINDINGS_STEPS_H
#define SYMSIFT_FINDINGS_STEPS_H

#include "findings/attribution.h"

/* The member that a group is named after. */
static inline const Function *group_latest(const Group *group)
{
    return group->named[group->named[CANDIDATE] ? CANDIDATE : BASE];
}

/* The same for the base, if it had another name there; else NULL. */
static inline const Function *group_former(const Group *group)
{
    const Function *base = group->named[BASE];
    return base && base->name != group_latest(group)->name ? base : NULL;
}

/* Copies what a result needs out of the work's memory, which is freed first. */
typedef struct {
    Scope *keep; /* The result's. */
    const Ledger *ledger;
    const Attribution *attribution;
    const Entry **entries; /* By group: the result's entry, or NULL. */
    const char **titles;   /* By group, once made. */
    Table kept;            /* The strings that were copied, by their address. */
} Publisher;

/* Gives a VEC its own copy of its items, in a scope. */
#define VEC_COPY(scope, vec)                                                                       \
    ((vec).capacity = (vec).count,                                                                 \
     (vec).items = (vec).count ? memcpy(scope_alloc(scope, (vec).count, sizeof *(vec).items),      \
                                        (vec).items, (vec).count * sizeof *(vec).items)            \
                               : NULL)

/* findings.c */

/* A finding with only its names, which are those of the group's entry if it has one. */
Finding finding_named(Publisher *publisher, uint32_t index);

/* clusters.c */

/* The findings must be in their final order and place. */
Clusters clusters_make(Publisher *publisher, const Findings *findings);

/* entries.c */

/* A copy for the result, made once however often the string is cited. NULL stays NULL. */
const char *publisher_keep(Publisher *publisher, const char *string);
/* A group's short name, in the ledger's scope. */
const char *publisher_title(Publisher *publisher, uint32_t group);
/* Gives the result an entry for each account that changed, and their totals. */
void entries_publish(Publisher *publisher, Result *result);

/* reason.c: an entry's evidence, in words that a reviewer can check. */

/* Sets the reason and the note of an account's entry, whose other fields are complete. `culprit` is
 * the short name of the caller behind the change, or NULL. */
void reason_write(Scope *scope, const Ledger *ledger, const Account *account, const char *culprit,
                  Entry *entry);
/* Its own cost in the base. Work that moved counts where it is netted. */
int64_t cost_before(const Group *group);
/* Whether most of its real change comes of being called more, or less, than before. */
bool change_is_by_calls(const Account *account);
/* "500 more calls", "1 fewer call" */
const char *calls_change_text(Scope *scope, int64_t calls);

/* stacks.c */

/* Parents come before their children, and siblings in no set order. */
Frames frames_make(Publisher *publisher);

#endif
