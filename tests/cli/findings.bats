# Source lines, --source, and the github and folded formats.
load helpers

# pair FILE [OTHER_FILE...]: line 2 of FILE, in `work`, gets dearer. The others hold a steady function each.
pair() {
    local side cost=1000 file
    for side in base candidate; do
        printf 'events: Ir\nfl=%s\nfn=work\n1 10\n2 %s\n' "$1" $cost >$side
        for file in "${@:2}"; do printf 'fl=%s\nfn=in_%s\n1 50\n' "$file" "${file//[\/.]/_}"; done >>$side
        cost=9000
    done
}

# put FILE TEXT: a source file whose second line is the text.
put() {
    mkdir -p "$(dirname "$1")"
    printf 'void work(void) {\n%s\n}\n' "$2" >"$1"
}

# first_line FILTER: the first line of the first finding, with --source checkout.
first_line() {
    sift 0 --format json --source checkout base candidate
    holds ".findings[0].lines[0] | $1"
}

@test "the manual's example names the new line, from callgrind, cachegrind, gzip and pipes" {
    need valgrind
    need cc
    follow findings.md Example
    says 'at line 7'
    says 'count[i % 16] += strtol(text, NULL, 10);'
    sift 0 --format json --source new <(gzip <old.out) <(cat new.out)
    holds '.findings[0] | .name == "scan" and (.lines[0] | .file == "p.c" and .line == 7 and .base_line == null)'
    follow findings.md 'The patch'
    says 'at line 7, edited'
    for side in old new; do
        valgrind -q --tool=cachegrind --cachegrind-out-file=$side.cache $side/p 2>/dev/null
    done
    sift 0 --format json --source new old.cache new.cache
    holds '.findings[] | select(.name == "scan") | .lines[0] | .line == 7 and (.text | contains("strtol"))'
}

@test "a function has one name and one file in every event, and the same lines" {
    # In D1mr, work is too small to get lines, and the program's own lines cost nothing.
    side() {
        printf 'events: Ir D1mr\nfl=/ci/src/a.c\nfn=work\n1 10 0\n2 %s 0\ncfl=???\ncfn=malloc\ncalls=%s 0\n2 %s %s\n' "$1" "$2" $((50 * $2)) "$2"
        printf 'fl=???\nfn=malloc\n0 %s %s\nfn=other\n0 70 %s\n' $((50 * $2)) "$2" "$1"
    }
    side 1000 1 >base
    side 9000 3 >candidate
    put checkout/src/a.c 'slow();'
    for events in Ir,D1mr D1mr,Ir D1mr; do
        sift 0 --format json --source checkout --event $events base candidate
        holds '[[.] | flatten[].findings[] | select(.name == "work") | .file] | unique == ["src/a.c"]'
        holds '[.. | .warnings? // empty | .[]] == []'
    done
    sift 0 --source checkout --event Ir,D1mr base candidate
    [[ $output != *"work ("* ]]
}

@test "a function that several names make up has one of them in every event" {
    printf 'group parsers\n    function-regex ^read_\n' >my.rules
    printf 'events: Ir D1mr\nfn=read_a\n1 9000 10\nfn=read_b\n1 100 700\n' >base
    printf 'events: Ir D1mr\nfn=read_c\n1 19000 20\nfn=read_d\n1 200 1700\n' >candidate
    sift 0 --format json --rules my.rules --event Ir,D1mr base candidate
    holds '[.[].findings[] | [.base_name, .name]] == [["read_a", "read_c"], ["read_a", "read_c"]]'
}

@test "a checkout at another path is found, and its text is quoted as text" {
    pair /ci/build/out/../src/a.c
    put checkout/src/a.c $'\tslow(\e[31m"\xe9");\r'
    first_line '.file == "src/a.c" and .text == "slow(\\x1b[31m\"\\xe9\");"'
    pair ./src/a.c
    first_line '.file == "src/a.c" and .text'
    put checkout/src/a.c "$(printf '\e%.0s' {1..300})"
    first_line '.text | startswith("\\x1b") and length <= 200'
}

@test "a dependency's file is not taken for the checkout's file of that name" {
    pair /deps/other/src/lib.rs /ci/src/lib.rs /ci/src/parse.rs
    put checkout/src/lib.rs 'ours();' && put checkout/src/parse.rs 'parse();'
    first_line '.file == "/deps/other/src/lib.rs" and .text == null and (.remark | contains("not in the checkout"))'
    pair /deps/other/src/lib.rs /ci/src/lib.rs
    first_line '.text == null and (.remark | contains("more than one"))'
    holds '.warnings[0] | contains("--source")'
    pair /ci/src/lib.rs /ci/src/a.rs /ci/src/b.rs
    first_line '.text == null'
    holds '.warnings[0] | contains("--source")'
}

