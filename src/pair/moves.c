#include "pair/moves.h"

void moves_find(Scope *scope, const Builds *builds, Pairing *pairing, const Vetoes *vetoes,
                Explanation *explanation)
{
    (void)scope, (void)builds, (void)pairing, (void)vetoes, (void)explanation;
}
