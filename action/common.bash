# Shared by the steps of action.yml.
set -euo pipefail

# annotate error|warning|notice MESSAGE
annotate() {
    local message=${2//%/%25}
    message=${message//$'\r'/%0D}
    echo "::$1 title=symsift::${message//$'\n'/%0A}"
}

fail() {
    annotate error "$1"
    exit 2
}

# is_on INPUT VALUE
is_on() {
    [[ $2 == true || $2 == false ]] || fail "the input '$1' takes true or false, not '$2'"
    [[ $2 == true ]]
}

set_output() {
    echo "$1=$2" >>"$GITHUB_OUTPUT"
}

# split TEXT: fills the array `words`. xargs knows quotes and backslashes, and expands nothing.
# shellcheck disable=SC2034 # The caller reads it.
split() {
    words=()
    xargs true <<<"$1" || fail "a quote is not closed in: $1"
    mapfile -d '' words < <(xargs --no-run-if-empty printf '%s\0' <<<"$1")
}

# lines_of TEXT: prints those that are not blank or comments, without the spaces around them.
lines_of() {
    sed -E 's/^\s+//; s/\s+$//; /^(#|$)/d' <<<"$1"
}

# check_inside INPUT PATH
check_inside() {
    [[ $2 != /* && /$2/ != */../* ]] || fail "the input '$1' takes a path inside the repository, not '$2'"
}

# check_out COMMIT FOLDER: with nothing left of what was there, so that no stale object is linked.
check_out() {
    rm -rf "$2"
    git worktree prune
    git worktree add --quiet --detach "$2" "$1"
    [ ! -f "$2/.gitmodules" ] || git -C "$2" submodule --quiet update --init --recursive
}
