/* Every number on which the search for moves depends. A _WITHIN is a percentage of the larger of
 * two counts, and a _PART is a divisor. After changing one, run scripts/score and bring
 * docs/pairing.md up to date. */
#ifndef SYMSIFT_MOVES_TOLERANCES_H
#define SYMSIFT_MOVES_TOLERANCES_H

enum {
    /* How close two counts must be. */
    SAME_WITHIN = 10,    /* The same work, compiled in another place. */
    ROUGHLY_WITHIN = 33, /* A rise and a fall that cancel; a caller that runs about as often. */

    /* How much of a whole. */
    MAIN_PART = 2,      /* More than this is most of it. */
    SHOWN_PART = 3,     /* Inlined code shrinks, so the other side need show only this of it. */
    LEFT_OVER_PART = 4, /* Up to this may stay unexplained. */
    SMALL_PART = 8,     /* Less explains no change, and goes with the work beside it. */
    ABSENT_PART = 10,   /* A function's lines are absent if no more of their cost is found. */
    SURVIVOR_PART =
        1000, /* Of the run. A smaller part of a survivor cancels something by chance. */

    /* What is too small to tell from chance. */
    SMALLEST_COST = 100,    /* Any branch changes a cost by less. */
    SMALLEST_ON_LINES = 25, /* Functions that use one macro share a few instructions. */
    SMALLEST_IN_FILE = 20,  /* The change of one function in one source file. */
    FEWEST_CALLS = 4,       /* Where only equal numbers of calls show a move. */
    FEWEST_CALLEES = 2,     /* By which those that are found, or those that are not, must lead. */
    FEWEST_FILES = 2,       /* An equal cost in one file is only an equal cost. */
    FEWEST_LINES = 2,       /* Some profilers put all of a function's cost on one line. */

    /* Allowances. */
    CALL_COST = 25, /* The most that a call adds: arguments, saved registers, lost shortcuts. */
    SURVIVOR_FACTOR = 2, /* That a function is gone is half the evidence. A survivor lacks that. */
    CUT_OFF_FACTOR = 2,  /* A row up to this many times a cut-off may have slipped under it. */

    /* Bounds that keep the time linear. */
    MOST_ROUNDS = 8,           /* Of trying the evidence, for one caller. */
    MOST_PASSED_UP = 32,       /* Candidates that a survivor leaves to each of its callers. */
    MOST_ALIKE = 64,           /* Functions with one size of change in one file. */
    MOST_CALLS_READ = 1 << 16, /* A function's callees, times its callers. */
    MOST_LINES_READ = 1 << 20, /* A function's lines, times its callers. */
    MOST_CANDIDATES = 1 << 20, /* From a mesh of one-sided functions; the smallest are left out. */
};

#endif
