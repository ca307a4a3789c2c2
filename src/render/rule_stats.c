#include "render/rule_stats.h"

#include "render/json.h"
#include "render/terminal.h"
#include "rules/parse.h"

enum { HITS_END = 9, EXCUSED_END = 26, MISSES_END = 39, RULE_START = 41 };

void render_rule_stats_json(Text *out, const RuleStats *stats, const char *rules_digest)
{
    json_begin_document(out, rules_digest);
    json_add_integer(out, "compared", (int64_t)stats->comparisons);
    json_open(out, "rules", '[');
    for (size_t i = 0; i < stats->tallies.count; i++) {
        const RuleTally *tally = &stats->tallies.items[i];
        json_open_citation(out, NULL, &tally->rule->citation);
        json_add_text(out, "kind", rule_kind_word(tally->rule->kind));
        json_add_integer(out, "hits", (int64_t)tally->hits);
        json_add_integer(out, "excused", tally->excused);
        json_add_integer(out, "near_misses", (int64_t)tally->near_misses);
        json_close(out, '}');
    }
    json_close(out, ']');
    json_add_texts(out, "never_fired", &stats->never_fired);
    json_end_document(out);
}

static void write_row(Pen *pen, Ink ink, const char *hits, const char *excused, const char *misses,
                      const char *rule)
{
    pen_write_right(pen, ink, hits, HITS_END);
    pen_write_right(pen, ink, excused, EXCUSED_END);
    pen_write_right(pen, ink, misses, MISSES_END);
    pen_say(pen, RULE_START, ink, "%s", rule);
}

void render_rule_stats_text(Text *out, const RuleStats *stats, const Style *style)
{
    Pen pen = {out, style, 0};
    pen_say(&pen, 0, INK_BOLD, "%s rules over %s comparison%s.", COUNT(stats->tallies.count),
            COUNT(stats->comparisons), PLURAL(stats->comparisons));
    pen_end_line(&pen);
    write_row(&pen, INK_BOLD, "Hits", "Cost excused", "Near misses", "Rule");
    for (size_t i = 0; i < stats->tallies.count; i++) {
        const RuleTally *tally = &stats->tallies.items[i];
        if (tally->hits || tally->near_misses)
            write_row(&pen, INK_PLAIN, COUNT(tally->hits), COUNT(tally->excused),
                      COUNT(tally->near_misses), tally->rule->citation.name);
    }
    if (stats->never_fired.count) {
        pen_end_line(&pen);
        pen_write(&pen, INK_BOLD, "Never fired: ");
        pen_wrap(&pen, INK_PLAIN, strings_join(out->scope, &stats->never_fired, ", "));
    }
}
