# Shared by the command-line tests. Each test runs in an empty folder, with symsift on the PATH.
# shellcheck disable=SC2034,SC2154 # Variables pass between this file, the tests and bats.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
BUILD=${BUILD:-$ROOT}
DATA=$ROOT/data
FIXTURES=$ROOT/tests/cli/fixtures

setup() {
    PATH=$BUILD:$PATH
    # These name descriptors that make has closed, and rustc would take bats's for them.
    unset MAKEFLAGS MFLAGS
    cd "$BATS_TEST_TMPDIR" || return
}

need() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# For a test that builds something large. CI runs those once.
is_slow() {
    [ -n "${SYMSIFT_SLOW_TESTS:-}" ] || skip "SYMSIFT_SLOW_TESTS is not set"
}

need_plain_build() {
    [[ ${BUILD_FLAGS:-} != *-fsanitize* ]] || skip "not under a sanitizer"
}

# profile FILE "COST NAME"...: writes a cachegrind profile.
profile() {
    local file=$1 row total=0
    shift
    mkdir -p "$(dirname "$file")"
    {
        printf 'cmd: ./bench\nevents: Ir\nfl=app.c\n'
        for row in "$@"; do
            printf 'fn=%s\n1 %s\n' "${row#* }" "${row%% *}"
            total=$((total + ${row%% *}))
        done
        echo "summary: $total"
    } >"$file"
}

# piece FILE PID THREAD PART COST: writes one thread or part of a callgrind run.
piece() {
    mkdir -p "$(dirname "$1")"
    printf 'version: 1\ncreator: callgrind-3.19.0\npid: %s\nthread: %s\npart: %s\nevents: Ir\nfn=work\n1 %s\ntotals: %s\n' \
        "$2" "$3" "$4" "$5" "$5" >"$1"
}

# twins FILE COST COST: writes a callgrind profile with a function init in each of a.c and b.c.
twins() {
    mkdir -p "$(dirname "$1")"
    {
        printf 'events: Ir\nfl=main.c\nfn=main\n1 9\n'
        printf 'cfi=%s\ncfn=init\ncalls=1 1\n1 %s\n' a.c "$2" b.c "$3"
        printf 'fl=%s\nfn=init\n1 %s\n' a.c "$2" b.c "$3"
    } >"$1"
}

# sift STATUS ARGUMENT...: runs symsift, which must end with that status.
sift() {
    run "-$1" --separate-stderr symsift "${@:2}"
}

# holds FILTER: the JSON output satisfies a jq filter. With several lines, they are one array.
holds() {
    jq -es "if length == 1 then .[0] else . end | $1" <<<"$output" >/dev/null ||
        { echo "not true: $1" && cut -c1-600 <<<"$output" && false; }
}

has() {
    [[ $1 == *"$2"* ]] || { printf 'no "%s" in:\n%s\n' "$2" "$1" && false; }
}

lacks() {
    [[ $1 != *"$2"* ]] || { printf '"%s" is in:\n%s\n' "$2" "$1" && false; }
}

says() {
    has "$output" "$1"
}

complains() {
    has "$stderr" "$1"
}

# refuses MESSAGE ARGUMENT...: status 2, one message, and no output.
refuses() {
    sift 2 "${@:2}"
    complains "$1"
    [ -z "$output" ]
    [ "${#stderr_lines[@]}" -eq 1 ]
}

# steps PAGE HEADING: the shell commands under a heading of the manual.
steps() {
    awk -v heading="$2" '
        /^```/ { if (fenced) fenced = code = 0; else { fenced = 1; code = inside && $0 == "```sh" } next }
        !fenced && /^#/ { sub(/^#+ /, ""); inside = $0 == heading }
        code' "$ROOT/docs/$1"
}

# follow PAGE HEADING: runs them, and leaves what they print in $output.
follow() {
    steps "$1" "$2" >steps.sh
    [ -s steps.sh ]
    run -0 --separate-stderr bash -eo pipefail steps.sh
}

# Neither standard output nor standard error has the text.
silent_on() {
    lacks "$output$stderr" "$1"
}
