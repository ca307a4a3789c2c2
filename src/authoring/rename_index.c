/* Each `from` and `to` is filed under the rarest of its words, which any name that holds it has. */
#include "authoring/rename_index.h"

#include "names/words.h"
#include "rules/positions.h"

enum { NO_WORD = 0 };

struct RenameIndex {
    Rules renames;
    Table by_word;
};

static void count_words(Table *counts, const char *text)
{
    for (uint32_t word; (word = word_next(&text));)
        table_put(counts, &word, sizeof word)->number++;
}

static uint64_t rarest_word(const Table *counts, const char *text)
{
    uint64_t rarest = NO_WORD;
    size_t least = SIZE_MAX;
    for (uint32_t word; (word = word_next(&text));) {
        size_t count = table_get(counts, &word, sizeof word)->number;
        rarest = count < least ? word : rarest;
        least = count < least ? count : least;
    }
    return rarest;
}

const RenameIndex *rename_index_new(Scope *scope, Rules renames)
{
    RenameIndex *index = NEW(scope, RenameIndex, 1);
    *index = (RenameIndex){renames, {.scope = scope}};
    Table counts = {.scope = scope_child(scope)};
    for (size_t i = 0; i < renames.count; i++) {
        count_words(&counts, renames.items[i]->from);
        count_words(&counts, renames.items[i]->to);
    }
    for (size_t i = 0; i < renames.count; i++) {
        positions_file(&index->by_word, rarest_word(&counts, renames.items[i]->from), i);
        positions_file(&index->by_word, rarest_word(&counts, renames.items[i]->to), i);
    }
    scope_free(counts.scope);
    return index;
}

/* Adds the rules that occur in the text, and their own texts, to be searched in their turn. */
static void search(const RenameIndex *index, const char *text, Table *texts, RulePositions *found)
{
    VEC(uint64_t) words = {0};
    const char *at = text;
    for (uint32_t word; (word = word_next(&at));)
        VEC_PUSH(texts->scope, words, word);
    VEC_PUSH(texts->scope, words, NO_WORD);
    for (size_t i = 0; i < words.count; i++) {
        RulePositions filed = positions_under(&index->by_word, words.items[i]);
        for (size_t j = 0; j < filed.count; j++) {
            const Rule *rule = index->renames.items[filed.items[j]];
            if (!strstr(text, rule->from) && !strstr(text, rule->to))
                continue;
            VEC_PUSH(texts->scope, *found, filed.items[j]);
            table_put_string(texts, rule->from);
            table_put_string(texts, rule->to);
        }
    }
}

Rules rename_index_find(Scope *scope, const RenameIndex *index, const Builds *builds)
{
    Table texts = {.scope = scope};
    for (Side side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < builds->sides[side].functions.count; i++) {
            const Function *function = &builds->sides[side].functions.items[i];
            table_put_string(&texts, function->name);
            table_put_string(&texts, function->key);
            for (size_t j = 0; j < function->row_count; j++)
                table_put_string(&texts, function->rows[j].spelled);
        }
    }
    RulePositions found = {0};
    for (const Slot *slot = table_first(&texts); slot; slot = table_next(slot))
        search(index, slot->key, &texts, &found);
    positions_sort(&found);
    Rules rules = {0};
    for (size_t i = 0; i < found.count; i++)
        VEC_PUSH(scope, rules, index->renames.items[found.items[i]]);
    return rules;
}
