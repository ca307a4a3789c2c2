#include "report/review.h"

#include "findings/titles.h"

bool review_drops_cost(const Review *review)
{
    return review->shifts[SHIFT_EXCUSED].count || review->shifts[SHIFT_NETTED].count;
}

const char *review_lost_words(Scope *scope, const Review *review)
{
    size_t count = review->lost.count;
    return string_format(
        scope,
        "%s stored result%s not judged again, such as '%s'; if that is meant, give "
        "--allow-missing",
        COUNT(count), count == 1 ? " was" : "s were", *VEC_AT(review->lost, 0));
}

static const char *outcome_words(const Review *review)
{
    if (review->shifts[SHIFT_EXCUSED].count)
        return "Cost that was real is now excused";
    if (review->shifts[SHIFT_NETTED].count)
        return "Rises that were real now cancel against falls";
    if (review->flips.count || review->shifts[SHIFT_MADE_REAL].count)
        return "No real cost is lost";
    return review->causes.count ? "Only causes changed" : "Nothing changed";
}

static Block *add_list(Block *top, const char *title)
{
    Block *list = block_say(top, BLOCK_PARAGRAPH, TONE_STRONG, "%s", title);
    list->is_apart = true;
    return list;
}

/* Its title, unless the two would then look the same. */
static Phrase side_words(Scope *scope, NamedAmount side, NamedAmount other, bool is_function)
{
    if (!side.name)
        return phrase_of(scope, "no function");
    const char *title = is_function ? title_of(scope, side.name) : side.name;
    if (is_function && other.name && !string_equal(side.name, other.name) &&
        string_equal(title, title_of(scope, other.name)))
        title = side.name;
    return phrase_of(scope, "%s (%s)", title, SIGNED(side.amount));
}

static void add_flips(Block *top, const char *title, const Flips *flips, bool are_functions)
{
    Scope *scope = top->scope;
    Block *list = flips->count ? add_list(top, title) : NULL;
    for (size_t i = 0; i < flips->count; i++) {
        const Flip *flip = &flips->items[i];
        block_say(list, BLOCK_PARAGRAPH, TONE_PLAIN, "`%s`%s%s: %s, now %s", flip->id,
                  flip->event ? ", " : "", flip->event ? flip->event : "",
                  phrase_text(scope, side_words(scope, flip->before, flip->after, are_functions)),
                  phrase_text(scope, side_words(scope, flip->after, flip->before, are_functions)));
    }
}

static void add_ids(Block *list, const Strings *ids, Shown limit)
{
    for (size_t i = 0; i < ids->count; i++)
        block_say(list, BLOCK_PARAGRAPH, TONE_PLAIN, "`%s`", ids->items[i]);
    block_fold_rest(list, block_room(list, limit));
}

static void add_shifts(Block *top, const char *title, const RuleShifts *shifts)
{
    Block *list = shifts->count ? add_list(top, title) : NULL;
    for (size_t i = 0; i < shifts->count; i++) {
        const RuleShift *shift = &shifts->items[i];
        add_ids(block_say(list, BLOCK_PARAGRAPH, TONE_PLAIN, "%s: %s in %s", shift->rule,
                          COUNT(shift->amount),
                          count_words(top->scope, shift->entries, "function")),
                &shift->ids, SHOWN_PARTS);
    }
}

void review_document(Document *document, const Review *review)
{
    Block *top = document->top;
    Block *headline = block_say(
        top, BLOCK_PARAGRAPH, review_drops_cost(review) ? TONE_BAD : TONE_STRONG, "%s, in %s.",
        outcome_words(review), count_words(top->scope, review->compared, "comparison"));
    size_t unchecked = review->added.count + review->lost.count;
    if (unchecked)
        phrase_add(top->scope, &headline->title, " %s more could not be checked.",
                   COUNT(unchecked));
    add_flips(top, "Flipped verdicts", &review->flips, false);
    add_shifts(top, "Newly excused, by rule", &review->shifts[SHIFT_EXCUSED]);
    add_shifts(top, "Newly netted, by rule", &review->shifts[SHIFT_NETTED]);
    add_shifts(top, "Newly real, by rule", &review->shifts[SHIFT_MADE_REAL]);
    add_flips(top, "Changed causes", &review->causes, true);
    if (review->added.count)
        add_ids(add_list(top, "Added: judged now, and not before"), &review->added, SHOWN_ITEMS);
    if (review->lost.count)
        add_ids(add_list(top, "Lost: judged before, and not now"), &review->lost, SHOWN_ITEMS);
}
