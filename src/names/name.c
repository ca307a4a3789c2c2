#include "names/name.h"

#include "names/brackets.h"

/* Types such as <<T as A>::f::Inner as B> nest; past this depth one is kept as it is spelled. */
enum { SELF_TYPE_DEPTH = 8 };

typedef struct {
    const char *text; /* Not terminated. */
    size_t length;
    bool has_arguments;
} Segment;

typedef struct {
    Scope *scope;
    VEC(Segment) path;
    size_t type_end; /* How many segments name the type, when the syntax says so. */
    const char *trait;
    Text generics;
    Text signature;
    bool is_v0;
    bool is_malformed;
} Parser;

static void parse_path(Parser *parser, const char *start, const char *end, int depth);

static Parser parser_new(Scope *scope)
{
    /* Enough for most names, so that nothing has to grow. */
    enum { SEGMENTS = 16, BYTES = 256 };
    return (Parser){scope,
                    {RESERVE(scope, Segment, SEGMENTS), 0, SEGMENTS},
                    .trait = "",
                    .generics = {scope, RESERVE(scope, char, BYTES), 0, BYTES},
                    .signature = {scope, RESERVE(scope, char, BYTES), 0, BYTES}};
}

static void parser_restart(Parser *parser)
{
    parser->path.count = parser->type_end = 0;
    parser->trait = "";
    parser->is_v0 = false;
    text_clear(&parser->generics);
    text_clear(&parser->signature);
}

static inline bool span_starts(const char *start, const char *end, const char *prefix)
{
    return (size_t)(end - start) >= strlen(prefix) && *start == *prefix &&
           memcmp(start, prefix, strlen(prefix)) == 0;
}

static void add_without_spaces(Text *text, const char *start, const char *end)
{
    while (start < end) {
        const char *space = memchr(start, ' ', (size_t)(end - start));
        text_add_bytes(text, start, (size_t)((space ? space : end) - start));
        start = space ? space + 1 : end;
    }
}

static void add_segment(Parser *parser, const char *start, const char *end)
{
    VEC_PUSH(parser->scope, parser->path, (Segment){start, (size_t)(end - start), false});
}

/* Some segments as a path, and then the trait unless that is "". */
static const char *join_path(Scope *scope, const Parser *parser, size_t from, size_t to,
                             const char *trait)
{
    if (from == to)
        return "";
    size_t bytes = *trait ? sizeof " as " + strlen(trait) : 0;
    for (size_t i = from; i < to; i++)
        bytes += parser->path.items[i].length + strlen("::");
    char *text = RESERVE(scope, char, bytes);
    char *end = text;
    for (size_t i = from; i < to; i++) {
        end = end > text ? stpcpy(end, "::") : end;
        end = mempcpy(end, parser->path.items[i].text, parser->path.items[i].length);
    }
    *end = '\0';
    if (*trait)
        stpcpy(stpcpy(end, " as "), trait);
    return text;
}

/* What stands for a type that has no path: a slice, a tuple or a function pointer. Else NULL. */
static const char *pathless_type(const char *start, const char *end)
{
    static const char *const types[][2] = {{"[", "[]"},    {"(", "()"},       {"fn(", "fn"},
                                           {"for<", "fn"}, {"unsafe ", "fn"}, {"extern ", "fn"}};
    for (size_t i = 0; i < LENGTH_OF(types); i++)
        if (span_starts(start, end, types[i][0]))
            return types[i][1];
    return NULL;
}

static void parse_self_type(Parser *parser, const char *start, const char *end, int depth)
{
    static const char *const wrappers[] = {"&", "*const ", "*mut ", "mut ", "dyn "};
    for (size_t i = 0; i < LENGTH_OF(wrappers); i++)
        while (span_starts(start, end, wrappers[i]))
            start += strlen(wrappers[i]);
    const char *pathless = pathless_type(start, end);
    if (pathless) {
        VEC_PUSH(parser->scope, parser->path, (Segment){pathless, strlen(pathless), true});
        add_without_spaces(&parser->generics, start, end);
    } else if (depth < SELF_TYPE_DEPTH) {
        parse_path(parser, start, end, depth + 1);
    } else {
        add_segment(parser, start, end);
    }
    parser->type_end = parser->path.count;
}

