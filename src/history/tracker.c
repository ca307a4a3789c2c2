#include "history/tracker.h"

#include "names/name.h"

#define ANY_KEY ""

/* One of the functions that have, or had, a key. The latest to take it comes first. */
typedef struct Holder {
    TrackedFunction *function;
    struct Holder *next;
} Holder;

/* An entry, or a finding that has none. */
typedef struct {
    const char *name, *key, *file;
    const char *old_key; /* NULL unless it was renamed. */
    const Entry *entry;  /* May be NULL. */
    bool is_wanted;      /* It is to be tracked from now on. */
    size_t least_parts;  /* How much of the end of its file's path tells it from any other. */
    TrackedFunction *function;
} Arrival;

typedef VEC(Arrival) Arrivals;

/* Whether the input shows that it cost nothing on that side. A diff does not. */
static bool is_absent(const Arrival *arrival, Side side)
{
    const Entry *entry = arrival->entry;
    for (size_t i = 0; entry && i < entry->rows.count; i++)
        if (!entry->rows.items[i].cost[side].known || entry->rows.items[i].cost[side].value)
            return false;
    return entry != NULL;
}

/* How many whole parts two paths end with alike. Equal paths have more than any others. */
static size_t common_parts(const char *a, const char *b)
{
    size_t parts = 0;
    size_t i = strlen(a);
    size_t j = strlen(b);
    while (i && j && a[--i] == b[--j])
        parts += a[i] != '/' && (!i || a[i - 1] == '/') && (!j || b[j - 1] == '/');
    return string_equal(a, b) ? SIZE_MAX : parts;
}

/* How well a function that was last seen in `file` fits the arrival; 0 for not at all. Only the
 * ends of paths count, since each commit may have been built in a folder of its own. */
static size_t file_fit(const Arrival *arrival, const char *file)
{
    const Entry *entry = arrival->entry;
    size_t parts = common_parts(file, arrival->file);
    for (size_t i = 0; entry && parts < SIZE_MAX && i < entry->rows.count; i++) {
        const EntryRow *row = &entry->rows.items[i];
        bool was_there = row->cost[BASE].known ? row->cost[BASE].value != 0 : row->delta < 0;
        size_t alike = was_there ? common_parts(file, row->file) : 0;
        parts = alike > parts ? alike : parts;
    }
    return parts < arrival->least_parts ? 0 : parts ? parts : 1;
}

/* Two arrivals of one comparison are one function only if they have one key and file, as the
 * instances of a generic do. */
static bool is_taken(const Tracker *tracker, const TrackedFunction *function,
                     const Arrival *arrival)
{
    bool was_renamed = function->renamed_in == tracker->comparisons;
    if (function->seen_in != tracker->comparisons)
        return was_renamed;
    return !string_equal(function->key, arrival->key) ||
           !string_equal(function->file.data, arrival->file) ||
           (was_renamed && is_absent(arrival, CANDIDATE));
}

/* Of the functions that have had `key`, the one that fits best. It must have `now` as its key,
 * unless that is ANY_KEY. One that is gone is the last resort. */
static TrackedFunction *find(const Tracker *tracker, const Arrival *arrival, const char *key,
                             const char *now)
{
    const Slot *slot = table_get_string(&tracker->by_key, key);
    TrackedFunction *best = NULL;
    size_t best_fit = 0;
    for (const Holder *holder = slot ? slot->value : NULL; holder; holder = holder->next) {
        TrackedFunction *function = holder->function;
        if ((*now && !string_equal(function->key, now)) || is_taken(tracker, function, arrival))
            continue;
        size_t fit = file_fit(arrival, function->file.data);
        if (fit &&
            (!best || (best->is_gone == function->is_gone ? fit > best_fit : best->is_gone))) {
            best = function;
            best_fit = fit;
        }
    }
    return best;
}

/* An address or a lambda's number is another function's in the next build. */
static bool may_come_again(const Tracker *tracker, const char *key)
{
    return !tracker->is_chain && !name_is_address(key) && !name_is_numbered(key);
}

/* Outside a chain, each scenario shows the same rename again. */
static TrackedFunction *find_renamed(const Tracker *tracker, const Arrival *arrival)
{
    const char *old_key = arrival->old_key;
    TrackedFunction *again =
        tracker->is_chain ? NULL : find(tracker, arrival, old_key, arrival->key);
    return again ? again : find(tracker, arrival, old_key, old_key);
}

static void add_holder(Tracker *tracker, const char *key, TrackedFunction *function)
{
    Slot *slot = table_put_string(&tracker->by_key, key);
    Holder *first = slot->value;
    Holder **link = &first;
    while (*link && (*link)->function != function)
        link = &(*link)->next;
    Holder *holder = *link ? *link : NEW(tracker->by_key.scope, Holder, 1);
    *link = holder->next;
    *holder = (Holder){function, first};
    slot->value = holder;
    function->key = slot->key;
}

static void text_set(Text *text, const char *string)
{
    text_clear(text);
    text_add(text, string);
}

/* Makes the function what the arrival is in the candidate. */
static void assign(Tracker *tracker, Arrival *arrival, TrackedFunction *function)
{
    arrival->function = function;
    if (!function)
        return;
    add_holder(tracker, arrival->key, function);
    text_set(&function->name, arrival->name);
    text_set(&function->file, arrival->file);
    function->is_gone = is_absent(arrival, CANDIDATE);
    function->seen_in = tracker->comparisons;
}

