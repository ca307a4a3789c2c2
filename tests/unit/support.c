#include "support.h"

#include <stdlib.h>

#include "../books.h"
#include "../texts.h"

typedef struct {
    const char *cost; /* As sketched. */
    const char *file;
    const char *name;
} Sketched;

static bool row_next(char **rest, Sketched *row)
{
    char *text = strsep(rest, ";");
    if (!text || !*(text = string_trim(text)))
        return false;
    row->cost = text;
    row->name = text + strcspn(text, " >") + 1;
    char *bar = strchr(row->name, '|');
    row->file = bar ? string_slice(scope, row->name, (size_t)(bar - row->name)) : UNKNOWN_FILE;
    row->name = bar ? bar + 1 : row->name;
    return true;
}

const char *profile(const char *sketch)
{
    Text text = {.scope = scope};
    text_add(&text, "events: Ir\n");
    char *rest = string_slice(scope, sketch, strlen(sketch));
    for (Sketched row; row_next(&rest, &row);) {
        char *end;
        long long first = strtoll(row.cost, &end, 10);
        if (*end == '*') {
            text_addf(&text, "cfi=%s\ncfn=%s\ncalls=%lld 1\n1 %lld\n", row.file, row.name, first,
                      strtoll(end + 1, NULL, 10));
            continue;
        }
        text_addf(&text, "fl=%s\nfn=%s\n1 %lld\n", row.file, row.name, first);
        while (*end == '+')
            text_addf(&text, "+1 %lld\n", strtoll(end + 1, &end, 10));
    }
    return text.data;
}

static const char *listing(const char *header, const char *sketch, int64_t total)
{
    Text rows = {.scope = scope};
    char *rest = string_slice(scope, sketch, strlen(sketch));
    for (Sketched row; row_next(&rest, &row);) {
        total += strtoll(row.cost, NULL, 10);
        text_addf(&rows, "%s  %s:%s\n", COUNT(strtoll(row.cost, NULL, 10)), row.file, row.name);
    }
    return string_format(scope, "%s\nEvents shown: Ir\n%s  PROGRAM TOTALS\n\nIr  file:function\n%s",
                         header, COUNT(total), text_string(&rows));
}

const char *diff(const char *sketch)
{
    return listing("Files compared: a; b", sketch, 0);
}

const char *table(const char *sketch, int64_t cut_off)
{
    return listing("Profile data file 'a'", sketch, cut_off);
}

static const Result *compare(const char *base, const char *candidate)
{
    RuleSet *rules = ruleset_new(scope_child(scope));
    ruleset_add_builtins(rules);
    ruleset_add_text(rules, "extra.rules", extra_rules);
    ck_assert_msg(!rules->problems.count, "%s",
                  rules->problems.count ? rules->problems.items[0].message : "");
    ruleset_seal(rules);
    Settings settings = {rules, .infers = infers, .jobs = 1};
    ck_assert(!presume || limit_parse(presume, &settings.presume));
    return texts_compare(scope, &settings, base, candidate);
}

const Result *sift(const char *base, const char *candidate)
{
    const Result *result = compare(base, candidate);
    ck_assert_msg(!result->error, "%s", result->error);
    ck_assert_msg(!books_fault(result), "%s", books_fault(result));
    return result;
}

const char *refusal(const char *base, const char *candidate)
{
    const Result *result = compare(base, candidate);
    ck_assert_msg(result->error, "the input was not refused");
    return result->error;
}

static bool holds(const Entry *entry, const char *function)
{
    for (size_t i = 0; i < entry->rows.count; i++)
        if (string_equal(entry->rows.items[i].function, function))
            return true;
    return false;
}

const Entry *entry_of(const Result *result, const char *function)
{
    for (size_t i = 0; i < result->entries.count; i++)
        if (holds(&result->entries.items[i], function))
            return &result->entries.items[i];
    return NULL;
}

bool are_joined(const Result *result, const char *a, const char *b)
{
    for (size_t i = 0; i < result->entries.count; i++)
        if (holds(&result->entries.items[i], a) && holds(&result->entries.items[i], b))
            return true;
    return false;
}

static int64_t sum_of(const Result *result, const char *function, bool of_noise)
{
    int64_t sum = 0;
    for (size_t i = 0; i < result->entries.count; i++)
        if (holds(&result->entries.items[i], function))
            sum += of_noise ? result->entries.items[i].noise : result->entries.items[i].real;
    return sum;
}

int64_t real_of(const Result *result, const char *function)
{
    return sum_of(result, function, false);
}

int64_t noise_of(const Result *result, const char *function)
{
    return sum_of(result, function, true);
}

void cluster_singly(Result *result)
{
    result->clusters = (Clusters){0};
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        Cluster cluster = {finding->real, finding, .lead = finding};
        VEC_PUSH(scope, cluster.findings, finding);
        VEC_PUSH(scope, result->clusters, cluster);
    }
}
