#include "pair/distinct.h"

#include "names/synonyms.h"

void distinct_mark(Board *board)
{
    const Rules *rules = &board->rules->of[RULE_DISTINCT];
    Finder *finder = rules->count ? board_finder(board) : NULL;
    for (size_t i = 0; i < rules->count; i++) {
        Hits hits = finder_select(finder, rules->items[i]);
        for (size_t j = 0; j < hits.count; j++) {
            Extras *extras = board_extras(board, board_node_of(board, hits.items[j].function));
            VEC_PUSH(board->scope, extras->distinct,
                     (Mark){rules->items[i], hits.items[j].pattern});
        }
    }
}

/* With one `function` line a rule keeps what it names from everything; with more, from each other.
 */
static const Rule *marks_veto(const Node *node, const Node *other)
{
    for (size_t i = 0; node->extras && i < node->extras->distinct.count; i++) {
        const Mark *mark = &node->extras->distinct.items[i];
        if (mark->rule->functions.count <= 1)
            return mark->rule;
        for (size_t j = 0; other->extras && j < other->extras->distinct.count; j++)
            if (other->extras->distinct.items[j].rule == mark->rule &&
                other->extras->distinct.items[j].pattern != mark->pattern)
                return mark->rule;
    }
    return NULL;
}

static bool has_phrase(const Node *node, const char *phrase)
{
    return phrase_occurs(phrase, node->function->name) ||
           phrase_occurs(phrase, node->function->key);
}

static bool phrases_divide(const Rule *rule, const Node *a, const Node *b)
{
    return has_phrase(a, rule->from) && has_phrase(b, rule->to) &&
           !(has_phrase(b, rule->from) && has_phrase(a, rule->to));
}

const Rule *distinct_veto(const Board *board, const Node *a, const Node *b)
{
    const Rules *rules = &board->rules->of[RULE_DISTINCT];
    for (size_t i = 0; i < rules->count; i++)
        if (rules->items[i]->from &&
            (phrases_divide(rules->items[i], a, b) || phrases_divide(rules->items[i], b, a)))
            return rules->items[i];
    const Rule *veto = marks_veto(a, b);
    return veto ? veto : marks_veto(b, a);
}
