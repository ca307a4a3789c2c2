#include "record/frames.h"

#ifdef HAVE_LIBDW

#include <dwarf.h>
#include <elfutils/libdw.h>

#include "base/folder.h"
#include "base/sort.h"
#include "base/table.h"
#include "read/read.h"
#include "record/debug_file.h"

enum { DEEPEST_ENTRY = 1000 }; /* Keeps a damaged file from using up the stack. */

/* An instruction that ran. */
typedef struct {
    uint32_t address;
    uint32_t function; /* The name of the innermost that holds it, counted from 1... */
    uint32_t caller;   /* ...and the frame at which that was inlined. */
    uint32_t frame;    /* Its own, once its unit has been read. */
} Instruction;

typedef VEC(Instruction) Instructions;

typedef struct {
    Scope *scope;
    InlineFrames found;
    Table names, frames; /* Their numbers count from 1. */

    Instructions ran;   /* Of the binary at hand, by address. */
    Dwarf_Die *unit;    /* The one at hand: its entry... */
    const char *folder; /* ...and where it was compiled. */
    Table files;        /* Names, by the address of libdw's string for each. */
} FrameFinder;

static uint32_t name_index(FrameFinder *finder, const char *name)
{
    Slot *slot = table_put_string(&finder->names, name ? name : "");
    if (!slot->number) {
        VEC_PUSH(finder->scope, finder->found.names, slot->key);
        slot->number = finder->found.names.count;
    }
    return (uint32_t)slot->number - 1;
}

static uint32_t file_index(FrameFinder *finder, const char *path)
{
    Slot *slot = table_put(&finder->files, (const void *)&path, sizeof path);
    if (!slot->number) {
        const char *whole = !path ? UNKNOWN_FILE
                            : *path == '/' || !finder->folder
                                ? path
                                : path_join(finder->files.scope, finder->folder, path);
        slot->number = name_index(finder, whole) + 1;
    }
    return (uint32_t)slot->number - 1;
}

static uint32_t frame_number(FrameFinder *finder, InlineFrame frame)
{
    Slot *slot = table_put(&finder->frames, &frame, sizeof frame);
    if (!slot->number) {
        VEC_PUSH(finder->scope, finder->found.frames, frame);
        slot->number = finder->found.frames.count;
    }
    return (uint32_t)slot->number;
}

static Instruction *first_from(const Instructions *ran, Dwarf_Addr address)
{
    size_t low = 0;
    for (size_t high = ran->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (ran->items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return ran->items + low;
}

/* Steps through the instructions that ran in an entry's ranges. Start one with only its entry. */
typedef struct {
    Dwarf_Die *entry;
    ptrdiff_t offset;
    Dwarf_Addr base;
    Instruction *next, *end;
} Covered;

static Instruction *covered_next(const FrameFinder *finder, Covered *walk)
{
    while (walk->next == walk->end) {
        Dwarf_Addr start, end;
        walk->offset = dwarf_ranges(walk->entry, walk->offset, &walk->base, &start, &end);
        if (walk->offset <= 0)
            return NULL;
        /* A linker moves the code that it drops to address 0, or to 1 in a list of ranges. */
        if (start > 1 && start < end) {
            walk->next = first_from(&finder->ran, start);
            walk->end = first_from(&finder->ran, end);
        }
    }
    return walk->next++;
}

static const char *string_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
}

static Dwarf_Word number_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), &number) == 0 ? number : 0;
}

/* The frame of an inlined call, in the function that holds it. */
static uint32_t call_frame(FrameFinder *finder, Dwarf_Die *call, Instruction outer)
{
    Dwarf_Files *files = NULL;
    const char *file =
        dwarf_getsrcfiles(finder->unit, &files, NULL) == 0
            ? dwarf_filesrc(files, number_attribute(call, DW_AT_call_file), NULL, NULL)
            : NULL;
    return frame_number(finder, (InlineFrame){outer.function - 1, file_index(finder, file),
                                              (uint32_t)number_attribute(call, DW_AT_call_line),
                                              outer.caller});
}

