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
    sift 2 record --jobs 1 new/runs -- sh -c 'echo >>count; printf "bad \033[2J\n"; [ $(wc -l <count) -lt 3 ] || exit 7'
    complains "run 3 under valgrind failed with exit status 7"
    complains "output: bad"
    lacks "$stderr" $'\033'
    [ ! -e new ]
    [ "$(wc -l <count)" -eq 3 ]
}

@test "a killed command is named, and the other runs are stopped" {
    mock
    mkdir runs
    sift 2 record --jobs 2 runs -- sh -c '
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
    sift 0 record runs -- sh -c ': >"${PROFILE}9"'
    complains "a process wrote no profile"
}

@test "--jobs says how many run at once" {
    mock
    sift 0 record --jobs 1 --repeat 3 serial -- sh -c 'mkdir lock && sleep 0.1 && rmdir lock'
    sift 0 record --jobs 3 --repeat 3 together -- \
        timeout 30 sh -c 'echo >>count; until [ $(wc -l <count) -eq 3 ]; do sleep 0.05; done'
}

@test "a child that outlives the command is waited for" {
    mock
    sift 0 record --repeat 1 runs -- sh -c '(sleep 0.5; touch late) &'
    [ -e late ]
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
    sift 0 record --repeat 3 runs -- sh -c 'cat >>seen' <input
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
    [ -z "$stderr" ]
    sift 0 record --repeat 2 forked -- ./bench fork
    sift 0 record --repeat 2 script -- sh -c './bench; ./bench; true'
    [ -z "$stderr" ]
    for runs in threads apart forked script; do
        calls_work_twice $runs
        silent_on pids
    done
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
