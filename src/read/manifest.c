#include "read/manifest.h"

#include <stdlib.h>

#include "base/folder.h"
#include "base/source.h"

/* Version 1 had profiles alone. */
enum { RECORDING_VERSION = 2 };

const char *manifest_json(Scope *scope, const Manifest *manifest)
{
    Text out = {.scope = scope};
    json_open(&out, NULL, '{');
    json_add_integer(&out, "symsift_recording", RECORDING_VERSION);
    json_add_bool(&out, "finished", manifest->is_finished);
    json_add_texts(&out, "command", &manifest->command);
    json_add_bool(&out, "seeded", manifest->is_seeded);
    json_add_bool(&out, "frames", manifest->has_frames);
    json_add_texts(&out, "files", &manifest->files);
    if (manifest->benchmarks.count)
        json_add_texts(&out, "benchmarks", &manifest->benchmarks);
    json_open(&out, "binaries", '[');
    for (size_t i = 0; i < manifest->binaries.count; i++) {
        json_open(&out, NULL, '{');
        json_add_text(&out, "path", manifest->binaries.items[i].path);
        json_add_text(&out, "digest", manifest->binaries.items[i].digest);
        json_close(&out, '}');
    }
    json_close(&out, ']');
    json_open(&out, "endings", '[');
    for (size_t i = 0; i < manifest->endings.count; i++) {
        json_open(&out, NULL, '{');
        json_add_text(&out, "text", manifest->endings.items[i].text);
        json_add_bool(&out, "in_every_run", manifest->endings.items[i].is_in_every_run);
        json_close(&out, '}');
    }
    json_close(&out, ']');
    json_end_document(&out);
    return out.data;
}

const json_t *recording_file_read(Scope *scope, const char *path, const char *key, int known)
{
    Source *source = source_open(scope, path);
    source->holds_results = true;
    Text text = {.scope = scope};
    for (const char *line; (line = source_line(source));)
        text_addf(&text, "%s\n", line);
    json_error_t error;
    const json_t *document = json_parse(scope, text_string(&text), 0, &error);
    if (!document)
        scope_fail_at(scope, path, (size_t)count_max(error.line, 0), "this is not JSON: %s",
                      error.text);
    json_int_t version = json_integer_value(json_object_get(document, key));
    if (version > known)
        scope_fail_at(scope, path, 0, "a newer symsift made this recording; upgrade to read it");
    if (version != known)
        scope_fail_at(scope, path, 0, "`symsift record` did not write this; give it another name");
    return document;
}

static const char *text_of(Scope *scope, const char *path, const json_t *value)
{
    if (!json_is_string(value))
        scope_fail_at(scope, path, 0, "the file is damaged: a name is not a string");
    return json_string_value(value);
}

static Strings texts_of(Scope *scope, const char *path, const json_t *array)
{
    Strings texts = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        VEC_PUSH(scope, texts, text_of(scope, path, json_array_get(array, i)));
    return texts;
}

/* One of a recording's files, which may since have been packed. NULL if it is not there. */
static const char *file_find(Scope *scope, const char *folder, const char *name)
{
    const char *path = path_join(scope, folder, name);
    if (!path_is_file(path))
        path = string_format(scope, "%s.gz", path);
    return path_is_file(path) ? path : NULL;
}

Manifest manifest_read(Scope *scope, const char *folder)
{
    const char *path = file_find(scope, folder, MANIFEST_NAME);
    if (!path)
        return (Manifest){.is_finished = true};
    const json_t *document =
        recording_file_read(scope, path, "symsift_recording", RECORDING_VERSION);
    Manifest manifest = {.is_finished = json_is_true(json_object_get(document, "finished")),
                         .command = texts_of(scope, path, json_object_get(document, "command")),
                         .files = texts_of(scope, path, json_object_get(document, "files"))};
    manifest.is_seeded = json_is_true(json_object_get(document, "seeded"));
    manifest.has_frames = json_is_true(json_object_get(document, "frames"));
    if (manifest.has_frames && !file_find(scope, folder, FRAMES_NAME))
        scope_fail_at(scope, folder, 0,
                      FRAMES_NAME " is missing from this recording; record it again");
    manifest.benchmarks = texts_of(scope, path, json_object_get(document, "benchmarks"));
    const json_t *binaries = json_object_get(document, "binaries");
    for (size_t i = 0; i < json_array_size(binaries); i++) {
        const json_t *binary = json_array_get(binaries, i);
        VEC_PUSH(scope, manifest.binaries,
                 (Binary){text_of(scope, path, json_object_get(binary, "path")),
                          text_of(scope, path, json_object_get(binary, "digest"))});
    }
    const json_t *endings = json_object_get(document, "endings");
    manifest.knows_endings = json_is_array(endings);
    for (size_t i = 0; i < json_array_size(endings); i++) {
        const json_t *ending = json_array_get(endings, i);
        VEC_PUSH(scope, manifest.endings,
                 (Ending){text_of(scope, path, json_object_get(ending, "text")),
                          json_is_true(json_object_get(ending, "in_every_run"))});
    }
    return manifest;
}

