// Shared by the kernels that prefetch: asking the L2 cache for a tile before it is needed.
#pragma once

#include <cooperative_groups.h>
#include <isalab/variant.h>
#include <stdint.h>

// Elements a thread of cuda_prefetch handles in each tile. A block's tile is this many times its threads.
constexpr size_t TILE_ROWS = 4;

// How many elements ahead to prefetch: half of what the GPU's resident threads are working on. On an H100,
// twice that and more were slower.
inline size_t prefetch_distance(const isalab_gpu *gpu) {
    return TILE_ROWS * gpu->multiprocessors * gpu->threads_per_multiprocessor / 2;
}

// Starts loading array[first .. first + count) into L2, as far as it lies below n, and returns at once.
// Every thread of the block calls it. A prefetch is a hint: it changes no result, only when data arrives.
template <typename T>
__device__ void prefetch_tile(cooperative_groups::thread_block block, const T *array, size_t first,
                              size_t count, size_t n) {
    if (first >= n)
        return;
    uintptr_t begin = reinterpret_cast<uintptr_t>(array + first);
    uintptr_t end = reinterpret_cast<uintptr_t>(array + min(first + count, n));
#if __CUDA_ARCH__ >= 900
    // Hopper: one thread asks for the whole tile. The address and size must be multiples of 16.
    begin = (begin + 15) / 16 * 16;
    end = end / 16 * 16;
    if (block.thread_rank() == 0 && begin < end)
        asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(begin),
                     "r"(static_cast<unsigned>(end - begin)));
#else
    // Any GPU: each thread asks for one sector of a cache line at a time.
    constexpr uintptr_t SECTOR = 32;
    for (uintptr_t at = begin + SECTOR * block.thread_rank(); at < end; at += SECTOR * block.num_threads())
        asm volatile("prefetch.global.L2 [%0];" ::"l"(at));
#endif
}
