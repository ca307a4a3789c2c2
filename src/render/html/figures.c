#include "render/html/figures.h"

#include "base/json.h"
#include "base/table.h"
#include "findings/titles.h"
#include "render/html/text.h"
#include "report/verdict.h"
#include "report/waterfall.h"

void html_add_waterfall(Text *out, const Result *result)
{
    Waterfall steps = waterfall_of(out->scope, result);
    if (!steps.count)
        return;
    double low = 0;
    double high = 0;
    for (size_t i = 0; i < steps.count; i++) {
        double level = (double)steps.items[i].to;
        low = level < low ? level : low;
        high = level > high ? level : high;
    }
    double scale = high > low ? 100 / (high - low) : 0;
    text_addf(out, "<h2>From raw to real</h2>\n<div class=\"waterfall\" style=\"--zero:%.1f%%\">\n",
              (0 - low) * scale);
    for (size_t i = 0; i < steps.count; i++) {
        const WaterfallStep *step = &steps.items[i];
        bool matters = i + 1 == steps.count && !amount_is_negligible(result, step->amount);
        const char *tone = html_tone(step->amount, matters);
        text_addf(out, "<div><span class=\"amount %s\">%s</span> ", tone, SIGNED(step->amount));
        html_add_between(out, "<span class=\"what\">", step->title, "</span>");
        text_addf(
            out,
            "<span class=\"track %s\"><i style=\"left:%.1f%%;width:%.1f%%\"></i></span></div>\n",
            tone, ((double)count_min(step->from, step->to) - low) * scale,
            (double)count_abs(step->amount) * scale);
    }
    text_add(out, "</div>\n");
}

/* Four numbers for each frame: its name's place, its parent, and its own cost on each side. */
static void add_frames(Text *json, const Frames *frames, Table *names)
{
    json_open(json, "frames", '[');
    for (size_t i = 0; i < frames->count; i++) {
        const Frame *frame = &frames->items[i];
        Slot *slot = table_put_string(names, frame->name);
        if (!slot->number)
            slot->number = table_count(names);
        json_add_integer(json, NULL, (int64_t)slot->number - 1);
        json_add_integer(json, NULL, frame->parent);
        json_add_integer(json, NULL, frame->cost[BASE]);
        json_add_integer(json, NULL, frame->cost[CANDIDATE]);
    }
    json_close(json, ']');
}

/* Whether something changed, in sums that a script's numbers can hold exactly. */
static bool can_be_drawn(const Frames *frames)
{
    bool has_change = false;
    int64_t sum = 0;
    for (size_t i = 0; i < frames->count; i++) {
        const int64_t *cost = frames->items[i].cost;
        has_change |= cost[BASE] != cost[CANDIDATE];
        sum = count_add_capped(sum, count_max(cost[BASE], cost[CANDIDATE]));
    }
    return has_change && sum <= HTML_LARGEST_EXACT;
}

void html_add_flame_graph(Text *out, const Result *result)
{
    if (!can_be_drawn(&result->frames))
        return;
    Scope *scratch = scope_child(out->scope);
    Text json = {.scope = scratch};
    Table names = {.scope = scratch};
    json_open(&json, NULL, '{');
    add_frames(&json, &result->frames, &names);
    json_open(&json, "names", '[');
    for (const Slot *slot = table_first(&names); slot; slot = table_next(slot)) {
        json_open(&json, NULL, '[');
        html_data_text(&json, NULL, *slot->key == '(' ? slot->key : title_of(scratch, slot->key));
        html_data_text(&json, NULL, slot->key);
        json_close(&json, ']');
    }
    json_close(&json, ']');
    json_close(&json, '}');
    text_add(
        out,
        "<section class=\"flame scripted\"><h2>Flame graph <span class=\"note\">of the "
        "real change, with callers above; strong colour is a function's own change</span></h2>");
    html_add_data(out, &json);
    text_add(out, "</section>\n");
    scope_free(scratch);
}
