#include "record/output.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { PIPE_BYTES = 65536, SHOWN_LINES = 12 };

#define UNREAD_DWARF "### unhandled dwarf2 abbrev form code"

static void run_output_close(void *resource)
{
    const RunOutput *output = resource;
    close(output->reader);
    close(output->writer);
}

RunOutput *run_output_open(Scope *scope)
{
    RunOutput *output = NEW(scope, RunOutput, 1);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        scope_fail(scope, "cannot start a run: %s", strerror(errno));
    *output = (RunOutput){ends[0], .writer = ends[1]};
    scope_defer(scope, run_output_close, output);
    fcntl(output->reader, F_SETFL, O_NONBLOCK);
    return output;
}

void run_output_take(RunOutput *output)
{
    char bytes[OUTPUT_KEPT_BYTES + PIPE_BYTES];
    ssize_t added = read(output->reader, bytes + output->length, PIPE_BYTES);
    if (added <= 0)
        return;
    memcpy(bytes, output->tail, output->length);
    size_t length = output->length + (size_t)added;
    if (memmem(bytes, length, UNREAD_DWARF, strlen(UNREAD_DWARF)))
        output->has_unread_dwarf = true;
    output->length = length < OUTPUT_KEPT_BYTES ? length : OUTPUT_KEPT_BYTES;
    memcpy(output->tail, bytes + length - output->length, output->length);
}

Strings run_output_last_lines(Scope *scope, const RunOutput *output)
{
    char *tail = string_slice(scope, output->tail, output->length);
    Strings lines = {0};
    for (char *at = tail; at < tail + output->length; at += strlen(at) + 1) {
        at[strcspn(at, "\n")] = '\0';
        /* The slashes that evened out the program's path would bury its message. */
        char *slashes = strstr(at, "///");
        if (slashes)
            VEC_PUSH(scope, lines,
                     string_format(scope, "%.*s/%s", (int)(slashes - at), at,
                                   slashes + strspn(slashes, "/")));
        else if (*at)
            VEC_PUSH(scope, lines, at);
    }
    size_t shown = lines.count < SHOWN_LINES ? lines.count : SHOWN_LINES;
    return shown ? (Strings){lines.items + lines.count - shown, shown, shown} : lines;
}
