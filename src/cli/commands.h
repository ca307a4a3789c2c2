/* The commands, each in a file of its name. */
#ifndef SYMSIFT_CLI_COMMANDS_H
#define SYMSIFT_CLI_COMMANDS_H

#include "cli/options.h"
#include "cli/output.h"
#include "history/batch.h"
#include "history/suite.h"

/* Where two apply, the higher wins. */
typedef enum { EXIT_DONE, EXIT_GATE_FAILED, EXIT_TROUBLE } Exit;

typedef struct {
    Scope *scope;
    Options options;
    Settings settings;
    size_t builtin_rules; /* How many of the loaded rules are built in. */
    Output *output;
    Style style;
    Text out;           /* Written once the command has succeeded. */
    bool has_scenarios; /* It is a suite or a batch. */
    Exit exit;
} Session;

static inline void session_raise(Session *session, Exit exit)
{
    session->exit = exit > session->exit ? exit : session->exit;
}

/* cli.c: the whole program, but for exiting. */
Exit cli_run(int count, char **words);

/* inputs.c: one request without an id, or a suite's. */
Requests inputs_requests(Session *session);

/* account.c: sets the exit status from a result, in all of its events, and tells standard error
 * what the output would not show. */
void session_account(Session *session, const Result *result, bool is_shown);

/* walk.c: runs the comparisons of a history, or only lists them. */
BatchOutcome walk_history(Session *session, BatchReader reader);
void walk_list(Session *session, Visitor visitor);

void command_compare(Session *session);
void command_batch(Session *session);
void command_against(Session *session);
void command_learn(Session *session);
void command_check(Session *session);
void command_list(Session *session);
void command_explain(Session *session);
void command_suggest(Session *session);
void command_stats(Session *session);
void command_record(Session *session);
void command_thresholds(Session *session);

#endif
