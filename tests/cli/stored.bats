# What the release at 0479b1e wrote still opens, and means the same. recordings.bats has its recordings.
load helpers

stored() {
    cp -R "$FIXTURES/release-0479b1e/." . && chmod -R u+w .
}

@test "its records and batch results" {
    stored
    sift 0 batch --event Ir,D1mr --records records.jsonl --against results.jsonl
    says "Nothing changed, in 4 comparisons"
}

@test "its thresholds" {
    stored
    sift 0 --thresholds thresholds.txt series/v8 series/v9
    sift 1 --thresholds thresholds.txt series/v9 series/v10
    says "above the limit of 0.0166%"
}

@test "its learned and suggested rules" {
    stored
    sift 0 --format json --rules learned.rules --rules suggested.rules --no-infer series/v6/load series/v7/load
    holds '.totals.noise == -20 and .totals.real == 0 and any(.entries[]; .match == "rule")'
}
