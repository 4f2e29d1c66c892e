# shellcheck shell=bash
# Causes that an experiment shows, each from one edit of a right kernel.

AXPY=$ROOT/docs/examples/axpy.c

# edited SCRIPT: the Win64 axpy fails after that sed script.
edited() {
    sed "$1" "$ROOT/tests/references/axpy_win64.asm" >hw.asm
    exits 1 isalab check --reference "$AXPY" --load hw.asm --abi win64
}

test_a_kernel_that_writes_nothing() {
    edited '/movsd   \[rdx/d'
    says "likely cause: it writes nothing"
    never_says "multiple of"
}

test_an_argument_is_looked_for_at_the_wrong_place_on_the_stack() {
    edited 's/rsp + 40/rsp + 8/'
    says "it looks for its arguments on the stack 32 bytes too low: on entry, z is at [rsp + 40]"
}

test_an_instruction_has_the_wrong_precision() {
    edited 's/mulsd/mulss/'
    says "mulss, in hw.asm:12, works on floats, and the data is doubles: the call is right with mulsd"
}

test_a_wrong_operation_is_not_blamed_on_precision() {
    edited 's/mulsd/divss/'
    says "likely cause: not known"
}

test_an_answer_that_varies_is_not_blamed_on_a_variable() {
    echo 'int f(int n, const int *x) { int s = 0; while (n--) s ^= x[n]; return s; }' >f.c
    sed 's/return s/return s + ((__builtin_ia32_rdtsc() * 0x9E3779B97F4A7C15 >> 40) % 3 == 0)/' f.c >varies.c
    exits 1 isalab check --reference f.c --load varies.c
    says "the answer varies"
    never_says "never reset"
    sed 's/int s/static int s/' f.c >keeps.c
    exits 1 isalab check --reference f.c --load keeps.c
    says "is never reset"
    never_says "the answer varies"
}

test_a_loaded_kernel_has_no_version() {
    exits 0 isalab run --reference "$AXPY" --load "$ROOT/tests/references/axpy_win64.asm" --abi win64 --sizes 5000 --runs 2 --out r
    exits 0 isalab report r
    says "| axpy " r/appendix.md
    ! grep -r "Version:\|could not be confined" r || fail "the kernel has a version"
}

# With its arguments swapped it may find no element, and return a 0 that is right for some data.
test_an_answer_that_is_right_by_accident_shows_no_other_order() {
    cat >first.c <<'C'
int first_largest(const float *v, int len) {
    int best = 0;
    for (int i = 1; i < len; i++)
        if (v[i] > v[best])
            best = i;
    return best;
}
C
    sed 's/first_largest/last_largest/; s/\] > v/] >= v/' first.c >last.c
    for seed in 1 2 3 4 5 6; do
        exits 1 isalab check --reference first.c --load last.c --seed $seed
        says "returned "
        never_says "--args len,v"
    done
}
