#include "report/headlines.h"

#include <stdlib.h>

#include "base/table.h"
#include "names/name.h"

typedef struct {
    const char *name;
    int64_t calls;
} LibraryUse;

typedef struct {
    size_t finding;
    VEC(LibraryUse) uses;
} Caller;

static void use_library(Scope *scope, Caller *caller, const Culprit *culprit)
{
    size_t i = 0;
    while (i < caller->uses.count && !string_equal(caller->uses.items[i].name, culprit->library))
        i++;
    if (i == caller->uses.count)
        VEC_PUSH(scope, caller->uses, (LibraryUse){culprit->library, 0});
    /* A library's entry point and its helpers all report the same calls, so they are not added up.
     */
    if (count_abs(culprit->calls) > count_abs(caller->uses.items[i].calls))
        caller->uses.items[i].calls = culprit->calls;
}

static int use_order(const void *a, const void *b)
{
    return strcmp(((const LibraryUse *)a)->name, ((const LibraryUse *)b)->name);
}

static void describe_uses(Scope *scope, Caller *caller, Headline *finding)
{
    Text libraries = {.scope = scope};
    Text calls = {.scope = scope};
    VEC_SORT(caller->uses, use_order);
    for (size_t i = 0; i < caller->uses.count; i++) {
        const LibraryUse *use = &caller->uses.items[i];
        text_separate(&libraries, " and ");
        text_add(&libraries, use->name);
        if (use->calls) {
            text_separate(&calls, " and ");
            text_addf(&calls, "%s %s %s call%s", COUNT(count_abs(use->calls)),
                      use->calls > 0 ? "more" : "fewer", use->name, PLURAL(count_abs(use->calls)));
        }
    }
    finding->libraries = text_string(&libraries);
    finding->calls = text_string(&calls);
    int64_t in_libraries = finding->amount - (finding->own ? finding->own->real : 0);
    finding->note = calls.length ? string_format(scope, "%s makes %s (%s)", finding->title,
                                                 finding->calls, SIGNED(in_libraries))
                                 : string_format(scope, "%s in its %s calls", SIGNED(in_libraries),
                                                 finding->libraries);
    if (finding->own && *finding->own->note &&
        count_abs(finding->own->real) > count_abs(in_libraries))
        finding->note = string_format(scope, "%s; %s", finding->own->note, finding->note);
}

/* The crate or namespace or, for a C name, the library's prefix that normalising took off. */
static const char *root_of(Scope *scope, const char *name, const char *key)
{
    if (!string_ends(name, key) || string_equal(name, key) || *name == '_')
        return name_root(scope, key);
    size_t length = strcspn(name, "0123456789");
    length = length < strlen(name) - strlen(key) ? length : strlen(name) - strlen(key);
    return string_slice(scope, name, length - (length && name[length - 1] == '_'));
}

static const char *longer_title(Scope *scope, const Headline *finding, int level)
{
    if (level == 0 && strchr(finding->name, '<'))
        return name_without_modules(scope, finding->name);
    return level == 2 && finding->own
               ? string_format(scope, "%s (%s)", finding->name, finding->own->file)
               : finding->name;
}

/* A title grows until it is unique: by its generics, then its modules, then its file. */
static void choose_titles(Scope *scope, Headlines *findings)
{
    for (int level = 0; level < 3; level++) {
        Table uses = {.scope = scope_child(scope)};
        for (size_t i = 0; i < findings->count; i++)
            table_put_string(&uses, findings->items[i].title)->number++;
        for (size_t i = 0; i < findings->count; i++) {
            Headline *finding = &findings->items[i];
            if (table_get_string(&uses, finding->title)->number > 1)
                finding->title = longer_title(scope, finding, level);
        }
        bool were_unique = table_count(&uses) == findings->count;
        scope_free(uses.scope);
        if (were_unique)
            return;
    }
}

/* A generic function of no type, such as a destructor's glue, is known by its arguments. */
static const char *first_title(Scope *scope, const char *key)
{
    enum { LONGEST_TITLE = 56 };
    const Name *name = strchr(key, '<') ? name_parse(scope, key) : NULL;
    const char *title = name && !name->is_malformed && !*name->type && !*name->signature
                            ? name_without_modules(scope, key)
                            : NULL;
    return title && strlen(title) <= LONGEST_TITLE ? title : name_short(scope, key);
}

