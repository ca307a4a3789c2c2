/* A pull request comment. */
#include "render/markdown_text.h"
#include "render/render.h"
#include "report/digest.h"
#include "report/verdict.h"

enum { COMMENT_BYTES = 65536, NAME_COLUMNS = 110, PROSE_COLUMNS = 300, TOPIC_ROWS = 15 };

typedef struct {
    Text *out;
    Scope *scope;
    Results ranked;
    size_t counts[VERDICTS];
    size_t notable; /* The ranked results before this need attention. */
    Digest digest;
    bool is_suite;
    size_t most_quiet; /* How many rows of the others there is room for... */
    size_t most_rows;  /* ...and of every other list. */
} Comment;

static const char *code(const Comment *comment, const char *text)
{
    return markdown_code(comment->scope, text, NAME_COLUMNS, true);
}

static const char *prose_code(const Comment *comment, const char *text)
{
    return markdown_code(comment->scope, text, PROSE_COLUMNS, true);
}

static size_t shown_of(const Comment *comment, size_t count)
{
    size_t most = comment->most_rows < TOPIC_ROWS ? comment->most_rows : TOPIC_ROWS;
    return count < most ? count : most;
}

static void add_rest(const Comment *comment, size_t count, size_t shown)
{
    if (shown < count)
        text_addf(comment->out, "\n%s more not shown.\n", COUNT(count - shown));
}

static const char *judged_text(const Comment *comment, const Result *result, const char *stress)
{
    int64_t judged = result_judged(result);
    if (!judged || !result->base_total.value)
        return string_format(comment->scope, "%s%s%s", stress, SIGNED(judged), stress);
    return string_format(comment->scope, "%s%s%s (%s)", stress,
                         PERCENT(judged, result->base_total.value), stress, SIGNED(judged));
}

static void add_heading(const Comment *comment)
{
    const Result *first = comment->ranked.items[0];
    const char *event = "Ir";
    for (size_t i = 0; i < comment->ranked.count; i++)
        event = comment->ranked.items[i]->event ? comment->ranked.items[i]->event : event;
    text_addf(comment->out, "<!-- symsift -->\n## %s counts: ",
              string_equal(event, "Ir")
                  ? "Instruction"
                  : markdown_code(comment->scope, event, NAME_COLUMNS, false));
    if (comment->is_suite) {
        const char *trouble = verdicts_text(comment->scope, comment->counts, VERDICT_NEW);
        text_addf(comment->out, "%s\n\n%s scenario%s: %s\n",
                  *trouble            ? trouble
                  : first->gate.is_on ? "all within limits"
                                      : "none slower",
                  COUNT(comment->ranked.count), PLURAL(comment->ranked.count),
                  verdicts_text(comment->scope, comment->counts, VERDICTS));
        return;
    }
    const Totals *totals = &first->totals;
    text_addf(comment->out, "%s\n\nJudged %s", verdict_words(verdict_of(first)),
              judged_text(comment, first, "**"));
    if (totals->unlisted)
        text_addf(comment->out, ": real %s and unlisted %s", SIGNED(totals->real),
                  SIGNED(totals->unlisted));
    text_addf(comment->out, ". The raw change is %s, with noise of %s.\n", SIGNED(totals->delta),
              SIGNED(totals->noise));
}

static void add_scenarios(const Comment *comment, size_t from, size_t to, size_t most)
{
    static const char *const absent[] = {[STATUS_NEW] = "no base profile",
                                         [STATUS_MISSING] = "no candidate profile",
                                         [STATUS_ERROR] = "unreadable"};
    if (most)
        text_add(comment->out,
                 "\n| Scenario | Judged | Limit | Raw | Main cause |\n|---|--:|--:|--:|---|\n");
    for (size_t i = from; i < to && i - from < most; i++) {
        const Result *result = comment->ranked.items[i];
        text_addf(comment->out, "| %s | ", code(comment, result->id));
        if (result->status != STATUS_COMPARED)
            text_addf(comment->out, "%s | | | %s |\n", absent[result->status],
                      result->error ? prose_code(comment, result->error) : "");
        else
            text_addf(comment->out, "%s | %s | %s | %s |\n",
                      judged_text(comment, result, i < comment->notable ? "**" : ""),
                      result->gate.above.is_set ? LIMIT_TEXT(result->gate.above) : "",
                      SIGNED(result->totals.delta),
                      code(comment, comment->digest.main_causes.items[i]));
    }
    add_rest(comment, to - from, most);
}

static void add_remarks(const Comment *comment, const char *heading, const Strings *remarks)
{
    size_t shown = shown_of(comment, remarks->count);
    if (remarks->count)
        text_addf(comment->out, "\n### %s\n\n", heading);
    for (size_t i = 0; i < shown; i++)
        text_addf(comment->out, "- %s\n",
                  markdown_code(comment->scope, remarks->items[i], PROSE_COLUMNS, false));
    add_rest(comment, remarks->count, shown);
}

/* The table already shows a scenario that is simply over its limit, or missing. */
static void add_gate_reasons(const Comment *comment)
{
    Strings reasons = {0};
    for (size_t i = 0; i < comment->notable; i++) {
        const Result *result = comment->ranked.items[i];
        bool is_over =
            result->gate.above.is_set &&
            result_judged(result) > limit_of(result->gate.above, result->base_total.value);
        for (size_t j = comment->is_suite && is_over;
             result->status == STATUS_COMPARED && j < result->gate.reasons.count; j++)
            VEC_PUSH(comment->scope, reasons,
                     string_format(comment->scope, "%s%s%s", result->id ? result->id : "",
                                   result->id ? ": " : "", result->gate.reasons.items[j]));
    }
    add_remarks(comment, "Why the gate failed", &reasons);
}

