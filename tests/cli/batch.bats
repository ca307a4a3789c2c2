# Histories.
load helpers

history_of_layouts() {
    profile h/job-output/1/base/results/cachegrind/tls_1.3 '100 f' && profile h/job-output/1/candidate/results/cachegrind/tls_1.3 '101 f'
    mkdir h/job-output/1/diffs
    printf 'desc: Files compared: a; b\ncmd: a; b\nevents: Ir\nfn=f\n0 2\nsummary: 2\n' | tee h/job-output/1/diffs/{tls_1.3,only} >/dev/null
    profile h/job-output/2/results/cachegrind/tls_1.3 '100 f'
    piece h/gungraun/fib/callgrind.fib.out 1 1 1 13 && piece h/gungraun/fib/callgrind.fib.out.old 2 1 1 10
    profile h/perf/cgout-z-9-syn-Check '100 f' && profile h/perf/cgout-a-syn-Check '104 f'
    cp "$DATA/transfer-client.diff.txt" h/perf/cgann-diff-z-9-a-syn-Check
    cp "$DATA/session-id-server.pair.txt" h/report.txt
    profile h/base.out '1 f' && profile h/candidate.out '6 f'
    echo notes >h/README.md
    ln -s .. h/perf/loop
}

@test "every layout is found once, and a loop of links ends" {
    history_of_layouts
    sift 0 batch --format json h/
    holds 'map([.id, .totals.real]) == [["h/candidate.out", 5], ["h/gungraun/fib", 3], ["h/job-output/1/tls_1.3", 1],
        ["h/job-output/1/diffs/only", 2], ["h/perf/cgann-diff-z-9-a-syn-Check", 4], ["h/report.txt", 1312]]'
    holds 'all(.schema == 1 and .version and .rules_digest)'
    complains "1 profile had no partner"
    sift 0 batch h
    says "6 comparisons: 5 slower, 1 negligible."
    sift 0 batch --format csv h
    says "h/gungraun/fib,real,work"
    mkdir none && refuses "nothing to compare" batch none
    refuses "either the paths" batch
}

