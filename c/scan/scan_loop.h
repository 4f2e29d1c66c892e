/* The plain C scan, which is also the specification of every other variant. scan_O0.c, scan_O2.c and
 * scan_O3.c compile this same text; the Makefile picks each one's optimisation level from its name. */
#include <isalab/scan.h>

static int32_t scan_i32(size_t n, const int32_t *src, int32_t *dst, int exclusive, const int32_t *next,
                        int32_t carry) {
    (void)next;
    uint32_t sum = (uint32_t)carry; /* unsigned arithmetic wraps; signed overflow would be undefined */
    if (exclusive)
        for (size_t i = 0; i < n; i++) {
            uint32_t element = (uint32_t)src[i]; /* read first: dst may be src */
            dst[i] = (int32_t)sum;
            sum += element;
        }
    else
        for (size_t i = 0; i < n; i++) {
            sum += (uint32_t)src[i];
            dst[i] = (int32_t)sum;
        }
    return (int32_t)sum;
}

static float scan_f32(size_t n, const float *src, float *dst, int exclusive, const float *next, float carry) {
    (void)next;
    float sum = carry;
    if (exclusive)
        for (size_t i = 0; i < n; i++) {
            float element = src[i];
            dst[i] = sum;
            sum += element;
        }
    else
        for (size_t i = 0; i < n; i++) {
            sum += src[i];
            dst[i] = sum;
        }
    return sum;
}
