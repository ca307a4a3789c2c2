#include "report/review.h"

bool review_drops_cost(const Review *review)
{
    return review->shifts[SHIFT_EXCUSED].count || review->shifts[SHIFT_NETTED].count;
}

const char *review_headline(Scope *scope, const Review *review)
{
    Text text = {.scope = scope};
    text_addf(&text, "%s, in %s comparison%s.",
              review->shifts[SHIFT_EXCUSED].count  ? "Cost that was real is now excused"
              : review->shifts[SHIFT_NETTED].count ? "Rises that were real now cancel against falls"
              : review->flips.count || review->shifts[SHIFT_MADE_REAL].count
                  ? "No real cost is lost"
                  : "Nothing changed",
              COUNT(review->compared), PLURAL(review->compared));
    size_t unchecked = review->added.count + review->lost.count;
    if (unchecked)
        text_addf(&text, " %s more could not be checked.", COUNT(unchecked));
    return text.data;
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

const char *shift_heading(ShiftKind kind)
{
    static const char *const headings[] = {"Newly excused, by rule", "Newly netted, by rule",
                                           "Newly real, by rule"};
    return headings[kind];
}

const char *shift_words(Scope *scope, const RuleShift *shift)
{
    return string_format(scope, "%s: %s in %s function%s", shift->rule, COUNT(shift->amount),
                         COUNT(shift->entries), PLURAL(shift->entries));
}

const char *flip_words(Scope *scope, const Flip *flip)
{
    return string_format(scope, "%s%s%s: %s (%s), now %s (%s)", flip->id, flip->event ? ", " : "",
                         flip->event ? flip->event : "", flip->before, SIGNED(flip->judged_before),
                         flip->after, SIGNED(flip->judged_after));
}
