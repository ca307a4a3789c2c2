#include "classify/gate_net.h"

#include "names/name.h"

enum { FINDINGS_NAMED = 3, LEAST_SHARE_NAMED = 100 };

static void fail_net(Scope *scope, Result *result, Allowance allowance)
{
    int64_t judged = result_judged(result);
    Text text = {.scope = scope};
    text_addf(&text, judged > 0 ? "%s is above the limit of %s" : "%s is a fall of more than %s",
              SIGNED(judged), allowance_words(scope, allowance));
    size_t named = 0;
    int64_t least = 1;
    for (size_t i = 0; i < result->findings.count && named < FINDINGS_NAMED; i++) {
        const Finding *finding = &result->findings.items[i];
        if (finding->real * count_sign(judged) < least)
            continue;
        least = count_max(least, count_abs(finding->real) / LEAST_SHARE_NAMED);
        text_addf(&text, "%s%s %s", named++ ? ", " : ", most of all in ",
                  name_short(scope, finding->key), SIGNED(finding->real));
    }
    if (count_sign(result->totals.unlisted) == count_sign(judged))
        text_addf(&text, "; %s is in unlisted rows", SIGNED(result->totals.unlisted));
    VEC_PUSH(scope, result->gate.reasons, text.data);
}

static int64_t learned_noise(const Result *result)
{
    int64_t sum = 0;
    for (size_t i = 0; i < result->entries.count; i++) {
        const Entry *entry = &result->entries.items[i];
        for (size_t j = 0; j < entry->excuses.count; j++)
            if (string_equal(entry->excuses.items[j].kind, "learned"))
                sum = count_add_capped(sum, entry->excuses.items[j].amount);
    }
    return sum;
}

void gate_judge_net(Scope *scope, Allowance rise, Allowance fall, Allowance entry, Result *result)
{
    result->gate.is_over = result_judged(result) > rise.count;
    if (result->gate.is_over)
        fail_net(scope, result, rise);
    if (-result_judged(result) > fall.count)
        fail_net(scope, result, fall);
    Allowance finest = rise.count <= entry.count ? rise : entry;
    int64_t learned = learned_noise(result);
    if (count_abs(learned) > finest.count)
        VEC_PUSH(scope, result->warnings,
                 string_format(scope,
                               "learned rules excused %s, more than the limit of %s, so these runs "
                               "cannot resolve that limit; compare several runs a side with --runs",
                               SIGNED(learned), allowance_words(scope, finest)));
    result->gate.finest = (MaybeCount){finest.count, finest.limit.is_set};
    if (result->runs.resolution > finest.count)
        VEC_PUSH(scope, result->warnings,
                 string_format(scope,
                               "these runs cannot resolve the limit of %s: a regression of up to "
                               "%s could hide in what varied; record more runs, or raise the limit",
                               allowance_words(scope, finest), COUNT(result->runs.resolution)));
}
