#!/usr/bin/env bats
# Mistakes in how the sides were recorded or given, and what other producers write.
# shellcheck disable=SC2154 # bats sets $stderr.
load helpers

# request COST: one request, as Xdebug writes it. With no cost, it was killed.
request() {
    printf 'version: 1\ncreator: xdebug 3.2.1 (PHP 8.2.7)\ncmd: a.php\n\nevents: Time_(10ns) Memory_(bytes)\n\n'
    printf 'fl=(1) php:internal\nfn=(1) php::usort\n6 400 0\n\n'
    [ -z "$1" ] || printf 'fl=(2) a.php\nfn=(2) {main}\n1 %s 64\n\nsummary: %s 4100\n\n' "$1" $((400 + $1))
}

appended() {
    for cost in "$@"; do
        printf '\n==== NEW PROFILING FILE ==============================================\n'
        request "$cost"
    done
}

@test "Xdebug's appended requests add up" {
    appended 3000 50 >a && appended 3400 70 >b
    sift 0 --format json a b
    holds '.totals.real == 420 and .warnings == []'
}

@test "a killed Xdebug run is no change in speed" {
    request 9000 >whole && request '' >killed && appended '' 9000 >resumed
    refuses "killed:10: the profile is cut short: Xdebug" whole killed
    refuses "cut short: Xdebug" killed whole
    refuses "cut short: Xdebug" whole resumed
    refuses "killed:10: the profile is cut short" --base whole --candidate killed --candidate whole
    cp killed also
    sift 1 --fail-above 1% killed also
    has "$output$stderr" "cut short: Xdebug"
}

@test "an id that is never named is a callee with no name, and never a cost's owner" {
    for cost in 2100 2650; do
        printf 'creator: yappi\nevents: Ticks\nfl=(3) a.py\nfn=(3) crawl\n12 %s\ncfl=(58)\ncfn=(58)\ncalls=6 0\n0 340\n' $cost >$cost
    done
    sift 0 --format json 2100 2650
    holds '.totals.real == 550 and (.warnings[0] | test("an id that is not defined"))'
    printf 'fn=(58)\n1 5\n' >>./2650
    refuses "2650:10: the id (58) is used before it is defined" 2100 2650
}

@test "a command in Latin-1 is read, and a name in it is refused" {
    profile a "100 work" && profile b "140 work"
    sed -i $'s/bench/bench caf\xe9/' a b
    sift 0 --format json a b
    holds '.totals.real == 40'
    sed -i $'s/work/w\xe9rk/' b
    refuses "b:4:" a b
}

@test "an empty profile stands for its threads" {
    piece a/out-01 7 1 2 100 && piece a/out-02 7 2 2 30 && piece a/out.1-01 7 1 1 5 && : >a/out
    piece b/out-01 8 1 1 100 && piece b/out-02 8 2 1 90 && piece b/out-02x 8 2 1 1000 && : >b/out
    sift 0 --format json a/out b/out
    holds '.totals.real == 55 and (.inputs | length) == 5 and .warnings == []'
    sift 0 --format json --base a/out --base a/out-02 --candidate b/out
    holds '.totals.real == 55'
}

@test "an empty profile beside only dumps is a run that was killed" {
    piece a 7 1 1 100 && piece b.1 8 1 1 40 && piece b.1-01 8 1 1 40 && : >b
    refuses "b: the input is empty" a b
    refuses "b: the input is empty" --base a --candidate b --candidate b.1
}

@test "one file given twice gets a word" {
    profile a "100 work" && profile b "140 work" && ln -s a link
    refuses "link: the file is given twice for one run, also as a" --base a --base link --candidate b
    sift 0 --format json a link
    holds '.warnings == ["link: the same file is given as the base and as the candidate"]'
}

@test "processes that are added up get a warning" {
    piece a 7 1 1 100 && piece child 9 1 1 40 && piece b 8 1 1 100
    sift 0 --format json --base a --base child --candidate b
    holds '.warnings[0] | test("different pids")'
}

@test "a base total that is not used gets a word" {
    profile a "100 work" && profile b "140 work"
    sift 1 --base-total 1000000 --fail-above 1% a b
    has "$output$stderr" "(--base-total) is not used"
    sift 0 --format json --base-total 100 a b
    holds '.warnings == []'
}

@test "other numbers of iterations get a warning, and one slower function does not" {
    profile a "50000 parse" "30000 check" "20000 emit" "900 start"
    profile b "100000 parse" "60000 check" "40100 emit" "900 start"
    profile c "100000 parse" "30000 check" "20000 emit" "900 start"
    profile d "51000 parse" "30600 check" "20400 emit" "900 start"
    sift 0 --format json a b
    holds '.totals.real == 100100 and (.warnings[0] | test("99% of the candidate.*about 2 times as much.*iterations"))'
    sift 0 --format json b a
    holds '.warnings[0] | test("of the base")'
    profile e "100000 parse" "60000 check" "40000 emit" "900 start" "90000 more"
    profile one "50000 parse" "900 start" && profile other "100000 parse" "900 start"
    sift 0 --format json one other
    holds '.warnings == []'
    for other in c d e; do
        sift 0 --format json a $other
        holds '.warnings == []'
    done
}

@test "runs of other commands, and one run given twice, get a warning" {
    for file in a/1 a/2 b/1 b/2; do profile $file "100 work"; done
    sed -i 's/bench/other/' b/2 && ln a/1 a/3
    sift 0 --format json --runs a b
    holds '.runs.base == 3 and .totals.delta == 0 and (.warnings | any(test("different commands")) and any(test("more than one run")))'
}
