#include "report/reason.h"

#include "names/name.h"

enum { NAMED_CALLEES = 3 };

static void add_shares(Scope *scope, const Shares *shares, Side side, Text *text)
{
    const Share *named[NAMED_CALLEES] = {NULL};
    size_t count = 0;
    for (size_t i = 0; i < shares->count; i++) {
        const Share *share = &shares->items[i];
        count += share->function->side == side;
        for (size_t j = 0; share && share->function->side == side && j < NAMED_CALLEES; j++) {
            if (!named[j] || share->amount > named[j]->amount) {
                const Share *displaced = named[j];
                named[j] = share;
                share = displaced;
            }
        }
    }
    if (!count)
        return;
    text_separate(text, "; ");
    text_add(text, side == BASE ? "inlined " : "no longer inlines ");
    for (size_t i = 0; i < NAMED_CALLEES && named[i]; i++)
        text_addf(text, "%s%s", i ? ", " : "", name_short(scope, named[i]->function->name));
    if (count > NAMED_CALLEES)
        text_addf(text, " and %zu more", count - NAMED_CALLEES);
}

static void add_pairing(Scope *scope, const Account *account, const Entry *entry, Text *reason,
                        Text *note)
{
    const Group *group = account->group;
    if (group->link && group->link->match == MATCH_INLINING) {
        text_addf(reason, "inlining between it and %s: %s",
                  name_short(scope, entry->base_name ? entry->base_name : entry->name),
                  group->link->reason);
        text_addf(note, "inlining with %s",
                  name_short(scope, entry->base_name ? entry->base_name : entry->name));
    } else if (group->link && entry->base_name) {
        text_addf(reason, "was %s: %s", entry->base_name, group->link->reason);
    } else if (group->link) {
        text_add(reason, group->link->reason);
    }
    for (Side side = BASE; side < SIDES; side++) {
        add_shares(scope, &group->shares, side, reason);
        add_shares(scope, &group->shares, side, note);
    }
    if (group->shares.count)
        text_addf(reason, ": they ran under it in one build only, and %s", group->share_evidence);
}

static const char *culprit_text(Scope *scope, const Culprit *culprit)
{
    const char *name = name_short(scope, culprit->function);
    int64_t calls = count_abs(culprit->calls);
    if (!calls)
        return string_format(scope, "mostly in %s calls from %s", culprit->library, name);
    return string_format(scope, "%s makes %s %s %s%scall%s", name, COUNT(calls),
                         culprit->calls > 0 ? "more" : "fewer",
                         culprit->library ? culprit->library : "", culprit->library ? " " : "",
                         PLURAL(calls));
}

static const char *calls_text(Scope *scope, const Account *account, const Entry *entry)
{
    const int64_t *calls = account->calls;
    if (!calls[BASE] || !calls[CANDIDATE])
        return NULL;
    /* What a call costs includes what was inlined into it. */
    int64_t before = account->cost[BASE];
    for (size_t i = 0; i < account->group->shares.count; i++)
        before += account->group->shares.items[i].function->side == BASE
                      ? account->group->shares.items[i].amount
                      : 0;
    int64_t each[SIDES] = {before / calls[BASE],
                           count_add_capped(before, entry->delta) / calls[CANDIDATE]};
    const char *direction = entry->real > 0 ? "more" : "less";
    const char *per_call =
        each[BASE] == each[CANDIDATE]
            ? string_format(scope, "about %s each", COUNT(each[BASE]))
            : string_format(scope, "%s to %s each", COUNT(each[BASE]), COUNT(each[CANDIDATE]));
    if (calls[BASE] == calls[CANDIDATE])
        return string_format(scope, "%s per call: the same %s call%s, %s", direction,
                             COUNT(calls[BASE]), PLURAL(calls[BASE]), per_call);
    int64_t from_calls = count_scale(before, calls[CANDIDATE] - calls[BASE], calls[BASE]);
    bool is_by_calls = count_sign(from_calls) == count_sign(entry->real) &&
                       count_abs(from_calls) >= count_abs(entry->delta) / 2;
    return string_format(
        scope, is_by_calls ? "called %s: %s to %s calls, %s" : "%s per call: %s to %s calls, %s",
        direction, COUNT(calls[BASE]), COUNT(calls[CANDIDATE]), per_call);
}

static const char *presence_text(const Builds *builds, const Account *account)
{
    if (builds->is_diff || (account->ran[BASE] && account->ran[CANDIDATE]))
        return NULL;
    if (account->group->shared_out)
        return "beyond the part that moved by inlining";
    if (builds->sides[account->ran[BASE] ? CANDIDATE : BASE].is_cut)
        return account->ran[BASE] ? "at least: under the candidate's cut-off"
                                  : "at least: under the base's cut-off";
    return account->ran[BASE] ? "no longer runs" : "new";
}

static void add_real(Scope *scope, const Builds *builds, const Account *account, const Entry *entry,
                     Text *reason, Text *note)
{
    const char *how = presence_text(builds, account);
    if (!how && builds->has_graph)
        how = calls_text(scope, account, entry);
    const char *who = entry->culprit.function ? culprit_text(scope, &entry->culprit) : NULL;
    const Draft *draft = account->draft;
    text_separate(reason, "; ");
    text_addf(reason, "%s is real: %s", SIGNED(entry->real),
              how                ? how
              : entry->base_name ? "the two costs differ"
                                 : "nothing explains it as noise or a rename");
    if (who)
        text_addf(reason, "; %s", who);
    if (draft->kept_by)
        text_addf(reason, "; rule %s keeps it real", draft->kept_by->citation.name);
    for (size_t i = 0; !draft->kept_by && i < draft->misses.count; i++)
        text_addf(reason, "; %s", draft->misses.items[i]);
    if (account->group->veto)
        text_addf(reason, "; rule %s keeps it from pairing", account->group->veto->name);
    if (account->group->was_crowded)
        text_add(reason, "; it had too many lookalikes for all to be compared");

    const char *brief = who && entry->culprit.library ? who : how;
    if (brief && !account->group->shares.count) {
        text_separate(note, "; ");
        text_add(note, brief);
    }
}

void reason_write(Scope *scope, const Builds *builds, const Account *account, Entry *entry)
{
    Text reason = {.scope = scope};
    Text note = {.scope = scope};
    add_pairing(scope, account, entry, &reason, &note);
    for (size_t i = 0; i < entry->excuses.count; i++) {
        const Excuse *excuse = &entry->excuses.items[i];
        text_separate(&reason, "; ");
        text_addf(&reason, "%s is noise, %s: %s", SIGNED(excuse->amount), excuse->rule->summary,
                  excuse->evidence);
    }
    if (entry->real)
        add_real(scope, builds, account, entry, &reason, &note);
    if (!reason.length)
        text_add(
            &reason,
            "the rows are one function once its name and file are normalised, and they cancel");
    entry->reason = text_string(&reason);
    entry->note = text_string(&note);
}
