#include "gate/suspects.h"

#include "gate/clock.h"
#include "noise/noise.h"

static void suspect(Scope *keep, Result *result, const char *message)
{
    VEC_PUSH(keep, result->suspicions, message);
    VEC_PUSH(keep, result->warnings, message);
}

void suspects_doubt(Scope *keep, Result *result, const char *message)
{
    strings_add_once(keep, &result->warnings, message);
    strings_add_once(keep, &result->gate.doubts, message);
}

void suspects_warn(Scope *keep, Result *result, const Strings *warnings, const Strings *doubts)
{
    for (size_t i = 0; i < warnings->count; i++)
        strings_add_once(keep, &result->warnings, warnings->items[i]);
    for (size_t i = 0; i < doubts->count; i++)
        suspects_doubt(keep, result, doubts->items[i]);
}

typedef struct {
    Ledger *ledger;
    Scope *keep;
    Result *result;
    const Rule *rule;
} Inquiry;

/* A rule with a `warn` line says that instead of its summary, and fails no gate. */
static void raise_rule(const Inquiry *inquiry, const char *what_ran)
{
    const Rule *rule = inquiry->rule;
    Scope *keep = inquiry->keep;
    const char *message =
        string_format(keep, "%s: %s [%s]", what_ran,
                      rule->warning ? rule->warning : rule->citation.summary, rule->citation.name);
    citations_add(keep, &inquiry->result->fired, &rule->citation);
    if (rule->is_undecided)
        suspects_doubt(keep, inquiry->result, message);
    else if (rule->warning)
        VEC_PUSH(keep, inquiry->result->warnings, message);
    else
        suspect(keep, inquiry->result, message);
}

static void cite(const Inquiry *inquiry, const Function *function)
{
    Ledger *ledger = inquiry->ledger;
    if (!inquiry->rule->warning)
        citations_add(ledger->scope, &ledger_entry(ledger, ledger_account(ledger, function))->rules,
                      &inquiry->rule->citation);
}

/* Only a whole profile shows that a function did not run. */
static bool shows_absence(const Builds *builds, Side side)
{
    return !builds->is_diff && !builds->sides[side].is_cut && !builds->sides[side].is_of_stacks;
}

/* The chosen functions whose partner on the other side, if they have one, is not chosen. Pairing
 * may be wrong, and must not vouch for a crash. */
static Functions find_unpartnered(Ledger *ledger, const Rule *rule)
{
    Hits hits = finder_select(ledger->changed, rule);
    Table sides = {.scope = ledger->scope};
    Functions found = {0};
    for (size_t i = 0; i < hits.count; i++) {
        const Account *account = ledger_account(ledger, hits.items[i].function);
        table_put(&sides, &account, sizeof(Account *))->number |= 1U
                                                                  << hits.items[i].function->side;
    }
    for (size_t i = 0; i < hits.count; i++) {
        const Account *account = ledger_account(ledger, hits.items[i].function);
        if (table_get(&sides, &account, sizeof(Account *))->number ==
            1U << hits.items[i].function->side)
            VEC_PUSH(ledger->scope, found, hits.items[i].function);
    }
    return found;
}

/* Returns whether the rule was raised. */
static bool find_one_sided(const Inquiry *inquiry)
{
    Ledger *ledger = inquiry->ledger;
    const Builds *builds = ledger->builds;
    Functions found = find_unpartnered(ledger, inquiry->rule);
    const Function *first[SIDES] = {NULL, NULL};
    for (size_t i = 0; i < found.count; i++) {
        Side side = found.items[i]->side;
        if (inquiry->rule->warning && !shows_absence(builds, side_other(side)))
            continue;
        cite(inquiry, found.items[i]);
        first[side] = first[side] ? first[side] : found.items[i];
    }
    if (inquiry->rule->warning && first[CANDIDATE])
        first[BASE] = NULL; /* One warning is enough. */
    for (Side side = BASE; side < SIDES; side++)
        if (first[side])
            raise_rule(inquiry, string_format(ledger->scope, "%s %s in the %s%s", first[side]->name,
                                              builds->is_diff ? "cost more" : "ran",
                                              side_word(side), builds->is_diff ? "" : " only"));
    return first[BASE] || first[CANDIDATE];
}

static void find_on_both_sides(const Inquiry *inquiry)
{
    Hits hits = finder_select(ledger_finder(inquiry->ledger), inquiry->rule);
    if (hits.count)
        raise_rule(inquiry, string_format(inquiry->ledger->scope, "%s ran on both sides",
                                          hits.items[0].function->name));
}

