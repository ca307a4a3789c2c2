# `symsift record`: first with a stand-in for Valgrind, then with the one on the PATH.
# shellcheck disable=SC2016 # The recorded shell expands these.
load helpers

mock() {
    mkdir bin && ln -s "$FIXTURES/mock-valgrind" bin/valgrind
    PATH=$PWD/bin:$PATH
}

# build FOLDER FLAG...
build() {
    need valgrind
    mkdir -p "$1" && cc -O1 -g -pthread "${@:2}" -o "$1/bench" "$FIXTURES/recorded.c"
}

await() {
    for _ in {1..600}; do
        [ ! -s "$1" ] || return 0
        sleep 0.05
    done
    false
}

is_gone() {
    run -1 kill -0 "$(cat "$1")"
}

# calls_work_twice RUNS: the mean cost of work() is twice that in the folder "once".
calls_work_twice() {
    sift 0 --format json once "$1"
    holds '.runs.candidate == 2 and (.entries[] | select(.name == "work") | .rows[0] | .candidate == 2 * .base)'
}

@test "six runs by default, with nothing else in the folder, and nothing printed" {
    mock
    sift 0 record 'a b/100%p' -- echo hello
    [ -z "$output$stderr" ]
    [ "$(find 'a b/100%p' -mindepth 1 | wc -l)" -eq 7 ]
    sift 0 record --repeat 3 three -- true
    sift 0 --format json 'a b/100%p' three
    holds '.runs.base == 6 and .runs.candidate == 3 and .totals.base == 70 and .totals.delta == 0'
}

@test "wrong usage is refused" {
    mock
    refuses "a folder, then --" record runs true
    refuses "a folder, then --" record runs --
    refuses "a folder, then --" record -- true
    refuses "from 1 to 1000" record --repeat 0 runs -- true
    refuses "from 1 to 1000" record --repeat 1001 runs -- true
    refuses "seconds, from 1" record --timeout 0 runs -- true
    refuses "a variable's name" record --keep-env A=b runs -- true
    refuses "one of Valgrind's options" record --valgrind ls runs -- true
    [ ! -e runs ]
}

@test "a missing valgrind or program is named, and leaves no folder" {
    run -2 env PATH="$PWD" "$BUILD/symsift" record runs -- /bin/true
    says "needs valgrind"
    mock
    refuses "no-such-program: cannot run: no such program" record runs -- no-such-program
    touch plain
    refuses "./plain: cannot run: Permission denied" record runs -- ./plain
    refuses "./bin: cannot run: Is a directory" record runs -- ./bin
    [ ! -e runs ]
}

@test "the command's words reach it as they are, with no shell" {
    mock
    sift 0 record --repeat 1 runs -- touch -- '$HOME; *' --jobs
    [ -e '$HOME; *' ]
    [ -e --jobs ]
}

@test "a run that fails late shows its output as text, and no run is kept" {
    mock
    sift 2 record --no-warm-up --jobs 1 new/runs -- sh -c 'echo >>count; printf "bad \033[2J\n"; [ $(wc -l <count) -lt 3 ] || exit 7'
    complains "run 3 under valgrind failed with exit status 7"
    complains "output: bad"
    lacks "$stderr" $'\033'
    [ ! -e new ]
    [ "$(wc -l <count)" -eq 3 ]
}

@test "a killed command is named, and the other runs are stopped" {
    mock
    mkdir runs
    sift 2 record --no-warm-up --jobs 2 runs -- sh -c '
        if mkdir first; then sleep 100 & echo $! >pid; wait; fi
        until [ -s pid ]; do sleep 0.05; done; kill -KILL $$'
    complains "was killed by signal 9"
    is_gone pid
    [ -d runs ]
    [ -z "$(ls -A runs)" ]
}

@test "an interrupt stops every process and leaves no folder" {
    mock
    for signal in INT TERM HUP; do
        rm -f pid
        env --default-signal symsift record --jobs 1 runs -- sh -c 'sleep 100 & echo $! >pid; wait' 2>message &
        await pid
        kill -$signal $!
        ended=0
        wait $! || ended=$?
        [ $ended -eq 2 ]
        has "$(cat message)" "interrupted by signal"
        is_gone pid
        [ ! -e runs ]
    done
}

@test "runs are never overwritten, nor mixed with those of a recording in progress" {
    mock
    sift 0 record --repeat 2 runs -- true
    before=$(ls -Ali runs)
    refuses "never overwritten" record runs -- touch ran
    [ "$(ls -Ali runs)" = "$before" ]
    [ ! -e ran ]
    symsift record --repeat 1 busy -- sh -c 'echo >started; until [ -e go ]; do sleep 0.05; done' &
    await started
    run -2 symsift record busy -- true
    touch go
    wait $!
    says "another recording"
    [ "$(find busy -mindepth 1 | wc -l)" -eq 2 ]
}

@test "a profile that is cut short or missing keeps every run out" {
    mock
    refuses "cut short" record runs -- sh -c 'printf "events: Ir\nfn=main\n1 70\n" >"$PROFILE"'
    refuses "wrote no profile" record runs -- sh -c 'rm "$PROFILE"'
    [ ! -e runs ]
    refuses "cut short" record runs -- sh -c 'echo "events: Ir" >"$PROFILE.1"'
}

