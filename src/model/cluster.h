/* The findings of one rework, which are shown, ranked and gated by their net. Most findings are in
 * a cluster of their own. */
#ifndef SYMSIFT_MODEL_CLUSTER_H
#define SYMSIFT_MODEL_CLUSTER_H

#include "model/finding.h"

typedef struct {
    int64_t real;
    /* What it is named after: the lead if that stands for all, or else the caller under which the
     * calls changed. That need not be among the findings, and may have nothing but its names. */
    const Finding *head;
    const Finding *lead; /* The largest that went the way of the net, or a large edited one. */
    VEC(const Finding *) findings; /* Largest first. */
} Cluster;

typedef VEC(Cluster) Clusters;

/* Whether the other findings are so small that the lead can stand for them all. */
static inline bool cluster_is_single(const Cluster *cluster)
{
    enum { SMALL_PART = 10 };
    int64_t others = 0;
    for (size_t i = 0; i < cluster->findings.count; i++)
        if (cluster->findings.items[i] != cluster->lead)
            others = count_add_capped(others, count_abs(cluster->findings.items[i]->real));
    return others <= count_abs(cluster->lead->real) / SMALL_PART;
}

#endif
