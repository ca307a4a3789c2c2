#include "pair/evidence.h"

#include "pair/neighbours.h"
#include "pair/relation.h"

enum { POINTS_TO_BE_SURE = 7, LINES_FOR_A_SHAPE = 3, RENAMES_FOR_A_REFACTOR = 2 };

typedef struct {
    int points;
    Text *reason; /* NULL when only the score is wanted. */
} Scale;

/* Adds points, and says why if anyone is listening. */
#define weigh(scale, amount, ...)                                                                  \
    ((scale)->points += (amount), (scale)->reason ? (text_separate((scale)->reason, "; "),         \
                                                     text_addf((scale)->reason, __VA_ARGS__))      \
                                                  : (void)0)

static const char *modules_skip(const char *at)
{
    for (const char *end = at;; at = end += strlen("::")) {
        while (char_is_identifier(*end))
            end++;
        if (end == at || !string_starts(end, "::"))
            return at;
    }
}

static bool same_without_modules(const char *a, const char *b)
{
    for (bool at_word = true; *a || *b; at_word = !char_is_identifier(a[-1])) {
        a = at_word ? modules_skip(a) : a;
        b = at_word ? modules_skip(b) : b;
        if (*a != *b || !*a)
            return *a == *b;
        a++, b++;
    }
    return true;
}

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
        if (same_without_modules(a->parts->generics, b->parts->generics) &&
            same_without_modules(a->parts->signature, b->parts->signature))
            return 5;
        return 2 + (words_likeness(&a->all_words, &b->all_words) >= 70) +
               (words_likeness(&a->all_words, &b->all_words) >= 85) +
               (*a->parts->signature && *b->parts->signature);
    case RELATION_SIMILAR_TYPE:
        return 4 + is_distinctive;
    case RELATION_METHOD:
    case RELATION_TYPE:
    case RELATION_EXTENDED:
        return 3 + (is_distinctive && b->leaf_words.count > 1);
    case RELATION_PREFIX:
        return 4;
    case RELATION_LEAF:
        return 2 + is_distinctive;
    case RELATION_SIMILAR:
        return 1 + (words_likeness(&a->leaf_words, &b->leaf_words) >= 60);
    case RELATION_LAST_WORD:
        return 1;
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
        weigh(scale, 1 + !board->builds->is_diff + (a >= 100) + (a >= 2000), "the same cost, %s",
              COUNT(a));
        return;
    }
    int points = count_within(a, b, 1) && a >= 1000 && b >= 1000 ? 2
                 : count_within(a, b, 3)                         ? 1
                 : count_within(a, b, 25)                        ? 0
                 : count_within(a, b, 60)                        ? -1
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
        weigh(scale, 1 + (a >= 500), "the same %s call%s", COUNT(a), PLURAL(a));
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

/* A cost of 5,000 may be 1,000 calls of five instructions, which many functions would match. */
static bool is_telling_cost(int64_t cost)
{
    while (cost && cost % 100 == 0)
        cost /= 100;
    return cost >= 1000;
}

/* In a change that is known to rename things, a function that leaves a type, module or source file
 * just as another of its very cost arrives there has been renamed too. A C name's words are its
 * place. */
static bool is_part_of_refactor(const Board *board, const Node *base, const Node *candidate,
                                Relation relation)
{
    bool shares_words = relation == RELATION_SIMILAR || relation == RELATION_LAST_WORD;
    bool is_in_place =
        relation == RELATION_PLACE ||
        (shares_words && (*base->parsed->parts->module || base->size == candidate->size)) ||
        (base->function->file == candidate->function->file &&
         !string_equal(base->function->file, UNKNOWN_FILE));
    int64_t leeway = shares_words ? count_min(base->size, candidate->size) / 1000 : 0;
    return board->sure_renames >= RENAMES_FOR_A_REFACTOR && is_in_place &&
           is_telling_cost(base->size) && is_telling_cost(candidate->size) &&
           count_abs(base->size - candidate->size) <= leeway;
}

/* With nothing in the names, an equal cost from the same caller could be a swap. There must be
 * more: the same lines, further neighbours, or a cost that follows the data over many calls. */
static void weigh_anonymous(const Function *a, const Function *b, int agreements, Scale *scale)
{
    enum { MANY_CALLS = 10 };
    bool is_exact = a->cost == b->cost && a->calls == b->calls;
    bool is_close =
        count_within(a->cost, b->cost, 1) && a->calls == b->calls && a->calls >= MANY_CALLS;
    if (have_same_shape(a, b))
        return;
    if ((is_exact && (agreements > 0 || (a->calls > 1 && a->cost % a->calls))) ||
        (is_close && agreements > 1))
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
    if (!node_is_single(base) && !node_is_single(candidate) && !is_backed &&
        base->size < count_min(a->cost, b->cost) / 20)
        return "both run in both builds, and hardly change";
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
             !has_names && !string_equal(a->file, UNKNOWN_FILE))
        weigh(scale, -2, "other costs line by line");
    bool share_a_type = *base->parsed->parts->type &&
                        string_equal(base->parsed->parts->type, candidate->parsed->parts->type);
    if (!has_names)
        weigh_anonymous(a, b, agreements + (agreements > 1 && share_a_type), scale);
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
    if (!has_names && is_part_of_refactor(board, base, candidate, relation)) {
        weigh(&scale, 3, "in the same place, in a change with %s other renames",
              COUNT(board->sure_renames));
        has_names = true;
    }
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
