#include "base/sort.h"
#include "findings/lines/lines.h"

/* Each round can follow code that moved past the code of the rounds before. */
enum { STRAY_ROUNDS = 3 };

#define FILE_STRIDE ((int64_t)1 << 33)

typedef struct LineFile {
    const char *name;
    Side side;
    RunLines lines;
    struct LineFile *partner;
} LineFile;

/* A line's own cost in one row, or its calls to one function. */
typedef struct {
    LineFile *file;
    uint32_t line;
    uint32_t callee;
    int64_t calls;
    int64_t cost;
    const char *function;
} LinePiece;

typedef struct {
    RunLine run; /* First, so that a partner leads back to this. */
    const LinePiece *pieces;
    size_t piece_count;
    size_t pair;
    LineFate fate;
} SideLine;

typedef struct {
    Scope *scope;
    const Attribution *attribution;
    Sources *sources;
    const Group *group;
    Table files_by_name[SIDES];
    VEC(LineFile *) files;
    VEC(LinePiece) pieces[SIDES];
    RunLines lines[SIDES];
} TableMaker;

static LineFile *file_of(TableMaker *maker, Side side, const char *name)
{
    Slot *slot = table_put(&maker->files_by_name[side], (const void *)&name, sizeof name);
    if (!slot->value) {
        LineFile *file = slot->value = NEW(maker->scope, LineFile, 1);
        *file = (LineFile){name, .side = side};
        VEC_PUSH(maker->scope, maker->files, file);
    }
    return slot->value;
}

static int64_t scaled(const Function *function, int64_t amount, int64_t value)
{
    return amount == function->cost ? value : count_scale(value, amount, function->cost);
}

/* Adds the part of each line and call that goes with this much of the function's cost. */
static void add_function(TableMaker *maker, const Function *function, int64_t amount)
{
    if (!amount && function->cost)
        return;
    const uint32_t *group_of = maker->attribution->ledger->pairing->group_of[function->side];
    Scope *scratch = scope_child(maker->scope);
    PlacedCosts costs = {0};
    sources_place(scratch, maker->sources, function, &costs);
    for (size_t i = 0; i < costs.count; i++) {
        const PlacedCost *cost = &costs.items[i];
        uint32_t callee = cost->callee == NO_CALLEE
                              ? NO_CALLEE
                              : maker->attribution->roles[group_of[cost->callee]].target;
        VEC_PUSH(maker->scope, maker->pieces[function->side],
                 (LinePiece){file_of(maker, function->side, cost->place.file), cost->place.line,
                             callee, scaled(function, amount, cost->calls),
                             scaled(function, amount, cost->cost), cost->place.function});
    }
    scope_free(scratch);
}

static void add_group(TableMaker *maker, const Group *group)
{
    Table given = {.scope = maker->scope};
    for (size_t i = 0; i < group->given.count; i++) {
        const Move *move = &group->given.items[i];
        table_put(&given, (const void *)&move->function, sizeof(void *))->number +=
            (size_t)move->amount;
    }
    for (size_t i = 0; i < group->member_count; i++) {
        const Slot *slot = table_get(&given, (const void *)&group->members[i], sizeof(void *));
        add_function(maker, group->members[i],
                     group->members[i]->cost - (slot ? (int64_t)slot->number : 0));
    }
    for (size_t i = 0; i < group->moves.count; i++)
        add_function(maker, group->moves.items[i].function, group->moves.items[i].amount);
}

/* How many bytes two paths have in common at their ends. */
static size_t common_end(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = strlen(a), j = strlen(b); i && j && a[i - 1] == b[j - 1]; i--, j--)
        length++;
    return length;
}

static int backwards_order(const LineFile *a, const LineFile *b)
{
    size_t common = common_end(a->name, b->name);
    size_t i = strlen(a->name) - common;
    size_t j = strlen(b->name) - common;
    int order = i && j ? ORDER(a->name[i - 1], b->name[j - 1]) : ORDER(i, j);
    return order ? order : ORDER(a->side, b->side);
}

static int file_order(const void *left, const void *right)
{
    return backwards_order(*(LineFile *const *)left, *(LineFile *const *)right);
}

static int piece_order(const void *left, const void *right)
{
    const LinePiece *a = left;
    const LinePiece *b = right;
    if (a->file != b->file)
        return backwards_order(a->file, b->file);
    int order = a->line != b->line ? ORDER(a->line, b->line) : ORDER(a->callee, b->callee);
    /* One line can hold several functions, and the first piece names the line's. */
    order = order ? order : ORDER(count_abs(b->cost), count_abs(a->cost));
    return order ? order : strcmp(a->function ? a->function : "", b->function ? b->function : "");
}

