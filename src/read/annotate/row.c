#include "read/annotate/lines.h"

#include "base/limits.h"
#include "names/brackets.h"

#define CLOSING ">)]}"

/* Cells are short, and there a plain loop is several times as fast as strspn(). */
static const char *blanks_skip(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

/* Such as "(12.5%)", "(12.5%, 80.1%)" or "(n/a)". Returns what follows, or NULL. */
static const char *percent_skip(const char *at, bool *has_two)
{
    if (*at++ != '(')
        return NULL;
    for (; char_is_digit(*at) || *at == '.' || *at == '%' || *at == ' ' ||
           (*at && *at != ')' && strchr(",+-\tn/aifNIe", *at));
         at++)
        *has_two |= *at == ',' && !char_is_digit(at[-1]);
    return *at == ')' && (at[-1] == '%' || at[-1] == 'a') ? at + 1 : NULL;
}

/* Adds a cell to the row. Returns what follows its blanks, or NULL if there is no cell here. */
static const char *cell_read(const char *at, RowText *row, int64_t *counts)
{
    bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    size_t length = 0;
    while (char_is_digit(at[length]) || at[length] == ',')
        length++;
    int64_t value = 0;
    bool is_read = length ? count_parse(at, length, &value) : *at == '.';
    if (!is_read && length <= 18)
        return NULL;
    bool has_two = false;
    const char *digits_end = at + (length ? length : 1);
    const char *percent_end = percent_skip(blanks_skip(digits_end), &has_two);
    const char *end = percent_end ? percent_end : digits_end;
    if (*end && !char_is_blank(*end))
        return NULL;
    if (counts && is_read && row->cell_count < LIMIT_EVENTS)
        counts[row->cell_count] = is_negative ? -value : value;
    row->cell_count++;
    row->overflows |= !is_read;
    row->has_percent |= row->ends_in_percent = percent_end;
    row->has_running_share |= percent_end && has_two;
    row->ends_as_count = percent_end || (is_negative && value) || memchr(at, ',', length);
    return blanks_skip(end);
}

static const char *take_mark(const char *text, const char *marks, char *mark)
{
    if (!*text || !strchr(marks, *text) || !char_is_blank(text[1]))
        return text;
    *mark = *text;
    return blanks_skip(text + 1);
}

RowText row_parse(const char *line, int64_t *counts)
{
    RowText row = {0};
    const char *at = take_mark(line, "<", &row.group_mark);
    for (const char *next; (next = cell_read(at, &row, counts));)
        at = next;
    row.cells_end = at;
    row.name = take_mark(at, "*<>", &row.tree_mark);
    if (row.cell_count && *row.name) {
        while (at[-1 - (ptrdiff_t)row.gap] == ' ')
            row.gap++;
        row.gap += at[-1] == '\t' ? 2 : 0;
    }
    row.is_aligned = row.has_percent || row.gap > 1;
    return row;
}

size_t row_open_brackets(const char *text, size_t open_before)
{
    int64_t depth = (int64_t)open_before;
    for (const char *at = text; (at = strpbrk(at, "<([{" CLOSING)); at++)
        depth = count_max(0, depth + brackets_step(text, at));
    return (size_t)depth;
}

static bool is_drive(const char *at)
{
    return char_is_alnum(at[0]) && at[1] == ':' && (at[2] == '\\' || at[2] == '/');
}

const char *row_colon_after_file(const char *name)
{
    const char *colon = brackets_find(name + (is_drive(name) ? 2 : 0), name + strlen(name), ":");
    /* Of three colons, a web page has dropped the <...> that stood after the first. */
    return colon && (colon[1] != ':' || colon[2] == ':') ? colon : NULL;
}

const char *row_colon_before_file(const char *name)
{
    const char *colon = strrchr(name, ':');
    if (colon && colon - name > 2 && colon[-2] == ':' && is_drive(colon - 1))
        return colon - 2;
    return colon && colon > name && colon[-1] != ':' && !row_open_brackets(colon, 0) &&
                   (colon[1] == '<' || !strpbrk(colon, ">]"))
               ? colon
               : NULL;
}

int row_file_likeness(const char *text, size_t length)
{
    enum { LONGEST_EXTENSION = 3 };
    if (length == strlen(UNKNOWN_FILE) && string_starts(text, UNKNOWN_FILE))
        return 2;
    if (memmem(text, length, "::", 2) || (length && strchr(CLOSING, text[length - 1])))
        return 0;
    if (memchr(text, '/', length) || memchr(text, '\\', length))
        return 2;
    size_t letters = 0;
    while (letters < length && char_is_lower((char)(text[length - 1 - letters] | ('a' - 'A'))))
        letters++;
    return letters && letters <= LONGEST_EXTENSION && letters + 1 < length &&
           text[length - 1 - letters] == '.';
}

bool row_name_is_prose(const char *name)
{
    const char *blank = brackets_find(name, name + strlen(name), " ");
    /* An object or a clone's kind follows in brackets, and PyTorch puts dots in a long name. */
    if (!blank || blank[1] == '[' || strstr(name, " ... "))
        return false;
    /* C++ has blanks in "void f(int) const", but a remark in brackets has one in front of it. */
    const char *open = strchr(name, '(');
    return !open || open == name || open[-1] == ' ' || string_starts(open, "(s)");
}

/* Whether what follows a colon can be a function, unlike the rest of a time, a URL or a remark. */
static bool can_follow_colon(const char *rest)
{
    if (char_is_blank(*rest))
        return strchr(rest, '>') != NULL; /* What a web page left of "<A<B> as C>::f". */
    return (!char_is_digit(*rest) || string_starts(rest, "0x")) && !string_starts(rest, "//");
}

static bool opens_with_file(const char *name)
{
    const char *colon = row_colon_after_file(name);
    if (!colon || !can_follow_colon(colon + 1))
        return false;
    size_t length = (size_t)(colon - name);
    size_t first_word = strcspn(name, " ");
    return row_file_likeness(name, length) &&
           (first_word > length || strcspn(name, "/\\") < first_word);
}

static bool ends_with_file(const char *name)
{
    const char *colon = row_colon_before_file(name);
    return colon && can_follow_colon(colon + 1) && !strchr(colon, ' ') &&
           row_file_likeness(colon + 1, strlen(colon + 1));
}

/* Whether a colon binds two words, as in "app::run" and "lib:run". */
static bool has_binding_colon(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon && colon[1] && can_follow_colon(colon + 1);
}

static bool is_one_name(const char *name)
{
    bool can_start = char_is_digit(*name)
                         ? string_starts(name, "0x")
                         : char_is_identifier(*name) || strchr("<({[?.$~/:", *name);
    return can_start && !row_name_is_prose(name);
}

RowShape row_shape(const RowText *row)
{
    const char *name = row->name;
    if (!row->cell_count || !*name)
        return SHAPE_NONE;
    if (opens_with_file(name))
        return SHAPE_ROW;
    if (row->is_aligned && (ends_with_file(name) || row->group_mark || row->has_running_share))
        return SHAPE_ROW;
    if (!is_one_name(name)) {
        /* The rows of a group are indented further. */
        bool is_set_apart =
            row->ends_in_percent || row->gap > 2 || (row->gap == 2 && has_binding_colon(name));
        return is_set_apart ? SHAPE_ALIGNED_WORDS : SHAPE_NONE;
    }
    if (has_binding_colon(name))
        return SHAPE_ROW;
    return !row->is_aligned ? SHAPE_WORD : row->ends_as_count ? SHAPE_ROW : SHAPE_ALIGNED_WORD;
}

RowShape line_shape(const char *line)
{
    RowText row = row_parse(line, NULL);
    return row_shape(&row);
}

/* Such as "4.2M a.c:f", "- 1 200 app::run" and "| 12 | a.c:f |". */
static bool has_odd_number(const char *line)
{
    size_t digits = strspn(line, "0123456789");
    if (digits && (string_starts(line + digits, ". ") || string_starts(line + digits, ") ")))
        line += digits + 2; /* An item of a list. */
    line += strspn(line, " \t<+-*`|\"~");
    if (!char_is_digit(*line))
        return false;
    line += strcspn(line, " \t|");
    line += strspn(line, "0123456789 \t,.%()+-*`|");
    return opens_with_file(line) || (is_one_name(line) && has_binding_colon(line));
}

bool line_contains_row(const char *line)
{
    /* A few tries keep a long line of numbers from taking quadratic time. */
    enum { TRIES = 4 };
    if (!strchr(line, ':'))
        return false;
    const char *at = line;
    for (size_t i = 0; i < TRIES && (at = strpbrk(at, "0123456789")); i++) {
        RowText row = row_parse(at, NULL);
        if (row.is_aligned && row_shape(&row) == SHAPE_ROW)
            return true;
        at += strcspn(at, " \t");
    }
    return has_odd_number(line);
}
