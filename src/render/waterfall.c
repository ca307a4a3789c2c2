#include "render/waterfall.h"

#include "base/unicode.h"
#include "render/page.h"
#include "report/causes.h"

enum {
    WIDTH = 1000,
    LABEL_END = 390,
    AMOUNT_END = 500,
    PLOT_START = 515,
    ROW_HEIGHT = 26,
    BAR_HEIGHT = 18,
    LABEL_COLUMNS = 56,
};

typedef struct {
    const char *label;
    const char *class_name;
    int64_t from, amount;
} Bar;

typedef VEC(Bar) Bars;

static Bars bars_of(Scope *scope, const Result *result)
{
    const Totals *totals = &result->totals;
    Bars bars = {0};
    VEC_PUSH(scope, bars, (Bar){"Raw change", "raw", 0, totals->delta});
    int64_t level = totals->delta;
    Causes causes = causes_of(scope, result);
    for (size_t i = 0; i < causes.count; i++) {
        VEC_PUSH(scope, bars,
                 (Bar){string_format(scope, "without %s", causes.items[i].title), "excused", level,
                       -causes.items[i].amount});
        level = count_add_capped(level, -causes.items[i].amount);
    }
    if (totals->unlisted)
        VEC_PUSH(scope, bars,
                 (Bar){"without unlisted rows, which a gate still counts", "excused", level,
                       -totals->unlisted});
    VEC_PUSH(scope, bars,
             (Bar){"Real change", totals->real > 0 ? "slower" : "faster", 0, totals->real});
    return bars;
}

void render_waterfall(Text *out, const Result *result)
{
    Bars bars = bars_of(out->scope, result);
    double low = 0;
    double high = 0;
    for (size_t i = 0; i < bars.count; i++) {
        double end = (double)bars.items[i].from + (double)bars.items[i].amount;
        low = end < low ? end : low;
        high = end > high ? end : high;
    }
    double scale = high > low ? (WIDTH - PLOT_START - 10) / (high - low) : 0;
    text_addf(out,
              "<svg class=\"waterfall\" viewBox=\"0 0 %d %zu\" role=\"img\" aria-label=\"From the "
              "raw change to the real one\">\n",
              WIDTH, bars.count * ROW_HEIGHT);
    for (size_t i = 0; i < bars.count; i++) {
        const Bar *bar = &bars.items[i];
        size_t top = i * ROW_HEIGHT + (ROW_HEIGHT - BAR_HEIGHT) / 2;
        double left =
            PLOT_START + scale * ((double)bar->from + (double)count_min(bar->amount, 0) - low);
        double length = scale * (double)count_abs(bar->amount);
        const char *label =
            unicode_fit(out->scope, unicode_printable(out->scope, bar->label), LABEL_COLUMNS);
        text_addf(out, "<text x=\"%d\" y=\"%zu\" text-anchor=\"end\">%s</text>", LABEL_END,
                  top + BAR_HEIGHT - 4, html_escape(out->scope, label));
        text_addf(out, "<text x=\"%d\" y=\"%zu\" text-anchor=\"end\">%s</text>", AMOUNT_END,
                  top + BAR_HEIGHT - 4, SIGNED(bar->amount));
        text_addf(out, "<rect class=\"%s\" x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"%d\"/>\n",
                  bar->class_name, left, top, length > 1.5 ? length : 1.5, BAR_HEIGHT);
    }
    double zero = PLOT_START - scale * low;
    text_addf(out, "<line x1=\"%.1f\" x2=\"%.1f\" y1=\"0\" y2=\"%zu\"/>\n</svg>\n", zero, zero,
              bars.count * ROW_HEIGHT);
}
