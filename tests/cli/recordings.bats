# What a recording's folder says of itself, and what is done when that does not hold.
load helpers

# recordings FOLDER...: two runs each, by a stand-in for Valgrind.
recordings() {
    mkdir -p bin && ln -sf "$FIXTURES/mock-valgrind" bin/valgrind
    PATH=$PWD/bin:$PATH
    for folder in "$@"; do symsift record --repeat 2 "$folder" -- true; done
}

@test "a recording that was killed is an error, with or without its hidden folder" {
    recordings b/fine c/fine c/cut
    symsift record --repeat 1 b/cut -- sh -c 'touch started; sleep 5' 3>&- &
    until [ -e started ]; do sleep 0.05; done
    kill -9 $!
    sift 2 --fail-above 5% b c
    complains "b/cut: this recording was never finished"
    rm -rf b/cut/.recording
    refuses "never finished" b/cut c/cut
}

@test "a half-made recording from before the manifest is an error too" {
    recordings b/fine c/fine c/cut
    mkdir -p b/cut/.recording
    sift 2 --fail-above 5% b c
    complains "b/cut: this recording was never finished"
}

@test "a file that was lost or added is named" {
    recordings b c
    lost=(c/run-2.*)
    mv "${lost[0]}" kept
    refuses "${lost[0]#c/} is missing from this recording" b c
    mv kept "${lost[0]}"
    cp b/run-1.* c/run-1.profile.1
    refuses "run-1.profile.1 is not from this recording" b c
    rm c/recording.json
    sift 0 b c
}

@test "a recording may be packed file by file" {
    recordings b c
    gzip c/*
    sift 0 --format json b c
    holds '.runs.candidate == 2 and .totals.delta == 0'
    rm c/run-1.*
    refuses "is missing from this recording" b c
}

@test "a manifest that is damaged, foreign or newer is refused" {
    recordings b c
    printf '{\n"symsift_recording": 2,\n' >c/recording.json
    refuses "c/recording.json:3: this is not JSON" b c
    echo '{}' >c/recording.json
    refuses "did not write this" b c
    echo '{"symsift_recording": 3}' >c/recording.json
    refuses "a newer symsift" b c
    echo '{"symsift_recording": 2, "finished": true, "files": [1]}' >c/recording.json
    refuses "damaged" b c
}

@test "the same binaries on both sides are pointed out, also behind a script" {
    need valgrind
    for side in 1 2; do
        mkdir $side && echo "int main(void) { return $side < 0; } int side = $side;" | cc -x c -o $side/bench -
    done
    cp -r 1 copy
    for side in 1 2 copy; do symsift record --repeat 1 r$side -- sh -c "$side/bench; true"; done
    sift 0 r1 rcopy
    complains "both sides ran the very same binaries"
    sift 0 r1 r2
    silent_on "same binaries"
}

@test "sides of which only one was seeded do not pass" {
    recordings b
    symsift record --real-random --repeat 2 c -- true
    sift 1 --fail-above 1% b c
    says "only one side was recorded with --real-random"
}

@test "recordings of format 1 open" {
    sift 1 --format json --fail-above 1% "$FIXTURES"/recordings-1/{base,candidate}
    holds '.runs.base == 3 and .runs.candidate == 3 and .totals.base == 6003 and .totals.real == 600 and .cause == "work"'
}
