#include "report/renames.h"

#include <stdlib.h>

#include "base/table.h"
#include "names/name.h"
#include "names/words.h"

static bool splits_word(const char *text, size_t at)
{
    return at && ((char_is_identifier(text[at - 1]) && char_is_identifier(text[at])) ||
                  (text[at - 1] == ':' && text[at] == ':'));
}

static const char *mark_change(Scope *scope, const char *from, const char *to)
{
    size_t from_length = strlen(from);
    size_t to_length = strlen(to);
    size_t head = 0;
    size_t tail = 0;
    while (from[head] && from[head] == to[head])
        head++;
    while (splits_word(from, head) || splits_word(to, head))
        head--;
    while (head + tail < from_length && head + tail < to_length &&
           from[from_length - 1 - tail] == to[to_length - 1 - tail])
        tail++;
    while (tail && (splits_word(from, from_length - tail) || splits_word(to, to_length - tail)))
        tail--;
    return string_format(scope, "%.*s{%.*s => %.*s}%s", (int)head, from,
                         (int)(from_length - head - tail), from + head,
                         (int)(to_length - head - tail), to + head, to + to_length - tail);
}

static const char *owner_of(Scope *scope, const char *text)
{
    const Name *name = name_parse(scope, text);
    return string_format(scope, "%s%s%s", name->module, *name->module && *name->type ? "::" : "",
                         name->type);
}

static bool is_v0(Scope *scope, const char *text)
{
    return name_may_be_v0(text) && name_parse(scope, text)->is_v0;
}

/* Changes that are of one kind, whatever the names. NULL for any other. */
static const char *kind_of(Scope *scope, const Entry *entry)
{
    if (!entry->base_name || string_equal(entry->base_key, entry->key))
        return "hashes, clone suffixes, prefixes and paths";
    if (name_is_address(entry->key) && name_is_address(entry->base_key))
        return "unnamed functions at new addresses";
    if (name_hash_unnumbered(entry->key) == name_hash_unnumbered(entry->base_key))
        return "lambdas with new numbers";
    if (is_v0(scope, entry->key) != is_v0(scope, entry->base_key))
        return "Rust's legacy and v0 manglings";
    return NULL;
}

static const char *replacements_of(Scope *scope, const Entry *entry)
{
    Renames renames = words_replaced(scope, entry->base_key, entry->key);
    Text text = {.scope = scope};
    for (size_t i = 0; i < renames.count; i++) {
        text_separate(&text, ", ");
        text_addf(&text, "{%s => %s}", renames.items[i].from, renames.items[i].to);
    }
    return text.length ? text.data : "spacing";
}

/* Shows the change in its place, where all of the renaming's functions have the same place. */
static const char *title_of(Scope *scope, const Renaming *renaming)
{
    const Entry *first = renaming->entries.items[0];
    if (*renaming->key != '{')
        return renaming->key;
    const char *from = owner_of(scope, first->base_key);
    const char *to = owner_of(scope, first->key);
    for (size_t i = 1; i < renaming->entries.count; i++)
        if (!string_equal(owner_of(scope, renaming->entries.items[i]->key), to))
            return renaming->key;
    const char *before = name_short(scope, first->base_key);
    const char *after = name_short(scope, first->key);
    bool same_leaf =
        string_equal(name_parse(scope, first->base_key)->leaf, name_parse(scope, first->key)->leaf);
    if (same_leaf && !string_equal(from, to))
        return mark_change(scope, from, to);
    return renaming->entries.count == 1 && !string_equal(before, after)
               ? mark_change(scope, before, after)
               : renaming->key;
}

static int entry_order(const void *left, const void *right)
{
    const Entry *a = *(const Entry *const *)left;
    const Entry *b = *(const Entry *const *)right;
    return a->renamed != b->renamed ? ORDER(b->renamed, a->renamed) : ORDER(a, b);
}

static int renaming_order(const void *left, const void *right)
{
    const Renaming *a = left;
    const Renaming *b = right;
    return a->amount != b->amount ? ORDER(b->amount, a->amount) : strcmp(a->key, b->key);
}

Renamings renamings_of(Scope *scope, const Result *result)
{
    Renamings renamings = {0};
    Table by_key = {.scope = scope};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (entry->match == MATCH_INLINING || (!entry->renamed && entry->label != LABEL_RENAMED))
            continue;
        Scope *scratch = scope_child(scope);
        const char *kind = kind_of(scratch, entry);
        Slot *slot = table_put_string(&by_key, kind ? kind : replacements_of(scratch, entry));
        scope_free(scratch);
        if (!slot->number) {
            VEC_PUSH(scope, renamings, (Renaming){.key = slot->key});
            slot->number = renamings.count;
        }
        Renaming *renaming = VEC_AT(renamings, slot->number - 1);
        renaming->amount += entry->renamed;
        VEC_PUSH(scope, renaming->entries, entry);
    }
    for (size_t i = 0; i < renamings.count; i++) {
        VEC_SORT(renamings.items[i].entries, entry_order);
        renamings.items[i].title = title_of(scope, &renamings.items[i]);
    }
    VEC_SORT(renamings, renaming_order);
    return renamings;
}

Entries inlinings_of(Scope *scope, const Result *result)
{
    Entries entries = {0};
    for (size_t i = 0; i < result->entries.count; i++)
        if (result->entries.items[i].match == MATCH_INLINING &&
            (result->entries.items[i].renamed || !result->entries.items[i].real))
            VEC_PUSH(scope, entries, &result->entries.items[i]);
    VEC_SORT(entries, entry_order);
    return entries;
}
