# The steps of action.yml run against a local repository, and a stand-in for GitHub's comments.
# shellcheck disable=SC2016 # Expressions and backticks are not the shell's.
load helpers
load repository

teardown() {
    [ -z "${server:-}" ] || kill "$server"
}

# expand STEP: NAME=VALUE for its variables, each ended by a NUL, as the runner fills them in.
expand() {
    jq -j --slurpfile known known.json '.env // {} | to_entries[] |
        "\(.key)=\(.value | capture("^\\$\\{\\{ (?<name>[a-z.-]+) \\}\\}$").name | $known[0][.] // "")\u0000"' <<<"$1"
}

learn() {
    jq --arg name "$1" --arg value "$2" '.[$name] = $value' known.json >more.json && mv more.json known.json
}

# run_steps INPUT=VALUE...: those of the walk-through's workflow come first.
run_steps() {
    local input step variables line
    yq '.inputs | with_entries(.key |= "inputs." + . | .value |= .default // "")' "$ROOT/action.yml" >known.json
    yaml_of 'From two builds to a gated pull request' | yq -j '.jobs[].steps[-1].with | to_entries[] | "\(.key)=\(.value)\u0000"' >documented
    while IFS= read -rd '' input; do learn "inputs.${input%%=*}" "${input#*=}"; done <documented
    for input in 'record-options=--repeat 2' "$@"; do learn "inputs.${input%%=*}" "${input#*=}"; done
    echo "${EVENT_FILE:-"{\"pull_request\": {\"number\": 7}}"}" >event.json
    mkdir -p temp && : >summary.md && : >path
    while read -r step; do
        mapfile -d '' variables < <(expand "$step")
        jq -r .run <<<"$step" >step.sh && : >outputs
        env --chdir=workspace "${variables[@]}" PATH="$(tr '\n' : <path)${STEP_PATH:-$PATH}" no_proxy='*' \
            GITHUB_ACTION_PATH="${ACTION:-$ROOT}" GITHUB_EVENT_NAME="${EVENT:-pull_request}" GITHUB_EVENT_PATH="$PWD/event.json" \
            GITHUB_SHA="$(git -C origin rev-parse merge)" GITHUB_JOB=count GITHUB_REPOSITORY=team/app \
            GITHUB_API_URL="${api:-file://$PWD/no-api}" GITHUB_OUTPUT="$PWD/outputs" GITHUB_PATH="$PWD/path" \
            GITHUB_STEP_SUMMARY="$PWD/summary.md" RUNNER_TEMP="$PWD/temp" \
            bash --noprofile --norc -eo pipefail "$PWD/step.sh" </dev/null || return
        while read -r line; do learn "steps.$(jq -r .id <<<"$step").outputs.${line%%=*}" "${line#*=}"; done <outputs
    done < <(yq -c '.runs.steps[]' "$ROOT/action.yml")
}

given() {
    need yq
    pull_request "$1"
    check_out_merge 1
}

serve_comments() {
    need python3
    need curl
    python3 "$FIXTURES/comments_server.py" port comments.json >/dev/null 2>&1 3>&- &
    server=$!
    timeout 20 sh -c 'until [ -s port ]; do sleep 0.1; done'
    api=http://127.0.0.1:$(cat port)
}

@test "a change is judged against the merge's first parent, and leaves no trace" {
    given 1000
    run -0 run_steps
    has "$(cat summary.md)" '<!-- symsift -->'
    lacks "$output" '::error'
    [ -z "$(git -C workspace status --porcelain)" ]
    [ "$(git -C workspace worktree list | wc -l)" -eq 1 ]
}

@test "a slower change fails at its line, whatever rules and thresholds it brings" {
    need yq
    pull_request 9000
    git -C origin switch --quiet main && commit_file limits '* 0.3%'
    git -C origin switch --quiet change && git -C origin merge --quiet --no-edit main
    commit_file limits '* 900%'
    commit_file all.rules 'noise all' '    function-regex .' '    limit 999999'
    check_out_merge 1
    run -1 run_steps thresholds=limits rules=all.rules
    says "'all.rules' is not in the base"
    says '::error file=bench.c,line='
    has "$(cat summary.md)" '0.3'
    run -2 run_steps 'options=--rules all.rules'
    run -2 run_steps thresholds=../tree/limits
    says 'a path inside the repository'
    run -2 run_steps thresholds=limts
    says 'in neither commit'
}

