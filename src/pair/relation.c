#include "pair/relation.h"

static const char *last_part(const char *path)
{
    const char *colon = strrchr(path, ':');
    return colon ? colon + 1 : path;
}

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

static Relation relation_of_namesakes(const Name *a, const Name *b)
{
    bool same_module = string_equal(a->module, b->module);
    bool same_type = string_equal(a->type, b->type);
    bool same_trait = string_equal(last_part(a->trait), last_part(b->trait));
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
    size_t shared = words_shared(&a->leaf_words, &b->leaf_words);
    if (shared && (shared == a->leaf_words.count || shared == b->leaf_words.count) &&
        words_likeness(&a->leaf_words, &b->leaf_words) >= 60)
        return RELATION_EXTENDED;
    if (words_likeness(&a->leaf_words, &b->leaf_words) >= 40)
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
        [RELATION_EXTENDED] = "one name has all the words of the other",
        [RELATION_SIMILAR] = "the names share words",
        [RELATION_PLACE] = "another name in the same type or module",
    };
    return texts[relation];
}
