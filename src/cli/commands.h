/* The commands, and what they share. A new one also takes a row in the table of options.c. */
#ifndef SYMSIFT_CLI_COMMANDS_H
#define SYMSIFT_CLI_COMMANDS_H

#include "cli/options.h"
#include "cli/output.h"
#include "revisions/workshop.h"

/* Where two apply, the higher wins. */
typedef enum { EXIT_DONE, EXIT_GATE_FAILED, EXIT_TROUBLE } Exit;

typedef struct Session {
    Scope *scope;
    Options options;
    Settings settings;
    Output *output;
    Style style;
    Text out;           /* Written once the command has succeeded. */
    Document *document; /* Likewise; NULL until session_document() is called. */
    bool has_scenarios; /* It is a suite or a batch. */
    Exit exit;
} Session;

static inline void session_raise(Session *session, Exit exit)
{
    session->exit = exit > session->exit ? exit : session->exit;
}

/* cli.c: the whole program, but for exiting. */
Exit cli_run(int count, char **words);
/* These two come before a command, unless it is one on revisions. The first makes the settings,
 * with their rules and thresholds. */
void session_load(Session *session);
void session_open_output(Session *session);
/* How the options ask for a report to look in this output. */
Style session_style(const Session *session, const Output *output);
/* For a command to fill in, if the format is one for people. */
Document *session_document(Session *session);

/* compare.c: writes one comparison or a suite, and accounts for each result. */
void session_report(Session *session, const Results *results);

/* record.c: what the options say about one benchmark, and about all that are recorded together. */
Benchmark record_benchmark_of(Scope *scope, const Options *options, const char *folder,
                              Strings command);
Recording record_recording_of(Scope *scope, const Options *options, size_t jobs);
/* Ends such a recording's line of progress, and prints its warnings and any output that it kept. */
void record_tell(Scope *scope, const Recording *recording);

/* plan.c */
typedef struct {
    Session *session;
    Options typed; /* With nothing from a file. */
    Strings command;
    const char *root, *prefix; /* Of the repository, and the current folder's path in it. */
} Planner;

BuildPlan plan_make(void *context, const SavedOptions *saved);
/* Whether a path from the repository's root is absolute, or climbs above it. */
bool path_leaves_repository(const char *path);

/* inputs.c: one request without an id, or a suite's. */
Requests inputs_requests(Session *session);

/* account.c: sets the exit status from a result, in all of its events, and tells standard error
 * what the output would not show. */
void session_account(Session *session, const Result *result, bool is_shown);

/* paths.c: fails if standard input is given twice, or if --output would replace an input. */
void paths_check(Scope *scope, const Options *options);
/* The same for an input that is found later. */
void paths_check_input(Scope *scope, const Options *options, const char *input);

/* heap.c: keeps what one pass frees for the next, and grows in huge pages where there are any. */
void heap_prepare(void);
/* One heap for all threads, so that what the second reader frees is used again. Many busy threads
 * would wait for each other there. */
void heap_share(void);

/* compare.c and record.c */
void command_compare(Session *session);
void command_record(Session *session);
/* revisions.c */
void command_revisions(Session *session);
void command_bisect(Session *session);
/* history.c */
void command_batch(Session *session);
void command_thresholds(Session *session);
void command_stats(Session *session);
/* rules.c */
void command_check(Session *session);
void command_list(Session *session);
void command_explain(Session *session);
void command_suggest(Session *session);
void command_learn(Session *session);

#endif
