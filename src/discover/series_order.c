#include "discover/series_order.h"

#include <stdlib.h>
#include <strings.h>

#include "base/count.h"
#include "base/table.h"

#define HEX_DIGITS "0123456789abcdef"

/* Git takes four digits for a hash, prints at least seven, and has at most 64. */
enum { SHORTEST_HASH = 4, USUAL_HASH = 7, LONGEST_NUMBER = 20, LONGEST_HASH = 64 };

/* What marks a version as coming before its release, earliest stage first. A single letter needs a
 * number after it, since 1.0.2a comes after 1.0.2. */
static const struct {
    const char *word;
    char stage;
} pre_releases[] = {{"dev", 'a'},     {"snapshot", 'a'}, {"nightly", 'a'}, {"alpha", 'b'},
                    {"a", 'b'},       {"beta", 'c'},     {"b", 'c'},       {"pre", 'd'},
                    {"preview", 'd'}, {"rc", 'e'}};

/* If such a mark starts at name[at], with or without a separator: its stage, and the length up to
 * its number. Else 0. */
static char pre_release_at(const char *name, size_t at, size_t *length)
{
    if (!at || !char_is_digit(name[at - 1]))
        return 0;
    const char *word = name + at + (name[at] && strchr(".-_~", name[at]));
    for (size_t i = 0; i < LENGTH_OF(pre_releases); i++) {
        size_t letters = strlen(pre_releases[i].word);
        if (strncasecmp(word, pre_releases[i].word, letters) != 0)
            continue;
        const char *end = word + letters;
        size_t digits = strspn(end, "0123456789");
        if (char_is_alnum(end[digits]) || (letters == 1 && !digits))
            continue;
        *length = (size_t)(end - name) - at + (*end && strchr(".-_", *end));
        return pre_releases[i].stage;
    }
    /* To Debian, whatever follows a tilde comes first. */
    *length = 1;
    return name[at] == '~' ? 'a' : 0;
}

/* The length without the last ending, such as ".out". The ".2" of "v1.2" is none, nor is ".rc1". */
static size_t length_before_ending(const char *name, size_t length)
{
    const char *dot = memrchr(name, '.', length);
    size_t at = dot ? (size_t)(dot - name) : 0;
    return at && char_is_lower(dot[1]) && !pre_release_at(name, at, &(size_t){0}) ? at : length;
}

static const char *stem_of(Scope *scope, const char *name)
{
    size_t length = strlen(name);
    while (length_before_ending(name, length) < length)
        length = length_before_ending(name, length);
    return string_slice(scope, name, length);
}

static bool is_hash(const char *word, size_t shortest)
{
    size_t length = strspn(word, HEX_DIGITS);
    return !word[length] && length >= shortest && length <= LONGEST_HASH;
}

/* Build 1000 is not short for build 10001. */
static bool is_plain_number(const char *word)
{
    return !word[strspn(word, "0123456789")] && strlen(word) <= LONGEST_NUMBER;
}

/* The hash that is the name's stem or, as in "bench-1a2b3c4.out", its last such word; or NULL. */
static const char *hash_in(Scope *scope, const char *name)
{
    const char *stem = stem_of(scope, name);
    if (is_hash(stem, SHORTEST_HASH))
        return stem;
    const char *hash = NULL;
    for (const char *at = name; *at; at += strspn(at, ".-_@")) {
        const char *word = string_slice(scope, at, strcspn(at, ".-_@"));
        hash = is_hash(word, USUAL_HASH) && !(hash && is_plain_number(word)) ? word : hash;
        at += strlen(word);
    }
    return hash;
}

typedef struct {
    Commit commit;
    const char *key; /* What it is sorted by. */
    size_t line;     /* That names it; 0 if none does. */
    size_t rival;    /* Another line that names it as well. */
    int fit;         /* Of those lines. */
} Placing;

typedef VEC(Placing) Placings;

/* A pre-release's mark becomes its stage, after a byte that sorts before the one at the end. */
static const char *version_key(Scope *scope, const char *name)
{
    const char *stem = stem_of(scope, name);
    Text key = {.scope = scope};
    for (size_t at = 0, length = 0; stem[at]; at += length) {
        char stage = pre_release_at(stem, at, &length);
        if (stage)
            text_addf(&key, "\1%c", stage);
        else
            text_add_bytes(&key, stem + at, length = 1);
    }
    text_add(&key, "\2");
    return key.data;
}

static int version_order(const void *left, const void *right)
{
    const Placing *a = left;
    const Placing *b = right;
    int order = strverscmp(a->key, b->key);
    return order ? order : strverscmp(a->commit.name, b->commit.name);
}

void commits_sort(Scope *scope, const char *folder, Commits *commits)
{
    Scope *scratch = scope_child(scope);
    Placings placings = {0};
    size_t hashes = 0;
    for (size_t i = 0; i < commits->count; i++) {
        const char *name = commits->items[i].name;
        const char *stem = stem_of(scratch, name);
        hashes += is_hash(stem, USUAL_HASH) && !is_plain_number(stem);
        VEC_PUSH(scratch, placings,
                 (Placing){commits->items[i], .key = version_key(scratch, name)});
    }
    if (hashes > commits->count / 2)
        scope_fail_at(scope, folder, 0,
                      "the names are commit hashes, which have no order; list them in a file with "
                      "'git rev-list --reverse --first-parent main', and give it as --order FILE");
    VEC_SORT(placings, version_order);
    for (size_t i = 0; i < placings.count; i++) {
        commits->items[i] = placings.items[i].commit;
        commits->items[i].position = i;
    }
    scope_free(scratch);
}

/* How a line can name a commit, worst first. */
enum { BY_SHORT_HASH = 1, BY_STEM, BY_NAME };

