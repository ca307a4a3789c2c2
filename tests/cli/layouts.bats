# What a suite or a batch finds in a folder, as other tools leave it.
load helpers

table() {
    printf 'Events recorded:  Ir\n\n%s  PROGRAM TOTALS\n\nIr  file:function\n%s  a.c:work\n' "$1" "$1"
}

fine_suite() {
    profile b/fine '1000 work' && profile c/fine '1000 work'
}

@test "a report is found behind a long log, under any name" {
    fine_suite
    for name in slow.txt slow.log; do
        { seq -f 'Compiling crate%g' 9000 && printf 'caf\xe9\n' && table 5000; } >b/$name
        { seq -f 'Compiling crate%g' 9000 && table 6000; } >c/$name
    done
    printf '50  a.c:work\n' >b/top.txt && printf '70  a.c:work\n' >c/top.txt
    echo 'Ask before changing these.' >b/notes.txt && echo 'version: 2' >b/ci.yml && echo '3 a::b' >b/build.log
    sift 1 --fail-above 10 --format json b c
    holds 'map([.id, .totals.delta]) == [["fine", 0], ["slow.log", 1000], ["slow.txt", 1000], ["top.txt", 20]]'
}

@test "what may be a report and cannot be read is an error" {
    fine_suite
    table 5000 | iconv -t UTF-16 | tee {b,c}/wide.{txt,md,log} {b,c}/{fine.log,README.md,plot.png} >/dev/null
    table 5000 | gzip | head -c 30 | tee b/cut.txt.gz >c/cut.txt.gz
    ln -s nowhere b/link.txt && ln -s nowhere c/link.txt
    touch {b,c}/empty.{txt,log}
    { echo Done. && cat b/fine; } | tee b/raw.txt >c/raw.txt
    sift 2 --format json b c
    holds 'map(select(.error).id) == ["cut.txt", "empty.txt", "link.txt", "raw.txt", "wide.log", "wide.md", "wide.txt"] and length == 8'
}

@test "a packed copy counts once, and a different packed file is an error" {
    piece b/x.1 7 1 1 10 && piece b/x 7 1 2 20 && cp -R b c
    gzip -k c/x c/x.1
    sift 0 --format json b c
    holds '.totals.candidate == 30'
    piece c/x 7 1 2 25
    sift 2 b c
    complains 'c/x.gz: this is not a packed copy of x'
}

@test "an empty file is passed over only beside the threads of its run" {
    piece b/x-01 7 1 1 10 && piece b/x-02 7 2 1 20 && touch b/x && cp -R b c
    sift 0 --fail-above 0 b c
    piece b/y.1 7 1 1 10 && piece b/y 7 1 2 20 && piece c/y.1 8 1 1 10 && touch c/y
    sift 2 --fail-above 0 b c
    complains 'c/y: the input is empty'
}

@test "a FIFO is refused in a suite, among runs and in a batch" {
    fine_suite
    mkfifo c/pipe && cp b/fine b/pipe
    mkdir -p history/job && cp b/fine history/job/base && mkfifo history/job/candidate history/report
    for arguments in 'b c' '--runs b c' 'batch history'; do
        # shellcheck disable=SC2086 # The arguments are words.
        run -2 timeout 20 symsift $arguments
        says 'this is a pipe'
    done
}

@test "a text with several diffs is a batch" {
    # shellcheck disable=SC2016 # Backticks are Markdown's.
    { printf 'Check:\n```\n70  a.c:f\n-5  a.c:g\n```\nOpt:\n```\n' && cat "$DATA/transfer-client.diff.txt" &&
        printf '```\n\nDoc:\n```\n9  a.c:f\n4.2  a.c:g\n```\n'; } >comment.md
    sift 2 batch --format json comment.md
    holds 'map([.id, .totals.delta]) == [["comment.md#1", 65], ["comment.md#2", -3419], ["comment.md#3", null]]'
    complains "comment.md:$(grep -n '^4.2 ' comment.md | cut -d: -f1): cannot read"
    [ "$output" = "$(symsift batch --list comment.md | symsift batch --records - --format json)" ]
    refuses 'symsift batch' comment.md
}

