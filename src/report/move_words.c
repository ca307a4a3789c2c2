#include "report/move_words.h"

#include "names/name.h"

enum { NAMED_IN_A_NOTE = 1, NAMED_IN_A_REASON = 3 };

/* The shares of one side, and the largest of them. */
typedef struct {
    const Share *largest[NAMED_IN_A_REASON];
    size_t count;
    int64_t amount, moved;
} ShareSummary;

static ShareSummary summarise(const Shares *shares, Side side)
{
    ShareSummary summary = {0};
    for (size_t i = 0; i < shares->count; i++) {
        const Share *share = &shares->items[i];
        if (share->function->side != side)
            continue;
        summary.count++;
        summary.amount += share->amount;
        summary.moved += share->moved;
        for (size_t j = 0; share && j < NAMED_IN_A_REASON; j++) {
            const Share *displaced = summary.largest[j];
            if (!displaced || share->amount > displaced->amount) {
                summary.largest[j] = share;
                share = displaced;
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

static void add_moves(Text *text, const Shares *shares, size_t named)
{
    for (Side side = BASE; side < SIDES; side++) {
        ShareSummary summary = summarise(shares, side);
        if (!summary.count)
            continue;
        text_separate(text, "; ");
        text_addf(text, side == BASE ? "%s moved into it, from " : "%s moved out of it, into ",
                  COUNT(summary.moved));
        for (size_t i = 0; i < named && summary.largest[i]; i++)
            text_addf(text, "%s%s", i ? ", " : "",
                      name_short(text->scope, summary.largest[i]->function->name));
        add_others(text, summary.count, named);
    }
}

static void add_evidence(Text *text, const Shares *shares)
{
    static const struct {
        unsigned evidence;
        const char *words;
    } kinds[] = {
        {MOVED_LINES, "the same source lines run there"},
        {MOVED_CALLS, "the same callees are called from there"},
        {MOVED_FILES, "the cost is in the same source files"},
        {MOVED_COST, "its own cost went the other way"},
    };
    unsigned evidence = 0;
    for (size_t i = 0; i < shares->count; i++)
        evidence |= shares->items[i].evidence;
    const char *separator = ": ";
    for (size_t i = 0; i < LENGTH_OF(kinds); i++) {
        if (evidence & kinds[i].evidence) {
            text_addf(text, "%s%s", separator, kinds[i].words);
            separator = ", and ";
        }
    }
}

const char *move_note(Scope *scope, const Group *group)
{
    Text text = {.scope = scope};
    add_moves(&text, &group->shares, NAMED_IN_A_NOTE);
    return text.length ? text_string(&text) : NULL;
}

const char *move_reason(Scope *scope, const Group *group)
{
    Text text = {.scope = scope};
    add_moves(&text, &group->shares, NAMED_IN_A_REASON);
    add_evidence(&text, &group->shares);
    return text.length ? text_string(&text) : NULL;
}

const char *move_remainder(Scope *scope, const Pairing *pairing, const Group *group)
{
    Text text = {.scope = scope};
    for (Side side = BASE; side < SIDES; side++) {
        ShareSummary summary = summarise(&group->given, side);
        if (!summary.count)
            continue;
        const Group *home = &pairing->groups.items[summary.largest[0]->home];
        text_add(&text, text.length ? ", and " : "besides ");
        text_addf(&text, "%s that moved %s %s", COUNT(summary.amount),
                  side == BASE ? "into" : "out of",
                  name_short(scope, home->members[home->member_count - 1]->name));
        add_others(&text, summary.count, 1);
    }
    return text.length ? text_string(&text) : NULL;
}
