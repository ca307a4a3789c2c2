#include "report/rule_reports.h"

#include "rules/parse.h"

static void add_number(Block *row, int64_t number)
{
    row_add_text(row, phrase_of(row->scope, "%s", COUNT(number)));
}

void report_rule_stats(Document *document, const RuleStats *stats)
{
    Block *view = document->top;
    Scope *scope = view->scope;
    block_say(view, BLOCK_PARAGRAPH, TONE_STRONG, "%s rules over %s.", COUNT(stats->tallies.count),
              count_words(scope, stats->comparisons, "comparison"));
    Block *table = block_add(view, BLOCK_TABLE, TONE_PLAIN);
    table_add_column(table, "Rule", COLUMN_NAME);
    table_add_column(table, "Hits", COLUMN_COUNT);
    table_add_column(table, "Cost excused", COLUMN_COUNT);
    table_add_column(table, "Near misses", COLUMN_COUNT);
    for (size_t i = 0; i < stats->tallies.count; i++) {
        const RuleTally *tally = &stats->tallies.items[i];
        if (!tally->hits && !tally->near_misses)
            continue;
        Block *row = block_add(table, BLOCK_ROW, TONE_PLAIN);
        row_add_text(row, phrase_of(scope, "`%s`", tally->rule->citation.name));
        add_number(row, (int64_t)tally->hits);
        add_number(row, tally->excused);
        add_number(row, (int64_t)tally->near_misses);
    }
    if (stats->never_fired.count)
        block_say(block_say(view, BLOCK_REMARKS, TONE_STRONG, "Never fired:"), BLOCK_PARAGRAPH,
                  TONE_PLAIN, "%s", strings_join(scope, &stats->never_fired, ", "));
}

static const char *place_of(Scope *scope, const Rule *rule)
{
    return string_format(scope, "%s:%zu", rule->citation.file, rule->citation.line);
}

void report_listed_rule(Document *document, const Rule *rule)
{
    Block *table = document->top->first;
    if (!table) {
        table = block_add(document->top, BLOCK_TABLE, TONE_PLAIN);
        table_add_column(table, "", COLUMN_NAME);
        table_add_column(table, "", COLUMN_WORDS);
        table_add_column(table, "", COLUMN_WORDS);
    }
    Scope *scope = table->scope;
    Block *row = block_add(table, BLOCK_ROW, TONE_PLAIN);
    row_add_text(row, phrase_of(scope, "`%s`%s", place_of(scope, rule),
                                rule->is_builtin ? " (built in)" : ""));
    row_add_text(row, phrase_of(scope, "%s", rule_kind_word(rule->kind)))->tone = TONE_QUIET;
    row_add_text(row, phrase_of(scope, "`%s`", rule->citation.name))->tone = TONE_STRONG;
    for (const Rule *old = rule->replaced; old; old = old->replaced)
        block_say(row, BLOCK_PARAGRAPH, TONE_CAUTION, "replaces `%s`", place_of(scope, old));
    for (size_t i = 0; block_shows_all(row) && i < rule->lines.count; i++)
        block_say(row, BLOCK_PARAGRAPH, TONE_QUIET, "%s `%s`", rule->lines.items[i].keyword,
                  rule->lines.items[i].value);
}
