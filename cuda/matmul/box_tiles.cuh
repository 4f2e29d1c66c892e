// cuda_tuned's kernel for small and thin products, and for any that no other takes.
//
// A thin product is bound by memory, and a small one by latency. So tiles come in several shapes, several
// boxes are on their way at once, and k is shared out among a block's warps, and then among blocks, until the
// GPU is full. A tile is never wider than it is high: a wide product is taken as its transpose.
#pragma once

#include "add_parts.cuh"
#include "box.cuh"
#include "box_sums.cuh"

// The block's warps make a grid of so many DOWN and DEEP. Each has all of the tile's columns.
template <int ROWS_, int COLUMNS_, int DOWN_, int DEEP_, int STAGES_, int RESIDENT_>
struct BoxTile {
    static constexpr int ROWS = ROWS_, COLUMNS = COLUMNS_, DOWN = DOWN_, DEEP = DEEP_, STAGES = STAGES_,
                         RESIDENT = RESIDENT_;
    static constexpr bool SUITS_WGMMA = ROWS == 16 * DOWN && DOWN % 4 == 0 && DEEP == 1 && COLUMNS >= 32;
    static constexpr int DEPTH = DEEP * WARP_DEPTH, THREADS = 32 * DOWN * DEEP;
    using Long = Box<ROWS, DEPTH, THREADS>;
    using Short = Box<COLUMNS, DEPTH, THREADS>;
    static constexpr int STAGE_FLOATS = Long::FLOATS + Short::FLOATS;
    // At the end, each layer of warps leaves its sums in shared memory, the same way up as C is.
    static constexpr int UPRIGHT_PITCH = COLUMNS + 8, TURNED_PITCH = ROWS + 4,
                         LAYER_FLOATS = ROWS * UPRIGHT_PITCH;
};

// Adds up the layers, and stores the tile, with a warp along a row of C.
template <typename T, int ROWS, int COLUMNS, int PITCH>
__device__ void store_layers(const float *layers, Result c, int top, int left, int m, int n) {
    Sharing<ROWS, COLUMNS, T::THREADS> own;
    static_assert(own.ACROSS == COLUMNS);
    constexpr int COUNT = (ROWS - 1) / own.DOWN + 1;
    int row = top + own.row, column = left + own.column;
    float sums[COUNT][1] = {};
    layers += own.row * PITCH + own.column;
#pragma unroll
    for (int i = 0; i < COUNT; i++)
        for (int layer = 0; layer < T::DEEP && own.has_any(); layer++)
            sums[i][0] += layers[layer * T::LAYER_FLOATS + i * own.DOWN * PITCH];
    store_sums<own.DOWN>(sums, c, c.at(row, column), own.has_any() ? m - row : 0, n - column);
}

template <typename T, typename Sums>
__device__ bool add_on_tensor_cores(Sums &own, typename T::Long a, typename T::Short b) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    if constexpr (T::SUITS_WGMMA)
        return own.template add_by_wgmma<T::THREADS>(a, b);
    else
#endif
        return own.add_in_tf32(a, b);
}

struct BoxWork {
    Factor long_side, short_side;
    bool is_turned; // the long side is B
    bool uses_tf32;
    unsigned tiles_across;
    int part_depth;
};

