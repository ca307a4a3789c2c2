#include "read/raw.h"

#include "base/limits.h"
#include "model/lines.h"
#include "read/ids.h"
#include "read/raw_header.h"

#define NONE UINT32_MAX

typedef struct {
    Builder builder;
    RawHeader header;
    Ids files, functions, objects;
    const char *unknown_file;

    /* Where the next cost line belongs. */
    Slot *function;
    const char *object;
    const char *home_file;
    const char *file;
    bool has_home_file; /* Some producers write fi= and never fl=. */
    uint32_t symbol;    /* These two are found when a cost needs them. */
    uint32_t row;
    VEC(uint32_t) first_rows; /* By symbol. */
    Table other_rows;
    uint32_t line;       /* What a relative position is counted from. */
    LineCost unpacked;   /* The cost of the latest line, to which the next may add. */
    uint32_t packed_row; /* Whose stretch is being written. */

    /* The call that is being described. */
    Slot *callee;
    const char *callee_file;
    const char *callee_object;
    int64_t call_count;
    bool awaits_call_cost;
    int64_t all_calls;
} Reader;

static uint32_t current_symbol(Reader *reader)
{
    if (reader->symbol != NONE)
        return reader->symbol;
    if (!reader->function)
        source_fail(reader->builder.source,
                    "a cost comes before any 'fn=' line; the start of the profile may be missing");
    const char *home = reader->has_home_file ? reader->home_file : reader->file;
    return reader->symbol =
               builder_symbol(&reader->builder, reader->function, home, reader->object);
}

static uint32_t find_row(Reader *reader)
{
    Builder *builder = &reader->builder;
    uint32_t symbol = current_symbol(reader);
    while (reader->first_rows.count <= symbol)
        VEC_PUSH(builder->source->scope, reader->first_rows, NONE);
    uint32_t *first = &reader->first_rows.items[symbol];
    if (*first == NONE)
        *first = (uint32_t)builder_add_row(builder, symbol, reader->file);
    if (builder->profile->rows.items[*first].file == reader->file)
        return *first;
    const uintptr_t key[] = {symbol, (uintptr_t)reader->file};
    Slot *slot = table_put(&reader->other_rows, key, sizeof key);
    if (!slot->number)
        slot->number = builder_add_row(builder, symbol, reader->file) + 1;
    return (uint32_t)(slot->number - 1);
}

static void pack_line(Reader *reader)
{
    Profile *profile = reader->builder.profile;
    if (!reader->unpacked.line || !reader->unpacked.cost)
        return;
    size_t needed = profile->line_bytes.count + PACKED_LINE_BYTES + 2;
    if (needed > profile->line_bytes.capacity)
        profile->line_bytes.items = scope_grow(reader->builder.scope, profile->line_bytes.items,
                                               &profile->line_bytes.capacity, needed, 1);
    char *end = line_pack(profile->line_bytes.items + profile->line_bytes.count, reader->unpacked);
    *end = '\0';
    profile->line_bytes.count = (size_t)(end - profile->line_bytes.items);
}

static void add_line(Reader *reader, LineCost line)
{
    Profile *profile = reader->builder.profile;
    if (line.line == reader->unpacked.line && reader->row == reader->packed_row) {
        reader->unpacked.cost = count_add_capped(reader->unpacked.cost, line.cost);
        return;
    }
    pack_line(reader);
    reader->unpacked = line;
    if (reader->row == reader->packed_row)
        return;
    Row *row = &profile->rows.items[reader->packed_row = reader->row];
    VEC_PUSH(reader->builder.scope, profile->line_bytes, '\0');
    VEC_PUSH(reader->builder.scope, profile->line_bytes, '\0');
    VEC_PUSH(reader->builder.scope, profile->stretches,
             (Stretch){(uint32_t)--profile->line_bytes.count, row->last_stretch});
    row->last_stretch = (uint32_t)profile->stretches.count;
}

