#include "normalise/steps.h"

#include "base/halves.h"
#include "base/limits.h"
#include "base/unicode.h"
#include "names/brackets.h"
#include "names/demangle.h"

/* With fewer new names, starting a thread takes longer than it saves. */
enum { THREAD_FROM_NAMES = 2000 };

typedef struct {
    Sketch required; /* The pattern's, so that passing over a step touches only this array. */
    const Rule *rule;
    const Pattern *pattern;
} Step;

typedef VEC(Step) Steps;

/* A text that demangling or a rule changed. Its forms are not yet in the table. */
typedef struct {
    NameRecord *record;
    const char *plain, *name, *key;
    Citations rules;
} Change;

/* What one thread rewrites with. It writes to its own records, and adds nothing to the table. */
typedef struct {
    Scope *scope;
    Matcher *matcher;
    Text demangled;
    size_t demangled_bytes;
    VEC(Change) changes;
} Workspace;

struct Rewriter {
    Scope *scope;
    NameTable *table;
    Steps merging;
    Steps keying[NAME_KINDS];
    VEC(NameRecord *) queued; /* New to this comparison, and not known to stay as they are. */
    const char *path;
    Workspace halves[2];
    Workspace for_paths;
    size_t demangled_bytes;
    Citations used;
    /* Neighbouring rows mostly share a file and an object. */
    const char *last_given[NAME_KINDS];
    const char *last_key[NAME_KINDS];
};

static const Citations no_rules;

static void steps_add(Scope *scope, Steps *steps, const Rule *rule, const Patterns *patterns)
{
    for (size_t i = 0; i < patterns->count; i++)
        VEC_PUSH(scope, *steps,
                 (Step){pattern_sketch(&patterns->items[i]), rule, &patterns->items[i]});
}

static Workspace workspace_new(Scope *scope)
{
    return (Workspace){scope, matcher_new(scope), .demangled = {.scope = scope}};
}

Rewriter *rewriter_new(Scope *scope, NameTable *table, const Rules *rewrites)
{
    Rewriter *rewriter = NEW(scope, Rewriter, 1);
    *rewriter = (Rewriter){scope, table, .for_paths = workspace_new(scope)};
    Steps *keying = rewriter->keying;
    uint64_t hash = 0;
    for (size_t i = 0; i < rewrites->count; i++) {
        const Rule *rule = rewrites->items[i];
        hash = hash_mix(hash, (uintptr_t)rule);
        steps_add(scope, rule->merges ? &rewriter->merging : &keying[NAME_OF_FUNCTION], rule,
                  &rule->functions);
        steps_add(scope, &keying[NAME_OF_FILE], rule, &rule->files);
        steps_add(scope, &keying[NAME_OF_OBJECT], rule, &rule->objects);
    }
    name_table_begin(table, hash);
    return rewriter;
}

/* Returns NULL if the step changes nothing. */
static const char *step_apply(const Workspace *own, const Step *step, const char *text)
{
    const Rule *rule = step->rule;
    const char *rewritten =
        pattern_replace(own->matcher, step->pattern, text, rule->to ? rule->to : "");
    if (!rewritten || !*rewritten || string_equal(rewritten, text))
        return NULL;
    /* A regex matches bytes, so it can cut a character in two. */
    if (!unicode_is_valid(own->scope, rewritten, strlen(rewritten)))
        scope_fail_at(own->scope, rule->citation.file, step->pattern->line,
                      "the rewrite splits a character of '%.80s'", text);
    return rewritten;
}

static const char *steps_apply(const Workspace *own, Steps steps, const char *text, Sketch *sketch,
                               Citations *used)
{
    Sketch current = *sketch;
    for (size_t i = 0; i < steps.count; i++) {
        const Step *step = &steps.items[i];
        const char *rewritten =
            sketch_allows(&step->required, &current) ? step_apply(own, step, text) : NULL;
        if (rewritten) {
            text = rewritten;
            *sketch = current = sketch_of(text);
            citations_add(own->scope, used, &step->rule->citation);
        }
    }
    return text;
}

static void check_all_names(Scope *scope, const char *path, size_t demangled_bytes)
{
    if (demangled_bytes > LIMIT_ALL_NAMES_BYTES)
        scope_fail_at(scope, path, 0,
                      "demangled, the input passes the limit of %s bytes for all names",
                      COUNT(LIMIT_ALL_NAMES_BYTES));
}

static const char *readable_name(Workspace *own, NameRecord *record, const char *plain,
                                 const char *path)
{
    Demangled outcome = demangle(plain, &own->demangled);
    if (outcome == DEMANGLE_TOO_LARGE)
        scope_fail_at(own->scope, path, 0, "'%.80s' passes the demangled size limit of %s bytes",
                      plain, COUNT(LIMIT_DEMANGLED_BYTES));
    const char *name = plain;
    size_t length = record->length;
    if (outcome == DEMANGLE_DONE) {
        length = own->demangled.length;
        record->demangled_length = (uint32_t)length;
        check_all_names(own->scope, path, own->demangled_bytes += length);
        name = string_slice(own->scope, own->demangled.data, length);
    }
    if (length > LIMIT_NAME_DEPTH && brackets_depth(name) > LIMIT_NAME_DEPTH)
        scope_fail_at(own->scope, path, 0, "'%.80s' passes the nesting depth limit of %s", name,
                      COUNT(LIMIT_NAME_DEPTH));
    return name;
}

