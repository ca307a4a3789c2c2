/* The bounds on the size of an input, and the main ones on search, each well above what real
 * profiles hold. docs/formats.md lists them, and a test keeps the two in step. A bound that only
 * one module needs stands in that module. */
#ifndef SYMSIFT_BASE_LIMITS_H
#define SYMSIFT_BASE_LIMITS_H

/* Input past one of these is refused, by name. */
#define LIMIT_LINE_BYTES 16777216 /* A report from a web page is one line. */
#define LIMIT_NAME_BYTES 1048576
#define LIMIT_NAME_DEPTH 1024
#define LIMIT_DEMANGLED_BYTES 1048576
#define LIMIT_ALL_NAMES_BYTES 134217728
#define LIMIT_FUNCTIONS 1000000
#define LIMIT_ROWS 2000000
#define LIMIT_CALLS 5000000
#define LIMIT_EVENTS 256
#define LIMIT_UNPACKED_BYTES 2147483648
#define LIMIT_PACKING_RATIO 250 /* Profiles pack about 6 to 1, and gzip bombs 1,000 to 1. */
#define LIMIT_RULES 200000
#define LIMIT_REGEX_STEPS 2000000
#define LIMIT_FOLDER_DEPTH 128
#define LIMIT_JOBS 1024

/* A search that reaches one of these stops, and leaves the cost real. */
#define LIMIT_CANDIDATES 64 /* Candidates compared for one function. */
#define LIMIT_ROUNDS 12     /* Times that one pairing pass feeds on its own links. */
#define LIMIT_SHARES 64     /* Indirect callers among which one function is shared out. */

#endif
