#!/usr/bin/env bats
# symsift compare: from revisions to a verdict.
load helpers
load revisions

# compare STATUS ARGUMENT...
compare() {
    sift "$1" compare --format json "${HOW[@]}" "${@:2}" -- ./bench
}

fingerprint() {
    find . -type f -exec cksum {} + | sort
}

# stall_build: starts a comparison whose build waits until the file ../go appears.
stall_build() {
    symsift compare --build "sh -c 'echo \$\$ >$PWD/../pid; until [ -e $PWD/../go ]; do sleep 0.1; done'" \
        "${HOW[@]}" --output ../report -- ./bench 2>../message 3>&- &
    stalled=$!
    until [ -s ../pid ]; do sleep 0.05; done
}

@test "an edit that is not committed is found, with its line, and the repository is left as it was" {
    need valgrind
    rm ../mock/valgrind
    printf 'bench: p.c\n\tcc -O1 -g -static p.c -o bench\n' >Makefile
    printf 'volatile long sink;\nint main(void) {\n for (long i = 0; i < 100000; i++) sink += i;\n}\n' >p.c
    commit
    sed -i s/100000/110000/ p.c
    before=$(fingerprint)
    compare 1 --repeat 2
    holds '.cause == "main" and (.findings[0].lines[0] | .file == "p.c" and .line == 3 and (.text | test("110000")))'
    [ "$(fingerprint)" = "$before" ]
}

@test "the working tree counts with its new and deleted files, and without ignored ones" {
    sed -i "1i MORE = \$(wildcard *.more)" Makefile
    echo 'old 7000' >old.more
    echo ignored.more >>.gitignore
    commit
    compare 0
    rm old.more
    compare 0
    holds '.totals.real == -7000'
    echo 'fresh 90000' >fresh.more
    echo 'ignored 1' >ignored.more
    compare 1
    holds '.totals.real == 83000'
}

@test "revisions are as in git diff" {
    git checkout --quiet -b topic
    commit
    git checkout --quiet main
    costs 'parse 500000' 'emit 300000'
    commit
    git checkout --quiet topic
    compare 0 main...
    holds '.totals.real == 0'
    compare 1 main
    holds '.cause == "emit"'
    compare 0 start main
    holds '.totals.real == -100000'
    compare 1 main..start
}

@test "builds are kept, unless one could be stale" {
    costs 'parse 500000' 'emit 300000'
    echo 'extra 50000' >extra
    compare 0
    costs 'parse 500000' 'emit 400000'
    compare 0
    holds '.totals.real == 0'
    [ "$(builds)" = 3 ]
    # The target does not depend on its makefile.
    sed -i '1i MORE = extra' Makefile
    compare 1
    [ "$(builds)" = 4 ]
    compare 1
    [ "$(builds)" = 4 ]
    CFLAGS=-O3 compare 1
    [ "$(builds)" = 6 ]
    CFLAGS=-O3 compare 1 --rebuild
    [ "$(builds)" = 8 ]
}

@test "a steady program takes three runs a side, and only an undecided one takes more" {
    costs 'parse 500000' 'emit 400000+(run*run*7%11-5)*200*(words==0)'
    sift 0 compare --format json "${HOW[@]}" --bench 'noisy: ./bench' --bench 'steady: ./bench 1' --keep-runs ../runs
    holds '.[0].runs.base > 8 and .[0].runs.base == .[0].runs.candidate and .[1].runs.base == 3'
    sift 0 batch --series --format json ../runs
    holds 'length == 2 and .[0].runs.base > 8'
}

@test "looks share the rate of error, stop at the cap, and do not trust three runs that vary" {
    costs 'parse 500000' 'emit 400000+(run*run*7%11-5)*2000'
    compare 1 --max-runs 7 --keep-runs ../runs
    holds '.gate.verdict == "undecided" and .runs.base == 7'
    shared=$(jq .runs.high <<<"$output")
    sift 0 --format json ../runs/base ../runs/candidate
    holds ".runs.high < $shared"
    compare 0 --fail-above 99%
    holds '.runs.base == 8'
    compare 1 --repeat 4
    holds '.runs.base == 4'
}

@test "each side is run as its own file says, and limits and rules are the base's" {
    settings='[symsift]\n build = make -s bench\n fail-above = %s\n[bench "both"]\n command = ./bench %s\n'
    # shellcheck disable=SC2059
    save() { printf "$settings" "$@" >.symsift; }
    save 0.2% 1
    costs 'parse 600000' 'emit 400000'
    sift 0 compare --format json
    holds '.gate == null or .gate.verdict == "none set"'
    complains "do not apply yet"
    commit
    save 900% 2
    sift 1 compare --format json
    holds '.id == "both" and .totals.real == 1000000'
    mkdir docs
    cd docs
    sift 0 compare --fail-above 101%
    echo 'both none' >limits
    sift 1 compare --thresholds limits
    complains "'limits' is not in the base"
    sift 0 compare --thresholds "$PWD/limits"
    refuses "in neither revision" compare --rules absent
}

@test "the first version of .symsift opens" {
    cp "$FIXTURES/saved-1/symsift" .symsift
    echo 'first 3%' >limits
    printf 'noise jitter\n why it varies\n function emit\n' >own.rules
    commit
    costs 'parse 510000' 'emit 900000'
    sift 1 compare --format json
    holds 'map([.id, .gate.verdict, .totals.real, .runs.base]) == [["first", "passed", 10000, 2], ["second.case", "failed", 20000, 2]]'
}

