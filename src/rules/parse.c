#include "rules/parse.h"

#include "base/limits.h"
#include "base/spelling.h"
#include "base/table.h"

static const char *const kind_words[RULE_KINDS] = {"rewrite", "rename", "group",   "distinct",
                                                   "noise",   "real",   "suspect", "library"};

typedef struct {
    Scope *scope;
    Source *source;
    const char *file;
    bool is_trusted;
    Problems *problems;
    ParsedRules rules;
    Table names;
    Rule *rule;             /* The stanza being read. */
    const Keyword *keyword; /* Of the line before. */
    size_t problems_before; /* How many there were when it began. */
    bool is_lost; /* A stanza's first line was not understood, so neither are its others. */
} RuleParser;

const char *rule_kind_word(RuleKind kind)
{
    return kind_words[kind];
}

static void report_at(RuleParser *parser, size_t line, const char *message)
{
    if (message)
        VEC_PUSH(parser->scope, *parser->problems, (Problem){parser->file, line, message});
}

#define report(parser, ...)                                                                        \
    report_at(parser, (parser)->source->line, string_format((parser)->scope, __VA_ARGS__))

static const char *rewrite_problem(RuleParser *parser, const Rule *rule)
{
    if ((rule->functions.count > 0) + (rule->files.count > 0) + (rule->objects.count > 0) != 1)
        return "a rewrite rule needs patterns for exactly one of function, file and object";
    const Patterns *patterns = rule->functions.count ? &rule->functions
                               : rule->files.count   ? &rule->files
                                                     : &rule->objects;
    const char *problem = NULL;
    for (size_t i = 0; rule->to && !problem && i < patterns->count; i++)
        problem = pattern_replacement_problem(parser->scope, &patterns->items[i], rule->to);
    return problem;
}

static const char *noise_problem(const Rule *rule)
{
    for (size_t i = 0; i < rule->functions.count; i++)
        if (rule->functions.items[i].ratio && !rule->noise.witnesses.count)
            return "'follows' needs a 'witness' line to follow";
    if (rule->noise.takes_callees && !rule->noise.under.count)
        return "'callees' needs an 'under' line";
    if (rule->noise.roots_vary && (!rule->noise.under.count || !rule->functions.count))
        return "'any-calls' needs an 'under' line, and a 'function' line for the same function";
    if (rule->noise.total_limit.is_set && rule->noise.grade != GRADE_STATED)
        return "a rule with a 'grade' takes no 'total-limit'";
    return NULL;
}

/* An extension only lengthens lists: limits and scope stay those of the rule that it extends. */
static const char *extension_problem(RuleParser *parser, const Rule *rule)
{
    bool adds = false;
    for (size_t i = 0; i < rule->lines.count; i++) {
        const Keyword *keyword = keyword_find(rule->lines.items[i].keyword);
        adds |= keyword_takes_pattern(keyword);
        if (!keyword_takes_pattern(keyword) && keyword->type != VALUE_EXAMPLE &&
            !string_equal(keyword->word, "why") && !string_equal(keyword->word, "extends"))
            return string_format(parser->scope,
                                 "a rule that extends another takes no '%s' line; to change that, "
                                 "replace '%.80s' with a rule of the same name",
                                 keyword->word, rule->extends);
    }
    return adds ? NULL : "the rule adds nothing; give it a 'function', 'file' or 'object' line";
}

static const char *stanza_problem(RuleParser *parser, const Rule *rule)
{
    if (rule->extends)
        return extension_problem(parser, rule);
    if (rule->kind == RULE_REWRITE)
        return rewrite_problem(parser, rule);
    if (rule->kind == RULE_RENAME || rule->from || rule->to) {
        if (!rule->from || !rule->to)
            return "the rule needs both a 'from' and a 'to' line";
        return string_equal(rule->from, rule->to) ? "'from' and 'to' are the same" : NULL;
    }
    if (!rule->functions.count && !rule->files.count && !rule->objects.count &&
        !rule->headers.count && !rule->noise.inlined.count && !rule->noise.under.count &&
        !rule->noise.witnesses.count)
        return "the rule matches nothing; give it a 'function', 'file' or 'object' line";
    if (rule->is_expected && rule->on_any_side)
        return "'expected' and 'any-side' contradict each other; keep one";
    if (rule->kind == RULE_SUSPECT && rule->noise.needs.count && !rule->is_expected)
        return "in a suspect rule, 'needs' goes with 'expected yes'";
    return noise_problem(rule);
}

