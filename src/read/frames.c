#include "read/frames.h"

#include "base/json.h"
#include "read/manifest.h"

enum { FRAMES_VERSION = 1, FRAME_FIELDS = 4, SPAN_FIELDS = 2 };

/* The numbers stand in flat arrays, which are a third of the size and much quicker to read. */
const char *frames_json(Scope *scope, const InlineFrames *frames)
{
    Text out = {.scope = scope};
    json_open(&out, NULL, '{');
    json_add_integer(&out, "symsift_frames", FRAMES_VERSION);
    json_add_texts(&out, "names", &frames->names);
    json_open(&out, "frames", '[');
    for (size_t i = 0; i < frames->frames.count; i++) {
        const InlineFrame *frame = &frames->frames.items[i];
        const uint32_t fields[] = {frame->function, frame->file, frame->line, frame->caller};
        for (size_t j = 0; j < FRAME_FIELDS; j++)
            json_add_integer(&out, NULL, fields[j]);
    }
    json_close(&out, ']');
    json_open(&out, "binaries", '[');
    for (size_t i = 0; i < frames->binaries.count; i++) {
        const FramedBinary *binary = &frames->binaries.items[i];
        json_open(&out, NULL, '{');
        json_add_text(&out, "path", binary->path);
        json_open(&out, "spans", '[');
        for (size_t j = 0; j < binary->spans.count; j++) {
            json_add_integer(&out, NULL, binary->spans.items[j].address);
            json_add_integer(&out, NULL, binary->spans.items[j].frame);
        }
        json_close(&out, ']');
        json_close(&out, '}');
    }
    json_close(&out, ']');
    json_end_document(&out);
    return out.data;
}

typedef struct {
    Scope *scope;
    const char *path;
} FramesFile;

static void require(FramesFile file, bool holds, const char *what)
{
    if (!holds)
        scope_fail_at(file.scope, file.path, 0, "the file is damaged: %s; record it again", what);
}

/* An item of an array, which must be below the limit. */
static uint32_t number_at(FramesFile file, const json_t *array, size_t index, uint64_t limit)
{
    const json_t *value = json_array_get(array, index);
    require(file, json_is_integer(value) && (uint64_t)json_integer_value(value) < limit,
            "a number is missing or out of range");
    return (uint32_t)json_integer_value(value);
}

static const char *name_of(FramesFile file, const json_t *value)
{
    require(file, json_is_string(value), "a name is not a string");
    return string_copy(file.scope, json_string_value(value));
}

static FramedBinary binary_read(FramesFile file, const json_t *object, size_t frame_count)
{
    FramedBinary binary = {.path = name_of(file, json_object_get(object, "path"))};
    const json_t *spans = json_object_get(object, "spans");
    for (size_t i = 0; i < json_array_size(spans); i += SPAN_FIELDS) {
        FrameSpan span = {number_at(file, spans, i, (uint64_t)UINT32_MAX + 1),
                          number_at(file, spans, i + 1, frame_count + 1)};
        require(file, !i || span.address > VEC_AT(binary.spans, binary.spans.count - 1)->address,
                "the addresses do not rise");
        VEC_PUSH(file.scope, binary.spans, span);
    }
    return binary;
}

InlineFrames frames_read(Scope *scope, const char *path)
{
    Scope *scratch = scope_child(scope);
    FramesFile file = {scope, path};
    const json_t *document = recording_file_read(scratch, path, "symsift_frames", FRAMES_VERSION);
    InlineFrames frames = {0};
    const json_t *names = json_object_get(document, "names");
    for (size_t i = 0; i < json_array_size(names); i++)
        VEC_PUSH(scope, frames.names, name_of(file, json_array_get(names, i)));
    const json_t *fields = json_object_get(document, "frames");
    for (size_t i = 0; i < json_array_size(fields); i += FRAME_FIELDS) {
        InlineFrame frame = {number_at(file, fields, i, frames.names.count),
                             number_at(file, fields, i + 1, frames.names.count),
                             number_at(file, fields, i + 2, (uint64_t)UINT32_MAX + 1),
                             number_at(file, fields, i + 3, frames.frames.count + 1)};
        VEC_PUSH(scope, frames.frames, frame);
    }
    const json_t *binaries = json_object_get(document, "binaries");
    for (size_t i = 0; i < json_array_size(binaries); i++)
        VEC_PUSH(scope, frames.binaries,
                 binary_read(file, json_array_get(binaries, i), frames.frames.count));
    scope_free(scratch);
    return frames;
}

InlineFrames frames_of_runs(Scope *scope, const RunPaths *runs)
{
    const char *path = manifest_frames_path(scope, runs);
    return path ? frames_read(scope, path) : (InlineFrames){0};
}

uint32_t frame_at(const FramedBinary *binary, uint32_t address)
{
    size_t low = 0;
    for (size_t high = binary->spans.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (binary->spans.items[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? binary->spans.items[low - 1].frame : 0;
}
