/* A pull request comment. */
#include "render/markdown_text.h"
#include "render/markdown_topics.h"
#include "render/render.h"
#include "report/event_table.h"
#include "report/events.h"
#include "report/verdict.h"

enum { COMMENT_BYTES = 65536, TOPIC_ROWS = 15 };

typedef struct {
    Text *out;
    Scope *scope;
    Results ranked;
    size_t counts[VERDICTS];
    size_t notable;      /* The ranked results before this need attention. */
    VEC(Digest) digests; /* By event. */
    Strings warnings;
    bool is_suite;
    bool has_runs;
    size_t most_quiet; /* How many rows of the others there is room for... */
    size_t most_rows;  /* ...and of every other list. */
} Comment;

static bool has_events(const Comment *comment)
{
    return comment->digests.count > 1;
}

static void add_rest(const Comment *comment, size_t count, size_t shown)
{
    if (shown < count)
        text_addf(comment->out, "\n%s more not shown.\n", COUNT(count - shown));
}

static void add_judged(Text *out, const Result *result, bool is_stressed)
{
    const char *stress = is_stressed ? "**" : "";
    int64_t judged = result_judged(result);
    if (!judged || !result->base_total.value)
        text_addf(out, "%s%s%s", stress, SIGNED(judged), stress);
    else
        text_addf(out, "%s%s%s (%s)", stress, PERCENT(judged, result->base_total.value), stress,
                  SIGNED(judged));
}

static void add_title(const Comment *comment, const char *verdict)
{
    const char *event = comment->digests.items[0].event;
    const char *subject = has_events(comment) ? "Event"
                          : !event || string_equal(event, "Ir")
                              ? "Instruction"
                              : markdown_code(comment->scope, event, MARKDOWN_NAME_COLUMNS, false);
    text_addf(comment->out, "<!-- symsift -->\n## %s counts: %s\n", subject, verdict);
}

static void add_event_verdict(const Comment *comment, const Result *result)
{
    Text *out = comment->out;
    const Totals *totals = &result->totals;
    text_add(out, "\n");
    if (has_events(comment))
        text_addf(out,
                  "%s: ", markdown_code(out->scope, result->event, MARKDOWN_NAME_COLUMNS, false));
    text_add(out, "Judged ");
    add_judged(out, result, result_direction(result) || !result->runs.has_interval);
    if (totals->unlisted)
        text_addf(out, ": real %s and unlisted %s", SIGNED(totals->real), SIGNED(totals->unlisted));
    text_addf(out, ". The raw change is %s", SIGNED(totals->delta));
    if (totals->noise || totals->presumed)
        text_addf(out, ", with noise of %s%s%s", SIGNED(totals->noise),
                  totals->presumed ? ", " : "", presumed_words(out->scope, totals));
    text_addf(out, ".%s%s\n", result->runs.count[BASE] ? " " : "",
              runs_sentence(out->scope, result));
}

static void add_event_table(Text *out, const Result *result)
{
    EventTable table = event_table_of(out->scope, result);
    text_add(out, "\n| |");
    for (size_t i = 0; i < table.events.count; i++)
        text_addf(out, " %s |", markdown_name_cell(out->scope, table.events.items[i]));
    text_add(out, "\n|---|");
    for (size_t i = 0; i < table.events.count; i++)
        text_add(out, "--:|");
    for (size_t i = 0; i < table.rows.count; i++) {
        const EventRow *row = &table.rows.items[i];
        text_addf(out, "\n| %s |",
                  row->is_function ? markdown_name_cell(out->scope, row->title) : row->title);
        for (size_t event = 0; event < table.events.count; event++)
            text_addf(out, " %s |", SIGNED(row->amounts[event]));
    }
    text_add(out, "\n");
}

static void add_comparison(const Comment *comment)
{
    const Result *first = comment->ranked.items[0];
    add_title(comment, verdict_words(verdict_of(first)));
    for (const Result *result = first; result; result = result->next_event)
        add_event_verdict(comment, result);
    if (has_events(comment) && comment->most_rows)
        add_event_table(comment->out, first);
}

