#include "report/topics.h"

#include <stdlib.h>

#include "base/table.h"
#include "findings/titles.h"
#include "report/events.h"
#include "report/verdict.h"

/* What a page's "N more" opens to at most. A suite has one list for all of its scenarios. */
enum { MOST_FOLDED = 20, MOST_FOLDED_IN_SUITE = 200 };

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

/* In a comment, the clusters that go against the verdict start closed and crowd nothing out. So
 * they are measured against each other, and against the run. */
static bool is_notable_when_closed(const Result *result, int64_t real, int64_t largest)
{
    return result->base_total.value && !amount_is_negligible(result, real) &&
           !amount_is_crumb(real, largest);
}

static bool is_rework(const Room *room, const Cluster *cluster)
{
    return cluster && (room->shows_all ? cluster->findings.count > 1 : !cluster_is_single(cluster));
}

static const char *cluster_identity(const TopicGatherer *gatherer, const Cluster *cluster)
{
    return string_format(gatherer->scope, "%d%s", is_rework(gatherer->room, cluster),
                         finding_identity(gatherer->scope, cluster->head));
}

static void gather_clusters(TopicGatherer *gatherer)
{
    const Result *result = gatherer->result;
    const Cluster *leading = result_leading_cluster(result);
    int64_t largest[TOPIC_KINDS] = {0};
    for (size_t i = 0; i < result->clusters.count; i++) {
        const Cluster *cluster = &result->clusters.items[i];
        int64_t real = cluster->real;
        if (!real && !cluster->lead->real)
            continue;
        TopicKind kind = real >= 0 ? TOPIC_SLOWER : TOPIC_FASTER;
        largest[kind] = largest[kind] ? largest[kind] : real;
        bool is_notable = gatherer->room->shows_all || cluster == leading || !i ||
                          !amount_is_crumb(real, result->clusters.items[0].real) ||
                          (gatherer->room->medium == MEDIUM_COMMENT &&
                           is_notable_when_closed(result, real, largest[kind]));
        gather(gatherer, kind, gatherer->merges ? cluster_identity(gatherer, cluster) : "",
               (Topic){real, cluster, cluster->lead, .is_notable = is_notable,
                       .is_blamed = cluster == leading && verdict_in_event(result) < VERDICT_NEW});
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

static void choose_members(Scope *scope, const Room *room, Topic *topic)
{
    const Cluster *cluster = topic->cluster;
    VEC_PUSH(scope, topic->members, (Topic){cluster->lead->real, .finding = cluster->lead});
    for (size_t i = 0; i < cluster->findings.count; i++) {
        const Finding *finding = cluster->findings.items[i];
        if (finding != cluster->lead && topic->members.count < room_for(room, SHOWN_PARTS) &&
            (room->shows_all || !amount_is_crumb(finding->real, cluster->lead->real)))
            VEC_PUSH(scope, topic->members, (Topic){finding->real, .finding = finding});
    }
}

static TopicList choose_topics(Scope *scope, TopicPile *pile, const Room *room, size_t most,
                               size_t most_folded)
{
    TopicList list = {0};
    VEC(const Topic *) folded = {0};
    VEC_SORT(pile->topics, topic_order);
    /* Rows are kept free for these, so that a large scenario does not crowd out a small one. */
    size_t blamed = 0;
    for (size_t i = 0; i < pile->topics.count; i++)
        blamed += pile->topics.items[i].is_blamed;
    for (size_t i = 0; i < pile->topics.count; i++) {
        const Topic *topic = &pile->topics.items[i];
        blamed -= topic->is_blamed;
        fold_add(&list.all, topic->amount);
        list.reworks += is_rework(room, topic->cluster);
        if (topic->is_notable && list.shown.count + (topic->is_blamed ? 0 : blamed) < most) {
            VEC_PUSH(scope, list.shown, *topic);
            continue;
        }
        fold_add(&list.rest, topic->amount);
        if (room->medium == MEDIUM_PAGE && folded.count < most_folded)
            VEC_PUSH(scope, folded, topic);
        else
            fold_add(&list.beyond, topic->amount);
    }
    list.in_sight = list.shown.count;
    for (size_t i = 0; i < folded.count; i++)
        VEC_PUSH(scope, list.shown, *folded.items[i]);
    for (size_t i = 0; i < list.shown.count; i++)
        if (is_rework(room, list.shown.items[i].cluster))
            choose_members(scope, room, &list.shown.items[i]);
    return list;
}

/* The functions that need titles, and where each title goes. */
typedef struct {
    Scope *scope;
    VEC(const Finding *) findings;
    VEC(const char **) places;
} Untitled;

static void ask_title(Untitled *untitled, const Finding *finding, const char **place)
{
    VEC_PUSH(untitled->scope, untitled->findings, finding);
    VEC_PUSH(untitled->scope, untitled->places, place);
}

static void ask_titles(Untitled *untitled, const TopicList *list)
{
    for (size_t i = 0; i < list->shown.count; i++) {
        Topic *topic = &list->shown.items[i];
        ask_title(untitled, topic->cluster->head, &topic->title);
        for (size_t j = 0; j < topic->members.count; j++)
            ask_title(untitled, topic->members.items[j].finding, &topic->members.items[j].title);
    }
}

/* All at once, so that a function has one title in every list. */
static void title_findings(Scope *scope, const Results *results, size_t event, bool shows_all,
                           Topics *topics)
{
    Untitled untitled = {.scope = scope};
    ask_titles(&untitled, &topics->lists[TOPIC_SLOWER]);
    ask_titles(&untitled, &topics->lists[TOPIC_FASTER]);
    for (size_t i = 0; i < results->count; i++)
        VEC_PUSH(scope, topics->main_causes, "");
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = event_at(results->items[i], event);
        if (result && result_cause(result))
            ask_title(&untitled, result_cause(result), VEC_AT(topics->main_causes, i));
    }
    const Finding **findings = untitled.findings.items;
    size_t count = untitled.findings.count;
    const char **titles = shows_all ? NULL : titles_of_findings(scope, findings, count);
    for (size_t i = 0; i < count; i++)
        **VEC_AT(untitled.places, i) = titles ? titles[i] : findings[i]->name;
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
        gather_clusters(&gatherer);
        gather_renames(&gatherer);
        gather_moves(&gatherer);
        gather_noise(&gatherer);
    }
    for (TopicKind kind = 0; kind < TOPIC_KINDS; kind++)
        topics.lists[kind] =
            choose_topics(scope, &gatherer.piles[kind], room, room_for(room, limits[kind]),
                          gatherer.merges ? MOST_FOLDED_IN_SUITE : MOST_FOLDED);
    title_findings(scope, results, event, room->shows_all, &topics);
    title_movers(scope, room->shows_all, &topics.lists[TOPIC_MOVED]);
    return topics;
}
