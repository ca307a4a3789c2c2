#include "report/lines.h"

#include <stdlib.h>

#include "graph/flow.h"
#include "report/charges.h"
#include "report/entries.h"
#include "report/lines_table.h"
#include "report/source_text.h"

enum {
    SMALLEST_LINE_PART = 100, /* A line under this fraction of the largest is not listed. */
    MOST_LINES_ALIKE = 10,    /* Of one tier, in one direction. */
    EXPLAINED_PERCENT = 10,   /* How near its calls must come to a charge, to add up to it. */
};

/* How likely the reader is to be able to edit a file, most likely first. */
typedef enum { TIER_CHECKED_OUT, TIER_PROGRAM, TIER_LIBRARY, TIERS } FileTier;

typedef VEC(uint32_t) Hosts;

struct Locator {
    Scope *keep;
    const Carry *carry;
    LibraryFiles libraries;
    SourceTexts *texts; /* NULL without --source. */
    LineTable **tables; /* By group, once made. */
    Blame *blame;
    /* By group: the library functions that it is charged for, and into which code of the program's
     * was inlined, as a closure or a comparison is into a generic function. */
    Hosts *hosts;
    Table kept_files;
};

typedef struct {
    const LinePair *pair;
    int64_t delta;
    uint32_t callee; /* The entry point with the largest part of that... */
    int64_t through; /* ...and the part. */
    FileTier tier;
    bool is_against; /* It went the other way than the finding. */
} LineChange;

typedef VEC(LineChange) LineChanges;

static bool holds_own_code(const Locator *locator, const Group *group)
{
    for (size_t i = 0; i < group->member_count; i++)
        for (size_t j = 0; j < group->members[i]->row_count; j++)
            if (!file_is_library(&locator->libraries, group->members[i]->rows[j].file))
                return true;
    return false;
}

static void find_hosts(Locator *locator)
{
    const Ledger *ledger = locator->carry->ledger;
    for (uint32_t group = 0; group < ledger->pairing->groups.count; group++) {
        const Arc *inlet = locator->carry->passes[group] ? blame_call(locator->blame, group) : NULL;
        if (inlet && holds_own_code(locator, ledger->accounts[group].group))
            VEC_PUSH(ledger->scope, locator->hosts[inlet->caller], group);
    }
}

Locator *locator_new(Scope *keep, Ledger *ledger, const Carry *carry, Blame *blame,
                     const char *source)
{
    Scope *scope = ledger->scope;
    size_t count = ledger->pairing->groups.count;
    Locator *locator = NEW(scope, Locator, 1);
    *locator = (Locator){keep,
                         carry,
                         library_files_of(ledger),
                         .tables = NEW(scope, LineTable *, count),
                         .blame = blame,
                         .hosts = NEW(scope, Hosts, count),
                         .kept_files.scope = scope};
    if (source)
        locator->texts = source_texts_new(scope, &locator->libraries, source);
    find_hosts(locator);
    return locator;
}

static const LineTable *table_of(Locator *locator, uint32_t group)
{
    Scope *scope = locator->carry->ledger->scope;
    if (!locator->tables[group]) {
        locator->tables[group] = NEW(scope, LineTable, 1);
        *locator->tables[group] = line_table_of(scope, locator->carry, &locator->libraries, group);
    }
    return locator->tables[group];
}

static FileTier tier_of(Locator *locator, const char *file)
{
    if (file_is_library(&locator->libraries, file))
        return TIER_LIBRARY;
    return locator->texts && source_texts_path(locator->texts, file) ? TIER_CHECKED_OUT
                                                                     : TIER_PROGRAM;
}

static const char *file_shown(Locator *locator, const char *file)
{
    const char *path = locator->texts ? source_texts_path(locator->texts, file) : NULL;
    Slot *slot = table_put_string(&locator->kept_files, path ? path : file);
    if (!slot->value)
        slot->value = (void *)string_copy(locator->keep, slot->key);
    return slot->value;
}