static Headline finding_new(Scope *scope, const char *name, const char *key)
{
    return (Headline){name, first_title(scope, key), root_of(scope, name, key), "", "", "", NULL, 0,
                      0};
}

static const char *own_note(Scope *scope, const Entry *entry)
{
    if (!entry->base_name || entry->match == MATCH_INLINING)
        return entry->note;
    const char *before = name_short(scope, entry->base_name);
    const char *module = name_parse(scope, entry->base_name)->module;
    bool looks_same = string_equal(before, name_short(scope, entry->name));
    bool has_moved =
        looks_same && *module && !string_equal(module, name_parse(scope, entry->name)->module);
    return string_format(scope, "%s %s%s%s", has_moved ? "moved from" : "was",
                         has_moved    ? module
                         : looks_same ? entry->base_name
                                      : before,
                         *entry->note ? "; " : "", entry->note);
}

static int finding_order(const void *left, const void *right)
{
    const Headline *a = left;
    const Headline *b = right;
    return a->amount != b->amount ? ORDER(count_abs(b->amount), count_abs(a->amount))
                                  : strcmp(a->title, b->title);
}

static void fold_libraries(Scope *scope, const Result *result, int direction, Table *callers,
                           Headlines *findings)
{
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (count_sign(entry->real) != direction || !entry->culprit.library)
            continue;
        Slot *slot = table_put_string(callers, entry->culprit.function);
        if (!slot->value) {
            slot->value = NEW(scope, Caller, 1);
            ((Caller *)slot->value)->finding = findings->count;
            VEC_PUSH(scope, *findings,
                     finding_new(scope, entry->culprit.function, entry->culprit.function));
        }
        Caller *caller = slot->value;
        use_library(scope, caller, &entry->culprit);
        Headline *finding = VEC_AT(*findings, caller->finding);
        finding->amount += entry->real;
        finding->functions++;
    }
}

Headlines findings_of(Scope *scope, const Result *result, int direction, bool folds_libraries)
{
    Headlines findings = {0};
    Table callers = {.scope = scope};
    if (folds_libraries)
        fold_libraries(scope, result, direction, &callers, &findings);
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (count_sign(entry->real) != direction || (folds_libraries && entry->culprit.library))
            continue;
        const Slot *slot = table_get_string(&callers, entry->name);
        size_t at = slot ? ((const Caller *)slot->value)->finding : findings.count;
        if (at == findings.count || VEC_AT(findings, at)->own) {
            at = findings.count;
            VEC_PUSH(scope, findings, finding_new(scope, entry->name, entry->key));
        }
        Headline *finding = VEC_AT(findings, at);
        finding->own = entry;
        finding->note = own_note(scope, entry);
        finding->amount += entry->real;
        finding->functions++;
    }
    choose_titles(scope, &findings);
    for (const Slot *slot = table_first(&callers); slot; slot = table_next(slot))
        describe_uses(scope, slot->value, VEC_AT(findings, ((const Caller *)slot->value)->finding));
    VEC_SORT(findings, finding_order);
    return findings;
}

static int cause_order(const void *left, const void *right)
{
    const Cause *a = left;
    const Cause *b = right;
    return count_abs(a->amount) != count_abs(b->amount)
               ? ORDER(count_abs(b->amount), count_abs(a->amount))
               : strcmp(a->rule->summary, b->rule->summary);
}

Causes causes_of(Scope *scope, const Result *result)
{
    Causes causes = {0};
    Table by_summary = {.scope = scope};
    for (size_t i = 0; i < result->entries.count; i++) {
        for (size_t j = 0; j < result->entries.items[i].excuses.count; j++) {
            const Excuse *excuse = &result->entries.items[i].excuses.items[j];
            Slot *slot = table_put_string(&by_summary, excuse->rule->summary);
            if (!slot->number) {
                VEC_PUSH(scope, causes, (Cause){.rule = excuse->rule});
                slot->number = causes.count;
            }
            Cause *cause = VEC_AT(causes, slot->number - 1);
            cause->has_more_rules |= cause->rule != excuse->rule;
            cause->amount = count_add_capped(cause->amount, excuse->amount);
            cause->functions++;
            if (count_abs(excuse->amount) > cause->largest) {
                cause->largest = count_abs(excuse->amount);
                cause->rule = excuse->rule;
                cause->evidence = excuse->evidence;
            }
        }
    }
    VEC_SORT(causes, cause_order);
    return causes;
}
