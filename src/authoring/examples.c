#include "authoring/examples.h"

#include "classify/classify.h"
#include "normalise/normalise.h"
#include "normalise/rewriter.h"
#include "pair/pair.h"
#include "read/read.h"
#include "report/report.h"
#include "rules/finder.h"

typedef struct {
    Scope *scope;
    const Rule *rule;
    const RuleLine *example;
    bool should_hold; /* False for a counter-example, and for `keeps`. */
    ActiveRules rules;
    Text sides[SIDES];
} Trial;

#define fail_form(trial, form)                                                                     \
    scope_fail_at((trial)->scope, (trial)->rule->citation.file, (trial)->example->line,            \
                  "write this as '%s %s'", (trial)->example->keyword, form)

static Rename split_arrow(const Trial *trial)
{
    const char *value = trial->example->value;
    const char *arrow = strstr(value, " => ");
    if (!arrow)
        return (Rename){value, NULL};
    return (Rename){string_trim(string_slice(trial->scope, value, (size_t)(arrow - value))),
                    string_trim(string_slice(trial->scope, arrow + 4, strlen(arrow + 4)))};
}

static void add_row(Trial *trial, Side side, const char *name, int64_t cost)
{
    const Patterns *files = &trial->rule->files;
    if (cost)
        text_addf(&trial->sides[side], "fl=%s\nfn=%s\n0 %lld\n",
                  files->count && !files->items[0].regex ? files->items[0].text : UNKNOWN_FILE,
                  name, (long long)cost);
}

static const Builds *build(Trial *trial)
{
    const Profile *profiles[SIDES];
    for (Side side = BASE; side < SIDES; side++) {
        const char *text =
            string_format(trial->scope, "events: Ir\n%s", text_string(&trial->sides[side]));
        profiles[side] = read_profiles(trial->scope,
                                       source_from_memory(trial->scope, trial->rule->citation.file,
                                                          text, strlen(text)),
                                       NULL)
                             .items[0];
    }
    return normalise(trial->scope, profiles[BASE], profiles[CANDIDATE],
                     &trial->rules.of[RULE_REWRITE]);
}

static const char *run_rewrite(const Trial *trial)
{
    Rename names = split_arrow(trial);
    const Rule *rule = trial->rule;
    Rewriter *rewriter = rewriter_new(trial->scope, &(Rules){&rule, 1, 1});
    const char *got = rule->functions.count
                          ? rewriter_function(rewriter, names.from, rule->citation.file)->key
                      : rule->files.count ? rewriter_file(rewriter, names.from)
                                          : rewriter_object(rewriter, names.from);
    bool holds = names.to ? string_equal(got, names.to) : !string_equal(got, names.from);
    return holds == trial->should_hold ? NULL
                                       : string_format(trial->scope, "the rule gives '%s'", got);
}

static const char *run_pair(Trial *trial)
{
    Rename names = split_arrow(trial);
    if (!names.to)
        fail_form(trial, "OLD NAME => NEW NAME");
    add_row(trial, BASE, names.from, 1000);
    add_row(trial, CANDIDATE, names.to, 1000);
    const Builds *builds = build(trial);
    Rules only = {&trial->rule, 1, 1};
    const Rule *lure =
        &(Rule){{"example", "", 0, "", ""}, RULE_RENAME, .from = names.from, .to = names.to};
    trial->rules.of[RULE_GROUP] = trial->rules.of[RULE_DISTINCT] = (Rules){0};
    if (trial->rule->kind == RULE_DISTINCT)
        trial->rules.of[RULE_RENAME] = (Rules){&lure, 1, 1};
    if (trial->rule->kind != RULE_RENAME)
        trial->rules.of[trial->rule->kind] = only;
    const Pairing *pairing = pair_builds(trial->scope, builds, &trial->rules, (PairOptions){0});
    const Link *link = pairing->groups.items[0].link;
    bool is_paired = trial->rule->kind == RULE_DISTINCT
                         ? pairing->groups.count == 1
                         : link && citations_have(&link->rules, &trial->rule->citation);
    if (is_paired == (trial->should_hold != (trial->rule->kind == RULE_DISTINCT)))
        return NULL;
    return is_paired ? "the two names pair" : "the rule does not pair the two names";
}

