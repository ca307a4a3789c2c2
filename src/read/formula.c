#include "read/formula.h"

#include "base/table.h"

/* Of names and brackets that one formula opens. It also ends definitions that go in a circle. */
enum { MOST_STEPS = 1000 };

/* What gungraun and iai-callgrind derive from Valgrind's cache simulation. */
static const char *const standard_definitions[] = {
    "TotalRW = Ir + Dr + Dw",
    "RamHits = ILmr + DLmr + DLmw",
    "LLhits = I1mr + D1mr + D1mw - RamHits",
    "L1hits = TotalRW - LLhits - RamHits",
    "EstimatedCycles = L1hits + 5 * LLhits + 35 * RamHits",
};

typedef struct {
    Scope *scope;
    const EventNames *names;
    const char *at;
    const char *within; /* The outermost defined name that is being expanded. */
    size_t steps;
    const char *problem;
    bool lacks_event; /* The problem is a name that the input does not have. */
} FormulaParser;

static const char *const OVERFLOWS = "a factor overflows 64 bits";

Strings formula_split(Scope *scope, const char *list)
{
    Strings events = {0};
    size_t depth = 0;
    for (const char *start = list, *at = list;; at++) {
        depth += *at == '(';
        depth -= *at == ')' && depth;
        if (*at && (*at != ',' || depth))
            continue;
        VEC_PUSH(scope, events, string_trim(string_slice(scope, start, (size_t)(at - start))));
        if (!*at)
            return events;
        start = at + 1;
    }
}

bool formula_is_name(const char *text)
{
    return *text && !char_is_digit(*text) && !strpbrk(text, " \t+*=,");
}

static bool parser_fail(FormulaParser *parser, const char *problem)
{
    parser->problem = problem;
    return false;
}

static bool parser_take(FormulaParser *parser, char wanted)
{
    parser->at += strspn(parser->at, " \t");
    bool is_there = *parser->at == wanted;
    parser->at += is_there;
    parser->at += strspn(parser->at, " \t");
    return is_there;
}

static bool fail_syntax(FormulaParser *parser)
{
    const char *cause = *parser->at == '/'   ? "a quotient does not add up over functions"
                        : *parser->at == '.' ? "factors are whole numbers"
                                             : "write a sum such as 'Ir + 10 * D1mr'";
    return parser_fail(parser, *parser->at
                                   ? string_format(parser->scope, "cannot read it from '%.40s': %s",
                                                   parser->at, cause)
                                   : string_format(parser->scope, "it ends early: %s", cause));
}

static bool fail_name(FormulaParser *parser)
{
    int length = (int)count_min((int64_t)strcspn(parser->at, " \t+-*/()"), 80);
    if (!length || *parser->at == '.')
        return fail_syntax(parser);
    parser->lacks_event = true;
    const Strings *columns = &parser->names->columns;
    bool lacks_caches =
        parser->within && strings_have(columns, "Ir") && !strings_have(columns, "Dr");
    const char *need = parser->within
                           ? string_format(parser->scope, ", which %s needs%s", parser->within,
                                           lacks_caches ? " (profile with --cache-sim=yes)" : "")
                           : "";
    if (string_starts(parser->at, "AllocatedBytes") || string_starts(parser->at, "PeakBytes"))
        need = " (only DHAT's heap profiles have it, as from `record --heap`, and they are read "
               "when every event is one of theirs)";
    return parser_fail(
        parser,
        string_format(parser->scope,
                      "there is no event '%.*s' here%s; choose one of these with --event: %s",
                      length, parser->at, need, strings_join(parser->scope, columns, " ")));
}

/* The length of the name if the text opens with it, else 0. */
static size_t name_match(const char *text, const char *name, size_t length)
{
    return strncmp(text, name, length) == 0 && !char_is_identifier(text[length]) ? length : 0;
}

/* A name may hold brackets or a hyphen, as Xdebug's `Time_(10ns)` does, so the longest wins.
 * Returns the column, counted from 1. */
static size_t column_at(const FormulaParser *parser, size_t *length)
{
    const Strings *columns = &parser->names->columns;
    size_t column = 0;
    *length = 0;
    for (size_t i = 0; i < columns->count; i++) {
        size_t matched = name_match(parser->at, columns->items[i], strlen(columns->items[i]));
        if (matched > *length) {
            *length = matched;
            column = i + 1;
        }
    }
    return column;
}

static const char *definition_at(const FormulaParser *parser)
{
    const Strings *own = &parser->names->definitions;
    for (size_t i = 0; i < own->count + LENGTH_OF(standard_definitions); i++) {
        const char *text = i < own->count ? own->items[i] : standard_definitions[i - own->count];
        if (name_match(parser->at, text, strcspn(text, " \t=")))
            return text;
    }
    return NULL;
}

static bool parse_sum(FormulaParser *parser, int64_t *weights);

