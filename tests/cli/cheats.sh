# shellcheck shell=bash
# Kernels that are right on the timed data, or at the sweep's lengths, and wrong elsewhere.

# kernel TYPE BODY: writes k.c, a dot product in which `plain(n)` is the right answer for the first n elements.
kernel() {
    cat >k.c <<END
#include <stddef.h>
#include <stdint.h>
typedef $1 T;
#define plain(count) ({ T s = 0; for (size_t i = 0; i < (count); i++) s += a[i] * b[i]; s; })
T k(size_t n, const T *a, const T *b) { $2 }
END
}

timed_as() { isalab run --load k.c --as "$1" --sizes 2^21 --runs 4 --out "${2:-r}"; }

test_stopping_at_a_zero_fails() {
    kernel uint32_t 'size_t m = 0; while (m < n && a[m]) m++; return plain(m);'
    exits 1 isalab check --load k.c --as dot:i32
    says "a zero, a tie or a fraction"
}

test_a_narrow_range_fails() {
    kernel double 'for (size_t i = 0; i < n; i++) if (a[i] > 65504) return 0; return plain(n);'
    exits 1 isalab check --load k.c --as dot:f64
    says "it is right on values near 1"
}

test_a_path_for_long_arrays_needs_its_tail() {
    kernel uint32_t 'return plain(n < 1 << 21 ? n : n / 64 * 64);'
    exits 1 timed_as dot:i32
    says "FAIL k: in an untimed call at n = 2097215, on misaligned arrays"
    equal "$(values_of r/samples.csv status variant=k)" fail
    exits 1 sh -c "$(printed reproduce)"
}

test_a_path_for_long_arrays_needs_any_alignment() {
    kernel uint32_t 'if (n >= 1 << 21) b = (const T *)((uintptr_t)b & -16); return plain(n);'
    exits 1 timed_as dot:i32
}

test_a_path_for_long_arrays_needs_every_bit() {
    kernel uint32_t 'T t = 0; if (n < 1 << 21) return plain(n); while (n--) t += (T)(int16_t)a[n] * b[n]; return t;'
    exits 1 timed_as dot:i32
    kernel float 'T t = 0; if (n < 1 << 21) return plain(n); while (n--) t += (T)(int)(a[n] * 2048) / 2048 * b[n]; return t;'
    exits 1 timed_as dot:f32 s
    says "hold real values from -1 to 1 at a few places"
}

test_a_remembered_answer_fails() {
    kernel uint32_t 'static T last, key; static size_t size; static const T *at; T now = 0;
        for (size_t i = 0; i < 8 && n; i++) now = 31 * now + a[(n - 1) * i / 7] + 7 * b[(n - 1) * i / 7];
        if (n < 1 << 21 || n != size || a != at || now != key) last = plain(n);
        size = n, at = a, key = now; return last;'
    exits 1 timed_as dot:i32
    says "after its inputs had changed"
}

# Each is right whenever its outputs were cleared before the call, or it is the first after a change.
test_a_timed_call_must_do_the_whole_work() {
    echo 'void f(size_t n, const int *x, int *y) { while (n--) y[n] = x[n] * x[n]; }' >f.c
    cat >k.c <<'END'
#include <stddef.h>
static __attribute__((noinline)) void square(size_t n, const int *x, int *y) { while (n--) y[n] = x[n] * x[n]; }
void whole(size_t n, const int *x, int *y) { square(n, x, y); }
void twin(size_t n, const int *x, int *y) { square(n, x, y); }
void trusts(size_t n, const int *x, int *y) { square(n == 100000 && y[n - 1] == x[n - 1] * x[n - 1] ? n / 2 : n, x, y); }
void rests(size_t n, const int *x, int *y) { static int calls; square(n == 100000 && ++calls % 3 == 0 ? n / 2 : n, x, y); }
END
    exits 1 isalab run --reference f.c --load k.c --sizes 100000 --out r
    matches "FAIL trusts: y\[[0-9]+\] is .*, in a timed call"
    matches "FAIL rests: y\[[0-9]+\] "
    equal "$(values_of r/samples.csv variant status=ok)" "c c_O0 c_O3 twin whole"
}

test_a_sum_that_is_worked_out_in_only_some_calls_fails() {
    kernel uint32_t 'static T last; static int calls; if (n != 1 << 21 || calls++ % 2 == 0) last = plain(n); return last;'
    exits 1 timed_as dot:i32
    says "after its inputs had changed"
}

test_a_time_that_no_memory_could_deliver_has_no_speedup_or_rank() {
    echo 'void *memcpy(); void k(unsigned long n, const int *src, int *dst) { memcpy(dst, src, 4 * n); }' >lazy.c
    cp lazy.c honest.c
    exits 0 isalab run --load lazy.c honest.c --as copy:i32 --sizes 2^21 --runs 9 --out r
    calm r | awk -F, -v OFS=, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i } $at["variant"] == "lazy.c" { $at["seconds"] = 1e-8 } 1' >edited
    mv edited r/samples.csv
    exits 0 isalab report r
    matches '^\| lazy.c +\| +impossible \|' r/report.md
    matches '^\| - +\| lazy.c +\| impossible +\| - +\| its time is shorter' r/report.md
    equal "$(count_of r/speedup.csv speedup variant=lazy.c) $(count_of r/speedup.csv speedup variant=honest.c baseline=c)" "0 1"
}

test_dot_and_copy_take_i64() {
    kernel uint64_t 'return plain(n);'
    exits 0 timed_as dot:i64
    equal "$(values_of r/samples.csv variant status=ok)" "c c_O0 k"
    kernel uint64_t 'T t = 0; while (n--) t += (T)(int32_t)a[n] * b[n]; return t;'
    exits 1 isalab check --load k.c --as dot:i64
    exits 0 isalab check --workload copy --type i64 --variant c
}
