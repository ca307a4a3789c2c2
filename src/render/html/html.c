/* The page of one comparison or a suite, and a suite's overview. */
#include "findings/titles.h"
#include "render/html/comparison.h"
#include "render/html/list.h"
#include "render/html/table.h"
#include "render/render.h"
#include "report/events.h"
#include "report/suite_summary.h"
#include "report/verdict.h"

enum { TOPICS_SHOWN = 5, PLAIN_SCENARIOS = 200 };

/* Why it failed or could not be read, or else its main cause. */
static const char *cause_words(Scope *scope, const Result *first, const Result *worst)
{
    if (first->error)
        return first->error;
    const Finding *cause = result_cause(worst);
    Strings words = {0};
    if (cause)
        VEC_PUSH(scope, words,
                 string_format(scope, "%s %s", title_of(scope, cause->key), SIGNED(cause->real)));
    Strings remarks = result_gate_remarks(worst);
    if (remarks.count > (size_t)worst->gate.is_over)
        VEC_PUSH(scope, words, remarks.items[worst->gate.is_over]);
    size_t warnings = events_warnings(scope, first).count;
    if (warnings)
        VEC_PUSH(scope, words,
                 string_format(scope, "%s warning%s", COUNT(warnings), PLURAL(warnings)));
    if (!first->gate.is_on && events_need_runs(first))
        VEC_PUSH(scope, words, "more runs are needed");
    return strings_join(scope, &words, "; ");
}

static void add_scenario_row(DataGrid *grid, const Result *first, const char *address)
{
    Scope *scratch = scope_child(grid->out->scope);
    const Result *worst = event_at(first, verdict_event(first));
    Verdict verdict = verdict_of(first);
    bool is_compared = worst->status == STATUS_COMPARED;
    int64_t judged = result_judged(worst);
    const GridCell cells[] = {
        {.text = first->id},
        {verdict_words(verdict), count_known(VERDICTS - verdict)},
        {.text = is_compared ? worst->event : ""},
        grid_count(judged, is_compared),
        grid_percent(scratch, judged, is_compared ? worst->base_total.value : 0),
        grid_count(worst->totals.delta, is_compared),
        {.text = cause_words(scratch, first, worst)}};
    grid_add(grid, &(GridRow){cells, address, .words = first->base_id,
                              .matters = verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER,
                              .is_alarming = verdict < VERDICT_NEW});
    scope_free(scratch);
}

static void add_scenarios(Text *out, const Results *ranked, const Strings *addresses,
                          bool has_events)
{
    const GridColumn columns[] = {{"Scenario", GRID_NAME},
                                  {"Verdict", GRID_VERDICT},
                                  {has_events ? "Event" : NULL, GRID_WORDS},
                                  {"Change", GRID_CHANGE},
                                  {"Share", GRID_CHANGE},
                                  {"Raw", GRID_COUNT},
                                  {"Main cause", GRID_WORDS}};
    DataGrid grid = {"scenarios", columns, LENGTH_OF(columns), 1, .plain_rows = PLAIN_SCENARIOS};
    text_add(out, "<h2>Scenarios</h2>\n");
    grid_begin(&grid, out);
    for (size_t i = 0; i < ranked->count; i++)
        add_scenario_row(&grid, ranked->items[i], *VEC_AT(*addresses, i));
    grid_end(&grid);
}

/* Of the scenario that this event belongs to. */
static const char *address_of(const Results *ranked, const Strings *addresses, const Result *wanted)
{
    for (size_t i = 0; i < ranked->count; i++)
        for (const Result *event = ranked->items[i]; event; event = event->next_event)
            if (event == wanted)
                return *VEC_AT(*addresses, i);
    return NULL;
}

static void add_topics(Text *out, const Results *ranked, const Strings *addresses,
                       const char *heading, const Topics *topics, const char *remark)
{
    Scope *scope = out->scope;
    if (!topics->shown.count)
        return;
    list_begin_section(out, heading, (MaybeCount){0}, false, remark);
    for (size_t i = 0; i < topics->shown.count; i++) {
        const Topic *topic = &topics->shown.items[i];
        ListItem item = {
            count_known(topic->amount),
            topic->is_blamed,
            .is_unsigned = topic->renaming != NULL,
            .lead = topic->cause ? topic->cause->title : NULL,
            .name = topic->renaming ? rename_title(scope, topic->renaming->title) : topic->title,
            .address = topic->cause ? NULL : address_of(ranked, addresses, topic->result),
            .place = string_format(scope, "%s scenario%s", COUNT(topic->scenarios),
                                   PLURAL(topic->scenarios))};
        list_add_item(out, &item);
    }
    if (topics->rest.count)
        list_add_item(out, &(ListItem){.note = fold_words(scope, topics->rest)});
    list_end_section(out);
}

static void add_digest(Text *out, const Results *ranked, const Strings *addresses, bool has_events)
{
    Digest digest = digest_of(out->scope, ranked, verdict_event(ranked->items[0]), TOPICS_SHOWN);
    const char *remark = "each at its largest in any scenario";
    if (has_events && digest.event)
        remark = string_format(out->scope, "in %s, %s", digest.event, remark);
    add_topics(out, ranked, addresses, "Slower", &digest.slower, remark);
    add_topics(out, ranked, addresses, "Faster", &digest.faster, remark);
    add_topics(out, ranked, addresses, "Renamed", &digest.renamings, "cost that changed name only");
    add_topics(out, ranked, addresses, "Noise", &digest.causes, remark);
}

static void write_suite(Text *out, const Results *results)
{
    Scope *scope = out->scope;
    size_t counts[VERDICTS];
    Results ranked = results_ranked(scope, results, counts);
    const char *title = string_format(scope, "%s scenario%s: %s", COUNT(ranked.count),
                                      PLURAL(ranked.count), verdicts_text(scope, counts, VERDICTS));
    Page page = page_begin(out, title);
    Strings addresses = {0};
    bool has_events = false;
    for (size_t i = 0; i < ranked.count; i++) {
        VEC_PUSH(scope, addresses, page_address(&page, "scenario", ranked.items[i]->id, NULL));
        has_events |= ranked.items[i]->next_event != NULL;
    }
    page_view_begin(&page, PAGE_HOME, NULL);
    text_addf(out, "<header class=\"%s\"><h1>%s</h1><p>%s</p></header>\n",
              html_tone(1, verdict_of(*VEC_AT(ranked, 0)) < VERDICT_NEW), title,
              suite_gate_words(scope, &ranked));
    Strings warnings = digest_warnings(scope, &ranked);
    page_add_remarks(out, "caution", "Warning", &warnings);
    add_scenarios(out, &ranked, &addresses, has_events);
    add_digest(out, &ranked, &addresses, has_events);
    page_view_end(&page);
    for (size_t i = 0; i < ranked.count; i++)
        html_add_comparison(&page, ranked.items[i], *VEC_AT(addresses, i));
    page_end(&page);
}

void render_html(Text *out, const Results *results)
{
    const Result *first = results->items[0];
    if (first->id) {
        write_suite(out, results);
        return;
    }
    Page page =
        page_begin(out, verdict_headline(out->scope, event_at(first, verdict_event(first))));
    html_add_comparison(&page, first, PAGE_HOME);
    page_end(&page);
}
