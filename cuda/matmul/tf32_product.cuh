// cuda_wgmma: three TF32 products (tf32_split.cuh), on Hopper's tensor cores.
//
// From cuda_mma:
//   - `wgmma` multiplies 64 by 8 with 8 by 128 in one instruction, in the background, and reads B straight
//     from shared memory (wgmma_tiles.cuh). Only it can keep the tensor cores busy.
//   - Warps have different jobs. Eight only multiply. Four only load, up to four stages ahead
//     (stage_ring.cuh), in one of two ways (split_on_the_way.cuh, split_beforehand.cuh).
//   - A block stays on its multiprocessor and takes tile after tile, so the next loads while one is stored.
//   - Where tiles are too few to fill the GPU, several blocks share each one (split_k.cuh).
#pragma once

#include "add_parts.cuh"
#include "finish_strip.cuh"
#include "split_beforehand.cuh"
#include "split_k.cuh"
#include "split_on_the_way.cuh"
#include "store_strip.cuh"
#include "wgmma_tiles.cuh"

// The TMA reads its description of A where the launch put it. Before sm_70, there is no way to ask for that.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define NOT_COPIED
#else
#define NOT_COPIED __grid_constant__
#endif

// The work is `parts` parts of each tile. If that is more than one, each block has exactly one part.
// Without clusters, p.c has room for a whole matrix from each part.
template <typename Source>
static __global__ void __launch_bounds__(MULTIPLIERS + LOADERS, 1)
    matmul_wgmma([[maybe_unused]] Product p, [[maybe_unused]] unsigned tiles, [[maybe_unused]] unsigned parts,
                 [[maybe_unused]] const NOT_COPIED Source source) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    extern __shared__ __align__(16) float room[];
    __shared__ Tray trays[MULTIPLIERS / 32];
    Ring ring = new_ring(Source::ARRIVALS, MULTIPLIERS);
    if (!p.condition.holds())
        return;

    auto part_numbered = [&](unsigned number) {
        Tile t = tile_numbered(p, number / parts);
        unsigned steps = (p.k - 1) / DEPTH + 1, part = number % parts;
        t.k_first = steps * part / parts * DEPTH;
        t.k_end = min(p.k, steps * (part + 1) / parts * DEPTH);
        return t;
    };
    if (threadIdx.x >= MULTIPLIERS) {
        shrink_to<120>();
        for (unsigned number = blockIdx.x; number < tiles * parts; number += gridDim.x)
            source.load_tile(p, part_numbered(number), ring, threadIdx.x - MULTIPLIERS);
        asm volatile("cp.async.wait_all;" ::: "memory");
    } else {
        grow_to<192>();
        for (unsigned number = blockIdx.x; number < tiles * parts; number += gridDim.x) {
            Tile t = part_numbered(number);
            Strip strip;
            multiply_tile(t, ring, strip);
            finish_strip(strip, p, t);
            if (cooperative_groups::this_cluster().num_blocks() == 1)
                store_strip(strip, p, p.part_of_c(number % parts), t, trays[threadIdx.x / 32]);
            else
                add_in_cluster(p, t, strip, room);
        }
    }
#endif
}

// Each file that includes this has kernels of its own. The linker must not give it another file's launches,
// whose kernels may not have been allowed their shared memory.
namespace {

// What one GPU can do of this, and the launches.
struct Tf32Product {
    bool is_compiled = false;
    unsigned multiprocessors = device_attribute(cudaDevAttrMultiProcessorCount);
    int clusters[LARGEST_CLUSTER + 1] = {}; // of each size, that run at once

    Tf32Product() {
        cudaFuncAttributes compiled{};
        cudaFuncGetAttributes(&compiled, matmul_wgmma<SplitOnTheWay>);
        is_compiled = compiled.sharedSizeBytes > 0; // for other GPUs, the kernel is empty
        if (!is_compiled)
            return;
        allow(matmul_wgmma<SplitOnTheWay>);
        allow(matmul_wgmma<SplitBeforehand>);
        for (unsigned parts = 2; parts <= LARGEST_CLUSTER; parts++) {
            cudaLaunchAttribute attributes[2];
            cudaLaunchConfig_t launch =
                Queue{}.configure({parts, MULTIPLIERS + LOADERS, RING_BYTES, parts}, attributes);
            if (cudaOccupancyMaxActiveClusters(&clusters[parts], matmul_wgmma<SplitOnTheWay>, &launch))
                cudaGetLastError(); // a partitioned GPU may refuse the larger ones
        }
    }

    template <typename Kernel>
    static void allow(Kernel *kernel) {
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, RING_BYTES);
        cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    }

    bool takes(const Product &p) const {
        return is_compiled && suits_tf32_tiles(p);
    }

    Cut cut_for(const Product &p) const {
        return choose_cut(p.m, p.n, p.k, multiprocessors, clusters);
    }

    size_t scratch_bytes(const Product &p) const {
        size_t for_parts = cut_for(p).scratch_bytes;
        return for_parts ? for_parts : SplitBeforehand::scratch_for(p);
    }

    void queue(const Product &p, void *scratch, size_t scratch_bytes, Queue &queue) const {
        Cut cut = cut_for(p);
        bool stores_parts = cut.scratch_bytes > 0;
        unsigned tiles = blocks_for(p.m, TILE) * blocks_for(p.n, TILE);
        Grid grid = {cut.parts > 1 ? tiles * cut.parts : std::min(tiles, multiprocessors),
                     MULTIPLIERS + LOADERS, RING_BYTES, stores_parts ? 1 : cut.parts};
        if (SplitBeforehand source;
            !stores_parts && source.prepare(p, scratch, scratch_bytes, multiprocessors, queue))
            queue.launch(matmul_wgmma<SplitBeforehand>, grid, p, tiles, cut.parts, source);
        else
            queue.launch(matmul_wgmma<SplitOnTheWay>, grid, stores_parts ? p.in_parts(scratch) : p, tiles,
                         cut.parts, SplitOnTheWay{});
        if (stores_parts)
            queue_adding(p, scratch, cut.parts, queue);
    }
};

} // namespace
