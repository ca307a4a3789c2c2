/* Links what is declared to be one function: by `rename` and `group` rules, or by a precedent. */
#include "names/synonyms.h"
#include "pair/steps.h"
#include "rules/finder.h"

typedef struct {
    Scope *scope;
    Ground ground;
    Synonyms *synonyms; /* Their origins are rules, or for precedents, renames. */
    Text spellings[SIDES];
} Respelling;

/* A rule may quote a name as demangled, as normalised, or as the input spells it. */
enum { FORMS = 3 };

static const char *name_form(const Function *function, size_t form)
{
    return form == 0                           ? function->name
           : form == 1 || !function->row_count ? function->key
                                               : function->rows[0].spelled;
}

/* The name with one phrase for all its synonyms, or NULL if it holds none of them. */
static const char *respell(Respelling *respelling, Side side, const char *name)
{
    Text *spelling = &respelling->spellings[side];
    text_clear(spelling);
    return synonyms_respell(respelling->synonyms, name, spelling) ? text_string(spelling) : NULL;
}

static void give_keys(void *context, const Node *node, Keys *keys)
{
    Respelling *respelling = context;
    if (respelling->ground == GROUND_PRECEDENT && !node_is_single(node))
        return;
    for (size_t form = 0; form < FORMS; form++) {
        const char *name = name_form(node->function, form);
        if ((!form || name != name_form(node->function, form - 1)) &&
            (name = respell(respelling, BASE, name)))
            keys_add(keys, hash_string(name));
    }
}

static bool are_synonyms(Respelling *respelling, const char *from, const char *to)
{
    const char *base = respell(respelling, BASE, from);
    const char *candidate = respell(respelling, CANDIDATE, to);
    return from != to && base && candidate && string_equal(base, candidate);
}

static void give_grounds(const Respelling *respelling, const Origins *origins, Link *link)
{
    link->ground = respelling->ground;
    link->match = link->ground == GROUND_PRECEDENT ? MATCH_VOTES : MATCH_RULE;
    for (size_t i = 0; i < origins->count; i++) {
        if (link->ground == GROUND_PRECEDENT) {
            VEC_PUSH(respelling->scope, link->renames, *(const Rename *)origins->items[i]);
            continue;
        }
        const Rule *rule = origins->items[i];
        if (!citations_have(&link->rules, &rule->citation))
            VEC_PUSH(respelling->scope, link->renames, (Rename){rule->from, rule->to});
        citations_add(respelling->scope, &link->rules, &rule->citation);
    }
}

static int rank(void *context, const Node *base, const Node *candidate, Link *link)
{
    enum { MOST_STEPS = 100 };
    Respelling *respelling = context;
    for (size_t form = 0; form < FORMS; form++) {
        const char *from = name_form(base->function, form);
        const char *to = name_form(candidate->function, form);
        if (!are_synonyms(respelling, from, to))
            continue;
        Origins origins = synonyms_origins(respelling->synonyms, respelling->scope, from, to);
        if (link)
            give_grounds(respelling, &origins, link);
        /* Where renames form a chain, the fewest steps win; then what vanished and appeared. */
        int steps = (int)count_min((int64_t)origins.count, MOST_STEPS);
        return 8 * (1 + MOST_STEPS - steps) +
               2 * (node_is_single(base) + node_is_single(candidate)) +
               (base->size == candidate->size);
    }
    return 0;
}

static void link_synonyms(Pool *pool, Synonyms *synonyms, Ground ground)
{
    Scope *scope = pool->scope;
    Respelling respelling = {scope, ground, synonyms, {{.scope = scope}, {.scope = scope}}};
    link_exactly(pool, &(ExactStep){&respelling, give_keys, rank});
}

void link_by_rename_rules(Pool *pool)
{
    const Rules *rules = &pool->rules->of[RULE_RENAME];
    if (!rules->count || !pool_sweep(pool))
        return;
    Synonyms *synonyms = synonyms_new(pool->scope);
    for (size_t i = 0; i < rules->count; i++)
        synonyms_add(synonyms, (Rename){rules->items[i]->from, rules->items[i]->to},
                     rules->items[i]);
    link_synonyms(pool, synonyms, GROUND_RENAME_RULE);
}

void link_by_precedents(Pool *pool)
{
    const Renames *precedents = pool->options.precedents;
    if (!precedents || !pool_sweep(pool))
        return;
    Synonyms *synonyms = synonyms_new(pool->scope);
    for (size_t i = 0; i < precedents->count; i++)
        synonyms_add(synonyms, precedents->items[i], &precedents->items[i]);
    link_synonyms(pool, synonyms, GROUND_PRECEDENT);
}

static bool group_vetoes(const Pool *pool, Node *leader, Node *node)
{
    for (Node *member = leader; pool->rules->of[RULE_DISTINCT].count && member;
         member = member->next)
        if (pool_refuses(pool, member, node))
            return true;
    return false;
}

static void link_group(Pool *pool, Finder *finder, const Rule *rule)
{
    Hits hits = finder_select(finder, rule);
    Link *link = pool_keep(pool, (Link){MATCH_RULE, .ground = GROUND_GROUP_RULE});
    citations_add(pool->scope, &link->rules, &rule->citation);
    Node *leader = NULL;
    for (size_t i = 0; i < hits.count; i++) {
        Node *node = pool_node_of(pool, hits.items[i].function);
        if (!node->size || node->is_linked || node == leader)
            continue;
        if (!leader)
            leader = node;
        else if (!group_vetoes(pool, leader, node))
            pool_link(pool, leader, node, link);
    }
}

void link_by_group_rules(Pool *pool)
{
    const Rules *rules = &pool->rules->of[RULE_GROUP];
    Finder *finder =
        rules->count ? finder_of_builds(pool->scope, pool->rules->set, pool->builds) : NULL;
    for (size_t i = rules->count; i-- > 0;)
        link_group(pool, finder, rules->items[i]);
}
