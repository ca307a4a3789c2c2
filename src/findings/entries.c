#include "findings/entries.h"

#include <stdlib.h>

#include "findings/reason.h"
#include "names/brackets.h"

enum { SMALL_GROUP = 4 };

/* Whether its rows are spelled in more than one way, call contexts aside. */
static bool has_several_spellings(const Entry *entry)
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

/* How much of its rows' rises is offset by its rows' falls. */
static int64_t cancelled_amount(const Entry *entry)
{
    int64_t moved[2] = {0, 0};
    for (size_t i = 0; i < entry->rows.count; i++)
        moved[entry->rows.items[i].delta > 0] += count_abs(entry->rows.items[i].delta);
    return count_min(moved[0], moved[1]);
}

/* The cost by which a member exceeds the one of the same name on the other side, if any. */
static int64_t cost_beyond_namesake(const Group *group, const Function *member)
{
    for (size_t i = 0; i < group->member_count; i++)
        if (group->members[i] != member && group->members[i]->identity == member->identity)
            return member->cost - group->members[i]->cost;
    return member->cost;
}

/* The member whose name stands for a side. Where `a` and `b` became `a` and `c`, that is `b` and
 * `c`, even if `a` costs more. In a larger group it is just the dearest. */
static const Function *naming_member(const Account *account, Side side)
{
    const Group *group = account->group;
    const Function *best = account_member(account, side);
    if (group->member_count <= 2 || group->member_count > SMALL_GROUP)
        return best;
    int64_t most = 0;
    for (size_t i = 0; i < group->member_count; i++) {
        int64_t beyond = cost_beyond_namesake(group, group->members[i]);
        if (group->members[i]->side == side && beyond > most) {
            best = group->members[i];
            most = beyond;
        }
    }
    return best;
}

void entry_name(const Account *account, Entry *entry)
{
    const Function *base = naming_member(account, BASE);
    const Function *latest = account->ran[CANDIDATE] ? naming_member(account, CANDIDATE) : base;
    entry->name = latest->name;
    entry->file = latest->file;
    entry->key = latest->key;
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

static int64_t renamed_amount(const Group *group, const Entry *entry, bool joins_names)
{
    if (group->shares.count && !entry->base_name)
        return shares_moved(&group->shares);
    return joins_names ? cancelled_amount(entry) : 0;
}

static Match match_of(const Group *group, bool joins_names)
{
    if (group->shares.count)
        return MATCH_INLINING;
    if (group->link)
        return group->link->match;
    return group->member_count > 1 || joins_names ? MATCH_NAME : MATCH_NONE;
}

static void complete_entry(const Carry *carry, Blame *blame, const Account *account)
{
    const Group *group = account->group;
    Entry *entry = &account->draft->entry;
    bool joins_names = has_several_spellings(entry);
    entry_name(account, entry);
    entry->is_sure = group->link && group->link->is_sure;
    entry->real = account_open(account);
    entry->renamed = renamed_amount(group, entry, joins_names);
    entry->moved = shares_moved(&group->shares);
    entry->match = match_of(group, joins_names);
    bool is_only_noise = entry->noise && !entry->base_name && !group->shares.count;
    entry->label = entry->real ? LABEL_REAL : is_only_noise ? LABEL_NOISE : LABEL_RENAMED;
    cite_rules(carry->ledger, account, joins_names, entry);

    uint32_t index = account_index(carry->ledger, account);
    const Rule *library = carry->roles[index].library;
    if (entry->real && library)
        citations_add(carry->ledger->scope, &entry->shaped_by, &library->citation);
    entry->culprit = blame_culprit(blame, index);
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

static int account_order(const void *left, const void *right)
{
    const Account *first = *(Account *const *)left;
    const Account *second = *(Account *const *)right;
    const Entry *a = &first->draft->entry;
    const Entry *b = &second->draft->entry;
    if (count_abs(a->real) != count_abs(b->real))
        return ORDER(count_abs(b->real), count_abs(a->real));
    int order = strcmp(a->name, b->name);
    order = order ? order : strcmp(a->file, b->file);
    order = order ? order : ORDER(a->delta, b->delta);
    return order ? order : ORDER(first, second);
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

const Entry **entries_publish(Scope *keep, const Carry *carry, Blame *blame, Result *result)
{
    const Ledger *ledger = carry->ledger;
    Accounts listed = {0};
    for (size_t i = 0; i < ledger->drafted.count; i++) {
        Account *account = ledger->drafted.items[i];
        if (account->is_changed || account->draft->entry.noise) {
            complete_entry(carry, blame, account);
            VEC_PUSH(ledger->scope, listed, account);
        }
    }
    VEC_SORT(listed, account_order);

    const Entry **by_group = NEW(ledger->scope, const Entry *, ledger->pairing->groups.count);
    Table kept = {.scope = ledger->scope};
    result->entries.items = NEW(keep, Entry, listed.count);
    result->entries.count = result->entries.capacity = listed.count;
    for (size_t i = 0; i < listed.count; i++) {
        const Account *account = listed.items[i];
        Scope *scratch = scope_child(ledger->scope);
        const Arc *call = blame_call(blame, account_index(ledger, account));
        reason_write(scratch, ledger, account, call ? blame_title(blame, call->caller) : NULL,
                     &account->draft->entry);
        result->entries.items[i] = entry_keep(keep, &kept, account->draft->entry);
        by_group[account_index(ledger, account)] = &result->entries.items[i];
        scope_free(scratch);
    }
    add_up(ledger->scope, ledger->builds, result);
    return by_group;
}
