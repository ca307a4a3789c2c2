#include "report/topics.h"

#include <stdlib.h>

#include "base/table.h"
#include "findings/titles.h"
#include "report/events.h"
#include "report/verdict.h"

typedef struct {
    Table by_key; /* The topic's index, from 1. */
    VEC(Topic) topics;
} TopicPile;

typedef struct {
    Scope *scope;
    const Room *room;
    bool merges; /* There are several results. */
    const Result *result;
    size_t scenario;
    TopicPile piles[TOPIC_KINDS];
} TopicGatherer;

bool finding_is_notable(const Result *result, const Finding *cause, const Finding *finding)
{
    return !amount_is_crumb(finding->real, result->findings.items[0].real) || finding == cause;
}

static void gather(TopicGatherer *gatherer, TopicKind kind, const char *key, Topic topic)
{
    TopicPile *pile = &gatherer->piles[kind];
    topic.result = gatherer->result;
    topic.scenario = gatherer->scenario;
    topic.scenarios = 1;
    topic.number = pile->topics.count;
    Slot *slot = gatherer->merges ? table_put_string(&pile->by_key, key) : &(Slot){0};
    if (!slot->number) {
        VEC_PUSH(gatherer->scope, pile->topics, topic);
        slot->number = pile->topics.count;
        return;
    }
    Topic *known = VEC_AT(pile->topics, slot->number - 1);
    topic.scenarios = ++known->scenarios;
    topic.is_notable = known->is_notable |= topic.is_notable;
    topic.is_blamed = known->is_blamed |= topic.is_blamed;
    if (count_abs(topic.amount) > count_abs(known->amount))
        *known = topic;
}

/* In a comment, the findings that go against the verdict start closed and crowd nothing out. So
 * they are measured against each other, and against the run. */
static bool is_notable_when_closed(const Result *result, const Finding *finding, int64_t largest)
{
    return result->base_total.value && !amount_is_negligible(result, finding->real) &&
           !amount_is_crumb(finding->real, largest);
}

static void gather_findings(TopicGatherer *gatherer)
{
    const Result *result = gatherer->result;
    const Finding *cause = result_cause(result);
    int64_t largest[TOPIC_KINDS] = {0};
    for (size_t i = 0; i < result->findings.count && result->findings.items[i].real; i++) {
        const Finding *finding = &result->findings.items[i];
        TopicKind kind = finding->real > 0 ? TOPIC_SLOWER : TOPIC_FASTER;
        largest[kind] = largest[kind] ? largest[kind] : finding->real;
        bool is_notable = gatherer->room->shows_all || finding_is_notable(result, cause, finding) ||
                          (gatherer->room->medium == MEDIUM_COMMENT &&
                           is_notable_when_closed(result, finding, largest[kind]));
        gather(gatherer, kind, gatherer->merges ? finding_identity(gatherer->scope, finding) : "",
               (Topic){finding->real, finding, .is_notable = is_notable,
                       .is_blamed = finding == cause && verdict_in_event(result) < VERDICT_NEW});
    }
}

static void gather_renames(TopicGatherer *gatherer)
{
    bool shows_all = gatherer->room->shows_all;
    Renamings renamings =
        (shows_all ? renamings_of : renames_worth_showing)(gatherer->scope, gatherer->result);
    for (size_t i = 0; i < renamings.count; i++) {
        const Renaming *renaming = &renamings.items[i];
        bool is_notable =
            shows_all || !i || !amount_is_crumb(renaming->amount, renamings.items[0].amount);
        gather(gatherer, TOPIC_RENAMED, renaming->key,
               (Topic){renaming->amount, .renaming = renaming, .is_notable = is_notable});
    }
}

static void gather_moves(TopicGatherer *gatherer)
{
    Entries movers = movers_of(gatherer->scope, gatherer->result);
    for (size_t i = 0; i < movers.count; i++) {
        const Entry *entry = movers.items[i];
        /* A terminal has all in sight, so a function that is a finding is not listed again. */
        bool is_repeat = entry->real && gatherer->room->medium == MEDIUM_TERMINAL;
        bool is_large = gatherer->room->shows_all || !i ||
                        !amount_is_crumb(entry->moved, movers.items[0]->moved);
        gather(gatherer, TOPIC_MOVED, entry->key,
               (Topic){entry->moved, .mover = entry, .is_notable = is_large && !is_repeat});
    }
}

