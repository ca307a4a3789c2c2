#include "noise/ledger.h"

#include <stdlib.h>

typedef struct {
    FunctionRow row;
    Side side;
} SidedRow;

typedef VEC(SidedRow) SidedRows;

/* A quick test that is true for most groups: one function, with the same rows on both sides. */
static bool rows_are_same(const Group *group)
{
    if (group->member_count != 2 || group->moves.count || group->given.count || group->link)
        return false;
    const Function *base = group->members[0];
    const Function *candidate = group->members[1];
    bool same = base->row_count == candidate->row_count;
    for (size_t i = 0; same && i < base->row_count; i++)
        same = base->rows[i].cost == candidate->rows[i].cost &&
               base->rows[i].file == candidate->rows[i].file &&
               base->rows[i].spelled == candidate->rows[i].spelled;
    return same;
}

/* Adds the function's rows, or the slice of each that lies between two points of its cost. */
static void add_rows(Scope *scope, SidedRows *rows, const Function *function, int64_t from,
                     int64_t to)
{
    bool is_whole = from == 0 && to == function->cost;
    for (size_t i = 0; i < function->row_count; i++) {
        FunctionRow row = function->rows[i];
        if (!is_whole) {
            row.cost = count_scale(row.cost, to, function->cost) -
                       count_scale(row.cost, from, function->cost);
            row.calls = count_scale(row.calls, to, function->cost) -
                        count_scale(row.calls, from, function->cost);
        }
        if (row.cost || is_whole)
            VEC_PUSH(scope, *rows, (SidedRow){row, function->side});
    }
}

static int sided_order(const void *left, const void *right)
{
    const SidedRow *a = left;
    const SidedRow *b = right;
    if (a->row.file != b->row.file)
        return strcmp(a->row.file, b->row.file);
    if (a->row.spelled != b->row.spelled)
        return strcmp(a->row.spelled, b->row.spelled);
    if (a->side != b->side)
        return ORDER(a->side, b->side);
    return a->row.cost != b->row.cost ? ORDER(b->row.cost, a->row.cost)
                                      : ORDER(b->row.calls, a->row.calls);
}

/* Rows that look alike on both sides are matched largest with largest. */
static void join_alike(Scope *scope, const SidedRow *alike, size_t count, Entry *entry)
{
    size_t bases = 0;
    while (bases < count && alike[bases].side == BASE)
        bases++;
    for (size_t i = 0; i < bases || bases + i < count; i++) {
        const SidedRow *of[SIDES] = {i < bases ? &alike[i] : NULL,
                                     bases + i < count ? &alike[bases + i] : NULL};
        EntryRow row = {.function = alike->row.spelled, alike->row.file};
        for (Side side = BASE; side < SIDES; side++) {
            row.cost[side] = (MaybeCount){of[side] ? of[side]->row.cost : 0, of[side] != NULL};
            row.calls[side] = count_known(of[side] ? of[side]->row.calls : 0);
        }
        VEC_PUSH(scope, entry->rows, row);
    }
}

static bool is_only_on(const EntryRow *row, Side side)
{
    return row->cost[side].known && !row->cost[side_other(side)].known;
}

/* A row under one name is paired if the other side has the same file under another. */
static void pair_within_file(EntryRow *rows, size_t count)
{
    const char *lone[SIDES] = {NULL, NULL};
    for (size_t i = 0; i < count; i++)
        for (Side side = BASE; side < SIDES; side++)
            lone[side] = is_only_on(&rows[i], side) ? rows[i].function : lone[side];
    for (size_t i = 0; lone[BASE] && lone[CANDIDATE] && i < count; i++)
        rows[i].cost[BASE].known = rows[i].cost[CANDIDATE].known = true;
}

/* The largest lone rows of the two sides are the function's own file, under two names. */
static void pair_largest(Entry *entry)
{
    EntryRow *largest[SIDES] = {NULL, NULL};
    for (size_t i = 0; i < entry->rows.count; i++) {
        EntryRow *row = &entry->rows.items[i];
        for (Side side = BASE; side < SIDES; side++)
            if (is_only_on(row, side) &&
                (!largest[side] || row->cost[side].value > largest[side]->cost[side].value))
                largest[side] = row;
    }
    if (largest[BASE] && largest[CANDIDATE])
        largest[BASE]->cost[CANDIDATE].known = largest[CANDIDATE]->cost[BASE].known = true;
}

static void pair_lone_rows(Entry *entry)
{
    EntryRow *rows = entry->rows.items;
    for (size_t start = 0, end = 0; start < entry->rows.count; start = end) {
        while (end < entry->rows.count && rows[end].file == rows[start].file)
            end++;
        pair_within_file(rows + start, end - start);
    }
    pair_largest(entry);
}

/* Sets the delta. A row that a cut table lacks may cost up to the cut-off there, so only the rest
 * of its change is certain. */
static void settle_row(const Builds *builds, EntryRow *row)
{
    row->delta = row->cost[CANDIDATE].value - row->cost[BASE].value;
    for (Side side = BASE; side < SIDES; side++) {
        const Build *build = &builds->sides[side];
        if (!builds->is_diff && !row->cost[side].known && build->is_cut)
            row->delta =
                count_sign(row->delta) * count_max(0, count_abs(row->delta) - build->cut_off);
        else
            row->cost[side].known = !builds->is_diff;
        row->calls[side].known = builds->has_graph;
    }
}

