#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

#include "../books.h"
#include "../texts.h"
#include "render/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void settings_load(Scope *scope, void *context)
{
    RuleSet *rules = ruleset_new(scope);
    ruleset_add_builtins(rules);
    ruleset_seal(rules);
    *(Settings *)context =
        (Settings){rules, .infers = true, .jobs = 1, .gates.above = {1000, false, true}};
}

const Settings *fuzz_settings(void)
{
    static Settings settings;
    static Scope *scope;
    if (!scope && !scope_try(scope = scope_new(), settings_load, &settings))
        abort();
    return &settings;
}

void fuzz_check(Scope *scope, const Result *result)
{
    assert(result);
    const char *fault = NULL;
    FOR_EACH_EVENT (event, result)
        fault = fault ? fault : books_fault(event);
    if (fault) {
        fprintf(stderr, "the books do not balance: %s\n", fault);
        abort();
    }
    Text out = {.scope = scope};
    Results results = {&result, 1, 1};
    static const char *const formats[] = {"text",     "json", "annotate", "csv",
                                          "markdown", "html", "github"};
    Style style = {.width = 60, .shows_all = result->entries.count % 2};
    for (size_t i = 0; i < LENGTH_OF(formats); i++)
        render_results(&out, &results, format_named(scope, formats[i]), &style, (Drain){0});
    if (strpbrk(out.data, "\x1b\x07\r"))
        abort();
}

void fuzz_compare(Scope *scope, const Settings *settings, const char *base, const char *candidate)
{
    fuzz_check(scope, texts_compare(scope, settings, base, candidate));
}

void fuzz_compare_halves(Scope *scope, char *bytes, const char *header)
{
    const char *base = strsep(&bytes, "\f");
    fuzz_compare(scope, fuzz_settings(), string_format(scope, "%s%s", header, base),
                 bytes ? string_format(scope, "%s%s", header, bytes) : NULL);
}

typedef struct {
    const uint8_t *data;
    size_t size;
} Input;

static void run_one(Scope *scope, void *context)
{
    const Input *input = context;
    fuzz_one(scope, string_slice(scope, (const char *)input->data, input->size), input->size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Scope *scope = scope_new();
    scope_try(scope, run_one, &(Input){data, size});
    scope_free(scope);
    return 0;
}