@test "the output is the same for any number of jobs, and in pieces" {
    history_of_layouts
    for i in {1..12}; do mkdir h/r"$i" && cp "$DATA"/*.txt h/r"$i"; done
    symsift batch --format json --jobs 1 h >one
    symsift batch --format json --jobs 5 h | cmp - one
    symsift batch --list h | split -l 25 - piece-
    for piece in piece-*; do symsift batch --format json --records "$piece"; done | cmp - one
}

@test "a bad report or record gets its own line, and the rest go on" {
    profile a '100 f' && profile b '150 f'
    {
        jq -cRs '{id: "text", report: ., base_total: 1000000, meta: {pr: [7]}}' "$DATA/transfer-client.diff.txt"
        printf '%s\n' '{"id": "cut"' '' '{"id": 3, "base": "a", "candidate": ["b"]}' '{"id": "typo", "pth": "a"}' \
            '{"id": "half", "base": "a"}' '{"id": "lost", "path": "absent"}' '{"path": "a"}' '{"id": "none"}' $'"\xff"' \
            '{"id": "total", "path": "a", "base_total": -1}' '{"id": "type", "path": 5}' '{"id": "stdin", "path": "-"}'
    } >records
    sift 2 batch --format json --fail-above 90% --records - <records
    holds '.[0].meta == {pr: [7]} and .[0].gate.passed and .[1].id == "standard input:2" and .[2].totals.real == 50'
    holds '(.[3].error | test("did you mean .path")) and (map(select(.status == "error")) | length) == 10'
    mkdir h && echo junk >h/bad.txt && cp "$DATA/transfer-client.diff.txt" h/good.txt
    sift 2 batch --format json h
    holds 'map(.status) == ["error", "compared"]'
}

@test "--against shows what a rule would excuse, and fails for that alone" {
    profile h/1/base/s '100 f' '100 g' && profile h/1/candidate/s '150 f' '100 g'
    profile h/2/base/s '100 p' '900 q' && profile h/2/candidate/s '600 p' '400 q'
    symsift batch --format json h >old
    sift 0 batch --against old h
    says "Nothing changed"
    printf 'noise quiet\n function f\ngroup both\n function p\n function q\n' >new.rules
    sift 1 batch --against old --rules new.rules h
    says "h/1/s: slower (+50), now unchanged (0)"
    says "quiet: 50 in 1 function"
    says "both: 1,000"
    symsift batch --format json --rules new.rules h >excused
    mv h/2 h/3
    sift 0 batch --against excused --allow-missing --format json h
    holds '.newly_real[0].rule == "quiet" and .added == ["h/3/s"] and .lost == ["h/2/s"] and .flipped[0].after == "slower"'
    sed -i 's/"schema":1/"schema":2/' old
    refuses "old:1: schema 2 is newer" batch --against old h
    refuses "not JSON" batch --against new.rules h
    : >old && refuses "is empty" batch --against old h
    echo '{}' >old && refuses "lacks a schema" batch --against old h
    jq -c 'del(.entries[].real)' excused >old && refuses "an entry lacks" batch --against old h
}

@test "--against sees a new pairing even where a larger one is undone" {
    profile h/base/s '100 p' '900 q' '1000 x' '9000 y' && profile h/candidate/s '600 p' '400 q' '6000 x' '4000 y'
    printf 'group large\n function x\n function y\n' >old.rules
    printf 'group small\n function p\n function q\n' >new.rules
    symsift batch --format json --rules old.rules h >old
    sift 1 batch --against old --rules new.rules --format json h
    holds '[.newly_netted[], .newly_real[] | [.rule, .amount]] == [["small", 1000], ["large", 10000]]'
}

@test "--against knows a history by another path to it" {
    profile h/1/base/s '100 f' && profile h/1/candidate/s '150 f'
    printf 'noise quiet\n function f\n' >new.rules
    symsift batch --format json h >old
    for path in ./h h// "$PWD/h" h/1/../../h; do
        sift 1 batch --against old --rules new.rules "$path"
        says "quiet: 50"
    done
}

@test "--against never passes what it did not judge" {
    profile h/1/base/s '100 f' && profile h/1/candidate/s '150 f' && cp -r h/1 h/2 && cp -r h other
    symsift batch --format json h >old
    refuses "that file has 'h/1/s' in Ir, and this history has 'other/1/s' in Ir" batch --against old other
    sed 's/"event":"Ir"/"event":"Dr"/' old >reads
    refuses "nothing was checked" batch --against reads --allow-missing h
    jq -c '.status = "error"' old >errors
    refuses "that file has none" batch --against errors h
    jq -c 'del(.entries)' old >bare
    refuses "lacks its event or entries" batch --against bare h
    head -1 old >half
    sift 0 batch --against half h
    says "Nothing changed, in 1 comparison. 1 more could not be checked."
    rm h/2/candidate/s
    sift 1 batch --against old h
    complains "1 stored result was not judged again, such as 'h/2/s'"
    sift 0 batch --against old --allow-missing h
    echo junk >h/2/candidate/s
    sift 2 batch --against old --allow-missing h
}

@test "--against names the rule behind each kind of change" {
    profile h/base/s '7000 a::x::T::run' '100 p' '900 q' '100 f' && profile h/candidate/s '7000 a::y::T::run' '600 p' '400 q' '150 f'
    printf 'noise quiet\n function f\n' >old.rules
    printf 'distinct apart\n function a::x::T::run\n function a::y::T::run\ngroup both\n function p\n function q\nreal ours\n function f\n' >new.rules
    symsift batch --format json --rules old.rules h >old
    sift 1 batch --against old --rules old.rules --rules new.rules --format json h
    holds '.newly_excused == [] and (.newly_netted | map([.rule, .amount])) == [["both", 1000]]'
    holds '(.newly_real | map([.rule, .amount])) == [["apart", 14000], ["ours", 50]]'
}

# allocating FILE CALLS COST: read_row allocates through xalloc, and main costs so much itself.
allocating() {
    mkdir -p "$(dirname "$1")"
    {
        printf 'events: Ir\nfl=app.c\nfn=main\n1 %s\ncfn=read_row\ncalls=1 1\n1 %s\n' "$3" $((900 + 230 * $2))
        printf 'fn=read_row\n1 900\ncfn=xalloc\ncalls=%s 1\n1 %s\n' "$2" $((230 * $2))
        printf 'fn=xalloc\n1 %s\ncfn=malloc\ncalls=%s 1\n1 %s\n' $((30 * $2)) "$2" $((200 * $2))
        printf 'fn=malloc\n1 %s\n' $((200 * $2))
    } >"$1"
}

@test "--against shows a cause that changed, the main one or a lesser one" {
    allocating h/lead/base 100 50 && allocating h/lead/candidate 300 50
    allocating h/second/base 100 50 && allocating h/second/candidate 300 900050
    symsift batch --format json h >old
    sift 0 batch --against old h
    says "Nothing changed"
    printf 'library ours\n extends allocator\n shim xalloc\n' >new.rules
    sift 0 batch --against old --rules new.rules h
    says "Only causes changed, in 2 comparisons."
    says "h/lead/candidate: xalloc (+46,000), now read_row (+46,000)"
    sift 0 batch --against old --rules new.rules --format json h
    holds '.changed_causes | map([.id, .before, .after]) == [["h/lead/candidate", "xalloc", "read_row"], ["h/second/candidate", "xalloc", "read_row"]]'
    jq -c 'del(.findings[].name)' old >bare && refuses "a finding lacks" batch --against bare h
}

@test "--against holds each event against its own stored line" {
    mkdir -p h/base h/candidate
    printf 'events: Ir Dr\nfn=f\n1 100 10\n' >h/base/s && printf 'events: Ir Dr\nfn=f\n1 100 17\n' >h/candidate/s
    symsift batch --format json --event Dr,Ir h >old
    sift 0 batch --against old --event Ir,Dr h
    says "Nothing changed, in 1 comparison."
    printf 'noise quiet\n function f\n event Dr\n' >new.rules
    sift 1 batch --against old --event Ir,Dr --rules new.rules h
    says "h/s, Dr: slower (+7), now unchanged (0)"
    sift 1 batch --against old h
}

@test "the last release's records and results still open" {
    cp -r "$FIXTURES/release-1.0/history" "$FIXTURES"/release-1.0/{records,results}.jsonl .
    symsift batch --list history | cmp - records.jsonl
    sift 0 batch --format json --records records.jsonl
    [ "$(jq -c '[.id, .status, .totals.delta]' <<<"$output")" = "$(jq -c '[.id, .status, .totals.delta]' results.jsonl)" ]
    sift 0 batch --against results.jsonl --format json history
    holds '.compared == 3 and .added + .lost + .flipped + .newly_excused + .newly_real == []'
    printf 'noise quiet\n function parse\n' >new.rules
    sift 1 batch --against results.jsonl --rules new.rules --records records.jsonl
    says "quiet: 50 in 1 function"
}

@test "several runs a side are found, listed and read back" {
    for run in 1 2 3; do
        profile "h/job/base/s/$run" '5000 f' && profile "h/job/candidate/s/$run" '5070 f'
        profile "r/job/base/run-$run.profile.7" '5000 f' && profile "r/job/candidate/run-$run.profile.7" '5070 f'
    done
    sift 0 batch --format json r
    holds '[.id, .totals.real, .runs.base] == ["r/job", 70, 3]'
    symsift batch --runs --format json h >direct
    symsift batch --runs --list h | symsift batch --format json --records - | cmp - direct
    sift 0 rules stats --runs h
    printf '%s\n' '{"id": "a", "base_runs": "x", "candidate": null}' '{"id": "b", "base_runs": [[]], "candidate": null}' >records
    sift 2 batch --format json --records records
    holds '(.[0].error | test("list of runs")) and (.[1].error | test("has no path"))'
}

@test "rules stats counts rules that no changed function cites" {
    profile h/base/s '7000 a::x::T::run' && profile h/candidate/s '7000 a::y::T::run' '5 oops'
    printf 'rewrite files\n file-regex app\n to lib\ndistinct apart\n function a::x::T::run\n function a::y::T::run\n' >my.rules
    printf 'suspect crash\n function oops\n summary it crashed\nnoise idle\n function absent\n' >>my.rules
    sift 0 rules stats --no-builtin-rules --rules my.rules --format json h
    holds '.never_fired == ["idle"]'
}

@test "--follow keeps scenarios and namesakes apart" {
    for job in 1 2; do
        profile h/$job/base/a '100 f' && profile h/$job/candidate/a '110 f'
        profile h/$job/base/b '100 f' && profile h/$job/candidate/b '97 f'
    done
    sift 0 batch --follow f h
    says "f, in a"
    says "2 changes, with a real sum of +20."
    says "2 changes, with a real sum of -6."
    twins t/base/s 100 500 && twins t/candidate/s 130 501
    sift 0 batch --follow init t
    says "init (a.c), in s"
    says "1 change, with a real sum of +30."
}

@test "a batch's text shows which reports have warnings" {
    mkdir h && grep -v TOTALS "$DATA/transfer-client.diff.txt" >h/cut
    sift 0 batch h
    says "h/cut  (1 warning)"
    sift 0 batch --all h
    says "no PROGRAM TOTALS line"
}

@test "rules stats counts hits, cost and near misses" {
    sift 0 rules stats --format json "$DATA"/*.txt
    holds '[.rules[] | select(.name | startswith("ml-kem"))] | [(map(.hits) | add), (map(.excused) | add)] == [5, 48423]'
    holds '(.rules[] | select(.name == "glibc-heap") | .near_misses > 0) and .never_fired == []'
    printf '%s\n' 'real idle' 'function no_such_function' >idle.rules
    sift 0 rules stats --rules idle.rules "$DATA"/*.txt
    [ "$(grep Never <<<"$output")" = "Never fired:  idle" ]
}

@test "--follow finds a function under its earlier and later names" {
    profile h/1/base/s '7000 a::x::T::run' '5 f' && profile h/1/candidate/s '7100 a::x::T::run' '6 f'
    profile h/2/base/s '7100 a::x::T::run' && profile h/2/candidate/s '7100 a::y::T::run'
    profile h/3/base/s '7100 a::y::T::run' && profile h/3/candidate/s '7050 a::y::T::run'
    for name in a::x::T::run a::y::T::run y::T; do
        sift 0 batch --follow $name --format json h
        holds 'map(.real) == [100, 0, -50]'
    done
    sift 0 batch --follow T::run h
    says "renamed to a::y::T::run"
    sift 0 batch --follow T::run --format html h
    says "3 changes, with a real sum of +50."
}

@test "--follow needs no order among stored comparisons, and takes a rename from any scenario" {
    profile h/1/base/s '7100 a::y::T::run' && profile h/1/candidate/s '7050 a::y::T::run'
    profile h/2/base/s '7000 a::x::T::run' && profile h/2/candidate/s '7100 a::x::T::run'
    profile h/3/base/s '7100 a::x::T::run' && profile h/3/candidate/s '7100 a::y::T::run'
    profile h/4/base/t '600 a::x::T::run' && profile h/4/candidate/t '609 a::x::T::run'
    for name in a::x::T::run a::y::T::run; do
        sift 0 batch --follow $name h
        says "3 changes, with a real sum of +50."
        says "1 change, with a real sum of +9."
    done
}

@test "progress shows on a terminal" {
    need script
    has "$(script -qc "symsift batch --output out $DATA/*.txt" /dev/null)" "1 compared"
}

@test "an interrupted run leaves no file" {
    mkfifo records
    mkdir out
    symsift batch --records records --output out/results 3>&- &
    exec 4>records
    kill -TERM $!
    # ThreadSanitizer can hold a signal back until a blocked read returns.
    [[ ${BUILD_FLAGS:-} != *-fsanitize=thread* ]] || exec 4>&-
    wait $! || [ $? -eq 143 ]
    exec 4>&-
    [ -z "$(ls -A out)" ]
}

@test "records that break off, a NUL and folders too deep spoil only themselves" {
    profile a '100 f'
    good='{"id": "good", "base": "a", "candidate": "a"}'
    printf '%s\0\n%s\n' "$good" "$good" >records
    sift 2 batch --format json --records records
    holds 'map(.status) == ["error", "compared"]'
    gzip <records | head -c -4 >short.gz
    sift 2 batch --format json --records short.gz
    holds '.error | test("cut short")'
    mkdir -p "h/$(printf 'd/%.0s' {1..130})" && cp "$DATA/transfer-client.diff.txt" h/report
    sift 2 batch --list h
    holds '(.[0].error | test("limit of 128")) and .[1].path == "h/report"'
}