static int row_order(const void *left, const void *right)
{
    const EntryRow *a = left;
    const EntryRow *b = right;
    if (count_abs(a->delta) != count_abs(b->delta))
        return ORDER(count_abs(b->delta), count_abs(a->delta));
    int order = strcmp(a->function, b->function);
    order = order ? order : strcmp(a->file, b->file);
    order = order ? order : ORDER(a->delta, b->delta);
    return order ? order : ORDER(b->cost[BASE].value, a->cost[BASE].value);
}

/* Where the work that it gave away ends, and what stays with it begins. */
static int64_t given_by(const Group *group, const Function *member)
{
    int64_t given = 0;
    for (size_t i = 0; i < group->given.count; i++)
        given += group->given.items[i].function == member ? group->given.items[i].amount : 0;
    return given;
}

static int spelling_order(const void *left, const void *right)
{
    return strcmp(((const EntryRow *)left)->function, ((const EntryRow *)right)->function);
}

/* A function that went to another file at the same cost, as when a file is split, did not change.
 */
static bool only_changed_files(const Builds *builds, const Group *group, Entry *entry)
{
    if (entry->delta || builds->is_diff || builds->sides[BASE].is_cut ||
        builds->sides[CANDIDATE].is_cut || group->link || group->moves.count || group->given.count)
        return false;
    VEC_SORT(entry->rows, spelling_order);
    int64_t sum = 0;
    for (size_t i = 0; i < entry->rows.count; i++) {
        if (sum && spelling_order(&entry->rows.items[i - 1], &entry->rows.items[i]))
            return false;
        sum += entry->rows.items[i].delta;
    }
    return true;
}

/* Sets the entry's rows and delta, and says whether any row changed. */
static bool rows_fill(Scope *scope, const Builds *builds, const Group *group, Entry *entry)
{
    Scope *scratch = scope_child(scope);
    SidedRows rows = {0};
    for (size_t i = 0; i < group->member_count; i++)
        add_rows(scratch, &rows, group->members[i], given_by(group, group->members[i]),
                 group->members[i]->cost);
    for (size_t i = 0; i < group->moves.count; i++) {
        const Move *move = &group->moves.items[i];
        add_rows(scratch, &rows, move->function, move->start, move->start + move->amount);
    }
    VEC_SORT(rows, sided_order);
    for (size_t start = 0, end = 0; start < rows.count; start = end) {
        while (end < rows.count && rows.items[end].row.file == rows.items[start].row.file &&
               rows.items[end].row.spelled == rows.items[start].row.spelled)
            end++;
        join_alike(scope, rows.items + start, end - start, entry);
    }
    scope_free(scratch);
    pair_lone_rows(entry);
    bool is_changed = false;
    for (size_t i = 0; i < entry->rows.count; i++) {
        settle_row(builds, &entry->rows.items[i]);
        entry->delta += entry->rows.items[i].delta;
        is_changed |= entry->rows.items[i].delta != 0;
    }
    is_changed = is_changed && !only_changed_files(builds, group, entry);
    VEC_SORT(entry->rows, row_order);
    return is_changed;
}

Account *ledger_account(const Ledger *ledger, const Function *function)
{
    return &ledger->accounts[pairing_group_of(ledger->pairing, ledger->builds, function)];
}

Entry *ledger_entry(Ledger *ledger, Account *account)
{
    if (!account->entry) {
        account->entry = NEW(ledger->scope, Entry, 1);
        account->is_changed =
            rows_fill(ledger->scope, ledger->builds, account->group, account->entry);
        VEC_PUSH(ledger->scope, ledger->active, account);
    }
    return account->entry;
}

void ledger_open(Ledger *ledger)
{
    Functions changed = {0};
    ledger->accounts = NEW(ledger->scope, Account, ledger->pairing->groups.count);
    for (size_t i = 0; i < ledger->pairing->groups.count; i++) {
        Account *account = &ledger->accounts[i];
        const Group *group = account->group = &ledger->pairing->groups.items[i];
        if (rows_are_same(group))
            continue;
        ledger_entry(ledger, account);
        for (size_t j = 0; j < group->member_count; j++)
            VEC_PUSH(ledger->scope, changed, group->members[j]);
    }
    ledger->changed = finder_new(ledger->scope, ledger->rules->set, changed);
}

Finder *ledger_finder(Ledger *ledger)
{
    if (!ledger->everything)
        ledger->everything = finder_of_builds(ledger->scope, ledger->rules->set, ledger->builds);
    return ledger->everything;
}

Accounts ledger_accounts(Ledger *ledger, Hits hits)
{
    Accounts accounts = {0};
    ledger->visits++;
    for (size_t i = 0; i < hits.count; i++) {
        Account *account = ledger_account(ledger, hits.items[i].function);
        if (ledger_visit(ledger, account))
            VEC_PUSH(ledger->scope, accounts, account);
    }
    return accounts;
}

Accounts ledger_find(Ledger *ledger, const Patterns *patterns)
{
    return patterns->count ? ledger_accounts(ledger, finder_find(ledger_finder(ledger), patterns))
                           : (Accounts){0};
}

Accounts ledger_select(Ledger *ledger, const Rule *rule)
{
    return ledger_accounts(ledger, finder_select(ledger_finder(ledger), rule));
}
