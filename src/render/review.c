#include "render/review.h"

#include "render/json.h"
#include "render/terminal.h"

enum { ITEMS_SHOWN = 20, IDS_SHOWN = 3 };

static void add_shifts(Text *out, const char *key, const RuleShifts *shifts)
{
    json_open(out, key, '[');
    for (size_t i = 0; i < shifts->count; i++) {
        const RuleShift *shift = &shifts->items[i];
        json_open(out, NULL, '{');
        json_add_text(out, "rule", shift->rule);
        json_add_integer(out, "amount", shift->amount);
        json_add_integer(out, "entries", (int64_t)shift->entries);
        json_add_texts(out, "ids", &shift->ids);
        json_close(out, '}');
    }
    json_close(out, ']');
}

void render_review_json(Text *out, const Review *review, const char *rules_digest)
{
    static const char *const keys[SHIFT_KINDS] = {"newly_excused", "newly_netted", "newly_real"};
    json_begin_document(out, rules_digest);
    json_add_integer(out, "compared", (int64_t)review->compared);
    json_open(out, "flipped", '[');
    for (size_t i = 0; i < review->flips.count; i++) {
        const Flip *flip = &review->flips.items[i];
        json_open(out, NULL, '{');
        json_add_text(out, "id", flip->id);
        if (flip->event)
            json_add_text(out, "event", flip->event);
        json_add_text(out, "before", flip->before);
        json_add_text(out, "after", flip->after);
        json_add_integer(out, "judged_before", flip->judged_before);
        json_add_integer(out, "judged_after", flip->judged_after);
        json_close(out, '}');
    }
    json_close(out, ']');
    for (ShiftKind kind = 0; kind < SHIFT_KINDS; kind++)
        add_shifts(out, keys[kind], &review->shifts[kind]);
    json_add_texts(out, "added", &review->added);
    json_add_texts(out, "lost", &review->lost);
    json_end_document(out);
}

static void write_ids(Pen *pen, const Strings *ids, size_t column, size_t most)
{
    size_t shown = pen->style->shows_all || ids->count <= most ? ids->count : most;
    for (size_t i = 0; i < shown; i++)
        pen_say(pen, column, INK_PLAIN, "%s", ids->items[i]);
    if (shown < ids->count)
        pen_say(pen, column, INK_DIM, "%s more; see --all", COUNT(ids->count - shown));
}

static void write_heading(Pen *pen, const char *heading, size_t count)
{
    if (count) {
        pen_end_line(pen);
        pen_wrap(pen, INK_BOLD, heading);
    }
}

void render_review_text(Text *out, const Review *review, const Style *style)
{
    Pen pen = {out, style, 0};
    pen_wrap(&pen, review_drops_cost(review) ? INK_RED : INK_BOLD,
             review_headline(out->scope, review));
    write_heading(&pen, "Flipped verdicts", review->flips.count);
    for (size_t i = 0; i < review->flips.count; i++)
        pen_say(&pen, 2, INK_PLAIN, "%s", flip_words(out->scope, &review->flips.items[i]));
    for (ShiftKind kind = 0; kind < SHIFT_KINDS; kind++) {
        const RuleShifts *shifts = &review->shifts[kind];
        write_heading(&pen, shift_heading(kind), shifts->count);
        for (size_t i = 0; i < shifts->count; i++) {
            pen_say(&pen, 2, INK_PLAIN, "%s", shift_words(out->scope, &shifts->items[i]));
            write_ids(&pen, &shifts->items[i].ids, 4, IDS_SHOWN);
        }
    }
    write_heading(&pen, "Added: judged now, and not before", review->added.count);
    write_ids(&pen, &review->added, 2, ITEMS_SHOWN);
    write_heading(&pen, "Lost: judged before, and not now", review->lost.count);
    write_ids(&pen, &review->lost, 2, ITEMS_SHOWN);
}
