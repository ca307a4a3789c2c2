#include "findings/lines/lines.h"

#include <stdlib.h>

#include "findings/entries.h"
#include "findings/lines/book.h"
#include "findings/lines/source_text.h"

enum {
    SMALLEST_LINE_PART = 100, /* A line under this fraction of the largest is not listed. */
    MOST_LINES_ALIKE = 10,    /* Of one tier, in one direction. */
};

struct Locator {
    Scope *keep;
    const Carry *carry;
    LibraryFiles libraries;
    SourceTexts *texts; /* NULL without --source. */
    LineBook *book;
    Table kept_files;
};

Locator *locator_new(Scope *keep, Ledger *ledger, const Carry *carry, Blame *blame,
                     const char *source)
{
    Scope *scope = ledger->scope;
    Locator *locator = NEW(scope, Locator, 1);
    *locator = (Locator){keep, carry, library_files_of(ledger), .kept_files.scope = scope};
    locator->book = line_book_new(carry, blame, &locator->libraries);
    if (source)
        locator->texts = source_texts_new(scope, &locator->libraries, source);
    return locator;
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

void locate_finding(Locator *locator, uint32_t group, Finding *finding)
{
    Scope *scratch = scope_child(locator->carry->ledger->scope);
    LineChanges changes = line_book_changes(scratch, locator->book, group);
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
    const LineTable *table = line_book_table(locator->book, arc->caller);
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
