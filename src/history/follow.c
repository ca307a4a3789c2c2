/* A later rename can reveal an earlier name, so no change can be ruled out until the end. The
 * changes wait in a temporary file, and only the tracker's functions are kept in memory. */
#include <errno.h>
#include <stdio.h>

#include "history/store.h"
#include "names/name.h"

/* How well a name answers the query. */
enum { FIT_NONE, FIT_PART, FIT_SHORT, FIT_EXACT };

/* In the file, each is followed by its id, name and base name, each with its NUL. */
typedef struct {
    FollowedChange change;
    const TrackedFunction *function;
    size_t length;
} Spooled;

typedef struct Follower {
    Scope *scope;
    const char *query;
    FILE *spool;
    Table fits; /* By function, for those that fit: the best of all their names. */
    size_t best_fit;
} Follower;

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
    *follower = (Follower){scope, query, tmpfile(), {.scope = scope}, FIT_PART};
    spool_check(follower, follower->spool != NULL);
    scope_defer(scope, spool_close, follower->spool);
    return follower;
}

static size_t name_fit(const Follower *follower, const char *name)
{
    const char *query = follower->query;
    if (!name || !strstr(name, name_last_part(query)))
        return FIT_NONE;
    Scope *scratch = scope_child(follower->scope);
    size_t fit = string_equal(name, query)                        ? FIT_EXACT
                 : string_equal(name_short(scratch, name), query) ? FIT_SHORT
                 : strstr(name, query)                            ? FIT_PART
                                                                  : FIT_NONE;
    scope_free(scratch);
    return fit;
}

static size_t entry_fit(const Follower *follower, const Entry *entry)
{
    /* Where work moved, some rows are those of other functions. */
    for (size_t i = 0; entry->match != MATCH_INLINING && i < entry->rows.count; i++)
        if (string_equal(entry->rows.items[i].function, follower->query))
            return FIT_EXACT;
    const char *const names[] = {entry->name, entry->key, entry->base_name, entry->base_key};
    size_t best = FIT_NONE;
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        size_t fit = name_fit(follower, names[i]);
        best = fit > best ? fit : best;
    }
    return best;
}

static void note_fit(Follower *follower, const TrackedFunction *function, size_t fit)
{
    if (fit < follower->best_fit)
        return;
    Slot *slot = table_put(&follower->fits, (const void *)&function, sizeof(TrackedFunction *));
    slot->value = (void *)function;
    slot->number = follower->best_fit = fit;
}

void follower_add(Follower *follower, const Track *track, StepLabel label, const Result *result,
                  TrackedFunction *const *of_entries)
{
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        note_fit(follower, of_entries[i], entry_fit(follower, entry));
        const char *const texts[] = {result->id, entry->name,
                                     entry->base_name ? entry->base_name : ""};
        Spooled head = {{label, track, .delta = entry->delta, entry->real, entry->noise},
                        .function = of_entries[i]};
        for (size_t j = 0; j < LENGTH_OF(texts); j++)
            head.length += strlen(texts[j]) + 1;
        spool_check(follower, fwrite(&head, sizeof head, 1, follower->spool) == 1);
        for (size_t j = 0; j < LENGTH_OF(texts); j++)
            spool_check(follower, fwrite(texts[j], strlen(texts[j]) + 1, 1, follower->spool) == 1);
    }
}

static const FollowedChange *keep_change(Scope *scope, FollowedChange change, const char *texts)
{
    change.id = string_copy(scope, texts);
    change.name = string_copy(scope, texts += strlen(texts) + 1);
    texts += strlen(texts) + 1;
    change.base_name = *texts ? string_copy(scope, texts) : NULL;
    change.label.name = change.label.name ? change.label.name : change.id;
    FollowedChange *kept = NEW(scope, FollowedChange, 1);
    *kept = change;
    return kept;
}

static void add_change(Followed *followed, Table *functions, const TrackedFunction *owner,
                       const FollowedChange *change)
{
    Scope *scope = functions->scope;
    const void *key[] = {owner, change->track};
    Slot *slot = table_put(functions, (const void *)key, sizeof key);
    if (!slot->value) {
        slot->value = NEW(scope, FollowedFunction, 1);
        *(FollowedFunction *)slot->value =
            (FollowedFunction){change->track, change->base_name ? change->base_name : change->name,
                               .file = owner->file.data};
        VEC_PUSH(scope, followed->functions, slot->value);
    }
    FollowedFunction *function = slot->value;
    function->real = count_add_capped(function->real, change->real);
    VEC_PUSH(scope, function->changes, change);
    VEC_PUSH(scope, followed->changes, change);
}

static Slot *namesakes_of(Table *table, const FollowedFunction *function)
{
    uint64_t key = hash_mix(hash_string(function->first_name), (uintptr_t)function->track);
    return table_put(table, &key, sizeof key);
}

static void drop_needless_files(Scope *scope, const Followed *followed)
{
    Table namesakes = {.scope = scope};
    for (size_t i = 0; i < followed->functions.count; i++)
        namesakes_of(&namesakes, followed->functions.items[i])->number++;
    for (size_t i = 0; i < followed->functions.count; i++)
        if (namesakes_of(&namesakes, followed->functions.items[i])->number == 1)
            followed->functions.items[i]->file = NULL;
}

const Followed *follower_finish(Follower *follower)
{
    Scope *scope = follower->scope;
    Table chosen = {.scope = scope};
    for (const Slot *slot = table_first(&follower->fits); slot; slot = table_next(slot))
        if (slot->number == follower->best_fit)
            table_put(&chosen, (const void *)&(void *){set_root(slot->value)}, sizeof(void *));
    Followed *followed = NEW(scope, Followed, 1);
    Table functions = {.scope = scope};
    Text texts = {.scope = scope};
    spool_check(follower, fseek(follower->spool, 0, SEEK_SET) == 0);
    for (Spooled head; fread(&head, sizeof head, 1, follower->spool) == 1;) {
        text_clear(&texts);
        text_add_repeated(&texts, ' ', head.length);
        spool_check(follower, fread(texts.data, head.length, 1, follower->spool) == 1);
        void *owner = set_root(&head.function->set);
        if (table_get(&chosen, (const void *)&owner, sizeof owner))
            add_change(followed, &functions, owner, keep_change(scope, head.change, texts.data));
    }
    spool_check(follower, !ferror(follower->spool));
    drop_needless_files(scope, followed);
    return followed;
}
