#include "report/explain.h"

#include <stdlib.h>

/* All that concerns the functions of one name. */
typedef struct {
    const char *name;
    int64_t real;                                 /* The sizes of its real changes, added up. */
    VEC(const Function *) functions;              /* Costliest first. */
    VEC(const ExplanationCandidate *) candidates; /* Latest first. */
    VEC(const ExplanationRule *) rules;
    Entries entries;
    VEC(const Finding *) findings;
} NameNotes;

/* Its tables keep the gathering linear, however many functions match. */
typedef struct {
    Scope *scope;
    Table by_name;
    Table by_row; /* By a row's spelling and file. */
    Text key;
    VEC(NameNotes *) names; /* The most changed first, then the costliest. */
    Entries entries;        /* Those of all the names, each once. */
} NameIndex;

static Slot *row_slot(NameIndex *index, const char *spelled, const char *file, bool adds)
{
    text_clear(&index->key);
    text_add_bytes(&index->key, spelled, strlen(spelled) + 1);
    text_add(&index->key, file);
    return adds ? table_put(&index->by_row, index->key.data, index->key.length)
                : table_get(&index->by_row, index->key.data, index->key.length);
}

static NameNotes *notes_named(const NameIndex *index, const char *name)
{
    const Slot *slot = table_get_string(&index->by_name, name);
    return slot ? slot->value : NULL;
}

static void index_function(NameIndex *index, const Function *function)
{
    Slot *slot = table_put_string(&index->by_name, function->name);
    if (!slot->value) {
        NameNotes *notes = slot->value = NEW(index->scope, NameNotes, 1);
        notes->name = function->name;
        VEC_PUSH(index->scope, index->names, notes);
    }
    NameNotes *notes = slot->value;
    VEC_PUSH(index->scope, notes->functions, function);
    for (size_t i = 0; i < function->row_count; i++)
        row_slot(index, function->rows[i].spelled, function->rows[i].file, true)->value = notes;
}

static void index_notes(const NameIndex *index, const Explanation *explanation)
{
    for (size_t i = explanation->candidates.count; i-- > 0;) {
        const ExplanationCandidate *candidate = &explanation->candidates.items[i];
        NameNotes *first = notes_named(index, candidate->name);
        NameNotes *second = notes_named(index, candidate->other);
        if (first)
            VEC_PUSH(index->scope, first->candidates, candidate);
        if (second && second != first)
            VEC_PUSH(index->scope, second->candidates, candidate);
    }
    for (size_t i = 0; i < explanation->rules.count; i++) {
        NameNotes *notes = notes_named(index, explanation->rules.items[i].name);
        if (notes)
            VEC_PUSH(index->scope, notes->rules, &explanation->rules.items[i]);
    }
}

static void index_entry(NameIndex *index, const Entry *entry)
{
    bool is_indexed = false;
    for (size_t i = 0; i < entry->rows.count; i++) {
        const EntryRow *row = &entry->rows.items[i];
        const Slot *slot = row_slot(index, row->function, row->file, false);
        NameNotes *notes = slot ? slot->value : NULL;
        if (!notes ||
            (notes->entries.count && notes->entries.items[notes->entries.count - 1] == entry))
            continue;
        VEC_PUSH(index->scope, notes->entries, entry);
        notes->real = count_add_capped(notes->real, count_abs(entry->real));
        is_indexed = true;
    }
    if (is_indexed)
        VEC_PUSH(index->scope, index->entries, entry);
}

static void index_finding(const NameIndex *index, const Finding *finding)
{
    NameNotes *notes = notes_named(index, finding->name);
    if (!notes || !finding->through.count)
        return;
    VEC_PUSH(index->scope, notes->findings, finding);
    notes->real = count_add_capped(notes->real, count_abs(finding->real - finding->own));
}

static int costliest_order(const void *left, const void *right)
{
    const Function *a = *(const Function *const *)left;
    const Function *b = *(const Function *const *)right;
    if (a->cost != b->cost)
        return ORDER(b->cost, a->cost);
    return a->side != b->side ? ORDER(a->side, b->side) : ORDER(a->identity, b->identity);
}

static int notes_order(const void *left, const void *right)
{
    const NameNotes *a = *(NameNotes *const *)left;
    const NameNotes *b = *(NameNotes *const *)right;
    return a->real != b->real ? ORDER(b->real, a->real)
                              : costliest_order(a->functions.items, b->functions.items);
}

