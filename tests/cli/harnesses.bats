# Each harness, run under the real Valgrind.
load helpers

REGISTRY=/usr/share/cargo/registry

record() {
    need valgrind
    sift "$1" record --repeat 1 "${@:2}"
}

# calls SUITE: leaves in $output a line for each scenario, with its calls of work() and of untimed().
calls() {
    output=$(cd "$1" && find . -name 'run-1.*' -printf '%h\n' | LC_ALL=C sort -u | while read -r folder; do
        awk -v name="${folder#./}" '
            FNR == 1 { delete names }
            /^c?fn=/ { id = $1; sub(/^c?fn=/, "", id); if (NF > 1) names[id] = $2 }
            /^calls=/ { count[names[id]] += substr($1, 7) }
            END { print name ": " count["work"] + 0 " " count["untimed"] + 0 }' "$folder"/run-1.*
    done)
}

google_benchmarks() {
    need g++
    [ -e /usr/include/benchmark/benchmark.h ] || skip "Google Benchmark is not installed"
    [ -e "$BATS_FILE_TMPDIR/google" ] ||
        g++ -O1 -o "$BATS_FILE_TMPDIR/google" "$FIXTURES/google_benchmarks.cc" -lbenchmark -pthread
    cp "$BATS_FILE_TMPDIR/google" .
    export TURNS=1000
}

# A program that lists its first argument's lines, and has a timer for the file own.harness.
own_harness() {
    cat >own.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
volatile long sink;
void work(long turns) { for (long i = 0; i < turns; i++) sink += i; }
void untimed(void) { work(1); }
void bench_one(void) { work(1000); }
void bench_two(void) { work(2000); work(2000); }
void timed(const char *name) {
    if (!strcmp(name, "child") && fork()) { wait(NULL); return; }
    work(100);
}
int main(int count, char **words) {
    if (count == 1) { untimed(); bench_one(); bench_two(); return 0; }
    if (!strcmp(words[2], "--list")) return fputs("a warning\n", stderr), puts(words[1]) < 0;
    if (!strcmp(words[3], "skips")) return puts("not today") < 0;
    if (!strcmp(words[3], "crashes")) abort();
    if (!strcmp(words[3], "hangs")) pause();
    untimed();
    if (strcmp(words[3], "idles")) timed(words[3]);
    untimed();
}
END
    cc -static -o own own.c
    printf '%s\r\n' 'format 1' 'list --list' 'run --run {name}' 'skipped not today' \
        'start before time*' 'stop after time*' >own.harness
}

@test "Google Benchmark is recognised, and only one round of its timed work counts" {
    google_benchmarks
    record 0 --filter '!broken' base -- ./google
    calls base
    [ "$output" = $'Shared/fixture: 1 0\nodd (a+b) [x]: 1 0\nodd (a+b) [x] too/min_time:0.050: 1 0\nthreads/threads:2: 2 0' ]
    TURNS=1100 record 0 --harness google-benchmark --filter '!broken' candidate -- ./google
    sift 1 --fail-above 0.2% --format json base candidate
    holds 'map(select(.totals.real > 0 and (.id | test("threads") | not)) | [.id, .cause]) == [["odd (a+b) [x]", "work"]]'
}

@test "a benchmark that reports an error is named, and nothing is kept" {
    google_benchmarks
    record 2 --filter broken out -- ./google
    complains "the benchmark 'broken' failed: it called benchmark::State::SkipWithError"
    complains "no such input"
    [ ! -e out ]
    record 2 --only work out -- ./google
    complains "--harness none"
}

@test "where the clock chose the iterations, a gate is undecided either way" {
    google_benchmarks
    record 0 --harness none long -- ./google --benchmark_filter=too
    record 0 --harness none short -- ./google --benchmark_filter=fixture --benchmark_min_time=0
    for sides in 'long short' 'short long'; do
        # shellcheck disable=SC2086 # Two words.
        sift 1 --fail-above 0.2% --format json $sides
        holds '.gate.verdict == "undecided" and any(.warnings[]; test("iterations differ.*--harness google-benchmark"))'
    done
    sift 0 --format json short short
    lacks "$output" "iterations differ"
}

