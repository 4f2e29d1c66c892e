# shellcheck shell=bash
# --isa: another instruction set's kernels, from an ordinary build.

needs_isa() { needs "$1-linux-gnu-gcc" && needs "qemu-$1"; }
saxpy() { echo 'void saxpy(int n, float a, const float *x, float *y) { for (int i = 0; i < n; i++) y[i] += a * x[i]; }' >saxpy.c; }

test_our_kernels_and_the_starting_files_are_right() {
    for isa in aarch64 riscv64; do
        needs_isa $isa
        exits 0 isalab check --isa $isa --call 1003,real
        equal "$(grep -c '^PASS .* under qemu' output)" "$([ $isa = aarch64 ] && echo 18 || echo 12)"
        exits 0 isalab new --isa $isa dot $isa
        says "check --isa $isa --load dot_$isa.S"
        exits 0 isalab new --isa $isa copy $isa
        exits 0 isalab check --isa $isa --load dot_$isa.S copy_$isa.S --call 1003
    done
    saxpy
    exits 0 isalab new --isa riscv64 --reference saxpy.c mine
    matches '^// +fa0 +a ' saxpy_mine.S
    matches '^// +a2 +y ' saxpy_mine.S
}

test_a_kernel_that_assumes_a_length_of_vector_fails() {
    needs_isa aarch64
    saxpy
    cat >hw.c <<'END'
#include <arm_sve.h>
void by_four(int n, float a, const float *x, float *y) {
    for (int i = 0; i < n; i += 4) {
        svbool_t p = svwhilelt_b32(i, n);
        svst1(p, y + i, svmla_x(p, svld1(p, y + i), svld1(p, x + i), a));
    }
}
END
    exits 1 isalab check --isa aarch64 --reference saxpy.c --load hw.c
    matches "at n = 5, y\[4\] .*\(with vectors of 256 bits\)"
    says "it is right with vectors of 128 bits, and wrong with 256"
    local again
    again=$(printed reproduce)
    exits 1 bash -c "$again"
    exits 0 bash -c "${again/vl=256/vl=128}"
    exits 2 bash -c "${again/vl=256/vl=100}"
    says "vl=BITS (a power of two from 128 to 1024)"
    exits 1 isalab check --reference saxpy.c --load hw.c
    says "hw.c is code for aarch64: give --isa aarch64"
}

# sum_in_riscv NAME REGISTER [FIRST [LAST]]: a sum in RISC-V assembly, kept in that register.
sum_in_riscv() {
    printf '%s\n' ".globl $1" "$1: ${3-li $2, 0}" '1: blez a0, 2f' 'lw t1, 0(a1)' "addw $2, $2, t1" 'addi a1, a1, 4' 'addi a0, a0, -1' 'j 1b' \
        "2: sext.w a0, $2" "${4-ret}"
}
total() { echo 'int total(int n, const int *x) { unsigned s = 0; for (int i = 0; i < n; i++) s += x[i]; return s; }' >total.c; }

test_riscv_faults_are_named() {
    needs_isa riscv64
    total
    {
        sum_in_riscv uses_s1 s1
        sum_in_riscv unset t3 nop
        sum_in_riscv reads_past t0 'li t0, 0; slli t1, a0, 2; add t1, t1, a1; lw t1, 0(t1)'
        sum_in_riscv rounds_down t0 'li t0, 0; fsrmi 2'
        sum_in_riscv loses_ra t0 'li t0, 0; li ra, 16'
        sum_in_riscv unextended t0 'li t0, 0' 'li t1, 1 << 40; xor a0, a0, t1; ret'
        sum_in_riscv lacks_ret t0 'li t0, 0' ''
    } >hw.s
    exits 1 isalab check --isa riscv64 --reference total.c --load hw.s --call 9,x=end
    says "uses_s1: at n = 9, changed s1, which LP64D says to preserve"
    says "it counts on t3 to start at zero"
    matches "reads_past: at n = 9, read past the end of x, at x\[9\], in hw.s:[0-9]+ \(lw t1,0\(t1\)\)"
    says "rounds_down: at n = 9, changed frm from 0 to 2"
    says "loses_ra: at n = 9, returned to an address that holds no code"
    says "says to sign-extend a result of 32 bits"
    says "lacks_ret: at n = 9, ran past its last instruction"
}

