# The heap's events, from DHAT's profiles and from calls into the allocator.
load helpers

# dhat FILE "BLOCKS BYTES PEAK FRAME|FRAME..."...: writes a profile of DHAT's. A frame is what
# follows its address, or has an address of its own.
dhat() {
    mkdir -p "$(dirname "$1")"
    jq -n --arg mode "${MODE:-heap}" --args '
        [$ARGS.positional[] | capture("(?<tbk>\\d+) (?<tb>\\d+) (?<gb>\\d+) (?<fs>.*)") | .fs /= "|"] as $points
        | ([$points[].fs[]] | unique) as $frames
        | {dhatFileVersion: 2, $mode, cmd: "./p", pid: 7,
           pps: [$points[] | (.tbk, .tb, .gb) |= tonumber | .fs[] |= (. as $frame | $frames | index($frame))],
           ftbl: [$frames | to_entries[] | if .value | test("^0x") then .value else "0xF\(.key): \(.value)" end]}' \
        "${@:2}" >"$1"
}

# calls FILE "CALLER CALLEE COUNT"...: writes a callgrind profile. A _ in a name is a space if it
# follows "operator" or "unsigned".
calls() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" | awk '
        BEGIN { print "creator: callgrind-3.19.0\nevents: Ir\nfl=app.c" }
        { printf "fn=%s\n5 10\ncfn=%s\ncalls=%d 1\n7 10\nfn=%s\n1 10\n", $1, $2, $3, $2 }
        END { print "totals:", 20 * NR }' | sed -E 's/(operator|unsigned)_/\1 /g' >"$1"
}

# programs: ./200/p and ./230/p, of which the second makes 30 more allocations of 100 bytes.
programs() {
    need valgrind
    cat >p.c <<'END'
#include <stdlib.h>
void *volatile kept;
__attribute__((noinline)) void load(void) { for (int i = 0; i < 500; i++) kept = malloc(64); }
static inline void once(void) { kept = calloc(1, 100); free(kept); }
__attribute__((noinline)) void scratch(void) { for (int i = 0; i < COPIES; i++) once(); }
int main(void) { load(); scratch(); }
END
    for copies in 200 230; do
        mkdir $copies && cc -O2 -g -DCOPIES=$copies -o $copies/p p.c
    done
}

heap_grew() {
    sift 0 --event Allocations,AllocatedBytes,PeakBytes --format json "$@"
    holds 'map([.totals.base, .totals.real, .cause]) == [[700, 30, "scratch"], [52000, 3000, "scratch"], [32100, 0, null]]'
}

@test "DHAT's real output gives three events, and the function's own line" {
    programs
    valgrind -q --tool=dhat --dhat-out-file=b 200/p $'caf\xe9'
    valgrind -q --tool=dhat --dhat-out-file=c 230/p $'caf\xe9'
    heap_grew b c
    sift 1 --lines --fail-above 0 b c
    says '30 allocations'
    says 'line 5'
    head -n -9 c >short
    refuses 'the DHAT profile is cut short' b short
}

@test "a library's allocations go to its caller, and no call is given a count" {
    dhat b '5 50 0 strdup (in /lib/libc.so.6)|copy (a.c:3)|main (a.c:9)'
    dhat c '8 80 0 strdup (in /lib/libc.so.6)|copy (a.c:3)|main (a.c:9)' '1 8 0 parse (a.c:20)|main (a.c:10)'
    sift 0 --format json b c
    holds '[.findings[] | [.name, .real, .through[0].name]] == [["copy", 3, "strdup"], ["parse", 1, null]]'
    sift 0 --all b c
    lacks "$output" 'per call'
    lacks "$output" 'new'
}

@test "Valgrind's own frames, inlined frames and stray words change nothing" {
    dhat b '5 50 0 malloc (in /v/vgpreload_dhat-amd64-linux.so)|0x10: inner (a.h:2)|0x10: f(int) (a (1).c:3)|0x1FFF08: ???'
    dhat c '5 50 0 malloc (vg_replace_malloc.c:9)|0x20: f(int) (a (1).c:3)|0x1FFF99: ???'
    sift 0 --format json b c
    holds '.entries == [] and .totals.base == 5'
    dhat c '6 50 0 0x20: f(int) (a (1).c:3)' '2 2 0 0x99: ???'
    sift 0 --format json b c
    holds '[.findings[] | [.name, .file, .real]] == [["???", "???", 2], ["f(int)", "a (1).c", 1]]'
}

@test "a function that allocates nothing may still have run" {
    dhat b '5 50 0 f (a.c:3)' '1 8 0 bye (a.c:7)|exit (exit.c:1)'
    dhat c '5 50 0 f (a.c:3)'
    sift 0 --fail-above 0 b c
    lacks "$output" 'no longer runs'
}

