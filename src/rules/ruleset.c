#include "rules/ruleset.h"

#include <inttypes.h>

#include "base/embedded.h"
#include "base/folder.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "rules/parse.h"

extern const EmbeddedFile builtin_rule_files[];

RuleSet *ruleset_new(Scope *scope)
{
    RuleSet *set = NEW(scope, RuleSet, 1);
    *set = (RuleSet){scope, .by_name = {.scope = scope}, .literals = {.scope = scope}};
    return set;
}

typedef struct {
    RuleSet *set;
    const char *path;
    const char *text; /* NULL to read the path. */
    bool is_trusted;
} Layer;

static Rule *rule_named(const RuleSet *set, const char *name)
{
    const Slot *slot = table_get_string(&set->by_name, name);
    return slot ? slot->value : NULL;
}

/* "no rule is named...", with the nearest name. */
static const char *no_such_rule(const RuleSet *set, const char *name)
{
    Nearest nearest = {.typed = name};
    for (size_t i = 0; i < set->loaded.count; i++)
        nearest_offer(&nearest, set->loaded.items[i]->citation.name);
    return nearest.best
               ? string_format(set->scope, "no rule is named '%s'; did you mean '%s'?", name,
                               nearest.best)
               : string_format(set->scope, "no rule is named '%s'; no rules are loaded", name);
}

static const char *extends_problem(const RuleSet *set, const Rule *rule)
{
    const Rule *extended = rule_named(set, rule->extends);
    if (string_equal(rule->extends, rule->citation.name))
        return "a rule cannot extend itself; give this one another name";
    if (!extended)
        return no_such_rule(set, rule->extends);
    if (extended->kind != rule->kind)
        return string_format(set->scope, "'%s' is a %s rule, so only a %s rule can extend it",
                             rule->extends, rule_kind_word(extended->kind),
                             rule_kind_word(extended->kind));
    if (extended->extends)
        return string_format(set->scope, "'%s' only extends '%s'; extend that rule instead",
                             rule->extends, extended->extends);
    return NULL;
}

static void layer_read(Scope *scratch, void *context)
{
    const Layer *layer = context;
    RuleSet *set = layer->set;
    Source *source =
        layer->text ? source_from_memory(scratch, layer->path, layer->text, strlen(layer->text))
                    : source_open(scratch, layer->path);
    ParsedRules rules = rules_parse(set->scope, source, layer->is_trusted, &set->problems);
    if (set->loaded.count + rules.count > LIMIT_RULES)
        scope_fail_at(scratch, layer->path, 0, "the rules pass the limit of %s rules",
                      COUNT(LIMIT_RULES));
    for (size_t i = 0; i < rules.count; i++) {
        Rule *rule = rules.items[i];
        const char *problem = rule->extends ? extends_problem(set, rule) : NULL;
        if (problem) {
            VEC_PUSH(set->scope, set->problems,
                     (Problem){rule->citation.file, rule->citation.line, problem});
            break; /* Each such message searches all names, and the first fault is enough. */
        }
        Slot *slot = table_put_string(&set->by_name, rule->citation.name);
        Rule *earlier = slot->value;
        if (earlier)
            earlier->is_in_force = false;
        rule->replaced = earlier;
        rule->is_in_force = true;
        slot->value = rule;
        VEC_PUSH(set->scope, set->loaded, rule);
    }
}

static void layer_add(Layer layer)
{
    RuleSet *set = layer.set;
    Scope *scratch = scope_child(set->scope);
    /* The message of such a failure already begins with its place. */
    if (!scope_try(scratch, layer_read, &layer))
        VEC_PUSH(set->scope, set->problems,
                 (Problem){NULL, 0, string_copy(set->scope, scope_error(scratch))});
    scope_free(scratch);
}

void ruleset_add_builtins(RuleSet *set)
{
    for (const EmbeddedFile *file = builtin_rule_files; file->path; file++)
        layer_add((Layer){set, file->path, file->text, true});
    for (size_t i = 0; i < set->loaded.count; i++)
        set->loaded.items[i]->is_builtin = true;
}

void ruleset_add_text(RuleSet *set, const char *label, const char *text)
{
    layer_add((Layer){set, label, text, false});
}

