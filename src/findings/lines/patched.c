#include <inttypes.h>
#include <stdlib.h>

#include "findings/lines/profiled.h"

/* Compilers put a little cost on the wrong line, so a few inert lines that ran prove nothing. */
enum { LINES_FOR_EACH_INERT = 5 };

/* Of a file's lines in functions that cost the same on both sides: how many are where the patch
 * says that they went, and how many are not. */
typedef struct {
    size_t found, lost;
} FitTally;

typedef struct {
    Scope *scope;
    Sources *files;
    const Patch *patch;
    Table by_base_name; /* Lists of the program's files. */
    Table tallies;      /* By the address of the base's name for the file. */
} Fitter;

typedef VEC(ProfiledFile *) ProfiledFiles;

#define RAN_KEY(file, side, line) ((const uint64_t[]){(uintptr_t)(file), side, (uint64_t)(line)})
enum { RAN_KEY_BYTES = 3 * sizeof(uint64_t) };

bool line_has_run(const Sources *files, const char *file, Side side, int64_t line)
{
    return table_get(&files->ran, RAN_KEY(file, side, line), RAN_KEY_BYTES);
}

/* Only files with the name of one in the patch are asked about later. */
static void note_lines(Fitter *fitter, const Group *group, Side side)
{
    Scope *scratch = scope_child(fitter->scope);
    PlacedCosts lines = group_own_lines(scratch, fitter->files, group, side);
    for (size_t i = 0; i < lines.count; i++) {
        SourcePlace place = lines.items[i].place;
        ProfiledFile *file = own_file(fitter->files, place.file);
        const Slot *slot = table_get_string(&fitter->by_base_name, path_base(place.file));
        if (slot && !file->has_run[BASE] && !file->has_run[CANDIDATE])
            VEC_PUSH(fitter->scope, *(ProfiledFiles *)slot->value, file);
        if (slot)
            table_put(&fitter->files->ran, RAN_KEY(place.file, side, place.line), RAN_KEY_BYTES);
        file->has_run[side] = true;
    }
    scope_free(scratch);
}

static void find_lines_that_ran(Fitter *fitter)
{
    for (size_t i = 0; i < fitter->patch->files.count; i++) {
        for (Side side = BASE; side < SIDES; side++) {
            const char *path = fitter->patch->files.items[i].path[side];
            if (path)
                table_put_string(&fitter->by_base_name, path_base(path))->value =
                    NEW(fitter->scope, ProfiledFiles, 1);
        }
    }
    const Pairing *pairing = fitter->files->pairing;
    for (size_t i = 0; i < pairing->groups.count; i++)
        for (Side side = BASE; side < SIDES; side++)
            note_lines(fitter, &pairing->groups.items[i], side);
}

/* A line that ran though the patch shows it blank or a comment, if too many did; else 0. */
static int64_t inert_line_that_ran(const Fitter *fitter, const PatchFile *patched,
                                   const ProfiledFile *file, Side side)
{
    size_t ran = 0;
    size_t inert = 0;
    int64_t example = 0;
    for (size_t i = 0; i < patched->lines[side].count; i++) {
        const PatchLine *line = &patched->lines[side].items[i];
        if (!line_has_run(fitter->files, file->name, side, line->line))
            continue;
        ran++;
        if (text_is_inert(line->text) && !inert++)
            example = line->line;
    }
    return inert * LINES_FOR_EACH_INERT > ran ? example : 0;
}

/* Many projects have a src/lib.rs. The checkout tells which one is meant, if it has the file. */
static bool may_be_meant(const Fitter *fitter, const char *path, const ProfiledFile *file)
{
    Sources *files = fitter->files;
    const char *located = files->checkout.build_root && *path != '/'
                              ? checkout_locate(fitter->scope, &files->checkout, path)
                              : NULL;
    const char *own_path = sources_path(files, file->name);
    if (located)
        return own_path && string_equal(own_path, located);
    const char *name = path_tidy(fitter->scope, file->name);
    size_t common = path_common_end(name, path);
    return common == strlen(path) || common == strlen(name);
}

