#include "rules/pattern.h"

#include <stdatomic.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/limits.h"

enum { GROUPS = 10, MATCH_HEAP_KIB = 65536 };

typedef struct Regex {
    Prefilter prefilter;
    atomic_flag is_claimed; /* By the thread that writes the prefilter. */
    atomic_bool has_prefilter;
    pcre2_code *_Atomic code;
} Regex;

struct Matcher {
    Scope *scope;
    pcre2_match_data *data;
    pcre2_match_context *context;
};

static void regex_release(void *regex)
{
    pcre2_code_free(((Regex *)regex)->code);
}

void pattern_make_regex(Scope *scope, Pattern *pattern)
{
    pattern->regex = NEW(scope, Regex, 1);
    atomic_flag_clear(&pattern->regex->is_claimed);
    scope_defer(scope, regex_release, pattern->regex);
}

/* A thread that comes while another is writing the regex's own gets one in `spare`. */
static const Prefilter *prefilter_get(const Pattern *pattern, Prefilter *spare)
{
    Regex *regex = pattern->regex;
    if (regex->has_prefilter)
        return &regex->prefilter;
    *spare = prefilter_of(pattern->text);
    if (!atomic_flag_test_and_set(&regex->is_claimed)) {
        regex->prefilter = *spare;
        regex->has_prefilter = true;
    }
    return spare;
}

Sketch pattern_sketch(const Pattern *pattern)
{
    Prefilter spare;
    return pattern->regex ? prefilter_get(pattern, &spare)->sketch : (Sketch){0};
}

static const char *error_text(Scope *scope, int error)
{
    if (error == PCRE2_ERROR_HEAP_FAILED || error == PCRE2_ERROR_NOMEMORY)
        scope_need(scope, NULL);
    PCRE2_UCHAR message[256];
    pcre2_get_error_message(error, message, sizeof message);
    return string_copy(scope, (const char *)message);
}

const char *pattern_problem(Scope *scope, const Pattern *pattern)
{
    if (!pattern->regex || pattern->regex->code)
        return NULL;
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern->text, PCRE2_ZERO_TERMINATED,
                                     PCRE2_NEVER_UTF, &error, &offset, NULL);
    if (!code)
        return string_format(scope, "bad regex: %s, at character %zu", error_text(scope, error),
                             offset);
    pcre2_code *none = NULL;
    if (!atomic_compare_exchange_strong(&pattern->regex->code, &none, code))
        pcre2_code_free(code); /* Another thread was first. */
    return NULL;
}

const char *pattern_replacement_problem(Scope *scope, const Pattern *pattern,
                                        const char *replacement)
{
    uint32_t groups = 0;
    if (!pattern->regex || !pattern->regex->code)
        return NULL;
    pcre2_pattern_info(pattern->regex->code, PCRE2_INFO_CAPTURECOUNT, &groups);
    for (const char *at = replacement; (at = strchr(at, '$')); at += 2)
        if (at[1] != '$' &&
            !(char_is_digit(at[1]) && (uint32_t)(at[1] - '0') <= groups && !char_is_digit(at[2])))
            return string_format(
                scope,
                "'to' has a $ that names none of the regex's %u groups; write $$ for a dollar sign",
                groups);
    return NULL;
}

Matcher *matcher_new(Scope *scope)
{
    Matcher *matcher = NEW(scope, Matcher, 1);
    matcher->scope = scope;
    return matcher;
}

static void matcher_release(void *resource)
{
    Matcher *matcher = resource;
    pcre2_match_data_free(matcher->data);
    pcre2_match_context_free(matcher->context);
}

/* Fails for a PCRE2 result that is neither a match nor a miss. */
static bool regex_outcome(const Matcher *matcher, const Pattern *pattern, const char *text,
                          int result)
{
    if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        scope_fail_at(matcher->scope, pattern->file, pattern->line,
                      "the regex gave up on '%.80s' (%s); make it simpler", text,
                      error_text(matcher->scope, result));
    return result >= 0;
}

