#include "report/flame.h"

#include <inttypes.h>

#include "findings/titles.h"

/* The program's function that answers for a frame, and the call by which it left the program. */
typedef struct {
    const FrameFunction *owner;       /* NULL if there is none. */
    const FrameFunction *entry_point; /* NULL unless the frame is in a library. */
    bool is_below;                    /* The frame is not the owner's own. */
} Answerer;

typedef struct {
    Scope *scope;
    const Result *result;
    Flame *flame;
    Table findings;       /* By group: its place among the result's, from 1. */
    const size_t *rows;   /* By that place: its row in the table of functions. */
    Table names, sources; /* Their places in the flame, from 1. */
} FlameMaker;

/* Whether something changed, in sums that a browser holds exactly. */
static bool can_be_drawn(const Frames *frames)
{
    bool has_change = false;
    int64_t sum = 0;
    for (size_t i = 0; i < frames->count; i++) {
        const int64_t *cost = frames->items[i].cost;
        has_change |= cost[BASE] != cost[CANDIDATE];
        sum = count_add_capped(sum, count_max(cost[BASE], cost[CANDIDATE]));
    }
    return has_change && sum <= PAGE_LARGEST_EXACT;
}

/* A ready-made diff has each row's change, and its cost on neither side. */
static bool knows_costs(const Result *result)
{
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        for (size_t j = 0; j < entry->rows.count; j++)
            if (entry->rows.items[j].cost[BASE].known || entry->rows.items[j].cost[CANDIDATE].known)
                return true;
    }
    return false;
}

static uint32_t name_place(FlameMaker *maker, const Frame *frame)
{
    const FrameFunction *function = frame->function;
    const char *const key[] = {frame->name, function ? function->base_name : NULL};
    Slot *slot = table_put(&maker->names, (const void *)key, sizeof key);
    if (!slot->number) {
        const char *title = *frame->name == '(' ? frame->name : title_of(maker->scope, frame->name);
        VEC_PUSH(maker->scope, maker->flame->names, (FlameName){title, frame->name, key[1]});
        slot->number = maker->flame->names.count;
    }
    return (uint32_t)slot->number - 1;
}

/* The line of the call into the library or, with no entry point, the one that changed most. */
static const ChangedLine *line_of(const Finding *finding, const FrameFunction *entry_point)
{
    for (size_t i = 0; finding && i < finding->lines.count; i++) {
        const ChangedLine *line = &finding->lines.items[i];
        if (line->line &&
            (!entry_point || (line->callee && string_equal(line->callee, entry_point->name))))
            return line;
    }
    return NULL;
}

static const char *file_and_line(Scope *scope, const char *file, int64_t line)
{
    return line ? string_format(scope, "%s:%" PRId64, file, line) : file;
}

static Phrase source_words(Scope *scope, Answerer who, const Finding *finding)
{
    const FrameFunction *owner = who.owner;
    const char *file = finding ? finding->file : owner->file;
    const char *start =
        *file && !string_equal(file, UNKNOWN_FILE) ? file_and_line(scope, file, owner->line) : NULL;
    const ChangedLine *line =
        who.entry_point || !who.is_below ? line_of(finding, who.entry_point) : NULL;
    const char *changed = line ? file_and_line(scope, line->file, line->line) : NULL;
    Phrase words = {0};
    if (who.is_below) {
        phrase_add(scope, &words, "Called from `%s`", title_of(scope, owner->name));
        if (changed)
            phrase_add(scope, &words, ", at `%s`", changed);
        else if (start)
            phrase_add(scope, &words, ", which is in `%s`", start);
        phrase_add(scope, &words, ".");
        return words;
    }
    if (start)
        phrase_add(scope, &words, "In `%s`. ", start);
    if (changed)
        phrase_add(scope, &words, "It changed most at `%s`. ", changed);
    if (owner->base_name)
        phrase_add(scope, &words, "It was `%s`.", owner->base_name);
    return words;
}

static FlameSource source_of(const FlameMaker *maker, Answerer who)
{
    if (!who.owner)
        return (FlameSource){0};
    const Slot *slot = table_get(&maker->findings, &who.owner->group, sizeof(uint32_t));
    const Finding *finding = slot ? VEC_AT(maker->result->findings, slot->number - 1) : NULL;
    FlameSource source = {.words = source_words(maker->scope, who, finding)};
    if (finding) {
        source.link = phrase_of(maker->scope, "Show %s finding", who.is_below ? "that" : "its");
        source.address = string_format(maker->scope, "?q=&row=%zu", maker->rows[slot->number - 1]);
    }
    return source;
}

static uint32_t source_place(FlameMaker *maker, Answerer who)
{
    const uintptr_t key[] = {(uintptr_t)who.owner, (uintptr_t)who.entry_point, who.is_below};
    Slot *slot = table_put(&maker->sources, key, sizeof key);
    if (!slot->number) {
        VEC_PUSH(maker->scope, maker->flame->sources, source_of(maker, who));
        slot->number = maker->flame->sources.count;
    }
    return (uint32_t)slot->number - 1;
}

static Answerer answerer_under(Answerer parent, const FrameFunction *function)
{
    if (function && !function->is_library)
        return (Answerer){.owner = function};
    return (Answerer){parent.owner, parent.is_below ? parent.entry_point : function, true};
}

void flame_add(Block *view, const Result *result, const size_t *rows)
{
    Scope *scope = view->scope;
    if (!can_be_drawn(&result->frames))
        return;
    Flame *flame = NEW(scope, Flame, 1);
    flame->has_costs = knows_costs(result);
    FlameMaker maker = {scope, result,           flame,           {.scope = scope},
                        rows,  {.scope = scope}, {.scope = scope}};
    for (size_t i = 0; i < result->findings.count; i++)
        table_put(&maker.findings, &result->findings.items[i].group, sizeof(uint32_t))->number =
            i + 1;
    Answerer *answerers = NEW(scope, Answerer, result->frames.count);
    for (size_t i = 0; i < result->frames.count; i++) {
        const Frame *frame = &result->frames.items[i];
        answerers[i] =
            i ? answerer_under(answerers[frame->parent], frame->function) : (Answerer){0};
        VEC_PUSH(scope, flame->frames,
                 (FlameFrame){name_place(&maker, frame), source_place(&maker, answerers[i]),
                              frame->parent, frame->cost[BASE], frame->cost[CANDIDATE]});
    }
    Block *block = block_say(view, BLOCK_FLAME, TONE_PLAIN, "Flame graph");
    block->note = phrase_of(
        scope, "of the real change, with callers above; strong colour is a function's own change");
    block->flame = flame;
}
