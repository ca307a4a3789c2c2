#include "report/causes.h"

#include <stdlib.h>

#include "base/table.h"

static int cause_order(const void *left, const void *right)
{
    const Cause *a = left;
    const Cause *b = right;
    return count_abs(a->amount) != count_abs(b->amount)
               ? ORDER(count_abs(b->amount), count_abs(a->amount))
               : strcmp(a->title, b->title);
}

static void cause_add(Cause *cause, const Excuse *excuse)
{
    cause->has_more_rules |= cause->rule != excuse->rule;
    cause->amount = count_add_capped(cause->amount, excuse->amount);
    cause->functions++;
    if (count_abs(excuse->amount) > cause->largest) {
        cause->largest = count_abs(excuse->amount);
        cause->rule = excuse->rule;
        cause->evidence = excuse->evidence;
    }
}

Causes causes_of(Scope *scope, const Result *result)
{
    Causes causes = {0};
    Table by_title = {.scope = scope};
    Text title = {.scope = scope};
    for (size_t i = 0; i < result->entries.count; i++) {
        for (size_t j = 0; j < result->entries.items[i].excuses.count; j++) {
            const Excuse *excuse = &result->entries.items[i].excuses.items[j];
            text_clear(&title);
            text_addf(&title, "%s, %s", excuse->rule->summary, grade_word(excuse->grade));
            Slot *slot = table_put_string(&by_title, title.data);
            if (!slot->number) {
                VEC_PUSH(scope, causes,
                         (Cause){string_copy(scope, title.data), excuse->rule, excuse->evidence,
                                 .grade = excuse->grade});
                slot->number = causes.count;
            }
            cause_add(VEC_AT(causes, slot->number - 1), excuse);
        }
    }
    VEC_SORT(causes, cause_order);
    return causes;
}

bool cause_holds(const Cause *cause, const Excuse *excuse)
{
    return cause->grade == excuse->grade &&
           string_equal(cause->rule->summary, excuse->rule->summary);
}

const char *presumed_words(Scope *scope, const Totals *totals)
{
    if (!totals->presumed)
        return "";
    return totals->presumed == totals->noise
               ? "all of it presumed"
               : string_format(scope, "of which %s is presumed", SIGNED(totals->presumed));
}

void grades_explain(Block *parent, GradeSet grades)
{
    static const char *const meanings[LENGTH_OF(grades.has)] = {
        [GRADE_TRACED] =
            "the profile shows a cause outside the build, such as a larger environment",
        [GRADE_MEASURED] = "the runs vary too much there to tell the two sides apart",
        [GRADE_PRESUMED] = "it lies where noise is known to arise, though no cause is shown",
        [GRADE_STATED] = "a rule that you wrote or learned says so"};
    for (size_t grade = 0; grade < LENGTH_OF(meanings); grade++)
        if (grades.has[grade])
            block_say(parent, BLOCK_PARAGRAPH, TONE_QUIET, "Noise is *%s* when %s.",
                      grade_word((Grade)grade), meanings[grade]);
}
