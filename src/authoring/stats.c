#include "authoring/stats.h"

#include <stdlib.h>

typedef struct {
    RuleTally tally;
    size_t last_hit; /* The number of that comparison, from 1. */
} RuleCount;

struct RuleCounter {
    Scope *scope;
    Table by_name;
    RuleStats stats;
};

static RuleCount *count_of(RuleCounter *counter, const char *name)
{
    Slot *slot = table_put_string(&counter->by_name, name);
    if (!slot->value)
        slot->value = NEW(counter->scope, RuleCount, 1);
    return slot->value;
}

RuleCounter *rule_counter_new(Scope *scope, const RuleSet *rules)
{
    RuleCounter *counter = NEW(scope, RuleCounter, 1);
    *counter = (RuleCounter){scope, .by_name.scope = scope};
    for (size_t i = 0; i < rules->in_force.count; i++) {
        const Rule *rule = rules->in_force.items[i];
        count_of(counter, rule->citation.name)->tally.rule = rule;
    }
    return counter;
}

static void add_hit(RuleCounter *counter, const Citation *rule)
{
    RuleCount *count = count_of(counter, rule->name);
    count->tally.hits++;
    count->last_hit = counter->stats.comparisons;
}

static void add_entry(RuleCounter *counter, const Entry *entry)
{
    for (size_t i = 0; i < entry->rules.count; i++)
        add_hit(counter, entry->rules.items[i]);
    for (size_t i = 0; i < entry->shaped_by.count; i++)
        if (!citations_have(&entry->rules, entry->shaped_by.items[i]))
            add_hit(counter, entry->shaped_by.items[i]);
    for (size_t i = 0; i < entry->near_misses.count; i++)
        count_of(counter, entry->near_misses.items[i]->name)->tally.near_misses++;
    for (size_t i = 0; i < entry->excuses.count; i++) {
        const Excuse *excuse = &entry->excuses.items[i];
        RuleTally *tally = &count_of(counter, excuse->rule->name)->tally;
        tally->excused = count_add_capped(tally->excused, count_abs(excuse->amount));
    }
}

void rule_counter_add(RuleCounter *counter, const Result *result)
{
    counter->stats.comparisons += result->status == STATUS_COMPARED;
    FOR_EACH_EVENT (event, result) {
        for (size_t i = 0; i < event->entries.count; i++)
            add_entry(counter, &event->entries.items[i]);
        for (size_t i = 0; i < event->fired.count; i++) {
            const Citation *rule = event->fired.items[i];
            if (count_of(counter, rule->name)->last_hit != counter->stats.comparisons)
                add_hit(counter, rule);
        }
    }
}

static int tally_order(const void *left, const void *right)
{
    const RuleTally *a = left;
    const RuleTally *b = right;
    if (a->excused != b->excused)
        return ORDER(b->excused, a->excused);
    return a->hits != b->hits ? ORDER(b->hits, a->hits)
                              : strcmp(a->rule->citation.name, b->rule->citation.name);
}

/* What an extension does is counted for the rule that it extends. */
static bool may_have_fired(const RuleCounter *counter, const RuleTally *tally)
{
    const char *extended = tally->rule->extends;
    const Slot *slot = extended ? table_get_string(&counter->by_name, extended) : NULL;
    return tally->hits || (slot && ((const RuleCount *)slot->value)->tally.hits);
}

const RuleStats *rule_counter_finish(RuleCounter *counter)
{
    RuleStats *stats = &counter->stats;
    /* What several runs measured is cited like a rule, but is none. */
    for (const Slot *slot = table_first(&counter->by_name); slot; slot = table_next(slot))
        if (((const RuleCount *)slot->value)->tally.rule)
            VEC_PUSH(counter->scope, stats->tallies, ((const RuleCount *)slot->value)->tally);
    VEC_SORT(stats->tallies, tally_order);
    for (size_t i = 0; i < stats->tallies.count; i++)
        if (!stats->tallies.items[i].rule->is_builtin &&
            !may_have_fired(counter, &stats->tallies.items[i]))
            VEC_PUSH(counter->scope, stats->never_fired,
                     stats->tallies.items[i].rule->citation.name);
    return stats;
}
