/* From a command's operands to the comparisons that they mean. */
#include <unistd.h>

#include "base/folder.h"
#include "cli/commands.h"
#include "discover/folders.h"
#include "discover/gungraun.h"
#include "discover/parts.h"
#include "discover/runs.h"
#include "history/batch.h"

typedef struct {
    Scope *scope;
    Requests requests;
    bool has_base;
} Gathering;

static void gather(void *context, const Request *request)
{
    Gathering *gathering = context;
    VEC_PUSH(gathering->scope, gathering->requests, request_copy(gathering->scope, request));
    gathering->has_base |= request->sides[BASE].count || request->runs[BASE].count;
}

/* What `record` wrote can only mean runs. */
static bool has_runs(const Session *session)
{
    const char *const *folders = session->options.operands.items;
    return session->options.has_runs || runs_were_recorded(session->scope, folders[BASE]) ||
           runs_were_recorded(session->scope, folders[CANDIDATE]);
}

/* Two folders of runs are one scenario, which has no id. */
static void name_lone_scenario(const Session *session, Request *request)
{
    const Options *options = &session->options;
    if (request->error)
        scope_fail(session->scope, "%s", request->error);
    if (!request->runs[CANDIDATE].count)
        scope_fail_at(session->scope, options->operands.items[CANDIDATE], 0,
                      "nothing to compare: the folder holds no runs");
    request->scenario = options->scenario;
}

static Requests suite_requests(const Session *session)
{
    const Options *options = &session->options;
    const char *const *folders = options->operands.items;
    Gathering gathering = {.scope = session->scope};
    Visitor visitor = {gather, &gathering,
                       read_wants_heap(session->scope, session->settings.event)};
    if (options->baseline)
        gungraun_walk(session->scope, folders[0], options->baseline, visitor);
    else if (has_runs(session))
        runs_walk(session->scope, folders[BASE], folders[CANDIDATE], "", visitor);
    else
        folders_walk(session->scope, folders[BASE], folders[CANDIDATE], "", visitor);
    if (!gathering.has_base && gathering.requests.count && gathering.requests.items[0].error)
        scope_fail(session->scope, "%s", gathering.requests.items[0].error);
    if (!gathering.has_base && options->baseline)
        scope_fail_at(session->scope, folders[0], 0,
                      "nothing to compare: no profile of the baseline '%s' is here",
                      options->baseline);
    if (!gathering.has_base)
        scope_fail_at(session->scope, folders[0], 0,
                      "nothing to compare: the folder holds no profiles");
    if (!gathering.requests.items[0].id)
        name_lone_scenario(session, gathering.requests.items);
    else if (options->scenario)
        scope_fail(session->scope,
                   "--scenario names the scenario of files; a suite's are named by its files");
    return options->pairs_scenarios
               ? scenario_pairs_join(session->scope, &session->settings, &gathering.requests)
               : gathering.requests;
}

static Request file_request(const Session *session)
{
    const Options *options = &session->options;
    const Strings *operands = &options->operands;
    Request request = {.scenario = options->scenario,
                       .sides = {options->sides[BASE], options->sides[CANDIDATE]}};
    if (request.sides[BASE].count || request.sides[CANDIDATE].count) {
        if (!request.sides[BASE].count || !request.sides[CANDIDATE].count || operands->count)
            scope_fail(session->scope,
                       "--base and --candidate go together, and in place of other inputs");
    } else if (operands->count == SIDES) {
        for (Side side = BASE; side < SIDES; side++)
            VEC_PUSH(session->scope, request.sides[side], operands->items[side]);
    } else {
        request.path = operands->count ? operands->items[0] : "-";
        if (!operands->count && isatty(STDIN_FILENO))
            scope_fail(session->scope,
                       "give a diff, or a base and a candidate; see symsift --help");
    }
    return request;
}

Requests inputs_requests(Session *session)
{
    const Options *options = &session->options;
    const Strings *operands = &options->operands;
    if (operands->count > SIDES)
        scope_fail(session->scope, "too many inputs: give a diff, or a base and a candidate; for "
                                   "the parts of a run, use --base and --candidate");
    bool has_sides = options->sides[BASE].count || options->sides[CANDIDATE].count;
    if (options->baseline && (operands->count != 1 || has_sides))
        scope_fail(session->scope,
                   "--baseline takes one folder, as in 'symsift --baseline old target/gungraun'");
    bool has_folders = !has_sides && operands->count == SIDES &&
                       path_is_folder(operands->items[BASE]) &&
                       path_is_folder(operands->items[CANDIDATE]);
    if (options->has_runs && !has_folders)
        scope_fail(session->scope, "--runs takes two folders, each with the runs of one build, as "
                                   "'symsift record' writes them");
    if (options->baseline || has_folders)
        return suite_requests(session);
    for (size_t i = 0; i < operands->count; i++) {
        const char *other = operands->items[operands->count - 1 - i];
        if (path_is_folder(operands->items[i]))
            scope_fail_at(
                session->scope, other, 0, "%s",
                operands->count == 1
                    ? "this is a folder; give two for a suite, or use --baseline or 'symsift batch'"
                : path_is_file(other) ? "this is a file, and the other side is a folder; give two "
                                        "files or two folders"
                                      : "no such folder; a suite is two folders");
    }
    Request files = file_request(session);
    Gathering gathering = {.scope = session->scope};
    parts_copy_pipes(session->scope, &files);
    parts_visit(session->scope, &files, (Visitor){gather, .context = &gathering});
    return gathering.requests;
}