@test "criterion is recognised, and its set-up does not count" {
    need cargo
    is_slow
    compgen -G "$REGISTRY/criterion-[0-9]*" >/dev/null || skip "criterion is not installed"
    printf '%s\n' '[package]' 'name = "bench"' 'version = "0.1.0"' 'edition = "2021"' \
        '[[bin]]' 'name = "bench"' "path = '$FIXTURES/criterion_benchmarks.rs'" \
        '[dependencies]' 'criterion = { version = "*", default-features = false }' \
        '[profile.dev]' 'debug = 0' '[workspace]' >Cargo.toml
    cargo build --quiet --offline --config 'source.crates-io.replace-with="debian"' \
        --config "source.debian.directory='$REGISTRY'" --target-dir "$ROOT/build/criterion"
    record 0 out -- "$ROOT/build/criterion/debug/bench" --bench
    calls out
    [ "$output" = $'odd (a+b): 1 0\nodd (a+b) group/batched/200: 1 0' ]
}

@test "libtest: a test and its threads count, an ignored one is skipped, and a failure is named" {
    need rustc
    cat >tests.rs <<'END'
#[no_mangle] fn work(turns: u64) -> u64 { (0..turns).sum() }
#[test] fn sum() { work(20000); }
#[test] fn sum_apart() { std::thread::spawn(|| work(10)).join().unwrap(); work(10); }
#[test] fn sum_elsewhere() { std::process::Command::new("./own").status().unwrap(); }
#[test] #[ignore] fn ignored() {}
#[test] fn wrong() { assert_eq!(work(3), 4); }
END
    own_harness
    rustc --test tests.rs
    record 2 --harness libtest out -- ./tests
    complains "the benchmark 'wrong' failed with exit status 101"
    record 0 --harness libtest --filter '!wrong' out -- ./tests
    complains "skipped 1 benchmark: ignored"
    calls out
    [ "$output" = $'sum: 1 0\nsum_apart: 2 0\nsum_elsewhere: 4 1' ]
}

@test "ctest: each test's own command runs as its properties say" {
    need ctest
    cat >check.c <<'END'
#include <stdlib.h>
#include <unistd.h>
void work(void) {}
int main(int count, char **words) {
    work();
    return count > 1 ? atoi(words[1]) : access(getenv("WANTED"), F_OK);
}
END
    mkdir -p build/data && cc -static -o build/check check.c
    cat >build/CTestTestfile.cmake <<END
add_test([=[odd (a+b) [x]]=] "$PWD/build/check")
set_tests_properties([=[odd (a+b) [x]]=] PROPERTIES FIXTURES_REQUIRED made
    ENVIRONMENT WANTED=input WORKING_DIRECTORY "$PWD/build/data")
add_test(make touch "$PWD/build/data/input")
set_tests_properties(make PROPERTIES FIXTURES_SETUP made)
add_test(clear rm "$PWD/build/data/input")
set_tests_properties(clear PROPERTIES FIXTURES_CLEANUP made)
add_test(refuses ./check 3)
set_tests_properties(refuses PROPERTIES WILL_FAIL TRUE)
add_test(skips ./check 77)
set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 77)
add_test(off ./check 1)
set_tests_properties(off PROPERTIES DISABLED TRUE)
add_test(wrong echo bad)
set_tests_properties(wrong PROPERTIES FAIL_REGULAR_EXPRESSION bad)
END
    cd build
    record 2 --harness ctest ../out -- ctest
    complains "the benchmark 'wrong' failed"
    record 0 --harness ctest --filter '!wrong' ../out -- ctest
    complains "skipped 2 benchmarks: off, skips"
    calls ../out
    [ "$output" = $'odd (a+b) [x]: 1 0\nrefuses: 1 0' ]
}

@test "the manual's harness for Catch2" {
    need g++
    is_slow
    [ -e /usr/include/catch2/catch.hpp ] || skip "Catch2 2 is not installed"
    has "$(cat "$ROOT/docs/benchmarks.md")" "$(cat "$ROOT/rules/examples/catch2.harness")"
    cat >tests.cc <<'END'
#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_DISABLE_MATCHERS
#include <catch2/catch.hpp>
extern "C" int work() { return 1; }
TEST_CASE("one, two*") { REQUIRE(work() + work() == 2); }
TEST_CASE("one") { REQUIRE(work() == 1); }
END
    g++ -static -o tests tests.cc
    record 0 --harness "$ROOT/rules/examples/catch2.harness" out -- ./tests
    calls out
    [ "$output" = $'one: 1 0\none, two*: 2 0' ]
}