static void add_call(Reader *reader, uint32_t line, int64_t cost)
{
    Builder *builder = &reader->builder;
    Profile *profile = builder->profile;
    uint32_t caller = current_symbol(reader);
    uint32_t callee = builder_symbol(
        builder, reader->callee, reader->callee_file ? reader->callee_file : reader->file,
        reader->callee_object ? reader->callee_object : reader->object);
    if (!count_add(&reader->all_calls, reader->call_count))
        builder_overflow(builder);
    Call *last = profile->calls.count ? VEC_AT(profile->calls, profile->calls.count - 1) : NULL;
    if (last && last->caller == caller && last->callee == callee) {
        last->count += reader->call_count;
        last->cost = count_add_capped(last->cost, count_max(cost, 0));
    } else if (profile->calls.count < LIMIT_CALLS) {
        VEC_PUSH(builder->scope, profile->calls,
                 (Call){caller, callee, reader->call_count, count_max(cost, 0)});
    } else {
        source_fail(builder->source, "the input passes the limit of %s call records",
                    COUNT(LIMIT_CALLS));
    }
    if (line)
        VEC_PUSH(builder->scope, profile->call_lines,
                 (CallLine){reader->file, line, (uint32_t)profile->calls.count - 1,
                            reader->call_count, count_max(cost, 0)});
    reader->awaits_call_cost = false;
    reader->callee_file = reader->callee_object = NULL;
}

/* Cost lines of the current row. */
typedef struct {
    int64_t cost;
    uint64_t shape;
    uint32_t lines;
} Tally;

static inline void tally_add(Tally *tally, int64_t cost)
{
    tally->cost += cost;
    tally->shape += cost ? hash_mix(0, (uint64_t)cost) : 0;
    tally->lines += cost != 0;
}

static void add_tally(Reader *reader, Tally tally)
{
    Profile *profile = reader->builder.profile;
    builder_count(&reader->builder, tally.cost);
    profile->rows.items[reader->row].cost += tally.cost;
    profile->symbols.items[reader->symbol].shape += tally.shape;
    profile->symbols.items[reader->symbol].lines += tally.lines;
}

static void add_cost(Reader *reader, uint32_t line, int64_t cost)
{
    if (reader->awaits_call_cost) {
        add_call(reader, line, cost);
    } else if (cost) {
        if (reader->row == NONE)
            reader->row = find_row(reader);
        Tally tally = {0};
        tally_add(&tally, cost);
        add_tally(reader, tally);
        if (line)
            add_line(reader, (LineCost){line, cost});
    }
}

static _Noreturn void fail_cost_line(const Reader *reader, const char *line, const char *cause)
{
    int length = (int)strcspn(line, "\r\n");
    source_fail(reader->builder.source, "cannot read the cost line '%.*s': %s",
                length < 80 ? length : 80, line, cause);
}

static inline bool ends_field(char c)
{
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

static int hex_digit(char c)
{
    return char_is_digit(c)                     ? c - '0'
           : (c | 32) >= 'a' && (c | 32) <= 'f' ? (c | 32) - 'a' + 10
                                                : -1;
}

/* Reads a decimal or hex count, or "." for 0. Returns NULL if the field is none of those. */
static inline const char *read_count(const Reader *reader, const char *at, int64_t *count)
{
    bool is_negative = *at == '-';
    const char *digits = at += is_negative;
    int64_t value = 0;
    while (char_is_digit(*at))
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, *at++ - '0', &value))
            builder_overflow(&reader->builder);
    if (*at == 'x' && at == digits + 1 && !value) {
        for (digits = ++at; hex_digit(*at) >= 0; at++)
            if (__builtin_mul_overflow(value, 16, &value) || !count_add(&value, hex_digit(*at)))
                builder_overflow(&reader->builder);
    } else if (*at == '.' && at == digits) {
        at++;
    }
    *count = is_negative ? -value : value;
    return at > digits && ends_field(*at) ? at : NULL;
}

static inline const char *skip_position(const char *at)
{
    if (*at == '*')
        return at + 1;
    at += *at == '+' || *at == '-';
    while (char_is_digit(*at))
        at++;
    if (*at == 'x')
        for (at++; hex_digit(*at) >= 0;)
            at++;
    return at;
}

/* The line that a position stands for. */
static inline uint32_t line_at(const char *at, uint32_t previous)
{
    char sign = *at;
    at += !char_is_digit(sign);
    uint32_t number = 0;
    while (char_is_digit(*at))
        number = number * 10 + (uint32_t)(*at++ - '0');
    if (*at == 'x')
        while (hex_digit(*++at) >= 0)
            number = number * 16 + (uint32_t)hex_digit(*at);
    return char_is_digit(sign) ? number : sign == '-' ? previous - number : previous + number;
}

static inline const char *skip_blanks(const char *at)
{
    while (char_is_blank(*at))
        at++;
    return at;
}

