# shellcheck shell=bash
# Matrix products: the pragma, their judge, their errors, and kernels that are slow.

check_product() { planted check --workload matmul "$@"; }

# square TYPE TERM [PRAGMA...]: writes square.c, a reference with one dimension whose sums start from START.
square() {
    printf '#pragma isalab %s\n' 'length(A, n * n)' 'length(B, n * n)' 'length(C, n * n)' "${@:3}" >square.c
    cat >>square.c <<END
void square($1 *A, $1 *B, $1 *C, int n) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            $1 sum = ${START:-0};
            for (int p = 0; p < n; p++)
                sum += $2;
            C[i * n + j] = sum;
        }
}
END
}
TERM_OF_A_PRODUCT='A[i * n + p] * B[p * n + j]'

is_refused() {
    exits 2 isalab list --reference square.c
    says "$1"
}

test_a_false_claim_is_refused() {
    square float 'A[i * n + p] * B[j * n + p]' 'product(C, A, B)'
    is_refused "says that C is A times B, all row-major; but at n = 14, C[0], in row 0 and column 0, is"
    square float "$TERM_OF_A_PRODUCT" 'product(A, B, C)'
    is_refused "name the output first"
    START='C[i * n + j]' square float "$TERM_OF_A_PRODUCT" 'product(C, A, B)'
    is_refused "depends on what C held before"
    square int "$TERM_OF_A_PRODUCT" 'product(C, A, B)'
    is_refused "not all float, or all double"
    square float "$TERM_OF_A_PRODUCT" 'product(C, A, A)'
    is_refused "expected three different arrays"
}

test_a_users_square_product_of_doubles() {
    square double "$TERM_OF_A_PRODUCT" 'product(C, A, B)'
    sed -e /pragma/d -e 's/double sum/float sum/' square.c >narrow.c
    exits 1 isalab check --reference square.c --load narrow.c --variant c --shape 70
    says "PASS square f64 c:"
    matches "FAIL square f64 square: at n = 70, C\[[0-9]+\], in row"
    exits 0 isalab check --reference square.c --variant c --call 300,special
}

test_a_reference_that_skips_zeros_gets_no_special_values() {
    square float "A[i * n + p] == 0 ? 0 : $TERM_OF_A_PRODUCT" 'product(C, A, B)'
    exits 0 isalab check --reference square.c --variant c --shape 40
    says "special values are left out"
}

test_one_wrong_element_is_named() {
    exits 1 check_product --variant 'wrong_one_*' --shape 400x777x20 --call 6216000
    local where='c\[103841\], in row 133 and column 500,'
    matches "wrong_one_nan: .* $where is nan, expected -?[0-9]+$"
    matches "wrong_one_unwritten: .* $where was never written; expected -?[0-9]+$"
    equal "$(sed -n "s/.*wrong_one_off: .* $where is \(.*\), expected \(.*\)/\1 \2/p" output | awk '{ print $1 - $2 }')" 1
    exits 1 check_product --variant 'wrong_one_*' --shape 400x777x20 --call 6216000,real
    equal "$(grep -c "^FAIL.* $where" output)" 3
}

test_right_kernels_pass_at_any_depth() {
    exits 0 check_product --variant right_backwards --shape 2x1x5000000
    exits 0 check_product --variant right_backwards,right_three_parts --shape 3x5x40000
    exits 0 check_product --variant right_backwards,right_three_parts --shape 65x67x69
    equal "$(grep -c ^PASS output)" 2
}

test_lost_precision_and_special_values_fail() {
    local name
    exits 1 check_product --variant 'wrong_tf32,wrong_two*,wrong_[fs]*,wrong_rounds*' --shape 65x67x69
    for name in tf32 two_parts; do
        matches "variant wrong_$name .*,real$"
    done
    for name in flushes short_subnormals splits_infinity rounds_up_the_largest; do
        matches "variant wrong_$name .*,special$"
    done
}

test_the_sweep_finds_tf32_on_large_shapes_alone() {
    exits 1 check_product --variant wrong_tf32_when_large --min-n 64
    matches "FAIL .* at m = 132, n = 136, k = 100, c\["
}

test_only_a_built_in_kernel_may_be_inexact() {
    exits 0 check_product --variant right_if_inexact --shape 65x67x69
    says "on exact data only"
    sed -e '/^VARIANT/{/right_if_inexact/!d}' "$ROOT/tests/planted/product_faults.c" >mine.c
    exits 1 isalab check --load mine.c --shape 65x67x69
    says "FAIL matmul f32 right_if_inexact"
}

# On the other two kinds of data, the peer's error is far the larger.
wide_error_ratio() {
    awk -v own="$(pick r/checks.csv error_wide variant=right_backwards | grep .)" \
        -v peer="$(pick r/checks.csv error_wide variant=right_three_parts | grep .)" 'BEGIN { printf "%.2f", own / peer }'
}

test_a_benchmark_has_errors_and_no_inexact_peer() {
    exits 0 planted run --bench --workload matmul --variant 'right_*' --min-n 256 --shape 40x50x300 --runs 2 --out r
    matches '^  matmul, f32 +right_backwards \(shape=40x50x300\) +right_three_parts '
    matches 'right_backwards .* tuned .* [1-9]\...e-07 +[1-9]\...e-07 +[1-9]\...e-0[78] +'"$(wide_error_ratio) "
    matches 'right_if_inexact .* inexact .* 2\...e-04 +[1-9]\...e-05 +[1-9]\...e-04 +- '
    equal "$(pick r/checks.csv error_wide variant=right_backwards | grep -c .)" 1
    exits 0 isalab report r
    says "Error against more precise arithmetic" r/report.md
    never_says "fastest is right_if_inexact" r/appendix.md
}

test_a_remembered_answer_fails_on_the_timed_data() {
    exits 1 planted run --workload matmul --variant wrong_remembers --min-n 256 --shape 400x777x20 --runs 2 --out r
    matches "FAIL wrong_remembers: .* expected -?[0-9]+\.[0-9]+: off by .* allowances, in a later call"
}

test_a_slow_kernel_skips_a_size_and_says_so() {
    exits 0 isalab run --workload matmul --variant c_O0 --min-n 256 --sizes 2^12,2^26 --runs 1 --out r
    matches "SKIP: c_O0 would take about .* a call; give --call-limit [0-9]+ to time it"
    equal "$(values_of r/samples.csv n status=ok) $(values_of r/samples.csv n status=skip)" "4096 67108864"
    exits 0 isalab check --workload matmul --variant c_O0 --shape 4000x4000x4000
    says "SKIP matmul f32 c_O0: it would take about"
}

test_scratch_goes_by_the_dimensions_of_each_chunk() {
    needs_stand_in
    exits 0 stand_in run --workload matmul --variant card_tuned --min-n 600 --shape 200000x5x3 --memory device,streamed --runs 1 --out r
    equal "$(values_of r/checks.csv scratch_bytes memory=device) $(values_of r/checks.csv scratch_bytes memory=streamed)" "2400000 2400000"
}

# The plain loop is followed at a smaller size than avx2, being slower.
test_kernels_are_explained_for_the_same_work() {
    needs_flag avx2
    exits 0 isalab explain --workload matmul --variant c_O0,c,avx2 --min-n 8 --sizes 2^12
    equal "$(grep -o 'an element here is one at [^.]*' output | uniq -c | awk '{ print $1 }')" 3
    PROFILES=1 exits 0 isalab run --workload matmul --variant c,avx2 --min-n 256 --sizes 2^14 --runs 2 --out r
    exits 0 isalab report r
    never_says "Cycles in L1" r/report.md
}
