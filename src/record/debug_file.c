#include "record/debug_file.h"

#ifdef HAVE_LIBDW

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include "base/folder.h"

#define SYSTEM_DEBUG "/usr/lib/debug"

typedef struct {
    int descriptor;
    Elf *elf;
    Dwarf *dwarf;
} ElfFile;

static void file_close(void *resource)
{
    const ElfFile *file = resource;
    dwarf_end(file->dwarf);
    elf_end(file->elf);
    if (file->descriptor >= 0)
        close(file->descriptor);
}

/* Its `elf` is NULL if it cannot be read. */
static ElfFile *file_open(Scope *scope, const char *path)
{
    ElfFile *file = NEW(scope, ElfFile, 1);
    file->descriptor = path_is_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    scope_defer(scope, file_close, file);
    file->elf = file->descriptor < 0 ? NULL : elf_begin(file->descriptor, ELF_C_READ_MMAP, NULL);
    return file;
}

/* A stripped binary may keep a section or two, and no units. */
static Dwarf *units_of(ElfFile *file)
{
    Dwarf_CU *unit = NULL;
    file->dwarf = dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
    return file->dwarf && dwarf_get_units(file->dwarf, NULL, &unit, NULL, NULL, NULL, NULL) == 0
               ? file->dwarf
               : NULL;
}

/* In hex; empty if it has none. */
static const char *build_id(Scope *scope, Elf *elf)
{
    const void *bytes = NULL;
    Text hex = {.scope = scope};
    for (ssize_t i = 0, length = dwelf_elf_gnu_build_id(elf, &bytes); i < length; i++)
        text_addf(&hex, "%02x", ((const unsigned char *)bytes)[i]);
    return text_string(&hex);
}

static bool has_checksum(Elf *elf, GElf_Word checksum)
{
    size_t size = 0;
    const char *bytes = elf_rawfile(elf, &size);
    return bytes && crc32_z(0, (const Bytef *)bytes, size) == checksum;
}

/* Where debuggers look. */
static Strings places_of(Scope *scope, const char *binary, const char *id, const char *link)
{
    Strings paths = {0};
    if (*id)
        VEC_PUSH(scope, paths,
                 string_format(scope, SYSTEM_DEBUG "/.build-id/%.2s/%s.debug", id, id + 2));
    if (!link)
        return paths;
    const char *folder = string_slice(scope, binary, (size_t)(path_base(binary) - binary));
    VEC_PUSH(scope, paths, string_format(scope, "%s%s", folder, link));
    VEC_PUSH(scope, paths, string_format(scope, "%s.debug/%s", folder, link));
    VEC_PUSH(scope, paths, string_format(scope, SYSTEM_DEBUG "%s%s", folder, link));
    return paths;
}

Dwarf *debug_file_open(Scope *scope, const char *binary)
{
    elf_version(EV_CURRENT);
    ElfFile *own = file_open(scope, binary);
    if (!own->elf)
        return NULL;
    if (units_of(own))
        return own->dwarf;
    GElf_Word checksum = 0;
    const char *id = build_id(scope, own->elf);
    Strings paths = places_of(scope, binary, id, dwelf_elf_gnu_debuglink(own->elf, &checksum));
    for (size_t i = 0; i < paths.count; i++) {
        ElfFile *file = file_open(scope, paths.items[i]);
        /* One that an earlier build left would give wrong lines. */
        bool belongs = file->elf && (*id ? string_equal(id, build_id(scope, file->elf))
                                         : has_checksum(file->elf, checksum));
        if (belongs && units_of(file))
            return file->dwarf;
    }
    return NULL;
}

#endif
