#include "render/terminal.h"

#include "base/unicode.h"

static size_t room_of(const Pen *pen)
{
    size_t width = pen->style->width;
    return !width ? SIZE_MAX / 2 : width > pen->column ? width - pen->column : 0;
}

bool pen_has_room(const Pen *pen, size_t columns)
{
    return room_of(pen) >= columns;
}

void pen_write(Pen *pen, Ink ink, const char *text)
{
    static const char *const codes[] = {"",         "\x1b[1m",  "\x1b[2m",
                                        "\x1b[31m", "\x1b[32m", "\x1b[33m"};
    Scope *scope = pen->out->scope;
    size_t room = room_of(pen);
    text = unicode_printable(scope, text);
    text = room > 3 || unicode_width(text) <= room ? unicode_fit(scope, text, room) : "";
    bool is_coloured = pen->style->has_colour && ink != INK_PLAIN && *text;
    text_add(pen->out, is_coloured ? codes[ink] : "");
    text_add(pen->out, text);
    text_add(pen->out, is_coloured ? "\x1b[0m" : "");
    pen->column += unicode_width(text);
}

void pen_wrap(Pen *pen, Ink ink, const char *text)
{
    size_t margin = pen->column;
    size_t room = room_of(pen);
    text = unicode_printable(pen->out->scope, text);
    while (pen->style->width && room && strnlen(text, room + 1) > room) {
        const char *space = memrchr(text, ' ', room + 1);
        space = space && space != text ? space : strchr(text + 1, ' ');
        if (!space)
            break;
        pen_write(pen, ink, string_slice(pen->out->scope, text, (size_t)(space - text)));
        pen_end_line(pen);
        pen_tab(pen, margin, 0);
        text = space + 1;
    }
    pen_write(pen, ink, text);
    pen_end_line(pen);
}

void pen_write_right(Pen *pen, Ink ink, const char *text, size_t end)
{
    pen_tab(pen, end > strlen(text) ? end - strlen(text) : 0, pen->column > 0);
    pen_write(pen, ink, text);
}

void pen_tab(Pen *pen, size_t column, size_t least)
{
    size_t spaces = column > pen->column + least ? column - pen->column : least;
    spaces = spaces < room_of(pen) ? spaces : room_of(pen);
    text_add_repeated(pen->out, ' ', spaces);
    pen->column += spaces;
}

/* Done on the whole line, since wrapping can put any word first. */
static void defuse_line(Text *out)
{
    const char *before = out->length ? memrchr(out->data, '\n', out->length) : NULL;
    const char *command = unicode_find_line_command(before ? before + 1 : text_string(out));
    if (!command)
        return;
    const char *rest = string_copy(out->scope, command + 1);
    out->length = (size_t)(command - out->data);
    text_addf(out, "\\x3a%s", rest);
}

void pen_end_line(Pen *pen)
{
    defuse_line(pen->out);
    while (pen->column && pen->out->length && pen->out->data[pen->out->length - 1] == ' ')
        pen->out->length--;
    text_add(pen->out, "\n");
    pen->column = 0;
}

Ink ink_of_change(int64_t change)
{
    return change > 0 ? INK_RED : change < 0 ? INK_GREEN : INK_PLAIN;
}
