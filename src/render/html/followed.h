/* One followed function over a history: its chart, and each change. */
#ifndef SYMSIFT_RENDER_HTML_FOLLOWED_H
#define SYMSIFT_RENDER_HTML_FOLLOWED_H

#include "render/html/chart.h"
#include "report/scenario_summary.h"

/* `steps` is from timeline_steps(). `axis` has the address and the ends filled in, and no points.
 */
void html_add_followed_chart(Text *out, const FollowedFunction *function,
                             const TimelinePoint *const *steps, Chart axis);
void html_add_followed_changes(Text *out, const FollowedFunction *function,
                               const TimelinePoint *const *steps);

#endif
