#include "noise/trial.h"

Trial trial_new(Ledger *ledger, const Rule *rule)
{
    return (Trial){ledger, rule, .evidence = {.scope = ledger->scope},
                   .limit = {.scope = ledger->scope}};
}

void trial_note(Trial *trial, const char *evidence)
{
    text_separate(&trial->evidence, ", and ");
    text_add(&trial->evidence, evidence);
}

static const char *limit_told(const Trial *trial)
{
    Text text = {.scope = trial->ledger->scope};
    for (size_t i = 0; i < trial->rule->noise.limits.count; i++) {
        text_separate(&text, " and ");
        text_add(&text, LIMIT_TEXT(trial->rule->noise.limits.items[i]));
    }
    return trial->limit.length ? trial->limit.data : text.length ? text.data : "none";
}

/* Notes the outcome for `rules explain`, if that asks about the account. */
static void tell(const Ledger *ledger, const Account *account, const Rule *rule,
                 const char *outcome, const Trial *trial)
{
    for (size_t i = 0; ledger->explanation && i < account->group->member_count; i++) {
        if (explanation_follows(ledger->explanation, account->group->members[i])) {
            explanation_add_rule(
                ledger->explanation,
                (ExplanationRule){account->group->members[i]->name, &rule->citation,
                                  rule->kind == RULE_REAL ? "real" : "noise", outcome,
                                  trial ? text_string(&trial->evidence) : "",
                                  trial ? limit_told(trial) : ""});
            return;
        }
    }
}

void trial_miss(Trial *trial, Account *account, const char *why_not)
{
    Ledger *ledger = trial->ledger;
    if (trial->is_silent || !account_real(account))
        return;
    if (trial->last_cause != why_not)
        trial->last_miss =
            string_format(ledger->scope, "%s matched, but %s", trial->rule->citation.name, why_not);
    trial->last_cause = why_not;
    const char *text = trial->last_miss;
    citations_add(ledger->scope, &account->entry->near_misses, &trial->rule->citation);
    VEC_PUSH(ledger->scope, account->misses, text);
    tell(ledger, account, trial->rule, text + strlen(trial->rule->citation.name) + 1, trial);
}

void trial_miss_all(Trial *trial, const char *why_not)
{
    for (size_t i = 0; i < trial->claims.count; i++)
        trial_miss(trial, trial->claims.items[i].account, why_not);
}

void trial_dismiss(Trial *trial, const char *why_not)
{
    for (size_t i = 0; trial->ledger->explanation && i < trial->claims.count; i++)
        tell(trial->ledger, trial->claims.items[i].account, trial->rule,
             string_format(trial->ledger->scope, "matched, but %s", why_not), trial);
    trial->claims.count = 0;
}

void trial_hold(const Trial *trial)
{
    for (size_t i = 0; i < trial->claims.count; i++)
        ledger_entry(trial->ledger, trial->claims.items[i].account)->noise +=
            trial->claims.items[i].amount;
}

void trial_release(const Trial *trial)
{
    for (size_t i = 0; i < trial->claims.count; i++)
        trial->claims.items[i].account->entry->noise -= trial->claims.items[i].amount;
}

static const char *evidence_text(const Trial *trial, bool is_inlined)
{
    const Conditions *conditions = &trial->rule->noise;
    Text text = {.scope = trial->ledger->scope};
    text_add(&text, text_string(&trial->evidence));
    if (conditions->calls_limit.is_set && !conditions->calls_limit.amount &&
        trial->ledger->builds->has_graph) {
        text_separate(&text, ", and ");
        text_add(&text, "it was called equally often");
    }
    if (is_inlined) {
        text_separate(&text, ", and ");
        text_add(&text, "only library code that is inlined in it changed");
    }
    if (conditions->runs.is_set) {
        text_separate(&text, ", and ");
        text_addf(&text, "it varied by %s over %s runs of one build",
                  COUNT(conditions->spread.amount), COUNT(conditions->runs.amount));
    }
    if (!text.length)
        text_add(&text, conditions->grade == GRADE_PRESUMED ? "nothing else explains it"
                                                            : "the rule names it");
    if (trial->limit.length)
        text_addf(&text, " (%s)", trial->limit.data);
    return text.data;
}

void trial_grant(Trial *trial)
{
    Ledger *ledger = trial->ledger;
    const Rule *rule = trial->rule;
    const char *evidence[2] = {NULL, NULL}; /* By `is_inlined`. */
    for (size_t i = 0; i < trial->claims.count; i++) {
        const Claim *claim = &trial->claims.items[i];
        if (!evidence[claim->is_inlined])
            evidence[claim->is_inlined] = evidence_text(trial, claim->is_inlined);
        VEC_PUSH(ledger->scope, claim->account->entry->excuses,
                 (Excuse){&rule->citation, rule->noise.kind, evidence[claim->is_inlined],
                          claim->amount, rule->noise.grade});
        if (ledger->explanation)
            tell(ledger, claim->account, rule,
                 string_format(ledger->scope, "excused %s", SIGNED(claim->amount)), trial);
    }
}

void account_keep(Ledger *ledger, Account *account, const Rule *rule)
{
    ledger_entry(ledger, account);
    account->kept_by = rule;
    tell(ledger, account, rule, "keeps it real", NULL);
}