static void add_scenario_columns(const Comment *comment)
{
    Text *out = comment->out;
    text_add(out, "\n| Scenario |");
    for (size_t i = 0; i < comment->digests.count; i++)
        text_addf(out, " %s |",
                  has_events(comment) && comment->digests.items[i].event
                      ? markdown_name_cell(out->scope, comment->digests.items[i].event)
                      : "Judged");
    text_addf(out, " Limit | Raw | Main cause |%s\n|---|", comment->has_runs ? " Runs |" : "");
    for (size_t i = 0; i < comment->digests.count; i++)
        text_add(out, "--:|");
    text_addf(out, "--:|--:|---|%s\n", comment->has_runs ? "---|" : "");
}

static void add_absent(const Comment *comment, const Result *result)
{
    static const char *const absent[] = {[STATUS_NEW] = "no base profile",
                                         [STATUS_MISSING] = "no candidate profile",
                                         [STATUS_ERROR] = "unreadable"};
    text_addf(comment->out, " %s |", absent[result->status]);
    for (size_t i = 1; i < comment->digests.count; i++)
        text_add(comment->out, " |");
    text_addf(comment->out, " | | %s |",
              result->error ? markdown_words_cell(comment->scope, result->error) : "");
}

/* The limit, the raw change and the cause are those of the event that came out worst. */
static void add_compared(const Comment *comment, size_t place)
{
    Text *out = comment->out;
    const Result *first = comment->ranked.items[place];
    for (size_t i = 0; i < comment->digests.count; i++) {
        const Result *result = event_at(first, i);
        text_add(out, " ");
        if (result && verdict_in_event(result) == VERDICT_UNDECIDED)
            text_add(out, "**undecided**, ");
        if (result)
            add_judged(out, result, verdict_in_event(result) < VERDICT_UNDECIDED);
        if (result && result->drift.known)
            text_addf(out, ", drift %s", SIGNED(result->drift.value));
        text_add(out, " |");
    }
    size_t event = verdict_event(first);
    const Result *worst = event_at(first, event);
    text_addf(out, " %s | %s", worst->gate.above.is_set ? LIMIT_TEXT(worst->gate.above) : "",
              SIGNED(worst->totals.delta));
    if (has_events(comment))
        text_addf(out, " %s", markdown_name_cell(out->scope, worst->event));
    text_addf(
        out, " | %s |",
        markdown_name_cell(out->scope, comment->digests.items[event].main_causes.items[place]));
    if (comment->has_runs)
        text_addf(out, " %s |", runs_words(out->scope, worst));
}

static void add_scenarios(const Comment *comment, size_t from, size_t to, size_t most)
{
    if (most)
        add_scenario_columns(comment);
    for (size_t i = from; i < to && i - from < most; i++) {
        const Result *result = comment->ranked.items[i];
        text_addf(comment->out, "| %s%s%s |", markdown_name_cell(comment->scope, result->id),
                  result->base_id ? ", was " : "",
                  result->base_id ? markdown_name_cell(comment->scope, result->base_id) : "");
        if (result->status == STATUS_COMPARED)
            add_compared(comment, i);
        else
            add_absent(comment, result);
        text_add(comment->out, "\n");
    }
    add_rest(comment, to - from, most);
}

static void add_suite(const Comment *comment)
{
    const char *trouble = verdicts_text(comment->scope, comment->counts, VERDICT_NEW);
    add_title(comment, *trouble                               ? trouble
                       : comment->ranked.items[0]->gate.is_on ? "all within limits"
                                                              : "none slower");
    text_addf(comment->out, "\n%s scenario%s: %s\n", COUNT(comment->ranked.count),
              PLURAL(comment->ranked.count),
              verdicts_text(comment->scope, comment->counts, VERDICTS));
    size_t unresolved = 0;
    for (size_t i = 0; i < comment->ranked.count; i++)
        unresolved += events_need_runs(comment->ranked.items[i]);
    if (unresolved)
        text_addf(comment->out, "\n**More runs are needed** for %s of them.\n", COUNT(unresolved));
    if (comment->notable)
        add_scenarios(comment, 0, comment->notable, comment->most_rows);
}

