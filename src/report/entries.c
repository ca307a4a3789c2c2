#include "report/entries.h"

#include <stdlib.h>

#include "names/brackets.h"
#include "report/blame.h"
#include "report/reason.h"

static bool rows_join_names(const Entry *entry)
{
    const char *first = entry->rows.items[0].function;
    size_t length = name_length_without_context(first);
    for (size_t i = 1; i < entry->rows.count; i++) {
        const char *other = entry->rows.items[i].function;
        if (other != first &&
            (name_length_without_context(other) != length || strncmp(first, other, length) != 0))
            return true;
    }
    return false;
}

static int64_t cancelled_amount(const Entry *entry)
{
    int64_t moved[2] = {0, 0};
    for (size_t i = 0; i < entry->rows.count; i++)
        moved[entry->rows.items[i].delta > 0] += count_abs(entry->rows.items[i].delta);
    return count_min(moved[0], moved[1]);
}

/* A name that only one side has says more about a link than one that both have. */
static const Function *changed_member(const Account *account, Side side)
{
    const Group *group = account->group;
    const Function *best = NULL;
    int64_t best_change = 0;
    for (size_t i = 0; group->member_count <= 4 && i < group->member_count; i++) {
        const Function *member = group->members[i];
        int64_t change = member->cost;
        for (size_t j = 0; j < group->member_count; j++)
            change -=
                j != i && group->members[j]->identity == member->identity && group->member_count > 2
                    ? group->members[j]->cost
                    : 0;
        if (member->side == side && change > best_change) {
            best = member;
            best_change = change;
        }
    }
    return best ? best : account_member(account, side);
}

static void name_entry(const Account *account, Entry *entry)
{
    const Function *base = changed_member(account, BASE);

    const Function *latest = changed_member(account, account->ran[CANDIDATE] ? CANDIDATE : BASE);
    entry->name = latest->name;
    entry->file = latest->file;
    entry->key = latest->key;
    entry->is_sure = account->group->link && account->group->link->is_sure;
    if (base && base->name != latest->name) {
        entry->base_name = base->name;
        entry->base_key = base->key;
    }
}

static void cite_rules(const Ledger *ledger, const Account *account, bool joins_names, Entry *entry)
{
    const Group *group = account->group;
    for (size_t i = 0; i < entry->excuses.count; i++)
        citations_add(ledger->scope, &entry->rules, entry->excuses.items[i].rule);
    if (account->draft->kept_by)
        citations_add(ledger->scope, &entry->rules, &account->draft->kept_by->citation);
    if (group->link)
        citations_add_all(ledger->scope, &entry->rules, &group->link->rules);
    for (size_t i = 0;
         joins_names && !group->link && !group->shares.count && i < group->member_count; i++)
        citations_add_all(ledger->scope, &entry->rules, group->members[i]->rewrites);
    for (size_t i = 0; i < group->member_count; i++)
        citations_add_all(ledger->scope, &entry->shaped_by, group->members[i]->rewrites);
    if (group->veto)
        citations_add(ledger->scope, &entry->rules, group->veto);
    if (!entry->real)
        entry->near_misses.count = 0;
}

static void complete_entry(Ledger *ledger, Blame **blame, Account *account)
{
    const Group *group = account->group;
    Entry *entry = &account->draft->entry;
    bool joins_names = rows_join_names(entry);
    name_entry(account, entry);
    entry->real = account_open(account);
    entry->renamed = joins_names ? cancelled_amount(entry) : 0;
    entry->match = group->shares.count                      ? MATCH_INLINING
                   : group->link                            ? group->link->match
                   : group->member_count > 1 || joins_names ? MATCH_NAME
                                                            : MATCH_NONE;
    entry->label = entry->real                                                 ? LABEL_REAL
                   : entry->noise && !entry->base_name && !group->shares.count ? LABEL_NOISE
                                                                               : LABEL_RENAMED;
    cite_rules(ledger, account, joins_names, entry);
    if (entry->real && ledger->builds->has_graph) {
        *blame = *blame ? *blame : blame_new(ledger);
        entry->culprit = blame_find(*blame, account);
    }
}

#define VEC_COPY(scope, vec)                                                                       \
    ((vec).capacity = (vec).count,                                                                 \
     (vec).items = (vec).count ? memcpy(scope_alloc(scope, (vec).count, sizeof *(vec).items),      \
                                        (vec).items, (vec).count * sizeof *(vec).items)            \
                               : NULL)

