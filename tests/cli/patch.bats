#!/usr/bin/env bats
# --patch, on profiles and sources that are written here.
load helpers

# side NAME ROWS: writes NAME.out, a callgrind profile of NAME/src/p.c. The rows are parted by ";".
side() {
    printf 'events: Ir\nfl=/build/%s/src/p.c\n%s\n' "$1" "${2//;/$'\n'}" >"$1.out"
}

# sources SCRIPT: old/src/p.c has "stepN();" on line N, and sed makes new/src/p.c of it.
sources() {
    mkdir -p old/src new/src
    seq -f 'step%g();' 40 >old/src/p.c
    sed "$1" old/src/p.c >new/src/p.c
    diff -ru old new >change.diff || [ $? = 1 ]
}

patched() {
    sift 0 --format json --patch change.diff "$@" old.out new.out
}

# Line 5 is new. The lines after it all cost the same, so only the patch can tell which moved where.
one_line_added() {
    sources '4a extra();'
    side old 'fn=work;3 100;4 100;5 100;6 100;fn=rest;20 7;21 8;22 9'
    side new 'fn=work;3 100;4 100;5 100;6 100;7 100;fn=rest;21 7;22 8;23 9'
}

line_5_is_the_edit() {
    holds '.findings[0] | .edited and .unplaced == 0 and .lines == .edits and .edits ==
        [{file: .file, line: 5, base_line: null, delta: 100, edited: true, text: "extra();"}]'
}

@test "a patch maps the lines exactly, and quotes the edit without a checkout" {
    one_line_added
    patched
    line_5_is_the_edit
    patched --source new
    line_5_is_the_edit
    sift 0 --patch - old.out new.out <change.diff
    says 'at line 5, edited  extra();'
}

@test "diffs are read as git, diff and mail write them, and as people save them" {
    need git
    one_line_added
    git diff --no-index old new >git.diff || true
    git diff --no-index --no-prefix -U0 old new >bare.diff || true
    diff -u "$PWD/old/src/p.c" ./new/src/p.c >paths.diff || true
    sed 's/$/\r/' git.diff >crlf.diff
    { printf '\357\273\277' && cat bare.diff; } >mark.diff
    { printf 'Subject: x\n\n- a list\n---\n p.c | 1 +\n\n' && cat git.diff && printf -- '-- \n2.39\n'; } >mail.diff
    sed '1,2s|old/src/p.c|src/p.c.orig|; 1,2s|new/src|src|' paths.diff >orig.diff
    sed 's/step3/caf\xe9/' git.diff >latin1.diff
    gzip <git.diff >packed.diff
    for form in git bare paths crlf mark mail orig latin1 packed; do
        cp $form.diff change.diff
        patched
        line_5_is_the_edit
    done
}

@test "a file is followed through a rename, and through git's quotes" {
    need git
    one_line_added
    git -C old init -q
    git -C old add .
    before=$(git -C old write-tree)
    rm old/src/p.c
    cp new/src/p.c 'old/src/é q.c'
    git -C old add .
    git -C old diff -M --cached "$before" >change.diff
    grep -q '^rename to "' change.diff
    sed -i 's|p\.c|é q.c|' new.out
    patched
    line_5_is_the_edit
}

@test "an edit leads the lines that it made slower, even if it has no instructions" {
    sources '4s/.*/const int rounds = 90;/'
    side old 'fn=work;3 10;5 100'
    side new 'fn=work;3 10;5 900'
    sift 0 --source new --patch change.diff old.out new.out
    has "$(grep -m1 'at line' <<<"$output")" 'at line 4, edited  const int rounds = 90;'
    says '+800 at line 5  step5();'
}

@test "a comment is no edit, and a function that has none says so" {
    sources '4s|.*|// step4|'
    sed -i '4s|.*|/* step4 */|' old/src/p.c
    diff -ru old new >change.diff || true
    side old 'fn=work;3 10;5 100'
    side new 'fn=work;3 10;5 900'
    patched
    holds '.findings[0] | .edited == false and .edits == [] and (.remark | test("compiler"))'
    : >change.diff
    sift 0 --patch change.diff old.out new.out
    says 'not edited'
}

@test "a changed macro or constant is an edit of the functions that name it" {
    sources ''
    sed -i '5s/.*/repeat(ROUNDS);/; 20s/.*/SPIN(LIMITS);/; 30s/.*/use(LIMIT, n);/; 35s/.*/use(n);/' {old,new}/src/p.c
    printf '#define ROUNDS %s\n#define SPIN(n) \\\n  go(%s)\nstatic const int LIMIT = %s;\nconst int n = %s;\n' 1 1 1 1 >old/src/p.h
    tr 1 9 <old/src/p.h >new/src/p.h
    diff -ru old new >change.diff || true
    side old 'fn=a;5 1;fn=b;20 1;fn=c;30 1;fn=d;35 1'
    side new 'fn=a;5 900;fn=b;20 800;fn=c;30 700;fn=d;35 600'
    patched --source new
    holds '[.findings[] | [.edits[] | "\(.file):\(.line)"]] == [["src/p.h:1"], ["src/p.h:3"], ["src/p.h:4"], []]'
}

@test "a removed line is quoted" {
    sources 4d
    side old 'fn=work;3 10;4 500;5 10'
    side new 'fn=work;3 10;4 10'
    sift 0 --patch change.diff old.out new.out
    says '-500 at line 4 of the base, removed  step4();'
}

