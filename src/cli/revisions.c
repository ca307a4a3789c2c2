/* The commands on a git repository: compare and bisect. */
#include <unistd.h>

#include "base/folder.h"
#include "cli/commands.h"
#include "record/process.h"
#include "report/bisection.h"
#include "revisions/bisect.h"

#define BISECT_USUAL_LIMIT "0.2%"

/* What --also asks for. */
typedef struct {
    const Format *format;
    const char *path;
} FurtherReport;

typedef struct {
    Session *session;
    Planner planner;
    VEC(FurtherReport) further;
    VEC(Revision) revisions; /* Oldest first. The first and the last are the sides. */
    RevisionJudge judge;
    Results results;
    Bisection bisection;
} RevisionsCall;

static void say(Scope *scope, const char *message)
{
    diagnose(scope, "%s", message);
}

/* So that an hour of work is not lost to a folder that is misspelt. */
static void check_writable(Scope *scope, const char *path)
{
    if (!path || (access(path, F_OK) == 0 && !path_is_file(path) && !path_is_folder(path)))
        return;
    Scope *scratch = scope_child(scope);
    output_open(scratch, path);
    scope_free(scratch);
}

static void check_outputs(RevisionsCall *call)
{
    Scope *scope = call->session->scope;
    const Options *options = &call->session->options;
    check_writable(scope, options->output);
    for (size_t i = 0; i < options->further_reports.count; i++) {
        const char *word = options->further_reports.items[i];
        const char *colon = strchr(word, ':');
        if (!colon || !colon[1])
            scope_fail(scope, "--also takes FORMAT:FILE, as in html:report.html, not '%s'", word);
        const Format *format =
            format_named(scope, string_slice(scope, word, (size_t)(colon - word)));
        check_writable(scope, colon + 1);
        VEC_PUSH(scope, call->further, (FurtherReport){format, colon + 1});
    }
    const char *kept = options->kept_runs;
    if (kept && access(kept, F_OK) == 0 && folder_list(scope, kept).count)
        scope_fail_at(scope, kept, 0,
                      "the folder is not empty, and runs are never overwritten; name a new one");
}

/* Paths that were typed, as they are to be read from the root of the base's checkout. */
static Strings paths_in_base(const RevisionsCall *call, const Strings *typed)
{
    Scope *scope = call->session->scope;
    const Workshop *workshop = call->judge.workshop;
    Strings paths = {0};
    for (size_t i = 0; i < typed->count; i++) {
        const char *given = typed->items[i];
        const char *path = path_join(scope, call->planner.prefix, given);
        if (*given == '/' || string_equal(given, "-"))
            VEC_PUSH(scope, paths, given);
        else if (path_leaves_repository(path))
            VEC_PUSH(scope, paths, path_join(scope, call->planner.root, path));
        else if (access(path_join(scope, workshop->tree, path), F_OK) == 0)
            VEC_PUSH(scope, paths, path);
        else if (access(path_join(scope, workshop->slots[CANDIDATE].home, path), F_OK) == 0)
            diagnose(scope,
                     "note: '%s' is not in the base, so it applies only once this change is "
                     "merged; an absolute path is read as it is",
                     given);
        else
            scope_fail_at(scope, given, 0,
                          "this is in neither revision; for a file that git does not have, give "
                          "its absolute path");
    }
    return paths;
}

static void load_settings(Scope *scope, void *session)
{
    (void)scope;
    session_load(session);
}

static bool saves_limits(const SavedOptions *saved)
{
    for (size_t i = 0; saved && i < saved->options.count; i++)
        if (saved->options.items[i].kind == SAVED_JUDGING)
            return true;
    return false;
}

/* Limits and rules are read from the base, before any of the candidate's commands has run. */
static void take_limits(RevisionsCall *call, const Revision *base, const Revision *candidate)
{
    Session *session = call->session;
    Options *options = &session->options;
    options->rule_paths = paths_in_base(call, &options->rule_paths);
    options->thresholds = paths_in_base(call, &options->thresholds);
    options_take_saved(session->scope, options, base->saved, SAVED_JUDGING, NULL);
    if (saves_limits(candidate->saved) && !saves_limits(base->saved))
        diagnose(session->scope,
                 "note: limits and rules are the base's, so those in %s do not apply yet",
                 candidate->saved->label);
    workshop_within(call->judge.workshop, "", load_settings, session);
}

