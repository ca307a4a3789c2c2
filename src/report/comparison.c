/* The report of one comparison: its verdict, its gate and its sections, in each of its events. */
#include "report/events.h"
#include "report/parts.h"
#include "report/verdict.h"

static Tone verdict_tone(const Result *result)
{
    if (result_gate_verdict(result) == GATE_UNDECIDED)
        return TONE_CAUTION;
    if (verdict_in_event(result) < VERDICT_NEW)
        return TONE_BAD;
    return tone_of_change(result_direction(result), !change_is_negligible(result));
}

static void add_runs(Block *parent, const Result *result)
{
    const char *runs = verdict_runs(parent->scope, result);
    if (*runs)
        block_say(parent, BLOCK_PARAGRAPH, result_needs_runs(result) ? TONE_CAUTION : TONE_PLAIN,
                  "%s", runs);
}

static void add_verdicts(Block *view, const Result *first)
{
    Scope *scope = view->scope;
    FOR_EACH_EVENT (result, first) {
        Tone tone = verdict_tone(result);
        Block *verdict = block_add(view, BLOCK_PARAGRAPH, tone == TONE_PLAIN ? TONE_STRONG : tone);
        if (first->later_events)
            phrase_add(scope, &verdict->title, "`%s`: ", result->event);
        phrase_add(scope, &verdict->title, "*%s*. %s", verdict_headline(scope, result),
                   verdict_context(scope, result));
        add_runs(first->later_events ? verdict : view, result);
    }
    if (first->base_id)
        block_say(view, BLOCK_PARAGRAPH, TONE_PLAIN, "In the base, this scenario is `%s`.",
                  first->base_id);
    if (verdict_of(first) == VERDICT_PASSED)
        block_say(view, BLOCK_PARAGRAPH, TONE_GOOD, "Gate passed.");
    if (verdict_of(first) == VERDICT_UNDECIDED && first->gate.allows_undecided)
        block_say(view, BLOCK_PARAGRAPH, TONE_PLAIN, "--allow-undecided lets this through.");
}

void gate_add_remarks(Block *view, Strings reasons, Strings doubts, Strings warnings)
{
    block_add_remarks(view, TONE_BAD, "Gate failed", reasons, SHOWN_REASONS);
    block_add_remarks(view, TONE_CAUTION, "Gate undecided", doubts, SHOWN_REASONS);
    block_add_remarks(view, TONE_CAUTION, "Warning", warnings, SHOWN_WARNINGS);
}

static void add_remarks(Block *view, const Result *first)
{
    Scope *scope = view->scope;
    gate_add_remarks(view, events_gate_reasons(scope, first), events_gate_doubts(scope, first),
                     events_warnings(scope, first));
}

static void add_sections(Block *view, const Result *result, SectionOptions options)
{
    Topics topics = topics_of(view->scope, &(Results){&result, 1, 1}, 0, &view->document->room);
    options.result = result;
    options.is_faster = result_judged(result) < 0;
    sections_add(view, &topics, &options);
}

static void add_for_terminal(Block *view, const Result *first)
{
    add_verdicts(view, first);
    add_remarks(view, first);
    figures_add_events(view, first);
    /* That table has the amounts of every event, so only the worst one gets its reasons. */
    const Result *worst = event_at(first, verdict_event(first));
    FOR_EACH_EVENT (result, first) {
        if (first->later_events &&
            (!result->entries.count || (result != worst && !block_shows_all(view))))
            continue;
        if (first->later_events)
            block_say(view, BLOCK_HEADING, TONE_PLAIN, "In %s:", event_unit(result));
        add_sections(view, result, (SectionOptions){0});
    }
    if (first->entries.count && !block_shows_all(view) && !first->id)
        block_say(view, BLOCK_PARAGRAPH, TONE_QUIET,
                  "Every row: --all.   Why: symsift rules explain NAME FILE")
            ->is_apart = true;
}

void comment_add_header(Block *view, const char *event, const char *outcome)
{
    if (event && !string_equal(event, "Ir"))
        block_say(view, BLOCK_HEADER, TONE_PLAIN, "`%s` counts: %s", event, outcome);
    else
        block_say(view, BLOCK_HEADER, TONE_PLAIN, "%s counts: %s", event ? "Instruction" : "Event",
                  outcome);
}

static void add_for_comment(Block *view, const Result *first)
{
    bool has_events = first->later_events > 0;
    comment_add_header(view, has_events ? NULL : first->event, verdict_words(verdict_of(first)));
    add_verdicts(view, first);
    figures_add_events(view, first);
    add_remarks(view, first);
    FOR_EACH_EVENT (result, first)
        add_sections(view, result,
                     (SectionOptions){.names_event = has_events, .omits_netted = result != first});
}

