# Gates and suites.
load helpers

@test "a gate judges the net, and names what failed it" {
    profile a '400000 parse' '700000 emit' && profile b '700000 parse' '411000 emit'
    sift 0 --fail-above 1% a b
    sift 1 --fail-above 10999 --format json a b
    holds '.gate.judged == 11000 and (.gate.reasons[0] | test("parse \\+300,000"))'
    sift 1 --fail-above 1% --fail-entry-above 1% a b
    says "parse is +300,000, above the limit of 1% (11,000) for one entry"
    sift 1 --fail-below 0.5% b a
    says "a fall of more than"
}

@test "noise is excused, and unlisted cost is not" {
    sift 0 --fail-above 1127 "$DATA/session-id-server.pair.txt"
    printf 'Files compared: a; b\n900  PROGRAM TOTALS\nIr file:function\n5 a.c:f\n' >short
    sift 1 --fail-above 100 short
    says "+895 is in unlisted rows"
    refuses "--base-total" --fail-above 1% short
    sift 0 --fail-above 1% --base-total 90000 short
}

@test "a run that crashed or counted nothing is no win" {
    profile a '500000 work' && profile nothing && profile crashed '80000 work' '60 abort'
    sift 1 --fail-above 1% a nothing
    says "the candidate counted nothing"
    sift 1 --fail-above 1% a crashed
    says "abort ran in the candidate only"
    silent_on "arning"
    sift 0 a crashed
    says "Warning  abort ran"
    sift 1 --fail-above 1% crashed crashed
    says "abort ran on both sides"
    cp crashed again
    sift 0 --fail-above 1% --disable abort crashed again
    printf 'Files compared: a; b\n-900  PROGRAM TOTALS\nIr file:function\n-900 a.c:f\n' >stopped
    sift 1 --fail-above 1% --base-total 900 stopped
    says "the candidate counted nothing"
}

suite() {
    for name in same slow.1.3 gone broken; do profile "base/$name" '1000 work'; done
    profile candidate/same '1000 work' && profile candidate/slow.1.3 '1100 work' && profile candidate/added '5 work'
    echo 'Segmentation fault' >candidate/broken
}

@test "a suite lists every scenario, and an unreadable one wins over a gate" {
    suite
    sift 2 --format json --fail-above 1% base candidate
    holds 'map([.id, .status, .gate.passed]) == [["added", "new", true], ["broken", "error", false],
        ["gone", "missing", false], ["same", "compared", true], ["slow.1.3", "compared", false]]'
    complains "candidate/broken:1: format not recognised"
    rm ./*/broken
    sift 1 --fail-above 20% base candidate
    says "4 scenarios: 1 missing, 1 new, 2 within limits"
    sift 0 --fail-above 20% --allow-missing base candidate
    sift 0 --format csv base candidate
    complains "gone: note: the scenario is missing"
    mkdir none
    refuses "nothing to compare" none none
}

@test "the last matching threshold wins" {
    suite && rm ./*/broken base/gone
    printf '# limits\r\n* 1%%\r\nslow.* 100 \r\n' >limits
    sift 0 --thresholds limits base candidate
    echo 'slow* 99' >>limits
    sift 1 --thresholds limits base candidate
    echo 'slow*' >>limits
    refuses "limits:5: cannot read" --thresholds limits base candidate
    echo '# none' >limits
    refuses "has no thresholds" --thresholds limits base candidate
}

@test "a scenario that no limit covers does not pass, unless it is waived" {
    profile b/parse '1000 f' && profile c/parse '1500 f'
    echo 'prase 1%' >limits
    sift 1 --thresholds limits --allow-undecided b c
    complains "gate failed: no line of the thresholds gives 'parse' a limit in Ir"
    printf '* 1%%\nparse none # It is meant to be slow.\n' >limits
    sift 0 --thresholds limits --fail-entry-above 1 b c
    complains "the thresholds waive this"
    echo '* 0.2%' >limits
    sift 1 --thresholds limits --runs b c
    complains "is above the limit of 0.2%"
}

@test "parts and threads are grouped by their headers, in rustls-bench-app's layout" {
    for side in base candidate; do
        at=$side/results/callgrind
        piece $at/aes-128 1 1 1 128 && piece $at/aes-256 2 1 1 256
        piece $at/pool-01 3 1 1 10 && piece $at/pool-02 3 2 1 20 && : >$at/pool
        piece $at/dump.1 4 1 1 1 && piece $at/dump 4 1 2 2 && piece $at/tls1.1 5 1 1 7
        echo '==1== done' >$at/pool.log && echo 'pool,30' >$side/results/icounts.csv
    done
    sift 0 --format json base candidate
    holds 'map([.id, .totals.base]) == [["aes-128", 128], ["aes-256", 256], ["dump", 3], ["pool", 30], ["tls1.1", 7]]'
}

@test "a gungraun tree is compared with its baseline" {
    at=tree/lib/group/fib.short
    piece $at/callgrind.fib.short.71.t1.p1.out 71 1 1 10 && piece $at/callgrind.fib.short.71.t2.p1.out 71 2 1 25
    piece $at/callgrind.fib.short.out.old 60 1 1 30 && piece $at/callgrind.fib.short.out.base@main 50 1 1 20
    echo log >$at/callgrind.fib.short.log
    sift 0 --format json --baseline old tree
    holds '.id == "lib/group/fib.short" and .totals.real == 5'
    sift 0 --format json --baseline main tree
    holds '.totals.real == 15'
    refuses "baseline 'other'" --baseline other tree
}

@test "a rename that is sure in one scenario helps another" {
    mkdir base candidate
    printf 'events: Ir\nfl=app.c\nfn=app::Lexer::parse\n1 700001\n2 5003\n3 811\n' >base/sure
    sed s/parse/scan/ base/sure >candidate/sure
    printf 'cmd: a\nevents: Ir\nfn=app::Lexer::parse\n1 100\nsummary: 100\n' >base/weak
    profile candidate/weak '9000 app::Lexer::scan'
    sift 0 --format json base/weak candidate/weak
    holds '.entries | length == 2'
    sift 0 --format json base candidate
    holds '.[1].entries | length == 1 and .[0].real == 8900 and (.[0].reason | test("another scenario"))'
}

@test "scenarios may be nested or packed, and two suites with none in common are trouble" {
    profile base/tls/a '10 f' && profile candidate/tls/a '12 f' && gzip -k candidate/tls/a
    ln -s .. base/tls/loop
    sift 0 --format json base candidate
    holds '.id == "tls/a" and .totals.real == 2'
    profile other/b '1 f'
    sift 2 base other
    complains "no scenario is on both sides"
}
