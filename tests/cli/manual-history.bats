# The commands of docs/history.md run.
load helpers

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
