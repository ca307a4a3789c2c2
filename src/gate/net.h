/* Holds the judged change of a whole comparison to its limits. */
#ifndef SYMSIFT_GATE_NET_H
#define SYMSIFT_GATE_NET_H

#include "gate/allowance.h"

/* Adds the gate's reasons for the limits on a rise and on a fall, and its doubts about those and
 * about the limit on one entry. */
void gate_judge_net(Scope *scope, Allowance rise, Allowance fall, Allowance entry, Result *result);
/* Whether the runs cannot tell on which side of the limit this cluster is. It is then a doubt,
 * which gate_judge_net() adds, and no reason to fail. */
bool gate_cluster_is_in_doubt(const Result *result, const Cluster *cluster, Allowance allowance);

#endif
