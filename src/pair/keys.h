/* The index keys under which a function meets its possible partners. */
#ifndef SYMSIFT_PAIR_KEYS_H
#define SYMSIFT_PAIR_KEYS_H

#include "pair/score/candidates.h"
#include "pair/score/signature.h"

/* Keys from narrow to wide, so that a crowd under one does not hide a match under another. */
void portrait_give_keys(const Portrait *portrait, bool only_narrow, Keys *keys);

#endif