typedef VEC(Placing *) Holders;

/* Each table leads to Holders. */
typedef struct {
    Scope *scope;
    Table names;
    Table stems;
    Table hashes;
    Table hash_starts; /* The first SHORTEST_HASH digits. */
    size_t line;       /* The number of the line in hand... */
    size_t position;   /* ...and the same without comments and blank lines. */
} CommitIndex;

static void index_add(Table *table, const char *key, size_t length, Placing *placing)
{
    Slot *slot = table_put(table, key, length);
    if (!slot->value)
        slot->value = NEW(table->scope, Holders, 1);
    Holders *holders = slot->value;
    VEC_PUSH(table->scope, *holders, placing);
}

static void index_commit(CommitIndex *index, Placing *placing)
{
    const char *name = placing->commit.name;
    index_add(&index->names, name, strlen(name), placing);
    for (size_t length = strlen(name); length_before_ending(name, length) < length;) {
        length = length_before_ending(name, length);
        index_add(&index->stems, name, length, placing);
    }
    if ((placing->key = hash_in(index->scope, name))) {
        index_add(&index->hashes, placing->key, strlen(placing->key), placing);
        index_add(&index->hash_starts, placing->key, SHORTEST_HASH, placing);
    }
}

static Holders holders_of(const Table *table, const char *key, size_t length)
{
    const Slot *slot = table_get(table, key, length);
    return slot ? *(const Holders *)slot->value : (Holders){0};
}

static void claim(const CommitIndex *index, Holders holders, int fit)
{
    for (size_t i = 0; i < holders.count; i++) {
        Placing *placing = holders.items[i];
        if (fit > placing->fit) {
            *placing = (Placing){placing->commit, placing->key, index->line, 0, fit};
            placing->commit.position = index->position;
        } else if (fit == placing->fit && !placing->rival) {
            placing->rival = index->line;
        }
    }
}

/* Either may be the short one: the line's hash or the commit's. */
static void claim_by_hash(const CommitIndex *index, const char *word)
{
    bool is_number = is_plain_number(word);
    for (size_t length = SHORTEST_HASH; length <= strlen(word); length++)
        if (!is_number || length == strlen(word))
            claim(index, holders_of(&index->hashes, word, length), BY_SHORT_HASH);
    Holders alike = holders_of(&index->hash_starts, word, SHORTEST_HASH);
    for (size_t i = 0; i < alike.count; i++) {
        const char *hash = alike.items[i]->key;
        if (string_starts(hash, word) && hash[strlen(word)] && !is_plain_number(hash))
            claim(index, (Holders){&alike.items[i], 1, 1}, BY_SHORT_HASH);
    }
}

static bool claim_by_name(const CommitIndex *index, const char *name)
{
    Holders named = holders_of(&index->names, name, strlen(name));
    Holders holders = named.count ? named : holders_of(&index->stems, name, strlen(name));
    claim(index, holders, named.count ? BY_NAME : BY_STEM);
    return holders.count > 0;
}

/* A line is a name, or starts with one as in 'git log --oneline'. A path means its last part. */
static void read_line(const CommitIndex *index, char *line)
{
    if (claim_by_name(index, line))
        return;
    size_t length = strcspn(line, " \t");
    while (length && line[length - 1] == '/')
        length--;
    line[length] = '\0';
    const char *word = path_base(line);
    if (!claim_by_name(index, word) && is_hash(word, SHORTEST_HASH))
        claim_by_hash(index, word);
}

static int line_order(const void *left, const void *right)
{
    const Placing *a = left;
    const Placing *b = right;
    return a->line != b->line ? ORDER(a->line, b->line) : strcmp(a->commit.name, b->commit.name);
}

static void refuse_doubts(Scope *scope, const char *path, const Placings *placings)
{
    for (size_t i = 0; i < placings->count; i++) {
        const Placing *placing = &placings->items[i];
        if (placing->rival)
            scope_fail_at(scope, path, placing->rival,
                          "this line and line %zu both name '%s'; list each commit once, and name "
                          "its run by enough of its hash",
                          placing->line, placing->commit.name);
        if (i && placing->line && placing->line == placing[-1].line)
            scope_fail_at(scope, path, placing->line,
                          "this line could mean '%s' or '%s'; give the whole name",
                          placing[-1].commit.name, placing->commit.name);
    }
}

Strings commits_arrange(Scope *scope, Source *order, Commits *commits, const char **unmatched)
{
    Scope *scratch = scope_child(scope);
    const Table empty = {.scope = scratch};
    CommitIndex index = {scratch, empty, empty, empty, empty, 0, 0};
    Placings placings = {NEW(scratch, Placing, commits->count), commits->count, commits->count};
    for (size_t i = 0; i < placings.count; i++) {
        placings.items[i].commit = commits->items[i];
        index_commit(&index, &placings.items[i]);
    }
    Text newest = {.scope = scratch};
    for (char *line; (line = source_line(order));) {
        line = string_trim(line);
        source_check_endings(order, line);
        if (!*line || *line == '#')
            continue;
        index.line = order->line;
        index.position++;
        read_line(&index, line);
        newest.length = 0;
        text_add(&newest, line);
    }
    VEC_SORT(placings, line_order);
    refuse_doubts(scope, order->path, &placings);
    Strings left_out = {0};
    commits->count = 0;
    for (size_t i = 0; i < placings.count; i++) {
        if (placings.items[i].line)
            commits->items[commits->count++] = placings.items[i].commit;
        else
            VEC_PUSH(scope, left_out, placings.items[i].commit.name);
    }
    if (commits->count && commits->items[commits->count - 1].position < index.position)
        *unmatched = string_copy(scope, newest.data);
    scope_free(scratch);
    return left_out;
}
