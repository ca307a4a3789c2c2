#include "findings/link_words.h"

#include "findings/titles.h"
#include "model/entry.h"
#include "names/name.h"

/* A reason states the facts behind the features, each of which a reader can look up. */
#define add_fact(text, ...) (text_separate(text, "; "), text_addf(text, __VA_ARGS__))

static bool holds(const Evidence *evidence, Feature feature)
{
    return evidence->values[feature] > 0;
}

static const char *names_fact(const Evidence *evidence)
{
    /* The first that holds is the strongest. */
    static const struct {
        Feature feature;
        const char *fact;
    } facts[] = {
        {FEATURE_ADDRESSES, "no names, only addresses"},
        {FEATURE_ONE_ADDRESS, "one has no name"},
        {FEATURE_SAME_PATH, "the names differ only in generics or parameters"},
        {FEATURE_ONLY_METHOD, "the same name in another module or trait"},
        {FEATURE_SAME_LEAF, "the names end alike"},
        {FEATURE_LEAF_KEPT, "one name has all the words of the other"},
        {FEATURE_LEAF_WORDS, "the names share words"},
        {FEATURE_SAME_OWNER, "another name in the same type or module"},
    };
    for (size_t i = 0; i < LENGTH_OF(facts); i++)
        if (holds(evidence, facts[i].feature))
            return facts[i].fact;
    return evidence->values[FEATURE_LEAF_LETTERS] > FEATURE_ONE / 2 ? "similar names"
                                                                    : "other names";
}

static void add_votes(Text *text, const Evidence *evidence)
{
    uint32_t votes = evidence->votes;
    if (evidence->voted.from)
        add_fact(text, "%s became %s in %s other pair%s", evidence->voted.from, evidence->voted.to,
                 COUNT(votes), PLURAL(votes));
    else if (votes)
        add_fact(text, "%s other%s moved by the same distance", COUNT(votes), PLURAL(votes));
    else if (holds(evidence, FEATURE_OWNER_VOTES))
        add_fact(text, "other functions went between the same types or modules");
}

static void add_costs(Text *text, const Evidence *evidence)
{
    const int64_t *costs = evidence->costs;
    const int64_t *calls = evidence->calls;
    if (holds(evidence, FEATURE_RUNS_ON))
        add_fact(text, "one loses %s and the other gains %s", COUNT(costs[BASE]),
                 COUNT(costs[CANDIDATE]));
    else if (costs[BASE] == costs[CANDIDATE])
        add_fact(text, "the same cost, %s", COUNT(costs[BASE]));
    else
        add_fact(text, "cost %s against %s", COUNT(costs[BASE]), COUNT(costs[CANDIDATE]));
    if (!(evidence->shows & SHOWS_CALLS))
        return;
    if (calls[BASE] != calls[CANDIDATE])
        add_fact(text, "%s against %s calls", COUNT(calls[BASE]), COUNT(calls[CANDIDATE]));
    else if (calls[BASE])
        add_fact(text, "the same %s call%s", COUNT(calls[BASE]), PLURAL(calls[BASE]));
}

static void add_neighbours(Text *text, uint32_t shared, bool has_others, const char *kind)
{
    if (shared && has_others)
        add_fact(text, "%s %s%s in common", COUNT(shared), kind, PLURAL(shared));
    else if (shared > 1)
        add_fact(text, "the same %s %ss", COUNT(shared), kind);
    else if (shared)
        add_fact(text, "the same %s", kind);
}

static void add_source(Text *text, const Evidence *evidence)
{
    uint32_t lines = evidence->equal_lines;
    if (lines > 1 && lines == evidence->compared_lines)
        add_fact(text, "the same cost on each of %u lines", lines);
    else if (lines > 1 && 3 * lines >= evidence->compared_lines)
        add_fact(text, "the same cost on %u of %u lines", lines, evidence->compared_lines);
    else if (evidence->equal_files)
        add_fact(text, "the same cost in %u inlined file%s", evidence->equal_files,
                 PLURAL(evidence->equal_files));
    if (holds(evidence, FEATURE_SAME_START))
        add_fact(text, "the same place in the same file");
    else if (holds(evidence, FEATURE_SAME_GAP))
        add_fact(text, "between the same functions of one file");
    else if (holds(evidence, FEATURE_SAME_FILE))
        add_fact(text, "the same file");
}

static void add_evidence(Text *text, const Link *link)
{
    const Evidence *evidence = link->evidence;
    text_add(text, names_fact(evidence));
    add_votes(text, evidence);
    add_costs(text, evidence);
    add_neighbours(text, evidence->callers, holds(evidence, FEATURE_OTHER_CALLERS), "caller");
    if (holds(evidence, FEATURE_ONLY_SLOT))
        text_add(text, ", at the same point");
    add_neighbours(text, evidence->callees, holds(evidence, FEATURE_OTHER_CALLEES), "callee");
    add_source(text, evidence);
    if (evidence->objection == OBJECTION_SIBLINGS)
        add_fact(text, "but most functions with these two spellings differ in cost");
    else if (evidence->objection == OBJECTION_ONLY_COST)
        add_fact(text, "but too little else agrees");
}

