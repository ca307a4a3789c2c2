# One run for each commit: order, drift, thresholds, and renamed scenarios.
load helpers

# commits NAME:COST...: single profiles in h.
commits() {
    local commit
    for commit in "$@"; do profile "h/${commit%:*}" "${commit##*:} work"; done
}

# steps_are JSON ARGUMENT...: the real change of each step of the series in h.
steps_are() {
    sift 0 batch --series h --format json "${@:2}"
    [ "$(jq -cs 'map(.totals.real)' <<<"$output")" = "$1" ] || { echo "$output" | cut -c1-300 && false; }
}

# Twelve commits of +0.1%. The module moves at the sixth.
creeping() {
    local step module
    for step in {0..11}; do
        module=$([ "$step" -lt 6 ] && echo io || echo stream)
        profile "h/v1.$step/load" "$((600007 + 1000 * step)) app::$module::parse" "400311 app::$module::emit"
        profile "h/v1.$step/save" "90001 app::$module::store"
    done
}

@test "commits are in version order, whatever their endings" {
    commits v1.10.out:1111 v1.9.1.out:1011 v1.9.out:1001 v2.0-rc1.out:2111 v2.0.out:12111
    gzip h/v1.10.out
    echo notes >h/README.md
    steps_are '[10,100,1000,10000]'
}

@test "a pre-release comes before its release, however it is spelled" {
    local names=(1.0.dev3 1.0a1 1.0b2 1.0rc1 1.0rc10 1.0 1.0a 1.1.beta.2 1.1.rc1 1.1 1.1-3-ga1b2c3d 1.1-precise
        '1.2~git7' '1.2~rc1' 1.2 2.0-SNAPSHOT 2.0_Beta1 2.0-rc.2 2.0-RC3 2.0)
    for ending in '' .out; do
        rm -rf h
        for step in "${!names[@]}"; do profile "h/${names[step]}$ending" "$((1000 + 10 * step)) work"; done
        sift 0 batch --series h --format json
        holds 'map(.totals.real) | length == 19 and unique == [10]'
    done
    printf '%s\n' 1.1.rc1 1.1 >order
    steps_are '[10]' --order order
}

