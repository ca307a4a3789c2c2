#include "gate/entries.h"

#include "base/table.h"
#include "gate/net.h"
#include "names/name.h"

enum { ENTRIES_LISTED = 20 };

typedef struct {
    Scope *scope;
    Allowance allowance;
    Result *result;
    size_t failed;
} Judge;

static void fail_entry(Judge *judge, const char *what, int64_t rise)
{
    if (judge->failed++ < ENTRIES_LISTED)
        VEC_PUSH(judge->scope, judge->result->gate.reasons,
                 string_format(judge->scope, "%s is %s, above the limit of %s for one entry", what,
                               SIGNED(rise), allowance_words(judge->scope, judge->allowance)));
}

static void judge_finding(Judge *judge, const Finding *finding)
{
    if (finding->real <= judge->allowance.count ||
        gate_finding_is_in_doubt(judge->result, finding, judge->allowance))
        return;
    const char *name = name_short(judge->scope, finding->key);
    const Through *largest = finding->through.count ? finding->through.items : NULL;
    if (largest && largest->real > finding->own)
        name = string_format(judge->scope, "%s, with its use of %s,", name,
                             name_short(judge->scope, largest->key));
    fail_entry(judge, name, finding->real);
}

/* What the functions that are within the limit were charged for one entry point of a library. */
typedef struct {
    const char *key;
    int64_t rise;
} Spread;

/* A slower malloc may cost each caller little, so its charges are added up too. A caller that saved
 * as much elsewhere, as when memcpy takes the place of its loop, adds nothing. */
static void judge_libraries(Judge *judge)
{
    Scope *scratch = scope_child(judge->scope);
    Table places = {.scope = scratch};
    VEC(Spread) spreads = {0};
    const Findings *findings = &judge->result->findings;
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = &findings->items[i];
        for (size_t j = 0; finding->real <= judge->allowance.count && j < finding->through.count;
             j++) {
            const Through *through = &finding->through.items[j];
            Slot *slot = table_put_string(&places, through->key);
            if (!slot->number) {
                VEC_PUSH(scratch, spreads, (Spread){through->key, 0});
                slot->number = spreads.count;
            }
            Spread *spread = VEC_AT(spreads, slot->number - 1);
            spread->rise = count_add_capped(spread->rise,
                                            count_min(through->real, count_max(0, finding->real)));
        }
    }
    for (size_t i = 0; i < spreads.count; i++)
        if (spreads.items[i].rise > judge->allowance.count)
            fail_entry(judge,
                       string_format(scratch, "%s, over several callers,",
                                     name_short(scratch, spreads.items[i].key)),
                       spreads.items[i].rise);
    scope_free(scratch);
}

void gate_judge_entries(Scope *scope, Allowance allowance, Result *result)
{
    if (!allowance.limit.is_set)
        return;
    Judge judge = {scope, allowance, result, 0};
    for (size_t i = 0; i < result->findings.count; i++)
        judge_finding(&judge, &result->findings.items[i]);
    judge_libraries(&judge);
    if (judge.failed > ENTRIES_LISTED)
        VEC_PUSH(
            scope, result->gate.reasons,
            string_format(scope, "so are %s more entries", COUNT(judge.failed - ENTRIES_LISTED)));
    if (result->totals.unlisted > allowance.count)
        VEC_PUSH(scope, result->gate.reasons,
                 string_format(scope,
                               "%s is in unlisted rows, above the limit of %s for one entry; give "
                               "the profiles, or a report of every row",
                               SIGNED(result->totals.unlisted), allowance_words(scope, allowance)));
}