const char *manifests_suite_fault(Scope *scope, const char *const folders[SIDES])
{
    for (Side side = BASE; folders[BASE] && folders[CANDIDATE] && side < SIDES; side++) {
        Strings listed = manifest_read(scope, folders[side]).benchmarks;
        for (size_t i = 0; i < listed.count; i++)
            if (!file_find(scope, path_join(scope, folders[side], listed.items[i]),
                           MANIFEST_NAME) &&
                file_find(scope, path_join(scope, folders[side_other(side)], listed.items[i]),
                          MANIFEST_NAME))
                return string_format(
                    scope,
                    "%s: this suite is only half there: its benchmark '%s' was not "
                    "recorded; add the folders of the other jobs, or give both sides the same "
                    "--filter",
                    folders[side], listed.items[i]);
    }
    return NULL;
}

static const char *side_folder(Scope *scope, const RunPaths *runs)
{
    const char *path = runs->items[0].items[0];
    return string_slice(scope, path, (size_t)(path_base(path) - path));
}

static Manifest side_manifest(Scope *scope, const RunPaths *runs)
{
    if (!runs->count || !runs->items[0].count)
        return (Manifest){.is_finished = true};
    return manifest_read(scope, side_folder(scope, runs));
}

const char *manifest_frames_path(Scope *scope, const RunPaths *runs)
{
    return side_manifest(scope, runs).has_frames
               ? file_find(scope, side_folder(scope, runs), FRAMES_NAME)
               : NULL;
}

/* The digests of a side's binaries as one text, which is empty if they are not known. */
static const char *side_digests(Scope *scope, const RunPaths *runs)
{
    Binaries binaries = side_manifest(scope, runs).binaries;
    Strings digests = {0};
    for (size_t i = 0; i < binaries.count; i++)
        strings_add_once(scope, &digests, binaries.items[i].digest);
    VEC_SORT(digests, string_order);
    return strings_join(scope, &digests, " ");
}

bool manifests_have_same_binaries(Scope *scope, const Request *request)
{
    const char *base = side_digests(scope, &request->runs[BASE]);
    return *base && string_equal(base, side_digests(scope, &request->runs[CANDIDATE]));
}

static bool endings_have(const Endings *endings, const char *text)
{
    for (size_t i = 0; i < endings->count; i++)
        if (string_equal(endings->items[i].text, text))
            return true;
    return false;
}

const char *manifests_doubt(Scope *scope, const Request *request)
{
    const Manifest sides[SIDES] = {side_manifest(scope, &request->runs[BASE]),
                                   side_manifest(scope, &request->runs[CANDIDATE])};
    if (sides[BASE].files.count && sides[CANDIDATE].files.count &&
        sides[BASE].is_seeded != sides[CANDIDATE].is_seeded)
        return "only one side was recorded with --real-random, and drawing bytes costs differently";
    for (Side side = BASE; side < SIDES; side++) {
        const Manifest *other = &sides[side == BASE ? CANDIDATE : BASE];
        for (size_t i = 0; other->knows_endings && i < sides[side].endings.count; i++) {
            const Ending *ending = &sides[side].endings.items[i];
            if (ending->is_in_every_run && !endings_have(&other->endings, ending->text))
                return string_format(
                    scope,
                    "only in the %s's runs, %s, so the sides may not have done the same work",
                    side_word(side), ending->text);
        }
    }
    return NULL;
}