// A block has one tile, blockIdx.x, and one part of k, blockIdx.y.
template <typename T>
static __global__ void __launch_bounds__(T::THREADS, T::RESIDENT) matmul_boxes(Product p, BoxWork w) {
#if __CUDA_ARCH__ >= 800
    constexpr int STAGES = T::STAGES;
#else
    constexpr int STAGES = 2;
#endif
    extern __shared__ __align__(16) float room[];
    if (!p.condition.holds())
        return;
    int top = blockIdx.x / w.tiles_across * T::ROWS, left = blockIdx.x % w.tiles_across * T::COLUMNS;
    int k_first = blockIdx.y * w.part_depth, depth = min(w.part_depth, p.k - k_first);
    int warp = threadIdx.x / 32, layer = warp / T::DOWN, row = warp % T::DOWN * (T::ROWS / T::DOWN);
    bool has_work = T::SUITS_WGMMA || (row < w.long_side.lines - top && left < w.short_side.lines);
    WarpSums<T::ROWS / T::DOWN, T::COLUMNS> own;

    // The first turns only start copies.
    for (int step = 1 - STAGES, steps = (depth + T::DEPTH - 1) / T::DEPTH; step < steps; step++) {
        if (step >= 0) {
            await_copies_but<STAGES - 2>();
            __syncthreads(); // this step's boxes are whole, and none still reads those that are filled next
        }
        if (int ahead = step + STAGES - 1; ahead < steps) {
            float *to = room + ahead % STAGES * T::STAGE_FLOATS;
            int at = k_first + ahead * T::DEPTH;
            T::Long::start_filling(to, w.long_side, top, at, k_first + depth);
            T::Short::start_filling(to + T::Long::FLOATS, w.short_side, left, at, k_first + depth);
        }
        end_group_of_copies();
        if (int own_depth = depth - step * T::DEPTH - layer * WARP_DEPTH;
            step >= 0 && has_work && own_depth > 0) {
            const float *stage = room + step % STAGES * T::STAGE_FLOATS;
            auto a = typename T::Long{stage, w.long_side.is_along_k}.from(row, layer * WARP_DEPTH);
            auto b = typename T::Short{stage + T::Long::FLOATS, w.short_side.is_along_k}.from(
                0, layer * WARP_DEPTH);
            if (!w.uses_tf32 || !add_on_tensor_cores<T>(own, a, b))
                own.add_in_f32(a, b, min(own_depth, WARP_DEPTH));
        }
    }

    __syncthreads(); // none still reads the boxes that the sums overwrite
    float *sums = room + layer * T::LAYER_FLOATS;
    if (w.is_turned)
        for (int i = 0; i < own.SUMS; i++)
            sums[own.column(i) * T::TURNED_PITCH + row + own.row(i)] = own.sums[i];
    else
        for (int i = 0; i < own.SUMS; i++)
            sums[(row + own.row(i)) * T::UPRIGHT_PITCH + own.column(i)] = own.sums[i];
    __syncthreads(); // every layer is whole
    if (w.is_turned)
        store_layers<T, T::COLUMNS, T::ROWS, T::TURNED_PITCH>(room, p.part_of_c(blockIdx.y), left, top, p.m,
                                                              p.n);
    else
        store_layers<T, T::ROWS, T::COLUMNS, T::UPRIGHT_PITCH>(room, p.part_of_c(blockIdx.y), top, left, p.m,
                                                               p.n);
}

// One of those kernels, as the host sees it.
struct BoxKernel {
    void (*function)(Product, BoxWork);
    unsigned rows, columns, depth, threads, stages, stage_floats, sum_floats;

    template <typename T>
    static BoxKernel of() {
        return {matmul_boxes<T>, T::ROWS,   T::COLUMNS,      T::DEPTH,
                T::THREADS,      T::STAGES, T::STAGE_FLOATS, T::DEEP * T::LAYER_FLOATS};
    }

    size_t shared_bytes(unsigned steps) const {
        return sizeof(float) * std::max(std::min(steps, stages) * stage_floats, sum_floats);
    }

    // No part may be empty, so there may be fewer than were asked for.
    void queue(const Product &p, bool is_turned, bool uses_tf32, unsigned parts, void *scratch,
               Queue &queue) const {
        const Factor &long_side = is_turned ? p.b : p.a, &short_side = is_turned ? p.a : p.b;
        unsigned steps = blocks_for(blocks_for(p.k, depth), parts),
                 across = blocks_for(short_side.lines, columns);
        parts = blocks_for(p.k, steps * depth);
        queue.launch(
            function, {{blocks_for(long_side.lines, rows) * across, parts}, threads, shared_bytes(steps)},
            parts > 1 ? p.in_parts(scratch) : p,
            BoxWork{long_side, short_side, is_turned, uses_tf32, across, static_cast<int>(steps * depth)});
        if (parts > 1)
            queue_adding(p, scratch, parts, queue);
    }
};
