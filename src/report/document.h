/* What people read, as a tree of blocks. The code in report/ builds it, with all the wording and
 * every choice of what to show. The writers in render/ lay it out and escape it, and choose
 * nothing.
 *
 * A document lives in the scope that it was made in. Phrases are copies; other strings and the
 * subjects of deferred blocks must outlive it. */
#ifndef SYMSIFT_REPORT_DOCUMENT_H
#define SYMSIFT_REPORT_DOCUMENT_H

#include "base/count.h"
#include "base/table.h"
#include "report/limits.h"
#include "report/phrase.h"

/* Each kind, with the members of a Block that it uses. */
typedef enum {
    /* A part that is read alone: `address`, a `title` for where views follow each other, and as
     * `note` the words of the link back. A document is a view, and holds the others. */
    BLOCK_VIEW,
    BLOCK_HEADER,    /* A view's `title`, with a `note` above it, and paragraphs and facts below. */
    BLOCK_HEADING,   /* A `title` for what follows, with a `note` and a link to `address`. */
    BLOCK_PARAGRAPH, /* Its `title` is its text. It may hold paragraphs that say more. */
    BLOCK_REMARKS,   /* Paragraphs under a short `title`, such as "Warning". */
    BLOCK_SECTION,   /* Rows under a `title`, with their sum as `amount`, and a `note`. */
    BLOCK_ROW,       /* "AMOUNT TITLE NOTE ... PLACE", or `cells`; and the blocks it opens to. */
    BLOCK_FOLD,      /* A `title` that counts what is not shown; it may hold that, to be opened. */
    BLOCK_TABLE,     /* `columns`, and rows with a cell for each. */
    BLOCK_FACTS,     /* Rows, each with a term as `title` and its value as `note`. */
    /* Only on a page. */
    BLOCK_LINKS,     /* Rows that lead to sibling views, of which this one `is_open`. */
    BLOCK_WATERFALL, /* Rows whose amounts are bars, each from its `bar_start`. */
    BLOCK_FLAME,     /* `flame`, with a `title` and a `note`. */
    BLOCK_CHART,     /* `chart`. */
    /* Only in a margin: paragraphs under a `title`, about `line` of the file `place`. */
    BLOCK_ANNOTATION,
} BlockKind;

typedef enum { TONE_PLAIN, TONE_STRONG, TONE_QUIET, TONE_BAD, TONE_GOOD, TONE_CAUTION } Tone;

/* How a column is aligned and sorted. */
typedef enum {
    COLUMN_NAME,
    COLUMN_WORDS,
    COLUMN_ORDER,   /* A name, sorted by its value: its place in a history. */
    COLUMN_VERDICT, /* Words, sorted by their value: how bad they are. */
    COLUMN_SIZED,   /* Words about an amount, sorted by their value: that amount. */
    COLUMN_COUNT,   /* A figure for reference. */
    COLUMN_CHANGE,  /* A figure that is judged. */
} ColumnKind;

typedef struct {
    Phrase title;
    ColumnKind kind;
    size_t width;  /* The least on a terminal, so that tables written one by one line up. */
    bool is_spare; /* A narrow terminal may leave it out. */
} TableColumn;

typedef struct {
    Phrase text;      /* If it is empty, the cell shows the value with its sign, or nothing. */
    MaybeCount value; /* What it is sorted by, without its sign. */
    Tone tone;
} TableCell;

typedef struct {
    size_t index; /* Along the axis. */
    const char *label;
    bool is_compared;
    int64_t raw, real;
    int64_t level; /* Of the line: the drift, or a sum. */
    bool has_rename, has_warning, has_error;
} ChartPoint;

typedef struct {
    const char *address; /* Of its view, whose table has a row for each point, in their order. */
    size_t indexes;
    const char *first, *last; /* The ends of the axis. */
    const char *level_title;  /* NULL for no line. */
    bool is_flat_between; /* The line is also known before the first point and after the last. */
    VEC(ChartPoint) points;
} Chart;

typedef struct {
    uint32_t name, source; /* Places in `names` and `sources`. */
    uint32_t parent;       /* An earlier frame. */
    int64_t base, candidate;
} FlameFrame;

typedef struct {
    const char *title, *name;
    const char *old_name; /* NULL if it had no other. */
} FlameName;

/* Where the code behind a frame is, and a link to its finding. Either may be empty. */
typedef struct {
    Phrase words, link;
    const char *address;
} FlameSource;

typedef struct {
    VEC(FlameFrame) frames;
    VEC(FlameName) names;
    VEC(FlameSource) sources;
    bool has_costs; /* If not, only the difference between a frame's two sides means anything. */
} Flame;

/* Beyond this, a browser's numbers lose digits. */
#define PAGE_LARGEST_EXACT ((INT64_C(1) << 53) - 1)