/* Returns the end of the line. */
static const char *read_cost_line(Reader *reader, const char *line)
{
    const char *at = line;
    uint32_t number = 0;
    for (size_t i = 1; i <= reader->header.positions; i++) {
        if (i == reader->header.line_column)
            number = line_at(at, reader->line);
        at = skip_position(at);
        if (!ends_field(*at))
            fail_cost_line(reader, line, "a position is not a number");
        at = skip_blanks(at);
    }
    /* Callgrind does not count on from the line of a call or of a jump, which has no counts. */
    if (!reader->header.by_callgrind || (!reader->awaits_call_cost && *at != '\n'))
        reader->line = number;
    int64_t cost = 0;
    for (size_t column = 0; *at != '\n'; column++) {
        int64_t count;
        if (column == reader->header.events)
            fail_cost_line(reader, line,
                           column ? "it has more counts than there are events"
                                  : "no 'events:' line comes before it");
        if (!(at = read_count(reader, at, &count)))
            fail_cost_line(reader, line, "a count is not a whole number");
        cost = column == reader->header.column ? count : cost;
        at = skip_blanks(at);
    }
    add_cost(reader, number, cost);
    return at;
}

static const char *resolve_file(Reader *reader, const char *text, size_t length)
{
    const char *file = ids_resolve(&reader->files, &reader->builder, text, length)->value;
    return *file ? file : reader->unknown_file;
}

static void read_calls(Reader *reader, const char *text)
{
    if (!reader->callee)
        source_fail(reader->builder.source, "'calls=' comes before any 'cfn=' line");
    if (!read_count(reader, skip_blanks(text), &reader->call_count) || reader->call_count < 0)
        source_fail(reader->builder.source, "the number of calls is not a whole number");
    reader->awaits_call_cost = true;
}

#define KEY(a, b, c, d, e)                                                                         \
    ((uint64_t)(a) | (uint64_t)(b) << 8 | (uint64_t)(c) << 16 | (uint64_t)(d) << 24 |              \
     (uint64_t)(e) << 32)

/* Reads a `key=value` line, and says whether the key is one that is known. */
static bool read_record(Reader *reader, uint64_t key, const char *text, size_t length)
{
    Builder *builder = &reader->builder;
    switch (key) {
    case KEY('f', 'l', 0, 0, 0):
        reader->file = reader->home_file = resolve_file(reader, text, length);
        reader->has_home_file = true;
        reader->symbol = reader->row = NONE;
        return true;
    case KEY('f', 'i', 0, 0, 0):
    case KEY('f', 'e', 0, 0, 0):
        reader->file = resolve_file(reader, text, length);
        reader->row = NONE;
        return true;
    case KEY('f', 'n', 0, 0, 0):
        reader->function = ids_resolve(&reader->functions, builder, text, length);
        reader->symbol = reader->row = NONE;
        return true;
    case KEY('o', 'b', 0, 0, 0):
        reader->object = ids_resolve(&reader->objects, builder, text, length)->value;
        reader->symbol = reader->row = NONE;
        return true;
    case KEY('c', 'f', 'i', 0, 0):
    case KEY('c', 'f', 'l', 0, 0):
        reader->callee_file = resolve_file(reader, text, length);
        return true;
    case KEY('c', 'f', 'n', 0, 0):
        reader->callee = ids_resolve(&reader->functions, builder, text, length);
        return true;
    case KEY('c', 'o', 'b', 0, 0):
        reader->callee_object = ids_resolve(&reader->objects, builder, text, length)->value;
        return true;
    case KEY('c', 'a', 'l', 'l', 's'):
        read_calls(reader, text);
        return true;
    /* These carry no cost, but may define an id. */
    case KEY('j', 'f', 'i', 0, 0):
        resolve_file(reader, text, length);
        return true;
    case KEY('j', 'f', 'n', 0, 0):
    case KEY('f', 'r', 'f', 'n', 0):
        ids_resolve(&reader->functions, builder, text, length);
        return true;
    default:
        return key == KEY('j', 'c', 'n', 'd', 0) || key == KEY('j', 'u', 'm', 'p', 0) ||
               key == KEY('r', 'e', 'c', 0, 0) || key == KEY('l', 'n', 0, 0, 0) ||
               key == KEY('b', 'b', 0, 0, 0) || key == KEY('m', 'p', 0, 0, 0) ||
               key == KEY('c', 'f', 'n', 'i', 0);
    }
}

static inline bool starts_cost_line(char c)
{
    return char_is_digit(c) || c == '+' || c == '-' || c == '*';
}

static inline bool is_jump(const char *line)
{
    return string_starts(line, "jcnd=") || string_starts(line, "jump=");
}

static inline bool is_in_position(char c)
{
    static const bool table[256] = {['0'] = 1, 1,         1, 1, 1, 1, 1, 1,        1,
                                    1,         ['a'] = 1, 1, 1, 1, 1, 1, ['x'] = 1};
    return table[(unsigned char)c];
}

