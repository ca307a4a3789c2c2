/* One scenario over a history: its chart, what changed it most, and each step. */
#ifndef SYMSIFT_RENDER_HTML_COURSE_H
#define SYMSIFT_RENDER_HTML_COURSE_H

#include "render/html/chart.h"
#include "report/scenario_summary.h"

/* `axis` is a chart with the address and the ends filled in, and no points. */
void html_add_course_chart(Text *out, const Course *course, Chart axis);
void html_add_course_causes(Text *out, const Course *course, const char *address);
void html_add_course_steps(Text *out, const Course *course, bool is_series);

#endif
