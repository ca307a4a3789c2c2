#include "report/digest.h"

#include <stdlib.h>

#include "base/table.h"

static void topics_add(Table *seen, Topics *topics, Topic topic)
{
    Slot *slot = table_put_string(seen, topic.key);
    if (!slot->number) {
        VEC_PUSH(seen->scope, *topics, topic);
        slot->number = topics->count;
    }
    Topic *known = VEC_AT(*topics, slot->number - 1);
    topic.scenarios = ++known->scenarios;
    if (count_abs(topic.amount) > count_abs(known->amount))
        *known = topic;
}

static int topic_order(const void *left, const void *right)
{
    const Topic *a = left;
    const Topic *b = right;
    return count_abs(a->amount) != count_abs(b->amount)
               ? ORDER(count_abs(b->amount), count_abs(a->amount))
               : strcmp(a->key, b->key);
}

static const char *add_findings(Table *seen, Topics *topics, const Result *result, int direction)
{
    Headlines findings = findings_of(seen->scope, result, direction, true);
    for (size_t i = 0; i < findings.count; i++) {
        const Headline *finding = &findings.items[i];
        /* A title that holds the full name may also hold the file that tells two statics apart. */
        const char *key =
            string_starts(finding->title, finding->name) ? finding->title : finding->name;
        topics_add(seen, topics, (Topic){key, finding->amount, .finding = finding});
    }
    return findings.count ? findings.items[0].title : "";
}

Digest digest_of(Scope *scope, const Results *results)
{
    Digest digest = {0};
    Table slower = {.scope = scope};
    Table faster = {.scope = scope};
    Table moved = {.scope = scope};
    Table excused = {.scope = scope};
    Table warned = {.scope = scope};
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = results->items[i];
        const char *slowest = add_findings(&slower, &digest.slower, result, 1);
        const char *fastest = add_findings(&faster, &digest.faster, result, -1);
        VEC_PUSH(scope, digest.main_causes, result_judged(result) < 0 ? fastest : slowest);
        Moves moves = moves_of(scope, result);
        for (size_t j = 0; j < moves.count; j++)
            topics_add(&moved, &digest.moves,
                       (Topic){moves.items[j].key, moves.items[j].amount, .move = &moves.items[j]});
        Causes causes = causes_of(scope, result);
        for (size_t j = 0; j < causes.count; j++)
            topics_add(&excused, &digest.causes,
                       (Topic){causes.items[j].rule->summary, causes.items[j].amount,
                               .cause = &causes.items[j]});
        Strings warnings = result_other_warnings(scope, result);
        for (size_t j = 0; j < warnings.count; j++)
            if (!table_put_string(&warned, warnings.items[j])->number++)
                VEC_PUSH(scope, digest.warnings, warnings.items[j]);
    }
    VEC_SORT(digest.slower, topic_order);
    VEC_SORT(digest.faster, topic_order);
    VEC_SORT(digest.moves, topic_order);
    VEC_SORT(digest.causes, topic_order);
    return digest;
}
