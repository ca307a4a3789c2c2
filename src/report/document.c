#include "report/document.h"

Document *document_new(Scope *scope, Room room)
{
    Document *document = NEW(scope, Document, 1);
    *document = (Document){room, "", NEW(scope, Block, 1), {.scope = scope}};
    *document->top =
        (Block){BLOCK_VIEW, .address = DOCUMENT_TOP, .scope = scope, .document = document};
    return document;
}

static void add_segment(Text *address, const char *name)
{
    text_add(address, "/");
    for (; *name; name++) {
        if ((unsigned char)*name < 0x80 && (char_is_alnum(*name) || strchr("-._", *name)))
            text_add_bytes(address, name, 1);
        else
            text_addf(address, "%%%02X", (unsigned char)*name);
    }
}

const char *document_address(Document *document, const char *kind, const char *name,
                             const char *event)
{
    Text address = {.scope = document->addresses.scope};
    text_add(&address, kind);
    add_segment(&address, name);
    if (event)
        add_segment(&address, event);
    size_t uses = ++table_put_string(&document->addresses, address.data)->number;
    if (uses > 1)
        text_addf(&address, "~%zu", uses);
    return address.data;
}

Block *block_add(Block *parent, BlockKind kind, Tone tone)
{
    Block *block = NEW(parent->scope, Block, 1);
    *block = (Block){kind, tone, .scope = parent->scope, .document = parent->document};
    *(parent->last ? &parent->last->next : &parent->first) = block;
    parent->last = block;
    parent->count++;
    return block;
}

Block *block_add_titled(Block *parent, BlockKind kind, Tone tone, Phrase title)
{
    Block *block = block_add(parent, kind, tone);
    block->title = title;
    return block;
}

Block *block_say(Block *parent, BlockKind kind, Tone tone, const char *format, ...)
{
    Block *block = block_add(parent, kind, tone);
    va_list arguments;
    va_start(arguments, format);
    phrase_add_list(parent->scope, &block->title, format, arguments);
    va_end(arguments);
    return block;
}

Block *block_add_amount(Block *parent, int64_t amount, bool matters, Phrase title)
{
    Block *row = block_add_titled(parent, BLOCK_ROW, tone_of_change(amount, matters), title);
    row->amount = count_known(amount);
    return row;
}

void block_add_remarks(Block *parent, Tone tone, const char *title, Strings remarks, Shown limit)
{
    if (!remarks.count)
        return;
    Block *list = block_say(parent, BLOCK_REMARKS, tone, "%s", title);
    for (size_t i = 0; i < remarks.count; i++)
        block_say(list, BLOCK_PARAGRAPH, TONE_PLAIN, "%s", remarks.items[i]);
    block_fold_rest(list, block_room(parent, limit));
}

Block *facts_add(Block *facts, const char *term, SpanKind kind, const char *value)
{
    if (!value || !*value)
        return NULL;
    Block *fact = block_say(facts, BLOCK_ROW, TONE_PLAIN, "%s", term);
    VEC_PUSH(facts->scope, fact->note, (Span){kind, string_copy(facts->scope, value)});
    return fact;
}

Block *block_add_more(Block *parent, size_t count)
{
    if (!count)
        return NULL;
    Block *fold = block_say(parent, BLOCK_FOLD, TONE_QUIET, "%s more", COUNT(count));
    if (block_medium(parent) == MEDIUM_TERMINAL)
        phrase_add(parent->scope, &fold->title, "; see --all");
    else if (block_medium(parent) == MEDIUM_COMMENT)
        phrase_add(parent->scope, &fold->title, " not shown.");
    return fold;
}

void block_fold_rest(Block *parent, size_t most)
{
    /* Folding only the last one would take its line all the same. */
    if (parent->count < 2 || parent->count - 1 <= most)
        return;
    Block whole = *parent;
    Block **rest = &parent->first;
    parent->last = NULL;
    for (parent->count = 0; parent->count < most; parent->count++) {
        parent->last = *rest;
        rest = &parent->last->next;
    }
    Block *first_folded = *rest;
    Block *fold = block_add_more(parent, whole.count - most);
    if (block_medium(parent) == MEDIUM_PAGE) {
        fold->first = first_folded;
        fold->last = whole.last;
        fold->count = whole.count - most;
    }
}

void block_defer(Block *block, BlockFiller fill, const void *subject)
{
    assert(!block->first);
    block->fill = fill;
    block->subject = subject;
}

const Block *block_filled(Scope *scope, const Block *block)
{
    if (!block->fill)
        return block;
    Block *filled = NEW(scope, Block, 1);
    *filled = *block;
    filled->scope = scope;
    filled->fill = NULL;
    block->fill(filled, block->subject);
    return filled;
}

TableColumn *table_add_column(Block *table, const char *title, ColumnKind kind)
{
    VEC_PUSH(table->scope, table->columns,
             (TableColumn){phrase_of(table->scope, "%s", title), .kind = kind});
    return VEC_AT(table->columns, table->columns.count - 1);
}

TableCell *row_add_text(Block *row, Phrase text)
{
    VEC_PUSH(row->scope, row->cells, (TableCell){.text = text});
    return VEC_AT(row->cells, row->cells.count - 1);
}

void row_add_sized(Block *row, Phrase text, int64_t amount)
{
    row_add_text(row, text)->value = (MaybeCount){amount, text.count > 0};
}

TableCell *row_add_count(Block *row, MaybeCount count, bool matters)
{
    TableCell *cell = row_add_text(row, (Phrase){0});
    cell->value = count;
    cell->tone = tone_of_change(count.value, matters && count.known);
    return cell;
}

TableCell *row_add_percent(Block *row, int64_t part, int64_t whole, bool matters)
{
    if (!whole)
        return row_add_text(row, (Phrase){0});
    TableCell *cell =
        row_add_text(row, phrase_of(row->scope, "%s", part ? PERCENT(part, whole) : "0%"));
    cell->value = count_known(count_scale(part, INT64_C(1000000000000), whole));
    cell->tone = tone_of_change(part, matters);
    return cell;
}

Tone tone_of_change(int64_t change, bool matters)
{
    return !matters || !change ? TONE_PLAIN : change > 0 ? TONE_BAD : TONE_GOOD;
}
