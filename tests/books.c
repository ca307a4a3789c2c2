#include "books.h"

__extension__ typedef __int128 Wide;

static const char *entry_fault(const Entry *entry)
{
    Wide rows = 0;
    Wide excused = 0;
    for (size_t i = 0; i < entry->rows.count; i++)
        rows += entry->rows.items[i].delta;
    for (size_t i = 0; i < entry->excuses.count; i++)
        excused += entry->excuses.items[i].amount;
    if ((Wide)entry->real + entry->noise != entry->delta || rows != entry->delta)
        return "an entry's real, noise, rows and delta disagree";
    if (excused != entry->noise || (entry->noise && !entry->rules.count))
        return "noise that no rule excused";
    if ((entry->label == LABEL_REAL) != (entry->real != 0))
        return "a wrong label";
    return *entry->reason ? NULL : "an entry with no reason";
}

const char *books_fault(const Result *result)
{
    const Totals *totals = &result->totals;
    Wide real = 0;
    Wide noise = 0;
    for (size_t i = 0; i < result->entries.count; i++) {
        const char *fault = entry_fault(&result->entries.items[i]);
        if (fault)
            return fault;
        real += result->entries.items[i].real;
        noise += result->entries.items[i].noise;
    }
    if (real != totals->real || noise != totals->noise ||
        (Wide)totals->slower + totals->faster != real)
        return "the entries do not add up to the totals";
    if (real + noise + totals->unlisted != totals->delta)
        return "real + noise + unlisted is not delta";
    bool are_raw = true;
    for (size_t i = 0; i < result->inputs.count; i++)
        are_raw &= !string_ends(result->inputs.items[i].format, "annotate");
    return are_raw && totals->unlisted ? "raw profiles left cost unlisted" : NULL;
}