static size_t runs_option(Scope *scope, const char *name, Limit given, size_t otherwise)
{
    if (given.is_set && (given.amount < 1 || given.amount > RECORD_MOST_RUNS))
        scope_fail(scope, "--%s takes a number from 1 to %d", name, RECORD_MOST_RUNS);
    return given.is_set ? (size_t)given.amount : otherwise;
}

static void set_up_judge(RevisionsCall *call)
{
    Session *session = call->session;
    const Options *options = &session->options;
    RevisionJudge *judge = &call->judge;
    size_t first = runs_option(session->scope, "repeat", options->repeat, JUDGE_FIRST_RUNS);
    size_t most = runs_option(session->scope, "max-runs", options->most_runs,
                              options->repeat.is_set ? first : JUDGE_USUAL_MOST_RUNS);
    *judge = (RevisionJudge){
        judge->workshop,          session->settings,  first < most ? first : most, most,
        options->pairs_scenarios, options->allows_new};
    for (size_t i = 0; i < call->further.count; i++) {
        judge->settings.details.has_stacks |= call->further.items[i].format->needs_stacks;
        judge->settings.details.has_lines |= call->further.items[i].format->needs_lines;
    }
    judge->settings.details.has_stacks |= options->format->needs_stacks;
    if (options->command == COMMAND_BISECT && !gates_are_on(&judge->settings.gates))
        limit_parse(BISECT_USUAL_LIMIT, &judge->settings.gates.above);
}

static void keep_runs(Scope *scope, const Workshop *workshop, const char *folder)
{
    Strings words = WORDS(scope, "cp", "-R", "--", path_join(scope, workshop->runs, "."), folder);
    Strings making = WORDS(scope, "mkdir", "-p", "--", folder);
    program_run(scope, ".", &making, false);
    ProgramOutcome outcome = program_run(scope, ".", &words, false);
    if (outcome.status)
        scope_fail_at(scope, folder, 0, "cannot keep the runs: %s", outcome.errors);
}

static void judge_call(Scope *scope, void *context)
{
    RevisionsCall *call = context;
    const Options *options = &call->session->options;
    Workshop *workshop = call->judge.workshop;
    Revision *const sides[SIDES] = {call->revisions.items,
                                    VEC_AT(call->revisions, call->revisions.count - 1)};
    workshop_check_out(workshop, sides[CANDIDATE], CANDIDATE, NULL);
    workshop_check_out(workshop, sides[BASE], BASE, sides[CANDIDATE]);
    workshop->fallback =
        sides[saved_says_how_to_run(sides[CANDIDATE]->saved) ? CANDIDATE : BASE]->saved;
    take_limits(call, sides[BASE], sides[CANDIDATE]);
    set_up_judge(call);
    if (options->command == COMMAND_BISECT)
        call->bisection =
            bisect_run(scope, &call->judge, call->revisions.items, call->revisions.count);
    else
        call->results = judge_revisions(scope, &call->judge, sides, true);
    if (options->kept_runs)
        keep_runs(scope, workshop, options->kept_runs);
}

static void close_workshop(Scope *scope, void *context)
{
    const RevisionsCall *call = context;
    Limit size = call->session->options.cache_size;
    interrupts_check(scope);
    workshop_close(call->judge.workshop, size.is_set ? size.amount : CACHE_USUAL_MEGABYTES);
}

static void add_revisions(Scope *scope, RevisionsCall *call, const Repository *repository,
                          const Strings *names)
{
    if (call->session->options.command != COMMAND_BISECT) {
        GitCommit sides[SIDES];
        repository_sides(scope, repository, names, sides);
        for (Side side = BASE; side < SIDES; side++)
            VEC_PUSH(scope, call->revisions, (Revision){sides[side], .name = side_word(side)});
        return;
    }
    if (names->count != SIDES)
        scope_fail(scope, "bisect takes a good revision and a later, bad one, as in "
                          "'symsift bisect v1.0 main'; put the command after --");
    GitCommits commits = repository_range(scope, repository, names->items[0], names->items[1]);
    for (size_t i = 0; i < commits.count; i++)
        VEC_PUSH(scope, call->revisions,
                 (Revision){commits.items[i],
                            .name = string_format(scope, "%06zu-%.*s", i, SHORT_HASH_DIGITS,
                                                  commits.items[i].hash)});
}

