#include "render/explanation.h"

#include "render/json.h"
#include "render/terminal.h"
#include "report/explain_by_name.h"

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

static void add_function(Text *out, const Function *function, const Builds *builds)
{
    Strings spellings = function_spellings(out->scope, function);
    json_open(out, NULL, '{');
    json_add_text(out, "name", function->name);
    json_add_text(out, "side", side_word(function->side));
    json_add_texts(out, "read_as", &spellings);
    json_add_text(out, "normalised", function->key);
    json_add_text(out, "file", function->file);
    json_add_integer(out, "cost", function->cost);
    json_add_count(out, "calls", (MaybeCount){function->calls, builds->has_graph});
    json_add_citations(out, "rewrites", function->rewrites);
    json_close(out, '}');
}

static void add_candidate(Text *out, const ExplanationCandidate *candidate)
{
    json_open(out, NULL, '{');
    json_add_text(out, "function", candidate->name);
    json_add_text(out, "candidate", candidate->other);
    json_add_text(out, "stage", candidate->stage);
    json_add_text(out, "outcome", candidate->outcome);
    json_add_text(out, "evidence", candidate->evidence);
    json_close(out, '}');
}

static void add_rule(Text *out, const ExplanationRule *rule)
{
    json_open_citation(out, NULL, rule->rule);
    json_add_text(out, "function", rule->name);
    json_add_text(out, "kind", rule->kind);
    json_add_text(out, "outcome", rule->outcome);
    json_add_text(out, "evidence", rule->evidence);
    json_add_text(out, "limit", rule->limit);
    json_close(out, '}');
}

void render_explanation_json(Text *out, const Explanation *explanation, const Builds *builds,
                             const Result *result)
{
    json_begin_document(out, result->rules_digest);
    json_add_text(out, "id", result->id);
    json_add_text(out, "query", explanation->query);
    json_open(out, "functions", '[');
    for (size_t i = 0; i < explanation->functions.count; i++)
        add_function(out, explanation->functions.items[i], builds);
    json_close(out, ']');
    json_open(out, "candidates", '[');
    for (size_t i = 0; i < explanation->candidates.count; i++)
        add_candidate(out, &explanation->candidates.items[i]);
    json_close(out, ']');
    json_open(out, "rules", '[');
    for (size_t i = 0; i < explanation->rules.count; i++)
        add_rule(out, &explanation->rules.items[i]);
    json_close(out, ']');
    json_open(out, "entries", '[');
    Dossiers dossiers = dossiers_of(out->scope, explanation, result);
    for (size_t i = 0; i < dossiers.entries.count; i++)
        json_add_entry(out, dossiers.entries.items[i]);
    json_close(out, ']');
    json_end_document(out);
}
