/* What the passes note about one function, for `rules explain`. A NULL story notes nothing. */
#ifndef SYMSIFT_MODEL_STORY_H
#define SYMSIFT_MODEL_STORY_H

#include "model/function.h"

typedef struct {
    const char *name;
    const char *other;
    const char *stage;
    const char *outcome;
    const char *evidence;
} StoryCandidate;

typedef struct {
    const char *name;
    const Citation *rule;
    const char *kind;
    const char *outcome;
    const char *evidence;
    const char *limit;
} StoryRule;

typedef struct {
    Scope *scope; /* Outlives the comparison's work. */
    const char *query;
    VEC(const Function *) functions;
    VEC(StoryCandidate) candidates;
    VEC(StoryRule) rules;
} Story;

/* Picks the functions that the query names exactly or, failing that, those that contain it. */
void story_begin(Story *story, const Builds *builds);
bool story_follows(const Story *story, const Function *function);
/* A later note on the same two functions replaces the earlier. */
void story_add_candidate(Story *story, StoryCandidate candidate);
void story_add_rule(Story *story, StoryRule rule);

#endif
