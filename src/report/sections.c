/* The sections that every report of a comparison or a suite has, in one order. */
#include <stdlib.h>

#include "findings/titles.h"
#include "report/parts.h"

static bool is_page(const Block *block)
{
    return block_medium(block) == MEDIUM_PAGE;
}

static Block *add_size(Block *parent, int64_t size, const char *name, const char *note)
{
    Block *row = block_add_amount(parent, size, false, phrase_of(parent->scope, "`%s`", name));
    row->is_unsigned = true;
    row->note = phrase_of(parent->scope, "%s", note);
    return row;
}

static void add_unlisted_members(Block *parent, size_t count)
{
    if (count)
        block_say(parent, BLOCK_FOLD, TONE_QUIET, "%s, under All functions",
                  count_words(parent->scope, count, "more function"))
            ->address = DOCUMENT_TABLE;
}

static void add_renamed_functions(Block *row, const Entries *entries)
{
    size_t most = block_room(row, SHOWN_MEMBERS);
    size_t shown = entries->count < most ? entries->count : most;
    Title *titles = NEW(row->scope, Title, shown + 1);
    for (size_t i = 0; i < shown; i++) {
        const Entry *entry = entries->items[i];
        titles[i] = (Title){entry->name, entry->key, entry->file, NULL};
    }
    titles_choose(row->scope, titles, shown);
    for (size_t i = 0; i < shown; i++) {
        const Entry *entry = entries->items[i];
        block_defer(add_size(row, entry_renamed_cost(entry), titles[i].text, entry->note),
                    entry_add_details, entry);
    }
    add_unlisted_members(row, entries->count - shown);
}

static Block *add_rename(Block *section, const Topic *topic, const SectionOptions *options)
{
    Scope *scope = section->scope;
    const Renaming *renaming = topic->renaming;
    const Entries *entries = &renaming->entries;
    if (block_shows_all(section)) {
        Block *row = add_size(section, topic->amount, renaming->title, "");
        for (size_t i = 0; i < entries->count; i++) {
            block_say(row, BLOCK_PARAGRAPH, TONE_QUIET, "`%s`", entries->items[i]->name);
            if (!entries->items[i]->real)
                entry_add_details(row, entries->items[i]);
        }
        return row;
    }
    Block *row = add_size(section, topic->amount, rename_title(scope, renaming->title),
                          rename_members(scope, renaming, block_room(section, SHOWN_PARTS)));
    if (options->result && is_page(row) && entries->count == 1)
        entry_add_details(row, entries->items[0]);
    else if (options->result && is_page(row))
        add_renamed_functions(row, entries);
    return row;
}

static Block *add_move(Block *section, const Topic *topic, const SectionOptions *options)
{
    bool shows_all = block_shows_all(section);
    Block *row =
        add_size(section, topic->amount, topic->title, shows_all ? "" : topic->mover->note);
    if (shows_all || (options->result && is_page(row)))
        entry_add_details(row, topic->mover);
    return row;
}

typedef struct {
    const Entry *entry;
    const Excuse *excuse;
} ExcusedFunction;

static int excused_order(const void *left, const void *right)
{
    const ExcusedFunction *a = left;
    const ExcusedFunction *b = right;
    int order = ORDER(count_abs(b->excuse->amount), count_abs(a->excuse->amount));
    return order ? order : ORDER(a->entry, b->entry);
}

static void add_excused_functions(Block *parent, const Result *result, const Cause *cause)
{
    Scope *scope = parent->scope;
    VEC(ExcusedFunction) all = {0};
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        for (size_t j = 0; j < entry->excuses.count; j++)
            if (cause_holds(cause, &entry->excuses.items[j]))
                VEC_PUSH(scope, all, (ExcusedFunction){entry, &entry->excuses.items[j]});
    }
    VEC_SORT(all, excused_order);
    size_t shown = 0;
    for (; shown < all.count && shown < block_room(parent, SHOWN_MEMBERS); shown++) {
        const Excuse *excuse = all.items[shown].excuse;
        Block *row = block_add_amount(parent, excuse->amount, false,
                                      phrase_of(scope, "`%s`", all.items[shown].entry->name));
        row->note = phrase_of(scope, "%s", cause->has_more_rules ? excuse->evidence : "");
    }
    block_fold_rest(parent, block_room(parent, SHOWN_ITEMS));
    add_unlisted_members(parent, all.count - shown);
}

static void add_noise_details(Block *row, const Result *result, const Cause *cause)
{
    const char *rule = rule_words(row->scope, cause->rule);
    if (!is_page(row)) {
        add_excused_functions(row, result, cause);
        if (!cause->has_more_rules)
            block_say(row, BLOCK_PARAGRAPH, TONE_QUIET, "because %s; %s", cause->evidence, rule);
        return;
    }
    Block *facts = block_add(row, BLOCK_FACTS, TONE_PLAIN);
    facts_add(facts, "Grade", SPAN_PROSE, grade_word(cause->grade));
    facts_add(facts, "Evidence", SPAN_PROSE, cause->has_more_rules ? NULL : cause->evidence);
    facts_add(facts, cause->has_more_rules ? "Main rule" : "Rule", SPAN_PROSE, rule);
    add_excused_functions(block_say(row, BLOCK_SECTION, TONE_PLAIN, "Functions"), result, cause);
}

