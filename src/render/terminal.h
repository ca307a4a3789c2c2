/* Lines for a terminal: made printable, fitted to its width, and coloured. */
#ifndef SYMSIFT_RENDER_TERMINAL_H
#define SYMSIFT_RENDER_TERMINAL_H

#include "render/formats.h"

typedef enum { INK_PLAIN, INK_BOLD, INK_DIM, INK_RED, INK_GREEN, INK_YELLOW } Ink;

typedef struct {
    Text *out;
    const Style *style;
    size_t column;
} Pen;

/* Writes text, which may come from an input. What does not fit the line loses its middle. */
void pen_write(Pen *pen, Ink ink, const char *text);
/* Writes words, going on to further lines from the current column, and ends the line. */
void pen_wrap(Pen *pen, Ink ink, const char *text);
/* The same from a given column, with a format. */
#define pen_say(pen, column, ink, ...)                                                             \
    (pen_tab(pen, column, 0), pen_wrap(pen, ink, string_format((pen)->out->scope, __VA_ARGS__)))
/* Writes a short text so that it ends at a column. */
void pen_write_right(Pen *pen, Ink ink, const char *text, size_t end);
/* Moves to a column, or by `least` spaces if it is already past. */
void pen_tab(Pen *pen, size_t column, size_t least);
void pen_end_line(Pen *pen);
bool pen_has_room(const Pen *pen, size_t columns);

/* Red for slower, and green for faster. */
Ink ink_of_change(int64_t change);

#endif