static ChangedLine line_shown(Locator *locator, const LinePair *pair, int64_t delta)
{
    FileTier own = locator->texts ? TIER_CHECKED_OUT : TIER_PROGRAM;
    ChangedLine line = {file_shown(locator, pair->file), pair->line[CANDIDATE], pair->line[BASE],
                        delta, .is_own = tier_of(locator, pair->file) == own};
    if (locator->texts)
        source_texts_quote(locator->keep, locator->texts, pair->file, &line);
    return line;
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
static void add_hosted(Scope *scope, Locator *locator, uint32_t host, Charges *charges,
                       LineChanges *changes)
{
    const Carry *carry = locator->carry;
    uint32_t entry_point = carry->roles[blame_call(locator->blame, host)->callee].target;
    Charge *charge = charges->count ? bsearch(&entry_point, charges->items, charges->count,
                                              sizeof(Charge), charge_search)
                                    : NULL;
    const Account *account = &carry->ledger->accounts[host];
    int64_t real = account_open(account);
    if (!charge || count_sign(charge->real) != count_sign(real))
        return;
    int64_t part = count_min(count_abs(charge->real), count_abs(real));
    const LineTable *table = table_of(locator, host);
    for (const LinePair *pair = table->pairs.items;
         pair && pair < table->pairs.items + table->pairs.count; pair++) {
        if (file_is_library(&locator->libraries, pair->file))
            continue;
        int64_t delta = count_scale(real_part(account, pair->change), part, count_abs(real));
        VEC_PUSH(scope, *changes, (LineChange){pair, .delta = delta});
        charge->real = count_add_capped(charge->real, -delta);
    }
}

static int place_order(const void *left, const void *right)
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
    VEC_SORT(*changes, place_order);
    size_t kept = 0;
    for (size_t i = 0; i < changes->count; i++) {
        LineChange change = changes->items[i];
        if (kept && place_order(&changes->items[kept - 1], &change) == 0) {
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

static int list_order(const LineChange *a, const LineChange *b)
{
    return a->tier != b->tier ? ORDER(a->tier, b->tier) : ORDER(a->is_against, b->is_against);
}

static int change_order(const void *left, const void *right)
{
    const LineChange *a = left;
    const LineChange *b = right;
    int order = list_order(a, b);
    order = order ? order : ORDER(count_abs(b->delta), count_abs(a->delta));
    return order ? order : place_order(a, b);
}

static int size_order(const void *left, const void *right)
{
    const LineChange *a = left;
    const LineChange *b = right;
    int order = ORDER(count_abs(a->delta), count_abs(b->delta));
    return order || a->pair->file == b->pair->file ? order : strcmp(a->pair->file, b->pair->file);
}

/* An optimiser often puts an instruction on another line of the same file than it did before. */
static void cancel_opposites(LineChanges *changes)
{
    VEC_SORT(*changes, size_order);
    for (size_t start = 0, end = 0; start < changes->count; start = end) {
        int64_t balance = 0;
        for (; end < changes->count && !size_order(&changes->items[start], &changes->items[end]);
             end++)
            balance += count_sign(changes->items[end].delta);
        for (size_t i = start; !balance && i < end; i++)
            changes->items[i].delta = 0;
    }
}

/* In Rust and C++ most of an edit's cost can be on the lines of inlined library code. The program's
 * lines are then what shows where the edit is, so they are measured only against each other. */
static void keep_notable(Locator *locator, int direction, LineChanges *changes)
{
    cancel_opposites(changes);
    int64_t largest[TIERS] = {0};
    for (size_t i = 0; i < changes->count; i++) {
        LineChange *change = &changes->items[i];
        change->tier = change->delta ? tier_of(locator, change->pair->file) : TIER_LIBRARY;
        change->is_against = count_sign(change->delta) != direction;
        for (FileTier tier = change->tier; tier < TIERS; tier++)
            largest[tier] = count_max(largest[tier], count_abs(change->delta));
    }
    size_t kept = 0;
    for (size_t i = 0; i < changes->count; i++)
        if (count_abs(changes->items[i].delta) >
            largest[changes->items[i].tier] / SMALLEST_LINE_PART)
            changes->items[kept++] = changes->items[i];
    changes->count = kept;
    VEC_SORT(*changes, change_order);
}

static const char *callee_of(const Locator *locator, const LineChange *change)
{
    if (count_sign(change->through) != count_sign(change->delta) ||
        count_abs(change->through) <= count_abs(change->delta) / 2)
        return NULL;
    Entry names = {0};
    entry_name(&locator->carry->ledger->accounts[change->callee], &names);
    return string_copy(locator->keep, names.key);
}

static void locate_start(Locator *locator, const Account *account, Finding *finding)
{
    const Function *function = account_member(account, CANDIDATE);
    if (function && function->line)
        finding->start =
            line_shown(locator, &(LinePair){function->file, .line[CANDIDATE] = function->line}, 0);
    Entry names = {0};
    entry_name(account, &names);
    finding->file = file_shown(locator, names.file);
}

static LineChanges changes_of(Scope *scope, Locator *locator, uint32_t group, Charges *charges)
{
    const Account *account = &locator->carry->ledger->accounts[group];
    const LineTable *table = table_of(locator, group);
    LineChanges changes = {0};
    for (size_t i = 0; i < table->pairs.count; i++)
        VEC_PUSH(scope, changes,
                 (LineChange){&table->pairs.items[i],
                              .delta = real_part(account, table->pairs.items[i].change)});
    const Hosts *hosts = &locator->hosts[group];
    for (size_t i = 0; i < hosts->count; i++)
        add_hosted(scope, locator, hosts->items[i], charges, &changes);
    if (changes.count)
        deal_charges(table, charges, changes.items);
    if (hosts->count)
        join_repeats(&changes);
    return changes;
}

void locate_finding(Locator *locator, uint32_t group, Finding *finding)
{
    Scope *scratch = scope_child(locator->carry->ledger->scope);
    Charges charges = {0};
    charges_of(scratch, locator->carry, group, &charges);
    LineChanges changes = changes_of(scratch, locator, group, &charges);
    keep_notable(locator, count_sign(finding->real), &changes);
    for (size_t i = 0; i < changes.count; i++) {
        const LineChange *change = &changes.items[i];
        if (i >= MOST_LINES_ALIKE && list_order(change - MOST_LINES_ALIKE, change) == 0)
            continue;
        ChangedLine line = line_shown(locator, change->pair, change->delta);
        line.callee = callee_of(locator, change);
        VEC_PUSH(locator->keep, finding->lines, line);
    }
    locate_start(locator, &locator->carry->ledger->accounts[group], finding);
    scope_free(scratch);
}

ChangedLine locate_call(Locator *locator, const Arc *arc)
{
    const Carry *carry = locator->carry;
    const LineTable *table = table_of(locator, arc->caller);
    int direction = count_sign(carry->calls[arc_index(carry->graph, arc)]);
    const LineCall *most = NULL;
    for (size_t i = 0; i < table->calls.count; i++) {
        const LineCall *call = &table->calls.items[i];
        if (call->callee == carry->roles[arc->callee].target &&
            direction * call->calls > (most ? direction * most->calls : 0))
            most = call;
    }
    return most ? line_shown(locator, &table->pairs.items[most->pair], most->cost)
                : (ChangedLine){0};
}

const char *locator_warning(const Locator *locator)
{
    if (!locator->libraries.has_own_lines)
        return "the input has no line numbers for the program's own code; lines need raw profiles "
               "of a build with debug information";
    return locator->texts && source_texts_are_lost(locator->texts)
               ? "the --source folder does not hold the files that the candidate was built from"
               : NULL;
}
