/* Finds the functions that a person means by a name, such as one copied from a report. */
#ifndef SYMSIFT_REPORT_QUERY_H
#define SYMSIFT_REPORT_QUERY_H

#include "model/explanation.h"

/* Follows the functions that fit the explanation's query best: those of that name, else those of
 * that short name, else those whose names hold it or all its words in order. */
void query_choose(Explanation *explanation, const Builds *builds);

#endif
