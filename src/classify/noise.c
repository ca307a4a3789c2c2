#include "classify/noise.h"

#include "classify/conditions.h"

static const char *limit_told(const Trial *trial)
{
    Text text = {.scope = trial->ledger->scope};
    for (size_t i = 0; i < trial->rule->noise.limits.count; i++) {
        text_separate(&text, " and ");
        text_add(&text, LIMIT_TEXT(trial->rule->noise.limits.items[i]));
    }
    return trial->limit.length ? trial->limit.data : text.length ? text.data : "none";
}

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

static void miss(Trial *trial, Account *account, const char *why_not)
{
    Ledger *ledger = trial->ledger;
    if (!account_open(account))
        return;
    /* One cause is often that of many misses. */
    if (trial->last_cause != why_not)
        trial->last_miss =
            string_format(ledger->scope, "%s matched, but %s", trial->rule->citation.name, why_not);
    trial->last_cause = why_not;
    const char *text = trial->last_miss;
    citations_add(ledger->scope, &account->draft->entry.near_misses, &trial->rule->citation);
    VEC_PUSH(ledger->scope, account->draft->misses, text);
    tell(ledger, account, trial->rule, text + strlen(trial->rule->citation.name) + 1, trial);
}

static void grant(const Trial *trial, const Claim *claim, const char *evidence)
{
    Ledger *ledger = trial->ledger;
    Entry *entry = &ledger_draft(ledger, claim->account)->entry;
    entry->noise += claim->amount;
    VEC_PUSH(ledger->scope, entry->excuses,
             (Excuse){&trial->rule->citation, trial->rule->noise.kind, evidence, claim->amount,
                      GRADE_PRESUMED});
    if (ledger->explanation)
        tell(ledger, claim->account, trial->rule,
             string_format(ledger->scope, "excused %s", SIGNED(claim->amount)), trial);
}

/* The changed functions that the rule names, each claimed whole; or else its witnesses. */
static Claims claims_by_name(Ledger *ledger, const Rule *rule)
{
    Hits hits = finder_select(ledger->changed, rule);
    size_t selected = hits.count;
    Hits witnesses = {0};
    if (!rule->functions.count)
        witnesses = finder_find(ledger->changed, &rule->noise.witnesses);
    for (size_t i = 0; i < witnesses.count; i++)
        VEC_PUSH(ledger->scope, hits, witnesses.items[i]);
    Claims claims = {0};
    ledger->visits++;
    for (size_t i = 0; i < hits.count; i++) {
        Account *account = ledger_account(ledger, hits.items[i].function);
        if (account_open(account) && ledger_visit(ledger, account))
            VEC_PUSH(ledger->scope, claims,
                     (Claim){account, account_open(account),
                             i < selected ? hits.items[i].pattern : NULL});
    }
    return claims;
}

/* The changes that arose under the roots, of the functions that the rule takes. What it names that
 * did not arise there is a near miss. */
static Claims claims_by_caller(Trial *trial, const Accounts *roots, const Claims *named)
{
    Ledger *ledger = trial->ledger;
    const Rule *rule = trial->rule;
    bool takes_all = rule->noise.takes_callees ||
                     !(rule->functions.count || rule->files.count || rule->objects.count);
    Claims claims = attribution_under(ledger, roots);
    if (!takes_all)
        ledger_select(ledger, rule);
    size_t kept = 0;
    for (size_t i = 0; i < claims.count; i++) {
        const Account *account = claims.items[i].account;
        bool is_taken = takes_all || account->visit == ledger->visits;
        bool is_netted_elsewhere = account->group->shares.count || account->group->shared_out;
        bool is_excused_twice =
            account->draft && account->draft->entry.noise &&
            (count_sign(claims.items[i].amount) != count_sign(account_open(account)) ||
             count_abs(claims.items[i].amount) > count_abs(account_open(account)));
        if (is_taken && !is_netted_elsewhere && !is_excused_twice)
            claims.items[kept++] = claims.items[i];
    }
    claims.count = kept;
    ledger->visits++;
    for (size_t i = 0; i < claims.count; i++)
        ledger_visit(ledger, claims.items[i].account);
    const char *why_not =
        string_format(ledger->scope, "the change did not arise under %s", roots_text(trial, roots));
    for (size_t i = 0; i < named->count; i++)
        if (ledger_visit(ledger, named->items[i].account))
            miss(trial, named->items[i].account, why_not);
    return claims;
}

