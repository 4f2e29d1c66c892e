// cuda_tuned's kernel for a large C of short sums, whose time goes to writing C.
//
// A lane has every 32nd column of its warp's rows, so the warp stores whole runs straight from its registers,
// at any alignment. Blocks are small, so that a multiprocessor always has some that are storing.
#pragma once

#include "box.cuh"
#include "grid.cuh"

constexpr int SHALLOW_WARPS = 4, SHALLOW_DEPTH = 32;

// The lanes go along k for A and along n for B, which is coalesced unless a factor is transposed. Lines past
// the edge get zeros, as do depths past the end, up to a multiple of 4.
template <int ROWS, int COLUMNS>
struct alignas(16) ShallowBoxes {
    float a[ROWS][SHALLOW_DEPTH], b[SHALLOW_DEPTH][COLUMNS];

    __device__ void fill(const Product &p, int top, int left, int k_first, int depth) {
        constexpr int THREADS = 32 * SHALLOW_WARPS;
        int width_bits = 32 - __clz((depth - 1) | 3), at = threadIdx.x % (1 << width_bits);
        const float *from = p.a.at(top, k_first + at);
        ptrdiff_t step = p.a.at(1, 0) - p.a.start;
#pragma unroll 2
        for (int row = threadIdx.x >> width_bits; row < ROWS; row += THREADS >> width_bits)
            start_copy<1>(&a[row][at], from + row * step, at < depth && row < p.m - top);

        int column = threadIdx.x % COLUMNS;
        at = threadIdx.x / COLUMNS;
        from = p.b.at(left + column, k_first + at);
        step = p.b.at(0, THREADS / COLUMNS) - p.b.start;
#pragma unroll 4
        for (; at <= ((depth - 1) | 3); at += THREADS / COLUMNS, from += step)
            start_copy<1>(&b[at][column], from, at < depth && column < p.n - left);
        end_group_of_copies();
        await_copies_but<0>();
    }
};

// A lane has ROWS by COLUMNS sums.
template <int ROWS, int COLUMNS>
static __global__ void __launch_bounds__(32 * SHALLOW_WARPS, 6)
    matmul_shallow(Product p, unsigned tiles_across) {
    __shared__ ShallowBoxes<SHALLOW_WARPS * ROWS, 32 * COLUMNS> boxes;
    if (!p.condition.holds())
        return;
    int top = blockIdx.x / tiles_across * SHALLOW_WARPS * ROWS,
        left = blockIdx.x % tiles_across * 32 * COLUMNS;
    int row = threadIdx.x / 32 * ROWS, lane = threadIdx.x % 32;
    float sums[ROWS][COLUMNS] = {};
    for (int k_first = 0; k_first < p.k; k_first += SHALLOW_DEPTH) {
        int depth = min(SHALLOW_DEPTH, p.k - k_first);
        if (k_first > 0)
            __syncthreads(); // all have finished with the last boxes
        boxes.fill(p, top, left, k_first, depth);
        __syncthreads(); // these are whole
#pragma unroll 1
        for (int at = 0; at < depth; at += 4)
#pragma unroll
            for (int i = 0; i < ROWS; i++) {
                float4 a = *reinterpret_cast<float4 *>(&boxes.a[row + i][at]);
                for (int j = 0; j < COLUMNS; j++) {
                    auto b = [&](int deeper) { return boxes.b[at + deeper][32 * j + lane]; };
                    sums[i][j] =
                        fmaf(a.w, b(3), fmaf(a.z, b(2), fmaf(a.y, b(1), fmaf(a.x, b(0), sums[i][j]))));
                }
            }
    }

    store_sums<1>(sums, p.c, p.c.at(top + row, left + lane), p.m - top - row, p.n - left - lane);
}

// One of those kernels, as the host sees it.
struct ShallowKernel {
    void (*function)(Product, unsigned);
    unsigned rows, columns;

    template <int ROWS, int COLUMNS>
    static ShallowKernel of() {
        return {matmul_shallow<ROWS, COLUMNS>, SHALLOW_WARPS * ROWS, 32 * COLUMNS};
    }

    unsigned blocks(const Product &p) const {
        return blocks_for(p.m, rows) * blocks_for(p.n, columns);
    }

    void queue(const Product &p, Queue &queue) const {
        queue.launch(function, {blocks(p), 32 * SHALLOW_WARPS}, p, blocks_for(p.n, columns));
    }
};
