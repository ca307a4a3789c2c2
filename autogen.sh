#!/bin/sh
# Makes ./configure in a checkout.
set -eu
cd "$(dirname "$0")"
if ! command -v autoreconf >/dev/null || ! command -v automake >/dev/null; then
    echo "autogen.sh: install the Debian packages autoconf, automake and pkg-config" >&2
    exit 1
fi
{
    echo libsymsift_a_SOURCES = src/*/*.[ch] | sed 's| src/cli/main.c||'
    echo page_files = src/render/*.css src/render/*.js
    echo manual = docs/*.*
    echo example_rules = rules/examples/*.rules
    echo command_line_tests = tests/cli/*.bats
    echo unit_tests = tests/unit/*.[ch]
    echo EXTRA_PROGRAMS =
    for source in tests/fuzz/*.c; do
        name=$(basename "$source" .c)
        [ "$name" = harness ] || printf '%s\n' "EXTRA_PROGRAMS += tests/fuzz/$name" "tests_fuzz_${name}_SOURCES = $source \$(fuzz_harness)"
    done
} >files.am
exec autoreconf --install
