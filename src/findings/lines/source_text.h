/* The text of the candidate's source lines, from --source. */
#ifndef SYMSIFT_FINDINGS_LINES_SOURCE_TEXT_H
#define SYMSIFT_FINDINGS_LINES_SOURCE_TEXT_H

#include "findings/lines/files.h"

typedef struct SourceTexts SourceTexts;

SourceTexts *source_texts_new(Scope *scope, const LibraryFiles *libraries, const char *folder);

/* Whether the checkout fits no folder of the build, or more than one. */
bool source_texts_are_lost(const SourceTexts *texts);

/* The path of a profile's file from the top of the checkout, or NULL if it is not there. */
const char *source_texts_path(SourceTexts *texts, const char *file);

/* Sets the line's text, or else a remark that says why it has none. `keep` owns them. */
void source_texts_quote(Scope *keep, SourceTexts *texts, const char *file, ChangedLine *line);

#endif
