/* Gathers the findings of each rework. Renames and moves are inferred, and one that is missed shows
 * as a large rise beside a large fall. Their net is true all the same.
 *
 * A rework shows as a large call that is made on one side only, and such a call joins its two ends.
 * A gate judges the net, so a function that runs on both sides is let in only if those calls can
 * account for its change. Otherwise a regression could hide beside an unrelated gain. */
#include <stdlib.h>

#include "base/sets.h"
#include "findings/steps.h"

enum {
    RUN_PART = 1000, /* A call that joins costs at least this part of the run... */
    CALLEE_PART = 4, /* ...and this part of its callee's own cost. */
    MAIN_PART = 2,   /* This part of a change is most of it. */
};

/* A group of the pairing. */
typedef struct {
    Set set;
    const Finding *finding; /* Or NULL. */
    int64_t entered[SIDES]; /* Its calls from other groups. */
    /* By side: how much more it may cost there, by the calls that join it to others. */
    int64_t leeway[SIDES];
    bool leads_to_own; /* It is the program's, or calls back into the program by a joining call. */

    /* In the root of a set. */
    const Arc *main_call; /* The joining call that names the cluster. */
    size_t place;         /* Of its cluster, from 1. */
} Vertex;

typedef struct {
    Publisher *publisher;
    const Graph *graph;
    const Group *groups;
    Vertex *vertices;
    int64_t run[SIDES];
} Clusterer;

static void add_to(int64_t *sum, int64_t amount)
{
    *sum = count_add_capped(*sum, amount);
}

static void measure(Clusterer *clusterer)
{
    const Graph *graph = clusterer->graph;
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < graph->group_count; i++)
            add_to(&clusterer->run[side], clusterer->groups[i].cost[side]);
        for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++)
            add_to(&clusterer->vertices[arc->callee].entered[side], arc_collected_calls(arc, side));
    }
}

/* For a call that is made on one side only. */
static Side side_of(const Arc *arc)
{
    return arc->cost[BASE] > 0 ? BASE : CANDIDATE;
}

static bool is_large_and_one_sided(const Clusterer *clusterer, const Arc *arc)
{
    Side side = side_of(arc);
    int64_t cost = arc->cost[side];
    const Group *callee = &clusterer->groups[arc->callee];
    if (cost <= 0 || arc->cost[side_other(side)] > 0)
        return false;
    /* The helpers of a function that came or went go with it, however small. */
    if (!group_survives(&clusterer->groups[arc->caller]) && !group_survives(callee) &&
        arc->count[side] > clusterer->vertices[arc->callee].entered[side] / MAIN_PART)
        return true;
    return cost >= clusterer->run[side] / RUN_PART && cost >= callee->cost[side] / CALLEE_PART;
}

/* If the callee is called as often as before, it only has another caller. */
static bool changes_callees_calls(const Clusterer *clusterer, const Arc *arc)
{
    Side side = side_of(arc);
    const int64_t *entered = clusterer->vertices[arc->callee].entered;
    return entered[side] - entered[side_other(side)] > arc->count[side] / MAIN_PART;
}

/* Two functions have nothing in common just because both now call malloc. */
static bool joins(const Clusterer *clusterer, const Arc *arc)
{
    return clusterer->vertices[arc->callee].leads_to_own &&
           is_large_and_one_sided(clusterer, arc) && changes_callees_calls(clusterer, arc);
}

/* Libraries are visited from the leaves up. */
static void find_own_code(const Clusterer *clusterer)
{
    const Attribution *attribution = clusterer->publisher->attribution;
    for (uint32_t group = 0; group < clusterer->graph->group_count; group++) {
        const Role *role = &attribution->roles[group];
        clusterer->vertices[group].leads_to_own =
            !attribution_passes(attribution, group) || (role->kind == ROLE_MOVED && !role->library);
    }
    const CallOrder *order = &attribution->flow->order;
    for (size_t rank = order->count; rank-- > 0;) {
        Arcs arcs = graph_callees(clusterer->graph, order->groups[rank]);
        for (size_t i = 0; i < arcs.count; i++)
            clusterer->vertices[order->groups[rank]].leads_to_own |=
                joins(clusterer, arcs.items[i]);
    }
}

/* The work of a call is in the callee on its side, and may be in the caller on the other. */
static void join(const Clusterer *clusterer, const Arc *arc)
{
    Side side = side_of(arc);
    Vertex *caller = &clusterer->vertices[arc->caller];
    Vertex *callee = &clusterer->vertices[arc->callee];
    add_to(&callee->leeway[side], arc->cost[side]);
    add_to(&caller->leeway[side_other(side)], arc->cost[side]);
    set_join(&caller->set, &callee->set);
}