@test "any name gets a folder inside the suite, and a child's timed work counts" {
    own_harness
    long=$(printf 'x%.0s' {1..300})
    record 0 --harness own.harness out -- ./own $'../up\n/a\nchild\nchild/recording.json\n'"$long"
    calls out
    has "$output" $'%/a: 1 0\n%2E./up: 1 0\nchild: 1 0\nchild/%72ecording.json: 1 0\n'"${long:0:200}~"
    sift 0 --format json out out
    holds 'map(select(.totals)) | length == 5'
}

@test "a benchmark that crashes, hangs, is not timed or has another's name is an error" {
    own_harness
    for case in "crashes:'crashes' was killed by signal 6" "idles:'idles' never ran 'time*'" \
        "fine:two benchmarks are named 'fine'"; do
        record 2 --harness own.harness out -- ./own $'fine\n'"${case%%:*}"
        complains "${case#*:}"
        [ ! -e out ]
    done
    record 2 --harness own.harness --timeout 1 out -- ./own hangs
    complains "'hangs' took longer than --timeout 1"
    record 2 --harness own.harness out -- ./own skips
    complains "every benchmark was skipped"
    record 2 --harness own.harness out -- ./own ''
    complains "gave none"
}

@test "nothing counts under a harness's own function" {
    own_harness
    printf '%s\n' 'list --list' 'run --run {name}' 'without timed' >without.harness
    record 0 --harness without.harness out -- ./own fine
    calls out
    [ "$output" = 'fine: 2 2' ]
}

@test "jobs share a suite, and half of one is an error" {
    own_harness
    names=$'a/1\na/2\nb\nskips'
    record 0 --harness own.harness whole -- ./own "$names"
    record 0 --harness own.harness --filter 'a/*' joined -- ./own "$names"
    record 0 --harness own.harness --filter '!a/*' rest -- ./own "$names"
    for sides in 'whole joined' 'joined whole'; do
        # shellcheck disable=SC2086 # Two words.
        sift 2 --fail-above 1% --allow-missing $sides
        complains "joined: this suite is only half there: its benchmark 'b'"
    done
    cp -r rest/. joined
    sift 0 --fail-above 1% --format json whole joined
    holds 'map(select(.totals) | .id) == ["a/1", "a/2", "b"]'
    record 0 --harness own.harness --filter b fewer -- ./own b
    sift 0 --fail-above 1% --allow-missing whole fewer
    record 2 --harness own.harness --filter c out -- ./own "$names"
    complains "--filter picks none"
    record 2 --filter c out -- ./own
    complains "needs --harness or --only"
}

@test "--only counts under each function, and one that never ran is an error" {
    own_harness
    record 0 --only bench_one --only bench_two out -- ./own
    calls out
    [ "$output" = $'bench_one: 1 0\nbench_two: 2 0' ]
    record 2 --only bench typo -- ./own
    complains "never ran 'bench'"
    [ ! -e typo ]
}

@test "a faulty harness is named, with its line" {
    refuses "unknown harness 'gbench'; give criterion, ctest, google-benchmark, libtest" record --harness gbench out -- true
    while IFS='|' read -r line message; do
        printf 'list -l\nrun {name}\nstart after time*\n%s\n' "$line" >own.harness
        refuses "own.harness:4: $message" record --harness own.harness out -- true
    done <<'END'
format 2|this symsift reads format 1
lists -l|unknown key 'lists'
skipped|skipped needs a value
stop timed|stop takes 'before' or 'after'
stop after *timed|a function must start with
stop after timer|this function and 'time*' must differ
name .*|the regex needs a group
listing xml|listing takes
END
    echo 'list -l' >own.harness
    refuses "'run' with {name}" record --harness own.harness out -- true
}

@test "symsift holds the marks of every harness, and is not taken for one" {
    refuses "needs --harness or --only" record --filter x out -- symsift
}
