/* Makes an entry of each account that changed, and adds them up. */
#include <stdlib.h>

#include "findings/steps.h"
#include "findings/titles.h"
#include "names/brackets.h"

const char *publisher_keep(Publisher *publisher, const char *string)
{
    if (!string)
        return NULL;
    Slot *slot = table_put(&publisher->kept, (const void *)&string, sizeof string);
    if (!slot->value)
        slot->value = (void *)string_copy(publisher->keep, string);
    return slot->value;
}

const char *publisher_title(Publisher *publisher, uint32_t group)
{
    const Ledger *ledger = publisher->ledger;
    if (!publisher->titles[group]) {
        Scope *scratch = scope_child(ledger->scope);
        const char *key = group_latest(ledger->accounts[group].group)->key;
        publisher->titles[group] = string_copy(ledger->scope, title_of(scratch, key));
        scope_free(scratch);
    }
    return publisher->titles[group];
}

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

static void name_entry(const Group *group, Entry *entry)
{
    const Function *latest = group_latest(group);
    const Function *former = group_former(group);
    entry->name = latest->name;
    entry->key = latest->key;
    entry->file = latest->file;
    entry->base_name = former ? former->name : NULL;
    entry->base_key = former ? former->key : NULL;
}

static void cite_rules(const Ledger *ledger, const Account *account, bool joins_names, Entry *entry)
{
    const Group *group = account->group;
    for (size_t i = 0; i < entry->excuses.count; i++)
        citations_add(ledger->scope, &entry->rules, entry->excuses.items[i].rule);
    if (account->kept_by)
        citations_add(ledger->scope, &entry->rules, &account->kept_by->citation);
    if (group->link)
        citations_add_all(ledger->scope, &entry->rules, &group->link->rules);
    for (size_t i = 0;
         joins_names && !group->link && !group->moves.count && i < group->member_count; i++)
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
    if (group->moves.count && !entry->base_name)
        return moves_shown(&group->moves);
    return joins_names ? cancelled_amount(entry) : 0;
}

static Match match_of(const Group *group, bool joins_names)
{
    if (group->moves.count)
        return MATCH_INLINING;
    if (group->link)
        return group->link->match;
    return group->member_count > 1 || joins_names ? MATCH_NAME : MATCH_NONE;
}

static void complete_entry(const Publisher *publisher, const Account *account)
{
    const Group *group = account->group;
    Entry *entry = account->entry;
    bool joins_names = has_several_spellings(entry);
    name_entry(group, entry);
    entry->is_sure = group->link && group->link->is_sure;
    entry->real = account_real(account);
    entry->renamed = renamed_amount(group, entry, joins_names);
    entry->moved = moves_shown(&group->moves);
    entry->match = match_of(group, joins_names);
    bool is_only_noise = entry->noise && !entry->base_name && !group->moves.count;
    entry->label = entry->real ? LABEL_REAL : is_only_noise ? LABEL_NOISE : LABEL_RENAMED;
    const Ledger *ledger = publisher->ledger;
    cite_rules(ledger, account, joins_names, entry);
    const Rule *library = publisher->attribution->roles[account_index(ledger, account)].library;
    if (entry->real && library)
        citations_add(ledger->scope, &entry->shaped_by, &library->citation);
}

/* Most strings of an entry are its two names, which need no look-up. */
static const char *keep_name(Publisher *publisher, const Entry *from, const Entry *to,
                             const char *name)
{
    return name == from->name        ? to->name
           : name == from->base_name ? to->base_name
                                     : publisher_keep(publisher, name);
}

static void copy_entry(Publisher *publisher, const Entry *from, Entry *to)
{
    Scope *keep = publisher->keep;
    *to = *from;
    to->name = string_copy(keep, from->name);
    to->base_name = string_copy(keep, from->base_name);
    to->key = from->key == from->name ? to->name : string_copy(keep, from->key);
    to->base_key = keep_name(publisher, from, to, from->base_key);
    to->file = publisher_keep(publisher, from->file);
    VEC_COPY(keep, to->rules);
    VEC_COPY(keep, to->near_misses);
    VEC_COPY(keep, to->shaped_by);
    VEC_COPY(keep, to->excuses);
    VEC_COPY(keep, to->rows);
    for (size_t i = 0; i < to->excuses.count; i++)
        to->excuses.items[i].evidence = publisher_keep(publisher, to->excuses.items[i].evidence);
    for (size_t i = 0; i < to->rows.count; i++) {
        EntryRow *row = &to->rows.items[i];
        row->function = keep_name(publisher, from, to, row->function);
        row->file = row->file == from->file ? to->file : publisher_keep(publisher, row->file);
    }
}

static void publish(Publisher *publisher, const Account *account, Entry *entry)
{
    const Ledger *ledger = publisher->ledger;
    uint32_t group = account_index(ledger, account);
    publisher->entries[group] = entry;
    copy_entry(publisher, account->entry, entry);
    const Arc *call = attribution_main_call(publisher->attribution, group);
    if (call) {
        entry->culprit = attribution_culprit(publisher->attribution, group, call);
        entry->culprit.function = publisher_keep(publisher, entry->culprit.function);
    }
    Scope *scratch = scope_child(ledger->scope);
    reason_write(scratch, ledger, account, call ? publisher_title(publisher, call->caller) : NULL,
                 entry);
    entry->reason = string_copy(publisher->keep, entry->reason);
    entry->note = string_copy(publisher->keep, entry->note);
    scope_free(scratch);
}

static int account_order(const void *left, const void *right)
{
    const Account *first = *(Account *const *)left;
    const Account *second = *(Account *const *)right;
    const Entry *a = first->entry;
    const Entry *b = second->entry;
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

/* A history knows a function by its name, and needs its file only where that is not enough. */
static Namesakes namesakes_in(Publisher *publisher, const Build *build)
{
    Namesakes namesakes = {0};
    const Function *functions = build->functions.items;
    for (size_t i = 0; i < build->functions.count; i++) {
        const char *name = functions[i].name;
        if ((i && functions[i - 1].name == name) ||
            (i + 1 < build->functions.count && functions[i + 1].name == name))
            VEC_PUSH(publisher->keep, namesakes,
                     (Namesake){publisher_keep(publisher, name),
                                publisher_keep(publisher, functions[i].file)});
    }
    return namesakes;
}

void entries_publish(Publisher *publisher, Result *result)
{
    const Ledger *ledger = publisher->ledger;
    Accounts listed = {0};
    for (size_t i = 0; i < ledger->active.count; i++) {
        Account *account = ledger->active.items[i];
        if (account->is_changed || account_noise(account)) {
            complete_entry(publisher, account);
            VEC_PUSH(ledger->scope, listed, account);
        }
    }
    VEC_SORT(listed, account_order);
    result->entries.items = NEW(publisher->keep, Entry, listed.count);
    result->entries.count = result->entries.capacity = listed.count;
    for (size_t i = 0; i < listed.count; i++)
        publish(publisher, listed.items[i], &result->entries.items[i]);
    add_up(ledger->scope, ledger->builds, result);
    for (Side side = BASE; side < SIDES; side++)
        result->namesakes[side] = namesakes_in(publisher, &publisher->ledger->builds->sides[side]);
}