/* How many bytes a file's path shares with the next one's at the end, if the two may be one file on
 * the two sides; else 0. A build in another folder changes only the start of each path. */
static size_t shared_with_next(const TableMaker *maker, size_t index)
{
    if (index + 1 >= maker->files.count)
        return 0;
    const LineFile *a = maker->files.items[index];
    const LineFile *b = maker->files.items[index + 1];
    if (a->side == b->side || !string_equal(path_base(a->name), path_base(b->name)))
        return 0;
    return a->name == b->name ? SIZE_MAX : common_end(a->name, b->name);
}

static void join_files(LineFile *a, LineFile *b)
{
    if (a && b && !a->partner && !b->partner) {
        a->partner = b;
        b->partner = a;
    }
}

static LineFile *file_find(const TableMaker *maker, Side side, const char *name)
{
    const Slot *slot = table_get(&maker->files_by_name[side], (const void *)&name, sizeof name);
    return slot ? slot->value : NULL;
}

static LineFile *home_file(const TableMaker *maker, Side side)
{
    const Function *member = maker->group->largest[side];
    return member ? file_find(maker, side, member->file) : NULL;
}

/* Its name on the other side, if a patch says where each of its lines went. */
static const char *twin_file(const TableMaker *maker, const LineFile *file)
{
    return sources_fate(maker->sources, file->name, file->side, 1).twin_file;
}

/* Sorted by their ends, the two names of one file are neighbours. */
static void pair_files(TableMaker *maker)
{
    VEC_SORT(maker->files, file_order);
    for (size_t i = 0; i < maker->files.count; i++) {
        LineFile *file = maker->files.items[i];
        join_files(file, file_find(maker, side_other(file->side), twin_file(maker, file)));
    }
    for (size_t i = 0; i < maker->files.count; i++)
        if (shared_with_next(maker, i) &&
            shared_with_next(maker, i) >= shared_with_next(maker, i + 1))
            join_files(maker->files.items[i], maker->files.items[i + 1]);
    join_files(home_file(maker, BASE), home_file(maker, CANDIDATE));
}

static void add_piece(SideLine *line, const LinePiece *piece)
{
    if (piece->callee == NO_CALLEE)
        line->run.cost = count_add_capped(line->run.cost, piece->cost);
    else if (!line->piece_count || piece[-1].callee != piece->callee)
        line->run.callees = hash_mix(line->run.callees, piece->callee);
    line->piece_count++;
}

static void make_lines(TableMaker *maker, Side side)
{
    VEC_SORT(maker->pieces[side], piece_order);
    SideLine *line = NULL;
    for (size_t i = 0; i < maker->pieces[side].count; i++) {
        const LinePiece *piece = &maker->pieces[side].items[i];
        if (!line || piece->file != line->pieces->file || piece->line != line->pieces->line) {
            line = NEW(maker->scope, SideLine, 1);
            *line = (SideLine){{piece->line, .calls = maker->group->calls[side]}, .pieces = piece};
            line->fate = sources_fate(maker->sources, piece->file->name, side, piece->line);
            line->run.text = line->fate.change ? hash_string(line->fate.text) : 0;
            VEC_PUSH(maker->scope, piece->file->lines, &line->run);
            VEC_PUSH(maker->scope, maker->lines[side], &line->run);
        }
        add_piece(line, piece);
    }
    lines_mark_distinctive(maker->scope, &maker->lines[side]);
}

static LineFate fate_of(const RunLine *line)
{
    return ((const SideLine *)line)->fate;
}

/* The lines of a file, from `*next` on, that are before the end of a change. */
static RunLines lines_until(const LineFile *file, size_t *next, int64_t end)
{
    RunLines lines = {.items = file->lines.items + *next};
    for (; *next < file->lines.count && file->lines.items[*next]->place < end; ++*next)
        lines.count++;
    return lines;
}

/* Only the lines of one change are in doubt: which of the new ones took the place of each old. */
static void align_by_patch(const TableMaker *maker, const LineFile *base, const LineFile *candidate)
{
    for (size_t i = 0, j = 0; i < base->lines.count && j < candidate->lines.count;) {
        RunLine *line = base->lines.items[i];
        LineFate fate = fate_of(line);
        lines_until(candidate, &j, fate.change ? fate.change->start[CANDIDATE] : fate.twin);
        if (fate.change) {
            lines_align(maker->scope,
                        (RunLines[]){lines_until(base, &i, fate.change->end[BASE]),
                                     lines_until(candidate, &j, fate.change->end[CANDIDATE])},
                        ALIGN_HOME);
            continue;
        }
        if (j < candidate->lines.count && candidate->lines.items[j]->place == fate.twin) {
            line->partner = candidate->lines.items[j];
            line->partner->partner = line;
        }
        i++;
    }
}

