#include "discover/records.h"

#include "base/json.h"
#include "base/spelling.h"
#include "discover/parts.h"

typedef struct {
    const Source *source;
    const char *line;
    Request request;
} Record;

static const char *const runs_keys[SIDES] = {"base_runs", "candidate_runs"};

#define record_fail(scope, record, ...)                                                            \
    scope_fail_at(scope, (record)->source->path, (record)->source->line, __VA_ARGS__)

/* NULL if the member is absent or null. */
static const char *text_of(Scope *scope, const Record *record, const json_t *value, const char *key)
{
    if (value && !json_is_null(value) && !json_is_string(value))
        record_fail(scope, record, "'%s' must be a string", key);
    return json_string_value(value);
}

static const char *path_of(Scope *scope, const Record *record, const json_t *value, const char *key)
{
    const char *path = text_of(scope, record, value, key);
    if (path && string_equal(path, "-"))
        record_fail(scope, record, "'%s' cannot be standard input; put the text in 'report'", key);
    return path;
}

static Strings paths_of(Scope *scope, const Record *record, const json_t *value, const char *key)
{
    Strings paths = {0};
    for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        const char *path =
            path_of(scope, record, json_is_array(value) ? json_array_get(value, i) : value, key);
        if (path)
            VEC_PUSH(scope, paths, path);
    }
    return paths;
}

static void read_side(Scope *scope, Record *record, const json_t *object, Side side)
{
    Request *request = &record->request;
    const char *key = side_word(side);
    const json_t *runs = json_object_get(object, runs_keys[side]);
    request->sides[side] = paths_of(scope, record, json_object_get(object, key), key);
    if (runs && !json_is_null(runs) && (!json_is_array(runs) || request->sides[side].count))
        record_fail(scope, record, "'%s' is a list of runs, in place of '%s'", runs_keys[side],
                    key);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        Strings run = paths_of(scope, record, json_array_get(runs, i), runs_keys[side]);
        if (!run.count)
            record_fail(scope, record, "a run of '%s' has no path", runs_keys[side]);
        VEC_PUSH(scope, request->runs[side], run);
    }
}

static bool states_side(const json_t *object, Side side)
{
    return json_object_get(object, side_word(side)) || json_object_get(object, runs_keys[side]);
}

static bool has_a_side(const Request *request)
{
    return request->sides[BASE].count || request->sides[CANDIDATE].count ||
           request->runs[BASE].count || request->runs[CANDIDATE].count;
}

static void check_keys(Scope *scope, const Record *record, json_t *object)
{
    static const char *const keys[] = {"id",        "report",     "path",      "base",
                                       "candidate", "base_total", "meta",      "scenario",
                                       "error",     "base_id",    "base_runs", "candidate_runs"};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        Nearest nearest = {.typed = json_object_iter_key(at)};
        for (size_t i = 0; i < LENGTH_OF(keys); i++)
            nearest_offer(&nearest, keys[i]);
        if (nearest.distance)
            record_fail(scope, record,
                        "unknown field '%.80s'; did you mean '%s'? Data of your own goes in 'meta'",
                        nearest.typed, nearest.best);
    }
}

static void read_identity(Scope *scope, Record *record, const json_t *object)
{
    const json_t *id = json_object_get(object, "id");
    const json_t *meta = json_object_get(object, "meta");
    if (meta) {
        Text text = {.scope = scope};
        json_add_value(&text, NULL, meta);
        record->request.meta = text.data;
    }
    if (!json_is_string(id) && !json_is_integer(id))
        record_fail(scope, record, "the record needs an 'id' that is a string");
    record->request.id =
        json_is_string(id) ? json_string_value(id)
                           : string_format(scope, "%" JSON_INTEGER_FORMAT, json_integer_value(id));
}

