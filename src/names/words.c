#include "names/words.h"

/* How far apart, in tokens, two names may run before they are taken to agree again. */
enum { RESYNC_TOKENS = 96, ANCHOR_TOKENS = 3, MOST_REPLACEMENTS = 64 };

uint32_t word_next(const char **at)
{
    const char *letter = *at;
    while (*letter && !char_is_alnum(*letter))
        letter++;
    uint32_t hash = 0;
    if (*letter) {
        while (char_is_upper(*letter))
            hash = hash * 131 + (unsigned char)(*letter++ | ('a' - 'A'));
        while (char_kinds[(unsigned char)*letter] == CHAR_SMALL)
            hash = hash * 131 + (unsigned char)(*letter++ | ('a' - 'A'));
        hash += !hash;
    }
    *at = letter;
    return hash;
}

/* An identifier, "::", or one other character. The last token of a name is empty. */
typedef struct {
    const char *start;
    size_t length;
} Token;

typedef VEC(Token) Tokens;

static Tokens tokens_of(Scope *scope, const char *text)
{
    enum { USUAL_TOKENS = 32 };
    Tokens tokens = {RESERVE(scope, Token, USUAL_TOKENS), 0, USUAL_TOKENS};
    for (size_t length = 1; length; text += length) {
        length = 0;
        while (char_is_identifier(text[length]))
            length++;
        if (!length && *text)
            length = text[0] == ':' && text[1] == ':' ? 2 : 1;
        if (*text != ' ')
            VEC_PUSH(scope, tokens, (Token){text, length});
    }
    return tokens;
}

static bool token_equal(const Token *a, const Token *b)
{
    return a->length == b->length && *a->start == *b->start &&
           memcmp(a->start, b->start, a->length) == 0;
}

/* Whether the names agree from here: to their ends, at the end of an argument, or over a few tokens
 * with a word among them, since other punctuation agrees by chance. */
static bool tokens_agree(const Token *a, const Token *b)
{
    bool has_word = false;
    for (size_t i = 0; token_equal(&a[i], &b[i]); i++) {
        has_word |= char_is_identifier(*a[i].start);
        if (!a[i].length || (!i && strchr(",>)]", *a[i].start)) || i / 2 >= ANCHOR_TOKENS ||
            (has_word && i + 1 >= ANCHOR_TOKENS))
            return true;
    }
    return false;
}

/* Marks how many tokens can be skipped from here without ending inside a bracket, or leaving one.
 */
static void tokens_balance(const Token *token, bool is_balanced[RESYNC_TOKENS + 1])
{
    int depth = 0;
    for (size_t i = 0; i <= RESYNC_TOKENS && depth >= 0; i++) {
        is_balanced[i] = !depth;
        if (!token[i].length)
            break;
        char c = *token[i].start;
        depth += (c == '<' || c == '(' || c == '[' || c == '{') -
                 (c == '>' || c == ')' || c == ']' || c == '}');
    }
}

/* Finds the nearest place where the names agree again. If there is none, or a tie, all up to their
 * common ending is one change. */
static void tokens_resync(const Token *a, size_t a_left, const Token *b, size_t b_left,
                          size_t skip[2])
{
    bool a_balanced[RESYNC_TOKENS + 1] = {false};
    bool b_balanced[RESYNC_TOKENS + 1] = {false};
    tokens_balance(a, a_balanced);
    tokens_balance(b, b_balanced);
    for (size_t sum = 1, found = 0; sum <= RESYNC_TOKENS && !found; sum++) {
        for (size_t i = 0; i <= sum; i++) {
            if (a_balanced[i] && b_balanced[sum - i] && tokens_agree(a + i, b + sum - i)) {
                found++;
                skip[0] = i;
                skip[1] = sum - i;
            }
        }
        if (found == 1)
            return;
    }
    for (skip[0] = a_left - 1, skip[1] = b_left - 1;
         skip[0] && skip[1] && token_equal(&a[skip[0] - 1], &b[skip[1] - 1]); skip[1]--)
        skip[0]--;
}

static const char *tokens_text(Scope *scope, const Token *first, size_t count)
{
    const Token *last = first + count - 1;
    return string_slice(scope, first->start, (size_t)(last->start + last->length - first->start));
}

static bool is_identifier(const char *text)
{
    while (char_is_identifier(*text))
        text++;
    return !*text;
}

/* zipH_get and zipTab_get differ in the prefix zipH_. An added prefix keeps one shared word. */
static Rename narrow_to_prefix(Scope *scope, Rename whole)
{
    if (!is_identifier(whole.from) || !is_identifier(whole.to))
        return whole;
    size_t from = strlen(whole.from);
    size_t to = strlen(whole.to);
    size_t shared = 0;
    for (size_t i = 1; i < from && i < to && whole.from[from - i] == whole.to[to - i]; i++)
        if (whole.from[from - i] == '_' && i > 1)
            shared = i - 1;
    if (!shared)
        return whole;
    return (Rename){string_slice(scope, whole.from, from - shared),
                    string_slice(scope, whole.to, to - shared)};
}

static void renames_add_once(Scope *scope, Renames *renames, Rename rename)
{
    for (size_t i = 0; i < renames->count; i++)
        if (string_equal(renames->items[i].from, rename.from) &&
            string_equal(renames->items[i].to, rename.to))
            return;
    VEC_PUSH(scope, *renames, rename);
}

/* An insertion, a number or bare punctuation means nothing without the word in front of it. */
static bool needs_context(const Token *token, size_t count)
{
    return !count || !char_is_identifier(*token->start) || char_is_digit(*token->start);
}

Renames words_replaced(Scope *scope, const char *from, const char *to)
{
    Tokens a = tokens_of(scope, from);
    Tokens b = tokens_of(scope, to);
    Renames renames = {0};
    size_t i = 0;
    size_t j = 0;
    for (size_t agreed = 0, changes = 0; a.items[i].length || b.items[j].length;) {
        if (token_equal(&a.items[i], &b.items[j])) {
            i++, j++, agreed++;
            continue;
        }
        size_t skip[2];
        tokens_resync(&a.items[i], a.count - i, &b.items[j], b.count - j, skip);
        size_t back = 0;
        while (back < agreed && (needs_context(&a.items[i - back], skip[0] + back) ||
                                 needs_context(&b.items[j - back], skip[1] + back)))
            back++;
        size_t ahead = !(skip[0] + back) || !(skip[1] + back);
        Rename rename = {tokens_text(scope, &a.items[i - back], skip[0] + back + ahead),
                         tokens_text(scope, &b.items[j - back], skip[1] + back + ahead)};
        if (!*rename.from || !*rename.to || ++changes > MOST_REPLACEMENTS) {
            renames.count = 0;
            VEC_PUSH(scope, renames, (Rename){from, to});
            break;
        }
        if (string_ends(rename.from, "::") && string_ends(rename.to, "::") &&
            strlen(rename.from) > 2 && strlen(rename.to) > 2)
            rename = (Rename){string_slice(scope, rename.from, strlen(rename.from) - 2),
                              string_slice(scope, rename.to, strlen(rename.to) - 2)};
        renames_add_once(scope, &renames, narrow_to_prefix(scope, rename));
        i += skip[0];
        j += skip[1];
        agreed = 0;
    }
    return renames;
}

Slot *rename_put(Table *table, Rename rename)
{
    const uint64_t key[] = {hash_string(rename.from), hash_string(rename.to)};
    return table_put(table, key, sizeof key);
}
