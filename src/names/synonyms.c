#include "names/synonyms.h"

#include "base/sets.h"
#include "base/table.h"

typedef struct KnownPhrase KnownPhrase;

typedef struct {
    const KnownPhrase *other;
    const void *origin;
} Synonym;

struct KnownPhrase {
    Set set;
    const char *text;
    size_t length;
    VEC(Synonym) synonyms;
};

typedef VEC(size_t) Lengths;

struct Synonyms {
    Scope *scope;
    bool opens[256]; /* Whether some phrase starts with a byte. */
    Table phrases;
    Table lengths; /* By first word, so that the time for a name does not grow with the phrases. */
};

Synonyms *synonyms_new(Scope *scope)
{
    Synonyms *synonyms = NEW(scope, Synonyms, 1);
    *synonyms = (Synonyms){scope, .phrases = {.scope = scope}, {.scope = scope}};
    return synonyms;
}

static size_t first_word_length(const char *text)
{
    size_t length = 0;
    while (char_is_alnum(text[length]))
        length++;
    return length ? length : 1;
}

static KnownPhrase *phrase_put(Synonyms *synonyms, const char *text)
{
    Slot *slot = table_put_string(&synonyms->phrases, text);
    if (slot->value)
        return slot->value;
    KnownPhrase *phrase = slot->value = NEW(synonyms->scope, KnownPhrase, 1);
    *phrase = (KnownPhrase){.text = slot->key, strlen(text)};

    synonyms->opens[(unsigned char)*text] = true;
    slot = table_put(&synonyms->lengths, text, first_word_length(text));
    if (!slot->value)
        slot->value = NEW(synonyms->scope, Lengths, 1);
    Lengths *lengths = slot->value;
    for (size_t i = 0; i < lengths->count; i++)
        if (lengths->items[i] == phrase->length)
            return phrase;
    VEC_PUSH(synonyms->scope, *lengths, phrase->length);
    return phrase;
}

void synonyms_add(Synonyms *synonyms, Rename rename, const void *origin)
{
    KnownPhrase *from = phrase_put(synonyms, rename.from);
    KnownPhrase *to = phrase_put(synonyms, rename.to);
    VEC_PUSH(synonyms->scope, from->synonyms, (Synonym){to, origin});
    VEC_PUSH(synonyms->scope, to->synonyms, (Synonym){from, origin});
    set_join(&from->set, &to->set);
}

static bool may_start(const char *name, const char *at)
{
    return at == name || !char_is_identifier(at[-1]) || !char_is_identifier(*at);
}

static bool may_end(const char *end)
{
    return !char_is_identifier(*end) || !char_is_alnum(end[-1]);
}

/* Finds the next phrase at or after *at, the longest where several start together. */
static KnownPhrase *phrase_next(const Synonyms *synonyms, const char *name, const char *end,
                                const char **at)
{
    for (; *at < end; ++*at) {
        const Slot *first = synonyms->opens[(unsigned char)**at] && may_start(name, *at)
                                ? table_get(&synonyms->lengths, *at, first_word_length(*at))
                                : NULL;
        const Lengths *lengths = first ? first->value : NULL;
        KnownPhrase *longest = NULL;
        for (size_t i = 0; lengths && i < lengths->count; i++) {
            size_t length = lengths->items[i];
            if (length > (size_t)(end - *at) || !may_end(*at + length) ||
                (longest && length < longest->length))
                continue;
            const Slot *slot = table_get(&synonyms->phrases, *at, length);
            longest = slot ? slot->value : longest;
        }
        if (longest)
            return longest;
    }
    return NULL;
}

/* C++ demanglers put a space between two closing brackets, which a rename may bring or take away.
 */
static void add_spaced_alike(Text *out, const char *start, const char *end)
{
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), " >", 2)); start = ++at)
        text_add_bytes(out, start, (size_t)(at - start));
    text_add_bytes(out, start, (size_t)(end - start));
}

bool synonyms_respell(const Synonyms *synonyms, const char *name, Text *out)
{
    const char *end = name + strlen(name);
    const char *copied = name;
    const char *at = name;
    for (KnownPhrase *phrase; (phrase = phrase_next(synonyms, name, end, &at)); copied = at) {
        add_spaced_alike(out, copied, at);
        const KnownPhrase *root = set_root(&phrase->set);
        add_spaced_alike(out, root->text, root->text + root->length);
        at += phrase->length;
    }
    add_spaced_alike(out, copied, end);
    return copied != name;
}

static void origins_add_once(Scope *scope, Origins *origins, const void *origin)
{
    for (size_t i = 0; i < origins->count; i++)
        if (origins->items[i] == origin)
            return;
    VEC_PUSH(scope, *origins, origin);
}

/* The latest rename between two phrases or, if they are linked through others, of each. */
static void origins_add_between(Scope *scope, Origins *origins, const KnownPhrase *a,
                                const KnownPhrase *b)
{
    for (size_t i = a->synonyms.count; b && i-- > 0;) {
        if (a->synonyms.items[i].other == b) {
            origins_add_once(scope, origins, a->synonyms.items[i].origin);
            return;
        }
    }
    origins_add_once(scope, origins, a->synonyms.items[a->synonyms.count - 1].origin);
    if (b)
        origins_add_between(scope, origins, b, NULL);
}

Origins synonyms_origins(const Synonyms *synonyms, Scope *scope, const char *a, const char *b)
{
    Origins origins = {0};
    const char *a_end = a + strlen(a);
    const char *b_end = b + strlen(b);
    for (const char *in_a = a, *in_b = b;;) {
        const KnownPhrase *first = phrase_next(synonyms, a, a_end, &in_a);
        const KnownPhrase *second = phrase_next(synonyms, b, b_end, &in_b);
        if (!first && !second)
            return origins;
        if (first != second)
            origins_add_between(scope, &origins, first ? first : second, first ? second : NULL);
        in_a += first ? first->length : 0;
        in_b += second ? second->length : 0;
    }
}

bool phrase_occurs(const char *phrase, const char *name)
{
    for (const char *at = name; (at = strstr(at, phrase)); at++)
        if (may_start(name, at) && may_end(at + strlen(phrase)))
            return true;
    return false;
}
