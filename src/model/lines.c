#include "model/lines.h"

LineCosts lines_of(Scope *scope, const FunctionRow *row)
{
    return lines_unpack(scope, row->lines);
}
