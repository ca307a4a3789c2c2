#include "findings/titles.h"

#include <stdlib.h>

#include "base/count.h"
#include "base/table.h"
#include "base/unicode.h"
#include "names/name.h"

enum { LONGEST_WHOLE = 56, LONGEST_TITLE = 100 };

/* Go's pkg.(*T).Method and the like are short already, and have no "::" to cut at. */
static bool is_dotted(const char *name)
{
    return name[strcspn(name, ".(<: ")] == '.' && !strstr(name, "::");
}

const char *title_of(Scope *scope, const char *name)
{
    if (is_dotted(name))
        return name;
    /* A generic function of no type, such as a destructor's glue, is known by its arguments. */
    const Name *parts = strchr(name, '<') ? name_parse(scope, name) : NULL;
    const char *whole = parts && !parts->is_malformed && !*parts->type && !*parts->signature
                            ? name_without_modules(scope, name)
                            : NULL;
    return whole && strlen(whole) <= LONGEST_WHOLE ? whole : name_short(scope, name);
}

/* A title while it grows. */
typedef struct {
    Title *title;
    const char *shortest;
    size_t fork; /* Where its name parts from the most similar one with the same shortest title. */
} GrowingTitle;

static const char *with_modules(Scope *scope, const GrowingTitle *growing)
{
    const Name *name = name_parse(scope, growing->title->name);
    const char *owner = *name->type ? name->type : "";
    const char *path = string_format(scope, "%s%s%s%s%s", name->module, *name->module ? "::" : "",
                                     owner, *owner ? "::" : "", name->leaf);
    return name->is_malformed ? NULL : path;
}

static const char *with_arguments(Scope *scope, const GrowingTitle *growing)
{
    const char *whole = name_without_modules(scope, growing->title->name);
    return strlen(whole) <= LONGEST_WHOLE ? whole : NULL;
}

/* The word at the fork, or the last part of its path; or the word before, where a list ends. */
static const char *word_at(Scope *scope, const char *name, size_t fork)
{
    const char *start = name + fork;
    if (!char_is_identifier(*start) && !(fork && char_is_identifier(start[-1])))
        start += strspn(start, ",<( ");
    while (start > name && !char_is_identifier(*start))
        start--;
    while (start > name && char_is_identifier(start[-1]))
        start--;
    const char *end = start;
    while (char_is_identifier(*end) || (string_starts(end, "::") && char_is_identifier(end[2]))) {
        start = *end == ':' ? end + 2 : start;
        end += *end == ':' ? 2 : 1;
    }
    bool is_numbered = start > name && start[-1] == '#';
    return string_slice(scope, start - is_numbered, (size_t)(end - start) + is_numbered);
}

/* Type<...Word...>::method or Type::method<...Word...>, by where the word is. */
static const char *with_fork(Scope *scope, const GrowingTitle *growing)
{
    const char *name = growing->title->name;
    const char *leaf = name_last_part(growing->shortest);
    const char *leaf_in_name = leaf > growing->shortest + 1 ? strstr(name, leaf - 2) : name;
    const char *word = word_at(scope, name, growing->fork);
    if (!leaf_in_name || !*word)
        return NULL;
    /* A fork before the type's own arguments is in the return type. */
    int owner_length = leaf > growing->shortest + 1 ? (int)(leaf - 2 - growing->shortest) : 0;
    const char *arguments =
        strstr(name, string_format(scope, "%.*s<", owner_length, growing->shortest));
    bool is_before_leaf = name + growing->fork < leaf_in_name;
    if (is_before_leaf && arguments && arguments < name + growing->fork)
        return string_format(scope, "%.*s<...%s...>%s", owner_length, growing->shortest, word,
                             leaf - 2);
    size_t depth = is_before_leaf;
    for (const char *at = leaf_in_name; at < name + growing->fork; at++)
        depth += *at == '<' ? 1 : *at == '>' && depth ? (size_t)-1 : 0;
    return string_format(scope, depth ? "%s<...%s...>" : "%s(...%s...)", growing->shortest, word);
}

static const char *fitted(Scope *scope, const char *title)
{
    return unicode_fit(scope, unicode_printable(scope, title), LONGEST_TITLE);
}

/* Overloads are known by their parameters: the last list in round brackets. */
static const char *with_parameters(Scope *scope, const GrowingTitle *growing)
{
    const char *whole = name_without_modules(scope, growing->title->name);
    const char *start = strrchr(whole, ')');
    if (!start)
        return NULL;
    for (size_t depth = 1; depth && start > whole;) {
        start--;
        depth += *start == ')' ? 1 : *start == '(' ? (size_t)-1 : 0;
    }
    return fitted(scope, string_format(scope, "%s%s", growing->shortest, start));
}

static const char *without_middle(Scope *scope, const GrowingTitle *growing)
{
    return fitted(scope, name_without_modules(scope, growing->title->name));
}

static const char *in_full(Scope *scope, const GrowingTitle *growing)
{
    (void)scope;
    return growing->title->name;
}

