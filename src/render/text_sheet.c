#include "render/text_sheet.h"

#include "base/unicode.h"

enum { TITLE_COLUMNS = 56, LOG_COLUMNS = 120 };

void sheet_begin_line(const Sheet *sheet, const char *heading, Ink ink, const char *amount)
{
    if (*heading)
        pen_end_line(sheet->pen);
    pen_write(sheet->pen, INK_BOLD, heading);
    pen_write_right(sheet->pen, ink, amount, sheet->amount_end);
    pen_tab(sheet->pen, sheet->amount_end + 2, 2);
}

void sheet_end_line(const Sheet *sheet, const char *title, const char *remark)
{
    size_t column = sheet->pen->column + TITLE_COLUMNS;
    size_t width = sheet->pen->style->width;
    size_t needed = unicode_width(remark);
    pen_write(sheet->pen, INK_PLAIN, title);
    if (*remark && pen_has_room(sheet->pen, needed + 2)) {
        pen_tab(sheet->pen, width && column + needed > width ? width - needed : column, 2);
        pen_write(sheet->pen, INK_DIM, remark);
    }
    pen_end_line(sheet->pen);
}

void sheet_wrap(const Sheet *sheet, const char *words)
{
    Style style = *sheet->pen->style;
    if (!style.width && !sheet->shows_all)
        style.width = LOG_COLUMNS;
    pen_wrap(&(Pen){sheet->pen->out, &style, sheet->pen->column}, INK_DIM, words);
    sheet->pen->column = 0;
}

void sheet_note(const Sheet *sheet, const char *note)
{
    if (!*note)
        return;
    pen_tab(sheet->pen, sheet->amount_end + 4, 0);
    sheet_wrap(sheet, note);
}

void sheet_entry(const Sheet *sheet, const Entry *entry)
{
    sheet_note(sheet, entry->reason);
    for (size_t i = 0; entry->rows.count > 1 && i < entry->rows.count; i++) {
        const EntryRow *row = &entry->rows.items[i];
        if (row->delta)
            sheet_note(sheet, string_format(sheet->scope, "%s  %s:%s", SIGNED(row->delta),
                                            row->file, row->function));
    }
}
