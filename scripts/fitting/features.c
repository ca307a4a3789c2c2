/* Prints the features of every candidate pair of one comparison, for scripts/fit.
 * usage: features [REPORT | BASE CANDIDATE]
 * With no input it prints each feature's name, and the sign that its weight may have. */
#include <stdio.h>

#include "compare/comparison.h"

static void follow_all(Explanation *explanation, const Builds *builds)
{
    for (Side side = BASE; side < SIDES; side++)
        for (size_t i = 0; i < builds->sides[side].functions.count; i++)
            explanation_follow(explanation, &builds->sides[side].functions.items[i]);
}

static void print_candidacy(const Candidacy *candidacy)
{
    const Evidence *evidence = candidacy->link->evidence;
    for (Side side = BASE; side < SIDES; side++) {
        const Function *function = candidacy->link->of[side];
        printf("%zu\t%s\t", function->identity,
               function->row_count ? function->rows[0].spelled : function->name);
    }
    printf("%u\t%u\t%d\t", candidacy->round, evidence->shows, evidence->score);
    for (Feature feature = 0; feature < FEATURES; feature++)
        printf("%d%c", evidence->values[feature], feature + 1 < FEATURES ? ' ' : '\n');
}

static void compare(Scope *scope, void *context)
{
    char **paths = context;
    Request request = {.path = paths[1] ? NULL : paths[0]};
    for (Side side = BASE; paths[1] && side < SIDES; side++)
        VEC_PUSH(scope, request.sides[side], paths[side]);
    RuleSet *rules = ruleset_new(scope_child(scope));
    ruleset_add_builtins(rules);
    ruleset_seal(rules);
    Settings settings = {rules, .infers = true, .jobs = 1};
    Explanation explanation = {scope, .choose = follow_all};
    Comparison comparison = {&settings, &request, .explanation = &explanation};
    comparison_run(scope, scope, &comparison);
    const Candidacies *candidacies = &comparison.pairing->candidacies;
    for (size_t i = 0; i < candidacies->count; i++)
        if (candidacies->items[i].link->evidence)
            print_candidacy(&candidacies->items[i]);
}

int main(int count, char **words)
{
#define FEATURE_LINE(name, sign) #name " " #sign "\n"
    if (count < 2)
        return fputs(FEATURE_LIST(FEATURE_LINE), stdout) < 0;
    Scope *scope = scope_new();
    bool is_done = scope && scope_try(scope, compare, words + 1);
    if (!is_done)
        (void)fprintf(stderr, "features: %s\n", scope ? scope_error(scope) : OUT_OF_MEMORY);
    scope_free(scope);
    return is_done ? 0 : 2;
}
