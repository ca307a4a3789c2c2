#include "render/markdown_topics.h"

#include "render/html/text.h"
#include "render/markdown_text.h"

static void add_part(Text *out, const HeadlinePart *part)
{
    Scope *scope = out->scope;
    if (part->amount.known)
        text_addf(out, "%s ", SIGNED(part->amount.value));
    text_add(out, part->lead);
    if (*part->subject)
        text_addf(out, " %s", markdown_name_cell(scope, part->subject));
    if (*part->why)
        text_addf(out, ": %s", markdown_words_cell(scope, part->why));
    if (*part->source)
        text_addf(out, " %s", markdown_name_cell(scope, part->source));
}

static void add_finding(Text *out, const Topic *topic)
{
    Scope *scope = out->scope;
    Headline headline = headline_of(scope, topic->finding, topic->title, false);
    text_addf(out, "| %s", markdown_name_cell(scope, headline.title));
    if (*headline.change)
        text_addf(out, ", %s%s%s", headline.change, *headline.before ? " " : "",
                  markdown_name_cell(scope, headline.before));
    if (topic->finding->lines.count && *headline.place)
        text_addf(out, "<br>%s", markdown_name_cell(scope, headline.place));
    text_addf(out, " | %s | %s", SIGNED(topic->amount), markdown_words_cell(scope, headline.why));
    for (size_t i = 0; i < headline.parts.count; i++) {
        text_add(out, i || *headline.why ? "<br>" : "");
        add_part(out, &headline.parts.items[i]);
    }
    text_add(out, " |");
}

static void add_rename(Text *out, const Topic *topic)
{
    text_addf(out, "| %s | %s | %s |", markdown_name_cell(out->scope, topic->renaming->title),
              COUNT(topic->amount), COUNT(topic->renaming->entries.count));
}

static void add_cause(Text *out, const Topic *topic)
{
    const Cause *cause = topic->cause;
    text_addf(out, "| %s | %s | %s | %s | %s |",
              markdown_words_cell(out->scope, cause->rule->summary), SIGNED(topic->amount),
              grade_word(cause->grade), markdown_words_cell(out->scope, cause->evidence),
              markdown_name_cell(out->scope, cause->rule->name));
}

typedef struct {
    const char *title;
    const char *noun;
    const char *columns[2]; /* For one comparison, and for a suite. */
    const char *alignment;
    void (*add_row)(Text *, const Topic *);
} TopicTable;

static void add_table(Text *out, const Topics *topics, const TopicTable *table, TopicLayout layout)
{
    Fold rest = topics->rest;
    if (topics->shown.count && layout.most_rows)
        text_addf(out, "\n%s\n%s%s\n", table->columns[layout.is_suite], table->alignment,
                  layout.is_suite ? "--:|" : "");
    for (size_t i = 0; i < topics->shown.count; i++) {
        const Topic *topic = &topics->shown.items[i];
        if (i >= layout.most_rows) {
            fold_add(&rest, topic->amount);
            continue;
        }
        table->add_row(out, topic);
        if (layout.is_suite)
            text_addf(out, " %s |", COUNT(topic->scenarios));
        text_add(out, "\n");
    }
    if (rest.count)
        text_addf(out, "\n%s %s%s not shown, none above %s.\n", COUNT(rest.count), table->noun,
                  PLURAL(rest.count), COUNT(rest.largest));
}

/* A summary is HTML and not Markdown. */
static void add_folded(Text *out, const Topics *topics, const TopicTable *table, const char *event,
                       TopicLayout layout)
{
    size_t count = topics->shown.count + topics->rest.count;
    if (!count)
        return;
    text_addf(out, "\n<details><summary>%s", table->title);
    if (event)
        html_add_between(out, " in <code>", event, "</code>");
    text_addf(out, ": %s %s%s</summary>\n", COUNT(count), table->noun, PLURAL(count));
    add_table(out, topics, table, layout);
    text_add(out, "\n</details>\n");
}

static void add_open(Text *out, const Topics *topics, const TopicTable *table, const char *event,
                     TopicLayout layout)
{
    text_addf(out, "\n### %s", table->title);
    if (event)
        text_addf(out, " in %s", markdown_code(out->scope, event, MARKDOWN_NAME_COLUMNS, false));
    text_add(out, "\n");
    add_table(out, topics, table, layout);
}

void markdown_topics(Text *out, const Digest *digest, TopicLayout layout)
{
    static const TopicTable slower = {
        "What got slower",
        "function",
        {"| Function | Change | Why |", "| Function | Worst change | Why | Scenarios |"},
        "|---|--:|---|",
        add_finding};
    static const TopicTable faster = {
        "What got faster",
        "function",
        {"| Function | Change | Why |", "| Function | Best change | Why | Scenarios |"},
        "|---|--:|---|",
        add_finding};
    static const TopicTable renames = {
        "Renamed",
        "rename",
        {"| Rename | Cost | Functions |", "| Rename | Cost | Functions | Scenarios |"},
        "|---|--:|--:|",
        add_rename};
    static const TopicTable noise = {
        "Noise, not judged",
        "cause",
        {"| Cause | Amount | Grade | Evidence | Rule |",
         "| Cause | Largest amount | Grade | Evidence | Rule | Scenarios |"},
        "|---|--:|---|---|---|",
        add_cause};
    const char *event = layout.names_event ? digest->event : NULL;
    bool has_slower = digest->slower.shown.count > 0;
    (has_slower ? add_open : add_folded)(out, &digest->slower, &slower, event, layout);
    bool leads = layout.is_faster && digest->faster.shown.count;
    (leads ? add_open : add_folded)(out, &digest->faster, &faster, event, layout);
    if (layout.has_renames)
        add_folded(out, &digest->renamings, &renames, NULL, layout);
    add_folded(out, &digest->causes, &noise, event, layout);
}
