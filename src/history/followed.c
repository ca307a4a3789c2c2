#include "history/followed.h"

const char *followed_heading(Scope *scope, const Followed *followed,
                             const FollowedFunction *function)
{
    const FollowedChange *first = *VEC_AT(function->changes, 0);
    Text text = {.scope = scope};
    text_add(&text, first->base_name ? first->base_name : first->name);
    if (function->file)
        text_addf(&text, " (%s)", function->file);
    if (*function->scenario)
        text_addf(&text, ", in %s", function->scenario);
    if (followed->has_several_events)
        text_addf(&text, ", %s", function->event);
    return text.data;
}

const char *followed_change_words(Scope *scope, const FollowedChange *change)
{
    return change->noise
               ? string_format(scope, "%s, with noise of %s", change->id, SIGNED(change->noise))
               : change->id;
}

const char *followed_sum_words(Scope *scope, const FollowedFunction *function)
{
    return string_format(scope, "%s change%s, with a real sum of %s.",
                         COUNT(function->changes.count), PLURAL(function->changes.count),
                         SIGNED(function->real));
}

const char *followed_note(Scope *scope, const Followed *followed)
{
    return followed->changes.count
               ? NULL
               : string_format(scope, "no comparison shows a change in '%s'", followed->query);
}
