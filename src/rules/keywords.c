/* The table of keywords. */
#include "rules/parse.h"

enum {
    REWRITE = 1U << RULE_REWRITE,
    RENAME = 1U << RULE_RENAME,
    DISTINCT = 1U << RULE_DISTINCT,
    NOISE = 1U << RULE_NOISE,
    REAL = 1U << RULE_REAL,
    SUSPECT = 1U << RULE_SUSPECT,
    LIBRARY = 1U << RULE_LIBRARY,
    ANY = (1U << RULE_KINDS) - 1,
    SELECTING = ANY & ~RENAME,
};

#define FIELD(name) offsetof(Rule, name)

const Keyword rule_keywords[] = {
    {"function", VALUE_LITERAL, SELECTING, FIELD(functions)},
    {"function-regex", VALUE_REGEX, SELECTING, FIELD(functions)},
    {"file", VALUE_LITERAL, SELECTING, FIELD(files)},
    {"file-regex", VALUE_REGEX, SELECTING, FIELD(files)},
    {"object", VALUE_LITERAL, SELECTING, FIELD(objects)},
    {"object-regex", VALUE_REGEX, SELECTING, FIELD(objects)},
    {"why", VALUE_TEXT, ANY, FIELD(citation.why)},
    {"summary", VALUE_TEXT, ANY, FIELD(citation.summary)},
    {"example", VALUE_EXAMPLE, ANY, FIELD(examples)},
    {"counter-example", VALUE_EXAMPLE, ANY, FIELD(examples)},
    {"scenario", VALUE_STRINGS, ANY, FIELD(scenarios)},
    {"event", VALUE_STRINGS, ANY, FIELD(events)},
    {"command", VALUE_STRINGS, ANY & ~REWRITE, FIELD(commands)},
    {"alias", VALUE_STRINGS, ANY, FIELD(aliases)},
    {"extends", VALUE_TEXT, NOISE | REAL | SUSPECT | LIBRARY, FIELD(extends)},
    {"from", VALUE_TEXT, RENAME | DISTINCT, FIELD(from)},
    {"to", VALUE_TEXT, REWRITE | RENAME | DISTINCT, FIELD(to)},
    {"merge", VALUE_FLAG, REWRITE, FIELD(merges)},
    {"warn", VALUE_TEXT, REWRITE | SUSPECT, FIELD(warning)},
    {"undecided", VALUE_FLAG, REWRITE | SUSPECT, FIELD(is_undecided)},
    {"expected", VALUE_FLAG, SUSPECT, FIELD(is_expected)},
    {"any-side", VALUE_FLAG, SUSPECT, FIELD(on_any_side)},
    {"transparent", VALUE_FLAG, LIBRARY, FIELD(is_transparent)},
    {"state", VALUE_TEXT, LIBRARY, FIELD(state)},
    {"shim", VALUE_LITERAL, LIBRARY, FIELD(shims)},
    {"shim-regex", VALUE_REGEX, LIBRARY, FIELD(shims)},
    {"allocates", VALUE_LITERAL, LIBRARY, FIELD(allocators)},
    {"allocates-regex", VALUE_REGEX, LIBRARY, FIELD(allocators)},
    {"header", VALUE_LITERAL, LIBRARY, FIELD(headers)},
    {"header-regex", VALUE_REGEX, LIBRARY, FIELD(headers)},
    {"kind", VALUE_TEXT, NOISE, FIELD(noise.kind)},
    {"grade", VALUE_GRADE, NOISE, FIELD(noise.grade)},
    {"under", VALUE_LITERAL, NOISE, FIELD(noise.under)},
    {"under-regex", VALUE_REGEX, NOISE, FIELD(noise.under)},
    {"callees", VALUE_FLAG, NOISE, FIELD(noise.takes_callees)},
    {"any-calls", VALUE_FLAG, NOISE, FIELD(noise.roots_vary)},
    {"inlined", VALUE_LITERAL, NOISE, FIELD(noise.inlined)},
    {"inlined-regex", VALUE_REGEX, NOISE, FIELD(noise.inlined)},
    {"cause", VALUE_LITERAL, NOISE, FIELD(noise.causes)},
    {"cause-regex", VALUE_REGEX, NOISE, FIELD(noise.causes)},
    {"unchanged", VALUE_LITERAL, NOISE, FIELD(noise.unchanged)},
    {"unchanged-regex", VALUE_REGEX, NOISE, FIELD(noise.unchanged)},
    {"witness", VALUE_LITERAL, NOISE, FIELD(noise.witnesses)},
    {"witness-regex", VALUE_REGEX, NOISE, FIELD(noise.witnesses)},
    {"follows", VALUE_RATIO_LITERAL, NOISE, FIELD(functions)},
    {"follows-regex", VALUE_RATIO_REGEX, NOISE, FIELD(functions)},
    {"steady", VALUE_LITERAL, NOISE, FIELD(noise.steady)},
    {"steady-regex", VALUE_REGEX, NOISE, FIELD(noise.steady)},
    {"steady-calls", VALUE_LITERAL, NOISE, FIELD(noise.steady_calls)},
    {"steady-calls-regex", VALUE_REGEX, NOISE, FIELD(noise.steady_calls)},
    {"needs", VALUE_LITERAL, NOISE | SUSPECT, FIELD(noise.needs)},
    {"needs-regex", VALUE_REGEX, NOISE | SUSPECT, FIELD(noise.needs)},
    {"needs-call-graph", VALUE_FLAG, NOISE, FIELD(noise.needs_graph)},
    {"tolerance", VALUE_PERCENT, NOISE, FIELD(noise.tolerance)},
    {"cut-off", VALUE_COUNT, NOISE, FIELD(noise.cut_off)},
    {"limit", VALUE_LIMITS, NOISE, FIELD(noise.limits)},
    {"diff-limit", VALUE_COUNT, NOISE, FIELD(noise.diff_limit)},
    {"total-limit", VALUE_COUNT, NOISE, FIELD(noise.total_limit)},
    {"each-limit", VALUE_PERCENT, NOISE, FIELD(noise.each_limit)},
    {"calls-limit", VALUE_COUNT, NOISE, FIELD(noise.calls_limit)},
    {"per-call-limit", VALUE_COUNT, NOISE, FIELD(noise.per_call_limit)},
    {"runs", VALUE_COUNT, NOISE, FIELD(noise.runs)},
    {"spread", VALUE_COUNT, NOISE, FIELD(noise.spread)},
    {"excuses", VALUE_EXAMPLE, NOISE, FIELD(examples)},
    {"keeps", VALUE_EXAMPLE, NOISE, FIELD(examples)},
    {NULL, VALUE_TEXT, 0, 0},
};

const Keyword *keyword_find(const char *word)
{
    for (const Keyword *keyword = rule_keywords; keyword->word; keyword++)
        if (*word == *keyword->word && word[1] == keyword->word[1] &&
            string_equal(word, keyword->word))
            return keyword;
    return NULL;
}

Patterns *rule_patterns(const Rule *rule, size_t list)
{
    static const size_t offsets[LISTS_IN_RULE] = {
        FIELD(functions),       FIELD(shims),        FIELD(noise.under),
        FIELD(noise.witnesses), FIELD(noise.steady), FIELD(noise.steady_calls),
        FIELD(noise.needs),     FIELD(noise.causes), FIELD(noise.unchanged),
        FIELD(allocators),      FIELD(files),        FIELD(objects),
        FIELD(headers),         FIELD(noise.inlined)};
    return (Patterns *)((const char *)rule + offsets[list]);
}
