#include "normalise/sums.h"

/* A command with each word cut to its last path part, so that it is the same from any folder. */
static const char *command_without_folders(Scope *scope, const char *command, size_t length)
{
    Text text = {.scope = scope};
    char *rest = string_slice(scope, command, length);
    for (const char *word; (word = strsep(&rest, " \t"));) {
        if (*path_base(word)) {
            text_separate(&text, " ");
            text_add(&text, path_base(word));
        }
    }
    return text_string(&text);
}

static void add_or_fail(Scope *scope, const Profile *profile, int64_t *sum, int64_t term)
{
    if (!count_add(sum, term))
        scope_fail_at(scope, profile->path, 0,
                      "with the other inputs, its counts are too large: a sum overflows 64 bits");
}

static void settle_commands(Scope *scope, Builds *builds, const Profile *profile, Side side)
{
    const char *command = profile->command;
    const char *between = command && builds->is_diff ? strstr(command, "; ") : NULL;
    if (between) {
        builds->sides[BASE].command =
            command_without_folders(scope, command, (size_t)(between - command));
        command = between + strlen("; ");
    }
    if (command)
        builds->sides[side].command = command_without_folders(scope, command, strlen(command));
}

static void settle_side(Scope *scope, Builds *builds, const Profiles *profiles, Side side,
                        int64_t extremes[2])
{
    Build *build = &builds->sides[side];
    int64_t calls = 0;
    bool has_calls = false;
    build->total = count_known(0);
    for (size_t i = 0; i < profiles->count; i++) {
        const Profile *profile = profiles->items[i];
        add_or_fail(scope, profile, &extremes[side], profile->gains);
        add_or_fail(scope, profile, &extremes[side_other(side)], profile->losses);
        int64_t total = profile->total.known ? profile->total.value : profile->listed;
        add_or_fail(scope, profile, &build->total.value, total);
        add_or_fail(scope, profile, &builds->delta, side_signed(side, total));
        for (size_t j = 0; j < profile->calls.count; j++)
            add_or_fail(scope, profile, &calls, profile->calls.items[j].count);
        build->total.known &= profile->total.known;
        build->is_cut |= profile->is_cut;
        build->cut_off = count_add_capped(build->cut_off, profile->cut_off);
        builds->is_damaged |= profile->is_damaged;
        has_calls |= profile->calls.count > 0;
        settle_commands(scope, builds, profile, side);
    }
    builds->has_graph &= has_calls;
}

void sums_settle(Scope *scope, Builds *builds, const Reading *reading)
{
    /* The most that any set of rows can fall by, and rise by. */
    int64_t extremes[2] = {0, 0};
    builds->is_diff = !reading->sides[BASE].count;
    builds->has_graph = true;
    for (Side side = BASE; side < SIDES; side++)
        settle_side(scope, builds, &reading->sides[side], side, extremes);
    if (builds->is_diff) {
        builds->sides[BASE].is_cut = builds->sides[CANDIDATE].is_cut;
        builds->sides[BASE].cut_off = builds->sides[CANDIDATE].cut_off;
        builds->sides[BASE].total = builds->sides[CANDIDATE].total = (MaybeCount){0};
    }
}
