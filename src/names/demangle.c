#include "names/demangle.h"

#include <setjmp.h>

#ifdef HAVE_LIBIBERTY_DEMANGLE_H
#include <libiberty/demangle.h>
#else
#include <demangle.h>
#endif

#include "base/limits.h"
#include "base/unicode.h"

enum { MANGLED_BYTES = 8192 };

typedef struct {
    Text *out;
    jmp_buf too_large;
} DemangleSink;

/* The callbacks cannot return a stop, so this jumps out. libiberty holds heap memory only while it
 * prints a decoded Unicode identifier, so the jump waits for a piece that is ASCII. */
static void collect(const char *piece, size_t length, void *context)
{
    DemangleSink *collector = context;
    if (collector->out->length + length > LIMIT_DEMANGLED_BYTES && unicode_is_ascii(piece, length))
        longjmp(collector->too_large, 1);
    if (length)
        text_add_bytes(collector->out, piece, length);
}

/* The length of the mangled part. Legacy Rust writes "::" in a type as "..", and ends with a hash.
 */
static size_t mangled_length(const char *name)
{
    for (const char *hash = name; (hash = strstr(hash, "17h")); hash++)
        if (strspn(hash + 3, "0123456789abcdef") == 16 && hash[19] == 'E')
            return (size_t)(hash + 20 - name) + strcspn(hash + 20, ".@");
    return strcspn(name, ".@");
}

static bool demangle_symbol(const char *symbol, DemangleSink *collector)
{
    text_clear(collector->out);
    if (rust_demangle_callback(symbol, 0, collect, collector))
        return true;
    text_clear(collector->out);
    return cplus_demangle_v3_callback(symbol, DMGL_PARAMS | DMGL_ANSI, collect, collector);
}

static Demangled demangle_bounded(const char *symbol, Text *out)
{
    DemangleSink collector = {.out = out};
    if (setjmp(collector.too_large))
        return DEMANGLE_TOO_LARGE;
    return demangle_symbol(symbol, &collector) ? DEMANGLE_DONE : DEMANGLE_PLAIN;
}

/* libiberty searches a pack expansion before it prints any of it, which the bound on the output
 * cannot stop. So such a name is first tried with each expansion as a plain qualifier. */
static bool packs_explode(const char *symbol, Text *out)
{
    char probe[MANGLED_BYTES];
    bool has_pack = false;
    memcpy(probe, symbol, strlen(symbol) + 1);
    for (char *at = probe; symbol[1] == 'Z' && *at; at++) {
        if ((*at == 'D' || *at == 's') && at[1] == 'p') {
            at[1] = *at == 'D' ? 'K' : 's';
            at[0] = *at == 'D' ? 'V' : 'p';
            has_pack = true;
            at++;
        }
    }
    return has_pack && demangle_bounded(probe, out) == DEMANGLE_TOO_LARGE;
}

Demangled demangle(const char *name, Text *out)
{
    if (*name != '_')
        return DEMANGLE_PLAIN;
    if (string_starts(name, "__Z") || string_starts(name, "__R"))
        name++; /* Mach-O. */
    if (!string_starts(name, "_Z") && !string_starts(name, "_R"))
        return DEMANGLE_PLAIN;
    char symbol[MANGLED_BYTES];
    size_t length = mangled_length(name);
    if (length >= sizeof symbol)
        return DEMANGLE_PLAIN;
    memcpy(symbol, name, length);
    symbol[length] = '\0';
    Demangled outcome =
        packs_explode(symbol, out) ? DEMANGLE_TOO_LARGE : demangle_bounded(symbol, out);
    if (outcome != DEMANGLE_DONE)
        return outcome;
    /* An identifier may decode to anything. */
    if (strlen(out->data) != out->length || !unicode_is_valid(out->scope, out->data, out->length))
        return DEMANGLE_PLAIN;
    text_add(out, name + length);
    return DEMANGLE_DONE;
}
