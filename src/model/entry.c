#include "model/entry.h"

const char *label_word(Label label)
{
    static const char *const words[] = {"real", "renamed", "noise"};
    return words[label];
}

const char *grade_word(Grade grade)
{
    static const char *const words[] = {"traced", "measured", "presumed", "stated"};
    return words[grade];
}

const char *match_word(Match match)
{
    static const char *const words[] = {NULL,    "name",        "rule",    "structure",
                                        "votes", "fingerprint", "inlining"};
    return words[match];
}

const Excuse *entry_main_excuse(const Entry *entry)
{
    const Excuse *main_one = NULL;
    for (size_t i = 0; i < entry->excuses.count; i++)
        if (!main_one || count_abs(entry->excuses.items[i].amount) > count_abs(main_one->amount))
            main_one = &entry->excuses.items[i];
    return main_one;
}
