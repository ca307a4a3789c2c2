# The rules commands, and learning.
load helpers

@test "the built-in rules and the example file pass their own checks" {
    sift 0 rules check
    says ' 0 failed, 0 warnings'
    sift 0 rules check "$ROOT/rules/examples"
    sift 0 --format json --no-infer --rules "$ROOT/rules/examples" "$DATA/transfer-client.diff.txt"
    holds '.totals.renamed == 4030'
}

@test "a bad rule stops every command, and check reports them all" {
    printf 'noise a\n  fuction f\nrename b\n  from x\nreal c\n  function-regex [\n' >bad.rules
    refuses "bad.rules:2: unknown keyword 'fuction'; did you mean 'function'?" --rules bad.rules "$DATA/transfer-client.diff.txt"
    refuses bad.rules:2 rules list --rules bad.rules
    refuses "absent: cannot open" rules list --rules absent
    mkdir none && refuses "ends in .rules" rules list --rules none
    sift 2 rules check --format json bad.rules
    holds '[.errors[].line] == [2, 3, 6]'
}

@test "a failing example is status 1, and one of the wrong form is status 2" {
    cat >a.rules <<'RULES'
rename r
    from A
    to B
    example x::A::f => x::B::f
    example x::A::f => x::B::g
distinct d
    from p
    to q
    example p::f => q::f
group g
    function-regex ^part
    example part1 => part2
    counter-example other
noise n
    function f
    witness w
    limit 10
    excuses 100 101 w | 1000 1005 f
    excuses 100 101 w | 1000 1020 f
RULES
    sift 1 rules check --format json a.rules
    holds '.examples == 7 and [.failures[].line] == [5, 19] and (.failures[1].message | test("over the limit of 10"))'
    echo '    keeps nonsense' >>a.rules
    sift 2 rules check a.rules
    complains "a.rules:20: write this as"
}

@test "check warns of rules that are shadowed, too wide, or unproven" {
    mkdir set
    printf 'noise a\n function f\n witness w\n limit 5\nreal b\n function-regex ^f\nnoise c\n function-regex .*\nreal d\n function x\n' >set/1.rules
    printf 'real d\n function y\n' >set/2.rules
    sift 0 rules check set
    for warning in "1.rules:1: warning: 'a' is shadowed by 'b'" "matches everything" "no evidence" "no limit" "shadowed by the rule of that name"; do
        complains "$warning"
    done
}

@test "layers replace and disable rules, and a file from Windows means the same" {
    printf 'noise loader\n    function f\n' >clean.rules
    printf '\xef\xbb\xbf# note\r\nnoise loader \r\n\tfunction\tf\t\r\n' >windows.rules
    sift 0 rules list --rules clean.rules --all
    says "replaces rules/harness.rules:"
    sift 0 rules list --format json --rules windows.rules --disable abort
    holds '(.rules[-1] | .name == "loader" and (.builtin | not)) and all(.rules[]; .name != "abort")'
    holds ".rules_digest == $(symsift rules list --format json --rules clean.rules --disable abort | jq .rules_digest)"
    refuses "did you mean 'loader'?" rules list --disable laoder
    sift 0 --format json --no-builtin-rules "$DATA/transfer-client.diff.txt"
    holds '.totals.noise == 0'
}

@test "explain tells a function's story" {
    sift 0 rules explain getdelim "$DATA/transfer-client.diff.txt"
    says "noise proc-maps-scan (rules/harness.rules:"
    says "the witness pthread_getattr_np@@GLIBC_2.32 changed by +24"
    says "within the limit of 40,000"
    profile a '500 a::x::T::get::h0123456789abcdef' '500 a::y::T::get' && profile b '500 a::z::T::get'
    sift 0 rules explain a::x::T a b
    says "normalised as a::x::T::get"
    says "lost: tied"
    sift 0 rules explain --format json quic::connection "$DATA/transfer-client.diff.txt"
    holds '(.functions | length) == 2 and any(.candidates[]; .outcome == "won") and .entries[0].label == "renamed"'
    refuses "no function" rules explain absent a b
}

@test "suggest states ninety pairs in a few rules, which reproduce them" {
    old=('900 a::De<R>::next' '300 f::{lambda()#1}' '410 f::{lambda()#2}')
    new=('500 <a::De<a::S>>::next' '400 <a::De<a::B>>::next' '300 f::{lambda()#2}' '410 f::{lambda()#3}')
    for i in {1..30}; do
        old+=("$((1000 + i)) app::conn::T$i::run" "$((2000 + i)) drop$i<app::conn::PlainMessage>" "$((3000 + i)) zH_get_$i")
        new+=("$((1000 + i)) app::state::T$i::run" "$((2000 + i)) drop$i<app::state::InboundMessage>" "$((3000 + i)) zTab_get_$i")
    done
    profile a "${old[@]}" && profile b "${new[@]}"
    symsift rules suggest a b >suggested.rules
    [ "$(grep -cE '^(rename|group)' suggested.rules)" -le 6 ]
    sift 0 rules check suggested.rules
    sift 0 --format json --no-infer --rules suggested.rules a b
    holds '(.entries | length) == 93 and all(.entries[]; .match == "rule" and .real == 0)'
    sift 0 rules suggest --format json a b
    holds '.pairs == 93 and any(.rules[]; .from == "zH_" and .pairs == 30)'
}

@test "learned rules keep to their scenario, and to the spread that was seen" {
    for run in 1 2 3; do
        profile "run$run/hash" '900000 work' "$((5000 + 10 * run)) probe"
        profile "run$run/sort" '900000 work' '5000 probe'
    done
    symsift learn run1 run2 run3 >learned.rules
    has "$(cat learned.rules)" $'runs     3\n    spread   20'
    sift 0 rules check learned.rules
    profile next/hash '900007 work' '5050 probe' && profile next/sort '900000 work' '5050 probe'
    sift 0 --format json --rules learned.rules run1 next
    holds 'map([.totals.real, .totals.noise]) == [[7, 40], [50, 0]]'
    profile next/hash '900000 work' '5500 probe'
    sift 0 --format json --rules learned.rules run1/hash next/hash
    holds '.totals.noise == 0 and (.entries[0].reason | test("over the limit of 60"))'
}

@test "rules learned from files keep to their command, whatever the names hold" {
    profile a '900000 work' $'5000 odd\e name' && profile b '900000 work' $'5010 odd\e name'
    symsift learn a b >learned.rules
    sift 0 --format json --rules learned.rules b a
    holds '.totals.noise == -10'
    sed -i 's/bench/other/' a b
    sift 0 --format json --rules learned.rules b a
    holds '.totals.noise == 0'
}

@test "learn wants two runs of one build" {
    profile a '900 work' && profile b '900 other'
    refuses "at least two runs" learn a
    refuses "all files or all folders" learn a .
    sift 0 learn a b
    complains "do not look like one build"
    profile b '1800 work'
    sift 0 learn a b
    complains "their functions differ by 900"
    profile one/x '5 f' && profile two/y '5 f'
    refuses "no scenario is in at least two" learn one two
}

@test "files stored by the first release still open" {
    sift 0 rules check "$FIXTURES/format-1.rules"
    cp "$DATA/transfer-client.diff.txt" report
    # That release left two instances of drop_in_place unpaired.
    printf 'distinct drops\n function-regex ^core::ptr::drop_in_place<\n' >then.rules
    sift 0 batch --rules then.rules --against "$FIXTURES/schema-1.jsonl" report
    says "Nothing changed, in 1 comparison"
}
