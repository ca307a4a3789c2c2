# Real programs under the real Valgrind.
load helpers

record() {
    need valgrind
    valgrind --quiet --tool="$1" "--$1-out-file=$2" "${@:3}" ./bench 2>/dev/null
}

build() {
    cc -O1 -g -pthread "$@" -o bench "$FIXTURES/bench.c"
}

@test "totals agree with Valgrind's own, raw and annotated" {
    for tool in callgrind cachegrind; do
        build && record $tool $tool.base
        build -DROUNDS=3000 && record $tool $tool.candidate
        stated=$(awk '/^summary:/ { print $2 }' $tool.base $tool.candidate | paste -sd,)
        sift 0 --format json $tool.base $tool.candidate
        holds "[.totals.base, .totals.candidate] == [$stated] and .entries[0].name == \"mix\""
    done
    real=$(jq '.entries[0].real' <<<"$output")
    cg_diff cachegrind.base cachegrind.candidate >raw.diff
    cg_annotate raw.diff >table.diff
    callgrind_annotate callgrind.base >table.base
    callgrind_annotate --tree=both callgrind.candidate >table.candidate
    for inputs in raw.diff table.diff 'table.base table.candidate'; do
        read -ra files <<<"$inputs"
        sift 0 --format json "${files[@]}"
        holds ".entries[0] | .name == \"mix\" and .real == $real"
    done
    callgrind_annotate --inclusive=yes callgrind.base >inclusive
    refuses "inclusive" inclusive table.candidate
}

@test "a larger environment is no real change, and the program's own sscanf is" {
    build && record callgrind base
    for i in {1..40}; do export "PADDING_$i=some value"; done
    record callgrind padded
    sift 0 --format json base padded
    holds '.totals.noise > 1000 and .totals.slower == 0 and .totals.faster == 0'
    build -DSCANS && record callgrind scanning
    sift 0 --format json base scanning
    holds '.entries[] | select(.name | test("vfscanf")) | .real > 200'
}

@test "a function renamed in the source is paired by its lines" {
    build && record callgrind base
    build -DWORK=stir && record callgrind candidate
    sift 0 --format json base candidate
    holds '.entries[] | select(.name == "stir") | .base_name == "mix" and .real == 0'
}

@test "a run that a signal ended is no win" {
    for tool in callgrind cachegrind; do
        build && record $tool base
        build -DDIES
        run -143 record $tool killed
        sift 1 --fail-above 1% base killed
        says "the candidate never reached exit"
    done
    cg_annotate base >table
    sift 0 --fail-above 1% table base
    silent_on "never reached"
}
