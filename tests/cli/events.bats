#!/usr/bin/env bats
# Several events, and formulas of them.
load helpers

# cached FILE "NAME IR DR D1MR DLMR"...: a profile with the cache simulation's events.
cached() {
    local row name ir dr d1mr dlmr
    {
        printf 'events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw\nfl=a.rs\n'
        for row in "${@:2}"; do
            read -r name ir dr d1mr dlmr <<<"$row"
            printf 'fn=%s\n1 %s %s 0 0 %s 0 0 %s\n' "$name" "$ir" "$dr" "$d1mr" "$dlmr"
        done
    } >"$1"
}

renamed() {
    cached a "app::io::read_all 51233 9000 70 0" "main 1000 400 0 0"
    cached b "app::stream::read_all 51233 9000 900 10" "main 1007 400 0 0"
}

@test "each event has a result, from one read and a pairing on Ir" {
    renamed
    sift 0 --format json --event D1mr,Ir <(cat a) <(cat b)
    holds 'map([.event, .totals.real, .totals.faster]) == [["D1mr", 830, 0], ["Ir", 7, 0]]'
    sift 0 --format json --event D1mr a b
    holds '.entries | map([.base_name, .real]) == [["app::io::read_all", 830]]'
}

@test "a gate fails if any event fails it" {
    renamed
    sift 1 --format json --fail-above 100 --event Ir,D1mr a b
    holds 'map(.gate.passed) == [true, false]'
}

@test "an event that never happened is no failed run" {
    renamed
    sift 0 --format json --fail-above 100 --event Ir,DLmr,Dw a b
    holds 'map(.warnings) == [[], [], []]'
}

@test "formulas, a profile's own definitions and gungraun's are events" {
    renamed
    sed -i '1a event: Slow = D1mr + 9 DLmr : Slow reads' a b
    sift 0 --format json --event 'Ir + 10 * D1mr,Twice = 2 * Slow,EstimatedCycles' a b
    holds 'map([.event, .totals.real]) == [["Ir + 10 * D1mr", 8307], ["Twice", 1840], ["EstimatedCycles", 7 + 4 * 830 + 30 * 10]]'
}

@test "sides that define an event differently are refused" {
    renamed
    sed -i '1a event: Slow = D1mr + 9 DLmr' a && sed -i '1a event: Slow = D1mr' b
    refuses "b: this and a define the event 'Slow' differently" --event Ir,Slow a b
    refuses "differently" --event Slow --base a --base b --candidate a
}

@test "an event that is missing, given twice or no sum is refused" {
    renamed && profile plain "5 main"
    refuses "plain:2: there is no event 'D1mr'" --event Ir,D1mr a plain
    refuses "--cache-sim=yes" --event EstimatedCycles plain a
    refuses "a quotient does not add up" --event 'D1mr / Dr' a b
    refuses "it ends early" --event Ir, a b
    refuses "the event 'Ir' is asked for twice" --event Ir,Dr,Ir a b
    refuses "'Ir' is a recorded event" --event 'Ir = Dr' a b
}

@test "parts and runs keep all their events" {
    renamed
    mkdir base candidate && cp a base/1 && cp a base/2 && cp a base/3 && cp b candidate/1 && cp b candidate/2
    sift 0 --format json --event Ir,D1mr --runs base candidate
    holds 'map(.totals.delta) == [7, 830]'
    sift 0 --format json --event Ir,D1mr --base base/1 --base base/2 --candidate candidate/1 --candidate candidate/2
    holds 'map(.totals.delta) == [14, 1660]'
}

@test "a text report's columns are events too" {
    printf 'Files compared: a; b\nEvents shown: Ir D1mr\n7 830  PROGRAM TOTALS\n\nIr D1mr  file:function\n7 0  a.c:main\n0 830  a.c:scan\n' >report
    sift 0 --format json --event 'Ir,D1mr,Ir + 10 * D1mr' report
    holds 'map(.totals.real) == [7, 830, 8307]'
}

@test "each event's totals are Valgrind's own" {
    need valgrind
    for side in a b; do
        valgrind -q --tool=callgrind --cache-sim=yes --callgrind-out-file=$side seq "$([ $side = a ] && echo 10 || echo 900)" >/dev/null
    done
    sift 0 --format json --event "$(sed -n 's/^events: //p' a | xargs | tr ' ' ,)" a b
    holds "map(.totals.base) == [$(sed -n 's/^totals: //p' a | xargs | tr ' ' ,)]"
    holds 'all(.totals | .delta == .real + .noise and .delta == .candidate - .base)'
}

@test "other simulated caches get a warning where misses are compared" {
    renamed
    sed -i '1i desc: LL cache: 8388608 B, 64 B, 16-way associative' a
    sed '1i desc: LL cache:     8388608 B, 64 B, 16-way associative' b >same
    sed -i '1i desc: LL cache: 4194304 B, 64 B, 16-way associative' b
    sift 0 --format json --event DLmr a b
    holds '.warnings[0] | test("different caches.*LL 8388608 B.*LL 4194304 B")'
    sift 0 --format json --event DLmr a same
    holds '.warnings == []'
    sift 0 --format json a b
    holds '.warnings == []'
}

@test "moved work is counted again for each event" {
    printf 'events: Ir D1mr\nfn=main\n1 50\ncfn=scan\ncalls=1 1\n2 720000 900\nfn=scan\n1 420000 860\ncfn=push\ncalls=100 1\n2 300000 40\nfn=push\n1 300000 40\n' >a
    printf 'events: Ir D1mr\nfn=main\n1 50\ncfn=scan\ncalls=1 1\n2 719700 907\nfn=scan\n1 719700 907\n' >b
    sift 0 --format json --event Ir,D1mr a b
    holds 'map(.entries | map([.name, .real])) == [[["scan", -300]], [["scan", 7]]]'
}

@test "the manual's commands run" {
    follow events.md Events
    says "+830"
    says "+8,300"
}