@test "no allocations pass only if DHAT is known to have seen the allocator" {
    dhat b && dhat c
    sift 1 --fail-above 0 b c
    says 'linked statically'
    dhat b '1 4096 4096 symsift_start (in /symsift-preload.so)' && cp b c
    sift 0 --fail-above 0 --format json b c
    holds '.totals.base == 0'
}

@test "the dhat crate's files are read, and copies and ad hoc events are no allocations" {
    MODE=rust-heap dhat b '5 50 0 0x1: alloc::alloc::exchange_malloc (alloc/src/alloc.rs:3:9)|0x1: p::f (p/src/main.rs:4:13)|main (???:0:0)'
    sed 's/"tbk": 5/"tbk": 6/' b >c
    sift 0 --lines b c
    says 'p::f'
    says 'line 4'
    for mode in copy:CopiedBytes rust-ad-hoc:AdHocUnits; do
        MODE=${mode%:*} dhat b '5 50 0 f (a.c:3)' && MODE=${mode%:*} dhat c '5 70 0 f (a.c:3)'
        sift 0 --event "${mode#*:}" --format json b c
        holds '.totals.real == 20'
        refuses "there is no event 'Allocations'" --event Allocations b c
    done
}

@test "a damaged profile of DHAT's is refused with its name and the cause" {
    dhat b '5 50 0 f (a.c:3)'
    while IFS='|' read -r change message; do
        jq "$change" b >c
        refuses "$message" b c
        complains ' c:'
    done <<'END'
del(.pps)|'pps' is missing
del(.pps[0].gb)|in program point 1, 'gb' is missing
.pps[0].tbk = -1|'tbk' is not a count
.pps[0].tb = 1.5|'tb' is not a count
.pps[0].gb = 51|more bytes are live at the peak
.pps[0].fs = [1]|a frame that is not in 'ftbl'
.pps[0].fs = [-1]|a frame that is not in 'ftbl'
.ftbl = [3]|is not a string
.dhatFileVersion = 3|version 3 of DHAT's format
.mode = "other"|mode 'other'
END
    cat b b >c
    refuses 'the DHAT profile is damaged' b c
    sed 's/"tb": 50/&, "tb": 9/' b >c
    refuses 'duplicate object key' b c
}

@test "Allocations comes from callgrind's real calls, also within a collected function" {
    programs
    valgrind -q --tool=callgrind --callgrind-out-file=b --toggle-collect=scratch 200/p
    valgrind -q --tool=callgrind --callgrind-out-file=c --toggle-collect=scratch 230/p
    sift 1 --event Allocations --fail-above 0 --format json b c
    holds '[.totals.base, .totals.real, .cause] == [200, 30, "scratch"]'
    refuses 'record --heap' --event Ir,PeakBytes b c
}

@test "nested calls into the allocator count once" {
    new='operator_new(unsigned_long)'
    calls b "f $new 5" "$new 0x0000a000 5" 'g 0x0000a000 2' '0x0000a000 malloc 7' 'g realloc 3' 'realloc malloc 1' \
        'h _Znam 4' '_Znam pool 4' "pool malloc'2 4" 'f operator_new(unsigned_long,void*) 9' 'symsift_start malloc 1'
    calls c 'f free 1'
    sift 0 --event Allocations --format json b c
    holds '[.findings[] | [.name, .real]] | sort == [["f", -5], ["g", -5], ["h", -4]]'
    sift 0 --event 'Ir + 1000 * Allocations' --format json b c
    holds '.totals.base == 14220'
}

@test "a library's calls into the allocator go to the caller that calls it more" {
    calls b 'f std::grow() 5' 'g std::grow() 5' 'std::grow() std::take() 10' 'std::take() malloc 10'
    calls c 'f std::grow() 5' 'g std::grow() 8' 'std::grow() std::take() 13' 'std::take() malloc 13'
    sift 0 --event Allocations --format json b c
    holds '[.findings[] | [.name, .real]] == [["g", 3]]'
}

@test "a rule names another allocator" {
    calls b 'f arena_take 5' && calls c 'f arena_take 6'
    printf 'library arena\n    extends allocator\n    function arena_take\n    allocates arena_take\n' >arena.rules
    sift 0 --event Allocations --fail-above 0 b c
    sift 1 --event Allocations --fail-above 0 --rules arena.rules b c
    refuses "no rule in force has an 'allocates' line" --event Allocations --disable allocator b c
}

@test "Allocations is not taken for 0 where the calls or their names are missing" {
    profile b '5 f' && profile c '6 f'
    refuses 'no calls to count Allocations from' --event Allocations b c
    calls b '0x0000a000 0x0000b000 5' && calls c '0x0000a000 0x0000b000 6'
    sift 1 --event Allocations --fail-above 0 b c
    says 'no function has a name'
}