static void record_read(Scope *scope, void *context)
{
    Record *record = context;
    Request *request = &record->request;
    json_error_t error;
    json_t *object = json_parse(scope, record->line, JSON_REJECT_DUPLICATES, &error);
    if (!json_is_object(object))
        record_fail(scope, record, "a record is one JSON object on one line: %s",
                    object ? "this is an array" : error.text);
    read_identity(scope, record, object);
    check_keys(scope, record, object);
    request->scenario = text_of(scope, record, json_object_get(object, "scenario"), "scenario");
    request->error = text_of(scope, record, json_object_get(object, "error"), "error");
    request->report = text_of(scope, record, json_object_get(object, "report"), "report");
    request->path = path_of(scope, record, json_object_get(object, "path"), "path");
    request->base_id = text_of(scope, record, json_object_get(object, "base_id"), "base_id");
    for (Side side = BASE; side < SIDES; side++)
        read_side(scope, record, object, side);
    const json_t *total = json_object_get(object, "base_total");
    /* Databases keep counts as reals. */
    double real = json_real_value(total);
    bool is_whole =
        json_is_real(total) && real >= 0 && real < 9e18 && (double)(int64_t)real == real;
    if (total && !json_is_null(total) && !is_whole &&
        !(json_is_integer(total) && json_integer_value(total) >= 0))
        record_fail(scope, record, "'base_total' must be a whole number");
    request->base_total =
        (MaybeCount){is_whole ? (int64_t)real : json_integer_value(total), json_is_number(total)};

    bool has_side = has_a_side(request);
    if ((request->error != NULL) + (request->report != NULL) + (request->path != NULL) + has_side !=
        1)
        record_fail(
            scope, record,
            "the record needs exactly one of 'report', 'path', and 'base' with 'candidate'");
    if (has_side && !(states_side(object, BASE) && states_side(object, CANDIDATE)))
        record_fail(scope, record,
                    "the record needs both 'base' and 'candidate'; a new or missing scenario has "
                    "null for one");
}

typedef struct {
    Source *source;
    Visitor visitor;
} RecordWalk;

static void walk_lines(Scope *outer, void *context)
{
    Source *source = ((const RecordWalk *)context)->source;
    Visitor visitor = ((const RecordWalk *)context)->visitor;
    for (char *line; (line = source_line(source));) {
        if (!*string_trim(line))
            continue;
        Scope *scope = scope_child(outer);
        Record record = {source, .line = line};
        if (!scope_try(scope, record_read, &record)) {
            const char *id = record.request.id
                                 ? record.request.id
                                 : string_format(scope, "%s:%zu", source->path, source->line);
            record.request =
                (Request){id, .error = scope_error(scope), .meta = record.request.meta};
        }
        parts_visit(scope, &record.request, visitor);
        scope_free(scope);
    }
}

void records_walk(Source *source, Visitor visitor)
{
    source->checks_lines_itself = true;
    /* If the file itself breaks off, what was read before still counts. */
    if (!scope_try(source->scope, walk_lines, &(RecordWalk){source, visitor}))
        visitor.visit(visitor.context,
                      &(Request){.id = source->path, .error = scope_error(source->scope)});
}

static void add_paths(Text *out, const char *key, const Strings *paths)
{
    if (paths->count > 1)
        json_add_texts(out, key, paths);
    else
        json_add_text(out, key, paths->count ? paths->items[0] : NULL);
}

static void add_side(Text *out, const Request *request, Side side)
{
    const RunPaths *runs = &request->runs[side];
    if (!runs->count) {
        add_paths(out, side_word(side), &request->sides[side]);
        return;
    }
    json_open(out, runs_keys[side], '[');
    for (size_t i = 0; i < runs->count; i++)
        add_paths(out, NULL, &runs->items[i]);
    json_close(out, ']');
}

void record_write(Text *out, const Request *request)
{
    const char *const keys[] = {"id", "base_id", "scenario", "error", "report", "path"};
    const char *const texts[] = {request->id,    request->base_id, request->scenario,
                                 request->error, request->report,  request->path};
    json_open(out, NULL, '{');
    for (size_t i = 0; i < LENGTH_OF(keys); i++)
        if (texts[i])
            json_add_text(out, keys[i], texts[i]);
    for (Side side = BASE; side < SIDES && has_a_side(request); side++)
        add_side(out, request, side);
    if (request->base_total.known)
        json_add_count(out, "base_total", request->base_total);
    if (request->meta)
        json_add_written(out, "meta", request->meta);
    json_end_document(out);
}
