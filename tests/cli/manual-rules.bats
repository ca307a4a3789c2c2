# The commands of the pages on rules and noise run.
load helpers

@test "the guide goes from a wrong verdict to a tested rule" {
    follow rules.md 'Ask why'
    says '+9,100'
    says 'lost: too little evidence'
    follow rules.md 'Write the rule, and prove it'
    says '1 example: 0 failed'
    says 'was app::load_settings'
    follow rules.md 'Keep what was inferred'
    says 'app::{io => stream}::Reader'
    follow rules.md 'Say what is not your code'
    says '+2,000 in sqlite3_step'
}

@test "the recipe for learning excuses what varies" {
    for run in 1 2 3; do profile run$run '90000 work' "50$run probe"; done
    profile base '90000 work' '500 probe' && profile candidate '90000 work' '505 probe'
    follow noise.md 'Learning from reruns'
    says 'NO REAL CHANGE'
}
