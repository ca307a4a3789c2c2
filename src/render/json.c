#include "render/json.h"

#include "render/writers.h"

void json_begin_document(Text *out, const char *rules_digest)
{
    json_open(out, NULL, '{');
    json_add_integer(out, "schema", RESULT_SCHEMA);
    json_add_text(out, "version", PACKAGE_VERSION);
    json_add_text(out, "rules_digest", rules_digest);
}

void json_open_citation(Text *out, const char *key, const Citation *citation)
{
    json_open(out, key, '{');
    json_add_text(out, "name", citation->name);
    json_add_text(out, "file", citation->file);
    json_add_integer(out, "line", (int64_t)citation->line);
}

void json_add_citations(Text *out, const char *key, const Citations *citations)
{
    json_open(out, key, '[');
    for (size_t i = 0; i < citations->count; i++) {
        json_open_citation(out, NULL, citations->items[i]);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void add_rows(Text *out, const Entry *entry)
{
    json_open(out, "rows", '[');
    for (size_t i = 0; i < entry->rows.count; i++) {
        const EntryRow *row = &entry->rows.items[i];
        json_open(out, NULL, '{');
        json_add_text(out, "function", row->function);
        json_add_text(out, "file", row->file);
        json_add_count(out, "base", row->cost[BASE]);
        json_add_count(out, "candidate", row->cost[CANDIDATE]);
        json_add_integer(out, "delta", row->delta);
        json_add_count(out, "base_calls", row->calls[BASE]);
        json_add_count(out, "candidate_calls", row->calls[CANDIDATE]);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void add_excuses(Text *out, const Entry *entry)
{
    json_open(out, "excused", '[');
    for (size_t i = 0; i < entry->excuses.count; i++) {
        const Excuse *excuse = &entry->excuses.items[i];
        json_open(out, NULL, '{');
        json_add_text(out, "rule", excuse->rule->name);
        json_add_text(out, "kind", excuse->kind);
        json_add_integer(out, "amount", excuse->amount);
        json_add_text(out, "grade", grade_word(excuse->grade));
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void add_culprit(Text *out, const Culprit *culprit)
{
    if (!culprit->function) {
        json_add_null(out, "caller");
        return;
    }
    json_open(out, "caller", '{');
    json_add_text(out, "function", culprit->function);
    json_add_text(out, "library", culprit->library);
    json_add_integer(out, "calls", culprit->calls);
    json_close(out, '}');
}

void json_add_entry(Text *out, const Entry *entry)
{
    const Excuse *excuse = entry_main_excuse(entry);
    json_open(out, NULL, '{');
    json_add_text(out, "label", label_word(entry->label));
    json_add_text(out, "name", entry->name);
    json_add_text(out, "base_name", entry->base_name);
    json_add_integer(out, "delta", entry->delta);
    json_add_integer(out, "real", entry->real);
    json_add_integer(out, "noise", entry->noise);
    json_add_text(out, "match", match_word(entry->match));
    json_add_text(out, "noise_kind", excuse ? excuse->kind : NULL);
    json_add_text(out, "reason", entry->reason);
    json_add_citations(out, "rules", &entry->rules);
    add_excuses(out, entry);
    json_add_citations(out, "near_misses", &entry->near_misses);
    add_culprit(out, &entry->culprit);
    add_rows(out, entry);
    json_close(out, '}');
}

static void add_line(Text *out, const char *key, const ChangedLine *line)
{
    json_open(out, key, '{');
    json_add_text(out, "file", line->file);
    json_add_count(out, "line", (MaybeCount){line->line, line->line != 0});
    json_add_count(out, "base_line", (MaybeCount){line->base_line, line->base_line != 0});
    json_add_integer(out, "delta", line->delta);
    if (line->function)
        json_add_text(out, "function", line->function);
    if (line->is_edited)
        json_add_bool(out, "edited", true);
    if (line->callee)
        json_add_text(out, "callee", line->callee);
    if (line->text)
        json_add_text(out, "text", line->text);
    if (line->remark)
        json_add_text(out, "remark", line->remark);
    json_close(out, '}');
}

static void add_lines(Text *out, const char *key, const ChangedLines *lines)
{
    json_open(out, key, '[');
    for (size_t i = 0; i < lines->count; i++)
        add_line(out, NULL, &lines->items[i]);
    json_close(out, ']');
}

static void add_origin(Text *out, const Origin *origin)
{
    json_open(out, "origin", '{');
    json_add_text(out, "caller", origin->caller);
    json_add_text(out, "callee", origin->callee);
    json_add_integer(out, "calls", origin->calls);
    if (origin->line.file)
        add_line(out, "line", &origin->line);
    json_close(out, '}');
}

static void add_finding(Text *out, const Finding *finding)
{
    json_open(out, NULL, '{');
    json_add_text(out, "name", finding->name);
    if (finding->base_name)
        json_add_text(out, "base_name", finding->base_name);
    json_add_text(out, "file", finding->file);
    json_add_integer(out, "real", finding->real);
    json_add_integer(out, "own", finding->own);
    json_add_text(out, "why", finding->why);
    json_open(out, "through", '[');
    for (size_t i = 0; i < finding->through.count; i++) {
        json_open(out, NULL, '{');
        json_add_text(out, "name", finding->through.items[i].name);
        json_add_integer(out, "real", finding->through.items[i].real);
        json_add_integer(out, "calls", finding->through.items[i].calls);
        json_close(out, '}');
    }
    json_close(out, ']');
    if (finding->lines.count)
        add_lines(out, "lines", &finding->lines);
    if (finding->unplaced.known)
        json_add_integer(out, "unplaced", finding->unplaced.value);
    if (finding->knows_edits) {
        json_add_bool(out, "edited", finding->is_edited);
        add_lines(out, "edits", &finding->edits);
    }
    if (finding->remark)
        json_add_text(out, "remark", finding->remark);
    if (finding->origin)
        add_origin(out, finding->origin);
    json_close(out, '}');
}

static void add_cluster(Text *out, const Cluster *cluster)
{
    json_open(out, NULL, '{');
    json_add_text(out, "name", cluster->head->name);
    json_add_integer(out, "real", cluster->real);
    json_open(out, "findings", '[');
    for (size_t i = 0; i < cluster->findings.count; i++)
        json_add_text(out, NULL, cluster->findings.items[i]->name);
    json_close(out, ']');
    json_close(out, '}');
}

static void add_inputs(Text *out, const Result *result)
{
    json_open(out, "inputs", '[');
    for (size_t i = 0; i < result->inputs.count; i++) {
        const InputSummary *input = &result->inputs.items[i];
        json_open(out, NULL, '{');
        json_add_text(out, "path", input->path);
        json_add_text(out, "format", input->format);
        json_add_count(out, "total", input->total);
        json_add_integer(out, "listed", input->listed);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void add_totals(Text *out, const Result *result)
{
    const Totals *totals = &result->totals;
    if (result->status != STATUS_COMPARED) {
        json_add_null(out, "totals");
        return;
    }
    json_open(out, "totals", '{');
    json_add_count(out, "base", totals->side[BASE]);
    json_add_count(out, "candidate", totals->side[CANDIDATE]);
    json_add_integer(out, "delta", totals->delta);
    json_add_integer(out, "real", totals->real);
    json_add_integer(out, "noise", totals->noise);
    json_add_integer(out, "unlisted", totals->unlisted);
    json_add_integer(out, "slower", totals->slower);
    json_add_integer(out, "faster", totals->faster);
    json_add_integer(out, "renamed", totals->renamed);
    json_add_integer(out, "presumed", totals->presumed);
    json_close(out, '}');
}

static void add_runs(Text *out, const Result *result)
{
    const RunsSummary *runs = &result->runs;
    json_open(out, "runs", '{');
    json_add_integer(out, "base", (int64_t)runs->count[BASE]);
    json_add_integer(out, "candidate", (int64_t)runs->count[CANDIDATE]);
    json_add_integer(out, "resolution", result_resolution(result));
    json_add_bool(out, "needs_more", result_needs_runs(result));
    json_add_integer(out, "low", result_interval(result).low);
    json_add_integer(out, "high", result_interval(result).high);
    json_add_count(out, "wanted",
                   (MaybeCount){(int64_t)runs->wanted, runs->wanted && result_needs_runs(result)});
    json_add_text(out, "varies_most", runs->unsteady.count ? runs->unsteady.items[0].key : NULL);
    json_close(out, '}');
}

static void add_gate(Text *out, const Result *result)
{
    if (!result->gate.is_on) {
        json_add_null(out, "gate");
        return;
    }
    json_open(out, "gate", '{');
    json_add_integer(out, "judged", result_judged(result));
    json_add_text(out, "verdict", gate_verdict_word(result_gate_verdict(result)));
    json_add_bool(out, "passed", !result_failed_gate(result));
    Strings remarks = result_gate_remarks(result);
    json_add_texts(out, "reasons", &remarks);
    json_close(out, '}');
}

static void add_head(Text *out, const Result *result)
{
    json_begin_document(out, result->rules_digest);
    if (result->id) {
        json_add_text(out, "id", result->id);
        json_add_text(out, "status", status_word(result->status));
    }
    if (result->base_id)
        json_add_text(out, "base_id", result->base_id);
    if (result->error)
        json_add_text(out, "error", result->error);
    json_add_text(out, "event", result->event);
    add_inputs(out, result);
    add_totals(out, result);
    if (result->runs.count[BASE])
        add_runs(out, result);
    if (result->drift.known)
        json_add_integer(out, "drift", result->drift.value);
    add_gate(out, result);
    const Finding *cause = result_cause(result);
    json_add_text(out, "cause", cause ? cause->name : NULL);
    if (result->meta)
        json_add_written(out, "meta", result->meta);
}

/* The last byte stays behind, since it tells whether a comma is due. */
static void drain_some(Text *out, Drain drain)
{
    enum { DRAIN_BYTES = 65536 };
    if (!drain.write || out->length < DRAIN_BYTES)
        return;
    out->length--;
    drain.write(drain.context, out);
    char last = out->data[out->length];
    text_clear(out);
    text_add_bytes(out, &last, 1);
}

void json_write(Text *out, const Result *result, Drain drain)
{
    FOR_EACH_EVENT (event, result) {
        add_head(out, event);
        json_open(out, "clusters", '[');
        for (size_t i = 0; i < event->clusters.count; i++) {
            add_cluster(out, &event->clusters.items[i]);
            drain_some(out, drain);
        }
        json_close(out, ']');
        json_open(out, "findings", '[');
        for (size_t i = 0; i < event->findings.count; i++) {
            add_finding(out, &event->findings.items[i]);
            drain_some(out, drain);
        }
        json_close(out, ']');
        json_open(out, "entries", '[');
        for (size_t i = 0; i < event->entries.count; i++) {
            json_add_entry(out, &event->entries.items[i]);
            drain_some(out, drain);
        }
        json_close(out, ']');
        json_add_texts(out, "warnings", &event->warnings);
        json_end_document(out);
    }
}
