# Edits that land where the noise rules look, learning, and rule files that users have stored.
load helpers

# Builds start-up.c with these flags, and profiles it under each tool, with $VARIABLES added to an
# empty environment.
measure() {
    local name=$1 tool
    cc -O1 -g "$FIXTURES/start-up.c" -o program "${@:2}"
    for tool in callgrind cachegrind; do
        # shellcheck disable=SC2086 # One word for each variable.
        env -i ${VARIABLES:-} "$(command -v valgrind)" -q --tool=$tool --$tool-out-file="$name.$tool" ./program 2>/dev/null
    done
}

need_loader_names() {
    need valgrind
    measure base
    grep -q _dl_relocate_object base.callgrind || skip "the loader has no symbols"
}

@test "no edit passes a gate by looking like noise, even when the environment changes too" {
    need_loader_names
    for edit in -DPOINTERS=4000 -DSIZE=600 -DLENGTH=150 -DLOCKS=900 "-Wl,--no-as-needed -lm" \
        "-Wl,-rpath,$(seq -f /opt/lib%g 30 | paste -sd:)"; do
        # shellcheck disable=SC2086 # Some edits are two flags.
        VARIABLES="$(seq -f V%g=x 50) LD_LIBRARY_PATH=/a:/b" measure edited $edit
        for tool in callgrind cachegrind; do
            sift 1 --format json --fail-above 0.3% "base.$tool" "edited.$tool"
            holds '(.totals.presumed | fabs) <= .totals.base / 400'
        done
    done
}

@test "another environment and search path are traced, with nothing presumed" {
    need_loader_names
    # Both sides have the variable, as they do anyway under Debian's Valgrind, which sets it. The
    # loader's work on one more LD_ variable is not traced.
    VARIABLES=LD_LIBRARY_PATH=/c measure base
    VARIABLES="$(seq -f V%g=x 50) LD_LIBRARY_PATH=/a:/b" measure moved
    sift 0 --format json --presume 0 --fail-above 200 base.callgrind moved.callgrind
    holds '.totals.presumed == 0 and .totals.noise > 5000'
}

@test "the example file leaves start-up uncounted, and the program's own work real" {
    need_loader_names
    measure pointers -DPOINTERS=4000 && measure locks -DLOCKS=900
    for tool in callgrind cachegrind; do
        sift 0 --rules "$ROOT/rules/examples/ignore-start-up.rules" --fail-above 0.1% "base.$tool" "pointers.$tool"
        sift 1 --rules "$ROOT/rules/examples/ignore-start-up.rules" --fail-above 0.1% "base.$tool" "locks.$tool"
    done
}

@test "two runs that both panicked fail a gate" {
    profile a '9000 app::work' '70 core::panicking::panic_fmt' && cp a b
    sift 1 --fail-above 1% a b
    says "panic_fmt ran on both sides"
    sift 0 --fail-above 1% --disable rust-panic a b
    printf 'suspect s\n function app::work\n' >one-sided.rules
    sift 0 --fail-above 1% --disable rust-panic --rules one-sided.rules a b
}

@test "a crash is seen even if its function was paired with another" {
    profile a '9000 work' '70 report' && profile b '9000 work' '70 abort'
    printf 'rename r\n from report\n to abort\n' >a.rules
    sift 1 --rules a.rules --fail-above 1% a b
    says "abort ran in the candidate only"
}

@test "different C libraries get a warning" {
    profile old '90000 work' '10 __libc_early_init' && profile musl '90000 work' '10 __init_libc'
    profile new '90000 work' '10 __libc_early_init' '10 _dl_relocate_object_no_relro'
    sift 0 --format json old new
    holds '.warnings | length == 1 and (.[0] | test("different C libraries"))'
    sift 1 --format json --fail-above 1% musl old
    holds 'any(.warnings[]; test("only one side uses musl"))'
    cp musl musl2
    sift 0 --format json musl musl2
    holds '.warnings == []'
    printf 'Files compared: a; b\n26  PROGRAM TOTALS\nIr file:function\n26 a.c:_dl_relocate_object_no_relro\n' >changes
    sift 0 --format json changes
    holds '.warnings == []'
}

@test "learned limits do not add up past the spread of the total" {
    parts() { for i in {1..40}; do echo "$((180000 + (($1 + i) % 2) * 2000 + $2)) part$i"; done; }
    for run in 0 1 2; do
        mapfile -t rows < <(parts $run 0)
        profile run$run "${rows[@]}" "$((500 + run)) drift"
    done
    mapfile -t rows < <(parts 0 3000)
    profile slower "${rows[@]}" '500 drift'
    symsift learn run0 run1 run2 >learned.rules
    sift 0 --allow-undecided --rules learned.rules --fail-entry-above 0 run0 run1
    sift 1 --rules learned.rules --fail-above 0.2% --all run0 slower
    sift 0 --rules learned.rules --format json run0 slower
    holds '.entries[0].reason | test("over their total limit of 6")'
}

@test "learn takes a folder of runs, and a recorded suite" {
    for run in 1 2 3; do
        profile "runs/$run" '900000 work' "$((5000 + 10 * run)) probe"
        profile "suite/hash/run-$run.profile.7$run" '900000 work' "$((5000 + 10 * run)) probe"
        profile "more/hash/run-$run.profile.8$run" '900000 work' "$((5000 + 20 * run)) probe"
    done
    sift 0 learn runs
    says $'command  bench\n'
    says $'runs     3\n    spread   20'
    sift 0 learn suite more
    says $'scenario hash\n'
    says $'runs     6\n    spread   50'
}

