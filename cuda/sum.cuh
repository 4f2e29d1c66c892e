// Shared by the dot and scan kernels: the type to compute in, and a sum over a block by cooperative groups.
#pragma once

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <type_traits>

namespace cg = cooperative_groups;

// i32 is computed unsigned, where overflow wraps instead of being undefined. The bits are the same.
template <typename T>
using Number = std::conditional_t<std::is_integral_v<T>, unsigned, T>;

template <typename T>
Number<T> *as_numbers(T *array) {
    return reinterpret_cast<Number<T> *>(array);
}

template <typename T>
const Number<T> *as_numbers(const T *array) {
    return reinterpret_cast<const Number<T> *>(array);
}

// The sum of every thread's value, valid in the block's first thread. Each warp adds its 32 values through
// register shuffles, and the first warp adds the warps' sums.
template <typename T>
__device__ T block_sum(T value) {
    __shared__ T warp_sums[32];
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);

    value = cg::reduce(warp, value, cg::plus<T>());
    if (warp.thread_rank() == 0)
        warp_sums[warp.meta_group_rank()] = value;
    block.sync();
    if (warp.meta_group_rank() != 0)
        return 0;
    value = warp.thread_rank() < warp.meta_group_size() ? warp_sums[warp.thread_rank()] : 0;
    return cg::reduce(warp, value, cg::plus<T>());
}

// Adds every thread's value to *result, with one atomic operation a block.
template <typename Value, typename T>
__device__ void add_to_result(Value value, T *result) {
    value = block_sum(value);
    if (threadIdx.x == 0)
        atomicAdd(reinterpret_cast<Number<T> *>(result), Number<T>(value));
}
