// The end of a strip's three TF32 products. The split turns an infinity, a NaN or a huge value into NaN, and
// so spoils every sum that it enters. Those sums are worked out again in f32. Testing for this after each
// stage would cost 5%, so it is done only here.
#pragma once

#include "tensor_tiles.cuh"

// One term of each of a strip's sums.
__device__ inline void add_terms(Strip &strip, const Product &p, const Tile &t, int depth,
                                 bool only_special) {
    const float *a = p.a.start + depth, *b = p.b.start + (depth * p.b.pitch + t.left + Strip::column(0));
#pragma unroll
    for (int i = 0; i < Strip::SUMS; i++) {
        float x = __ldg(&a[(t.top + Strip::row(i)) * p.a.pitch]), y = __ldg(&b[i / 4 * 8 + i % 2]);
        strip.sums[i] += only_special && isfinite(x * y) ? 0 : x * y;
    }
}

// The warp searches a line for infinities and NaN, and adds the terms at their depths.
__device__ inline void add_special_terms(Strip &strip, const Product &p, const Tile &t, Factor f, int line) {
    constexpr int AT_ONCE = 16;
    for (int first = t.k_first; first < t.k_end; first += 32 * AT_ONCE) {
        unsigned found = 0;
#pragma unroll
        for (int i = 0, depth = first + threadIdx.x % 32; i < AT_ONCE; i++, depth += 32)
            found |= (!isfinite(__ldg(f.at(line, min(depth, t.k_end - 1)))) & (depth < t.k_end)) << i;
        while (unsigned finders = __ballot_sync(~0u, found)) {
            unsigned lane = __ffs(finders) - 1;
            add_terms(strip, p, t, first + lane + 32 * (__shfl_sync(~0u, __ffs(found), lane) - 1), true);
            found &= lane == threadIdx.x % 32 ? found - 1 : found;
        }
    }
}

// A sum with an infinity or a NaN among its terms is decided by those terms alone. They spoil a whole row or
// column, which shows where to look. False if there are many such lines, or if some other sum is spoilt.
__device__ inline bool mend_special_sums(Strip &strip, const Product &p, const Tile &t) {
    constexpr int MOST_LINES = 8;
    auto are_spoilt = [&](int i, int j) -> unsigned {
        return !isfinite(strip.sums[i]) && !isfinite(strip.sums[j]);
    };
    // Bits 0 to 31 are for the columns of the first four lanes, and the next two for the rows of every
    // fourth.
    uint64_t suspects = 0;
    for (int j = 0; j < 32; j++)
        suspects |=
            threadIdx.x % 32 < 4 ? uint64_t{are_spoilt(j / 2 * 4 + j % 2, j / 2 * 4 + j % 2 + 2)} << j : 0;
    suspects |= threadIdx.x % 4 == 0 ? uint64_t{are_spoilt(0, 1) | are_spoilt(2, 3) << 1} << 32 : 0;

    Strip special;
    for (int lines = 0; unsigned finders = __ballot_sync(~0u, suspects != 0); lines++) {
        if (lines == MOST_LINES)
            return false;
        unsigned lane = __ffs(finders) - 1;
        int bit = __shfl_sync(~0u, __ffsll(suspects), lane) - 1;
        int line = bit < 32 ? t.left + Strip::column(bit / 2 * 4 + bit % 2) : t.top + Strip::row(bit % 2 * 2);
        add_special_terms(special, p, t, bit < 32 ? Factor{p.b} : Factor{p.a}, __shfl_sync(~0u, line, lane));
        suspects &= lane == threadIdx.x % 32 ? suspects - 1 : suspects;
    }
    bool is_mended = true;
    for (int i = 0; i < Strip::SUMS; i++) {
        is_mended &= isfinite(strip.sums[i]) || !isfinite(special.sums[i]);
        strip.sums[i] = isfinite(strip.sums[i]) ? strip.sums[i] : special.sums[i];
    }
    return __all_sync(~0u, is_mended);
}

// Also undoes the split's scale.
__device__ inline void finish_strip(Strip &strip, const Product &p, const Tile &t) {
    for (float &sum : strip.sums)
        sum *= UNSCALE;
    if (__builtin_expect(are_finite(strip.sums), 1) || mend_special_sums(strip, p, t))
        return;
    strip = {};
#pragma unroll 1
    for (int depth = t.k_first; depth < t.k_end; depth++)
        add_terms(strip, p, t, depth, false);
}
