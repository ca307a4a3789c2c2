#include "pair/relation.h"

/* Whether two capitalised names have a word in common. */
static bool share_a_word(const char *a, const char *b)
{
    for (size_t length; *a; a += length) {
        for (length = 1; a[length] && !char_is_upper(a[length]) && a[length] != '_';)
            length++;
        if (length > 2 && memmem(b, strlen(b), a, length))
            return true;
    }
    return false;
}

static bool are_similar(const char *a, const char *b)
{
    return share_a_word(a, b) || share_a_word(b, a);
}

/* Whether a word of the second is inside the first, which may run its words together. */
static bool holds_a_word(const char *a, const char *b)
{
    enum { SHORTEST_WORD = 4 };
    for (size_t length; *b; b += length + (b[length] == '_')) {
        length = strcspn(b, "_");
        if (length >= SHORTEST_WORD && memmem(a, strlen(a), b, length))
            return true;
    }
    return false;
}

/* The same but for a short ending, as `put` and `put2` nearly are. */
static bool is_near_prefix(const char *a, const char *b)
{
    return string_starts(b, a) && 5 * strlen(a) >= 4 * strlen(b);
}

static size_t shared_tail_length(const char *a, const char *b)
{
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    size_t shared = 0;
    for (size_t i = 1; i <= a_length && i <= b_length && a[a_length - i] == b[b_length - i]; i++)
        if ((i == a_length || a[a_length - i - 1] == '_') &&
            (i == b_length || b[b_length - i - 1] == '_'))
            shared = i;
    return shared;
}

/* One last word, such as `init`, is shared by chance, unless it is all of one name. */
static bool is_telling_tail(const char *a, const char *b)
{
    size_t length = shared_tail_length(a, b);
    return length == strlen(a) || length == strlen(b) || strchr(a + strlen(a) - length, '_');
}

static Relation relation_of_namesakes(const Name *a, const Name *b)
{
    bool same_module = string_equal(a->module, b->module);
    bool same_type = string_equal(a->type, b->type);
    bool same_trait = string_equal(name_last_part(a->trait), name_last_part(b->trait));
    if (string_equal(a->skeleton, b->skeleton))
        return RELATION_ARGUMENTS;
    if (same_type && same_trait)
        return RELATION_MODULE;
    if (!*a->type != !*b->type)
        return RELATION_METHOD;
    if (same_type)
        return same_module ? RELATION_SIMILAR_TYPE : RELATION_LEAF;
    if (same_trait && are_similar(a->type, b->type))
        return same_module ? RELATION_SIMILAR_TYPE : RELATION_TYPE;
    return same_trait && same_module ? RELATION_TYPE : RELATION_LEAF;
}

Relation relation_of(const Parsed *a, const Parsed *b, const char *a_text, const char *b_text)
{
    if (name_is_address(a_text) || name_is_address(b_text))
        return name_is_address(a_text) && name_is_address(b_text) ? RELATION_ADDRESSES
                                                                  : RELATION_NONE;
    if (name_is_numbered(a_text) && name_hash_unnumbered(a_text) == name_hash_unnumbered(b_text))
        return RELATION_RENUMBERED;
    const Name *first = a->parts;
    const Name *second = b->parts;
    if (string_equal(first->leaf, second->leaf))
        return relation_of_namesakes(first, second);
    if (!string_equal(first->type, second->type) ||
        (!*first->type && !string_equal(first->module, second->module)))
        return RELATION_NONE;
    if (!*first->module && !*first->type && shared_tail_length(first->leaf, second->leaf))
        return is_telling_tail(first->leaf, second->leaf) ? RELATION_PREFIX : RELATION_LAST_WORD;
    size_t shared = words_shared(&a->leaf_words, &b->leaf_words);
    if (shared && (shared == a->leaf_words.count || shared == b->leaf_words.count) &&
        words_likeness(&a->leaf_words, &b->leaf_words) >= 60)
        return RELATION_EXTENDED;
    if (is_near_prefix(first->leaf, second->leaf) || is_near_prefix(second->leaf, first->leaf))
        return RELATION_EXTENDED;
    if (words_likeness(&a->leaf_words, &b->leaf_words) >= 40 ||
        holds_a_word(first->leaf, second->leaf) || holds_a_word(second->leaf, first->leaf))
        return RELATION_SIMILAR;
    return *first->type || *first->module ? RELATION_PLACE : RELATION_NONE;
}

const char *relation_text(Relation relation)
{
    static const char *const texts[] = {
        [RELATION_NONE] = "unrelated names",
        [RELATION_ADDRESSES] = "no names, only addresses",
        [RELATION_RENUMBERED] = "the names differ only in a lambda's number",
        [RELATION_ARGUMENTS] = "the names differ only in generics or parameters",
        [RELATION_MODULE] = "the same name in another module",
        [RELATION_METHOD] = "the same name as a function and as a method",
        [RELATION_SIMILAR_TYPE] = "the same method of a renamed type or trait",
        [RELATION_TYPE] = "the same method of another type",
        [RELATION_LEAF] = "the names end alike",
        [RELATION_PREFIX] = "the same name after another prefix",
        [RELATION_LAST_WORD] = "the same last word",
        [RELATION_EXTENDED] = "one name has all the words of the other",
        [RELATION_SIMILAR] = "the names share words",
        [RELATION_PLACE] = "another name in the same type or module",
    };
    return texts[relation];
}
