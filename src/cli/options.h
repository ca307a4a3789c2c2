/* The command line. One table drives parsing and --help. */
#ifndef SYMSIFT_CLI_OPTIONS_H
#define SYMSIFT_CLI_OPTIONS_H

#include "compare/settings.h"
#include "render/formats.h"
#include "revisions/saved.h"

typedef enum {
    COMMAND_COMPARE,
    COMMAND_BATCH,
    COMMAND_LEARN,
    COMMAND_CHECK,
    COMMAND_LIST,
    COMMAND_EXPLAIN,
    COMMAND_SUGGEST,
    COMMAND_STATS,
    COMMAND_RECORD,
    COMMAND_THRESHOLDS,
    COMMAND_REVISIONS,
    COMMAND_BISECT,
    COMMANDS,
} Command;

struct Session;

typedef struct {
    Command command;
    void (*run)(struct Session *session);
    const Format *format;
    Strings operands;          /* After the command's own words. */
    size_t words_after_dashes; /* How many of the operands follow "--". */
    Strings given;             /* The names of the options that are settled. */
    Strings sides[SIDES];
    Strings builds;
    Strings benchmarks;
    Strings further_reports;
    Strings rule_paths;
    Strings disabled;
    Strings thresholds;
    Strings kept_variables;
    Strings valgrind_options;
    Strings only;
    Strings filters;
    const char *harness;
    const char *source;
    const char *patch;
    const char *source_url;
    const char *order;
    const char *directory;
    const char *kept_runs;
    const char *format_word;
    const char *event;
    const char *scenario;
    const char *baseline;
    const char *output;
    const char *records;
    const char *against;
    const char *follow;
    Limit jobs;
    Limit base_total;
    Limit presume;
    Limit drift_above;
    Limit repeat;
    Limit most_runs;
    Limit cache_size;
    Limit timeout;
    Gates gates;
    bool has_runs;
    bool has_lines;
    bool pairs_scenarios;
    bool is_series;
    bool shows_all;
    bool lacks_builtins;
    bool lacks_inference;
    bool lists;
    bool allows_new;
    bool rebuilds;
    bool has_heap;
    bool has_real_random;
    bool lacks_warm_up;
    bool wants_help;
    bool wants_version;
} Options;

Options options_parse(Scope *scope, int count, char **words);
/* Takes the saved options of this kind and benchmark, but for those that are already settled. The
 * file and the benchmark may be NULL. */
void options_take_saved(Scope *scope, Options *options, const SavedOptions *saved, SavedKind kind,
                        const char *benchmark);
/* Whether the operands are revisions, and so the command settles the rest of its options itself. */
bool options_are_of_revisions(const Options *options);
void options_help(Text *out);

#endif
