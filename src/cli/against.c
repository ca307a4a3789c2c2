/* batch --against */
#include "authoring/against.h"
#include "cli/commands.h"
#include "render/review.h"

static void finish(void *reviewer, Task *task)
{
    reviewer_add(reviewer, task->result);
}

void command_against(Session *session)
{
    const Options *options = &session->options;
    Reviewer *reviewer = reviewer_new(session->scope, session->settings.rules, options->against);
    walk_history(session, (BatchReader){reviewer, NULL, finish});
    const Review *review = reviewer_finish(reviewer);
    bool misses_some = review->lost.count && !options->gates.allows_missing;
    if (misses_some)
        diagnose(session->scope, "%s", review_lost_words(session->scope, review));
    /* Here a gate only words the verdicts: that old reports fail it says nothing of the rules. */
    if (session->exit != EXIT_TROUBLE)
        session->exit = review_drops_cost(review) || misses_some ? EXIT_GATE_FAILED : EXIT_DONE;
    if (options->format->is_json)
        render_review_json(&session->out, review, session->settings.rules->digest);
    else
        render_review_text(&session->out, review, &session->style);
}
