#include "report/headlines.h"

#include <inttypes.h>

#include "base/unicode.h"
#include "findings/titles.h"
#include "names/name.h"

enum { CRUMB_SHARE = 100, CALLS_SHOWN = 3, LINES_SHOWN = 3, PLACE_COLUMNS = 40 };
enum { SOURCE_COLUMNS = 90 };

bool amount_is_crumb(int64_t amount, int64_t largest)
{
    return count_abs(amount) <= (count_abs(largest) - 1) / CRUMB_SHARE;
}

bool finding_is_notable(const Result *result, const Finding *cause, const Finding *finding)
{
    return !amount_is_crumb(finding->real, result->findings.items[0].real) || finding == cause;
}

void fold_add(Fold *fold, int64_t amount)
{
    fold->count++;
    fold->amount = count_add_capped(fold->amount, amount);
    fold->largest = count_max(fold->largest, count_abs(amount));
}

const char *fold_words(Scope *scope, Fold fold)
{
    return fold.count == 1 ? "1 more"
                           : string_format(scope, "%s more, none above %s", COUNT(fold.count),
                                           COUNT(fold.largest));
}

/* The crate or namespace or, for a C name, the library's prefix that normalising took off. */
static const char *root_of(Scope *scope, const char *name, const char *key)
{
    if (!string_ends(name, key) || string_equal(name, key) || *name == '_')
        return name_root(scope, key);
    size_t length = strcspn(name, "0123456789");
    length = length < strlen(name) - strlen(key) ? length : strlen(name) - strlen(key);
    return string_slice(scope, name, length - (length && name[length - 1] == '_'));
}

/* The end of a path. Of an absolute one, only the last folder says anything to a reader. */
static const char *path_tail(const char *path)
{
    const char *last = strrchr(path, '/');
    const char *before = *path == '/' ? memrchr(path, '/', (size_t)(last - path)) : NULL;
    path = before ? before + 1 : path;
    while (strlen(path) > PLACE_COLUMNS && strchr(path, '/'))
        path = strchr(path, '/') + 1;
    return path;
}

static const char *place_of(Scope *scope, const Finding *finding, bool is_whole)
{
    if (!*finding->file || string_equal(finding->file, "???"))
        return root_of(scope, finding->name, finding->key);
    return is_whole ? finding->file : path_tail(finding->file);
}

static void describe_rename(Scope *scope, Headline *headline, bool is_whole)
{
    const Finding *finding = headline->finding;
    if (!finding->base_name)
        return;
    headline->change = "was";
    headline->before = is_whole ? finding->base_name : title_of(scope, finding->base_name);
    if (is_whole || !string_equal(headline->before, title_of(scope, finding->name)))
        return;
    const char *module = name_parse(scope, finding->base_name)->module;
    if (*module && !string_equal(module, name_parse(scope, finding->name)->module)) {
        headline->change = "moved from";
        headline->before = module;
        return;
    }
    /* The difference may be deep in a template's arguments; the list of renames shows it. */
    headline->change = "new signature";
    headline->before = "";
}

static HeadlinePart part_new(int64_t amount, const char *lead, const char *subject, const char *why)
{
    return (HeadlinePart){count_known(amount), lead, subject, why, "", false};
}

/* The function's own code takes its place among the libraries, by size. */
static void add_own_part(Scope *scope, Headline *headline)
{
    size_t at = headline->parts.count;
    HeadlinePart own = part_new(headline->finding->own, "in its own code", "", headline->why);
    VEC_PUSH(scope, headline->parts, own);
    HeadlinePart *parts = headline->parts.items;
    for (; at && count_abs(parts[at - 1].amount.value) < count_abs(own.amount.value); at--)
        parts[at] = parts[at - 1];
    parts[at] = own;
    headline->why = "";
}

static void add_calls(Scope *scope, Headline *headline, bool is_whole)
{
    const Finding *finding = headline->finding;
    if (!finding->through.count)
        return;
    const Through *calls = finding->through.items;
    int64_t largest = count_max(count_abs(finding->own), count_abs(calls[0].real));
    Title *titles = NEW(scope, Title, finding->through.count);
    size_t shown = 0;
    for (; shown < finding->through.count; shown++) {
        /* Folding only the last one would take its line all the same. */
        bool is_kept = is_whole || (shown && shown + 1 == finding->through.count);
        if (!is_kept && (shown == CALLS_SHOWN || amount_is_crumb(calls[shown].real, largest)))
            break;
        titles[shown] = (Title){calls[shown].name, calls[shown].key, "", calls[shown].name};
    }
    /* Calls that are all crumbs would only push the function's own reason down a line. */
    if (!shown)
        return;
    if (!is_whole)
        titles_choose(scope, titles, shown);
    for (size_t i = 0; i < shown; i++)
        VEC_PUSH(scope, headline->parts,
                 part_new(calls[i].real, "in", titles[i].text, calls[i].why));
    if (finding->own)
        add_own_part(scope, headline);
    Fold rest = {0};
    for (size_t i = shown; i < finding->through.count; i++)
        fold_add(&rest, calls[i].real);
    if (rest.count)
        VEC_PUSH(scope, headline->parts,
                 part_new(rest.amount,
                          string_format(scope, "in %s more library function%s", COUNT(rest.count),
                                        PLURAL(rest.count)),
                          "", ""));
}

