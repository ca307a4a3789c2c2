/* The JSON that Valgrind's DHAT and the dhat crate write. It lists program points, each with its
 * counts and its call stack, innermost first, as indexes into a table of frames.
 *
 * A point's counts go to the function and line that asked for the memory, and to each call above
 * it. How often a call was made is not in the file, so every call has a count of 0. */
#include <stdlib.h>

#include "base/json.h"
#include "base/unicode.h"
#include "read/heap.h"

enum { FILE_VERSION = 2, MOST_FIELDS = 3 };

typedef struct {
    const char *name; /* The crate puts "rust-" before it. */
    const char *columns;
    const char *fields[MOST_FIELDS]; /* A program point's key for each column. */
} DhatMode;

static const DhatMode modes[] = {
    {"heap", ALLOCATIONS_EVENT " AllocatedBytes PeakBytes", {"tbk", "tb", "gb"}},
    {"copy", "Copies CopiedBytes", {"tbk", "tb"}},
    {"ad-hoc", "AdHocEvents AdHocUnits", {"tbk", "tb"}},
};

typedef struct {
    const char *address;
    const char *name;
    const char *file;
    const char *object;
    uint32_t line;
    uint32_t symbol; /* These two are counted from 1, and set when first needed. */
    uint32_t call_file;
    bool is_hidden;
} DhatFrame;

/* The calls from one frame to one symbol. */
typedef struct {
    Call call;
    size_t point; /* The last that was added, so that recursion adds none twice. */
    int64_t costs[];
} DhatCall;

typedef struct {
    Builder builder;
    Scope *scratch;
    const DhatMode *mode;
    VEC(DhatFrame) frames;
    VEC(DhatFrame *) stack; /* Of the point at hand, with one frame for each function. */
    size_t point;           /* From 1. */
    Table rows, calls;
} DhatReader;

static _Noreturn void fail_damaged(const DhatReader *reader, const char *cause)
{
    scope_fail_at(
        reader->scratch, reader->builder.source->path, 0, "the DHAT profile is damaged: %s%s",
        reader->point ? string_format(reader->scratch, "in program point %zu, ", reader->point)
                      : "",
        cause);
}

static const json_t *member(const DhatReader *reader, const json_t *object, const char *key,
                            json_type type)
{
    const json_t *value = json_object_get(object, key);
    if (!value || json_typeof(value) != type || json_integer_value(value) < 0)
        fail_damaged(reader, string_format(reader->scratch, "'%s' is %s", key,
                                           !value                 ? "missing"
                                           : type == JSON_INTEGER ? "not a count"
                                           : type == JSON_ARRAY   ? "not a list"
                                                                  : "not a string"));
    return value;
}

static const json_t *document_read(Source *source)
{
    Text text = {.scope = source->scope};
    for (char *line; (line = source_line(source));) {
        /* Valgrind copies the command's bytes, which JSON allows only if they are UTF-8. */
        if (string_starts(line, ",\"cmd\":") &&
            !unicode_is_valid(source->scope, line, strlen(line)))
            for (char *at = line; *at; at++)
                if ((signed char)*at < 0)
                    *at = '?';
        /* Its counts of accesses by offset can be most of a file, and are not used. */
        if (!string_starts(line, "  ,\"acc\":[") || !string_equal(line + strcspn(line, "]"), "]"))
            text_add(&text, line);
        text_add(&text, "\n");
    }
    json_error_t error;
    const json_t *document = json_parse(source->scope, text.data, JSON_REJECT_DUPLICATES, &error);
    if (document)
        return document;
    if ((size_t)error.position + 1 >= text.length && !string_ends(text.data, "}\n}\n") &&
        json_error_code(&error) != json_error_end_of_input_expected)
        source_fail(source, "the DHAT profile is cut short; check that the run finished, and that "
                            "the disk was not full");
    scope_fail_at(source->scope, source->path, (size_t)count_max(error.line, 0),
                  "the DHAT profile is damaged: %s", error.text);
}

static const DhatMode *mode_read(const DhatReader *reader, const json_t *document)
{
    const char *path = reader->builder.source->path;
    json_int_t version =
        json_integer_value(member(reader, document, "dhatFileVersion", JSON_INTEGER));
    if (version != FILE_VERSION)
        scope_fail_at(reader->scratch, path, 0,
                      "this is version %s of DHAT's format, and symsift reads version %d, which "
                      "Valgrind has written since 3.17",
                      COUNT(version), FILE_VERSION);
    const char *name = json_string_value(member(reader, document, "mode", JSON_STRING));
    for (size_t i = 0; i < LENGTH_OF(modes); i++)
        if (string_equal(string_starts(name, "rust-") ? name + strlen("rust-") : name,
                         modes[i].name))
            return &modes[i];
    scope_fail_at(reader->scratch, path, 0,
                  "DHAT's mode '%.40s' is not heap, copy or ad-hoc, so its counts are unknown",
                  name);
}

/* Cuts " (PLACE)" off the end, and returns the place, or NULL. Names and paths may hold brackets.
 */
