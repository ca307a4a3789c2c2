#!/usr/bin/env bats
# symsift bisect: every commit of a range that cost something.
load helpers
load revisions

# history COUNT: so many commits, tagged step1 and on. `at STEP` sets each one's costs.
history() {
    for ((step = 1; step <= $1; step++)); do
        at "$step"
        commit "Step $step"
        git tag "step$step"
    done
}

# bisect STATUS ARGUMENT...
bisect() {
    sift "$1" bisect start HEAD --build 'make -s bench' --repeat 1 --no-warm-up "${@:2}" -- ./bench
}

hash_of() {
    git rev-parse "step$1"
}

@test "it names each slow commit, oldest first, past those that do not build" {
    at() {
        costs "parse $((500000 + 5000 * ($1 >= 5) + $1))" "emit $((400000 + 9000 * ($1 >= 27)))"
        (($1 < 15 || $1 > 17)) || costs broken
    }
    history 32
    bisect 1 --format json --keep-runs ../runs
    holds "map([.id, .cause]) == [[\"$(hash_of 5)\", \"parse\"], [\"$(hash_of 27)\", \"emit\"]]"
    holds '.[1].findings[0].lines[0].text == "emit 409000"'
    complains "skipped: cannot build"
    [ "$(builds)" -le 17 ]
    [ -z "$(git status --porcelain)" ]
    sift 1 batch --series --fail-above 0.2% --format json ../runs
    holds 'map(select(.gate.passed | not).cause) == ["parse", "emit"]'
}

@test "with nothing to find, it builds only the ends" {
    at() { costs "parse $((500000 - $1))" 'emit 400000'; }
    history 6
    bisect 0 --format json
    [ -z "$output" ]
    [ "$(builds)" = 2 ]
    bisect 0
    says "No commit was found to fail, of 6 commits since start"
}

@test "a gain does not hide a loss, and a function is followed to its last name" {
    at() {
        name=parse_header
        (($1 < 4)) || name=parse_headers
        costs "$name $((500000 + 5000 * ($1 >= 2) - 9000 * ($1 >= 6)))" 'emit 400000'
    }
    history 6
    bisect 1
    says "1 commit did not pass"
    says "Step 2"
    says "most of all in parse_header at costs.c:1, later renamed parse_headers"
}

@test "it names the range when commits that do not build hide the answer" {
    at() {
        costs "parse $((500000 + 5000 * ($1 >= 3)))" 'emit 400000'
        (($1 < 2 || $1 > 3)) || costs broken
    }
    history 5
    bisect 1 --format json
    holds ".id == \"$(hash_of 1)..$(hash_of 4)\" and .meta.kind == \"hidden\" and .meta.commits == 3"
}

@test "it says when a rise is spread over many commits" {
    at() { costs "parse $((500000 + 700 * $1))" 'emit 400000'; }
    history 8
    bisect 1
    says "spread over the 8 commits"
    bisect 0 --fail-above 1%
}

@test "an interrupt is not taken for a commit that is broken" {
    at() { costs "parse $((500000 + 5000 * $1))" "emit 40000$1"; }
    history 4
    # shellcheck disable=SC2016 # The benchmark's shell reads it.
    sift 2 bisect start HEAD --build 'make -s bench' --repeat 1 -- \
        sh -c '! grep -q 400002 built || { kill -TERM $PPID; sleep 60; }; exec ./bench'
    complains "interrupted by signal"
    silent_on skipped
}

@test "the ends must be a range, and must build" {
    costs broken
    commit
    refuses "'HEAD' is no ancestor of 'start'" bisect HEAD start -- ./bench
    refuses "the same commit" bisect start start -- ./bench
    refuses "a good revision and a later, bad one" bisect start -- ./bench
    bisect 2
    complains "cannot build"
}