static void drop_unfit(Trial *trial, Claims *claims)
{
    size_t kept = 0;
    for (size_t i = 0; i < claims->count; i++) {
        Claim claim = claims->items[i];
        const Rule *keeper = claim.account->draft ? claim.account->draft->kept_by : NULL;
        const char *why_not =
            keeper ? string_format(trial->ledger->scope, "%s keeps it real", keeper->citation.name)
                   : condition_follows(trial, &claim);
        why_not = why_not ? why_not : condition_each(trial, &claim);
        if (why_not) {
            miss(trial, claim.account, why_not);
            continue;
        }
        trial->gross = count_add_capped(trial->gross, count_abs(claim.amount));
        claims->items[kept++] = claim;
    }
    claims->count = kept;
}

static const char *evidence_text(const Trial *trial)
{
    const Conditions *conditions = &trial->rule->noise;
    Text text = {.scope = trial->ledger->scope};
    text_add(&text, text_string(&trial->evidence));
    if (conditions->calls_limit.is_set && !conditions->calls_limit.amount &&
        trial->ledger->builds->has_graph) {
        text_separate(&text, ", and ");
        text_add(&text, "it was called equally often");
    }
    if (conditions->runs.is_set) {
        text_separate(&text, ", and ");
        text_addf(&text, "it varied by %s over %s runs of one build",
                  COUNT(conditions->spread.amount), COUNT(conditions->runs.amount));
    }
    if (!text.length)
        text_add(&text, "the rule names it");
    if (trial->limit.length)
        text_addf(&text, " (%s)", trial->limit.data);
    return text.data;
}

static void apply_rule(Ledger *ledger, const Rule *rule)
{
    Trial trial = {ledger, rule, {.scope = ledger->scope}, .limit = {.scope = ledger->scope}};
    Claims claims = claims_by_name(ledger, rule);
    Accounts roots =
        ledger->builds->has_graph ? ledger_find(ledger, &rule->noise.under) : (Accounts){0};
    if (!claims.count && !roots.count)
        return;
    const char *why_not = roots.count ? condition_roots(&trial, &roots) : condition_witness(&trial);
    if (!why_not && roots.count)
        claims = claims_by_caller(&trial, &roots, &claims);
    if (!why_not)
        drop_unfit(&trial, &claims);
    if (!why_not && claims.count && !roots.count)
        why_not = condition_steady(&trial);
    if (!why_not && claims.count)
        why_not = condition_limits(&trial, &claims);
    const char *evidence = why_not || !claims.count ? NULL : evidence_text(&trial);
    for (size_t i = 0; i < claims.count; i++) {
        if (why_not)
            miss(&trial, claims.items[i].account, why_not);
        else
            grant(&trial, &claims.items[i], evidence);
    }
}

void noise_apply(Ledger *ledger)
{
    const Rules *keepers = &ledger->rules->of[RULE_REAL];
    for (size_t i = 0; i < keepers->count; i++) {
        Accounts kept = ledger_select(ledger, keepers->items[i]);
        for (size_t j = 0; j < kept.count; j++) {
            ledger_draft(ledger, kept.items[j])->kept_by = keepers->items[i];
            tell(ledger, kept.items[j], keepers->items[i], "keeps it real", NULL);
        }
    }
    /* The last rule has the first say; what it leaves real is open to those before it. */
    const Rules *rules = &ledger->rules->of[RULE_NOISE];
    for (size_t i = rules->count; ledger->drafted.count && i-- > 0;)
        apply_rule(ledger, rules->items[i]);
}
