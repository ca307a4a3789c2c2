/* DHAT's heap profiles, which lie beside callgrind's in benchmark folders. They are recognised so
 * that a suite passes over them, and are not read. */
#include "read/format.h"

static bool dhat_recognises(const Source *source)
{
    return string_starts(source->next, "{\"dhatFileVersion\"");
}

static Sniff dhat_sniff(Source *source)
{
    (void)source;
    return (Sniff){.content = CONTENT_OTHER_TOOL};
}

static Profiles dhat_refuse(Scope *scope, Source *source, ReadOptions options)
{
    (void)options;
    scope_fail_at(scope, source->path, 1,
                  "this is a heap profile of DHAT's; give one of callgrind or cachegrind");
}

const InputFormat dhat_format = {dhat_recognises, dhat_sniff, .read = dhat_refuse};
