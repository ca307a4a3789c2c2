#include "authoring/learned.h"

#include <stdlib.h>

#include "authoring/rule_text.h"
#include "names/name.h"

/* A few runs seldom show the whole range: the difference of two further runs exceeds the spread of
 * six about one time in seven, and three times it almost never. */
enum { MARGIN = 3 };

typedef struct {
    const Reruns *reruns;
    const Variation *variation;
    size_t position; /* In the file. */
} Lesson;

typedef VEC(Lesson) Lessons;

/* A name ends in a short hash, and among many thousands some will be equal. */
static const char *unique_name(Scope *scope, Table *names, const Lesson *lesson)
{
    const Reruns *reruns = lesson->reruns;
    const Variation *variation = lesson->variation;
    const char *place =
        reruns->scenario ? reruns->scenario : strings_join(scope, &reruns->commands, "\n");
    const char *salt = string_format(scope, "%s\n%s\n%s\n%s\n%s", place, reruns->event,
                                     variation->name, variation->file, variation->object);
    const char *name = rule_text_name(scope, "learned", name_short(scope, variation->name), salt);
    size_t uses = ++table_put_string(names, name)->number;
    return uses > 1 ? string_format(scope, "%s-%zu", name, uses) : name;
}

static void write_choice(Text *out, const Reruns *reruns, const Variation *variation)
{
    if (reruns->scenario)
        rule_text_glob(out, "scenario", reruns->scenario);
    for (size_t i = 0; !reruns->scenario && i < reruns->commands.count; i++)
        rule_text_glob(out, "command", reruns->commands.items[i]);
    rule_text_line(out, "event", reruns->event);
    rule_text_pattern(out, "function", variation->name);
    if (*variation->file)
        rule_text_pattern(out, "file", variation->file);
    if (*variation->object) {
        rule_text_pattern(out, "object", variation->object);
        rule_text_line(out, "object", UNKNOWN_FILE);
    }
}

static void write_rule(Text *out, Table *names, const Lesson *lesson)
{
    const Reruns *reruns = lesson->reruns;
    const Variation *variation = lesson->variation;
    int64_t spread = range_spread(variation->cost);
    text_addf(out, "\nnoise %s\n", unique_name(out->scope, names, lesson));
    rule_text_line(out, "kind", "learned");
    rule_text_line(out, "summary", "varies between runs of one build");
    write_choice(out, reruns, variation);
    rule_text_line(out, "runs", COUNT(reruns->runs));
    rule_text_line(out, "spread", COUNT(spread));
    rule_text_line(out, "limit", COUNT(count_scale(spread, MARGIN, 1)));
    rule_text_line(out, "total-limit", COUNT(count_scale(reruns->total_spread, MARGIN, 1)));
    if (reruns->has_graph)
        rule_text_line(out, "calls-limit",
                       COUNT(count_scale(range_spread(variation->calls), MARGIN, 1)));
    rule_text_line(out, "why",
                   string_format(out->scope, "It cost from %s to %s in %s runs of one build.",
                                 COUNT(variation->cost.least), COUNT(variation->cost.most),
                                 COUNT(reruns->runs)));
}

static int by_position(const void *left, const void *right)
{
    return ORDER(((const Lesson *)left)->position, ((const Lesson *)right)->position);
}

static int by_spread(const void *left, const void *right)
{
    int order = ORDER(range_spread(((const Lesson *)right)->variation->cost),
                      range_spread(((const Lesson *)left)->variation->cost));
    return order ? order : by_position(left, right);
}

static void require_readable(Scope *scope, const char *text)
{
    RuleSet *set = ruleset_new(scope);
    ruleset_add_text(set, "the learned rules", text);
    ruleset_require_sound(set);
}

size_t learned_write(Text *out, const AllReruns *all, size_t room)
{
    Scope *scope = scope_child(out->scope);
    Lessons lessons = {0};
    for (size_t i = 0; i < all->count; i++) {
        for (size_t j = 0; j < all->items[i]->varying.count; j++) {
            Lesson lesson = {all->items[i], &all->items[i]->varying.items[j], lessons.count};
            VEC_PUSH(scope, lessons, lesson);
        }
    }
    size_t left_out = lessons.count > room ? lessons.count - room : 0;
    if (left_out) {
        VEC_SORT(lessons, by_spread);
        lessons.count = room;
        VEC_SORT(lessons, by_position);
    }
    Text text = {.scope = scope};
    Table names = {.scope = scope};
    text_addf(&text,
              "# Learned by symsift from runs of one build. Each limit is %d times the spread that "
              "was seen:\n# `limit` of the function, and `total-limit` of the sum of all that "
              "varied.\nformat %d\n",
              MARGIN, RULES_FORMAT);
    for (size_t i = 0; i < lessons.count; i++)
        write_rule(&text, &names, &lessons.items[i]);
    require_readable(scope, text.data);
    text_add(out, text.data);
    scope_free(scope);
    return left_out;
}
