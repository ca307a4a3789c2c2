#include "normalise/same_files.h"

#include <stdlib.h>

/* Each round pairs the files that only closer pairs had kept tied. Real trees need one or two. */
enum { MOST_ROUNDS = 8 };

/* A file, with the namesakes that it holds. */
typedef struct {
    SymbolSpan symbols;
    bool is_on[SIDES];
} HoldingFile;

static const char *path_of(const HoldingFile *file)
{
    return file->symbols.items[0]->telling_file;
}

/* Orders paths from their last byte back, so that those that end alike are neighbours. */
static int ending_order(const void *left, const void *right)
{
    const char *a = (*(NamedSymbol *const *)left)->telling_file;
    const char *b = (*(NamedSymbol *const *)right)->telling_file;
    if (!a || !b)
        return ORDER(a != NULL, b != NULL);
    size_t i = strlen(a), j = strlen(b);
    for (; i && j && a[i - 1] == b[j - 1]; j--)
        i--;
    /* The start of a path stands for a slash, and both come before any other byte. */
    return ORDER(!i                ? 0
                 : a[i - 1] == '/' ? 1
                                   : 2 + (unsigned char)a[i - 1],
                 !j                ? 0
                 : b[j - 1] == '/' ? 1
                                   : 2 + (unsigned char)b[j - 1]);
}

/* How many whole parts two paths end with alike. */
static size_t common_parts(const char *a, const char *b)
{
    size_t parts = 0;
    for (size_t i = strlen(a), j = strlen(b); i && j && a[--i] == b[--j];)
        parts += (!i || a[i - 1] == '/') && (!j || b[j - 1] == '/');
    return parts;
}

static void rename_file(const HoldingFile *file, const char *path)
{
    for (size_t i = 0; i < file->symbols.count; i++)
        file->symbols.items[i]->telling_file = path;
}

/* Unites the neighbours that are a clear pair, and returns how many files are left. */
static size_t unite_neighbours(HoldingFile *files, size_t count)
{
    size_t kept = 0;
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        size_t parts = i + 1 < count ? common_parts(path_of(&files[i]), path_of(&files[i + 1])) : 0;
        size_t after =
            i + 2 < count ? common_parts(path_of(&files[i + 1]), path_of(&files[i + 2])) : 0;
        if (parts > before && parts > after && files[i].is_on[BASE] != files[i + 1].is_on[BASE]) {
            rename_file(&files[i + 1], path_of(&files[i]));
            before = after;
            i++;
        } else {
            files[kept++] = files[i];
            before = parts;
        }
    }
    return kept;
}

void same_files_unite(Scope *scope, SymbolSpan namesakes)
{
    qsort(namesakes.items, namesakes.count, sizeof *namesakes.items, ending_order);
    HoldingFile *files = NEW(scope, HoldingFile, namesakes.count);
    size_t count = 0;
    for (size_t i = 0; i < namesakes.count;) {
        HoldingFile file = {.symbols = {namesakes.items + i, 0}};
        for (; i < namesakes.count && namesakes.items[i]->telling_file == path_of(&file); i++) {
            file.is_on[namesakes.items[i]->side] = true;
            file.symbols.count++;
        }
        if (path_of(&file) && file.is_on[BASE] != file.is_on[CANDIDATE])
            files[count++] = file;
    }
    for (size_t round = 0, before = 0; round < MOST_ROUNDS && count != before; round++)
        count = unite_neighbours(files, before = count);
}
