/* Allocations, from a call graph: each call that enters the allocator from outside is one, and is a
 * cost of the line that makes it. */
#include "names/name.h"
#include "read/heap.h"

enum {
    MOST_ROUNDS = 256, /* Each takes what is known one call further. */
    FRACTION = 1024,   /* Shares of an allocation are counted in these parts. */
};

typedef struct {
    bool is_inside; /* Of the allocator. */
    bool is_called, is_called_from_outside;
    int64_t calls;             /* From other functions. */
    int64_t calls_inside;      /* Its own, into the allocator. */
    int64_t total, next_total; /* With its callees' allocations, in fractions. */
} AllocatingSymbol;

static bool rules_name(Matcher *matcher, const RuleSet *rules, const char *name)
{
    for (size_t i = 0; i < rules->in_force.count; i++) {
        const Rule *rule = rules->in_force.items[i];
        for (size_t j = 0; !rule->extends && j < rule->allocators.count; j++)
            if (pattern_matches(matcher, &rule->allocators.items[j], name))
                return true;
    }
    return false;
}

/* Returns whether any function has a name. */
static bool mark_named(Scope *scratch, const Profile *profile, const RuleSet *rules,
                       AllocatingSymbol *symbols)
{
    Matcher *matcher = matcher_new(scratch);
    bool has_names = !profile->symbols.count;
    for (size_t i = 0; i < profile->symbols.count; i++) {
        /* Callgrind adds a depth or the callers after a quote, and the linker a version after @. */
        const char *spelled = profile->symbols.items[i].name;
        const char *name = string_slice(scratch, spelled, strcspn(spelled, "'@"));
        symbols[i].is_inside = rules_name(matcher, rules, name);
        has_names |= !name_is_address(name) && !strchr("(?", *name);
    }
    return has_names;
}

static void tally_calls(const Profile *profile, AllocatingSymbol *symbols)
{
    for (size_t i = 0; i < profile->symbols.count; i++)
        symbols[i] = (AllocatingSymbol){.is_inside = symbols[i].is_inside};
    for (size_t i = 0; i < profile->calls.count; i++) {
        const Call *call = &profile->calls.items[i];
        AllocatingSymbol *caller = &symbols[call->caller];
        AllocatingSymbol *callee = &symbols[call->callee];
        if (caller == callee)
            continue;
        callee->is_called = true;
        callee->is_called_from_outside |= !caller->is_inside;
        callee->calls += call->count;
        caller->calls_inside += callee->is_inside ? call->count : 0;
    }
}

/* So that nested calls count once, the allocator also holds what only it calls, and each of the
 * linker's nameless stubs that passes all its calls on to it. */
static void mark_nested(const Profile *profile, AllocatingSymbol *symbols)
{
    bool has_grown = true;
    for (size_t round = 0; has_grown && round < MOST_ROUNDS; round++) {
        tally_calls(profile, symbols);
        has_grown = false;
        for (size_t i = 0; i < profile->symbols.count; i++) {
            AllocatingSymbol *symbol = &symbols[i];
            bool is_stub = symbol->calls && symbol->calls == symbol->calls_inside &&
                           name_is_address(profile->symbols.items[i].name);
            bool joins = is_stub || (symbol->is_called && !symbol->is_called_from_outside);
            has_grown |= joins && !symbol->is_inside;
            symbol->is_inside |= joins;
        }
    }
}

static int64_t allocations_of(const Profile *profile, const AllocatingSymbol *symbols,
                              const Call *call)
{
    bool enters = symbols[call->callee].is_inside && !symbols[call->caller].is_inside;
    return enters && !string_equal(profile->symbols.items[call->caller].name, PRELOAD_CONSTRUCTOR)
               ? call->count
               : 0;
}

static int64_t share_of(const AllocatingSymbol *symbols, const Call *call)
{
    const AllocatingSymbol *callee = &symbols[call->callee];
    return call->caller == call->callee ? 0
                                        : count_scale(callee->total, call->count, callee->calls);
}

/* A profile does not say for which caller a function allocated, so each of its calls gets an equal
 * share. That decides who answers for a library's allocations, and never how many there are. */
static void share_among_callers(const Profile *profile, AllocatingSymbol *symbols)
{
    bool has_grown = true;
    for (size_t round = 0; has_grown && round < MOST_ROUNDS; round++) {
        for (size_t i = 0; i < profile->calls.count; i++) {
            const Call *call = &profile->calls.items[i];
            int64_t own = count_scale(allocations_of(profile, symbols, call), FRACTION, 1);
            int64_t *total = &symbols[call->caller].next_total;
            *total = count_add_capped(*total, own ? own : share_of(symbols, call));
        }
        has_grown = false;
        for (size_t i = 0; i < profile->symbols.count; i++) {
            has_grown |= symbols[i].next_total != symbols[i].total;
            symbols[i].total = symbols[i].next_total;
            symbols[i].next_total = 0;
        }
    }
}

static void add_costs(Builder *builder, const AllocatingSymbol *symbols, size_t index,
                      int64_t *counts)
{
    const Profile *profile = builder->profile;
    const Call call = profile->calls.items[index];
    int64_t *count = &counts[builder->names.columns.count - 1];
    if ((*count = allocations_of(profile, symbols, &call))) {
        const char *file = call.line ? *VEC_AT(profile->call_files, call.file)
                                     : profile->symbols.items[call.caller].file;
        builder_add_line(builder, builder_add_row(builder, call.caller, file), call.line,
                         builder_weigh(builder, counts));
    }
    *count = count_add_capped(share_of(symbols, &call), FRACTION / 2) / FRACTION;
    const int64_t *costs = builder_weigh(builder, counts);
    for (size_t i = 0; i < builder->events.count; i++) {
        int64_t *cost = &builder->profile[i].calls.items[index].cost;
        *cost = count_max(0, count_add_capped(*cost, costs[i]));
    }
}

void allocations_count(Builder *builder, const RuleSet *rules)
{
    Scope *scratch = builder->source->scope;
    const Profile *profile = builder->profile;
    bool knows_allocator = false;
    for (size_t i = 0; rules && i < rules->in_force.count; i++)
        knows_allocator |=
            !rules->in_force.items[i]->extends && rules->in_force.items[i]->allocators.count;
    if (!knows_allocator)
        scope_fail_at(scratch, profile->path, 0,
                      "cannot count " ALLOCATIONS_EVENT
                      ": no rule in force has an 'allocates' line");
    AllocatingSymbol *symbols = NEW(scratch, AllocatingSymbol, profile->symbols.count);
    if (!mark_named(scratch, profile, rules, symbols))
        builder_doubt(builder, "no function has a name, so calls into the allocator cannot be "
                               "found; keep the program's symbols");
    mark_nested(profile, symbols);
    share_among_callers(profile, symbols);
    int64_t *counts = NEW(scratch, int64_t, builder->names.columns.count);
    for (size_t i = 0; i < profile->calls.count; i++)
        add_costs(builder, symbols, i, counts);
}