static void rewrite(const Rewriter *rewriter, Workspace *own, NameKind kind, NameRecord *record)
{
    const char *text = record->text;
    Change change = {record, text, text, text, {0}};
    if (kind == NAME_OF_FUNCTION) {
        size_t length = name_length_without_context(text);
        change.plain = text[length] ? string_slice(own->scope, text, length) : text;
        change.name = readable_name(own, record, change.plain, rewriter->path);
    }
    Sketch sketch = change.name == text ? sketch_of_record(record) : sketch_of(change.name);
    if (kind == NAME_OF_FUNCTION)
        change.name = steps_apply(own, rewriter->merging, change.name, &sketch, &change.rules);
    change.key = steps_apply(own, rewriter->keying[kind], change.name, &sketch, &change.rules);
    if (change.key != text) {
        VEC_PUSH(own->scope, own->changes, change);
        return;
    }
    record->plain = record->name = record->key = text;
    record->rewrites = &no_rules;
}

static const char *intern(const Rewriter *rewriter, NameKind kind, const char *text)
{
    return name_table_put(rewriter->table, kind, text, strlen(text))->text;
}

/* The key is set last: it marks a record as whole, and the table outlives a failure. */
static void store_changes(const Rewriter *rewriter, Workspace *own, NameKind kind)
{
    for (size_t i = 0; i < own->changes.count; i++) {
        const Change *change = &own->changes.items[i];
        NameRecord *record = change->record;
        Citations *rules = NEW(record->scope, Citations, 1);
        citations_add_all(record->scope, rules, &change->rules);
        record->rewrites = rules;
        record->plain =
            change->plain == record->text ? record->text : intern(rewriter, kind, change->plain);
        record->name =
            change->name == change->plain ? record->plain : intern(rewriter, kind, change->name);
        record->key =
            change->key == change->name ? record->name : intern(rewriter, kind, change->key);
    }
    own->changes.count = 0;
}

NameRecord *rewriter_queue(Rewriter *rewriter, const char *function)
{
    NameRecord *record =
        name_table_put(rewriter->table, NAME_OF_FUNCTION, function, strlen(function));
    if (name_table_use(rewriter->table, record) && record->rewrites != &no_rules)
        VEC_PUSH(rewriter->scope, rewriter->queued, record);
    return record;
}

static void rewrite_half(Scope *scope, void *context, size_t half)
{
    Rewriter *rewriter = context;
    Workspace own = workspace_new(scope);
    size_t count = rewriter->queued.count;
    for (size_t i = half * count / 2; i < (half + 1) * count / 2; i++)
        if (!rewriter->queued.items[i]->key)
            rewrite(rewriter, &own, NAME_OF_FUNCTION, rewriter->queued.items[i]);
    rewriter->halves[half] = own;
}

void rewriter_flush(Rewriter *rewriter, const char *path, bool may_use_threads)
{
    Scope *scratch = scope_child(rewriter->scope);
    rewriter->path = path;
    halves_run(scratch, may_use_threads && rewriter->queued.count >= THREAD_FROM_NAMES,
               rewrite_half, rewriter);
    for (size_t half = 0; half < LENGTH_OF(rewriter->halves); half++)
        store_changes(rewriter, &rewriter->halves[half], NAME_OF_FUNCTION);
    scope_free(scratch);
    for (size_t i = 0; i < rewriter->queued.count; i++) {
        const NameRecord *record = rewriter->queued.items[i];
        rewriter->demangled_bytes += record->demangled_length;
        citations_add_all(rewriter->scope, &rewriter->used, record->rewrites);
    }
    rewriter->queued.count = 0;
    check_all_names(rewriter->scope, path, rewriter->demangled_bytes);
}

const char *rewriter_path(Rewriter *rewriter, NameKind kind, const char *path)
{
    if (!path || path == rewriter->last_given[kind])
        return path ? rewriter->last_key[kind] : NULL;
    NameRecord *record = name_table_put(rewriter->table, kind, path, strlen(path));
    if (!record->key) {
        rewrite(rewriter, &rewriter->for_paths, kind, record);
        store_changes(rewriter, &rewriter->for_paths, kind);
    }
    if (name_table_use(rewriter->table, record))
        citations_add_all(rewriter->scope, &rewriter->used, record->rewrites);
    rewriter->last_given[kind] = path;
    return rewriter->last_key[kind] = record->key;
}

const Citations *rewriter_used(const Rewriter *rewriter)
{
    return &rewriter->used;
}
