#include "model/entry.h"

int64_t result_judged(const Result *result)
{
    return result->totals.real + result->totals.unlisted;
}

bool result_failed_gate(const Result *result)
{
    return result->gate.reasons.count > 0;
}

Strings result_other_warnings(Scope *scope, const Result *result)
{
    Strings others = {0};
    for (size_t i = 0; i < result->warnings.count; i++)
        if (!strings_have(&result->gate.reasons, result->warnings.items[i]))
            VEC_PUSH(scope, others, result->warnings.items[i]);
    return others;
}

const char *verdict_word(int64_t judged)
{
    return judged > 0 ? "slower" : judged < 0 ? "faster" : "unchanged";
}

const char *label_word(Label label)
{
    static const char *const words[] = {"real", "renamed", "noise"};
    return words[label];
}

const char *match_word(Match match)
{
    static const char *const words[] = {NULL,    "name",        "rule",    "structure",
                                        "votes", "fingerprint", "inlining"};
    return words[match];
}

const char *status_word(Status status)
{
    static const char *const words[] = {"compared", "new", "missing", "error"};
    return words[status];
}

const Excuse *entry_main_excuse(const Entry *entry)
{
    const Excuse *main_one = NULL;
    for (size_t i = 0; i < entry->excuses.count; i++)
        if (!main_one || count_abs(entry->excuses.items[i].amount) > count_abs(main_one->amount))
            main_one = &entry->excuses.items[i];
    return main_one;
}
