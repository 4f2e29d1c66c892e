// A warp's sums in box_tiles.cuh, and the ways in which it adds to them from a pair of boxes.
#pragma once

#include "hopper.cuh"

constexpr int WARP_DEPTH = 32;

// They lie as the matrix instructions have them: of every 8 rows a lane has one, and of every 8 columns two
// neighbours. Each way first makes a short sum, and then adds that, which keeps the error of a long one
// small.
template <int ROWS, int COLUMNS>
struct WarpSums {
    static constexpr int OWN_ROWS = ROWS / 8, OWN_COLUMNS = COLUMNS / 4, SUMS = OWN_ROWS * OWN_COLUMNS;
    float sums[SUMS] = {};

    __device__ static int row(int i) {
        return threadIdx.x % 32 / 4 + i / OWN_COLUMNS * 8;
    }
    __device__ static int column(int i) {
        return threadIdx.x % 4 * 2 + (i % OWN_COLUMNS / 2 * 8 + i % 2);
    }

    template <typename BoxOfA, typename BoxOfB>
    __device__ void add_in_f32(BoxOfA a, BoxOfB b, int depth) {
        float short_sums[SUMS] = {};
#pragma unroll 2
        for (int at = 0; at < depth; at++)
#pragma unroll
            for (int i = 0; i < SUMS; i++)
                short_sums[i] += *a.at(row(i), at) * *b.at(column(i), at);
        for (int i = 0; i < SUMS; i++)
            sums[i] += short_sums[i];
    }

    // Undoes the split's scale.
    __device__ bool add_if_finite(const float (&short_sums)[SUMS]) {
        if (__builtin_expect(!are_finite(short_sums), 0))
            return false;
        for (int i = 0; i < SUMS; i++)
            sums[i] += UNSCALE * short_sums[i];
        return true;
    }

    // False, with nothing added, if the boxes hold what the split cannot take, such as an infinity.
    template <typename BoxOfA, typename BoxOfB>
    __device__ bool add_in_tf32([[maybe_unused]] BoxOfA a, [[maybe_unused]] BoxOfB b) {
#if __CUDA_ARCH__ >= 800
        float short_sums[SUMS];
#pragma unroll
        for (int at = 0; at < WARP_DEPTH; at += 16) {
            float of_a[ROWS / 8][4], of_b[COLUMNS / 8][4];
            a.from(threadIdx.x % 32 / 4, at + threadIdx.x % 4).read(of_a);
            b.from(threadIdx.x % 32 / 4, at + threadIdx.x % 4).read(of_b);
#pragma unroll
            for (int i = 0; i < ROWS / 8; i += 2) {
                const float *upper = of_a[i], *lower = of_a[i + 1];
                Fragment first = split_four({upper[0], lower[0], upper[1], lower[1]}),
                         second = split_four({upper[2], lower[2], upper[3], lower[3]});
#pragma unroll
                for (int j = 0; j < COLUMNS / 8; j++) {
                    float block[4];
                    multiply_parts(first, second, split_four(of_b[j]), block);
                    for (int e = 0; e < 4; e++) {
                        float &sum = short_sums[(i + e / 2) * OWN_COLUMNS + 2 * j + e % 2];
                        sum = at ? sum + block[e] : block[e];
                    }
                }
            }
        }
        return add_if_finite(short_sums);
#else
        return false;
#endif
    }

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    // The same by `wgmma`, which is twice as fast. Every thread of the block must call it: together they
    // split the box of B, once, into the panels from which that instruction reads.
    template <int THREADS, typename BoxOfA, typename BoxOfB>
    __device__ bool add_by_wgmma(BoxOfA a, BoxOfB b) {
        __shared__ __align__(1024) char panels[2][COLUMNS * ROW_BYTES];
        uint32_t high = shared_address(panels[0]), low = shared_address(panels[1]);
#pragma unroll
        for (int i = 0; i < COLUMNS * DEPTH / 4; i += THREADS) {
            int line = threadIdx.x % COLUMNS, chunk = (threadIdx.x + i) / COLUMNS;
            float4 x = b.four_at(line, 4 * chunk);
            Fragment f = split_four({x.x, x.y, x.z, x.w});
            store_chunk(high + chunk_at(line, chunk), f.high[0], f.high[1], f.high[2], f.high[3]);
            store_chunk(low + chunk_at(line, chunk), f.low[0], f.low[1], f.low[2], f.low[3]);
        }
        publish_stores();
        float x[2][2 * SLICES], sums_of_wgmma[SUMS], short_sums[SUMS];
        Fragment of_a[SLICES];
        a.from(threadIdx.x % 32 / 4, threadIdx.x % 4).read(x);
        for (int s = 0; s < SLICES; s++)
            of_a[s] = split_four({x[0][2 * s], x[1][2 * s], x[0][2 * s + 1], x[1][2 * s + 1]});
        __syncthreads(); // the panels are whole
        multiply_stage(of_a, high, low, sums_of_wgmma);
        for (int i = 0; i < SUMS; i++)
            short_sums[i / 2 % 2 * OWN_COLUMNS + i / 4 * 2 + i % 2] = sums_of_wgmma[i];
        return add_if_finite(short_sums);
    }
#endif
};
