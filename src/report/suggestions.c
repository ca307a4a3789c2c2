#include "report/suggestions.h"

const char *suggestions_warning(Scope *scope, const Suggestions *suggestions)
{
    if (!suggestions->unreproduced)
        return NULL;
    return string_format(scope, "no rule can state %s of the pairs, whose names are ambiguous",
                         COUNT(suggestions->unreproduced));
}
