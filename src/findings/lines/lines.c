#include "findings/lines/lines.h"

#include "base/sort.h"
#include "findings/lines/profiled.h"

enum {
    /* Lines are found for the largest findings in each direction, down to a part of the first. */
    MOST_LOCATED = 25,
    SMALLEST_LOCATED_PART = 100,

    SMALLEST_LINE_PART = 100, /* A line under this fraction of the largest is not listed. */
    MOST_LINES_ALIKE = 10,    /* Of one tier, in one direction. */
    EXPLAINED_PERCENT = 10,   /* How near its calls must come to a charge, to add up to it. */
};

/* How likely the reader is to be able to edit a file, most likely first. */
typedef enum { TIER_CHECKED_OUT, TIER_PROGRAM, TIER_LIBRARY, TIERS } FileTier;

/* How much of a finding's change arose on one line: in its own cost, in the libraries that it
 * calls, and as the program's code that was inlined into those libraries. */
typedef struct {
    const LinePair *pair;
    int64_t delta;
    uint32_t callee; /* The entry point with the largest part of that... */
    int64_t through; /* ...and the part. */

    /* Set when the lines are ranked. */
    FileTier tier;
    bool is_against; /* It went the other way than the finding. */
    bool is_brace;
} LineChange;

typedef VEC(LineChange) LineChanges;

typedef VEC(uint32_t) Hosts;

/* It lives in the ledger's scope, and aligns each group's lines once. */
typedef struct {
    Publisher *publisher;
    const Ledger *ledger;
    const Attribution *attribution;
    Sources *files;
    LineTable **tables; /* By group, once made. */
    /* By group: the library functions that it is charged for, and into which code of the program's
     * was inlined, as a closure or a comparison is into a generic function. */
    Hosts *hosts;
} Locator;

static bool holds_own_code(const Locator *locator, const Group *group)
{
    Scope *scratch = scope_child(locator->ledger->scope);
    bool holds = group_own_lines(scratch, locator->files, group, BASE).count ||
                 group_own_lines(scratch, locator->files, group, CANDIDATE).count;
    scope_free(scratch);
    return holds;
}

static Locator *locator_new(Publisher *publisher, Sources *files)
{
    const Ledger *ledger = publisher->ledger;
    const Attribution *attribution = publisher->attribution;
    size_t count = ledger->pairing->groups.count;
    Locator *locator = NEW(ledger->scope, Locator, 1);
    *locator = (Locator){publisher,
                         ledger,
                         attribution,
                         files,
                         NEW(ledger->scope, LineTable *, count),
                         NEW(ledger->scope, Hosts, count)};
    for (uint32_t group = 0; group < count; group++) {
        const Arc *call = attribution_passes(attribution, group)
                              ? attribution_main_call(attribution, group)
                              : NULL;
        if (call && attribution->roles[group].kind != ROLE_UNTOUCHED &&
            holds_own_code(locator, ledger->accounts[group].group))
            VEC_PUSH(ledger->scope, locator->hosts[call->caller], group);
    }
    return locator;
}

static const LineTable *table_of(Locator *locator, uint32_t group)
{
    Scope *scope = locator->ledger->scope;
    if (!locator->tables[group]) {
        locator->tables[group] = NEW(scope, LineTable, 1);
        *locator->tables[group] = line_table_of(scope, locator->attribution, locator->files, group);
    }
    return locator->tables[group];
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
static void place_charge(const Charge *charge, const LineCall *calls, size_t count,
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
    Apportioner apportioner = {count_add_capped(count_abs(charge->real), adds_up ? against : 0),
                               .total = with};
    /* What the lines do not show was called from an unknown line. */
    apportioner.amount = adds_up ? apportioner.amount : count_min(apportioner.amount, with);
    for (size_t i = 0; i < count; i++) {
        int64_t weight = direction * calls[i].cost;
        int64_t part = weight > 0 ? apportion(&apportioner, weight) : adds_up ? weight : 0;
        add_through(&changes[calls[i].pair], charge->entry_point, direction * part);
    }
}

/* Some functions are looked through, and what they call is charged in their place. */
static void place_behind(Scope *scope, const Attribution *attribution, const LineTable *table,
                         const Charge *charge, LineChange *changes)
{
    VEC(LineCall) calls = {0};
    for (size_t i = 0; i < table->calls.count; i++) {
        uint32_t callee = table->calls.items[i].callee;
        if (attribution_passes(attribution, callee) &&
            graph_find(attribution->graph, callee, charge->entry_point))
            VEC_PUSH(scope, calls, table->calls.items[i]);
    }
    place_charge(charge, calls.items, calls.count, changes);
}

static void place_charges(Scope *scope, const Attribution *attribution, const LineTable *table,
                          const Charges *charges, LineChange *changes)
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
            place_charge(&charges->items[i], table->calls.items + start, end - start, changes);
        else
            place_behind(scope, attribution, table, &charges->items[i], changes);
    }
}