static Block *add_noise(Block *section, const Topic *topic, const SectionOptions *options)
{
    Scope *scope = section->scope;
    const Cause *cause = topic->cause;
    Block *row =
        block_add_amount(section, topic->amount, false, phrase_of(scope, "%s", cause->title));
    row->place =
        string_format(scope, "[%s%s]", cause->rule->name, cause->has_more_rules ? ", ..." : "");
    if (options->result)
        phrase_add(scope, &row->title, ", %s", count_words(scope, cause->functions, "function"));
    if (block_medium(row) == MEDIUM_COMMENT)
        row->note = phrase_of(scope, "%s `%s`", cause->evidence, row->place);
    else if (options->result && (is_page(row) || block_shows_all(row)))
        add_noise_details(row, options->result, cause);
    return row;
}

typedef struct {
    const char *title;
    const char *long_title; /* For a comment, in which it heads a table with these columns. */
    const char *name_column, *amount_column, *suite_amount_column, *note_column;
    const char *noun;
    const char *netted_words; /* What its amounts are, if they are sizes and no changes. */
    Block *(*add_row)(Block *section, const Topic *topic, const SectionOptions *options);
} SectionKind;

static const SectionKind kinds[TOPIC_KINDS] = {
    {"Slower", "What got slower", "Function", "Change", "Worst change", "Why", "function", NULL,
     cluster_add_row},
    {"Faster", "What got faster", "Function", "Change", "Best change", "Why", "function", NULL,
     cluster_add_row},
    {"Renamed", "Renamed", "Rename", "Cost", "Largest cost", "Functions", "rename",
     "changed name only", add_rename},
    {"Moved", "Moved", "Function", "Cost", "Largest cost", "What moved", "function",
     "moved between callers and callees", add_move},
    {"Noise", "Noise, not judged", "Cause", "Amount", "Largest amount", "Evidence", "cause", NULL,
     add_noise},
};

/* The words beside a section's title. */
static Phrase remark_of(const Block *section, const Topics *topics, TopicKind kind,
                        const SectionOptions *options)
{
    Scope *scope = section->scope;
    const TopicList *list = &topics->lists[kind];
    bool is_findings = kind == TOPIC_SLOWER || kind == TOPIC_FASTER;
    bool is_comment = block_medium(section) == MEDIUM_COMMENT;
    Strings words = {0};
    if ((is_findings || is_comment) && list->all.count > list->reworks)
        VEC_PUSH(scope, words,
                 count_words(scope, list->all.count - list->reworks, kinds[kind].noun));
    if (list->reworks)
        VEC_PUSH(scope, words, count_words(scope, list->reworks, "rework"));
    if (is_findings && !list->in_sight && (list->all.count > 1 || !options->result))
        VEC_PUSH(scope, words, string_format(scope, "none above %s", COUNT(list->all.largest)));
    if (!options->result) {
        if (kind == TOPIC_MOVED)
            VEC_PUSH(scope, words, string_format(scope, "work that %s", kinds[kind].netted_words));
        if (!is_comment && options->names_event)
            VEC_PUSH(scope, words, string_format(scope, "in %s", topics->event));
        if (!is_comment && list->shown.count)
            VEC_PUSH(scope, words, "each at its largest in any scenario");
    } else if (kind == TOPIC_RENAMED && !list->all.amount) {
        VEC_PUSH(scope, words, "only names changed"); /* A diff does not show what they cost. */
    } else if (kinds[kind].netted_words) {
        VEC_PUSH(scope, words,
                 string_format(scope, "%s %s", COUNT(list->all.amount), kinds[kind].netted_words));
    } else if (kind == TOPIC_NOISE && options->result->totals.presumed) {
        VEC_PUSH(scope, words, presumed_words(scope, &options->result->totals));
    }
    return phrase_of(scope, "%s",
                     strings_join(scope, &words, kinds[kind].netted_words ? "; " : ", "));
}

static void head_for_comment(Block *section, const Topics *topics, TopicKind kind,
                             const SectionOptions *options)
{
    const SectionKind *of = &kinds[kind];
    section->title = phrase_of(section->scope, "%s", of->long_title);
    if (options->names_event && !of->netted_words)
        phrase_add(section->scope, &section->title, " in `%s`", topics->event);
    bool is_news = kind == TOPIC_SLOWER || (kind == TOPIC_FASTER && options->is_faster);
    section->is_closed = !is_news || !topics->lists[kind].shown.count;
    table_add_column(section, of->name_column, COLUMN_NAME);
    table_add_column(section, options->result ? of->amount_column : of->suite_amount_column,
                     COLUMN_CHANGE);
    table_add_column(section, of->note_column, COLUMN_WORDS);
    if (!options->result)
        table_add_column(section, "Scenarios", COLUMN_COUNT);
}