static void parse_trait(Parser *parser, const char *start, const char *end)
{
    Parser inner = parser_new(parser->scope);
    const char *arguments = brackets_find(start, end, "<");
    parse_path(&inner, start, arguments ? arguments : end, SELF_TYPE_DEPTH);
    parser->trait = join_path(parser->scope, &inner, 0, inner.path.count, "");
    if (arguments)
        add_without_spaces(&parser->generics, arguments, end);
}

/* The inside of <T>, <T as Trait>, <impl T> or <impl Trait for T>. The module in front of an impl
 * block is dropped, since only one of the two manglings has it. */
static void parse_qualifier(Parser *parser, const char *start, const char *end, int depth)
{
    bool is_impl = span_starts(start, end, "impl ");
    const char *keyword = is_impl ? " for " : " as ";
    start += is_impl ? strlen("impl ") : 0;
    const char *middle = brackets_find(start, end, keyword);
    const char *after = middle ? middle + strlen(keyword) : end;
    parser->path.count = 0;
    parser->is_v0 |= !is_impl && !middle;
    if (!middle) {
        parse_self_type(parser, start, end, depth);
    } else if (is_impl) {
        parse_self_type(parser, after, end, depth);
        parse_trait(parser, start, middle);
    } else {
        parse_self_type(parser, start, middle, depth);
        parse_trait(parser, after, end);
    }
}

/* Template arguments may follow with no space, as in operator==<T>. */
static const char *skip_operator(const char *start, const char *end)
{
    const char *at = start + strlen("operator");
    if (span_starts(at, end, "()") || span_starts(at, end, "[]"))
        return at + 2;
    bool is_conversion = at < end && *at == ' ';
    while (at < end &&
           (is_conversion ? *at != '('
                          : strchr("+-*/%^&|~!=<>,", *at) && brackets_step(start, at) <= 0))
        at++;
    return at;
}

/* {{closure}}, {closure#0} and {lambda(int)#1}. */
static void parse_anonymous(Parser *parser, const char *start, const char *end)
{
    const char *word = start;
    while (word < end && *word == '{')
        word++;
    const char *rest = word;
    while (rest < end && char_is_identifier(*rest))
        rest++;
    size_t length = (size_t)(rest - word) + strlen("{}");
    char *text = RESERVE(parser->scope, char, length);
    text[0] = '{';
    *(char *)mempcpy(text + 1, word, (size_t)(rest - word)) = '}';
    VEC_PUSH(parser->scope, parser->path, (Segment){text, length, false});
    if (word == start + 1) {
        add_without_spaces(&parser->signature, rest, end);
        parser->is_v0 |= span_starts(word, end, "closure") || span_starts(word, end, "shim");
    }
}

/* Reads a group that opens a segment, and returns its end. */
static const char *parse_leading_group(Parser *parser, const char *at, const char *end, int depth,
                                       bool is_first)
{
    const char *after = brackets_skip(at, at, end);
    if (*at == '{') {
        parse_anonymous(parser, at, after);
    } else if (*at != '<') {
        if (!span_starts(at, end, "(anonymous namespace)"))
            add_segment(parser, at, after);
    } else if (!is_first && !span_starts(at, end, "<impl ")) {
        add_without_spaces(&parser->generics, at, after);
        parser->is_v0 = true;
    } else if (span_starts(after, end, "::")) {
        parse_qualifier(parser, at + 1, after - 1, depth);
    } else {
        add_segment(parser, at, after); /* An opaque name, such as <all-functions>. */
    }
    return after;
}

/* Reads the word that opens a segment, and returns its end. */
static const char *parse_word(Parser *parser, const char *start, const char *end)
{
    const char *at = start;
    if (span_starts(at, end, "operator") && !char_is_identifier(at[strlen("operator")]))
        at = skip_operator(at, end);
    else
        while (at < end && (char_is_identifier(*at) ||
                            (!span_starts(at, end, "::") && !strchr(" <>()[]{}", *at))))
            at++;
    parser->is_malformed |= at == start;
    add_segment(parser, start, at);
    return at;
}

