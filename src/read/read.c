#include <stdlib.h>

#include "read/format.h"

/* The first row that recognises an input reads it. The last takes any text. */
#define INPUT_FORMATS(ROW)                                                                         \
    ROW(callgrind_format)                                                                          \
    ROW(dhat_format)                                                                               \
    ROW(annotate_format)

#define DECLARATION(format) extern const InputFormat format;
#define ADDRESS(format) &(format),
INPUT_FORMATS(DECLARATION)
static const InputFormat *const formats[] = {INPUT_FORMATS(ADDRESS)};

/* NULL if the input is empty. */
static const InputFormat *format_of(Source *source)
{
    source->checks_what_it_uses = true;
    if (!source_fill(source))
        return NULL;
    for (size_t i = 0; i < LENGTH_OF(formats); i++)
        if (formats[i]->recognises(source))
            return formats[i];
    abort(); /* The last takes any text. */
}

Profiles read_profiles(Scope *scope, Source *source, ReadOptions options)
{
    const InputFormat *format = format_of(source);
    if (!format)
        source_fail(source, "the input is empty; check that the run wrote its profile");
    return format->read(scope, source, options);
}

Sniff read_sniff(Source *source)
{
    source->may_need_only_start = true;
    const InputFormat *format = format_of(source);
    return format ? format->sniff(source) : (Sniff){.content = CONTENT_EMPTY};
}

Excerpts read_report_places(Scope *scope, Source *source)
{
    const InputFormat *format = format_of(source);
    return format && format->find_reports ? format->find_reports(scope, source) : (Excerpts){0};
}