@test "a benchmark's own option does not make its report a diff" {
    mkdir job
    { echo 'Command: ./bench --diff 3 --difficulty' && table 100; } >job/base.txt
    { echo 'Command: ./bench --diff 3 --difficulty' && table 130; } >job/candidate.txt
    sift 0 batch --format json job
    holds '.totals.real == 30'
}

@test "rustls-bench-app: heap profiles do not change the scenarios' names" {
    for side in base:100000 candidate:103000; do
        results=job/${side%:*}/results
        piece "$results/callgrind/handshake_1.3_server" 1 1 1 "${side#*:}"
        mkdir "$results/dhat"
        echo '{"dhatFileVersion":2' >"$results/dhat/handshake_1.3_server"
        touch "$results"/{icounts.csv,memory.csv,dhat/killed,{dhat,callgrind}/handshake_1.3_server.log}
    done
    printf '* 5%%\nhandshake_* 0.5%%\n' >limits
    sift 1 --thresholds limits --format json job/base job/candidate
    holds '.id == "handshake_1.3_server"'
    sift 0 batch --format json job
    holds '.totals.real == 3000'
    # A profile elsewhere is never lost for the sake of short names.
    profile job/base/results/more/x '1 f' && profile job/candidate/results/more/x '9 f'
    sift 2 --format json job/base job/candidate
    holds 'any(.id == "more/x")'
}

@test "the real output of DHAT and Massif is passed over" {
    need valgrind
    fine_suite
    valgrind -q --tool=dhat --dhat-out-file=b/heap true 2>/dev/null
    valgrind -q --tool=massif --massif-out-file=b/peak true
    sift 0 --fail-above 0 --format json b c
    holds '.id == "fine"'
}

@test "gungraun: logs and other tools' files are passed over, and child processes add up" {
    bench=tree/app/group/spawn.10
    profile $bench/cachegrind.spawn.10.101.out.base@main '9000 f' && profile $bench/cachegrind.spawn.10.102.out.base@main '500 g'
    profile $bench/cachegrind.spawn.10.201.out '9000 f' && profile $bench/cachegrind.spawn.10.202.out '560 g'
    profile $bench/memcheck.spawn.10.xtree '1 f'
    for name in cachegrind.spawn.10.101.log{,.old,.base@main} {dhat,massif,exp-bbv}.spawn.10.out{,.old} summary.json; do
        echo '==12== Text' >"$bench/$name"
    done
    profile tree/app/group/fib.2/cachegrind.fib.2.out.base@main '10 f' && profile tree/app/group/fib.2/cachegrind.fib.2.out '11 f'
    sift 0 --baseline main --format json tree
    holds 'map([.id, .totals.delta]) == [["app/group/fib.2/cachegrind.fib.2", 1], ["app/group/spawn.10/cachegrind.spawn.10", 60]]'
    sift 0 batch --format json tree
    holds 'map(.totals.delta) == [1, 60]'
    silent_on 'no partner'
}

@test "rustc-perf: each diff is compared once" {
    rest=serde-1.0-Check-Full-Threads1
    profile results/cgout-a1-$rest '100 f' && profile results/cgout-b2-$rest '130 f'
    table 100 >results/cgann-a1-$rest && table 130 >results/cgann-b2-$rest
    { echo 'Files compared: a; b' && table 30; } | tee results/cgann-diff-latest >results/cgann-diff-a1-b2-$rest
    follow ci.md rustc-perf
    silent_on latest
    silent_on 'no partner'
    echo '1  a.c:g' >>results/cgann-diff-latest
    sift 0 batch --format json results
    holds 'map(.inputs | length) == [2, 1]'
}

@test "every allocation of a walk can fail" {
    need_plain_build
    fine_suite
    gzip -k c/fine
    # shellcheck disable=SC2016 # Backticks are Markdown's.
    printf '```\n> 9  f:\n  5  a.c\n```\n\n```\n-8  a.c:g\n...\n```\n' >comment.md
    run -0 "$BUILD/tests/starve" --jobs 1 --no-builtin-rules b c
    run -0 "$BUILD/tests/starve" batch --jobs 1 --no-builtin-rules comment.md
}
