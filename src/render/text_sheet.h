/* The layout that the sections of a text report share: a heading, a column of amounts, and words.
 */
#ifndef SYMSIFT_RENDER_TEXT_SHEET_H
#define SYMSIFT_RENDER_TEXT_SHEET_H

#include "render/terminal.h"

typedef struct {
    Pen *pen;
    Scope *scope;
    const Result *result;
    size_t amount_end; /* The column at which amounts end. */
    bool shows_all;
} Sheet;

#define sheet_say(sheet, ink, ...) pen_say((sheet)->pen, (sheet)->amount_end + 2, ink, __VA_ARGS__)

/* A heading, unless it is "", begins a section. */
void sheet_begin_line(const Sheet *sheet, const char *heading, Ink ink, const char *amount);
/* A title and, where there is room, a dim remark in a column of its own. */
void sheet_end_line(const Sheet *sheet, const char *title, const char *remark);
/* Dim words from the current column on. They wrap in a log too, but not with --all. */
void sheet_wrap(const Sheet *sheet, const char *words);
/* A dim line under a title; nothing for "". */
void sheet_note(const Sheet *sheet, const char *note);
/* An entry's reason, and its rows if it has several. */
void sheet_entry(const Sheet *sheet, const Entry *entry);

/* text_findings.c: what got slower and faster. */
void sheet_findings(const Sheet *sheet);
/* text_excused.c: renames, moved work and noise. */
void sheet_excused(const Sheet *sheet);

#endif
