# shellcheck shell=bash
# --reference: workloads that a C function defines.

EXAMPLES=$ROOT/docs/examples KERNELS=$ROOT/tests/references

# judged NAME: of that example's kernels, each right_* passes and each wrong_* fails.
judged() {
    exits 1 isalab check --reference "$EXAMPLES/$1.c" --load "$KERNELS/$1.c"
    equal "$(grep -c "^PASS $1 [a-z0-9]* right_" output)" "$(grep -c '^VARIANT.* right_' "$KERNELS/$1.c")"
    equal "$(grep -c "^FAIL $1 [a-z0-9]* wrong_" output)" "$(grep -c '^VARIANT.* wrong_' "$KERNELS/$1.c")"
}

# reference LINE...: writes f.c. refused TEXT LINE...: and that is no reference, for that reason.
reference() { printf '%s\n' "$@" >f.c; }
refused() {
    reference "${@:2}"
    exits 2 isalab list --reference f.c
    says "$1"
}

briefly() { isalab run --sizes 5000 --runs 2 --out r "$@"; }

test_axpy() {
    judged axpy
    says "wrong_writes_y: at n = 1, wrote to its input y"
    says "a zero, a tie or a fraction"
}

test_stencils() {
    judged stencil
    says "wrong_counts_x: at n = 1, y[0] was never written"
    judged smooth
    says "y[0] was written, but the reference leaves it alone"
}

test_pixels() {
    judged pixels
    matches "wrong_square: at h = [0-9]+, w = [0-9]+, out\[[0-9]+\] was never written"
    cp output all
    command=$(grep -m 1 'reproduce:.*wrong_square' all | sed 's/^ *reproduce: *//')
    exits 1 sh -c "$command"
    says "$(grep '^FAIL.*wrong_square' all)"
}

test_distance() { judged distance; }
test_maximum() { judged maximum; }
test_matvec() { judged matvec; }
test_histogram() { judged histogram; }

test_spmv() { judged spmv; }
test_merge() { judged merge; }
test_compact() { judged compact; }
test_length() { judged length; }
test_softmax() { judged softmax; }

test_dgemm() {
    judged dgemm
    says "wrong_past_one_block: at n = 513"
}

test_a_failure_names_the_field() {
    judged brighten
    matches 'wrong_green_wraps: .* out\[[0-9]+\]\.g is'
    judged fft
    matches 'wrong_direction: .* y\[1\]\.(re|im) is'
    judged extremes
    matches 'wrong_operands: .* result\.high is -?nan'
}

test_each_kind_of_example_is_timed_and_reported() {
    local name
    for name in spmv compact brighten length fft extremes sad16; do
        PROFILES=1 exits 0 isalab run --reference "$EXAMPLES/$name.c" --variant c --sizes 4096,5000 --runs 2 --out $name
        exits 0 isalab report $name
        matches '^\| c +\| +[0-9.]+ [^ ]*s ' $name/report.md
    done
}

test_a_fixed_size() {
    judged sad16
    says "at its fixed size"
    exits 1 sh -c "$(printed reproduce)"
}

# The compiler's own assembly shows where each convention returns a struct.
test_a_returned_struct_in_each_convention() {
    local fields abi
    for fields in 'float a, b;' 'short a; char b;' 'double a; int b;' 'long a; float b, c;' 'double a, b, c;'; do
        reference "typedef struct { $fields } pair;" 'pair f(int n, const signed char *x) { return (pair){n % 99, n ? x[n - 1] : 1}; }'
        for abi in sysv:sysv_abi win64:ms_abi; do
            sed "s/^pair f/__attribute__((${abi#*:})) &/" f.c | cc -O1 -S -x c - -o k.s
            exits 0 isalab check --reference f.c --load k.s --abi "${abi%:*}" --call 7
        done
    done
}

test_wide_integers() {
    judged sum
    judged dot64
    exits 0 briefly --reference "$EXAMPLES/sum.c"
    equal "$(values_of r/checks.csv result n=5000)" "$(values_of r/checks.csv expected n=5000)"
}