static char *cut_place(char *text)
{
    char *last = text + strlen(text) - 1;
    size_t depth = 0;
    for (char *at = last; *text && *last == ')' && at > text; at--) {
        depth += *at == ')';
        if (*at != '(' || --depth)
            continue;
        if (at[-1] != ' ')
            return NULL;
        at[-1] = *last = '\0';
        return at + 1;
    }
    return NULL;
}

/* Cuts ":NUMBER" off the end, if it is there. */
static void cut_line(char *place, uint32_t *line)
{
    char *colon = strrchr(place, ':');
    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return;
    *line = (uint32_t)strtoul(colon + 1, NULL, 10);
    *colon = '\0';
}

/* "ADDRESS: NAME", then "(FILE:LINE)", "(in OBJECT)", the crate's "(FILE:LINE:COLUMN)" or nothing.
 */
static DhatFrame frame_parse(Scope *scratch, const char *given)
{
    char *text = string_slice(scratch, given, strlen(given));
    DhatFrame frame = {.name = text, UNKNOWN_FILE};
    char *colon = string_starts(text, "0x") ? strstr(text, ": ") : NULL;
    if (colon) {
        *colon = '\0';
        frame.address = text;
        frame.name = text = colon + strlen(": ");
    }
    char *place = cut_place(text);
    if (place && string_starts(place, "in ")) {
        frame.object = place + strlen("in ");
    } else if (place) {
        cut_line(place, &frame.line);
        cut_line(place, &frame.line);
        frame.file = place;
    }
    /* Some builds of Valgrind list their own malloc() or memcpy(), and others do not. Past the end
     * of a stack, it may take any word for an address. */
    frame.is_hidden = string_starts(path_base(frame.file), "vg_replace_") ||
                      (frame.object && string_starts(path_base(frame.object), "vgpreload_")) ||
                      (!place && string_equal(frame.name, UNKNOWN_FILE)) || !*frame.name;
    return frame;
}

static void frames_read(DhatReader *reader, const json_t *table)
{
    for (size_t i = 0; i < json_array_size(table); i++) {
        const char *text = json_string_value(json_array_get(table, i));
        if (!text)
            fail_damaged(reader, "a frame of 'ftbl' is not a string");
        VEC_PUSH(reader->scratch, reader->frames, frame_parse(reader->scratch, text));
    }
    /* One more stands for a stack of which nothing is left. */
    VEC_PUSH(reader->scratch, reader->frames, (DhatFrame){.name = UNKNOWN_FILE, UNKNOWN_FILE});
}

/* Frames in a row at one address are the functions inlined there, and last the one that holds them.
 * Only that one is kept: it alone has a full name, and is a function to callgrind too. Returns
 * whether the point is the program's. */
static bool stack_read(DhatReader *reader, const json_t *indexes)
{
    size_t count = reader->frames.count - 1;
    bool is_ours = false;
    const char *address = NULL;
    reader->stack.count = 0;
    for (size_t i = 0; i < json_array_size(indexes); i++) {
        const json_t *index = json_array_get(indexes, i);
        if (!json_is_integer(index) || (uint64_t)json_integer_value(index) >= count)
            fail_damaged(reader, "'fs' has a frame that is not in 'ftbl'");
        DhatFrame *frame = VEC_AT(reader->frames, (size_t)json_integer_value(index));
        is_ours |= string_equal(frame->name, PRELOAD_CONSTRUCTOR);
        if (frame->is_hidden)
            continue;
        reader->stack.count -= address && frame->address && string_equal(address, frame->address);
        VEC_PUSH(reader->scratch, reader->stack, frame);
        address = frame->address;
    }
    if (!reader->stack.count)
        VEC_PUSH(reader->scratch, reader->stack, VEC_AT(reader->frames, count));
    return !is_ours;
}

static uint32_t frame_symbol(Builder *builder, DhatFrame *frame)
{
    if (!frame->symbol) {
        frame->file = builder_string(builder, frame->file);
        frame->symbol =
            1 + builder_symbol(builder, builder_intern(builder, frame->name, strlen(frame->name)),
                               frame->file,
                               frame->object ? builder_string(builder, frame->object) : NULL);
    }
    return frame->symbol - 1;
}

static void add_own_costs(DhatReader *reader, DhatFrame *frame, const int64_t *costs)
{
    Builder *builder = &reader->builder;
    uint32_t symbol = frame_symbol(builder, frame);
    Slot *row = table_put(&reader->rows, &symbol, sizeof symbol);
    if (!row->number)
        row->number = 1 + (size_t)builder_add_row(builder, symbol, frame->file);
    builder_add_line(builder, (uint32_t)row->number - 1, frame->line, costs);
}

