# The steps of action.yml run against a local repository, and a stand-in for GitHub.
# shellcheck disable=SC2016,SC2034 # Expressions and backticks are not the shell's, and steps.bash reads `known`.
load helpers
load repository

# Turns action.yml into calls of the functions below, once, since yq is slow to start.
setup_file() {
    need yq
    yq -r '
        def filled: capture("^\\$\\{\\{ (?<name>[a-z.-]+) \\}\\}$") | "\"${known[\(.name)]:-}\"";
        (.inputs | to_entries[] | @sh "learn inputs.\(.key)=\(.value.default)"),
        "for input in \"$@\"; do learn \"inputs.$input\"; done",
        (.runs.steps[] | @sh "step \(.id // "") \(.if // "") \(.run) " +
            (.env // {} | to_entries | map("\(.key)=\(.value | filled)") | join(" "))),
        (.outputs | to_entries[] | "echo \(.value.value | filled) >output.\(.key)")
    ' "$ROOT/action.yml" >"$BATS_FILE_TMPDIR/steps.bash"
}

teardown() {
    [ -z "${server:-}" ] || kill "$server"
}

learn() {
    known[${1%%=*}]=${1#*=}
}

# step ID CONDITION SCRIPT NAME=VALUE...: as the runner does it.
step() {
    local line
    [[ $failure -eq 0 || $2 == '${{ !cancelled() }}' ]] || return 0
    : >outputs
    env --chdir=workspace "${@:4}" PATH="$step_path" no_proxy='*' \
        GITHUB_ACTION_PATH="${ACTION:-$ROOT}" GITHUB_EVENT_NAME="${EVENT:-pull_request}" GITHUB_EVENT_PATH="$PWD/event.json" \
        GITHUB_SHA="$merge" GITHUB_JOB=count GITHUB_REPOSITORY=team/app GITHUB_RUN_ID=5 \
        GITHUB_SERVER_URL="${github:-file://$PWD/no-github}" GITHUB_API_URL="${github:-file://$PWD/no-github}" \
        GITHUB_OUTPUT="$PWD/outputs" GITHUB_PATH="$PWD/path" GITHUB_STEP_SUMMARY="$PWD/summary.md" RUNNER_TEMP="$PWD/temp" \
        bash --noprofile --norc -eo pipefail -c "$3" </dev/null || failure=$?
    while read -r line; do learn "steps.$1.outputs.$line"; done <outputs
    while read -r line; do step_path=$line:$step_path; done <path
}

# run_steps INPUT=VALUE...: leaves each of the action's outputs in a file, such as output.status.
run_steps() {
    local -A known
    local failure=0 step_path=$PATH merge
    merge=$(git -C origin rev-parse merge)
    echo "${EVENT_FILE:-"{\"pull_request\": {\"number\": 7}}"}" >event.json
    mkdir -p temp && : >summary.md && : >path
    # shellcheck source=/dev/null
    source "$BATS_FILE_TMPDIR/steps.bash" 'build=make bench' 'benchmarks=bench: ./bench' 'record-options=--repeat 2' "$@"
    return "$failure"
}

given() {
    pull_request "$1"
    check_out_merge 1
}

# Nothing here may use ssh, or wait between attempts.
serve_github() {
    need python3
    need curl
    [ -e comments.json ] || echo '[]' >comments.json
    python3 -I -S "$FIXTURES/github_server.py" >/dev/null 2>&1 3>&- &
    server=$!
    timeout 60 sh -c 'until [ -s port ]; do sleep 0.2; done'
    github=http://127.0.0.1:$(cat port)
    ln -s /bin/true bin/sleep
    export GIT_SSH_COMMAND=false
}

comments_hold() {
    output=$(cat comments.json) holds "$1"
}

@test "a change is judged against the merge's first parent, and leaves no trace" {
    given 1000
    before=$(find workspace -printf '%p %T@\n')
    run -0 run_steps
    lacks "$output" '::error'
    [ "$(find workspace -printf '%p %T@\n')" = "$before" ]
    has "$(cat summary.md)" '<!-- symsift -->'
    cmp summary.md "$(cat output.report)"
    [ "$(cat output.status)" -eq 0 ]
    sift 0 --fail-above 0 "$(cat output.runs)"/{base,candidate}
}

@test "a slower change fails, whatever rules and thresholds it brings" {
    pull_request 9000
    on_main commit_file limits '* 0.3%'
    git -C origin merge --quiet --no-edit main
    commit_file limits '* 900%'
    commit_file all.rules 'noise all' '    function-regex .' '    limit 999999'
    commit_file .symsift '[symsift]' 'fail-above = 900%'
    check_out_merge 1
    run -1 run_steps thresholds=limits rules=all.rules
    says "::notice title=symsift::'all.rules' is not in the base"
    has "$(cat summary.md)" '0.3'
    [ "$(cat output.status)" -eq 1 ]
    run -1 run_steps 'options=--rules all.rules'
    run -2 run_steps thresholds=../tree/limits
    says 'a path inside the repository'
    run -2 run_steps thresholds=limts
    says 'in neither revision'
}

@test "the base's .symsift stands in for inputs that are not given" {
    pull_request 1020
    on_main commit_file .symsift '[symsift]' 'build = make bench' 'fail-above = 10' '[bench "saved"]' 'command = ./bench'
    check_out_merge 1
    run -1 run_steps build= benchmarks=
    has "$(cat summary.md)" saved
    run -0 run_steps build= benchmarks= fail-above=0.2%
}

@test "an annotation is on the line of the pull request's head" {
    need valgrind
    real_pull_request 1000
    git -C origin reset --quiet --hard HEAD~
    on_main commit_file bench.c '/* Three */' '/* more */' '/* lines. */' "$(cat origin/bench.c)"
    commit_file bench.c "$(sed 's/i < ROUNDS/i < 9 * ROUNDS/' origin/bench.c)"
    check_out_merge 1
    github=https://forge.invalid run -1 run_steps
    [[ $output =~ ::error\ file=bench.c,line=([0-9]+) ]]
    [[ $(sed -n "${BASH_REMATCH[1]}p" origin/bench.c) == *'9 * ROUNDS'* ]]
    says 'those of the merge commit'
    has "$(cat summary.md)" "edited](https://forge.invalid/team/app/blob/$(git -C origin rev-parse merge)/bench.c#L"
}

@test "annotations follow each kind of change that main made" {
    pull_request 1000
    commit_file 'a, b.c' {1..9} && commit_file moved.c {11..19}
    on_main git -C origin merge --quiet --no-edit change
    on_main commit_file 'a, b.c' '-- new' 1 2 5 six 7 8 9
    git -C origin switch --quiet main && git -C origin mv moved.c new.c && commit_file added.c 1
    git -C origin switch --quiet change && commit_file rounds.h '#define ROUNDS 1000'
    check_out_merge 1
    run -0 run_steps
    for case in 'a%2C b.c,line=1,|' 'a%2C b.c,line=3,|file=a%2C b.c,line=2,' 'a%2C b.c,line=4,|file=a%2C b.c,line=5,' \
        'a%2C b.c,line=5,|' 'a%2C b.c,line=8,|file=a%2C b.c,line=9,' 'new.c,line=2,|file=moved.c,line=2,' \
        'added.c,line=1,|' 'bench.c,line=7,|file=bench.c,line=7,'; do
        run -0 "$ROOT/action/renumber" temp/*/to-head.diff <<<"::error file=${case%|*}title=T::text"
        says "::error ${case#*|}title=T::text"
    done
}

@test "one comment is kept up to date, and a token that cannot write changes no verdict" {
    given 9000
    jq -n '[range(1; 121) | {id: ., body: "<!-- symsift: count -->", user: {type: "User"}}]' >comments.json
    serve_github
    run -1 run_steps comment=true token=read
    says "needs 'pull-requests: write'"
    run -1 run_steps comment=true token=write
    comments_hold 'length == 121 and (.[120].body | startswith("<!-- symsift: count -->\n") and contains("mix"))'
    run -0 run_steps comment=true token=write fail-above=777%
    comments_hold 'length == 121 and (.[120].body | contains("777")) and (.[0].body | length < 30)'
    run -1 run_steps comment=true token=write 'comment-key=other -->'
    comments_hold '.[121].body | startswith("<!-- symsift: other%20--%3E -->\n")'
}

@test "a comment outlasts a server's errors, and is not made twice" {
    given 1000
    serve_github
    printf '%s\n' 'GET /user 502' 'GET /repos 429' 'POST /repos 502' >faults
    run -0 run_steps comment=true token=write
    lacks "$output" 'cannot comment'
    [ ! -s faults ]
    comments_hold 'length == 1'
    printf 'GET /user 502\n%.0s' {1..9} >faults
    run -0 run_steps comment=true token=write
    says 'GitHub answered with status 502'
    lacks "$output" 'pull-requests'
}

@test "a job that cannot judge has status 2, and says so in place of an earlier comment" {
    given 1000
    serve_github
    for input in 'benchmarks=bench: false' base=nowhere; do
        printf %s '[{"id": 1, "body": "<!-- symsift: count -->\nPassed", "user": {"type": "Bot"}}]' >comments.json
        run -2 run_steps comment=true token=write "$input"
        says '::error title=symsift::'
        [ "$(cat output.status)" -eq 2 ]
        comments_hold 'length == 1 and (.[0].body | contains("could not judge") and contains("/team/app/actions/runs/5"))'
        has "$(cat summary.md)" 'could not judge'
    done
}

@test "a workspace that is another user's is compared, as in a container" {
    given 9000
    # Only root can give files away. Git has a switch for its own tests, but that covers every folder.
    chown -R 1001 workspace || skip "not root"
    run -128 git -C workspace status
    run -1 run_steps
    says mix
}

# The workspace gets the submodule as actions/checkout gets it: shallow, and with no credentials left.
@test "a private submodule with an ssh address is fetched with the token, if the base needs that" {
    pull_request 1000
    serve_github
    git init --quiet vendor
    for rounds in 1000 9000; do
        echo "#define ROUNDS $rounds" >vendor/rounds.h
        git -C vendor add --all && git -C vendor commit --quiet --message "$rounds"
    done
    pin() {
        mkdir -p origin/vendor
        git -C origin update-index --add --cacheinfo "160000,$(git -C vendor rev-parse "$1"),vendor"
        commit_file .gitmodules '[submodule "vendor"]' 'path = vendor' 'url = git@127.0.0.1:vendor'
    }
    check_out() {
        check_out_merge 1
        git -C workspace -c protocol.file.allow=always -c "url.file://$PWD/.insteadOf=git@127.0.0.1:" \
            submodule --quiet update --init --depth=1
    }
    build=$'build=cp vendor/rounds.h .\nmake bench'
    on_main pin HEAD~
    git -C origin merge --quiet --no-edit main
    check_out
    run -0 run_steps "$build" token=wrong
    pin HEAD
    check_out
    run -1 run_steps "$build" token=read
    says mix
    run -2 run_steps "$build" token=wrong
    says "cannot fetch the base's submodule 'vendor'"
    check_out_merge 1
    run -1 run_steps "$build" token=read
    run -0 run_steps token=wrong
    says "::warning title=symsift::cannot fetch the base's submodule"
}

@test "the base and its LFS files come from a private repository, and the build gets no token" {
    need git-lfs
    pull_request 1000
    serve_github
    git -C origin lfs install --local >/dev/null
    echo '*.big filter=lfs' >origin/.gitattributes
    on_main commit_file rounds.big '#define ROUNDS 1000'
    git -C origin merge --quiet --no-edit main
    commit_file rounds.big '#define ROUNDS 9000'
    check_out_merge 1
    git -C workspace lfs install --local >/dev/null && git -C workspace lfs pull
    git -C workspace remote set-url origin "$github/origin"
    build=$'build=cp rounds.big rounds.h\nmake bench\n'"sh -c 'env >$PWD/variables'"
    run -1 run_steps "$build" token=read
    says mix
    run -1 grep -E 'AUTHORIZATION|=read$' variables
    git -C workspace config "http.$github/.extraheader" "AUTHORIZATION: basic $(printf x-access-token:read | base64)"
    run -1 run_steps "$build" token=wrong
}

@test "no input is read by a shell" {
    given 1000
    run -0 run_steps "build=make bench"$'\n'"touch '$PWD/two words' \"$PWD/\$(false);\`false\`\"*" 'benchmarks=a: ./bench "$(false)" \| false'
    [ -f 'two words' ]
    [ -f '$(false);`false`*' ]
    run -1 grep -F '${{' <(yq -r '.runs.steps[].run' "$ROOT/action.yml")
    for input in "build=make 'bench" "options=--event 'Ir"; do
        run -2 run_steps "$input"
        says 'quote is not closed'
    done
}

@test "what would not be judged is refused, with its cause" {
    given 1000
    EVENT=pull_request_target run -2 run_steps
    says 'use the event pull_request'
    for case in "benchmarks=./bench|NAME: COMMAND" "benchmarks=../a: ./bench|only letters" 'benchmarks=|give a benchmark' \
        $'benchmarks=a: ./bench\na: ./bench|two benchmarks' "build=make nothing|cannot build the base" 'allow-new=yes|true or false' \
        'base=HEAD|nothing to compare' 'base=nowhere|cannot fetch the base' 'directory=lib|has no folder'; do
        run -2 run_steps "${case%|*}"
        has "$(grep '^::error' <<<"$output")" "${case#*|}"
    done
    git -C workspace fetch --quiet origin change && git -C workspace checkout --quiet FETCH_HEAD
    run -2 run_steps
    says "not the pull request's merge"
}

@test "a benchmark that the base lacks passes only on request" {
    pull_request 1000
    commit_file fresh
    check_out_merge 1
    run -2 run_steps $'benchmarks=old: ./bench\nnew: cat fresh'
    says "set the input 'allow-new'"
    run -0 run_steps $'benchmarks=old: ./bench\nnew: cat fresh' allow-new=true
    says '::warning title=symsift::a benchmark is taken to be new'
    has "$(cat summary.md)" '1 new'
}

@test "a push is judged against what the branch was before" {
    given 1000
    EVENT=push EVENT_FILE="{\"before\": \"$(git -C origin rev-parse main~)\"}" run -1 run_steps
    EVENT=push EVENT_FILE='{"before": "0000"}' run -0 run_steps
}

@test "the action builds symsift where there is none that can compare" {
    is_slow
    need_plain_build
    git -C "$ROOT" ls-files --error-unmatch action.yml >/dev/null || skip "this is not a checkout"
    given 9000
    ln -s /bin/true bin/symsift
    mkdir source
    git -C "$ROOT" ls-files -z -- . ':!data/corpus' | tar -C "$ROOT" --null -T - -c | tar -C source -x
    ACTION=$PWD/source CFLAGS=-O0 run -1 run_steps
    has "$(cat summary.md)" mix
}

@test "actionlint accepts the manual's workflows, and the action's inputs and expressions" {
    need actionlint
    git init --quiet .
    mkdir -p .github/workflows
    cp "$ROOT/action.yml" .
    block_of yaml 'Gate each pull request' | sed 's|OWNER/symsift@.*|./|' >.github/workflows/action.yml
    block_of yaml 'GitHub Actions, by hand' >.github/workflows/by-hand.yml
    # actionlint reads only an action's metadata, so its steps are also given as a workflow.
    yq -y '{on: {workflow_call: {inputs: (.inputs | map_values({type: "string"}))}},
            jobs: {all: {"runs-on": "ubuntu-latest", steps: .runs.steps}}}' action.yml >.github/workflows/steps.yml
    actionlint
}
