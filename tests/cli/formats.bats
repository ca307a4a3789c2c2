# The output formats, with hostile names.
load helpers

hostile_suite() {
    # shellcheck disable=SC2016 # Backticks are the point.
    local names=('<img src=x onerror=document.title=1>' '</script><script>document.title=1</script>' '@octocat #1 :tada:'
        '[a](http://example.com) www.example.com' 'a`b``c|d\|e**f**' '=HYPERLINK("x"),1' $'\e[2J\xe2\x80\xaeevil') rows=()
    for i in "${!names[@]}"; do rows+=("$((i * 977 + 500)) ${names[i]}"); done
    for scenario in '<b>@team|`x' '=1+1' $'\e[31mnew\nline\xff'; do
        profile "base/$scenario" '1000 work' '7001 a::old::T::f<<b>>'
        profile "candidate/$scenario" '1000 work' '7001 a::fresh::T::f<<b>>' "${rows[@]}"
    done
    profile 'base/<i>gone' '1 f'
}

@test "no terminal escape gets through in any format" {
    hostile_suite
    for format in text json markdown annotate csv html; do
        sift 1 --all --fail-entry-above 1 --format $format base candidate
        silent_on $'\e'
        silent_on $'\xe2\x80\xae'
        iconv -f UTF-8 -t UTF-8 <<<"$output" >/dev/null
    done
}

@test "Markdown renders with every name as code" {
    need cmark-gfm
    hostile_suite
    sift 1 --fail-entry-above 1 --format markdown base candidate
    [ "${lines[0]}" = '<!-- symsift -->' ]
    cmark-gfm --unsafe -e table -e autolink -e strikethrough <<<"$output" >page.html
    # shellcheck disable=SC2016
    has "$(cat page.html)" '<td><code>a`b``c|d\x5c|e**f**</code></td>'
    outside=$(sed 's|<code>[^<]*</code>||g' page.html)
    for markup in '<a ' '<img' '<script' '<b>' '<i>' @ :tada: '#1'; do lacks "$outside" "$markup"; done
}

@test "Markdown names each cause once, and fits a comment" {
    long=$(printf 'x%.0s' {1..200})
    profile a '1000 work' && profile b '1500 work'
    mkdir base candidate
    for i in {1..700}; do
        ln a "base/$i$long"
        if ((i <= 3)); then ln b "candidate/$i$long"; else ln a "candidate/$i$long"; fi
    done
    sift 1 --fail-above 1% --format markdown base candidate
    [ "${#output}" -le 65536 ]
    says '## Instruction counts: 3 slower'
    # shellcheck disable=SC2016
    says '| `work` | +500 |  | 3 |'
    says 'more not shown'
}

@test "CSV has a row for each entry, and no formula" {
    hostile_suite
    sift 0 --format csv base candidate
    [ "${#lines[@]}" -eq 25 ]
    says "'=1+1,real,\"'=HYPERLINK(\"\"x\"\"),1\",,app.c,5385,5385,0,"
}

@test "annotate prints a table that adds up to the same total" {
    symsift --format annotate <"$DATA/transfer-client.diff.txt" >sifted
    has "$(cat sifted)" '-3,419 (100.0%)  PROGRAM TOTALS'
    [ "$(grep -c 'DerefMut>::deref_mut' sifted) $(grep -c ' noise:' sifted)" = '1 2' ]
    sift 0 --format json sifted
    holds '.inputs[0] | .total == -3419 and .listed == -3419'
}

@test "real output fits the JSON Schema" {
    /usr/bin/python3 -c 'import jsonschema' || skip "python3-jsonschema is not installed"
    hostile_suite
    echo junk >candidate/'=1+1'
    printf 'events: Ir\nfn=f\n1 1\ncfn=malloc\ncalls=%s 1\n1 %s\nfn=malloc\n1 %s\n' 1 50 50 2 100 100 >graphs
    head -8 graphs >a && tail -8 graphs >b
    { symsift --format json a b && symsift batch --format json "$DATA" && { symsift --format json --fail-above 1 base candidate || true; }; } | split -l 1 - result-
    mkdir runs-a runs-b
    for run in 1 2 3; do profile runs-a/$run "10$run f" && profile runs-b/$run "10$((run + 1)) f"; done
    { symsift --format json --runs runs-a runs-b && symsift --format json --source . --event 'Ir,2*Ir' a b; } | split -l 1 - result-more-
    valid() { /usr/bin/python3 -m jsonschema "${@/#/--instance=}" "$ROOT/share/result.schema.json"; }
    valid result-*
    jq -c '.entries[0].real = "1"' result-aa >wrong
    run -1 valid wrong
}
