#include "pair/evidence.h"

#include "pair/neighbours.h"
#include "pair/relation.h"

enum { POINTS_TO_BE_SURE = 7, LINES_FOR_A_SHAPE = 3 };

typedef struct {
    int points;
    Text *reason; /* NULL when only the score is wanted. */
} Scale;

/* Adds points, and says why if anyone is listening. */
#define weigh(scale, amount, ...)                                                                  \
    ((scale)->points += (amount), (scale)->reason ? (text_separate((scale)->reason, "; "),         \
                                                     text_addf((scale)->reason, __VA_ARGS__))      \
                                                  : (void)0)

/* One word such as `new` or `next` recurs by chance; several words do not. */
static int name_points(Relation relation, const Parsed *a, const Parsed *b)
{
    int is_distinctive = a->leaf_words.count > 1;
    switch (relation) {
    case RELATION_RENUMBERED:
        return 4;
    case RELATION_MODULE:
        return 4 + (is_distinctive || *a->parts->type) +
               (string_equal(a->parts->generics, b->parts->generics) && *a->parts->module &&
                *b->parts->module) -
               2 * (words_likeness(&a->all_words, &b->all_words) < 30);
    case RELATION_ARGUMENTS:
        return 2 + (words_likeness(&a->all_words, &b->all_words) >= 70) +
               (words_likeness(&a->all_words, &b->all_words) >= 85) +
               (*a->parts->signature && *b->parts->signature);
    case RELATION_SIMILAR_TYPE:
        return 4 + is_distinctive;
    case RELATION_METHOD:
    case RELATION_TYPE:
    case RELATION_EXTENDED:
        return 3 + (is_distinctive && b->leaf_words.count > 1);
    case RELATION_LEAF:
        return 2 + is_distinctive;
    case RELATION_SIMILAR:
    case RELATION_ADDRESSES:
        return 2;
    default:
        return 0;
    }
}

/* The larger two costs are, the less likely they are to be equal by chance. */
static void weigh_cost(const Board *board, const Node *base, const Node *candidate, Scale *scale)
{
    int64_t a = base->size;
    int64_t b = candidate->size;
    bool are_whole = board_shows_absence(board, base) && board_shows_absence(board, candidate);
    if (a == b) {
        weigh(scale,
              1 + !board->builds->is_diff + (a >= 100) + (a >= 2000 && board->builds->is_diff),
              "the same cost, %s", COUNT(a));
        return;
    }
    int points = count_within(a, b, 3)    ? 1
                 : count_within(a, b, 25) ? 0
                 : count_within(a, b, 60) ? -1
                                          : -2;
    if (are_whole)
        points += 1;
    else if (count_min(a, b) < 1000 && !count_within(a, b, 25))
        points -= 1;
    weigh(scale, points, "cost %s against %s", COUNT(a), COUNT(b));
}

static void weigh_neighbours(Overlap overlap, const char *kind, Scale *scale)
{
    if (!overlap.shared && overlap.foreign && !overlap.unknown)
        weigh(scale, -2, "other %ss", kind);
    else if (overlap.shared && !overlap.foreign)
        weigh(scale, 1 + (overlap.exact >= 3), "the same %s%s%s%s",
              overlap.shared > 1 ? COUNT(overlap.shared) : "", overlap.shared > 1 ? " " : "", kind,
              PLURAL(overlap.shared));
    else if (overlap.shared > overlap.foreign)
        weigh(scale, 1, "mostly the same %ss", kind);
}

/* Returns how many separate things in the graph agree, beyond a caller and a number of calls. */
static int weigh_graph(const Board *board, const Node *base, const Node *candidate, Scale *scale)
{
    int64_t a = base->function->calls;
    int64_t b = candidate->function->calls;
    if (a == b && a)
        weigh(scale, 1, "the same %s call%s", COUNT(a), PLURAL(a));
    else if (a != b)
        weigh(scale, count_within(a, b, 10) ? 0 : -1, "%s against %s calls", COUNT(a), COUNT(b));
    Overlap callers = neighbours_compare(board, base, candidate, true);
    Overlap callees = neighbours_compare(board, base, candidate, false);
    weigh_neighbours(callers, "caller", scale);
    weigh_neighbours(callees, "callee", scale);
    if (callers.foreign >= callers.shared + (callers.unknown > 0) ||
        callees.foreign > callees.shared)
        return 0;
    return (int)(callers.shared + callees.shared) - (callers.shared > 0);
}

static bool have_same_shape(const Function *a, const Function *b)
{
    return a->lines >= LINES_FOR_A_SHAPE && a->shape == b->shape;
}

