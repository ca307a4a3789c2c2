# A local repository with a pull request, for the tests of the CI recipes and of action.yml.
# shellcheck disable=SC2154 # FIXTURES comes from helpers.bash.

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@invalid GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@invalid
export XDG_CACHE_HOME=$BATS_TEST_TMPDIR/cache

# commit_file FILE LINE...
commit_file() {
    printf '%s\n' "${@:2}" >"origin/$1"
    git -C origin add --all
    git -C origin commit --quiet --message "Change $1"
}

# branches ROUNDS RECIPE: `origin` gets the branch `change`, which turns 1,000 rounds of work into that
# many. Since it began, `main` has become much slower in another place. Make builds `bench` by the recipe.
branches() {
    need git
    git init --quiet --initial-branch=main origin
    git -C origin config uploadpack.allowAnySHA1InWant true
    cp "$FIXTURES/bench.c" origin
    echo '#define ROUNDS 1000' >origin/rounds.h
    echo >origin/others.h
    commit_file Makefile 'bench: rounds.h others.h' $'\t'"$2"
    git -C origin branch change
    commit_file others.h '#define SCANS'
    git -C origin switch --quiet change
    commit_file rounds.h "#define ROUNDS $1 /* Changed. */"
}

# real_pull_request ROUNDS: the program is static, which Valgrind starts three times as fast.
real_pull_request() {
    branches "$1" 'cc -g -O1 -static -pthread -include rounds.h -include others.h -o bench bench.c'
}

# pull_request ROUNDS: the same with stand-ins for the program and for Valgrind, which take no time.
pull_request() {
    mkdir bin origin
    ln -s "$FIXTURES/mock-valgrind" bin/valgrind
    PATH=$PWD/bin:$PATH
    cat >origin/bench.sh <<'END'
#!/bin/sh
read -r _ _ rounds _ <rounds.h
read -r scans <others.h
printf 'events: Ir\nfl=%s\nfn=main\n1 %s\nfn=mix\n20 %s\ntotals: %s\n' "$PWD/bench.c" \
    $((main = ${scans:+5000} + 20000)) "$rounds" $((main + rounds)) >"${PROFILE:-/dev/null}"
END
    branches "$1" 'install bench.sh bench'
}

# on_main COMMAND...: runs it with `main` checked out in `origin`.
on_main() {
    git -C origin switch --quiet main
    "$@"
    git -C origin switch --quiet change
}

# save_settings: `main` gets the manual's .symsift, and the change is brought up to date with it.
save_settings() {
    on_main commit_file .symsift "$(block_of ini 'Save the settings')"
    git -C origin merge --quiet --no-edit main >/dev/null
}

# check_out_merge DEPTH: `workspace` is a shallow clone of the merge, as actions/checkout leaves it.
check_out_merge() {
    git -C origin switch --quiet --force-create merge main
    git -C origin merge --quiet --no-ff --no-edit change >/dev/null
    git -C origin switch --quiet change
    rm -rf workspace
    git clone --quiet --depth="$1" --branch=merge "file://$PWD/origin" workspace
}

# block_of LANGUAGE HEADING: the first such block under that heading of docs/ci.md.
block_of() {
    awk -v language="$1" -v heading="$2" '
        /^```/ { if (code) exit; fenced = !fenced; code = inside && $0 == "```" language; next }
        !fenced && /^#/ { sub(/^#+ /, ""); inside = $0 == heading }
        code' "$ROOT/docs/ci.md"
}
