/* Kernels with one fault each, for the tests of check and run. */
#include <isalab/copy.h>
#include <isalab/dot.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* Longer than any length that check tries, so that only run meets it. */
enum { LARGE = 1 << 21 };

static float right(size_t n, const float *a, const float *b) {
    float sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

static float drops_tail(size_t n, const float *a, const float *b) {
    return right(n < 8 ? n : n / 8 * 8, a, b);
}
VARIANT(dot, f32, drops_tail, "", drops_tail);

static float gives_nan(size_t n, const float *a, const float *b) {
    return right(n, a, b) * NAN;
}
VARIANT(dot, f32, gives_nan, "", gives_nan);

static float reads_past(size_t n, const float *a, const float *b) {
    (void)((const volatile float *)a)[n];
    return right(n, a, b);
}
VARIANT(dot, f32, reads_past, "", reads_past);

static float reads_before(size_t n, const float *a, const float *b) {
    if (n >= 4)
        (void)((const volatile float *)b)[-1];
    return right(n, a, b);
}
VARIANT(dot, f32, reads_before, "", reads_before);

static float skips_first(size_t n, const float *a, const float *b) {
    return n < 3 ? right(n, a, b) : right(n - 1, a + 1, b + 1);
}
VARIANT(dot, f32, skips_first, "", skips_first);

static float one_lane(size_t n, const float *a, const float *b) {
    float sum = 0;
    for (size_t i = 0; i < n; i += n < 8 ? 1 : 4)
        sum += a[i] * b[i];
    return sum;
}
VARIANT(dot, f32, one_lane, "", one_lane);

/* Wrong for one alignment of one array, at one length. */
static float one_alignment(size_t n, const float *a, const float *b) {
    return n == 4097 && (uintptr_t)b % 64 == 52 ? 0 : right(n, a, b);
}
VARIANT(dot, f32, one_alignment, "", one_alignment);

/* Only its tile option leads check to this length. */
static float past_a_tile(size_t n, const float *a, const float *b) {
    return right(n == 2 * 700 + 1 ? n - 1 : n, a, b);
}
VARIANT(dot, f32, past_a_tile, "", past_a_tile, .tile = 700);

static int32_t multiplies_16_bits(size_t n, const int32_t *a, const int32_t *b) {
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += (uint32_t)((int16_t)a[i] * (int16_t)b[i]);
    return (int32_t)sum;
}
VARIANT(dot, i32, multiplies_16_bits, "", multiplies_16_bits);

static float keeps_its_sum(size_t n, const float *a, const float *b) {
    static float sum;
    return sum += right(n, a, b);
}
VARIANT(dot, f32, keeps_its_sum, "", keeps_its_sum);

static float exits(size_t n, const float *a, const float *b) {
    if (n == 7)
        _exit(0);
    return right(n, a, b);
}
VARIANT(dot, f32, exits, "", exits);

static float hangs(size_t n, const float *a, const float *b) {
    if (n == 5)
        pause();
    return right(n, a, b);
}
VARIANT(dot, f32, hangs, "", hangs);

static float late_wrong(size_t n, const float *a, const float *b) {
    return right(n < LARGE ? n : n - 1, a, b);
}
VARIANT(dot, f32, late_wrong, "", late_wrong);

static float late_crash(size_t n, const float *a, const float *b) {
    if (n >= LARGE)
        raise(SIGSEGV);
    return right(n, a, b);
}
VARIANT(dot, f32, late_crash, "", late_crash);

static float late_hang(size_t n, const float *a, const float *b) {
    if (n >= LARGE)
        pause();
    return right(n, a, b);
}
VARIANT(dot, f32, late_hang, "", late_hang);

static void writes_before(size_t n, const int32_t *src, int32_t *dst) {
    memcpy(dst, src, n * sizeof *dst);
    if (n >= 6)
        dst[-2] = 0;
}
VARIANT(copy, i32, writes_before, "", writes_before);

static void writes_past(size_t n, const int32_t *src, int32_t *dst) {
    memcpy(dst, src, n * sizeof *dst);
    if (n == 3)
        dst[n] = 0;
}
VARIANT(copy, i32, writes_past, "", writes_past);

static void writes_input(size_t n, const int32_t *src, int32_t *dst) {
    memcpy(dst, src, n * sizeof *dst);
    if (n == 2)
        memset(memchr(src, *(const unsigned char *)src, 1), 0, sizeof *src);
}
VARIANT(copy, i32, writes_input, "", writes_input);

/* Its first call at a large size is right, and leaves dst looking right for all the others. */
static void gets_lazy(size_t n, const int32_t *src, int32_t *dst) {
    static int large_calls;
    if (n < LARGE || large_calls++ == 0)
        memcpy(dst, src, n * sizeof *dst);
}
VARIANT(copy, i32, gets_lazy, "", gets_lazy);

/* Right, but for a CPU that does not exist; and right, with a description full of syntax. */
VARIANT(dot, f32, far_future, "avx9000", right);
VARIANT(dot, f32, odd_text, "", right, .about = "=1+1, \"a|b\" <i>*x*</i> `touch ran`");
