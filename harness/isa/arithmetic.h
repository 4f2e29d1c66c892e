/* Defines a function that does f32 multiply-adds on vectors of a width as fast as a core can, and returns how
 * many operations that was. Twelve sums are enough to keep every unit busy, and fit in the registers. */
#pragma once

#define DEFINE_ARITHMETIC(name, width)                                                                       \
    static double name(void) {                                                                               \
        enum { SUMS = 12, STEPS = 1 << 20 };                                                                 \
        typedef float vector __attribute__((vector_size(width)));                                            \
        static volatile float half = 0.5f, sink;                                                             \
        vector sums[SUMS], factor = (vector){0} + half;                                                      \
        _Pragma("GCC unroll 12") for (int i = 0; i < SUMS; i++) sums[i] = factor + (float)i;                 \
        for (int step = 0; step < STEPS; step++)                                                             \
            _Pragma("GCC unroll 12") for (int i = 0; i < SUMS; i++) sums[i] = sums[i] * factor + factor;     \
        _Pragma("GCC unroll 11") for (int i = 1; i < SUMS; i++) sums[0] += sums[i];                          \
        for (int lane = 0; lane < (width) / 4; lane++)                                                       \
            sink = sink + sums[0][lane];                                                                     \
        return 2.0 * (SUMS * STEPS) * (width) / 4;                                                           \
    }
