/* What a report says of one function: its row, and the calls, lines and evidence under it. */
#include <inttypes.h>

#include "base/unicode.h"
#include "findings/titles.h"
#include "names/name.h"
#include "report/parts.h"
#include "report/verdict.h"

enum { PLACE_COLUMNS = 40, SOURCE_COLUMNS = 90 };

bool amount_matters(const Result *result, int64_t amount)
{
    return !amount_is_negligible(result, amount) || result_failed_gate(result);
}

const char *rule_words(Scope *scope, const Citation *rule)
{
    /* Measured noise cites an option, which has no line. */
    return rule->line ? string_format(scope, "%s (%s:%zu)", rule->name, rule->file, rule->line)
                      : string_format(scope, "%s (%s)", rule->name, rule->file);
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

static const char *file_if_known(const char *file)
{
    return *file && !string_equal(file, UNKNOWN_FILE) ? file : NULL;
}

/* Its file or, failing that, its crate or library. */
static const char *place_of(const Block *row, const Finding *finding, const char *title)
{
    if (string_ends(title, string_format(row->scope, " (%s)", finding->file)))
        return "";
    if (!file_if_known(finding->file))
        return root_of(row->scope, finding->name, finding->key);
    return block_shows_all(row) ? finding->file : path_tail(finding->file);
}

static void add_old_name(Scope *scope, Phrase *title, const Finding *finding)
{
    const char *before = title_of(scope, finding->base_name);
    const char *module = name_parse(scope, finding->base_name)->module;
    if (!string_equal(before, title_of(scope, finding->name)))
        phrase_add(scope, title, ", was `%s`", before);
    else if (*module && !string_equal(module, name_parse(scope, finding->name)->module))
        phrase_add(scope, title, ", moved from `%s`", module);
    else /* The difference may be deep in a template's arguments; the list of renames shows it. */
        phrase_add(scope, title, ", new signature");
}

/* The rows under a finding. */
typedef struct {
    Block *parent;
    const Finding *finding;
    bool matters;
    bool is_whole;    /* Nothing is folded, and names are in full. */
    Strings remarked; /* Files of which it has been said why they have no text. */
} FindingParts;

static Block *add_part(const FindingParts *parts, int64_t amount, Phrase title, const char *why)
{
    Block *row = block_add_amount(parts->parent, amount, parts->matters, title);
    row->note = phrase_of(row->scope, "%s", why);
    return row;
}

static size_t calls_shown(const FindingParts *parts)
{
    const Finding *finding = parts->finding;
    size_t count = finding->through.count;
    if (parts->is_whole || !count)
        return count;
    const Through *calls = finding->through.items;
    int64_t largest = count_max(count_abs(finding->own), count_abs(calls[0].real));
    size_t shown = 0;
    while (shown < count && shown < block_room(parts->parent, SHOWN_PARTS) &&
           !amount_is_crumb(calls[shown].real, largest))
        shown++;
    /* Folding only the last one would take its line all the same. */
    return shown && shown + 1 == count ? count : shown;
}

/* The library functions that it called, with its own code in its place among them. Returns false
 * if they are all crumbs, which would only push the function's own reason down a line. */
static bool add_calls(const FindingParts *parts)
{
    Scope *scope = parts->parent->scope;
    const Finding *finding = parts->finding;
    const Through *calls = finding->through.items;
    size_t shown = calls_shown(parts);
    if (!shown)
        return false;
    Title *titles = NEW(scope, Title, shown);
    for (size_t i = 0; i < shown; i++)
        titles[i] = (Title){calls[i].name, calls[i].key, "", calls[i].name};
    if (!parts->is_whole)
        titles_choose(scope, titles, shown);
    size_t own_place = 0;
    while (own_place < shown && count_abs(calls[own_place].real) >= count_abs(finding->own))
        own_place++;
    for (size_t i = 0; i <= shown; i++) {
        if (i == own_place && finding->own)
            add_part(parts, finding->own, phrase_of(scope, "in its own code"), finding->why);
        if (i < shown)
            add_part(parts, calls[i].real, phrase_of(scope, "in `%s`", titles[i].text),
                     calls[i].why);
    }
    Fold rest = {0};
    for (size_t i = shown; i < finding->through.count; i++)
        fold_add(&rest, calls[i].real);
    if (rest.count)
        add_part(parts, rest.amount,
                 phrase_of(scope, "in %s", count_words(scope, rest.count, "more library function")),
                 "");
    return true;
}

static Block *add_line(FindingParts *parts, const ChangedLine *line, const char *lead)
{
    Scope *scope = parts->parent->scope;
    const char *number =
        string_format(scope, "%" PRId64, line->line ? line->line : line->base_line);
    Phrase title = string_equal(line->file, parts->finding->file)
                       ? phrase_of(scope, "%s line %s", lead, number)
                       : phrase_of(scope, "%s `%s`", lead,
                                   string_format(scope, "%s:%s", path_tail(line->file), number));
    Strings why = {0};
    const char *function = line->function ? title_of(scope, line->function) : NULL;
    if (function && !string_equal(function, title_of(scope, parts->finding->key)))
        phrase_add(scope, &title, ", in `%s`", function);
    if (line->is_edited)
        phrase_add(scope, &title, line->line ? ", edited" : " of the base, removed");
    else if (!line->line)
        VEC_PUSH(scope, why, "only in the base");
    if (line->callee)
        VEC_PUSH(scope, why, string_format(scope, "mostly in %s", title_of(scope, line->callee)));
    if (line->remark && line->line && !strings_have(&parts->remarked, line->file)) {
        VEC_PUSH(scope, parts->remarked, line->file);
        VEC_PUSH(scope, why, line->remark);
    }
    Block *row = add_part(parts, line->delta, title, strings_join(scope, &why, "; "));
    /* A path that is still absolute was not found in the checkout, so no link can be made. */
    if (block_medium(row) == MEDIUM_COMMENT && line->is_own && *line->file != '/' && line->text) {
        row->place = line->file;
        row->line = line->line;
    }
    if (line->text)
        row->source =
            unicode_fit(scope, unicode_printable(scope, line->text + strspn(line->text, " \t")),
                        SOURCE_COLUMNS);
    return row;
}

static bool is_among(const ChangedLine *line, const ChangedLine *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (line->line == others[i].line && line->base_line == others[i].base_line &&
            string_equal(line->file, others[i].file))
            return true;
    return false;
}

/* The first is shown whatever it cost itself, since it may have made other lines run more. Returns
 * how many are shown. */
static size_t add_edits(FindingParts *parts, int64_t largest)
{
    const ChangedLines *edits = &parts->finding->edits;
    size_t shown = 0;
    for (; shown < edits->count; shown++) {
        const ChangedLine *edit = &edits->items[shown];
        if (shown && !parts->is_whole &&
            (shown >= block_room(parts->parent, SHOWN_PARTS) ||
             amount_is_crumb(edit->delta, largest)))
            break;
        add_line(parts, edit, "at")->amount.known = edit->delta != 0;
    }
    return shown;
}

/* The same cost again, by place. */
static void add_lines(FindingParts *parts)
{
    Scope *scope = parts->parent->scope;
    const Finding *finding = parts->finding;
    int64_t largest = 0;
    for (size_t i = 0; i < finding->lines.count; i++)
        largest = count_max(largest, count_abs(finding->lines.items[i].delta));
    if (finding->remark)
        add_part(parts, 0, phrase_of(scope, "%s", finding->remark), "")->amount.known = false;
    size_t edits = add_edits(parts, largest);
    if (finding->origin && finding->origin->line.file)
        add_line(parts, &finding->origin->line, "by calls at")->amount.known = false;
    bool shows_largest = false;
    Fold rest = {0};
    for (size_t i = 0, shown = edits / 2; i < finding->lines.count; i++) {
        const ChangedLine *line = &finding->lines.items[i];
        /* The program's files come first, but the largest line may be in a library's. */
        bool is_largest = count_abs(line->delta) == largest && !shows_largest;
        shows_largest |= is_largest;
        if (is_among(line, finding->edits.items, edits))
            continue;
        if (parts->is_whole || is_largest ||
            (shown < block_room(parts->parent, SHOWN_PARTS) &&
             !amount_is_crumb(line->delta, largest))) {
            add_line(parts, line, "at");
            shown++;
        } else {
            fold_add(&rest, line->delta);
        }
    }
    if (rest.count)
        add_part(parts, rest.amount,
                 phrase_of(scope, "at %s", count_words(scope, rest.count, "more line")), "");
    if (finding->lines.count &&
        !amount_is_crumb(finding->unplaced.value, count_max(largest, count_abs(finding->real))))
        add_part(parts, finding->unplaced.value, phrase_of(scope, "on no known line"), "");
}

static Block *add_titled_row(Block *section, const Topic *topic, bool matters)
{
    Scope *scope = section->scope;
    const Finding *finding = topic->finding;
    Block *row =
        block_add_amount(section, finding->real, matters, phrase_of(scope, "`%s`", topic->title));
    if (finding->base_name && !block_shows_all(row))
        add_old_name(scope, &row->title, finding);
    row->place = place_of(row, finding, topic->title);
    return row;
}

/* A table's cell has room for the main reason, and for the rows up to the first line. */
static Block *add_comment_row(Block *section, const Topic *topic, bool matters)
{
    Block *row = finding_add_short_row(section, topic, matters);
    add_lines(&(FindingParts){row, topic->finding, .matters = matters});
    row->count = 0;
    for (Block *part = row->first; part; part = part->next) {
        row->last = part;
        row->count++;
        if (part->amount.known || part->source)
            part->next = NULL;
    }
    /* A comment has no column for the place, and a line's number needs its file. */
    if (row->first && *row->place)
        phrase_add(row->scope, &row->title, ", in `%s`", row->place);
    return row;
}

Block *finding_add_row(Block *section, const Topic *topic, bool matters)
{
    if (block_medium(section) == MEDIUM_COMMENT)
        return add_comment_row(section, topic, matters);
    const Finding *finding = topic->finding;
    Block *row = add_titled_row(section, topic, matters);
    FindingParts parts = {row, finding, matters, .is_whole = block_shows_all(row)};
    bool has_evidence = parts.is_whole && finding->entry;
    if (has_evidence)
        entry_add_details(row, finding->entry);
    if (!add_calls(&parts) && !has_evidence)
        row->note = phrase_of(row->scope, "%s", finding->why);
    add_lines(&parts);
    return row;
}

Block *finding_add_short_row(Block *section, const Topic *topic, bool matters)
{
    Scope *scope = section->scope;
    Block *row = add_titled_row(section, topic, matters);
    Block calls = {BLOCK_SECTION, .scope = scope, .document = row->document};
    if (!add_calls(&(FindingParts){&calls, .finding = topic->finding})) {
        row->note = phrase_of(scope, "%s", topic->finding->why);
        return row;
    }
    const Block *largest = calls.first;
    row->note = phrase_of(scope, "%s", SIGNED(largest->amount.value));
    phrase_separate(scope, &row->note, " ");
    for (size_t i = 0; i < largest->title.count; i++)
        VEC_PUSH(scope, row->note, largest->title.items[i]);
    if (largest->note.count)
        phrase_add(scope, &row->note, ": %s", phrase_text(scope, largest->note));
    return row;
}

static Block *add_names(Block *row, const char *name, const char *base_name, const char *file)
{
    Block *facts = block_add(row, BLOCK_FACTS, TONE_PLAIN);
    facts_add(facts, "Name", SPAN_NAME, name);
    facts_add(facts, "Old name", SPAN_NAME, base_name);
    facts_add(facts, "File", SPAN_NAME, file_if_known(file));
    return facts;
}

/* "1,000 -> 1,200", where a side that lacks the function counts as 0. */
static void add_sides(Block *facts, const char *term, const MaybeCount sides[SIDES])
{
    if (sides[BASE].known || sides[CANDIDATE].known)
        facts_add(facts, term, SPAN_PROSE,
                  string_format(facts->scope, "%s -> %s", COUNT(sides[BASE].value),
                                COUNT(sides[CANDIDATE].value)));
}

static void add_evidence(Block *facts, const Entry *entry)
{
    Scope *scope = facts->scope;
    facts_add(facts, "Evidence", SPAN_PROSE, entry->reason);
    for (size_t i = 0; i < entry->excuses.count; i++) {
        const Excuse *excuse = &entry->excuses.items[i];
        facts_add(facts, "Noise", SPAN_PROSE,
                  string_format(scope, "%s: %s, %s", SIGNED(excuse->amount), excuse->rule->summary,
                                grade_word(excuse->grade)));
    }
    for (size_t i = 0; i < entry->rules.count; i++)
        facts_add(facts, "Rule", SPAN_PROSE, rule_words(scope, entry->rules.items[i]));
    if (entry->rows.count == 1) {
        add_sides(facts, "Own cost", entry->rows.items[0].cost);
        add_sides(facts, "Calls", entry->rows.items[0].calls);
    }
}

/* Nothing for an entry of one row, which says no more than the entry does. */
static void add_input_rows(Block *row, const Entry *entry)
{
    Block *fold = NULL;
    for (size_t i = 0; entry->rows.count > 1 && i < entry->rows.count; i++) {
        const EntryRow *input = &entry->rows.items[i];
        if (!input->delta)
            continue;
        if (block_medium(row) != MEDIUM_PAGE) {
            block_say(row, BLOCK_PARAGRAPH, TONE_QUIET, "%s  `%s`:`%s`", SIGNED(input->delta),
                      input->file, input->function);
            continue;
        }
        fold = fold ? fold : block_say(row, BLOCK_FOLD, TONE_QUIET, "Its rows in the input");
        block_add_amount(fold, input->delta, false, phrase_of(row->scope, "`%s`", input->function))
            ->place = file_if_known(input->file);
    }
}

void entry_add_details(Block *row, const void *subject)
{
    const Entry *entry = subject;
    if (block_medium(row) == MEDIUM_PAGE)
        add_evidence(add_names(row, entry->name, entry->base_name, entry->file), entry);
    else if (*entry->reason)
        block_say(row, BLOCK_PARAGRAPH, TONE_QUIET, "%s", entry->reason);
    add_input_rows(row, entry);
}

void finding_add_details(Block *row, const void *subject)
{
    const Finding *finding = subject;
    FindingParts parts = {.finding = finding, .is_whole = true};
    if (finding->through.count) {
        parts.parent = block_say(row, BLOCK_SECTION, TONE_PLAIN, "Library calls");
        add_calls(&parts);
        block_fold_rest(parts.parent, block_room(row, SHOWN_ITEMS));
    }
    if (finding->lines.count || finding->edits.count ||
        (finding->origin && finding->origin->line.file)) {
        parts.parent = block_say(row, BLOCK_SECTION, TONE_PLAIN, "Source lines");
        add_lines(&parts);
        block_fold_rest(parts.parent, block_room(row, SHOWN_ITEMS));
    }
    Block *facts = add_names(row, finding->name, finding->base_name, finding->file);
    if (finding->entry) {
        add_evidence(facts, finding->entry);
        add_input_rows(row, finding->entry);
    }
}