static void add_finding(const Comment *comment, const Headline *finding)
{
    const Entry *own = finding->own;
    bool is_in_library = !own || count_abs(own->real) < count_abs(finding->amount) / 2;
    bool names_callees = !is_in_library && own->match == MATCH_INLINING;
    const char *why = is_in_library ? finding->calls : own->note;
    text_addf(comment->out, "| %s%s | %s", code(comment, finding->title),
              own && own->base_name && own->match != MATCH_INLINING ? " (renamed)" : "",
              SIGNED(finding->amount));
    if (is_in_library)
        text_addf(comment->out, "%s in %s", own ? ", mostly" : "",
                  markdown_words(comment->scope, finding->libraries, NAME_COLUMNS));
    text_addf(comment->out, " | %s |",
              names_callees ? prose_code(comment, why)
                            : markdown_words(comment->scope, why, PROSE_COLUMNS));
}

static void add_topics(const Comment *comment, const Topics *topics, const char *header,
                       const char *alignment)
{
    size_t shown = shown_of(comment, topics->count);
    text_addf(comment->out, "\n%s%s\n%s%s\n", header, comment->is_suite ? " Scenarios |" : "",
              alignment, comment->is_suite ? "--:|" : "");
    for (size_t i = 0; i < shown; i++) {
        const Topic *topic = &topics->items[i];
        if (topic->finding)
            add_finding(comment, topic->finding);
        else if (topic->move)
            text_addf(comment->out, "| %s | %s | %s |", code(comment, topic->move->title),
                      COUNT(topic->amount), COUNT(topic->move->entries.count));
        else
            text_addf(comment->out, "| %s | %s | %s | %s |",
                      markdown_words(comment->scope, topic->cause->rule->summary, NAME_COLUMNS),
                      SIGNED(topic->amount), prose_code(comment, topic->cause->evidence),
                      code(comment, topic->cause->rule->name));
        if (comment->is_suite)
            text_addf(comment->out, " %s |", COUNT(topic->scenarios));
        text_add(comment->out, "\n");
    }
    if (shown < topics->count)
        text_addf(comment->out, "\n%s more, none above %s.\n", COUNT(topics->count - shown),
                  COUNT(count_abs(topics->items[shown].amount)));
}

static void add_folded_topics(const Comment *comment, const Topics *topics, const char *title,
                              const char *noun, const char *header, const char *alignment)
{
    if (!topics->count)
        return;
    text_addf(comment->out, "\n<details><summary>%s: %s %s%s</summary>\n", title,
              COUNT(topics->count), noun, PLURAL(topics->count));
    add_topics(comment, topics, header, alignment);
    text_add(comment->out, "\n</details>\n");
}

static void compose(const Comment *comment)
{
    const Digest *digest = &comment->digest;
    add_heading(comment);
    if (comment->is_suite && comment->notable)
        add_scenarios(comment, 0, comment->notable, comment->most_rows);
    add_gate_reasons(comment);
    add_remarks(comment, "Warnings", &digest->warnings);
    if (digest->slower.count) {
        text_add(comment->out, "\n### What got slower\n");
        add_topics(comment, &digest->slower, "| Function | Worst change | Why |", "|---|--:|---|");
    }
    add_folded_topics(comment, &digest->faster, "Faster", "function",
                      "| Function | Best change | Why |", "|---|--:|---|");
    add_folded_topics(comment, &digest->moves, "Renamed", "move",
                      "| Move | Cost that moved | Functions |", "|---|--:|--:|");
    add_folded_topics(comment, &digest->causes, "Noise, not judged", "cause",
                      "| Cause | Largest amount | Evidence | Rule |", "|---|--:|---|---|");
    if (comment->is_suite && comment->notable < comment->ranked.count) {
        size_t quiet[VERDICTS] = {0};
        for (Verdict verdict = VERDICT_NEW; verdict < VERDICTS; verdict++)
            quiet[verdict] = comment->counts[verdict];
        text_addf(comment->out, "\n<details><summary>%s</summary>\n",
                  verdicts_text(comment->scope, quiet, VERDICTS));
        add_scenarios(comment, comment->notable, comment->ranked.count, comment->most_quiet);
        text_add(comment->out, "\n</details>\n");
    }
}

void render_markdown(Text *out, const Results *results)
{
    Comment comment = {.is_suite = results->items[0]->id != NULL};
    comment.ranked = results_ranked(out->scope, results, comment.counts);
    comment.digest = digest_of(out->scope, &comment.ranked);
    for (Verdict verdict = 0; verdict < VERDICT_NEW; verdict++)
        comment.notable += comment.counts[verdict];
    comment.most_quiet = results->count;
    comment.most_rows = results->count + TOPIC_ROWS;
    /* Passing scenarios go first, then rows of everything else, until the comment fits. */
    for (bool fits = false; !fits;) {
        comment.scope = scope_child(out->scope);
        Text draft = {.scope = comment.scope};
        comment.out = &draft;
        compose(&comment);
        fits = draft.length <= COMMENT_BYTES || !comment.most_rows;
        if (fits)
            text_add(out, draft.data);
        size_t *room = comment.most_quiet ? &comment.most_quiet : &comment.most_rows;
        *room = *room * 7 / 8;
        scope_free(comment.scope);
    }
}