/* Noise is not known by line, so each line loses the same fraction. */
static int64_t real_part(const Account *account, int64_t change)
{
    int64_t delta = account_delta(account);
    int64_t real = account_real(account);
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
    const Arc *call = attribution_main_call(locator->attribution, host);
    uint32_t entry_point = locator->attribution->roles[call->callee].target;
    Charge *charge = charges->count ? bsearch(&entry_point, charges->items, charges->count,
                                              sizeof(Charge), charge_search)
                                    : NULL;
    const Account *account = &locator->ledger->accounts[host];
    int64_t real = account_real(account);
    if (!charge || count_sign(charge->real) != count_sign(real))
        return;
    int64_t part = count_min(count_abs(charge->real), count_abs(real));
    const LineTable *table = table_of(locator, host);
    for (const LinePair *pair = table->pairs.items;
         pair && pair < table->pairs.items + table->pairs.count; pair++) {
        if (source_is_library(locator->files, pair->file))
            continue;
        int64_t delta = count_scale(real_part(account, pair->change), part, count_abs(real));
        VEC_PUSH(scope, *changes, (LineChange){pair, .delta = delta});
        charge->real = count_add_capped(charge->real, -delta);
    }
}

static int line_place_order(const void *left, const void *right)
{
    const LinePair *a = ((const LineChange *)left)->pair;
    const LinePair *b = ((const LineChange *)right)->pair;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    Side side = a->line[CANDIDATE] || b->line[CANDIDATE] ? CANDIDATE : BASE;
    return ORDER(a->line[side], b->line[side]);
}

/* One line may have been inlined into several hosts. Of its copies, the one that calls a library
 * stands for all, or else the one that the base has. */
static void change_add(void *into, const void *item)
{
    LineChange *sum = into;
    const LineChange *change = item;
    int64_t delta = count_add_capped(sum->delta, change->delta);
    if (!sum->through && (change->through || change->pair->line[BASE] > sum->pair->line[BASE]))
        *sum = *change;
    sum->delta = delta;
}

static LineChanges changes_of(Scope *scope, Locator *locator, uint32_t group)
{
    Charges charges = {0};
    attribution_charges(scope, locator->attribution, group, &charges);
    const Account *account = &locator->ledger->accounts[group];
    const LineTable *table = table_of(locator, group);
    LineChanges changes = {0};
    for (size_t i = 0; i < table->pairs.count; i++)
        VEC_PUSH(scope, changes,
                 (LineChange){&table->pairs.items[i],
                              .delta = real_part(account, table->pairs.items[i].change)});
    const Hosts *hosts = &locator->hosts[group];
    for (size_t i = 0; i < hosts->count; i++)
        add_hosted(scope, locator, hosts->items[i], &charges, &changes);
    if (changes.count)
        place_charges(scope, locator->attribution, table, &charges, changes.items);
    if (hosts->count)
        VEC_SORT_MERGE(changes, line_place_order, change_add);
    return changes;
}

static FileTier tier_of(const Locator *locator, const char *file)
{
    if (source_is_library(locator->files, file))
        return TIER_LIBRARY;
    return sources_path(locator->files, file) ? TIER_CHECKED_OUT : TIER_PROGRAM;
}