static void gather_noise(TopicGatherer *gatherer)
{
    Causes causes = causes_of(gatherer->scope, gatherer->result);
    for (size_t i = 0; i < causes.count; i++)
        gather(gatherer, TOPIC_NOISE, causes.items[i].title,
               (Topic){causes.items[i].amount, .cause = &causes.items[i], .is_notable = true});
}

static int topic_order(const void *left, const void *right)
{
    const Topic *a = left;
    const Topic *b = right;
    int order = ORDER(count_abs(b->amount), count_abs(a->amount));
    return order ? order : ORDER(a->number, b->number);
}

static TopicList choose_topics(Scope *scope, TopicPile *pile, size_t most)
{
    TopicList list = {0};
    VEC_SORT(pile->topics, topic_order);
    /* Rows are kept free for these, so that a large scenario does not crowd out a small one. */
    size_t blamed = 0;
    for (size_t i = 0; i < pile->topics.count; i++)
        blamed += pile->topics.items[i].is_blamed;
    for (size_t i = 0; i < pile->topics.count; i++) {
        const Topic *topic = &pile->topics.items[i];
        blamed -= topic->is_blamed;
        fold_add(&list.all, topic->amount);
        if (topic->is_notable && list.shown.count + (topic->is_blamed ? 0 : blamed) < most)
            VEC_PUSH(scope, list.shown, *topic);
        else
            fold_add(&list.rest, topic->amount);
    }
    return list;
}

/* All at once, so that a function has one title in every list. */
static void title_findings(Scope *scope, const Results *results, size_t event, bool shows_all,
                           Topics *topics)
{
    TopicList *lists[] = {&topics->lists[TOPIC_SLOWER], &topics->lists[TOPIC_FASTER]};
    VEC(const Finding *) findings = {0};
    for (size_t list = 0; list < LENGTH_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->shown.count; i++)
            VEC_PUSH(scope, findings, lists[list]->shown.items[i].finding);
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = event_at(results->items[i], event);
        if (result && result_cause(result))
            VEC_PUSH(scope, findings, result_cause(result));
    }
    const char **titles = shows_all ? NEW(scope, const char *, findings.count + 1)
                                    : titles_of_findings(scope, findings.items, findings.count);
    for (size_t i = 0; shows_all && i < findings.count; i++)
        titles[i] = findings.items[i]->name;
    for (size_t list = 0; list < LENGTH_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->shown.count; i++)
            lists[list]->shown.items[i].title = *titles++;
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = event_at(results->items[i], event);
        const char *title = result && result_cause(result) ? *titles++ : "";
        VEC_PUSH(scope, topics->main_causes, title);
    }
}

static void title_movers(Scope *scope, bool shows_all, TopicList *list)
{
    Title *titles = NEW(scope, Title, list->shown.count + 1);
    for (size_t i = 0; i < list->shown.count; i++) {
        const Entry *entry = list->shown.items[i].mover;
        titles[i] = (Title){entry->name, entry->key, entry->file, entry->name};
    }
    if (!shows_all)
        titles_choose(scope, titles, list->shown.count);
    for (size_t i = 0; i < list->shown.count; i++)
        list->shown.items[i].title = titles[i].text;
}

Topics topics_of(Scope *scope, const Results *results, size_t event, const Room *room)
{
    static const Shown limits[TOPIC_KINDS] = {SHOWN_SLOWER, SHOWN_FASTER, SHOWN_NETTED,
                                              SHOWN_NETTED, SHOWN_NOISE};
    TopicGatherer gatherer = {scope, room, .merges = results->count > 1};
    for (TopicKind kind = 0; kind < TOPIC_KINDS; kind++)
        gatherer.piles[kind].by_key.scope = scope;
    Topics topics = {0};
    for (; gatherer.scenario < results->count; gatherer.scenario++) {
        gatherer.result = event_at(results->items[gatherer.scenario], event);
        if (!gatherer.result || gatherer.result->status != STATUS_COMPARED)
            continue;
        topics.event = topics.event ? topics.event : gatherer.result->event;
        gather_findings(&gatherer);
        gather_renames(&gatherer);
        gather_moves(&gatherer);
        gather_noise(&gatherer);
    }
    for (TopicKind kind = 0; kind < TOPIC_KINDS; kind++)
        topics.lists[kind] =
            choose_topics(scope, &gatherer.piles[kind], room_for(room, limits[kind]));
    title_findings(scope, results, event, room->shows_all, &topics);
    title_movers(scope, room->shows_all, &topics.lists[TOPIC_MOVED]);
    return topics;
}
