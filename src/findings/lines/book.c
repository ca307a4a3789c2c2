#include "findings/lines/book.h"

#include <stdlib.h>

#include "findings/charges.h"
#include "graph/flow.h"

enum { EXPLAINED_PERCENT = 10 }; /* How near its calls must come to a charge, to add up to it. */

typedef VEC(uint32_t) Hosts;

struct LineBook {
    const Carry *carry;
    Blame *blame;
    const LibraryFiles *libraries;
    LineTable **tables; /* By group, once made. */
    /* By group: the library functions that it is charged for, and into which code of the program's
     * was inlined, as a closure or a comparison is into a generic function. */
    Hosts *hosts;
};

static bool holds_own_code(const LineBook *book, const Group *group)
{
    for (size_t i = 0; i < group->member_count; i++)
        for (size_t j = 0; j < group->members[i]->row_count; j++)
            if (!file_is_library(book->libraries, group->members[i]->rows[j].file))
                return true;
    return false;
}

static void find_hosts(LineBook *book)
{
    const Ledger *ledger = book->carry->ledger;
    for (uint32_t group = 0; group < ledger->pairing->groups.count; group++) {
        const Arc *inlet = book->carry->passes[group] ? blame_call(book->blame, group) : NULL;
        if (inlet && holds_own_code(book, ledger->accounts[group].group))
            VEC_PUSH(ledger->scope, book->hosts[inlet->caller], group);
    }
}

LineBook *line_book_new(const Carry *carry, Blame *blame, const LibraryFiles *libraries)
{
    Scope *scope = carry->ledger->scope;
    size_t count = carry->ledger->pairing->groups.count;
    LineBook *book = NEW(scope, LineBook, 1);
    *book = (LineBook){carry, blame, libraries, NEW(scope, LineTable *, count),
                       NEW(scope, Hosts, count)};
    find_hosts(book);
    return book;
}

const LineTable *line_book_table(LineBook *book, uint32_t group)
{
    Scope *scope = book->carry->ledger->scope;
    if (!book->tables[group]) {
        book->tables[group] = NEW(scope, LineTable, 1);
        *book->tables[group] = line_table_of(scope, book->carry, book->libraries, group);
    }
    return book->tables[group];
}

static void add_through(LineChange *change, uint32_t callee, int64_t amount)
{
    change->delta = count_add_capped(change->delta, amount);
    if (count_abs(amount) > count_abs(change->through)) {
        change->callee = callee;
        change->through = amount;
    }
}

/* The cost of a call includes noise and callbacks, so the calls only guide where the charge goes.
 * Lines that went the other way are believed if the calls add up to the charge. */
static void deal_charge(const Charge *charge, const LineCall *calls, size_t count,
                        LineChange *changes)
{
    int direction = count_sign(charge->real);
    int64_t with = 0;
    int64_t against = 0;
    for (size_t i = 0; i < count; i++) {
        with = count_add_capped(with, count_max(0, direction * calls[i].cost));
        against = count_add_capped(against, count_max(0, -direction * calls[i].cost));
    }
    bool adds_up =
        with > against && count_within(with - against, count_abs(charge->real), EXPLAINED_PERCENT);
    Dealer dealer = {count_add_capped(count_abs(charge->real), adds_up ? against : 0),
                     .total = with};
    /* What the lines do not show was called from an unknown line. */
    dealer.amount = adds_up ? dealer.amount : count_min(dealer.amount, with);
    for (size_t i = 0; i < count; i++) {
        int64_t weight = direction * calls[i].cost;
        int64_t part = weight > 0 ? dealer_next(&dealer, weight) : adds_up ? weight : 0;
        add_through(&changes[calls[i].pair], charge->entry_point, direction * part);
    }
}