/* Gives a function, or an inlined call of one, the instructions that ran in it. Returns what it
 * gave them, with no function if there are none. */
static Instruction claim(FrameFinder *finder, Dwarf_Die *entry, Instruction outer)
{
    Covered walk = {.entry = entry};
    Instruction *instruction = covered_next(finder, &walk);
    if (!instruction)
        return (Instruction){0};
    const char *name = string_attribute(entry, DW_AT_linkage_name);
    Instruction inner = {
        .function = name_index(finder, name ? name : string_attribute(entry, DW_AT_name)) + 1,
        .caller = outer.function ? call_frame(finder, entry, outer) : 0};
    for (; instruction; instruction = covered_next(finder, &walk)) {
        instruction->function = inner.function;
        instruction->caller = inner.caller;
    }
    return inner;
}

/* Types are most of the debug information. Code is described inside one only by rustc, and by GCC
 * for a type that is local to a function, as a lambda's is. */
static bool may_hold_code(int tag, bool searches_types)
{
    return searches_types || tag == DW_TAG_subprogram || tag == DW_TAG_namespace ||
           tag == DW_TAG_module;
}

/* A function that did not run is searched all the same, since a lambda in it may have. */
static void walk_children(FrameFinder *finder, Dwarf_Die *parent, Instruction outer,
                          bool searches_types, int depth)
{
    Dwarf_Die entry;
    for (int status = dwarf_child(parent, &entry); status == 0 && depth < DEEPEST_ENTRY;
         status = dwarf_siblingof(&entry, &entry)) {
        int tag = dwarf_tag(&entry);
        Instruction inner = outer;
        if (tag == DW_TAG_subprogram)
            inner = claim(finder, &entry, (Instruction){0});
        else if (tag == DW_TAG_inlined_subroutine && outer.function)
            inner = claim(finder, &entry, outer);
        if (tag == DW_TAG_inlined_subroutine ? inner.function : may_hold_code(tag, searches_types))
            walk_children(finder, &entry, inner, searches_types || tag == DW_TAG_subprogram,
                          depth + 1);
    }
}

/* With -gsplit-dwarf, `contents` is in another file than the unit. Else the two are the same. */
static void read_unit(FrameFinder *finder, Dwarf_Die *unit, Dwarf_Die *contents)
{
    Covered walk = {.entry = unit};
    Instruction *instruction = covered_next(finder, &walk);
    if (!instruction)
        return;
    finder->unit = unit;
    finder->folder = string_attribute(unit, DW_AT_comp_dir);
    finder->files = (Table){.scope = scope_child(finder->scope)};
    walk_children(finder, contents, (Instruction){0}, dwarf_srclang(contents) == DW_LANG_Rust, 0);
    for (; instruction; instruction = covered_next(finder, &walk)) {
        Dwarf_Line *row = dwarf_getsrc_die(unit, instruction->address);
        int line = 0;
        if (!row || dwarf_lineno(row, &line) != 0)
            continue;
        uint32_t function =
            instruction->function ? instruction->function - 1 : name_index(finder, NULL);
        instruction->frame = frame_number(
            finder, (InlineFrame){function, file_index(finder, dwarf_linesrc(row, NULL, NULL)),
                                  (uint32_t)line, instruction->caller});
    }
    scope_free(finder->files.scope);
}

/* Only the units in which something ran are read past their first entry. */
static void read_units(FrameFinder *finder, Dwarf *dwarf)
{
    Dwarf_Die unit;
    uint8_t type = 0;
    for (Dwarf_CU *at = NULL; dwarf_get_units(dwarf, at, &at, NULL, &type, &unit, NULL) == 0;) {
        Dwarf_Die split = {0};
        if (type == DW_UT_compile)
            read_unit(finder, &unit, &unit);
        else if (type == DW_UT_skeleton && covered_next(finder, &(Covered){.entry = &unit}) &&
                 dwarf_cu_info(at, NULL, NULL, NULL, &split, NULL, NULL, NULL) == 0)
            read_unit(finder, &unit, split.addr ? &split : &unit);
    }
}

