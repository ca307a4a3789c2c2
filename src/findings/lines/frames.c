/* Inlined frames only choose a cost's line. They never move it to another function: optimisers
 * leave several percent on the wrong side of a call. */
#include "read/frames.h"

#include "base/sort.h"
#include "findings/lines/profiled.h"
#include "normalise/normalise.h"

typedef struct SideFrames {
    InlineFrames stored;
    Table binaries;      /* By normalised name. The value is NULL if two have that name. */
    const char **files;  /* By name: the file as the profiles know it. */
    SourcePlace *places; /* By frame number: where its cost goes. */
} SideFrames;

static const char *normalised(Scope *scope, const Sources *files, NameKind kind, const char *name)
{
    Scope *scratch = scope_child(scope);
    const char *result = string_copy(
        scope, normalise_name(scratch, &files->rules.of[RULE_REWRITE], kind, name, "frames"));
    scope_free(scratch);
    return result;
}

const char *sources_function_key(Scope *scope, const Sources *files, const char *function)
{
    return function && *function ? normalised(scope, files, NAME_OF_FUNCTION, function) : NULL;
}

static const FramedBinary *binary_of(const Sources *files, const Function *function)
{
    if (!files->frames || !function->object || !function->samples)
        return NULL;
    const Slot *slot = table_get_string(&files->frames[function->side].binaries, function->object);
    return slot ? slot->value : NULL;
}

static void name_binaries_and_files(const Sources *files, SideFrames *side)
{
    Scope *scope = files->scope;
    const InlineFrames *stored = &side->stored;
    side->binaries.scope = scope;
    for (size_t i = 0; i < stored->binaries.count; i++) {
        FramedBinary *binary = &stored->binaries.items[i];
        Slot *slot = table_put_string(&side->binaries,
                                      normalised(scope, files, NAME_OF_OBJECT, binary->path));
        slot->value = slot->number++ ? NULL : binary;
    }
    side->files = NEW(scope, const char *, stored->names.count);
    for (size_t i = 0; i < stored->frames.count; i++) {
        uint32_t file = stored->frames.items[i].file;
        if (!side->files[file])
            side->files[file] =
                path_tidy(scope, normalised(scope, files, NAME_OF_FILE, stored->names.items[file]));
    }
}

/* A base that was built in another folder has been given the candidate's paths, and its frames must
 * follow. A function's first instruction has both. Returns the new folders by the old. */
static Table moved_folders(Scope *scope, const Sources *files)
{
    Table folders = {.scope = scope};
    const SideFrames *side = &files->frames[BASE];
    const Build *build = &files->builds->sides[BASE];
    for (size_t i = 0; i < build->functions.count; i++) {
        const Function *function = &build->functions.items[i];
        const FramedBinary *binary = binary_of(files, function);
        if (!binary || !build->has_addresses || !own_file(files, function->file))
            continue;
        LineCosts addresses = lines_unpack(scope, function->samples[0].places);
        uint32_t frame = addresses.count ? frame_at(binary, addresses.items[0].line) : 0;
        if (!frame)
            continue;
        const char *from = side->files[side->stored.frames.items[frame - 1].file];
        const char *to = path_tidy(scope, function->file);
        size_t common = path_common_end(from, to);
        if (common && !string_equal(from, to))
            table_put(&folders, from, strlen(from) - common)->value =
                string_slice(scope, to, strlen(to) - common);
    }
    return folders;
}

/* Makes each of a side's files the one that the profiles name, or else a new one. `known` has those
 * by their tidy paths. */
static void join_files(Sources *files, SideFrames *side, Table *known, const Table *folders)
{
    Finder *finder = finder_new(known->scope, files->rules.set, (Functions){0});
    for (size_t i = 0; i < side->stored.names.count; i++) {
        const char *path = side->files[i];
        if (!path)
            continue;
        for (const Slot *folder = table_first(folders); folder && !table_get_string(known, path);
             folder = table_next(folder))
            if (string_starts(side->files[i], folder->key))
                path = string_format(files->scope, "%s%s", (const char *)folder->value,
                                     side->files[i] + strlen(folder->key));
        Slot *slot = table_put_string(known, path);
        if (!slot->value) {
            ProfiledFile *file = slot->value = file_named(files, finder, path);
            file->is_own = !file->is_header;
        }
        side->files[i] = ((const ProfiledFile *)slot->value)->name;
    }
}

/* How much the reader would rather see a line here. A dependency is not in the checkout. */
static int place_merit(Sources *files, SourcePlace place)
{
    if (!place.line)
        return 0;
    return source_is_library(files, place.file) ? 1 : sources_path(files, place.file) ? 3 : 2;
}