static void align_files(const TableMaker *maker)
{
    const LineFile *home = home_file(maker, CANDIDATE);
    for (size_t i = 0; i < maker->files.count; i++) {
        const LineFile *file = maker->files.items[i];
        if (file->side != CANDIDATE || !file->partner)
            continue;
        if (twin_file(maker, file->partner) == file->name)
            align_by_patch(maker, file->partner, file);
        else
            lines_align(maker->scope, (RunLines[]){file->partner->lines, file->lines},
                        source_is_library(maker->sources, file->name) ? ALIGN_LIBRARY
                        : file == home                                ? ALIGN_HOME
                                                                      : ALIGN_HELPER);
    }
}

/* The program's lines that may have a partner and have none yet, placed as if all its files were
 * one. */
static RunLines strays_of(const TableMaker *maker, Side side)
{
    RunLines strays = {0};
    for (size_t i = 0; i < maker->files.count; i++) {
        const LineFile *file = maker->files.items[i];
        if (file->side != side || source_is_library(maker->sources, file->name))
            continue;
        for (size_t j = 0; j < file->lines.count; j++) {
            RunLine *line = file->lines.items[j];
            line->place = line->place % FILE_STRIDE + (int64_t)i * FILE_STRIDE;
            if (!line->partner && !fate_of(line).twin)
                VEC_PUSH(maker->scope, strays, line);
        }
    }
    return strays;
}

static void align_strays(const TableMaker *maker)
{
    for (int round = 0; round < STRAY_ROUNDS; round++) {
        RunLines strays[] = {strays_of(maker, BASE), strays_of(maker, CANDIDATE)};
        if (!lines_align(maker->scope, strays, ALIGN_STRAYS))
            return;
    }
}

/* A patch knows both numbers of a line, even if it ran on one side only. */
static LinePair pair_of(const SideLine *line, Side side)
{
    const LineFile *file = line->pieces->file;
    LinePair pair = {file->name, .base_file = file->name, .function = line->pieces->function};
    pair.line[side_other(side)] = line->fate.twin;
    if (side == BASE && (line->fate.twin_file || file->partner))
        pair.file = line->fate.twin_file ? line->fate.twin_file : file->partner->name;
    return pair;
}

static void tabulate(Scope *scope, SideLine *line, Side side, LineTable *table)
{
    if (side == BASE && line->run.partner) {
        line->pair = ((const SideLine *)line->run.partner)->pair;
    } else {
        line->pair = table->pairs.count;
        VEC_PUSH(scope, table->pairs, pair_of(line, side));
    }
    LinePair *pair = VEC_AT(table->pairs, line->pair);
    pair->line[side] = line->pieces->line;
    pair->is_edited |= line->fate.change != NULL;
    pair->change = count_add_capped(pair->change, side_signed(side, line->run.cost));
    for (const LinePiece *piece = line->pieces; piece < line->pieces + line->piece_count; piece++)
        if (piece->callee != NO_CALLEE)
            VEC_PUSH(scope, table->calls,
                     (LineCall){piece->callee, line->pair, side_signed(side, piece->calls),
                                side_signed(side, piece->cost)});
}

static int call_order(const void *left, const void *right)
{
    const LineCall *a = left;
    const LineCall *b = right;
    return a->callee != b->callee ? ORDER(a->callee, b->callee) : ORDER(a->pair, b->pair);
}

static void call_add(void *into, const void *item)
{
    LineCall *sum = into;
    const LineCall *call = item;
    sum->calls = count_add_capped(sum->calls, call->calls);
    sum->cost = count_add_capped(sum->cost, call->cost);
}

LineTable line_table_of(Scope *scope, const Attribution *attribution, Sources *sources,
                        uint32_t group)
{
    Scope *scratch = scope_child(scope);
    TableMaker maker = {scratch, attribution, sources, attribution->ledger->accounts[group].group,
                        .files_by_name = {{.scope = scratch}, {.scope = scratch}}};
    add_group(&maker, maker.group);
    pair_files(&maker);
    for (Side side = BASE; side < SIDES; side++)
        make_lines(&maker, side);
    align_files(&maker);
    align_strays(&maker);
    LineTable table = {0};
    for (size_t i = 0; i < maker.lines[CANDIDATE].count; i++)
        tabulate(scope, (SideLine *)maker.lines[CANDIDATE].items[i], CANDIDATE, &table);
    for (size_t i = 0; i < maker.lines[BASE].count; i++)
        tabulate(scope, (SideLine *)maker.lines[BASE].items[i], BASE, &table);
    VEC_SORT_MERGE(table.calls, call_order, call_add);
    scope_free(scratch);
    return table;
}
