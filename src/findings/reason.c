#include "findings/link_words.h"
#include "findings/move_words.h"
#include "findings/steps.h"

enum { NOTABLE_MOVE_PART = 10 }; /* Of the real change. */

static void add_clause(Text *text, const char *clause)
{
    if (clause) {
        text_separate(text, "; ");
        text_add(text, clause);
    }
}

static void add_pairing(const Group *group, const Entry *entry, Text *reason)
{
    if (group->link && entry->base_name)
        text_addf(reason, "was %s: ", entry->base_name);
    if (group->link)
        text_add(reason, link_reason(reason->scope, group));
    add_clause(reason, move_reason(reason->scope, group));
}

const char *calls_change_text(Scope *scope, int64_t calls)
{
    return string_format(scope, "%s %s call%s", COUNT(count_abs(calls)),
                         calls > 0 ? "more" : "fewer", PLURAL(count_abs(calls)));
}

/* "allocator calls", but "calls to the C library". */
static const char *library_calls_text(Scope *scope, const char *library, int64_t count)
{
    return strchr(library, ' ') ? string_format(scope, "call%s to %s", PLURAL(count), library)
                                : string_format(scope, "%s call%s", library, PLURAL(count));
}

static const char *culprit_text(Scope *scope, const Culprit *culprit, const char *name)
{
    int64_t count = count_abs(culprit->calls);
    if (!culprit->library)
        return string_format(scope, "%s makes %s", name, calls_change_text(scope, culprit->calls));
    const char *calls = library_calls_text(scope, culprit->library, count);
    if (!count)
        return string_format(scope, "mostly in %s from %s", calls, name);
    return string_format(scope, "%s makes %s %s %s", name, COUNT(count),
                         culprit->calls > 0 ? "more" : "fewer", calls);
}

int64_t cost_before(const Group *group)
{
    return group->cost[BASE] - moves_cost(&group->given, BASE) + moves_cost(&group->moves, BASE);
}

bool change_is_by_calls(const Account *account)
{
    const int64_t *calls = account->group->calls;
    if (!calls[BASE] || !calls[CANDIDATE])
        return calls[BASE] != calls[CANDIDATE];
    int64_t by_calls =
        count_scale(cost_before(account->group), calls[CANDIDATE] - calls[BASE], calls[BASE]);
    return by_calls && count_sign(by_calls) == count_sign(account_real(account)) &&
           count_abs(by_calls) >= count_abs(account_delta(account)) / 2;
}

static const char *calls_text(Scope *scope, const Account *account, const Entry *entry)
{
    const int64_t *calls = account->group->calls;
    if (!calls[BASE] || !calls[CANDIDATE])
        return NULL;
    int64_t before = cost_before(account->group);
    int64_t each[SIDES] = {before / calls[BASE],
                           count_add_capped(before, entry->delta) / calls[CANDIDATE]};
    const char *direction = entry->real > 0 ? "more" : "less";
    const char *per_call =
        each[BASE] == each[CANDIDATE]
            ? string_format(scope, "about %s each", COUNT(each[BASE]))
            : string_format(scope, "%s -> %s each", COUNT(each[BASE]), COUNT(each[CANDIDATE]));
    if (calls[BASE] == calls[CANDIDATE])
        return string_format(scope, "%s per call: the same %s call%s, %s", direction,
                             COUNT(calls[BASE]), PLURAL(calls[BASE]), per_call);
    return string_format(scope,
                         change_is_by_calls(account) ? "called %s: %s -> %s calls, %s"
                                                     : "%s per call: %s -> %s calls, %s",
                         direction, COUNT(calls[BASE]), COUNT(calls[CANDIDATE]), per_call);
}

/* For a function that one side lacks. */
static const char *presence_text(const Builds *builds, const Group *group)
{
    if (builds->is_diff || builds->sides[BASE].is_of_stacks || group_survives(group))
        return NULL;
    bool is_new = !group->largest[BASE];
    if (builds->sides[is_new ? BASE : CANDIDATE].is_cut)
        return is_new ? "at least: under the base's cut-off"
                      : "at least: under the candidate's cut-off";
    return is_new ? "new" : "no longer runs";
}

/* A note has room for one thing: the work that moved if that is sizeable, or else the figures per
 * call, which with a move are those of more than one function. */
static bool has_notable_move(const Account *account)
{
    const Moves *moves = &account->group->moves;
    return moves->count &&
           moves_shown(moves) >= count_abs(account_real(account)) / NOTABLE_MOVE_PART;
}

static void add_real(const Ledger *ledger, const Account *account, const Entry *entry,
                     const char *who, Text *reason, Text *note)
{
    Scope *scope = reason->scope;
    const char *how = presence_text(ledger->builds, account->group);
    bool is_noted = how || !has_notable_move(account) || change_is_by_calls(account);
    if (!how && ledger->builds->has_graph)
        how = calls_text(scope, account, entry);
    const char *remainder = move_remainder(scope, ledger->pairing, account->group);
    if (remainder)
        how = how ? string_format(scope, "%s, %s", how, remainder) : remainder;
    add_clause(reason, SIGNED(entry->real));
    text_add(reason, " is real: ");
    text_add(reason, how                ? how
                     : entry->base_name ? "the two costs differ"
                                        : "nothing explains it as noise or a rename");
    add_clause(reason, who);
    if (account->kept_by)
        text_addf(reason, "; rule %s keeps it real", account->kept_by->citation.name);
    for (size_t i = 0; !account->kept_by && i < account->misses.count; i++)
        add_clause(reason, account->misses.items[i]);
    if (account->group->veto)
        text_addf(reason, "; rule %s keeps it from pairing", account->group->veto->name);
    add_clause(reason, hint_reason(scope, account->group));
    if (account->group->was_crowded)
        text_add(reason, "; it had too many lookalikes for all to be compared");

    add_clause(note, who && entry->culprit.library ? who : is_noted ? how : remainder);
    add_clause(note, hint_note(scope, account->group));
}

void reason_write(Scope *scope, const Ledger *ledger, const Account *account, const char *culprit,
                  Entry *entry)
{
    Text reason = {.scope = scope};
    Text note = {.scope = scope};
    add_pairing(account->group, entry, &reason);
    for (size_t i = 0; i < entry->excuses.count; i++) {
        const Excuse *excuse = &entry->excuses.items[i];
        text_separate(&reason, "; ");
        text_addf(&reason, "%s is noise (%s), %s: %s", SIGNED(excuse->amount),
                  grade_word(excuse->grade), excuse->rule->summary, excuse->evidence);
    }
    if (entry->real)
        add_real(ledger, account, entry,
                 culprit ? culprit_text(scope, &entry->culprit, culprit) : NULL, &reason, &note);
    if (has_notable_move(account))
        add_clause(&note, move_note(scope, account->group, entry->real != 0));
    if (!reason.length)
        text_add(
            &reason,
            "the rows are one function once its name and file are normalised, and they cancel");
    entry->reason = text_string(&reason);
    entry->note = text_string(&note);
}