/* Reads a cost line as Valgrind writes it: single spaces, and counts too small to overflow. Returns
 * the end of the line, or NULL for any other. */
static inline const char *scan_plain_line(const char *at, const RawHeader *header, uint32_t *line,
                                          uint64_t *cost)
{
    enum { SAFE_DIGITS = 12 };
    uint32_t number = 0;
    for (size_t i = 1; i <= header->positions; i++) {
        if (!starts_cost_line(*at))
            return NULL;
        if (i == header->line_column && (at[0] != '0' || at[1] != ' '))
            number = line_at(at, *line);
        while (is_in_position(*++at))
            ;
        if (*at++ != ' ')
            return NULL;
    }
    if (*at == '\n' && header->by_callgrind)
        return at;
    for (size_t column = 0; *at != '\n'; column++) {
        const char *digits = at;
        uint64_t count = 0;
        for (unsigned digit; (digit = (unsigned char)*at - '0') < 10; at++)
            count = count * 10 + digit;
        if ((size_t)(at - digits - 1) >= SAFE_DIGITS || column == header->events)
            return NULL;
        *cost = column == header->column ? count : *cost;
        at += *at == ' ';
    }
    *line = number;
    return at;
}

/* Nine lines in ten only add to the current row, so a run of them is summed in registers.
 * Returns the first line that is not one of them. */
static char *read_plain_lines(Reader *reader, char *line, const char *end)
{
    const RawHeader header = reader->header;
    Tally tally = {0};
    size_t lines = 0;
    for (; line < end && tally.cost < INT64_MAX / 2; lines++) {
        uint64_t cost = 0;
        const char *stop = *line != 'j'    ? scan_plain_line(line, &header, &reader->line, &cost)
                           : is_jump(line) ? rawmemchr(line, '\n')
                                           : NULL;
        if (!stop)
            break;
        tally_add(&tally, (int64_t)cost);
        if (reader->line && cost)
            add_line(reader, (LineCost){reader->line, (int64_t)cost});
        line = (char *)stop + 1;
    }
    reader->builder.source->line += lines;
    add_tally(reader, tally);
    return line;
}

/* Any line but a cost line. Returns its end. */
static char *read_other_line(Reader *reader, char *line)
{
    char *end = rawmemchr(line, '\n');
    line = (char *)skip_blanks(line);
    if (line == end || *line == '#') {
        *end = '\0';
        source_check_endings(reader->builder.source, string_trim(line));
        return end;
    }
    if (!reader->header.in_command) {
        reader->header.is_closed = false;
        if (starts_cost_line(*line))
            return (char *)read_cost_line(reader, line);
        uint64_t key = 0;
        size_t length = 0;
        for (; length < 5 && char_is_lower(line[length]); length++)
            key |= (uint64_t)line[length] << (8 * length);
        if (reader->awaits_call_cost && key != KEY('c', 'f', 'n', 'i', 0))
            source_fail(
                reader->builder.source,
                "a cost line must follow 'calls='; the profile may be damaged or cut short");
        const char *stop = end[-1] == '\r' ? end - 1 : end;
        if (line[length] == '=' &&
            read_record(reader, key, line + length + 1, (size_t)(stop - line) - length - 1))
            return end;
    }
    *end = '\0';
    raw_header_line(&reader->header, &reader->builder, string_trim(line));
    return end;
}

Profile *raw_read(Scope *scope, Source *source, const char *event)
{
    Reader reader = {builder_new(scope, source),
                     {event, .positions = 1, .line_column = 1},
                     .symbol = NONE,
                     .row = NONE,
                     .packed_row = NONE,
                     .other_rows = {.scope = source->scope}};
    reader.file = reader.unknown_file =
        builder_intern(&reader.builder, UNKNOWN_FILE, strlen(UNKNOWN_FILE))->value;
    while (source_fill(source)) {
        for (char *line = source->next, *end = source->end; line < end; line++) {
            source->line++;
            if (starts_cost_line(*line) && !reader.header.in_command) {
                reader.header.is_closed = false;
                line = (char *)read_cost_line(&reader, line);
                if (reader.row != NONE)
                    line = read_plain_lines(&reader, line + 1, end) - 1;
            } else {
                line = read_other_line(&reader, line);
            }
        }
        source->next = source->end;
    }
    if (reader.awaits_call_cost)
        source_fail(source, "the profile is cut short: no cost line follows 'calls='");
    pack_line(&reader);
    raw_header_finish(&reader.header, &reader.builder);
    return reader.builder.profile;
}
