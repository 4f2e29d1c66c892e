# shellcheck shell=bash
# Other CPUs, under qemu-user. Its times mean nothing, and none is looked at.

on_x86() { qemu-x86_64 -cpu "$1" "$BUILD/isalab" "${@:2}"; }
needs_qemu() { needs qemu-x86_64 && needs_plain_build; }

on_arm() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$BUILD/aarch64/isalab" "$@"; }
needs_arm() { [ -x "$BUILD/aarch64/isalab" ] || skip "'make aarch64' has not been run"; }

test_a_baseline_cpu_starts_and_skips() {
    needs_qemu
    exits 0 on_x86 qemu64 check --workload copy --type i32 --variant 'c,c_O3,avx2*'
    says "PASS copy i32 c_O3"
    says "SKIP copy i32 avx2_tuned: this CPU lacks avx2"
}

test_nehalem_passes_all_that_it_can_run() {
    needs_qemu
    exits 0 on_x86 Nehalem check --workload dot,copy,scan --call 1003
    says "PASS scan f32 x86_64"
    equal "$(grep -c '^PASS .* avx' output)" 0
    says "SKIP dot f64 avx512: this CPU lacks avx512f"
    exits 0 on_x86 Nehalem check --workload dot,copy --variant sse
    equal "$(grep -c '^PASS .* sse:' output)" 6
}

test_nehalem_runs_and_reports() {
    needs_qemu
    exits 0 on_x86 Nehalem run --type i32 --variant c,x86_64,sse,avx2 --sizes 1003 --runs 2 --out r
    equal "$(values_of r/samples.csv variant status=ok)/$(values_of r/samples.csv variant status=skip)" "c sse x86_64/avx2"
    exits 0 isalab report r
}

# Each of these takes other loops (asm/cpu_traits.inc): a large L3, a small one, a slow one, and a Zen 5.
test_the_tuned_kernels_are_right_on_every_kind_of_cpu() {
    needs_qemu
    for cpu in EPYC-Milan EPYC Haswell EPYC-Milan,family=26; do
        for n in 300007 1048583 2200003; do
            exits 0 on_x86 $cpu check --workload dot,copy,axpy,stencil --type f32 --variant avx2_tuned --call $n
            for workload in dot copy axpy stencil; do says "PASS $workload f32 avx2_tuned"; done
        done
        # One call, away from unmapped pages: qemu 7.2 reads the lanes that vmaskmovps leaves out.
        exits 0 on_x86 $cpu check --workload matvec --type f32 --variant avx2_tuned --shape 1503x1501 --call 2256003
        says "PASS matvec f32 avx2_tuned"
    done
}

test_coursework_for_a_newer_cpu_is_skipped() {
    needs_qemu
    printf '%s\n' 'global myDot' 'myDot: vpxord zmm0, zmm0, zmm0' 'ret' >hw.asm
    # qemu does not follow a program that starts another, so the runner is given an emulator of its own.
    cp -rL "$BUILD/isalab" "$BUILD/kit" .
    printf '#!/bin/sh\nexec qemu-x86_64 -cpu Nehalem %s "$@"\n' "$PWD/kit/runner.emulated" >kit/runner
    cp "$BUILD/kit/runner" kit/runner.emulated
    BUILD=$PWD exits 0 on_x86 Nehalem check --load hw.asm --as dot:i32
    says "SKIP dot i32 myDot: this CPU lacks avx512f"
}

test_aarch64_passes_with_neon() {
    needs_arm
    exits 0 on_arm new scan mine
    exits 0 on_arm check --load scan_mine.S --call 1003
    exits 0 on_arm check --workload dot,copy,scan --variant 'c*' --call 1003,real
    exits 0 on_arm check --variant c --shape 17x3x20
    exits 0 on_arm check --workload dot,copy --variant aarch64,neon
    equal "$(grep -c '^PASS .* neon:' output)" 6
    equal "$(grep -c '^PASS .* aarch64:' output)" 6
}

test_aarch64_runs_and_reports() {
    needs_arm
    exits 0 on_arm new dot mine
    exits 0 on_arm new copy mine
    exits 0 on_arm run --load dot_mine.S copy_mine.S --baselines --sizes 1003 --runs 2 --out r
    equal "$(values_of r/samples.csv variant status=ok workload=copy)" "aarch64 c c_O0 mine neon"
    exits 0 isalab report r
    says "speedup over AArch64 (aarch64)" r/report.md
}

test_aarch64_takes_a_reference_with_arguments_on_the_stack() {
    needs_arm
    exits 0 on_arm check --reference "$ROOT/docs/examples/blend.c" --load "$ROOT/tests/references/blend.S" --shape 1003
    exits 0 on_arm new --reference "$ROOT/docs/examples/blend.c" mine
    matches '^// +\[sp, 0\] +mode ' blend_mine.S
}

test_aarch64_faults_are_named() {
    needs_arm
    exits 1 on_arm check --load "$ROOT/tests/planted/faults.S"
    says "uses_x19: at n = 0, changed x19, which AAPCS64 says to preserve"
    says "uses_d8: at n = 0, changed v8"
    says "PASS dot i32 uses_top_of_v8"
    says "keeps_stack: at n = 0, returned with the stack pointer -16 bytes"
    says "flushes_to_zero: at n = 0, changed FPCR"
    says "reads_past: at n = 0, read past the end of b"
}

test_our_kernels_pass_the_whole_sweep_under_emulation() {
    needs aarch64-linux-gnu-gcc && needs riscv64-linux-gnu-gcc && needs qemu-riscv64
    exits 0 isalab check --isa aarch64 --variant sve
    equal "$(grep -c '^PASS .* with vectors of 128, 256 and 1024 bits' output)" 6
    exits 0 isalab check --isa riscv64
    equal "$(grep -c '^PASS' output)" 12
}

# As on a Mac's virtual machine.
test_aarch64_checks_x86_assembly() {
    needs_arm
    dot_in_asm mine >hw.asm
    exits 1 on_arm check --isa x86_64 --as dot:i32 --load hw.asm --call 9
    says "give --abi win64"
    exits 0 on_arm explain --isa x86_64 --load "$ROOT/asm/dot/dot_avx2.asm" --type f32
    says "Vector width: 256 bits"
    says "so it has no time"
    # qemu 7.2 reads past the operand of the vfmadd231ss in this kernel's tail.
    exits 0 on_arm check --isa x86_64 --load "$ROOT/asm/dot/dot_avx2.asm" --type f32 --call 1,b=end
}