static void add_call_costs(DhatReader *reader, DhatFrame *from, DhatFrame *to, const int64_t *costs)
{
    Builder *builder = &reader->builder;
    Call call = {frame_symbol(builder, from), frame_symbol(builder, to), .line = from->line};
    if (from->line && !from->call_file) {
        VEC_PUSH(builder->scope, builder->profile->call_files, from->file);
        from->call_file = (uint32_t)builder->profile->call_files.count;
    }
    call.file = from->line ? from->call_file - 1 : 0;
    const uint32_t key[] = {call.caller, call.callee, call.line};
    Slot *slot = table_put(&reader->calls, key, sizeof key);
    if (!slot->value)
        slot->value = scope_alloc(reader->scratch, 1,
                                  sizeof(DhatCall) + builder->events.count * sizeof *costs);
    DhatCall *sum = slot->value;
    for (size_t i = 0; sum->point != reader->point && i < builder->events.count; i++)
        sum->costs[i] = count_add_capped(sum->costs[i], costs[i]);
    sum->call = call;
    sum->point = reader->point;
}

static void point_read(DhatReader *reader, const json_t *point)
{
    int64_t counts[MOST_FIELDS] = {0};
    for (size_t i = 0; i < MOST_FIELDS && reader->mode->fields[i]; i++)
        counts[i] =
            json_integer_value(member(reader, point, reader->mode->fields[i], JSON_INTEGER));
    if (counts[2] > counts[1])
        fail_damaged(reader, "more bytes are live at the peak than were ever allocated");
    if (!stack_read(reader, member(reader, point, "fs", JSON_ARRAY)))
        return;
    const int64_t *costs = builder_weigh(&reader->builder, counts);
    DhatFrame **stack = VEC_AT(reader->stack, 0);
    add_own_costs(reader, stack[0], costs);
    for (size_t i = 1; i < reader->stack.count; i++)
        add_call_costs(reader, stack[i], stack[i - 1], costs);
}

static void header_read(DhatReader *reader, const json_t *document)
{
    Builder *builder = &reader->builder;
    reader->mode = mode_read(reader, document);
    builder->source->line = 0; /* The parser keeps none for what follows. */
    builder_set_columns(builder, reader->mode->columns);
    builder_choose_events(builder);
    Profile *profile = builder->profile;
    bool is_by_crate = string_starts(json_string_value(json_object_get(document, "mode")), "rust-");
    profile->format = is_by_crate ? "dhat-rs" : "dhat";
    profile->command =
        builder_any_text(builder, json_string_value(member(reader, document, "cmd", JSON_STRING)));
    profile->pid = json_integer_value(member(reader, document, "pid", JSON_INTEGER));
    profile->is_whole_process = profile->is_of_stacks = true;
    /* The crate is the program's allocator. DHAT only tries to be, and a block shows that it was.
     */
    profile->may_be_zero = is_by_crate || json_array_size(json_object_get(document, "pps"));
    if (!profile->may_be_zero && reader->mode == modes)
        builder_warn(builder, "DHAT saw no allocation; it sees none in a program that is linked "
                              "statically, or has an allocator of its own");
}

static Profiles dhat_read(Scope *scope, Source *source, ReadOptions options)
{
    DhatReader reader = {builder_new(scope, source, options.events), source->scope,
                         .rows = {.scope = source->scope}, .calls = {.scope = source->scope}};
    const json_t *document = document_read(source);
    header_read(&reader, document);
    frames_read(&reader, member(&reader, document, "ftbl", JSON_ARRAY));
    const json_t *points = member(&reader, document, "pps", JSON_ARRAY);
    while (reader.point < json_array_size(points))
        point_read(&reader, json_array_get(points, reader.point++));
    for (const Slot *slot = table_first(&reader.calls); slot; slot = table_next(slot)) {
        const DhatCall *sum = slot->value;
        builder_add_call(&reader.builder, sum->call, sum->costs);
    }
    return builder_finish(&reader.builder);
}

static bool dhat_recognises(const Source *source)
{
    static const char key[] = "\"dhatFileVersion\"";
    return source->next[strspn(source->next, " \t\r\n")] == '{' &&
           memmem(source->next, (size_t)(source->end - source->next), key, strlen(key));
}

static Sniff dhat_sniff(Source *source)
{
    Sniff sniff = {.content = CONTENT_HEAP};
    for (const char *line; !sniff.pid && (line = source_line(source));) {
        const char *pid = strstr(line, "\"pid\":");
        sniff.pid = pid ? strtoll(pid + strlen("\"pid\":"), NULL, 10) : 0;
    }
    return sniff;
}

bool read_wants_heap(Scope *scope, const char *events)
{
    Scope *scratch = scope_child(scope);
    EventNames names = {0};
    for (size_t i = 0; i < LENGTH_OF(modes); i++)
        for (char *rest = string_slice(scratch, modes[i].columns, strlen(modes[i].columns)); rest;)
            VEC_PUSH(scratch, names.columns, strsep(&rest, " "));
    Strings asked = events ? formula_split(scratch, events) : (Strings){0};
    bool wants = asked.count > 0;
    for (size_t i = 0; wants && i < asked.count; i++)
        wants = !formula_parse(scratch, asked.items[i], &names, &(Formula){0});
    scope_free(scratch);
    return wants;
}

const InputFormat dhat_format = {dhat_recognises, dhat_sniff, .read = dhat_read};
