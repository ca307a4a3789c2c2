/* Finds a binary's debug information: in it, or in a separate file on this machine. libdw's own
 * search is not used, since that asks a debuginfod server when the environment names one. */
#ifndef SYMSIFT_RECORD_DEBUG_FILE_H
#define SYMSIFT_RECORD_DEBUG_FILE_H

#include "base/scope.h"

/* It is open until the scope is freed. NULL if there is none that belongs to this build. */
struct Dwarf *debug_file_open(Scope *scope, const char *binary);

#endif
