#include "run/follow.h"

#include <errno.h>
#include <stdio.h>

#include "base/table.h"
#include "names/name.h"

/* How well a name answers the query. */
typedef enum { FIT_NONE, FIT_PART, FIT_SHORT, FIT_EXACT } Fit;

typedef struct {
    size_t place;
    uint64_t key;
    int64_t delta, real, noise;
    size_t lengths[3]; /* Of the id, the name and the base's name, which follow. */
} Spooled;

struct Follower {
    Scope *scope;
    const char *query;
    FILE *spool;
    size_t places;
    Table names; /* By a key's hash. The value leads toward its first name; the number is a Fit. */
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
    *follower = (Follower){scope, query, tmpfile(), .names = {.scope = scope}};
    spool_check(follower, follower->spool != NULL);
    scope_defer(scope, spool_close, follower->spool);
    return follower;
}

static Slot *root_of(Slot *slot)
{
    while (slot && slot->value)
        slot = slot->value;
    return slot;
}

static Slot *name_put(Follower *follower, const char *key)
{
    return root_of(table_put(&follower->names, &(uint64_t){hash_string(key)}, sizeof(uint64_t)));
}

static Fit fit_of(const Follower *follower, const char *name, Fit best)
{
    if (!name || best == FIT_EXACT || !strstr(name, name_last_part(follower->query)))
        return best;
    Scope *scratch = scope_child(follower->scope);
    Fit fit = string_equal(name, follower->query)                        ? FIT_EXACT
              : string_equal(name_short(scratch, name), follower->query) ? FIT_SHORT
              : strstr(name, follower->query)                            ? FIT_PART
                                                                         : FIT_NONE;
    scope_free(scratch);
    return fit > best ? fit : best;
}

static void note_names(Follower *follower, const Entry *entry)
{
    bool is_rename =
        entry->base_key && entry->match != MATCH_INLINING && !name_is_address(entry->key);
    Fit fit = fit_of(follower, entry->key, fit_of(follower, entry->name, FIT_NONE));
    if (is_rename)
        fit = fit_of(follower, entry->base_key, fit_of(follower, entry->base_name, fit));
    for (size_t i = 0; entry->match != MATCH_INLINING && i < entry->rows.count; i++)
        fit = string_equal(entry->rows.items[i].function, follower->query) ? FIT_EXACT : fit;
    if (!fit && !is_rename)
        return;
    Slot *root = name_put(follower, is_rename ? entry->base_key : entry->key);
    Slot *other = name_put(follower, entry->key);
    if (other != root)
        other->value = root;
    root->number =
        (size_t)count_max((int64_t)fit, count_max((int64_t)root->number, (int64_t)other->number));
}

void follower_add(Follower *follower, const Result *result)
{
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        const char *texts[] = {result->id, entry->name,
                               entry->base_name && entry->match != MATCH_INLINING ? entry->base_name
                                                                                  : ""};
        Spooled head = {follower->places, hash_string(entry->key),
                        entry->delta,     entry->real,
                        entry->noise,     {strlen(texts[0]), strlen(texts[1]), strlen(texts[2])}};
        note_names(follower, entry);
        spool_check(follower, fwrite(&head, sizeof head, 1, follower->spool) == 1);
        for (size_t j = 0; j < LENGTH_OF(texts); j++)
            spool_check(follower, fputs(texts[j], follower->spool) >= 0);
    }
    follower->places++;
}

Changes follower_finish(Follower *follower)
{
    size_t best = FIT_PART;
    for (const Slot *slot = table_first(&follower->names); slot; slot = table_next(slot))
        best = slot->number > best ? slot->number : best;
    Changes changes = {0};
    Text line = {.scope = follower->scope};
    spool_check(follower, fseek(follower->spool, 0, SEEK_SET) == 0);
    for (Spooled head; fread(&head, sizeof head, 1, follower->spool) == 1;) {
        text_clear(&line);
        text_add_repeated(&line, ' ', head.lengths[0] + head.lengths[1] + head.lengths[2]);
        spool_check(follower, fread(line.data, 1, line.length, follower->spool) == line.length);
        const Slot *root = root_of(table_get(&follower->names, &head.key, sizeof head.key));
        if (!root || root->number != best)
            continue;
        const char *name = line.data + head.lengths[0];
        VEC_PUSH(
            follower->scope, changes,
            (Change){head.place, string_slice(follower->scope, line.data, head.lengths[0]),
                     string_slice(follower->scope, name, head.lengths[1]),
                     head.lengths[2] ? string_copy(follower->scope, name + head.lengths[1]) : NULL,
                     head.delta, head.real, head.noise});
    }
    spool_check(follower, !ferror(follower->spool));
    return changes;
}
