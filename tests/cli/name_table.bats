# Work that is shared between comparisons, or between threads, changes no result.
load helpers

# record ID BASE [CANDIDATE]
record() {
    jq -cn '$ARGS.positional | {id: .[0]} + if .[2] then {base: .[1], candidate: .[2]} else {path: .[1]} end' --args "$@"
}

@test "a table of names that other comparisons have used gives what a fresh one does" {
    profile 1.base '900 app::old::parse.part.0' '700 app::old::emit' '50 _ZN3app4main17h0123456789abcdefE'
    profile 1.candidate '900 app::new::parse' '705 app::new::emit' '50 app::main'
    profile 2.base '900 app::old::parse' '40 app::new::emit' '10 __memcpy_avx_unaligned'
    profile 2.candidate '300 app::new::parse' '40 app::old::emit' '10 __memcpy_sse2_unaligned'
    {
        record 1 1.base 1.candidate && record 2 2.base 2.candidate && record back 1.candidate 1.base
        for sample in "$DATA"/*.{diff,pair}.txt; do record "${sample##*/}" "$sample"; done
    } >records
    while read -r one; do symsift batch --format json --records - <<<"$one"; done <records | sort >fresh
    [ "$(jq -s 'map(select(.totals)) | length' fresh)" -eq "$(wc -l <records)" ]
    for jobs in 1 3; do
        { cat records && tac records; } | symsift batch --format json --jobs $jobs --records - | sort -u >reused
        cmp fresh reused
    done
}

@test "two threads normalise a large pair as one does" {
    for side in base candidate; do
        awk -v side=$side 'BEGIN {
            print "events: Ir"
            for (i = 0; i < 2500; i++)
                printf "fl=/%s/f%d.c\nfn=f%d.part.0\n1 %d\ncfi=/%s/f%d.c\ncfn=f%d.part.0\ncalls=1 1\n2 9\n",
                    side, i % 7, i, 9 + i + (i % 500 ? 0 : length(side)), side, (i + 1) % 7, i + 1
        }' >$side
    done
    symsift --format json --lines --jobs 1 base candidate >one
    sift 0 --format json --lines --jobs 2 base candidate
    holds '.totals.delta == 25'
    [ "$output" = "$(cat one)" ]
}
