/* Tells the program's source files from those of its libraries. */
#ifndef SYMSIFT_FINDINGS_LINES_FILES_H
#define SYMSIFT_FINDINGS_LINES_FILES_H

#include "noise/ledger.h"

typedef struct {
    Ledger *ledger;
    Table kinds; /* By the address of a file's name. */
    bool has_own_lines;
} LibraryFiles;

LibraryFiles library_files_of(Ledger *ledger);

/* True if a `header` line of a rule names the file, or if only libraries' functions ran in it. */
bool file_is_library(const LibraryFiles *files, const char *file);

#endif
