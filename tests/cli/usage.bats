# Options, bad input, and where output goes.
load helpers

@test "bad usage is refused, with the nearest spelling" {
    profile a '5 f'
    refuses "did you mean --format?" --fromat json a a
    refuses "did you mean --format?" --form json a a
    refuses "unknown option '-x'" -x
    refuses "--all takes no value" --all=yes a a
    refuses "--event needs a value" a a --event
    refuses "--event needs a value" a a --event=
    refuses "did you mean 'json'?" --format jsno a a
    refuses "did you mean 'check'?" rules chekc
    refuses "give a rules command" rules
    refuses "whole number or a percentage" --fail-above lots a a
    refuses "from 1 to" --jobs 0 a a
    refuses "does not go with" --list a a
    refuses "does not go with" rules list --format csv
    refuses "too many inputs" a a a
    refuses "only one of" batch --list --follow f .
    refuses "takes no operands" rules list a
    refuses "give a function's name" rules explain
    refuses "takes one folder" --baseline old
    refuses "named by its files" --scenario s . .
    refuses "no rules are loaded" --no-builtin-rules --disable loader a a
    refuses "cannot open the folder" --baseline old a
    refuses "cannot write" --output . a a
    refuses "--help: cannot open" -- --help
    printf 'events: Dr Ir\nfn=f\n1 1 1\n' >both
    refuses "as in --event Dr" both <(printf 'events: Dr\nfn=f\n1 1\n')
    refuses "go together" --base a
    refuses "only once" - -
    refuses "this is a folder" .
    refuses "absent: no such folder; a suite is two folders" . absent
    refuses "a: this is a file, and the other side is a folder" . a
    refuses "choose one of these with --event: Ir" --event Dr a a
}

@test "input that is missing, empty or not text is refused by name" {
    profile a '5 f'
    : >empty
    iconv -t UTF-16 a >wide
    seq 20000 | sed 's/^/1 /; 1s/^/events: Ir\nfn=f\n/' | gzip >whole.gz
    head -c 9000 whole.gz >cut.gz
    { head -c 9000 whole.gz && echo damage && tail -c +9008 whole.gz; } >damaged.gz
    refuses "absent: cannot open" a absent
    refuses "empty: the input is empty" a empty
    refuses "wide:1: a NUL byte" a wide
    refuses "this is a program, not a profile" a "$BASH"
    refuses "gzip data is cut short" a cut.gz
    refuses "damaged.gz:" a damaged.gz
    refuses "cannot read" --base . --candidate a
    refuses 'a\x1b[2J: cannot open' $'a\e[2J'
}

@test "parts add up, and doubtful sides give a warning" {
    piece a1 7 1 1 10 && piece a2 7 2 1 20 && piece b1 8 1 1 15 && piece b2 9 1 1 20
    sift 0 --format json --base a1 --base a2 --candidate b1 --candidate b2
    holds '[.totals.base, .totals.real, (.inputs | length)] == [30, 5, 4] and (.warnings[0] | test("pids"))'
    sed 's/3.19.0/3.24.0/' b1 >newer
    sift 0 a1 newer
    complains "different versions"
    printf 'Command: a\n12  PROGRAM TOTALS\nIr file:function\n12 a.c:work\n' >table
    sift 0 --format json a1 table
    holds '.totals.real == 2 and (.warnings[0] | test("different tools"))'
}

@test "--output is written whole or not at all" {
    profile a '5 f'
    echo before >out
    refuses absent --output out a absent
    [ "$(cat out)" = before ]
    refuses "is an input too" --output a a a
    refuses "cannot write" --output absent/out a a
    sift 0 --output out --format json a a
    jq -e .totals out
    [ -z "$(find . -name '.symsift*')" ]
}

@test "a full disk is an error, and a closed pipe is not" {
    refuses "No space left" --output /dev/full "$DATA/transfer-client.diff.txt"
    mapfile -t rows < <(seq 5000 | sed 's/.*/& function_&/')
    profile a '1 f' && profile b "${rows[@]}"
    run -0 bash -c 'set -o pipefail; symsift --all a b 2>errors | head -c 1'
    [ ! -s errors ]
}

@test "a terminal gets colour and lines that fit, and a pipe gets neither" {
    need script
    show="stty cols 60; symsift $DATA/session-id-server.diff.txt"
    has "$(TERM=xterm script -qc "$show" /dev/null)" $'\e[31m'
    NO_COLOR=1 script -qc "$show" /dev/null | tr -d '\r' >plain
    lacks "$(cat plain)" $'\e'
    [ "$(wc -L <plain)" -le 60 ]
    sift 0 --all "$DATA/session-id-server.diff.txt"
    lacks "$output" ...
    says 'NodeRef<alloc::collections::btree::node::marker::Mut'
}
