#include "pair/vetoes.h"

#include "names/synonyms.h"
#include "rules/finder.h"

/* A `function` line that names a function. */
typedef struct {
    const Rule *rule;
    const Pattern *pattern;
} Mark;

typedef VEC(Mark) Marks;

struct Vetoes {
    Rules by_phrase;
    Table marks; /* From a function's identity. */
};

static void mark(Scope *scope, Vetoes *vetoes, const Rule *rule, const Hit *hit)
{
    const size_t *identity = &hit->function->identity;
    Slot *slot = table_put(&vetoes->marks, identity, sizeof *identity);
    Marks *marks = slot->value = slot->value ? slot->value : NEW(scope, Marks, 1);
    VEC_PUSH(scope, *marks, (Mark){rule, hit->pattern});
}

Vetoes *vetoes_new(Scope *scope, const Builds *builds, const ActiveRules *rules)
{
    Vetoes *vetoes = NEW(scope, Vetoes, 1);
    vetoes->marks.scope = scope;
    const Rules *distinct = &rules->of[RULE_DISTINCT];
    Finder *finder = distinct->count ? finder_of_builds(scope, rules->set, builds) : NULL;
    for (size_t i = 0; i < distinct->count; i++) {
        if (distinct->items[i]->from)
            VEC_PUSH(scope, vetoes->by_phrase, distinct->items[i]);
        Hits hits = finder_select(finder, distinct->items[i]);
        for (size_t j = 0; j < hits.count; j++)
            mark(scope, vetoes, distinct->items[i], &hits.items[j]);
    }
    return vetoes;
}

static Marks marks_of(const Vetoes *vetoes, const Function *function)
{
    const Slot *slot = table_get(&vetoes->marks, &function->identity, sizeof function->identity);
    return slot ? *(const Marks *)slot->value : (Marks){0};
}

/* With one `function` line a rule keeps what it names from everything; with more, from each other.
 */
static const Rule *marks_veto(const Marks *marks, const Marks *others)
{
    for (size_t i = 0; i < marks->count; i++) {
        const Mark *own = &marks->items[i];
        if (own->rule->functions.count <= 1)
            return own->rule;
        for (size_t j = 0; j < others->count; j++)
            if (others->items[j].rule == own->rule && others->items[j].pattern != own->pattern)
                return own->rule;
    }
    return NULL;
}

static bool has_phrase(const Function *function, const char *phrase)
{
    return phrase_occurs(phrase, function->name) || phrase_occurs(phrase, function->key);
}

static bool phrases_divide(const Rule *rule, const Function *a, const Function *b)
{
    return has_phrase(a, rule->from) && has_phrase(b, rule->to) &&
           !(has_phrase(b, rule->from) && has_phrase(a, rule->to));
}

const Rule *vetoes_find(const Vetoes *vetoes, const Function *a, const Function *b)
{
    for (size_t i = 0; i < vetoes->by_phrase.count; i++) {
        const Rule *rule = vetoes->by_phrase.items[i];
        if (phrases_divide(rule, a, b) || phrases_divide(rule, b, a))
            return rule;
    }
    Marks of_a = marks_of(vetoes, a);
    Marks of_b = marks_of(vetoes, b);
    const Rule *veto = marks_veto(&of_a, &of_b);
    return veto ? veto : marks_veto(&of_b, &of_a);
}