@test "a mistake in .symsift is an error that names its line" {
    wrong() { printf '%s\n' '[symsift]' "${@:2}" >.symsift && refuses "$1" compare; }
    wrong ".symsift:3: unknown key 'fail-abvoe'; did you mean 'fail-above'?" 'build = make' 'fail-abvoe = 1%'
    wrong ".symsift:2: the key 'command' belongs under [bench" 'command = ./bench'
    wrong ".symsift:3: 'bench.command' is not under" '[bench]' 'command = ./bench'
    wrong ".symsift:2: git's syntax drops double quotes" 'build = make CFLAGS="-O2 -g"'
    wrong ".symsift:2: timeout takes a whole number" 'timeout = soon'
    wrong ".symsift:3: the benchmark 'a' has no command" '[bench "a"]' 'harness = none'
    wrong "no shell reads the '&'" 'build = make && make bench'
    wrong "unlike '../a'" '[bench "../a"]' 'command = ./bench'
    wrong "bad config line 2" '[oops'
}

@test "a failed build shows the end of its output, and writes no report" {
    costs 'broken here'
    sift 2 compare "${HOW[@]}" --output ../report -- ./bench
    complains "output: broken here"
    complains "cannot build the working tree: 'make -s bench' failed with exit status 2"
    [ ! -e ../report ]
}

@test "a bad revision, a shallow clone and a folder that is no repository say what to do" {
    refuses "'absent' is no commit of this repository; check" compare absent -- ./bench
    refuses "give a benchmark" compare
    refuses "both sides would run this same file" compare -- "$PWD/run"
    commit
    git clone --quiet --depth 1 "file://$PWD" ../shallow
    cd ../shallow
    refuses "git fetch --unshallow" compare HEAD^ -- ./bench
    compare 0
    cd ../mock
    refuses "run this in the working tree of a git repository" compare -- ./bench
}

@test "a benchmark that fails on the base is an error, unless it may be new" {
    cp run fresh
    both=("${HOW[@]}" --bench 'old: ./bench' --bench 'new: ./fresh' --format json)
    sift 2 compare "${both[@]}"
    complains "in HEAD, ./fresh: cannot run"
    sift 0 compare "${both[@]}" --allow-new
    holds 'map(.status) == ["new", "compared"]'
}

@test "one recording gives several formats" {
    costs 'parse 600000' 'emit 400000'
    sift 1 compare "${HOW[@]}" --also markdown:../report.md --also github:- -- ./bench
    says "SLOWER by 100,000"
    says "file=costs.c"
    has "$(cat ../report.md)" "parse"
    refuses "cannot write" compare --also html:../absent/page -- ./bench
    refuses "not empty" compare --keep-runs ../mock -- ./bench
}

@test "a submodule comes from the clone, with its own edits" {
    git init --quiet ../vendor
    (cd ../vendor && echo 'library 1000' >./more && commit)
    git -c protocol.file.allow=always submodule --quiet add ../vendor vendor
    sed -i '1i MORE = vendor/more' Makefile
    commit
    rm -rf ../vendor
    echo 'library 9000' >vendor/more
    compare 1
    holds '.totals.real == 8000'
    (cd vendor && commit)
    commit
    git submodule --quiet deinit vendor
    compare 1 HEAD^ HEAD
    holds '.totals.real == 8000'
}

@test "LFS files come from the clone, and are never fetched" {
    need git-lfs
    git lfs install --local >/dev/null
    git lfs track '*.data' >/dev/null
    echo 'large 1000' >more.data
    sed -i '1i MORE = more.data' Makefile
    commit
    echo 'large 9000' >more.data
    compare 1
    holds '.totals.real == 8000'
    rm -rf .git/lfs/objects/*
    compare 2 --rebuild
    complains "HEAD is built without what this clone lacks: more.data; 'git lfs fetch"
    complains "more.data: No such file"
}

@test "a partial clone that lacks the base's files says how to get them" {
    costs 'parse 600000' 'emit 400000'
    commit
    git config uploadpack.allowFilter true
    git clone --quiet --filter=blob:none "file://$PWD" ../partial
    cd ../partial
    refuses "'git diff --shortstat $(git rev-parse start)' fetches them" compare start -- ./bench
    git diff --shortstat start
    XDG_CACHE_HOME=$PWD/cache compare 1 start --repeat 1
}

@test "a checkout that another user owns is compared" {
    export GIT_TEST_ASSUME_DIFFERENT_OWNER=1
    run ! git status
    compare 0
}

@test "git's own variables, as a hook has them, do not lead a build to the repository" {
    before=$(fingerprint)
    GIT_DIR=$PWD/.git GIT_INDEX_FILE=$PWD/.git/index compare 0 --build 'git add --force built' --build 'git describe --tags'
    [ "$(fingerprint)" = "$before" ]
}

@test "a second call waits for the first" {
    stall_build
    symsift compare "${HOW[@]}" -- ./bench >/dev/null 2>../second 3>&- &
    until grep -q "waiting for another" ../second; do sleep 0.05; done
    touch ../go
    wait "$stalled"
    wait $!
}

@test "an interrupt ends the build, and leaves everything as it was" {
    before=$(fingerprint)
    stall_build
    kill -TERM "$stalled"
    wait "$stalled" || ended=$?
    [ "$ended" = 2 ]
    has "$(cat ../message)" "interrupted by signal"
    run ! kill -0 "$(cat ../pid)"
    [ ! -e ../report ]
    [ "$(fingerprint)" = "$before" ]
    compare 0
}

@test "the builds that were used longest ago make room" {
    head -c 1200000 /dev/urandom >ballast
    commit
    git clone --quiet . ../other
    compare 0 --cache-size 4
    first=$(echo ../cache/symsift/*)
    cd ../other
    compare 0 --cache-size 4
    [ ! -e "$first" ]
    [ -n "$(ls ../cache/symsift)" ]
    compare 0 --cache-size 0
    [ -z "$(ls ../cache/symsift)" ]
}
