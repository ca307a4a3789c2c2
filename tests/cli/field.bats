# Inputs in shapes that other profilers write, and that people paste.
load helpers

# named FILE "COST NAME"...: a profile of a producer other than Valgrind.
named() {
    local row
    echo 'events: Time' >"$1"
    for row in "${@:2}"; do printf 'fn=%s\n1 %s\n' "${row#* }" "${row%% *}" >>"$1"; done
}

# reals JSON ARGUMENT...: the real changes, in rising order.
reals() {
    sift 0 --format json "${@:2}"
    holds "[.entries[].real | select(. != 0)] | sort == $1"
}

@test "names that hold a line shift together, even onto each other's lines or to another folder" {
    for folder in a b; do
        named base '900 {closure:/a/x.php:2-2}' '50000 {closure:/a/x.php:3-3}' '7000 {closure:/a/x.php:4-6}'
        named candidate "910 {closure:/$folder/x.php:3-3}" "50020 {closure:/$folder/x.php:4-4}" \
            "7030 {closure:/$folder/x.php:5-7}"
        reals '[10, 20, 30]' base candidate
    done
    named base '900 {closure:/a/x.php:2-2}' && named candidate '950 {closure:/b/x.php:9-9}'
    reals '[50]' base candidate
}

@test "names that hold an address shift together, and not alone or where two shifts fit" {
    for form in func_ FUN_0040 app+0x; do
        named base "4000 ${form}1140" "900 ${form}11a0" && named candidate "9000 ${form}1160" "100 ${form}11c0"
        reals '[-800, 5000]' base candidate
    done
    says 'moved as far as others did'
    sift 0 --no-infer base candidate
    silent_on 'moved as far'
    named candidate '9000 app+0x1160' '100 app+0x11d0'
    sift 0 --format json base candidate
    silent_on 'moved as far'
    named candidate '9000 app+0x2140' '100 app+0x21a0' '50 app+0x2200'
    sift 0 --format json base candidate
    silent_on 'moved as far'
}

@test "Swift's names pair across a renamed type, whatever stands around their path" {
    swift() {
        named "$1" "$3 Shop.$2.total() throws -> Swift.Int" "400000 static Shop.$2.add(item: Shop.Item) -> ()" \
            "70000 Shop.$2.count.getter : Swift.Int" "20000 closure #1 (Swift.Int) -> Swift.Bool in Shop.$2.find() -> ()"
    }
    swift base Cart 900000 && swift candidate Basket 990000
    reals '[90000]' base candidate
}

# tables HEADING COST HEADING COST: a comment with two tables.
tables() {
    # shellcheck disable=SC2016 # Backticks are Markdown's.
    printf '%s\n\n```\n%s  PROGRAM TOTALS\n\n%s  app::work\n100  app::rest\n```\n\n' \
        "$1" $(($2 + 100)) "$2" "$3" $(($4 + 100)) "$4"
}

@test "two runs' tables are one comparison, and their headings give the order" {
    tables '**Before**' 9000 '### With this PR' 5000 >comment.md
    reals '[-4000]' comment.md
    reals '[-4000]' batch comment.md
    sift 0 --fail-above 1% <comment.md
    tables 'After:' 9000 'On main:' 5000 >comment.md
    reals '[4000]' comment.md
    tables 'v1.2' 9000 'v1.3' 5000 >comment.md
    reals '[-4000]' comment.md
    sift 1 --fail-above 1% comment.md
    says "head them 'Before' and 'After'"
}

@test "two diffs, three tables, or the halves of one, are not two runs" {
    tables Before 9000 After -5000 >comment.md
    refuses 'comment.md:13: a second report begins here' comment.md
    sift 0 batch --format json comment.md
    holds 'length == 2'
    { tables Before 9000 After 5000 && tables Later 70 Last 80; } >comment.md
    refuses 'not two runs' comment.md
    printf '900  a.c:f\n\nand the rest:\n\n70  a.c:g\n' >comment.md
    refuses 'not two runs' comment.md
}

@test "Valgrind's log is refused with the file to give" {
    printf '==41== Command: ./bench\n==41== I   refs:      1,750,000\n==41== D   refs:  6  (4 rd + 2 wr)\n' >run.log
    refuses "run.log: this is Valgrind's log; give the profile" run.log run.log
    printf '==41== Events    : Ir\n==41== Collected : 158\n' >run.log
    refuses callgrind.out.PID run.log
}

# sampled FILE EVENT SAMPLES PERIOD [CALLS]: main and eight functions, of which f1 has those samples.
sampled() {
    local n samples
    printf 'events: %s\nfl=a.c\n' "$2" >"$1"
    for n in {1..8}; do
        samples=$((n == 1 ? $3 : 10 * n))
        printf 'fn=f%s\n1 %s\nfn=main\ncfn=f%s\ncalls=%s\n9 %s\n' \
            "$n" $((samples * $4)) "$n" "${5:-$samples 1}" $((samples * $4)) >>"$1"
    done
}

@test "nothing is said of a sampler's calls, and no rule takes them to be equal" {
    printf 'noise steady\n    function f1\n    steady-calls f1\n    why It is called as often.\n' >steady.rules
    for form in 'Time|1|' 'Time|250|' 'Samples|3|7 1' 'Time|3|-1 -1'; do
        IFS='|' read -r event period calls <<<"$form"
        sampled base "$event" 46 "$period" "$calls" && sampled candidate "$event" 91 "$period" "$calls"
        reals "[$((45 * period))]" --rules steady.rules base candidate
        sift 0 --all base candidate
        silent_on call
    done
    sampled base Time 46 3 '7 1' && sampled candidate Time 91 3 '9 1'
    sift 0 base candidate
    says '9 calls'
}

@test "a file or an object whose id is never named is unknown, with a warning" {
    for record in ob fl 'fi'; do
        printf 'events: Time\n%s=(4)\nfn=work\n1 %s\n' $record 100 >base
        printf 'events: Time\n%s=(4)\nfn=work\n1 %s\n' $record 130 >candidate
        reals '[30]' base candidate
        says 'an id that is not defined'
    done
}
