#!/usr/bin/env bats
# A gate passes only what the inputs show, and is not stopped by a warning that leaves a pass shown.
load helpers

# verdict WORD ARGUMENT...: the gate comes to that, with the exit status that goes with it.
verdict() {
    sift "$([ "$1" = passed ] && echo 0 || echo 1)" --format json "${@:2}"
    holds ".gate.verdict == \"$1\""
}

# graph FILE HEADER "COST NAME [CALLEE CALLS COST]..."...: writes a callgrind profile.
graph() {
    local file=$1 header=$2 row total=0
    shift 2
    {
        printf 'version: 1\ncreator: callgrind-3.19.0\ncmd: ./bench\n%b\nevents: Ir\nfl=app.c\n' "$header"
        for row in "$@"; do
            read -ra row <<<"$row"
            printf 'fn=%s\n1 %s\n' "${row[1]}" "${row[0]}"
            [ "${#row[@]}" -eq 2 ] || printf 'cfn=%s\ncalls=%s 1\n1 %s\n' "${row[@]:2}"
            total=$((total + row[0]))
        done
        echo "totals: $total"
    } >"$file"
}

# table FILE TOTAL COST: writes a report of one row.
table() {
    mkdir -p "$(dirname "$1")"
    printf 'Events recorded:  Ir\n%s  PROGRAM TOTALS\n\nIr  file:function\n%s  a.c:work\n' "$2" "$3" >"$1"
}

@test "no more is presumed than any limit of the gate" {
    profile a "1000000 work" "50000 do_lookup_x" && profile b "1000000 work" "52000 do_lookup_x"
    echo '* 0.05%' >limits
    verdict passed --fail-above 2000 --fail-entry-above 2000 a b
    holds '.totals.presumed == 2000'
    for gate in '--fail-above 1999' '--fail-entry-above 1999' '--thresholds limits' '--presume 1% --fail-above 0'; do
        read -ra gate <<<"$gate"
        verdict failed "${gate[@]}" a b
        holds '.totals.presumed == 0'
    done
}

@test "a presumed fall does not become real under a fine limit, and so pays for nothing" {
    profile a "1000000 work" "52000 do_lookup_x" && profile b "1002000 work" "50000 do_lookup_x"
    verdict failed --fail-above 0.05% a b
    holds '.totals.presumed == -2000'
}

@test "a fall in the loader pays for no rise where the preloads changed" {
    profile a "1000000 work" "81 handle_preload_list" "90000 do_lookup_x"
    profile b "1040000 work" "53 handle_preload_list" "50000 do_lookup_x"
    verdict undecided --fail-above 1% a b
    says "a fall of 40,000 may come from the surroundings"
    verdict passed --fail-above 5% a b
    profile b "1040000 work" "81 handle_preload_list" "50000 do_lookup_x"
    verdict passed --fail-above 1% a b
}

@test "two runs that started and never exited fail, but not two dumps or two collected functions" {
    local end='desc: Trigger: Program termination' side
    for side in a b; do graph $side "$end" "70 __libc_start_main work 1 9000" "9000 work"; done
    verdict failed --fail-above 1% a b
    says "neither reached exit"
    verdict passed --fail-above 1% --disable no-exit a b
    for side in a b; do graph $side 'desc: Trigger: Client Request' "70 __libc_start_main work 1 9000" "9000 work"; done
    verdict passed --fail-above 1% a b
    for side in a b; do graph $side "$end" "0 __libc_start_main work 1 9000" "9000 work"; done
    verdict passed --fail-above 1% a b
}

@test "work that ran while collection was off is no gain" {
    local range='desc: Timerange: Basic block 0 -'
    graph a "$range 400000" "9 main sum 2 1600000" "1600000 sum"
    graph none "$range 400000" "9 main"
    graph half "$range 400000" "9 main sum 1 800000" "800000 sum"
    verdict undecided --fail-above 1% a none
    says "its collection may have been off"
    verdict undecided --fail-above 1% a half
    verdict undecided --fail-below 1% half a
    graph removed "$range 300000" "9 main sum 1 800000" "800000 sum"
    graph tighter "$range 400000" "9 main sum 2 800000" "800000 sum"
    graph inlined "$range 400000" "800000 main"
    graph longer-set-up "$range 900000" "9 main sum 1 800000" "800000 sum"
    for side in removed tighter inlined longer-set-up; do verdict passed --fail-above 1% a $side; done
}

