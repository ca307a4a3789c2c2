#include "report/explain_by_name.h"

#include <stdlib.h>

typedef struct {
    Scope *scope;
    Table by_name;
    Table by_row; /* By a row's spelling and file. */
    Text key;
    Dossiers dossiers;
} Cabinet;

static Slot *row_slot(Cabinet *cabinet, const char *spelled, const char *file, bool adds)
{
    text_clear(&cabinet->key);
    text_add_bytes(&cabinet->key, spelled, strlen(spelled) + 1);
    text_add(&cabinet->key, file);
    return adds ? table_put(&cabinet->by_row, cabinet->key.data, cabinet->key.length)
                : table_get(&cabinet->by_row, cabinet->key.data, cabinet->key.length);
}

static Dossier *dossier_named(const Cabinet *cabinet, const char *name)
{
    const Slot *slot = table_get_string(&cabinet->by_name, name);
    return slot ? slot->value : NULL;
}

static void file_function(Cabinet *cabinet, const Function *function)
{
    Slot *slot = table_put_string(&cabinet->by_name, function->name);
    if (!slot->value) {
        Dossier *dossier = slot->value = NEW(cabinet->scope, Dossier, 1);
        dossier->name = function->name;
        VEC_PUSH(cabinet->scope, cabinet->dossiers.names, dossier);
    }
    Dossier *dossier = slot->value;
    VEC_PUSH(cabinet->scope, dossier->functions, function);
    for (size_t i = 0; i < function->row_count; i++)
        row_slot(cabinet, function->rows[i].spelled, function->rows[i].file, true)->value = dossier;
}

static void file_notes(const Cabinet *cabinet, const Explanation *explanation)
{
    for (size_t i = explanation->candidates.count; i-- > 0;) {
        const ExplanationCandidate *candidate = &explanation->candidates.items[i];
        Dossier *first = dossier_named(cabinet, candidate->name);
        Dossier *second = dossier_named(cabinet, candidate->other);
        if (first)
            VEC_PUSH(cabinet->scope, first->candidates, candidate);
        if (second && second != first)
            VEC_PUSH(cabinet->scope, second->candidates, candidate);
    }
    for (size_t i = 0; i < explanation->rules.count; i++) {
        Dossier *dossier = dossier_named(cabinet, explanation->rules.items[i].name);
        if (dossier)
            VEC_PUSH(cabinet->scope, dossier->rules, &explanation->rules.items[i]);
    }
}

static void file_entry(Cabinet *cabinet, const Entry *entry)
{
    bool is_filed = false;
    for (size_t i = 0; i < entry->rows.count; i++) {
        const EntryRow *row = &entry->rows.items[i];
        const Slot *slot = row_slot(cabinet, row->function, row->file, false);
        Dossier *dossier = slot ? slot->value : NULL;
        if (!dossier ||
            (dossier->entries.count && dossier->entries.items[dossier->entries.count - 1] == entry))
            continue;
        VEC_PUSH(cabinet->scope, dossier->entries, entry);
        dossier->real = count_add_capped(dossier->real, count_abs(entry->real));
        is_filed = true;
    }
    if (is_filed)
        VEC_PUSH(cabinet->scope, cabinet->dossiers.entries, entry);
}

static void file_finding(const Cabinet *cabinet, const Finding *finding)
{
    Dossier *dossier = dossier_named(cabinet, finding->name);
    if (!dossier || !finding->through.count)
        return;
    VEC_PUSH(cabinet->scope, dossier->findings, finding);
    dossier->real = count_add_capped(dossier->real, count_abs(finding->real - finding->own));
}

static int dearest_order(const void *left, const void *right)
{
    const Function *a = *(const Function *const *)left;
    const Function *b = *(const Function *const *)right;
    if (a->cost != b->cost)
        return ORDER(b->cost, a->cost);
    return a->side != b->side ? ORDER(a->side, b->side) : ORDER(a->identity, b->identity);
}

static int dossier_order(const void *left, const void *right)
{
    const Dossier *a = *(Dossier *const *)left;
    const Dossier *b = *(Dossier *const *)right;
    return a->real != b->real ? ORDER(b->real, a->real)
                              : dearest_order(a->functions.items, b->functions.items);
}

Dossiers dossiers_of(Scope *scope, const Explanation *explanation, const Result *result)
{
    Cabinet cabinet = {scope, .by_name.scope = scope, .by_row.scope = scope, .key.scope = scope};
    for (size_t i = 0; i < explanation->functions.count; i++)
        file_function(&cabinet, explanation->functions.items[i]);
    file_notes(&cabinet, explanation);
    for (size_t i = 0; i < result->entries.count; i++)
        file_entry(&cabinet, &result->entries.items[i]);
    for (size_t i = 0; i < result->findings.count; i++)
        file_finding(&cabinet, &result->findings.items[i]);
    for (size_t i = 0; i < cabinet.dossiers.names.count; i++)
        VEC_SORT(cabinet.dossiers.names.items[i]->functions, dearest_order);
    VEC_SORT(cabinet.dossiers.names, dossier_order);
    return cabinet.dossiers;
}

Strings function_spellings(Scope *scope, const Function *function)
{
    Strings spellings = {0};
    Scope *scratch = scope_child(scope);
    Table seen = {.scope = scratch};
    for (size_t i = 0; i < function->row_count; i++)
        if (!table_put_string(&seen, function->rows[i].spelled)->number++)
            VEC_PUSH(scope, spellings, function->rows[i].spelled);
    scope_free(scratch);
    return spellings;
}