@test "memcheck's tree of allocations is a profile too" {
    programs
    valgrind -q --xtree-memory=full --xtree-memory-file=b 200/p
    valgrind -q --xtree-memory=full --xtree-memory-file=c 230/p
    sift 0 --event totBk,totB --format json b c
    holds 'map([.totals.real, .cause]) == [[30, "scratch"], [3000, "scratch"]]'
}

@test "rustls-bench-app: the heap is judged only when it is asked for" {
    for side in base:5 candidate:6; do
        results=job/${side%:*}/results
        piece "$results/callgrind/handshake" 1 1 1 1000
        dhat "$results/dhat/handshake" "${side#*:} 50 0 f (a.c:3)"
        touch "$results"/{icounts.csv,memory.csv,{dhat,callgrind}/handshake.log}
    done
    sift 0 --fail-above 0 --format json job/base job/candidate
    holds '[.id, .event] == ["handshake", "Ir"]'
    sift 1 --event Allocations --fail-above 0 --format json job/base job/candidate
    holds '[.id, .totals.real] == ["handshake", 1]'
    sift 0 batch --event Allocations --format json job
    holds '.totals.real == 1'
    sift 0 batch --series --event Allocations --format json job
    holds '.totals.real == 1'
}

@test "gungraun: the heap is judged only when it is asked for" {
    bench=tree/app/fib
    piece $bench/callgrind.fib.out.old 1 1 1 1000 && piece $bench/callgrind.fib.out 1 1 1 1000
    dhat $bench/dhat.fib.out.old '5 50 0 f (a.c:3)' && dhat $bench/dhat.fib.out '5 70 0 f (a.c:3)'
    for command in '--baseline old' batch; do
        read -ra words <<<"$command"
        sift 0 "${words[@]}" --fail-above 0 --format json tree
        holds '.event == "Ir"'
        sift 1 "${words[@]}" --event AllocatedBytes --fail-above 0 --format json tree
        holds '(.id | endswith("app/fib")) and .totals.real == 20'
    done
}

@test "folders, pairs and series of DHAT's profiles" {
    dhat b/dhat.out.7 '5 50 0 f (a.c:3)' && dhat c/dhat.out.7 '6 50 0 f (a.c:3)'
    mkdir job series
    cp b/* job/base && cp c/* job/candidate && cp b/* series/v1 && cp c/* series/v2
    for command in 'b c' 'batch job' 'batch --series series'; do
        read -ra words <<<"$command"
        sift 0 "${words[@]}" --event Allocations --format json
        holds '.totals.real == 1'
    done
}

@test "record --heap: the same code passes a limit of 0, and Ir stays the default" {
    programs
    for side in b:200 again:200 c:230; do
        symsift record --heap --repeat 2 --no-warm-up "${side%:*}" -- "${side#*:}/p"
    done
    heap_grew b c
    sift 0 --event Allocations,AllocatedBytes,PeakBytes --fail-above 0 b again
    sift 1 --event Allocations --fail-above 29 b c
    sift 0 --format json b c
    holds '.event == "Ir"'
    sift 0 --event Ir,Allocations --format json b c
    holds '.[1].totals | [.base, .real] == [700, 30]'
    rm c/run-2.heap.*
    refuses 'is missing from this recording' --event Allocations b c
}

@test "record --heap fails where a process would not be counted once" {
    need valgrind
    cat >p.c <<'END'
#include <sys/wait.h>
#include <unistd.h>
int main(int count, char **words) { return count > 1 ? execv(words[1], words + 1) : fork() && wait(0) < 0; }
END
    cc -static -o p p.c && cc -static -o nothing -x c - <<<'int main(void) {}'
    refuses 'DHAT would count its parent' record --heap --repeat 1 --no-warm-up forks -- ./p
    refuses 'DHAT loses' record --heap --repeat 1 --no-warm-up execs -- ./p ./nothing
    [ ! -e forks ] && [ ! -e execs ]
}

@test "record --heap is refused where only part of a run counts" {
    refuses '--event Allocations' record --heap --only main out -- true
    refuses '--event Allocations' record --heap --harness libtest out -- true
}

@test "record --heap fails where DHAT does not see the allocator" {
    programs
    cc -O2 -static -DCOPIES=1 -o p p.c
    refuses 'DHAT saw 0 of about' record --heap --repeat 1 --no-warm-up out -- ./p
    [ ! -e out ]
}

@test "a noise rule that rests on equal calls excuses nothing in DHAT's profile" {
    dhat b '5 50 0 f (a.c:3)|main (a.c:9)' && dhat c '6 50 0 f (a.c:3)|main (a.c:9)'
    for condition in 'steady-calls main' 'under main'; do
        printf 'noise luck\n    function f\n    %s\n    limit 9\n' "$condition" >luck.rules
        sift 1 --rules luck.rules --fail-above 0 b c
    done
}
