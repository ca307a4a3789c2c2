/* rules stats */
#include <stdlib.h>

#include "cli/commands.h"
#include "render/json.h"
#include "render/terminal.h"
#include "rules/parse.h"

typedef struct {
    const Rule *rule;
    size_t hits, near_misses;
    int64_t excused; /* The sum of sizes. */
} Tally;

typedef struct {
    Table by_name;
    VEC(Tally) tallies;
    size_t comparisons;
} Stats;

static Tally *tally_of(const Stats *stats, const Citation *rule)
{
    return &stats->tallies.items[table_get_string(&stats->by_name, rule->name)->number];
}

static bool finish(void *context, Task *task)
{
    Stats *stats = context;
    stats->comparisons += task->result->status == STATUS_COMPARED;
    for (size_t i = 0; i < task->result->entries.count; i++) {
        const Entry *entry = &task->result->entries.items[i];
        for (size_t j = 0; j < entry->rules.count; j++)
            tally_of(stats, entry->rules.items[j])->hits++;
        for (size_t j = 0; j < entry->shaped_by.count; j++)
            tally_of(stats, entry->shaped_by.items[j])->hits +=
                !citations_have(&entry->rules, entry->shaped_by.items[j]);
        for (size_t j = 0; j < entry->near_misses.count; j++)
            tally_of(stats, entry->near_misses.items[j])->near_misses++;
        for (size_t j = 0; j < entry->excuses.count; j++) {
            Tally *tally = tally_of(stats, entry->excuses.items[j].rule);
            tally->excused =
                count_add_capped(tally->excused, count_abs(entry->excuses.items[j].amount));
        }
    }
    return false;
}

static int tally_order(const void *left, const void *right)
{
    const Tally *a = left;
    const Tally *b = right;
    if (a->excused != b->excused)
        return ORDER(b->excused, a->excused);
    return a->hits != b->hits ? ORDER(b->hits, a->hits)
                              : strcmp(a->rule->citation.name, b->rule->citation.name);
}

static void write_json(Session *session, const Stats *stats, const Strings *idle)
{
    json_use(session->scope);
    json_t *rules = json_array();
    for (size_t i = 0; i < stats->tallies.count; i++) {
        const Tally *tally = &stats->tallies.items[i];
        json_t *rule = json_citation(&tally->rule->citation);
        json_object_update(rule, json_pack("{sssIsIsI}", "kind", rule_kind_word(tally->rule->kind),
                                           "hits", (json_int_t)tally->hits, "excused",
                                           (json_int_t)tally->excused, "near_misses",
                                           (json_int_t)tally->near_misses));
        json_array_append_new(rules, rule);
    }
    json_t *document = json_document(session->settings.rules->digest);
    json_put(document, "compared", json_integer((json_int_t)stats->comparisons));
    json_put(document, "rules", rules);
    json_put(document, "never_fired", json_texts(idle));
    json_write_line(&session->out, document);
}

static void write_row(Pen *pen, Ink ink, const char *hits, const char *excused, const char *misses,
                      const char *rule)
{
    pen_write_right(pen, ink, hits, 9);
    pen_write_right(pen, ink, excused, 26);
    pen_write_right(pen, ink, misses, 39);
    pen_say(pen, 41, ink, "%s", rule);
}

static void write_text(Session *session, const Stats *stats, const Strings *idle)
{
    Pen pen = {&session->out, &session->style, 0};
    pen_say(&pen, 0, INK_BOLD, "%s rules over %s comparison%s.", COUNT(stats->tallies.count),
            COUNT(stats->comparisons), PLURAL(stats->comparisons));
    pen_end_line(&pen);
    write_row(&pen, INK_BOLD, "Hits", "Cost excused", "Near misses", "Rule");
    for (size_t i = 0; i < stats->tallies.count; i++) {
        const Tally *tally = &stats->tallies.items[i];
        if (tally->hits || tally->near_misses)
            write_row(&pen, INK_PLAIN, COUNT(tally->hits), COUNT(tally->excused),
                      COUNT(tally->near_misses), tally->rule->citation.name);
    }
    if (idle->count) {
        pen_end_line(&pen);
        pen_write(&pen, INK_BOLD, "Never fired: ");
        pen_wrap(&pen, INK_PLAIN, strings_join(session->scope, idle, ", "));
    }
}

void command_stats(Session *session)
{
    Stats stats = {.by_name = {.scope = session->scope}};
    const Rules *rules = &session->settings.rules->in_force;
    for (size_t i = 0; i < rules->count; i++) {
        table_put_string(&stats.by_name, rules->items[i]->citation.name)->number = i;
        VEC_PUSH(session->scope, stats.tallies, (Tally){.rule = rules->items[i]});
    }
    walk_history(session, &(Plan){.context = &stats, NULL, finish}, (Visitor){0});
    VEC_SORT(stats.tallies, tally_order);
    Strings idle = {0};
    for (size_t i = 0; i < stats.tallies.count; i++)
        if (!stats.tallies.items[i].hits)
            VEC_PUSH(session->scope, idle, stats.tallies.items[i].rule->citation.name);
    if (session->options.format == FORMAT_JSON)
        write_json(session, &stats, &idle);
    else
        write_text(session, &stats, &idle);
}
