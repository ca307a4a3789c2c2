/* The sections of a text report that say what got slower and faster. */
#include "render/text_sheet.h"
#include "report/headlines.h"
#include "report/netted.h"

enum { SLOWER_SHOWN = 5, FASTER_SHOWN = 3, ONE_LINE_COLUMNS = 54 };

static void write_part(const Sheet *sheet, const HeadlinePart *part, size_t amount_end)
{
    Pen *pen = sheet->pen;
    pen_write_right(pen, ink_of_change(part->amount.value),
                    part->amount.known ? SIGNED(part->amount.value) : "", amount_end);
    pen_tab(pen, 0, 1);
    const char *words =
        string_format(sheet->scope, "%s%s%s%s%s", part->lead, *part->subject ? " " : "",
                      part->subject, *part->why ? ": " : "", part->why);
    if (!*part->source) {
        sheet_wrap(sheet, words);
        return;
    }
    pen_write(pen, INK_DIM, words);
    pen_tab(pen, 0, 2);
    pen_write(pen, INK_PLAIN, part->source);
    pen_end_line(pen);
}

static void write_parts(const Sheet *sheet, const Headline *headline)
{
    int64_t widest = 0;
    for (size_t i = 0; i < headline->parts.count; i++)
        widest = count_max(widest, count_abs(headline->parts.items[i].amount.value));
    for (size_t i = 0; i < headline->parts.count; i++)
        write_part(sheet, &headline->parts.items[i],
                   sheet->amount_end + 4 + strlen(SIGNED(widest)));
}

static void write_headline(const Sheet *sheet, const Headline *headline)
{
    const Finding *finding = headline->finding;
    Text title = {.scope = sheet->scope};
    text_add(&title, headline->title);
    if (*headline->change && !sheet->shows_all)
        text_addf(&title, ", %s%s%s", headline->change, *headline->before ? " " : "",
                  headline->before);
    bool is_one_line = !sheet->shows_all && *headline->why &&
                       title.length + strlen(": ") + strlen(headline->why) <= ONE_LINE_COLUMNS;
    if (is_one_line)
        text_addf(&title, ": %s", headline->why);
    sheet_begin_line(sheet, "", ink_of_change(finding->real), SIGNED(finding->real));
    sheet_end_line(sheet, text_string(&title), headline->place);
    if (sheet->shows_all && finding->entry)
        sheet_entry(sheet, finding->entry);
    else if (!is_one_line)
        sheet_note(sheet, headline->why);
    write_parts(sheet, headline);
}

static void write_list(const Sheet *sheet, const char *heading, const HeadlineList *list)
{
    if (!list->count)
        return;
    bool is_all_folded = !list->shown.count && list->count > 1;
    sheet_begin_line(sheet, heading, ink_of_change(list->amount), SIGNED(list->amount));
    sheet_say(sheet, INK_PLAIN, "%s function%s%s%s", COUNT(list->count), PLURAL(list->count),
              is_all_folded ? ", none above " : "", is_all_folded ? COUNT(list->rest.largest) : "");
    for (size_t i = 0; i < list->shown.count; i++)
        write_headline(sheet, &list->shown.items[i]);
    if (list->rest.count && list->shown.count) {
        sheet_begin_line(sheet, "", INK_PLAIN, SIGNED(list->rest.amount));
        sheet_say(sheet, INK_DIM, "%s", fold_words(sheet->scope, list->rest));
    }
}

static void write_libraries(const Sheet *sheet)
{
    Entries entries = entries_under_findings(sheet->scope, sheet->result);
    if (!entries.count)
        return;
    sheet_begin_line(sheet, "Within", INK_PLAIN, "");
    sheet_say(sheet, INK_PLAIN, "%s function%s counted under those above", COUNT(entries.count),
              PLURAL(entries.count));
    for (size_t i = 0; i < entries.count; i++) {
        const Entry *entry = entries.items[i];
        sheet_begin_line(sheet, "", INK_PLAIN, SIGNED(entry->real));
        sheet_end_line(sheet, entry->name, entry->file);
        sheet_entry(sheet, entry);
    }
}

void sheet_findings(const Sheet *sheet)
{
    Headlines headlines =
        sheet->shows_all ? headlines_of(sheet->scope, sheet->result, HEADLINES_ALL, HEADLINES_ALL)
                         : headlines_of(sheet->scope, sheet->result, SLOWER_SHOWN, FASTER_SHOWN);
    write_list(sheet, "Slower", &headlines.slower);
    write_list(sheet, "Faster", &headlines.faster);
    if (sheet->shows_all)
        write_libraries(sheet);
}