@test "a suite's report that holds an error message is an error, and a note or a log is not" {
    for side in b c; do
        table $side/parse.txt 900 900
        echo 'Ask before changing these.' >$side/notes.txt
        echo 'error: retrying' >$side/build.log
    done
    sift 0 --fail-above 1% b c
    mkdir c/alone && echo 'cg_annotate: command not found' >c/alone/report.txt
    echo 'Error: cannot open emit.out' | tee b/emit.txt >c/emit.txt
    sift 2 --format json --fail-above 1% b c
    holds 'map(select(.error).id) | sort == ["alone/report.txt", "emit.txt"]'
    says "emit.txt: this holds an error message"
}

@test "the entry gate judges a function with its library calls" {
    graph loop '' "9 main copy 10 100000" "100000 copy"
    graph call '' "9 main copy 10 3100" "100 copy memcpy 10 3000" "3000 memcpy"
    verdict passed --fail-entry-above 1000 loop call
    verdict failed --fail-entry-above 1000 call loop
    graph both '' "9 main copy 10 4500" "800 copy memcpy 10 3700" "3700 memcpy"
    verdict failed --fail-entry-above 1000 call both
}

@test "the entry gate adds up a library's rise over its callers" {
    graph a '' "9 main f 1 1100 g 1 1100" "100 f malloc 1 1000" "100 g malloc 1 1000" "2000 malloc"
    graph b '' "9 main f 1 1800 g 1 1800" "100 f malloc 1 1700" "100 g malloc 1 1700" "3400 malloc"
    verdict failed --fail-entry-above 1000 a b
    says "malloc, over several callers, is +1,400"
}

@test "a file that is given twice shows nothing" {
    profile a "1000 work"
    verdict undecided --fail-above 1% a a
    sift 0 --fail-above 1% --allow-undecided a a
    sift 0 a a
}

@test "sides that were counted differently are undecided" {
    profile cachegrind "1000 work" && graph callgrind '' "1000 work" && table report 1000 1000
    sed s/3.19/3.24/ callgrind >newer
    verdict undecided --fail-above 1% cachegrind callgrind
    verdict undecided --fail-above 1% callgrind newer
    verdict passed --fail-above 1% cachegrind report
}

@test "other caches leave only misses undecided" {
    for size in 32768 65536; do
        printf 'desc: D1 cache: %s B\ncmd: p\nevents: Dr D1mr\nfl=a.c\nfn=f\n1 90 9\nsummary: 90 9\n' $size >$size
    done
    verdict passed --fail-above 1% --event Dr 32768 65536
    verdict undecided --fail-above 1% --event D1mr 32768 65536
}

@test "another C library or processor is undecided, and a plain warn rule is not" {
    profile a "9000 work" "90 __strlen_sse2" && profile b "9000 work" "80 __strlen_avx2"
    verdict undecided --fail-above 1% a b
    profile b "9000 work" "90 __strlen_sse2" "9 __libc_early_init"
    verdict undecided --fail-above 1% a b
    printf 'suspect mine\n function __libc_early_init\n warn look\n' >my.rules
    verdict passed --fail-above 1% --disable glibc-release --rules my.rules a b
    says "look [mine]"
}

@test "runs of several commands pass only if both sides ran the same ones" {
    for run in {a,b}/{1,2,3}; do profile "$run" "1000 work" && sed -i "1s/\$/ ${run#*/}/" "$run"; done
    verdict passed --fail-above 1% --runs a b
    sed -i '1s/3/4/' b/3
    verdict undecided --fail-above 1% --runs a b
}

@test "processes that repeat a command are undecided, and a program's children are not" {
    graph b 'pid: 1' "1000 work" && graph parent 'pid: 2' "1000 work" && graph fork 'pid: 3' "1000 work"
    sed s/bench/child/ fork >child
    verdict undecided --fail-above 1% --base parent --base fork --candidate b
    verdict passed --fail-above 1% --base parent --base child --candidate b
}

@test "lost lines and a lost total are undecided" {
    graph a '' "1000 work" "500 more" && sed '/^1 500/d' a >b
    verdict undecided --fail-above 1% a b
    table a 1000 1000 && grep -v TOTALS a >b
    verdict undecided --fail-above 1% a b
}

@test "a cut-off table shows the net, but not that each entry is within a finer limit" {
    table a 1000 600 && table b 1000 600
    verdict passed --fail-above 1% a b
    verdict passed --fail-entry-above 600 a b
    verdict undecided --fail-entry-above 100 a b
}