static void add_renames(Text *text, const Link *link)
{
    for (size_t i = 0; i < link->renames.count; i++) {
        const Rename *rename = &link->renames.items[i];
        if (link->ground == GROUND_PRECEDENT)
            add_fact(text, "%s became %s in another scenario", rename->from, rename->to);
        else
            add_fact(text, "rule %s renames %s to %s", link->rules.items[i]->name, rename->from,
                     rename->to);
    }
}

static const char *grounds_text(Scope *scope, const Link *link)
{
    Text text = {.scope = scope};
    switch (link->ground) {
    case GROUND_SAME_NAME:
        return "the same name, in another file or object";
    case GROUND_NORMALISED:
        return "the same name once normalised";
    case GROUND_LINE:
        return "the same name, at another line";
    case GROUND_GROUP_RULE:
        return string_format(scope, "rule %s groups them", link->rules.items[0]->name);
    case GROUND_INSTANCES:
        return "one path in Rust's legacy and v0 manglings";
    case GROUND_RENUMBERED:
        return "the names differ only in a lambda's number; the same cost";
    case GROUND_SHIFTED:
        return "the line or address in its name moved as far as others did";
    case GROUND_LAMBDAS:
        return "the names differ only in a lambda's number, and their changes cancel";
    case GROUND_RENAME_RULE:
    case GROUND_PRECEDENT:
        add_renames(&text, link);
        break;
    case GROUND_EVIDENCE:
        add_evidence(&text, link);
        break;
    }
    return text_string(&text);
}

const char *link_reason(Scope *scope, const Group *group)
{
    const char *reason = grounds_text(scope, group->link);
    if (group->link->ground != GROUND_INSTANCES)
        return reason;
    size_t count = group->member_count - 1;
    return string_format(scope, "%s, with %zu instance%s in v0", reason, count, PLURAL(count));
}

const Function *hint_partner(const Group *group)
{
    return group->hint->of[side_other(group->members[0]->side)];
}

const char *hint_evidence(Scope *scope, const Link *hint)
{
    return grounds_text(scope, hint);
}

const char *hint_reason(Scope *scope, const Group *group)
{
    if (!group->hint)
        return NULL;
    const Function *partner = hint_partner(group);
    return string_format(scope, "it may have %s %s, but too little shows it (%s)",
                         partner->side == BASE ? "been" : "become", partner->name,
                         hint_evidence(scope, group->hint));
}

const char *hint_note(Scope *scope, const Group *group)
{
    if (!group->hint)
        return NULL;
    const Function *partner = hint_partner(group);
    return string_format(scope, "it may have %s %s", partner->side == BASE ? "been" : "become",
                         title_beside(scope, partner, group->members[0]));
}

static const char *fate_text(Scope *scope, const Candidacy *candidacy)
{
    const Citation *veto = candidacy->veto;
    switch (candidacy->fate) {
    case FATE_LINKED:
        return "won";
    case FATE_VETOED:
        return string_format(scope, "lost: vetoed by %s (%s:%zu)", veto->name, veto->file,
                             veto->line);
    case FATE_WEAK:
        return "lost: too little evidence";
    case FATE_TIED:
        return "lost: tied with another candidate";
    case FATE_BEATEN:
        break;
    }
    return "lost: beaten by another candidate";
}

/* A function that only shares an index key is no candidate worth telling of. */
static bool is_worth_telling(const Link *link)
{
    enum { LONGEST_ODDS = -10 * SCORE_BIT };
    return !link->evidence || link->evidence->score >= LONGEST_ODDS ||
           holds(link->evidence, FEATURE_SAME_COST);
}

void links_explain(const Pairing *pairing, Explanation *explanation)
{
    for (size_t i = 0; explanation && i < pairing->candidacies.count; i++) {
        const Candidacy *candidacy = &pairing->candidacies.items[i];
        const Link *link = candidacy->link;
        if (!is_worth_telling(link))
            continue;
        Scope *scratch = scope_child(explanation->scope);
        const char *evidence = grounds_text(scratch, link);
        if (link->evidence)
            evidence = string_format(scratch, "%s (%+.1f bits)", evidence,
                                     (double)link->evidence->score / SCORE_BIT);
        Side own = explanation_follows(explanation, link->of[BASE]) ? BASE : CANDIDATE;
        explanation_add_candidate(
            explanation, (ExplanationCandidate){
                             link->of[own]->name, link->of[side_other(own)]->name,
                             match_word(link->match), fate_text(scratch, candidacy), evidence});
        scope_free(scratch);
    }
}
