/* The flame graph of one comparison, with the way from each frame to the code and its finding. */
#ifndef SYMSIFT_REPORT_FLAME_H
#define SYMSIFT_REPORT_FLAME_H

#include "model/result.h"
#include "report/document.h"

/* `rows` has each finding's place in the view's table. Adds nothing if nothing changed. */
void flame_add(Block *view, const Result *result, const size_t *rows);

#endif