static void deal_charges(const LineTable *table, const Charges *charges, LineChange *changes)
{
    size_t end = 0;
    for (size_t i = 0; i < charges->count; i++) {
        uint32_t entry_point = charges->items[i].entry_point;
        while (end < table->calls.count && table->calls.items[end].callee < entry_point)
            end++;
        size_t start = end;
        while (end < table->calls.count && table->calls.items[end].callee == entry_point)
            end++;
        if (start < end)
            deal_charge(&charges->items[i], table->calls.items + start, end - start, changes);
    }
}

/* Noise is not known by line, so each line loses the same fraction. */
static int64_t real_part(const Account *account, int64_t change)
{
    int64_t delta = account_delta(account);
    int64_t real = account_open(account);
    return count_abs(real) < count_abs(delta) && count_sign(real) != -count_sign(delta)
               ? count_scale(change, count_abs(real), count_abs(delta))
               : change;
}

static int charge_search(const void *entry_point, const void *charge)
{
    return ORDER(*(const uint32_t *)entry_point, ((const Charge *)charge)->entry_point);
}

/* Takes what the program's lines in a host changed by out of the charge for it, and lists them. */
static void add_hosted(Scope *scope, LineBook *book, uint32_t host, Charges *charges,
                       LineChanges *changes)
{
    const Carry *carry = book->carry;
    uint32_t entry_point = carry->roles[blame_call(book->blame, host)->callee].target;
    Charge *charge = charges->count ? bsearch(&entry_point, charges->items, charges->count,
                                              sizeof(Charge), charge_search)
                                    : NULL;
    const Account *account = &carry->ledger->accounts[host];
    int64_t real = account_open(account);
    if (!charge || count_sign(charge->real) != count_sign(real))
        return;
    int64_t part = count_min(count_abs(charge->real), count_abs(real));
    const LineTable *table = line_book_table(book, host);
    for (const LinePair *pair = table->pairs.items;
         pair && pair < table->pairs.items + table->pairs.count; pair++) {
        if (file_is_library(book->libraries, pair->file))
            continue;
        int64_t delta = count_scale(real_part(account, pair->change), part, count_abs(real));
        VEC_PUSH(scope, *changes, (LineChange){pair, .delta = delta});
        charge->real = count_add_capped(charge->real, -delta);
    }
}

int line_place_order(const void *left, const void *right)
{
    const LinePair *a = ((const LineChange *)left)->pair;
    const LinePair *b = ((const LineChange *)right)->pair;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    Side side = a->line[CANDIDATE] || b->line[CANDIDATE] ? CANDIDATE : BASE;
    return ORDER(a->line[side], b->line[side]);
}

/* One line may have been inlined into several hosts. */
static void join_repeats(LineChanges *changes)
{
    VEC_SORT(*changes, line_place_order);
    size_t kept = 0;
    for (size_t i = 0; i < changes->count; i++) {
        LineChange change = changes->items[i];
        if (kept && line_place_order(&changes->items[kept - 1], &change) == 0) {
            const LineChange *earlier = &changes->items[--kept];
            int64_t delta = count_add_capped(change.delta, earlier->delta);
            change = earlier->through || earlier->pair->line[BASE] > change.pair->line[BASE]
                         ? *earlier
                         : change;
            change.delta = delta;
        }
        changes->items[kept++] = change;
    }
    changes->count = kept;
}

LineChanges line_book_changes(Scope *scope, LineBook *book, uint32_t group)
{
    Charges charges = {0};
    charges_of(scope, book->carry, group, &charges);
    const Account *account = &book->carry->ledger->accounts[group];
    const LineTable *table = line_book_table(book, group);
    LineChanges changes = {0};
    for (size_t i = 0; i < table->pairs.count; i++)
        VEC_PUSH(scope, changes,
                 (LineChange){&table->pairs.items[i],
                              .delta = real_part(account, table->pairs.items[i].change)});
    const Hosts *hosts = &book->hosts[group];
    for (size_t i = 0; i < hosts->count; i++)
        add_hosted(scope, book, hosts->items[i], &charges, &changes);
    if (changes.count)
        deal_charges(table, &charges, changes.items);
    if (hosts->count)
        join_repeats(&changes);
    return changes;
}