/* With its amount, so that the rows add up to the section's. A suite's amounts have no sum. */
static Block *add_rest(Block *section, const SectionKind *kind, Fold rest, bool is_suite)
{
    Scope *scope = section->scope;
    if (block_medium(section) == MEDIUM_COMMENT)
        return block_say(section, BLOCK_FOLD, TONE_QUIET, "%s not shown, none above %s.",
                         count_words(scope, rest.count, kind->noun), COUNT(rest.largest));
    Block *fold = block_say(section, BLOCK_FOLD, TONE_QUIET, "%s more", COUNT(rest.count));
    if (rest.count > 1 && rest.largest)
        phrase_add(scope, &fold->title, ", none above %s", COUNT(rest.largest));
    fold->amount = (MaybeCount){rest.amount, !is_suite};
    fold->is_unsigned = kind->netted_words != NULL;
    return fold;
}

static void add_topic(Block *parent, const SectionKind *kind, const Topic *topic,
                      const SectionOptions *options)
{
    Block *row = kind->add_row(parent, topic, options);
    if (!options->result)
        row->place = is_page(row) ? count_words(row->scope, topic->scenarios, "scenario")
                                  : string_copy(row->scope, COUNT(topic->scenarios));
    if (options->addresses && !topic->cause)
        row->address = options->addresses[topic->scenario];
}

/* On a page it opens to the next few, and leads on to the view's table. */
static void add_folded(Block *section, const SectionKind *kind, const TopicList *list,
                       const SectionOptions *options)
{
    Block *fold = add_rest(section, kind, list->rest, !options->result);
    for (size_t i = list->in_sight; i < list->shown.count; i++)
        add_topic(fold, kind, &list->shown.items[i], options);
    if (!fold->first || !list->beyond.count)
        return;
    Block *link = add_rest(fold, kind, list->beyond, !options->result);
    phrase_add(link->scope, &link->title, ", under %s",
               options->result ? "All functions" : "their scenarios");
    link->address = DOCUMENT_TABLE;
}

static void add_section(Block *view, const Topics *topics, TopicKind kind,
                        const SectionOptions *options)
{
    const TopicList *list = &topics->lists[kind];
    const Result *result = options->result;
    if (!list->all.count)
        return;
    Block *section = block_say(view, BLOCK_SECTION, TONE_PLAIN, "%s", kinds[kind].title);
    section->note = remark_of(section, topics, kind, options);
    section->amount = (MaybeCount){list->all.amount, result && !kinds[kind].netted_words};
    if (section->amount.known && kind != TOPIC_NOISE)
        section->tone =
            tone_of_change(section->amount.value, amount_matters(result, section->amount.value));
    if (block_medium(view) == MEDIUM_COMMENT)
        head_for_comment(section, topics, kind, options);
    for (size_t i = 0; i < list->in_sight; i++)
        add_topic(section, &kinds[kind], &list->shown.items[i], options);
    if (list->shown.count && list->rest.count)
        add_folded(section, &kinds[kind], list, options);
}

/* The real entries that no finding has as its own: library functions, whose cost is shown under
 * their callers. */
static void add_libraries(Block *view, const Result *result)
{
    Scope *scope = view->scope;
    bool *is_shown = NEW(scope, bool, result->entries.count + 1);
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        if (finding->entry && finding->real)
            is_shown[finding->entry - result->entries.items] = true;
    }
    Block *section = NULL;
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        if (!entry->real || is_shown[i])
            continue;
        section = section ? section : block_say(view, BLOCK_SECTION, TONE_PLAIN, "Within");
        Block *row =
            block_add_amount(section, entry->real, false, phrase_of(scope, "`%s`", entry->name));
        row->place = entry->file;
        entry_add_details(row, entry);
    }
    if (section)
        section->note = phrase_of(scope, "%s counted under those above",
                                  count_words(scope, section->count, "function"));
}

static void add_unlisted(Block *view, const Result *result, bool names_event)
{
    int64_t unlisted = result->totals.unlisted;
    Block *section =
        block_say(view, BLOCK_SECTION, tone_of_change(unlisted, amount_matters(result, unlisted)),
                  "Unlisted");
    if (names_event)
        phrase_add(view->scope, &section->title, " in `%s`", result->event);
    section->amount = count_known(unlisted);
    section->note = phrase_of(view->scope, "rows that the report cut off; not excused");
}

void sections_add(Block *view, const Topics *topics, const SectionOptions *options)
{
    const Result *result = options->result;
    add_section(view, topics, options->is_faster ? TOPIC_FASTER : TOPIC_SLOWER, options);
    add_section(view, topics, options->is_faster ? TOPIC_SLOWER : TOPIC_FASTER, options);
    if (result && block_shows_all(view))
        add_libraries(view, result);
    if (!options->omits_netted) {
        add_section(view, topics, TOPIC_RENAMED, options);
        add_section(view, topics, TOPIC_MOVED, options);
    }
    add_section(view, topics, TOPIC_NOISE, options);
    if (result && result->totals.unlisted)
        add_unlisted(view, result, options->names_event);
}
