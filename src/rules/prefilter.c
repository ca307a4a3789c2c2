#include "rules/prefilter.h"

enum {
    PLACES = 4,
    PAST_PLACES = 1U << PLACES,
    MOST_DEPTH = 4, /* Of groups that are followed; a repeated group is read once for each place. */
};

/* Letters of both cases take the low 32 bits, and digits and punctuation the rest. */
#define BIT(c) ((uint64_t)1 << ((c) & ((c)&64 ? 31 : 63)))
#define BITS_4(c) BIT(c), BIT((c) + 1), BIT((c) + 2), BIT((c) + 3)
#define BITS_16(c) BITS_4(c), BITS_4((c) + 4), BITS_4((c) + 8), BITS_4((c) + 12)

static uint64_t characters_of(const char *text, size_t length)
{
    /* Control characters and bytes beyond ASCII have no bit, so they rule nothing out. */
    static const uint64_t bits[256] = {[32] = BITS_16(32), BITS_16(48), BITS_16(64),
                                       BITS_16(80),        BITS_16(96), BITS_16(112)};
    const unsigned char *at = (const unsigned char *)text;
    uint64_t characters = 0;
    for (; length >= 8; length -= 8, at += 8)
        characters |= bits[at[0]] | bits[at[1]] | bits[at[2]] | bits[at[3]] | bits[at[4]] |
                      bits[at[5]] | bits[at[6]] | bits[at[7]];
    while (length)
        characters |= bits[at[--length]];
    return characters;
}

static uint32_t opening_bit(char c)
{
    return 1U << (c & 31);
}

static Sketch sketch_with(uint64_t characters, const char *text, size_t length)
{
    uint64_t bits[PLACES];
#pragma GCC unroll 4
    for (size_t place = 0; place < PLACES; place++)
        bits[place] = place < length ? opening_bit(text[place]) : 0;
    return (Sketch){characters, {bits[0] | bits[1] << 32, bits[2] | bits[3] << 32}};
}

Sketch sketch_of(const char *text)
{
    size_t length = strlen(text);
    return sketch_with(characters_of(text, length), text, length);
}

Sketch sketch_of_record(NameRecord *record)
{
    if (!record->characters)
        record->characters = characters_of(record->text, record->length);
    return sketch_with(record->characters, record->text, record->length);
}

static bool is_special(char c)
{
    static const bool special[256] = {
        ['\0'] = true, ['\\'] = true, ['^'] = true, ['$'] = true, ['.'] = true,
        ['['] = true,  ['('] = true,  [')'] = true, ['*'] = true, ['+'] = true,
        ['?'] = true,  ['{'] = true,  ['}'] = true, ['|'] = true};
    return special[(unsigned char)c];
}

static bool is_plain(const char *atom)
{
    return *atom == '\\' ? !char_is_alnum(atom[1]) : !is_special(*atom);
}

/* Whether a quantifier starts here that may allow no repeat at all. */
static bool is_optional(char c)
{
    return c == '*' || c == '?' || c == '{';
}

/* Steps over an escape, a class, a group or one character. NULL means syntax not followed here. */
static const char *atom_skip(const char *at)
{
    int depth = 0;
    do {
        if (*at == '\\') {
            if (!at[1] || (char_is_alnum(at[1]) && !strchr("bBdDsSwW", at[1])))
                return NULL;
            at++;
        } else if (*at == '[') {
            at += at[1] == '^' ? 2 : 1;
            size_t length = *at ? 1 + strcspn(at + 1, "[]\\") : 0;
            if (!length || *at == '\\' || *at == '[' || at[length] != ']')
                return NULL;
            at += length;
        } else if (*at == '(' &&
                   (at[1] == '*' || (at[1] == '?' && !strchr(":=!<123456789", at[2])))) {
            return NULL;
        } else {
            depth += (*at == '(') - (*at == ')');
        }
        for (at++; depth > 0 && !is_special(*at);)
            at++;
    } while (depth > 0 && *at);
    return at;
}

/* Finds the longest run of plain characters outside groups. Returns false if the regex has
 * alternatives at its top, or syntax that is not followed here. */
