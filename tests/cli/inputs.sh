# shellcheck shell=bash
# The data of a check: wrong kernels that most data would pass, and what the instructor is told of it.

# caught REFERENCE EDIT: k.c, the reference after that sed script, fails on seeds 1 to 3, and again in the call it names.
caught() {
    printf '%s\n' '#include <math.h>' '#include <stddef.h>' '#include <stdint.h>' "$1" >ref.c
    sed "$2" ref.c >k.c
    equal "$("$BUILD/survivors" check --reference ref.c --load k.c)" ""
    exits 1 isalab check --reference ref.c --load k.c
    matches '^FAIL f .* expected '
    cp output all
    exits 1 sh -c "$(printed reproduce)"
    says "$(grep -m 1 '^    data:' all)"
    mv all output
}

reviewed() {
    printf '%s\n' "$@" >ref.c
    exits 0 isalab check --reference ref.c --variant c
}

test_a_minimum_needs_every_element() {
    local minimum='int f(int n, const short *x) { int m = 32767; for (int i = 0; i < n; i++) if (x[i] < m) m = x[i]; return m; }'
    caught "$minimum" 's/i < n/i < (n < 16 ? n : n \& -16)/'
    caught "$minimum" 's/if (/&(n < 50000 || i % 32 != 21) \&\& /'
    caught "$minimum" 's/32767/n ? 32766 : 32767/'
}

test_a_comparison_reads_to_the_end() {
    caught 'int f(size_t n, const int *a, const int *b) { for (size_t i = 0; i < n; i++) if (a[i] != b[i]) return 0; return 1; }' \
        's/i < n/& \&\& i < 64/'
    matches 'data: .* holds? only .*, but [ab]\[6[4-9]\] is'
}

test_the_references_constants_are_drawn() {
    caught 'enum { LIMIT = 1 << 13 }; int f(int n, const int *x) { int c = 0; while (n--) c += x[n] > LIMIT + 5; return c; }' 's/> L/>= L/'
    caught 'void f(int n, const float *x, float *y) { while (n--) y[n] = x[n] < 37.25f ? x[n] / 3 : 0; }' 's/ < / <= /'
    caught 'int f(int n, const double *x, double key) { int c = 0; while (n--) c += x[n] <= key; return c; }' 's/<=/</'
}

test_each_scale_is_drawn() {
    caught 'void f(int n, const float *x, float *y) { while (n--) y[n] = fminf(fmaxf(x[n], 0), 20); }' 's/20)/x[n] > 900 ? 20 : 1e9f)/'
    caught 'void f(int n, const double *x, double *y) { while (n--) y[n] = exp(x[n]); }' 's/= exp/= x[n] < -30 ? 0 : exp/'
    caught 'long f(int n, const uint8_t *x) { long s = 0; while (n--) s += x[n]; return s; }' \
        's/while.*;  *return/uint16_t part = 0; while (n--) { part += x[n]; if (n % 300 == 0) s += part, part = 0; } return/'
}

test_rounding_that_is_the_work_gets_no_allowance() {
    caught 'void f(int n, const double *x, double *y) { while (n--) y[n] = nearbyint(x[n]); }' 's/nearbyint/round/'
}

test_a_float_is_wrong_by_so_many_allowances() {
    caught 'float f(int n, const float *x) { double s = 0; while (n--) s += x[n]; return s; }' 's/double/float/'
    matches 'off by [0-9.]+ allowances'
    matches 'would pass with a tolerance of|isalab tolerance'
    caught 'void f(int n, const float *x, float *y) { while (n--) y[n] = x[n] / 7; }' 's|/ 7|* 0.14286f|'
    says "#pragma isalab tolerance("
    sed -i "1i $(grep -o '#pragma isalab tolerance([^)]*)' output | head -n 1)" ref.c
    exits 0 isalab check --reference ref.c --load k.c
}

test_a_run_draws_at_each_size() {
    echo 'int f(int n, const int *x) { int m = 0; while (n--) m = x[n] > m ? x[n] : m; return m; }' >ref.c
    sed 's/while/n -= n > 2000000; &/' ref.c >k.c
    exits 1 isalab run --reference ref.c --load k.c --sizes 2^21 --runs 2 --out r
    matches 'FAIL f: in an untimed call at n = 2097215, .* where x holds only 0, but x\[2097214\] is'
    exits 1 sh -c "$(printed reproduce)"
}

test_check_alone_prints_what_was_inferred() {
    reviewed 'void f(int m, int n, const int *a, const int *x, int *y) { for (int i = 0; i < m * n; i++) y[i / n] += a[i] * x[i % n]; }'
    matches '^  a +an input: m \* n elements \(inferred\) of int'
    matches '^  x +an input: n elements \(inferred\)'
    matches '^  y +read and written: m elements'
    matches '^  integers .* 2\^32 dropped, since the reference overflows'
    never_says warning
}

test_a_weak_check_is_warned_of() {
    reviewed 'void f(int n, const unsigned *x, const int *unused, int *y) {' '    while (n--)' '        if (x[n] * x[n] == 1369000000 + x[n])' \
        '            y[n] = 5;' '        else' '            y[n] = x[n];' '}'
    says "warning: unused never changed the answer"
    matches "warning: no input took the branch at ref.c:4,"
    reviewed 'int f(int n, const int *x, int key) { while (n--) if (x[n] == key) break; return n; }'
    says "warning: key is taken for a dimension"
}

test_before_mends_an_allowance_that_swamps_the_answer() {
    local grows='void f(int n, const double a[n][n], double x[n]) { for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) x[i] += a[i][j] / a[i][i] * x[j]; }'
    reviewed "$grows"
    says "the allowance is larger than most of x"
    reviewed '#pragma isalab before(shrink)' "$grows" \
        'void shrink(int n, double a[n][n], double *x) { for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) a[i][j] = a[i][i] / (n + j); }'
    never_says warning
    echo "${grows% \}} if (n > 300) x[0] = 0; }" >k.c
    exits 1 isalab check --reference ref.c --load k.c
    matches "x\[0\] is 0, expected"
}

test_an_early_exit_is_timed_to_the_end_or_has_no_bandwidth() {
    echo 'int f(size_t n, const float *x) { for (size_t i = 1; i < n; i++) if (x[i] < x[i - 1]) return 0; return 1; }' >ref.c
    exits 0 isalab run --reference ref.c --variant c --sizes 2^18 --runs 2 --out r
    equal "$(values_of r/checks.csv result n=262144) $(values_of r/samples.csv bytes)" "1 1048576"
    echo 'int f(size_t n, const int x[n]) { return n ? x[n / 2] : 0; }' >ref.c
    CEILINGS=1 exits 0 isalab run --reference ref.c --variant c --sizes 2^12,2^22 --runs 2 --out s
    says "its rows have no GB/s"
    exits 0 isalab report s
    equal "$(values_of s/summary.csv gb_per_s)" ""
    ! grep -E '[0-9] GB/s|\bnan\b' s/report.md s/appendix.md | grep -v 'peak\|ceiling' || fail "a rate was printed"
    [ ! -e s/plots/f-i32-bandwidth.png ] || fail "a bandwidth was drawn"
}
