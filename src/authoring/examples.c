#include "authoring/examples.h"

#include "findings/findings.h"
#include "model/function.h"
#include "names/words.h"
#include "noise/noise.h"
#include "normalise/normalise.h"
#include "pair/pair.h"
#include "read/read.h"
#include "rules/finder.h"
#include "rules/positions.h"
#include "rules/rule.h"

enum { NO_WORD = 0 };

/* Picks, from thousands of `rename` rules, the few that bear on a few names. Each `from` and `to`
 * is filed under the rarest of its words, which any name that holds it has. */
typedef struct {
    Rules renames;
    Table by_word;
} RenameIndex;

static void count_words(Table *counts, const char *text)
{
    for (uint32_t word; (word = word_next(&text));)
        table_put(counts, &word, sizeof word)->number++;
}

static uint64_t rarest_word(const Table *counts, const char *text)
{
    uint64_t rarest = NO_WORD;
    size_t least = SIZE_MAX;
    for (uint32_t word; (word = word_next(&text));) {
        size_t count = table_get(counts, &word, sizeof word)->number;
        rarest = count < least ? word : rarest;
        least = count < least ? count : least;
    }
    return rarest;
}

static const RenameIndex *rename_index_new(Scope *scope, Rules renames)
{
    RenameIndex *index = NEW(scope, RenameIndex, 1);
    *index = (RenameIndex){renames, {.scope = scope}};
    Table counts = {.scope = scope_child(scope)};
    for (size_t i = 0; i < renames.count; i++) {
        count_words(&counts, renames.items[i]->from);
        count_words(&counts, renames.items[i]->to);
    }
    for (size_t i = 0; i < renames.count; i++) {
        positions_file(&index->by_word, rarest_word(&counts, renames.items[i]->from), i);
        positions_file(&index->by_word, rarest_word(&counts, renames.items[i]->to), i);
    }
    scope_free(counts.scope);
    return index;
}

/* Adds the rules that occur in the text, and their own texts, to be searched in their turn. */
static void search(const RenameIndex *index, const char *text, Table *texts, RulePositions *found)
{
    VEC(uint64_t) words = {0};
    const char *at = text;
    for (uint32_t word; (word = word_next(&at));)
        VEC_PUSH(texts->scope, words, word);
    VEC_PUSH(texts->scope, words, NO_WORD);
    for (size_t i = 0; i < words.count; i++) {
        RulePositions filed = positions_under(&index->by_word, words.items[i]);
        for (size_t j = 0; j < filed.count; j++) {
            const Rule *rule = index->renames.items[filed.items[j]];
            if (!strstr(text, rule->from) && !strstr(text, rule->to))
                continue;
            VEC_PUSH(texts->scope, *found, filed.items[j]);
            table_put_string(texts, rule->from);
            table_put_string(texts, rule->to);
        }
    }
}

/* In their order, the rules whose `from` or `to` occurs in a name of the builds, or in such a rule.
 */
static Rules rename_index_find(Scope *scope, const RenameIndex *index, const Builds *builds)
{
    Table texts = {.scope = scope};
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < builds->sides[side].functions.count; i++) {
            const Function *function = &builds->sides[side].functions.items[i];
            table_put_string(&texts, function->name);
            table_put_string(&texts, function->key);
            for (size_t j = 0; j < function->row_count; j++)
                table_put_string(&texts, function->rows[j].spelled);
        }
    }
    RulePositions found = {0};
    for (const Slot *slot = table_first(&texts); slot; slot = table_next(slot))
        search(index, slot->key, &texts, &found);
    positions_sort(&found);
    Rules rules = {0};
    for (size_t i = 0; i < found.count; i++)
        VEC_PUSH(scope, rules, index->renames.items[found.items[i]]);
    return rules;
}

/* Examples have no scenario, so they run with every rule that shapes a name. */
struct Examiner {
    const RuleSet *set;
    Rules rewrites;
    const RenameIndex *renames;
};

