#include "rules/lint_values.h"

#include "rules/keywords.h"

static bool has_comment(const char *value)
{
    for (const char *at = value; *at; at++)
        if (char_is_blank(*at) && (at[1] == '#' || string_starts(at + 1, "// ")))
            return true;
    return false;
}

static bool is_quoted(const char *value)
{
    static const char *const quotes[][2] = {
        {"\"", "\""}, {"'", "'"}, {"`", "`"}, {"\u201c", "\u201d"}, {"\u2018", "\u2019"}};
    for (size_t i = 0; i < LENGTH_OF(quotes); i++)
        if (string_starts(value, quotes[i][0]) && strstr(value + 1, quotes[i][1]))
            return true;
    return false;
}

/* In a real name, a star is an operator's, or stands in brackets as part of a type. */
static bool has_wildcard(const char *value)
{
    if (strstr(value, "operator") || string_starts(value, "*const ") ||
        string_starts(value, "*mut "))
        return false;
    return *value == '^' || *value == '*' || string_ends(value, "*") || strstr(value, "::*::") ||
           (strchr(value, '*') && !strpbrk(value, "(<"));
}

static const char *slip_in_any(const char *value)
{
    if (has_comment(value))
        return "a comment needs a line of its own";
    if (is_quoted(value))
        return "the quotes count as part of it; remove them";
    if (*value == '=' || string_starts(value, ": "))
        return "only blank space goes between a keyword and its value";
    return NULL;
}

static const char *slip_in_literal(Scope *scope, const Rule *rule, const char *keyword,
                                   const char *value)
{
    const char *twin = string_format(scope, "%s-regex", keyword);
    if (has_wildcard(value))
        return keyword_find(twin)
                   ? string_format(scope, "'%s' takes no wildcards; use '%s'", keyword, twin)
                   : string_format(scope, "'%s' takes no wildcards", keyword);
    if (keyword_find(twin) && strstr(value, ", ") && !strpbrk(value, "(<[{"))
        return string_format(scope, "each name needs a '%s' line of its own", keyword);
    if (string_equal(keyword, "object") && rule->kind != RULE_REWRITE && strchr(value, '/'))
        return "an object is named without its folder";
    return NULL;
}

const char *slip_in(Scope *scope, const Rule *rule, const RuleLine *line)
{
    const Keyword *keyword = keyword_find(line->keyword);
    const char *value = line->value;
    if (keyword->type == VALUE_RATIO_LITERAL || keyword->type == VALUE_RATIO_REGEX) {
        value += strcspn(value, " \t");
        value += strspn(value, " \t");
    }
    bool is_literal = keyword->type == VALUE_LITERAL || keyword->type == VALUE_RATIO_LITERAL ||
                      value == rule->from || (value == rule->to && rule->from);
    if (!is_literal && keyword->type != VALUE_REGEX && keyword->type != VALUE_RATIO_REGEX &&
        keyword->type != VALUE_STRINGS)
        return NULL;
    const char *slip = slip_in_any(value);
    return slip || !is_literal ? slip : slip_in_literal(scope, rule, line->keyword, value);
}
