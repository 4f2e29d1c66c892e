# shellcheck shell=bash
# The workload scan: its faults, its threads, work in place, and what its GPU kernels ask of the harness.

test_each_mistake_is_named() {
    exits 1 planted check --variant 'scan_*'
    matches "^FAIL scan f32 scan_ignores_carry: at n = 1, dst\[0\] is .*: the carry is left out \(inclusive\)"
    matches "^FAIL scan f32 scan_always_inclusive: at n = 1, .*: that is the inclusive sum \(exclusive\)"
    says "FAIL scan f32 scan_returns_own_sum: at n = 0, returned 0, expected 1000"
    says "the carry is left out: it must return its carry plus all of src"
    matches "^FAIL scan f32 scan_hint_drops_tail: at n = 1, .*never written \(inclusive, with the hint 'next'\)"
    matches "^FAIL scan f32 scan_writes_first: at n = 1, .*\(exclusive, in place\)"
    says "an element is overwritten before it is read"
    says "PASS scan f32 scan_restarts_late"
}

test_the_printed_command_repeats_a_fault_in_place() {
    exits 1 planted check --variant scan_writes_first
    says "--case exclusive --call 1,in_place"
    exits 1 sh -c "$(printed reproduce)"
    says "xmm0 = carry = 1000"
    says "ecx = exclusive = 1"
    exits 0 planted check --variant scan_writes_first --case inclusive
}

test_a_carry_lost_in_a_long_array_costs_that_size() {
    exits 1 planted run --variant scan_restarts_late --case inclusive --sizes 2^20,2^22 --runs 1 --out r
    says "FAIL scan_restarts_late: dst[2097152] is"
    equal "$(values_of r/samples.csv n status=ok)/$(values_of r/samples.csv n status=fail)" 1048576/4194304
}

test_every_kernel_is_right_on_all_cores_and_in_place() {
    exits 0 isalab run --workload scan --variant 'c,x86_64,avx*' --threads 1,all --in-place no,yes \
        --sizes 1,17,2^20+7,2^24+5 --runs 1 --out r
    equal "$(values_of r/samples.csv status variant=c)" ok
    equal "$(values_of r/samples.csv params variant=c threads="$(pick r/machine.csv value key=cores)")" " in_place=yes"
    equal "$(values_of r/samples.csv calls params=in_place=yes status=ok)" 1
    equal "$(values_of r/checks.csv result variant=c n=16777221 | wc -w)" 1
}

test_a_win64_carry_arrives_on_the_stack() {
    cat >hw.asm <<'ASM'
global myScan
myScan:                     ; rcx = src, rdx = dst, r8 = n, r9d = exclusive
    movss xmm0, [rsp + 48]
    xor eax, eax
.next:
    cmp rax, r8
    jae .done
    movaps xmm1, xmm0
    addss xmm0, [rcx + 4*rax]
    test r9d, r9d
    jnz .store
    movaps xmm1, xmm0
.store:
    movss [rdx + 4*rax], xmm1
    inc rax
    jmp .next
.done:
    ret
ASM
    exits 0 isalab run --load hw.asm --as scan:f32 --abi win64 --args src,dst,n --threads 1,all --sizes 2^20 --runs 2 --out r
    equal "$(values_of r/samples.csv status variant=myScan)/$(values_of r/samples.csv workload)" ok/scan
}

test_the_lab_leaves_it_out_unless_it_is_named() {
    local run=(run --sizes 9 --runs 1)
    exits 0 isalab "${run[@]}" --type f32 --variant 'x86_*' --out a
    equal "$(values_of a/samples.csv workload)" "copy dot"
    exits 0 isalab "${run[@]}" --type f32 --variant x86_64 --case exclusive --out b
    equal "$(values_of b/samples.csv workload)/$(values_of b/samples.csv case)" scan/exclusive
    exits 0 isalab list --lab
    never_says scan
    exits 0 planted list --lab
    matches '^scan +f32 +c_O0 '
}

test_bad_words_are_refused() {
    exits 2 isalab run --in-place maybe
    says "--in-place 'maybe'"
    exits 2 isalab run --in-place yes
    says "none of the chosen workloads works in place"
    exits 2 isalab check --workload dot --call 5,in_place
    exits 2 isalab check --workload scan --call 5,times=0
    says "real, in_place, next, twice and times=N"
    exits 2 isalab run --study --workload dot
    says "no kernel of --study"
    exits 2 isalab run --study --bench
    says "different plans"
    exits 0 isalab new scan mine
    sed -i 's/^VARIANT scan, i32/VARIANT scan, f64/' scan_mine.asm
    exits 2 isalab check --load scan_mine.asm
    says "scan has no type f64"
    exits 2 isalab check --load scan_mine.asm --as scan:f64
    says "--as 'scan:f64': scan has no type f64"
}

test_a_rare_fault_shows_in_many_calls() {
    needs_stand_in
    exits 0 stand_in check --variant wears_out
    says "PASS scan i32 wears_out"
    exits 1 stand_in check --variant wears_out --call 100,times=10000
    exits 0 stand_in check --workload scan --variant card_tuned --call 100,times=10000
}

test_steps_are_stored_and_reported() {
    needs_stand_in
    exits 1 stand_in run --workload scan --case inclusive --variant card_tuned,reserved_step --in-place no,yes \
        --sizes 2^16,2^18 --runs 2 --out r
    says "FAIL reserved_step: named a step 'total'"
    equal "$(count_of r/samples.csv run phase=add)" $((2 * 2 * 3))
    equal "$(grep -c '"get ready, then"' r/samples.csv)" $((2 * 2 * 3))
    equal "$(values_of r/checks.csv scratch_bytes verdict=PASS memory=device)" 4
    exits 0 isalab report r
    matches '^\| +n \| +get ready, then \| +add \| +Whole call \|' r/appendix.md
    is_picture r/plots/scan-inclusive-i32-steps.png
}

test_it_makes_every_trip_but_the_streamed_one() {
    needs_stand_in
    exits 0 stand_in run --workload scan --variant card_tuned --memory pinned,streamed,mapped --sizes 2^20+7 --runs 1 --out r
    equal "$(values_of r/samples.csv memory status=ok)" "mapped pinned"
    says "SKIP: it cannot be streamed"
}

test_an_exclusive_scan_may_subtract_each_element_from_its_inclusive_sum() {
    cat >subtracts.c <<'END'
float scan(unsigned long n, const float *src, float *dst, int exclusive, const float *next, float carry) {
    for (unsigned long i = 0; i < n; i++) {
        float own = src[i];
        carry += own;
        dst[i] = exclusive ? carry - own : carry;
    }
    return carry;
}
END
    exits 0 isalab check --load subtracts.c --as scan:f32 --case exclusive
}
