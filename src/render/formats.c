#include "render/formats.h"

#include "base/spelling.h"
#include "render/writers.h"
#include "report/results.h"
#include "report/verdict.h"

enum { GITHUB_COMMENT_BYTES = 65536 };

/* The first is the default. */
static const Format formats[] = {
    {"text", .medium = MEDIUM_TERMINAL, .write_document = text_write,
     .serves = SERVES_BATCH | SERVES_FOLLOW | SERVES_RULES | SERVES_FILES},
    {"json", .write_result = json_write, .opening = "{\"schema\":",
     .serves = SERVES_BATCH | SERVES_FOLLOW | SERVES_RULES, .is_json = true},
    {"markdown", .medium = MEDIUM_COMMENT, .write_document = markdown_write,
     .most_bytes = GITHUB_COMMENT_BYTES, .opening = MARKDOWN_MARKER},
    {"annotate", .write_result = annotate_write, .lacks = LACKS_LONE_SIDES},
    {"csv", .write_result = csv_write, .header = CSV_HEADER, .opening = "scenario,label,",
     .serves = SERVES_BATCH, .lacks = LACKS_LONE_SIDES | LACKS_RUNS_WITHOUT_ROWS},
    {"html", .medium = MEDIUM_PAGE, .write_document = html_write, .opening = HTML_DOCTYPE,
     .serves = SERVES_BATCH | SERVES_FOLLOW, .needs_stacks = true, .takes_lines = true},
    {"github", .medium = MEDIUM_MARGIN, .write_document = github_write, .needs_lines = true},
    {"folded", .write_result = folded_write, .lacks = LACKS_LONE_SIDES | LACKS_RUNS,
     .needs_stacks = true},
};

const Format *format_named(Scope *scope, const char *name)
{
    Nearest nearest = {.typed = name};
    Strings all = {0};
    for (size_t i = 0; i < LENGTH_OF(formats); i++) {
        if (!name || string_equal(name, formats[i].name))
            return &formats[i];
        nearest_offer(&nearest, formats[i].name);
        VEC_PUSH(scope, all, formats[i].name);
    }
    if (!*name)
        scope_fail(scope, "give a format: %s", strings_join(scope, &all, ", "));
    scope_fail(scope, "unknown format '%s'; did you mean '%s'? There are: %s", name, nearest.best,
               strings_join(scope, &all, ", "));
}

Document *format_new_document(Scope *scope, const Format *format, const Style *style)
{
    return document_new(scope, room_new(format->medium, style->shows_all));
}

/* Builds the document again with less room, until it fits. */
static void write_fitted(Text *out, const Results *results, const Format *format,
                         const Style *style)
{
    Room room = room_new(format->medium, style->shows_all);
    room.source_url = style->source_url;
    size_t start = out->length;
    do {
        out->length = start;
        Scope *scratch = scope_child(out->scope);
        Document *document = document_new(scratch, room);
        report_results(document, results);
        format->write_document(out, document, style);
        scope_free(scratch);
    } while (format->most_bytes && out->length - start > format->most_bytes &&
             room_shrink(&room, results->count));
}

void render_results(Text *out, const Results *results, const Format *format, const Style *style,
                    Drain drain)
{
    if (format->write_document) {
        write_fitted(out, results, format, style);
        return;
    }
    text_add(out, format->header ? format->header : "");
    for (size_t i = 0; i < results->count; i++)
        format->write_result(out, results->items[i], drain);
}

void render_batch_item(Text *out, const Result *result, const Format *format, const Style *style)
{
    if (format->write_result) {
        format->write_result(out, result, (Drain){0});
    } else if (format->medium == MEDIUM_TERMINAL) {
        Document *document = format_new_document(out->scope, format, style);
        report_batch_item(document, result);
        format->write_document(out, document, style);
    }
}

bool render_is_report(const char *start)
{
    for (size_t i = 0; i < LENGTH_OF(formats); i++)
        if (formats[i].opening && string_starts(start, formats[i].opening))
            return true;
    /* As text, a batch starts with a verdict and a suite with a count. */
    for (Verdict verdict = 0; verdict < VERDICTS; verdict++)
        if (string_starts(start, verdict_words(verdict)) &&
            string_starts(start + strlen(verdict_words(verdict)), "  "))
            return true;
    return string_starts(start + strspn(start, "0123456789,"), " scenario");
}