test_many_arguments_in_each_convention() {
    judged blend
    never_says "the tail"
    exits 0 isalab check --reference "$EXAMPLES/blend.c" --load "$KERNELS/blend.asm"
    exits 0 briefly --reference "$EXAMPLES/blend.c" --load "$KERNELS/blend_win64.asm" --abi win64 --threads all
    equal "$(values_of r/samples.csv variant status=ok)" "blend c c_O0 c_O3"
    exits 0 isalab check --reference "$EXAMPLES/blend.c" --load "$KERNELS/blend_win64.asm" --abi win64 --call 3
    says "xmm3 = q = "
    says "[rsp + 96] = mode = "
}

test_the_upper_half_of_an_int_is_garbage() {
    sed /movsxd/d "$KERNELS/axpy_win64.asm" >wide.asm
    exits 1 isalab check --reference "$EXAMPLES/axpy.c" --load wide.asm --abi win64
    says "n has 32 bits, and the upper half of rcx is garbage: use ecx"
    never_says "the loop does not stop"
    exits 1 briefly --reference "$EXAMPLES/axpy.c" --load wide.asm --abi win64 --lenient
    equal "$(pick r/samples.csv flags variant=axpy status=ok | grep -c lenient)" 3
    sed 's/dword \[/qword [/' "$KERNELS/blend.asm" >wide.asm
    exits 1 isalab check --reference "$EXAMPLES/blend.c" --load wide.asm
    says "it reads 8 bytes of an argument on the stack"
}

test_another_convention_or_order_is_found() {
    exits 1 isalab check --reference "$EXAMPLES/axpy.c" --load "$KERNELS/axpy_win64.asm"
    says "give --abi win64"
    echo 'void mine(double a, double *x, double *y, double *z, int n) { while (n--) z[n] = a * x[n] + y[n]; }' >last.c
    cc -O1 -S last.c
    exits 1 isalab check --reference "$EXAMPLES/axpy.c" --load last.s
    matches "give --args (a,x,y,z,n|x,y,z,n,a)"
    exits 0 isalab check --reference "$EXAMPLES/axpy.c" --load last.s --args a,x,y,z,n
}

test_gdb_stops_in_the_kernel() {
    needs gdb
    sed 's/addsd/subsd/' "$KERNELS/axpy_win64.asm" >hw.asm
    exits 1 isalab check --reference "$EXAMPLES/axpy.c" --load hw.asm --abi win64
    exits 0 sh -c "$(printed debug | sed 's/ --args/ -batch --args/')"
    matches "movsxd +rcx"
}

test_a_prototype_that_cannot_be_taken_is_refused() {
    refused "next" 'struct node { float x; struct node *next; };' 'void f(int n, struct node *p) { p->x = 1; }'
    refused "'float **rows', a pointer to pointers; keep the rows in one array" 'void f(int n, float **rows) {}'
    refused "a pointer to a function" 'void f(int n, float *x, float (*g)(float)) {}'
    refused "an array of void" 'void f(int n, void *x) {}'
    refused "must return void, a number or a struct" 'float *f(int n, float *x) { return x; }'
    refused "has no array" 'float f(float x) { return x; }'
    refused "which holds no float" '#pragma isalab special(x)' 'void f(int n, int *x) {}'
    refused "no array of characters" '#pragma isalab string(x)' 'void f(int n, float *x) {}'
    refused "missing" '#pragma isalab before(missing)' 'void f(int n, float *x) {}'
    refused "defines no function" 'void f(int n, float *x);'
    refused "has several functions (f, g); name one, as in FILE:g" 'void f(int n, int *x) {}' 'void g(int n, int *x) {}'
    refused "on line 1: there is no pragma 'lenght'" '#pragma isalab lenght(x, n)' 'void f(int n, int *x) {}'
    refused "f has no parameter 'y', but has n, x" '#pragma isalab length(y, n)' 'void f(int n, int *x) {}'
    refused "did not build: f.c:1" '#pragma isalab length(x, m)' 'void f(int n, int *x) {}'
    exits 2 isalab check --reference missing.c
    says "missing.c cannot be read"
}

