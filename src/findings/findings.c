#include "findings/findings.h"

#include <stdlib.h>

#include "findings/charges.h"
#include "findings/entries.h"
#include "findings/reason.h"

/* Lines are found for the largest findings in each direction, down to this fraction of the first.
 */
enum { MOST_LOCATED = 25, SMALLEST_LOCATED_PART = 100 };

/* A finding, with what its lines are found from. */
typedef struct {
    Finding finding;
    uint32_t group;
    Origin *origin;
    const Arc *origin_arc;
} Gathered;

typedef VEC(Gathered) AllGathered;

typedef struct {
    Scope *keep;
    const Carry *carry;
    Blame *blame;
    const Entry **entries;
    const Entry **names; /* By group: an entry with only the names, for those that have none. */
    Charges charges;     /* Of the finding at hand. */
} Gatherer;

static const Entry *names_of(Gatherer *gatherer, uint32_t group)
{
    if (gatherer->entries[group] || gatherer->names[group])
        return gatherer->entries[group] ? gatherer->entries[group] : gatherer->names[group];
    const Ledger *ledger = gatherer->carry->ledger;
    Entry *names = NEW(ledger->scope, Entry, 1);
    entry_name(&ledger->accounts[group], names);
    names->name = string_copy(gatherer->keep, names->name);
    names->key = string_copy(gatherer->keep, names->key);
    names->base_name = string_copy(gatherer->keep, names->base_name);
    names->file = string_copy(gatherer->keep, names->file);
    return gatherer->names[group] = names;
}

static const char *charge_why(Scope *scope, const Charge *charge)
{
    if (count_sign(charge->calls) == count_sign(charge->real))
        return calls_change_text(scope, charge->calls);
    return charge->real > 0 ? "more per call" : "less per call";
}

static int through_order(const void *left, const void *right)
{
    const Through *a = left;
    const Through *b = right;
    int order = ORDER(count_abs(b->real), count_abs(a->real));
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : ORDER(b->real, a->real);
}

static void add_through(Gatherer *gatherer, Finding *finding)
{
    const Charges *charges = &gatherer->charges;
    if (!charges->count)
        return;
    finding->through.items = NEW(gatherer->keep, Through, charges->count);
    finding->through.count = finding->through.capacity = charges->count;
    for (size_t i = 0; i < charges->count; i++) {
        const Charge *charge = &charges->items[i];
        const Entry *names = names_of(gatherer, charge->entry_point);
        finding->through.items[i] = (Through){names->name, names->key, charge->real, charge->calls,
                                              charge_why(gatherer->keep, charge)};
        finding->real += charge->real;
    }
    VEC_SORT(finding->through, through_order);
}

static void add_origin(Gatherer *gatherer, Gathered *gathered)
{
    const Carry *carry = gatherer->carry;
    const Arc *arc = gathered->origin_arc;
    Finding *finding = &gathered->finding;
    Origin *origin = gathered->origin = NEW(gatherer->keep, Origin, 1);
    *origin = (Origin){.caller = names_of(gatherer, arc->caller)->name,
                       .callee = names_of(gatherer, carry->roles[arc->callee].target)->name,
                       .calls = carry->calls[arc_index(carry->graph, arc)]};
    finding->origin = origin;
    Scope *scratch = scope_child(carry->ledger->scope);
    const char *caller = blame_title(gatherer->blame, arc->caller);
    uint32_t callee = carry->roles[arc->callee].target;
    const Account *account = &carry->ledger->accounts[gathered->group];
    Text why = {.scope = scratch};
    text_add(&why, finding->why);
    text_separate(&why, "; ");
    if (callee == gathered->group && account->ran[BASE] != account->ran[CANDIDATE])
        text_addf(&why, "%s by %s", account->ran[BASE] ? "was called" : "called", caller);
    else
        text_addf(&why, "%s makes %s to %s", caller, calls_change_text(scratch, origin->calls),
                  callee == gathered->group ? "it" : blame_title(gatherer->blame, callee));
    finding->why = string_copy(gatherer->keep, text_string(&why));
    scope_free(scratch);
}