static ChangedLine line_shown(const Locator *locator, const LinePair *pair, int64_t delta)
{
    ChangedLine line = {pair->file, pair->line[CANDIDATE], pair->line[BASE], .delta = delta};
    line.is_edited = pair->is_edited;
    line.function = sources_function_key(locator->publisher->keep, locator->files, pair->function);
    sources_describe(locator->publisher->keep, locator->files, pair->base_file, &line);
    line.file = publisher_keep(locator->publisher, line.file);
    return line;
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
    order = order ? order : ORDER(a->is_brace, b->is_brace);
    order = order ? order : ORDER(count_abs(b->delta), count_abs(a->delta));
    return order ? order : line_place_order(a, b);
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

static bool is_brace(const Locator *locator, const LinePair *pair)
{
    return pair->line[CANDIDATE]
               ? sources_is_brace(locator->files, pair->file, CANDIDATE, pair->line[CANDIDATE])
               : sources_is_brace(locator->files, pair->base_file, BASE, pair->line[BASE]);
}

/* A compiler charges braces for a function's entry and exit, which tells nobody what to change. */
static void drop_leading_braces(LineChanges *changes)
{
    bool is_leading = true;
    VEC_KEEP_IF(*changes, change, !(is_leading &= change->is_brace));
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
    VEC_KEEP_IF(*changes, change,
                count_abs(change->delta) > largest[change->tier] / SMALLEST_LINE_PART);
    for (size_t i = 0; i < changes->count; i++)
        changes->items[i].is_brace = is_brace(locator, changes->items[i].pair);
    VEC_SORT(*changes, change_order);
    drop_leading_braces(changes);
}

static const char *callee_of(const Locator *locator, const LineChange *change)
{
    if (count_sign(change->through) != count_sign(change->delta) ||
        count_abs(change->through) <= count_abs(change->delta) / 2)
        return NULL;
    const Group *callee = locator->ledger->accounts[change->callee].group;
    return publisher_keep(locator->publisher, group_latest(callee)->key);
}

/* The caller's line from which the calls along an arc changed most. */
static ChangedLine locate_call(Locator *locator, const Arc *arc)
{
    const LineTable *table = table_of(locator, arc->caller);
    int direction = count_sign(attributed_calls(locator->attribution, arc));
    const LineCall *most = NULL;
    for (size_t i = 0; i < table->calls.count; i++) {
        const LineCall *call = &table->calls.items[i];
        if (call->callee == locator->attribution->roles[arc->callee].target &&
            direction * call->calls > (most ? direction * most->calls : 0))
            most = call;
    }
    return most ? line_shown(locator, &table->pairs.items[most->pair], most->cost)
                : (ChangedLine){0};
}

static ChangedLine change_shown(const Locator *locator, const LineChange *change)
{
    ChangedLine line = line_shown(locator, change->pair, change->delta);
    line.callee = callee_of(locator, change);
    return line;
}

/* Of edits that cost nothing, those in the candidate say more. */
static int edit_order(const void *left, const void *right)
{
    const LineChange *a = left;
    const LineChange *b = right;
    int order = ORDER(a->is_against, b->is_against);
    order = order ? order : ORDER(count_abs(b->delta), count_abs(a->delta));
    order = order ? order : ORDER(!a->pair->line[CANDIDATE], !b->pair->line[CANDIDATE]);
    return order ? order : line_place_order(a, b);
}

static void list_edits(Scope *scope, const Locator *locator, const LineChanges *changes,
                       Finding *finding)
{
    LineChanges edits = {0};
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].pair->is_edited && !is_brace(locator, changes->items[i].pair))
            VEC_PUSH(scope, edits, changes->items[i]);
    GroupEdits own = sources_edits(locator->files, finding->group);
    for (size_t i = 0; i < own.quiet.count; i++) {
        const EditedLine *quiet = &own.quiet.items[i];
        LinePair *pair = NEW(scope, LinePair, 1);
        *pair = (LinePair){quiet->place.file, .base_file = quiet->place.file, .is_edited = true};
        pair->line[quiet->side] = quiet->place.line;
        VEC_PUSH(scope, edits, (LineChange){.pair = pair});
    }
    for (size_t i = 0; i < edits.count; i++)
        edits.items[i].is_against = count_sign(edits.items[i].delta) != count_sign(finding->real);
    VEC_SORT(edits, edit_order);
    for (size_t i = 0; i < edits.count && i < MOST_LINES_ALIKE; i++)
        VEC_PUSH(locator->publisher->keep, finding->edits, change_shown(locator, &edits.items[i]));
    finding->is_edited |= edits.count > 0;
}

