/* batch --against */
#include "authoring/against.h"
#include "cli/commands.h"
#include "render/json.h"
#include "render/terminal.h"

enum { ITEMS_SHOWN = 20, IDS_SHOWN = 3 };

static bool finish(void *context, Task *task)
{
    review_add(context, task->result);
    return false;
}

static json_t *json_shifts(const Shifts *shifts)
{
    json_t *array = json_array();
    for (size_t i = 0; i < shifts->count; i++) {
        const Shift *shift = &shifts->items[i];
        json_array_append_new(array, json_pack("{sosIsIso}", "rule", json_text(shift->rule),
                                               "amount", (json_int_t)shift->amount, "entries",
                                               (json_int_t)shift->entries, "ids",
                                               json_texts(&shift->ids)));
    }
    return array;
}

static void write_json(Session *session, const Review *review)
{
    json_use(session->scope);
    json_t *flips = json_array();
    for (size_t i = 0; i < review->flips.count; i++) {
        const Flip *flip = &review->flips.items[i];
        json_array_append_new(flips, json_pack("{sososssIsI}", "id", json_text(flip->id), "before",
                                               json_text(flip->before), "after", flip->after,
                                               "judged_before", (json_int_t)flip->judged_before,
                                               "judged_after", (json_int_t)flip->judged_after));
    }
    json_t *document = json_document(session->settings.rules->digest);
    json_put(document, "compared", json_integer((json_int_t)review->compared));
    json_put(document, "flipped", flips);
    json_put(document, "newly_excused", json_shifts(&review->excused));
    json_put(document, "newly_real", json_shifts(&review->made_real));
    json_put(document, "added", json_texts(&review->added));
    json_put(document, "lost", json_texts(&review->lost));
    json_write_line(&session->out, document);
}

static size_t shown_of(const Pen *pen, size_t count, size_t most)
{
    return pen->style->shows_all || count <= most ? count : most;
}

static void write_ids(Pen *pen, const Strings *ids, size_t column, size_t most)
{
    size_t shown = shown_of(pen, ids->count, most);
    for (size_t i = 0; i < shown; i++)
        pen_say(pen, column, INK_PLAIN, "%s", ids->items[i]);
    if (shown < ids->count)
        pen_say(pen, column, INK_DIM, "%s more; see --all", COUNT(ids->count - shown));
}

static void write_heading(Pen *pen, const char *heading, size_t count)
{
    if (count) {
        pen_end_line(pen);
        pen_wrap(pen, INK_BOLD, heading);
    }
}

static void write_shifts(Pen *pen, const char *heading, const Shifts *shifts)
{
    write_heading(pen, heading, shifts->count);
    for (size_t i = 0; i < shifts->count; i++) {
        const Shift *shift = &shifts->items[i];
        pen_say(pen, 2, INK_PLAIN, "%s: %s in %s function%s", shift->rule, COUNT(shift->amount),
                COUNT(shift->entries), PLURAL(shift->entries));
        write_ids(pen, &shift->ids, 4, IDS_SHOWN);
    }
}

static void write_text(Session *session, const Review *review)
{
    Pen pen = {&session->out, &session->style, 0};
    bool has_changed = review->flips.count + review->excused.count + review->made_real.count +
                       review->added.count + review->lost.count;
    pen_say(&pen, 0, review->excused.count ? INK_RED : INK_BOLD, "%s, in %s comparison%s.",
            review->excused.count ? "Cost that was real is now excused"
            : has_changed         ? "No real cost is lost"
                                  : "Nothing changed",
            COUNT(review->compared), PLURAL(review->compared));
    write_heading(&pen, "Flipped verdicts", review->flips.count);
    for (size_t i = 0; i < review->flips.count; i++) {
        const Flip *flip = &review->flips.items[i];
        pen_say(&pen, 2, INK_PLAIN, "%s: %s (%s), now %s (%s)", flip->id, flip->before,
                SIGNED(flip->judged_before), flip->after, SIGNED(flip->judged_after));
    }
    write_shifts(&pen, "Newly excused, by rule", &review->excused);
    write_shifts(&pen, "Newly real, by rule", &review->made_real);
    write_heading(&pen, "Added", review->added.count);
    write_ids(&pen, &review->added, 2, ITEMS_SHOWN);
    write_heading(&pen, "Lost", review->lost.count);
    write_ids(&pen, &review->lost, 2, ITEMS_SHOWN);
}

void command_against(Session *session)
{
    Scope *scratch = scope_child(session->scope);
    Review *review = review_new(session->scope, source_open(scratch, session->options.against));
    scope_free(scratch);
    walk_history(session, &(Plan){.context = review, NULL, finish}, (Visitor){0});
    review_finish(review);
    /* Here a gate only words the verdicts: that old reports fail it says nothing of the rules. */
    if (session->exit != EXIT_TROUBLE)
        session->exit = review->excused.count ? EXIT_GATE_FAILED : EXIT_DONE;
    if (session->options.format == FORMAT_JSON)
        write_json(session, review);
    else
        write_text(session, review);
}