static const char *keep_string(Scope *keep, Table *kept, const char *string)
{
    if (!string)
        return NULL;
    Slot *slot = table_put(kept, &string, sizeof string);
    if (!slot->value)
        slot->value = (void *)string_copy(keep, string);
    return slot->value;
}

/* Copies an entry out of the work's memory. Rows share their long names, so those are copied once.
 */
static Entry entry_keep(Scope *keep, Table *kept, Entry entry)
{
    const Entry draft = entry;
    entry.name = string_copy(keep, draft.name);
    entry.base_name = string_copy(keep, draft.base_name);
    entry.key = draft.key == draft.name ? entry.name : string_copy(keep, draft.key);
    entry.base_key =
        draft.base_key == draft.base_name ? entry.base_name : string_copy(keep, draft.base_key);
    entry.file = keep_string(keep, kept, entry.file);
    entry.culprit.function = keep_string(keep, kept, entry.culprit.function);
    entry.reason = string_copy(keep, entry.reason);
    entry.note = string_copy(keep, entry.note);
    VEC_COPY(keep, entry.rules);
    VEC_COPY(keep, entry.near_misses);
    VEC_COPY(keep, entry.shaped_by);
    VEC_COPY(keep, entry.excuses);
    VEC_COPY(keep, entry.rows);
    for (size_t i = 0; i < entry.excuses.count; i++)
        entry.excuses.items[i].evidence = keep_string(keep, kept, entry.excuses.items[i].evidence);
    for (size_t i = 0; i < entry.rows.count; i++) {
        const char *function = entry.rows.items[i].function;
        entry.rows.items[i].function = function == draft.name ? entry.name
                                       : function == draft.base_name
                                           ? entry.base_name
                                           : keep_string(keep, kept, function);
        entry.rows.items[i].file = keep_string(keep, kept, entry.rows.items[i].file);
    }
    return entry;
}

static int entry_order(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    if (count_abs(a->real) != count_abs(b->real))
        return ORDER(count_abs(b->real), count_abs(a->real));
    int order = strcmp(a->name, b->name);
    order = order ? order : strcmp(a->file, b->file);
    order = order ? order : ORDER(a->delta, b->delta);
    return order ? order : strcmp(a->reason, b->reason);
}

static void add_up(Scope *work, const Builds *builds, Result *result)
{
    Totals *totals = &result->totals;
    *totals = (Totals){{builds->sides[BASE].total, builds->sides[CANDIDATE].total},
                       .delta = builds->delta,
                       .unlisted = builds->delta};
    bool fits = true;
    int64_t listed = 0;
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        fits &= count_add(entry->real > 0 ? &totals->slower : &totals->faster, entry->real) &&
                count_add(&totals->noise, entry->noise) &&
                count_add(&totals->renamed, entry->renamed) && count_add(&listed, entry->delta);
        for (size_t j = 0; j < entry->excuses.count; j++)
            if (entry->excuses.items[j].grade == GRADE_PRESUMED)
                fits &= count_add(&totals->presumed, entry->excuses.items[j].amount);
    }
    totals->real = totals->slower + totals->faster;
    int64_t judged = totals->real;
    if (!fits || !count_add(&totals->unlisted, -listed) || !count_add(&judged, totals->unlisted))
        scope_fail_at(work, result->inputs.items[0].path, 0,
                      "the counts are too large: a sum of the changes overflows 64 bits");
}

void entries_publish(Scope *keep, Ledger *ledger, Result *result)
{
    Blame *blame = NULL;
    Table kept = {.scope = ledger->scope};
    for (size_t i = 0; i < ledger->drafted.count; i++) {
        Account *account = ledger->drafted.items[i];
        if (!account->is_changed && !account->draft->entry.noise)
            continue;
        complete_entry(ledger, &blame, account);
        Scope *scratch = scope_child(ledger->scope);
        reason_write(scratch, ledger->builds, account, &account->draft->entry);
        VEC_PUSH(keep, result->entries, entry_keep(keep, &kept, account->draft->entry));
        scope_free(scratch);
    }
    VEC_SORT(result->entries, entry_order);
    add_up(ledger->scope, ledger->builds, result);
}
