#include "gate/net.h"

#include <math.h>

#include "findings/titles.h"
#include "names/name.h"
#include "noise/runs/interval.h"

enum { CLUSTERS_NAMED = 3, LEAST_SHARE_NAMED = 100 };

static void fail_net(Scope *scope, Result *result, Allowance allowance)
{
    int64_t judged = result_judged(result);
    Text text = {.scope = scope};
    text_addf(&text, judged > 0 ? "%s is above the limit of %s" : "%s is a fall of more than %s",
              SIGNED(judged), allowance_words(scope, allowance));
    const Cluster *named[CLUSTERS_NAMED];
    size_t count = 0;
    int64_t least = 1;
    for (size_t i = 0; i < result->clusters.count && count < CLUSTERS_NAMED; i++) {
        const Cluster *cluster = &result->clusters.items[i];
        if (cluster->real * count_sign(judged) < least)
            continue;
        least = count_max(least, count_abs(cluster->real) / LEAST_SHARE_NAMED);
        named[count++] = cluster;
    }
    const char **titles = count ? titles_of_clusters(scope, named, count) : NULL;
    for (size_t i = 0; i < count; i++)
        text_addf(&text, "%s%s %s", i ? ", " : ", most of all in ", titles[i],
                  SIGNED(named[i]->real));
    if (count_sign(result->totals.unlisted) == count_sign(judged))
        text_addf(&text, "; %s is in unlisted rows", SIGNED(result->totals.unlisted));
    VEC_PUSH(scope, result->gate.reasons, text.data);
}

static int64_t learned_noise(const Result *result)
{
    int64_t sum = 0;
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        for (size_t j = 0; j < entry->excuses.count; j++)
            if (string_equal(entry->excuses.items[j].kind, "learned"))
                sum = count_add_capped(sum, entry->excuses.items[j].amount);
    }
    return sum;
}

/* A learned rule knows how far a function varied once, and not whether it did so this time. */
static void doubt_learned(Scope *scope, Allowance finest, Result *result)
{
    int64_t learned = learned_noise(result);
    if (count_abs(learned) > finest.count)
        VEC_PUSH(scope, result->gate.doubts,
                 string_format(scope,
                               "learned rules excused %s, more than the limit of %s, so a "
                               "regression could hide there; %s",
                               SIGNED(learned), allowance_words(scope, finest),
                               result->runs.has_interval
                                   ? "leave them out, since these runs measure that noise"
                                   : "compare several runs a side in their place"));
}

static bool straddles(Interval change, int64_t limit)
{
    return change.low <= limit && limit < change.high;
}

static Interval mirrored(Interval change)
{
    return (Interval){-change.high, -change.low, change.deviation};
}

/* The interval must shrink until it clears the limit. While it holds 0, its middle may be near the
 * limit only by luck, and the runs that would pass an unchanged build are enough to ask for. */
static size_t runs_to_clear(const RunsSummary *runs, Interval change, int64_t limit)
{
    double distance = fabs(((double)change.low + (double)change.high) / 2 - (double)limit);
    if (change.low <= 0)
        distance = fmax(distance, (double)limit);
    size_t made = runs->count[runs->count[BASE] < runs->count[CANDIDATE] ? BASE : CANDIDATE];
    return runs_for_margin(change.deviation, distance, runs->error_rate, made);
}

/* Ends a doubt with the number of runs that would settle it. */
static void ask_for_runs(Text *doubt, Interval change, int64_t limit, Result *result)
{
    size_t wanted = runs_to_clear(&result->runs, change, limit);
    if (wanted > result->runs.wanted)
        result->runs.wanted = wanted;
    if (wanted > RUNS_MOST_WANTED)
        text_addf(doubt,
                  "; even %s runs a side may not tell, so steady the program or raise the limit",
                  COUNT(RUNS_MOST_WANTED));
    else
        text_addf(doubt, "; about %s runs a side would tell", COUNT(wanted));
    VEC_PUSH(doubt->scope, result->gate.doubts, doubt->data);
}

/* For a limit on a fall, the change comes mirrored. Returns whether it is surely beyond. */
static bool judge_end(Scope *scope, Interval change, Allowance allowance, const char *motion,
                      Result *result)
{
    if (change.low > allowance.count)
        fail_net(scope, result, allowance);
    if (straddles(change, allowance.count)) {
        Text doubt = {.scope = scope};
        text_addf(&doubt, "the cost may have %s by up to %s, and the limit is %s", motion,
                  COUNT(change.high), allowance_words(scope, allowance));
        if (result->runs.unsteady.count)
            text_addf(&doubt, "; %s varies most",
                      name_short(scope, result->runs.unsteady.items[0].key));
        ask_for_runs(&doubt, change, allowance.count, result);
    }
    return change.low > allowance.count;
}

/* The one that varies most needs the most runs, so it speaks for the others. */
static void doubt_entries(Scope *scope, Allowance allowance, Result *result)
{
    const Unsteady *first = NULL;
    size_t others = 0;
    for (size_t i = 0; i < result->runs.unsteady.count; i++) {
        if (!straddles(result->runs.unsteady.items[i].change, allowance.count))
            continue;
        others += first != NULL;
        first = first ? first : &result->runs.unsteady.items[i];
    }
    if (!first)
        return;
    Text doubt = {.scope = scope};
    text_addf(&doubt, "%s may have risen by up to %s, and the limit for one entry is %s",
              name_short(scope, first->key), COUNT(first->change.high),
              allowance_words(scope, allowance));
    if (others)
        text_addf(&doubt, "; %s more may be above it", COUNT(others));
    ask_for_runs(&doubt, first->change, allowance.count, result);
}

bool gate_cluster_is_in_doubt(const Result *result, const Cluster *cluster, Allowance allowance)
{
    for (size_t i = 0; i < result->runs.unsteady.count; i++) {
        const Unsteady *own = &result->runs.unsteady.items[i];
        for (size_t j = 0; straddles(own->change, allowance.count) && j < cluster->findings.count;
             j++) {
            const Finding *finding = cluster->findings.items[j];
            if (string_equal(own->key, finding->key))
                return count_add_capped(own->change.low,
                                        count_add_capped(cluster->real, -finding->own)) <=
                       allowance.count;
        }
    }
    return false;
}

static Allowance finer(Allowance a, Allowance b)
{
    return a.count <= b.count ? a : b;
}

void gate_judge_net(Scope *scope, Allowance rise, Allowance fall, Allowance entry, Result *result)
{
    Interval change = result_interval(result);
    result->gate.is_over = judge_end(scope, change, rise, "risen", result);
    judge_end(scope, mirrored(change), fall, "fallen", result);
    doubt_entries(scope, entry, result);
    doubt_learned(scope, finer(finer(rise, fall), entry), result);
}
