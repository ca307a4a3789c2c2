#include "render/formats.h"

#include "render/folded.h"
#include "render/github.h"
#include "report/verdict.h"

void render_results(Text *out, const Results *results, Format format, const Style *style,
                    Drain drain)
{
    switch (format) {
    case FORMAT_TEXT:
        if (results->items[0]->id)
            render_text_suite(out, results, style);
        else
            render_text(out, results->items[0], style);
        break;
    case FORMAT_JSON:
        for (size_t i = 0; i < results->count; i++)
            render_json_drained(out, results->items[i], drain);
        break;
    case FORMAT_MARKDOWN:
        render_markdown(out, results);
        break;
    case FORMAT_ANNOTATE:
        for (size_t i = 0; i < results->count; i++)
            render_annotate(out, results->items[i]);
        break;
    case FORMAT_CSV:
        render_csv_header(out);
        for (size_t i = 0; i < results->count; i++)
            render_csv(out, results->items[i]);
        break;
    case FORMAT_HTML:
        render_html(out, results);
        break;
    case FORMAT_FOLDED:
        for (size_t i = 0; i < results->count; i++)
            render_folded(out, results->items[i]);
        break;
    case FORMAT_GITHUB:
        render_github(out, results);
        break;
    }
}

void render_batch_item(Text *out, const Result *result, Format format, const Style *style)
{
    if (format == FORMAT_JSON)
        render_json(out, result);
    else if (format == FORMAT_CSV)
        render_csv(out, result);
    else if (format == FORMAT_TEXT)
        render_text_line(out, result, style);
    if (format == FORMAT_TEXT && style->shows_all && result->status == STATUS_COMPARED) {
        render_text(out, result, style);
        text_add(out, "\n");
    }
}

bool render_is_report(const char *start)
{
    static const char *const openings[] = {"{\"schema\":", "<!-- symsift -->", "<!DOCTYPE html>",
                                           "scenario,label,"};
    for (size_t i = 0; i < LENGTH_OF(openings); i++)
        if (string_starts(start, openings[i]))
            return true;
    for (Verdict verdict = 0; verdict < VERDICTS; verdict++)
        if (string_starts(start, verdict_words(verdict)) &&
            string_starts(start + strlen(verdict_words(verdict)), "  "))
            return true;
    return string_starts(start + strspn(start, "0123456789,"), " scenario");
}
