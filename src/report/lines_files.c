#include "report/lines_files.h"

#include "report/roles.h"

static void add_function(LibraryFiles *files, const Function *function)
{
    Ledger *ledger = files->ledger;
    for (size_t i = 0; i < function->row_count; i++) {
        const char *file = function->rows[i].file;
        if (!table_get(&files->own, (const void *)&file, sizeof file))
            table_put(&files->own, (const void *)&file, sizeof file)->number =
                !string_equal(file, UNKNOWN_FILE) &&
                !finder_is_header(ledger_finder(ledger), &ledger->rules->of[RULE_LIBRARY], file);
        files->has_own_lines =
            files->has_own_lines ||
            (function->rows[i].lines && *function->rows[i].lines && !file_is_library(files, file));
    }
}

LibraryFiles library_files_of(Ledger *ledger)
{
    LibraryFiles files = {ledger, .own.scope = ledger->scope};
    Scope *scratch = scope_child(ledger->scope);
    Role *roles = NEW(scratch, Role, ledger->pairing->groups.count);
    roles_mark_libraries(ledger, roles);
    for (size_t i = 0; i < ledger->pairing->groups.count; i++) {
        const Group *group = &ledger->pairing->groups.items[i];
        for (size_t j = 0; roles[i].kind == ROLE_OWN && j < group->member_count; j++)
            add_function(&files, group->members[j]);
    }
    scope_free(scratch);
    return files;
}

bool file_is_library(const LibraryFiles *files, const char *file)
{
    const Slot *slot = table_get(&files->own, (const void *)&file, sizeof file);
    return !slot || !slot->number;
}