static void add_inputs(Block *facts, const Result *result)
{
    size_t count = result->inputs.count;
    if (count > SIDES) {
        Block *fold = block_say(block_say(facts, BLOCK_ROW, TONE_PLAIN, "Inputs"), BLOCK_FOLD,
                                TONE_QUIET, "%s files", COUNT(count));
        for (size_t i = 0; i < count; i++)
            block_say(fold, BLOCK_PARAGRAPH, TONE_PLAIN, "`%s`", result->inputs.items[i].path);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const char *term = count != SIDES ? "Input" : i == BASE ? "Base" : "Candidate";
        Block *fact = facts_add(facts, term, SPAN_NAME, result->inputs.items[i].path);
        if (fact)
            fact->place = result->inputs.items[i].format;
    }
}

static void add_header(Block *view, const Result *result)
{
    Scope *scope = view->scope;
    Block *header = block_add(view, BLOCK_HEADER, verdict_tone(result));
    if (result->id)
        header->note = phrase_of(scope, "`%s`", result->id);
    if (result->base_id)
        phrase_add(scope, &header->note, ", was %s", result->base_id);
    if (result->status != STATUS_COMPARED) {
        header->title = phrase_of(scope, "This scenario is %s", verdict_words(verdict_of(result)));
        block_say(header, BLOCK_PARAGRAPH, TONE_PLAIN, "%s", result->error ? result->error : "");
        return;
    }
    header->title = phrase_of(scope, "%s", verdict_headline(scope, result));
    block_say(header, BLOCK_PARAGRAPH, TONE_PLAIN, "%s", verdict_context(scope, result));
    add_runs(header, result);
    Block *facts = block_add(header, BLOCK_FACTS, TONE_PLAIN);
    Block *gate = block_say(facts, BLOCK_ROW, TONE_PLAIN, "Gate");
    gate->note = phrase_of(scope, "%s", gate_words(scope, result));
    gate->tone = result_failed_gate(result)                   ? TONE_BAD
                 : result_gate_verdict(result) == GATE_PASSED ? TONE_GOOD
                                                              : TONE_PLAIN;
    facts_add(facts, "Base total", SPAN_PROSE,
              result->base_total.known ? COUNT(result->base_total.value) : "not in the input");
    add_inputs(facts, result);
}

/* What the view of one event is filled from. */
typedef struct {
    const Result *first, *result;
    const char *const *addresses; /* Of every event's view. */
} EventView;

static void add_event_links(Block *view, const EventView *of)
{
    Block *links = block_say(view, BLOCK_LINKS, TONE_PLAIN, "Events");
    FOR_EACH_EVENT (event, of->first) {
        const char *address = of->addresses[links->count];
        Block *link = block_say(links, BLOCK_ROW, verdict_tone(event), "*%s*", event->event);
        link->note =
            phrase_of(view->scope, "%s", change_words(view->scope, event, result_judged(event)));
        link->address = address;
        link->is_open = event == of->result;
    }
}

static void fill_event_view(Block *view, const void *subject)
{
    const EventView *of = subject;
    if (of->first->later_events)
        add_event_links(view, of);
    add_header(view, of->result);
    add_remarks(view, of->first);
    if (of->result->status != STATUS_COMPARED)
        return;
    add_sections(view, of->result, (SectionOptions){0});
    figures_add_waterfall(view, of->result);
    figures_add_events(view, of->first);
    figures_add_flame_graph(view, of->result);
    figures_add_functions(view, of->result);
}

/* The view is that of the worst event, and the others follow it. */
static void add_for_page(Block *view, const Result *first)
{
    Document *document = view->document;
    size_t count = first->later_events + 1;
    size_t worst = verdict_event(first);
    const char **addresses = NEW(view->scope, const char *, count);
    EventView *views = NEW(view->scope, EventView, count);
    for (size_t i = 0; i < count; i++) {
        views[i] = (EventView){first, event_at(first, i), addresses};
        const char *event = views[i].result->event;
        addresses[i] = i == worst  ? view->address
                       : first->id ? document_address(document, "scenario", first->id, event)
                                   : document_address(document, "event", event, NULL);
    }
    if (view == document->top)
        fill_event_view(view, &views[worst]);
    else
        block_defer(view, fill_event_view, &views[worst]);
    for (size_t i = 0; i < count; i++) {
        if (i == worst)
            continue;
        Block *other = block_add(document->top, BLOCK_VIEW, TONE_PLAIN);
        other->address = addresses[i];
        other->note = view->note;
        block_defer(other, fill_event_view, &views[i]);
    }
}

void comparison_add(Block *view, const Result *first)
{
    if (block_medium(view) == MEDIUM_PAGE)
        add_for_page(view, first);
    else if (block_medium(view) == MEDIUM_COMMENT)
        add_for_comment(view, first);
    else
        add_for_terminal(view, first);
}

void report_results(Document *document, const Results *results)
{
    const Result *first = results->items[0];
    if (document->room.medium == MEDIUM_MARGIN) {
        annotations_add(document->top, results);
    } else if (first->id) {
        suite_add(document->top, results);
    } else {
        document->title =
            verdict_headline(document->top->scope, event_at(first, verdict_event(first)));
        comparison_add(document->top, first);
    }
}
