#include "history/batch.h"
#include "names/name.h"
#include "names/synonyms.h"
#include "names/words.h"

enum { NAMES_TO_GENERALISE = 2 };

typedef struct {
    Scope *scope;
    Results results;
} SuiteResults;

static void collect(void *context, Task *task)
{
    SuiteResults *collector = context;
    VEC_PUSH(collector->scope, collector->results, task->result);
}

static Results run_all(Scope *scope, const Settings *settings, const Requests *requests,
                       const Renames *precedents)
{
    SuiteResults *collector = NEW(scope, SuiteResults, 1);
    /* Made first, so that after a failure it is freed after the threads that work in it. */
    collector->scope = scope_child(scope);
    Scope *threads = scope_child(scope);
    Driver *driver = driver_start(
        threads,
        (DriverPlan){settings, {collector, NULL, collect}, precedents, .keep = collector->scope});
    for (size_t i = 0; i < requests->count; i++)
        driver_add(driver, &requests->items[i]);
    driver_drain(driver);
    scope_free(threads);
    return collector->results;
}

/* Each sure pair, and each replacement that different sure pairs agree on. Addresses and lambda
 * numbers mean nothing in another binary. */
static Renames sure_renames(Scope *scope, const Results *results)
{
    Renames precedents = {0};
    Table seen_wholes = {.scope = scope};
    Table seen_parts = {.scope = scope};
    for (size_t i = 0; i < results->count; i++) {
        for (size_t j = 0; j < results->items[i]->entries.count; j++) {
            const Entry *entry = &results->items[i]->entries.items[j];
            Rename whole = {entry->base_key, entry->key};
            if (!entry->is_sure || !whole.from ||
                name_hash_unnumbered(whole.from) == name_hash_unnumbered(whole.to) ||
                rename_put(&seen_wholes, whole)->number++)
                continue;
            Renames parts = words_replaced(scope, whole.from, whole.to);
            for (size_t k = 0; k < parts.count; k++)
                if (++rename_put(&seen_parts, parts.items[k])->number == NAMES_TO_GENERALISE)
                    VEC_PUSH(scope, precedents, parts.items[k]);
            VEC_PUSH(scope, precedents, whole);
        }
    }
    return precedents;
}

static void note_spelling(const Synonyms *synonyms, Table *seen, const char *name, bool has_risen,
                          bool *meets)
{
    Text spelling = {.scope = seen->scope};
    if (!synonyms_respell(synonyms, name, &spelling))
        return;
    Slot *slot = table_put_string(seen, spelling.data);
    slot->number |= 1U << has_risen;
    *meets |= slot->number == 3;
}

/* Whether two functions that the result left unpaired are the same by the precedents. */
static bool precedents_would_help(Scope *scope, const Synonyms *synonyms, const Result *result)
{
    Table seen = {.scope = scope_child(scope)};
    bool meets = false;
    for (size_t i = 0; !meets && i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (!entry->base_name && entry->match == MATCH_NONE)
            note_spelling(synonyms, &seen, entry->key, entry->delta > 0, &meets);
        for (size_t j = 0; entry->match == MATCH_INLINING && j < entry->rows.count; j++)
            note_spelling(synonyms, &seen, entry->rows.items[j].function,
                          entry->rows.items[j].delta > 0, &meets);
    }
    scope_free(seen.scope);
    return meets;
}

Results suite_run(Scope *scope, const Settings *settings, const Requests *requests)
{
    Results results = run_all(scope, settings, requests, NULL);
    Renames *precedents = NEW(scope, Renames, 1);
    *precedents = sure_renames(scope, &results);
    Synonyms *synonyms = synonyms_new(scope);
    for (size_t i = 0; i < precedents->count; i++)
        synonyms_add(synonyms, precedents->items[i], NULL);

    Requests again = {0};
    VEC(size_t) places = {0};
    for (size_t i = 0; precedents->count && i < results.count; i++) {
        if (precedents_would_help(scope, synonyms, results.items[i])) {
            VEC_PUSH(scope, again, requests->items[i]);
            VEC_PUSH(scope, places, i);
        }
    }
    Results helped = again.count ? run_all(scope, settings, &again, precedents) : (Results){0};
    for (size_t i = 0; i < helped.count && i < places.count; i++)
        results.items[places.items[i]] = helped.items[i];
    return results;
}
