#include "findings/move_words.h"

#include "findings/titles.h"
#include "model/entry.h"
#include "names/name.h"

enum { NAMED_IN_A_NOTE = 1, NAMED_IN_A_REASON = 3 };

/* The moves of one side, and the largest of them. */
typedef struct {
    const Move *largest[NAMED_IN_A_REASON];
    size_t count;
    int64_t amount, moved;
} MoveSummary;

static MoveSummary summarise(const Moves *moves, Side side)
{
    MoveSummary summary = {0};
    for (size_t i = 0; i < moves->count; i++) {
        const Move *move = &moves->items[i];
        if (move->function->side != side)
            continue;
        summary.count++;
        summary.amount += move->amount;
        summary.moved += move->shown;
        for (size_t j = 0; move && j < NAMED_IN_A_REASON; j++) {
            const Move *displaced = summary.largest[j];
            if (!displaced || move->amount > displaced->amount) {
                summary.largest[j] = move;
                move = displaced;
            }
        }
    }
    return summary;
}

static void add_others(Text *text, size_t count, size_t named)
{
    if (count > named)
        text_addf(text, " and %s more", COUNT(count - named));
}

/* Calls or lines can show a move of which the costs show nothing. Then there is no amount to give.
 */
static void add_moves(Text *text, const Group *group, const char *lead, size_t named)
{
    for (Side side = BASE; side < SIDES; side++) {
        MoveSummary summary = summarise(&group->moves, side);
        if (!summary.count)
            continue;
        text_separate(text, "; ");
        text_add(text, lead);
        text_addf(text, side == BASE ? "%s moved into it, from " : "%s moved out of it, into ",
                  summary.moved ? COUNT(summary.moved) : "work");
        for (size_t i = 0; i < named && summary.largest[i]; i++)
            text_addf(text, "%s%s", i ? ", " : "",
                      title_beside(text->scope, summary.largest[i]->function,
                                   group_largest(group, side)));
        add_others(text, summary.count, named);
        if (named == NAMED_IN_A_REASON && summary.amount != summary.moved)
            text_addf(text, ", where it %s %s", side == BASE ? "cost" : "costs",
                      COUNT(summary.amount));
    }
}

static void add_evidence(Text *text, unsigned evidence)
{
    static const struct {
        unsigned evidence;
        const char *words;
    } kinds[] = {
        {MOVED_LINES, "the same source lines run in the other function"},
        {MOVED_CALLS, "the same callees are called from the other function"},
        {MOVED_FILES, "the cost is in the same source files"},
        {MOVED_COST, "the costs changed in opposite directions"},
        {MOVED_ALONG, "small functions went with the rest"},
    };
    const char *separator = ": ";
    for (size_t i = 0; i < LENGTH_OF(kinds); i++) {
        if (evidence & kinds[i].evidence) {
            text_addf(text, "%s%s", separator, kinds[i].words);
            separator = ", and ";
        }
    }
}

const char *move_note(Scope *scope, const Group *group, bool follows_change)
{
    Text text = {.scope = scope};
    add_moves(&text, group, follows_change ? "net of " : "", NAMED_IN_A_NOTE);
    return text.length ? text_string(&text) : NULL;
}

const char *move_reason(Scope *scope, const Group *group)
{
    Text text = {.scope = scope};
    unsigned evidence = 0;
    for (size_t i = 0; i < group->moves.count; i++)
        evidence |= group->moves.items[i].evidence;
    add_moves(&text, group, "", NAMED_IN_A_REASON);
    add_evidence(&text, evidence);
    return text.length ? text_string(&text) : NULL;
}

const char *move_remainder(Scope *scope, const Pairing *pairing, const Group *group)
{
    Text text = {.scope = scope};
    for (Side side = BASE; side < SIDES; side++) {
        MoveSummary summary = summarise(&group->given, side);
        if (!summary.count)
            continue;
        const Group *caller = &pairing->groups.items[summary.largest[0]->caller];
        text_add(&text, text.length ? ", and " : "besides ");
        text_addf(&text, "%s that moved %s %s", COUNT(summary.amount),
                  side == BASE ? "into" : "out of",
                  title_beside(scope, caller->members[caller->member_count - 1],
                               summary.largest[0]->function));
        add_others(&text, summary.count, 1);
    }
    return text.length ? text_string(&text) : NULL;
}

static const char *trial_outcome(Scope *scope, const MoveTrial *trial)
{
    if (trial->decision.netted)
        return "won";
    if (trial->veto)
        return string_format(scope, "vetoed by %s", trial->veto->name);
    return trial->has_twin ? "lost: a function of the other build may be the same one, renamed"
                           : "lost: too little evidence";
}

static const char *trial_evidence(Scope *scope, const MoveTrial *trial)
{
    const MoveDecision *decision = &trial->decision;
    Text text = {.scope = scope};
    text_addf(&text, "%s of the %s's cost in %s may have moved %s %s, which changed by %s",
              COUNT(decision->offered), side_word(decision->side), name_short(scope, trial->callee),
              decision->side == BASE ? "into" : "out of", name_short(scope, trial->caller),
              SIGNED(trial->caller_change));
    if (decision->netted) {
        text_addf(&text, "; %s is netted there",
                  decision->netted == decision->offered ? "all" : COUNT(decision->netted));
        add_evidence(&text, decision->evidence);
    }
    return text_string(&text);
}

void move_explain(Explanation *explanation)
{
    for (size_t i = 0; explanation && i < explanation->moves.count; i++) {
        const MoveTrial *trial = &explanation->moves.items[i];
        explanation_add_candidate(
            explanation, (ExplanationCandidate){trial->callee_leads ? trial->callee : trial->caller,
                                                trial->callee_leads ? trial->caller : trial->callee,
                                                match_word(MATCH_INLINING),
                                                trial_outcome(explanation->scope, trial),
                                                trial_evidence(explanation->scope, trial)});
    }
}
