/* The command line. One table drives parsing and --help. */
#ifndef SYMSIFT_CLI_OPTIONS_H
#define SYMSIFT_CLI_OPTIONS_H

#include "compare/settings.h"
#include "render/formats.h"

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
    COMMANDS,
} Command;

struct Session;

typedef struct {
    Command command;
    void (*run)(struct Session *session);
    const Format *format;
    Strings operands;          /* After the command's own words. */
    size_t words_after_dashes; /* How many of the operands follow "--". */
    Strings sides[SIDES];
    Strings rule_paths;
    Strings disabled;
    Strings thresholds;
    Strings kept_variables;
    Strings valgrind_options;
    Strings only;
    Strings filters;
    const char *harness;
    const char *source;
    const char *order;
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
    bool has_real_random;
    bool lacks_warm_up;
    bool wants_help;
    bool wants_version;
} Options;

Options options_parse(Scope *scope, int count, char **words);
void options_help(Text *out);

#endif
