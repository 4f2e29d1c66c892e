// A way to fill cuda_wgmma's stages for large products: a first kernel splits B once, into scratch, laid out
// as the stages are. One thread then fills a stage with two bulk copies. That leaves the multiprocessor's
// instruction slots, and more of its shared memory's bandwidth and of its power, to the tensor cores.
#pragma once

#include "grid.cuh"
#include "library.cuh"
#include "stage_ring.cuh"

struct BothParts {
    uint4 chunks[2 * PANEL_BYTES / sizeof(uint4)];
};

// A block takes a stage of a column of tiles at a time. The TMA needs each row of A to begin at a multiple of
// 16 bytes, so where they do not, the blocks then copy them to `rows`.
static __global__ void __launch_bounds__(LOADERS)
    split_b(Product p, unsigned steps, unsigned count, BothParts *parts, float4 *rows) {
    __shared__ BothParts made;
    if (!p.condition.holds())
        return;
    for (unsigned number = blockIdx.x; number < count; number += gridDim.x) {
        ShareOfB share;
        int left = number / steps * TILE;
        share.load(p, {0, min(left, p.n - TILE)}, number % steps * DEPTH, threadIdx.x);
        __syncthreads(); // the last stage has been stored
        share.split_into(shared_address(&made) - B_HIGH, threadIdx.x);
        __syncthreads(); // this one is whole
        for (unsigned i = threadIdx.x; i < sizeof made / sizeof(uint4); i += LOADERS)
            parts[number].chunks[i] = made.chunks[i];
    }
    for (int row = blockIdx.x, chunks = (p.k + 3) / 4; rows && row < p.m; row += gridDim.x) {
        auto element = [&](int column) { return __ldg(&p.a.start[row * p.a.pitch + min(column, p.k - 1)]); };
#pragma unroll 4
        for (int i = threadIdx.x; i < chunks; i += LOADERS)
            rows[ptrdiff_t{row} * chunks + i] = {element(4 * i), element(4 * i + 1), element(4 * i + 2),
                                                 element(4 * i + 3)};
    }
}

struct SplitBeforehand {
    static constexpr int ARRIVALS = 1;
    CUtensorMap a;
    const BothParts *b;
    unsigned steps;

    __device__ void load_tile(const Product &, const Tile &t, Ring &ring, unsigned loader) const {
        if (loader != 0)
            return;
        const BothParts *column = b + size_t{steps} * ((t.left + TILE - 1) / TILE);
        for (int k_first = t.k_first; k_first < t.k_end; k_first += DEPTH, ring.advance()) {
            ring.await_empty();
            ring.full().arrive_expecting(STAGE_BYTES);
            start_box_copy(ring.stage() + A_PANEL, a, t.top, k_first, ring.full());
            start_bulk_copy(ring.stage() + B_HIGH, &column[k_first / DEPTH], sizeof *column, ring.full());
        }
    }

    // 0 where this way would not repay itself, or would take more than twice the inputs. From times on an
    // H100: splitting takes as long as it saves at about 1500 rows, and a launch at about 2^30 multiply-adds.
    // Copying A needs as many columns to repay it. Behind the FP16 product, every call would pay for the
    // launch.
    static size_t scratch_for(const Product &p) {
        size_t m = p.m, n = p.n, k = p.k;
        bool copies_a = !p.a.has_aligned_rows();
        size_t bytes = sizeof(BothParts) * blocks_for(n, TILE) * blocks_for(k, DEPTH) +
                       (copies_a ? m * blocks_for(k, 4) * 16 : 0);
        bool repays =
            m >= (p.condition.verdict ? 3072 : 2048) && m * n * k >= 1 << 30 && (!copies_a || n >= 1024);
        return repays && bytes <= 2 * (m + n) * k * sizeof(float) ? bytes : 0;
    }

    // Queues the kernel that fills the scratch. False, with none queued, if this way is not for this product.
    bool prepare(const Product &p, void *scratch, size_t scratch_bytes, unsigned multiprocessors,
                 Queue &queue) {
        constexpr unsigned RESIDENT = 6; // blocks of split_b on a multiprocessor
        static auto *const describe = [] {
            decltype(cuTensorMapEncodeTiled) *found;
            find(dlopen("libcuda.so.1", RTLD_NOW), "cuTensorMapEncodeTiled", found);
            return found;
        }();
        bool copies_a = !p.a.has_aligned_rows();
        size_t needed = scratch_for(p);
        if (!needed || needed > scratch_bytes || !describe)
            return false;

        steps = blocks_for(p.k, DEPTH);
        unsigned count = blocks_for(p.n, TILE) * steps, pitch = copies_a ? blocks_for(p.k, 4) * 4 : p.a.pitch;
        auto *parts = static_cast<BothParts *>(scratch);
        auto *copy = copies_a ? reinterpret_cast<float4 *>(parts + count) : nullptr;
        void *rows = copies_a ? static_cast<void *>(copy) : const_cast<float *>(p.a.start);
        const cuuint64_t sides[] = {static_cast<cuuint64_t>(p.k), static_cast<cuuint64_t>(p.m)},
                         row_bytes = pitch * sizeof(float);
        const cuuint32_t box[] = {DEPTH, TILE}, every_element[] = {1, 1};
        if (describe(&a, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, rows, sides, &row_bytes, box, every_element,
                     CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                     CU_TENSOR_MAP_L2_PROMOTION_L2_256B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) != CUDA_SUCCESS)
            return false;
        queue.launch(split_b, {RESIDENT * multiprocessors, LOADERS}, p, steps, count, parts, copy);
        b = parts;
        return true;
    }
};