static TrackedFunction *function_new(Tracker *tracker, const char *key)
{
    Scope *scope = tracker->by_key.scope;
    TrackedFunction *function = NEW(scope, TrackedFunction, 1);
    *function = (TrackedFunction){.name.scope = scope, .file.scope = scope};
    add_holder(tracker, key, function);
    function->first_key = function->key;
    return function;
}

/* A function that still runs may have the new name already: the two were merged or, outside a
 * chain, a comparison from after the rename came first. */
static void finish_rename(Tracker *tracker, Arrival *arrival)
{
    TrackedFunction *function = arrival->function;
    TrackedFunction *holder = find(tracker, arrival, arrival->key, arrival->key);
    holder = holder && !holder->is_gone ? holder : NULL;
    if (function && holder && may_come_again(tracker, arrival->key))
        set_join(&function->set, &holder->set);
    function = function ? function : holder;
    if (!function && !arrival->is_wanted)
        return;
    function = function ? function : function_new(tracker, arrival->old_key);
    add_holder(tracker, arrival->old_key, function);
    assign(tracker, arrival, function);
    function->renamed_in = tracker->comparisons;
}

/* All leave their old names before any takes its new one, since names may be swapped or passed on.
 */
static void follow_renames(Tracker *tracker, const Arrivals *arrivals)
{
    for (size_t i = 0; i < arrivals->count; i++) {
        Arrival *arrival = &arrivals->items[i];
        if (arrival->old_key && (arrival->function = find_renamed(tracker, arrival)))
            arrival->function->renamed_in = tracker->comparisons;
    }
    for (size_t i = 0; i < arrivals->count; i++) {
        Arrival *arrival = &arrivals->items[i];
        if (!arrival->old_key)
            assign(tracker, arrival, find(tracker, arrival, arrival->key, arrival->key));
    }
    for (size_t i = 0; i < arrivals->count; i++)
        if (arrivals->items[i].old_key)
            finish_rename(tracker, &arrivals->items[i]);
}

/* For an arrival whose name no function has now. One that is new did not have that name before. */
static void settle(Tracker *tracker, Arrival *arrival)
{
    bool may_be_old = may_come_again(tracker, arrival->key) && !is_absent(arrival, BASE);
    TrackedFunction *function =
        find(tracker, arrival, arrival->key, may_be_old ? ANY_KEY : arrival->key);
    assign(tracker, arrival, function ? function : function_new(tracker, arrival->key));
}

/* The entries, and then the findings that have none. `places` is set to each finding's. */
static Arrivals arrivals_of(Scope *scope, const Tracker *tracker, const Result *result,
                            size_t *places)
{
    Arrivals arrivals = {0};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        bool is_renamed = entry->base_key && !string_equal(entry->base_key, entry->key);
        VEC_PUSH(scope, arrivals,
                 (Arrival){entry->name, entry->key, entry->file,
                           is_renamed ? entry->base_key : NULL, entry,
                           .is_wanted = tracker->tracks_entries});
    }
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        places[i] =
            finding->entry ? (size_t)(finding->entry - result->entries.items) : arrivals.count;
        if (!finding->entry)
            VEC_PUSH(scope, arrivals,
                     (Arrival){finding->name, finding->key, .file = finding->file});
        VEC_AT(arrivals, places[i])->is_wanted = true;
    }
    return arrivals;
}

/* Another file may have a function of a local name in another commit, even if none has now. */
static void note_namesakes(Scope *scratch, const Result *result, const Arrivals *arrivals)
{
    Table starts[SIDES] = {{.scope = scratch}, {.scope = scratch}};
    for (Side side = BASE; side < SIDES; side++)
        for (size_t i = result->namesakes[side].count; i-- > 0;)
            table_put_string(&starts[side], result->namesakes[side].items[i].name)->number = i;
    for (size_t i = 0; i < arrivals->count; i++) {
        Arrival *arrival = &arrivals->items[i];
        Side side = is_absent(arrival, CANDIDATE) ? BASE : CANDIDATE;
        const Namesakes *all = &result->namesakes[side];
        const Slot *start = table_get_string(&starts[side], arrival->name);
        arrival->least_parts = name_may_be_local(arrival->key);
        for (size_t j = start ? start->number : all->count;
             j < all->count && string_equal(all->items[j].name, arrival->name); j++) {
            /* With --source, a finding has only the end of its own file's path. */
            const char *file = all->items[j].file;
            bool is_own = arrival->entry ? string_equal(file, arrival->file)
                                         : string_ends(file, arrival->file);
            size_t parts = is_own ? 0 : common_parts(file, arrival->file) + 1;
            arrival->least_parts = parts > arrival->least_parts ? parts : arrival->least_parts;
        }
    }
}

TrackedResult tracker_add(Scope *scratch, Tracker *tracker, const Result *result)
{
    size_t *places = NEW(scratch, size_t, result->findings.count);
    Arrivals arrivals = arrivals_of(scratch, tracker, result, places);
    note_namesakes(scratch, result, &arrivals);
    tracker->comparisons++;
    follow_renames(tracker, &arrivals);
    TrackedResult tracked = {NEW(scratch, TrackedFunction *, arrivals.count),
                             NEW(scratch, TrackedFunction *, result->findings.count)};
    for (size_t i = 0; i < arrivals.count; i++) {
        if (!arrivals.items[i].function && arrivals.items[i].is_wanted)
            settle(tracker, &arrivals.items[i]);
        tracked.of_entries[i] = arrivals.items[i].function;
    }
    for (size_t i = 0; i < result->findings.count; i++)
        tracked.of_findings[i] = tracked.of_entries[places[i]];
    return tracked;
}
