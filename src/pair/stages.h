/* The stages of pairing, each in a file of its name. pair.c gives their order. */
#ifndef SYMSIFT_PAIR_STAGES_H
#define SYMSIFT_PAIR_STAGES_H

#include "pair/matcher.h"

/* names.c: sets up the nodes, with each function beside its namesake. */
void stage_same_identity(Board *board);
void stage_same_name(Board *board);

/* declared.c */
void stage_rename_rules(Board *board);
void stage_group_rules(Board *board);

/* siblings.c: notes the families that were swapped for lookalikes, for the later stages. */
void stage_find_siblings(Board *board);

/* mangling.c */
void stage_mangling(Board *board);

/* structure.c: with `exact`, only where the costs cancel. */
size_t stage_structure(Board *board, bool exact);
void structure_give_keys(Board *board, void *context, Node *node, Keys *keys);
void stage_renumbered(Board *board);

/* votes.c */
size_t stage_votes(Board *board);

/* fingerprint.c */
size_t stage_fingerprints(Board *board);
/* addresses.c */
size_t stage_address_shifts(Board *board);

/* files.c: renames, from source files. */
void stage_shared_files(Board *board);

#endif