/* With nothing in the names, an equal cost from the same caller could be a swap. There must be
 * more: the same lines, further neighbours, or a cost that follows the data over many calls. */
static void weigh_anonymous(const Node *base, const Node *candidate, int agreements, Scale *scale)
{
    const Function *a = base->function;
    const Function *b = candidate->function;
    bool is_exact = a->cost == b->cost && a->calls == b->calls;
    if (have_same_shape(a, b))
        return;
    if (is_exact && (agreements > 0 || (a->calls > 1 && a->cost % a->calls)))
        scale->points += 1;
    else if (agreements >= 3 && count_within(a->calls, b->calls, 10))
        scale->points += 1 + (agreements >= 5);
    else
        scale->points = scale->points < POINTS_TO_PAIR ? scale->points : POINTS_TO_PAIR - 1;
}

static const char *objection(const Board *board, Node *base, Node *candidate, Relation relation,
                             bool is_backed)
{
    const Function *a = base->function;
    const Function *b = candidate->function;
    if (base->parsed->parts->is_malformed || candidate->parsed->parts->is_malformed ||
        (board->builds->is_damaged && relation == RELATION_ARGUMENTS))
        return "a name is too damaged to be evidence";
    if (a->key == b->key && a->identity != b->identity)
        return "namesakes in different files or objects";
    if (string_equal(a->key, UNKNOWN_FILE) || string_equal(b->key, UNKNOWN_FILE))
        return "??? is no function";
    if (table_get(&board->siblings, (Node *[]){base, candidate}, SIDES * sizeof(Node *)))
        return "most functions with these two spellings differ in cost, so they are siblings and "
               "not a rename";
    /* The compiler merges identical functions, and Valgrind may show either name. */
    if ((!node_is_single(base) || !node_is_single(candidate)) &&
        (base->size != candidate->size ||
         !(is_backed || relation == RELATION_MODULE || relation == RELATION_ARGUMENTS)))
        return "one of them runs in both builds";
    return NULL;
}

static void weigh_bodies(const Board *board, const Node *base, const Node *candidate,
                         bool has_names, Scale *scale)
{
    const Function *a = base->function;
    const Function *b = candidate->function;
    if (!node_is_single(base) || !node_is_single(candidate))
        return;
    int agreements = board->builds->has_graph ? weigh_graph(board, base, candidate, scale) : 0;
    if (have_same_shape(a, b))
        weigh(scale, 3 + (a->lines > 2 * LINES_FOR_A_SHAPE), "the same cost on each of %u lines",
              a->lines);
    else if (a->cost == b->cost && a->lines >= LINES_FOR_A_SHAPE && b->lines >= LINES_FOR_A_SHAPE &&
             !has_names)
        weigh(scale, -2, "other costs line by line");
    if (!has_names)
        weigh_anonymous(base, candidate, agreements, scale);
}

int evidence_score(Board *board, Node *base, Node *candidate, const Backing *backing, Link *link)
{
    const Parsed *a = board_parse(board, base);
    const Parsed *b = board_parse(board, candidate);
    Relation relation = relation_of(a, b, base->function->key, candidate->function->key);
    Text reason = {.scope = board->scope};
    Scale scale = {0, link ? &reason : NULL};

    int for_names = name_points(relation, a, b);
    if (base->size != candidate->size &&
        words_differ_in_digits(a->parts->skeleton, b->parts->skeleton) &&
        relation != RELATION_ADDRESSES)
        for_names = 0;
    if (backing)
        weigh(&scale, backing->points > for_names ? backing->points : for_names, "%s",
              backing->reason);
    else
        weigh(&scale, for_names, "%s", relation_text(relation));
    weigh_cost(board, base, candidate, &scale);
    bool has_names = backing || for_names > 2 || relation == RELATION_ADDRESSES ||
                     (for_names == 2 && base->size == candidate->size);
    weigh_bodies(board, base, candidate, has_names, &scale);

    const char *against = objection(board, base, candidate, relation, backing != NULL);
    if (against)
        weigh(&scale, -100, "but %s", against);
    if (link) {
        link->reason = text_string(&reason);
        link->is_sure = scale.points >= POINTS_TO_BE_SURE - 1 && !backing &&
                        (base->size == candidate->size || scale.points > POINTS_TO_BE_SURE);
        if (!backing)
            link->match =
                for_names && relation != RELATION_ADDRESSES && relation != RELATION_RENUMBERED
                    ? MATCH_STRUCTURE
                    : MATCH_FINGERPRINT;
    }
    return scale.points < POINTS_TO_PAIR
               ? 0
               : scale.points * 128 + words_likeness(&a->all_words, &b->all_words);
}