static bool find_literal(const char *regex, Prefilter *best)
{
    char run[sizeof best->literal];
    size_t length = 0;
    bool at_start = *regex == '^';
    bool leads = true;
    for (const char *at = regex + at_start, *next;; at = next) {
        next = !is_special(*at) ? at + 1
               : *at == '{'     ? strchrnul(at, '}')
               : *at            ? atom_skip(at)
                                : at;
        if (!next || *at == '|' || (*at == '{' && at + 1 + strspn(at + 1, "0123456789,") != next))
            return false;
        bool is_class_of_one = *at == '[' && next == at + 3;
        if ((is_plain(at) || is_class_of_one) && !is_optional(*next)) {
            run[length] = next[-1 - is_class_of_one];
            length += length + 1 < sizeof run;
            continue;
        }
        best->sketch.characters |= characters_of(run, length);
        if (length > best->literal_length && !(best->is_at_start && best->literal_length > 1)) {
            *(char *)mempcpy(best->literal, run, length) = '\0';
            best->literal_length = (uint8_t)length;
            best->leads = leads;
            best->is_at_start = at_start;
        }
        leads &= !length && string_starts(at, "(?<="); /* That takes no characters. */
        length = 0;
        at_start = false;
        if (!*at)
            return true;
    }
}

/* Follows a regex from its `^`, to find what may stand in each of a match's first places. A set of
 * places, which has a bit for each and PAST_PLACES for the rest, says how far a match may have
 * come. Whatever is not understood is taken to match anything. */
typedef struct {
    uint32_t allowed[PLACES];
} FirstPlaces;

static unsigned take_one(FirstPlaces *opening, unsigned places, uint32_t characters)
{
    for (size_t place = 0; place < PLACES; place++)
        opening->allowed[place] |= places >> place & 1 ? characters : 0;
    return (places & (PAST_PLACES - 1)) << 1 | (places & PAST_PLACES);
}

static unsigned take_anything(FirstPlaces *opening, unsigned places)
{
    for (size_t place = 0; place < PLACES; place++)
        places |= take_one(opening, places, UINT32_MAX);
    return places;
}

static unsigned take_branch(FirstPlaces *opening, unsigned places, const char **at, int depth);

static unsigned take_atom(FirstPlaces *opening, unsigned places, const char *at, int depth)
{
    if (is_plain(at))
        return take_one(opening, places, opening_bit(at[*at == '\\']));
    if (*at == '[' || *at == '.')
        return take_one(opening, places, UINT32_MAX);
    if (string_starts(at, "(?=") || string_starts(at, "(?!"))
        return places;
    if (*at != '(' || (at[1] == '?' && at[2] != ':') || depth == MOST_DEPTH)
        return take_anything(opening, places);
    unsigned reached = 0;
    for (at += at[1] == '?' ? strlen("(?:") : 1;; at++) {
        reached |= take_branch(opening, places, &at, depth + 1);
        if (*at != '|')
            return reached;
    }
}

/* Steps over a quantifier, with the ? or + that makes it lazy or possessive. */
static const char *quantifier_skip(const char *at)
{
    if (!is_optional(*at) && *at != '+')
        return at;
    at = *at == '{' ? at + 1 + strspn(at + 1, "0123456789,") : at;
    at += *at == '}' || *at == '*' || *at == '?' || *at == '+';
    return at + (*at == '?' || *at == '+');
}

/* Reads up to the next | or ) of this depth, or the end. */
static unsigned take_branch(FirstPlaces *opening, unsigned places, const char **at, int depth)
{
    while (**at && **at != '|' && **at != ')' && (depth || places != PAST_PLACES)) {
        const char *atom = *at;
        const char *after = is_special(*atom) ? atom_skip(atom) : atom + 1;
        *at = quantifier_skip(after);
        if (places == PAST_PLACES)
            continue;
        unsigned reached = take_atom(opening, places, atom, depth);
        if (*after == '{')
            reached |= take_anything(opening, places);
        for (size_t i = 1; i < PLACES && (*after == '*' || *after == '+'); i++)
            reached |= take_atom(opening, reached, atom, depth);
        places = is_optional(*after) ? places | reached : reached;
    }
    return places;
}

Prefilter prefilter_of(const char *regex)
{
    Prefilter prefilter = {0};
    if (!find_literal(regex, &prefilter))
        return (Prefilter){0};
    if (*regex++ != '^' || quantifier_skip(regex) != regex)
        return prefilter;
    FirstPlaces opening = {0};
    take_anything(&opening, take_branch(&opening, 1, &regex, 0));
    for (size_t place = 0; place < PLACES; place++)
        prefilter.sketch.opening[place / 2] |= (uint64_t)~opening.allowed[place] << place % 2 * 32;
    return prefilter;
}