/* The first place where a match could begin, or NULL. */
static const char *first_chance(const Pattern *pattern, const char *text)
{
    Prefilter spare;
    const Prefilter *prefilter = prefilter_get(pattern, &spare);
    if (prefilter->is_at_start)
        return strncmp(text, prefilter->literal, prefilter->literal_length) == 0 ? text : NULL;
    const char *found = strstr(text, prefilter->literal);
    return found && !prefilter->leads ? text : found;
}

static bool regex_matches(Matcher *matcher, const Pattern *pattern, const char *text,
                          const char *from)
{
    if (!from)
        return false;
    const char *problem = pattern_problem(matcher->scope, pattern);
    if (problem)
        scope_fail_at(matcher->scope, pattern->file, pattern->line, "%s", problem);
    if (!matcher->context) {
        scope_defer(matcher->scope, matcher_release, matcher);
        matcher->data = scope_need(matcher->scope, pcre2_match_data_create(GROUPS, NULL));
        matcher->context = scope_need(matcher->scope, pcre2_match_context_create(NULL));
        pcre2_set_match_limit(matcher->context, LIMIT_REGEX_STEPS);
        pcre2_set_heap_limit(matcher->context, MATCH_HEAP_KIB);
    }
    int result = pcre2_match(pattern->regex->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                             (size_t)(from - text), 0, matcher->data, matcher->context);
    return regex_outcome(matcher, pattern, text, result);
}

bool pattern_matches(Matcher *matcher, const Pattern *pattern, const char *text)
{
    return pattern->regex ? regex_matches(matcher, pattern, text, first_chance(pattern, text))
                          : string_equal(pattern->text, text);
}

static void check_rewritten(const Matcher *matcher, const Pattern *pattern, size_t length)
{
    if (length > LIMIT_NAME_BYTES)
        scope_fail_at(matcher->scope, pattern->file, pattern->line,
                      "the rewritten name passes the name length limit");
}

static const char *literal_replace(const Matcher *matcher, const Pattern *pattern, const char *text,
                                   const char *replacement)
{
    Text out = {.scope = matcher->scope};
    for (const char *found; (found = strstr(text, pattern->text));
         text = found + strlen(pattern->text)) {
        text_add_bytes(&out, text, (size_t)(found - text));
        text_add(&out, replacement);
        check_rewritten(matcher, pattern, out.length);
    }
    if (out.data)
        text_add(&out, text);
    return out.data;
}

const char *pattern_replace(Matcher *matcher, const Pattern *pattern, const char *text,
                            const char *replacement)
{
    if (!pattern->regex)
        return literal_replace(matcher, pattern, text, replacement);
    const char *from = first_chance(pattern, text);
    if (!regex_matches(matcher, pattern, text, from))
        return NULL;
    uint32_t options =
        PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH | PCRE2_SUBSTITUTE_UNSET_EMPTY;
    for (PCRE2_SIZE size = strlen(text) + strlen(replacement) + 1;;) {
        PCRE2_SIZE offered = size;
        char *out = RESERVE(matcher->scope, char, size);
        int result = pcre2_substitute(pattern->regex->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                      (size_t)(from - text), options, NULL, matcher->context,
                                      (PCRE2_SPTR)replacement, PCRE2_ZERO_TERMINATED,
                                      (PCRE2_UCHAR *)out, &size);
        if (result != PCRE2_ERROR_NOMEMORY || size <= offered || size == PCRE2_UNSET)
            return regex_outcome(matcher, pattern, text, result) ? out : NULL;
        check_rewritten(matcher, pattern, size);
    }
}

bool pattern_matches_everything(Matcher *matcher, const Pattern *pattern)
{
    static const char *const probes[] = {"main", "Q", "<a::B as c::D>::e", "void f<int>(char*)",
                                         "_x9"};
    bool matches = pattern->regex != NULL;
    for (size_t i = 0; matches && i < LENGTH_OF(probes); i++)
        matches = pattern_matches(matcher, pattern, probes[i]);
    return matches;
}