@test "a run's number is not taken for a process id, and a run's threads are one commit" {
    commits cachegrind.out.9:100 cachegrind.out.10:130
    steps_are '[30]'
    rm h/*
    piece h/a.out-01 5 1 1 100 && piece h/a.out-02 5 2 1 10 && piece h/b.out-01 6 1 1 100 && piece h/b.out-02 6 2 1 17
    steps_are '[7]'
}

@test "an order file names commits by name or by hash, long or short" {
    commits f3a9e01.out:5000 07bc1d2aa90:5300 bench-b41e777.out:5200 v2.out:5201 stray:1
    printf '\xef\xbb\xbf# main\r\nf3a9e01%033d\r\n11aa222\r\n\r\n07bc1d2 Fix a thing\r\nb41e777aa\r\nh/v2\r\n' 0 >h/order
    steps_are '[300,-100,1]' --order h/order
    complains "'stray' was left out, not being in h/order"
    steps_are '[300,-100,1]' --order - <h/order
    sift 0 batch --series h --order h/order
    says "+300  f3a9e01.out..07bc1d2aa90"
    says "-100  bench-b41e777.out"
}

@test "an order that is in doubt is refused" {
    commits abcd123:1 abcd456:2 ffff000:3
    refuses "the names are commit hashes" batch --series h
    printf 'ffff000\nabcd\n' >order
    refuses "order:2: this line could mean 'abcd123' or 'abcd456'" batch --series h --order order
    printf 'abcd1230\nabcd456\nabcd1231\n' >order
    refuses "order:3: this line and line 1 both name 'abcd123'" batch --series h --order order
    echo ffff000 >order
    refuses "a series takes two commits with runs, and h has 1" batch --series h --order order
    refuses "takes a folder" batch --series order
}

@test "a build number is not a short hash" {
    commits 7:100 8:110 10001:900 2000:5
    printf '%s\n' 7 1000 8 20001 >order
    steps_are '[10]' --order order
}

@test "drift adds up, across a rename, and names where it came from" {
    creeping
    sift 0 batch --series h --format json --fail-above 0.2%
    holds 'map(select(.id | endswith("load")).drift) == [range(1000; 12000; 1000)]'
    sift 1 batch --series h --fail-drift-above 1%
    says "the drift since v1.0: +11,000 is above the limit of 1% (10,003), most of all in stream::parse +11,000"
    says "+11,000  stream::parse, was io::parse"
    says "+1,000 in v1.1, +1,000 in v1.2, +1,000 in v1.3, and 8 more commits"
    sift 0 batch --series h --fail-drift-above 11000
    mkdir h/v1.12
    sift 1 batch --series h --fail-drift-above 10999
    says "+11,000 is above the limit of 10,999"
    complains "'v1.12' was left out, having no run"
}

@test "drift that was undone passes, and noise is no drift" {
    commits 1:1000 2:2000 3:1000
    sift 0 batch --series h --fail-drift-above 0
    commits 4:1900
    printf 'noise quiet\n function work\n' >quiet.rules
    sift 0 batch --series h --fail-drift-above 0 --rules quiet.rules
    says "raw +900"
}

@test "drift keeps namesakes apart, and a name that is used again" {
    twins t/1 1000 5000 && twins t/2 1300 5100 && twins t/3 1300 5150
    sift 0 batch --series t
    says "+300  init (a.c)"
    says "+150  init (b.c)"
    profile h/1 '7000 a::x::T::run' && profile h/2 '7100 a::x::T::run' && profile h/3 '7100 a::y::T::run'
    profile h/4 '7100 a::y::T::run' '30 a::x::T::run'
    sift 0 batch --series h
    says "+100 in 2"
    [ "$(grep -c ' +30 in 4$' <<<"$output")" -eq 1 ]
}

# built COMMIT COST COST COST: a build in a folder of its own, with an init in each of two util.c.
built() {
    mkdir -p h
    {
        printf 'events: Ir\nfl=/ci/%s/main.c\nfn=main\n1 %s\n' "$1" "$2"
        printf 'cfi=/ci/%s/util.c\ncfn=init\ncalls=1 1\n1 %s\n' "$1/net" "$3" "$1/fs" "$4"
        printf 'fl=/ci/%s/util.c\nfn=init\n1 %s\n' "$1/net" "$3" "$1/fs" "$4"
    } >"h/$1"
}

@test "a function is one whatever folder it was built in, and its namesake is another" {
    built 1 900 1000 5000 && built 2 940 1300 5000 && built 3 940 1300 5070
    built 4 940 1300 5070 && built 5 990 1500 5070
    sift 0 batch --series h
    says "+90  main"
    says "+300 in 2, +200 in 5"
    says "+70 in 3"
    sift 0 batch --series h --follow init
    says "2 changes, with a real sum of +500."
    says "1 change, with a real sum of +70."
}

@test "a static function is not taken for an earlier one of its name in another file" {
    local step rows=('a.c 100' 'a.c 150' 'a.c 0' 'b.c 7000' 'b.c 7001')
    mkdir h
    for step in {0..4}; do
        # shellcheck disable=SC2086 # Two words.
        printf 'events: Ir\nfl=main.c\nfn=main\n1 9\nfl=%s\nfn=init\n1 %s\n' ${rows[step]} >"h/$step"
    done
    sift 0 batch --series h --follow init
    says "2 changes, with a real sum of -100."
    says "2 changes, with a real sum of +7,001."
}

@test "--follow and drift agree when another function takes an old name" {
    profile h/1 '70311 a::old::parse' '400311 emit' && profile h/2 '70311 a::new::parse' '400311 emit'
    profile h/3 '71311 a::new::parse' '400311 emit'
    profile h/4 '71311 a::new::parse' '400311 emit' '900000 a::old::parse'
    profile h/5 '71311 a::new::parse' '400311 emit' '900020 a::old::parse'
    sift 0 batch --series h --all
    says "+1,000  new::parse"
    says "+900,020  old::parse"
    symsift batch --series h --list >records
    for history in '--series h' '--records records'; do
        # shellcheck disable=SC2086 # Several words.
        sift 0 batch $history --follow a::new::parse --format json
        holds 'map(.real) == [0, 1000]'
        # shellcheck disable=SC2086
        sift 0 batch $history --follow a::old::parse
        says "2 changes, with a real sum of +1,000."
        says "2 changes, with a real sum of +900,020."
    done
}

@test "a function that is renamed to a dead one's name does not inherit its changes" {
    profile h/1 '70311 a::x::T::run' '500 a::y::T::run' && profile h/2 '70411 a::x::T::run'
    profile h/3 '70411 a::y::T::run' && profile h/4 '70418 a::y::T::run'
    sift 0 batch --series h --follow a::x::T::run --format json
    holds 'map(.real) == [100, 0, 7]'
    sift 0 batch --series h
    says "+107  "
    says "-500 in 2"
    profile h/1 '70411 a::x::T::run' '500 a::y::T::run'
    sift 0 batch --series h --follow a::x::T::run --format json
    holds 'map(.real) == [0, 7]'
}

@test "a drift that could not be followed to the end does not pass" {
    creeping && rm h/v1.11/load
    sift 1 batch --series h --fail-drift-above 50%
    says "the scenario is missing, so its drift has no limit"
    sift 0 batch --series h --fail-drift-above 50% --allow-missing
    printf 'suspect crash\n function oops\n summary it crashed\n' >crash.rules
    profile last/1 '900 work' && profile last/2 '900 work' && profile last/3 '10 work' '5 oops'
    sift 1 batch --series last --fail-drift-above 1% --rules crash.rules
    profile first/1 '10 work' '5000 oops' && profile first/2 '900 work' && profile first/3 '2000 work'
    sift 1 batch --series first --fail-drift-above 1% --rules crash.rules
    says "the drift since 1: "
    profile middle/1 '900 work' && profile middle/2 '10 work' '5 oops' && profile middle/3 '900 work'
    sift 0 batch --series middle --fail-drift-above 1% --rules crash.rules
}

@test "no gate passes a series whose newest commit was not judged" {
    commits a:1000 b:1000
    printf 'oldest\na\nskipped\nb\n' >order
    sift 0 batch --series h --order order --fail-drift-above 1%
    echo 'newest Fix a thing' >>order
    sift 0 batch --series h --order order
    for gate in --fail-drift-above --fail-above; do
        sift 1 batch --series h --order order $gate 1% --allow-missing --allow-undecided
        says "the newest commit, newest, has no run"
    done
    mkdir h/c
    sift 1 batch --series h --fail-drift-above 1%
    profile h/c/renamed '9000 work'
    sift 1 batch --series h --fail-drift-above 1% --allow-missing
    complains "no scenario of the last commit in h has an earlier run"
}

@test "no gate passes a batch with a profile that it did not judge" {
    profile jobs/1/base '100 f' && profile jobs/1/candidate '100 f' && profile jobs/2/base '100 f'
    sift 0 batch jobs
    sift 1 batch jobs --fail-above 1%
    complains "gate failed: a profile with no partner was not judged"
    sift 0 batch jobs --fail-above 1% --allow-missing
    profile apart/base/old '100 f' && profile apart/candidate/new '900 f'
    sift 1 batch apart --fail-above 1% --allow-missing
    complains "gate failed: no scenario is on both sides"
}

@test "noise that each step excuses does not add up to hide drift" {
    printf 'noise quiet\n function probe\n limit 1000\n' >quiet.rules
    for step in {0..9}; do
        profile "h/$step/creeps" '100000 work' "$((5000 + 900 * step)) probe"
        profile "h/$step/same" '100000 work' "$((5000 + 600 * (step % 3))) probe"
    done
    sift 1 batch --series h --rules quiet.rules --fail-drift-above 1% --format json
    holds '.[-2:] | map([.drift, .gate.passed]) == [[8100, false], [0, true]]'
    sift 0 batch --series h --rules quiet.rules
    says "+8,100  0..9, most of all in probe"
    printf '* 5%%\ncreeps none\n' >limits
    sift 0 batch --series h --rules quiet.rules --fail-drift-above 1% --thresholds limits
}

@test "drift in runs that vary is failed, or undecided where they cannot tell" {
    local luck=(0 9 3 7 1 5) step run
    for step in {0..9}; do
        for run in {0..5}; do
            profile "creeps/$step/$run" "$((1000000 + 20000 * step + 10000 * luck[(run + step) % 6])) f"
            profile "same/$step/$run" "$((1000000 + 10000 * luck[(run + step) % 6])) f"
        done
    done
    sift 1 batch --series creeps --runs --fail-drift-above 1% --allow-undecided --format json
    holds '.[-1] | .gate.verdict == "failed" and .drift == 180000'
    sift 1 batch --series same --runs --fail-drift-above 1% --format json
    holds '.[-1].gate.verdict == "undecided"'
    sift 0 batch --series same --runs --fail-drift-above 1% --allow-undecided
    sift 0 batch --series same --runs --fail-drift-above 20%
    symsift thresholds --series same --runs >limits
    sift 0 --runs --thresholds limits same/0 same/1
    sift 1 --runs --thresholds limits creeps/0 creeps/9
}

@test "a bad run is bridged, for any number of jobs" {
    creeping
    echo junk | tee h/v1.0/save h/v1.4/load h/v1.5/load >h/v1.6x
    printf 'events: Dr\nfn=f\n1 5\n' >h/v1.8/load
    sift 2 batch --series h --format json --jobs 1
    holds 'map(select(.status == "error").id) == ["h/v1.0/save", "h/v1.4/load", "h/v1.5/load", "h/v1.6x", "h/v1.8/load"]'
    holds 'map(select(.id | endswith("load")).totals.real // empty) == [1000, 1000, 1000, 3000, 1000, 2000, 1000, 1000]'
    holds 'all(.status == "error" or .status == "compared") and .[-2].drift == 11000'
    [ "$(symsift batch --series h --format json --jobs 7 2>/dev/null)" = "$output" ]
}

@test "a pipe, an empty file and a doubtful copy are bad runs" {
    commits 1:100 4:900 other:901 5:130
    mkfifo h/2 && : >h/3 && gzip <h/other >h/4.gz && rm h/other
    sift 2 batch --series h --format json
    holds 'map(.drift) == [null, null, null, 30]'
}

@test "a series goes on after its events change for good" {
    commits 1:100 2:110
    for step in 3 4 5; do printf 'events: Dr\nfn=f\n1 %s\n' $step >h/$step; done
    sift 2 batch --series h --format json
    holds 'map(.drift) == [10, null, 1, 2] and (.[2].warnings | any(test("leaves out the change from 2 to 3")))'
    sift 2 batch --series h --format json --fail-drift-above 50%
    holds '.[-1].gate.reasons == ["the drift leaves out a step that could not be compared"]'
}

@test "a scenario may come, go and return" {
    for step in 1 2 3 4 5; do profile h/$step/a '10 f'; done
    profile h/2/b '100 g' && profile h/5/b '130 g'
    sift 0 batch --series h --format json
    holds 'map(select(.id | endswith("b")) | [.id, .status, .drift]) == [["h/2/b", "new", null], ["h/3/b", "missing", null], ["h/5/b", "compared", 30]]'
    sift 0 batch --series h
    says "+30  2..5"
}

@test "each profile of a series is read once" {
    need strace
    need_plain_build
    strace -o /dev/null true || skip "strace cannot run here"
    for step in 1 2 3 4; do mkdir -p h/$step && "$ROOT/bench/generate" base 3000 9 0 >h/$step/s; done
    strace -f -y -e trace=read -o calls symsift batch --series h --jobs 1 >/dev/null
    bytes=$(awk '/h\/2\/s>/ { sum += $NF } END { print sum }' calls)
    [ "$bytes" -lt $((2 * $(wc -c <h/2/s))) ]
}

@test "each event has its own drift, and runs are compared as runs" {
    mkdir e && for step in 1 2 3; do printf 'events: Ir Dr\nfn=f\n1 100%s %s0\n' $step $step >e/$step; done
    sift 1 batch --series e --event Ir,Dr --format json --fail-drift-above 5
    holds 'map([.event, .drift, .gate.passed]) == [["Ir", 1, null], ["Dr", 10, null], ["Ir", 2, true], ["Dr", 20, false]]'
    for step in 1 2 3; do
        for run in 1 2 3; do profile "h/$step/run-$run.profile.9" "50${step}0 f" && profile "plain/$step/$run" "50${step}0 f"; done
    done
    steps_are '[10,10]'
    holds 'all(.runs.candidate == 3)'
    sift 0 batch --series plain --runs --format json
    holds 'map([.drift, .runs.base]) == [[10, 3], [20, 3]]'
}

@test "--list, --against, --follow, stats and the page take a series" {
    creeping
    symsift batch --series h --format json >old
    [ "$(symsift batch --series h --list | symsift batch --records - --format json)" = "$(jq -c 'del(.drift)' old)" ]
    sift 0 batch --series ./h/ --against old
    says "Nothing changed, in 22 comparisons."
    sift 0 batch --series h --follow app::io::parse
    says "11 changes, with a real sum of +11,000."
    sift 0 rules stats --series h
    says "over 22 comparisons"
    sift 0 batch --series h --format html
    says "load"
    refuses "give --series" batch h
}

@test "thresholds follow each scenario's own spread, and a regression does not widen them" {
    for step in {0..19}; do
        profile "h/$step/calm" "$((1000000 + step % 3 + (step > 10 ? 90000 : 0))) f"
        profile "h/$step/jumpy one" "$((1000000 + step % 4 * 10000)) f"
        [ "$step" -lt 11 ] || profile "h/$step/young" '100 f'
    done
    sift 0 thresholds --series h
    says "# From 19 changes, of which 1 rose by more."
    says $'\ncalm 0.01%\n'
    says $'\n"jumpy one" 1.06%'
    says $'\n* 0.2%\n'
    complains "too little history for young: 8 changes, and a fence takes 9"
    silent_on $'\nyoung'
    echo "$output" >limits
    for name in calm 'jumpy one'; do profile "b/$name" '1000000 f' && profile "c/$name" '1009000 f'; done
    sift 1 --thresholds limits --format json b c
    holds 'map(.gate.passed) == [false, true]'
}

@test "thresholds leave out noise, and show what it would have cost" {
    for step in {0..10}; do profile "h/$step" '1000000 f' "$((step % 2 * 20000 + 1)) random"; done
    printf 'noise quiet\n function random\n' >quiet.rules
    sift 0 thresholds --series h --rules quiet.rules
    says "The fence of their noise is 0%; that of the raw changes is 2.12%."
    says $'\n* 0.01%'
    silent_on "0.2%"
}

@test "thresholds come from stored diffs too, as counts" {
    for job in {1..9}; do
        change=$((job % 2 ? 10 * job : -10 * job))
        mkdir -p "h/$job" && printf 'desc: Files compared: a; b\ncmd: a; b\nevents: Ir\nfn=f\n0 %s\nsummary: %s\n' "$change" "$change" >"h/$job/tls"
    done
    sift 0 thresholds h
    says $'\ntls 190'
}

@test "real changes do not widen thresholds" {
    local walk=(50 53 57 55 60 64 61 66 70 68 73 77 75 80) edits=(0 0 9 0 0 0 0 7 0 0 0 8 0 0) step
    for step in {0..13}; do
        profile "h/$step/faster" "$((1000000 - 100000 * (step / 3))) f"
        profile "h/$step/wandering" "${walk[step]}0000 f"
        profile "h/$step/reverted" "1${edits[step]}0000 f"
        profile "h/$step/noisy" "$((1000000 - 100000 * (step / 4))) f" "$((1000 + step % 2 * 600)) g"
        profile "pairs/$step/base" '1000000 f' && profile "pairs/$step/candidate" "${walk[step]}0000 f"
    done
    sift 0 thresholds --series h
    for name in faster wandering reverted; do says $'\n'"$name 0.01%"; done
    says $'\nnoisy 0.'
    silent_on 'noisy 0.01%'
    sift 0 thresholds pairs
    says $'\n* 0.01%'
}

@test "--pair-scenarios pairs a renamed benchmark, in a suite, a batch and a series" {
    profile h/base/old '600000 parse' '400000 emit' && profile h/candidate/new '601000 parse' '400000 emit'
    profile h/base/zip '70000 deflate' && profile h/candidate/sum '70000 crc'
    sift 0 --pair-scenarios --format json h/base h/candidate
    holds 'map([.id, .base_id, .status]) == [["new", "old", "compared"], ["sum", null, "new"], ["zip", null, "missing"]]'
    sift 0 batch --pair-scenarios --format json h
    holds '[.[0].base_id, .[0].totals.real] == ["h/old", 1000]'
    cp -r h/candidate h/next && profile h/next/new '601500 parse' '400000 emit'
    sift 0 batch --series h --pair-scenarios --format json
    holds 'map(select(.id | endswith("new")) | [.base_id, .drift]) == [["h/base/old", 1000], [null, 1500]]'
}

@test "--pair-scenarios leaves a doubtful match alone" {
    unpaired() {
        sift 0 --pair-scenarios --format json "$1/b" "$1/c"
        holds 'all(.base_id == null)'
    }
    for case in far twins kept short; do profile $case/b/other '5000 start' '900 g' && profile $case/c/other '5000 start' '900 g'; done
    profile far/b/old '1000 f' && profile far/c/new '1400 f'
    unpaired far
    profile twins/b/old '1000 f' && profile twins/b/older '1003 f' && profile twins/c/new '1001 f'
    unpaired twins
    profile kept/b/old '1000 f' && profile kept/c/new '1010 f' && profile kept/b/same '2000 f' && profile kept/c/same '1000 f'
    unpaired kept
    profile short/b/old '5000 start' '9 f' && profile short/c/new '5000 start' '9 h'
    unpaired short
}

@test "a series shows how far it is, on a terminal" {
    need script
    commits 1:10 2:20 3:30
    has "$(script -qc "symsift batch --series h --output out" /dev/null)" "1 compared, at commit 2 of 3"
}

@test "every allocation of the commands over a history can fail" {
    need_plain_build
    for step in 1 2 3; do profile "h/abc$step/s$((step / 3))" "70${step}0 a::m$((step / 2))::T::run" '900000 f'; done
    printf 'abc%sff\n' 1 2 3 >order
    for command in "batch --pair-scenarios --fail-drift-above 1" "batch --follow run" "batch --list" thresholds; do
        # shellcheck disable=SC2086 # Several words.
        run -0 "$BUILD/tests/starve" $command --series h --order order --no-builtin-rules --jobs 1
    done
    rm -r h/abc3
    symsift batch --series h --format json >old
    symsift batch --series h --list >records
    run -0 "$BUILD/tests/starve" batch --against old --records records --no-builtin-rules --jobs 1
}