static NameIndex index_by_name(Scope *scope, const Explanation *explanation, const Result *result)
{
    NameIndex index = {scope, .by_name.scope = scope, .by_row.scope = scope, .key.scope = scope};
    for (size_t i = 0; i < explanation->functions.count; i++)
        index_function(&index, explanation->functions.items[i]);
    index_notes(&index, explanation);
    for (size_t i = 0; i < result->entries.count; i++)
        index_entry(&index, &result->entries.items[i]);
    for (size_t i = 0; i < result->findings.count; i++)
        index_finding(&index, &result->findings.items[i]);
    for (size_t i = 0; i < index.names.count; i++)
        VEC_SORT(index.names.items[i]->functions, costliest_order);
    VEC_SORT(index.names, notes_order);
    return index;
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

Entries explained_entries(Scope *scope, const Explanation *explanation, const Result *result)
{
    return index_by_name(scope, explanation, result).entries;
}

static Block *add_fact(Block *facts, const char *term)
{
    return block_say(facts, BLOCK_ROW, TONE_PLAIN, "%s", term);
}

/* How many of a list are told. Call block_add_more() for the others. */
static size_t count_told(const Block *block, size_t count)
{
    size_t most = block_room(block, SHOWN_ITEMS);
    return count < most ? count : most;
}

static const char *cited(Scope *scope, const Citation *rule)
{
    return string_format(scope, "%s (%s:%zu)", rule->name, rule->file, rule->line);
}

static Block *add_function(Block *facts, const Function *function, const Builds *builds)
{
    Scope *scope = facts->scope;
    Block *fact = add_fact(facts, builds->is_diff          ? "Change"
                                  : function->side == BASE ? "Base"
                                                           : "Candidate");
    fact->note = phrase_of(scope, "%s",
                           builds->is_diff ? SIGNED(side_signed(function->side, function->cost))
                                           : COUNT(function->cost));
    if (builds->has_graph)
        phrase_add(scope, &fact->note, " over %s",
                   count_words(scope, (size_t)function->calls, "call"));
    if (!string_equal(function->file, UNKNOWN_FILE))
        phrase_add(scope, &fact->note, ", in `%s`", function->file);
    Strings spellings = function_spellings(scope, function);
    size_t told = count_told(fact, spellings.count);
    for (size_t i = 0; i < told; i++)
        if (spellings.count > 1 || !string_equal(spellings.items[i], function->name))
            block_say(fact, BLOCK_PARAGRAPH, TONE_QUIET, "read as `%s`", spellings.items[i]);
    block_add_more(fact, spellings.count - told);
    if (function->rewrites->count)
        block_say(fact, BLOCK_PARAGRAPH, TONE_QUIET, "normalised as `%s`", function->key);
    for (size_t i = 0; i < function->rewrites->count; i++)
        block_say(fact, BLOCK_PARAGRAPH, TONE_QUIET, "rewritten by %s",
                  cited(scope, function->rewrites->items[i]));
    return fact;
}

static void add_functions(Block *facts, const NameNotes *notes, const Builds *builds)
{
    size_t told = count_told(facts, notes->functions.count);
    Block *last = NULL;
    for (Side side = BASE; side < SIDES; side++)
        for (size_t i = 0; i < told; i++)
            if (notes->functions.items[i]->side == side)
                last = add_function(facts, notes->functions.items[i], builds);
    if (last)
        block_add_more(last, notes->functions.count - told);
}

static void add_candidates(Block *facts, const NameNotes *notes)
{
    Block *fact = add_fact(facts, "Pairing");
    size_t told = count_told(fact, notes->candidates.count);
    for (int winners = 1; winners >= 0; winners--) {
        for (size_t i = 0; fact->count < told && i < notes->candidates.count; i++) {
            const ExplanationCandidate *candidate = notes->candidates.items[i];
            if (string_equal(candidate->outcome, "won") != winners)
                continue;
            Block *other =
                block_say(fact, BLOCK_PARAGRAPH, TONE_PLAIN, "`%s`",
                          candidate->name == notes->name ? candidate->other : candidate->name);
            block_say(other, BLOCK_PARAGRAPH, winners ? TONE_GOOD : TONE_QUIET, "%s (%s): %s",
                      candidate->outcome, candidate->stage, candidate->evidence);
        }
    }
    block_add_more(fact, notes->candidates.count - told);
    if (!fact->count)
        fact->note = phrase_of(fact->scope, "no function of another name was a candidate");
}

static void add_rule(Block *fact, const ExplanationRule *rule)
{
    Block *outcome = block_say(fact, BLOCK_PARAGRAPH, TONE_PLAIN, "%s %s %s", rule->kind,
                               cited(fact->scope, rule->rule), rule->outcome);
    const char *details[][2] = {
        {"evidence", rule->evidence}, {"limit", rule->limit}, {"why", rule->rule->why}};
    for (size_t i = 0; i < LENGTH_OF(details); i++)
        if (*details[i][1])
            block_say(outcome, BLOCK_PARAGRAPH, TONE_QUIET, "%s: %s", details[i][0], details[i][1]);
}

static void add_rules(Block *facts, const NameNotes *notes)
{
    Block *fact = add_fact(facts, "Rules");
    size_t told = count_told(fact, notes->rules.count);
    for (size_t i = 0; i < told; i++)
        add_rule(fact, notes->rules.items[i]);
    block_add_more(fact, notes->rules.count - told);
    /* An entry cites the rules that excused it first, and then those that paired it. */
    for (size_t i = 0; i < count_told(fact, notes->entries.count); i++) {
        const Entry *entry = notes->entries.items[i];
        for (size_t j = entry->excuses.count; entry->match == MATCH_RULE && j < entry->rules.count;
             j++)
            block_say(fact, BLOCK_PARAGRAPH, TONE_PLAIN, "%s",
                      cited(fact->scope, entry->rules.items[j]));
    }
    if (!fact->count)
        fact->note = phrase_of(fact->scope, "no rule decided anything");
}

static void add_verdicts(Block *facts, const NameNotes *notes)
{
    Block *fact = add_fact(facts, "Verdict");
    size_t told = count_told(fact, notes->entries.count);
    for (size_t i = 0; i < told; i++) {
        const Entry *entry = notes->entries.items[i];
        Block *verdict = block_say(fact, BLOCK_PARAGRAPH, tone_of_change(entry->real, true),
                                   "%s: %s real, %s noise", label_word(entry->label),
                                   SIGNED(entry->real), SIGNED(entry->noise));
        block_say(verdict, BLOCK_PARAGRAPH, TONE_QUIET, "%s", entry->reason);
    }
    block_add_more(fact, notes->entries.count - told);
    if (!fact->count)
        fact->note = phrase_of(fact->scope, "no certain change in its own cost");
}

static void add_finding(Block *facts, const Finding *finding)
{
    Block *fact = add_fact(facts, "Finding");
    Block *sum = block_say(fact, BLOCK_PARAGRAPH, tone_of_change(finding->real, true),
                           "%s with the libraries that it calls", SIGNED(finding->real));
    size_t told = count_told(fact, finding->through.count);
    for (size_t i = 0; i < told; i++) {
        const Through *through = &finding->through.items[i];
        block_say(sum, BLOCK_PARAGRAPH, TONE_QUIET, "%s in `%s`%s%s", SIGNED(through->real),
                  through->name, *through->why ? ": " : "", through->why);
    }
    block_add_more(fact, finding->through.count - told);
}

static void add_name(Block *view, const NameNotes *notes, const Builds *builds, const char *id)
{
    block_say(view, BLOCK_HEADING, TONE_PLAIN, "`%s`%s`%s`", id ? id : "", id ? ": " : "",
              notes->name);
    Block *facts = block_add(view, BLOCK_FACTS, TONE_PLAIN);
    add_functions(facts, notes, builds);
    add_candidates(facts, notes);
    add_rules(facts, notes);
    add_verdicts(facts, notes);
    for (size_t i = 0; i < count_told(facts, notes->findings.count); i++)
        add_finding(facts, notes->findings.items[i]);
}

void report_explanation(Document *document, const Explanation *explanation, const Builds *builds,
                        const Result *result)
{
    Block *view = document->top;
    NameIndex index = index_by_name(view->scope, explanation, result);
    size_t told = 0;
    for (; told < index.names.count && told < block_room(view, SHOWN_VIEWS); told++)
        add_name(view, index.names.items[told], builds, result->id);
    if (told < index.names.count)
        block_say(view, BLOCK_FOLD, TONE_QUIET,
                  "%s more functions match; give more of the name, or --all.",
                  COUNT(index.names.count - told));
}
