# The commands of docs/history.md run.
load helpers

@test "the walk through a series runs" {
    need git
    git init -q .
    for step in {0..11}; do
        git -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m "step $step"
        profile "runs/$(git rev-parse --short HEAD).out" "$((1000000 + 1000 * step)) parse"
    done
    follow history.md 'One run for each commit'
    says '+11,000 instructions from'
    follow history.md 'Gate the drift'
    says 'exit status 1'
    follow history.md 'Derive thresholds'
    says '* 0.01%'
}

@test "the walk through a history runs" {
    mkdir history && cp "$DATA"/*.txt history
    follow history.md 'Review a rule change'
    says 'hash-maps: '
    says 'exit status 1'
    follow history.md 'Follow a function'
    says 'in transfer-client.diff.txt'
    says '1 change, with a real sum of -435'
}

@test "the recipe for GNU parallel gives one run's output" {
    need parallel
    mkdir history && cp "$DATA"/*.txt history
    HOME=$PWD follow history.md 'With GNU parallel'
    [ "$output" = "$(symsift batch --format json history)" ]
}
