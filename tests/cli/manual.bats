# The manual's commands run, and what it lists is what the program has.
load helpers

@test "every link of the manual leads to a file, and to a heading that it has" {
    anchors() {
        awk '/^```/ { fenced = !fenced }
            !fenced && sub(/^#+ /, "") { gsub(/[^[:alnum:] _-]/, ""); gsub(/ /, "-"); print tolower($0) }' "$1"
    }
    cd "$ROOT"
    links=$(grep -oP '\]\(\K[^): ]+(?=\))' README.md docs/*.md)
    while IFS=':#' read -r page file anchor; do
        target=${file:+$(dirname "$page")/$file}
        echo "$page links to $file#$anchor"
        [ -f "${target:=$page}" ]
        [ -z "$anchor" ] || grep -qxF -- "$anchor" <<<"$(anchors "$target")"
    done <<<"$links"
}

@test "the manual's example of pairing gives the evidence that it shows" {
    need valgrind
    need cc
    follow pairing.md "An example"
    says "won (fingerprint): other names"
    says "the same 500 calls; the same caller, at the same point"
    says "real: +"
}

@test "--help, the man page and the completions list the same options" {
    options() { grep -oE -- '--[a-z][a-z-]+' | sort -u; }
    symsift --help | grep '^  --' | cut -c1-28 | options >help
    [ "$(wc -l <help)" -gt 20 ]
    sed -n 's/^\.It Fl /-/p' "$ROOT/man/symsift.1" | options | diff help -
    options <"$ROOT/share/zsh/_symsift" | diff help -
    bash -c 'source "$1"; COMP_WORDS=(symsift --) COMP_CWORD=1; _symsift; printf "%s\n" "${COMPREPLY[@]}"' - "$ROOT/share/bash/symsift" | options | diff help -
    sift 0 --version
    [[ $output =~ ^symsift\ [0-9.]+$ ]]
}

@test "the manual has every keyword, noise rule and limit" {
    while read -r keyword; do
        grep -qw -- "${keyword%-regex}" "$ROOT/man/symsift-rules.5"
    done < <(sed -n 's/^ *{"\([a-z-]*\)",.*/\1/p' "$ROOT/src/rules/keywords.c")
    while read -r rule; do
        grep -qF "\`$rule\`" "$ROOT/docs/noise.md"
    done < <(symsift rules list | awk '$1 == "noise" { print $2 }')
    awk '/^#define LIMIT_/ { print $3 }' "$ROOT/src/base/limits.h" | sort -u >limits
    sed -n 's/.*| \([0-9,]*\) |$/\1/p' "$ROOT/docs/formats.md" | tr -d , | sort -u | diff limits -
}
