#include "normalise/steps.h"

const char *command_without_folders(Scope *scope, const char *command)
{
    Text text = {.scope = scope};
    char *rest = string_slice(scope, command, strlen(command));
    for (const char *word; (word = strsep(&rest, " \t"));) {
        if (*path_base(word)) {
            text_separate(&text, " ");
            text_add(&text, path_base(word));
        }
    }
    return text_string(&text);
}

/* cg_diff writes both commands on one line. */
static void settle_command(Scope *scope, Builds *builds, const char *command, Side side)
{
    const char *between = builds->is_diff ? strstr(command, "; ") : NULL;
    if (between) {
        builds->sides[BASE].command = command_without_folders(
            scope, string_slice(scope, command, (size_t)(between - command)));
        command = between + strlen("; ");
    }
    builds->sides[side].command = command_without_folders(scope, command);
}

/* No set of rows can fall or rise by more than the first two of these sums. */
static void check_sums(Scope *scope, const Profile *base, const Profile *candidate)
{
    int64_t fall = base->gains;
    int64_t rise = base->losses;
    int64_t delta = -profile_total(base);
    if (!count_add(&fall, candidate->losses) || !count_add(&rise, candidate->gains) ||
        !count_add(&delta, profile_total(candidate)))
        scope_fail_at(scope, candidate->path, 0, SUM_OVERFLOW_ERROR);
}

void totals_begin(Scope *scope, Builds *builds, const NamedSymbols *symbols)
{
    const Profile *base = symbols->sides[BASE].profile;
    if (base && symbols->sides[CANDIDATE].profile)
        check_sums(scope, base, symbols->sides[CANDIDATE].profile);
    builds->is_diff = !base;
    builds->has_graph = base;
    for (Side side = BASE; side < SIDES; side++) {
        const Profile *profile = symbols->sides[side].profile;
        if (!profile)
            continue;
        Build *build = &builds->sides[side];
        build->total = (MaybeCount){profile_total(profile), profile->total.known};
        build->counted_nothing = symbols->sides[side].counted_nothing && !builds->is_diff;
        build->is_of_stacks = profile->is_of_stacks;
        build->is_cut = profile->is_cut;
        build->cut_off = profile->cut_off;
        build->is_dump = profile->is_dump;
        build->blocks = profile->blocks / count_max(1, (int64_t)profile->runs.count);
        builds->is_damaged |= profile->is_damaged;
        builds->has_graph &= profile->calls.count > 0;
        if (profile->command)
            settle_command(scope, builds, profile->command, side);
    }
    builds->sides[BASE].has_graph = builds->sides[CANDIDATE].has_graph = builds->has_graph;
}

void totals_finish(Builds *builds)
{
    Build *base = &builds->sides[BASE];
    Build *candidate = &builds->sides[CANDIDATE];
    builds->delta = candidate->total.value - base->total.value;
    if (builds->is_diff) {
        base->is_cut = candidate->is_cut;
        base->cut_off = candidate->cut_off;
        base->total = candidate->total = (MaybeCount){0};
    }
}
