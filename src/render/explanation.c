#include "render/explanation.h"

#include <stdlib.h>

#include "base/table.h"
#include "render/json.h"
#include "render/terminal.h"
#include "report/renames.h"

enum { NAMES_TOLD = 5, CANDIDATES_TOLD = 8, MARGIN = 14 };

static bool entry_holds(const Entry *entry, const Function *function)
{
    for (size_t i = 0; i < entry->rows.count; i++)
        for (size_t j = 0; j < function->row_count; j++)
            if (string_equal(entry->rows.items[i].function, function->rows[j].spelled) &&
                string_equal(entry->rows.items[i].file, function->rows[j].file))
                return true;
    return false;
}

/* Of the functions with this name, or of all if it is NULL. */
static Entries entries_of(Scope *scope, const Explanation *explanation, const Result *result,
                          const char *name)
{
    Entries entries = {0};
    for (size_t i = 0; i < result->entries.count; i++) {
        bool holds = false;
        for (size_t j = 0; !holds && j < explanation->functions.count; j++)
            holds = (!name || explanation->functions.items[j]->name == name) &&
                    entry_holds(&result->entries.items[i], explanation->functions.items[j]);
        if (holds)
            VEC_PUSH(scope, entries, &result->entries.items[i]);
    }
    return entries;
}

static Strings spellings_of(Scope *scope, const Function *function)
{
    Strings spellings = {0};
    for (size_t i = 0; i < function->row_count; i++)
        strings_add_once(scope, &spellings, function->rows[i].spelled);
    return spellings;
}

static void write_label(Pen *pen, const char *label)
{
    pen_tab(pen, 2, 0);
    pen_write(pen, INK_BOLD, label);
}

static void write_function(Pen *pen, const Function *function, const Builds *builds)
{
    Scope *scope = pen->out->scope;
    write_label(pen, builds->is_diff ? "Change" : function->side == BASE ? "Base" : "Candidate");
    const char *calls = builds->has_graph
                            ? string_format(scope, " over %s call%s", COUNT(function->calls),
                                            PLURAL(function->calls))
                            : "";
    pen_say(pen, MARGIN, INK_PLAIN, "%s%s, in %s",
            builds->is_diff ? SIGNED(side_signed(function->side, function->cost))
                            : COUNT(function->cost),
            calls, function->file);
    Strings spellings = spellings_of(scope, function);
    for (size_t i = 0; i < spellings.count; i++)
        pen_say(pen, MARGIN, INK_DIM, "read as %s", spellings.items[i]);
    pen_say(pen, MARGIN, INK_DIM, "normalised as %s", function->key);
    for (size_t i = 0; i < function->rewrites->count; i++)
        pen_say(pen, MARGIN, INK_DIM, "rewritten by %s (%s:%zu)",
                function->rewrites->items[i]->name, function->rewrites->items[i]->file,
                function->rewrites->items[i]->line);
}

static void write_candidates(Pen *pen, const Explanation *explanation, const char *name)
{
    size_t count = 0;
    write_label(pen, "Pairing");
    for (int winners = 1; winners >= 0; winners--) {
        for (size_t i = explanation->candidates.count; i-- > 0;) {
            const ExplanationCandidate *candidate = &explanation->candidates.items[i];
            if ((candidate->name != name && candidate->other != name) ||
                string_equal(candidate->outcome, "won") != winners ||
                (++count > CANDIDATES_TOLD && !pen->style->shows_all))
                continue;
            pen_say(pen, MARGIN, INK_PLAIN, "%s",
                    candidate->name == name ? candidate->other : candidate->name);
            pen_say(pen, MARGIN + 2, winners ? INK_GREEN : INK_DIM, "%s (%s): %s",
                    candidate->outcome, candidate->stage, candidate->evidence);
        }
    }
    if (!count)
        pen_say(pen, MARGIN, INK_PLAIN, "no function of another name was a candidate");
    if (count > CANDIDATES_TOLD && !pen->style->shows_all)
        pen_say(pen, MARGIN, INK_DIM, "%s more; see --all", COUNT(count - CANDIDATES_TOLD));
}

static void write_rules(Pen *pen, const Explanation *explanation, const char *name,
                        const Entries *entries)
{
    size_t count = 0;
    write_label(pen, "Rules");
    for (size_t i = 0; i < explanation->rules.count; i++) {
        const ExplanationRule *rule = &explanation->rules.items[i];
        if (rule->name != name)
            continue;
        count++;
        pen_say(pen, MARGIN, INK_PLAIN, "%s %s (%s:%zu) %s", rule->kind, rule->rule->name,
                rule->rule->file, rule->rule->line, rule->outcome);
        const char *details[][2] = {
            {"evidence", rule->evidence}, {"limit", rule->limit}, {"why", rule->rule->why}};
        for (size_t j = 0; j < LENGTH_OF(details); j++)
            if (*details[j][1])
                pen_say(pen, MARGIN + 2, INK_DIM, "%s: %s", details[j][0], details[j][1]);
    }
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = entries->items[i];
        for (size_t j = entry->excuses.count; entry->match == MATCH_RULE && j < entry->rules.count;
             j++, count++)
            pen_say(pen, MARGIN, INK_PLAIN, "%s (%s:%zu)", entry->rules.items[j]->name,
                    entry->rules.items[j]->file, entry->rules.items[j]->line);
    }
    if (!count)
        pen_say(pen, MARGIN, INK_PLAIN, "no noise or real rule matched");
}