/* Does all but write the reports. */
static RevisionsCall *call_make(Session *session)
{
    const Options *options = &session->options;
    Scope *scope = session->scope;
    RevisionsCall *call = NEW(scope, RevisionsCall, 1);
    size_t words = options->words_after_dashes;
    Strings names = options->operands;
    if (words > names.count)
        scope_fail(scope, "put -- after the revisions, and before the benchmark's command");
    names.count -= words;
    *call =
        (RevisionsCall){session, .planner = {session, *options,
                                             .command = {names.items + names.count, words, words}}};
    check_outputs(call);

    Scope *work = scope_child(scope);
    interrupts_hold(work);
    Repository repository = repository_find(scope, &call->planner.prefix);
    call->planner.root = repository.root;
    add_revisions(scope, call, &repository, &names);
    call->judge.workshop = workshop_open(
        work, repository,
        (WorkshopHost){&call->planner, plan_make, say, record_tell, options->rebuilds});
    const char *error =
        scope_try(scope, judge_call, call) ? NULL : string_copy(scope, scope_error(scope));
    if (!scope_try(scope, close_workshop, call) && !error)
        error = string_copy(scope, scope_error(scope));
    scope_free(work);
    if (error)
        scope_fail(scope, "%s", error);
    return call;
}

/* Only one file can be open at a time, so these come before the main report. */
static void write_further_files(const RevisionsCall *call)
{
    for (size_t i = 0; i < call->further.count; i++) {
        const FurtherReport *report = &call->further.items[i];
        if (string_equal(report->path, "-"))
            continue;
        Text text = {.scope = scope_child(call->session->scope)};
        Output *output = output_open(text.scope, report->path);
        Style style = session_style(call->session, output);
        render_results(&text, &call->results, report->format, &style, (Drain){0});
        output_write(output, &text);
        output_commit(output);
        scope_free(text.scope);
    }
}

static void write_further_to_stdout(const RevisionsCall *call)
{
    Session *session = call->session;
    output_write(session->output, &session->out);
    text_clear(&session->out);
    for (size_t i = 0; i < call->further.count; i++) {
        if (!string_equal(call->further.items[i].path, "-"))
            continue;
        Text text = {.scope = session->scope};
        Output *output = output_open(text.scope, NULL);
        Style style = session_style(session, output);
        render_results(&text, &call->results, call->further.items[i].format, &style, (Drain){0});
        output_write(output, &text);
    }
}

void command_revisions(Session *session)
{
    const RevisionsCall *call = call_make(session);
    const Result *first = *VEC_AT(call->results, 0);
    if (!first->id && first->error)
        scope_fail(session->scope, "%s", first->error);
    session->has_scenarios = first->id != NULL;
    write_further_files(call);
    session_open_output(session);
    session_report(session, &call->results);
    write_further_to_stdout(call);
}

void command_bisect(Session *session)
{
    Scope *scope = session->scope;
    RevisionsCall *call = call_make(session);
    const Bisection *bisection = &call->bisection;
    for (size_t i = 0; i < bisection->rises.count; i++)
        VEC_PUSH(scope, call->results, bisection->rises.items[i].result);
    session_raise(session, call->results.count ? EXIT_GATE_FAILED : EXIT_DONE);
    session_open_output(session);
    const Format *format = session->options.format;
    if (format->medium == MEDIUM_TERMINAL || (format->write_document && !call->results.count)) {
        bisection_document(session_document(session), bisection);
        return;
    }
    render_results(&session->out, &call->results, format, &session->style, (Drain){0});
    for (size_t i = 0; i < bisection->rises.count; i++)
        diagnose(scope, "did not pass: %s", rise_words(scope, &bisection->rises.items[i]));
    diagnose(scope, "%s", bisection_summary(scope, bisection));
}
