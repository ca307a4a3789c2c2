#include "base/index.h"
#include "names/words.h"
#include "pair/score/signature.h"

/* The start of a template's thousands of arguments tells it apart as well as all of them. */
enum { MOST_WORDS = 96 };

typedef struct {
    NameWord items[MOST_WORDS];
    size_t count;
} WordList;

static void add_words(WordList *list, const char *text, NamePart part)
{
    for (uint32_t hash; (hash = word_next(&text));) {
        size_t at = 0;
        while (at < list->count && list->items[at].hash < hash)
            at++;
        if (at == list->count || list->items[at].hash != hash) {
            if (list->count == MOST_WORDS)
                return;
            memmove(&list->items[at + 1], &list->items[at],
                    (list->count++ - at) * sizeof(NameWord));
            list->items[at] = (NameWord){.hash = hash};
        }
        list->items[at].parts |= 1U << part;
    }
}

static void gather_words(Scope *scope, const Chance *chance, const Name *parts, NamePortrait *name)
{
    WordList list;
    list.count = 0;
    add_words(&list, parts->leaf, PART_LEAF);
    add_words(&list, parts->type, PART_TYPE);
    add_words(&list, parts->module, PART_MODULE);
    add_words(&list, name_last_part(parts->trait), PART_TRAIT);
    add_words(&list, parts->generics, PART_ARGUMENTS);
    add_words(&list, parts->signature, PART_ARGUMENTS);
    NameWord *words = NEW(scope, NameWord, list.count);
    for (size_t i = 0; i < list.count; i++) {
        words[i] = list.items[i];
        /* Even the commonest word counts for something, so that a part is never weightless. */
        words[i].rarity =
            (uint16_t)(FEATURE_ONE + chance_rarity(chance, TRAIT_WORD, words[i].hash));
        for (NamePart part = 0; part < PARTS; part++)
            name->rarities[part] += words[i].parts & 1U << part ? words[i].rarity : 0;
    }
    name->words = words;
    name->word_count = (uint32_t)list.count;
}

/* These find words that were shortened, or run together. */
static void gather_letter_pairs(const char *leaf, uint64_t pairs[2])
{
    unsigned previous = 0;
    for (; *leaf; leaf++) {
        if (!char_is_alnum(*leaf))
            continue;
        unsigned letter = (unsigned char)*leaf | ('a' - 'A');
        uint64_t bit = hash_mix(previous, letter) % 128;
        pairs[bit / 64] |= (uint64_t)1 << bit % 64;
        previous = letter;
    }
}

static uint64_t hash_without_digits(const char *text)
{
    uint64_t hash = 0;
    for (; *text; text++)
        if (!char_is_digit(*text) || !char_is_digit(text[1]))
            hash = hash * 131 + (char_is_digit(*text) ? '0' : (unsigned char)*text);
    return hash;
}

void portrait_name(Scope *scope, const Chance *chance, const char *key, NamePortrait *name)
{
    Scope *scratch = scope_child(scope);
    const Name *parts = name_parse(scratch, key);
    uint64_t leaf = hash_string(parts->leaf);
    uint64_t type = hash_string(parts->type);
    *name = (NamePortrait){.hashes = {leaf, hash_mix(leaf, type), hash_string(parts->skeleton)},
                           .path_without_digits = hash_without_digits(parts->skeleton),
                           .is_address = name_is_address(key),
                           .is_malformed = parts->is_malformed,
                           .has_type = *parts->type};
    if (*parts->module || *parts->type)
        name->owner = hash_mix(hash_string(parts->module), type);
    if (!name->is_address) {
        gather_words(scope, chance, parts, name);
        gather_letter_pairs(parts->leaf, name->letter_pairs);
    }
    scope_free(scratch);
}

void portraits_find_namesakes(Scope *scope, const Portraits *portraits)
{
    Scope *scratch = scope_child(scope);
    Index index = {0};
    for (uint32_t i = 0; i < portraits->count; i++) {
        const Portrait *portrait = portraits->items[i];
        for (NameSpan span = 0; span < NAME_SPANS && node_is_single(portrait->node); span++) {
            uint64_t key =
                hash_mix(portrait->name.hashes[span], SIDES * span + node_side(portrait->node));
            VEC_PUSH(scratch, index, (Keyed){key, i, span});
        }
    }
    index_sort(scratch, &index);
    for (size_t start = 0, end; start < index.count; start = end) {
        end = index_run_end(&index, start);
        for (size_t i = start; end - start > 1 && i < end; i++)
            portraits->items[index.items[i].item]->name.is_shared[index.items[i].detail] = true;
    }
    scope_free(scratch);
}
