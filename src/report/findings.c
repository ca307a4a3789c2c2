#include "report/findings.h"

#include <stdlib.h>

static int finding_order(const void *left, const void *right)
{
    const Finding *a = left;
    const Finding *b = right;
    int order = ORDER(count_abs(b->real), count_abs(a->real));
    return order ? order : strcmp(a->name, b->name);
}

void findings_publish(Scope *keep, const Ledger *ledger, Result *result)
{
    Table places = {.scope = ledger->scope};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (!entry->real)
            continue;
        const Culprit *culprit = entry->culprit.library ? &entry->culprit : NULL;
        const char *name = culprit ? culprit->function : entry->name;
        Slot *place = table_put_string(&places, name);
        if (!place->number) {
            VEC_PUSH(keep, result->findings,
                     (Finding){name, name, .file = UNKNOWN_FILE, .why = ""});
            place->number = result->findings.count;
        }
        Finding *finding = VEC_AT(result->findings, place->number - 1);
        finding->real += entry->real;
        if (culprit) {
            VEC_PUSH(keep, finding->through,
                     (Through){entry->name, entry->key, entry->real, culprit->calls, ""});
            continue;
        }
        finding->own += entry->real;
        finding->entry = entry;
        finding->key = entry->key;
        finding->base_name = entry->base_name;
        finding->file = entry->file;
        finding->why = entry->note;
    }
    VEC_SORT(result->findings, finding_order);
}