test_a_reference_that_goes_wrong_is_refused() {
    refused "f.c:1:" 'void f(int n, float *x) { x[0] = ; }'
    refused "undefined symbol: g" 'float g(float);' 'void f(int n, float *x) { *x = g(*x); }'
    refused "crashed (Segmentation fault)" 'void f(int n, float *x) { *(volatile int *)0 = n; }'
    refused "Give its length with '#pragma isalab length(x, " 'void f(int n, float *x, float *y) { while (n--) y[n] = x[n + 2]; }'
    refused "#pragma isalab values(" 'void f(int n, int *x, int bins[256]) { while (n--) bins[x[n]]++; }'
    refused "gives another answer when it is called again" 'int f(int n, int *x) { static int calls; return calls++; }'
    refused "no answer to check" 'void f(int n, int *x) {}'
    refused "did not return in 5 s" 'void f(int n, int *x) { for (;;) {} }'
    reference 'int f(int n, int *x) { if (n == 4097) *(volatile int *)0 = 1; return n ? *x : 0; }'
    exits 2 isalab check --reference f.c --variant c
    says "the reference crashed (Segmentation fault, SIGSEGV) at n = 4097, in f.c:1"
    says "when x holds whole numbers"
    never_says FAIL
    reference 'int f(int n, int *x) { if (n == 1 << 21) *(volatile int *)0 = 1; return n ? *x : 0; }'
    exits 2 isalab run --reference f.c --variant c --sizes 64,2^21 --runs 2 --out r
    says "isalab: f i32 2^21: the reference crashed"
    equal "$(values_of r/samples.csv n status=ok)" 64
}

test_what_a_reference_has_no_answer_for_is_left_out_and_said() {
    reference 'float top(size_t n, const float *x) { float m = x[0]; while (n--) m = x[n] > m ? x[n] : m; return m; }'
    exits 0 briefly --reference f.c --threads 1,all
    says "n below 1 is left out"
    [ "$(pick r/machine.csv value key=cores)" = 1 ] || says "it cannot be shared among threads"
    reference '#include <math.h>' 'void f(int n, float *x, int *k, float *y) { while (n--) y[n] = sqrtf(x[n]) + 9 / k[n]; }'
    exits 0 isalab check --reference f.c --variant c
    says "x has no negative values"
    says "k has no zeros"
}

test_lengths_outputs_and_bytes_come_from_the_reference() {
    reference 'void mv(int m, int n, float *A, float *x, float *y, double *total) {' \
        '    for (int i = 0; i < m * n; i++) { y[i / n] += A[i] * x[i % n]; }' '    *total = m;' '}'
    exits 0 isalab run --reference f.c --shape 30x20 --runs 2 --out r
    equal "$(values_of r/samples.csv bytes)" $((4 * (600 + 20 + 2 * 30) + 8))
    equal "$(values_of r/samples.csv params)" shape=30x20
    exits 2 isalab run --reference f.c --shape 30 --out s
    says "takes the shape m x n"
}

test_an_output_may_be_written_only_on_some_data() {
    reference 'void f(int n, float *y, int *seen, float *high) {' \
        '    while (n--) { if (y[n] > 0) seen[n] = 1; if (y[n] > 1e5f) high[n] = y[n]; y[n] = -y[n]; }' '}'
    sed 's/if (y\[n\] > 1e5f)[^;]*;//' f.c >forgets.c
    exits 1 isalab run --reference f.c --load forgets.c --sizes 5000 --runs 6 --out r
    matches "FAIL f f32 f: .* high\[[0-9]+\] was never written"
    equal "$(values_of r/samples.csv variant status=ok)" "c c_O0 c_O3"
}

