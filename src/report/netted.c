#include "report/netted.h"

#include "base/unicode.h"
#include "names/name.h"
#include "report/headlines.h"
#include "report/verdict.h"

enum { RENAME_COLUMNS = 100 };

Renamings renames_worth_showing(Scope *scope, const Result *result)
{
    Renamings renamings = renamings_of(scope, result);
    size_t kept = 0;
    for (size_t i = 0; i < renamings.count; i++) {
        const Renaming *renaming = &renamings.items[i];
        bool is_small = !result->base_total.value || amount_is_negligible(result, renaming->amount);
        if (!(is_small && name_is_address(renaming->entries.items[0]->key)))
            renamings.items[kept++] = *renaming;
    }
    renamings.count = kept;
    return renamings;
}

const char *renames_remark(Scope *scope, int64_t amount)
{
    return amount ? string_format(scope, "%s changed name only", COUNT(amount))
                  : "only names changed";
}

const char *rename_title(Scope *scope, const char *title)
{
    return unicode_fit(scope, unicode_printable(scope, title), RENAME_COLUMNS);
}

const char *rename_members(Scope *scope, const Renaming *renaming, size_t most)
{
    if (renaming->entries.count == 1 &&
        strstr(renaming->title, name_parse(scope, renaming->entries.items[0]->key)->leaf))
        return "";
    size_t shown = renaming->entries.count > most + 1 ? most : renaming->entries.count;
    Text members = {.scope = scope};
    for (size_t i = 0; i < shown; i++) {
        const Entry *entry = renaming->entries.items[i];
        const Name *name = name_parse(scope, entry->key);
        bool shows_owner =
            name->is_malformed || (*name->type && !strstr(renaming->title, name->type));
        text_separate(&members, ", ");
        text_add(&members, shows_owner ? name_short(scope, entry->key) : name->leaf);
        if (entry->renamed)
            text_addf(&members, " %s", COUNT(entry->renamed));
    }
    if (shown < renaming->entries.count)
        text_addf(&members, " and %s more", COUNT(renaming->entries.count - shown));
    return text_string(&members);
}

MovedWork moved_work_of(Scope *scope, const Result *result, bool keeps_crumbs)
{
    Entries all = inlinings_of(scope, result);
    MovedWork work = {0};
    for (size_t i = 0; i < all.count; i++) {
        const Entry *entry = all.items[i];
        work.amount += entry->renamed;
        if (!entry->real &&
            (keeps_crumbs || !amount_is_crumb(entry->renamed, all.items[0]->renamed)))
            VEC_PUSH(scope, work.entries, entry);
    }
    return work;
}

Entries entries_under_findings(Scope *scope, const Result *result)
{
    bool *is_shown = NEW(scope, bool, result->entries.count + 1);
    for (size_t i = 0; i < result->findings.count; i++) {
        const Finding *finding = &result->findings.items[i];
        if (finding->entry && finding->real)
            is_shown[finding->entry - result->entries.items] = true;
    }
    Entries entries = {0};
    for (size_t i = 0; i < result->entries.count; i++)
        if (result->entries.items[i].real && !is_shown[i])
            VEC_PUSH(scope, entries, &result->entries.items[i]);
    return entries;
}
