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

static void gather_words(Scope *scope, const Name *parts, NameSignature *name)
{
    WordList list;
    list.count = 0;
    add_words(&list, parts->leaf, PART_LEAF);
    add_words(&list, parts->type, PART_TYPE);
    add_words(&list, parts->module, PART_MODULE);
    add_words(&list, name_last_part(parts->trait), PART_TRAIT);
    add_words(&list, parts->generics, PART_ARGUMENTS);
    add_words(&list, parts->signature, PART_ARGUMENTS);
    name->words =
        memcpy(RESERVE(scope, NameWord, list.count), list.items, list.count * sizeof(NameWord));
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

static NameSignature *name_signature_new(Scope *scope, const char *key, const Name *parts)
{
    NameSignature *name = RESERVE(scope, NameSignature, 1);
    uint64_t leaf = hash_string(parts->leaf);
    uint64_t type = hash_string(parts->type);
    *name = (NameSignature){.hashes = {leaf, hash_mix(leaf, type), hash_string(parts->skeleton)},
                            .path_without_digits = hash_without_digits(parts->skeleton),
                            .is_address = name_is_address(key),
                            .is_malformed = parts->is_malformed,
                            .has_type = *parts->type};
    if (*parts->module || *parts->type)
        name->owner = hash_mix(hash_string(parts->module), type);
    if (!name->is_address) {
        gather_words(scope, parts, name);
        gather_letter_pairs(parts->leaf, name->letter_pairs);
    }
    return name;
}

const NameSignature *signature_name(Scope *scope, const Rarities *rarities, const char *key,
                                    bool keeps)
{
    NameRecord *record = name_record(key);
    NameSignature *name = record->signature;
    if (!name) {
        /* The parts take more room than what is made of them, so they are not kept for this. */
        Scope *scratch = scope_child(scope);
        name = name_signature_new(keeps ? record->scope : scope, key,
                                  record->parts ? record->parts : name_parse(scratch, key));
        record->signature = keeps ? name : NULL;
        scope_free(scratch);
    }
    memset(name->rarities, 0, sizeof name->rarities);
    for (size_t i = 0; i < name->word_count; i++) {
        NameWord *word = &name->words[i];
        /* Even the commonest word counts for something, so that a part is never weightless. */
        word->rarity = (uint16_t)(FEATURE_ONE + rarity_of(rarities, TRAIT_WORD, word->hash));
        for (unsigned parts = word->parts; parts; parts &= parts - 1)
            name->rarities[__builtin_ctz(parts)] += word->rarity;
    }
    return name;
}

void signatures_find_namesakes(Scope *scope, const Signatures *signatures)
{
    Scope *scratch = scope_child(scope);
    Index index = {0};
    for (uint32_t i = 0; i < signatures->count; i++) {
        const Signature *signature = signatures->items[i];
        for (NameSpan span = 0; span < NAME_SPANS && node_is_single(signature->node); span++) {
            uint64_t key =
                hash_mix(signature->name->hashes[span], SIDES * span + node_side(signature->node));
            VEC_PUSH(scratch, index, (Keyed){key, i, span});
        }
    }
    index_sort(scratch, &index);
    for (size_t start = 0, end; start < index.count; start = end) {
        end = index_run_end(&index, start);
        for (size_t i = start; end - start > 1 && i < end; i++)
            signatures->items[index.items[i].item]->is_shared[index.items[i].detail] = true;
    }
    scope_free(scratch);
}
