/* Tells the inputs in a folder from the logs, tables and pictures beside them. */
#ifndef SYMSIFT_DISCOVER_FILES_H
#define SYMSIFT_DISCOVER_FILES_H

#include "model/request.h"
#include "read/read.h"

/* Runs the work in a scope that ends with it, and says whether it ended well. Bad input is left for
 * the comparison to report, and only a lack of memory is passed on. */
bool file_attempt(Scope *scope, void (*work)(Scope *, void *), void *context);
/* Never fails on bad input, and opens only a regular file. */
Sniff file_sniff(Scope *scope, const char *path);
/* Whether it is the profile or report of one run. DHAT's is one only if the heap is wanted. */
bool file_is_run(Scope *scope, const char *path, bool wants_heap);
/* Whether both can be read, and are the same once unpacked. */
bool files_are_equal(Scope *scope, const char *a, const char *b);
/* Why a walk must not open the path, or NULL. Opening a FIFO would wait for ever. */
const char *file_refusal(Scope *scope, const char *path);

/* Whether the name is that of a log, a table, a picture or the like. */
bool name_is_bystander(const char *name);
/* Whether people also save reports under such a name. */
bool name_suits_report(const char *name);
/* Whether a file can be passed over with no loss. */
bool file_is_bystander(const char *name, Content content);

/* Visits a diff or a report of both sides. A text with several, such as a comment, has one request
 * for each, with "#1", "#2" and so on after the path for its id. */
void file_visit_reports(Scope *scope, const char *path, Visitor visitor);

#endif
