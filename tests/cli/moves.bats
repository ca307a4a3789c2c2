# Work that moved between functions, in real programs and in several events.
load helpers

# build NAME FLAGS...: checksum is called from two places, and does more with -DSLOW.
build() {
    cat >p.c <<'C'
#include <stdlib.h>
volatile unsigned sink;
static PLACE void checksum(unsigned n) {
    for (unsigned i = 0; i < n + SLOW; i++)
        sink = sink * 31 + i;
}
__attribute__((noinline)) void header(void) { checksum(40); sink++; }
__attribute__((noinline)) void body(void) { checksum(90); sink--; }
__attribute__((noinline)) void audit(void) { for (int i = 0; i < 130; i++) sink ^= sink >> 3; }
int main(int count, char **words) {
    for (int i = 0; i < 200; i++) {
        if (count > 1)
            audit();
        else
            for (int j = 0; j < 130; j++) sink += (unsigned)j * sink;
        header();
        body();
    }
}
C
    cc -O1 "${@:2}" p.c -o p
    record "$1"
}

record() {
    valgrind -q --tool=callgrind --callgrind-out-file="$1" ./p "${@:2}"
}

APART='-DPLACE=__attribute__((noinline))'
INSIDE='-DPLACE=__attribute__((always_inline))inline'

@test "an inlined function is netted in each caller, and a regression in it stays" {
    need valgrind && need cc
    for debug in -g -g0; do
        build base $debug "$APART" -DSLOW=0
        build inlined $debug "$INSIDE" -DSLOW=0
        build slower $debug "$INSIDE" -DSLOW=20
        sift 0 --format json --fail-entry-above 1% base inlined
        holds '[.entries[] | select(.match == "inlining") | .name] | sort == ["body", "header"]'
        sift 1 --format json --fail-entry-above 1% base slower
        holds '[.entries[] | select(.real > 20000) | .name] | sort == ["body", "header"]'
    done
}

@test "two runs of one binary move nothing" {
    need valgrind && need cc
    build base -g "$APART" -DSLOW=0
    record other audit
    sift 0 --format json base other
    holds 'all(.entries[]; .match != "inlining")'
}

# events FILE A B [F]: "IR MISSES" of two callers, and of the function that both may call.
events() {
    {
        printf 'events: Ir D1mr\nfn=main\n0 9 0\ncfn=a\ncalls=1 0\n0 1 1\nfn=a\n0 %s\n' "$2"
        [ $# = 3 ] || printf 'cfn=f\ncalls=9 0\n0 9000 10\n'
        printf 'fn=b\n0 %s\n' "$3"
        [ $# = 3 ] || printf 'cfn=f\ncalls=1 0\n0 1000 70\nfn=f\n0 %s\n' "$4"
    } >"$1"
}

@test "a further event follows the moves of the first, in its own proportions" {
    events base '100 0' '100 0' '10000 80'
    events candidate '9100 10' '1100 75'
    sift 0 --format json --event Ir,D1mr base candidate
    holds '[.[1].entries[] | [.name, .real]] | sort == [["a", 0], ["b", 5]]'
}

@test "a further event makes no moves of its own" {
    events base '100 0' '100 0' '10000 8000'
    events candidate '100 1000' '100 7000'
    sift 0 --format json --event Ir,D1mr base candidate
    holds 'all(.[1].entries[]; .match != "inlining")'
}

@test "rules explain tells of each move that was tried" {
    events base '100 0' '100 0' '10000 80'
    events candidate '9100 0' '100 0'
    sift 0 rules explain f base candidate
    says "won (inlining): 9,000 of the base's cost in f may have moved into a"
    says "lost: too little evidence (inlining): 1,000 of the base's cost"
}

@test "rules stats counts a distinct rule that forbids only a move" {
    events base '100 0' '100 0' '10000 80'
    events candidate '9100 0' '1100 0'
    mkdir -p h/base h/candidate && mv base h/base/s && mv candidate h/candidate/s
    printf 'distinct %s\n from f\n to %s\n' not-a a not-b b idle main >my.rules
    sift 0 rules stats --no-builtin-rules --rules my.rules --format json h
    holds '.never_fired == ["idle"]'
}
