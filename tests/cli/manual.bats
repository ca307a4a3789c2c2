# The manual's commands run, and what it lists is what the program has.
load helpers

@test "the README shows real output" {
    sift 0 "$DATA/transfer-client.diff.txt"
    has "$(cat "$ROOT/README")" "$output"
}

@test "--help, the man page and the completions list the same options" {
    options() { grep -oE -- '--[a-z][a-z-]+' | sort -u; }
    symsift --help | grep '^  --' | cut -c1-28 | options >help
    [ "$(wc -l <help)" -gt 20 ]
    sed -n 's/^\.It Fl /-/p' "$ROOT/man/symsift.1" | options | diff help -
    options <"$ROOT/share/zsh/_symsift" | diff help -
    bash -c 'source "$1"; COMP_WORDS=(symsift --) COMP_CWORD=1; _symsift; printf "%s\n" "${COMPREPLY[@]}"' - "$ROOT/share/bash/symsift" | options | diff help -
    sift 0 --version
    [[ $output =~ ^symsift\ [0-9.]+$ ]]
}

@test "the manual has every keyword, noise rule and limit" {
    while read -r keyword; do
        grep -qw -- "${keyword%-regex}" "$ROOT/man/symsift-rules.5"
    done < <(sed -n 's/^ *{"\([a-z-]*\)",.*/\1/p' "$ROOT/src/rules/keywords.c")
    while read -r rule; do
        grep -qF "\`$rule\`" "$ROOT/docs/noise.md"
    done < <(symsift rules list | awk '$1 == "noise" { print $2 }')
    awk '/^#define LIMIT_/ { print $3 }' "$ROOT/src/base/limits.h" | sort -u >limits
    sed -n 's/.*| \([0-9,]*\) |$/\1/p' "$ROOT/docs/formats.md" | tr -d , | sort -u | diff limits -
}

@test "the guide goes from a wrong verdict to a tested rule" {
    follow rules.md 'Ask why'
    says '+4,100'
    says 'lost: too little evidence'
    follow rules.md 'Write the rule, and prove it'
    says '1 example: 0 failed'
    says 'was app::load_settings'
    follow rules.md 'Keep what was inferred'
    says 'app::{io => stream}::Reader'
}

@test "the recipe for learning excuses what varies" {
    for run in 1 2 3; do profile run$run '90000 work' "50$run probe"; done
    profile base '90000 work' '500 probe' && profile candidate '90000 work' '505 probe'
    follow noise.md 'Learning from reruns'
    says 'NO REAL CHANGE'
}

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

@test "the walk through a history runs" {
    mkdir history && cp "$DATA"/*.txt history
    follow history.md 'Review a rule change'
    says 'hash-maps: '
    says 'exit status 1'
    follow history.md 'Follow a function'
    says '2 changes, with a real sum of -389'
}

@test "the recipe for GNU parallel gives one run's output" {
    need parallel
    mkdir history && cp "$DATA"/*.txt history
    HOME=$PWD follow history.md 'With GNU parallel'
    [ "$output" = "$(symsift batch --format json history)" ]
}

@test "the recipe for the database runs" {
    need sqlite3
    sqlite3 bench.db "CREATE TABLE scenario_diffs(comparison_run_id, scenario_name, scenario_kind, baseline_result,
        candidate_result, significance_threshold, cachegrind_diff);
        INSERT INTO scenario_diffs VALUES (1, 'transfer', 0, 92000000.0, 91996581.0, 0.002, CAST(readfile('$DATA/transfer-client.diff.txt') AS TEXT)),
            (1, 'walltime', 1, 1.5, 1.6, 0.05, NULL)"
    follow history.md "From rustls-bench-app's database"
    holds '[.id, .totals.real, .meta.threshold] == ["1/transfer", -5522, 0.002]'
}