/* Whether being called more, or less, accounts for most of a finding, libraries included. */
static bool follows_its_calls(const Carry *carry, uint32_t group, int64_t real)
{
    const Account *account = &carry->ledger->accounts[group];
    const int64_t *calls = account->calls;
    if (!change_is_by_calls(account) || count_sign(account_open(account)) != count_sign(real))
        return false;
    /* Calls of work that only moved out of the callers are not new. */
    if (!calls[BASE] || !calls[CANDIDATE])
        return shares_moved(&account->group->given) < count_abs(account_open(account)) / 2;
    int64_t before = cost_before(account);
    Arcs callees = graph_callees(carry->graph, group);
    for (size_t i = 0; i < callees.count; i++)
        if (carry->passes[callees.items[i]->callee])
            before = count_add_capped(before, callees.items[i]->cost[BASE]);
    return count_abs(count_scale(before, calls[CANDIDATE] - calls[BASE], calls[BASE])) >=
           count_abs(real) / 2;
}

static Gathered gather(Gatherer *gatherer, uint32_t group)
{
    const Account *account = &gatherer->carry->ledger->accounts[group];
    const Entry *names = names_of(gatherer, group);
    const Entry *entry = gatherer->entries[group];
    Finding finding = {.name = names->name,
                       .key = names->key,
                       .base_name = names->base_name,
                       .file = names->file,
                       .why = entry ? entry->note : "",
                       .entry = entry,
                       .real = account_open(account),
                       .own = account_open(account)};
    add_through(gatherer, &finding);
    Gathered gathered = {finding, .group = group};
    if (follows_its_calls(gatherer->carry, group, finding.real))
        gathered.origin_arc = blame_origin(gatherer->blame, group);
    if (gathered.origin_arc)
        add_origin(gatherer, &gathered);
    return gathered;
}

static int finding_order(const void *left, const void *right)
{
    const Finding *a = &((const Gathered *)left)->finding;
    const Finding *b = &((const Gathered *)right)->finding;
    int order = ORDER(count_abs(b->real), count_abs(a->real));
    order = order ? order : strcmp(a->name, b->name);
    order = order ? order : strcmp(a->file, b->file);
    order = order ? order : ORDER(b->real, a->real);
    return order ? order : ORDER(b->own, a->own);
}

static void locate_largest(Locator *locator, const AllGathered *all, int direction)
{
    int64_t largest = 0;
    size_t located = 0;
    for (size_t i = 0; i < all->count && located < MOST_LOCATED; i++) {
        Gathered *gathered = &all->items[i];
        int64_t size = direction * gathered->finding.real;
        largest = count_max(largest, size);
        if (size <= 0 || size < largest / SMALLEST_LOCATED_PART)
            continue;
        located++;
        locate_finding(locator, gathered->group, &gathered->finding);
        if (gathered->origin)
            gathered->origin->line = locate_call(locator, gathered->origin_arc);
    }
}

Findings findings_make(Scope *keep, const Carry *carry, Blame *blame, const Entry **entries,
                       Locator *locator)
{
    const Ledger *ledger = carry->ledger;
    size_t count = ledger->pairing->groups.count;
    Gatherer gatherer = {keep, carry, blame, entries,
                         .names = NEW(ledger->scope, const Entry *, count)};
    Scope *scratch = scope_child(ledger->scope);
    AllGathered all = {0};
    for (uint32_t group = 0; group < count; group++) {
        if (carry->passes[group])
            continue;
        charges_of(scratch, carry, group, &gatherer.charges);
        if (gatherer.charges.count || account_open(&ledger->accounts[group]))
            VEC_PUSH(scratch, all, gather(&gatherer, group));
    }
    VEC_SORT(all, finding_order);
    for (int direction = 1; locator && direction >= -1; direction -= 2)
        locate_largest(locator, &all, direction);
    Findings findings = {NEW(keep, Finding, all.count), all.count, all.count};
    for (size_t i = 0; i < all.count; i++)
        findings.items[i] = all.items[i].finding;
    scope_free(scratch);
    return findings;
}
