#include "report/query.h"

#include "names/name.h"

/* Best first. */
typedef enum { FIT_WHOLE_NAME, FIT_SHORT_NAME, FIT_PART, FITS } QueryFit;

static bool is_cut(const char *text)
{
    return string_starts(text, "...");
}

/* Moves *text past the first place where it has this word. A word beside a report's "..." may have
 * lost that end. */
static bool skip_past_word(const char **text, const char *word, size_t length, bool lost_start,
                           bool lost_end)
{
    const char *start = *text;
    const char *end = start + strlen(start);
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), word, length)); at++) {
        if ((lost_start || at == start || !char_is_identifier(at[-1])) &&
            (lost_end || !char_is_identifier(at[length]))) {
            *text = at + length;
            return true;
        }
    }
    return false;
}

/* Reports shorten a name by leaving parts out, so what is left are its words, in order. */
static bool has_words_of(const char *text, const char *query)
{
    bool has_word = false;
    for (const char *word = query; *word;) {
        size_t length = 0;
        while (char_is_identifier(word[length]))
            length++;
        bool follows_cut = word - query >= 3 && is_cut(word - 3);
        if (length && !skip_past_word(&text, word, length, follows_cut, is_cut(word + length)))
            return false;
        has_word |= length > 0;
        word += length ? length : 1;
    }
    return has_word;
}

static bool text_fits(Scope *scratch, const char *text, const char *query, QueryFit fit)
{
    if (fit == FIT_PART)
        return strstr(text, query) || has_words_of(text, query);
    if (fit == FIT_SHORT_NAME)
        return strstr(text, name_last_part(query)) &&
               string_equal(name_short(scratch, text), query);
    return string_equal(text, query);
}

static bool function_fits(Scope *scratch, const Function *function, const char *query, QueryFit fit)
{
    if (text_fits(scratch, function->name, query, fit) ||
        text_fits(scratch, function->key, query, fit))
        return true;
    for (size_t i = 0; i < function->row_count; i++)
        if (function->rows[i].spelled != function->name &&
            text_fits(scratch, function->rows[i].spelled, query, fit))
            return true;
    /* Reports tell namesakes apart by a file in brackets. */
    return fit == FIT_PART && strstr(query, " (") &&
           has_words_of(string_format(scratch, "%s %s", function->name, function->file), query);
}

void query_choose(Explanation *explanation, const Builds *builds)
{
    Scope *scratch = scope_child(explanation->scope);
    for (QueryFit fit = FIT_WHOLE_NAME; fit < FITS && !explanation->functions.count; fit++) {
        for (Side side = BASE; side < SIDES; side++) {
            const Build *build = &builds->sides[side];
            for (size_t i = 0; i < build->functions.count; i++)
                if (function_fits(scratch, &build->functions.items[i], explanation->query, fit))
                    explanation_follow(explanation, &build->functions.items[i]);
        }
    }
    scope_free(scratch);
}