@test "a brace never leads" {
    sources '3s/.*/{/; 6s|.*|}); // end|'
    side old 'fn=work;3 10;4 10;6 10'
    side new 'fn=work;3 900;4 60;6 700'
    sift 0 --format json --source new old.out new.out
    holds '[.findings[0].lines[].line] == [4, 3, 6]'
    side new 'fn=work;3 900;4 10;6 700'
    sift 0 --format json --source new old.out new.out
    holds '.findings[0].lines == null'
}

# wrapped COST: line 5 is new, and calls wrap as often as line 3 does. wrap then costs this in all.
wrapped() {
    sources '4a wrap();'
    side old 'fn=main;1 1;cfn=work;calls=1 3;1 1010;fn=work;3 10;cfn=wrap;calls=10 30;3 1000;fn=wrap;30 1000'
    side new "fn=main;1 1;cfn=work;calls=1 3;1 $(($1 + 20));fn=work;3 10;5 10;cfn=wrap;calls=10 31;3 1000;cfn=wrap;calls=10 31;5 $(($1 - 1000));fn=wrap;31 $1"
}

@test "an untouched function gives way to the edited caller that calls it more" {
    wrapped 2000
    sift 0 --format json old.out new.out
    holds '.cause == "wrap"'
    patched
    holds '.cause == "work" and (.findings | length == 1) and .totals.real == 1010 and
        (.findings[0] | .through == [{name: "wrap", real: 1000, calls: 10}] and .edits[0].delta == 1010)'
    sift 0 --format github --source new --patch change.diff old.out new.out
    has "$(grep -m1 line= <<<"$output")" 'file=src/p.c,line=5,'
}

@test "a function keeps its change if it is edited too, or no edit explains it" {
    wrapped 2000
    sources $'4a wrap();\n30s/.*/slower();/'
    patched
    holds '.cause == "wrap" and .findings[0].edited'
    # The edited caller makes one more call, from a line that did not change.
    sources '4a count++;'
    side old 'fn=work;3 10;cfn=wrap;calls=10 30;3 1000;fn=wrap;30 1000'
    side new 'fn=work;3 10;5 1;cfn=wrap;calls=11 31;3 9000;fn=wrap;31 9000'
    patched
    holds '.cause == "wrap"'
    # Most of the new calls come from a function that is not edited.
    side old 'fn=work;3 10;fn=rest;20 1;cfn=wrap;calls=10 30;20 1000;fn=wrap;30 1000'
    side new 'fn=work;3 10;5 1;cfn=wrap;calls=1 31;5 100;fn=rest;21 1;cfn=wrap;calls=20 31;21 2000;fn=wrap;31 2100'
    patched
    holds '.cause == "wrap"'
}

@test "a dependency's file is not taken for the patch's namesake" {
    one_line_added
    printf 'fl=/registry/some-crate/src/p.c\nfn=other\n5 %s\n' 10 >>old.out
    printf 'fl=/registry/some-crate/src/p.c\nfn=other\n5 %s\n' 30 >>new.out
    patched
    holds '[.findings[] | [.name, .edited]] == [["work", true], ["other", false]]'
}

@test "a patch that does not fit the profiles or the checkout is refused" {
    one_line_added
    refuses 'change.diff:3: the patch does not fit the profiles: in src/p.c, functions that did not change' \
        --patch change.diff new.out old.out
    refuses 'line 5 is not as in the --source folder' --source old --patch change.diff old.out new.out
    sources $'4a // extra\n4s/.*//'
    refuses 'line 4 ran in the candidate, but is blank or a comment here' --patch change.diff old.out new.out
}

@test "what is no unified diff, or a damaged one, is refused" {
    one_line_added
    bad() {
        refuses "$1" --patch - old.out new.out
    }
    bad 'this is not a unified diff' < <(diff -c old/src/p.c new/src/p.c)
    bad 'this is not a unified diff' < <(iconv -t UTF-16 change.diff)
    bad 'in colour' < <(diff -u --color=always old/src/p.c new/src/p.c)
    bad 'input:10: the diff is cut short' < <(head -n -1 change.diff)
    bad 'fewer lines than' < <(head -n -1 change.diff && echo text)
    bad 'more lines than' < <(cat change.diff && echo +more)
    bad 'do not agree' < <(sed 's/^+extra/-extra/' change.diff)
    bad 'do not follow from' < <(sed 's/+2,7/+3,7/' change.diff)
    bad "cannot read the hunk's" < <(sed 's/+2,7/+2,x/' change.diff)
    bad 'follows no' < <(sed 1,3d change.diff)
    bad 'a second time' < <(cat change.diff change.diff)
    bad 'a carriage return' < <({ echo 'diff --git a/p.c b/p.c' && cat change.diff; } | tr '\n' '\r')
    bad 'combined diff' <<<'@@@ -1 -1 +1 @@@'
    bad 'no closing quote' <<<$'--- "a\n+++ b'
    refuses 'change.diff' --patch change.diff --output change.diff old.out new.out
}

@test "cost on line 0 is counted, and a report with no lines says what to rebuild" {
    side old 'fn=work;0 100;3 100'
    side new 'fn=work;0 900;3 50'
    sift 0 --format json --lines old.out new.out
    holds '.findings[0] | .real == 750 and .unplaced == 800'
    sift 0 --lines old.out new.out
    says '+800 on no known line'
    side old 'fn=work;0 100'
    side new 'fn=work;0 900'
    sift 0 --lines old.out new.out
    says 'rebuild it with -g'
}
