/* Stage 2: what `rename` and `group` rules declare. */
#include "pair/distinct.h"
#include "pair/respelling.h"
#include "pair/stages.h"

/* A rule may quote a name as demangled, as normalised, or as the input spells it. */
enum { FORMS = 3 };

static const char *name_form(const Function *function, size_t form)
{
    return form == 0                           ? function->name
           : form == 1 || !function->row_count ? function->key
                                               : function->rows[0].spelled;
}

static void give_keys(Board *board, void *context, Node *node, Keys *keys)
{
    (void)board;
    for (size_t form = 0; form < FORMS; form++)
        if (!form || name_form(node->function, form) != name_form(node->function, form - 1))
            respelling_give_key(context, name_form(node->function, form), keys);
}

static void explain(Board *board, const Origins *origins, Link *link)
{
    Text reason = {.scope = board->scope};
    for (size_t i = 0; i < origins->count; i++) {
        const Rule *rule = origins->items[i];
        citations_add(board->scope, &link->rules, &rule->citation);
        text_separate(&reason, "; ");
        text_addf(&reason, "rule %s renames %s to %s", rule->citation.name, rule->from, rule->to);
    }
    link->reason = text_string(&reason);
}

static int judge(Board *board, void *context, Node *base, Node *candidate, Link *link)
{
    Respelling *respelling = context;
    for (size_t form = 0; form < FORMS; form++) {
        const char *from = name_form(base->function, form);
        const char *to = name_form(candidate->function, form);
        if (!respelling_joins(respelling, from, to))
            continue;
        Origins origins = synonyms_origins(respelling->synonyms, board->scope, from, to);
        if (link)
            explain(board, &origins, link);
        /* Where renames form a chain, the fewest steps win; then what vanished and appeared. */
        int steps = origins.count < 100 ? (int)origins.count : 100;
        return 8 * (101 - steps) + 2 * (node_is_single(base) + node_is_single(candidate)) +
               (base->size == candidate->size);
    }
    return 0;
}

void stage_rename_rules(Board *board)
{
    const Rules *rules = &board->rules->of[RULE_RENAME];
    if (!rules->count || !board_sweep(board))
        return;
    Respelling respelling = respelling_new(board->scope);
    for (size_t i = 0; i < rules->count; i++)
        synonyms_add(respelling.synonyms, (Rename){rules->items[i]->from, rules->items[i]->to},
                     rules->items[i]);
    match_all(board, &(Pass){MATCH_RULE, &respelling, give_keys, judge});
}

static bool group_vetoes(const Board *board, const Node *leader, const Node *node)
{
    for (const Node *member = leader; board->rules->of[RULE_DISTINCT].count && member;
         member = member->next)
        if (distinct_veto(board, member, node))
            return true;
    return false;
}

void stage_group_rules(Board *board)
{
    const Rules *rules = &board->rules->of[RULE_GROUP];
    Finder *finder = rules->count ? board_finder(board) : NULL;
    for (size_t i = rules->count; i-- > 0;) {
        const Rule *rule = rules->items[i];
        Hits hits = finder_select(finder, rule);
        Link *link =
            link_new(board, MATCH_RULE,
                     string_format(board->scope, "rule %s groups them", rule->citation.name));
        citations_add(board->scope, &link->rules, &rule->citation);
        Node *leader = NULL;
        for (size_t j = 0; j < hits.count; j++) {
            Node *node = board_node_of(board, hits.items[j].function);
            if (!node->size || node->is_linked || node == leader)
                continue;
            if (!leader)
                leader = node;
            else if (!group_vetoes(board, leader, node))
                board_link(board, leader, node, link);
        }
    }
}