void ruleset_add_path(RuleSet *set, const char *file_or_folder)
{
    if (!path_is_folder(file_or_folder)) {
        layer_add((Layer){set, file_or_folder, NULL, false});
        return;
    }
    Strings names = folder_list(set->scope, file_or_folder);
    size_t found = 0;
    for (size_t i = 0; i < names.count; i++) {
        if (string_ends(names.items[i], ".rules")) {
            layer_add(
                (Layer){set, path_join(set->scope, file_or_folder, names.items[i]), NULL, false});
            found++;
        }
    }
    if (!found)
        VEC_PUSH(set->scope, set->problems,
                 (Problem){file_or_folder, 0, "the folder has no file whose name ends in .rules"});
}

void ruleset_disable(RuleSet *set, const char *name)
{
    /* A built-in rule that went with no successor. Scripts may still name it. */
    bool is_known = string_equal(name, "ring-scalar-sampling");
    for (size_t i = 0; i < set->loaded.count; i++) {
        Rule *rule = set->loaded.items[i];
        if (string_equal(rule->citation.name, name) || strings_have(&rule->aliases, name)) {
            rule->is_in_force = false;
            is_known = true;
        }
    }
    if (!is_known)
        scope_fail(set->scope, "--disable: %s", no_such_rule(set, name));
}

void ruleset_require_sound(const RuleSet *set)
{
    const Problem *first = set->problems.items;
    if (first && first->file)
        scope_fail_at(set->scope, first->file, first->line, "%s", first->message);
    if (first)
        scope_fail(set->scope, "%s", first->message);
}

static void number_patterns(Table *numbers, Patterns *patterns, bool of_regexes)
{
    for (size_t i = 0; i < patterns->count; i++) {
        Pattern *pattern = &patterns->items[i];
        if ((pattern->regex != NULL) != of_regexes)
            continue;
        Slot *slot = table_put_string(numbers, pattern->text);
        if (!slot->number)
            slot->number = table_count(numbers);
        pattern->id = slot->number;
    }
}

/* Of what the rules say, so that comments, spacing and file names do not change it. */
static uint64_t digest_add(uint64_t digest, const Rule *rule)
{
    digest = hash_mix(hash_mix(digest, rule->kind), hash_string(rule->citation.name));
    uint64_t keyword = 0;
    for (size_t i = 0; i < rule->lines.count; i++) {
        const RuleLine *line = &rule->lines.items[i];
        keyword = i && line->keyword == line[-1].keyword ? keyword : hash_string(line->keyword);
        digest = hash_mix(hash_mix(digest, keyword), hash_string(line->value));
    }
    return digest;
}

/* What an extension chooses stays its own, since its `file` and `object` lines narrow only its own
 * `function` lines. It is idle if the other rule was disabled, or replaced by another kind. */
static void extend(RuleSet *set, Rule *extension)
{
    Rule *rule = rule_named(set, extension->extends);
    if (rule->kind != extension->kind || rule->extends)
        return;
    VEC_PUSH(set->scope, rule->extensions, extension);
    for (size_t list = 0; list < LISTS_IN_RULE; list++) {
        Patterns *into = rule_patterns(rule, list);
        const Patterns *more = rule_patterns(extension, list);
        bool chooses = into == &rule->functions || into == &rule->files || into == &rule->objects;
        for (size_t i = 0; !chooses && i < more->count; i++)
            VEC_PUSH(set->scope, *into, more->items[i]);
    }
}

void ruleset_seal(RuleSet *set)
{
    uint64_t digest = 0;
    Table regexes = {.scope = set->scope};
    for (size_t i = 0; i < set->loaded.count; i++) {
        Rule *rule = set->loaded.items[i];
        if (!rule->is_in_force)
            continue;
        for (size_t list = 0; rule->kind != RULE_REWRITE && list < LISTS_IN_RULE; list++) {
            Patterns *patterns = rule_patterns(rule, list);
            number_patterns(&regexes, patterns, true);
            if (list < LISTS_OF_NAMES)
                number_patterns(&set->literals, patterns, false);
        }
        if (rule->extends)
            extend(set, rule);
        digest = digest_add(digest, rule);
        VEC_PUSH(set->scope, set->in_force, rule);
    }
    ruleset_index(set);
    set->digest = string_format(set->scope, "%016" PRIx64, digest);
}
