#include "report/renames.h"

#include <stdlib.h>

#include "base/sort.h"
#include "base/table.h"
#include "base/unicode.h"
#include "findings/titles.h"
#include "names/name.h"
#include "names/words.h"
#include "report/verdict.h"

enum { RENAME_COLUMNS = 100 };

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
static const char *renaming_title(Scope *scope, const Renaming *renaming)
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

int64_t entry_renamed_cost(const Entry *entry)
{
    return count_max(entry->renamed - entry->moved, 0);
}

static bool was_renamed(const Entry *entry)
{
    if (entry->match == MATCH_INLINING)
        return entry->base_name != NULL;
    return entry->renamed || entry->label == LABEL_RENAMED;
}

static int entry_order(const void *left, const void *right)
{
    const Entry *a = *(const Entry *const *)left;
    const Entry *b = *(const Entry *const *)right;
    int order = ORDER(entry_renamed_cost(b), entry_renamed_cost(a));
    return order ? order : ORDER(a, b);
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
        if (!was_renamed(entry))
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
        renaming->amount += entry_renamed_cost(entry);
        VEC_PUSH(scope, renaming->entries, entry);
    }
    for (size_t i = 0; i < renamings.count; i++) {
        VEC_SORT(renamings.items[i].entries, entry_order);
        renamings.items[i].title = renaming_title(scope, &renamings.items[i]);
    }
    VEC_SORT(renamings, renaming_order);
    return renamings;
}

static bool is_worth_showing(const Result *result, const Renaming *renaming)
{
    bool is_small = !result->base_total.value || amount_is_negligible(result, renaming->amount);
    return !(is_small && name_is_address(renaming->entries.items[0]->key));
}

Renamings renames_worth_showing(Scope *scope, const Result *result)
{
    Renamings renamings = renamings_of(scope, result);
    VEC_KEEP_IF(renamings, renaming, is_worth_showing(result, renaming));
    return renamings;
}

const char *rename_title(Scope *scope, const char *title)
{
    return unicode_fit(scope, unicode_printable(scope, title), RENAME_COLUMNS);
}

/* A member by its last name, unless another has that too, as overloads and instances do. */
static Title *member_titles(Scope *scope, const Renaming *renaming, size_t count)
{
    Title *titles = NEW(scope, Title, count);
    const char **leaves = NEW(scope, const char *, count);
    Table uses = {.scope = scope};
    for (size_t i = 0; i < count; i++) {
        const Entry *entry = renaming->entries.items[i];
        const Name *name = name_parse(scope, entry->key);
        bool shows_owner =
            name->is_malformed || (*name->type && !strstr(renaming->title, name->type));
        leaves[i] = shows_owner ? name_short(scope, entry->key) : name->leaf;
        table_put_string(&uses, leaves[i])->number++;
        titles[i] = (Title){entry->name, entry->key, entry->file, NULL};
    }
    if (table_count(&uses) < count)
        titles_choose(scope, titles, count);
    for (size_t i = 0; i < count; i++)
        if (table_get_string(&uses, leaves[i])->number == 1)
            titles[i].text = leaves[i];
    return titles;
}

const char *rename_members(Scope *scope, const Renaming *renaming, size_t most)
{
    if (renaming->entries.count == 1 &&
        strstr(renaming->title, name_parse(scope, renaming->entries.items[0]->key)->leaf))
        return "";
    size_t shown = renaming->entries.count > most + 1 ? most : renaming->entries.count;
    const Title *titles = member_titles(scope, renaming, shown);
    Text members = {.scope = scope};
    for (size_t i = 0; i < shown; i++) {
        const Entry *entry = renaming->entries.items[i];
        text_separate(&members, ", ");
        text_add(&members, titles[i].text);
        if (entry_renamed_cost(entry))
            text_addf(&members, " %s", COUNT(entry_renamed_cost(entry)));
    }
    if (shown < renaming->entries.count)
        text_addf(&members, " and %s more", COUNT(renaming->entries.count - shown));
    return text_string(&members);
}

static int mover_order(const void *left, const void *right)
{
    const Entry *a = *(const Entry *const *)left;
    const Entry *b = *(const Entry *const *)right;
    return a->moved != b->moved ? ORDER(b->moved, a->moved) : ORDER(a, b);
}

Entries movers_of(Scope *scope, const Result *result)
{
    Entries entries = {0};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (entry->match == MATCH_INLINING && (entry->moved || !entry->real))
            VEC_PUSH(scope, entries, entry);
    }
    VEC_SORT(entries, mover_order);
    return entries;
}