typedef struct Block Block;
typedef void (*BlockFiller)(Block *block, const void *subject);

struct Block {
    BlockKind kind;
    Tone tone; /* Of its amount if it has one, and else of its words. */
    Phrase title, note;
    MaybeCount amount;
    const char *place;   /* A file or a rule, at the end of the line; or NULL. */
    const char *address; /* A view's own, or where a title or a first cell leads; or NULL. */
    bool is_unsigned;    /* The amount is a size, and not a change. */
    bool is_open;        /* A row starts with what it holds in sight... */
    bool is_closed;      /* ...and a section with its rows out of sight. */
    bool is_apart;       /* A paragraph does not run on from the block before. */

    /* A row. */
    const char *source; /* A line of code, or NULL. */
    int64_t bar_start;
    int64_t bar_whole; /* If not 0, a bar shows the amount's share of this. */
    VEC(TableCell) cells;
    const char *keywords; /* What a search finds it by, besides its cells; or NULL. */

    /* A table. The first column names the rows. In a section, columns are for a writer that makes a
     * table of it: they head the title, the amount, the note and, if there is a fourth, the place.
     */
    VEC(TableColumn) columns;
    const char *noun;  /* For the rows, as in "functions", if a reader may sort and search them. */
    size_t sorted_by;  /* The column by which they are then sorted at first... */
    size_t plain_rows; /* ...and how many of them a browser shows without scripts. */

    const Chart *chart;
    const Flame *flame;
    int64_t line;

    Block *first, *last, *next; /* What it holds, in order. */
    size_t count;
    BlockFiller fill; /* See block_defer(). */
    const void *subject;
    Scope *scope;
    struct Document *document;
};

typedef struct Document {
    Room room;
    const char *title; /* For a window. */
    Block *top;        /* The first view, at DOCUMENT_TOP. */
    Table addresses;
} Document;

#define DOCUMENT_TOP "top"
/* An address that starts with "?" stays in its view. This one leads to the view's whole table. */
#define DOCUMENT_TABLE "?q="

Document *document_new(Scope *scope, Room room);
/* "KIND/NAME", or "KIND/NAME/EVENT" if `event` is not NULL: safe in a URL, and not yet in use. */
const char *document_address(Document *document, const char *kind, const char *name,
                             const char *event);

/* Each adds a block at the end of the parent, for the caller to fill in further. */
Block *block_add(Block *parent, BlockKind kind, Tone tone);
/* With a title, from the arguments of phrase_of(). */
Block *block_say(Block *parent, BlockKind kind, Tone tone, const char *format, ...)
    PRINTF_LIKE(4, 5);
Block *block_add_titled(Block *parent, BlockKind kind, Tone tone, Phrase title);
/* A row with an amount, which is red or green if it `matters`. */
Block *block_add_amount(Block *parent, int64_t amount, bool matters, Phrase title);
/* Nothing if there are no remarks. */
void block_add_remarks(Block *parent, Tone tone, const char *title, Strings remarks, Shown limit);
/* Nothing, and NULL, if the value is NULL or empty. */
Block *facts_add(Block *facts, const char *term, SpanKind kind, const char *value);
/* A fold for so many that are not shown; nothing, and NULL, for none. */
Block *block_add_more(Block *parent, size_t count);
/* Folds all but the first few of what a block holds into "N more", which opens on a page. */
void block_fold_rest(Block *parent, size_t most);

/* Leaves what a view or a row holds to be added when a writer comes to it, and freed afterwards. A
 * large page is then never in memory twice. The filler may not call document_address(). */
void block_defer(Block *block, BlockFiller fill, const void *subject);
/* For writers: the block with all that it holds, which lasts as long as the scope. */
const Block *block_filled(Scope *scope, const Block *block);

/* The title is prose. If no column has one, the table has no head. */
TableColumn *table_add_column(Block *table, const char *title, ColumnKind kind);
/* Each adds a row's next cell. */
TableCell *row_add_text(Block *row, Phrase text);
/* For a COLUMN_SIZED. */
void row_add_sized(Block *row, Phrase text, int64_t amount);
TableCell *row_add_count(Block *row, MaybeCount count, bool matters);
/* An empty cell if the whole is 0. */
TableCell *row_add_percent(Block *row, int64_t part, int64_t whole, bool matters);

/* Bad for a rise and good for a fall, if it matters. */
Tone tone_of_change(int64_t change, bool matters);

static inline Medium block_medium(const Block *block)
{
    return block->document->room.medium;
}

static inline bool block_shows_all(const Block *block)
{
    return block->document->room.shows_all;
}

static inline size_t block_room(const Block *block, Shown what)
{
    return room_for(&block->document->room, what);
}

#endif
