# The recipes of docs/ci.md run.
load helpers

# checkouts ROUNDS: a base, and a candidate that does that much work.
checkouts() {
    need valgrind
    rm -rf base candidate
    for side in base candidate; do
        mkdir $side
        rounds=$([ $side = base ] && echo 1000 || echo "$1")
        printf 'bench:\n\tcc -O1 -pthread -DROUNDS=%s -o bench %s\n' "$rounds" "$FIXTURES/bench.c" >$side/Makefile
    done
}

# The lines of the YAML block scalar under a heading.
yaml_steps() {
    awk -v heading="### $1" '/^###/ { inside = $0 == heading } code && !match($0, "^" indent) { code = 0 } code
        inside && /[-:] \|$/ { code = 1; getline; match($0, /^ */); indent = substr($0, 1, RLENGTH); print }' "$ROOT/docs/ci.md"
}

@test "the recipes for GitHub, GitLab and make pass a like build and fail a slower one" {
    yaml_steps 'GitHub Actions' >github.sh
    yaml_steps 'GitLab CI' >gitlab.sh
    # shellcheck disable=SC2016 # Backticks are Markdown's.
    sed -n '/^```make/,/^```$/p' "$ROOT/docs/ci.md" | grep -v '^```' >Makefile
    export GITHUB_STEP_SUMMARY=$PWD/summary.md
    checkouts 1000
    run -0 bash -e github.sh
    checkouts 9000
    run -1 bash -e github.sh
    has "$(cat summary.md)" '1 slower'
    run -1 bash -e gitlab.sh
    says 'Gate failed'
    has "$(cat symsift.html)" '<h1>Slower by'
    run -2 make
    says 'for one entry'
}

@test "the recipes for cg_annotate, rustls-bench-app and gungraun run" {
    need cg_diff
    profile base.out '7001 a::x::T::f' '50 g' && profile candidate.out '7001 a::y::T::f' '60 g'
    follow ci.md 'In place of cg_annotate'
    says '10 (100.0%)  app.c:g'
    export JOB=7
    piece job-output/7/base/results/callgrind/handshake_a 1 1 1 1000 && piece job-output/7/candidate/results/callgrind/handshake_a 2 1 1 1004
    follow ci.md rustls-bench-app
    says '| 0.5% |'
    piece target/gungraun/f/callgrind.f.out.base@main 1 1 1 1000 && piece target/gungraun/f/callgrind.f.out 2 1 1 1001
    follow ci.md 'gungraun and iai-callgrind'
    says '1 within limits'
}
