# shellcheck shell=bash
# -D: a row for each value of a macro, and the refusal of flags that would do nothing.

AS=(--as dot:i32 --sizes 1000 --runs 2 --threads 1 --out r)

# unrolled: a dot product in C that is wrong only if BIAS is not 0. It defines its own macros, as students do.
unrolled() {
    cat <<'END'
#define STEP 3
#ifndef BIAS
#define BIAS 0
#endif
int hw(long n, const int *a, const int *b) {
    unsigned s = BIAS;
    for (long i = 0; i < n; i += STEP)
        for (long k = i; k < i + STEP && k < n; k++) s += (unsigned)a[k] * b[k];
    return s;
}
END
}

test_each_combination_is_a_row_and_is_ranked() {
    unrolled >clean.c
    as_windows_saves clean.c >hw.c
    exits 1 isalab run --load hw.c -D STEP=2,8 -DBIAS=0,1 "${AS[@]}"
    equal "$(pick r/variants.csv variant role=user | paste -sd/)" "hw STEP=2 BIAS=0/hw STEP=2 BIAS=1/hw STEP=8 BIAS=0/hw STEP=8 BIAS=1"
    equal "$(values_of r/summary.csv variant status=fail)" "hw STEP=2 BIAS=1 hw STEP=8 BIAS=1"
    exits 1 eval "$(printed reproduce)"
    says "returned 1, expected 0"
    exits 0 isalab report r
    matches '^\| (1|2|-) +\| hw STEP=8 BIAS=0 ' r/report.md
    says ranking r/report.md
}

test_assembly_takes_a_macro_and_a_file_without_it_has_one_row() {
    { echo 'PAD equ 1' && dot_in_asm padded 'times PAD nop'; } >padded.asm
    dot_in_asm plain >plain.asm
    exits 0 isalab list --load padded.asm plain.asm --as dot:i32 --abi win64 --define PAD=2,3
    equal "$(grep -o '[a-z]*\.asm\( PAD=.\)\? ' output | grep -v '^padded.asm $' | sort -u | xargs)" "padded.asm PAD=2 padded.asm PAD=3 plain.asm"
}

test_cuda_takes_a_macro() {
    needs_nvcc
    printf '%s\n' '#define SHIFT 0' '__global__ void mine(size_t n, const int *src, int *dst) {' \
        '    size_t i = blockIdx.x * blockDim.x + threadIdx.x;' '    if (i < n) dst[i] = src[i] >> SHIFT;' '}' >mine.cu
    exits 1 isalab check --load mine.cu --as copy:i32 -D SHIFT=0,1 --launch '(n + 63) / 64; 64' --call 100
    matches '^PASS .* mine SHIFT=0'
    matches '^FAIL .* mine SHIFT=1'
}

test_a_flag_that_would_do_nothing_is_refused() {
    refused() { exits 2 isalab list --as dot:i32 "${@:2}" && says "$1"; }
    unrolled >hw.c
    dot_in_asm plain 'times STEP nop' >hw.asm
    refused "no loaded source has a macro of that name" --load hw.c -D TILE=1,2
    refused "expected NAME=VALUE" --load hw.c -D 'STEP=1,,2'
    refused "expected NAME=VALUE" --load hw.c -D 'STEP=1 -O0'
    refused "is given twice" --load hw.c -D STEP=1 -D STEP=2
    refused "more than 64 combinations" --load hw.c -D "STEP=$(seq -s, 9)" -D "BIAS=$(seq -s, 9)"
    refused "--cflags is for C and C++, and no such file" --load hw.asm --cflags -O3
    refused "would not set STEP in hw.asm" --load hw.c hw.asm --cflags '-O2 -DSTEP=4'
    refused "--launch is for CUDA" --load hw.c --launch '1; 1'
    echo '#define STEP 3' >step.h
    sed -i '1s/.*/#include "step.h"/' hw.c
    refused "every value gives the same code" --load hw.c -D STEP=2,4
}
