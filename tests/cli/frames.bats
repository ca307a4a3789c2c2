#!/usr/bin/env bats
# The inlined frames that `record` stores, and the lines that they give.
load helpers

# Line 4 of work.c calls a function from a system header, whose loop the new side runs longer.
write_side() {
    mkdir -p "$1" lib/gcc
    cat >lib/gcc/spin.h <<'END'
static inline __attribute__((always_inline)) void spin(int rounds) {
    for (volatile int i = 0; i < rounds; i++) {}
    if (getenv("NO_SUCH_NAME")) abort();
}
END
    cat >"$1/work.c" <<END
#include <stdlib.h>
#include "../lib/gcc/spin.h"
static inline __attribute__((always_inline)) void step(void) {
    $2
}
__attribute__((noinline)) void work(void) {
    spin(7);
    step();
}
END
    echo 'void work(void); int main(void) { for (int i = 0; i < 300; i++) work(); }' >"$1/main.c"
}

record_side() {
    symsift record --repeat 1 --no-warm-up "$1.runs" -- "$1/p" 2>/dev/null
}

setup_file() {
    need valgrind
    PATH=$BUILD:$PATH
    cd "$BATS_FILE_TMPDIR" || return
    write_side old 'spin(5);'
    write_side new 'spin(50); spin(9);'
    for side in old new; do
        cc -O2 -gdwarf-4 -static $side/*.c -o $side/p
        record_side $side
        rm $side/p
    done
}

setup() {
    PATH=$BUILD:$PATH
    cd "$BATS_TEST_TMPDIR" || return
    cp -r "$BATS_FILE_TMPDIR"/* .
}

line_4_has_it_all() {
    sift 0 --format json --source new old.runs new.runs
    holds '.findings[0] | .name == "work" and .lines[0].delta > 0.95 * .real and
        (.lines[0] | .file == "work.c" and .line == 4 and .base_line == 4 and .function == "step")'
}

@test "inlined library code and its calls are on the program's line, with the binaries gone" {
    line_4_has_it_all
    sift 0 --lines old.runs new.runs
    says 'at line 4, in step'
    gzip ./*.runs/*
    line_4_has_it_all
}

@test "frames change nothing but lines, and are used only if both sides have them" {
    sift 0 --format json --lines old.runs new.runs
    with=$(jq 'del(.findings[] | .lines, .unplaced)' <<<"$output")
    rm old.runs/frames.json
    sed -i 's/"frames":true/"frames":false/' old.runs/recording.json
    sift 0 --format json --lines old.runs new.runs
    [ "$(jq 'del(.findings[] | .lines, .unplaced)' <<<"$output")" = "$with" ]
    holds '.findings[0].lines | max_by(.delta) | (.file | endswith("spin.h")) and .function == null'
}

@test "frames that are lost or damaged are noticed" {
    cp new.runs/frames.json whole.json
    for damage in '.frames[3] = 1' '.frames[1] = 99999' '.binaries[0].spans[1] = -1' \
        '.binaries[0].spans[2] = 0' '.names[0] = 1' '.frames += [0]'; do
        jq "$damage" whole.json >new.runs/frames.json
        refuses 'frames.json: the file is damaged' --lines old.runs new.runs
    done
    rm new.runs/frames.json
    refuses 'frames.json is missing from this recording' old.runs new.runs
}

@test "a shared library's frames are found in its separate debug file, if that is of this build" {
    rm -r ./*.runs
    for side in old new; do
        cc -O2 -gdwarf-4 -shared -fPIC $side/work.c -o $side/libwork.so
        objcopy --only-keep-debug $side/libwork.so $side/work.debug
        objcopy --strip-debug --add-gnu-debuglink=$side/work.debug $side/libwork.so
        cc $side/main.c -L$side -lwork -Wl,-rpath,"$PWD/$side" -o $side/p
        record_side $side
    done
    line_4_has_it_all
    rm -r new.runs
    cp old/work.debug new/work.debug
    record_side new
    [ ! -e new.runs/frames.json ]
}
