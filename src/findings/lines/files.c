#include "findings/lines/files.h"

#include "findings/roles.h"

enum { FILE_UNSEEN, FILE_HEADER, FILE_OF_LIBRARY, FILE_OWN };

/* A file that no rule names is a library's until one of the program's functions is seen in it. */
static Slot *file_slot(LibraryFiles *files, const char *file)
{
    Ledger *ledger = files->ledger;
    Slot *slot = table_put(&files->kinds, (const void *)&file, sizeof file);
    if (slot->number == FILE_UNSEEN)
        slot->number =
            string_equal(file, UNKNOWN_FILE) ||
                    finder_is_header(ledger_finder(ledger), &ledger->rules->of[RULE_LIBRARY], file)
                ? FILE_HEADER
                : FILE_OF_LIBRARY;
    return slot;
}

/* Whether the group has lines outside the libraries' headers. If it is the program's, so are their
 * files. */
static bool note_group(LibraryFiles *files, const Group *group, bool is_own)
{
    bool has_lines = false;
    for (size_t i = 0; i < group->member_count; i++) {
        for (size_t j = 0; j < group->members[i]->row_count; j++) {
            const FunctionRow *row = &group->members[i]->rows[j];
            Slot *slot = row->lines && *row->lines ? file_slot(files, row->file) : NULL;
            if (!slot || slot->number == FILE_HEADER)
                continue;
            has_lines = true;
            slot->number = is_own ? FILE_OWN : slot->number;
        }
    }
    return has_lines;
}

LibraryFiles library_files_of(Ledger *ledger)
{
    LibraryFiles files = {ledger, .kinds.scope = ledger->scope};
    Scope *scratch = scope_child(ledger->scope);
    size_t count = ledger->pairing->groups.count;
    bool *has_lines = NEW(scratch, bool, count);
    for (size_t i = 0; i < count; i++)
        has_lines[i] = note_group(&files, ledger->accounts[i].group, false);
    Role *roles = NEW(scratch, Role, count);
    roles_mark_libraries(ledger, has_lines, roles);
    for (size_t i = 0; i < count; i++)
        if (has_lines[i] && roles[i].kind == ROLE_OWN)
            files.has_own_lines |= note_group(&files, ledger->accounts[i].group, true);
    scope_free(scratch);
    return files;
}

bool file_is_library(const LibraryFiles *files, const char *file)
{
    const Slot *slot = table_get(&files->kinds, (const void *)&file, sizeof file);
    return !slot || slot->number != FILE_OWN;
}
