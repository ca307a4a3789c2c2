# A repository for the tests of compare and bisect. Its benchmark writes its own profile, for a mock
# Valgrind: costs.c has lines of "FUNCTION COST", and a cost may use `run`, the run's number.
# shellcheck disable=SC2034,SC2154 # Variables pass between this file, helpers.bash and the tests.

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@invalid GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@invalid

HOW=(--build 'make -s bench' --fail-above 0.2% --no-warm-up)

# costs "FUNCTION COST"...
costs() {
    printf '%s\n' "$@" >costs.c
}

# commit [SUBJECT]
commit() {
    git add --all
    git commit --quiet --allow-empty --message "${1:-Change}"
}

builds() {
    wc -l <"$BATS_TEST_TMPDIR/builds"
}

# Enters a new repository, whose first commit has the tag `start`.
setup() {
    need git
    need make
    cd "$BATS_TEST_TMPDIR" || return
    mkdir mock repository
    cp "$FIXTURES/mock-valgrind" mock/valgrind
    export PATH=$PWD/mock:$BUILD:$PATH XDG_CACHE_HOME=$PWD/cache GIT_CEILING_DIRECTORIES=$PWD
    cd repository || return
    git init --quiet --initial-branch main
    printf '%s\n' bench built >.gitignore
    # shellcheck disable=SC2016 # Make reads it.
    printf 'bench: costs.c\n\techo built >>%s/builds\n\t! grep broken costs.c\n\tcat costs.c $(MORE) >built\n\tcp run bench\n' \
        "$BATS_TEST_TMPDIR" >Makefile
    cat >run <<'END'
#!/bin/bash
run=$((10#$SYMSIFT_SEED)) words=$# total=0 line=0
{
    printf 'events: Ir\nfl=%s/costs.c\n' "$PWD"
    while read -r name cost; do
        printf 'fn=%s\n%s %s\n' "$name" $((++line)) $((cost *= ${1:-1}, total += cost, cost))
    done <"${0%/*}/built"
    echo "totals: $total"
} >"$PROFILE"
END
    chmod +x run
    costs 'parse 500000' 'emit 400000'
    commit Start
    git tag start
}
