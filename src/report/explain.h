/* What `rules explain` shows: all that was noted about a function, gathered under its name. */
#ifndef SYMSIFT_REPORT_EXPLAIN_H
#define SYMSIFT_REPORT_EXPLAIN_H

#include "model/explanation.h"
#include "report/document.h"
#include "report/renames.h"

void report_explanation(Document *document, const Explanation *explanation, const Builds *builds,
                        const Result *result);

/* The entries of the functions that it follows, each once. */
Entries explained_entries(Scope *scope, const Explanation *explanation, const Result *result);
/* The ways in which the input spells a function, each once. */
Strings function_spellings(Scope *scope, const Function *function);

#endif
