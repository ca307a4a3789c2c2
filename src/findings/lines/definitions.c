/* A macro or a constant has no instructions of its own. If a patch changes one, it has edited each
 * function that names it. Only a checkout has the text of those. */
#include "findings/lines/profiled.h"

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (char_is_identifier(text[length]))
        length++;
    return length;
}

/* Where the name starts, if the line defines a macro; else NULL. */
static const char *macro_name(const char *text)
{
    if (*text++ != '#')
        return NULL;
    text += strspn(text, " \t");
    return string_starts(text, "define")
               ? text + strlen("define") + strspn(text + strlen("define"), " \t")
               : NULL;
}

/* The same for a constant, which is known by its capitals: any other name may be a local one. */
static const char *constant_name(const char *text)
{
    if (!strstr(text, "const") && !strstr(text, "static"))
        return NULL;
    const char *end = text + strcspn(text, "=:[(");
    if (!*end || *end == '(' || string_starts(end, "::"))
        return NULL;
    while (end > text && end[-1] == ' ')
        end--;
    const char *name = end;
    for (; name > text && char_is_identifier(name[-1]); name--)
        if (char_is_lower(name[-1]))
            return NULL;
    return name;
}

/* The name of what a line defines, or of the macro that it continues; else NULL. */
static const char *name_defined(Sources *files, const ProfiledFile *file, int64_t line)
{
    const char *text = sources_text(files, file->name, CANDIDATE, line);
    const char *first = text;
    for (const char *above; --line && (above = sources_text(files, file->name, CANDIDATE, line)) &&
                            string_ends(above, "\\");)
        first = above;
    return macro_name(first) ? macro_name(first) : constant_name(text);
}

static void add_definitions(Sources *files, const ProfiledFile *file, Table *definitions)
{
    const PatchFile *patched = file->patched[CANDIDATE];
    for (size_t i = 0; i < patched->lines[CANDIDATE].count; i++) {
        const PatchLine *line = &patched->lines[CANDIDATE].items[i];
        if (!patch_change(patched, CANDIDATE, line->line) || text_is_brace(line->text))
            continue;
        const char *name = name_defined(files, file, line->line);
        Slot *slot =
            name && word_length(name) ? table_put(definitions, name, word_length(name)) : NULL;
        if (slot && !slot->value) {
            slot->value = (void *)file->name;
            slot->number = (size_t)line->line;
        }
    }
}

Table definitions_changed(Scope *scope, Sources *files)
{
    Table definitions = {.scope = scope};
    for (const Slot *slot = table_first(&files->files); slot; slot = table_next(slot))
        if (files->checkout.folder && ((const ProfiledFile *)slot->value)->patched[CANDIDATE])
            add_definitions(files, slot->value, &definitions);
    return definitions;
}

const Slot *definition_used(Sources *files, const Table *definitions, SourcePlace place)
{
    const char *text =
        table_count(definitions) ? sources_text(files, place.file, CANDIDATE, place.line) : NULL;
    while (text && *text) {
        size_t length = word_length(text);
        const Slot *slot = length ? table_get(definitions, text, length) : NULL;
        if (slot)
            return slot;
        text += length ? length : 1;
    }
    return NULL;
}
