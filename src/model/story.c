#include "model/story.h"

static bool text_matches(const char *text, const char *query, bool exactly)
{
    return exactly ? string_equal(text, query) : strstr(text, query) != NULL;
}

static bool function_matches(const Function *function, const char *query, bool exactly)
{
    for (size_t i = 0; i < function->row_count; i++)
        if (text_matches(function->rows[i].spelled, query, exactly))
            return true;
    return text_matches(function->name, query, exactly) ||
           text_matches(function->key, query, exactly);
}

static void story_pick(Story *story, const Builds *builds, bool exactly)
{
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < builds->sides[side].functions.count; i++) {
            const Function *function = &builds->sides[side].functions.items[i];
            if (function_matches(function, story->query, exactly))
                VEC_PUSH(story->scope, story->functions, function);
        }
    }
}

void story_begin(Story *story, const Builds *builds)
{
    if (story)
        story_pick(story, builds, true);
    if (story && !story->functions.count)
        story_pick(story, builds, false);
}

bool story_follows(const Story *story, const Function *function)
{
    for (size_t i = 0; story && i < story->functions.count; i++)
        if (story->functions.items[i] == function)
            return true;
    return false;
}

void story_add_candidate(Story *story, StoryCandidate candidate)
{
    candidate.outcome = string_copy(story->scope, candidate.outcome);
    candidate.evidence = string_copy(story->scope, candidate.evidence);
    for (size_t i = 0; i < story->candidates.count; i++) {
        StoryCandidate *earlier = &story->candidates.items[i];
        if (earlier->name == candidate.name && earlier->other == candidate.other) {
            *earlier = candidate;
            return;
        }
    }
    VEC_PUSH(story->scope, story->candidates, candidate);
}

void story_add_rule(Story *story, StoryRule rule)
{
    rule.outcome = string_copy(story->scope, rule.outcome);
    rule.evidence = string_copy(story->scope, rule.evidence);
    rule.limit = string_copy(story->scope, rule.limit);
    VEC_PUSH(story->scope, story->rules, rule);
}
