#include "report/event_table.h"

#include "base/table.h"
#include "findings/titles.h"
#include "report/headlines.h"

enum { FINDINGS_OF_AN_EVENT = 5 };

static int64_t *add_row(Scope *scope, EventTable *table, const char *title, bool is_function)
{
    int64_t *amounts = NEW(scope, int64_t, table->events.count);
    VEC_PUSH(scope, table->rows, (EventRow){title, is_function, amounts});
    return amounts;
}

/* Leaves in `rows` the number of each function's row, from 1. */
static void choose_functions(Scope *scope, const Result *first, EventTable *table, Table *rows)
{
    VEC(const Finding *) chosen = {0};
    for (const Result *result = first; result; result = result->next_event) {
        const Finding *cause = result_cause(result);
        for (size_t i = 0; i < result->findings.count; i++) {
            const Finding *finding = &result->findings.items[i];
            if ((i >= FINDINGS_OF_AN_EVENT && finding != cause) ||
                !finding_is_notable(result, cause, finding))
                continue;
            Slot *slot = table_put_string(rows, finding_identity(scope, finding));
            if (!slot->number) {
                VEC_PUSH(scope, chosen, finding);
                slot->number = chosen.count;
            }
        }
    }
    const char **titles = titles_of_findings(scope, chosen.items, chosen.count);
    for (size_t i = 0; i < chosen.count; i++)
        add_row(scope, table, titles[i], true);
}

static void drop_if_empty(EventTable *table)
{
    const int64_t *amounts = VEC_AT(table->rows, table->rows.count - 1)->amounts;
    for (size_t i = 0; i < table->events.count; i++)
        if (amounts[i])
            return;
    table->rows.count--;
}

static void add_findings(Scope *scope, const Result *first, EventTable *table)
{
    Table rows = {.scope = scope};
    choose_functions(scope, first, table, &rows);
    int64_t *others = add_row(scope, table, "other functions", false);
    size_t event = 0;
    for (const Result *result = first; result; result = result->next_event, event++) {
        for (size_t i = 0; i < result->findings.count; i++) {
            const Finding *finding = &result->findings.items[i];
            const Slot *slot = table_get_string(&rows, finding_identity(scope, finding));
            int64_t *amounts = slot ? VEC_AT(table->rows, slot->number - 1)->amounts : others;
            amounts[event] += finding->real;
        }
    }
    drop_if_empty(table);
}

static int64_t unlisted_of(const Totals *totals)
{
    return totals->unlisted;
}

static int64_t presumed_of(const Totals *totals)
{
    return totals->presumed;
}

static int64_t other_noise_of(const Totals *totals)
{
    return totals->noise - totals->presumed;
}

static int64_t delta_of(const Totals *totals)
{
    return totals->delta;
}

EventTable event_table_of(Scope *scope, const Result *first)
{
    static const struct {
        const char *title;
        int64_t (*amount_of)(const Totals *);
    } sums[] = {{"unlisted rows", unlisted_of},
                {"presumed noise", presumed_of},
                {"noise with evidence", other_noise_of},
                {"raw change", delta_of}};
    EventTable table = {0};
    for (const Result *result = first; result; result = result->next_event)
        VEC_PUSH(scope, table.events, result->event);
    add_findings(scope, first, &table);
    for (size_t i = 0; i < LENGTH_OF(sums); i++) {
        int64_t *amounts = add_row(scope, &table, sums[i].title, false);
        for (const Result *result = first; result; result = result->next_event)
            *amounts++ = sums[i].amount_of(&result->totals);
        if (i + 1 < LENGTH_OF(sums))
            drop_if_empty(&table);
    }
    return table;
}
