/* What each of the program's functions is charged for the libraries that it called. */
#ifndef SYMSIFT_FINDINGS_CHARGES_H
#define SYMSIFT_FINDINGS_CHARGES_H

#include "findings/carry.h"

typedef struct {
    uint32_t entry_point; /* A group. */
    int64_t real;
    int64_t calls;
} Charge;

typedef VEC(Charge) Charges;

/* Sets the charges of a group that does not pass its change on: one for each entry point, in the
 * order of their groups. Stubs and inlined functions are looked through. */
void charges_of(Scope *scope, const Carry *carry, uint32_t group, Charges *charges);

#endif