@test "--jobs says how many run at once" {
    mock
    sift 0 record --jobs 1 --repeat 3 serial -- sh -c 'mkdir lock && sleep 0.1 && rmdir lock'
    sift 0 record --no-warm-up --jobs 3 --repeat 3 together -- \
        timeout 30 sh -c 'echo >>count; until [ $(wc -l <count) -eq 3 ]; do sleep 0.05; done'
}

@test "a child that outlives the command is waited for, even in a session of its own" {
    mock
    sift 0 record --no-warm-up --repeat 1 runs -- sh -c 'setsid sh -c "sleep 0.5; touch late" &'
    [ -e late ]
}

@test "a warm-up ends before any run starts, and must succeed" {
    mock
    fill='if [ -e cache ]; then echo warm >>seen; else sleep 0.2; touch cache; echo cold >>seen; fi'
    sift 0 record --jobs 4 --repeat 3 runs -- sh -c "$fill"
    [ "$(xargs <seen)" = "cold warm warm warm" ]
    [ "$(find runs -name 'run-*' | wc -l)" -eq 3 ]
    refuses "the warm-up run under valgrind failed with exit status 1" record bad -- false
}

@test "--timeout stops a run, and a daemon that never ends" {
    mock
    refuses "took longer than --timeout 1" record --timeout 1 runs -- sleep 100
    sift 2 record --timeout 3 runs -- sh -c 'setsid sleep 100 & echo $! >pid'
    complains "the command left 'sleep' running"
    is_gone pid
    [ ! -e runs ]
    sift 0 record --timeout 100 --repeat 1 runs -- true
}

@test "no process outlives a record that is killed" {
    mock
    symsift record runs -- sh -c 'setsid sleep 100 & echo $! >pid; wait' &
    await pid
    kill -KILL $!
    for _ in {1..600}; do
        grep -qs '^State:.[^Z]' "/proc/$(cat pid)/status" || return 0
        sleep 0.05
    done
    false
}

@test "a stopped process stays stopped until it is continued" {
    mock
    sift 0 record --no-warm-up --repeat 1 runs -- sh -c '
        sh -c "echo >ready; kill -STOP \$\$; touch woke" &
        until [ -e ready ]; do sleep 0.05; done; sleep 0.3
        [ ! -e woke ] || exit 1
        until [ -e woke ]; do kill -CONT $!; sleep 0.05; done'
}

@test "output takes no disk, however long, and its end is shown" {
    mock
    ulimit -f 1000
    sift 2 record runs -- sh -c 'seq 1000000 && exit 3'
    complains "exit status 3"
    complains "output: 1000000"
}

@test "without a terminal, a long recording says how far it is" {
    mock
    sift 0 record --no-warm-up --repeat 1 runs -- sleep 11.5
    complains "symsift: 0 of 1 runs, 1"
    [ "$(wc -l <<<"$stderr")" -le 2 ]
}

@test "a process that fails under a script fails the recording, and a script's ordinary ways do not" {
    mock
    for failure in 'kill -SEGV $$' 'kill -ABRT $$' 'kill -KILL $$' 'exit 101' 'timeout 0.1 sleep 9'; do
        sift 2 record runs -- sh -c 'sh -c "$0"; true' "$failure"
        complains "cannot be counted: its process '"
    done
    sift 0 record --repeat 1 runs -- sh -c 'grep x /dev/null; yes | head -1; sleep 9 & kill $!; wait'
}

@test "a process that fails on one side alone leaves a gate undecided" {
    mock
    for side in fine also-fine broken; do
        sift 0 record --repeat 2 $side -- sh -c 'grep x /dev/null; sh -c "[ $0 != broken ]"; true' $side
    done
    sift 0 --fail-above 1% fine also-fine
    sift 1 --format json --fail-above 1% fine broken
    holds '.gate.verdict == "undecided"'
    says "only in the candidate's runs, 'sh' failed with exit status 1"
    sift 1 --fail-above 1% broken fine
    sift 0 record --no-warm-up --repeat 2 once -- sh -c 'grep x /dev/null; mkdir made; true'
    sift 0 --fail-above 1% fine once
    rm fine/recording.json
    sift 0 --fail-above 1% fine broken
}

@test "Valgrind's trouble with DWARF 5 gets a hint" {
    mock
    trouble='echo "### unhandled dwarf2 abbrev form code 0x25"; seq 5000'
    sift 2 record runs -- sh -c "$trouble; exit 1"
    complains "-gdwarf-4"
    sift 0 record runs -- sh -c "$trouble"
    complains "-gdwarf-4"
}

@test "the environment is cleared, but for what is kept" {
    mock
    DROPPED=1 KEPT='a b' sift 0 record --repeat 1 --keep-env KEPT runs -- sh -c 'env >seen'
    has "$(cat seen)" "KEPT=a b"
    lacks "$(cat seen)" DROPPED
    lacks "$(cat seen)" "$PWD/bin"
}

