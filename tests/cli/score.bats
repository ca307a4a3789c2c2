#!/usr/bin/env bats
# The labelled corpus, and the scorer that measures symsift on it.
load helpers

need_corpus() {
    [ -d "$DATA/corpus" ] || skip "the corpus is not in the tarball"
    need_plain_build
    need python3
}

score() {
    run "-$1" --separate-stderr python3 -B "$ROOT/scripts/score" --symsift "$BUILD/symsift" "${@:2}"
}

# one_case LABEL: a corpus in which a function moves to another module.
one_case() {
    profile corpus/move/base.cachegrind "73519 old::parse_header" "9000 main"
    profile corpus/move/candidate.cachegrind "73519 new::parse_header" "9000 main"
    echo '{"project": "app"}' >corpus/move/case.json
    printf '%b\n' "$1" >corpus/move/truth.tsv
    echo 'joins right - 100 - - -' >corpus/floors
}

@test "every score on the corpus is at or above its floor" {
    need_corpus
    python3 -B "$ROOT/scripts/score" --symsift "$BUILD/symsift" --floors
}

@test "a join that the labels deny falls below the floor" {
    need_corpus
    one_case 'pair\told::parse_header\tnew::parse_header'
    score 0 --corpus corpus --floors
    one_case 'gone\told::parse_header'
    score 1 --corpus corpus --floors -v
    says "move cachegrind joins right: new::parse_header + old::parse_header"
    says "joins right, cachegrind: 0.00 is below the floor of 100"
}

@test "a floor that no case measures does not hold" {
    need_corpus
    one_case 'real\tmain'
    echo 'inlining found 1 - - - -' >corpus/floors
    score 1 --corpus corpus --floors
    says "inlining found, callgrind: never observed"
}

@test "a result that loses a change fails the scorer" {
    need_corpus
    one_case 'real\tmain'
    printf '#!/bin/sh\nsymsift "$@" | jq ".entries = []"\n' >forgetful
    chmod +x forgetful
    score 1 --corpus corpus --symsift ./forgetful
    says "new::parse_header changed by 73519, its rows say 0"
}

@test "the scorer names a line that is not a label" {
    need_corpus
    one_case 'pair\told::parse_header'
    score 2 --corpus corpus
    complains "truth.tsv:1: not a label"
}
