#include "report/suite_summary.h"

#include <stdlib.h>

#include "base/table.h"
#include "findings/titles.h"
#include "report/events.h"
#include "report/verdict.h"

typedef struct {
    Table by_key;
    VEC(Topic) topics;
} TopicPile;

static void pile_add(TopicPile *pile, Topic topic)
{
    Slot *slot = table_put_string(&pile->by_key, topic.key);
    if (!slot->number) {
        VEC_PUSH(pile->by_key.scope, pile->topics, topic);
        slot->number = pile->topics.count;
    }
    Topic *known = VEC_AT(pile->topics, slot->number - 1);
    topic.scenarios = ++known->scenarios;
    topic.is_notable = known->is_notable |= topic.is_notable;
    topic.is_blamed = known->is_blamed |= topic.is_blamed;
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

static Topics pile_finish(TopicPile *pile, size_t most)
{
    Topics topics = {0};
    VEC_SORT(pile->topics, topic_order);
    /* Rows are kept free for these, so that a large scenario does not crowd out a small one. */
    size_t blamed = 0;
    for (size_t i = 0; i < pile->topics.count; i++)
        blamed += pile->topics.items[i].is_blamed;
    for (size_t i = 0; i < pile->topics.count; i++) {
        const Topic *topic = &pile->topics.items[i];
        blamed -= topic->is_blamed;
        if (topic->is_notable && topics.shown.count + (topic->is_blamed ? 0 : blamed) < most)
            VEC_PUSH(pile->by_key.scope, topics.shown, *topic);
        else
            fold_add(&topics.rest, topic->amount);
    }
    return topics;
}

typedef struct {
    Scope *scope;
    TopicPile slower, faster, renamings, causes;
} TopicPiles;

static void add_result(TopicPiles *piles, const Result *result)
{
    Scope *scope = piles->scope;
    const Finding *cause = result_cause(result);
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        if (finding->real)
            pile_add(
                finding->real > 0 ? &piles->slower : &piles->faster,
                (Topic){finding_identity(scope, finding), finding->real, .result = result,
                        .finding = finding,
                        .is_notable = finding_is_notable(result, cause, finding),
                        .is_blamed = finding == cause && verdict_in_event(result) < VERDICT_NEW});
    }
    Renamings renamings = renames_worth_showing(scope, result);
    for (size_t i = 0; i < renamings.count; i++)
        pile_add(&piles->renamings,
                 (Topic){renamings.items[i].key, renamings.items[i].amount, .result = result,
                         .renaming = &renamings.items[i], .is_notable = true});
    Causes causes = causes_of(scope, result);
    for (size_t i = 0; i < causes.count; i++)
        pile_add(&piles->causes,
                 (Topic){causes.items[i].title, causes.items[i].amount, .result = result,
                         .cause = &causes.items[i], .is_notable = true});
}

/* All at once, so that a function has one title in every table. */
static void choose_titles(Scope *scope, const Results *results, size_t event, Digest *digest)
{
    Topics *lists[] = {&digest->slower, &digest->faster};
    VEC(const Finding *) findings = {0};
    for (size_t list = 0; list < LENGTH_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->shown.count; i++)
            VEC_PUSH(scope, findings, lists[list]->shown.items[i].finding);
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = event_at(results->items[i], event);
        if (result && result_cause(result))
            VEC_PUSH(scope, findings, result_cause(result));
    }
    const char **titles = titles_of_findings(scope, findings.items, findings.count);
    for (size_t list = 0; list < LENGTH_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->shown.count; i++)
            lists[list]->shown.items[i].title = *titles++;
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = event_at(results->items[i], event);
        const char *title = result && result_cause(result) ? *titles++ : "";
        VEC_PUSH(scope, digest->main_causes, title);
    }
}

Digest digest_of(Scope *scope, const Results *results, size_t event, size_t most)
{
    TopicPile empty = {.by_key = {.scope = scope}};
    TopicPiles piles = {scope, empty, empty, empty, empty};
    Digest digest = {0};
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = event_at(results->items[i], event);
        if (result && result->status == STATUS_COMPARED) {
            digest.event = digest.event ? digest.event : result->event;
            add_result(&piles, result);
        }
    }
    digest.slower = pile_finish(&piles.slower, most);
    digest.faster = pile_finish(&piles.faster, most);
    digest.renamings = pile_finish(&piles.renamings, most);
    digest.causes = pile_finish(&piles.causes, most);
    choose_titles(scope, results, event, &digest);
    return digest;
}

Strings digest_warnings(Scope *scope, const Results *results)
{
    Strings all = {0};
    Table seen = {.scope = scope};
    for (size_t i = 0; i < results->count; i++) {
        Strings warnings = events_warnings(scope, results->items[i]);
        for (size_t j = 0; j < warnings.count; j++)
            if (!table_put_string(&seen, warnings.items[j])->number++)
                VEC_PUSH(scope, all, warnings.items[j]);
    }
    return all;
}