/* The most that one instruction cost, which tells how often the innermost loop ran. */
static int64_t hottest_instruction(Scope *scope, const Function *function)
{
    LineCosts places = lines_unpack(scope, function->samples ? function->samples[0].places : NULL);
    int64_t most = 0;
    for (size_t i = 0; i < places.count; i++)
        most = count_max(most, places.items[i].cost);
    return most;
}

/* Why a function that the patch did not change has a cost of its own that did. */
static const char *unedited_remark(Scope *scope, const Group *group, const Finding *finding)
{
    if (finding->origin || count_abs(finding->own) < count_abs(finding->real) / 2)
        return "not edited";
    if (!group_survives(group) || group->calls[BASE] != group->calls[CANDIDATE])
        return "not edited: its callers, or what the compiler inlines, changed";
    const Function *const *sides = group->largest;
    int64_t hottest = hottest_instruction(scope, sides[BASE]);
    if (hottest && hottest == hottest_instruction(scope, sides[CANDIDATE]) &&
        sides[BASE]->lines != sides[CANDIDATE]->lines)
        return "not edited, and it loops as often: probably the compiler's choices moved the cost";
    return "not edited: its data, a definition that it uses or the compiler's choices changed";
}

static void locate_finding(Locator *locator, Finding *finding)
{
    Scope *scratch = scope_child(locator->ledger->scope);
    const Group *group = locator->ledger->accounts[finding->group].group;
    LineChanges changes = changes_of(scratch, locator, finding->group);
    finding->unplaced = count_known(finding->real);
    for (size_t i = 0; i < changes.count; i++)
        finding->unplaced.value =
            count_add_capped(finding->unplaced.value, -changes.items[i].delta);
    list_edits(scratch, locator, &changes, finding);
    if (finding->knows_edits && !finding->is_edited)
        finding->remark = unedited_remark(scratch, group, finding);
    keep_notable(locator, count_sign(finding->real), &changes);
    for (size_t i = 0; i < changes.count; i++) {
        const LineChange *change = &changes.items[i];
        if (i >= MOST_LINES_ALIKE && list_order(change - MOST_LINES_ALIKE, change) == 0)
            continue;
        VEC_PUSH(locator->publisher->keep, finding->lines, change_shown(locator, change));
    }
    scope_free(scratch);
    const Function *function = group->largest[CANDIDATE];
    if (function && function->line)
        finding->start =
            line_shown(locator, &(LinePair){function->file, .line[CANDIDATE] = function->line}, 0);
    if (finding->origin)
        finding->origin->line =
            locate_call(locator, attribution_origin(locator->attribution, finding->group));
}

static void locate_largest(Locator *locator, const Findings *findings, int direction)
{
    int64_t largest = 0;
    size_t located = 0;
    for (size_t i = 0; i < findings->count && located < MOST_LOCATED; i++) {
        int64_t size = direction * findings->items[i].real;
        largest = count_max(largest, size);
        if (size > 0 && size >= largest / SMALLEST_LOCATED_PART) {
            locate_finding(locator, &findings->items[i]);
            located++;
        }
    }
}

/* Every finding's file becomes its path in the checkout, and not only those of the findings that
 * get lines. A function would otherwise have two files, in events where it is large and small. */
void findings_locate(Publisher *publisher, Sources *files, const Findings *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        Finding *finding = &findings->items[i];
        const Group *group = publisher->ledger->accounts[finding->group].group;
        const char *path = sources_path(files, group_latest(group)->file);
        if (path)
            finding->file = publisher_keep(publisher, path);
        GroupEdits edits = sources_edits(files, finding->group);
        finding->knows_edits = edits.is_known;
        finding->is_edited = edits.is_edited;
    }
    Locator *locator = locator_new(publisher, files);
    locate_largest(locator, findings, 1);
    locate_largest(locator, findings, -1);
}
