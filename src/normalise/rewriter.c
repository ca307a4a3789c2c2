#include "normalise/rewriter.h"

#include "base/limits.h"
#include "base/unicode.h"
#include "names/brackets.h"
#include "names/demangle.h"

typedef struct {
    const Rule *rule;
    const Pattern *pattern;
} Step;

typedef VEC(Step) Steps;

typedef struct {
    Steps steps;
    Table cache;
    const char *last_given; /* Neighbouring rows mostly share a file and an object. */
    const char *last_result;
} Places;

struct Rewriter {
    Scope *scope;
    Scope *keep;
    Matcher *matcher;
    Steps merging;
    Steps keying;
    Table names;
    Places files;
    Places objects;
    Citations used;
    Text demangled;
    size_t demangled_bytes;
};

static void steps_add(Scope *scope, Steps *steps, const Rule *rule, const Patterns *patterns)
{
    for (size_t i = 0; i < patterns->count; i++)
        VEC_PUSH(scope, *steps, (Step){rule, &patterns->items[i]});
}

Rewriter *rewriter_new(Scope *scope, Scope *keep, const Rules *rewrites)
{
    Rewriter *rewriter = NEW(scope, Rewriter, 1);
    *rewriter = (Rewriter){scope,
                           keep,
                           matcher_new(scope),
                           .names = {.scope = scope, .key_scope = keep},
                           .files.cache = {.scope = scope, .key_scope = keep},
                           .objects.cache = {.scope = scope, .key_scope = keep},
                           .demangled = {.scope = scope}};
    for (size_t i = 0; i < rewrites->count; i++) {
        const Rule *rule = rewrites->items[i];
        steps_add(scope, rule->merges ? &rewriter->merging : &rewriter->keying, rule,
                  &rule->functions);
        steps_add(scope, &rewriter->files.steps, rule, &rule->files);
        steps_add(scope, &rewriter->objects.steps, rule, &rule->objects);
    }
    return rewriter;
}

static const char *steps_apply(Rewriter *rewriter, const Steps *steps, const char *text,
                               Sketch *sketch, Citations *used)
{
    for (size_t i = 0; i < steps->count; i++) {
        const Rule *rule = steps->items[i].rule;
        if (!pattern_may_match(steps->items[i].pattern, sketch))
            continue;
        const char *rewritten = pattern_replace(rewriter->matcher, steps->items[i].pattern, text,
                                                rule->to ? rule->to : "");
        if (!rewritten || !*rewritten || string_equal(rewritten, text))
            continue;
        /* A regex matches bytes, so it can cut a character in two. */
        if (!unicode_is_valid(rewriter->scope, rewritten, strlen(rewritten)))
            scope_fail_at(rewriter->scope, rule->citation.file, steps->items[i].pattern->line,
                          "the rewrite splits a character of '%.80s'", text);
        text = rewritten;
        *sketch = sketch_of(text);
        if (used)
            citations_add(rewriter->keep, used, &rule->citation);
        citations_add(rewriter->keep, &rewriter->used, &rule->citation);
    }
    return text;
}

static const char *readable_name(Rewriter *rewriter, const char *plain, const char *path)
{
    Demangled outcome = demangle(plain, &rewriter->demangled);
    if (outcome == DEMANGLE_TOO_LARGE)
        scope_fail_at(rewriter->scope, path, 0,
                      "'%.80s' passes the demangled size limit of %s bytes", plain,
                      COUNT(LIMIT_DEMANGLED_BYTES));
    const char *name = plain;
    if (outcome == DEMANGLE_DONE) {
        name = text_string(&rewriter->demangled);
        rewriter->demangled_bytes += rewriter->demangled.length;
    }
    if (rewriter->demangled_bytes > LIMIT_ALL_NAMES_BYTES)
        scope_fail_at(rewriter->scope, path, 0,
                      "demangled, the input passes the limit of %s bytes for all names",
                      COUNT(LIMIT_ALL_NAMES_BYTES));
    if (strlen(name) > LIMIT_NAME_DEPTH && brackets_depth(name) > LIMIT_NAME_DEPTH)
        scope_fail_at(rewriter->scope, path, 0, "'%.80s' passes the nesting depth limit of %s",
                      name, COUNT(LIMIT_NAME_DEPTH));
    return name;
}

static const char *intern_changed(Rewriter *rewriter, const char *text, const char *interned)
{
    return text == interned ? interned : table_put_string(&rewriter->names, text)->key;
}

const Spelling *rewriter_function(Rewriter *rewriter, const char *spelled, const char *path)
{
    static const Citations none;
    Slot *slot = table_put_string(&rewriter->names, spelled);
    if (slot->value)
        return slot->value;
    Spelling *spelling = slot->value = NEW(rewriter->scope, Spelling, 1);
    Citations used = {0};
    size_t length = name_length_without_context(spelled);
    spelling->spelled = slot->key;
    spelling->plain =
        spelled[length] ? table_put(&rewriter->names, spelled, length)->key : slot->key;
    const char *readable = readable_name(rewriter, spelling->plain, path);
    Sketch sketch = sketch_of(readable);
    spelling->name = intern_changed(
        rewriter, steps_apply(rewriter, &rewriter->merging, readable, &sketch, &used),
        spelling->plain);
    spelling->key = intern_changed(
        rewriter, steps_apply(rewriter, &rewriter->keying, spelling->name, &sketch, &used),
        spelling->name);
    spelling->hash = hash_string(spelling->name);
    spelling->rewrites =
        used.count ? memcpy(NEW(rewriter->keep, Citations, 1), &used, sizeof used) : &none;
    return spelling;
}

static const char *place_rewrite(Rewriter *rewriter, Places *places, const char *given)
{
    if (given == places->last_given)
        return places->last_result;
    Slot *slot = table_put_string(&places->cache, given);
    if (!slot->value) {
        Sketch sketch = sketch_of(slot->key);
        const char *rewritten = steps_apply(rewriter, &places->steps, slot->key, &sketch, NULL);
        slot->value =
            (void *)(rewritten == slot->key ? slot : table_put_string(&places->cache, rewritten))
                ->key;
    }
    places->last_given = given;
    return places->last_result = slot->value;
}

const char *rewriter_file(Rewriter *rewriter, const char *file)
{
    return place_rewrite(rewriter, &rewriter->files, file);
}

void rewriter_map_files(Rewriter *rewriter, const char *(*map)(void *context, const char *path),
                        void *context)
{
    for (Slot *slot = table_first(&rewriter->files.cache); slot; slot = table_next(slot))
        if (slot->value)
            slot->value = (void *)map(context, slot->value);
    rewriter->files.last_given = NULL;
}

const char *rewriter_object(Rewriter *rewriter, const char *object)
{
    return object ? place_rewrite(rewriter, &rewriter->objects, object) : NULL;
}

Citations rewriter_used(const Rewriter *rewriter)
{
    return rewriter->used;
}
