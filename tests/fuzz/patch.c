#include "read/patch.h"

#include <stdlib.h>

#include "harness.h"

/* A line that changed has its text, and any other maps to one that maps back and reads the same. */
static void check_line(const PatchFile *file, Side side, int64_t line)
{
    const char *text = patch_text(file, side, line);
    int64_t twin = patch_twin(file, side, line);
    if (patch_change(file, side, line)) {
        if (twin || !text)
            abort();
        return;
    }
    Side other = side_other(side);
    if (twin < 1 || patch_twin(file, other, twin) != line || patch_text(file, other, twin) != text)
        abort();
}

void fuzz_one(Scope *scope, char *bytes, size_t size)
{
    const Patch *patch = patch_read(scope, source_from_memory(scope, "patch", bytes, size));
    for (size_t i = 0; i < patch->files.count; i++) {
        const PatchFile *file = &patch->files.items[i];
        for (Side side = BASE; side < SIDES; side++) {
            check_line(file, side, 1);
            for (size_t j = 0; j < file->lines[side].count; j++) {
                check_line(file, side, file->lines[side].items[j].line);
                check_line(file, side, file->lines[side].items[j].line + 1);
            }
        }
    }
}
