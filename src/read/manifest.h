/* The file in which a recording says what it is. docs/runs.md describes its fields. */
#ifndef SYMSIFT_READ_MANIFEST_H
#define SYMSIFT_READ_MANIFEST_H

#include "base/json.h"
#include "model/request.h"

#define MANIFEST_NAME "recording.json"
#define FRAMES_NAME "frames.json" /* See read/frames.h. */

/* A program or a library that the runs executed. */
typedef struct {
    const char *path;
    const char *digest; /* Of its bytes. */
} Binary;

typedef VEC(Binary) Binaries;

/* Some process ended with a status other than 0, though the command succeeded. */
typedef struct {
    const char *text; /* The program's name, and how it ended. */
    bool is_in_every_run;
} Ending;

typedef VEC(Ending) Endings;

typedef struct {
    Strings command;
    Strings files;     /* The names of the profiles. */
    Binaries binaries; /* None unless all are known. */
    Endings endings;
    Strings benchmarks; /* Of a suite: the folder of each that was listed, recorded or not. */
    bool is_finished;
    bool is_seeded;
    bool has_frames;
    bool knows_endings; /* False if the folder has no manifest. */
} Manifest;

const char *manifest_json(Scope *scope, const Manifest *manifest);
/* A folder that has no manifest reads as finished, with empty lists. */
Manifest manifest_read(Scope *scope, const char *folder);
/* Why one of two suites is only half there, or NULL: it lists a benchmark that it lacks and the
 * other has, which would read as new or missing. The manifests must be readable. */
const char *manifests_suite_fault(Scope *scope, const char *const folders[SIDES]);
/* Where the frames of a side's recording are, or NULL if it has none. */
const char *manifest_frames_path(Scope *scope, const RunPaths *runs);
/* One of a recording's JSON files, which must have this version under this key. */
const json_t *recording_file_read(Scope *scope, const char *path, const char *key, int known);
/* Whether both sides are recordings, and executed the same bytes, wherever those lay. */
bool manifests_have_same_binaries(Scope *scope, const Request *request);
/* Why two recordings may not be alike but for the code, or NULL: only one was seeded, or one has an
 * ending in every run that the other never has. A program that fails under a script looks like a
 * grep that finds nothing, until the sides are compared. */
const char *manifests_doubt(Scope *scope, const Request *request);

#endif
