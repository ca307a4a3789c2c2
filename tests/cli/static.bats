# The binary of `make static`, in a root folder that holds nothing else but its inputs.
load helpers

setup() {
    need_plain_build
    [ -x "$BUILD/symsift-static" ] || skip "the libraries do not link statically here"
    mkdir "$BATS_TEST_TMPDIR/root" && cd "$BATS_TEST_TMPDIR/root" || return
    cp "$BUILD/symsift-static" symsift
    enter=(env -i "$(PATH=$PATH:/usr/sbin:/sbin command -v chroot)" .)
    [ "$(id -u)" -eq 0 ] || enter=(unshare -r "${enter[@]}")
}

need_root_of_its_own() {
    "${enter[@]:0:${#enter[@]}-1}" / "$(type -P true)" || skip "the root folder cannot be changed here"
}

# same STATUS ARGUMENT...: it prints in the empty root what the ordinary build prints outside.
same() {
    run "-$1" "$BUILD/symsift" "${@:2}"
    local expected=$output
    [ -n "$expected" ]
    run "-$1" "${enter[@]}" /symsift "${@:2}"
    diff <(echo "$expected") - <<<"$output"
}

@test "it holds its rules, its demanglers and its page" {
    need_root_of_its_own
    cp "$DATA/transfer-client.diff.txt" sample
    same 0 sample
    says "[proc-maps-scan]"
    same 0 rules check
    same 0 --format html sample
    profile base '9000 _ZN3app5parseEv' && profile candidate '9900 _ZN3app5parseEv' && gzip base
    same 1 --fail-above 1% base.gz candidate
    says "app::parse"
}

@test "it needs no locale to read and align names that are not ASCII" {
    need_root_of_its_own
    profile base '9000 größe' '7000 中文' && profile candidate '9900 größe' '7500 中文'
    same 0 base candidate
    says größe
    same 0 --format json base candidate
    holds '.findings[1].name == "中文"'
}

@test "it runs a suite on threads, and writes a file with no /tmp or /proc" {
    need_root_of_its_own
    for name in a b c d; do profile base/$name '9000 f' && profile candidate/$name '9900 f'; done
    run -0 "${enter[@]}" /symsift --jobs 4 --format markdown --output comment.md base candidate
    "$BUILD/symsift" --format markdown base candidate | diff - comment.md
}

@test "record says that the root lacks Valgrind" {
    need_root_of_its_own
    run -2 "${enter[@]}" /symsift record runs -- /symsift --version
    says "needs valgrind"
    [ ! -e runs ]
}

@test "record loads the library that the binary holds into the program, and moves its heap" {
    need valgrind
    cc -x c -o program - <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(void) { return fprintf(fopen("addresses", "a"), "%p\n", malloc(1000)) < 0; }
END
    run -0 ./symsift record --repeat 2 runs -- ./program
    [ "$(sort -u addresses | wc -l)" -eq 2 ]
}