static void write_name(Pen *pen, const Explanation *explanation, const Builds *builds,
                       const Result *result, const char *name)
{
    if (pen->out->length)
        pen_end_line(pen);
    pen_say(pen, 0, INK_BOLD, "%s%s%s", result->id ? result->id : "", result->id ? ": " : "", name);
    for (size_t i = 0; i < explanation->functions.count; i++)
        if (explanation->functions.items[i]->name == name)
            write_function(pen, explanation->functions.items[i], builds);
    Entries entries = entries_of(pen->out->scope, explanation, result, name);
    write_candidates(pen, explanation, name);
    write_rules(pen, explanation, name, &entries);
    write_label(pen, "Verdict");
    for (size_t i = 0; i < entries.count; i++) {
        const Entry *entry = entries.items[i];
        pen_say(pen, MARGIN, ink_of_change(entry->real), "%s: %s real, %s noise",
                label_word(entry->label), SIGNED(entry->real), SIGNED(entry->noise));
        pen_say(pen, MARGIN + 2, INK_DIM, "%s", entry->reason);
    }
    if (!entries.count)
        pen_say(pen, MARGIN, INK_PLAIN, "no certain change");
}

static int cost_order(const void *left, const void *right)
{
    const Function *a = *(const Function *const *)left;
    const Function *b = *(const Function *const *)right;
    return a->cost != b->cost   ? ORDER(b->cost, a->cost)
           : a->side != b->side ? ORDER(a->side, b->side)
                                : strcmp(a->name, b->name);
}

void render_explanation(Text *out, const Explanation *explanation, const Builds *builds,
                        const Result *result, const Style *style)
{
    Pen pen = {out, style, 0};
    VEC(const Function *) functions = {0};
    for (size_t i = 0; i < explanation->functions.count; i++)
        VEC_PUSH(out->scope, functions, explanation->functions.items[i]);
    VEC_SORT(functions, cost_order);
    Table told = {.scope = out->scope};
    for (size_t i = 0; i < functions.count; i++)
        if (!table_put_string(&told, functions.items[i]->name)->number++ &&
            (style->shows_all || table_count(&told) <= NAMES_TOLD))
            write_name(&pen, explanation, builds, result, functions.items[i]->name);
    if (!style->shows_all && table_count(&told) > NAMES_TOLD) {
        pen_end_line(&pen);
        pen_say(&pen, 0, INK_DIM, "%s more functions match; give more of the name, or --all.",
                COUNT(table_count(&told) - NAMES_TOLD));
    }
}

static json_t *json_function(Scope *scope, const Function *function, const Builds *builds)
{
    Strings spellings = spellings_of(scope, function);
    json_t *rewrites = json_array();
    for (size_t i = 0; i < function->rewrites->count; i++)
        json_array_append_new(rewrites, json_citation(function->rewrites->items[i]));
    return json_pack(
        "{sosssosososIsoso}", "name", json_text(function->name), "side", side_word(function->side),
        "read_as", json_texts(&spellings), "normalised", json_text(function->key), "file",
        json_text(function->file), "cost", (json_int_t)function->cost, "calls",
        json_count((MaybeCount){function->calls, builds->has_graph}), "rewrites", rewrites);
}

void render_explanation_json(Text *out, const Explanation *explanation, const Builds *builds,
                             const Result *result)
{
    json_use(out->scope);
    json_t *document = json_document(result->rules_digest);
    json_object_update(document, json_pack("{sosos[]s[]s[]s[]}", "id", json_text(result->id),
                                           "query", json_text(explanation->query), "functions",
                                           "candidates", "rules", "entries"));
    for (size_t i = 0; i < explanation->functions.count; i++)
        json_array_append_new(json_object_get(document, "functions"),
                              json_function(out->scope, explanation->functions.items[i], builds));
    for (size_t i = 0; i < explanation->candidates.count; i++) {
        const ExplanationCandidate *candidate = &explanation->candidates.items[i];
        json_array_append_new(json_object_get(document, "candidates"),
                              json_pack("{sosossssso}", "function", json_text(candidate->name),
                                        "candidate", json_text(candidate->other), "stage",
                                        candidate->stage, "outcome", candidate->outcome, "evidence",
                                        json_text(candidate->evidence)));
    }
    for (size_t i = 0; i < explanation->rules.count; i++) {
        const ExplanationRule *rule = &explanation->rules.items[i];
        json_t *object = json_citation(rule->rule);
        json_object_update(object,
                           json_pack("{sosssososo}", "function", json_text(rule->name), "kind",
                                     rule->kind, "outcome", json_text(rule->outcome), "evidence",
                                     json_text(rule->evidence), "limit", json_text(rule->limit)));
        json_array_append_new(json_object_get(document, "rules"), object);
    }
    Entries entries = entries_of(out->scope, explanation, result, NULL);
    for (size_t i = 0; i < entries.count; i++)
        json_array_append_new(json_object_get(document, "entries"), json_entry(entries.items[i]));
    json_write_line(out, document);
}
