#include "pair/respelling.h"

Respelling respelling_new(Scope *scope)
{
    return (Respelling){synonyms_new(scope), {{.scope = scope}, {.scope = scope}}};
}

static bool respell(Respelling *respelling, Side side, const char *name)
{
    text_clear(&respelling->spellings[side]);
    return synonyms_respell(respelling->synonyms, name, &respelling->spellings[side]);
}

void respelling_give_key(Respelling *respelling, const char *name, Keys *keys)
{
    if (respell(respelling, BASE, name))
        keys_add(keys, hash_string(respelling->spellings[BASE].data));
}

bool respelling_joins(Respelling *respelling, const char *base, const char *candidate)
{
    return base != candidate && respell(respelling, BASE, base) &&
           respell(respelling, CANDIDATE, candidate) &&
           string_equal(respelling->spellings[BASE].data, respelling->spellings[CANDIDATE].data);
}
