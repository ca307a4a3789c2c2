#include "history/follow.h"

#include <errno.h>
#include <stdio.h>

#include "base/sets.h"
#include "names/name.h"

/* How well a name answers the query. */
typedef enum { FIT_NONE, FIT_PART, FIT_SHORT, FIT_EXACT } Fit;

/* One name. Renames join it with others, and their root has the best fit among them. */
typedef struct {
    Set set;
    Fit fit;
} FollowedName;

enum { TEXT_ID, TEXT_SCENARIO, TEXT_EVENT, TEXT_NAME, TEXT_BASE_NAME, TEXT_FILE, TEXTS };

typedef struct {
    size_t step;
    uint64_t key;
    uint64_t track; /* A hash of the scenario and the event. */
    int64_t delta, real, noise;
    size_t length; /* Of the texts that follow, each with its NUL. */
} Spooled;

struct Follower {
    Scope *scope;
    FILE *spool;
    size_t steps;
    Table aliases; /* By the hash of a key. */
    Followed followed;
};

static void spool_close(void *spool)
{
    fclose(spool);
}

static void spool_check(const Follower *follower, bool is_well)
{
    if (!is_well)
        scope_fail(follower->scope, "cannot use a temporary file for --follow: %s",
                   strerror(errno));
}

Follower *follower_new(Scope *scope, const char *query)
{
    Follower *follower = NEW(scope, Follower, 1);
    *follower = (Follower){scope, tmpfile(), .aliases.scope = scope, .followed.query = query};
    spool_check(follower, follower->spool != NULL);
    scope_defer(scope, spool_close, follower->spool);
    return follower;
}

static FollowedName *alias_of(Follower *follower, const char *key)
{
    Slot *slot = table_put(&follower->aliases, &(uint64_t){hash_string(key)}, sizeof(uint64_t));
    if (!slot->value)
        slot->value = NEW(follower->scope, FollowedName, 1);
    return set_root(slot->value);
}

static Fit better_fit(Fit a, Fit b)
{
    return a > b ? a : b;
}

static Fit fit_of(const Follower *follower, const char *name, Fit best)
{
    const char *query = follower->followed.query;
    if (!name || best == FIT_EXACT || !strstr(name, name_last_part(query)))
        return best;
    Scope *scratch = scope_child(follower->scope);
    Fit fit = string_equal(name, query)                        ? FIT_EXACT
              : string_equal(name_short(scratch, name), query) ? FIT_SHORT
              : strstr(name, query)                            ? FIT_PART
                                                               : FIT_NONE;
    scope_free(scratch);
    return better_fit(fit, best);
}

static void note_names(Follower *follower, const Entry *entry)
{
    /* An address is another function's in the next build. */
    bool is_rename = entry->base_key && !name_is_address(entry->key);
    Fit fit = fit_of(follower, entry->key, fit_of(follower, entry->name, FIT_NONE));
    if (is_rename)
        fit = fit_of(follower, entry->base_key, fit_of(follower, entry->base_name, fit));
    /* Where work moved, some rows are those of other functions. */
    for (size_t i = 0; entry->match != MATCH_INLINING && i < entry->rows.count; i++)
        if (string_equal(entry->rows.items[i].function, follower->followed.query))
            fit = FIT_EXACT;
    if (!fit && !is_rename)
        return;
    FollowedName *before = alias_of(follower, is_rename ? entry->base_key : entry->key);
    FollowedName *after = alias_of(follower, entry->key);
    fit = better_fit(fit, better_fit(before->fit, after->fit));
    ((FollowedName *)set_join(&before->set, &after->set))->fit = fit;
}

static void spool_entry(Follower *follower, const HistoryPlace *place, const Result *result,
                        const Entry *entry)
{
    const char *texts[TEXTS] = {result->id,
                                place->scenario,
                                result->event,
                                entry->name,
                                entry->base_name ? entry->base_name : "",
                                entry->file};
    Spooled head = {follower->steps,
                    hash_string(entry->key),
                    hash_mix(hash_string(place->track), hash_string(result->event)),
                    entry->delta,
                    entry->real,
                    entry->noise,
                    0};
    for (size_t i = 0; i < TEXTS; i++)
        head.length += strlen(texts[i]) + 1;
    spool_check(follower, fwrite(&head, sizeof head, 1, follower->spool) == 1);
    for (size_t i = 0; i < TEXTS; i++)
        spool_check(follower, fwrite(texts[i], strlen(texts[i]) + 1, 1, follower->spool) == 1);
}

