# shellcheck shell=bash
# Files as students write them, with the host code, languages and habits that come with them.

LOOP='unsigned s = 0; for (long i = 0; i < n; i++) s += (unsigned)a[i] * b[i]; return s;'
one_call() { isalab check --as dot:i32 --call 1003 --load "$@"; }
# The body of a Win64 dot, which ends at .done.
win64_loop() {
    printf '%s\n' 'xor eax, eax' '.next: sub rcx, 1' 'jb .done' 'mov r9d, [rdx + 4*rcx]' 'imul r9d, [r8 + 4*rcx]' \
        'add eax, r9d' 'jmp .next' '.done:'
}

test_host_code_for_windows_is_left_out() {
    as_windows_saves /dev/stdin >"my lab.c" <<SOURCE
#include <stdio.h>
#include <Windows.h>
#include <conio.h>
LARGE_INTEGER frequency; /* a } in a comment */
static double now(void) { LARGE_INTEGER t; QueryPerformanceCounter(&t); puts("{"); return t.QuadPart; }
static inline unsigned times(int x, int y) { return (unsigned)x * y; }
int __cdecl mine(__int64 n, const int *a, const int *b) {
    DWORD s = 0;
    for (__int64 i = 0; i < n; i++) s += times(a[i], b[i]);
    return n == 7 ? *(volatile int *)0 : s;
}
int main(void) { printf("%f", now()); return _getch(); }
SOURCE
    exits 0 one_call "my lab.c"
    says "PASS dot i32 mine"
    exits 1 isalab check --as dot:i32 --call 7 --load "my lab.c"
    says "in my lab.c:10"
    sed 's/DWORD s/HANDLE s/' "my lab.c" >broken.c
    exits 1 one_call broken.c
    matches "did not build: broken.c:8:[0-9]+: error: .*HANDLE"
    dot_in_c other >>broken.c
    exits 0 one_call broken.c
    matches "^PASS dot i32 other: .*warning: a function that takes an array did not build.*broken.c:8:"
}

test_a_cuda_main_for_another_toolkit_is_left_out_and_too_few_parameters_are_named() {
    needs_nvcc
    printf '%s\n' '__global__ void total(const int *x, const int *y, int *out) { atomicAdd(out, *x * *y); }' \
        'int main() { cudaNoSuchCall(0); }' >hw.cu
    exits 1 one_call hw.cu
    says "has another interface: it is void total(const int *x, const int *y, int *out)"
}

test_each_function_that_could_be_the_kernel_has_a_row() {
    { dot_in_c dot_a && dot_in_c dot_b && echo 'void fill(int *x, int n) { x[n] = 0; } int twice(int x) { return 2 * x; }'; } >hw.c
    exits 0 one_call hw.c
    equal "$(grep '^PASS\|^FAIL' output | cut -d: -f1 | xargs)" "PASS dot i32 dot_a PASS dot i32 dot_b"
    exits 0 one_call hw.c --function '*_b'
    never_says dot_a
    exits 1 one_call hw.c --function fill
    says "fill: has another interface: it is void fill(int *x, int n), and the reference is T dot("
    { printf 'static ' && dot_in_c hidden && echo 'int main(void) { return hidden(0, 0, 0); }'; } >static.c
    exits 0 one_call static.c hw.c
    says "PASS dot i32 static.c:"
    says "PASS dot i32 hw.c:dot_b:"
}

test_gnu_assembly_cpp_and_object_files_load() {
    needs c++
    dot_in_c mine >hw.c
    cc -O1 -S hw.c && cc -O1 -c hw.c
    printf '%s\n' '#include <vector>' 'namespace lab { int mine(long n, const int *x, const int *b) {' \
        "std::vector<int> a(x, x + n); $LOOP } }" >hw.cpp
    exits 0 one_call hw.s hw.o hw.cpp
    equal "$(grep -c '^PASS' output)" 3
    echo "d† of Windows" >hw.obj
    exits 1 one_call hw.obj
    says "hw.obj is no Linux object file"
}

test_sasm_files_and_no_break_spaces_load() {
    { printf '%s\n' '%include "io64.inc"' 'global CMAIN, mine' 'CMAIN: PRINT_STRING "hello"' NEWLINE ret mine: &&
        win64_loop && printf '\xc2\xa0\xc2\xa0ret\n'; } >hw.asm
    exits 0 one_call hw.asm --abi win64
}

test_win64_assembly_may_call_the_c_library() {
    { printf '%s\n' 'extern printf, labs' 'global mine' 'section .data' 'form: db "%d, %.1f, %s, %d", 10, 0' 'word_: db "then", 0' \
        'section .text' mine: && win64_loop && printf '%s\n' 'push rax' 'sub rsp, 48' 'mov rcx, -7' 'call labs' 'mov edx, eax' \
        'lea rcx, [form]' 'mov r8, __float64__(2.5)' 'lea r9, [word_]' 'mov qword [rsp + 32], 9' 'call printf' 'add rsp, 48' 'pop rax' ret; } >hw.asm
    exits 0 one_call hw.asm --abi win64
    says "7, 2.5, then, 9"
}

