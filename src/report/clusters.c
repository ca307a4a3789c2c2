/* The row of a cluster: its net, and under that the findings of the rework. */
#include "report/parts.h"

/* Findings mostly cancel if their net is at most this part of the largest. */
enum { LEFT_OVER_PART = 4 };

static Block *add_finding(Block *parent, const Topic *topic, const Result *result, bool matters,
                          bool is_short)
{
    if (block_medium(parent) != MEDIUM_PAGE)
        return (is_short ? finding_add_short_row : finding_add_row)(parent, topic, matters);
    Block *row = finding_add_short_row(parent, topic, matters);
    if (result) {
        row->is_open = matters && topic->finding == result_cause(result);
        block_defer(row, finding_add_details, topic->finding);
    }
    return row;
}

/* So that what is under a row adds up to its net. */
static void add_rest(Block *row, const Cluster *cluster, size_t shown, int64_t amount)
{
    if (shown >= cluster->findings.count)
        return;
    Block *rest = block_add_amount(
        row, amount, false,
        phrase_of(row->scope, "in %s of the same rework",
                  count_words(row->scope, cluster->findings.count - shown, "more function")));
    rest->address = block_medium(row) == MEDIUM_PAGE ? DOCUMENT_TABLE : NULL;
}

static const char *guess_words(const Cluster *cluster)
{
    if (count_abs(cluster->real) > count_abs(cluster->findings.items[0]->real) / LEFT_OVER_PART)
        return "";
    bool knows_edits = true;
    for (size_t i = 0; i < cluster->findings.count; i++) {
        if (cluster->findings.items[i]->is_edited)
            return "these mostly cancel";
        knows_edits &= cluster->findings.items[i]->knows_edits;
    }
    return knows_edits
               ? "none was edited, so the compiler's choices may have moved the cost"
               : "these mostly cancel: an edit or the compiler's choices may have moved the cost";
}

static Block *add_rework(Block *section, const Topic *topic, const Result *result, bool matters)
{
    Scope *scope = section->scope;
    const Cluster *cluster = topic->cluster;
    Block *row = block_add_amount(section, cluster->real, matters,
                                  phrase_of(scope, "%s under `%s`",
                                            count_words(scope, cluster->findings.count, "function"),
                                            topic->title));
    row->note = phrase_of(scope, "%s", guess_words(cluster));
    row->is_open = result && matters && cluster->lead == result_cause(result);
    int64_t rest = cluster->real;
    for (size_t i = 0; i < topic->members.count; i++) {
        const Topic *member = &topic->members.items[i];
        Block *part = add_finding(row, member, result, matters, i && !block_shows_all(row));
        row->place = i ? row->place : part->place;
        rest = count_add_capped(rest, -member->amount);
    }
    add_rest(row, cluster, topic->members.count, rest);
    return row;
}

Block *cluster_add_row(Block *section, const Topic *topic, const SectionOptions *options)
{
    const Result *result = options->result;
    const Cluster *cluster = topic->cluster;
    bool matters = result ? amount_matters(result, topic->amount) : topic->is_blamed;
    Block *row = topic->members.count ? add_rework(section, topic, result, matters)
                                      : add_finding(section, topic, result, matters, false);
    if (!topic->members.count) {
        row->amount.value = cluster->real;
        add_rest(row, cluster, 1, cluster->real - cluster->lead->real);
    }
    if (result && block_medium(row) == MEDIUM_PAGE)
        row->bar_whole = result->clusters.items[0].real;
    return row;
}