void follower_add(Follower *follower, const HistoryPlace *place, const Result *result)
{
    follower->followed.has_several_events |= result->next_event != NULL;
    for (; result; result = result->next_event) {
        for (size_t i = 0; i < result->entries.count; i++) {
            note_names(follower, &result->entries.items[i]);
            spool_entry(follower, place, result, &result->entries.items[i]);
        }
    }
    follower->steps++;
}

/* A change that the query asks for, before it is known whose it is. */
typedef struct {
    FollowedChange change;
    uint64_t owner; /* A hash of its names' root, scenario and event. */
    const char *scenario, *event, *file;
} SpooledChange;

typedef VEC(SpooledChange) SpooledChanges;

static SpooledChange sighting_of(Scope *scope, const Spooled *head, const FollowedName *root,
                                 const char *bytes)
{
    const char *texts[TEXTS];
    for (size_t i = 0; i < TEXTS; bytes += strlen(texts[i++]) + 1)
        texts[i] = string_copy(scope, bytes);
    return (SpooledChange){{head->step, texts[TEXT_ID], texts[TEXT_NAME],
                            *texts[TEXT_BASE_NAME] ? texts[TEXT_BASE_NAME] : NULL, head->delta,
                            head->real, head->noise, NULL},
                           hash_mix(head->track, (uintptr_t)root),
                           texts[TEXT_SCENARIO],
                           texts[TEXT_EVENT],
                           texts[TEXT_FILE]};
}

static SpooledChanges read_spool(Follower *follower)
{
    Fit best = FIT_PART;
    for (const Slot *slot = table_first(&follower->aliases); slot; slot = table_next(slot))
        best = better_fit(best, ((const FollowedName *)slot->value)->fit);
    SpooledChanges sightings = {0};
    Text texts = {.scope = follower->scope};
    spool_check(follower, fseek(follower->spool, 0, SEEK_SET) == 0);
    for (Spooled head; fread(&head, sizeof head, 1, follower->spool) == 1;) {
        text_clear(&texts);
        text_add_repeated(&texts, ' ', head.length);
        spool_check(follower, fread(texts.data, head.length, 1, follower->spool) == 1);
        const Slot *slot = table_get(&follower->aliases, &head.key, sizeof head.key);
        const FollowedName *root = slot ? set_root(slot->value) : NULL;
        if (root && root->fit == best)
            VEC_PUSH(follower->scope, sightings,
                     sighting_of(follower->scope, &head, root, texts.data));
    }
    spool_check(follower, !ferror(follower->spool));
    return sightings;
}

/* The owners that have two changes in one comparison, and so are several functions. */
static Table find_namesakes(Scope *scope, const SpooledChanges *sightings)
{
    Table last_steps = {.scope = scope};
    Table namesakes = {.scope = scope};
    for (size_t i = 0; i < sightings->count; i++) {
        const SpooledChange *sighting = &sightings->items[i];
        Slot *slot = table_put(&last_steps, &sighting->owner, sizeof sighting->owner);
        if (slot->number == sighting->change.step + 1)
            table_put(&namesakes, &sighting->owner, sizeof sighting->owner);
        slot->number = sighting->change.step + 1;
    }
    return namesakes;
}

const Followed *follower_finish(Follower *follower)
{
    Scope *scope = follower->scope;
    Followed *followed = &follower->followed;
    SpooledChanges sightings = read_spool(follower);
    Table namesakes = find_namesakes(scope, &sightings);
    Table functions = {.scope = scope};
    for (size_t i = 0; i < sightings.count; i++) {
        SpooledChange *sighting = &sightings.items[i];
        FollowedChange *change = &sighting->change;
        uint64_t owner = sighting->owner;
        bool has_namesake = table_get(&namesakes, &owner, sizeof owner);
        if (has_namesake)
            owner =
                hash_mix(hash_mix(owner, hash_string(change->name)), hash_string(sighting->file));
        Slot *slot = table_put(&functions, &owner, sizeof owner);
        if (!slot->value) {
            slot->value = NEW(scope, FollowedFunction, 1);
            VEC_PUSH(scope, followed->functions, slot->value);
        }
        FollowedFunction *function = slot->value;
        *function =
            (FollowedFunction){change->name,       has_namesake ? sighting->file : NULL,
                               sighting->scenario, sighting->event,
                               function->changes,  count_add_capped(function->real, change->real)};
        change->function = function;
        VEC_PUSH(scope, function->changes, change);
        VEC_PUSH(scope, followed->changes, change);
    }
    return followed;
}