/* Callers come first, so each frame only has to be weighed against its caller's choice. */
static void choose_places(Sources *files, SideFrames *side)
{
    const InlineFrames *stored = &side->stored;
    side->places = NEW(files->scope, SourcePlace, stored->frames.count + 1);
    for (size_t i = 0; i < stored->frames.count; i++) {
        const InlineFrame *frame = &stored->frames.items[i];
        SourcePlace own = {side->files[frame->file], frame->line,
                           stored->names.items[frame->function]};
        SourcePlace outer = side->places[frame->caller];
        side->places[i + 1] = place_merit(files, own) >= place_merit(files, outer) ? own : outer;
    }
}

void frames_load(Sources *files, const RunPaths runs[SIDES])
{
    SideFrames *sides = NEW(files->scope, SideFrames, SIDES);
    for (Side side = BASE; side < SIDES; side++) {
        sides[side].stored = frames_of_runs(files->scope, &runs[side]);
        /* With frames on one side, the same code would be on different lines. */
        if (!sides[side].stored.binaries.count)
            return;
        name_binaries_and_files(files, &sides[side]);
    }
    files->frames = sides;
    Scope *scratch = scope_child(files->scope);
    Table known = {.scope = scratch};
    for (const Slot *slot = table_first(&files->files); slot; slot = table_next(slot))
        table_put_string(&known, path_tidy(scratch, ((const ProfiledFile *)slot->value)->name))
            ->value = slot->value;
    Table folders = moved_folders(scratch, files);
    join_files(files, &sides[CANDIDATE], &known, &(Table){.scope = scratch});
    join_files(files, &sides[BASE], &known, &folders);
    scope_free(scratch);
    for (Side side = BASE; side < SIDES; side++)
        choose_places(files, &sides[side]);
}

static void place_by_rows(Scope *scope, const Function *function, PlacedCosts *costs)
{
    Scope *scratch = scope_child(scope);
    for (size_t i = 0; i < function->row_count; i++) {
        LineCosts lines = lines_unpack(scratch, function->rows[i].lines);
        for (size_t j = 0; j < lines.count; j++)
            VEC_PUSH(scope, *costs,
                     (PlacedCost){{function->rows[i].file, .line = lines.items[j].line},
                                  NO_CALLEE,
                                  .cost = lines.items[j].cost});
    }
    scope_free(scratch);
}

/* Adds the mean cost of each instruction over the runs. */
static void place_by_frames(Scope *scope, const Sources *files, const Function *function,
                            const FramedBinary *binary, PlacedCosts *costs)
{
    Scope *scratch = scope_child(scope);
    size_t runs = files->builds->sides[function->side].run_count;
    Text packed = {.scope = scratch};
    for (size_t run = 0; run < runs; run++)
        if (function->samples[run].places)
            text_add(&packed, function->samples[run].places);
    LineCosts addresses = lines_unpack(scratch, packed.data);
    for (size_t i = 0; i < addresses.count; i++) {
        SourcePlace place =
            files->frames[function->side].places[frame_at(binary, addresses.items[i].line)];
        if (place.line)
            VEC_PUSH(scope, *costs,
                     (PlacedCost){place, NO_CALLEE,
                                  .cost = count_scale(addresses.items[i].cost, 1, (int64_t)runs)});
    }
    scope_free(scratch);
}

void sources_place(Scope *scope, Sources *files, const Function *function, PlacedCosts *costs)
{
    const FramedBinary *binary = binary_of(files, function);
    size_t before = costs->count;
    if (binary && files->builds->sides[function->side].has_addresses)
        place_by_frames(scope, files, function, binary, costs);
    if (costs->count == before)
        place_by_rows(scope, function, costs);
    for (size_t i = 0; i < function->sites.count; i++) {
        const CallSite *site = &function->sites.items[i];
        uint32_t frame = binary ? frame_at(binary, site->address) : 0;
        SourcePlace place = frame ? files->frames[function->side].places[frame]
                                  : (SourcePlace){site->file, .line = site->line};
        if (place.line)
            VEC_PUSH(scope, *costs, (PlacedCost){place, site->callee, site->count, site->cost});
    }
}

int placed_order(const void *left, const void *right)
{
    const SourcePlace *a = &((const PlacedCost *)left)->place;
    const SourcePlace *b = &((const PlacedCost *)right)->place;
    return a->file != b->file ? strcmp(a->file, b->file) : ORDER(a->line, b->line);
}

static void placed_add(void *into, const void *item)
{
    PlacedCost *sum = into;
    sum->cost = count_add_capped(sum->cost, ((const PlacedCost *)item)->cost);
}

PlacedCosts group_own_lines(Scope *scope, Sources *files, const Group *group, Side side)
{
    PlacedCosts costs = {0};
    for (size_t i = 0; i < group->member_count; i++)
        if (group->members[i]->side == side)
            sources_place(scope, files, group->members[i], &costs);
    VEC_KEEP_IF(costs, cost, cost->callee == NO_CALLEE && own_file(files, cost->place.file));
    VEC_SORT_MERGE(costs, placed_order, placed_add);
    return costs;
}