/* Reads arguments, parameters, ABI tags and qualifiers, up to a "::" or a space between words. */
static const char *parse_trailers(Parser *parser, const char *at, const char *end)
{
    while (at < end && !span_starts(at, end, "::")) {
        const char *after = brackets_skip(at, at, end);
        if (span_starts(at, end, " const") || span_starts(at, end, " volatile")) {
            after = at + (at[1] == 'c' ? strlen(" const") : strlen(" volatile"));
            if (after < end && char_is_identifier(*after))
                break;
            add_without_spaces(&parser->signature, at, after);
        } else if (*at == ' ' && !(at + 1 < end && strchr("&<[", at[1]))) {
            break;
        } else if (*at == '<' || *at == '(') {
            add_without_spaces(*at == '<' ? &parser->generics : &parser->signature, at, after);
            if (parser->path.count)
                parser->path.items[parser->path.count - 1].has_arguments |= *at == '<';
        } else if (brackets_step(at, at) < 0) {
            parser->is_malformed = true;
        }
        at = after;
    }
    return at;
}

static void parse_path(Parser *parser, const char *start, const char *end, int depth)
{
    for (const char *at = start; at < end;) {
        at = !char_is_identifier(*at) && strchr("<({[", *at)
                 ? parse_leading_group(parser, at, end, depth, at == start)
                 : parse_word(parser, at, end);
        at = parse_trailers(parser, at, end);
        if (at < end && *at == ' ') {
            at++;
            if (depth == 0) /* All so far was a C++ return type. */
                parser_restart(parser);
        } else if (at < end) {
            at += strlen("::");
        }
    }
}

/* The end of the function in a name such as "Cart.total cart.py:41", else the end of the text. */
static const char *skip_to_location(const char *text)
{
    const char *space = strrchr(text, ' ');
    return space && char_is_digit(text[strlen(text) - 1]) && name_has_line(space)
               ? space
               : text + strlen(text);
}

/* Go, Python and Ruby join a path with dots: example.org/app/scan.(*Reader).ParseLine. */
static bool is_dotted(const char *text, const char *end)
{
    const char *dot =
        memchr(text, '.', (size_t)(end - text)) ? brackets_find(text, end, ".") : NULL;
    return dot && dot > text && !char_is_digit(dot[1]) && !brackets_find(text, end, "::") &&
           !brackets_find(text, end, " ");
}

/* Swift puts words around a dotted path, as in "static Shop.Cart.total() throws -> Swift.Int" and
 * "Shop.Cart.count.getter : Swift.Int". The path, or NULL. A closure's is that of its function. */
static const char *find_swift_path(const char *text, const char **path_end)
{
    if (!strstr(text, " -> ") && !strstr(text, " : "))
        return NULL;
    const char *end = text + strlen(text);
    const char *path = NULL;
    for (const char *word = text, *stop; (stop = brackets_find(word, end, " ")); word = stop + 1) {
        bool has_type = string_starts(stop, " -> ") || string_starts(stop, " throws ") ||
                        string_starts(stop, " async ") || (!path && string_starts(stop, " : "));
        if (has_type && is_dotted(word, stop)) {
            path = word;
            *path_end = stop;
        }
    }
    return path;
}

static bool has_dotted_path(const char *text)
{
    return is_dotted(text, skip_to_location(text)) || find_swift_path(text, &(const char *){NULL});
}

static void parse_dotted(Parser *parser, const char *start, const char *end)
{
    const char *at = start;
    for (const char *slash; (slash = brackets_find(at, end, "/"));)
        at = slash + 1;
    while (start < end) {
        const char *dot = brackets_find(at, end, ".");
        const char *stop = dot ? dot : end;
        bool is_receiver = span_starts(start, stop, "(*") && stop[-1] == ')';
        const char *word = start + (is_receiver ? strlen("(*") : 0);
        const char *arguments = memchr(word, '[', (size_t)(stop - word));
        add_segment(parser, word, arguments ? arguments : stop - is_receiver);
        if (arguments)
            add_without_spaces(&parser->generics, arguments, stop - is_receiver);
        parser->type_end = is_receiver ? parser->path.count : parser->type_end;
        at = start = dot ? dot + 1 : end;
    }
}

static void parse_swift(Parser *parser, const char *text, const char *path, const char *end)
{
    const char *last = path;
    for (const char *dot; (dot = brackets_find(last, end, "."));)
        last = dot + 1;
    const char *arguments = last + strcspn(last, "<( ");
    parse_dotted(parser, path, arguments);
    add_without_spaces(&parser->signature, text, path);
    add_without_spaces(&parser->signature, arguments, arguments + strlen(arguments));
}

