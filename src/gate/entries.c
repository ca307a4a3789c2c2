#include "gate/entries.h"

#include "base/sort.h"
#include "findings/titles.h"
#include "gate/net.h"
#include "names/name.h"

enum { ENTRIES_LISTED = 20 };

typedef struct {
    Scope *scope;
    Allowance allowance;
    Result *result;
    size_t failed;
} Judge;

static void fail_entry(Judge *judge, const char *what, int64_t rise)
{
    if (judge->failed++ < ENTRIES_LISTED)
        VEC_PUSH(judge->scope, judge->result->gate.reasons,
                 string_format(judge->scope, "%s is %s, above the limit of %s for one entry", what,
                               SIGNED(rise), allowance_words(judge->scope, judge->allowance)));
}

static void fail_cluster(Judge *judge, const Cluster *cluster, const char *name)
{
    const Finding *lead = cluster->lead;
    const Through *largest = lead->through.count ? lead->through.items : NULL;
    if (cluster_is_single(cluster) && largest && largest->real > lead->own)
        name = string_format(judge->scope, "%s, with its use of %s,", name,
                             name_short(judge->scope, largest->key));
    fail_entry(judge, name, cluster->real);
}

static void judge_clusters(Judge *judge)
{
    Scope *scope = judge->scope;
    VEC(const Cluster *) over = {0};
    for (size_t i = 0; i < judge->result->clusters.count; i++) {
        const Cluster *cluster = &judge->result->clusters.items[i];
        if (cluster->real > judge->allowance.count &&
            !gate_cluster_is_in_doubt(judge->result, cluster, judge->allowance))
            VEC_PUSH(scope, over, cluster);
    }
    size_t failed = over.count;
    VEC_CUT(over, ENTRIES_LISTED);
    const char **names = titles_of_clusters(scope, over.items, over.count);
    for (size_t i = 0; i < over.count; i++)
        fail_cluster(judge, over.items[i], names[i]);
    judge->failed = failed;
}

/* What the clusters that are within the limit were charged for one entry point of a library. */
typedef struct {
    const char *key;
    int64_t rise;
} Spread;

typedef VEC(Spread) Spreads;

static int spread_order(const void *left, const void *right)
{
    return strcmp(((const Spread *)left)->key, ((const Spread *)right)->key);
}

static void spread_add(void *into, const void *item)
{
    Spread *sum = into;
    sum->rise = count_add_capped(sum->rise, ((const Spread *)item)->rise);
}

/* A cluster that saved as much elsewhere, as when memcpy takes the place of its loop, adds
 * nothing. */
static void add_spreads(Scope *scope, const Cluster *cluster, Spreads *all)
{
    Spreads own = {0};
    for (size_t i = 0; i < cluster->findings.count; i++) {
        const Finding *finding = cluster->findings.items[i];
        for (size_t j = 0; j < finding->through.count; j++)
            VEC_PUSH(scope, own,
                     (Spread){finding->through.items[j].key, finding->through.items[j].real});
    }
    VEC_SORT_MERGE(own, spread_order, spread_add);
    for (size_t i = 0; i < own.count; i++)
        VEC_PUSH(
            scope, *all,
            (Spread){own.items[i].key, count_min(own.items[i].rise, count_max(0, cluster->real))});
}

/* A slower malloc may cost each caller little, so its charges are added up too. */
static void judge_libraries(Judge *judge)
{
    Scope *scratch = scope_child(judge->scope);
    Spreads spreads = {0};
    const Clusters *clusters = &judge->result->clusters;
    for (size_t i = 0; i < clusters->count; i++)
        if (clusters->items[i].real <= judge->allowance.count)
            add_spreads(scratch, &clusters->items[i], &spreads);
    VEC_SORT_MERGE(spreads, spread_order, spread_add);
    for (size_t i = 0; i < spreads.count; i++)
        if (spreads.items[i].rise > judge->allowance.count)
            fail_entry(judge,
                       string_format(scratch, "%s, over several callers,",
                                     name_short(scratch, spreads.items[i].key)),
                       spreads.items[i].rise);
    scope_free(scratch);
}

void gate_judge_entries(Scope *scope, Allowance allowance, Result *result)
{
    if (!allowance.limit.is_set)
        return;
    Judge judge = {scope, allowance, result, 0};
    judge_clusters(&judge);
    judge_libraries(&judge);
    if (judge.failed > ENTRIES_LISTED)
        VEC_PUSH(
            scope, result->gate.reasons,
            string_format(scope, "so are %s more entries", COUNT(judge.failed - ENTRIES_LISTED)));
    if (result->totals.unlisted > allowance.count)
        VEC_PUSH(scope, result->gate.reasons,
                 string_format(scope,
                               "%s is in unlisted rows, above the limit of %s for one entry; give "
                               "the profiles, or a report of every row",
                               SIGNED(result->totals.unlisted), allowance_words(scope, allowance)));
}
