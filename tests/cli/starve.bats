# Every allocation of each command and option fails in turn; tests/starve.c says what must follow.
# The time grows with the square of the allocations, so inputs are small and rules are left out.
load helpers

starve() {
    need_plain_build
    mkdir -p written
    run "$BUILD/tests/starve" "$@"
    says "allocations failed cleanly"
}

compare() {
    starve "$@" --no-builtin-rules --jobs 1
}

# program FILE MODULE COST: main calls a function whose line 2 has that cost, and which calls memcpy.
program() {
    mkdir -p "$(dirname "$1")"
    cat >"$1" <<END
events: Ir D1mr
ob=/ci/app
fl=/ci/src/a.c
fn=main
1 900000 50
cfn=app::$2::Parser::read_record
calls=7 1
1 $(($3 + 70311)) 12
fn=app::$2::Parser::read_record
1 40311 4
2 $3 5
cob=/lib/libc.so.6
cfi=memcpy.S
cfn=memcpy
calls=21 1
3 30000 3
ob=/lib/libc.so.6
fl=memcpy.S
fn=memcpy
1 30000 3
END
}

@test "a report in each format, with source lines, into a file" {
    program base io 20000 && program candidate wire 29000
    mkdir -p checkout/src && printf 'one();\ntwo();\n' >checkout/src/a.c
    for format in text json markdown github folded annotate csv html; do
        compare --source checkout --fail-entry-above 1 --format $format --output written/report base candidate
    done
    compare --lines --all base candidate
}

@test "a list of events, with a formula and thresholds" {
    program base io 20000 && program candidate io 29000
    printf '* 1%%\n* 5 event=D1mr\n' >limits
    for format in text json html; do
        compare --event 'Ir,D1mr,Ir + 10 * D1mr' --thresholds limits --format $format base candidate
    done
}

@test "several runs a side, alone and as a suite" {
    for run in 1 2 3; do
        program base/s/$run io $((20000 + run * 70)) && program candidate/s/$run io $((29000 - run * 50))
    done
    compare --runs --fail-above 0.2% base/s candidate/s
    compare --runs --format markdown --output written/comment base candidate
}

@test "a suite with a renamed scenario" {
    program base/old io 20000 && program candidate/new io 20010
    for format in text github html; do
        compare --pair-scenarios --fail-above 1% --format $format base candidate
    done
}

@test "a series as a page, as a table and as thresholds" {
    for commit in 1 2 3; do program history/$commit io $((20000 + commit * 900)); done
    compare batch --series history --format html --output written/page
    compare batch --series history --format csv --fail-drift-above 1%
    compare thresholds --series history --output written/limits
}

@test "rules suggest, explain and stats, and learn" {
    program history/1 io 20000 && program history/2 wire 20000
    compare rules suggest history/1 history/2
    compare rules explain read_record history/1 history/2
    compare rules stats --series history
    program again io 20400
    compare learn history/1 again
}

@test "rules suggest and explain with a near miss" {
    profile base '900000 main' '70000 app::io::read_record'
    profile candidate '900000 main' '99000 app::io::load_record'
    sift 0 rules suggest base candidate
    says "A near miss"
    compare rules suggest base candidate
    compare rules explain load_record base candidate
}

@test "record leaves no folder and no profile" {
    mkdir bin && ln -s "$FIXTURES/mock-valgrind" bin/valgrind
    PATH=$PWD/bin:$PATH starve record --repeat 2 --jobs 1 --keep-env HOME written/a/runs -- true
}
