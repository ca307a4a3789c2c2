/* How every comparison of one invocation is made. */
#ifndef SYMSIFT_COMPARE_SETTINGS_H
#define SYMSIFT_COMPARE_SETTINGS_H

#include "findings/findings.h"
#include "gate/gate.h"
#include "model/request.h"
#include "read/read.h"

typedef struct {
    const RuleSet *rules;
    const char *event; /* NULL for the default. */
    bool infers;
    size_t jobs;
    MaybeCount base_total;
    Gates gates;
    Limit presume; /* Not set for the default. */
    Details details;
} Settings;

static inline ReadOptions settings_reading(const Settings *settings)
{
    return (ReadOptions){settings->event, .rules = settings->rules};
}

#endif
