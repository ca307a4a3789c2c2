# A local repository with a pull request, for the tests of the CI recipes and of action.yml.
# shellcheck disable=SC2154 # FIXTURES comes from helpers.bash.

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@invalid GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@invalid

# commit_file FILE LINE...
commit_file() {
    printf '%s\n' "${@:2}" >"origin/$1"
    git -C origin add --all
    git -C origin commit --quiet --message "Change $1"
}

# pull_request ROUNDS: `origin` gets the branch `change`, which turns 1,000 rounds of work into that
# many. Since it began, `main` has become much slower in another place. The program is static,
# which Valgrind starts three times as fast.
pull_request() {
    need git
    need valgrind
    git init --quiet --initial-branch=main origin
    git -C origin config uploadpack.allowAnySHA1InWant true
    cp "$FIXTURES/bench.c" origin
    echo '#define ROUNDS 1000' >origin/rounds.h
    echo >origin/others.h
    commit_file Makefile bench: $'\tcc -g -O1 -static -pthread -include rounds.h -include others.h -o bench bench.c'
    git -C origin branch change
    commit_file others.h '#define SCANS'
    git -C origin switch --quiet change
    commit_file rounds.h "#define ROUNDS $1 /* Changed. */"
}

# check_out_merge DEPTH: `workspace` is a shallow clone of the merge, as actions/checkout leaves it.
check_out_merge() {
    git -C origin switch --quiet --force-create merge main
    git -C origin merge --quiet --no-ff --no-edit change >/dev/null
    git -C origin switch --quiet change
    rm -rf workspace
    git clone --quiet --depth="$1" --branch=merge "file://$PWD/origin" workspace
}

# yaml_of HEADING: the first YAML under that heading of docs/ci.md.
yaml_of() {
    awk -v heading="$1" '
        /^```/ { if (code) exit; fenced = !fenced; code = inside && $0 == "```yaml"; next }
        !fenced && /^#/ { sub(/^#+ /, ""); inside = $0 == heading }
        code' "$ROOT/docs/ci.md"
}
