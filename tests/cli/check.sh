# shellcheck shell=bash
# Verdicts: on the real kernels, and on those of tests/planted/.

test_every_kernel_passes_or_is_skipped() {
    exits 0 isalab check
    equal "$(grep -cE '^(PASS|SKIP) ' output)" "$(isalab list | tail -n +2 | wc -l)"
    says "PASS dot i32 x86_64: "
    says "PASS copy f64 c: "
}

test_a_wrong_answer_fails_at_its_smallest_n() {
    exits 1 planted check --variant drops_tail,gives_nan,does_nothing
    matches "^FAIL dot f32 drops_tail: at n = 9, returned [0-9]+, expected [0-9]+"
    matches "^FAIL dot f32 gives_nan: at n = 0, returned -?nan"
    says "FAIL copy i32 does_nothing: at n = 1, dst[0]"
}

test_leaving_the_arrays_fails() {
    exits 1 planted check --variant reads_past,writes_past,writes_input
    says "FAIL dot f32 reads_past: at n = 0, crashed"
    says "FAIL copy i32 writes_past: at n = 3, wrote past the end of dst"
    says "FAIL copy i32 writes_input: at n = 2, wrote to its input src"
}

test_a_hang_fails_and_the_rest_finish() {
    exits 1 planted check --variant hangs,odd_text --call-limit 1
    says "FAIL dot f32 hangs: at n = 5, did not return in 1 s"
    says "PASS dot f32 odd_text"
}

test_a_missing_cpu_flag_is_a_skip() {
    exits 0 planted check --variant far_future
    says "SKIP dot f32 far_future: this CPU lacks avx9000"
}

test_the_windows_convention_passes() {
    exits 0 planted check --variant windows
    says "PASS dot i32 windows"
}

test_a_baseline_cpu_starts_and_skips() {
    needs qemu-x86_64
    exits 0 qemu-x86_64 -cpu qemu64 "$BUILD/isalab" check --workload copy --type i32 --variant 'c,c_O3,avx2*'
    says "PASS copy i32 c_O3"
    says "SKIP copy i32 avx2_tuned: this CPU lacks avx2"
}
