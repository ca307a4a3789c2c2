# What people read of a profile with a call graph.
load helpers

# program FILE ALLOCATIONS INLINES: Buffer::append allocates through a shim, and may be inlined.
program() {
    local append='cfn=app::Buffer::append\ncalls=10 1\n1 9000\nfn=app::Buffer::append\n1 400'
    {
        printf 'cmd: bench\ncreator: test\nevents: Ir\nob=/lib/libc.so.6\nfn=malloc\n1 %s\nob=bench\n' $(($2 * 40))
        printf 'fn=app::Tree::walk\n'
        if [ "$3" = yes ]; then printf '1 5800\n'; else printf '1 1000\ncfn=app::Tree::step\ncalls=100 1\n1 5000\nfn=app::Tree::step\n1 5000\n'; fi
        printf 'fn=main\n1 100\ncfn=app::Tree::walk\ncalls=1 1\n1 6000\n%b\n' "$append"
        printf 'cfn=alloc::raw_vec::finish_grow\ncalls=%s 1\n1 %s\n' "$2" $(($2 * 45))
        printf 'fn=alloc::raw_vec::finish_grow\n1 %s\ncob=/lib/libc.so.6\ncfn=malloc\ncalls=%s 1\n1 %s\n' $(($2 * 5)) "$2" $(($2 * 40))
    } >"$1"
}

@test "allocator cost is shown under the function that asked for it" {
    program base 10 no && program candidate 1250 no
    sift 1 --fail-above 0 base candidate
    says '+55,800 in raw_vec::finish_grow: 1,240 more calls'
    complains 'most of all in Buffer::append +55,800'
    silent_on malloc
    sift 0 --all base candidate
    says '+49,600  malloc'
    sift 0 --format markdown base candidate
    says '## Instruction counts: slower'
    # shellcheck disable=SC2016
    says '| `Buffer::append` | +55,800 | +55,800 in `raw_vec::finish_grow`: 1,240 more calls |'
}

@test "moved work is no rename, and can be explained" {
    program base 10 no && program candidate 10 yes
    sift 0 base candidate
    says 'FASTER by 200 instructions'
    says '4,800 moved into it, from Tree::step'
    lacks "$output" Renamed
    sift 0 rules explain Tree:: base candidate
    says '5,000 over 100 calls'
    says '4,800 moved into it'
    printf 'distinct apart\n function app::Tree::step\n' >apart.rules
    sift 0 --format json --rules apart.rules base candidate
    holds '.totals.slower == 4800'
}

@test "a learned rule does not excuse more calls than the reruns showed" {
    program run1 10 no && sed 's/^1 400$/1 4000/' run1 >run2 && program candidate 11 no
    symsift learn run1 run2 >learned.rules 2>/dev/null
    sift 0 --format json --rules learned.rules run1 candidate
    holds '.entries[] | select(.name == "malloc") | .real == 40 and .near_misses[0].name != null'
    sift 0 rules explain --format json --rules learned.rules malloc run1 run2
    holds 'any(.rules[]; .outcome == "excused +3,600")'
}

@test "a generic function of no type is shown with its arguments" {
    profile base '10 core::ptr::drop_in_place<app::Tree>' && profile candidate '90 core::ptr::drop_in_place<app::Tree>'
    sift 0 base candidate
    says '+80  drop_in_place<Tree>'
}