static void add_binary(FrameFinder *finder, const char *path)
{
    Scope *scratch = scope_child(finder->scope);
    Dwarf *dwarf = debug_file_open(scratch, path);
    if (dwarf)
        read_units(finder, dwarf);
    scope_free(scratch);
    FramedBinary binary = {.path = string_copy(finder->scope, path)};
    uint32_t last = 0;
    for (size_t i = 0; i < finder->ran.count; i++) {
        const Instruction *instruction = &finder->ran.items[i];
        if (instruction->frame != last)
            VEC_PUSH(finder->scope, binary.spans,
                     (FrameSpan){instruction->address, last = instruction->frame});
    }
    if (binary.spans.count)
        VEC_PUSH(finder->scope, finder->found.binaries, binary);
}

/* Unpacking the C library's debug information would take longer than all the rest, for lines that
 * nobody edits. */
static bool is_the_systems(const char *path)
{
    static const char *const folders[] = {"/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/",
                                          "/usr/libexec/"};
    for (size_t i = 0; i < LENGTH_OF(folders); i++)
        if (string_starts(path, folders[i]))
            return true;
    return false;
}

static int instruction_order(const void *left, const void *right)
{
    return ORDER(((const Instruction *)left)->address, ((const Instruction *)right)->address);
}

typedef struct {
    const char *path; /* Of the profile at hand. */
    Table binaries;   /* The Instructions of each, by its path. */
    Table seen;       /* Hashes of rows. Most are the same in every run, and are taken once. */
} AddressSearch;

static void add_row(Scope *scratch, AddressSearch *search, const char *binary, PackedLines packed)
{
    uint64_t hash = hash_mix(hash_string(binary), hash_string(packed));
    if (table_put(&search->seen, &hash, sizeof hash)->number++)
        return;
    Slot *slot = table_put_string(&search->binaries, binary);
    if (!slot->value)
        slot->value = NEW(search->binaries.scope, Instructions, 1);
    LineCosts addresses = lines_unpack(scratch, packed);
    for (size_t i = 0; i < addresses.count; i++)
        VEC_PUSH(search->binaries.scope, *(Instructions *)slot->value,
                 (Instruction){.address = addresses.items[i].line});
}

static void read_addresses(Scope *scratch, void *context)
{
    AddressSearch *search = context;
    const Profile *profile = read_profiles(scratch, source_open(scratch, search->path),
                                           (ReadOptions){.keeps_addresses = true})
                                 .items[0];
    char *packed = RESERVE(scratch, char, profile->addresses.bytes.count + 1);
    for (size_t i = 0; profile->addresses.bytes.count && i < profile->rows.count; i++) {
        const char *binary = profile->symbols.items[profile->rows.items[i].symbol].object;
        if (!binary || *binary != '/' || is_the_systems(binary))
            continue;
        *line_store_copy(&profile->addresses, i, packed) = '\0';
        add_row(scratch, search, binary, packed);
    }
}

InlineFrames frames_find(Scope *scope, const Strings *profiles)
{
    Table empty = {.scope = scope_child(scope)};
    AddressSearch search = {.binaries = empty, .seen = empty};
    for (size_t i = 0; i < profiles->count; i++) {
        Scope *scratch = scope_child(scope);
        search.path = profiles->items[i];
        /* What is wrong with a profile is said when it is compared, and loses no runs here. */
        if (!scope_try(scratch, read_addresses, &search) && scope_ran_out(scratch))
            scope_need(scope, NULL);
        scope_free(scratch);
    }
    FrameFinder finder = {scope, .names.scope = scope, .frames = empty};
    for (const Slot *slot = table_first(&search.binaries); slot; slot = table_next(slot)) {
        finder.ran = *(const Instructions *)slot->value;
        VEC_SORT_MERGE(finder.ran, instruction_order, NULL);
        if (finder.ran.count)
            add_binary(&finder, slot->key);
    }
    scope_free(empty.scope);
    return finder.found;
}

#else

InlineFrames frames_find(Scope *scope, const Strings *profiles)
{
    (void)scope;
    (void)profiles;
    return (InlineFrames){0};
}

#endif