/* Of several, it is one whose lines fit, and then the outermost: dependencies lie deeper. */
static ProfiledFile *file_meant(const Fitter *fitter, const PatchFile *patched, Side side)
{
    if (!patched->path[side])
        return NULL;
    const char *path = path_tidy(fitter->scope, patched->path[side]);
    const ProfiledFiles *namesakes =
        table_get_string(&fitter->by_base_name, path_base(patched->path[side]))->value;
    ProfiledFile *best = NULL;
    bool best_fits = false;
    for (size_t i = 0; i < namesakes->count; i++) {
        ProfiledFile *file = namesakes->items[i];
        if (!file->has_run[side] || file->patched[side] || !may_be_meant(fitter, path, file))
            continue;
        bool fits = !inert_line_that_ran(fitter, patched, file, side);
        int order = best ? ORDER(strlen(best->name), strlen(file->name)) : 1;
        order = order ? order : strcmp(best->name, file->name);
        if (fits != best_fits ? fits : order > 0) {
            best = file;
            best_fits = fits;
        }
    }
    return best;
}

static void join(ProfiledFile *const sides[SIDES], const PatchFile *patched)
{
    for (Side side = BASE; side < SIDES; side++) {
        if (sides[side]) {
            sides[side]->patched[side] = patched;
            sides[side]->twin[side] = patched ? sides[side_other(side)] : NULL;
        }
    }
}

/* The base's file has the candidate's name if it moved, or if the patch calls it FILE.orig. */
static void find_file(const Fitter *fitter, const PatchFile *patched, ProfiledFile *sides[SIDES])
{
    ProfiledFile *candidate = sides[CANDIDATE] = file_meant(fitter, patched, CANDIDATE);
    sides[BASE] =
        patched->path[BASE] && candidate && candidate->has_run[BASE] && !candidate->patched[BASE]
            ? candidate
            : file_meant(fitter, patched, BASE);
    join(sides, patched);
}

static FitTally *tally_of(Fitter *fitter, const char *file)
{
    Slot *slot = table_put(&fitter->tallies, (const void *)&file, sizeof file);
    if (!slot->value)
        slot->value = NEW(fitter->scope, FitTally, 1);
    return slot->value;
}

static void tally_lines(Fitter *fitter, const Group *group)
{
    if (!group_survives(group) || group->cost[BASE] != group->cost[CANDIDATE] ||
        group->largest[BASE]->lines != group->largest[CANDIDATE]->lines)
        return;
    Scope *scratch = scope_child(fitter->scope);
    PlacedCosts before = group_own_lines(scratch, fitter->files, group, BASE);
    PlacedCosts after = group_own_lines(scratch, fitter->files, group, CANDIDATE);
    for (size_t i = 0; after.count && i < before.count; i++) {
        const PlacedCost *line = &before.items[i];
        LineFate fate = sources_fate(fitter->files, line->place.file, BASE, line->place.line);
        if (!fate.twin)
            continue;
        PlacedCost key = {.place = {fate.twin_file, .line = (uint32_t)fate.twin}};
        const PlacedCost *twin = bsearch(&key, after.items, after.count, sizeof key, placed_order);
        FitTally *tally = tally_of(fitter, line->place.file);
        ++*(twin && twin->cost == line->cost ? &tally->found : &tally->lost);
    }
    scope_free(scratch);
}

static const char *checkout_misfit(const Fitter *fitter, const PatchFile *patched,
                                   ProfiledFile *file)
{
    for (size_t i = 0; file_load(fitter->files, file) && i < patched->lines[CANDIDATE].count; i++) {
        const PatchLine *line = &patched->lines[CANDIDATE].items[i];
        if (line->line > (int64_t)file->lines.count ||
            !string_equal(file->lines.items[line->line - 1], line->text))
            return string_format(fitter->scope, "line %" PRId64 " is not as in the --source folder",
                                 line->line);
    }
    return NULL;
}

