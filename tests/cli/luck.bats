# What `symsift record` makes the same on both sides: the random bytes and the environment's shape.
# shellcheck disable=SC2016 # The recorded shell expands these.
load helpers

SOURCES=(getrandom syscall getentropy arc4random arc4random_uniform arc4random_buf AT_RANDOM open openat fopen)

build() {
    need valgrind
    cc -O1 -g -pthread "$@" -o lucky "$FIXTURES/lucky.c"
}

# drawn NAME COMMAND [OPTION...]: records two runs, and leaves the distinct lines printed in NAME.txt.
drawn() {
    sift 0 record --repeat 2 "${@:3}" "$1" -- sh -c "{ $2; } >>$1.all"
    sort -u "$1.all" >"$1.txt"
}

# repeats COMMAND LINES: two recordings print the same, and every number in one is another.
repeats() {
    drawn first "$1"
    REVERSED=1 drawn second "$1"
    diff first.txt second.txt
    [ "$(wc -l <first.txt)" -eq $((2 * $2)) ]
    [ "$(awk '{ print $NF }' first.txt | sort -u | wc -l)" -eq $((2 * $2)) ]
}

@test "run N of every recording gets the same bytes from each source, and each N others" {
    build
    repeats "./lucky ${SOURCES[*]}" ${#SOURCES[@]}
}

@test "so do the checked and the large-file forms" {
    build -D_FILE_OFFSET_BITS=64 -D_FORTIFY_SOURCE=2
    repeats './lucky open openat fopen' 3
}

@test "so do std::random_device and a C++ stream" {
    need valgrind && need c++
    c++ -o lucky -x c++ - <<'END'
#include <cstdio>
#include <fstream>
#include <random>
int main() {
    unsigned long number = 0;
    std::ifstream("/dev/urandom").read(reinterpret_cast<char *>(&number), sizeof number);
    std::printf("%u\n%lu\n", std::random_device{}(), number);
}
END
    repeats ./lucky 2
}

@test "each thread and child has bytes of its own, whoever runs first" {
    build
    repeats './lucky family' 10
}

@test "a program has other bytes each time that it runs, and through a device that it inherits" {
    build
    repeats './lucky getrandom & ./lucky getrandom; wait; head -c 8 </dev/urandom | cksum | cut -d" " -f1' 3
}

@test "--real-random leaves the system's bytes" {
    build
    drawn first "./lucky ${SOURCES[*]}" --real-random
    drawn second "./lucky ${SOURCES[*]}" --real-random
    [ "$(wc -l <first.txt)" -ge $((2 * ${#SOURCES[@]})) ]
    [ -z "$(comm -12 first.txt second.txt)" ]
}

@test "runs are scheduled as a batch, on every processor" {
    need valgrind && need chrt
    chrt --other 0 chrt --batch 0 true || skip "the policy cannot be changed here"
    run -0 chrt --other 0 symsift record --repeat 1 runs -- sh -c '{ chrt -p $$; nproc; } >seen'
    has "$(cat seen)" SCHED_BATCH
    [ "$(tail -1 seen)" -eq "$(nproc)" ]
}

@test "the preloaded library's cost is no finding, and pays for none" {
    build
    for tool in callgrind cachegrind; do
        sift 0 record --repeat 2 --valgrind --tool=$tool few-$tool -- ./lucky gulp 100 100000
        sift 0 record --repeat 2 --valgrind --tool=$tool many-$tool -- ./lucky gulp 600 000001
        sift 0 --format json few-$tool many-$tool
        # A read costs the loop and the C library under 30 instructions.
        holds '.totals.real > 500 * 5 and .totals.real < 500 * 30'
        holds '[.entries[] | select(.name | startswith("symsift_")) | .real] | length > 0 and all(. == 0)'
        sift 0 few-$tool many-$tool
        lacks "$output" symsift_
    done
}

@test "a profile can show the preloaded library's functions only under names that its rule knows" {
    need nm
    run -0 nm --print-size --defined-only "$BUILD/preload.so"
    says symsift_start
    [ -z "$(awk 'NF == 4 && $3 ~ /^[tT]$/ && $4 !~ /^(symsift_|__aarch64_|init_have_lse)/' <<<"$output")" ]
}

@test "the program sees the environment, with its own libraries" {
    need valgrind
    mkdir lib
    cc -shared -fPIC -o lib/libmine.so -x c - <<<'int getppid(void) { return 77; }'
    LD_LIBRARY_PATH=$PWD/lib LD_PRELOAD=libmine.so ASAN_OPTIONS=verify_asan_link_order=0 SEEN='a b' \
        sift 0 record --repeat 1 runs -- sh -c 'echo "$PPID:$SEEN:$LD_LIBRARY_PATH:$PATH" >seen'
    has "$(cat seen)" "77:a b:$PWD/lib:"
    has "$(cat seen)" "$BUILD"
}

@test "--keep-env refuses a name that is not set" {
    refuses "--keep-env names LUCKY_UNSET, which is not set" record --keep-env LUCKY_UNSET runs -- true
    [ ! -e runs ]
}

@test "recordings from different environments compare clean" {
    build
    export LUCKY_SET=1
    sift 0 record --repeat 2 bare -- ./lucky getenv
    for i in {1..40}; do export "JOB_SETTING_$i=$(seq "$i")"; done
    sift 0 record --repeat 2 crowded -- ./lucky getenv
    sift 0 --fail-above 0.01% --format json bare crowded
    holds '.totals.real == 0'
}

@test "under musl, each run has its small blocks at other addresses, and both sides the same" {
    need valgrind
    need musl-gcc
    printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' 'int main(int n, char **v) {' \
        'FILE *log = fopen(v[1], "a");' \
        'for (int size = 8; size < 900; size += size / 2) fprintf(log, "%d %p\n", size, malloc(size)); }' |
        musl-gcc -x c -o blocks -
    for side in b c; do
        sift 0 record --repeat 2 --no-warm-up $side -- ./blocks $side.txt
    done
    diff <(sort b.txt) <(sort c.txt)
    [ "$(sort -u b.txt | wc -l)" -eq 24 ]
}
