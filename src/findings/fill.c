#include "findings/fill.h"

#include "findings/entries.h"
#include "findings/findings.h"
#include "findings/frames.h"
#include "findings/link_words.h"
#include "findings/move_words.h"

void report_fill(Scope *keep, Ledger *ledger, const Details *details, Result *result)
{
    move_explain(ledger->explanation);
    links_explain(ledger->pairing, ledger->explanation);
    const Carry *carry = carry_up(ledger);
    Blame *blame = blame_new(ledger->scope, carry);
    const Entry **entries = entries_publish(keep, carry, blame, result);
    Locator *locator = details->has_lines || details->has_lines_if_any
                           ? locator_new(keep, ledger, carry, blame, details->source)
                           : NULL;
    result->findings = findings_make(keep, carry, blame, entries, locator);
    const char *warning = details->has_lines ? locator_warning(locator) : NULL;
    if (warning && result->findings.count)
        VEC_PUSH(keep, result->warnings, warning);
    if (details->has_stacks)
        result->frames = frames_make(keep, carry);
}
