# The five reports from rustls. The answers are model-labelled, from the reports' own rows.
load helpers

entry() {
    printf '(.entries[] | select(any(.rows[]; .function | endswith("%s"))))' "$1"
}

answer() {
    holds "[$(entry "$1")] | length > 0 and all($2)"
}

scan_is_noise() {
    for name in __vfscanf_internal ____strtoul_l_internal getdelim _IO_sputbackc __isoc99_sscanf _IO_setb \
        _IO_str_init_static_internal GLIBC_2.32 _dl_relocate_object __rawmemchr_avx2 __memchr_avx2; do
        answer "$name" '.label == "noise" and .rules != []'
    done
}

@test "transfer-client: a merged twin, start-up noise and a real gain" {
    sift 0 --format json "$DATA/transfer-client.diff.txt"
    holds '.totals | [.delta, .real, .noise, .unlisted, .renamed] == [-3419, -5522, 2113, -10, 4065]'
    answer '::deref_mut' '.label == "renamed" and (.rows | length) == 2'
    answer '::deref' '.label == "renamed" and (.rows | length) == 2'
    answer chacha20_poly1305_open_avx2 '.real == -2058'
    answer process_new_packets '.real == -435'
    answer is_aligned '.real == -72'
    answer 'HandshakeFlight<_>::add' '.real == 36'
    scan_is_noise
}

@test "session-id-server diff: three renames, and rows that only happen to cancel" {
    sift 0 --format json "$DATA/session-id-server.diff.txt"
    holds '.totals | [.delta, .unlisted] == [4772, -3]'
    for name in ::try_from 'SupportedKxGroup>::name' ::is_valid_ccs; do
        answer "$name" '.label == "renamed" and .delta == 0'
    done
    answer has_duplicate_extension '.real == -14044'
    answer copy_to_vec '.real == 6580'
    for name in dying_next aes_hw_encrypt psk_modes do_reserve_and_handle; do
        answer "$name" '.label == "real" and (.rows | length) == 1'
    done
    scan_is_noise
}

@test "no-resume-client, from a web page: a gain that was only start-up" {
    sift 0 --format json "$DATA/no-resume-client.pasted.diff.txt"
    holds '[.totals.delta, .totals.unlisted, (.warnings | length)] == [-151, 0, 1]'
    answer ClientSessionMemoryCache::new '.label == "renamed"'
    answer ClientConnection::new '.real == -5 and (.rows | length) == 2'
    answer decrypt_incoming '.real == 213'
    holds '.entries[] | select(.name == "malloc") | .real == 43'
    scan_is_noise
}

@test "session-id-server pair, from standard input: ML-KEM sampling" {
    sift 0 --format json <"$DATA/session-id-server.pair.txt"
    holds '.totals | [.base, .delta, .unlisted] == [42587057, 49550, -185]'
    answer check_binder '.real == 960'
    for name in _KeccakF1600 KeccakF1600_ExtractBytes rej_uniform_x4; do
        answer "$name" '.label == "noise" and .noise_kind == "random"'
    done
    holds "[$(entry sha256_block_data_order_avx)] == []"
}

@test "no-resume-server, from a web page: heap layout, and a row at the cut-off" {
    sift 0 --format json "$DATA/no-resume-server.pasted.pair.txt"
    holds '[.totals.base, .totals.delta, (.warnings | length)] == [1237183, 107, 1]'
    answer process_new_packets '.real == 46'
    for name in _int_free _int_malloc malloc_consolidate unlink_chunk.constprop.0; do
        answer "$name" '.label == "noise"'
    done
    holds "[$(entry Vec::retain)] == []"
}

@test "a report gives the same result however it was saved or pasted" {
    for sample in transfer-client.diff.txt session-id-server.pair.txt; do
        clean=$(symsift --format json <"$DATA/$sample")
        # shellcheck disable=SC2016 # These are sed's programs.
        for edit in 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/^/> > /' 's/^/\t/' 's/^/2025-03-04T10:15:42.12Z /' \
            's/^/[10:15:42] /' 's/^/job\tstep\t2025-03-04T10:15:42Z /' 's/.\+/\x1b[1;32m&\x1b[0m/' \
            's/ ( *-\?[0-9.]*%)//' 's/  /\xc2\xa0 /g' 's/$/  /' '1s/^/See 2 runs:\n```\n/; $s/$/\n```\n1 row is odd./'; do
            [ "$(sed "$edit" "$DATA/$sample" | symsift --format json)" = "$clean" ] || { echo "$edit" && false; }
        done
        [ "$(tr '\n' '\r' <"$DATA/$sample" | symsift --format json)" = "$clean" ]
        [ "$(gzip <"$DATA/$sample" | symsift --format json)" = "$clean" ]
    done
}

@test "the two tables of a pair may come as two files" {
    sed -n '2,/^=====/p' "$DATA/session-id-server.pair.txt" >base
    sed '1,/^Candidate output:/d' "$DATA/session-id-server.pair.txt" >candidate
    sift 0 --format json base candidate
    holds '.totals.real == 1312'
}