/* Why the patch cannot be what lies between the two builds of a file, or NULL. */
static const char *misfit(Fitter *fitter, const PatchFile *patched,
                          ProfiledFile *const sides[SIDES])
{
    for (Side side = BASE; side < SIDES; side++) {
        int64_t line = sides[side] ? inert_line_that_ran(fitter, patched, sides[side], side) : 0;
        if (line)
            return string_format(fitter->scope,
                                 "line %" PRId64 " ran in the %s, but is blank or a comment here",
                                 line, side_word(side));
    }
    const FitTally *tally = sides[BASE] ? tally_of(fitter, sides[BASE]->name) : NULL;
    if (tally && tally->lost > tally->found)
        return "functions that did not change are not on the lines that it moves them to";
    return sides[CANDIDATE] ? checkout_misfit(fitter, patched, sides[CANDIDATE]) : NULL;
}

/* A file that the patch does not name may still have changed, as a dependency or a generated file
 * does. So it is taken to be the same only if that shows, or if it is checked out. */
static void settle_unnamed(Fitter *fitter, bool is_checked)
{
    for (const Slot *slot = table_first(&fitter->files->files); slot; slot = table_next(slot)) {
        ProfiledFile *file = slot->value;
        if (!file->is_own || file->patched[BASE] || file->patched[CANDIDATE])
            continue;
        const FitTally *tally = tally_of(fitter, file->name);
        bool is_same = !is_checked ||
                       (!tally->lost && (tally->found || sources_path(fitter->files, file->name)));
        file->twin[BASE] = file->twin[CANDIDATE] = is_same ? file : NULL;
    }
}

/* A header in which nothing ran may still define what others use. */
static void add_idle_file(const Fitter *fitter, const PatchFile *patched)
{
    Sources *files = fitter->files;
    const char *path = patched->path[CANDIDATE];
    if (!path || !files->checkout.folder || !(string_ends(path, ".h") || string_ends(path, ".hpp")))
        return;
    ProfiledFile *file = NEW(files->scope, ProfiledFile, 1);
    *file = (ProfiledFile){path, .is_own = true, .patched[CANDIDATE] = patched};
    table_put(&files->files, (const void *)&path, sizeof path)->value = file;
}

void patch_apply(Sources *files, const Patch *patch, bool is_trusted)
{
    Scope *scratch = scope_child(files->scope);
    Fitter fitter = {scratch, files, patch, {.scope = scratch}, {.scope = scratch}};
    find_lines_that_ran(&fitter);
    ProfiledFile **found = NEW(scratch, ProfiledFile *, patch->files.count * SIDES);
    for (size_t i = 0; i < patch->files.count; i++)
        find_file(&fitter, &patch->files.items[i], &found[i * SIDES]);
    settle_unnamed(&fitter, false);
    for (size_t i = 0; i < files->pairing->groups.count; i++)
        tally_lines(&fitter, &files->pairing->groups.items[i]);
    settle_unnamed(&fitter, true);
    for (size_t i = 0; i < patch->files.count; i++) {
        const PatchFile *patched = &patch->files.items[i];
        const char *why = misfit(&fitter, patched, &found[i * SIDES]);
        if (why && !is_trusted)
            scope_fail_at(scratch, patch->path, patched->header_line,
                          "the patch does not fit the profiles: in %.200s, %s; give the diff from "
                          "the base's source to the candidate's, in that order",
                          patched->path[patched->path[CANDIDATE] ? CANDIDATE : BASE], why);
        if (!found[i * SIDES + CANDIDATE])
            add_idle_file(&fitter, patched);
        if (why) {
            join(&found[i * SIDES], NULL);
            for (Side side = BASE; side < SIDES; side++)
                if (found[i * SIDES + side])
                    found[i * SIDES + side]->is_misfit = true;
        }
    }
    scope_free(scratch);
}

LineFate sources_fate(const Sources *files, const char *file, Side side, int64_t line)
{
    const ProfiledFile *own = own_file(files, file);
    if (!own)
        return (LineFate){0};
    const PatchFile *patched = own->patched[side];
    LineFate fate = {.twin_file = own->twin[side] ? own->twin[side]->name : NULL};
    if (fate.twin_file)
        fate.twin = patched ? patch_twin(patched, side, line) : line;
    if (patched) {
        fate.change = patch_change(patched, side, line);
        fate.text = patch_text(patched, side, line);
    }
    return fate;
}