static const char *run_match(Trial *trial)
{
    add_row(trial, BASE, trial->example->value, 1000);
    Finder *finder = finder_of_builds(trial->scope, trial->rules.set, build(trial));
    const Rule *rule = trial->rule;
    size_t hits = finder_find(finder, &rule->functions).count +
                  finder_find(finder, &rule->shims).count +
                  finder_find(finder, &rule->noise.under).count +
                  finder_find(finder, &rule->noise.witnesses).count;
    return (hits > 0) == trial->should_hold ? NULL
           : hits                           ? "the rule matches it"
                                            : "the rule does not match it";
}

static int64_t take_count(const Trial *trial, char **row)
{
    *row = string_trim(*row);
    size_t length = strcspn(*row, " \t");
    int64_t count;
    if (!count_parse(*row, length, &count) || !(*row)[length])
        fail_form(trial, "BASE CANDIDATE FUNCTION | BASE CANDIDATE FUNCTION");
    *row = string_trim(*row + length);
    return count;
}

static const char *run_costs(Trial *trial)
{
    const char *last = "";
    for (char *
             row = string_slice(trial->scope, trial->example->value, strlen(trial->example->value)),
            *next;
         row; row = next) {
        if ((next = strstr(row, " | "))) {
            *next = '\0';
            next += strlen(" | ");
        }
        int64_t base = take_count(trial, &row);
        int64_t candidate = take_count(trial, &row);
        add_row(trial, BASE, last = row, base);
        add_row(trial, CANDIDATE, row, candidate);
    }
    const Builds *builds = build(trial);
    trial->rules.of[RULE_NOISE] = (Rules){&trial->rule, 1, 1};
    Result result = {.inputs = {&(InputSummary){.path = trial->rule->citation.file}, 1, 1}};
    Ledger ledger = {trial->scope, builds,
                     pair_builds(trial->scope, builds, &trial->rules, (PairOptions){0}),
                     .rules = &trial->rules};
    classify(&ledger, trial->scope, &result);
    report_fill(trial->scope, &ledger, &(Details){0}, &result);
    for (size_t i = 0; i < result.entries.count; i++) {
        const Entry *entry = &result.entries.items[i];
        for (size_t j = 0; j < entry->rows.count; j++)
            if (string_equal(entry->rows.items[j].function, last))
                return (trial->should_hold ? !entry->real : !entry->noise) ? NULL : entry->reason;
    }
    return "its last function does not change";
}

const char *example_run(Scope *scope, const RuleSet *set, const Rule *rule, const RuleLine *example)
{
    bool should_hold =
        string_equal(example->keyword, "example") || string_equal(example->keyword, "excuses");
    Trial trial = {scope,       rule,         example,
                   should_hold, {.set = set}, {{.scope = scope}, {.scope = scope}}};
    /* Examples have no scenario, so they run with every rule that shapes a name. */
    for (size_t i = 0; i < set->in_force.count; i++)
        if (set->in_force.items[i]->kind <= RULE_RENAME)
            VEC_PUSH(scope, trial.rules.of[set->in_force.items[i]->kind], set->in_force.items[i]);
    if (!string_ends(example->keyword, "example"))
        return run_costs(&trial);
    if (rule->kind == RULE_REWRITE)
        return run_rewrite(&trial);
    bool is_pair = rule->from || ((rule->kind == RULE_GROUP || rule->kind == RULE_DISTINCT) &&
                                  split_arrow(&trial).to);
    return is_pair ? run_pair(&trial) : run_match(&trial);
}
