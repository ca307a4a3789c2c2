#include "texts.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *as_file(Scope *scope, Side side, const char *text)
{
    static int files[SIDES];
    if (!files[side])
        files[side] = memfd_create("side", 0);
    if (ftruncate(files[side], 0) != 0 || pwrite(files[side], text, strlen(text), 0) < 0)
        abort();
    return string_format(scope, "/proc/self/fd/%d", files[side]);
}

const Result *texts_compare(Scope *scope, const Settings *settings, const char *base,
                            const char *candidate)
{
    Request request = {.id = "input", .report = candidate ? NULL : base};
    if (candidate) {
        VEC_PUSH(scope, request.sides[BASE], as_file(scope, BASE, base));
        VEC_PUSH(scope, request.sides[CANDIDATE], as_file(scope, CANDIDATE, candidate));
    }
    return comparison_try(scope, (Comparison){settings, .request = &request});
}