test_a_file_as_people_write_it_is_a_reference() {
    mkdir "my lab"
    reference '#include <stdio.h>' 'typedef float real;' '#define TAPS 3' 'extern void in_assembly(int);' \
        'static real twice(real v) { return 2 * v; } // (not, this) {' '#if 0' 'void old(struct x y) {' '#endif' \
        'void __attribute__((noinline)) dot(const int n,' '    real x[static n + TAPS], real *restrict y) {' \
        '    for (int i = 0; i < n; i++) y[i] = twice(x[i + TAPS]);' '}' \
        'int other(int n, int *x) { return n ? x[0] : 0; }' 'int main(void) { in_assembly(puts("}")); }'
    as_windows_saves f.c >"my lab/it's.c"
    exits 0 isalab run --reference "my lab/it's.c:dot" --sizes 5000 --runs 2 --out r
    equal "$(values_of r/variants.csv variant)" "c c_O0 c_O3"
    rm -r "my lab"
    exits 0 isalab report r
    says "The reference is void dot(const int n" r/report.md
    never_says "The sum of a" r/report.md
}

test_a_generic_reference_has_each_type() {
    reference '#pragma isalab types(i16, f64)' 'void scale(size_t n, T a, T *x) { while (n--) x[n] *= a; }'
    echo 'void mine(unsigned long n, double a, double *x) { while (n--) x[n] *= a; }' >mine.c
    exits 0 briefly --reference f.c --variant c
    equal "$(values_of r/samples.csv type)" "f64 i16"
    exits 0 isalab check --reference f.c --load mine.c
    says "PASS scale f64 mine"
    exits 1 isalab check --reference f.c --load mine.c --type i16
    says "it works on f64, not i16"
}

test_an_integer_that_comes_from_floats_may_differ_only_at_a_boundary() {
    reference '#include <math.h>' 'void gray(int n, const uint8_t *r, const uint8_t *g, uint8_t *y) {' \
        '    while (n--) y[n] = (uint8_t)lrintf(0.3f * r[n] + 0.59f * g[n]);' '}'
    sed 's/0.3f \* r\[n\] + 0.59f \* g\[n\]/(float)(0.3 * r[n] + 0.59 * g[n])/; 1i #include <stdint.h>' f.c >wider.c
    sed 's/lrintf//' wider.c >truncates.c
    grades --reference f.c --load wider.c truncates.c
    equal "$(pick grades.csv verdict path=wider.c) $(pick grades.csv verdict path=truncates.c)" "PASS FAIL"
}

test_a_tolerance_admits_an_estimate() {
    reference 'void third(int n, const float *x, float *y) { while (n--) y[n] = x[n] / 3; }'
    sed 's|/ 3|* 0.3333f|' f.c >estimate.c
    exits 1 isalab check --reference f.c --load estimate.c
    sed -i '1i #pragma isalab tolerance(2e-4)' f.c
    exits 0 isalab check --reference f.c --load estimate.c
}

test_stated_flops_give_rates_against_the_lower_roof() {
    reference '#pragma isalab flops(2 * n * n * n)' \
        'void product(int n, const double a[n][n], const double b[n][n], double c[n][n]) {' \
        '    for (int i = 0; i < n * n * n; i++) c[i / n / n][i % n] += a[i / n / n][i / n % n] * b[i / n % n][i % n];' '}'
    CEILINGS=1 exits 0 isalab run --reference f.c --variant c --sizes 2^12,2^26 --runs 2 --out r
    says "SKIP: the reference would take about"
    equal "$(values_of r/samples.csv flops status=ok) $(values_of r/checks.csv shape n=4096)" "$((2 * 64 * 64 * 64)) 64"
    exits 0 isalab report r
    says "of the peak of f64 arithmetic" r/appendix.md
    matches '^\| c +\|.*\| +arithmetic \|' r/appendix.md
    never_says "little arithmetic" r/appendix.md
}