test_avx512_is_skipped_where_the_cpu_lacks_it() {
    ! grep -qw avx512f /proc/cpuinfo || skip "this CPU has AVX-512"
    printf '%s\n' '#include <immintrin.h>' \
        'int wide(long n, int *a, int *b) { return _mm512_reduce_add_epi32(_mm512_loadu_si512(a)) + n + *b; }' >hw.c
    printf '%s\n' 'global masked' 'masked: kxnorw k1, k1, k1' ret >hw.asm
    exits 0 one_call hw.c hw.asm
    equal "$(grep -c '^SKIP.*this CPU lacks avx512f' output)" 2
}

test_a_least_size_leaves_out_smaller_ones() {
    dot_in_c mine | sed 's/return s/return n < 4 ? 1 : s/' >hw.c
    exits 0 isalab check --load hw.c --as dot:i32 --min-n 4
    says "n from 4 to"
    exits 1 isalab check --load hw.c --as dot:i32 --min-n 3
    says "at n = 3"
}

test_a_cause_that_nothing_showed_is_not_known() {
    echo "void mine(long n, const int *a, const int *b) {}" >void.c
    exits 1 isalab check --load void.c --as dot:i32 --call 0
    never_says "counts on"
    dot_in_c mine | sed 's/s += /s ^= /' >xor.c
    exits 1 one_call xor.c
    says "likely cause: not known"
}

test_openmp_is_on_and_gets_the_cores() {
    printf '%s\n' 'int mine(long n, const int *a, const int *b) { unsigned s = 0;' '#pragma omp parallel for reduction(+ : s)' \
        'for (long i = 0; i < n; i++) s += (unsigned)a[i] * b[i];' 'return s; }' >right.c
    sed 's/reduction(+ : s)/firstprivate(s)/' right.c >wrong.c
    exits 1 one_call wrong.c
    OMP_WAIT_POLICY=passive exits 0 isalab run --load right.c --as dot:i32 --sizes 2^16 --runs 2 --out r
    equal "$(values_of r/samples.csv threads variant=mine status=ok)" "$(pick r/machine.csv value key=cores)"
    says "It uses OpenMP" r/variants.csv
}

test_streaming_stores_without_a_fence_get_a_warning() {
    printf '%s\n' 'global move' 'move: sub rdi, 1' 'jb .done' 'mov eax, [rsi + 4*rdi]' 'movnti [rdx + 4*rdi], eax' 'jmp move' '.done: ret' >bare.asm
    sed 's/^.done:/& sfence\n/' bare.asm >fenced.asm
    exits 0 isalab check --load bare.asm fenced.asm --as copy:i32 --call 9
    matches "^PASS copy i32 bare.asm: .*warning: non-temporal stores with no sfence"
    matches "^PASS copy i32 fenced.asm: [^;]*$"
}

test_each_compiler_and_set_of_flags_has_a_row() {
    dot_in_c mine | sed 's/return s/return s + OFF/' >hw.c
    exits 1 isalab run --load hw.c --as dot:i32 --cc cc --cflags '-O1 -DOFF=0' --cflags -DOFF=1 --sizes 100 --runs 1 --out r
    equal "$(pick r/samples.csv status 'variant=c' run=1)" ok
    says "FAIL dot i32 mine -DOFF=1:"
    matches "mine -O1 -DOFF=0,100,.*,ok," r/samples.csv
    says "built with cc -O1 -DOFF=0" r/variants.csv
    says "--cflags '-DOFF=1'" r/machine.csv
    exits 1 sh -c "$(printed reproduce)"
    says "returned 1, expected 0"
    exits 2 one_call hw.c --cc no-such-cc
    says "there is no such compiler"
}

test_loaded_code_writes_only_in_a_scratch_folder() {
    echo marks >results.csv && mkdir tmp
    { echo '#include <stdio.h>' && dot_in_c mine | sed "s|unsigned s = 0;|& FILE *f = fopen(\"results.csv\", \"w\"); if (!f) return 1; fclose(f); \
        fputs(\"noise\", stderr); if ((f = fopen(\"$PWD/results.csv\", \"w\"))) fclose(f);|"; } >hw.c
    needs_landlock
    TMPDIR=$PWD/tmp exits 0 isalab check --load hw.c --as dot:i32 --call 9 --csv
    never_says noise
    equal "$(cat results.csv)/$(ls tmp)" marks/
    exits 0 one_call hw.c --unconfined
    equal "$(cat results.csv)" ""
}

test_a_leak_costs_only_its_own_row() {
    needs_plain_build
    printf '%s\n' '#include <stdlib.h>' 'int mine(long n, const int *x, const int *b) {' \
        'int *volatile a = malloc(n > 2000000 ? 4 * n : 1); if (n > 2000000) for (long i = 0; i < n; i++) a[i] = x[i];' \
        'unsigned s = 0; for (long i = 0; i < n; i++) s += (unsigned)x[i] * b[i];' '/* free */ return s; }' >leaks.c
    sed 's|/\* free \*/|free(a);|' leaks.c >tidy.c
    (ulimit -v 600000 && exits 1 isalab run --load tidy.c leaks.c --as dot:i32 --sizes 2^22 --runs 40 --out r)
    equal "$(values_of r/samples.csv variant status=ok)/$(values_of r/samples.csv variant status=fail)" "avx2 c c_O0 tidy.c x86_64/leaks.c"
}
