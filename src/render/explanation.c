#include "render/explanation.h"

#include "render/json.h"
#include "render/terminal.h"
#include "report/dossier.h"

enum { NAMES_TOLD = 5, ITEMS_TOLD = 8, MARGIN = 14, INDENT = MARGIN + 2 };

static size_t count_told(const Pen *pen, size_t count)
{
    return pen->style->shows_all || count <= ITEMS_TOLD ? count : ITEMS_TOLD;
}

static void write_untold(Pen *pen, size_t count)
{
    if (count > count_told(pen, count))
        pen_say(pen, MARGIN, INK_DIM, "%s more; see --all", COUNT(count - ITEMS_TOLD));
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
    bool has_file = !string_equal(function->file, UNKNOWN_FILE);
    pen_say(pen, MARGIN, INK_PLAIN, "%s%s%s%s",
            builds->is_diff ? SIGNED(side_signed(function->side, function->cost))
                            : COUNT(function->cost),
            calls, has_file ? ", in " : "", has_file ? function->file : "");
    Strings spellings = function_spellings(scope, function);
    for (size_t i = 0; i < count_told(pen, spellings.count); i++)
        if (spellings.count > 1 || !string_equal(spellings.items[i], function->name))
            pen_say(pen, MARGIN, INK_DIM, "read as %s", spellings.items[i]);
    write_untold(pen, spellings.count);
    if (function->rewrites->count)
        pen_say(pen, MARGIN, INK_DIM, "normalised as %s", function->key);
    for (size_t i = 0; i < function->rewrites->count; i++)
        pen_say(pen, MARGIN, INK_DIM, "rewritten by %s (%s:%zu)",
                function->rewrites->items[i]->name, function->rewrites->items[i]->file,
                function->rewrites->items[i]->line);
}

static void write_functions(Pen *pen, const Dossier *dossier, const Builds *builds)
{
    for (Side side = BASE; side < SIDES; side++)
        for (size_t i = 0; i < count_told(pen, dossier->functions.count); i++)
            if (dossier->functions.items[i]->side == side)
                write_function(pen, dossier->functions.items[i], builds);
    write_untold(pen, dossier->functions.count);
}

static void write_candidates(Pen *pen, const Dossier *dossier)
{
    size_t left = count_told(pen, dossier->candidates.count);
    write_label(pen, "Pairing");
    for (int winners = 1; winners >= 0; winners--) {
        for (size_t i = 0; left && i < dossier->candidates.count; i++) {
            const ExplanationCandidate *candidate = dossier->candidates.items[i];
            if (string_equal(candidate->outcome, "won") != winners)
                continue;
            left--;
            pen_say(pen, MARGIN, INK_PLAIN, "%s",
                    candidate->name == dossier->name ? candidate->other : candidate->name);
            pen_say(pen, INDENT, winners ? INK_GREEN : INK_DIM, "%s (%s): %s", candidate->outcome,
                    candidate->stage, candidate->evidence);
        }
    }
    if (!dossier->candidates.count)
        pen_say(pen, MARGIN, INK_PLAIN, "no function of another name was a candidate");
    write_untold(pen, dossier->candidates.count);
}

static void write_rule(Pen *pen, const ExplanationRule *rule)
{
    pen_say(pen, MARGIN, INK_PLAIN, "%s %s (%s:%zu) %s", rule->kind, rule->rule->name,
            rule->rule->file, rule->rule->line, rule->outcome);
    const char *details[][2] = {
        {"evidence", rule->evidence}, {"limit", rule->limit}, {"why", rule->rule->why}};
    for (size_t i = 0; i < LENGTH_OF(details); i++)
        if (*details[i][1])
            pen_say(pen, INDENT, INK_DIM, "%s: %s", details[i][0], details[i][1]);
}

static void write_rules(Pen *pen, const Dossier *dossier)
{
    size_t count = dossier->rules.count;
    write_label(pen, "Rules");
    for (size_t i = 0; i < count_told(pen, count); i++)
        write_rule(pen, dossier->rules.items[i]);
    write_untold(pen, count);
    /* An entry cites the rules that excused it first, and then those that paired it. */
    for (size_t i = 0; i < count_told(pen, dossier->entries.count); i++) {
        const Entry *entry = dossier->entries.items[i];
        for (size_t j = entry->excuses.count; entry->match == MATCH_RULE && j < entry->rules.count;
             j++, count++)
            pen_say(pen, MARGIN, INK_PLAIN, "%s (%s:%zu)", entry->rules.items[j]->name,
                    entry->rules.items[j]->file, entry->rules.items[j]->line);
    }
    if (!count)
        pen_say(pen, MARGIN, INK_PLAIN, "no rule decided anything");
}

static void write_verdicts(Pen *pen, const Dossier *dossier)
{
    write_label(pen, "Verdict");
    for (size_t i = 0; i < count_told(pen, dossier->entries.count); i++) {
        const Entry *entry = dossier->entries.items[i];
        pen_say(pen, MARGIN, ink_of_change(entry->real), "%s: %s real, %s noise",
                label_word(entry->label), SIGNED(entry->real), SIGNED(entry->noise));
        pen_say(pen, INDENT, INK_DIM, "%s", entry->reason);
    }
    write_untold(pen, dossier->entries.count);
    if (!dossier->entries.count)
        pen_say(pen, MARGIN, INK_PLAIN, "no certain change in its own cost");
}

static void write_finding(Pen *pen, const Finding *finding)
{
    write_label(pen, "Finding");
    pen_say(pen, MARGIN, ink_of_change(finding->real), "%s with the libraries that it calls",
            SIGNED(finding->real));
    for (size_t i = 0; i < count_told(pen, finding->through.count); i++) {
        const Through *through = &finding->through.items[i];
        pen_say(pen, INDENT, INK_DIM, "%s in %s%s%s", SIGNED(through->real), through->name,
                *through->why ? ": " : "", through->why);
    }
    write_untold(pen, finding->through.count);
}

static void write_dossier(Pen *pen, const Dossier *dossier, const Builds *builds, const char *id)
{
    if (pen->out->length)
        pen_end_line(pen);
    pen_say(pen, 0, INK_BOLD, "%s%s%s", id ? id : "", id ? ": " : "", dossier->name);
    write_functions(pen, dossier, builds);
    write_candidates(pen, dossier);
    write_rules(pen, dossier);
    write_verdicts(pen, dossier);
    for (size_t i = 0; i < count_told(pen, dossier->findings.count); i++)
        write_finding(pen, dossier->findings.items[i]);
}

void render_explanation(Text *out, const Explanation *explanation, const Builds *builds,
                        const Result *result, const Style *style)
{
    Pen pen = {.out = out, .style = style};
    Dossiers dossiers = dossiers_of(out->scope, explanation, result);
    size_t count = dossiers.names.count;
    size_t told = style->shows_all || count <= NAMES_TOLD ? count : NAMES_TOLD;
    for (size_t i = 0; i < told; i++)
        write_dossier(&pen, dossiers.names.items[i], builds, result->id);
    if (told < count) {
        pen_end_line(&pen);
        pen_say(&pen, 0, INK_DIM, "%s more functions match; give more of the name, or --all.",
                COUNT(count - told));
    }
}

static json_t *json_function(Scope *scope, const Function *function, const Builds *builds)
{
    Strings spellings = function_spellings(scope, function);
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
    Dossiers dossiers = dossiers_of(out->scope, explanation, result);
    for (size_t i = 0; i < dossiers.entries.count; i++)
        json_array_append_new(json_object_get(document, "entries"),
                              json_entry(dossiers.entries.items[i]));
    json_write_line(out, document);
}
