#include "record/listing.h"

#include "base/folder.h"
#include "base/json.h"

static BenchmarkList lines_read(Scope *scope, const Harness *harness, const char *printed)
{
    Matcher *matcher = matcher_new(scope);
    BenchmarkList listing = {0};
    for (const char *at = printed; *(at += strspn(at, "\r\n")); at += strcspn(at, "\r\n")) {
        const char *name = string_slice(scope, at, strcspn(at, "\r\n"));
        if (harness->name_regex)
            name = pattern_replace(matcher, harness->name_regex, name, "$1");
        if (name && *name)
            VEC_PUSH(scope, listing, (Listed){.name = name});
    }
    return listing;
}

static Strings texts_of(Scope *scope, const json_t *array)
{
    Strings texts = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            VEC_PUSH(scope, texts, json_string_value(json_array_get(array, i)));
    return texts;
}

static const json_t *ctest_property(const json_t *test, const char *name)
{
    const json_t *properties = json_object_get(test, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const char *its_name = json_string_value(json_object_get(property, "name"));
        if (its_name && string_equal(its_name, name))
            return json_object_get(property, "value");
    }
    return NULL;
}

static Listed ctest_test(Scope *scope, const json_t *test)
{
    Listed listed = {
        .name = json_string_value(json_object_get(test, "name")),
        .is_disabled = json_is_true(ctest_property(test, "DISABLED")),
        .command = texts_of(scope, json_object_get(test, "command")),
        .directory = json_string_value(ctest_property(test, "WORKING_DIRECTORY")),
        .variables = texts_of(scope, ctest_property(test, "ENVIRONMENT")),
        .may_fail = json_is_true(ctest_property(test, "WILL_FAIL")) ||
                    ctest_property(test, "PASS_REGULAR_EXPRESSION"),
        .runs_alone = json_is_true(ctest_property(test, "RUN_SERIAL")) ||
                      ctest_property(test, "RESOURCE_LOCK"),
    };
    const char *program = listed.command.count ? listed.command.items[0] : "/";
    if (listed.directory && *program != '/' && strchr(program, '/'))
        listed.command.items[0] = path_join(scope, listed.directory, program);
    return listed;
}

static BenchmarkList ctest_read(Scope *scope, const char *program, const char *printed)
{
    json_error_t error;
    const json_t *document = json_parse(scope, printed, 0, &error);
    if (!document)
        scope_fail_at(scope, program, 0, "its list of tests is not JSON: %s", error.text);
    const json_t *tests = json_object_get(document, "tests");
    BenchmarkList listing = {0};
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        Listed listed = ctest_test(scope, test);
        /* A fixture's steps would change its files under the tests that are running. */
        if (listed.name && !ctest_property(test, "FIXTURES_SETUP") &&
            !ctest_property(test, "FIXTURES_CLEANUP"))
            VEC_PUSH(scope, listing, listed);
    }
    return listing;
}

BenchmarkList listing_read(Scope *scope, const Harness *harness, const char *program,
                           const char *printed)
{
    return harness->listing == LISTING_CTEST_JSON ? ctest_read(scope, program, printed)
                                                  : lines_read(scope, harness, printed);
}
