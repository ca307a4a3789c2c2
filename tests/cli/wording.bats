# Sentences that a first reader of a report stumbled over.
load helpers

@test "evidence names a function once, though two objects have one of that name" {
    for cost in 5000 5005; do
        printf '%s\n' 'events: Ir' ob=app fn=main '1 900000' ob=ld.so fl=a.c fn=sbrk '1 20' \
            ob=libc.so.6 fl=b.c fn=sbrk '1 70' fn=brk '1 9' fn=probe "1 $cost" >$cost
    done
    printf '%s\n' 'noise probing' 'function probe' 'unchanged sbrk' 'limit 50' >one.rules
    sift 0 --all --rules one.rules 5000 5005
    says 'because sbrk did not change'
    echo 'unchanged brk' >>one.rules
    sift 0 --all --rules one.rules 5000 5005
    [[ $output =~ because\ (sbrk\ and\ brk|brk\ and\ sbrk)\ did\ not\ change ]]
}

@test "Markdown calls a rename a rename, since a move is between callers and callees" {
    profile a '7001 a::x::T::f' && profile b '7001 a::y::T::f'
    sift 0 --format markdown a b
    says 'Renamed: 1 rename'
}

@test "a diff's renames are given no cost that it does not show" {
    printf '%s\n' '  500  /new/a.c:add_word' ' -500  /old/a.c:add_word' '   70  /new/a.c:total' >rows
    sift 0 rows
    says 'only names changed'
    sift 0 --format html rows
    says 'only names changed'
}

@test "two overloads that were renamed together have different names" {
    profile a '70311 app::io::Reader::fill(int)' '40177 app::io::Reader::fill(char)' '9013 app::io::Reader::skip()'
    sed 's/::io::/::wire::/' a >b
    sift 0 a b
    says 'fill(int) 70,311'
    says 'fill(char) 40,177'
    says ' skip 9,013'
}