@test "learn writes rules for each event that is asked for" {
    for run in 1 2; do printf 'events: Ir Dr\nfn=work\n1 90000 90000\nfn=probe\n1 50%s 7%s\n' $run $run >run$run; done
    sift 0 learn --event Ir,Dr run1 run2
    says 'event    Ir' && says 'event    Dr'
}

@test "learn never writes a file that symsift refuses" {
    need_plain_build
    for run in 1 2; do
        awk -v run=$run 'BEGIN { print "events: Ir"; for (i = 0; i < 200000; i++)
            printf "fn=a_long_name_of_which_a_rule_keeps_only_the_start_%d\n1 %d\n", i, 900 + run * (i ? 1 : 9) }' >run$run
    done
    symsift learn run1 run2 >learned.rules 2>warnings
    has "$(cat warnings)" "that varied least got none"
    grep -q '_start_0$' learned.rules
    symsift rules list --rules learned.rules >/dev/null
    for run in 1 2; do printf 'events: Ir\nfn=work\n1 90000\nfn=\e%070000d\n1 5%s\n' 0 $run >run$run; done
    refuses "the learned rules" learn run1 run2
}

@test "check names each value that cannot match, and leaves real names alone" {
    for line in 'function f  # ours' 'function "f"' "function 'f'" 'function = f' 'function : f' \
        'function _dl_*' 'function *::new' 'function ^f' 'function a*b' 'function f, g' 'function f // ours' \
        'function-regex ^f # ours' 'file src/*.c' 'object /usr/lib/libc.so.6' 'scenario "hash"' 'event Ir # ours'; do
        printf 'real ours\n %s\n function g\n' "$line" >a.rules
        sift 0 rules check a.rules
        complains "a.rules:2: warning: this value is unlikely ever to match"
    done
    printf 'rename r\n from old*\n to "new"\nnoise n\n witness w\n follows 3 "f"\n limit 5\n' >a.rules
    sift 0 rules check --format json a.rules
    holds '[.warnings[].line] == [2, 3, 6]'
    printf 'real ours\n why Ours # and "theirs"\n scenario hash_*\n' >a.rules
    printf ' function %s\n' 'f(char*, int)' 'A::operator*' 'f::{lambda()#1}' 'main.(*T).Run' '<*const T as A>::f' 'empty?' >>a.rules
    sift 0 rules check a.rules
    says "0 warnings"
}

@test "check finds a shadowed rule within its scenario only" {
    rule() { printf 'real %s\n function f\n %s\n' "$1" "$2"; }
    { rule a 'scenario one' && rule b 'scenario two' && rule c 'scenario one'; } >a.rules
    sift 0 rules check --format json a.rules
    holds '.warnings | length == 1 and (.[0].message | test("^.a. is shadowed by .c."))'
    rule d 'why Everywhere.' >>a.rules
    sift 0 rules check --format json a.rules
    holds '.warnings | length == 3'
    { rule a 'why Everywhere.' && rule b 'event Dr'; } >a.rules
    sift 0 rules check a.rules
    says "0 warnings"
}

@test "an example of a rename runs with the other renames that it needs" {
    printf 'rename %s\n from %s\n to %s\n' a zH_ zTab_ b m1 m2 c m2 m3 d m3 m4 e Old New >a.rules
    echo ' example m1::Old::zH_get => m4::New::zTab_get' >>a.rules
    sift 0 rules check a.rules
    says "1 example: 0 failed"
}

@test "rules apply by scenario and command, in their order, however those are written" {
    profile 'a/x[1]' '900 f' && profile 'b/x[1]' '990 f'
    for place in 'scenario x\[1]' 'scenario x*' $'scenario y\n scenario x*' 'command bench' $'scenario x*\n command bench'; do
        printf 'noise early\n function f\nnoise late\n function f\n %s\nnoise other\n function f\n scenario z\n' "$place" >a.rules
        sift 0 --format json --rules a.rules a b
        holds '[.entries[0].rules[].name] == ["late"]'
    done
}

@test "--disable takes the names that earlier releases gave to rules that still exist" {
    mapfile -t options < <(grep -v '^loader-' "$FIXTURES/rule-names-1.0.0.txt" | sed 's/^/--disable=/')
    sift 0 rules list "${options[@]}"
    profile a '9000000 work' '9000 _dl_relocate_object' && profile b '9000000 work' '9013 _dl_relocate_object'
    refuses "no rule is named 'loader-relocations'" --disable loader-relocations a b
    sift 0 --format json --disable loader a b
    holds '.totals.real == 13'
}

@test "rules that the first release learned or suggested still work" {
    sift 0 rules check "$FIXTURES"/{learned,suggested}-1.0.0.rules
    says "0 failed, 0 warnings"
    profile a '900000 work' '5010 probe' $'701 odd\e name' && profile b '900000 work' '5070 probe' $'707 odd\e name'
    sed -i 's/bench/bench --size 3/' a b
    sift 0 --format json --rules "$FIXTURES/learned-1.0.0.rules" a b
    holds '.totals.noise == 66 and .totals.presumed == 0'
    profile a '7001 app::io::Reader::fill' && profile b '7001 app::stream::Reader::fill'
    sift 0 --format json --no-infer --rules "$FIXTURES/suggested-1.0.0.rules" a b
    holds '.entries[0].match == "rule"'
}

@test "the stored rule files hold every keyword" {
    sift 0 rules check "$FIXTURES/format-1-additions.rules"
    says "0 failed, 0 warnings"
    sift 0 rules check "$FIXTURES"/format-1-{undecided,libraries}.rules
    while read -r keyword; do
        grep -qE "^ +$keyword " "$FIXTURES"/format-1*.rules
    done < <(sed -n 's/^ *{"\([a-z-]*\)",.*/\1/p' "$ROOT/src/rules/keywords.c")
}