Examiner *examiner_new(Scope *scope, const RuleSet *set)
{
    Examiner *examiner = NEW(scope, Examiner, 1);
    Rules renames = {0};
    examiner->set = set;
    for (size_t i = 0; i < set->in_force.count; i++) {
        if (set->in_force.items[i]->kind == RULE_REWRITE)
            VEC_PUSH(scope, examiner->rewrites, set->in_force.items[i]);
        if (set->in_force.items[i]->kind == RULE_RENAME)
            VEC_PUSH(scope, renames, set->in_force.items[i]);
    }
    examiner->renames = rename_index_new(scope, renames);
    return examiner;
}

typedef struct {
    Scope *scope;
    const Examiner *examiner;
    const Rule *rule;
    const RuleLine *example;
    bool should_hold; /* False for a counter-example, and for `keeps`. */
    ActiveRules rules;
    Text sides[SIDES];
} ExampleRun;

#define fail_form(run, form)                                                                       \
    scope_fail_at((run)->scope, (run)->rule->citation.file, (run)->example->line,                  \
                  "write this as '%s %s'", (run)->example->keyword, form)

static Rename split_arrow(const ExampleRun *run)
{
    const char *value = run->example->value;
    const char *arrow = strstr(value, " => ");
    if (!arrow)
        return (Rename){value, NULL};
    return (Rename){string_trim(string_slice(run->scope, value, (size_t)(arrow - value))),
                    string_trim(string_slice(run->scope, arrow + 4, strlen(arrow + 4)))};
}

static void add_row(ExampleRun *run, Side side, const char *name, int64_t cost)
{
    const Patterns *files = &run->rule->files;
    if (cost)
        text_addf(&run->sides[side], "fl=%s\nfn=%s\n0 %lld\n",
                  files->count && !files->items[0].regex ? files->items[0].text : UNKNOWN_FILE,
                  name, (long long)cost);
}

static const Builds *build(ExampleRun *run)
{
    const Profile *profiles[SIDES];
    for (Side side = BASE; side < SIDES; side++) {
        const char *text =
            string_format(run->scope, "events: Ir\n%s", text_string(&run->sides[side]));
        profiles[side] = read_profiles(run->scope,
                                       source_from_memory(run->scope, run->rule->citation.file,
                                                          text, strlen(text)),
                                       (ReadOptions){0})
                             .items[0];
    }
    const Builds *builds = normalise(run->scope, profiles[BASE], profiles[CANDIDATE],
                                     (NormaliseOptions){.rewrites = run->rules.of[RULE_REWRITE]})
                               .items;
    run->rules.of[RULE_RENAME] = rename_index_find(run->scope, run->examiner->renames, builds);
    return builds;
}

static const char *run_rewrite(const ExampleRun *run)
{
    Rename names = split_arrow(run);
    const Rule *rule = run->rule;
    NameKind kind = rule->functions.count ? NAME_OF_FUNCTION
                    : rule->files.count   ? NAME_OF_FILE
                                          : NAME_OF_OBJECT;
    const char *got =
        normalise_name(run->scope, &(Rules){&rule, 1, 1}, kind, names.from, rule->citation.file);
    bool holds = names.to ? string_equal(got, names.to) : !string_equal(got, names.from);
    return holds == run->should_hold ? NULL : string_format(run->scope, "the rule gives '%s'", got);
}

static const char *run_pair(ExampleRun *run)
{
    Rename names = split_arrow(run);
    if (!names.to)
        fail_form(run, "OLD NAME => NEW NAME");
    add_row(run, BASE, names.from, 1000);
    add_row(run, CANDIDATE, names.to, 1000);
    const Builds *builds = build(run);
    Rules only = {&run->rule, 1, 1};
    const Rule *lure =
        &(Rule){{"example", "", 0, "", ""}, RULE_RENAME, .from = names.from, .to = names.to};
    run->rules.of[RULE_GROUP] = run->rules.of[RULE_DISTINCT] = (Rules){0};
    if (run->rule->kind == RULE_DISTINCT)
        run->rules.of[RULE_RENAME] = (Rules){&lure, 1, 1};
    if (run->rule->kind != RULE_RENAME)
        run->rules.of[run->rule->kind] = only;
    const Pairing *pairing = pair_builds(run->scope, builds, &run->rules, (PairOptions){0});
    const Link *link = pairing->groups.items[0].link;
    bool is_paired = run->rule->kind == RULE_DISTINCT
                         ? pairing->groups.count == 1
                         : link && citations_have(&link->rules, &run->rule->citation);
    if (is_paired == (run->should_hold != (run->rule->kind == RULE_DISTINCT)))
        return NULL;
    return is_paired ? "the two names pair" : "the rule does not pair the two names";
}