static void stanza_end(RuleParser *parser)
{
    Rule *rule = parser->rule;
    parser->rule = NULL;
    if (rule && parser->problems->count == parser->problems_before)
        report_at(parser, rule->citation.line, stanza_problem(parser, rule));
    if (!rule || parser->problems->count != parser->problems_before)
        return;
    if (!rule->citation.why)
        rule->citation.why = "";
    if (!rule->citation.summary)
        rule->citation.summary = rule->citation.name;
    if (!rule->noise.kind)
        rule->noise.kind = "harness";
    VEC_PUSH(parser->scope, parser->rules, rule);
}

static void stanza_begin(RuleParser *parser, RuleKind kind, const char *name)
{
    stanza_end(parser);
    if (table_count(&parser->names) >= LIMIT_RULES)
        source_fail(parser->source, "the file passes the limit of %s rules", COUNT(LIMIT_RULES));
    parser->is_lost = false;
    parser->problems_before = parser->problems->count;
    Slot *slot = table_put_string(&parser->names, name);
    if (!*name || strpbrk(name, " \t"))
        report(parser, "a rule needs a name of one word, as in '%s my-rule'", kind_words[kind]);
    else if (slot->number)
        report(parser, "the name '%.80s' is used twice, first on line %zu; give each rule its own",
               name, slot->number);
    else
        slot->number = parser->source->line;
    parser->rule = NEW(parser->scope, Rule, 1);
    parser->rule->kind = kind;
    parser->rule->noise.grade = GRADE_STATED;
    parser->rule->citation = (Citation){.name = slot->key, parser->file, parser->source->line};
}

static void read_format(RuleParser *parser, const char *value)
{
    int64_t format = 0;
    if (!count_parse(value, strlen(value), &format) || format < 1)
        report(parser, "'format' takes a number, as in 'format %d'", RULES_FORMAT);
    else if (format > RULES_FORMAT)
        source_fail(
            parser->source,
            "rule format %s is newer than format %d, which this symsift reads; upgrade symsift",
            value, RULES_FORMAT);
    else if (table_count(&parser->names))
        report(parser, "'format' must come before the first rule");
}

static void read_pattern(RuleParser *parser, const Keyword *keyword, const char *value,
                         Patterns *patterns)
{
    Pattern pattern = {.text = value, parser->file, parser->source->line};
    if (keyword->type == VALUE_RATIO_LITERAL || keyword->type == VALUE_RATIO_REGEX) {
        size_t digits = strcspn(value, " \t");
        pattern.text += digits + strspn(value + digits, " \t");
        if (!count_parse(value, digits, &pattern.ratio) || !pattern.ratio || !*pattern.text)
            report(parser, "'%s' takes a whole number above 0, then a function", keyword->word);
    }
    if (keyword->type == VALUE_REGEX || keyword->type == VALUE_RATIO_REGEX) {
        pattern_make_regex(parser->scope, &pattern);
        if (!parser->is_trusted)
            report_at(parser, pattern.line, pattern_problem(parser->scope, &pattern));
    }
    VEC_PUSH(parser->scope, *patterns, pattern);
}

static Limit read_limit(RuleParser *parser, const Keyword *keyword, const char *value)
{
    Limit limit;
    bool is_valid = limit_parse(value, &limit);
    if (!is_valid || (keyword->type == VALUE_COUNT && limit.is_percent) ||
        (keyword->type == VALUE_PERCENT && !limit.is_percent))
        report(parser, "'%s' takes %s, not '%.80s'", keyword->word,
               keyword->type == VALUE_COUNT     ? "a whole number"
               : keyword->type == VALUE_PERCENT ? "a percentage such as 2%"
                                                : "a whole number, or a percentage such as 2%",
               value);
    return limit;
}

static void check_noise_kind(RuleParser *parser, const char *value)
{
    static const char *const kinds[] = {"harness", "layout", "random", "learned"};
    for (size_t i = 0; i < LENGTH_OF(kinds); i++)
        if (string_equal(value, kinds[i]))
            return;
    Nearest nearest = {.typed = value};
    for (size_t i = 0; i < LENGTH_OF(kinds); i++)
        nearest_offer(&nearest, kinds[i]);
    report(parser,
           "unknown kind of noise '%.80s'; did you mean '%s'? The kinds are harness, layout, "
           "random and learned",
           value, nearest.best);
}

