/* Scans with one fault each. */
#include <isalab/scan.h>

static float right(size_t n, const float *src, float *dst, int exclusive, float sum) {
    for (size_t i = 0; i < n; i++) {
        float before = sum;
        sum += src[i];
        dst[i] = exclusive ? before : sum;
    }
    return sum;
}

#define FAULTY(name, result)                                                                                 \
    static float name(size_t n, const float *src, float *dst, int exclusive, const float *next,              \
                      float carry) {                                                                         \
        (void)exclusive, (void)next;                                                                         \
        return result;                                                                                       \
    }                                                                                                        \
    VARIANT(scan, f32, name, "", name)

FAULTY(scan_ignores_carry, carry + right(n, src, dst, exclusive, 0));
FAULTY(scan_always_inclusive, right(n, src, dst, 0, carry));
FAULTY(scan_returns_own_sum, right(n, src, dst, exclusive, carry) - carry);
FAULTY(scan_hint_drops_tail, right(next ? n / 4 * 4 : n, src, dst, exclusive, carry));
FAULTY(scan_restarts_late, n > 1 << 21 ? right(n / 2, src, dst, exclusive, carry) +
                                             right(n - n / 2, src + n / 2, dst + n / 2, exclusive, 0)
                                       : right(n, src, dst, exclusive, carry));

static float scan_writes_first(size_t n, const float *src, float *dst, int exclusive, const float *next,
                               float carry) {
    (void)next;
    for (size_t i = 0; i < n; i++) {
        dst[i] = exclusive ? carry : carry + src[i];
        carry = exclusive ? carry + src[i] : dst[i];
    }
    return carry;
}
VARIANT(scan, f32, scan_writes_first, "", scan_writes_first);
