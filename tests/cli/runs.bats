# Several runs a side: which files make a run, and what a gate makes of them.
load helpers

# runs FOLDER STEADY NOISY...
runs() {
    local cost number=0
    for cost in "${@:3}"; do profile "$1/$((++number))" "$2 steady" "$cost noisy"; done
}

# counts_runs FOLDER RUNS MEAN
counts_runs() {
    sift 0 --format json --runs "$1" "$1"
    holds ".runs.base == $2 and .totals.base == $3"
}

# Two sides that the runs cannot tell apart, to within 0.2%.
noisy_sides() {
    runs "base$1" 500000 90000 110000 100000 95000 105000 101000
    runs "again$1" 500000 104000 88000 92000 99000 107000 93000
}

@test "runs that cannot tell are undecided, and say what would" {
    noisy_sides ""
    sift 1 --fail-above 0.2% --runs base again
    says "UNDECIDED: between -3.83% and +2.83%, from 6 runs a side."
    says "noisy varies most"
    says "runs a side would tell"
    sift 1 --format json --fail-above 0.2% --runs base again
    holds '.gate.verdict == "undecided" and (.gate.passed | not) and (.gate.reasons | length) == 1'
    holds '.runs | .low < 0 and .high > 1200 and .wanted > 6 and .needs_more and .varies_most == "noisy"'
    sift 0 --format json --fail-above 0.2% --allow-undecided --runs base again
    holds '.gate.verdict == "undecided" and .gate.passed'
    sift 0 --format json --fail-above 10% --runs base again
    holds '.gate.verdict == "passed" and .runs.wanted == null and (.runs.needs_more | not)'
}

@test "every format says that a gate is undecided, alone and in a suite" {
    noisy_sides /parse
    local format scenario
    for scenario in /parse ""; do
        for format in text markdown html csv github; do
            sift 1 --format $format --fail-above 0.2% --runs "base$scenario" "again$scenario"
            says undecided
            complains "gate undecided: "
        done
    done
    says "::error "
    sift 0 --format github --fail-above 0.2% --allow-undecided --runs base again
    says "::warning "
}

@test "a sure regression fails, whatever is allowed" {
    noisy_sides ""
    runs slower 560000 104000 88000 92000 99000 107000 93000
    sift 1 --fail-above 0.2% --allow-undecided --runs base slower
    says "SLOWER by 60,000"
    says "The change is between +6.16% and +12.83%"
}

@test "a steady change is found under noise, but gives the whole no direction" {
    runs base 500000 90000 110000 100000 95000 105000 101000
    runs other 503000 88000 104000 92000 96000 91000 99000 90000
    sift 1 --format json --fail-above 0.2% --runs base other
    holds '.totals.delta < 0 and .totals.real == 3000 and .runs.base == 6 and .runs.candidate == 7'
    sift 0 --runs base other
    says "NO CLEAR CHANGE: between"
}

@test "run 10 is set against run 10, however many each side has" {
    local run
    for run in {1..12}; do
        profile "more/run-$run.profile.$run" "$((run * run * 1000 + 7)) noisy"
        ((run > 9)) || profile "fewer/run-$run.profile.$run" "$((run * run * 1000)) noisy"
    done
    sift 0 --format json --fail-above 10 fewer more
    holds '.runs.low == 7 and .runs.high == 7 and .totals.real == 7'
}

@test "parts and threads are one run, and each process id another" {
    piece plain/callgrind.out.71.1 71 1 1 100
    piece plain/callgrind.out.71 71 1 2 200
    piece plain/callgrind.out.85-01 85 1 1 400
    piece plain/callgrind.out.85-02 85 2 1 100
    counts_runs plain 2 400
}

@test "the processes of a recorded run are one run" {
    piece recorded/run-1.profile.71 71 1 1 100
    piece recorded/run-1.profile.72 72 1 1 200
    counts_runs recorded 1 300
    piece recorded/run-10.profile.73 73 1 1 500
    counts_runs recorded 2 400
}

@test "folders of runs are a suite" {
    runs base/parse 1000 70 72 71 && runs candidate/parse 1500 72 70
    runs base/more/emit 800 70 72 71 && runs candidate/more/emit 800 75 70 71
    sift 0 --format json --runs base candidate
    holds '[.. | objects | select(.totals and .id) | [.id, .totals.real]] | sort == [["more/emit", 0], ["parse", 500]]'
}

@test "a broken run is an error, not a smaller sample" {
    runs base 1000 70 72 71 && runs candidate 1000 70 72 71
    printf 'events: Ir\nfn=steady\n1 many\n' >candidate/2
    refuses "candidate/2:3" --runs base candidate
}

@test "the manual's commands go from two binaries to a verdict" {
    need valgrind
    mkdir base candidate
    cc -O1 -g -pthread -o base/bench "$FIXTURES/recorded.c"
    cp base/bench candidate
    follow runs.md "From two binaries to a verdict"
    says "6 runs"
}
