// f32's accuracy from tensor cores that multiply in TF32, which keeps 11 of a float's 24 significant bits.
//
// Split each input in two: x = high + low, where high is x rounded to TF32 and low is the rest. Then
//
//     a b = a_low b_high + a_high b_low + a_high b_high
//
// but for a_low b_low, which is below 2^-22 of the product, and of either sign. That is three products, on
// units that are over seven times faster than the f32 units of an A100 or an H100.
//
// Tensor cores truncate as they add, so one long sum would drift towards zero. They are given only short
// sums, small terms first, and ordinary adds total those. The error is then about 1.3e-7 for short sums, and
// grows far more slowly than f32's. Sums of 8 or 16 terms in place of 32 gain little, and cost up to 30%.
#pragma once

#include <stdint.h>

// As bits, which is how the matrix instructions take them. They ignore the last 13.
struct Parts {
    uint32_t high, low;
};

// The parts are of x times this, so that even a subnormal has nothing in those 13 bits.
constexpr float SCALE = 0x1p13f, UNSCALE = 1 / (SCALE * SCALE);

// Adding a number to 2^13 times itself rounds off its last 13 bits. From 2^102 that overflows. A part is then
// infinite or NaN, as it is for an infinity or a NaN, and so is every sum that it enters.
__device__ inline Parts split(float x) {
    float high = __fmaf_rn(x, -SCALE * 0x1p13f, __fmul_rn(x, SCALE * (0x1p13f + 1)));
    return {__float_as_uint(high), __float_as_uint(__fmaf_rn(x, SCALE, -high))};
}

// A lane's share of an operand of a matrix instruction.
struct Fragment {
    uint32_t high[4], low[4];
};

__device__ inline Fragment split_four(const float (&values)[4]) {
    Fragment f;
    for (int i = 0; i < 4; i++) {
        Parts x = split(values[i]);
        f.high[i] = x.high;
        f.low[i] = x.low;
    }
    return f;
}

// Whether that is so in every lane of the warp. A first test takes two sums an instruction, but may overflow.
template <int COUNT>
__device__ bool are_finite(const float (&sums)[COUNT]) {
    float mixed[2] = {};
    for (int i = 0; i < COUNT; i += 2)
        mixed[i / 2 % 2] += sums[i] * sums[i + 1];
    if (__builtin_expect(__all_sync(~0u, isfinite(mixed[0] + mixed[1])), 1))
        return true;
    float zero = 0;
    for (float sum : sums)
        zero += 0 * sum;
    return __all_sync(~0u, zero == 0);
}

#if __CUDA_ARCH__ >= 800
// One instruction multiplies 16 by 8 of A with 8 by 8 of B, across a warp.
__device__ inline void mma(float (&sums)[4], const uint32_t (&a)[4], const uint32_t *b) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
        "{%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

// The short sums of 16 by 16 of A, in two fragments, times 16 by 8 of B.
__device__ inline void multiply_parts(const Fragment &first, const Fragment &second, const Fragment &b,
                                      float (&sums)[4]) {
    for (float &sum : sums)
        sum = 0;
    mma(sums, first.low, b.high);
    mma(sums, first.high, b.low);
    mma(sums, second.low, b.high + 2);
    mma(sums, second.high, b.low + 2);
    mma(sums, first.high, b.high);
    mma(sums, second.high, b.high + 2);
}
#endif