static const char *text_keep(Scope *scope, const Text *text)
{
    return text->length ? string_slice(scope, text->data, text->length) : "";
}

static char first_of(const Segment *segment)
{
    return *(segment->length ? segment->text : "");
}

const Name *name_parse(Scope *scope, const char *text)
{
    Parser parser = parser_new(scope_child(scope));
    const char *end = skip_to_location(text);
    const char *swift_path = find_swift_path(text, &end);
    if (swift_path)
        parse_swift(&parser, text, swift_path, end);
    else if (is_dotted(text, end))
        parse_dotted(&parser, text, end);
    else
        parse_path(&parser, text, end, 0);
    if (!parser.path.count)
        add_segment(&parser, text, text + strlen(text));
    const Segment *path = parser.path.items;
    size_t count = parser.path.count;

    /* A closure belongs to the function in front of it. */
    size_t leaf = count - 1;
    for (size_t i = count - 1; i > 0 && i > parser.type_end; i--)
        if (first_of(&path[i]) == '{')
            leaf = i - 1;
    if (parser.type_end && parser.type_end < count)
        leaf = parser.type_end;
    bool has_type = leaf > 0 && (parser.type_end || path[leaf - 1].has_arguments ||
                                 char_is_upper(first_of(&path[leaf - 1])));

    Name *name = RESERVE(scope, Name, 1);
    *name = (Name){
        .module = join_path(scope, &parser, 0, leaf - has_type, ""),
        .type = join_path(scope, &parser, leaf - has_type, leaf, ""),
        .trait = *parser.trait ? string_copy(scope, parser.trait) : "",
        .leaf = join_path(scope, &parser, leaf, count, ""),
        .generics = text_keep(scope, &parser.generics),
        .signature = text_keep(scope, &parser.signature),
        .skeleton = join_path(scope, &parser, 0, count, parser.trait),
        .is_v0 = parser.is_v0,
        .is_malformed = parser.is_malformed,
    };
    scope_free(parser.scope);
    return name;
}

bool name_may_be_v0(const char *text)
{
    return (*text == '<' && !strstr(text, " as ")) || string_starts(text, "<<") ||
           strstr(text, "::<") || strstr(text, "::{closure") || strstr(text, "::{shim");
}

const char *name_last_part(const char *path)
{
    const char *colon = strrchr(path, ':');
    return colon ? colon + 1 : path;
}

static bool is_one_word(const char *text)
{
    return !strpbrk(text, ":(< ");
}

const char *name_short(Scope *scope, const char *text)
{
    if (has_dotted_path(text))
        return strpbrk(text, "[ ") ? text : path_base(text);
    if (is_one_word(text))
        return text;
    const Name *name = name_parse(scope, text);
    const char *owner = *name->type ? name->type : name_last_part(name->module);
    if (name->is_malformed || (!*owner && !*name->signature) || !*name->leaf)
        return text;
    if (*name->trait && !char_is_alnum(*owner))
        owner = name_last_part(name->trait);
    if (!*owner)
        return name->leaf;
    char *joined = RESERVE(scope, char, strlen(owner) + sizeof "::" + strlen(name->leaf));
    stpcpy(stpcpy(stpcpy(joined, owner), "::"), name->leaf);
    return joined;
}

const char *name_without_modules(Scope *scope, const char *text)
{
    Text out = {.scope = scope};
    for (size_t length; *text; text += length) {
        for (length = 0; char_is_identifier(text[length]);)
            length++;
        bool is_module = length && !char_is_upper(*text) && string_starts(text + length, "::") &&
                         char_is_identifier(text[length + 2]);
        length = is_module ? length + 2 : length ? length : 1;
        if (!is_module)
            text_add_bytes(&out, text, length);
    }
    return text_string(&out);
}

const char *name_root(Scope *scope, const char *text)
{
    if (is_one_word(text) || has_dotted_path(text))
        return "";
    const Name *name = name_parse(scope, text);
    const char *path = *name->module ? name->module : name->trait;
    return name->is_malformed ? "" : string_slice(scope, path, strcspn(path, ":"));
}

bool name_may_be_local(const char *text)
{
    return strstr(text, "(anonymous namespace)") || !brackets_find(text, text + strlen(text), "::");
}
