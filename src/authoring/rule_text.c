#include "authoring/rule_text.h"

#include "base/table.h"
#include "base/unicode.h"

enum { NAME_BYTES = 48 };

bool rule_text_is_plain(Scope *scope, const char *text)
{
    return *text && *text != ' ' && !string_ends(text, " ") &&
           string_equal(unicode_printable(scope, text), text);
}

void rule_text_line(Text *out, const char *keyword, const char *value)
{
    text_addf(out, "    %-8s %s\n", keyword, unicode_printable(out->scope, value));
}

void rule_text_pattern(Text *out, const char *keyword, const char *name)
{
    if (rule_text_is_plain(out->scope, name)) {
        rule_text_line(out, keyword, name);
        return;
    }
    text_addf(out, "    %s-regex ^", keyword);
    for (const char *at = name; *at; at++)
        text_addf(out, char_is_lower(*at) || char_is_upper(*at) ? "%c" : "\\x%02x",
                  (unsigned char)*at);
    text_add(out, "$\n");
}

void rule_text_glob(Text *out, const char *keyword, const char *text)
{
    bool is_plain = rule_text_is_plain(out->scope, text);
    Text glob = {.scope = out->scope};
    for (const char *at = text; *at; at++) {
        text_add(&glob, strchr("*?[\\", *at) ? "\\" : "");
        text_add_bytes(&glob, is_plain || (*at > ' ' && *at < 0x7f) ? at : "?", 1);
    }
    rule_text_line(out, keyword, text_string(&glob));
}

const char *rule_text_name(Scope *scope, const char *prefix, const char *words, const char *salt)
{
    Text name = {.scope = scope};
    text_addf(&name, "%s-", prefix);
    for (const char *at = words; *at && name.length < NAME_BYTES; at++) {
        bool is_kept = char_is_lower(*at) || char_is_upper(*at) || char_is_digit(*at) || *at == '_';
        if (is_kept || name.data[name.length - 1] != '-')
            text_add_bytes(&name, is_kept ? at : "-", 1);
    }
    text_addf(&name, "%s%08x", name.data[name.length - 1] == '-' ? "" : "-",
              (unsigned)hash_mix(hash_string(words), hash_string(salt)));
    return name.data;
}
