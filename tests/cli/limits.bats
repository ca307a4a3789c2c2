# Input past a limit gets a quick refusal, and running out of memory a clean one.
load helpers

# capped COMMAND: runs it in 1 GB and 10 seconds of processor time.
capped() {
    need_plain_build
    profile small '1 f'
    run --separate-stderr bash -c "ulimit -v 1000000 -t 10; $1"
}

refused() {
    capped "$2"
    [ "$status" -eq 2 ]
    complains "$1"
}

@test "an endless line, and an endless stream" {
    refused "length limit" "tr '\\0' x </dev/zero | symsift"
    refused "NUL" "symsift /dev/zero"
    refused "1,000,000 functions" "{ echo 'events: Ir'; seq inf | sed 's/.*/fn=f&\\n1 1/'; } | symsift - small"
}

@test "a gzip bomb" {
    head -c 100000000 /dev/zero | tr '\0' '\n' | gzip >bomb
    refused "unpacked size" "symsift bomb"
}

@test "a long name, deep generics, and too many events" {
    profile long "1 $(head -c 1100000 /dev/zero | tr '\0' x)"
    refused "length of a name" "symsift small long"
    profile deep "1 f$(head -c 100000 /dev/zero | tr '\0' '<')"
    refused "nesting depth" "symsift small deep"
    echo "events: $(seq -s ' ' 300)" >events
    refused "256 events" "symsift small events"
}

@test "a mangled name that explodes" {
    name=_Z1f1AI1BS0_E
    for id in 1 2 3 4 5 6 7 8 9 {A..Z}; do name+="S_IS${id}_S${id}_E"; done
    profile exploding "1 $name"
    refused "demangled size" "symsift small exploding"
    name=1BI1CE
    for id in 2 3 4 5 6 7 8 9 {A..Z} 10 11 12 13 14 15 16 17; do name="S_I${name}S${id}_E"; done
    profile packed "1 _Z1f1ADp$name"
    refused "demangled size" "symsift small packed"
}

@test "too many rules" {
    seq 200001 | sed 's/.*/real r&\nfunction f/' >many.rules
    refused "200,000 rules" "symsift --rules many.rules small small"
}

@test "a call chain 50,000 deep needs no deep stack" {
    chain() {
        awk -v name="$1" -v cost="$2" 'BEGIN {
            print "events: Ir\nfn=main\n1 1\ncfn=_dl_start\ncalls=1 1\n1 9\nfn=_dl_start\n1 1"
            for (i = 0; i < 50000; i++)
                printf "cfn=%s%d\ncalls=1 1\n1 %d\nfn=%s%d\n1 %d\n", name, i, (50000 - i) * cost, name, i, cost
        }'
    }
    chain f 1 >base && chain f 2 >slower && chain g 3 >other
    need_plain_build
    ulimit -s 256
    sift 0 base slower
    says "The raw change is +50,000"
    sift 0 base other
    says "The raw change is +100,000"
}

@test "every allocation can fail, with a clean error and no leak" {
    need_plain_build
    tr '\f' '\n' <"$ROOT/tests/fuzz/seeds/raw/calls" | sed '/^totals/q' | gzip >a
    tr '\n\f' '\f\n' <"$ROOT/tests/fuzz/seeds/raw/calls" | tail -1 | tr '\f' '\n' >b
    run -0 "$BUILD/tests/starve" --jobs 1 --format json --fail-above 1 a b
    says "allocations failed cleanly"
    run -0 "$BUILD/tests/starve" --no-builtin-rules --rules "$ROOT/tests/fuzz/seeds/rules/all" "$ROOT/tests/fuzz/seeds/table/pair"
    mkdir base candidate && cp a base/s && cp b candidate/s
    run -0 "$BUILD/tests/starve" --no-builtin-rules --jobs 1 --format markdown base candidate
    echo '{"id": "a name that outgrows the first buffer of the parser", "base": "a", "candidate": "b"}' >records
    run -0 "$BUILD/tests/starve" batch --no-builtin-rules --jobs 1 --records records
}