/* Why a file has no text is said once, and the file then joins `remarked`. */
static HeadlinePart line_part(Scope *scope, const Finding *finding, const ChangedLine *line,
                              const char *lead, Strings *remarked)
{
    HeadlinePart part = part_new(line->delta, lead, "", "");
    part.is_line = true;
    int64_t number = line->line ? line->line : line->base_line;
    if (string_equal(line->file, finding->file))
        part.lead = string_format(scope, "%s line %" PRId64, lead, number);
    else
        part.subject = string_format(scope, "%s:%" PRId64, path_tail(line->file), number);
    Text why = {.scope = scope};
    text_add(&why, line->line ? "" : "only in the base");
    if (line->callee) {
        text_separate(&why, "; ");
        text_addf(&why, "mostly in %s", title_of(scope, line->callee));
    }
    if (line->remark && line->line && !strings_have(remarked, line->file)) {
        VEC_PUSH(scope, *remarked, line->file);
        text_separate(&why, "; ");
        text_add(&why, line->remark);
    }
    part.why = text_string(&why);
    if (line->text)
        part.source =
            unicode_fit(scope, unicode_printable(scope, line->text + strspn(line->text, " \t")),
                        SOURCE_COLUMNS);
    return part;
}

static void add_lines(Scope *scope, Headline *headline, bool is_whole)
{
    const Finding *finding = headline->finding;
    int64_t largest = 0;
    for (size_t i = 0; i < finding->lines.count; i++)
        largest = count_max(largest, count_abs(finding->lines.items[i].delta));
    Strings remarked = {0};
    if (finding->origin && finding->origin->line.file) {
        HeadlinePart part =
            line_part(scope, finding, &finding->origin->line, "by calls at", &remarked);
        part.amount.known = false;
        VEC_PUSH(scope, headline->parts, part);
    }
    bool shows_largest = false;
    Fold rest = {0};
    for (size_t i = 0; i < finding->lines.count; i++) {
        const ChangedLine *line = &finding->lines.items[i];
        /* The program's files come first, but the largest line may be in a library's. */
        bool is_largest = count_abs(line->delta) == largest && !shows_largest;
        shows_largest |= is_largest;
        if (is_whole || is_largest ||
            (i - rest.count < LINES_SHOWN && !amount_is_crumb(line->delta, largest)))
            VEC_PUSH(scope, headline->parts, line_part(scope, finding, line, "at", &remarked));
        else
            fold_add(&rest, line->delta);
    }
    if (!rest.count)
        return;
    const char *lead =
        string_format(scope, "at %s more line%s", COUNT(rest.count), PLURAL(rest.count));
    VEC_PUSH(scope, headline->parts,
             (HeadlinePart){count_known(rest.amount), lead, "", "", "", true});
}

Headline headline_of(Scope *scope, const Finding *finding, const char *title, bool is_whole)
{
    Headline headline = {finding, title, place_of(scope, finding, is_whole),
                         "",      "",    .why = finding->why};
    if (string_ends(title, string_format(scope, " (%s)", finding->file)))
        headline.place = "";
    describe_rename(scope, &headline, is_whole);
    add_calls(scope, &headline, is_whole);
    add_lines(scope, &headline, is_whole);
    return headline;
}

Headlines headlines_of(Scope *scope, const Result *result, size_t most_slower, size_t most_faster)
{
    bool is_whole = most_slower == HEADLINES_ALL;
    const Finding *cause = result_cause(result);
    Headlines headlines = {0};
    VEC(const Finding *) shown = {0};
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        if (!finding->real)
            continue;
        HeadlineList *list = finding->real > 0 ? &headlines.slower : &headlines.faster;
        size_t most = finding->real > 0 ? most_slower : most_faster;
        if (is_whole || (list->count < most && finding_is_notable(result, cause, finding)))
            VEC_PUSH(scope, shown, finding);
        else
            fold_add(&list->rest, finding->real);
        list->count++;
        list->amount += finding->real;
    }
    const char **titles = is_whole ? NULL : titles_of_findings(scope, shown.items, shown.count);
    for (size_t i = 0; i < shown.count; i++) {
        const Finding *finding = shown.items[i];
        HeadlineList *list = finding->real > 0 ? &headlines.slower : &headlines.faster;
        VEC_PUSH(scope, list->shown,
                 headline_of(scope, finding, titles ? titles[i] : finding->name, is_whole));
    }
    return headlines;
}
