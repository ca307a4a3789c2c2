# The walk-through and the recipes of docs/ci.md run.
load helpers
load repository

@test "the walk-through passes a like branch and fails a slower one, at its line" {
    need valgrind
    real_pull_request 1000
    steps ci.md 'Compare a branch' >walk.sh
    run -0 env --chdir=origin bash -e ../walk.sh
    commit_file rounds.h '#define ROUNDS 9000'
    run -1 env --chdir=origin bash -e ../walk.sh
    says 'seed = seed * 31 + 7'
}

@test "the walk-through's settings stand for its options" {
    pull_request 9000
    save_settings
    steps ci.md 'Save the settings' >walk.sh
    run -1 env --chdir=origin bash -e ../walk.sh
    says mix
}

@test "the recipe for GitHub does not charge a pull request with what main did since" {
    need yq
    block_of yaml 'GitHub Actions, by hand' | yq -r '.jobs[].steps[-1].run' >recipe.sh
    recipe() { env --chdir=workspace GITHUB_STEP_SUMMARY="$PWD/summary.md" bash -e ../recipe.sh; }
    pull_request 1000
    on_main commit_file .symsift "$(block_of ini 'Save the settings')"
    check_out_merge 2
    run -0 recipe
    commit_file rounds.h '#define ROUNDS 9000'
    check_out_merge 2
    run -1 recipe
    has "$(cat summary.md)" mix
}

@test "the recipe for GitLab works in a runner's later jobs, with or without merged results" {
    need yq
    block_of yaml 'GitLab CI' | yq -r '.instructions.script[]' >recipe.sh
    pull_request 1000
    save_settings
    on_main commit_file others.h ''
    check_out_merge 1
    CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git -C origin merge-base main change)
    export CI_MERGE_REQUEST_DIFF_BASE_SHA
    run -0 env --chdir=workspace CI_MERGE_REQUEST_TARGET_BRANCH_SHA="$(git -C origin rev-parse main)" bash -e ../recipe.sh
    lacks "$output" FASTER
    commit_file rounds.h '#define ROUNDS 9000'
    git -C workspace fetch --quiet origin change && git -C workspace checkout --quiet FETCH_HEAD
    git -C workspace clean -ffdxq
    run -1 env --chdir=workspace bash -e ../recipe.sh
    says 'Gate failed'
    has "$(cat workspace/symsift.html)" mix
}

@test "the demo finds the edit in the repository that it makes, as the README shows" {
    need git
    need valgrind
    run -0 "$ROOT/scripts/demo" "$BUILD/symsift"
    says 'i < strlen(text)'
    # The counts, and the smaller rows, depend on the compiler and the processor.
    shown=$(grep -E '^SLOWER|in strlen' "$ROOT/README.md" | tr -d '0-9, ')
    while read -r line; do
        has "$(tr -d '0-9, ' <<<"$output")" "${line:?}"
    done <<<"$shown"
}

@test "the recipe for cg_annotate runs" {
    need cg_diff
    profile base.out '7001 a::x::T::f' '50 g' && profile candidate.out '7001 a::y::T::f' '60 g'
    follow ci.md 'In place of cg_annotate'
    says '10 (100.0%)  app.c:g'
}

@test "the recipes for rustls-bench-app and gungraun run" {
    export JOB=7
    piece job-output/7/base/results/callgrind/handshake_a 1 1 1 1000 && piece job-output/7/candidate/results/callgrind/handshake_a 2 1 1 1004
    follow ci.md rustls-bench-app
    says '| 0.5'
    piece target/gungraun/f/callgrind.f.out.base@main 1 1 1 1000 && piece target/gungraun/f/callgrind.f.out 2 1 1 1001
    follow ci.md 'gungraun and iai-callgrind'
    says '1 within'
}

@test "the recipe for the database reads rows of the real types" {
    need sqlite3
    text() { echo "CAST(readfile('$DATA/$1') AS TEXT)"; }
    sqlite3 bench.db "CREATE TABLE scenario_diffs(comparison_run_id BLOB, scenario_name TEXT, scenario_kind INTEGER,
        baseline_result REAL, candidate_result REAL, significance_threshold REAL, cachegrind_diff TEXT) STRICT;
        INSERT INTO scenario_diffs VALUES
            (x'ff00e9a1000040008000000000000001', 'transfer', 0, 92000000, 91996581, 0.002, $(text transfer-client.diff.txt)),
            (x'ff00e9a1000040008000000000000002', 'resume', 0, 4000000, 4000000, 0.002, $(text session-id-server.pair.txt)),
            (x'ff00e9a1000040008000000000000002', 'walltime', 1, 1.5, 1.6, 0.05, NULL)"
    follow ci.md "rustls-bench-app's database"
    holds 'length == 2 and (.[0] | [.id, .totals.delta, .meta.threshold] == ["ff00e9a1000040008000000000000001/transfer", -3419, 0.002])'
}
