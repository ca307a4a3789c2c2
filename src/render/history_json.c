#include "render/history_json.h"

#include "render/json.h"

void render_followed_json(Text *out, const Followed *followed, const char *rules_digest)
{
    for (size_t i = 0; i < followed->changes.count; i++) {
        const FollowedChange *change = followed->changes.items[i];
        const char *scenario = change->track->scenario;
        json_begin_document(out, rules_digest);
        json_add_text(out, "id", change->id);
        json_add_text(out, "scenario", *scenario ? scenario : NULL);
        json_add_text(out, "event", change->track->event);
        json_add_text(out, "name", change->name);
        json_add_text(out, "base_name", change->base_name);
        json_add_integer(out, "delta", change->delta);
        json_add_integer(out, "real", change->real);
        json_add_integer(out, "noise", change->noise);
        json_end_document(out);
    }
}

static void add_changes(Text *out, const char *key, const Flips *flips, const char *before_key,
                        const char *after_key)
{
    json_open(out, key, '[');
    for (size_t i = 0; i < flips->count; i++) {
        const Flip *flip = &flips->items[i];
        json_open(out, NULL, '{');
        json_add_text(out, "id", flip->id);
        if (flip->event)
            json_add_text(out, "event", flip->event);
        json_add_text(out, "before", flip->before.name);
        json_add_text(out, "after", flip->after.name);
        json_add_integer(out, before_key, flip->before.amount);
        json_add_integer(out, after_key, flip->after.amount);
        json_close(out, '}');
    }
    json_close(out, ']');
}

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
    json_begin_document(out, rules_digest);
    json_add_integer(out, "compared", (int64_t)review->compared);
    add_changes(out, "flipped", &review->flips, "judged_before", "judged_after");
    add_shifts(out, "newly_excused", &review->shifts[SHIFT_EXCUSED]);
    add_shifts(out, "newly_netted", &review->shifts[SHIFT_NETTED]);
    add_shifts(out, "newly_real", &review->shifts[SHIFT_MADE_REAL]);
    add_changes(out, "changed_causes", &review->causes, "real_before", "real_after");
    json_add_texts(out, "added", &review->added);
    json_add_texts(out, "lost", &review->lost);
    json_end_document(out);
}
