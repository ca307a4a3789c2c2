#include "render/html/comparison.h"

#include "render/html/causes.h"
#include "render/html/details.h"
#include "render/html/figures.h"
#include "render/html/functions.h"
#include "report/event_table.h"
#include "report/events.h"
#include "report/verdict.h"

static const char *verdict_tone(const Result *result)
{
    if (verdict_in_event(result) < VERDICT_NEW)
        return "slower";
    return html_tone(result_direction(result), !change_is_negligible(result));
}

static void add_input(Text *out, const char *term, const InputSummary *input)
{
    text_addf(out, "<div><dt>%s</dt><dd>", term);
    html_add_name(out, input->path);
    html_add_between(out, " <span class=\"note\">", input->format, "</span>");
    text_add(out, "</dd></div>");
}

static void add_many_inputs(Text *out, const Result *result)
{
    text_addf(out, "<div><dt>Inputs</dt><dd><details class=\"rest\"><summary>%s files</summary>",
              COUNT(result->inputs.count));
    for (size_t i = 0; i < result->inputs.count; i++) {
        html_add_name(out, result->inputs.items[i].path);
        text_add(out, "<br>");
    }
    text_add(out, "</details></dd></div>");
}

static void add_facts(Text *out, const Result *result)
{
    Scope *scope = out->scope;
    const char *tone = result_failed_gate(result)                   ? "slower"
                       : result_gate_verdict(result) == GATE_PASSED ? "faster"
                                                                    : "";
    text_addf(out, "<dl class=\"facts\"><div><dt>Gate</dt><dd class=\"%s\">", tone);
    html_add_text(out, gate_words(scope, result));
    text_add(out, "</dd></div><div>");
    html_add_fact(out, "Base total",
                  result->base_total.known ? COUNT(result->base_total.value) : "not in the input",
                  false);
    text_add(out, "</div>");
    size_t count = result->inputs.count;
    if (count > SIDES)
        add_many_inputs(out, result);
    for (size_t i = 0; count <= SIDES && i < count; i++)
        add_input(out,
                  count != SIDES ? "Input"
                  : i == BASE    ? "Base"
                                 : "Candidate",
                  &result->inputs.items[i]);
    text_add(out, "</dl>\n");
}

static void add_header(Text *out, const Result *result)
{
    Scope *scope = out->scope;
    text_addf(out, "<header class=\"%s\">", verdict_tone(result));
    if (result->id) {
        text_add(out, "<p class=\"subject\">");
        html_add_name(out, result->id);
        html_add_between(out, " <span class=\"note\">was ", result->base_id, "</span>");
        text_add(out, "</p>");
    }
    if (result->status != STATUS_COMPARED) {
        html_add_between(out, "<h1>This scenario is ", verdict_words(verdict_of(result)), "</h1>");
        html_add_between(out, "<p>", result->error, "</p>");
    } else {
        html_add_between(out, "<h1>", verdict_headline(scope, result), "</h1>\n");
        html_add_between(out, "<p>", verdict_context(scope, result), "</p>\n");
        html_add_between(out, result_needs_runs(result) ? "<p class=\"remarks caution\">" : "<p>",
                         verdict_runs(scope, result), "</p>\n");
        add_facts(out, result);
    }
    text_add(out, "</header>\n");
}

static void add_event_links(Text *out, const Result *first, const Result *current,
                            const char *const *addresses)
{
    text_add(out, "<nav class=\"events\" aria-label=\"Events\">");
    for (const Result *event = first; event; event = event->next_event) {
        text_addf(out, "<a href=\"#%s\"%s>", *addresses++,
                  event == current ? " aria-current=\"page\"" : "");
        html_add_between(out, "<b>", event->event, "</b> ");
        text_addf(out, "<span class=\"%s\">", verdict_tone(event));
        html_add_text(out, change_words(out->scope, event, result_judged(event)));
        text_add(out, "</span></a>");
    }
    text_add(out, "</nav>\n");
}

static void add_event_table(Text *out, const EventTable *table)
{
    text_add(out, "<h2>Events side by side</h2>\n<table><thead><tr><th></th>");
    for (size_t i = 0; i < table->events.count; i++)
        html_add_between(out, "<th scope=\"col\" class=\"count\">", table->events.items[i],
                         "</th>");
    text_add(out, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < table->rows.count; i++) {
        const EventRow *row = &table->rows.items[i];
        text_add(out, "<tr><td class=\"name\">");
        if (row->is_function)
            html_add_name(out, row->title);
        else
            html_add_text(out, row->title);
        text_add(out, "</td>");
        for (size_t event = 0; event < table->events.count; event++) {
            html_add_between(out, "<td class=\"count\" data-title=\"", table->events.items[event],
                             "\">");
            text_addf(out, "%s</td>", SIGNED(row->amounts[event]));
        }
        text_add(out, "</tr>\n");
    }
    text_add(out, "</tbody></table>\n");
}

static void add_event(Page *page, const Result *first, size_t place, const char *const *addresses)
{
    const Result *result = event_at(first, place);
    Scope *scratch = scope_child(page->out->scope);
    Text view = {.scope = scratch};
    if (first->next_event)
        add_event_links(&view, first, result, addresses);
    add_header(&view, result);
    Strings reasons = events_gate_reasons(scratch, first);
    page_add_remarks(&view, "alarm", "Gate failed", &reasons);
    Strings doubts = events_gate_doubts(scratch, first);
    page_add_remarks(&view, "caution", "Gate undecided", &doubts);
    Strings warnings = events_warnings(scratch, first);
    page_add_remarks(&view, "caution", "Warning", &warnings);
    if (result->status == STATUS_COMPARED) {
        html_add_causes(&view, result);
        if (first->next_event) {
            EventTable table = event_table_of(scratch, first);
            add_event_table(&view, &table);
        }
        html_add_waterfall(&view, result);
        html_add_flame_graph(&view, result);
        html_add_functions(&view, result);
    }
    page_view_begin(page, addresses[place], first->id ? "All scenarios" : NULL);
    text_add_bytes(page->out, view.data, view.length);
    page_view_end(page);
    scope_free(scratch);
}

void html_add_comparison(Page *page, const Result *first, const char *address)
{
    size_t count = events_count(first);
    size_t worst = verdict_event(first);
    const char **addresses = NEW(page->out->scope, const char *, count);
    for (size_t i = 0; i < count; i++) {
        const char *event = event_at(first, i)->event;
        addresses[i] = i == worst  ? address
                       : first->id ? page_address(page, "scenario", first->id, event)
                                   : page_address(page, "event", event, NULL);
    }
    add_event(page, first, worst, addresses);
    for (size_t i = 0; i < count; i++)
        if (i != worst)
            add_event(page, first, i, addresses);
}
