/* The output formats. Each is one file and one row of the table in formats.c. */
#ifndef SYMSIFT_RENDER_FORMATS_H
#define SYMSIFT_RENDER_FORMATS_H

#include "model/result.h"
#include "report/document.h"

typedef struct {
    bool shows_all;
    bool has_colour;
    size_t width;           /* 0 if lines are not to be cut. */
    const char *source_url; /* Of the candidate's checkout on the web, or NULL. */
} Style;

/* Takes what has been written so far, so that a large output is never held whole. */
typedef struct {
    void (*write)(void *context, const Text *text); /* NULL to keep it all. */
    void *context;
} Drain;

/* A writer works in the scope of the text that it adds to. */
typedef void DocumentWriter(Text *out, const Document *document, const Style *style);
typedef void ResultWriter(Text *out, const Result *result, Drain drain);

/* What a format can show besides a comparison or a suite: a set of these. */
enum {
    SERVES_BATCH = 1 << 0,
    SERVES_FOLLOW = 1 << 1,
    SERVES_RULES = 1 << 2, /* The `rules` commands, --against and --list. */
    SERVES_FILES = 1 << 3, /* Commands that write rules or thresholds. */
};

/* What a format has no place for, and so goes to standard error: a set of these. */
enum {
    LACKS_LONE_SIDES = 1 << 0, /* A scenario that is new or missing. */
    LACKS_RUNS = 1 << 1,
    LACKS_RUNS_WITHOUT_ROWS = 1 << 2,
};

typedef struct {
    const char *name;
    /* A format for programs writes each result, after a header if it has one. */
    ResultWriter *write_result;
    const char *header;
    const char *opening; /* How its files start, if no input starts so; or NULL. */
    /* A format for people writes the document of its medium, in so many bytes if that is not 0. */
    DocumentWriter *write_document;
    size_t most_bytes;
    Medium medium;

    unsigned serves, lacks;
    bool is_json; /* It has the warnings, and commands with no results write their own JSON. */
    bool needs_lines, needs_stacks;
    bool takes_lines; /* It shows lines if there are any, and does not miss them otherwise. */
} Format;

/* The format of this name, or the default for NULL. Any other name is an error. */
const Format *format_named(Scope *scope, const char *name);

/* An empty document with the room that the format has. */
Document *format_new_document(Scope *scope, const Format *format, const Style *style);
/* A suite, or one result without an id. */
void render_results(Text *out, const Results *results, const Format *format, const Style *style,
                    Drain drain);
/* One comparison of a batch. A format that needs all of them first writes nothing. */
void render_batch_item(Text *out, const Result *result, const Format *format, const Style *style);

/* Whether a file that starts so is a suite's or a batch's report, in a format that is never an
 * input. */
bool render_is_report(const char *start);

#endif
