#!/usr/bin/env bats
# The findings of one rework are shown, ranked and gated together.
load helpers

# graph FILE "NAME COST [CALLEE CALLS COST]..."...: writes a callgrind profile with a call graph.
graph() {
    local file=$1 function words i
    shift
    printf 'events: Ir\nfl=app.c\n' >"$file"
    for function in "$@"; do
        read -ra words <<<"$function"
        printf 'fn=%s\n0 %s\n' "${words[0]}" "${words[1]}"
        for ((i = 2; i < ${#words[@]}; i += 3)); do
            printf 'cfn=%s\ncalls=%s 0\n0 %s\n' "${words[@]:i:3}"
        done
    done >>"$file"
}

nets_are() {
    sift 0 --format json base candidate
    holds "[.clusters[].real] == $1"
    sift 0 --format json candidate base
    holds "[-.clusters[].real] == $1"
}

# One function gives way to two that nothing pairs with it, and another gets slower.
rework() {
    graph base 'main 50 compress 1 900100 check 1 50000' 'compress 100 optimize 3 900000' \
        'optimize 900000' 'check 50000'
    graph candidate 'main 50 compress 1 890100 check 1 75000' 'compress 100 flush 70 890000' \
        'flush 300000 walk 900 590000' 'walk 590000' 'check 75000'
}

@test "a rework is ranked by its net, and the regression beside it is the cause" {
    rework
    nets_are '[25000, -10000]'
    sift 0 --format json base candidate
    holds '.cause == "check" and .clusters[1] == {name: "compress", real: -10000, findings: ["optimize", "walk", "flush"]}'
    for format in text markdown html; do
        sift 0 --format $format base candidate
        says '3 functions under '
        says "the compiler"
        says '+590,000'
    done
}

@test "the limit for one entry judges a rework by its net" {
    rework
    sift 0 --fail-entry-above 25000 base candidate
    sift 1 --fail-entry-above 24999 base candidate
    says 'check is +25,000'
    sift 1 --fail-entry-above 9999 candidate base
    says 'the rework under compress is +10,000'
}

@test "a function that only has another caller keeps its own regression" {
    graph base 'main 50 run 1 1200010' 'run 10 parse 10 500000 emit 10 700000' 'parse 500000' 'emit 700000'
    graph candidate 'main 50 parse 10 600000 emit 10 550000' 'parse 600000' 'emit 550000'
    sift 1 --fail-entry-above 99999 base candidate
    says 'parse is +100,000'
}

@test "a regression is not netted with a small call that its function lost" {
    graph base 'main 50 parse 10 520000' 'parse 500000 trace 3 20000' 'trace 20000'
    graph candidate 'main 50 parse 10 900000' 'parse 900000'
    sift 1 --no-infer --fail-entry-above 399999 base candidate
    says 'parse is +400,000'
}

@test "a library does not join a new function to an unrelated one" {
    graph base 'main 50 parse 1 100 emit 1 300100' 'parse 100' 'emit 100 pad 5 300000' 'pad 300000'
    graph candidate 'main 50 parse 1 250100 emit 1 50100' 'parse 100 check 9 250000' \
        'check 200000 memset 9 50000' 'emit 100 memset 7 50000' 'memset 100000'
    sift 1 --fail-entry-above 249999 base candidate
    says 'check is +250,000'
}

@test "a small call joins nothing" {
    graph base 'main 9000000 pad 5 8000' 'pad 8000'
    graph candidate 'main 9000000 check 90 3000' 'check 3000'
    nets_are '[-8000, 3000]'
}

@test "a new function with cheap calls does not vanish into moved work" {
    graph base 'main 50 parse 4 135000' 'parse 85000 lex 400 50000' 'lex 50000'
    graph candidate 'main 50 parse 4 190040' 'parse 40 parse_named 4 190000' \
        'parse_named 88000 lex 400 50000 mark 2000 52000' 'lex 50000' 'mark 52000'
    sift 0 --format json base candidate
    holds '.cause == "mark"'
}

# callers FILE LIBRARY COST COST: insert and parse each make 100 calls.
callers() {
    graph "$1" "main 50 insert 1 $(($3 + 900)) parse 1 $(($4 + 900))" "insert 900 $2 100 $3" \
        "parse 900 $2 100 $4" "$2 $(($3 + $4))"
}

@test "the allocator's cost that only changed callers is netted, and the rest names the heap's state" {
    callers base realloc 100000 100000
    callers candidate realloc 112000 90000
    nets_are '[2000]'
    sift 0 base candidate
    says "+2,000 in realloc: more per call; the heap's state can do that"
}

@test "a large change in what a caller allocates is not netted, nor any in a library without state" {
    callers base realloc 100000 100000
    callers candidate realloc 152000 50000
    nets_are '[52000, -50000]'
    callers base memcpy 100000 100000
    callers candidate memcpy 112000 90000
    nets_are '[12000, -10000]'
    silent_on "heap's state"
}

@test "a faster report opens with what got faster" {
    profile base '900000 parse' '50000 emit'
    profile candidate '300000 parse' '70000 emit'
    for format in text markdown; do
        sift 0 --format $format base candidate
        [[ $output == *parse*emit* && $output != *emit*parse* ]]
    done
}

@test "a gate's reasons give two functions two names" {
    profile base '1000 json::Reader::read' '1000 toml::Reader::read'
    profile candidate '3000 json::Reader::read' '2000 toml::Reader::read'
    sift 1 --fail-above 1 --fail-entry-above 1 base candidate
    says 'json::Reader::read +2,000, toml::Reader::read +1,000'
    says 'toml::Reader::read is +1,000'
}

@test "a comment links to a line where the checkout's address is known" {
    mkdir -p 'checkout/a (b)' elsewhere
    printf 'one();\ntwo();\n' >'checkout/a (b)/p.c'
    printf 'events: Ir\nfl=/build/a (b)/p.c\nfn=work\n1 100\n2 %s\n' 100 >base
    printf 'events: Ir\nfl=/build/a (b)/p.c\nfn=work\n1 100\n2 %s\n' 900 >candidate
    comment() {
        run -0 env -u GITHUB_SHA -u CI_COMMIT_SHA "$@" --format markdown --source checkout base candidate
    }
    comment symsift --source-url https://forge.example/o/r/blob/abc/
    says '](https://forge.example/o/r/blob/abc/a%20%28b%29/p.c#L2)'
    github=(GITHUB_SERVER_URL=https://hub.example GITHUB_REPOSITORY=o/r GITHUB_SHA=abc)
    comment "${github[@]}" GITHUB_WORKSPACE="$PWD/checkout" symsift
    says '](https://hub.example/o/r/blob/abc/a%20'
    comment "${github[@]}" GITHUB_WORKSPACE="$PWD/elsewhere" symsift
    silent_on hub.example
    comment CI_PROJECT_URL=https://lab.example/o/r CI_COMMIT_SHA=abc CI_PROJECT_DIR="$PWD/checkout" symsift
    says '](https://lab.example/o/r/-/blob/abc/a%20'
    refuses 'starts with https://' --source-url 'javascript:x' base candidate
}
