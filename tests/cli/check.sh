# shellcheck shell=bash
# Verdicts: on the real kernels, and on those of tests/planted/.

# The GPU's kernels are in simulated.sh and gpu.sh.
test_every_cpu_kernel_passes_with_no_warning_or_is_skipped() {
    isalab list | awk 'NR > 1 && $3 !~ /^cu/ { print $3 }' >names
    exits 0 isalab check --variant "$(sort -u names | paste -sd,)"
    equal "$(grep -cE '^(PASS|SKIP) ' output)" "$(wc -l <names)"
    says "PASS dot i32 x86_64: "
    says "PASS copy f64 c: "
    equal "$(grep -c warning output)" 0
}

# verdict VARIANT: checks one planted kernel, which must fail.
verdict() { exits 1 planted check --variant "$@"; }

test_a_wrong_answer_fails_at_its_smallest_n_with_its_cause() {
    verdict drops_tail
    matches "^FAIL dot f32 drops_tail: at n = 9, returned -?[0-9]+, expected -?[0-9]+"
    says "right when n is a multiple of 8"
    verdict skips_first
    says "at n = 3, returned"
    says "the first element is left out"
    verdict one_lane
    says "only one element in every 4 is counted"
    verdict multiplies_16_bits
    says "some step is narrower than the type"
    verdict keeps_its_sum
    says "is never reset"
    verdict really_i32
    says "it passes as i32"
}

test_doing_nothing_or_giving_nan_fails() {
    verdict gives_nan,does_nothing,returns_nothing
    matches "^FAIL dot f32 gives_nan: at n = 0, returned -?nan"
    matches "^FAIL copy i32 does_nothing: at n = 1, dst\[0\].* never written"
    says "it leaves nothing in eax"
}

test_leaving_the_arrays_names_the_side_and_the_array() {
    verdict 'reads_*,writes_*'
    says "FAIL dot f32 reads_past: at n = 0, read past the end of a"
    says "FAIL dot f32 reads_before: at n = 4, read before the start of b, at b[-1]"
    says "FAIL copy i32 writes_past: at n = 3, wrote past the end of dst, at dst[3]"
    says "FAIL copy i32 writes_before: at n = 6, wrote before the start of dst, at dst[-2]"
    says "FAIL copy i32 writes_input: at n = 2, wrote to its input src"
}

test_every_alignment_and_a_declared_tile_are_tried() {
    verdict needs_alignment
    matches "at n = 4, crashed .*faults.asm:[0-9]+ \(movdqa xmm0.*b [0-9]+ bytes"
    says "movdqu"
    verdict one_alignment
    matches "at n = 4097, .*b 52 bytes"
    verdict past_a_tile
    says "at n = 1401, returned"
}

test_a_saved_register_is_named() {
    verdict 'sysv_*,win64_*,pops_in_order'
    for register in rbx rbp r12 r15; do
        says "sysv_$register: at n = 0, changed $register, which System V says to preserve"
    done
    for register in rsi rdi xmm6 xmm15; do
        says "win64_$register: at n = 0, changed $register, which Win64 says to preserve"
    done
    says "rbx came back with the value of r12"
}

test_damage_to_the_stack_is_named() {
    verdict 'lacks_pop,lacks_ret,pops_too_much,smashes_*,overflows_stack'
    says "lacks_pop: at n = 0, reached ret with rsp 8 bytes too low"
    says "lacks_ret: at n = 0, ran past its last instruction"
    says "pops_too_much: at n = 0, returned with the stack pointer +8 bytes"
    says "smashes_return: at n = 0, overwrote its return address"
    says "smashes_caller: at n = 0, wrote to the caller's stack"
    says "overflows_stack: at n = 0, overflowed its stack"
}

test_changed_modes_are_named() {
    verdict flushes_to_zero,leaves_direction,rounds_x87,lacks_emms
    says "flushes_to_zero: at n = 0, changed MXCSR from 0x1f80 to 0x9f80"
    says "leaves_direction: at n = 0, left the direction flag set"
    says "rounds_x87: at n = 0, changed the x87 control word"
    says "lacks_emms: at n = 0, left the x87 registers in use"
}

test_a_register_taken_for_zero_is_named() {
    verdict counts_on_zero
    says "it counts on xmm3 to start at zero"
    needs_flag avx2
    verdict counts_on_upper_zero
    says "it counts on xmm4 to start at zero"
}

test_a_missing_vzeroupper_is_a_warning() {
    needs_flag avx2
    exits 0 planted check --variant '*_vzeroupper'
    matches "^PASS dot i32 lacks_vzeroupper: .*warning: no vzeroupper"
    matches "^PASS dot i32 needs_no_vzeroupper: [^;]*$"
}

test_a_crash_or_a_hang_fails_and_the_rest_finish() {
    verdict hangs,spins,illegal,exits,loops_from_zero,odd_text --call-limit 1
    says "FAIL dot f32 hangs: at n = 5, did not return in 1 s"
    matches "FAIL dot i32 spins: at n = 5, did not return in 1 s, in faults.asm:[0-9]+"
    matches "FAIL dot i32 illegal: at n = 0, crashed .*SIGILL.*ud2"
    says "FAIL dot f32 exits: at n = 7, ended the process with status 0"
    says "test for n = 0 first"
    says "PASS dot f32 odd_text"
}

test_a_missing_cpu_flag_is_a_skip() {
    exits 0 planted check --variant far_future
    says "SKIP dot f32 far_future: this CPU lacks avx9000"
}

test_the_windows_convention_passes_once_it_is_declared() {
    verdict 'windows*'
    says "PASS dot i32 windows:"
    matches "^FAIL dot i32 windows_undeclared: .*it passes as win64"
    says "needs abi=win64"
}

test_the_printed_command_repeats_the_failure() {
    for variant in drops_tail reads_before needs_alignment multiplies_16_bits win64_xmm6; do
        verdict $variant --seed 7
        local line
        line=$(grep '^FAIL' output)
        exits 1 sh -c "$(printed reproduce)"
        says "$line"
        matches "r[dc][ix] = n = [0-9]+$"
    done
    verdict keeps_its_sum
    exits 1 sh -c "$(printed reproduce)"
    says "is never reset"
    exits 0 planted check --variant drops_tail --call 16,a=3,b=end,real
    exits 2 planted check --variant drops_tail --call 16,c=3
    says "--call '16,c=3': expected"
}

test_the_printed_gdb_command_stops_in_the_kernel() {
    needs gdb
    gdb -batch -ex run true 2>&1 | grep -q 'exited normally' || skip "gdb cannot run programs here"
    verdict needs_alignment
    echo continue | sh -c "$(printed debug)" >output 2>&1
    matches "breakpoint [0-9], dot_i32_needs_alignment"
    says "SIGSEGV"
    matches "movdqa +xmm0"
}