static void read_value(RuleParser *parser, const Keyword *keyword, RuleLine line)
{
    Rule *rule = parser->rule;
    void *field = (char *)rule + keyword->offset;
    switch (keyword->type) {
    case VALUE_TEXT:
        *(const char **)field = line.value;
        if (field == &rule->noise.kind)
            check_noise_kind(parser, line.value);
        break;
    case VALUE_FLAG:
        *(bool *)field = string_equal(line.value, "yes");
        if (!*(bool *)field && !string_equal(line.value, "no"))
            report(parser, "'%s' takes yes or no", keyword->word);
        break;
    case VALUE_GRADE:
        rule->noise.grade = string_equal(line.value, "traced") ? GRADE_TRACED : GRADE_PRESUMED;
        if (rule->noise.grade == GRADE_PRESUMED && !string_equal(line.value, "presumed"))
            report(parser, "'%s' takes traced or presumed", keyword->word);
        break;
    case VALUE_COUNT:
    case VALUE_PERCENT:
        *(Limit *)field = read_limit(parser, keyword, line.value);
        break;
    case VALUE_LIMITS:
        VEC_PUSH(parser->scope, rule->noise.limits, read_limit(parser, keyword, line.value));
        break;
    case VALUE_STRINGS:
        VEC_PUSH(parser->scope, *(Strings *)field, line.value);
        break;
    case VALUE_EXAMPLE:
        VEC_PUSH(parser->scope, rule->examples, line);
        break;
    default:
        read_pattern(parser, keyword, line.value, field);
    }
}

static void read_field(RuleParser *parser, const Keyword *keyword, const char *value)
{
    Rule *rule = parser->rule;
    if (!rule) {
        if (!parser->is_lost)
            report(parser,
                   "'%s' belongs inside a rule; begin one with a line such as 'noise my-rule'",
                   keyword->word);
        return;
    }
    for (size_t i = 0; keyword->type < VALUE_LIMITS && i < rule->lines.count; i++) {
        if (rule->lines.items[i].keyword == keyword->word) {
            report(parser, "'%s' is given twice in this rule, first on line %zu", keyword->word,
                   rule->lines.items[i].line);
            return;
        }
    }
    RuleLine line = {keyword->word, string_copy(parser->scope, value), parser->source->line};
    if (!(keyword->kinds & (1U << rule->kind)))
        report(parser, "a %s rule takes no '%s' line", kind_words[rule->kind], keyword->word);
    else if (!*value && !(rule->kind == RULE_REWRITE && string_equal(keyword->word, "to")))
        report(parser, "'%s' needs a value", keyword->word);
    else
        read_value(parser, keyword, line);
    VEC_PUSH(parser->scope, rule->lines, line);
}

static void report_unknown(RuleParser *parser, const char *word, bool is_indented)
{
    Nearest stanza = {.typed = word};
    Nearest field = {.typed = word};
    nearest_offer(&stanza, "format");
    for (size_t i = 0; i < RULE_KINDS; i++)
        nearest_offer(&stanza, kind_words[i]);
    for (const Keyword *keyword = rule_keywords; keyword->word; keyword++)
        nearest_offer(&field, keyword->word);
    bool opens_stanza = stanza.distance + is_indented <= field.distance;
    if (opens_stanza && !is_indented) {
        stanza_end(parser);
        parser->is_lost = true;
    }
    report(parser, "unknown keyword '%.80s'; did you mean '%s'?", word,
           opens_stanza ? stanza.best : field.best);
}

static void read_line(RuleParser *parser, char *line)
{
    char *word = string_trim(line);
    source_check_endings(parser->source, word);
    if (!*word || *word == '#')
        return;
    char *value = word + strcspn(word, " \t");
    if (*value)
        *value++ = '\0';
    value = string_trim(value);
    /* Most lines continue a list. */
    const Keyword *keyword = parser->keyword && string_equal(word, parser->keyword->word)
                                 ? parser->keyword
                                 : keyword_find(word);
    parser->keyword = keyword;
    if (keyword) {
        read_field(parser, keyword, value);
        return;
    }
    for (RuleKind kind = 0; kind < RULE_KINDS; kind++) {
        if (string_equal(word, kind_words[kind])) {
            stanza_begin(parser, kind, value);
            return;
        }
    }
    if (string_equal(word, "format"))
        read_format(parser, value);
    else
        report_unknown(parser, word, word != line);
}

ParsedRules rules_parse(Scope *scope, Source *source, bool is_trusted, Problems *problems)
{
    enum { MOST_PROBLEMS = 1000 };
    RuleParser parser = {scope,      source,   string_copy(scope, source->path),
                         is_trusted, problems, .names = {.scope = scope}};
    for (char *line; problems->count < MOST_PROBLEMS && (line = source_line(source));)
        read_line(&parser, line);
    stanza_end(&parser);
    return parser.rules;
}
