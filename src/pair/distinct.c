#include "pair/distinct.h"

const Rule *distinct_veto(const Board *board, const Node *a, const Node *b)
{
    return vetoes_find(board->vetoes, a->function, b->function);
}
