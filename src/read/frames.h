/* The file in which a recording keeps, for each instruction that ran, the calls that were inlined
 * there. Valgrind gives only the innermost line. docs/runs.md describes the file. */
#ifndef SYMSIFT_READ_FRAMES_H
#define SYMSIFT_READ_FRAMES_H

#include "model/request.h"

/* A line of a function. Frames are numbered from 1, and 0 is none. */
typedef struct {
    uint32_t function, file; /* Indexes into the names. */
    uint32_t line;           /* 0 if it is not known. */
    uint32_t caller;         /* The earlier frame at which the function was inlined. */
} InlineFrame;

/* The innermost frame of the instructions that ran from this address up to the next span's. */
typedef struct {
    uint32_t address; /* Its low bits, as in a Profile. */
    uint32_t frame;
} FrameSpan;

typedef struct {
    const char *path;
    VEC(FrameSpan) spans; /* In rising order. */
} FramedBinary;

typedef struct {
    Strings names;
    VEC(InlineFrame) frames;
    VEC(FramedBinary) binaries;
} InlineFrames;

const char *frames_json(Scope *scope, const InlineFrames *frames);
/* Fails if the file is damaged. */
InlineFrames frames_read(Scope *scope, const char *path);
/* Those of a side's recording. There are no binaries if it has none, or is no recording. */
InlineFrames frames_of_runs(Scope *scope, const RunPaths *runs);

/* The number of an instruction's innermost frame. */
uint32_t frame_at(const FramedBinary *binary, uint32_t address);

#endif