/* A cluster is named after a function that the reader knows from both builds. */
static void offer_name(const Clusterer *clusterer, const Arc *arc)
{
    if (!group_survives(&clusterer->groups[arc->caller]) ||
        attribution_passes(clusterer->publisher->attribution, arc->caller))
        return;
    Vertex *root = set_root(&clusterer->vertices[arc->caller].set);
    if (!root->main_call || count_abs(arc_change(arc)) > count_abs(arc_change(root->main_call)))
        root->main_call = arc;
}

static void join_reworks(Clusterer *clusterer)
{
    const Graph *graph = clusterer->graph;
    measure(clusterer);
    find_own_code(clusterer);
    for (size_t i = 0; i < graph->arc_count; i++)
        if (joins(clusterer, &graph->arcs[i]))
            join(clusterer, &graph->arcs[i]);
    for (size_t i = 0; i < graph->arc_count; i++)
        if (joins(clusterer, &graph->arcs[i]))
            offer_name(clusterer, &graph->arcs[i]);
}

/* Work that was shown to move is netted already, and accounts for nothing more. */
static bool belongs(const Clusterer *clusterer, const Finding *finding)
{
    const Group *group = &clusterer->groups[finding->group];
    Side side = finding->real > 0 ? CANDIDATE : BASE;
    int64_t leeway = count_add_capped(clusterer->vertices[finding->group].leeway[side],
                                      -moves_cost(&group->moves, side_other(side)));
    return !group_survives(group) || count_abs(finding->real) / MAIN_PART < leeway;
}

/* An edited function is what the reader can change, so it leads if it holds most of the net. */
static const Finding *lead_of(const Cluster *cluster)
{
    const Finding *largest = NULL;
    for (size_t i = 0; i < cluster->findings.count; i++) {
        const Finding *finding = cluster->findings.items[i];
        if (count_sign(finding->real) != count_sign(cluster->real))
            continue;
        if (finding->is_edited && count_abs(finding->real) > count_abs(cluster->real) / MAIN_PART)
            return finding;
        largest = largest ? largest : finding;
    }
    return largest ? largest : cluster->findings.items[0];
}

static const Finding *head_of(const Clusterer *clusterer, const Cluster *cluster)
{
    const Vertex *root = set_root(&clusterer->vertices[cluster->lead->group].set);
    if (cluster_is_single(cluster) || !root->main_call)
        return cluster->lead;
    uint32_t caller = root->main_call->caller;
    if (clusterer->vertices[caller].finding)
        return clusterer->vertices[caller].finding;
    Finding *head = NEW(clusterer->publisher->keep, Finding, 1);
    *head = finding_named(clusterer->publisher, caller);
    return head;
}

static int cluster_order(const void *left, const void *right)
{
    const Cluster *a = left;
    const Cluster *b = right;
    int order = ORDER(count_abs(b->real), count_abs(a->real));
    return order ? order : ORDER(a->findings.items[0], b->findings.items[0]);
}

Clusters clusters_make(Publisher *publisher, const Findings *findings)
{
    Scope *scratch = scope_child(publisher->ledger->scope);
    const Graph *graph = publisher->attribution->graph;
    Clusterer clusterer = {publisher, graph, publisher->ledger->pairing->groups.items,
                           .vertices = NEW(scratch, Vertex, graph->group_count)};
    if (graph->arc_count)
        join_reworks(&clusterer);
    Clusters clusters = {0};
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = &findings->items[i];
        Vertex *root = set_root(&clusterer.vertices[finding->group].set);
        clusterer.vertices[finding->group].finding = finding;
        size_t alone = 0;
        size_t *place = belongs(&clusterer, finding) ? &root->place : &alone;
        if (!*place) {
            VEC_PUSH(scratch, clusters, (Cluster){0});
            *place = clusters.count;
        }
        Cluster *cluster = VEC_AT(clusters, *place - 1);
        VEC_PUSH(scratch, cluster->findings, finding);
        add_to(&cluster->real, finding->real);
    }
    for (size_t i = 0; i < clusters.count; i++) {
        Cluster *cluster = &clusters.items[i];
        cluster->lead = lead_of(cluster);
        cluster->head = head_of(&clusterer, cluster);
        VEC_COPY(publisher->keep, cluster->findings);
    }
    VEC_SORT(clusters, cluster_order);
    VEC_COPY(publisher->keep, clusters);
    scope_free(scratch);
    return clusters;
}