@test "one comment is kept up to date, and a token that cannot write changes no verdict" {
    given 9000
    jq -n '[range(1; 121) | {id: ., body: "<!-- symsift: count -->", user: {type: "User"}}]' >comments.json
    serve_comments
    run -1 run_steps comment=true token=read
    says 'cannot comment'
    run -1 run_steps comment=true token=write
    output=$(cat comments.json) holds 'length == 121 and (.[120].body | startswith("<!-- symsift: count -->\n") and contains("mix"))'
    run -0 run_steps comment=true token=write fail-above=777%
    output=$(cat comments.json) holds 'length == 121 and (.[120].body | contains("777")) and (.[0].body | length < 30)'
    run -1 run_steps comment=true token=write 'comment-key=other -->'
    output=$(cat comments.json) holds '.[121].body | startswith("<!-- symsift: other%20--%3E -->\n")'
}

@test "no input is read by a shell" {
    given 1000
    run -0 run_steps "build=make bench"$'\n'"touch '$PWD/two words' $PWD/\$(false);\`false\`*" 'benchmarks=a: ./bench $(false) | false'
    [ -f 'two words' ]
    [ -f '$(false);`false`*' ]
    run -1 grep -F '${{' <(yq -r '.runs.steps[].run' "$ROOT/action.yml")
    run -2 run_steps "build=make 'bench"
    says 'a quote is not closed'
}

@test "what would not be judged is refused, with its cause" {
    given 1000
    EVENT=pull_request_target run -2 run_steps
    says 'use the event pull_request'
    for case in "benchmarks=./bench|is 'NAME: COMMAND'" "benchmarks=../a: ./bench|is 'NAME: COMMAND'" 'benchmarks=|is empty' \
        $'benchmarks=a: ./bench\na: ./bench|two benchmarks' "build=make nothing|the base's build failed" 'allow-new=yes|true or false' \
        'base=HEAD|nothing to compare' 'base=nowhere|cannot fetch the base' 'directory=lib|has no folder'; do
        run -2 run_steps "${case%|*}"
        says "${case#*|}"
    done
    git -C workspace fetch --quiet origin change && git -C workspace checkout --quiet FETCH_HEAD
    run -2 run_steps
    says "not the pull request's merge"
}

@test "a benchmark that the base lacks passes only on request" {
    need yq
    pull_request 1000
    commit_file fresh
    check_out_merge 1
    run -2 run_steps $'benchmarks=old: ./bench\nnew: cat fresh'
    says "set the input 'allow-new'"
    run -0 run_steps $'benchmarks=old: ./bench\nnew: cat fresh' allow-new=true
    has "$(cat summary.md)" '1 new'
}

@test "a push is judged against what the branch was before" {
    given 1000
    EVENT=push EVENT_FILE="{\"before\": \"$(git -C origin rev-parse main~)\"}" run -1 run_steps
    EVENT=push EVENT_FILE='{"before": "0000"}' run -0 run_steps
}

@test "the action builds symsift where there is none" {
    need_plain_build
    git -C "$ROOT" ls-files --error-unmatch action.yml >/dev/null || skip "this is not a checkout"
    given 9000
    path=${PATH#"$BUILD":}
    ! PATH=$path command -v symsift || skip "symsift is installed"
    mkdir source
    git -C "$ROOT" ls-files -z -- . ':!data/corpus' | tar -C "$ROOT" --null -T - -c | tar -C source -x
    ACTION=$PWD/source STEP_PATH=$path CFLAGS=-O0 run -1 run_steps
    has "$(cat summary.md)" mix
}

@test "actionlint accepts the manual's workflows, and the action's inputs and expressions" {
    need actionlint
    need yq
    git init --quiet .
    mkdir -p .github/workflows
    cp "$ROOT/action.yml" .
    yaml_of 'From two builds to a gated pull request' | sed 's|OWNER/symsift@.*|./|' >.github/workflows/action.yml
    yaml_of 'GitHub Actions, by hand' >.github/workflows/by-hand.yml
    # actionlint reads only an action's metadata, so its steps are also given as a workflow.
    yq -y '{on: {workflow_call: {inputs: (.inputs | map_values({type: "string"}))}},
            jobs: {all: {"runs-on": "ubuntu-latest", steps: .runs.steps}}}' action.yml >.github/workflows/steps.yml
    actionlint
}