test_resume_notices_a_changed_reference() {
    echo '#define FACTOR 2' >factor.h
    reference '#include "factor.h"' 'void f(int n, int *x) { while (n--) x[n] = FACTOR; }'
    exits 3 isalab run --reference f.c --sizes 64,128 --runs 2 --time-limit 0.001 --out r
    echo '#define FACTOR 3' >factor.h
    exits 2 isalab run --reference f.c --sizes 64,128 --runs 2 --resume --out r
    says "'reference' was"
}

test_new_says_where_each_argument_arrives() {
    exits 0 isalab new --reference "$EXAMPLES/axpy.c" mine --abi win64
    next=$(grep -m 1 ' check ' output)
    matches '^; +ecx +n ' axpy_mine.asm
    matches '^; +xmm1 +a ' axpy_mine.asm
    matches '^; +\[rsp \+ 40\] +z .* written' axpy_mine.asm
    says "To preserve: rbx, rbp, rsi, rdi, r12 to r15, xmm6 to xmm15" axpy_mine.asm
    exits 1 sh -c "$next"
    says "at n = 1, z[0] was never written"
    exits 0 isalab new --reference "$EXAMPLES/sum.c" mine --lang c
    sed -i 's/return 0;/return n ? x[n - 1] + sum_mine(n - 1, x) : 0;/' sum_mine.c
    exits 0 isalab check --reference "$EXAMPLES/sum.c" --load sum_mine.c --call 99,real
}

test_cuda_files_build_against_a_reference() {
    needs_nvcc
    exits 0 isalab new --reference "$EXAMPLES/sum.c" mine --lang cuda
    exits 0 isalab list --reference "$EXAMPLES/sum.c" --load sum_mine.cu
    matches '^sum +i32 +mine +cuda'
    exits 0 isalab list --reference "$EXAMPLES/axpy.c" --load "$KERNELS/axpy.cu"
    matches '^axpy +f64 +axpy +cuda'
    exits 0 isalab list --reference "$EXAMPLES/histogram.c" --load "$KERNELS/histogram.cu"
}

# A launcher in C, which the stand-in's runtime runs on the CPU.
test_a_launcher_gets_every_memory_mode() {
    needs_stand_in
    reference '#pragma isalab flops(2 * n)' \
        'double f(int n, float a, const uint8_t x[n + 2], const double w[1], float *y, int *z) {' \
        '    double total = 0;' '    while (n--) { total += y[n] += a * x[n + 2]; z[n] = (int)*w > x[n]; }' '    return total;' '}'
    { echo '#include <isalab/variant.h>' && sed 1d f.c; } >launcher.c
    cat >>launcher.c <<'END'
static int launch(int n, float a, uint8_t *x, double *w, float *y, int *z, double *total, isalab_gpu *gpu) {
    *total = f(n, a, x, w, y, z);
    return gpu->block != 256;
}
__attribute__((constructor)) static void announce(void) {
    static const isalab_variant v = {"f", "u8", "on_card", "", "cuda", (isalab_function *)launch, .source = ""};
    isalab_register(&v);
}
END
    exits 0 stand_in run --reference f.c --load launcher.c --sizes 2^22 --runs 2 --out r \
        --memory device,pageable,pinned,streamed,mapped
    equal "$(values_of r/samples.csv memory variant=on_card status=ok)" "device mapped pageable pinned streamed"
}

test_make_takes_a_reference_and_kernels() {
    copy_project
    cp "$EXAMPLES/axpy.c" "$KERNELS/axpy_win64.asm" .
    exits 0 make quick REFERENCE=axpy.c LOAD='axpy_*.asm' ABI=win64 SIZES=2^12,2^20
    matches '^\| axpy +\| +[0-9.]+ [^ ]*s ' report.md
    matches '^\| c_O3 +\| +[0-9.]+ [^ ]*s ' report.md
    is_picture plots/axpy-f64-table-debug.png
}