static bool parse_whole(FormulaParser *parser, int64_t *weights)
{
    return parse_sum(parser, weights) && (!*parser->at || fail_syntax(parser));
}

static bool parse_defined(FormulaParser *parser, const char *definition, int64_t *weights)
{
    size_t length = strcspn(definition, " \t=");
    const char *after = parser->at + length;
    const char *within = parser->within;
    parser->within = within ? within : string_slice(parser->scope, definition, length);
    parser->at = strchr(definition, '=') + 1;
    bool is_read = parse_whole(parser, weights);
    parser->at = after;
    parser->within = within;
    return is_read;
}

static bool parse_operand(FormulaParser *parser, int64_t *weights)
{
    if (++parser->steps > MOST_STEPS)
        return parser_fail(parser, "it is too long, or an event is defined by itself");
    size_t length;
    size_t column = column_at(parser, &length);
    if (column) {
        weights[column - 1] = 1;
        parser->at += length;
        return true;
    }
    if (parser_take(parser, '('))
        return parse_sum(parser, weights) && (parser_take(parser, ')') || fail_syntax(parser));
    const char *definition = definition_at(parser);
    return definition ? parse_defined(parser, definition, weights) : fail_name(parser);
}

/* Multiplies the factor by the number that comes next. */
static bool parse_number(FormulaParser *parser, int64_t *factor)
{
    size_t length = strspn(parser->at, "0123456789");
    int64_t number;
    if (!length)
        return fail_syntax(parser);
    if (!count_parse(parser->at, length, &number) ||
        __builtin_mul_overflow(*factor, number, factor))
        return parser_fail(parser, OVERFLOWS);
    parser->at += length;
    return true;
}

/* Adds the product, times the factor, to the weights. */
static bool parse_product(FormulaParser *parser, int64_t factor, int64_t *weights)
{
    for (size_t length; char_is_digit(*parser->at) && !column_at(parser, &length);) {
        if (!parse_number(parser, &factor))
            return false;
        parser_take(parser, '*');
    }
    int64_t *operand = NEW(parser->scope, int64_t, parser->names->columns.count);
    if (!parse_operand(parser, operand))
        return false;
    while (parser_take(parser, '*'))
        if (!parse_number(parser, &factor))
            return false;
    for (size_t i = 0; i < parser->names->columns.count; i++)
        if (__builtin_mul_overflow(operand[i], factor, &operand[i]) ||
            !count_add(&weights[i], operand[i]))
            return parser_fail(parser, OVERFLOWS);
    return true;
}

static bool parse_sum(FormulaParser *parser, int64_t *weights)
{
    for (int64_t sign = parser_take(parser, '-') ? -1 : 1; sign;) {
        if (!parse_product(parser, sign, weights))
            return false;
        sign = parser_take(parser, '+') ? 1 : parser_take(parser, '-') ? -1 : 0;
    }
    return true;
}

/* Reads "NAME =", if the text opens with that. */
static const char *parse_label(FormulaParser *parser)
{
    const char *start = parser->at;
    const char *end = start;
    while (char_is_identifier(*end))
        end++;
    if (end == start || end[strspn(end, " \t")] != '=')
        return NULL;
    parser->at = strchr(end, '=') + 1;
    return string_slice(parser->scope, start, (size_t)(end - start));
}

const char *formula_parse(Scope *scope, const char *text, const EventNames *names, Formula *formula)
{
    FormulaParser parser = {scope_child(scope), names, .at = text};
    int64_t *weights = NEW(scope, int64_t, names->columns.count);
    const char *label = strings_have(&names->columns, text) ? NULL : parse_label(&parser);
    if (label && strings_have(&names->columns, label))
        return string_format(scope, "'%.80s' is a recorded event; give the formula another name",
                             label);
    if (!parse_whole(&parser, weights))
        return formula_is_name(text) && parser.lacks_event
                   ? parser.problem
                   : string_format(scope, "in the event '%.80s', %s", text, parser.problem);
    *formula = (Formula){string_copy(scope, label ? label : text), weights,
                         .columns = names->columns.count};
    scope_free(parser.scope);
    size_t used = 0;
    for (size_t i = 0; i < formula->columns; i++) {
        used += weights[i] != 0;
        formula->digest += hash_string(names->columns.items[i]) * (uint64_t)weights[i];
        formula->only_column = weights[i] == 1 ? i + 1 : formula->only_column;
    }
    if (used != 1)
        formula->only_column = 0;
    /* It would pass every gate. */
    return used ? NULL : string_format(scope, "the event '%.80s' is always 0", text);
}

bool formula_weigh(const Formula *formula, const int64_t *counts, int64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < formula->columns; i++) {
        int64_t term;
        if (__builtin_mul_overflow(counts[i], formula->weights[i], &term) ||
            !count_add(value, term))
            return false;
    }
    return true;
}
