#include "findings/findings.h"

#include <stdlib.h>

#include "findings/lines/lines.h"
#include "findings/link_words.h"
#include "findings/move_words.h"
#include "findings/state.h"

Finding finding_named(Publisher *publisher, uint32_t index)
{
    const Entry *entry = publisher->entries[index];
    if (entry)
        return (Finding){entry->name, entry->key, entry->base_name, entry->file, .group = index};
    const Group *group = publisher->ledger->accounts[index].group;
    const Function *former = group_former(group);
    return (Finding){publisher_keep(publisher, group_latest(group)->name),
                     publisher_keep(publisher, group_latest(group)->key),
                     publisher_keep(publisher, former ? former->name : NULL),
                     publisher_keep(publisher, group_latest(group)->file), .group = index};
}

static const char *charge_why(Scope *scope, const Builds *builds, const Charge *charge)
{
    if (builds->sides[BASE].is_of_stacks) /* Its calls have no counts. */
        return charge->real > 0 ? "more" : "less";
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

static void add_through(Publisher *publisher, const Charges *charges, Finding *finding)
{
    if (!charges->count)
        return;
    finding->through.items = NEW(publisher->keep, Through, charges->count);
    finding->through.count = finding->through.capacity = charges->count;
    for (size_t i = 0; i < charges->count; i++) {
        const Charge *charge = &charges->items[i];
        Finding callee = finding_named(publisher, charge->entry_point);
        finding->through.items[i] =
            (Through){callee.name, callee.key, charge->real, charge->calls,
                      charge_why(publisher->keep, publisher->ledger->builds, charge)};
        const char *remark = state_remark(publisher->attribution, finding->group, charge);
        if (remark)
            finding->through.items[i].why =
                string_format(publisher->keep, "%s; %s", finding->through.items[i].why, remark);
        finding->real += charge->real;
    }
    VEC_SORT(finding->through, through_order);
}

static void add_origin(Publisher *publisher, const Arc *arc, Finding *finding)
{
    uint32_t callee = publisher->attribution->roles[arc->callee].target;
    Origin *origin = finding->origin = NEW(publisher->keep, Origin, 1);
    *origin =
        (Origin){finding_named(publisher, arc->caller).name, finding_named(publisher, callee).name,
                 .calls = attributed_calls(publisher->attribution, arc)};
    Scope *scratch = scope_child(publisher->ledger->scope);
    const char *caller = publisher_title(publisher, arc->caller);
    const Group *group = publisher->ledger->accounts[finding->group].group;
    Text why = {.scope = scratch};
    text_add(&why, finding->why);
    text_separate(&why, "; ");
    if (callee == finding->group && !group_survives(group))
        text_addf(&why, "%s by %s", group->largest[BASE] ? "was called" : "called", caller);
    else
        text_addf(&why, "%s makes %s to %s", caller, calls_change_text(scratch, origin->calls),
                  callee == finding->group ? "it" : publisher_title(publisher, callee));
    finding->why = string_copy(publisher->keep, text_string(&why));
    scope_free(scratch);
}

/* Whether being called more, or less, accounts for most of a finding, libraries included. */
static bool follows_its_calls(const Attribution *attribution, uint32_t group, int64_t real)
{
    const Account *account = &attribution->ledger->accounts[group];
    const int64_t *calls = account->group->calls;
    if (!change_is_by_calls(account) || count_sign(account_real(account)) != count_sign(real))
        return false;
    /* Calls of work that only moved out of the callers are not new. */
    if (!calls[BASE] || !calls[CANDIDATE])
        return moves_shown(&account->group->given) < count_abs(account_real(account)) / 2;
    int64_t before = cost_before(account->group);
    Arcs callees = graph_callees(attribution->graph, group);
    for (size_t i = 0; i < callees.count; i++)
        if (attribution_passes(attribution, callees.items[i]->callee))
            before = count_add_capped(before, callees.items[i]->cost[BASE]);
    return count_abs(count_scale(before, calls[CANDIDATE] - calls[BASE], calls[BASE])) >=
           count_abs(real) / 2;
}

static Finding finding_of(Publisher *publisher, uint32_t group, const Charges *charges)
{
    Finding finding = finding_named(publisher, group);
    finding.entry = publisher->entries[group];
    finding.why = finding.entry ? finding.entry->note : "";
    finding.real = finding.own = account_real(&publisher->ledger->accounts[group]);
    add_through(publisher, charges, &finding);
    const Arc *origin = follows_its_calls(publisher->attribution, group, finding.real)
                            ? attribution_origin(publisher->attribution, group)
                            : NULL;
    if (origin)
        add_origin(publisher, origin, &finding);
    return finding;
}

static int finding_order(const void *left, const void *right)
{
    const Finding *a = left;
    const Finding *b = right;
    int order = ORDER(count_abs(b->real), count_abs(a->real));
    order = order ? order : strcmp(a->name, b->name);
    order = order ? order : strcmp(a->file, b->file);
    order = order ? order : ORDER(b->real, a->real);
    order = order ? order : ORDER(b->own, a->own);
    return order ? order : ORDER(a->group, b->group);
}

static Findings gather_findings(Publisher *publisher)
{
    const Attribution *attribution = publisher->attribution;
    Scope *scratch = scope_child(publisher->ledger->scope);
    Charges charges = {0};
    Findings all = {0};
    for (uint32_t group = 0; group < attribution->graph->group_count; group++) {
        if (attribution_passes(attribution, group))
            continue;
        attribution_charges(scratch, attribution, group, &charges);
        if (charges.count || account_real(&publisher->ledger->accounts[group]))
            VEC_PUSH(scratch, all, finding_of(publisher, group, &charges));
    }
    VEC_SORT(all, finding_order);
    VEC_COPY(publisher->keep, all);
    scope_free(scratch);
    return all;
}

void findings_fill(Scope *keep, const Ledger *ledger, const Details *details, Sources *sources,
                   Result *result)
{
    move_explain(ledger->explanation);
    links_explain(ledger->pairing, ledger->explanation);
    size_t count = ledger->pairing->groups.count;
    Role *roles = roles_of(ledger);
    roles_mark_untouched(ledger, sources, roles);
    Publisher publisher = {keep,
                           ledger,
                           attribution_new(ledger, roles),
                           NEW(ledger->scope, const Entry *, count),
                           NEW(ledger->scope, const char *, count),
                           {.scope = ledger->scope}};
    entries_publish(&publisher, result);
    result->findings = gather_findings(&publisher);
    if (sources)
        findings_locate(&publisher, sources, &result->findings);
    result->clusters = clusters_make(&publisher, &result->findings);
    const char *warning = sources && details->has_lines ? sources_warning(sources) : NULL;
    if (warning && result->findings.count)
        VEC_PUSH(keep, result->warnings, warning);
    if (details->has_stacks)
        result->frames = frames_make(&publisher);
}