static int growing_order(const void *left, const void *right)
{
    const GrowingTitle *a = left;
    const GrowingTitle *b = right;
    int order = strcmp(a->shortest, b->shortest);
    order = order ? order : strcmp(a->title->name, b->title->name);
    return order ? order : ORDER(a->title, b->title);
}

static void find_forks(GrowingTitle *all, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const char *a = all[i - 1].title->name;
        const char *b = all[i].title->name;
        size_t same = 0;
        while (a[same] && a[same] == b[same])
            same++;
        if (a[same] == b[same])
            continue;
        all[i].fork = same;
        all[i - 1].fork = same > all[i - 1].fork ? same : all[i - 1].fork;
    }
}

/* Titles with one shortest form, in the order of their names. Each takes the first way of growing
 * that gives it a text which no other name gets. */
static void tell_apart(Scope *scope, GrowingTitle *all, size_t count)
{
    static const char *(*const ways[])(Scope *, const GrowingTitle *) = {
        with_arguments, with_modules, with_fork, with_parameters, without_middle, in_full};
    find_forks(all, count);
    const char **texts = NEW(scope, const char *, count);
    for (size_t way = 0; way < LENGTH_OF(ways); way++) {
        Table names_by_text = {.scope = scope};
        for (size_t i = 0; i < count; i++) {
            bool is_namesake = i && string_equal(all[i].title->name, all[i - 1].title->name);
            texts[i] = is_namesake ? texts[i - 1] : ways[way](scope, &all[i]);
            if (texts[i] && !is_namesake)
                table_put_string(&names_by_text, texts[i])->number++;
        }
        for (size_t i = 0; i < count; i++)
            if (!all[i].title->text && texts[i] &&
                table_put_string(&names_by_text, texts[i])->number == 1)
                all[i].title->text = texts[i];
    }
}

static void add_files(Scope *scope, const GrowingTitle *all, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Title *title = all[i].title;
        bool has_namesake = (i && string_equal(title->name, all[i - 1].title->name)) ||
                            (i + 1 < count && string_equal(title->name, all[i + 1].title->name));
        if (has_namesake && *title->file)
            title->text = string_format(scope, "%s (%s)", title->text, title->file);
    }
}

void titles_choose(Scope *scope, Title *titles, size_t count)
{
    VEC(GrowingTitle) all = {0};
    for (size_t i = 0; i < count; i++) {
        titles[i].text = NULL;
        VEC_PUSH(scope, all, (GrowingTitle){&titles[i], title_of(scope, titles[i].key), 0});
    }
    VEC_SORT(all, growing_order);
    for (size_t start = 0, end = 0; start < all.count; start = end) {
        GrowingTitle *first = &all.items[start];
        while (end < all.count && string_equal(all.items[end].shortest, first->shortest))
            end++;
        if (string_equal(first->title->name, all.items[end - 1].title->name))
            for (size_t i = start; i < end; i++)
                all.items[i].title->text = first->shortest;
        else
            tell_apart(scope, first, end - start);
        add_files(scope, first, end - start);
    }
}

/* The file of a function with inlined code is where most of its change was, which varies. So the
 * file counts only where it may tell two functions apart. */
const char *finding_identity(Scope *scope, const Finding *finding)
{
    return name_may_be_local(finding->key)
               ? string_format(scope, "%s\n%s", finding->name, finding->file)
               : finding->name;
}

const char **titles_of_findings(Scope *scope, const Finding *const *findings, size_t count)
{
    Table places = {.scope = scope};
    VEC(Title) titles = {0};
    size_t *place_of = NEW(scope, size_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        Slot *slot = table_put_string(&places, finding_identity(scope, findings[i]));
        if (!slot->number) {
            VEC_PUSH(scope, titles,
                     (Title){findings[i]->name, findings[i]->key, findings[i]->file, NULL});
            slot->number = titles.count;
        }
        place_of[i] = slot->number - 1;
    }
    titles_choose(scope, titles.items, titles.count);
    const char **texts = NEW(scope, const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        texts[i] = VEC_AT(titles, place_of[i])->text;
    return texts;
}

const char **titles_of_clusters(Scope *scope, const Cluster *const *clusters, size_t count)
{
    const Finding **heads = NEW(scope, const Finding *, count + 1);
    for (size_t i = 0; i < count; i++)
        heads[i] = clusters[i]->head;
    const char **texts = titles_of_findings(scope, heads, count);
    for (size_t i = 0; i < count; i++)
        if (!cluster_is_single(clusters[i]))
            texts[i] = string_format(scope, "the rework under %s", texts[i]);
    return texts;
}

const char *title_beside(Scope *scope, const Function *function, const Function *other)
{
    Title titles[] = {{function->name, function->key, function->file, NULL},
                      {other->name, other->key, other->file, NULL}};
    titles_choose(scope, titles, function->identity == other->identity ? 1 : LENGTH_OF(titles));
    return titles[0].text;
}