@test "every run reads a redirected file from its start, and a pipe is warned of" {
    mock
    echo line >input
    sift 0 record --no-warm-up --repeat 3 runs -- sh -c 'cat >>seen' <input
    [ "$(grep -c line seen)" -eq 3 ]
    mkfifo pipe
    exec {pipe}<>pipe
    echo line >&$pipe
    sift 0 record --repeat 1 piped -- cat <&$pipe
    complains "a pipe can be read only once"
}

@test "progress is shown on a terminal" {
    need script
    mock
    TERM=xterm run -0 script -qec 'symsift record --jobs 1 --repeat 2 runs -- true' /dev/null </dev/null
    says "0 of 2 runs"
    says "1 of 2 runs"
    says $'\033[Ksymsift: recorded 2 runs in runs'
    TERM=dumb run -0 script -qec 'symsift record --repeat 2 plain -- true' /dev/null </dev/null
    [ -z "$output" ]
}

@test "run N has one layout whatever the paths and the environment, and each N another" {
    build a && build a-much-longer-folder/and/deeper
    sift 0 record --jobs 1 --repeat 4 near -- a/bench layout "$PWD/short"
    cd a-much-longer-folder || return
    MORE=words sift 0 record --jobs 1 --repeat 4 --keep-env MORE far -- "$PWD/and/deeper/bench" layout ../the-longer-name
    diff ../short ../the-longer-name
    for column in 1 2; do [ "$(cut -d' ' -f$column ../short | sort -u | wc -l)" -eq 4 ]; done
}

@test "threads and children belong to their run, and a fork counts nothing twice" {
    build .
    sift 0 record --repeat 1 once -- ./bench
    sift 0 record --repeat 2 threads -- ./bench thread
    sift 0 record --repeat 2 --valgrind --separate-threads=yes apart -- ./bench thread
    sift 0 record --repeat 2 forked -- ./bench fork
    sift 0 record --repeat 2 script -- sh -c './bench; ./bench; true'
    for runs in threads apart forked script; do
        calls_work_twice $runs
        silent_on pids
    done
}

@test "work is counted once around an exec, in a daemon, and after a spawn or a thread" {
    build .
    sift 0 record --no-warm-up --repeat 1 once -- ./bench
    for place in exec daemon spawn failed-spawn stopped-worker; do
        sift 0 record --no-warm-up --repeat 2 $place -- ./bench $place
        calls_work_twice $place
    done
    sift 0 record --no-warm-up --repeat 2 --valgrind --separate-threads=yes apart -- ./bench thread-fork
    calls_work_twice apart
}

@test "work that would be lost or repeated fails the recording" {
    build .
    once=(record --no-warm-up --repeat 1)
    refuses "'bench' was killed by signal 9" "${once[@]}" runs -- ./bench killed-worker
    refuses "'bench' would count its parent's work again" "${once[@]}" runs -- ./bench raw-fork
    refuses "'bench' lost its work" "${once[@]}" runs -- ./bench raw-exec
    sift 2 "${once[@]}" --valgrind --max-threads=2 runs -- sh -c './bench thread; true'
    complains "'bench' wrote no profile"
    once+=(--valgrind --tool=cachegrind)
    sift 2 "${once[@]}" runs -- ./bench fork
    complains "would count its parent's work again"
    sift 2 "${once[@]}" runs -- ./bench exec
    complains "lost its work"
    sift 0 "${once[@]}" once -- ./bench
    sift 0 "${once[@]}" --repeat 2 spawn -- ./bench spawn
    calls_work_twice spawn
}

@test "a script may start a program that turns the counting on itself" {
    need valgrind
    sift 0 record --no-warm-up --repeat 1 --valgrind --instr-atstart=no runs -- sh -c '(:); /bin/true; :'
}

@test "the user's settings for Valgrind reach neither the command nor its children" {
    need valgrind
    echo --no-such-option >.valgrindrc
    HOME=$PWD VALGRIND_OPTS=--no-such-option sift 0 record --no-warm-up --repeat 1 runs -- \
        sh -c 'VALGRIND_OPTS=--no-such-option /bin/true && :'
}

@test "Valgrind's own options and failures" {
    build .
    sift 0 record --repeat 1 --valgrind --tool=cachegrind once -- ./bench
    sift 0 record --repeat 2 --valgrind --tool=cachegrind twice -- ./bench thread
    calls_work_twice twice
    sift 2 record --valgrind --no-such-option runs -- ./bench
    complains "no-such-option"
    refuses "must be callgrind or cachegrind" record --repeat 1 --valgrind --tool=none runs -- ./bench
    sift 2 record runs -- sh -c 'kill -SEGV $$'
    complains "killed by signal 11"
    [ ! -e runs ]
}

@test "a steady regression is exact, though it shares a line with far larger noise" {
    build base && build slower -DEXTRA=1000
    sift 0 record runs/base -- base/bench gamble
    sift 0 record runs/slower -- slower/bench gamble
    sift 0 --format json runs/base runs/slower
    holds '.runs.resolution > 10000'
    holds '.entries[] | select(.name == "gamble") | .real % 1000 == 0 and .real > 0'
}