@test "nothing outside the checkout is quoted, and nothing hidden or special in it" {
    put secret.c password && put checkout-old/a.c password && put checkout/.git/config password
    ln -s ../secret.c checkout/link.c && ln -s .. checkout/up && ln -s ../checkout-old/a.c checkout/old.c
    ln -s .git/config checkout/config.c && mkdir checkout/folder.c && mkfifo checkout/pipe.c
    for file in "$PWD/secret.c" ../secret.c "$PWD/checkout/../secret.c" link.c up/secret.c old.c .git/config config.c folder.c pipe.c; do
        pair "$file"
        first_line '.text == null and (.remark | contains("not in the checkout"))'
    done
    put checkout/real.c 'slow();' && ln -s real.c checkout/alias.c && pair alias.c
    first_line '.file == "real.c" and .text == "slow();"'
}

@test "a file that was edited since, or is not text, is said to be so" {
    pair a.c
    mkdir checkout
    for text in 'one();' $'\ntwo();' $'// A note.\ntwo();' $'/* A note. */\ntwo();'; do
        echo "$text" >checkout/a.c
        first_line '.text == null and (.remark | contains("not the one that was profiled"))'
    done
    printf 'o\0n\0e\0\n\0t\0w\0o\0\n' >checkout/a.c
    first_line '.remark | contains("not text")'
    printf '/* A note. */ one();\n*two = 2;' >checkout/a.c
    first_line '.text == "*two = 2;"'
    refuses 'nowhere: --source needs a folder' --source nowhere base candidate
}

@test "an annotation is at the line, escaped, and as severe as the verdict" {
    pair 'src/a,b:100%.c'
    sed -i 's/fn=work/fn=app::work/' base candidate
    sift 0 --format github base candidate
    [[ ${lines[0]} == '::notice title=symsift::SLOWER by 8,000'* ]]
    [[ ${lines[1]} == '::warning file=src/a%2Cb%3A100%25.c,line=2,title=+8%2C000 instructions in app%3A%3Awork::'* ]]
    [ "${#lines[@]}" -eq 2 ]
    sift 1 --format github --fail-above 100 base candidate
    [[ ${lines[0]} == '::error title=symsift::'* && ${lines[1]} == '::error file='* ]]
    sift 0 --format github --fail-above 9000 base candidate
    [[ ${lines[1]} == '::notice file='* ]]
    sift 0 --format github candidate base
    [ "${#lines[@]}" -eq 1 ]
    mkdir checkout
    sift 0 --format github --source checkout base candidate
    [[ ${lines[1]} == '::warning title='* ]]
}

@test "a suite's annotations stay within GitHub's limits, and name a function once" {
    long=$(printf 'é%.0s' {1..400})
    for i in {1..80}; do
        profile "base/scenario-$i" "1000 shared" "1000 only${i}_$long"
        profile "candidate/scenario-$i" "9000 shared" "$((2000 + i)) only${i}_$long"
    done
    sift 1 --format github --fail-above 1 base candidate
    [ "$(grep -c '^::' <<<"$output")" -eq 10 ]
    [ "$(grep -c 'instructions in shared::' <<<"$output")" -eq 1 ]
    says 'the worst of 80 scenarios'
    has "${lines[2]}" 'in scenario-80'
    has "${lines[10]}" '72 more functions'
    iconv -f UTF-8 -t UTF-8 <<<"$output" >/dev/null
    LC_ALL=C awk -F '::' '{ gsub(/%../, "%"); sub(/.*title=/, "", $2) } length($2) > 255 || length($3) > 4096 { exit 1 }' <<<"$output"
}

@test "a long title is cut between two characters" {
    for start in a ab; do
        name=$start$(printf '語%.0s' {1..400})
        profile base "1000 $name" && profile candidate "9000 $name"
        sift 0 --format github base candidate
        has "${lines[1]}" '語...::'
    done
}

@test "folded stacks start with the scenario, and no name splits a frame or starts a command" {
    profile base/one '100 <[u8; 4]>::fill' '50 ::error::x'
    profile candidate/one '700 <[u8; 4]>::fill' '50 ::error::x'
    sift 0 --format folded base candidate
    says 'one;<[u8, 4]>::fill 100 700'
    sift 0 --format folded base/one candidate/one
    says "'::error::x' 50 50"
}

@test "folded stacks stop at a depth, and lose nothing" {
    for side in base candidate; do "$ROOT/bench/generate-chain" $side 1000 >$side.out; done
    symsift --format folded base.out candidate.out >stacks
    [ "$(awk '{ sum += $NF - $(NF - 1) } END { print sum }' stacks)" -eq 2000 ]
    [ "$(wc -l <stacks)" -eq 251 ]
}

@test "a failed allocation is survived while lines, annotations and stacks are made" {
    need_plain_build
    pair /ci/src/a.c
    put checkout/src/a.c 'slow();'
    for format in github folded; do
        run -0 "$BUILD/tests/starve" --no-builtin-rules --jobs 1 --source checkout --format $format base candidate
        says "allocations failed cleanly"
    done
}