static void add_quiet_scenarios(const Comment *comment)
{
    size_t quiet[VERDICTS] = {0};
    for (Verdict verdict = VERDICT_NEW; verdict < VERDICTS; verdict++)
        quiet[verdict] = comment->counts[verdict];
    text_addf(comment->out, "\n<details><summary>%s</summary>\n",
              verdicts_text(comment->scope, quiet, VERDICTS));
    add_scenarios(comment, comment->notable, comment->ranked.count, comment->most_quiet);
    text_add(comment->out, "\n</details>\n");
}

static void add_remarks(const Comment *comment, const char *heading, const Strings *remarks)
{
    size_t most = comment->most_rows < TOPIC_ROWS ? comment->most_rows : TOPIC_ROWS;
    if (remarks->count)
        text_addf(comment->out, "\n### %s\n\n", heading);
    for (size_t i = 0; i < remarks->count && i < most; i++)
        text_addf(comment->out, "- %s\n",
                  markdown_words(comment->scope, remarks->items[i], MARKDOWN_PROSE_COLUMNS, false));
    add_rest(comment, remarks->count, most);
}

static void gather_remarks(const Comment *comment, const Result *result, Strings remarks,
                           size_t from, Strings *all)
{
    for (size_t i = from; result->status == STATUS_COMPARED && i < remarks.count; i++)
        VEC_PUSH(comment->scope, *all,
                 string_format(comment->scope, "%s%s%s", result->id ? result->id : "",
                               result->id ? ": " : "", remarks.items[i]));
}

/* A suite's table already shows a scenario that is missing, or simply over its limit. */
static void add_gate_reasons(const Comment *comment)
{
    Strings reasons = {0};
    Strings doubts = {0};
    for (size_t i = 0; i < comment->notable; i++) {
        const Result *result = comment->ranked.items[i];
        bool is_in_table = comment->is_suite && !has_events(comment) && result->gate.is_over;
        gather_remarks(comment, result, events_gate_reasons(comment->scope, result), is_in_table,
                       &reasons);
        gather_remarks(comment, result, events_gate_doubts(comment->scope, result), 0, &doubts);
    }
    add_remarks(comment, "Why the gate failed", &reasons);
    add_remarks(comment, "Why the gate is undecided", &doubts);
}

static void compose(const Comment *comment)
{
    (comment->is_suite ? add_suite : add_comparison)(comment);
    add_gate_reasons(comment);
    add_remarks(comment, "Warnings", &comment->warnings);
    for (size_t i = 0; i < comment->digests.count; i++) {
        const Result *worst = event_at(comment->ranked.items[0], i);
        markdown_topics(comment->out, &comment->digests.items[i],
                        (TopicLayout){.is_suite = comment->is_suite,
                                      .names_event = has_events(comment),
                                      .is_faster = worst && result_judged(worst) < 0,
                                      .has_renames = !i,
                                      .most_rows = comment->most_rows});
    }
    if (comment->is_suite && comment->notable < comment->ranked.count)
        add_quiet_scenarios(comment);
}

static void prepare(Scope *scope, const Results *results, Comment *comment)
{
    comment->is_suite = results->items[0]->id != NULL;
    comment->ranked = results_ranked(scope, results, comment->counts);
    comment->warnings = digest_warnings(scope, &comment->ranked);
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = results->items[i];
        comment->has_runs |= result->runs.count[BASE] > 0;
        while (comment->digests.count < events_count(result)) {
            Digest digest = digest_of(scope, &comment->ranked, comment->digests.count, TOPIC_ROWS);
            VEC_PUSH(scope, comment->digests, digest);
        }
    }
    for (Verdict verdict = 0; verdict < VERDICT_NEW; verdict++)
        comment->notable += comment->counts[verdict];
    comment->most_quiet = results->count;
    comment->most_rows = results->count + TOPIC_ROWS;
}

void render_markdown(Text *out, const Results *results)
{
    Comment comment = {0};
    prepare(out->scope, results, &comment);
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
