# rules suggest: near misses, suites and pipes.
load helpers

@test "a near miss is offered as a rule in comments, which pairs once they are off" {
    profile a '7000 app::io::read_header' '90 main' && profile b '19000 app::io::parse_header' '90 main'
    sift 0 rules suggest --format json a b
    holds '.pairs == 0 and .rules == [] and (.hints | map([.from, .to])) == [["app::io::read_header", "app::io::parse_header"]]'
    symsift rules suggest a b >offered.rules
    sift 0 --format json --rules offered.rules a b
    holds '(.entries | length) == 2'
    sed '/^# rename/,$s/^# //' offered.rules >taken.rules
    sift 0 --format json --rules taken.rules a b
    holds '.entries | map([.match, .real]) == [["rule", 12000]]'
}

@test "a pair that several scenarios share is stated once, and a pipe is read once" {
    for name in one two; do profile b/$name '7000 a::x::T::run' && profile c/$name '7000 a::y::T::run'; done
    profile b/three '50 f' && profile c/three '60 f' && profile c/new '5 g'
    sift 0 rules suggest --format json b c
    holds '.pairs == 2 and (.rules | map(.pairs)) == [2]'
    sift 0 rules suggest --format json <(cat b/one) <(cat c/one)
    holds '.pairs == 1'
    [ -z "$stderr" ]
}