test_riscv_lanes_that_ta_leaves_open_are_spoiled() {
    needs_isa riscv64
    sed '/^VARIANT dot, f32/,$d; s/tu, ma/ta, ma/; s/, rvv,/, mine,/' "$ROOT/asm/dot/dot_rvv.S" >hw.S
    exits 1 isalab check --isa riscv64 --load hw.S --call 9
    says "give vsetvli tu or mu"
}

test_arguments_and_results_follow_each_convention() {
    cat >mixed.c <<'END'
typedef struct { float scaled; int count; } pair;
#pragma isalab values(p, 0..255)
#pragma isalab values(q, -999..999)
#pragma isalab values(r, 4000000000..4000000999)
#pragma isalab values(s, -9..9)
#pragma isalab values(t, -9..9)
pair mixed(int n, const int *x, float a, float b, float c, float d, float e, float f, float g, float h, float k, unsigned char p,
           short q, unsigned r, long s, int t) {
    pair out = {a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * k, p ^ q ^ r ^ s ^ t};
    for (int i = 0; i < n; i++) out.count ^= x[i];
    return out;
}
END
    sed '/pragma/d; s/ mixed(/ mine(/' mixed.c >hw.c
    for isa in aarch64 riscv64; do
        needs_isa $isa
        exits 0 isalab check --isa $isa --reference mixed.c --load hw.c --shape 100
    done
}

test_explain_counts_instructions_and_gives_no_time() {
    needs_isa riscv64
    exits 0 isalab explain --isa riscv64 --workload copy --type f64 --variant riscv64
    says "For each element: 5.00 instructions, 1.00 loads and 1.00 stores"
    matches "ld t0,0\(a1\) +copy_riscv64.S:[0-9]+"
    says "so it has no time"
    never_says ycles
}

test_nothing_emulated_is_timed() {
    exits 2 isalab run --isa riscv64
    says "an emulator's times say nothing of a CPU's"
    exits 2 isalab grade class --isa aarch64 --as dot:i32 --sizes 2^20 --out marks
    says "Leave out the sizes"
    exits 2 isalab check --isa mips
    says "--isa 'mips': expected aarch64, riscv64 or x86_64"
    exits 0 isalab run --isa x86_64 --workload dot --type i32 --variant c --sizes 100 --runs 1 --out r
}

test_a_missing_tool_is_named_with_its_package() {
    mkdir bin && ln -s "$(command -v grep)" bin
    PATH=$PWD/bin exits 1 "$BUILD/isalab" check --isa riscv64
    says "needs riscv64-linux-gnu-gcc and qemu-riscv64"
    says "apt-get install gcc-riscv64-linux-gnu libc6-dev-riscv64-cross qemu-user"
}

test_a_class_is_graded_by_its_assignment() {
    needs_isa riscv64 && needs_landlock
    total
    mkdir -p class/{ana,ben}
    sum_in_riscv mine t0 >class/ana/lab.asm
    sum_in_riscv mine s1 >class/ben/lab.s
    printf '%s\n' '[assignment]' 'reference = total.c' 'isa = riscv64' '[scalar]' 'language = asm' 'vector_bits = 0' 'points = 10' \
        'deduct = convention 3' '[vector]' 'vector_bits = 128' 'points = 5' >lab.ini
    exits 0 isalab grade class --assignment lab.ini --out marks
    equal "$(scores)" "ana=10 ben=7"
    says "check --isa riscv64" marks/students/ben/feedback.md
    says "as LP64D code" marks/students/ben/feedback.md
}

test_the_printed_gdb_commands_stop_in_a_loaded_kernel() {
    needs_isa riscv64 && needs gdb && needs gdb-multiarch && needs_plain_build
    total
    sum_in_riscv mine s1 >hw.s
    printf '%s\n' 'global mine' 'mine: xor ebx, ebx' 'ret' >hw.asm
    for arguments in 'hw.s --isa riscv64' hw.asm; do
        # shellcheck disable=SC2086 # several words
        exits 1 isalab check --reference total.c --load $arguments --call 0
        echo continue | timeout 60 bash -c "$(printed debug)" >session 2>&1 || true
        matches "breakpoint [0-9]+, mine \(\) at .*${arguments%% *}:2" session
    done
}
