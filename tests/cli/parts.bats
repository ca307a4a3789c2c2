# A part that the program named is a scenario, wherever its profile is read.
load helpers

# dumps FILE PID "COST TRIGGER"...: writes a callgrind file with a part for each. A trigger of
# "@NAME" is the program's, "end" is its end, and "+PID" after either is a child that it started.
dumps() {
    local file=$1 pid=$2 number=${FIRST:-1} row trigger
    shift 2
    mkdir -p "$(dirname "$file")"
    {
        printf '# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\npid: %s\ncmd: ./bench\n' "$pid"
        for row in "$@"; do
            trigger=${row#* }
            printf '\npart: %s\n' $((number++))
            [[ $trigger != *+* ]] || echo "desc: Spawned pid: ${trigger#*+}"
            trigger=${trigger%+*} && trigger=${trigger/#@/Client Request: }
            printf 'desc: Trigger: %s\nevents: Ir\nfn=(1) work\n1 %s\ntotals: %s\n' \
                "${trigger/#end/Program termination}" "${row%% *}" "${row%% *}"
        done
    } >"$file"
}

two_sides() {
    dumps job/base 7 '1000 @small' '900000 @large' '0 end'
    dumps job/candidate 8 '1600 @small' '899000 @large' '0 end'
}

# changes STATUS JSON ARGUMENT...: under a gate, each id has this real change, or this status.
changes() {
    sift "$1" "${@:3}" --fail-above 1% --format json
    holds "[.] | flatten | map({(.id): (.totals.real // .status)}) | add == $2"
}

@test "named parts of two files, of pipes and of gzip are scenarios" {
    two_sides
    wanted='{large: -1000, small: 600}'
    changes 1 "$wanted" job/base job/candidate
    changes 1 "$wanted" job/base - <job/candidate
    holds '.[0].inputs | map(.path) == ["job/base", "standard input"]'
    changes 1 "$wanted" <(gzip <job/base) <(cat job/candidate)
    echo 'mine/small 70%' >limits
    changes 0 "$wanted" --scenario mine --thresholds limits job/base job/candidate
    sift 1 --fail-above 1% job/base job/base
    says 'the same file is given'
}

@test "so are those of suites, batches, records and series" {
    two_sides
    mkdir b c series
    tee b/x <job/base >series/v1 && tee c/x <job/candidate >series/v2
    changes 1 '{"x/large": -1000, "x/small": 600}' b c
    changes 1 '{"series/v2/large": -1000, "series/v2/small": 600}' batch --series series
    wanted='{"job/candidate/large": -1000, "job/candidate/small": 600}'
    changes 1 "$wanted" batch job
    symsift batch --list job >listed
    changes 1 "$wanted" batch --records listed
    echo '{"id": "pr", "base": "job/base", "candidate": "job/candidate", "meta": 5}' >records
    changes 1 '{"pr/large": -1000, "pr/small": 600}' batch --records records
    holds 'map(.meta) == [5, 5]'
}

@test "so are those of runs, which must all have them" {
    for run in 1 2 3; do
        dumps b/r$run $run '1000 @small' '900000 @large' '0 end'
        dumps c/r$run $run '1600 @small' '900000 @large' '0 end'
    done
    changes 1 '{large: 0, small: 600}' --runs b c
    dumps c/r2 2 '900000 @large' '0 end'
    sift 2 --runs b c
    says "c/r2: this run lacks 'small'"
}

@test "parts of one name add up, in a file each or in joined files, with the dumps that cut them" {
    for side in b:100 c:150; do
        dumps "${side%:*}/x.1" 7 '10 @one' && FIRST=2 dumps "${side%:*}/x.2" 7 '500 @two'
        FIRST=3 dumps "${side%:*}/x.3" 7 "${side#*:} --dump-every-bb=9"
        FIRST=4 dumps "${side%:*}/x.4" 7 '20 @one' && FIRST=5 dumps "${side%:*}/x" 7 '0 end'
    done
    changes 1 '{"x/one": 50, "x/two": 0}' b c
    changes 1 '{one: 50, two: 0}' <(cat b/*) <(cat c/*)
    holds '.[0].totals.base == 130'
}

@test "work outside the named parts is judged too" {
    dumps b 7 '1000 @small' '0 end' && dumps c 8 '400 @small' '900 end'
    changes 1 '{"other-parts": 900, small: -600}' b c
    dumps ended 9 '5 end'
    changes 1 '{"other-processes": "new", small: "missing"}' b ended
    sift 0 --format json ended b
    holds '.id == null and .totals.real == 995'
}

@test "a cut or unreadable side is an error" {
    two_sides
    head -n 11 job/candidate >short
    sift 2 job/base short
    says 'short:11: the profile is cut short'
    { cat job/candidate && head -n 4 job/candidate; } >short
    sift 2 job/base short
    says 'cut short'
    refuses 'absent: cannot open' job/base absent
}

@test "gungraun's own layout adds its parts up" {
    two_sides
    mkdir -p g/fib b/fib c/fib
    tee b/fib/callgrind.fib.out <job/base >g/fib/callgrind.fib.out.old
    tee c/fib/callgrind.fib.out <job/candidate >g/fib/callgrind.fib.out
    changes 0 '{fib: -400}' --baseline old g
    changes 0 '{"fib/callgrind.fib.out": -400}' b c
}

# spawning FOLDER COST: a benchmark whose work is in a grandchild, as CodSpeed's runner leaves it.
spawning() {
    dumps "$1/$2.out" "$2" '0 @Metadata: harness 1.0' '10 @exec+20' '900000 @large' '0 end'
    dumps "$1/20.out" 20 '5 end+21' && dumps "$1/21.out" 21 "$2 end"
}

@test "CodSpeed: a benchmark has the processes that it started" {
    spawning b 1000 && spawning c 2000
    : >b/5.out && : >c/6.out
    changes 1 '{exec: 1000, large: 0}' b c
    holds 'map(.warnings) == [[], []]'
    changes 1 '{exec: 1000, large: 0}' b/1000.out c/2000.out
    sift 2 b/1000.out - <c/2000.out
    says 'standard input:14: this part started process 20, whose profile is not here'
    dumps b/30.out 30 '50 end' && dumps c/31.out 31 '70 end'
    changes 1 '{exec: 1000, large: 0, "other-processes": 20}' b c
}

@test "CodSpeed: a child that only one side lost does not pass for a saving" {
    spawning b 1000 && spawning c 1000
    : >c/21.out
    sift 1 --fail-above 1% b c
    says '0 in the base and 1 in the candidate left no profile'
    rm b/21.out
    sift 0 --fail-above 1% b c
}

@test "an empty file stands for its threads, whose parts of one name add up" {
    for side in b:100 c:150; do
        dumps "${side%:*}.1-01" 7 '10 @one' && dumps "${side%:*}.1-02" 7 "${side#*:} @one"
        FIRST=2 dumps "${side%:*}-01" 7 '0 end' && : >"${side%:*}"
    done
    changes 1 '{one: 50}' b c
}

@test "CodSpeed: the manual's command judges what its runner's options write" {
    need valgrind
    cc -O1 -static -o parts "$FIXTURES/parts.c"
    for side in base:1000 candidate:1100; do
        folder=profile.${side%:*} && mkdir "$folder"
        valgrind --tool=callgrind --instr-atstart=no --combine-dumps=yes --dump-line=no --compress-strings=no \
            --callgrind-out-file="$folder/%p.out" --log-file="$folder/valgrind.log" ./parts "${side#*:}"
        echo '7f00 10 py::f' >"$folder/perf-12.map"
    done
    steps ci.md CodSpeed >steps.sh
    run -1 bash steps.sh
    sift 0 --format json profile.base profile.candidate
    holds 'map([.id, .totals.real > 0]) == [["benches/a.rs::large", false], ["benches/a.rs::small", true]]'
}

@test "a suite's verdict has the geometric mean of its judged changes" {
    profile b/one '1000 f' && profile c/one '1210 f' && profile b/two '900000 f' && profile c/two '900000 f'
    for format in text markdown html; do
        sift 0 --format $format b c
        says 'Geometric mean: +10.00%.'
    done
    profile c/new '5 f' && profile b/idle '0 f' && profile c/idle '7 f'
    sift 0 b c
    says 'Geometric mean: +10.00% over 2 of them.'
}

@test "every allocation of a split can fail" {
    need_plain_build
    spawning b 1000 && spawning c 2000
    run -0 "$BUILD/tests/starve" --jobs 1 --no-builtin-rules b/1000.out c/2000.out
}
