/* Lists of amounts with what they are for, whose items may open to more. */
#ifndef SYMSIFT_RENDER_HTML_LIST_H
#define SYMSIFT_RENDER_HTML_LIST_H

#include "render/html/text.h"

/* It reads "AMOUNT LEAD NAME NOTE ... PLACE". Any string may be NULL. */
typedef struct {
    MaybeCount amount;
    bool matters;
    bool is_unsigned;
    const char *lead;
    const char *name;
    const char *address; /* Where the name leads. */
    const char *note;
    const char *place;
    const char *source; /* A line of code, shown below. */
    int64_t largest;    /* If not 0, a bar shows the amount's share of this. */
} ListItem;

typedef VEC(ListItem) ListItems;

void list_add_item(Text *out, const ListItem *item);
/* What is added between these two is what the item opens to. */
void list_begin_item(Text *out, const ListItem *item, bool is_open);
void list_end_item(Text *out);
/* The first few items, with the others a click away. Nothing, if there are none. */
void list_add_short(Text *out, const char *heading, const ListItems *items);

/* A part of a view, with its sum and a remark of ours beside its heading. */
void list_begin_section(Text *out, const char *heading, MaybeCount amount, bool matters,
                        const char *remark);
void list_end_section(Text *out);

#endif