/* What the rule needs must have a cost of its own: a profile of one function also lists the
 * callers above it. A dump is not expected to show how the run went on. */
static const Function *find_needed(const Inquiry *inquiry, Side side)
{
    Ledger *ledger = inquiry->ledger;
    if (!shows_absence(ledger->builds, side) || ledger->builds->sides[side].is_dump)
        return NULL;
    Hits hits = finder_find(ledger_finder(ledger), &inquiry->rule->noise.needs);
    for (size_t i = 0; i < hits.count; i++)
        if (hits.items[i].function->side == side && hits.items[i].function->cost > 0)
            return hits.items[i].function;
    return NULL;
}

static void find_missing_on_both_sides(const Inquiry *inquiry)
{
    const Function *needed = find_needed(inquiry, BASE);
    const Patterns *expected = &inquiry->rule->functions;
    if (needed && find_needed(inquiry, CANDIDATE))
        raise_rule(inquiry,
                   string_format(inquiry->ledger->scope,
                                 "both sides ran %s, and neither reached %s", needed->name,
                                 expected->count ? expected->items[0].text : "what should follow"));
}

static void find_missing(const Inquiry *inquiry)
{
    Ledger *ledger = inquiry->ledger;
    Hits hits = finder_select(ledger_finder(ledger), inquiry->rule);
    if (!hits.count)
        find_missing_on_both_sides(inquiry);
    const Function *first[SIDES] = {NULL, NULL};
    for (size_t i = hits.count; i-- > 0;)
        first[hits.items[i].function->side] = hits.items[i].function;
    Side lacking = first[BASE] ? CANDIDATE : BASE;
    const Function *expected = first[side_other(lacking)];
    if (!expected || first[lacking] || !shows_absence(ledger->builds, lacking))
        return;
    cite(inquiry, expected);
    raise_rule(inquiry, string_format(ledger->scope, "the %s never reached %s", side_word(lacking),
                                      expected->name));
}

void suspects_find(Ledger *ledger, Scope *keep, Result *result)
{
    for (Side side = BASE; side < SIDES; side++) {
        const Build *build = &ledger->builds->sides[side];
        if (build->counted_nothing)
            suspect(keep, result,
                    string_format(keep,
                                  "the %s counted nothing; check that it ran, with collection on",
                                  side_word(side)));
    }
    const char *clock = clock_doubt(ledger->scope, ledger->builds);
    if (clock)
        suspects_doubt(keep, result, clock);
    result->gate.follows_clock = clock != NULL;
    const Rules *rules = &ledger->rules->of[RULE_SUSPECT];
    for (size_t i = 0; i < rules->count; i++) {
        Inquiry inquiry = {ledger, keep, result, rules->items[i]};
        if (inquiry.rule->is_expected)
            find_missing(&inquiry);
        else if (!find_one_sided(&inquiry) && inquiry.rule->on_any_side)
            find_on_both_sides(&inquiry);
    }
}

static void doubt_windfall(Ledger *ledger, Scope *keep, Result *result)
{
    int64_t limit = ledger->limits->net;
    int64_t most = result_interval(result).high;
    if (limit == INT64_MAX || most > limit)
        return;
    Windfall windfall = noise_find_windfall(ledger);
    int64_t without = count_add_capped(most, -windfall.amount);
    if (without > limit)
        suspects_doubt(
            keep, result,
            string_format(ledger->scope,
                          "a fall of %s may come from the surroundings, and without it "
                          "the change is %s, above the limit of %s; run both sides alike: "
                          "they differ in %s [%s]",
                          COUNT(-windfall.amount), SIGNED(without), COUNT(limit),
                          windfall.rule->citation.summary, windfall.rule->citation.name));
}

/* The unlisted cost is a net, in which a fall can hide a rise. */
static void doubt_cut_off(const Ledger *ledger, Scope *keep, Result *result)
{
    if (ledger->builds->sides[CANDIDATE].cut_off > ledger->limits->entry)
        suspects_doubt(
            keep, result,
            string_format(ledger->scope,
                          "a row that the table cuts off may have risen by more than the "
                          "limit of %s for one entry; give the profiles, or a report of "
                          "every row",
                          COUNT(ledger->limits->entry)));
}

void suspects_doubt_pass(Ledger *ledger, Scope *keep, Result *result)
{
    if (!ledger->limits)
        return;
    doubt_windfall(ledger, keep, result);
    doubt_cut_off(ledger, keep, result);
}