static const char *run_match(ExampleRun *run)
{
    add_row(run, BASE, run->example->value, 1000);
    Finder *finder = finder_of_builds(run->scope, run->rules.set, build(run));
    const Rule *rule = run->rule;
    size_t hits = finder_find(finder, &rule->functions).count +
                  finder_find(finder, &rule->shims).count +
                  finder_find(finder, &rule->noise.under).count +
                  finder_find(finder, &rule->noise.witnesses).count;
    return (hits > 0) == run->should_hold ? NULL
           : hits                         ? "the rule matches it"
                                          : "the rule does not match it";
}

static int64_t take_count(const ExampleRun *run, char **row)
{
    *row = string_trim(*row);
    size_t length = strcspn(*row, " \t");
    int64_t count;
    if (!count_parse(*row, length, &count) || !(*row)[length])
        fail_form(run, "BASE CANDIDATE FUNCTION | BASE CANDIDATE FUNCTION");
    *row = string_trim(*row + length);
    return count;
}

static const char *run_costs(ExampleRun *run)
{
    const char *last = "";
    for (char *row = string_slice(run->scope, run->example->value, strlen(run->example->value)),
              *next;
         row; row = next) {
        if ((next = strstr(row, " | "))) {
            *next = '\0';
            next += strlen(" | ");
        }
        int64_t base = take_count(run, &row);
        int64_t candidate = take_count(run, &row);
        add_row(run, BASE, last = row, base);
        add_row(run, CANDIDATE, row, candidate);
    }
    const Builds *builds = build(run);
    run->rules.of[RULE_NOISE] = (Rules){&run->rule, 1, 1};
    Result result = {.inputs = {&(InputSummary){.path = run->rule->citation.file}, 1, 1}};
    Ledger ledger = {run->scope, builds,
                     pair_builds(run->scope, builds, &run->rules, (PairOptions){0}),
                     .rules = &run->rules, .presume = {INT64_MAX, .is_set = true}};
    noise_excuse(&ledger, run->scope, &result);
    findings_fill(run->scope, &ledger, &(Details){0}, NULL, &result);
    for (size_t i = 0; i < result.entries.count; i++) {
        const Entry *entry = &result.entries.items[i];
        for (size_t j = 0; j < entry->rows.count; j++)
            if (string_equal(entry->rows.items[j].function, last))
                return (run->should_hold ? !entry->real : !entry->noise) ? NULL : entry->reason;
    }
    return "its last function does not change";
}

const char *example_run(Scope *scope, const Examiner *examiner, const Rule *rule,
                        const RuleLine *example)
{
    bool should_hold =
        string_equal(example->keyword, "example") || string_equal(example->keyword, "excuses");
    ExampleRun run = {scope,
                      examiner,
                      rule,
                      example,
                      should_hold,
                      {.set = examiner->set},
                      {{.scope = scope}, {.scope = scope}}};
    run.rules.of[RULE_REWRITE] = examiner->rewrites;
    if (!string_ends(example->keyword, "example"))
        return run_costs(&run);
    if (rule->kind == RULE_REWRITE)
        return run_rewrite(&run);
    bool is_pair = rule->from || ((rule->kind == RULE_GROUP || rule->kind == RULE_DISTINCT) &&
                                  split_arrow(&run).to);
    return is_pair ? run_pair(&run) : run_match(&run);
}
