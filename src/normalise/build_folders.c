#include "normalise/steps.h"

#include <stdlib.h>

/* Each round pairs the files that only closer pairs had kept tied. Real trees need one or two. */
enum { MOST_ROUNDS = 8 };

typedef struct SourceFile {
    const char *path;
    size_t length;
    bool is_on[SIDES];
    struct SourceFile *partner;
    Slot *folders;    /* Of it and its partner. Its number is 1 if they are one tree. */
    const char *name; /* The function last seen in it. */
} SourceFile;

typedef VEC(SourceFile *) SourceFiles;

typedef struct {
    Scope *scope;
    SourceFile **by_number; /* As the table of names numbers them. */
    SourceFiles files;
    Table folders; /* By the two paths without their common ending. */
} FileCensus;

static inline SourceFile *file_at(FileCensus *census, const char *path)
{
    SourceFile **file = &census->by_number[name_record(path)->number];
    if (!*file) {
        *file = RESERVE(census->scope, SourceFile, 1);
        **file = (SourceFile){path, .length = name_record(path)->length};
        VEC_PUSH(census->scope, census->files, *file);
    }
    return *file;
}

static void count_files(FileCensus *census, const NamedSymbols *symbols, Side side)
{
    const Profile *profile = symbols->sides[side].profile;
    for (size_t i = 0; i < profile->symbols.count; i++)
        file_at(census, symbols->sides[side].symbols[i].file)->is_on[side] = true;
    for (size_t i = 0; i < profile->rows.count; i++)
        if (symbols->sides[side].row_files[i])
            file_at(census, symbols->sides[side].row_files[i])->is_on[side] = true;
}

/* The start of a path stands for a slash, and both come before any other byte. */
static int rank_before(const char *path, size_t at)
{
    return !at ? 0 : path[at - 1] == '/' ? 1 : 2 + (unsigned char)path[at - 1];
}

/* Orders paths from their last byte back, so that those that end alike are neighbours. */
static int ending_order(const void *left, const void *right)
{
    const SourceFile *a = *(SourceFile *const *)left;
    const SourceFile *b = *(SourceFile *const *)right;
    size_t i = a->length;
    size_t j = b->length;
    for (; i && j && a->path[i - 1] == b->path[j - 1]; j--)
        i--;
    return ORDER(rank_before(a->path, i), rank_before(b->path, j));
}

/* The length of the whole parts that two paths end with alike. */
static size_t common_ending(const SourceFile *a, const SourceFile *b)
{
    size_t length = 0;
    for (size_t i = a->length, j = b->length; i && j && a->path[--i] == b->path[--j];)
        if (rank_before(a->path, i) < 2 && rank_before(b->path, j) < 2)
            length = a->length - i;
    return length;
}

static void make_partners(FileCensus *census, SourceFile *a, SourceFile *b, size_t ending)
{
    SourceFile *base = a->is_on[BASE] ? a : b;
    SourceFile *candidate = a->is_on[BASE] ? b : a;
    const uint64_t key[] = {hash_bytes(base->path, base->length - ending),
                            hash_bytes(candidate->path, candidate->length - ending)};
    base->folders = candidate->folders = table_put(&census->folders, key, sizeof key);
    base->partner = candidate;
    candidate->partner = base;
}

/* Pairs the neighbours that clearly belong together, and keeps the others. */
static void pair_neighbours(FileCensus *census, SourceFiles *lone)
{
    SourceFile **files = lone->items;
    size_t kept = 0;
    size_t before = 0;
    for (size_t i = 0; i < lone->count; i++) {
        size_t ending = i + 1 < lone->count ? common_ending(files[i], files[i + 1]) : 0;
        size_t after = i + 2 < lone->count ? common_ending(files[i + 1], files[i + 2]) : 0;
        if (ending > before && ending > after &&
            files[i]->is_on[BASE] != files[i + 1]->is_on[BASE]) {
            make_partners(census, files[i], files[i + 1], ending);
            before = after;
            i++;
        } else {
            files[kept++] = files[i];
            before = ending;
        }
    }
    lone->count = kept;
}

static void pair_lone_files(FileCensus *census)
{
    SourceFiles lone = {0};
    for (size_t i = 0; i < census->files.count; i++) {
        SourceFile *file = census->files.items[i];
        if (file->is_on[BASE] != file->is_on[CANDIDATE])
            VEC_PUSH(census->scope, lone, file);
    }
    VEC_SORT(lone, ending_order);
    for (size_t round = 0, before = 0; round < MOST_ROUNDS && lone.count != before; round++) {
        before = lone.count;
        pair_neighbours(census, &lone);
    }
}

/* The symbols of one name are neighbours. */
static void find_shared_names(FileCensus *census, const NamedSymbols *symbols)
{
    for (size_t i = 0; i < symbols->count; i++) {
        SourceFile *file = file_at(census, symbols->sorted[i]->file);
        file->name = symbols->sorted[i]->name;
        if (file->partner && file->partner->name == file->name)
            file->folders->number = 1;
    }
}

static const char *united_path(FileCensus *census, const char *path)
{
    const SourceFile *file = file_at(census, path);
    return file->is_on[BASE] && file->partner && file->folders->number ? file->partner->path : path;
}

static void unite_paths(FileCensus *census, const char **paths, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (paths[i])
            paths[i] = united_path(census, paths[i]);
}

void build_folders_unite(Scope *scratch, const NameTable *names, const NamedSymbols *symbols)
{
    if (!symbols->sides[BASE].profile || !symbols->sides[CANDIDATE].profile)
        return;
    FileCensus census = {scratch, NEW(scratch, SourceFile *, name_table_count(names, NAME_OF_FILE)),
                         .folders.scope = scratch};
    for (Side side = BASE; side < SIDES; side++)
        count_files(&census, symbols, side);
    pair_lone_files(&census);
    if (!table_count(&census.folders))
        return;
    find_shared_names(&census, symbols);
    const SideSymbols *base = &symbols->sides[BASE];
    for (size_t i = 0; i < base->profile->symbols.count; i++)
        base->symbols[i].file = united_path(&census, base->symbols[i].file);
    unite_paths(&census, base->row_files, base->profile->rows.count);
    for (const SideSymbols *side = base; side < base + SIDES && side->call_files; side++)
        unite_paths(&census, side->call_files, side->profile->call_files.count);
}
