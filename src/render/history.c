#include "render/history.h"

#include "render/page.h"

enum { WIDTH = 1000, HEIGHT = 300, LEFT = 110, RIGHT = 990, TOP = 30, BOTTOM = 275 };
enum { MOST_DOTS = 500, MOST_ROWS = 5000 };

typedef struct {
    size_t place; /* Along the axis. */
    const char *id;
    const char *remark;
    int64_t raw;
    int64_t real;
    bool is_compared;
} Point;

typedef VEC(Point) Points;

typedef struct {
    int64_t low, high;
    size_t places;
} Axes;

static double x_of(const Axes *axes, size_t place)
{
    return LEFT + 10 +
           (RIGHT - LEFT - 20) *
               (axes->places > 1 ? (double)place / (double)(axes->places - 1) : 0.5);
}

static double y_of(const Axes *axes, int64_t value)
{
    double span = (double)axes->high - (double)axes->low;
    return BOTTOM - (BOTTOM - TOP) * (span > 0 ? ((double)value - (double)axes->low) / span : 0.5);
}

static void add_series(Text *out, const Axes *axes, const Points *points, bool is_raw)
{
    const char *class_name = is_raw ? "raw" : "slower";
    Text line = {.scope = out->scope};
    for (size_t i = 0; i < points->count; i++) {
        const Point *point = &points->items[i];
        int64_t value = is_raw ? point->raw : point->real;
        if (!point->is_compared)
            continue;
        text_addf(&line, "%.1f,%.1f ", x_of(axes, point->place), y_of(axes, value));
        if (points->count <= MOST_DOTS)
            text_addf(out,
                      "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%d\"><title>%s: %s "
                      "%s</title></circle>\n",
                      class_name, x_of(axes, point->place), y_of(axes, value), is_raw ? 4 : 3,
                      html_escape(out->scope, point->id), is_raw ? "raw" : "real", SIGNED(value));
    }
    text_addf(out, "<polyline class=\"%s\" points=\"%s\"/>\n", class_name, text_string(&line));
}

static void add_level(Text *out, const Axes *axes, int64_t value)
{
    double y = y_of(axes, value);
    double apart = y - y_of(axes, 0);
    if (value && apart < 14 && apart > -14)
        return;
    text_addf(out, "<line x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"%s/>", LEFT, RIGHT, y, y,
              value ? " stroke-dasharray=\"2 6\"" : "");
    text_addf(out, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s</text>\n", LEFT - 6, y + 4,
              SIGNED(value));
}

static void add_chart(Text *out, const Points *points, size_t places)
{
    Axes axes = {0, 0, places};
    for (size_t i = 0; i < points->count; i++) {
        axes.low = count_min(axes.low, count_min(points->items[i].raw, points->items[i].real));
        axes.high = count_max(axes.high, count_max(points->items[i].raw, points->items[i].real));
    }
    text_addf(out,
              "<svg class=\"history\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Raw and real "
              "change, in the order of the history\">\n",
              WIDTH, HEIGHT);
    text_addf(
        out,
        "<circle class=\"raw\" cx=\"%d\" cy=\"10\" r=\"5\"/><text x=\"%d\" y=\"14\">raw</text>",
        LEFT + 10, LEFT + 20);
    text_addf(out,
              "<circle class=\"slower\" cx=\"%d\" cy=\"10\" r=\"5\"/><text x=\"%d\" "
              "y=\"14\">real</text>\n",
              LEFT + 70, LEFT + 80);
    text_addf(out,
              "<text x=\"%d\" y=\"%d\">first</text><text x=\"%d\" y=\"%d\" "
              "text-anchor=\"end\">last of %s</text>\n",
              LEFT, HEIGHT - 4, RIGHT, HEIGHT - 4, COUNT(places));
    add_level(out, &axes, 0);
    if (axes.low)
        add_level(out, &axes, axes.low);
    if (axes.high)
        add_level(out, &axes, axes.high);
    add_series(out, &axes, points, true);
    add_series(out, &axes, points, false);
    text_add(out, "</svg>\n");
}

static void add_table(Text *out, const Points *points)
{
    static const char *const columns[] = {"Comparison", "#Real", "#Raw", "Remarks"};
    size_t first = points->count > MOST_ROWS ? points->count - MOST_ROWS : 0;
    if (first)
        text_addf(out, "<p>The table leaves out the first %s.</p>\n", COUNT(first));
    page_table_begin(out, columns, LENGTH_OF(columns));
    for (size_t i = first; i < points->count; i++) {
        const Point *point = &points->items[i];
        text_add(out, "<tr>");
        page_text_cell(out, "name", point->id);
        page_count_cell(out, (MaybeCount){point->real, point->is_compared}, true);
        page_count_cell(out, (MaybeCount){point->raw, point->is_compared}, false);
        page_text_cell(out, "reason", point->remark);
        text_add(out, "</tr>\n");
    }
    page_table_end(out);
}

static void add_section(Text *out, const char *heading, const Points *points, size_t places)
{
    text_addf(out, "<h2>%s</h2>\n", html_escape(out->scope, heading));
    add_chart(out, points, places);
    add_table(out, points);
}

static void add_followed(Text *out, const BatchReport *report, const FollowedFunction *function)
{
    Scope *scope = out->scope;
    Points points = {0};
    for (size_t i = 0; i < function->changes.count; i++) {
        const FollowedChange *change = function->changes.items[i];
        const char *remark = change->base_name ? string_format(scope, "%s, renamed from %s",
                                                               change->name, change->base_name)
                                               : change->name;
        VEC_PUSH(scope, points,
                 (Point){change->step, change->id, remark, change->delta, change->real, true});
    }
    add_section(out, followed_heading(scope, report->followed, function), &points,
                report->timeline->steps);
}

static void add_line(Text *out, const Timeline *timeline, const TimelineLine *line)
{
    Points points = {0};
    for (size_t i = 0; i < line->points.count; i++) {
        const TimelinePoint *point = &line->points.items[i];
        VEC_PUSH(out->scope, points,
                 (Point){point->index, point->id,
                         point->error ? point->error : verdict_words(point->verdict), point->raw,
                         point->judged, point->status == STATUS_COMPARED});
    }
    add_section(out,
                string_format(out->scope, "%s%s%s",
                              *line->scenario ? line->scenario : "Comparisons",
                              line->unit ? ", in " : "", line->unit ? line->unit : ""),
                &points, timeline->indexes);
}

void render_history(Text *out, const BatchReport *report)
{
    page_begin(out, batch_report_summary(out->scope, report));
    text_add(out, "<p>Real counts all that is not noise, unlisted rows too.</p>\n");
    for (size_t i = 0; report->followed && i < report->followed->functions.count; i++)
        add_followed(out, report, report->followed->functions.items[i]);
    for (size_t i = 0; i < report->timeline->lines.count; i++)
        add_line(out, report->timeline, report->timeline->lines.items[i]);
    page_end(out);
}
