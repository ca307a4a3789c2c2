# Where output goes, what a CI log makes of it, and what it keeps from the first release.
load helpers

@test "--output replaces no file in a suite, a batch or a rules folder" {
    profile base/a '5 f' && profile candidate/a '6 f'
    profile history/1/base '5 f' && profile history/1/candidate '6 f'
    mkdir rules && echo 'format 1' >rules/a.rules && ln -s candidate/a link
    before=$(cksum candidate/a history/1/base rules/a.rules)
    refuses "is an input too" --output candidate/a base candidate
    refuses "is an input too" --output link base candidate
    refuses "is an input too" batch --output history/1/base history
    refuses "is an input too" --output rules/a.rules --rules rules base candidate
    echo '{"id": "a", "base": "base/a", "candidate": "candidate/a"}' >records
    sift 2 batch --output candidate/a --records records
    complains "is an input too"
    [ "$(cksum candidate/a history/1/base rules/a.rules)" = "$before" ]
}

@test "--output adds to a log that is open, and gets no warning when standard error is closed" {
    profile a '5 f' && profile b '6 f' '1 abort'
    echo earlier >log
    symsift --output /dev/stderr a b 2>>log
    symsift --output /dev/fd/7 a b 7>>log
    [ "$(head -1 log) $(grep -c '^SLOWER' log)" = "earlier 2" ]
    symsift --format csv a b >expected
    symsift --format csv --output table a b 2>&-
    cmp expected table
}

@test "no name becomes a command in a CI log" {
    for name in '::error::boom' '##[error]boom' '##vso[task.complete]boom'; do
        rm -rf ./*
        profile "base/$name" "100 $name" "7001 $name::old::f" && profile "candidate/$name" "200 $name" "7001 $name::fresh::f"
        profile "base/$name gone" '1 f'
        printf '* 9\n"%s typo" 1\n' "$name" >limits
        for format in text json markdown annotate csv html github folded; do
            symsift --format $format --thresholds limits --fail-entry-above 1 base candidate || [ $? -eq 1 ]
            symsift --format $format --all "base/$name" "candidate/$name"
        done >log 2>&1
        {
            symsift batch --all "base/$name" "candidate/$name" || true
            symsift rules explain boom "base/$name" "candidate/$name"
            symsift rules suggest "base/$name" "candidate/$name"
            symsift "$name" || true
        } >>log 2>&1
        grep -q boom log
        # The github format's own commands are the only ones.
        run -1 grep -E '^\s*::error::boom|##[a-z]*\[' log
    done
}

@test "every event is gated, in one comparison, a suite and a batch" {
    mkdir base candidate
    printf 'events: Ir D1mr\nfn=f\n1 1000 10\n' >base/a
    printf 'events: Ir D1mr\nfn=f\n1 1000 90\n' >candidate/a
    sift 1 --event Ir,D1mr --fail-above 50 base/a candidate/a
    complains "gate failed: D1mr: +80 is above"
    silent_on "Gate passed"
    sift 1 --event Ir,D1mr --fail-above 50 base candidate
    says "1 scenario: 1 slower"
    echo '{"id": "a", "base": "base/a", "candidate": "candidate/a"}' >records
    sift 1 batch --event Ir,D1mr --fail-above 50 --records records
    printf '* 0\n* 80 event=D1mr\nslwo 1\n' >limits
    sift 0 --event Ir,D1mr --thresholds limits base candidate
    complains "limits:3: 'slwo 1' matches nothing"
}

@test "unnamed functions at new addresses get no section when they cost next to nothing" {
    profile a '9000000 work' '41 0x0000000000001100' && profile b '9100000 work' '41 0x0000000000001180'
    sift 0 --all a b
    says 0x0000000000001180
    sift 0 a b
    silent_on 0x0000
}

@test "JSON and CSV have every field of the first release" {
    fields() { jq -r 'paths | map(strings) | join(".")' | LC_ALL=C sort -u; }
    cp "$DATA/transfer-client.diff.txt" report
    printf 'events: Ir\nfn=f\n1 1\ncfn=malloc\ncalls=%s 1\n1 %s\nfn=malloc\n1 %s\n' 1 50 50 2 100 100 >graphs
    head -8 graphs >a && tail -8 graphs >b
    printf '%s\n' '{"id": "a", "base": "a", "candidate": "b", "meta": 1}' '{"id": "b", "base": "a", "candidate": "absent"}' >records
    { symsift batch --format json report && { symsift batch --format json --fail-above 1 --records records || true; }; } | fields >now
    { fields <"$FIXTURES/schema-1.jsonl" && printf '%s\n' error meta gate.{judged,passed,reasons} entries.caller.{function,library,calls}; } | LC_ALL=C sort -u >first
    [ "$(wc -l <first)" -gt 50 ]
    [ -z "$(LC_ALL=C comm -23 first now)" ]
    sift 0 --format csv a b
    [[ $output == scenario,label,name,base_name,file,delta,real,noise,match,noise_kind,rules,reason,* ]]
}
